//! One thing about a rule that a table may change. The editor, the reference and the save all come
//! from this description.

use super::{Preset, Rulebook};
use crate::game::language::Formula;
use crate::game::{Feet, Units, Weight, limits};
use crate::text::keyed::{Keyed, Name, position};
use crate::text::{typed, words};

pub struct Setting {
    /// Stored in saves, so it never changes.
    pub key: &'static str,
    pub label: &'static str,
    pub kind: Kind,
    /// Whether it matters under the rest of the rulebook.
    pub applies: fn(&Rulebook) -> bool,
    pub takes: Takes,
    by_preset: [i32; Preset::ALL.len()],
}

/// What a number may be written as. A formula goes by the creature that it is wanted for.
#[derive(Clone, Copy, PartialEq)]
pub enum Takes {
    Number,
    Formula,
    Dice,
}

#[derive(Clone, Copy)]
pub enum Kind {
    /// One of several rivals.
    Choice(&'static [Name]),
    Switch,
    Number {
        of: Quantity,
        least: i32,
        most: i32,
    },
}

#[derive(Clone, Copy, PartialEq)]
pub enum Quantity {
    Count,
    Feet,
    Miles,
    Pounds,
}

crate::keyed! {
    pub enum Rounding {
        Down = "down" "Down",
        Nearest = "nearest" "To the nearest",
        Up = "up" "Up",
    }
}

const SWITCH: &[Name] = &[Name { key: "off", label: "Off" }, Name { key: "on", label: "On" }];

/// The first variant, except where `set` says otherwise.
pub const fn choice<V: Keyed>(key: &'static str, label: &'static str) -> Setting {
    Setting::new(key, label, Kind::Choice(V::NAMES), 0)
}

pub const fn switch(key: &'static str, label: &'static str, on_in: &[Preset]) -> Setting {
    Setting::new(key, label, Kind::Switch, 0).set(on_in, 1)
}

/// The other side of a ruling, as a sentence without its full stop.
pub const fn alternative(key: &'static str, label: &'static str) -> Setting {
    switch(key, label, &[])
}

/// A count from 1 to 100, except where one of the next four says otherwise.
pub const fn number(key: &'static str, label: &'static str, value: i32) -> Setting {
    Setting::new(key, label, Kind::Number { of: Quantity::Count, least: 1, most: 100 }, value)
}

impl Setting {
    const fn new(key: &'static str, label: &'static str, kind: Kind, value: i32) -> Self {
        Self {
            key,
            label,
            kind,
            applies: |_| true,
            takes: Takes::Number,
            by_preset: [value; Preset::ALL.len()],
        }
    }

    pub fn is_choice(&self) -> bool {
        matches!(self.kind, Kind::Choice(_))
    }

    const fn of(mut self, of: Quantity, least: i32, most: i32) -> Self {
        self.kind = Kind::Number { of, least, most };
        self
    }

    pub const fn feet(self, least: i32, most: i32) -> Self {
        self.of(Quantity::Feet, least, most)
    }

    pub const fn miles(self, least: i32, most: i32) -> Self {
        self.of(Quantity::Miles, least, most)
    }

    pub const fn pounds(self, least: i32, most: i32) -> Self {
        self.of(Quantity::Pounds, least, most)
    }

    pub const fn between(self, least: i32, most: i32) -> Self {
        self.of(Quantity::Count, least, most)
    }

    pub const fn set(mut self, presets: &[Preset], value: i32) -> Self {
        let mut index = 0;
        while index < presets.len() {
            self.by_preset[presets[index] as usize] = value;
            index += 1;
        }
        self
    }

    pub const fn when(mut self, applies: fn(&Rulebook) -> bool) -> Self {
        self.applies = applies;
        self
    }

    pub const fn taking(mut self, takes: Takes) -> Self {
        self.takes = takes;
        self
    }

    pub fn range(&self) -> (i32, i32) {
        if let Kind::Number { least, most, .. } = self.kind {
            (least, most)
        } else {
            (0, self.names().len() as i32 - 1)
        }
    }

    /// Why this text, which is none of its values, is no formula for it either. Its words are not checked.
    pub fn formula_problem(&self, formula: &Formula) -> Option<String> {
        let text = formula.text();
        let ((least, most), is_number) =
            (self.range(), !text.contains(|it: char| it.is_alphabetic()));
        match formula.sample().map(|it| it.range()) {
            _ if self.takes == Takes::Number || is_number => {
                Some(format!("must be from {least} to {most}"))
            }
            _ if text.len() > limits::NAME_LENGTH => Some("is too long".into()),
            Ok((low, high)) => {
                (low != high && self.takes != Takes::Dice).then(|| "cannot have dice here".into())
            }
            Err(_) if formula.mistake().is_some() => None,
            Err(problem) => Some(format!("fails, as {problem}")),
        }
    }

    pub fn in_preset(&self, preset: Preset) -> i32 {
        self.by_preset[preset as usize]
    }

    fn names(&self) -> &'static [Name] {
        match self.kind {
            Kind::Choice(names) => names,
            Kind::Switch => SWITCH,
            Kind::Number { .. } => &[],
        }
    }

    pub fn read(&self, text: &str) -> Option<i32> {
        match self.kind {
            Kind::Number { least, most, .. } => typed::whole_between(text, least, most).ok(),
            _ => position(self.names(), text).map(|index| index as i32),
        }
    }

    pub fn write(&self, value: i32) -> String {
        self.names().get(value as usize).map_or_else(|| value.to_string(), |name| name.key.into())
    }

    /// The value for reading: "Hard Roads", "On", "50 ft".
    pub fn show(&self, value: i32, units: Units) -> String {
        match (self.kind, self.names().get(value as usize)) {
            (_, Some(name)) => name.label.into(),
            (Kind::Number { of: Quantity::Feet, .. }, _) => units.length(Feet(value.into())),
            (Kind::Number { of: Quantity::Miles, .. }, _) => units.distance(Feet::miles(value)),
            (Kind::Number { of: Quantity::Pounds, .. }, _) => units.weight(Weight::pounds(value)),
            _ => words::whole(value),
        }
    }
}
