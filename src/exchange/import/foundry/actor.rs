//! An actor's fields by their keys, with its effects applied and its formulas worked out.

use super::body;
use super::effects::{self, Change, amount};
use crate::exchange::import::draft::Remark;
use crate::exchange::import::{Imported, SheetNumber, decimal, members, name, words};
use crate::game::effect::BonusTarget;
use crate::rulebook::Edition;
use serde_json::Value;

/// The number that a key bears on, by how the key begins.
const NUMBERS: [(&str, SheetNumber); 16] = [
    ("attributes.hp.", SheetNumber::HitPoints),
    ("attributes.ac.", SheetNumber::ArmorClass),
    ("attributes.movement.", SheetNumber::Speed),
    ("attributes.speed.", SheetNumber::Speed),
    ("skills.prc.", SheetNumber::Passive),
    ("traits.dr.", SheetNumber::Resistances),
    ("traits.di.", SheetNumber::Resistances),
    ("traits.dv.", SheetNumber::Resistances),
    ("traits.dm.", SheetNumber::Resistances),
    ("spells.", SheetNumber::Slots),
    ("attributes.prof", SheetNumber::Rolls),
    ("attributes.init.", SheetNumber::Rolls),
    ("bonuses.abilities.", SheetNumber::Rolls),
    ("rolls.ability.", SheetNumber::Rolls),
    ("abilities.", SheetNumber::Rolls),
    ("skills.", SheetNumber::Rolls),
];

/// Advantage, rerolls and the like change no number on the sheet.
fn number_of(key: &str) -> Option<SheetNumber> {
    let is_aside =
        [".mode", ".roll.min", ".roll.max", ".hover", "Terrain"].iter().any(|it| key.ends_with(it));
    match key.starts_with("abilities.") && key.ends_with(".value") {
        true => Some(SheetNumber::Scores),
        false => NUMBERS.iter().find(|it| key.starts_with(it.0) && !is_aside).map(|it| it.1),
    }
}

/// The key as version 6 of the system spells it.
fn renamed(key: &str) -> String {
    match key.split('.').collect::<Vec<_>>()[..] {
        ["attributes", "movement", kind] => format!("attributes.movement.speeds.{kind}"),
        ["attributes", "init", "bonus"] => "attributes.init.roll.bonus".into(),
        ["bonuses", "abilities", roll] => format!("rolls.ability.{roll}.bonus"),
        ["abilities", ability, "bonuses", roll] => format!("abilities.{ability}.{roll}.roll.bonus"),
        ["skills", skill, "bonuses", "check"] => format!("skills.{skill}.roll.bonus"),
        _ => key.into(),
    }
}

pub fn at<'a>(root: &'a Value, key: &str) -> &'a Value {
    let walk = |key: &str| key.split('.').fold(root, |parent, part| &parent[part]);
    Some(walk(key)).filter(|it| !it.is_null()).unwrap_or_else(|| walk(&renamed(key)))
}

pub struct Actor<'a> {
    root: &'a Value,
    pub items: &'a [Value],
    /// Each with whether a number has taken it into account.
    changes: Vec<(Change<'a>, bool)>,
    /// What formulas may refer to, beyond the stored fields. The last of a key counts.
    known: Vec<(String, f64)>,
    pub draft: Imported,
}

impl<'a> Actor<'a> {
    pub fn new(root: &'a Value, items: &'a [Value], edition: Option<Edition>) -> Self {
        let mut draft = Imported::named(&name(&root["name"], "Unnamed"), edition);
        let [lasting, passing] = effects::in_force(root, items);
        for change in effects::changes(&passing) {
            if let Some(number) = number_of(change.key) {
                draft.doubt(number, format!("{} will pass, so it is left out.", change.source));
            }
        }
        draft.note("Passing effects left out", passing.into_iter().map(effects::title));
        let (occasional, changes): (Vec<_>, Vec<_>) =
            effects::changes(&lasting).into_iter().partition(|it| it.is_occasional);
        for Change { source, .. } in occasional {
            draft.unless_it_runs(
                &source,
                Remark::Note("Effects that hold only at times, left out", source.clone()),
            );
        }
        let changes = changes.into_iter().map(|it| (it, false)).collect();
        Self { root, items, changes, known: Vec::new(), draft }
    }

    pub fn of_type(&self, kind: &'a str) -> impl Iterator<Item = &'a Value> + use<'a> {
        self.items.iter().filter(move |item| item["type"] == kind)
    }

