//! Damage and healing, conditions, and setting a character's state by hand.

use crate::app::kit::{
    Choice, Page, Sheet, condition_choices, leaving, open, run, run_and_stay, run_quietly,
    run_then, sheets,
};
use crate::app::widgets::{
    Keyboard, block, button, button_for, chip, entry, entry_list, group, labeled, provided, quiet,
    rich_button, row, span, switch, text, unless,
};
use houserules::campaign::status::{self, StatusKind};
use houserules::campaign::{Character, fight};
use houserules::engine::durations::{self, Until};
use houserules::engine::hit_points::after_defenses;
use houserules::engine::hit_points::{Damage, Healing};
use houserules::engine::{World, stats, statuses};
use houserules::game::{Ability, CreatureId, DamageType, Seconds, limits};
use houserules::rules::combat::initiative;
use houserules::rules::combat::turns::LastHit;
use houserules::rules::health::afflictions;
use houserules::rules::health::afflictions::{Afflict, EndStatus, RULE as CONDITIONS};
use houserules::rules::health::concentration::{Concentrate, is_concentrating};
use houserules::rules::health::wounds::{ChangeHp, HpChange};
use houserules::rules::health::{broken, injuries, lingering};
use houserules::rules::party::keepers::{Announce, News};
use houserules::rules::party::roster::SetState;
use houserules::text::keyed::{Keyed, same_word};
use houserules::text::words;
use leptos::prelude::AnyView;

sheets! {
    pub hit_points(who: CreatureId) = "hp" => draw_hit_points;
    pub conditions(who: CreatureId) = "conditions" => draw_conditions;
    pub set_directly(who: CreatureId) = "set-state" => draw_set_directly;
}

/// The one tap for someone whose player counts their HP.
pub fn down_button(character: &Character) -> AnyView {
    let (label, news) =
        if character.hp > 0 { ("Down?", News::Drops) } else { ("Up again?", News::GetsUp) };
    let parts = vec![text(label), span("unseen", &format!(" {}", character.name()))];
    unless(character.dead, || {
        rich_button("button down", parts, run(Announce { who: character.id, news }))
    })
}

/// The rest of what the house rules may want to hear of them.
pub fn news(character: &Character) -> Vec<AnyView> {
    let tell = |label, news| button(label, run(Announce { who: character.id, news }));
    if character.dead {
        return Vec::new();
    }
    let mut buttons = vec![tell("Takes a critical hit", News::IsHit { critical: true })];
    buttons.extend(
        (character.hp == 0).then(|| tell("Is hit while down", News::IsHit { critical: false })),
    );
    buttons.push(tell("Dies", News::Dies));
    buttons
}

fn draw_hit_points(page: &mut Page, who: CreatureId) -> Option<Sheet> {
    let world = page.world.clone();
    let character = world.character(who)?;
    if !character.is_tracked() {
        return Some(Sheet::new(character.name(), vec![row(news(character))]));
    }
    if character.dead {
        return draw_set_directly(page, who);
    }
    // A phone's number pad has no "d".
    let takes_dice = page.has("dice");
    let amount =
        page.amount("amount", "Amount", if takes_dice { Keyboard::Dice } else { Keyboard::Digits });
    let (name, hp) = (character.name(), character.hp);
    let (most, armor_class) =
        (stats::max_hp(&world, character).value, stats::armor_class(&world, character));
    let heading = format!("{name}: {hp} of {most} HP, AC {armor_class}");
    let amount_field = page.fields("fields one type-first");
    telling_types(page, &[character]);
    let kind = page.choice("type", "Damage type", DamageType::Untyped);
    // The kind of healing matters only to injuries.
    let is_injured = injuries::live(&world, character).next().is_some();
    let healing = if is_injured {
        page.choice("healing", "Healing by", Healing::Magic)
    } else {
        Healing::Magic
    };
    let damage = Damage {
        amount: 0,
        kind,
        by: None,
        attack: None,
        critical: page.switch("critical", "Critical hit", false),
        mundane: world
            .active_effects(character)
            .iter()
            .flat_map(|it| &it.ongoing.modifiers)
            .any(|it| it.nonmagical)
            && page.switch("mundane", "From a nonmagical attack", true),
        from_attack: broken::is_broken(&world, character)
            && page.switch("attack", "From an attack", true),
        fumbled_trap: lingering::is_rare(&world.rulebook)
            && character.monster.is_none()
            && page.switch("trap", "A trap, after a natural 1", false),
    };
    let concentrating = is_concentrating(character);
    let concentrate = run_quietly(Concentrate { who, starts: !concentrating });
    page.place(block("field wide", vec![switch("Concentrating", concentrating, concentrate)]));
    let others = vec![
        chip("Type dice", takes_dice, page.setter(&[("dice", (!takes_dice).then_some(""))])),
        button("Conditions", open(conditions(who))),
        button("Set directly", open(set_directly(who))),
    ];
    let change = |change| run(ChangeHp { who, amount: amount.clone(), change });
    let mut sheet = Sheet::new(
        &heading,
        vec![amount_field, page.fields("fields"), block("row lesser", others)],
    )
    .action("Damage", change(HpChange::Damage(damage)));
    if world.is_fighting(who) {
        let hit = ChangeHp { who, amount: amount.clone(), change: HpChange::Damage(damage) };
        sheet = sheet.action("Damage, end turn", run(LastHit { hit }));
    }
    Some(
        sheet
            .action("Heal", change(HpChange::Healing(healing)))
            .action("Temp HP", change(HpChange::Temporary)),
    )
}

