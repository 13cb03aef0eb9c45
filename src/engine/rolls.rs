//! How a rule asks for a roll or a choice. Each roll writes its own line in the journal.

use super::facts::TestRoll;
use super::{Answer, Ask, Stake, Throw, refuse};
use crate::campaign::Roller;
use crate::dice::Dice;
use crate::engine::d20::D20;
use crate::engine::{Event, PendingRoll, Play, Question, Severity, Step, What};
use crate::game::{Change, CreatureId, Test};
use crate::text::words::whole;

/// The result of a d20 test, as far as it is known.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rolled {
    /// Unknown when only "pass" or "fail" was called.
    pub total: Option<i32>,
    /// Unknown when only a total was called.
    pub natural: Option<i32>,
    /// The highest of the d20s, if the app threw them.
    pub highest: Option<i32>,
    pub passed: bool,
}

impl Rolled {
    /// The total, or failing that what was called.
    pub fn result(&self) -> String {
        self.total.map_or(if self.passed { "a pass" } else { "a failure" }.into(), whole)
    }
}

impl Play<'_> {
    fn ask(&mut self, title: &str, ask: Ask, roller: Option<Roller>) -> Step<Answer> {
        let of = match self.answers.holder {
            _ if roller.is_some_and(|it| it != Roller::Players) => CreatureId::NONE,

            CreatureId::NONE => self.actor.unwrap_or(CreatureId::NONE),
            holder => holder,
        };
        let is_seated =
            self.is_seated(of) && (self.answers.is_the_actors || self.actor != Some(of));
        let for_a_person = is_seated || roller.is_none_or(|it| self.world.real_dice.contains(&it));
        self.answers.to(Question { title: title.into(), ask, of }, for_a_person)
    }

    /// Whether their player has a phone at hand.
    pub fn is_seated(&self, who: CreatureId) -> bool {
        self.answers.seated.contains(&who)
    }

    /// The dice of `action` are this creature's, whoever does the command.
    pub fn with_dice_of<T>(
        &mut self,
        who: CreatureId,
        action: impl FnOnce(&mut Self) -> Step<T>,
    ) -> Step<T> {
        let usual = std::mem::replace(&mut self.answers.holder, who);
        let outcome = action(self);
        self.answers.holder = usual;
        outcome
    }

    /// What the DM rolls for monsters and hazards would give their numbers away.
    fn record(&mut self, roller: Roller, roll: What) {
        self.note_fact(CreatureId::NONE, Severity::Roll, roll);
        if roller == Roller::Monsters {
            self.keep_secret();
        }
    }

    /// A character's test against a DC, with every effect on them. Says whether it passed.
    pub fn test(&mut self, who: CreatureId, test: &Test, dc: i32, reason: &str) -> Step<bool> {
        let roll = D20::of(&self.world, self.character(who)?, test);
        let title = format!("{}: {} {reason}", self.name(who), test.name());
        Ok(self.roll_for(who, &title, roll, Some(dc))?.passed)
    }

    pub fn roller(&self, who: CreatureId) -> Roller {
        if self.world.is_monster(who) { Roller::Monsters } else { Roller::Players }
    }

    /// A creature's own roll, which rules get the chance to change.
    pub fn roll_for(
        &mut self,
        who: CreatureId,
        title: &str,
        roll: D20,
        dc: Option<i32>,
    ) -> Step<Rolled> {
        self.with_dice_of(who, |play| play.roll_and_revise(who, title, roll, dc))
    }

    fn roll_and_revise(
        &mut self,
        who: CreatureId,
        title: &str,
        roll: D20,
        dc: Option<i32>,
    ) -> Step<Rolled> {
        let noted = self.facts.len();
        // Someone with real dice calls out a total that has the added ones in it.
        let is_real = roll.is_called || self.world.real_dice.contains(&self.roller(who));
        let roll = if is_real { roll } else { self.add_dice(self.roller(who), roll)? };
        let shown = self.throws.len();
        let rolled = self.roll_d20(self.roller(who), title, &roll, dc)?;
        let mut pending =
            PendingRoll { who, title: title.into(), roll, dc, rolled, changed_by: Vec::new() };
        let mut waiting = self.world.hooks(self.world.is_monster(who)).after_roll.clone();
        // One rule's change may give another its opening, but each has its say only once.
        let mut judged = None;
        while judged.replace(pending.rolled) != Some(pending.rolled) {
            for rule in std::mem::take(&mut waiting) {
                let heard = self.answers.heard;
                (rule.after_roll)(self, &mut pending)?;
                waiting.extend((self.answers.heard == heard).then_some(rule));
            }
        }

        self.attribute(noted, who);
        // Whatever went into it, it is shown as one roll.
        let last = self.throws.drain(shown..).rfind(|it| it.is_a_test);
        self.throws.extend(last.map(|mut it| {
            it.take_in(pending.rolled, dc);
            it
        }));
        if !pending.roll.to_hit {
            self.emit(who, Event::Tested(pending.outcome()));
        }
        if let Some(face @ (1 | 20)) = pending.rolled.natural {
            self.emit(who, Event::Natural { high: face == 20, to_hit: pending.roll.to_hit });
        }
        Ok(pending.rolled)
    }

    /// Rolls the dice that are added to a test, each of which is then a flat bonus.
    fn add_dice(&mut self, roller: Roller, mut roll: D20) -> Step<D20> {
        for term in &mut roll.terms {
            if let Change::Dice(scope, count, sides) = term.change {
                let shown = self.throws.len();
                let rolled =
                    self.roll_dice(roller, &term.source, &Dice::pool(count.abs(), sides))?;
                self.throws.truncate(shown);
                term.change = Change::Bonus(scope, count.signum() * rolled);
            }
        }
        Ok(roll)
    }

    pub fn roll_d20(
        &mut self,
        roller: Roller,
        title: &str,
        roll: &D20,
        dc: Option<i32>,
    ) -> Step<Rolled> {
        let to_hit = roll.to_hit;
        let noted = |total, passed, working, has_dice| {
            What::Test(TestRoll {
                title: title.into(),
                total,
                dc,
                passed,
                to_hit,
                working,
                has_dice,
            })
        };
        if let Some(cause) = roll.fails_because() {
            let (total, passed) = (None, false);
            self.record(roller, noted(total, passed, cause.into(), false));
            return Ok(Rolled { total, natural: None, highest: None, passed });
        }
        let answer = match self.is_unread() {
            true => self.answers.unseen(&roll.dice()),
            false => {
                let roller = Some(roller).filter(|_| !roll.is_called);
                self.ask(title, Ask::D20 { roll: roll.clone(), dc }, roller)?
            }
        };
        let natural = match &answer {
            Answer::Natural(face) => Some(*face),
            Answer::Thrown(thrown) => Some(thrown.total as i32),
            _ => None,
        };
        let has_more =
            natural.is_some() && roll.terms.iter().any(|it| matches!(it.change, Change::Dice(..)));
        let with_more = has_more.then(|| self.add_dice(roller, roll.clone())).transpose()?;
        let roll = with_more.as_ref().unwrap_or(roll);
        let highest = match &answer {
            Answer::Thrown(thrown) => Some(thrown.highest_face as i32),
            _ => None,
        };
        let total = match answer {
            Answer::Total(total) => Some(total),
            _ if roll.lacks_its_bonus() => None,
            _ => natural.map(|face| face + roll.bonus()),
        };
        let passed = match (natural, total, dc) {
            (Some(face), _, Some(dc)) => roll.passes(face, dc),
            (None, Some(total), Some(dc)) => total >= dc,
            _ => answer == Answer::Passed(true),
        };
        let rolled = Rolled { total, natural, highest, passed };
        if self.is_unread() {
            return Ok(rolled);
        }
        if total.is_some() {
            let faces = if let Answer::Thrown(thrown) = &answer {
                thrown.faces.clone()
            } else {
                Vec::new()
            };
            let mut throw =
                Throw { faces, is_a_test: true, to_hit: roll.to_hit, ..Throw::default() };
            throw.take_in(rolled, dc);
            self.show(throw);
        }
        let dice = match answer {
            Answer::Natural(face) => format!("natural {face}"),
            Answer::Thrown(it) if roll.is_decided_by(it.total as i32) => {
                format!("natural {}: {}", it.total, it.working)
            }
            Answer::Thrown(it) => it.working,
            _ => "real dice".into(),
        };
        let working = [vec![dice], roll.public_terms()].concat().join(", ");
        self.record(roller, noted(total, passed, working, true));
        Ok(rolled)
    }

    pub fn roll_dice(&mut self, roller: Roller, title: &str, dice: &Dice) -> Step<i32> {
        let (least, most) = dice.range();
        if least == most {
            return Ok(least as i32);
        }
        if self.is_unread()
            && let Answer::Thrown(thrown) = self.answers.unseen(dice)
        {
            return Ok(thrown.total as i32);
        }
        let (throw, working) = match self.ask(title, Ask::Dice(dice.clone()), Some(roller))? {
            Answer::Thrown(thrown) => {
                (Throw { natural: None, ..Throw::of(&thrown) }, thrown.working)
            }
            Answer::Total(total) => {
                (Throw { total: total.into(), ..Throw::default() }, format!("{dice}, real dice"))
            }
            _ => return super::refuse("That roll needs a total."),
        };
        let total = throw.total as i32;
        self.show(throw);
        self.record(roller, What::Dice { title: title.into(), total, working });
        Ok(total)
    }

    /// Tells a preview what the dice of `action` decide, so that it tries them apart from others.
    pub fn staking<T>(&mut self, stake: Stake, action: &dyn Fn(&mut Play) -> Step<T>) -> Step<T> {
        let usual = std::mem::replace(&mut self.answers.stake, stake);
        let outcome = action(self);
        self.answers.stake = usual;
        outcome
    }

    /// Asks the DM to pick one of `options`, and returns its index.
    pub fn choose(&mut self, title: &str, options: &[&str]) -> Step<usize> {
        self.choose_for(CreatureId::NONE, title, options)
    }

    /// For a choice that is this creature's own, which their player may read and make.
    pub fn choose_for(&mut self, of: CreatureId, title: &str, options: &[&str]) -> Step<usize> {
        let ask = Ask::Choice(options.iter().map(|&option| option.into()).collect());
        match self.answers.to(Question { title: title.into(), ask, of }, true)? {
            Answer::Option(index) => Ok(index),
            _ => super::refuse("That question needs a choice."),
        }
    }
}

/// Stops at an obstacle, unless the DM overrules it.
pub fn overrule(play: &mut Play, obstacle: Option<String>) -> Step {
    let Some(obstacle) = obstacle else { return Ok(()) };
    if !play.is_imagined() && play.choose(&obstacle, &["Stop here", "Go ahead anyway"])? == 0 {
        return refuse(obstacle);
    }
    play.say_of(
        play.actor.unwrap_or(CreatureId::NONE),
        Severity::Plain,
        format!("{obstacle} The DM allows it."),
    );
    Ok(())
}
