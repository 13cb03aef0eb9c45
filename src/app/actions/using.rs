//! Casting a spell or using anything else: a list to pick from, and then its targets.

mod parts;

use super::attack::{self, target_button};
use super::stat_block;
use crate::app::kit::{Choice, Page, Sheet, content, keyed_subject, open, run, sheets};
use crate::app::widgets::{
    Handler, block, button, disclosure, group, provided, rich_button, rich_span, row, span, styled,
    text, unless,
};
use houserules::campaign::health::Counter;
use houserules::campaign::{Character, status};
use houserules::engine::economy::Economy;
use houserules::engine::{World, stats};
use houserules::game::language::{Given, Takes};
use houserules::game::{CreatureId, limits};
use houserules::rules::combat::attack::Strike;
use houserules::rules::combat::calling::CallOut;
use houserules::rules::combat::multiattack;
use houserules::rules::language::describing;
use houserules::rules::language::twists;
use houserules::rules::language::usable::{Price, Usable, usables};
use houserules::rules::language::using::Use;
use houserules::rules::magic::spells;
use houserules::text::keyed::Keyed;
use houserules::text::words;
use leptos::prelude::AnyView;

sheets! {
    pub menu(who: CreatureId, listed: Listed) = "usables" => draw_menu;
    pub sheet(who: CreatureId, key: String) = "use" => draw;
}

/// "2 of 3 left", or what it costs.
pub fn price(user: &Character, it: &Usable) -> Option<String> {
    let legendary = (it.legendary > 1).then(|| format!("costs {}", it.legendary));
    let recharge =
        Some(it.activity.recharge).filter(|&it| it > 1).map(|face| format!("recharges on {face}+"));
    let uses = it.uses(user).map(|(left, most)| match (it.activity.recharge, left, most) {
        (1, 1, 1) => "once a round".into(),
        (1, 0, 1) => "used this round".into(),
        _ => format!("{left} of {most} left"),
    });
    let count = match it.price {
        Price::Item(id) => user.inventory.item(id).map(|item| format!("{} left", item.quantity)),
        _ => None,
    };
    let parts: Vec<String> = legendary.into_iter().chain(recharge.or(uses).or(count)).collect();
    Some(parts.join(", ")).filter(|it| !it.is_empty())
}

pub fn opener(who: CreatureId, it: &Usable) -> Handler {
    open(sheet(who, it.key.clone()))
}

/// A row that opens its sheet.
pub fn line(world: &World, user: &Character, it: &Usable) -> AnyView {
    let mut notes = Vec::from_iter(
        (it.takes != if it.status.is_none() { Takes::Action } else { Takes::Free })
            .then(|| it.takes.label().to_string()),
    );
    notes.extend(price(user, it));
    notes.extend((!it.fits(world, Economy::of(world, user))).then(|| "Not left this turn".into()));
    notes.extend(Some(describing::brief(world, user, it)).filter(|it| !it.is_empty()));
    let name = match it.status {
        Some(_) => format!("{}: {}", it.activity.name, it.from),
        None if it.legendary > 0 && it.is_spell() => format!("{} ({})", it.from, it.activity.name),
        None => it.label(),
    };
    let label =
        rich_span("label", vec![span("name", &name), text(" "), span("quiet", &notes.join(" · "))]);
    rich_button(
        if it.is_open(world, user) { "roll" } else { "roll spent" },
        vec![label],
        opener(user.id, it),
    )
}

pub fn level_name(level: i32) -> String {
    if level == 0 { "Cantrips".into() } else { format!("Level {level}") }
}

/// Their spells, under a heading for each level that says what slots are left.
pub fn spell_groups(
    world: &World,
    user: &Character,
    spells: &[Usable],
    draw: &dyn Fn(&Usable) -> AnyView,
    gather: &dyn Fn(&str, Vec<AnyView>) -> AnyView,
) -> Vec<AnyView> {
    let of_level = |level: i32| {
        let slots: Vec<&Counter> =
            user.counters.iter().filter(|it| it.slot_level() == Some(level)).collect();
        let (left, most) =
            slots.iter().fold((0, 0), |(left, most), it| (left + it.left(), most + it.most));
        let heading = level_name(level)
            + &if most > 0 {
                format!(": {left} of {}", words::count(most, "slot"))
            } else {
                String::new()
            };
        let lines: Vec<AnyView> = spells.iter().filter(|it| it.level == level).map(draw).collect();
        (!lines.is_empty() || most > 0).then(|| gather(&heading, lines))
    };
    let awaited = provided(!user.profile.spells.is_empty() || user.monster.is_some(), || {
        content::awaited_spells(world)
    });
    [awaited].into_iter().chain((0..=9).filter_map(of_level)).collect()
}

