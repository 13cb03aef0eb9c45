//! A creature at a glance: its card, its numbers and whatever is wrong with it.

use super::{peril, vitals};
use crate::app::kit::{open, store};
use crate::app::widgets::{
    block, emblem, hp_meter, island, link, mark, nothing, provided, rich_button, rich_heading,
    rich_span, section, span, stat, styled, text,
};
use houserules::campaign::Character;
use houserules::engine::{World, stats};
use houserules::game::Movement;
use houserules::text::words;
use leptos::prelude::*;
use std::rc::Rc;

pub fn cards() -> AnyView {
    island("party".into(), Rc::new(|| view! { <PartyCards /> }.into_any()))
}

#[component]
fn PartyCards() -> impl IntoView {
    let party = Memo::new(|_| Vec::from_iter(store().world().characters.iter().map(|it| it.id)));
    let card = |who| {
        move || {
            let world = store().world();
            world.character(who).map(|character| card_of(&world, character))
        }
    };
    view! { <For each=move || party.get() key=|&who| who children=card /> }
}

pub fn card_of(world: &World, character: &Character) -> AnyView {
    let heading = vec![
        emblem(world, character),
        span("name", character.name()),
        text(" "),
        span("quiet", &class_line(character)),
    ];
    let heading =
        rich_heading("", vec![link("who", &format!("#/character?id={}", character.id), heading)]);
    let is_out = character.dead || character.sitting_out;
    let parts = vec![heading, vitals(world, character), why_slowed(world, character)];
    section(if is_out { "card member dead" } else { "card member" }, parts)
}

/// As much of it as is known.
pub fn class_line(character: &Character) -> String {
    match character.profile.classes[0].kind {
        None if !character.has_a_known_level() => "Own sheet".into(),
        None if !character.is_tracked() => {
            format!("Level {} · own sheet", character.profile.level())
        }
        _ if !character.is_tracked() => format!("{} · own sheet", character.profile.class_line()),
        _ => character.profile.class_line(),
    }
}

/// "AC 15", or nothing.
pub fn armor(world: &World, creature: &Character) -> String {
    let known = creature.has_a_known_ac().then(|| stats::armor_class(world, creature));
    known.map(|it| format!("AC {it}")).unwrap_or_default()
}

/// HP, AC, speed and passive Perception, with whatever is wrong.
pub fn vitals(world: &World, character: &Character) -> AnyView {
    if !character.is_tracked() {
        let line = vec![
            span("name", &armor(world, character)),
            badges(world, character),
            vitals::down_button(character),
        ];
        return block("vitals", vec![block("row slim", line), peril::panel(world, character)]);
    }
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
    let mut numbers = vec![
        rich_button("hp", hp, open(vitals::hit_points(who))),
        stat(&stats::armor_class(world, character).to_string(), "AC"),
        stat(&units.length(speed.value), "Speed"),
        stat(&words::whole(stats::passive_perception(world, character).value), "Passive"),
    ];
    if character.dead {
        numbers.truncate(1);
    }
    let peril = peril::panel(world, character);
    block("vitals", vec![block("stats", numbers), badges(world, character), peril])
}

/// "Speed 30 ft, then −10 ft (Encumbered)".
fn why_slowed(world: &World, character: &Character) -> AnyView {
    let because = stats::speed(world, character, Movement::Walk).because;
    if because.is_empty() || character.hp == 0 || !character.is_tracked() {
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
        rich_span(classes[*tone as usize], vec![mark, text(words)])
    };
    rich_span("badges", badges.iter().map(badge).collect())
}
