//! The DM's hands on the clock.

use crate::campaign::{Seconds, Time, limits};
use crate::play::{Command, Play, Step, refuse};
use crate::words::count;

/// Lets time pass, with all that falls due.
pub struct Advance(pub Seconds);

impl Command for Advance {
    fn run(&self, play: &mut Play) -> Step<String> {
        if self.0 <= Seconds::ZERO || self.0 > Seconds::DAY * limits::DAYS_PER_ADVANCE {
            let most = count(limits::DAYS_PER_ADVANCE, "day");
            return refuse(format!("The clock advances by a round to {most} at a time."));
        }
        let start = play.campaign.now;
        play.pass_time(self.0)?;
        Ok(format!("Advanced {}", play.campaign.now.since(start)))
    }
}

/// Corrects the clock. Nothing falls due, and every timer keeps the time that it had left.
pub struct SetClock(pub Time);

impl Command for SetClock {
    fn run(&self, play: &mut Play) -> Step<String> {
        let campaign = &mut play.campaign;
        let shift = self.0.since(campaign.now);
        let set_out = campaign.journey.as_mut().and_then(|journey| journey.set_out.as_mut());
        for moment in campaign.timers.iter_mut().map(|timer| &mut timer.at).chain(set_out) {
            *moment = *moment + shift;
        }
        campaign.now = self.0;
        Ok(format!("Set the clock to {}", self.0))
    }
}
