//! A journey, played a day at a time.

use super::march;
use super::pace::Rate;
use crate::campaign::journey::{Journey, Means, Plan};
use crate::campaign::{Feet, Id, Seconds};
use crate::keyed::Keyed;
use crate::play::{Command, Event, Play, Step, refuse};
use crate::rules::reference::text;
use crate::rules::rest::{Length, recovery};
use crate::rules::time::night;
use crate::rules::{Chapter, Rule};

pub static RULE: Rule = Rule {
    id: "journeys",
    name: "Journeys",
    chapter: Chapter::Exploration,
    tool: Some("journey"),
    passages: &[text(
        "A journey is played a day at a time. The party camps until the hour at which it set out \
         the day before, and for a long rest at least. The pace affects the travelers' checks \
         until they arrive.",
    )],
    react: |play, who, event| {
        // A night that the DM let pass on the clock was their camp.
        let journey =
            play.campaign.journey.as_mut().filter(|_| event == Event::Rested(Length::Long));
        if let Some(journey) = journey.filter(|journey| journey.travelers.contains(&who)) {
            journey.set_out = None;
        }
        Ok(())
    },
    ..Rule::BASE
};

fn journey<'a>(play: &'a mut Play) -> Step<&'a mut Journey> {
    play.campaign.journey.as_mut().map_or_else(|| refuse("No journey is under way."), Ok)
}

/// The travelers who are still alive and in the party.
fn on_the_road(play: &mut Play) -> Step<Vec<Id>> {
    let travelers = journey(play)?.travelers.clone();
    Ok(play
        .campaign
        .party()
        .map(|character| character.id)
        .filter(|id| travelers.contains(id))
        .collect())
}

/// Works out the rate for the travelers as they are now, and lets its pace affect their rolls.
fn set_pace(play: &mut Play) -> Step<Rate> {
    let Journey { plan, travelers, .. } = journey(play)?.clone();
    let rate = Rate::of(&play.campaign, &plan, &travelers);
    let journey = journey(play)?;
    journey.pace_kept = rate.pace.filter(|_| !journey.has_arrived());
    Ok(rate)
}

/// Starts a journey, or changes the one under way.
pub struct PlanJourney {
    pub destination: String,
    pub distance: Feet,
    pub travelers: Vec<Id>,
    pub plan: Plan,
}

impl Command for PlanJourney {
    fn run(&self, play: &mut Play) -> Step<String> {
        let so_far = play.campaign.journey.take();
        let verb = if so_far.is_some() { "Changed the plan for" } else { "Set out for" };
        let (days, set_out) =
            so_far.map(|journey| (journey.days, journey.set_out)).unwrap_or_default();
        play.campaign.journey = Some(Journey {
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
pub struct TravelDay {
    pub after_resting: bool,
}

impl Command for TravelDay {
    fn run(&self, play: &mut Play) -> Step<String> {
        if journey(play)?.has_arrived() {
            return refuse("The journey is over.");
        }
        if !pass_night(play, self.after_resting)? {
            return Ok("A death in camp".into());
        }
        let rate = set_pace(play)?;
        if let Some(cause) = &rate.held_back {
            play.say(cause);
        }
        let (set_out, units) = (play.campaign.now, play.campaign.units);
        let remaining = journey(play)?.remaining();
        march(play, rate.next_day(remaining))?;

        let time = play.campaign.now.since(set_out);
        let distance = rate.within_day(time).min(remaining);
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
        for who in on_the_road(play)? {
            if means != Means::Ship {
                play.emit(who, Event::Traveled);
            }
            march::end_of_day(play, who, means, time)?;
        }
        set_pace(play)?;
        Ok(title)
    }
}

/// Travels for `time`, hour by hour, or until someone dies.
fn march(play: &mut Play, time: Seconds) -> Step {
    let (travelers, means) = (on_the_road(play)?, journey(play)?.plan.means);
    play.awake = if means == Means::Ship { Vec::new() } else { travelers.clone() };
    let hours = (time.0 / Seconds::HOUR.0) as i32;
    for hour in 1..=hours {
        if !play.pass_time(Seconds::HOUR)? {
            return Ok(());
        }
        for who in on_the_road(play)? {
            march::end_of_hour(play, who, means, hour)?;
        }
        if on_the_road(play)? != travelers {
            play.say("The party halts.");
            return Ok(());
        }
    }
    play.pass_time(time - Seconds::HOUR * hours).map(drop)
}

/// Waits until the hour at which they set out the day before. Says whether the night ran its course.
fn pass_night(play: &mut Play, resting: bool) -> Step<bool> {
    let Some(set_out) = journey(play)?.set_out.take() else { return Ok(true) };
    let mut night = (set_out + Seconds::DAY).since(play.campaign.now);
    // Time that the DM has already let pass has had its own nights.
    if night < Seconds::ZERO {
        return Ok(true);
    }
    let travelers = on_the_road(play)?;
    if !resting {
        play.say("They go without rest.");
        night::stay_up(play, travelers)?;
    } else if journey(play)?.plan.means != Means::Ship {
        night = night.max(recovery::duration(play.book(), Length::Long));
        travelers.into_iter().for_each(|who| night::rest_ends_in(play, who, night));
    }
    let is_morning = play.pass_time(night)?;
    journey(play)?.set_out = (!is_morning).then_some(set_out);
    Ok(is_morning)
}

pub struct MakeCamp;

impl Command for MakeCamp {
    fn run(&self, play: &mut Play) -> Step<String> {
        if journey(play)?.set_out.is_none() {
            return refuse("They have not traveled since their last camp.");
        }
        pass_night(play, true)?;
        set_pace(play)?;
        Ok("Made camp".into())
    }
}

pub struct EndJourney;

impl Command for EndJourney {
    fn run(&self, play: &mut Play) -> Step<String> {
        let title = format!("Ended the journey to {}", journey(play)?.destination);
        play.campaign.journey = None;
        Ok(title)
    }
}