houserules::keyed! {
    pub enum Listed {
        Spells = "spells" "Spells",
        Legendary = "legendary" "Legendary actions",
        Others = "others" "Others",
    }
}
keyed_subject!(Listed);

impl Listed {
    pub fn of(it: &Usable) -> Self {
        match () {
            _ if it.legendary > 0 => Self::Legendary,
            _ if it.is_spell() => Self::Spells,
            _ => Self::Others,
        }
    }
}

/// A button for each list in which they have something.
pub fn lists(world: &World, user: &Character, all: &[Usable]) -> Vec<AnyView> {
    let who = user.id;
    let members = |listed| all.iter().filter(move |it| it.is_offered() && Listed::of(it) == listed);
    let has = |listed| members(listed).next().is_some();
    let opening = |(label, listed)| {
        let is_open = members(listed).any(|it| {
            !matches!(it.takes, Takes::WhenHit | Takes::WhenCast) && it.is_open(world, user)
        });
        let parts = vec![text(label), span("unseen", &format!(" with {}", user.name()))];
        let class = if is_open { "button" } else { "button spent" };
        rich_button(class, parts, open(menu(who, listed)))
    };
    [
        ("Cast", Listed::Spells),
        (if user.monster.is_some() { "Other actions" } else { "Features" }, Listed::Others),
    ]
    .into_iter()
    .filter(|it| has(it.1))
    .map(opening)
    .collect()
}

fn draw_menu(page: &mut Page, who: CreatureId, listed: Listed) -> Option<Sheet> {
    let (world, user) = (&page.world, page.world.character(who)?);
    let mut all = usables(world, user);
    all.retain(|it| it.is_offered() && Listed::of(it) == listed);
    let draw = |it: &Usable| line(world, user, it);
    let (verb, body) = match listed {
        Listed::Spells => {
            let mut body = spell_groups(world, user, &all, &draw, &|heading, lines| {
                group("helpers", heading, lines)
            });
            body.push(row(vec![button("Choose spells", open(super::spells::choose(who)))]));
            ("casts", body)
        }
        _ => ("acts", vec![block("helpers", all.iter().map(draw).collect())]),
    };
    Some(Sheet::new(&format!("{} {verb}", user.name()), body))
}

/// The choices that come before the targets.
fn fields(page: &mut Page, user: &Character, what: Usable) -> Use {
    let mut used = Use::new(user, what, Vec::new());
    let activity = used.what.activity.clone();
    if activity.options.len() > 1 {
        used.option = page.among(
            "option",
            "Its effect",
            &Vec::from_iter(activity.options.iter().map(|it| &*it.subject)),
            0,
        );
        page.widen();
    }
    if let Price::Supply(_, most) = used.what.price {
        used.value = page.whole("value", "How many", (1, most), 1);
    } else if used.what.takes_points() {
        used.value = page.needed_whole("value", "Points to spend", (1, limits::HIT_POINTS));
    }
    parts::fields(page, user, &mut used);
    if used.step().attack.is_some() || !activity.makes.is_empty() {
        used.strike = Strike { attacker: user.id, ..Strike::default() };
        attack::situation_fields(page, user, &mut used.strike);
    }
    used
}

/// Those whom it is likelier meant for, and the others.
fn candidates<'a>(
    world: &'a World,
    user: &Character,
    used: &Use,
) -> (Vec<&'a Character>, Vec<&'a Character>) {
    let (is_hostile, revives) = (used.is_hostile(), used.revives());
    let present = world.creatures().filter(|it| it.dead == revives && !it.sitting_out);
    // A player's device has nobody to aim it at.
    let present = present.filter(|_| !(is_hostile && world.is_player));
    present.partition(|it| (it.is_foe() != user.is_foe()) == is_hostile)
}

