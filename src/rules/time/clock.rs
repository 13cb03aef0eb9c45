//! The DM's hands on the clock.

use super::night;
use crate::campaign::Character;
use crate::campaign::health::Health;
use crate::campaign::journal::Marker;
use crate::engine::{Command, Days, Event, Play, Step, refuse};
use crate::game::{Seconds, Time, limits};
use crate::text::keyed::Keyed;
use crate::text::words::count;
use serde::{Deserialize, Serialize};
use std::rc::Rc;

/// Lets time pass, with all that falls due.
#[derive(Serialize, Deserialize)]
pub struct Advance {
    pub span: Seconds,
    pub days: Days,
}

impl Command for Advance {
    fn passes_time(&self) -> bool {
        true
    }

    fn run(&self, play: &mut Play) -> Step<String> {
        if self.span <= Seconds::ZERO || self.span > Seconds::DAY * limits::DAYS_PER_ADVANCE {
            let most = count(limits::DAYS_PER_ADVANCE, "day");
            return refuse(format!("The clock advances by a round to {most} at a time."));
        }
        let start = play.world.now;
        play.days = self.days;
        if self.days == Days::Awake {
            night::stay_up(play, play.world.party_ids())?;
        }
        play.pass_time(self.span)?;
        Ok(format!("Advanced {}", play.world.now.since(start)))
    }
}

/// Every time that a character remembers.
pub fn moments(character: &mut Character) -> Vec<&mut Time> {
    let Health { died_at, rested_at, injuries, .. } = &mut character.health;
    let mut moments = vec![died_at, rested_at, &mut character.magic.rites_at];
    moments.extend(injuries.iter_mut().map(|injury| &mut injury.tended_at));
    moments.extend(character.downtime.projects.iter_mut().map(|project| &mut project.last_worked));
    moments.extend(
        Rc::make_mut(&mut character.inventory)
            .items
            .iter_mut()
            .map(|item| &mut item.magic.struggled_at),
    );
    moments
        .into_iter()
        .flatten()
        .chain(character.downtime.animals.iter_mut().map(|(_, at)| at))
        .collect()
}

/// Corrects the clock. Nothing falls due, and every timer keeps the time that it had left.
#[derive(Serialize, Deserialize)]
pub struct SetClock {
    pub time: Time,
}

impl Command for SetClock {
    fn run(&self, play: &mut Play) -> Step<String> {
        let campaign = &mut *play.world;
        let shift = self.time.since(campaign.now);
        let set_out = campaign.journey.as_mut().and_then(|journey| journey.set_out.as_mut());
        let broken_rest = campaign.broken_rest.as_mut().map(|rest| &mut rest.at);
        let remembered = campaign.characters.iter_mut().flat_map(moments).chain(broken_rest);
        for moment in
            campaign.timers.iter_mut().map(|timer| &mut timer.at).chain(set_out).chain(remembered)
        {
            *moment = *moment + shift;
        }
        campaign.now = self.time;
        Ok(format!("Set the clock to {}", self.time))
    }
}

impl Command for Marker {
    fn run(&self, play: &mut Play) -> Step<String> {
        let markers = &mut play.world.markers;
        markers[self.index()] += 1;
        if *self != Self::Scene {
            markers[Self::Scene.index()] = 0;
        }
        let number = markers[self.index()];
        play.note(Event::Began(*self, number));
        for who in play.world.party_ids().into_iter().filter(|_| *self == Self::Session) {
            play.emit(who, Event::NewSession);
        }
        Ok(format!("{} {number} begins", self.label()))
    }
}
