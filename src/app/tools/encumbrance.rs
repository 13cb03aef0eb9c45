//! A load against its tiers, for typed numbers or for a character and their gear.

use crate::app::gear::inventory;
use crate::app::kit::{Page, RuleLink};
use crate::app::widgets::{
    Icon, block, chip, labeled, large, load_bar, nothing, paragraph, stat, tool_title, unless,
};
use houserules::engine::stats;
use houserules::game::{CreatureId, Feet, Movement, Size, Weight, limits};
use houserules::rules::gear::encumbrance::{self, Load};
use houserules::text::keyed::Keyed;
use houserules::text::words::sentence;
use leptos::prelude::AnyView;

const RULE: RuleLink = RuleLink::to(&encumbrance::RULE);
const TYPED_KEYS: [&str; 5] = ["str", "lb", "kg", "size", "powerful"];

pub fn screen(page: &mut Page) -> Vec<AnyView> {
    let world = page.world.clone();
    let is_typed = page.raw("who") == Some("") || TYPED_KEYS.iter().any(|key| page.has(key));
    let chosen = page.id("who").and_then(|id| world.character(id));
    let character = chosen.or(world.characters.iter().find(|it| it.is_tracked() && !is_typed));

    let whose = |label: &str, id: Option<CreatureId>| {
        let key = id.map(|id| id.to_string()).unwrap_or_default();
        chip(
            label,
            id == character.map(|character| character.id),
            page.setter(&[("who", Some(&key))]),
        )
    };
    let mut chips: Vec<AnyView> = world
        .characters
        .iter()
        .filter(|it| it.is_tracked())
        .map(|character| whose(character.name(), Some(character.id)))
        .collect();
    chips.push(whose("Typed numbers", None));
    let chips = unless(world.characters.is_empty(), || labeled("chips", "Whose load", chips));

    let Some(character) = character else { return for_numbers(page, chips) };
    let speed = stats::speed(&world, character, Movement::Walk).value;
    vec![
        tool_title(Icon::Load, "Encumbrance"),
        chips,
        answer(page, &Load::of(&world, character), Some(speed)),
        inventory::gear(page, character),
    ]
}

pub fn calculator(page: &mut Page) -> Vec<AnyView> {
    for_numbers(page, nothing())
}

fn for_numbers(page: &mut Page, chips: AnyView) -> Vec<AnyView> {
    let strength = page.whole("str", "Strength", (1, limits::SCORE), 10);
    let carried = page.weight("lb", "Load", Weight::ZERO);

    page.assume(&["str"], "Strength 10");
    let (mut size, mut powerful_build) = (Size::Medium, false);
    if !encumbrance::is_in_slots(&page.world.rulebook) {
        (size, powerful_build) =
            (page.choice("size", "Size", size), page.switch("powerful", "Powerful build", false));
        page.assume(&["size"], "Medium size");
    } else {
        page.assume(&[], "the load packs as one bundle");
    }
    let load = Load::new(&page.world.rulebook, strength, size, powerful_build, carried);
    vec![
        tool_title(Icon::Load, "Encumbrance"),
        chips,
        page.fields("fields loading"),
        answer(page, &load, None),
    ]
}

fn answer(page: &Page, load: &Load, speed: Option<Feet>) -> AnyView {
    let units = page.world.units;
    let changes = load.changes(&page.world.rulebook);
    let effects = if changes.is_empty() {
        "No penalty.".into()
    } else {
        sentence(&stats::describe(&changes, units))
    };
    let mut numbers = vec![
        stat(&load.show(load.carried, units), "Carried"),
        stat(&load.show(load.capacity, units), "Capacity"),
    ];
    numbers.push(match speed {
        Some(speed) => stat(&units.length(speed), "Speed"),
        None if load.is_in_slots => nothing(),
        None => stat(&units.weight(load.drag_limit), "Drag or lift"),
    });
    let shed = load.to_shed().into_iter().map(|(weight, tier)| {
        format!("{} to be {}", load.show(weight, units), tier.label().to_ascii_lowercase())
    });
    let shed: Vec<String> = shed.collect();
    let advice = match load.to_spare() {
        Some((spare, _)) if shed.is_empty() => {
            format!("{} more would still be fine.", load.show(spare, units))
        }
        _ => format!("Shed {}.", shed.join(", or ")),
    };
    let parts = vec![
        large(load.tier().label()),
        paragraph(&effects),
        load_bar(load, units),
        block("stats", numbers),
        paragraph(&advice),
    ];
    page.result(Some(RULE), parts)
}
