//! Exhaustion, in both editions.

use crate::engine::{
    Chapter, Command, Event, Measure, Play, Rule, Severity, Step, Table, Tone, World, hit_points,
    row, stats,
};
use crate::game::{Change, CreatureId, Effect, Feet, Scope, limits};
use crate::passages;
use crate::rulebook::{Rulebook, Setting, number, switch};
use serde::{Deserialize, Serialize};

static PENALTY: Setting = number("exhaustion.penalty", "Penalty on d20 tests for each level", 2)
    .between(0, 10)
    .when(|book| book.is_2024() && !is_gradual(book));
static SLOWING: Setting = number("exhaustion.slowing", "Speed lost for each level", 5)
    .feet(0, 30)
    .when(|book| book.is_2024() && !is_gradual(book));

static GRADUAL: Setting = switch("ten-exhaustion", "Exhaustion has many small levels", &[]);
static LEVELS: Setting = number("ten-exhaustion.levels", "Levels that can be survived", 10)
    .between(2, limits::EXHAUSTION - 1)
    .when(is_gradual);
static STEP: Setting =
    number("ten-exhaustion.penalty", "Penalty for each level", 1).between(1, 4).when(is_gradual);

fn is_gradual(book: &Rulebook) -> bool {
    book.is_on(&GRADUAL)
}

/// The level that kills.
pub fn fatal(book: &Rulebook) -> i32 {
    if is_gradual(book) { book.number(&LEVELS) + 1 } else { 6 }
}

pub static RULE: Rule = Rule {
    id: "exhaustion",
    name: "Exhaustion",
    chapter: Chapter::Health,
    tool: Some("party"),
    settings: &[&PENALTY, &SLOWING, &GRADUAL, &LEVELS, &STEP],
    passages: passages! {
        text "Exhaustion builds up in levels, and the sixth is fatal. The penalties go when the \
            levels do.".when(|book| !is_gradual(book)),
        text "Each level of exhaustion takes {ten-exhaustion.penalty} off d20 tests, and off the DCs \
            of the character's spells and features. More than {ten-exhaustion.levels} levels kill."
            .when(is_gradual),
    },
    table,
    effects: |world, character| {
        let level = character.exhaustion;
        Effect::each(&format!("Exhaustion {level}"), &changes(&world.rulebook, level))
    },
    react: |play, who, event| match event {
        Event::ExhaustionChanged if play.character(who)?.exhaustion >= fatal(play.book()) => {
            hit_points::die(play, who, "exhaustion")
        }
        _ => Ok(()),
    },
    badges: |_, it| Tone::Poor.when(it.exhaustion > 0, &format!("Exhaustion {}", it.exhaustion)),
    ..Rule::BASE
};

pub fn changes(book: &Rulebook, level: i32) -> Vec<Change> {
    if is_gradual(book) && level > 0 {
        let penalty = -level * book.number(&STEP);
        return vec![Change::Bonus(Scope::Everything, penalty), Change::SaveDc(penalty)];
    }
    if book.is_2024() && level > 0 {
        let slowing = Feet(book.number(&SLOWING).into()) * -level;
        return vec![
            Change::Bonus(Scope::Everything, -level * book.number(&PENALTY)),
            Change::Speed(slowing),
        ];
    }
    let ladder = [
        (1, Change::Disadvantage(Scope::Checks)),
        (2, Change::SpeedHalved),
        (3, Change::Disadvantage(Scope::Attacks)),
        (3, Change::Disadvantage(Scope::Saves)),
        (4, Change::MaxHpHalved),
        (5, Change::SpeedAtMost(Feet::ZERO)),
    ];
    ladder.into_iter().filter(|(from, _)| level >= *from).map(|(_, change)| change).collect()
}

fn table(world: &World) -> Table {
    if is_gradual(&world.rulebook) {
        return Table::new();
    }
    let mut table = vec![row(&["Level", "Effect"])];
    for level in 1..fatal(&world.rulebook) {
        let effect = stats::describe(&changes(&world.rulebook, level), world.units);
        table.push(vec![level.to_string(), effect]);
    }
    table
}

/// The one place where play changes exhaustion.
pub fn change(play: &mut Play, who: CreatureId, by: i32, cause: &str) -> Step {
    let most = fatal(play.book());
    let character = play.character_mut(who)?;
    let level = character.exhaustion.saturating_add(by).clamp(0, most.max(character.exhaustion));
    // Someone set to the fatal level by hand is alive, and the next level must still kill.
    if character.dead || (level == character.exhaustion && by <= 0) {
        return Ok(());
    }
    let before = std::mem::replace(&mut character.exhaustion, level);
    let severity = if by > 0 { Severity::Harm } else { Severity::Plain };
    play.note_level(who, severity, Measure::Exhaustion, (before, level), cause);
    play.emit(who, Event::ExhaustionChanged);
    Ok(())
}

#[derive(Serialize, Deserialize)]
pub struct ChangeExhaustion {
    pub who: CreatureId,
    pub by: i32,
}

impl Command for ChangeExhaustion {
    fn run(&self, play: &mut Play) -> Step<String> {
        let before = play.living(self.who)?.exhaustion;
        change(play, self.who, self.by, "the DM's call")?;
        let by = play.character(self.who)?.exhaustion - before;
        Ok(format!("Exhaustion {} for {}", crate::text::words::signed(by), play.name(self.who)))
    }
}