/// Chips that set "type" to one that any of these resists, is immune to or is vulnerable to.
pub fn telling_types(page: &mut Page, creatures: &[&Character]) {
    let tells = |&&kind: &&DamageType| {
        let is_changed = |it: &&Character| {
            after_defenses(&page.world, it, Damage { mundane: true, ..Damage::of(kind) }, 2) != 2
        };
        kind != DamageType::Untyped && creatures.iter().any(is_changed)
    };
    let option = |kind: &DamageType| {
        let is_chosen = page.raw("type") == Some(kind.key());
        chip(kind.label(), is_chosen, page.setter(&[("type", (!is_chosen).then(|| kind.key()))]))
    };
    let chips = Vec::from_iter(DamageType::ALL.iter().filter(tells).map(option));
    let is_of_use = (1..DamageType::ALL.len() - 1).contains(&chips.len());
    page.place(provided(is_of_use, || {
        block("field wide", vec![group("chips", "Types that change it", chips)])
    }));
}

/// Each with its key and its name. Those that go by turns are offered in a fight.
pub fn durations(world: &World) -> Vec<(&'static str, String, Until)> {
    let timed = |key, span: Seconds| (key, span.to_string(), Until::Passed(span));
    let mut all = vec![("removed", "Until removed".into(), Until::Removed)];
    if let Some(place) = world.fight.as_ref().and_then(|fight| fight.current()) {
        let (name, acting) = (initiative::name(world, place), Some(place.leader()));
        all.extend([
            ("their-start", "Until their next turn starts".into(), Until::StartOfNextTurn(None)),
            ("their-end", "Until their next turn ends".into(), Until::EndOfNextTurn(None)),
            (
                "actors-start",
                format!("Until {name}'s next turn starts"),
                Until::StartOfNextTurn(acting),
            ),
            ("actors-end", format!("Until {name}'s next turn ends"), Until::EndOfNextTurn(acting)),
        ]);
    }
    all.extend([
        timed("minute", Seconds::MINUTE),
        timed("ten-minutes", Seconds::MINUTE * 10),
        timed("hour", Seconds::HOUR),
    ]);
    all
}

/// How long a condition lasts, and the save that ends it sooner.
fn duration_fields(page: &mut Page) -> (Until, Option<(Ability, i32)>) {
    let all = durations(&page.world);
    let mut options = Vec::from_iter(all.iter().map(|it| (it.0.to_string(), it.1.clone())));
    options.push(("rounds".into(), "A number of rounds".into()));
    let chosen = all.get(page.pick("lasts", "It lasts", &options, 0));
    page.widen();
    let in_rounds = || Until::Passed(Seconds::ROUND * page.whole("rounds", "Rounds", ROUNDS, 1));
    (chosen.map_or_else(in_rounds, |it| it.2), ending_save(page))
}

pub const ROUNDS: (i32, i32) = (1, 1000);

pub fn ending_save(page: &mut Page) -> Option<(Ability, i32)> {
    let is_fighting = page.world.fight.as_ref().is_some_and(fight::Fight::is_running);
    let repeats =
        is_fighting && page.switch("repeats", "A save at the end of each turn ends it", false);
    repeats.then(|| {
        (
            page.choice("save", "Save", Ability::Wisdom),
            page.dc("dc", "DC", (1, limits::MODIFIER), 13),
        )
    })
}

/// The conditions, and then the tags that were used of late or are on any of these.
pub fn conditions_and_tags(world: &World, creatures: &[&Character]) -> Vec<Choice> {
    let mut all = condition_choices(&world.rulebook);
    let worn = creatures.iter().flat_map(|it| &it.statuses).filter_map(|it| match &it.kind {
        StatusKind::Tag(tag) => Some(tag),
        _ => None,
    });
    for tag in world.recent_tags.iter().chain(worn) {
        if !all.iter().any(|it| same_word(&it.1, tag)) {
            all.push((tag.clone(), tag.clone()));
        }
    }
    all
}

