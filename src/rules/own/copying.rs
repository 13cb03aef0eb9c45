//! Own rules that go beside others: a copy of one, or those of another table.

use super::editing;
use crate::campaign::Campaign;
use crate::campaign::removed::Removed;
use crate::engine::{Command, Halt, Play, Step, refuse};
use crate::game::CampaignId;
use crate::game::bounds::unused_name;
use crate::game::language::OwnRule;
use crate::rulebook::Rulebook;
use crate::rules::language::checking;
use crate::text::keyed::same_word;
use crate::text::ordering::OrderBy;
use crate::text::tree;
use crate::text::words::list;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::rc::Rc;

/// The rule with this key, and any others whose parts it needs.
pub fn with_its_needs(book: &Rulebook, key: &str) -> Rulebook {
    let mut alone = Rulebook::default();
    alone.own =
        book.own.iter().map(|it| OwnRule { off: false, ..it.clone() }).collect::<Vec<_>>().into();
    let flaws = |book: &Rulebook| {
        let campaign = Campaign { rulebook: book.clone(), ..Campaign::new(CampaignId::NONE) };
        checking::alerts(&crate::rules::world(campaign)).len()
    };
    // The second pass drops what only the dropped had needed.
    for _ in 0..2 {
        for other in book.own.iter().rev().filter(|it| it.key != key) {
            let mut fewer = alone.clone();
            Rc::make_mut(&mut fewer.own).retain(|it| it.key != other.key);
            alone = if flaws(&fewer) <= flaws(&alone) { fewer } else { alone };
        }
    }
    checking::set_aside_flawed(&mut alone);
    Rc::make_mut(&mut alone.own).order_by(|it| it.key != key);
    alone
}

/// Changes each mention of a key, in a formula too.
fn rekey(json: &mut Value, field: &str, old: &str, new: &str) {
    match json {
        Value::String(text) if ["key", "subject", "spends"].contains(&field) && text == old => {
            *text = new.into()
        }
        Value::String(text) => {
            *text = ["own", "under"].iter().fold(text.clone(), |text, kind| {
                text.replace(&format!("{kind}.{old}}}"), &format!("{kind}.{new}}}"))
            })
        }
        Value::Array(all) => all.iter_mut().for_each(|it| rekey(it, field, old, new)),
        Value::Object(fields) => {
            fields.iter_mut().for_each(|(field, it)| rekey(it, field, old, new))
        }
        _ => {}
    }
}

/// Gives it and its parts names that none of the rulebook's other rules has.
fn rename(book: &Rulebook, rule: &mut OwnRule) {
    let others: Vec<&OwnRule> = book.own.iter().filter(|it| it.key != rule.key).collect();
    rule.name = unused_name(&rule.name, &|name| others.iter().any(|it| same_word(&it.name, name)));
    let names: [Vec<&mut String>; 3] = [
        rule.trackers.iter_mut().map(|it| &mut it.name).collect(),
        rule.conditions.iter_mut().map(|it| &mut it.name).collect(),
        rule.tables.iter_mut().map(|it| &mut it.name).collect(),
    ];
    for (kind, names) in names.into_iter().enumerate() {
        let is_taken = |name: &str| {
            others.iter().any(|it| it.parts()[kind].iter().any(|it| same_word(it.0, name)))
        };
        names.into_iter().for_each(|name| *name = unused_name(name, &is_taken));
    }
}

/// In place of the one with its key, or else after the rest.
pub fn put_beside(book: &mut Rulebook, mut rule: OwnRule) {
    rename(book, &mut rule);
    let rules = Rc::make_mut(&mut book.own);
    match rules.iter_mut().find(|it| it.key == rule.key) {
        Some(old) => *old = rule,
        None => rules.push(rule),
    }
}

/// Takes in rules from a share code. Any that they replace can be brought back.
#[derive(Serialize, Deserialize)]
pub struct Adopt {
    pub rules: Vec<OwnRule>,
}

impl Command for Adopt {
    fn run(&self, play: &mut Play) -> Step<String> {
        for rule in &self.rules {
            let old = play.book().own.iter().find(|it| it.key == rule.key && *it != rule).cloned();
            old.into_iter().for_each(|old| play.discard(Removed::OwnRule(old)));
            put_beside(&mut play.world.rulebook, rule.clone());
        }
        play.world.validate().map_err(Halt::Refused)?;
        Ok(format!(
            "Added {}",
            list(&Vec::from_iter(self.rules.iter().map(|it| format!("“{}”", it.name))))
        ))
    }
}

/// By its key. The copy is switched off, so that nothing goes off twice.
#[derive(Serialize, Deserialize)]
pub struct CopyOwnRule {
    pub key: String,
}

impl Command for CopyOwnRule {
    fn run(&self, play: &mut Play) -> Step<String> {
        let Some(old) = play.book().own.iter().find(|it| it.key == self.key).cloned() else {
            return refuse("That rule is no longer there.");
        };
        let mut json = tree::of(&OwnRule { off: true, spells: Vec::new(), ..old.clone() });
        let keys = old
            .parts()
            .concat()
            .into_iter()
            .map(|it| it.1)
            .chain(old.all_triggers().map(|it| &*it.key));
        for key in keys.chain([&*old.key]).filter(|it| !it.is_empty()) {
            rekey(&mut json, "", key, &play.new_key());
        }
        let mut copy = tree::read(&json).map_err(|error| Halt::Refused(tree::cause(&error)))?;
        rename(play.book(), &mut copy);
        editing::SaveOwnRule { rule: copy }.run(play)
    }
}
