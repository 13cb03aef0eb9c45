//! The marks of classes, kinds of creature and conditions, from `data/emblems.tsv`.

use super::pictures::drawing;
use super::{element, nothing};
use houserules::campaign::{Campaign, Character};
use houserules::text::keyed::Keyed;
use houserules::text::rows;
use leptos::prelude::AnyView;
use std::sync::LazyLock;

const HUES: [&str; 8] = [
    "emblem hue-1",
    "emblem hue-2",
    "emblem hue-3",
    "emblem hue-4",
    "emblem hue-5",
    "emblem hue-6",
    "emblem hue-7",
    "emblem hue-8",
];

/// By its key. It is line work on a 24-unit square.
pub fn mark(key: &str) -> AnyView {
    static ALL: LazyLock<Vec<[&str; 2]>> =
        LazyLock::new(|| rows(include_str!("../../../data/emblems.tsv")).collect());
    let outline = ALL.iter().find(|[its, _]| its.eq_ignore_ascii_case(key));
    outline.map_or_else(nothing, |[_, outline]| drawing("icon", "0 0 24 24", (*outline).into()))
}

/// A character's color goes by their seat, so that no two at a table are alike.
pub fn emblem(campaign: &Campaign, creature: &Character) -> AnyView {
    let main_class =
        creature.profile.classes.iter().rev().max_by_key(|it| it.level).and_then(|it| it.kind);
    let class = match campaign.characters.iter().position(|it| it.id == creature.id) {
        _ if creature.dead => "emblem",
        Some(seat) => HUES[seat % HUES.len()],
        None if creature.is_foe() => "emblem beastly bad",
        None => "emblem beastly good",
    };
    element(
        "span",
        class,
        vec![mark(main_class.map_or(creature.creature_type().key(), Keyed::key))],
    )
}
