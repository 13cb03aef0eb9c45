//! A journey, played a day at a time.

use super::pace::Rate;
use super::{march, wilderness};
use crate::campaign::journey::{Journey, Means, Plan};
use crate::engine::{Chapter, Command, Event, Play, Preview, Rule, Step, World, refuse};
use crate::game::{CreatureId, Feet, Seconds};
use crate::passages;
use crate::rules::rest::length;
use crate::rules::time::night;
use crate::text::keyed::Keyed;
use serde::{Deserialize, Serialize};

pub static RULE: Rule = Rule {
    id: "journeys",
    name: "Journeys",
    chapter: Chapter::Exploration,
    tool: Some("journey"),
    passages: passages! {
        text "A journey is played a day at a time. The party camps until the hour at which it set \
            out the day before, and for a night's sleep at least. The pace affects the travelers' \
            checks until they arrive.",
    },
    react,
    ..Rule::BASE
};

const DEATH_IN_CAMP: &str = "A death in camp";

fn react(play: &mut Play, who: CreatureId, event: Event) -> Step {
    if !matches!(event, Event::Slept | Event::Sleepless) {
        return Ok(());
    }
    play.health(who)?.marched = Seconds::ZERO;
    // A night that all of them have had some other way was their camp.
    let Some(journey) = &play.world.journey else { return Ok(()) };
    let travelers = play.world.party().filter(|it| journey.travelers.contains(&it.id));
    let least_recent = travelers.map(|it| it.health.rested_at).min();
    if least_recent.flatten() > journey.set_out {
        self::journey(play)?.set_out = None;
    }
    Ok(())
}

fn journey<'a>(play: &'a mut Play) -> Step<&'a mut Journey> {
    play.world.journey.as_mut().map_or_else(|| refuse("No journey is under way."), Ok)
}

/// The travelers who are still alive and in the party.
fn on_the_road(play: &mut Play) -> Step<Vec<CreatureId>> {
    let travelers = journey(play)?.travelers.clone();
    Ok(play
        .world
        .party()
        .map(|character| character.id)
        .filter(|id| travelers.contains(id))
        .collect())
}

/// Works out the rate for the travelers as they are now, and lets its pace affect their rolls.
fn set_pace(play: &mut Play) -> Step<Rate> {
    let Journey { plan, travelers, .. } = journey(play)?.clone();
    let rate = Rate::of(&play.world, &plan, &travelers);
    let journey = journey(play)?;
    journey.pace_kept = rate.pace.filter(|_| !journey.has_arrived());
    Ok(rate)
}

/// Starts a journey, or changes the one under way.
#[derive(Serialize, Deserialize)]
pub struct PlanJourney {
    pub destination: String,
    pub distance: Feet,
    pub travelers: Vec<CreatureId>,
    pub plan: Plan,
}

impl Command for PlanJourney {
    fn run(&self, play: &mut Play) -> Step<String> {
        if self.travelers.is_empty() && play.world.party().next().is_some() {
            return refuse("Choose who travels.");
        }
        let so_far = play.world.journey.take();
        if let Some(covered) =
            so_far.as_ref().map(Journey::covered).filter(|&it| it > self.distance)
        {
            let covered = play.world.units.distance(covered);
            return refuse(format!(
                "They have already covered {covered}, so the distance cannot be less."
            ));
        }
        let verb = if so_far.is_some() { "Changed the plan for" } else { "Set out for" };
        let (days, set_out) =
            so_far.map(|journey| (journey.days, journey.set_out)).unwrap_or_default();
        play.world.journey = Some(Journey {
            destination: self.destination.clone(),
            distance: self.distance,
            travelers: self.travelers.clone(),
            plan: self.plan.clone(),
            pace_kept: None,
            days,
            set_out,
        });
        set_pace(play)?;
        Ok(format!("{verb} {}", self.destination))
    }
}

/// Passes the night, if the last day's travel still needs one, and travels the next day.
#[derive(Serialize, Deserialize)]
pub struct TravelDay {
    pub after_resting: bool,
}

impl Command for TravelDay {
    fn passes_time(&self) -> bool {
        true
    }

