//! Every setting in the editor changes a roll, a number or the campaign. Wording does not count.

mod gallery;
mod scripts;
mod sitting;

use crate::table::*;
use houserules::engine::Rule;
use houserules::rulebook::{Kind, Setting};
use houserules::rules;
use houserules::text::keyed::Keyed;
use scripts::results;

/// Each preset, and each with one of the rule's settings changed, in which the editor offers `setting`.
fn books_offering(rule: &Rule, setting: &Setting) -> Vec<Rulebook> {
    let mut books: Vec<Rulebook> = Preset::ALL.iter().map(|&preset| Rulebook::of(preset)).collect();
    for other in rule
        .all_settings()
        .filter(|other| matches!(other.kind, Kind::Switch))
        .chain(rules::setting("weariness"))
    {
        for &preset in &Preset::ALL[..2] {
            let mut book = Rulebook::of(preset);
            book.set(other, 1 - book.number(other));
            books.push(book);
        }
    }
    for card in rules::gallery::all().iter().filter(|it| it.rule == rule.id) {
        books.push(Rulebook::of(Preset::Standard2014));
        books.last_mut().into_iter().for_each(|book| card.add_to(book));
    }
    books.retain(|book| rule.is_on(book) && (setting.applies)(book));
    books
}

#[test]
fn each_editable_number_changes_some_result() {
    let mut idle = Vec::new();
    for rule in rules::ALL {
        let is_on_or_off = |setting: &Setting| {
            rule.topic().is_some_and(|topic| topic.key == setting.key)
                && !matches!(setting.kind, Kind::Number { .. })
        };
        for setting in rule.all_settings().filter(|setting| !is_on_or_off(setting)) {
            let matters = |book: &Rulebook| {
                [16, 3, 20, 9].into_iter().any(|luck| {
                    let usual = results(rule, book, luck);
                    <[i32; 2]>::from(setting.range())
                        .into_iter()
                        .filter(|&value| value != book.number(setting))
                        .any(|value| {
                            let mut changed = book.clone();
                            changed.set(setting, value);
                            results(rule, &changed, luck) != usual
                        })
                })
            };
            idle.extend(
                (!books_offering(rule, setting).iter().any(matters)).then_some(setting.key),
            );
        }
    }
    assert_eq!(idle, [""; 0]);
}
