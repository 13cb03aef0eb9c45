//! What a rule keeps. Validation, saving, sharing and the badges all read these declarations.

use crate::campaign::Character;
use crate::campaign::record::Record;
use crate::engine::{Play, Step, World};
use crate::game::bounds::Verdict;
use crate::game::{Audience, CreatureId, limits};
use crate::text::ordering::OrderBy;
use crate::text::words::whole;
use serde::{Deserialize, Serialize};
use std::borrow::Cow;

/// A number on each creature. It is always read within its range, which may change.
#[derive(Clone)]
pub struct Tally {
    /// Stored in saves, so it never changes.
    pub key: Cow<'static, str>,
    pub name: Cow<'static, str>,
    pub least: i32,
    pub most: i32,
    pub start: i32,
    /// When a DM and a player have both changed it. Otherwise the DM picks one.
    pub adds_up: bool,
    /// It is part of their story, so a reset for the next table keeps it.
    pub outlasts_the_table: bool,
    pub audience: Audience,
    /// Shown while it is not at its start.
    pub badge: Option<Tone>,
}

impl Tally {
    pub const fn new(key: &'static str, name: &'static str) -> Self {
        Self {
            key: Cow::Borrowed(key),
            name: Cow::Borrowed(name),
            least: 0,
            most: limits::HIT_POINTS,
            start: 0,
            adds_up: true,
            outlasts_the_table: false,
            audience: Audience::Everyone,
            badge: None,
        }
    }

    /// For a fact about it.
    pub fn measure(&self) -> super::Measure {
        super::Measure::Tally { name: self.name.to_string(), is_die: false }
    }

    pub fn of(&self, creature: &Character) -> i32 {
        creature.tallies.get(&*self.key).map_or(self.start, |it| self.least.max(self.most.min(*it)))
    }

    pub fn set(&self, creature: &mut Character, value: i32) {
        match value.clamp(self.least, self.most) {
            value if value == self.start => creature.tallies.remove(&*self.key),
            value => creature.tallies.insert(self.key.to_string(), value),
        };
    }

    /// Returns what it was, and what it is now.
    pub fn add(&self, play: &mut Play, who: CreatureId, by: i32) -> Step<(i32, i32)> {
        let creature = play.character_mut(who)?;
        let before = self.of(creature);
        self.set(creature, before.saturating_add(by));
        Ok((before, self.of(creature)))
    }
}

/// A list for the whole campaign.
pub struct Register {
    /// Stored in saves, so it never changes.
    pub key: &'static str,
    /// What one entry is called.
    pub noun: &'static str,
    pub validate: fn(&Record) -> Verdict,
    /// As much of an entry as goes to a character's player.
    pub known_to: fn(&Character, &Record) -> Option<Record>,
}

impl Register {
    pub fn entries<'a>(&self, world: &'a World) -> Vec<&'a Record> {
        world.records.iter().filter(|record| record.register == self.key).collect()
    }
}

/// The worst comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Tone {
    Bad,
    Poor,
    Plain,
    Fair,
    Magic,
    Good,
}

pub type Badge = (Tone, String);

impl Tone {
    pub fn when(self, is_shown: bool, text: &str) -> Vec<Badge> {
        Vec::from_iter(is_shown.then(|| (self, text.into())))
    }
}

impl World {
    /// Of every rule, in play or not.
    pub fn tallies(&self) -> Vec<Tally> {
        self.rules.iter().flat_map(|rule| (rule.tallies)(self)).collect()
    }

    pub fn register(&self, record: &Record) -> Option<&'static Register> {
        self.rules.iter().filter_map(|rule| rule.register).find(|it| it.key == record.register)
    }

    pub fn badges(&self, creature: &Character) -> Vec<Badge> {
        if creature.dead {
            return Tone::Bad.when(true, "Dead");
        }
        let mut badges = Tone::Plain.when(creature.sitting_out, "Sitting out");
        let hooks = self.hooks(creature.monster.is_some());
        for rule in hooks
            .badges
            .iter()
            .filter(|it| creature.is_tracked() || it.chapter != super::Chapter::Gear)
        {
            badges.extend((rule.badges)(self, creature));
            let tallies =
                if creature.tallies.is_empty() { Vec::new() } else { (rule.tallies)(self) };
            for tally in tallies.iter().filter(|it| it.of(creature) != it.start) {
                let text = format!("{} {}", tally.name, whole(tally.of(creature)));
                badges.extend(tally.badge.map(|tone| (tone, text)));
            }
        }
        badges.order_by(|(tone, _)| *tone);
        badges
    }
}
