//! A week at the tables.

use super::{Pursuit, TABLES, a_week, gold, ledger, named, price, successes};
use crate::campaign::downtime::Project;
use crate::campaign::{Character, Roller};
use crate::dice::Dice;
use crate::engine::d20::D20;
use crate::engine::{Chapter, Play, Rule, Severity, Step, World};
use crate::game::{CreatureId, Skill, Test};
use crate::passages;
use crate::rulebook::{Rulebook, Setting, alternative, number, switch};
use crate::rules::terms::Terms;

static ON: Setting = switch("gambling", "Gambling by the week", TABLES);
pub static LEAST: Setting = price("gambling.least", "Least stake, gp", 10);
static MOST: Setting = price("gambling.most", "Highest stake, gp", 1000);
static BASE_DC: Setting = number("gambling.dc", "DC, before 2d10", 5).between(0, 30);

/// The percent of the stake that comes back, by the number of successes.
const RETURNS: [i32; 4] = [0, 50, 150, 200];
static ONE_DC: Setting = alternative("gambling.one-dc", "One DC holds for the whole week");

pub static RULE: Rule = Rule {
    id: "gambling",
    name: "Gambling by the week",
    chapter: Chapter::Downtime,
    tool: Some("downtime"),
    switch: Some(&ON),
    settings: &[&LEAST, &MOST, &BASE_DC],
    passages: passages! {
        text "Stake {gambling.least} to {gambling.most} gp for a week. Roll Insight, Deception or \
            Intimidation, and Sleight of Hand, against DC {gambling.dc} + 2d10. A gaming set can \
            stand in for two of them.",
        text "No success loses the stake, and one loses half. Two win half of it, and three win \
            all of it.",
        ruling "The app picks the character's best options, and a gaming set uses the ability of \
            the check that it replaces.",
        ruling "Each check has its own DC, since opponents change.".unless(&ONE_DC),
    },
    ..Rule::BASE
};

pub fn gaming_set(character: &Character) -> Option<&String> {
    let is_game = |tool: &&String| {
        ["dice", "card", "chess", "gaming", "ante"]
            .iter()
            .any(|word| tool.to_ascii_lowercase().contains(word))
    };
    character.profile.tools.iter().find(is_game)
}

fn chance(book: &Rulebook, roll: &D20) -> f64 {
    let each =
        |(dice, chance): (i64, f64)| chance * roll.chance(book.number(&BASE_DC) + dice as i32);
    Dice::pool(2, 10).odds().map_or(0.0, |odds| odds.outcomes().map(each).sum())
}

/// The three checks, each with its chance.
fn checks(world: &World, character: &Character) -> Vec<(Test, f64)> {
    let rated = |test: Test| {
        let chance = chance(&world.rulebook, &D20::of(world, character, &test));
        (test, chance)
    };
    let [insight, deception, intimidation, sleight] =
        [Skill::Insight, Skill::Deception, Skill::Intimidation, Skill::SleightOfHand]
            .map(|skill| rated(Test::Skill(skill)));
    let mut checks =
        vec![insight, if intimidation.1 > deception.1 { intimidation } else { deception }, sleight];
    if let Some(set) = gaming_set(character) {
        let with_set: Vec<_> = checks
            .iter()
            .map(|(test, _)| rated(Test::Tool(test.ability().unwrap_or_default(), set.clone())))
            .collect();
        let gain = |index: usize| ((with_set[index].1 - checks[index].1) * 1e6) as i32;
        let kept = (0..3).min_by_key(|&index| gain(index));
        for index in
            (0..3).filter(|&index| Some(index) != kept && gain(index) > 0).collect::<Vec<_>>()
        {
            checks[index] = with_set[index].clone();
        }
    }
    checks
}

/// The chances of no success, one, and so on.
fn spread(world: &World, character: &Character, checks: &[(Test, f64)]) -> Vec<f64> {
    let book = &world.rulebook;
    let Some(dcs) = Dice::pool(2, 10).odds().filter(|_| book.is_on(&ONE_DC)) else {
        return successes(&checks.iter().map(|(_, chance)| *chance).collect::<Vec<_>>());
    };
    let rolls: Vec<D20> = checks.iter().map(|(test, _)| D20::of(world, character, test)).collect();
    let mut spread = vec![0.0; RETURNS.len()];
    for (dice, weight) in dcs.outcomes() {
        let chances: Vec<f64> =
            rolls.iter().map(|roll| roll.chance(book.number(&BASE_DC) + dice as i32)).collect();
        spread
            .iter_mut()
            .zip(successes(&chances))
            .for_each(|(sum, chance)| *sum += weight * chance);
    }
    spread
}

fn terms(world: &World, character: &Character, project: &Project) -> Terms {
    let (book, checks) = (&world.rulebook, checks(world, character));
    let spread = spread(world, character, &checks);
    let expected: f64 =
        spread.iter().zip(RETURNS).map(|(chance, back)| chance * f64::from(back - 100)).sum();
    let names: Vec<String> = checks.iter().map(|(test, _)| test.name()).collect();
    let mut terms = Terms {
        odds: named(&["Loses it all", "Loses half", "Wins half", "Doubles it"], spread),
        note: format!(
            "{}. On average {}% of the stake",
            crate::text::words::list(&names),
            crate::text::words::signed(expected.round() as i32)
        ),
        ..a_week(book, project.money)
    };
    let (least, most) = (gold(book, &LEAST), gold(book, &MOST));
    terms.bar(
        !(least..=most).contains(&project.money),
        &format!("Stakes run from {least} to {most}."),
    );
    terms
}

fn finish(play: &mut Play, who: CreatureId, project: &Project) -> Step {
    let (mut passed, mut dc) = (0, None);
    for (test, _) in checks(&play.world, play.character(who)?) {
        if dc.is_none() || !play.book().is_on(&ONE_DC) {
            dc = Some(
                play.number(&BASE_DC)
                    + play.roll_dice(Roller::Monsters, "The other players", &Dice::pool(2, 10))?,
            );
        }
        passed += usize::from(play.test(who, &test, dc.unwrap_or_default(), "at the tables")?);
    }
    match RETURNS[passed] {
        0 => ledger::note_as(play, Severity::Harm, who, "loses the whole stake"),
        percent => ledger::earn(play, who, project.money * percent / 100, "the tables"),
    }
}

pub static GAMBLE: Pursuit = Pursuit { rule: &RULE, repeats: true, terms, finish, ..Pursuit::BASE };
