//! How one campaign differs from another, as a short line of text.
//!
//! It works on their JSON as text, which is at hand after every tap, and far quicker to compare than
//! to parse. A difference is a checksum of the result, and then by turns some new text and a range
//! of the old. JSON has no tabs of its own, so tabs part them.

use super::archive::{deflated, inflated};
use crate::campaign::Campaign;
use crate::text::tree;
use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hasher};
use std::rc::Rc;

/// Another build may sum differently, which only costs the steps that were kept.
pub(super) fn checksum(texts: &[&str]) -> String {
    let mut hasher = DefaultHasher::new();
    texts.iter().for_each(|text| hasher.write(text.as_bytes()));
    format!("{:x}", hasher.finish())
}

/// Runs of fields and sentences of prose, each with its position. Their ends depend on nothing but
/// the text, so a piece that has only moved is the same piece.
fn pieces(json: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut end = 0;
    json.as_bytes().split_inclusive(|it| matches!(it, b'{' | b'}' | b'.')).map(move |piece| {
        let start = end;
        end += piece.len();
        (start, &json[start..end])
    })
}

pub(super) fn between(from: &Campaign, to: &Campaign) -> String {
    let (new, old) = (tree::write(to), tree::write(from));
    let mut places = BTreeMap::new();
    pieces(&old).for_each(|(at, piece)| _ = places.entry(piece).or_insert(at));
    let mut difference = checksum(&[&new]) + "\t";
    let mut copied = 0..0;
    let mut end_copy = |copied: &mut std::ops::Range<usize>, added: &str| {
        if copied.start < copied.end {
            difference += &format!("\t{} {}\t", copied.start, copied.end);
        }
        difference += added;
        copied.start = copied.end;
    };
    for (_, piece) in pieces(&new) {
        if old[copied.end..].starts_with(piece) {
            copied.end += piece.len();
        } else if let Some(&at) = places.get(piece) {
            end_copy(&mut copied, "");
            copied = at..at + piece.len();
        } else {
            end_copy(&mut copied, piece);
        }
    }
    end_copy(&mut copied, "");
    deflated(&difference)
}

/// The result is exactly the campaign that `between` was given, and a valid one, or there is none.
pub(super) fn apply(from: &Campaign, difference: &str) -> Option<Rc<Campaign>> {
    let (old, difference, mut new) = (tree::write(from), inflated(difference)?, String::new());
    let mut parts = difference.split('\t');
    let sum = parts.next()?;
    while let Some(added) = parts.next() {
        new += added;
        if let Some((start, end)) = parts.next().and_then(|range| range.split_once(' ')) {
            new += old.get(start.parse().ok()?..end.parse().ok()?)?;
        }
    }
    if checksum(&[&new]) != sum {
        return None;
    }
    let campaign: Rc<Campaign> = tree::read(&serde_json::from_str(&new).ok()?).ok()?;
    crate::rules::world(campaign.clone()).validate().ok().map(|_| campaign)
}