pub const TAG: &str = "Or any word, as a tag that the players see";

fn draw_conditions(page: &mut Page, who: CreatureId) -> Option<Sheet> {
    let world = page.world.clone();
    let character = world.character(who)?;
    let (until, save) = duration_fields(page);
    // The duration is that of the conditions last tapped, whether it is picked before or after.
    let duration =
        ["lasts", "rounds", "repeats", "save", "dc"].map(|key| page.raw(key).unwrap_or(""));
    let duration = duration.join(" ");
    let (given, is_changed) = (page.raw("given").unwrap_or(""), page.raw("for") != Some(&duration));
    let giving = |name: &str| {
        let names = format!("{}\n{name}", if is_changed { "" } else { given });
        vec![page.then_set(&[("given", Some(&names)), ("for", Some(&duration))])]
    };
    let afflict = |conditions| Afflict { who: vec![who], conditions, until, save };
    let condition = |key: &str| afflictions::called(&world.rulebook, key);
    let offer = |(key, name): (&str, &str)| match character.status(&condition(key)) {
        Some(status) => chip(name, true, run_and_stay(EndStatus { who, status: status.id })),
        None => chip(name, false, page.guard(run_then(afflict(vec![condition(key)]), giving(key)))),
    };
    let chips = labeled(
        "chips",
        "Conditions",
        conditions_and_tags(&world, &[character])
            .iter()
            .map(|(key, name)| offer((key, name)))
            .collect(),
    );
    let mut kinds: Vec<StatusKind> = given.lines().map(condition).collect();
    kinds.retain(|kind| is_changed && character.status(kind).is_some());
    let names: Vec<String> = kinds.iter().filter_map(|kind| statuses::name(&world, kind)).collect();
    let note = format!("This goes for {}, unless you tap another first.", words::list(&names));
    let note = unless(names.is_empty(), || quiet(&note));
    let prolong = (!names.is_empty()).then(|| run(afflict(kinds)));
    let spells = entry_list(spells_on(&world, character));
    let duration = page.fields("fields");
    let tag = page.text("tag", TAG, "", limits::NAME_LENGTH);
    let tagging = (!tag.is_empty()).then(|| run(afflict(vec![condition(&tag)])));
    let body =
        vec![duration, note, chips, page.fields("fields"), spells, page.rule_link(&CONDITIONS)];
    let sheet = Sheet::new(&format!("{}'s conditions", character.name()), body);
    Some(
        match tagging {
            Some(tagging) => sheet.action("Add the tag", tagging),
            None => sheet.action("Done", prolong.clone().unwrap_or_else(leaving)),
        }
        .on_leave(prolong),
    )
}

fn draw_set_directly(page: &mut Page, who: CreatureId) -> Option<Sheet> {
    let world = page.world.clone();
    let character = world.character(who)?;
    let exhaustion = page.whole(
        "exhaustion",
        "Exhaustion",
        (
            0,
            houserules::rules::health::exhaustion::fatal(&world.rulebook).max(character.exhaustion),
        ),
        character.exhaustion,
    );
    let most = stats::max_hp(&world, &Character { exhaustion, ..character.clone() }).value;
    if !character.is_tracked() {
        let dead = page.switch("dead", "Dead", character.dead);
        let hp = if character.dead && !dead { most } else { character.hp };
        let state = SetState { who, exhaustion, hp, temporary_hp: 0, xp: character.xp, dead };
        return Some(
            page.sheet(&format!("Set {}'s state", character.name()), "fields")
                .action("Save", run(state)),
        );
    }
    let hp = page.whole("hp", "HP", (0, most), character.hp);
    let state = SetState {
        who,
        exhaustion,
        hp,
        temporary_hp: page.hit_points("temporary", "Temporary HP", character.temporary_hp),
        xp: page.whole("xp", "XP", (0, limits::XP), character.xp),
        dead: page.switch("dead", "Dead", character.dead && hp == 0),
    };
    let body = vec![quiet("For corrections: no rule reacts to these."), page.fields("fields")];
    Some(Sheet::new(&format!("Set {}'s state", character.name()), body).action("Save", run(state)))
}

/// Entries for the effects that are on a creature, each with a button to end it.
pub fn spells_on(world: &World, target: &Character) -> Vec<AnyView> {
    let line = |status: &status::Status| {
        let status::StatusKind::Written(spell) = &status.kind else { return None };
        let facts =
            [vec![format!("On {}", target.name())], durations::remaining(world, target.id, status)];
        let end = button_for(
            "End",
            &spell.name,
            run_and_stay(EndStatus { who: target.id, status: status.id }),
        );
        statuses::definition(world, &status.kind)
            .map(|_| entry(&spell.name, &facts.concat().join(", "), vec![end]))
    };
    target.statuses.iter().filter_map(line).collect()
}
