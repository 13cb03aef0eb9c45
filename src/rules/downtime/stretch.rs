//! A stretch of days for the whole party, on the one clock.

use super::{Pursuit, ledger, lifestyle};
use crate::campaign::Character;
use crate::campaign::downtime::{Activity, Project};
use crate::engine::{
    Chapter, Command, Play, Rule, Severity, Step, Tone, World, overrule, refuse, take,
};
use crate::game::{CreatureId, Money, ProjectId, Seconds, limits};
use crate::passages;
use crate::rulebook::{Setting, number};
use crate::rules::gear::money;
use crate::rules::terms::Terms;
use crate::text::keyed::Keyed;
use crate::text::words::count;
use serde::{Deserialize, Serialize};

pub static WEEK: Setting = number("downtime.week", "Days in a working week", 5).between(1, 10);

pub static RULE: Rule = Rule {
    id: "downtime",
    name: "Downtime",
    chapter: Chapter::Downtime,
    tool: Some("downtime"),
    settings: &[&WEEK],
    passages: passages! {
        text "Between adventures each character takes up an activity, most of them by the working \
            week of {downtime.week} days.",
        ruling "Weeks follow each other with no days off. A weekly activity starts over until the \
            player changes it, and unfinished work keeps its progress. Wounds heal and fester \
            meanwhile, and a day with nothing to do is a calm one.",
    },
    badges: |_, it| Tone::Poor.when(it.downtime.is_jailed(), "In prison"),
    ..Rule::BASE
};

/// What they are at, unless its rule has been switched off.
pub fn in_hand<'a>(world: &World, character: &'a Character) -> Option<&'a Project> {
    character
        .downtime
        .in_hand()
        .filter(|project| Pursuit::of(project.activity).rule.is_on(&world.rulebook))
}

/// "Craft an item: Longsword".
pub fn title(project: &Project) -> String {
    match project.subject.as_str() {
        "" => project.activity.label().into(),
        subject => format!("{}: {subject}", project.activity.label()),
    }
}

#[derive(Serialize, Deserialize)]
pub enum Choice {
    Relax,
    Start(Project),
    Resume(ProjectId),
    Abandon(ProjectId),
}

#[derive(Serialize, Deserialize)]
pub struct Assign {
    pub who: CreatureId,
    pub choice: Choice,
}

impl Command for Assign {
    fn run(&self, play: &mut Play) -> Step<String> {
        let name = play.living(self.who)?.name().to_string();
        let is_jailed = play.character(self.who)?.downtime.is_jailed();
        overrule(play, is_jailed.then(|| format!("{name} is in prison.")))?;
        let id = play.new_id();
        let downtime = &mut play.character_mut(self.who)?.downtime;
        let chosen = match &self.choice {
            Choice::Abandon(id) => {
                downtime.is_busy &= downtime.projects.first().is_some_and(|it| it.id != *id);
                return Ok(format!(
                    "{name} abandons “{}”",
                    title(&take(&mut downtime.projects, *id)?)
                ));
            }
            Choice::Resume(id) => Some(take(&mut downtime.projects, *id)?),
            Choice::Start(project) => Some(Project { id, ..project.clone() }),
            Choice::Relax => None,
        };
        downtime
            .projects
            .retain(|project| project.days_needed > 0 && project.activity != Activity::Prison);
        downtime.is_busy = chosen.is_some();
        let Some(project) = chosen else { return Ok(format!("{name} takes it easy")) };
        downtime.projects.insert(0, project);
        Ok(format!("{name}: {}", title(&downtime.projects[0])))
    }
}

fn is_able(character: &Character) -> bool {
    character.hp > 0 && !character.dead && !character.sitting_out
}

pub fn helpers(world: &World, who: CreatureId) -> i32 {
    let helps = |other: &&Character| {
        is_able(other)
            && in_hand(world, other)
                .is_some_and(|it| it.activity == Activity::Help && it.helps == Some(who))
    };
    world.party().filter(helps).count() as i32
}

/// If something is lacking, the DM says whether they go on or put the project aside.
pub fn can_go_on(play: &mut Play, who: CreatureId, project: &Project, terms: &Terms) -> Step<bool> {
    let Some(shortfall) = terms.shortfall(play.character(who)?) else { return Ok(true) };
    let question = format!("{}. {shortfall}", title(project));
    let goes_on = play.choose(&question, &["They take it easy instead", "Go ahead anyway"])? == 1;
    play.character_mut(who)?.downtime.is_busy = goes_on;
    play.say(format!(
        "{question} {}",
        if goes_on { "The DM allows it." } else { "They take it easy." }
    ));
    Ok(goes_on)
}

