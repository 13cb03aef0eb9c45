//! What a rule is to the engine: its settings, its text, and the hooks through which it acts.

use super::hit_points::{Damage, Hit, Parts};
use super::{Passage, Register, Table, Tally};
use crate::campaign::Character;
use crate::engine::{Badge, Event, PendingRoll, Play, Step, TimerKind, World};
use crate::game::bounds::Verdict;
use crate::game::language::Stat;
use crate::game::{Condition, CreatureId, Effect, Seconds};
use crate::rulebook::{Rulebook, Setting};

crate::keyed! {
    pub enum Chapter {
        Own = "own" "Our own rules",
        Basics = "basics" "The basics",
        Story = "story" "Characters",
        Gear = "gear" "Gear and money",
        Exploration = "exploration" "Exploration",
        Combat = "combat" "Combat",
        Health = "health" "Wounds and death",
        Rest = "rest" "Rest and time",
        Magic = "magic" "Magic",
        Downtime = "downtime" "Downtime",
    }
}

pub struct Rule {
    /// Used in links to the reference, so it never changes.
    pub id: &'static str,
    pub name: &'static str,
    pub chapter: Chapter,
    /// The route of the screen that runs it.
    pub tool: Option<&'static str>,
    /// It is in play while any such switch is on, and `active` holds.
    pub switch: Option<&'static Setting>,
    pub active: fn(&Rulebook) -> bool,
    /// For a rule that is always in play: the setting that picks its form.
    pub variant: Option<&'static Setting>,
    pub settings: &'static [&'static Setting],
    pub passages: &'static [Passage],
    /// One case worked through, by which its variants can be compared.
    pub example: fn(&World) -> String,
    pub table: fn(&World) -> Table,
    /// Whether `effects`, `react` and `after_roll` reach monsters as well as characters.
    pub binds_monsters: bool,
    pub effects: fn(&World, &Character) -> Vec<Effect>,
    /// The conditions that follow from a creature's state.
    pub implies: fn(&World, &Character) -> Vec<Condition>,
    pub react: fn(&mut Play, CreatureId, Event) -> Step,
    /// Between a d20 test's roll and its outcome.
    pub after_roll: fn(&mut Play, &mut PendingRoll) -> Step,

    /// May change damage that is about to land, before resistance.
    pub before_damage: fn(&mut Play, CreatureId, &mut Parts, Damage) -> Step,
    /// May spare them from dropping to 0 HP by this hit, and then gives the HP that they are left with.
    pub before_dropping: fn(&mut Play, CreatureId, Hit) -> Step<Option<i32>>,
    /// May change healing that is about to reach them.
    pub before_healing: fn(&mut Play, CreatureId, &mut i32) -> Step,
    /// Active or not: a number of a creature's that formulas can name, and the engine cannot tell.
    pub knows: fn(&World, &Character, &Stat) -> Option<i32>,
    /// After every command, active or not: keeps stored state in step with what was changed.
    pub follow: fn(&mut Play, &World) -> Step,
    /// Active or not, as the clock moves by this much.
    pub as_time_passes: fn(&mut Play, Seconds),
    /// Active or not: whatever its part of a rulebook must satisfy.
    pub validate: fn(&World) -> Verdict,
    pub timers: &'static [TimerKind],
    pub tallies: fn(&World) -> Vec<Tally>,
    pub register: Option<&'static Register>,
    /// For characters and monsters alike, beyond those of its tallies.
    pub badges: fn(&World, &Character) -> Vec<Badge>,
}

impl Rule {
    /// Always on, and doing nothing. A rule fills in only what it uses.
    pub const BASE: Self = Self {
        id: "",
        name: "",
        chapter: Chapter::Own,
        example: |_| String::new(),
        tool: None,
        active: |_| true,
        switch: None,
        variant: None,
        settings: &[],
        passages: &[],
        table: |_| Vec::new(),
        effects: |_, _| Vec::new(),
        react: |_, _, _| Ok(()),
        timers: &[],
        binds_monsters: false,
        after_roll: |_, _| Ok(()),
        before_damage: |_, _, _, _| Ok(()),
        before_dropping: |_, _, _| Ok(None),
        before_healing: |_, _, _| Ok(()),
        knows: |_, _, _| None,
        follow: |_, _| Ok(()),
        implies: |_, _| Vec::new(),
        as_time_passes: |_, _| {},
        validate: |_| Ok(()),
        tallies: |_| Vec::new(),
        register: None,
        badges: |_, _| Vec::new(),
    };

    /// The setting that stands for it in the rulebook.
    pub fn topic(&self) -> Option<&'static Setting> {
        self.switch.or(self.variant)
    }

    pub fn all_settings(&self) -> impl Iterator<Item = &'static Setting> + use<> {
        let alternatives = self.passages.iter().filter_map(|passage| passage.alternative);
        self.topic().into_iter().chain(self.settings.iter().copied()).chain(alternatives)
    }

    pub fn is_on(&self, book: &Rulebook) -> bool {
        self.switch.is_none_or(|it| book.is_on(it)) && (self.active)(book)
    }

    pub fn binds(&self, book: &Rulebook, is_monster: bool) -> bool {
        (self.binds_monsters || !is_monster) && self.is_on(book)
    }
}
