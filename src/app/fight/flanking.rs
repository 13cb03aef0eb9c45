//! A grid that answers "is this flanked?".

use crate::app::kit::{Page, RuleLink};
use crate::app::widgets::{
    block, labeled, large, paragraph, quiet, rich_button, span, text, title,
};
use houserules::game::Size;
use houserules::rules::combat::flanking::{self, Square, flanks, ring, squares_across, stances};
use houserules::text::keyed::Keyed;
use leptos::prelude::AnyView;

houserules::keyed! {
    enum Flanker {
        Attacker = "a" "Attacker",
        Ally = "b" "Ally",
    }
}

/// A square of the ring by its number, and which of the stances on it.
fn position(page: &Page, flanker: Flanker) -> Option<(usize, usize)> {
    let (square, stance) = page.raw(flanker.key())?.split_once('-')?;
    Some((square.trim().parse().ok()?, stance.trim().parse().ok()?))
}

pub fn screen(page: &mut Page) -> Vec<AnyView> {
    let across = squares_across(page.choice("target", "Target", Size::Medium));
    let widths = [("attacker", "Attacker's size"), ("ally", "Ally's size")]
        .map(|(key, label)| squares_across(page.choice(key, label, Size::Medium)));
    let sizes = page.fields("fields");
    let moving = page.choice("move", "A tap moves the", Flanker::Ally);
    let ring = ring(across);
    let positions = [Flanker::Attacker, Flanker::Ally].map(|flanker| {
        // They start on the left and on top.
        let start = if flanker == Flanker::Attacker { across as usize + 2 } else { 1 };
        position(page, flanker).filter(|(square, _)| *square < ring.len()).unwrap_or((start, 0))
    });
    let [attacker, ally] = [0, 1].map(|flanker| {
        let (square, stance) = positions[flanker];
        let mut stances = stances(ring[square], widths[flanker], across);
        stances.swap_remove(stance % stances.len())
    });
    let staying = if moving == Flanker::Ally { &attacker } else { &ally };
    let cell = |square: Square| {
        let Some(number) = ring.iter().position(|&other| other == square) else {
            return span("square target", "");
        };
        let (class, mark, meaning) = match () {
            _ if attacker.contains(&square) => ("square taken quick", "A", "the attacker"),
            _ if ally.contains(&square) => ("square taken quick", "B", "the ally"),
            _ if flanks(staying, &[square], across) => ("square flanks", "✓", "would flank"),
            _ => ("square", "", "free"),
        };
        let (at, stance) = positions[moving.index()];
        let stance = if at == number { stance % 100 + 1 } else { 0 };
        let name = format!(" Column {}, row {}: {meaning}", square.0 + 2, square.1 + 2);
        let place = page.setter(&[(moving.key(), Some(&format!("{number}-{stance}")))]);
        rich_button(class, vec![text(mark), span("unseen", &name)], place)
    };
    let rows =
        (-1..=across).map(|y| block("squares", (-1..=across).map(|x| cell((x, y))).collect()));
    let board = labeled("board", "The target, and the squares next to it", rows.collect());
    let benefit = flanking::in_words(&page.world.rulebook);
    let (verdict, detail) = match () {
        _ if attacker.iter().any(|square| ally.contains(square)) => {
            ("In each other's way", "They cannot share a square.".into())
        }
        _ if !flanks(&attacker, &ally, across) => {
            ("Not flanked", "A tick marks each square that would do it.".into())
        }
        _ => (
            "Flanked",
            benefit.map_or("This rulebook gives nothing for it.".into(), |benefit| {
                format!("Both get {benefit} on melee attacks, if they see the target and can act.")
            }),
        ),
    };
    vec![
        title("Flanking", vec![]),
        page.result(Some(RuleLink::to(&flanking::RULE)), vec![large(verdict), paragraph(&detail)]),
        block(
            "card",
            vec![
                board,
                page.fields("fields"),
                quiet(
                    "Only the squares next to the target are drawn. Tap a big creature's square \
                     again to slide it along.",
                ),
                sizes,
            ],
        ),
    ]
}
