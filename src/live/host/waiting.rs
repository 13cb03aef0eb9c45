//! Players' wishes on their way, and the questions that are out on the phones.
//!
//! A wish holds nothing up. It is checked and run afresh on the campaign as it then stands, each
//! time that it has a new answer or the campaign has changed.

use super::{Asked, Holder, Host};
use crate::campaign::Campaign;
use crate::engine::{self, Answers, Applied, Command, Halt, Question, Step, World};
use crate::game::{CreatureId, RestLength};
use crate::live::Millis;
use crate::live::messages::Outcome;
use crate::live::prompts::{self, Reply};
use crate::live::wishes::{self, Wish};
use crate::rules::rest::taking::TakeRest;
use crate::view::live::{self, Common, veiled};
use serde::{Deserialize, Serialize};
use std::rc::Rc;

#[derive(Clone, Serialize, Deserialize)]
pub struct Waiting {
    /// The character whose player wishes it.
    pub who: CreatureId,
    pub label: String,
    pub is_allowed: bool,
    /// What it has stopped at.
    pub question: Option<Question>,
    pub answers: Answers,
    pub(super) number: i64,
    wish: Wish,
    moment: (i64, i32, i32),
    has_own_dice: bool,
    #[serde(skip)]
    tried_on: Option<Rc<Campaign>>,
}

impl Waiting {
    pub(super) fn new(
        who: CreatureId,
        number: i64,
        wish: Wish,
        moment: (i64, i32, i32),
        seed: u64,
    ) -> Self {
        let (label, is_allowed, question, has_own_dice, tried_on) = Default::default();
        Self {
            who,
            label,
            is_allowed,
            question,
            answers: Answers::new(seed),
            number,
            wish,
            moment,
            has_own_dice,
            tried_on,
        }
    }

    /// A rest moves everyone's clock, so it always waits for the DM.
    pub(super) fn admit(
        &mut self,
        world: &World,
        has_own_dice: bool,
        is_allowed: bool,
    ) -> Result<(), String> {
        (self.label, self.has_own_dice) = (self.command(world)?.0, has_own_dice);
        self.is_allowed = is_allowed && !matches!(self.wish, Wish::Rest(..));
        Ok(())
    }

    fn command(&self, world: &World) -> Result<(String, Box<dyn Command>), String> {
        let common = &Common::of(world, &[]);
        match self.wish.is_of_its_moment() && self.moment != common.table().moment() {
            true => Err("The game has moved on since you asked.".into()),
            false => self.wish.command(world, common, self.who),
        }
    }

    /// Not once a die is cast, or a bad roll could be taken back.
    pub(super) fn can_be_withdrawn(&self) -> bool {
        self.answers.questions().next().is_none()
    }
}

impl Host {
    fn waiting_mut(&mut self, who: CreatureId) -> Option<&mut Waiting> {
        self.waiting.iter_mut().find(|it| it.who == who)
    }

    /// Ends this player's wish.
    pub(super) fn settle(&mut self, who: CreatureId, outcome: Outcome) {
        self.asked.retain(|it| it.of != who);
        let number = self.waiting.extract_if(.., |it| it.who == who).next().map(|it| it.number);
        self.seat_mut(Holder::Player(who))
            .zip(number)
            .into_iter()
            .for_each(|(seat, number)| seat.settle(number, outcome.clone()));
    }

    pub fn allow(&mut self, who: CreatureId) {
        self.waiting_mut(who)
            .into_iter()
            .for_each(|it| (it.is_allowed, it.tried_on) = (true, None));
    }

    pub fn refuse(&mut self, who: CreatureId) {
        self.settle(who, Outcome::NotDone("The DM said no.".into()));
    }

    /// The DM answers what a player's wish has stopped at, unless a phone just has.
    pub fn answer(&mut self, who: CreatureId, question: &Question, reply: &dyn Fn(&mut Answers)) {
        let Some(waiting) = self.waiting_mut(who) else { return };
        if waiting.question.take_if(|it| it == question).is_some() {
            reply(&mut waiting.answers);
            waiting.tried_on = None;
            self.asked.retain(|it| it.of != who || it.question != *question);
        }
    }

    /// Those who have asked for the same rest as this player, with their Hit Dice, and that rest.
    pub fn rest(&self, world: &World, who: CreatureId) -> Option<(Vec<CreatureId>, TakeRest)> {
        let Wish::Rest(length, _) = self.waiting.iter().find(|it| it.who == who)?.wish else {
            return None;
        };
        let dice = Vec::from_iter(self.waiting.iter().filter_map(|it| match it.wish {
            Wish::Rest(theirs, dice) if theirs == length => Some((it.who, dice)),
            _ => None,
        }));
        Some((dice.iter().map(|it| it.0).collect(), wishes::rest(world, length, &dice)))
    }

