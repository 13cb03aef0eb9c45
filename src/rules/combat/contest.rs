//! Two d20 tests against each other.

use crate::engine::d20::D20;
use crate::engine::{Play, Step};
use crate::game::CreatureId;

pub struct Side {
    pub who: CreatureId,
    /// Such as "Athletics".
    pub test: String,
    pub roll: D20,
}

pub struct Contest {
    pub challenger: Side,
    pub defender: Side,
    /// The challenger takes a tie.
    pub ties_win: bool,
}

impl Contest {
    /// That the challenger wins.
    pub fn chance(&self) -> f64 {
        let defense = &self.defender.roll;
        if defense.fails_because().is_some() {
            return self.challenger.roll.chance(i32::MIN);
        }
        let beats = |(face, chance): (i64, f64)| {
            chance
                * self
                    .challenger
                    .roll
                    .chance(face as i32 + defense.bonus() + i32::from(!self.ties_win))
        };
        defense.dice().odds().map_or(0.0, |odds| odds.outcomes().map(beats).sum())
    }

    /// Says whether the challenger wins. A character rolls last, with a number to beat.
    pub fn play(&self, play: &mut Play) -> Step<bool> {
        let defender_last =
            play.world.is_monster(self.challenger.who) && !play.world.is_monster(self.defender.who);
        let (first, last) = match defender_last {
            true => (&self.challenger, &self.defender),
            false => (&self.defender, &self.challenger),
        };
        let mut roll = |side: &Side, dc| {
            let title = format!("{}: {}", play.name(side.who), side.test);
            play.roll_for(side.who, &title, side.roll.clone(), dc)
        };
        let last_wins = match roll(first, None)?.total {
            Some(total) => {
                roll(last, Some(total + i32::from(defender_last == self.ties_win)))?.passed
            }
            None => defender_last || last.roll.fails_because().is_none(),
        };
        Ok(last_wins != defender_last)
    }
}
