//! How two rulebooks differ, and where one choice gets in the way of another.

use super::ALL;
use super::exploration::march;
use super::gear::encumbrance;
use super::health::{dying, lingering};
use super::rest::{recovery, sleep};
use crate::engine::Rule;
use crate::rulebook::{Rulebook, Setting};
use crate::text::words::list;

/// What else is switched off or on if `setting` takes this value.
pub fn consequences(book: &Rulebook, setting: &Setting, value: i32) -> Vec<String> {
    let mut changed = book.clone();
    changed.set(setting, value);
    let is_its_own = |rule: &Rule| {
        rule.topic().is_some_and(|topic| topic.key == setting.key) && !setting.is_choice()
    };
    let names = |from: &Rulebook, to: &Rulebook| {
        let lost =
            ALL.iter().filter(|rule| rule.is_on(from) && !rule.is_on(to) && !is_its_own(rule));
        lost.map(|rule| format!("“{}”", rule.name)).collect::<Vec<_>>()
    };
    let mut notes = Vec::new();
    for (verb, names) in [("off", names(book, &changed)), ("on", names(&changed, book))] {
        notes.extend((!names.is_empty()).then(|| format!("Switches {verb} {}.", list(&names))));
    }
    notes.extend(
        clashes(&changed)
            .into_iter()
            .filter(|clash| !clashes(book).contains(clash))
            .map(String::from),
    );
    notes
}

/// Rules that are on, but partly or wholly idle because of another.
pub fn clashes(book: &Rulebook) -> Vec<&'static str> {
    let clashes = [
        (
            !dying::has_death_saves(book) && lingering::RULE.is_on(book),
            "With Broken there are no ordinary death saves, so none can cause a \
                         lingering injury.",
        ),
        (
            recovery::is_natural(book) && sleep::ARMOR_RULE.is_on(book),
            "With slow natural healing no Hit Dice are spent, so sleeping in armor \
                         affects only exhaustion.",
        ),
        (
            book.is_on(&march::LOAD_TIRES) && !encumbrance::has_tiers(book),
            "Without load tiers, only someone over capacity is exhausted by \
                         encumbered travel.",
        ),
    ];
    clashes.into_iter().filter(|clash| clash.0).map(|clash| clash.1).collect()
}

/// Each setting in which the rulebook departs from its preset to any effect, with its rule.
pub fn departures(book: &Rulebook) -> Vec<(&'static Rule, &'static Setting)> {
    let all = ALL.iter().flat_map(|&rule| rule.all_settings().map(move |setting| (rule, setting)));
    let counts = |(rule, setting): &(&Rule, &Setting)| {
        let is_topic = rule.topic().is_some_and(|topic| topic.key == setting.key);
        (is_topic || rule.is_on(book)) && (setting.applies)(book)
    };
    let changed = all.filter(|(_, setting)| {
        book.number(setting) != setting.in_preset(book.preset) || book.formula(setting).is_some()
    });
    changed.filter(counts).collect()
}