    pub fn stored(&self, key: &str) -> &'a Value {
        at(if key.starts_with("flags.") { self.root } else { body(self.root) }, key)
    }

    pub fn define(&mut self, key: &str, value: impl Into<f64>) {
        self.known.push((renamed(key), value.into()));
    }

    pub fn lookup(&self, key: &str) -> Option<f64> {
        let newer = renamed(key);
        let known = self.known.iter().rev().find(|(it, _)| *it == newer);
        known.map(|(_, value)| *value).or_else(|| decimal(self.stored(key)))
    }

    /// `None` if it is blank, or a formula that cannot be worked out, which puts a number in doubt.
    pub fn evaluate(&mut self, key: &str, value: &Value) -> Option<f64> {
        let number = amount(value, &|key| self.lookup(key));
        if number.is_none() && !words(value).is_empty() {
            let why = format!("“{}” cannot be worked out, so it is left out.", name(value, ""));
            self.draft.doubt(number_of(key).unwrap_or(SheetNumber::Rolls), why);
        }
        number
    }

    /// The positions of the changes to a key, which now count as applied.
    fn claim(&mut self, key: &str) -> Vec<usize> {
        let newer = renamed(key);
        let is_to_it = |&index: &usize| [key, &newer].contains(&self.changes[index].0.key);
        let claimed: Vec<usize> = (0..self.changes.len()).filter(is_to_it).collect();
        claimed.iter().for_each(|&index| self.changes[index].1 = true);
        claimed
    }

    /// What `base` is after each effect on the key, with that effect's name.
    fn steps(&mut self, key: &str, mut base: Option<f64>) -> Vec<(String, f64)> {
        let mut steps = Vec::new();
        for index in self.claim(key) {
            let change = &self.changes[index].0;
            let (source, formula) = (change.source.clone(), name(change.value, ""));
            match change.on_number(base, &|key| self.lookup(key)) {
                Some(new) => steps.push((source, *base.insert(new))),
                None if formula.is_empty() => {}
                None => self.draft.doubt(
                    number_of(key).unwrap_or(SheetNumber::Rolls),
                    format!("“{formula}” of {source} cannot be worked out, so it is left out."),
                ),
            }
        }
        steps
    }

    pub fn changed(&mut self, key: &str, base: Option<f64>) -> Option<f64> {
        self.steps(key, base).pop().map(|(_, value)| value).or(base)
    }

    pub fn number(&mut self, key: &str) -> Option<f64> {
        let stored = self.evaluate(key, self.stored(key));
        self.changed(key, stored)
    }

    pub fn whole(&mut self, key: &str) -> i32 {
        self.number(key).unwrap_or(0.0).floor() as i32
    }

    pub fn flag(&mut self, flag: &str) -> bool {
        self.whole(&format!("flags.dnd5e.{flag}")) > 0
    }

    /// The stored value, and then what each effect gives.
    pub fn values(&mut self, key: &str) -> Vec<&'a Value> {
        let given = self.claim(key).into_iter().map(|index| self.changes[index].0.value);
        [self.stored(key)].into_iter().chain(given).collect()
    }

    pub fn text(&mut self, key: &str) -> &'a str {
        self.values(key).pop().map_or("", words)
    }

    pub fn set(&mut self, key: &str) -> Vec<String> {
        let mut set: Vec<Value> = members(self.stored(key)).into_iter().cloned().collect();
        self.claim(key).into_iter().for_each(|index| self.changes[index].0.on_set(&mut set));
        set.iter().map(|it| name(it, "")).collect()
    }

    /// Puts a bonus on the sheet, with the share of each effect under its name.
    pub fn boost(&mut self, key: &str, targets: &[BonusTarget]) {
        let stored = self.evaluate(key, self.stored(key));
        let typed = [("Foundry sheet".into(), stored.unwrap_or(0.0))];
        let mut before = 0;
        for (source, total) in typed.into_iter().chain(self.steps(key, stored)) {
            let amount = total as i32 - std::mem::replace(&mut before, total as i32);
            targets.iter().for_each(|&to| self.draft.boost(to, amount, &source));
        }
    }

    /// Names the effects that no number took into account.
    pub fn finish(mut self) -> Imported {
        for (Change { key, source, .. }, _) in self.changes.iter().filter(|(_, used)| !used) {
            if let Some(number) = number_of(key) {
                self.draft.unless_it_runs(
                    source,
                    Remark::Doubt(number, format!("{source} is not applied.")),
                );
            }
            self.draft.unless_it_runs(
                source,
                Remark::Note("Effects not applied, in whole or in part", source.clone()),
            );
        }
        self.draft
    }
}