/// With the odds against it, where the DM has nothing to say.
fn aimed(world: &World, used: &Use, targets: Vec<CreatureId>) -> Use {
    let mut used = Use { targets, ..used.clone() };
    let is_mirthless = used
        .targets
        .first()
        .and_then(|&it| world.character(it))
        .is_some_and(spells::seems_unable_to_laugh);
    if used.what.activity.key == spells::LAUGHTER
        && is_mirthless
        && !used.what.details.has(Given::Mirthless)
    {
        used.what.details.set(Given::Mirthless, 1);
    }
    used
}

fn target_chips(page: &mut Page, user: &Character, used: &mut Use) {
    let world = page.world.clone();
    if !used.takes_targets() {
        return;
    }
    let (likely, others) = candidates(&world, user, used);
    let everyone: Vec<&Character> = likely.iter().chain(&others).copied().collect();
    let odds = |it: &&Character| words::odds(used.chance(&world, user, it));
    // Where it is the same for all of the likely ones, it is said once.
    let shared =
        likely.first().map(odds).filter(|first| likely.iter().all(|it| odds(it) == *first));
    let option = |it: &&Character| {
        let own = Some(odds(it)).filter(|it| Some(it) != shared.as_ref()).unwrap_or_default();
        (it.id.to_string(), format!("{} {own}", it.name()).trim_end().into())
    };
    let mut label = String::from("Targets");
    label.extend(used.most_targets(&world, user).map(|most| format!(", up to {most}")));
    label.extend(used.chance(&world, user, user).map(|_| match shared.as_deref() {
        None | Some("") => ", with the odds that it works".into(),
        Some(odds) => format!(". The odds that it works are {odds}"),
    }));
    let chosen =
        page.several("targets", &label, &everyone.iter().map(option).collect::<Vec<_>>(), &|_| {
            false
        });
    let all = likely.iter().map(|it| it.id.to_string()).collect::<Vec<_>>().join(",");
    let side =
        if likely.first().is_some_and(|it| it.is_foe()) { "All monsters" } else { "The party" };
    let whole_side = button(side, page.setter(&[("targets", Some(&all))]));
    page.place(provided(likely.len() > 1, || block("row wide", vec![whole_side])));
    *used = aimed(&world, used, chosen.into_iter().map(|index| everyone[index].id).collect());
}

/// The fields of a spell that is cast by other means than its own sheet.
pub fn aim(page: &mut Page, user: &Character, what: Usable) -> Use {
    let mut used = fields(page, user, what);
    target_chips(page, user, &mut used);
    used
}

fn one_target(page: &Page, user: &Character, used: &Use) -> AnyView {
    let world = &page.world;
    let row = |target: &Character| {
        let used = aimed(world, used, vec![target.id]);
        let odds = words::odds(used.chance(world, user, target));
        let of_most = format!(" of {}", stats::max_hp(world, target).value);
        let note = attack::standing(target, stats::armor_class(world, target), &of_most).join(", ");
        target_button(target.name(), &note, &odds, page.guard(run(used)))
    };
    let (likely, others) = candidates(world, user, used);
    let [likely, others] =
        [likely, others].map(|side| side.into_iter().map(row).collect::<Vec<_>>());
    let others =
        unless(others.is_empty(), || disclosure("Someone else", vec![block("helpers", others)]));
    block(
        "stack",
        vec![unless(likely.is_empty(), || group("helpers", "Tap the target", likely)), others],
    )
}

/// With the Metamagic and the like that has been switched on.
fn twisted(page: &mut Page, user: &Character, used: Use) -> Use {
    let offered = twists::offered(&page.world, user, &used);
    let option = |it: &Usable| {
        let cost = match (it.price, it.uses(user)) {
            (Price::Counter(_, Some(cost)), Some((left, _))) => format!(" ({cost} of {left})"),
            _ => String::new(),
        };
        (it.key.clone(), format!("{}{cost}", it.activity.name))
    };
    let chosen = page.several(
        "twists",
        "Cast it with",
        &Vec::from_iter(offered.iter().map(option)),
        &|_| false,
    );
    chosen.into_iter().fold(used, |used, at| used.twisted(offered[at].clone()))
}

