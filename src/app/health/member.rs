//! A creature at a glance: its card, its figures and whatever is wrong with it.

use super::{peril, vitals};
use crate::app::kit::open;
use crate::app::widgets::{
    block, element, emblem, hp_meter, link, mark, nothing, provided, rich_button, span, stat,
    styled, text,
};
use houserules::campaign::Character;
use houserules::engine::{World, stats};
use houserules::game::Movement;
use houserules::text::words;
use leptos::prelude::AnyView;

pub fn cards(world: &World) -> Vec<AnyView> {
    world.characters.iter().map(|character| card_of(world, character)).collect()
}

pub fn card_of(world: &World, character: &Character) -> AnyView {
    let heading = vec![
        emblem(world, character),
        span("name", character.name()),
        text(" "),
        span("quiet", &character.profile.class_line()),
    ];
    let heading =
        element("h2", "", vec![link("who", &format!("#/character?id={}", character.id), heading)]);
    let is_out = character.dead || character.sitting_out;
    let parts = vec![heading, vitals(world, character), why_slowed(world, character)];
    element("section", if is_out { "card member dead" } else { "card member" }, parts)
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
        rich_button("hp", hp, open(move |page| vitals::hit_points(page, who))),
        stat(&stats::armor_class(world, character).to_string(), "AC"),
        stat(&units.length(speed.value), "Speed"),
        stat(&words::whole(stats::passive_perception(world, character).value), "Passive"),
    ];
    if character.dead {
        figures.truncate(1);
    }
    let peril = peril::panel(world, character);
    block("vitals", vec![block("figures", figures), badges(world, character), peril])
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
    styled("quiet why", &format!("Speed {usual}, then {}", reasons.join(", then ")))
}

pub fn badges(world: &World, creature: &Character) -> AnyView {
    badge_list(&world.badges(creature))
}

pub fn badge_list(badges: &[houserules::engine::Badge]) -> AnyView {
    let classes = ["badge bad", "badge poor", "badge", "badge fair", "badge air", "badge good"];
    let badge = |(tone, words): &houserules::engine::Badge| {
        // A condition's badge begins with its name.
        let mark = provided(*tone == houserules::engine::Tone::Plain, || {
            mark(words.split(',').next().unwrap_or_default())
        });
        element("span", classes[*tone as usize], vec![mark, text(words)])
    };
    element("span", "badges", badges.iter().map(badge).collect())
}