/// Does the day's work, and says whether there was any.
fn work(play: &mut Play, who: CreatureId) -> Step<bool> {
    let character = play.character(who)?;
    let Some(mut project) = in_hand(&play.world, character).filter(|_| is_able(character)).cloned()
    else {
        return Ok(false);
    };
    let pursuit = Pursuit::of(project.activity);
    if project.days_needed == 0 {
        let terms = (pursuit.terms)(&play.world, character, &project);
        if !can_go_on(play, who, &project, &terms)? {
            return Ok(false);
        }
        project.days_needed = ((terms.time.0 / Seconds::DAY.0) as i32).max(1);
        let purse = ledger::purse(play, who)?;
        ledger::spend(play, who, terms.cost, &format!("“{}”", title(&project)))?;
        if project.activity == Activity::Gamble {
            // Nobody wins on money that they never put down.
            project.money = project.money.min(purse);
        }
        (pursuit.begin)(play, who, &mut project)?;
    }
    if (pursuit.each_day)(play, who, &mut project)? {
        project.days_done += 1;
    }
    project.last_worked = Some(play.world.now);
    play.character_mut(who)?.downtime.projects[0] = project;
    Ok(true)
}

fn finish(play: &mut Play, who: CreatureId) -> Step {
    let downtime = &mut play.character_mut(who)?.downtime;
    let Some(project) = downtime
        .in_hand()
        .filter(|it| it.days_needed > 0 && it.days_done >= it.days_needed)
        .cloned()
    else {
        return Ok(());
    };
    let pursuit = Pursuit::of(project.activity);
    if pursuit.repeats {
        downtime.projects[0] =
            Project { days_needed: 0, days_done: 0, keep: Money::ZERO, ..project.clone() };
    } else {
        downtime.projects.remove(0);
        downtime.is_busy = false;
    }
    (pursuit.finish)(play, who, &project)?;
    play.settle()
}

/// One character's living costs over the stretch.
#[derive(Clone, Copy, Default)]
struct Upkeep {
    paid: Money,
    days_paid: i32,
    is_waived: Option<bool>,
}

fn pay_upkeep(
    play: &mut Play,
    who: CreatureId,
    upkeep: &mut Upkeep,
    waives_all: &mut bool,
) -> Step {
    let character = play.character(who)?;
    let kept = in_hand(&play.world, character).map_or(Money::ZERO, |project| project.keep);
    let owed =
        (lifestyle::daily(play.book(), character.downtime.lifestyle()) - kept).max(Money::ZERO);
    if owed <= ledger::purse(play, who)? {
        if owed > Money::ZERO {
            money::part_with(play.character_mut(who)?.inventory_mut(), owed);
            upkeep.days_paid += 1;
        }
        upkeep.paid = upkeep.paid + owed;
    } else if upkeep.is_waived.is_none() {
        let question = format!("{} cannot pay {owed} a day to live.", play.name(who));
        let options = ["They live wretchedly", "Waive it", "Waive it for all who cannot pay"];
        let chosen = if *waives_all { 2 } else { play.choose(&question, &options)? };
        let is_waived = chosen > 0;
        *waives_all = chosen == 2;
        match is_waived {
            true => ledger::note(play, who, "lives on the DM's charity")?,
            false => ledger::note_as(
                play,
                Severity::Harm,
                who,
                "runs out of money, and lives wretchedly",
            )?,
        }
        upkeep.is_waived = Some(is_waived);
    }
    Ok(())
}

/// Plays this many days.
#[derive(Serialize, Deserialize)]
pub struct PassDays {
    pub days: i32,
}

impl Command for PassDays {
    fn passes_time(&self) -> bool {
        true
    }

    fn run(&self, play: &mut Play) -> Step<String> {
        play.is_drawn_out = true;
        let party = play.world.party_ids();
        if party.is_empty() || !(1..=limits::DAYS_PER_ADVANCE).contains(&self.days) {
            return refuse(format!(
                "Downtime takes a party, and 1 to {}.",
                count(limits::DAYS_PER_ADVANCE, "day")
            ));
        }
        let mut upkeeps = vec![Upkeep::default(); party.len()];
        let mut waives_all = false;
        let (mut days, start) = (0, play.world.now);
        while days < self.days && play.world.party().count() == party.len() {
            play.at_ease.clear();
            for (&who, upkeep) in party.iter().zip(&mut upkeeps) {
                if !work(play, who)? {
                    play.at_ease.push(who);
                }
                pay_upkeep(play, who, upkeep, &mut waives_all)?;
            }
            days += 1;
            play.pass_time(Seconds::DAY)?;
            play.world.party_ids().into_iter().try_for_each(|who| finish(play, who))?;
        }
        for (&who, upkeep) in party.iter().zip(upkeeps) {
            let mut predicate = format!("now has {}", ledger::purse(play, who)?);
            if upkeep.paid > Money::ZERO {
                let living = format!("{} of living", count(upkeep.days_paid, "day"));
                ledger::post(play, who, &living, upkeep.paid * -1)?;
                predicate = format!("pays {} for {living}, and {predicate}", upkeep.paid);
            }
            play.tell_as(Severity::Outcome, who, &predicate);
        }
        Ok(format!("{} of downtime", play.world.now.since(start).roughly()))
    }
}
