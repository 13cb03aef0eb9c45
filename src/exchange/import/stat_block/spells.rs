//! The spells that a monster casts: at will, so many a day, or by the level of their slots.

use super::super::powers::{key_beginning, standard_key};
use super::scan::{after, before, has_any, listed, number, number_after, number_before, words};
use crate::content::bestiary::StatBlock;
use crate::game::bounds::short;
use crate::game::language::{Activity, Grant, Takes};
use crate::rulebook::Edition;
use crate::text::keyed::Keyed;
use crate::text::words::slug;

/// Where the heading of a list starts, if the text ends with one.
fn heading(text: &str) -> Option<usize> {
    let word_at = |at: usize| text[..at].trim_end().rfind([' ', '\n']).map_or(0, |it| it + 1);
    if has_any(text.rsplit(',').next()?, &["cantrips (at will)", "cantrip (at will)"])
        || text.ends_with("cantrips")
    {
        text.rfind("cantrip")
    } else if text.ends_with("at will") {
        text.rfind("at will")
    } else if text.ends_with("slot)") || text.ends_with("slots)") {
        text[..text.rfind('(')?].rfind("level").map(word_at)
    } else if text.ends_with("/day") || text.ends_with("/day each") {
        text.rfind("/day").map(word_at)
    } else {
        None
    }
}

/// In either edition.
pub fn standard(name: &str) -> Option<&'static str> {
    let letters = slug(name).replace('-', "");
    let spaced_otherwise = || key_beginning(&letters).filter(|it| it.replace('-', "") == letters);
    Edition::ALL.iter().find_map(|&it| standard_key(name, Some(it))).or_else(spaced_otherwise)
}

fn grant(written: &str) -> Grant {
    let name = before(before(written, "("), "^")
        .trim_matches(|it: char| !it.is_alphabetic())
        .trim_start_matches("and ");
    let level = number_after(written, "(level").unwrap_or(0).clamp(0, 9);
    Grant {
        spell: standard(name).map_or_else(|| short(&slug(name)), String::from),
        level,
        ..Grant::default()
    }
}

/// Says whether all of the lists were understood.
fn read_lists(text: &str, it: &mut Activity, slots: &mut Vec<i32>) -> bool {
    let (mut open, mut is_whole) = ("", true);
    for part in text.split(':').map(str::trim) {
        let (list, next) = part.split_at(heading(part).unwrap_or(part.len()));
        let takes_slots =
            open.contains("slot") || open.contains("cantrip") && text.contains("slot");
        let uses = number_before(open, "/day").unwrap_or(0).clamp(0, 9);
        let spells =
            listed(before(before(list, ". "), "\n")).into_iter().filter(|_| !open.is_empty());
        it.casts.extend(spells.map(|it| Grant { uses, slots: takes_slots, ..grant(it) }));
        is_whole &= it.casts.is_empty() || !open.is_empty();
        // A warlock's "(2 3rd-level slots)" names their level itself.
        if let Some(inner) = after(next, "(").filter(|it| it.contains("slot")) {
            let level = words(inner).nth(1).and_then(number).or_else(|| number(next));
            if let (Some(level @ 1..=9), Some(count)) = (level, number(inner)) {
                slots.resize(slots.len().max(level as usize), 0);
                slots[level as usize - 1] = count;
            }
        }
        open = next;
    }
    is_whole
}

/// "The mage casts Counterspell or Shield, using…". Says whether that is all that it does.
fn read_sentence(text: &str, it: &mut Activity) -> Option<bool> {
    let (lead, rest) =
        [" to cast ", " casts ", " innately cast "].iter().find_map(|it| text.split_once(it))?;
    let names =
        [", using", " using", ", requiring", " in response", " on ", " at will", ". ", " spell"]
            .iter()
            .fold(rest, |rest, end| before(rest, end));
    let names = names.trim_end_matches('.').trim_start_matches("the ").replace(" or ", ", ");
    let casts = Vec::from_iter(listed(&names).into_iter().map(grant));
    let is_plain = words(lead).count() <= 6 && casts.iter().all(|it| standard(&it.spell).is_some());
    it.casts = is_plain.then_some(casts)?;
    Some(!rest.replace(". the", "").contains(". ") && !text.contains("damage"))
}

/// Says whether it casts any.
pub fn read(text: &str, it: &mut Activity, block: &mut StatBlock) -> bool {
    let text = text.to_lowercase().replace(" / ", "/");
    let mut is_whole = read_lists(&text, it, &mut block.slots);
    if it.casts.is_empty()
        && (it.takes != Takes::Trait || it.name.contains("Spellcasting"))
        && !super::multiattack::is_named(&it.name)
    {
        is_whole = read_sentence(&text, it).unwrap_or(true);
    }
    it.casts.retain(|it| !it.spell.is_empty());
    if it.casts.is_empty() {
        return false;
    }
    (it.dc, it.to_hit, it.partly) =
        (number_after(&text, "dc"), number_before(&text, "to hit"), !is_whole);
    let caster = text.split_once("level spellcaster").map(|it| it.0);
    it.caster_level = caster.and_then(|it| it.rsplit(' ').find_map(number));
    // As in the standard ones: each spell takes its own time.
    if it.takes == Takes::Trait {
        it.takes = Takes::Action;
    }
    true
}
