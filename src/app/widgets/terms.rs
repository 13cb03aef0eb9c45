//! What an undertaking costs and risks, laid out the same way for all of them.

use super::{block, list, meter, nothing, quiet, span, stat, styled, styled_item, text};
use houserules::campaign::Character;
use houserules::game::{Money, Seconds};
use houserules::rules::terms::Terms;
use houserules::text::words::{self, sentence};
use leptos::prelude::AnyView;

pub fn terms_box(terms: &Terms, character: &Character) -> AnyView {
    let (cost, mut numbers) = (terms.cost + terms.later_cost, Vec::new());
    numbers.extend((cost > Money::ZERO).then(|| stat(&cost.to_string(), "Cost")));
    numbers.extend((terms.time > Seconds::ZERO).then(|| stat(&terms.time.to_string(), "Time")));
    let chance = |(outcome, chance): &(String, f64)| {
        let bar = meter("meter good", (chance * 1000.0) as i32, 1000, "Chance");
        let parts =
            vec![span("", outcome), bar, text(" "), span("value", &words::percent(*chance))];
        styled_item("chance", parts)
    };
    let content = vec![
        block("stats", numbers),
        list("chances", terms.odds.iter().map(chance).collect()),
        if terms.note.is_empty() {
            nothing()
        } else {
            quiet(&sentence(terms.note.trim_end_matches(['.', ' '])))
        },
        terms.shortfall(character).map_or_else(nothing, |shortfall| styled("warning", &shortfall)),
    ];
    block("terms", content)
}
