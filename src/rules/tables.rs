//! Roll tables: ours, the table's versions of them, and rolling on one.

use super::exploration::wilderness;
use super::health::{critical_injuries, lingering};
use super::language::describing::Describer;
use super::language::doing::Cause;
use super::language::running;
use super::magic::{overcharging, scrolls};
use crate::campaign::Roller;
use crate::content::activities;
use crate::dice::Dice;
use crate::engine::{Command, Play, Rule, Stake, Step, Table, World, row};
use crate::game::language::{Action, Piece, RollTable, Row, Trigger, span};
use crate::game::{CreatureId, include};
use crate::rulebook::Rulebook;
use crate::rules::language::checking;
use serde::{Deserialize, Serialize};

pub struct BuiltIn {
    /// Stored in saves, so it never changes.
    pub key: &'static str,
    pub rule: &'static str,
    pub in_play: fn(&Rulebook) -> bool,
    pub original: fn() -> RollTable,
}

pub static MELTDOWN: BuiltIn = BuiltIn {
    key: "meltdown",
    rule: overcharging::RULE.id,
    in_play: |book| overcharging::RULE.is_on(book),
    original: || activities::table("meltdown"),
};

pub static SCROLL_MISHAP: BuiltIn = BuiltIn {
    key: "scroll-mishap",
    rule: scrolls::RULE.id,
    in_play: scrolls::is_open,
    original: || activities::table("scroll-mishap"),
};

pub static RARE_INJURY: BuiltIn = BuiltIn {
    key: "rare-injury",
    rule: lingering::RULE.id,
    in_play: lingering::is_rare,
    original: || lingering::RARE_TABLE.rolls(),
};

pub static FREQUENT_INJURY: BuiltIn = BuiltIn {
    key: "frequent-injury",
    rule: lingering::RULE.id,
    in_play: lingering::is_frequent,
    original: || lingering::FREQUENT_TABLE.rolls(),
};

pub static CRITICAL_INJURY: BuiltIn = BuiltIn {
    key: "critical-injury",
    rule: super::health::broken::RULE.id,
    in_play: |book| (critical_injuries::TABLE.in_play)(book),
    original: || critical_injuries::TABLE.rolls(),
};

pub static WEATHER: BuiltIn = BuiltIn {
    key: "weather",
    rule: wilderness::RULE.id,
    in_play: |book| wilderness::RULE.is_on(book),
    original: || activities::table("weather"),
};

pub static ENCOUNTER: BuiltIn = BuiltIn {
    key: "encounter",
    rule: wilderness::RULE.id,
    in_play: |book| wilderness::RULE.is_on(book),
    original: || activities::table("encounter"),
};

pub static BUILT_IN: [&BuiltIn; 7] = [
    &RARE_INJURY,
    &FREQUENT_INJURY,
    &CRITICAL_INJURY,
    &MELTDOWN,
    &SCROLL_MISHAP,
    &WEATHER,
    &ENCOUNTER,
];

pub fn built_in(key: &str) -> Option<&'static BuiltIn> {
    BUILT_IN.into_iter().find(|table| table.key == key)
}

crate::stored_by_key!(BuiltIn, key, built_in);

/// Those that a rule rolls on under this rulebook.
pub fn of_rule(book: &Rulebook, rule: &Rule) -> Vec<&'static BuiltIn> {
    BUILT_IN.into_iter().filter(|table| table.rule == rule.id && (table.in_play)(book)).collect()
}

impl BuiltIn {
    pub fn edited<'a>(&self, book: &'a Rulebook) -> Option<&'a RollTable> {
        book.tables.iter().find(|(key, _)| key == self.key).map(|(_, table)| table)
    }

    pub fn current(&self, book: &Rulebook) -> RollTable {
        self.edited(book).cloned().unwrap_or_else(self.original)
    }

    pub fn roll(&self, play: &mut Play, who: CreatureId) -> Step {
        let mut table = self.current(play.book());
        if checking::flaw(&play.world, Piece::Table(&table)).is_some() {
            table = (self.original)();
        }
        roll(play, who, &table)
    }

    /// One roll, whose row happens to each of them.
    pub fn roll_for_all(&self, play: &mut Play, who: &[CreatureId]) -> Step {
        let table = self.current(play.book());
        play.set_off(&table.name, &|play| look_up(play, who, &table.name, &table))
    }
}

/// Every row that covers the roll happens, and none does in a gap.
pub fn roll(play: &mut Play, who: CreatureId, table: &RollTable) -> Step {
    play.set_off(&table.name, &|play| {
        look_up(play, &[who], &format!("{}: {}", play.name(who), table.name), table)
    })
}

/// One roll for each different thing that it can do, the highest first.
fn stake(table: &RollTable) -> Stake {
    let (mut rolls, mut results) = (Vec::new(), Vec::new());
    for roll in (1..=table.die).rev() {
        let actions: Vec<&Action> =
            table.rows_for(roll).into_iter().flat_map(|it| &it.actions).collect();
        rolls.extend(include(&mut results, actions, true).then_some(roll));
    }
    Stake::Table(table.name.clone(), rolls)
}

fn look_up(play: &mut Play, who: &[CreatureId], title: &str, table: &RollTable) -> Step {
    let stake = if play.is_imagined() { stake(table) } else { Stake::default() };
    let rolled = play
        .staking(stake, &|play| play.roll_dice(Roller::Tables, title, &Dice::pool(1, table.die)))?;
    let rows = table.rows_for(rolled);
    if rows.is_empty() {
        play.say(format!("The table has no row for {rolled}."));
    }
    for row in rows {
        if !row.text.is_empty() {
            play.say(&row.text);
        }
        let step = Trigger { actions: row.actions.clone(), ..Trigger::default() };
        who.iter().try_for_each(|&who| {
            running::run(play, &Cause::new(&table.name, who), &step, &[who]).map(drop)
        })?;
    }
    Ok(())
}

/// A row's text, and then what it does.
pub fn describe(world: &World, row: &Row) -> String {
    let effects = Describer::new(world).actions(&row.actions);
    match (row.text.is_empty(), effects.is_empty()) {
        (false, false) => format!("{} ({effects})", row.text),
        _ => row.text.clone() + &effects,
    }
}

pub fn written(world: &World, table: &RollTable) -> Table {
    let rows =
        table.rows.iter().map(|entry| row(&[&span(entry.from, entry.to), &describe(world, entry)]));
    [row(&[&format!("d{}", table.die), &table.name])].into_iter().chain(rows).collect()
}

#[derive(Serialize, Deserialize)]
pub struct RollOn {
    pub who: CreatureId,
    pub table: RollTable,
}

impl Command for RollOn {
    fn run(&self, play: &mut Play) -> Step<String> {
        roll(play, self.who, &self.table)
            .map(|()| format!("{}: {}", play.name(self.who), self.table.name))
    }
}
