//! A rule that a table wrote, or took from the gallery, and the numbers that it keeps.

use super::{Action, Activity, Formula, Modifier, Ongoing, RollTable, Trigger};
use crate::game::{is_default, limits};
use crate::keyed;
use serde::{Deserialize, Serialize};
use std::rc::Rc;

keyed! {
    pub enum Binds {
        Characters = "characters" "Characters",
        Monsters = "monsters" "Monsters",
        Everyone = "everyone" "Characters and monsters",
        ChosenCharacters = "chosen-characters" "Characters that you choose",
        ChosenMonsters = "chosen-monsters" "Monsters that you choose",
    }

    pub enum Reset {
        Never = "never" "Nothing",
        Turn = "turn" "Their turn",
        Fight = "fight" "Each fight",
        ShortRest = "short-rest" "Any rest",
        LongRest = "long-rest" "A long rest",
        Day = "day" "Each midnight",
        Session = "session" "A new session",
        Level = "level" "A new level",
    }

    /// Who has a value of a tracker.
    pub enum Holder {
        Creature = "creature" "Each of them",
        Party = "party" "The party",
        Item = "item" "An item",
    }
}

impl Binds {
    pub fn reaches(self, is_monster: bool) -> bool {
        self == Self::Everyone
            || is_monster == matches!(self, Self::Monsters | Self::ChosenMonsters)
    }

    pub fn needs_choosing(self) -> bool {
        self >= Self::ChosenCharacters
    }
}

sparse! {
    /// Any rule's triggers and tables may use its parts, by their keys.
    pub struct OwnRule {
        pub key: String,
        pub name: String,
        pub text: String,
        pub off: bool,
        pub binds: Binds,
        /// What holds for all whom it binds.
        pub passive: Option<Rc<Ongoing>>,
        pub trackers: Vec<Tracker>,
        pub conditions: Vec<Ongoing>,
        pub tables: Vec<RollTable>,
        pub triggers: Vec<Trigger>,
        /// One with the key of a standard spell takes its place.
        pub spells: Vec<Rc<Activity>>,
    }

    pub struct Tracker {
        pub key: String,
        pub name: String,
        pub on: Holder,
        pub least: i32,
        pub most: Formula,
        /// Its dice are rolled at each reset.
        pub start: Formula,
        pub reset: Reset,
        /// Its value is the size of a die, and so goes in twos.
        pub is_die: bool,
        /// In their amounts, `value` is the tracker's.
        pub thresholds: Vec<(i32, Modifier)>,
    }
}

impl OwnRule {
    /// The names and keys of its trackers, its conditions and its tables.
    pub fn parts(&self) -> [Vec<(&str, &str)>; 3] {
        [
            self.trackers.iter().map(|it| (&*it.name, &*it.key)).collect(),
            self.conditions.iter().map(|it| (&*it.name, &*it.key)).collect(),
            self.tables.iter().map(|it| (&*it.name, &*it.key)).collect(),
        ]
    }

    pub fn ongoings(&self) -> impl Iterator<Item = &Ongoing> {
        self.conditions.iter().chain(self.passive.as_deref())
    }

    /// With those of its conditions.
    pub fn all_triggers(&self) -> impl Iterator<Item = &Trigger> {
        self.conditions.iter().flat_map(|it| &it.triggers).chain(&self.triggers)
    }

    pub fn actions(&self) -> impl Iterator<Item = &Action> {
        let of_tables = self.tables.iter().flat_map(RollTable::actions);
        self.all_triggers().flat_map(|it| &it.actions).chain(of_tables)
    }
}

impl Tracker {
    /// What its value is stored under.
    pub fn tally_key(&self) -> String {
        format!("own/{}", self.key)
    }

    /// The highest that it can be for anyone.
    pub fn plain_most(&self) -> i32 {
        self.most.plain().unwrap_or(limits::HIT_POINTS)
    }

    /// Unless that goes by who has it.
    pub fn plain_start(&self) -> Option<i32> {
        if self.start.is_empty() { Some(0) } else { self.start.plain() }
    }

    /// Whether this threshold is come to from above.
    pub fn falls_to(&self, threshold: i32) -> bool {
        self.start == self.most || self.plain_start().is_none_or(|start| threshold < start)
    }

    /// Whether `value` has come as far from the start as `threshold`.
    pub fn has_reached(&self, value: i32, threshold: i32) -> bool {
        if self.falls_to(threshold) { value <= threshold } else { value >= threshold }
    }

    pub fn show(&self, value: i32) -> String {
        format!("{}{}", if self.is_die { "d" } else { "" }, crate::text::words::whole(value))
    }
}
