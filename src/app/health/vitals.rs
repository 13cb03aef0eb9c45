//! Damage and healing, conditions, and setting a character's state by hand.

use crate::app::kit::{
    Page, Sheet, condition_choices, fields, leaving, open, run, run_and_stay, run_quietly,
    run_then, sheets,
};
use crate::app::widgets::{
    Keyboard, block, button, button_for, chip, entry, entry_list, labeled, quiet, row, switch,
    unless,
};
use houserules::campaign::status::{self, StatusKind};
use houserules::campaign::{Character, fight};
use houserules::engine::durations::{self, Until};
use houserules::engine::hit_points::{Damage, Healing};
use houserules::engine::{World, stats, statuses};
use houserules::game::language::ConditionKey;
use houserules::game::{Ability, CreatureId, DamageType, Seconds, limits};
use houserules::rules::health::afflictions::{Afflict, EndStatus, RULE as CONDITIONS};
use houserules::rules::health::concentration::{Concentrate, is_concentrating};
use houserules::rules::health::wounds::{ChangeHp, HpChange};
use houserules::rules::health::{broken, injuries, lingering};
use houserules::rules::party::roster::SetState;
use houserules::text::keyed::Keyed;
use houserules::text::words;
use leptos::prelude::AnyView;

sheets! {
    pub hit_points(who: CreatureId) = "hp" => draw_hit_points;
    pub conditions(who: CreatureId) = "conditions" => draw_conditions;
    pub set_directly(who: CreatureId) = "set-state" => draw_set_directly;
}

fn draw_hit_points(page: &mut Page, who: CreatureId) -> Option<Sheet> {
    let world = page.world.clone();
    let character = world.character(who)?;
    if character.dead {
        return draw_set_directly(page, who);
    }
    // A phone's number pad has no "d".
    let takes_dice = page.has("dice");
    let amount =
        page.amount("amount", "Amount", if takes_dice { Keyboard::Dice } else { Keyboard::Digits });
    let (name, hp) = (character.name(), character.hp);
    let heading = format!("{name}: {hp} of {} HP", stats::max_hp(&world, character).value);
    let amount_field = page.fields("fields one type-first");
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
            && page.switch("mundane", "From a nonmagical attack", false),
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
    let sheet = Sheet::new(&heading, vec![amount_field, page.fields("fields"), row(others)]);
    Some(
        sheet
            .action("Damage", change(HpChange::Damage(damage)))
            .action("Heal", change(HpChange::Healing(healing)))
            .action("Temp HP", change(HpChange::Temporary)),
    )
}

houserules::keyed! {
    enum Duration {
        Removed = "removed" "Until removed",
        Rounds = "rounds" "A number of rounds",
        Minute = "minute" "1 minute",
        TenMinutes = "ten-minutes" "10 minutes",
        Hour = "hour" "1 hour",
        TheirStart = "their-start" "Until their next turn starts",
        TheirEnd = "their-end" "Until their next turn ends",
        ActorsStart = "actors-start" "Until whoever is up starts their next turn",
        ActorsEnd = "actors-end" "Until whoever is up ends their next turn",
    }
}

/// How long a condition lasts, and the save that ends it sooner.
pub fn duration_fields(page: &mut Page) -> (Until, Option<(Ability, i32)>) {
    let current = page.world.fight.as_ref().and_then(|fight| fight.current());
    let (is_fighting, acting) = (current.is_some(), current.map(fight::Turn::leader));
    let offered = if is_fighting {
        Duration::NAMES
    } else {
        &Duration::NAMES[..Duration::TheirStart.index()]
    };
    let duration = Duration::ALL[page.pick("lasts", "It lasts", &fields::choices(offered), 0)];
    page.widen();
    let until = match duration {
        Duration::Removed => Until::Removed,
        Duration::Rounds => {
            Until::Passed(Seconds::ROUND * page.whole("rounds", "Rounds", (1, 1000), 1))
        }
        Duration::Minute => Until::Passed(Seconds::MINUTE),
        Duration::TenMinutes => Until::Passed(Seconds::MINUTE * 10),
        Duration::Hour => Until::Passed(Seconds::HOUR),
        Duration::TheirStart => Until::StartOfNextTurn(None),
        Duration::TheirEnd => Until::EndOfNextTurn(None),
        Duration::ActorsStart => Until::StartOfNextTurn(acting),
        Duration::ActorsEnd => Until::EndOfNextTurn(acting),
    };
    let repeats =
        is_fighting && page.switch("repeats", "A save at the end of each turn ends it", false);
    (
        until,
        repeats.then(|| {
            (
                page.choice("save", "Save", Ability::Wisdom),
                page.dc("dc", "DC", (1, limits::MODIFIER), 13),
            )
        }),
    )
}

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
    let condition = |key: &str| status::StatusKind::from(&ConditionKey::read(key));
    let offer = |(key, name): (&str, &str)| match character.status(&condition(key)) {
        Some(status) => chip(name, true, run_and_stay(EndStatus { who, status: status.id })),
        None => chip(name, false, page.guard(run_then(afflict(vec![condition(key)]), giving(key)))),
    };
    let chips = labeled(
        "chips",
        "Conditions",
        condition_choices(&world.rulebook).iter().map(|(key, name)| offer((key, name))).collect(),
    );
    let mut kinds: Vec<StatusKind> = given.lines().map(condition).collect();
    kinds.retain(|kind| is_changed && character.status(kind).is_some());
    let names: Vec<String> = kinds.iter().filter_map(|kind| statuses::name(&world, kind)).collect();
    let note = format!("This goes for {}, unless you tap another first.", words::list(&names));
    let note = unless(names.is_empty(), || quiet(&note));
    let prolong = (!names.is_empty()).then(|| run(afflict(kinds)));
    let spells = entry_list(spells_on(&world, character));
    let body = vec![page.fields("fields"), note, chips, spells, page.rule_link(&CONDITIONS)];
    let sheet = Sheet::new(&format!("{}'s conditions", character.name()), body);
    Some(sheet.action("Done", prolong.clone().unwrap_or_else(leaving)).on_leave(prolong))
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
