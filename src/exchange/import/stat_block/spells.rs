//! Lists of spells: at will, so many a day, or by the level of their slots.

use super::Reading;
use super::scan::*;
use crate::content::shared;
use crate::game::bounds::short;
use crate::game::language::{Activity, Grant};
use crate::rulebook::Edition;
use crate::text::keyed::Keyed;
use crate::text::words::slug;

/// Where the heading of a list starts, if the text ends with one.
fn heading(text: &str) -> Option<usize> {
    let word_at = |at: usize| text[..at].trim_end().rfind(' ').map_or(0, |it| it + 1);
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

fn key(name: &str, doubts: &mut Vec<String>) -> String {
    let lists = || Edition::ALL.iter().flat_map(|&it| shared().spells(it));
    // The standard list has them without their inventors' names.
    let keys = [slug(name), slug(after(name, "'s ").unwrap_or(name))];
    let known = keys.iter().find(|key| lists().any(|it| it.key == **key));
    if known.is_none() && lists().next().is_some() {
        doubts.push(format!("“{}” is not a standard spell.", short(name)));
    }
    short(known.unwrap_or(&keys[0]))
}

pub fn read(text: &str, it: &mut Activity, reading: &mut Reading) {
    let mut open = "";
    for part in text.split(':').map(str::trim) {
        let (list, next) = part.split_at(heading(part).unwrap_or(part.len()));
        let slots = open.contains("slot") || open.contains("cantrip") && text.contains("slot");
        let uses = number_before(open, "/day").unwrap_or(0);
        for spell in listed(before(list, ". ")).into_iter().filter(|_| !open.is_empty()) {
            let level = number_after(spell, "(level").unwrap_or(0);
            let spell = key(before(spell, "(").trim(), &mut reading.doubts);
            it.casts.push(Grant { spell, level, uses, slots, ..Grant::default() });
        }
        // A warlock's "(2 3rd-level slots)" names their level itself.
        if let Some(inner) = after(next, "(").filter(|it| it.contains("slot")) {
            let level = words(inner).nth(1).and_then(number).or_else(|| number(next));
            if let (Some(level @ 1..=9), Some(count)) = (level, number(inner)) {
                let (all, level) = (&mut reading.block.slots, level as usize);
                all.resize(all.len().max(level), 0);
                all[level - 1] = count;
            }
        }
        open = next;
    }
    if !it.casts.is_empty() {
        it.dc = number_after(text, "dc");
        it.to_hit = number_before(text, "to hit");
        it.caster_level = before(text, "level spellcaster")
            .rsplit(' ')
            .find_map(number)
            .filter(|_| text.contains("level spellcaster"));
    }
}
