//! Taking a rest: the time passes, and then each character recovers, unless it is interrupted.

use super::care::Resting;
use super::{havens, healing, length, provisions, recovery, sleep};
use crate::campaign::Roller;
use crate::campaign::health::BrokenRest;
use crate::dice::Dice;
use crate::engine::{Command, Event, Play, Step, World, hit_points, refuse};
use crate::game::{Ability, CreatureId, RestLength, Seconds};
use crate::rules::health::exhaustion;
use crate::rules::time::night;
use crate::text::keyed::Keyed;
use serde::{Deserialize, Serialize};

#[derive(Clone, Serialize, Deserialize)]
pub struct TakeRest {
    pub length: RestLength,
    pub party: Vec<Resting>,
}

impl TakeRest {
    /// The interrupted long rest that this one takes up again.
    pub fn resumes<'a>(&self, world: &'a World) -> Option<&'a BrokenRest> {
        world.broken_rest.as_ref().filter(|rest| {
            self.length == RestLength::Long
                && world.now.since(rest.at) < Seconds::HOUR
                && self.party.iter().all(|resting| rest.sleepers.contains(&resting.who))
        })
    }

    pub fn duration(&self, world: &World) -> Seconds {
        let whole = length::duration(&world.rulebook, self.length);
        self.resumes(world).map_or(whole, |rest| rest.left)
    }

    /// Lets `time` of it pass. Returns those whom it can do good, or `None` if a death cut it short.
    fn lie_down(&self, play: &mut Play, time: Seconds) -> Step<Option<Vec<Resting>>> {
        if self.party.is_empty() {
            return refuse("Choose who rests.");
        }
        let mut able = Vec::new();
        for resting in &self.party {
            match play.living(resting.who)?.hp {
                0 => play.tell(resting.who, "is at 0 HP, so the rest does them no good"),
                _ => able.push(*resting),
            }
        }
        // Sleep takes the place of the night that the clock would assume.
        play.awake = play.world.party_ids();
        let mut put_off = Vec::new();
        if length::is_sleep(play.book(), self.length) {
            let mut watchers = play.world.party_ids();
            for &Resting { who, .. } in &able {
                put_off.extend(night::due(play, who).map(|at| (who, at)));
                night::rest_ends_in(play, who, time + Seconds::DAY);
                watchers.retain(|&watcher| watcher != who);
            }
            night::stay_up(play, watchers)?;
        }
        let ends = play.world.now + self.duration(&play.world);
        play.world.broken_rest.take_if(|_| self.length == RestLength::Long);
        let ran_its_course = play.pass_time(time)?;
        // A rest that breaks off can be taken up again before the night is missed.
        for (who, at) in put_off {
            let due = at.max(ends + Seconds::HOUR * 2);
            night::rest_ends_in(play, who, due.since(play.world.now));
        }
        Ok(ran_its_course.then_some(able))
    }
}

impl Command for TakeRest {
    fn passes_time(&self) -> bool {
        true
    }

    fn run(&self, play: &mut Play) -> Step<String> {
        let Some(mut able) = self.lie_down(play, self.duration(&play.world))? else {
            return Ok(format!("{} cut short", self.length.label()));
        };
        for resting in able.iter_mut().filter(|it| it.picks_dice) {
            resting.dice = super::healing::pick_hit_dice(play, resting.who)?;
        }

        let counted = havens::counts_as(&play.world, self.length);
        if counted != self.length {
            play.say("This is no safe haven, so it counts as a short rest.");
        }
        finish_together(play, counted, length::is_sleep(play.book(), self.length), &able)?;
        Ok(self.length.label().into())
    }
}

/// A rest that breaks off after this long.
#[derive(Serialize, Deserialize)]
pub struct InterruptRest {
    pub rest: TakeRest,
    pub after: Seconds,
}

impl Command for InterruptRest {
    fn passes_time(&self) -> bool {
        true
    }

    fn run(&self, play: &mut Play) -> Step<String> {
        let (rest, after, is_2024) = (&self.rest, self.after, play.book().is_2024());
        let whole = rest.duration(&play.world);
        if after <= Seconds::ZERO || after >= whole {
            return refuse(format!("The interruption must come within the rest's {whole}."));
        }
        let Some(able) = rest.lie_down(play, after)? else {
            return Ok(format!("{} cut short", rest.length.label()));
        };
        if rest.length == RestLength::Short {
            play.say("It does them no good, and has to be begun again.");
        } else {
            let left = whole - after + Seconds::HOUR * is_2024.into();
            let sleepers = rest.party.iter().map(|resting| resting.who).collect();
            play.world.broken_rest = Some(BrokenRest { sleepers, left, at: play.world.now });
            play.say(format!("Taken up again within the hour, it needs {left} more."));
            if is_2024 && after >= length::duration(play.book(), RestLength::Short) {
                play.say("So far it counts as a short rest.");
                finish_together(play, RestLength::Short, false, &able)?;
            }
        }
        Ok(format!("{} interrupted after {after}", rest.length.label()))
    }
}

