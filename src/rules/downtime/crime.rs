//! A week's planning, three checks, and perhaps prison.

use super::{
    Pursuit, TABLES, a_week, gold, graded, ledger, named, price, stretch, successes, test_named,
};
use crate::campaign::Character;
use crate::campaign::downtime::{Activity, Project};
use crate::engine::d20::D20;
use crate::engine::{Chapter, Play, Rule, Severity, Step, World, row};
use crate::game::{CreatureId, Money, limits};
use crate::passages;
use crate::rulebook::{Rulebook, Setting, number, switch};
use crate::rules::terms::Terms;
use crate::text::words::count;

static ON: Setting = switch("crime", "Crime", TABLES);
pub static OUTLAY: Setting = price("crime.outlay", "gp for information, at least", 25);
static LOOT: [Setting; 4] = [
    price("crime.loot-10", "Loot at DC 10, gp", 25),
    price("crime.loot-15", "Loot at DC 15, gp", 100),
    price("crime.loot-20", "Loot at DC 20, gp", 200),
    price("crime.loot-25", "Loot at DC 25, gp", 1000),
];
static SENTENCE: Setting =
    number("crime.sentence", "gp of loot for each week in prison", 25).between(1, 10_000);

pub const CHECKS: [&str; 7] = [
    "Stealth",
    "Acrobatics",
    "Thieves' Tools",
    "Sleight of Hand",
    "Investigation",
    "Perception",
    "Deception",
];
pub const CHECKS_MADE: usize = 3;

pub static RULE: Rule = Rule {
    id: "crime",
    name: "Crime",
    chapter: Chapter::Downtime,
    tool: Some("downtime"),
    switch: Some(&ON),
    settings: &[&OUTLAY, &LOOT[0], &LOOT[1], &LOOT[2], &LOOT[3], &SENTENCE],
    passages: passages! {
        text "A job takes a week and {crime.outlay} gp or more. The player picks the DC, and the \
            DM three checks from Stealth, Acrobatics, thieves' tools, Sleight of Hand, \
            Investigation, Perception and Deception.",
        text "Three successes bring the loot, two bring half, and one brings nothing. With none, \
            they are caught.",
        ruling "The sentence is a fine equal to the loot, and a week for every {crime.sentence} gp \
            of it. What they cannot pay stays as a debt.[ The easiest job cannot pay, and is left \
            as written.]",
    },
    table: |world| {
        let rows = hauls(&world.rulebook)
            .into_iter()
            .map(|(dc, loot)| row(&[&dc.to_string(), &loot.to_string()]));
        [row(&["DC", "Loot"])].into_iter().chain(rows).collect()
    },
    ..Rule::BASE
};

/// Each DC with its loot.
pub fn hauls(book: &Rulebook) -> Vec<(i32, Money)> {
    [10, 15, 20, 25].into_iter().zip(&LOOT).map(|(dc, loot)| (dc, gold(book, loot))).collect()
}

fn terms(world: &World, character: &Character, project: &Project) -> Terms {
    let (dc, loot) = *graded(&hauls(&world.rulebook), project);
    let chances: Vec<f64> = project
        .checks
        .iter()
        .map(|name| D20::of(world, character, &test_named(name)).chance(dc))
        .collect();
    let outcomes = ["Prison", "Nothing", &(loot / 2).to_string(), &loot.to_string()];
    let mut terms = Terms {
        odds: named(&outcomes, successes(&chances)),
        note: format!("At best they clear {}", loot - project.money),
        ..a_week(&world.rulebook, project.money)
    };
    let least = gold(&world.rulebook, &OUTLAY);
    terms.bar(project.money < least, &format!("Information costs {least} at least."));
    if project.checks.iter().any(|name| name == CHECKS[2]) {
        terms.need_item(character, CHECKS[2]);
    }
    terms
}

fn finish(play: &mut Play, who: CreatureId, project: &Project) -> Step {
    let (dc, loot) = *graded(&hauls(play.book()), project);
    let mut passed = 0;
    for name in &project.checks {
        passed += i32::from(play.test(who, &test_named(name), dc, "for the job")?);
    }
    match passed {
        0 => imprison(play, who, loot),
        1 => ledger::note(play, who, "gets away with nothing"),
        2 => ledger::earn(play, who, loot / 2, "half the loot"),
        _ => ledger::earn(play, who, loot, "the loot"),
    }
}

fn imprison(play: &mut Play, who: CreatureId, loot: Money) -> Step {
    let each_week = gold(play.book(), &SENTENCE).0;
    let days_needed = (((loot.0 + each_week - 1) / each_week).max(1) as i32
        * play.number(&stretch::WEEK))
    .min(limits::LAST_DAY);
    ledger::note_as(
        play,
        Severity::Harm,
        who,
        &format!("is caught, fined {loot} and jailed for {}", count(days_needed, "day")),
    )?;
    ledger::owe(play, who, loot, "the fine")?;
    let sentence = Project {
        id: play.new_id(),
        activity: Activity::Prison,
        days_needed,
        keep: limits::VALUE,
        ..Project::default()
    };
    play.character_mut(who)?.downtime.projects[0] = sentence;
    Ok(())
}

pub static CRIME: Pursuit = Pursuit { rule: &RULE, repeats: true, terms, finish, ..Pursuit::BASE };

pub static PRISON: Pursuit = Pursuit {
    rule: &RULE,
    finish: |play, who, _| ledger::note(play, who, "is released"),
    ..Pursuit::BASE
};
