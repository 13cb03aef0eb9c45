//! The days between adventures, and the odd hour in town.

pub mod animals;
pub mod carousing;
pub mod crafting;
pub mod crime;
pub mod gambling;
pub mod games;
pub mod learning;
pub mod ledger;
pub mod lifestyle;
pub mod scribing;
pub mod stretch;
pub mod temple;
pub mod trade;

use crate::campaign::Character;
use crate::campaign::downtime::{Activity, Project};
use crate::engine::d20::D20;
use crate::engine::{Play, Rule, Step, World};
use crate::game::{CreatureId, Money, Seconds, Skill, Test};
use crate::rulebook::Preset::{self, Everything, HardRoads};
use crate::rulebook::{Rulebook, Setting, number};
use crate::rules::terms::Terms;
use crate::text::keyed::Keyed;

/// The presets that have the weekly activities.
const TABLES: &[Preset] = &[HardRoads, Everything];

/// How one activity runs.
pub struct Pursuit {
    pub rule: &'static Rule,
    /// It starts over each time that it ends.
    pub repeats: bool,
    pub terms: fn(&World, &Character, &Project) -> Terms,
    /// Once its terms are met and its days are set.
    pub begin: fn(&mut Play, CreatureId, &mut Project) -> Step,
    /// Before each day's work. It says whether the day counts.
    pub each_day: fn(&mut Play, CreatureId, &mut Project) -> Step<bool>,
    pub finish: fn(&mut Play, CreatureId, &Project) -> Step,
}

impl Pursuit {
    const BASE: Self = Self {
        rule: &stretch::RULE,
        repeats: false,
        terms: |_, _, _| Terms::default(),
        begin: |_, _, _| Ok(()),
        each_day: |_, _, _| Ok(true),
        finish: |_, _, _| Ok(()),
    };

    pub fn of(activity: Activity) -> &'static Self {
        match activity {
            Activity::Craft => &crafting::CRAFT,
            Activity::Enchant => &crafting::ENCHANT,
            Activity::Repair => &crafting::REPAIR,
            Activity::Help => &crafting::HELP,
            Activity::Scribe => &scribing::SCRIBE,
            Activity::Carouse => &carousing::CAROUSE,
            Activity::Crime => &crime::CRIME,
            Activity::Prison => &crime::PRISON,
            Activity::Temple => &temple::SERVE,
            Activity::Gamble => &gambling::GAMBLE,
            Activity::Work => &trade::WORK,
            Activity::Business => &trade::BUSINESS,
            Activity::Sell => &trade::SELL,
            Activity::Research => &learning::RESEARCH,
            Activity::Train => &learning::TRAIN,
        }
    }
}

/// A project with the numbers that the rulebook suggests, which the DM may then change.
pub fn usual(book: &Rulebook, activity: Activity) -> Project {
    let (mut project, week) =
        (Project { activity, ..Project::default() }, book.number(&stretch::WEEK));
    match activity {
        Activity::Craft | Activity::Enchant | Activity::Repair => {
            project.dc = book.number(&crafting::RUSH_DC)
        }
        Activity::Crime => project.money = gold(book, &crime::OUTLAY),
        Activity::Gamble => project.money = gold(book, &gambling::LEAST),
        Activity::Work => project.dc = book.number(&trade::MODEST_DC),
        Activity::Research => project.days = week,
        Activity::Train => project.days = week * book.number(&learning::WEEKS),
        _ => {}
    }
    project
}

const fn price(key: &'static str, label: &'static str, gold: i32) -> Setting {
    number(key, label, gold).between(0, 1_000_000)
}

fn gold(book: &Rulebook, setting: &Setting) -> Money {
    Money::gold(book.number(setting))
}

/// The terms of a week that costs this much.
fn a_week(book: &Rulebook, cost: Money) -> Terms {
    Terms { cost, time: Seconds::DAY * book.number(&stretch::WEEK), ..Terms::default() }
}

/// The entry of `list` that a project's grade stands for.
fn graded<'a, T>(list: &'a [T], project: &Project) -> &'a T {
    &list[(project.grade as usize).min(list.len() - 1)]
}

/// A skill by its name, or else a tool.
pub fn test_named(name: &str) -> Test {
    Skill::read(name).map_or_else(|| Test::tool(name), Test::Skill)
}

/// The project's one check.
fn check(project: &Project, otherwise: Skill) -> Test {
    project.checks.first().map_or(Test::Skill(otherwise), |name| test_named(name))
}

/// A check whose total matters, rather than a pass.
fn total(play: &mut Play, who: CreatureId, test: &Test, reason: &str) -> Step<i32> {
    let roll = D20::of(&play.world, play.character(who)?, test);
    let title = format!("{}: {} {reason}", play.name(who), test.name());
    Ok(play.roll_for(who, &title, roll, None)?.total.unwrap_or(0))
}

/// The chances of a total below the first step, and then from each step up to the next.
fn bands(roll: &D20, steps: &[i32]) -> Vec<f64> {
    let mut reached = vec![1.0];
    for &step in steps {
        reached.push(roll.chance(step).min(reached[reached.len() - 1]));
    }
    reached.push(0.0);
    reached.windows(2).map(|pair| pair[0] - pair[1]).collect()
}

/// The chances of no success, one, and so on.
fn successes(chances: &[f64]) -> Vec<f64> {
    let mut spread = vec![1.0];
    for chance in chances {
        spread.push(0.0);
        for count in (0..spread.len()).rev() {
            spread[count] = spread[count] * (1.0 - chance)
                + if count > 0 { spread[count - 1] * chance } else { 0.0 };
        }
    }
    spread
}

fn named(outcomes: &[&str], chances: Vec<f64>) -> Vec<(String, f64)> {
    outcomes.iter().map(|&outcome| outcome.into()).zip(chances).collect()
}
