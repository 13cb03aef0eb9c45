//! A creature at a glance: its card, its figures and whatever is wrong with it.

use super::peril;
use crate::app::kit::*;
use crate::app::sheets::health;
use houserules::engine::{conditions, durations, hit_points, stats};
use houserules::game::Movement;
use houserules::rules::exploration::suffocation::Lungs;
use houserules::rules::gear::encumbrance::{Load, Tier};
use houserules::rules::health::{broken, dying, injuries, stress};
use houserules::rules::own::state;
use houserules::rules::party::advancement::has_earned_a_level;
use houserules::rules::story::inspiration;

pub fn cards(world: &World) -> Vec<AnyView> {
    world.characters.iter().map(|character| card_of(world, character)).collect()
}

pub fn card_of(world: &World, character: &Character) -> AnyView {
    let heading = vec![
        span("name", character.name()),
        text(" "),
        span("quiet", &character.profile.class_line()),
    ];
    let heading =
        element("h2", "", vec![link("who", &format!("#/character?id={}", character.id), heading)]);
    let is_out = character.dead || character.sitting_out;
    element(
        "section",
        if is_out { "card member dead" } else { "card member" },
        vec![heading, vitals(world, character), why_slowed(world, character)],
    )
}

/// HP, AC, speed and passive Perception, with whatever is wrong.
pub fn vitals(world: &World, character: &Character) -> AnyView {
    let (who, units) = (character.id, world.units);
    let most = stats::max_hp(world, character).value;
    let temporary = if character.temporary_hp > 0 {
        format!("HP +{}", character.temporary_hp)
    } else {
        "HP".into()
    };
    let hp =
        vec![stat(&format!("{}/{most}", character.hp), &temporary), hp_meter(character.hp, most)];
    let speed = stats::speed(world, character, Movement::Walk);
    let mut figures = vec![
        rich_button("hp", hp, open(move |page| health::hit_points(page, who))),
        stat(&stats::armor_class(world, character).to_string(), "AC"),
        stat(&units.length(speed.value), "Speed"),
        stat(&words::whole(stats::passive_perception(world, character).value), "Passive"),
    ];
    if character.dead {
        figures.truncate(1);
    }
    block(
        "vitals",
        vec![
            block("figures", figures),
            block("badges", badges(world, character)),
            peril::panel(world, character),
        ],
    )
}

/// "Speed 30 ft, then −10 ft (Encumbered)".
fn why_slowed(world: &World, character: &Character) -> AnyView {
    let because = stats::speed(world, character, Movement::Walk).because;
    if because.is_empty() || character.hp == 0 {
        return nothing();
    }
    let reason =
        |(source, change): (String, String)| format!("{} ({source})", change.replace("speed ", ""));
    let reasons: Vec<String> =
        stats::by_source(&because, world.units).into_iter().map(reason).collect();
    let usual = world.units.length(character.profile.speed(Movement::Walk));
    styled("quiet why", &format!("Speed {usual}, then {}", words::list(&reasons)))
}

pub fn badges(world: &World, character: &Character) -> Vec<AnyView> {
    if character.dead {
        return vec![span("badge bad", "Dead")];
    }
    let health = &character.health;
    let is_stable = character.hp == 0 && health.stable && dying::has_death_saves(&world.rulebook);
    let states = [
        (character.sitting_out, "badge", "Sitting out"),
        (dying::is_dying(world, character), "badge bad", "Dying"),
        (is_stable, "badge poor", "Stable"),
        (broken::is_broken(world, character), "badge bad", "Broken"),
        (hit_points::is_bloodied(world, character), "badge poor", "Bloodied"),
        (inspiration::held(world, character) > 0, "badge good", "Inspired"),
        (character.downtime.is_jailed(), "badge poor", "In prison"),
        (health.concentrating, "badge air", "Concentrating"),
        (
            has_earned_a_level(character) && !world.is_fighting(character.id),
            "badge good",
            "Level up",
        ),
    ];
    let mut badges: Vec<AnyView> =
        states.iter().filter(|state| state.0).map(|(_, class, name)| span(class, name)).collect();
    badges.extend(conditions::current(world, character).iter().map(|&condition| {
        let ends = durations::remaining(world, character.id, condition);
        span("badge", &[vec![condition.label().into()], ends].concat().join(", "))
    }));
    badges
        .extend(character.magic.enchantments.iter().map(|it| span("badge air", it.spell.label())));
    badges.extend(state::conditions(world, character).iter().map(|it| span("badge", &it.name)));
    let moved = state::trackers(world, character)
        .into_iter()
        .filter(|(tracker, value)| *value != tracker.start);
    badges.extend(moved.map(|(tracker, value)| {
        span("badge fair", &format!("{} {}", tracker.name, words::whole(value)))
    }));
    for injury in injuries::live(world, character) {
        badges.push(span(if injury.fatal { "badge bad" } else { "badge poor" }, &injury.name));
    }
    if health.stress > 0 && world.rulebook.is_on(&stress::ON) {
        badges.push(span("badge fair", &format!("Stress {}", health.stress)));
    }
    if character.exhaustion > 0 {
        badges.push(span("badge poor", &format!("Exhaustion {}", character.exhaustion)));
    }
    let tier = Load::of(world, character).tier();
    if tier > Tier::Unencumbered && character.monster.is_none() {
        badges.push(span(
            if tier == Tier::Encumbered { "badge fair" } else { "badge poor" },
            tier.label(),
        ));
    }
    let dropped = character.inventory.contents(None).filter(|item| item.dropped);
    let dropped: Vec<String> = dropped.map(|item| item.name.clone()).collect();
    if !dropped.is_empty() {
        badges.push(span("badge fair", &format!("Dropped: {}", words::list(&dropped))));
    }
    if character.breath.is_some() {
        badges.push(match Lungs::of(world, character).rounds_left {
            0 => span("badge bad", "Out of air"),
            rounds => span("badge", &format!("Air for {}", words::count(rounds, "round"))),
        });
    }
    badges
}