fn draw(page: &mut Page, who: CreatureId, key: String) -> Option<Sheet> {
    let world = page.world.clone();
    let user = world.character(who)?;
    let what = usables(&world, user).into_iter().find(|it| it.key == key)?;
    let (mut slots, activity) = (what.slots(user), what.activity.clone());
    let mut used = fields(page, user, what);
    if activity.key == spells::LAUGHTER
        && world.rulebook.is_on(&spells::MIRTHLESS)
        && page.switch("mirthless", "It cannot laugh", false)
    {
        used.what.details.set(Given::Mirthless, 1);
    }
    let at = |used: &Use, level: i32| Use { level, ..used.clone() };
    let most = |used: &Use| used.most_targets(&world, user).unwrap_or(usize::MAX);
    let is_for_one = |used: &Use| used.takes_targets() && most(used) == 1;
    // What a twist costs may go by the level, so that comes first.
    let can_twist = !twists::offered(&world, user, &used).is_empty();
    if slots.len() > 1 && (is_for_one(&used) || can_twist || used.what.up_to > 0) {
        let option = |&level: &i32| match used.what.price {
            Price::Charges(_, cost) => {
                format!("{level}, for {}", words::count(cost + level - used.what.level, "charge"))
            }
            _ => level.to_string(),
        };
        let options: Vec<Choice> = slots.iter().map(|it| (it.to_string(), option(it))).collect();
        let label = if used.what.up_to > 0 { "Level" } else { "Slot" };
        used.level = slots[page.pick("slot", label, &options, 0)];
        slots.clear();
    }
    let mut used = twisted(page, user, used);
    let is_single = is_for_one(&used);
    if !is_single {
        target_chips(page, user, &mut used);
        let fitting = slots
            .iter()
            .find(|&&it| it >= used.level && most(&at(&used, it)) >= used.targets.len());
        used.level = fitting.copied().unwrap_or(used.level);
    }
    let higher = slots.iter().filter(|&&level| level > used.level && !is_single);
    let mut others: Vec<AnyView> = higher
        .map(|&level| button(&format!("At level {level}"), page.guard(run(at(&used, level)))))
        .collect();
    if activity.spell.as_ref().is_some_and(|it| it.ritual) && used.what.price == Price::Slot {
        let ritual = Use {
            what: Usable { price: Price::Free, ..used.what.clone() },
            ..at(&used, activity.level)
        };
        others.push(button("As a ritual", page.guard(run(ritual))));
    }
    let mut warnings = Vec::from_iter(used.terms(&world, user).shortfall(user));
    let held = user.statuses.iter().find_map(|it| {
        if let status::StatusKind::Concentration(spell) = &it.kind { Some(spell) } else { None }
    });
    let replaces = held.filter(|_| used.duration(&world, user).is_some_and(|it| it.concentration));
    warnings.extend(replaces.map(|it| {
        format!("This ends {}.", if it.is_empty() { "their concentration" } else { it })
    }));
    let gist = match activity.makes.is_empty() {
        true => describing::of_use(&world, &used),
        false => multiattack::describe_picks(&world, user, &used),
    };
    let body = vec![
        stat_block::about(&activity, price(user, &used.what)),
        unless(gist.is_empty(), || styled("verdict", &words::capitalized(&gist))),
        block("", warnings.iter().map(|it| styled("warning", it)).collect()),
        page.fields("fields"),
        provided(is_single, || one_target(page, user, &used)),
        unless(others.is_empty(), || group("row", "Or cast it", others)),
    ];
    let sheet = Sheet::new(&used.what.label(), body).without_draft();
    let verb =
        match () {
            _ if !activity.makes.is_empty() && user.monster.is_some() => {
                return Some(sheet.other(
                    "Roll with no target",
                    page.guard(run(CallOut::Multiattack(used.into()))),
                ));
            }
            _ if !activity.makes.is_empty() => return Some(sheet),
            _ if is_single && world.fight.is_some() => {
                return Some(sheet.other("No target", page.guard(run(used))));
            }
            _ if is_single => "Just roll it".into(),
            _ if used.what.price == Price::Slot => format!("Cast at level {}", used.level),
            _ if used.what.is_spell() => "Cast".into(),
            _ => "Use".into(),
        };
    Some(sheet.action(&verb, run(used)))
}