    /// Puts these to the phones, in place of any that `of` had out. Nobody stands for the DM.
    pub fn ask(&mut self, of: CreatureId, questions: Vec<Question>, now: Millis) {
        self.asked.retain(|it| it.of != of || questions.contains(&it.question));
        for question in questions {
            if !self.asked.iter().any(|it| it.of == of && it.question == question) {
                self.last_prompt = now.max(self.last_prompt + 1);
                self.asked.push(Asked { id: self.last_prompt, question, of, reply: None });
            }
        }
    }

    /// What a phone has answered, once.
    pub fn take_reply(&mut self, of: CreatureId, question: &Question) -> Option<Reply> {
        let is_it = |it: &mut Asked| it.of == of && it.question == *question && it.reply.is_some();
        self.asked.extract_if(.., is_it).next()?.reply
    }

    fn due(&self, world: &World) -> Option<CreatureId> {
        let is_answered = |waiting: &Waiting| {
            let is_its = |it: &Asked| {
                it.of == waiting.who && Some(&it.question) == waiting.question.as_ref()
            };
            self.asked.iter().any(|it| is_its(it) && it.reply.is_some())
        };
        let is_new =
            |it: &Waiting| it.tried_on.as_ref().is_none_or(|it| !Rc::ptr_eq(it, &world.campaign));
        self.waiting.iter().find(|it| is_new(it) || is_answered(it)).map(|it| it.who)
    }

    /// Whether `step` has anything to try.
    pub fn has_work(&self, world: &World) -> bool {
        self.due(world).is_some()
    }

    /// Goes as far as it can without a person. None while it is yet to be allowed.
    fn attempt(
        &mut self,
        waiting: &mut Waiting,
        world: &World,
        now: Millis,
    ) -> Step<Option<Applied>> {
        let (_, mut command) = waiting.command(world).map_err(Halt::Refused)?;
        if !waiting.is_allowed {
            return Ok(None);
        }
        if let Some((asking, mut together)) = self.rest(world, waiting.who) {
            let is_undecided = |who| self.seated(now).contains(&who) && !asking.contains(&who);
            let is_short = together.length == RestLength::Short;
            together
                .party
                .iter_mut()
                .for_each(|it| it.picks_dice = is_short && is_undecided(it.who));
            command = Box::new(together);
        }
        let answers = &mut waiting.answers;
        (answers.seated, answers.is_the_actors) = (self.seated(now), true);
        answers.seated.retain(|&it| it != waiting.who);
        answers.seated.extend(waiting.has_own_dice.then_some(waiting.who));
        loop {
            let question = match engine::apply(world, &*command, answers) {
                Err(Halt::Question(question)) => *question,
                outcome => return outcome.map(Some),
            };
            let is_for_the_app =
                !waiting.has_own_dice && question.of == waiting.who && Reply::Roll.suits(&question);
            match self.take_reply(waiting.who, &question).or(is_for_the_app.then_some(Reply::Roll))
            {
                Some(reply) => reply.give(answers, question),
                None => {
                    self.ask(
                        waiting.who,
                        prompts::with_its_like(world, &*command, answers, &question),
                        now,
                    );
                    return Err(Halt::Question(question.into()));
                }
            }
        }
    }

    /// The next wish that goes through, if any does. Store the host, commit that, and step again.
    pub fn step(&mut self, world: &World, now: Millis) -> Option<Applied> {
        while let Some(who) = self.due(world) {
            let mut waiting = self.waiting_mut(who)?.clone();
            (waiting.tried_on, waiting.question) = (Some(world.campaign.clone()), None);
            match self.attempt(&mut waiting, world, now) {
                Ok(Some(applied)) if applied.changed_nothing => {
                    self.settle(who, Outcome::NotDone("It would change nothing.".into()))
                }
                Ok(Some(applied)) => {
                    let served = self.rest(world, who).map_or(vec![who], |it| it.0);
                    let told = live::told(&applied);
                    served
                        .into_iter()
                        .for_each(|who| self.settle(who, Outcome::Done(told.clone())));
                    return Some(applied);
                }
                Err(Halt::Refused(cause)) => {
                    self.settle(who, Outcome::NotDone(veiled(world, &cause)))
                }
                Err(Halt::Question(question)) => {
                    *self.waiting_mut(who)? = Waiting { question: Some(*question), ..waiting }
                }
                Ok(None) => *self.waiting_mut(who)? = waiting,
            }
        }
        None
    }
}
