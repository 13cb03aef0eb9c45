//! Injury tables as data, and how they read.

use super::{critical_injuries, lingering};
use crate::dice::Dice;
use crate::engine::hit_points::Healing;
use crate::engine::{World, stats};
use crate::game::language::{Does, RollTable};
use crate::game::{Ability, Change, Seconds};
use crate::rulebook::{Rulebook, Setting};
use crate::rules::tables::BuiltIn;
use crate::text::keyed::Keyed;

/// What becomes of an injury that no magic reaches.
#[derive(Clone, Copy)]
pub enum Course {
    Lasts,
    Kills,
    /// It heals in this many days, as a count and a size of dice.
    Mends(i32, i32),
    /// Days of rest heal it. It says whether one tending hastens that.
    Rest(bool),
    /// It eats 1 maximum HP a day, or one for each level, until it is tended this often.
    Festers {
        by_level: bool,
        tendings: i32,
    },
}

pub struct Kind {
    /// Stored in saves, so it never changes.
    pub key: &'static str,
    pub name: &'static str,
    pub changes: &'static [Change],
    /// What the table has to remember for itself.
    pub note: &'static str,
    pub course: Course,
    pub cured_by: Option<Healing>,
    /// A Constitution save that a magical cure needs.
    pub cure_dc: Option<i32>,
    /// The save for pushing through it: Dexterity after a Dash, Constitution before an action.
    pub strain: Option<(Ability, &'static Setting)>,
    pub fatal_in: Option<Seconds>,
    pub eyes_lost: i32,
}

impl Kind {
    pub const fn new(
        key: &'static str,
        name: &'static str,
        changes: &'static [Change],
        note: &'static str,
    ) -> Self {
        Self {
            key,
            name,
            changes,
            note,
            course: Course::Lasts,
            cured_by: None,
            cure_dc: None,
            strain: None,
            fatal_in: None,
            eyes_lost: 0,
        }
    }

    pub fn summary(&self, world: &World) -> String {
        let fatal = self.fatal_in.map_or(String::new(), |time| format!("fatal in {time}; "));
        format!("{}: {fatal}{}", self.name, self.describe(world).join("; "))
    }

    /// All that it does, and how it ends.
    pub fn describe(&self, world: &World) -> Vec<String> {
        self.describe_taking(world, self.course)
    }

    /// For someone who has it, whose timer has the days to heal as they were rolled.
    pub fn describe_under_way(&self, world: &World) -> Vec<String> {
        let is_rolled = matches!(self.course, Course::Mends(..));
        self.describe_taking(world, if is_rolled { Course::Lasts } else { self.course })
    }

    fn describe_taking(&self, world: &World, course: Course) -> Vec<String> {
        let book = &world.rulebook;
        let (days, saved) =
            (book.number(&lingering::REST_DAYS), book.number(&lingering::DAYS_SAVED));
        let strain =
            self.strain.map(|(ability, dc)| (ability, book.number(dc))).map(|(ability, dc)| {
                match ability {
                    Ability::Dexterity => {
                        format!("DC {dc} Dexterity save after a Dash, or fall prone")
                    }
                    _ => format!(
                        "DC {dc} Constitution save for each action in combat, or lose it and \
                     reactions for a round"
                    ),
                }
            });
        let course = match course {
            Course::Lasts => String::new(),
            Course::Kills => "instant death".into(),
            Course::Mends(count, sides) => format!("heals in {} days", Dice::pool(count, sides)),
            Course::Rest(false) => format!("heals after {days} days of rest"),
            Course::Rest(true) => {
                format!("heals after {days} days of rest, or {} if tended", (days - saved).max(0))
            }
            Course::Festers { by_level, tendings } => {
                format!(
                    "maximum HP −1 {}a day until tended {tendings} times, and death at 0",
                    if by_level { "per level " } else { "" }
                )
            }
        };
        let cure = self.cured_by.map(|healing| format!("magic cures it ({})", healing.label()));
        let mut parts = vec![stats::describe(self.changes, world.units), self.note.into()];
        parts.extend([strain.unwrap_or_default(), course, cure.unwrap_or_default()]);
        parts.retain(|part| !part.is_empty());
        parts
    }
}

/// The rolls up to `to` give `kind`, or with the percent chance in `or` that other one.
pub struct Row {
    pub to: i32,
    pub kind: Kind,
    pub or: Option<(i32, Kind)>,
}

pub struct InjuryTable {
    pub name: &'static str,
    pub rows: &'static [Row],
    pub in_play: fn(&Rulebook) -> bool,
    /// These rows, as the table may have changed them.
    pub rolled_on: &'static BuiltIn,
}

impl InjuryTable {
    pub fn rolls(&self) -> RollTable {
        let mut table = RollTable { name: self.name.into(), ..RollTable::default() };
        for row in self.rows {
            let instead = row.or.as_ref().map(|(chance, other)| (*chance, other.key.into()));
            table.extend_to(
                row.to,
                "",
                vec![Does::Injury { key: row.kind.key.into(), instead }.into()],
            );
        }
        table
    }

    pub fn kinds(&self) -> impl Iterator<Item = &'static Kind> + use<> {
        self.rows
            .iter()
            .flat_map(|row| [Some(&row.kind), row.or.as_ref().map(|(_, kind)| kind)])
            .flatten()
    }
}

pub static TABLES: [&InjuryTable; 3] =
    [&lingering::RARE_TABLE, &lingering::FREQUENT_TABLE, &critical_injuries::TABLE];

pub fn kind(key: &str) -> Option<&'static Kind> {
    TABLES.iter().flat_map(|table| table.kinds()).find(|kind| kind.key == key)
}

fn table(key: &str) -> Option<&'static InjuryTable> {
    TABLES.into_iter().find(|table| table.rolled_on.key == key)
}

crate::stored_by_key!(Kind, key, kind);
crate::stored_by_key!(InjuryTable, rolled_on.key, table);