fn finish_together(play: &mut Play, length: RestLength, slept: bool, party: &[Resting]) -> Step {
    // All care comes first, so that no healer has recovered for some patients and not for others.
    let mut treated = Vec::new();
    for &resting in party {
        let (who, character) = (resting.who, play.character(resting.who)?);
        if character.hp == 0 {
            continue;
        }
        let since = character.health.rested_at.map(|last| play.world.now.since(last));

        let is_daily = length::variant(play.book()) != length::Length::Heroic
            && !play.book().is_on(&havens::ON);
        if length == RestLength::Short && !slept && !length::allows_a_short_one(play, who)? {
            continue;
        }
        if length == RestLength::Long && is_daily && since.is_some_and(|since| since < Seconds::DAY)
        {
            play.tell(who, "has a second long rest within 24 hours, which is the DM's call");
        }
        if let Some(obstacle) = healing::treat(play, length, resting)? {
            play.tell(who, &format!("regains no HP: {obstacle}"));
        }
        treated.push(resting);
    }
    treated.into_iter().try_for_each(|resting| recover(play, length, slept, resting))
}

/// The end of a night whose time has passed.
pub fn finish(play: &mut Play, length: RestLength, resting: Resting) -> Step {
    if play.character(resting.who)?.hp == 0 {
        return Ok(());
    }
    healing::treat(play, length, resting)?;
    recover(play, length, true, resting)
}

fn recover(play: &mut Play, length: RestLength, slept: bool, resting: Resting) -> Step {
    let who = resting.who;
    if length == RestLength::Long {
        end_night(play, resting)?;
        crate::rules::language::slots::lose_created(play.character_mut(who)?);
        // This comes last, since losing exhaustion may have raised the maximum.
        if recovery::heals_fully(play.book()) {
            healing::regain(play, who, hit_points::maximum(play, who)?)?;
        }
    }
    let mut refilled = Vec::new();
    for counter in &mut play.character_mut(who)?.counters {
        if counter.used > 0 && (counter.short_rest || length == RestLength::Long) {
            refilled.push(format!("{} ×{}", counter.name, std::mem::take(&mut counter.used)));
        } else if counter.used > 0 && counter.one_a_rest {
            counter.used -= 1;
            refilled.push(format!("{} ×1", counter.name));
        }
    }
    if !refilled.is_empty() {
        play.tell(who, &format!("gets back {}", crate::text::words::list(&refilled)));
    }
    play.emit(who, Event::Rested(length));
    if slept {
        play.health(who)?.rested_at = Some(play.world.now);
        play.emit(who, Event::Slept);
    }
    play.settle()
}

fn dice_returned(play: &Play, who: CreatureId, in_armor: bool) -> Step<i32> {
    let (book, profile) = (play.book(), &play.character(who)?.profile);
    let spent: i32 = profile.classes.iter().map(|class| class.dice_spent).sum();
    let usual = if book.is_2024() && !recovery::needs_treatment(book) {
        profile.level()
    } else {
        book.divide(&recovery::DICE_ROUNDING, profile.level().into(), 2) as i32
    };
    let most = if in_armor { usual.min(spent / book.number(&sleep::DICE_DIVISOR)) } else { usual };
    Ok(most.max(book.number(&recovery::LEAST_DICE)))
}

fn end_night(play: &mut Play, Resting { who, in_armor, calm_day, .. }: Resting) -> Step {
    let (book, character) = (play.book(), play.character(who)?);
    let in_armor = in_armor && sleep::armor_disturbs(book, character);
    let (is_fed, is_exhausted) =
        (provisions::allows_recovery(book, character), character.exhaustion > 0);

    healing::return_hit_dice(play, who, dice_returned(play, who, in_armor)?)?;
    if is_fed && !in_armor {
        exhaustion::change(play, who, -1, "a long rest")?;
    } else if is_exhausted {
        let cause = if in_armor { "sleeping in armor" } else { "lack of food or water" };
        play.tell(who, &format!("stays exhausted, from {cause}"));
    }
    if calm_day {
        play.emit(who, Event::SleptCalmly);
    }
    sleep::count_night(play, who, in_armor)?;
    restore_scores(play, who)?;
    let character = play.character_mut(who)?;
    (character.temporary_hp, character.health.used_hit_die_feature) = (0, false);
    Ok(())
}

fn restore_scores(play: &mut Play, who: CreatureId) -> Step {
    for &ability in Ability::ALL {
        let lost = play.character(who)?.profile.drained[ability.index()];
        let back = match recovery::needs_treatment(play.book()) {
            true if lost > 0 => {
                let title = format!("{}: {} regained", play.name(who), ability.label());
                play.roll_dice(
                    Roller::Players,
                    &title,
                    &Dice::pool(1, play.number(&recovery::SCORE_DIE)),
                )?
            }
            false if play.book().is_2024() => lost,
            _ => 0,
        };
        play.character_mut(who)?.profile.drained[ability.index()] -= back.min(lost);
        play.note_regained(who, back.min(lost), [ability.label(); 2]);
    }
    Ok(())
}
