//! The marks of classes, kinds of creature and conditions, from `data/emblems.tsv`.

use super::pictures::drawing;
use super::{nothing, rich_span};
use houserules::campaign::{Campaign, Character};
use houserules::text::rows;
use houserules::view::table::{self, Side};
use leptos::prelude::{AnyView, view};
use leptos::prelude::{ClassAttribute, IntoAny};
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
    outline
        .map_or_else(nothing, |[_, outline]| drawing("icon", "0 0 24 24".into(), (*outline).into()))
}

/// Their portrait, if they have one.
pub fn emblem(campaign: &Campaign, creature: &Character) -> AnyView {
    if let Some(portrait) = &creature.portrait {
        return view! { <img class="emblem" alt="" src=format!("data:image/jpeg;base64,{portrait}") /> }.into_any();
    }
    emblem_of(table::emblem(creature), (!creature.dead).then(|| Side::of(campaign, creature)))
}

/// A character's color goes by their seat, so that no two at a table are alike. The dead have none.
pub fn emblem_of(key: &str, side: Option<Side>) -> AnyView {
    let class = match side {
        None => "emblem",
        Some(Side::Party(seat)) => HUES[seat % HUES.len()],
        Some(Side::Foe) => "emblem beastly bad",
        Some(Side::Ally) => "emblem beastly good",
    };
    rich_span(class, vec![mark(key)])
}