    fn run(&self, play: &mut Play) -> Step<String> {
        if journey(play)?.has_arrived() {
            return refuse("The journey is over.");
        }
        if on_the_road(play)?.is_empty() && play.world.party().next().is_some() {
            return refuse("None of the travelers is left. Change the plan.");
        }
        if !break_camp(play, self.after_resting)? {
            return Ok(DEATH_IN_CAMP.into());
        }
        let rate = set_pace(play)?;
        if let Some(cause) = &rate.held_back {
            play.say(cause);
        }
        let (set_out, units) = (play.world.now, play.world.units);
        let remaining = journey(play)?.remaining();
        let marched = |it: &crate::campaign::Character| (it.id, it.health.marched);
        let earlier: Vec<(CreatureId, Seconds)> = play.world.party().map(marched).collect();
        let (plan, travelers) = (journey(play)?.plan.clone(), on_the_road(play)?);
        let lost = wilderness::set_out(play, &plan, &travelers)?;
        march(play, (rate.next_day(remaining) + lost).min(rate.day_length()))?;

        let time = play.world.now.since(set_out);
        let distance = rate.within_day((time - lost).max(Seconds::ZERO)).min(remaining);
        let journey = journey(play)?;
        journey.days.push(distance);
        journey.set_out = Some(set_out);
        let progress = match journey.has_arrived() {
            true => format!("They reach {}.", journey.destination),
            false => format!("{} to go.", units.distance(journey.remaining())),
        };
        let title = format!("Travel day {}: {}", journey.days.len(), units.distance(distance));
        let means = journey.plan.means;
        let manner =
            rate.pace.map_or("aboard ship".into(), |pace| format!("at a {} pace", pace.key()));
        play.say(format!("{} {manner}. {progress}", time));
        let walkers = if means == Means::Ship { Vec::new() } else { on_the_road(play)? };
        for (who, earlier) in earlier.into_iter().filter(|(who, _)| walkers.contains(who)) {
            march::end_of_day(play, who, means, earlier, time)?;
        }
        wilderness::end_the_day(play, &plan, &travelers)?;
        set_pace(play)?;
        Ok(title)
    }
}

/// Travels for `time`, hour by hour, or until someone dies.
fn march(play: &mut Play, mut time: Seconds) -> Step {
    let (travelers, means) = (on_the_road(play)?, journey(play)?.plan.means);
    play.awake = if means == Means::Ship { Vec::new() } else { travelers.clone() };
    while time > Seconds::ZERO {
        let walkers = play.world.party().filter(|it| play.awake.contains(&it.id));
        let into_the_hour = walkers.map(|it| it.health.marched.0 % Seconds::HOUR.0).max();
        let step = time.min(Seconds::HOUR - Seconds(into_the_hour.unwrap_or(0)));
        if !play.pass_time(step)? {
            return Ok(());
        }
        time = time - step;
        for who in on_the_road(play)?.into_iter().filter(|_| means != Means::Ship) {
            march::walk(play, who, means, step)?;
        }
        if on_the_road(play)? != travelers {
            play.say("The party halts.");
            return Ok(());
        }
    }
    Ok(())
}

/// Passes the night that is owed, and ends any that would otherwise end on the road.
fn break_camp(play: &mut Play, resting: bool) -> Step<bool> {
    if !pass_night(play, resting)? {
        return Ok(false);
    }
    let day = Seconds::HOUR * journey(play)?.plan.hours_a_day;
    on_the_road(play)?.into_iter().try_for_each(|who| night::end_early(play, who, day))?;
    Ok(true)
}

/// Lets the night pass. It is only ever previewed.
#[derive(Serialize, Deserialize)]
pub struct BreakCamp;

impl Command for BreakCamp {
    fn run(&self, play: &mut Play) -> Step<String> {
        break_camp(play, true).map(|_| String::new())
    }
}

/// The campaign as it will stand when they next set out.
pub fn next_morning(world: &World) -> World {
    let luckiest = Preview::of(world, &BreakCamp).runs.into_iter().next();
    luckiest.map_or_else(|| world.clone(), |run| run.world)
}

/// Waits until the hour at which they set out the day before. Says whether the night ran its course.
fn pass_night(play: &mut Play, resting: bool) -> Step<bool> {
    let Some(set_out) = journey(play)?.set_out.take() else { return Ok(true) };
    let mut night = (set_out + Seconds::DAY).since(play.world.now);
    // Time that the DM has already let pass has had its own nights.
    if night < Seconds::ZERO {
        return Ok(true);
    }
    let travelers = on_the_road(play)?;
    for &who in &travelers {
        play.health(who)?.marched = Seconds::ZERO;
    }
    if !resting {
        play.say("They go without rest.");
        night::stay_up(play, travelers)?;
    } else if journey(play)?.plan.means != Means::Ship {
        night = night.max(length::night(play.book()));
        travelers.into_iter().for_each(|who| night::rest_ends_in(play, who, night));
    }
    let is_morning = play.pass_time(night)?;
    journey(play)?.set_out = (!is_morning).then_some(set_out);
    Ok(is_morning)
}

#[derive(Serialize, Deserialize)]
pub struct MakeCamp;

impl Command for MakeCamp {
    fn passes_time(&self) -> bool {
        true
    }

    fn run(&self, play: &mut Play) -> Step<String> {
        if journey(play)?.set_out.is_none() {
            return refuse("They have not traveled since their last camp.");
        }
        let is_morning = pass_night(play, true)?;
        set_pace(play)?;
        Ok(if is_morning { "Made camp" } else { DEATH_IN_CAMP }.into())
    }
}

#[derive(Serialize, Deserialize)]
pub struct EndJourney;

impl Command for EndJourney {
    fn run(&self, play: &mut Play) -> Step<String> {
        let title = format!("Ended the journey to {}", journey(play)?.destination);
        play.world.journey = None;
        Ok(title)
    }
}
