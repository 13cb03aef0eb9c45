//! What a returning character would change, and the DM's choices about it. Those are in the address.

use crate::app::kit::Page;
use crate::app::widgets::{
    Handler, card, chip, group, nothing, paragraph, provided, quiet, styled,
};
use houserules::exchange::share::merge::{Choice, Difference, Kind, Merged, Side};
use houserules::game::TextId;
use houserules::text::keyed::Keyed;
use leptos::prelude::AnyView;

/// The side for all that differs.
const ALL: &str = "all";
/// Single choices, as `KEY.SIDE` with dashes between.
const CHOSEN: &str = "chosen";

const NO_HANDOUT: &str = "This campaign has no record of the hand-out that this copy came from, so \
    it cannot tell who changed what. The hand-out may have been undone, or made elsewhere.";
const ADDING: &str = "“Added up” is for when you recorded different events. A level or a rest \
    still counts once, and what cannot be added stays as you have it.";

fn single_choices(page: &Page) -> Vec<(TextId, Side)> {
    let read = |choice: &str| {
        let (key, side) = choice.split_once('.')?;
        Some((TextId::read(key)?, Side::read(side)?))
    };
    page.raw(CHOSEN).unwrap_or_default().split('-').filter_map(read).collect()
}

fn written(choices: &[(TextId, Side)]) -> Option<String> {
    let parts = Vec::from_iter(choices.iter().map(|(key, side)| format!("{key}.{}", side.key())));
    (!parts.is_empty()).then(|| parts.join("-"))
}

pub fn choices(page: &Page) -> Vec<Choice> {
    let single = single_choices(page).into_iter().map(|(key, side)| Choice::One(key, side));
    single.chain(page.raw(ALL).and_then(Side::read).map(Choice::All)).collect()
}

/// The single choices that are about other rows than these.
fn other_choices(page: &Page, rows: &[&Difference]) -> Vec<(TextId, Side)> {
    let mut choices = single_choices(page);
    choices.retain(|(key, _)| rows.iter().all(|row| row.key != *key));
    choices
}

fn choose(page: &Page, rows: &[&Difference], side: Side) -> Handler {
    let mut choices = other_choices(page, rows);
    choices.extend(rows.iter().map(|row| (row.key, side)));
    page.setter(&[(CHOSEN, written(&choices).as_deref())])
}

fn side_label(kind: Kind, side: Side) -> &'static str {
    match (kind, side) {
        (Kind::Same, Side::Both) => "Twice",
        (Kind::Same, _) => "Once",
        _ => side.label(),
    }
}

fn options(page: &Page, row: &Difference) -> AnyView {
    let option = |(side, outcome): &(Side, String)| {
        let label = format!("{}: {outcome}", side_label(row.kind, *side));
        chip(&label, row.chosen == Some(*side), choose(page, &[row], *side))
    };
    let mut label = row.label.clone();
    label.extend(row.was.as_ref().map(|was| format!(" (was {was})")));
    label.extend(row.clings.then_some(", cursed and attuned"));
    group("chips", &label, row.options.iter().map(option).collect())
}

fn settle_all(page: &Page, rows: &[&Difference], can_add: bool) -> AnyView {
    let others = other_choices(page, rows);
    let has_exceptions = others.len() < single_choices(page).len();
    let option = |side: &Side| {
        let choose = page.setter(&[(ALL, Some(side.key())), (CHOSEN, written(&others).as_deref())]);
        chip(side.label(), !has_exceptions && page.raw(ALL) == Some(side.key()), choose)
    };
    let sides = Side::ALL.iter().filter(|&&side| can_add || side != Side::Both);
    group("segments", &format!("Settle all {}", rows.len()), sides.map(option).collect())
}

fn count_all(page: &Page, rows: &[&Difference]) -> AnyView {
    let option = |side: Side| {
        let is_chosen = rows.iter().all(|row| row.chosen == Some(side));
        chip(side_label(Kind::Same, side), is_chosen, choose(page, rows, side))
    };
    group(
        "segments",
        &format!("Count all {}", rows.len()),
        [Side::Mine, Side::Both].map(option).into(),
    )
}

fn section(page: &Page, merged: &Merged, kind: Kind) -> AnyView {
    let rows = Vec::from_iter(merged.differences.iter().filter(|it| it.kind == kind));
    let adds = merged.knows_handout && rows.iter().any(|row| row.options.len() > 2);
    let mut parts = match kind {
        _ if rows.is_empty() => return nothing(),
        Kind::Differs => vec![
            match merged.knows_handout {
                true => quiet("You both changed these, and not alike."),
                false => styled("warning", NO_HANDOUT),
            },
            provided(rows.len() > 1, || settle_all(page, &rows, adds)),
        ],
        Kind::Same => vec![
            quiet("Each counts once. If it really happened twice, count it twice."),
            provided(rows.len() > 1, || count_all(page, &rows)),
        ],
        Kind::Player => Vec::new(),
    };
    parts.extend(rows.iter().map(|row| options(page, row)));
    parts.push(provided(kind == Kind::Differs && adds, || quiet(ADDING)));
    card(kind.label(), parts)
}

pub fn sections(page: &Page, merged: &Merged) -> Vec<AnyView> {
    let is_same = merged.differences.is_empty();
    let mut parts = vec![provided(is_same, || paragraph("There is nothing that your copy lacks."))];
    parts.push(provided(merged.both_rested, || quiet("You both rested, and that counts once.")));
    parts.extend([Kind::Differs, Kind::Same, Kind::Player].map(|kind| section(page, merged, kind)));
    parts.extend(merged.shortfalls.iter().map(|line| styled("warning", line)));
    parts
}
