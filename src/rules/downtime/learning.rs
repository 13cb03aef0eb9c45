//! Research, and training in a tool or a language.

use super::{Pursuit, TABLES, check, gold, ledger, price, stretch};
use crate::engine::{Chapter, Rule};
use crate::game::{Seconds, Skill};
use crate::passages;
use crate::rulebook::Preset::{self, Broken, Consequences, Rites, Standard2014, Standard2024};
use crate::rulebook::{Setting, number, switch};
use crate::rules::terms::Terms;
use crate::text::keyed::{Keyed, same_word};

static RESEARCHING: Setting = switch("research", "Research", TABLES);

pub static RESEARCH_RULE: Rule = Rule {
    id: "research",
    name: "Research",
    chapter: Chapter::Downtime,
    tool: Some("downtime"),
    switch: Some(&RESEARCHING),
    passages: passages! {
        text "Finding something out takes time, a check, and perhaps a visit to the right place.",
        ruling "Nothing more was set, so the DM names the days, the cost, the skill and the DC.",
    },
    ..Rule::BASE
};

pub static RESEARCH: Pursuit = Pursuit {
    rule: &RESEARCH_RULE,
    terms: |world, character, project| {
        let mut terms =
            Terms { cost: project.money, time: Seconds::DAY * project.days, ..Terms::default() };
        terms.risk(world, character, &check(project, Skill::Investigation), project.dc);
        terms
    },
    finish: |play, who, project| {
        let found =
            play.test(who, &check(project, Skill::Investigation), project.dc, "to research")?;
        ledger::note(
            play,
            who,
            &format!(
                "learns {} about {}",
                if found { "something" } else { "nothing" },
                project.subject
            ),
        )
    },
    ..Pursuit::BASE
};

const OF_2014: &[Preset] = &[Standard2014, Consequences, Broken, Rites];

static TRAINING: Setting = switch("training", "Training", Preset::ALL).set(&[Standard2024], 0);
pub static WEEKS: Setting = number("training.weeks", "Weeks of training", 10).set(OF_2014, 50);
static WEEKLY: Setting = price("training.price", "gp a week", 25).set(OF_2014, 5);

pub const SUBJECTS: [&str; 2] = ["A tool", "A language"];

pub static TRAINING_RULE: Rule = Rule {
    id: "training",
    name: "Training",
    chapter: Chapter::Downtime,
    tool: Some("downtime"),
    switch: Some(&TRAINING),
    settings: &[&WEEKS, &WEEKLY],
    passages: passages! {
        text "A teacher can train a character in a tool or a language. It usually takes \
            {training.weeks} weeks, at {training.price} gp a week.",
    },
    ..Rule::BASE
};

pub static TRAIN: Pursuit = Pursuit {
    rule: &TRAINING_RULE,
    terms: |world, _, project| {
        let (weekly, week) =
            (gold(&world.rulebook, &WEEKLY), world.rulebook.number(&stretch::WEEK));
        Terms {
            cost: weekly,
            later_cost: weekly * ((project.days - 1).max(0) / week),
            time: Seconds::DAY * project.days,
            note: format!("The teacher takes {weekly} as each week begins"),
            ..Terms::default()
        }
    },
    each_day: |play, who, project| {
        if project.days_done == 0 || project.days_done % play.number(&stretch::WEEK) > 0 {
            return Ok(true);
        }
        let fee = Terms { cost: gold(play.book(), &WEEKLY), ..Terms::default() };
        let goes_on = stretch::can_go_on(play, who, project, &fee)?;
        if goes_on {
            ledger::spend(play, who, fee.cost, "a week of training")?;
        }
        Ok(goes_on)
    },
    finish: |play, who, project| {
        let profile = &mut play.character_mut(who)?.profile;
        let known = if project.grade == 0 { &mut profile.tools } else { &mut profile.languages };
        if !known.iter().any(|it| same_word(it, &project.subject)) {
            known.push(project.subject.clone());
        }
        ledger::note(play, who, &format!("has learned {}", project.subject))
    },
    ..Pursuit::BASE
};
