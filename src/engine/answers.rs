//! A die is a question. The app answers it at once, or the command stops until a person does, and
//! is then run again with the record so far.

use super::luck::{Luck, Stake};
use super::{Adviser, Halt};
use crate::dice::{self, Dice, Random};
use crate::engine::Step;
use crate::engine::d20::D20;
use crate::game::CreatureId;
use rand::Rng;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};
use std::rc::Rc;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Question {
    /// Such as "Mira: Constitution save".
    pub title: String,
    pub ask: Ask,
    /// Whose roll or choice it is, or nobody's where it is the DM's.
    pub of: CreatureId,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Ask {
    D20 {
        roll: D20,
        dc: Option<i32>,
    },
    Dice(Dice),
    /// The first option is taken when the rest is left to the app.
    Choice(Vec<String>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Answer {
    /// What the player calls out, with the modifiers in it.
    Total(i32),
    /// What the d20 shows, before the modifiers.
    Natural(i32),
    Passed(bool),
    Option(usize),
    /// The app's dice: their sum before the modifiers, and what each showed.
    Thrown(dice::Roll),
}

impl Question {
    pub fn takes(&self, answer: &Answer) -> bool {
        match (&self.ask, answer) {
            (Ask::D20 { .. }, Answer::Natural(face)) => (1..=20).contains(face),
            (Ask::D20 { dc, .. }, Answer::Passed(_)) => dc.is_some(),
            (Ask::D20 { .. } | Ask::Dice(_), Answer::Thrown(_)) => true,
            (Ask::Choice(options), Answer::Option(index)) => *index < options.len(),
            (_, Answer::Total(total)) => {
                self.totals().is_some_and(|(least, most)| (least..=most).contains(total))
            }
            _ => false,
        }
    }

    /// The 1 or 20 that would make this total, where that matters. Only the roller knows for sure.
    pub fn natural_behind(&self, total: i32) -> Option<i32> {
        let Ask::D20 { roll, .. } = &self.ask else { return None };
        Some(total - roll.bonus())
            .filter(|&face| roll.is_decided_by(face) && !roll.lacks_its_bonus())
    }

    /// Any but a roll whose bonus only its player knows.
    pub fn is_open_to_the_app(&self) -> bool {
        !matches!(&self.ask, Ask::D20 { roll, .. } if roll.lacks_its_bonus())
    }

    /// The totals that may be called out. A d20 test may include dice that the app knows nothing of.
    pub fn totals(&self) -> Option<(i32, i32)> {
        match &self.ask {
            Ask::D20 { .. } => Some((-99, 199)),
            Ask::Dice(dice) => Some((dice.range().0 as i32, dice.range().1 as i32)),
            Ask::Choice(_) => None,
        }
    }
}

#[derive(Clone)]
pub struct Answers {
    pub(super) luck: Option<Luck>,
    /// What the dice that are about to be rolled decide.
    pub(super) stake: Stake,
    record: Vec<(Question, Answer)>,
    replayed: usize,
    /// Drawn once each, so that running the command again moves no die.
    ids: Vec<i64>,
    ids_replayed: usize,
    seed: u64,
    random: Random,
    asks_people: bool,
    /// How many questions the command has asked.
    pub(super) heard: usize,
    pub(super) adviser: Option<Rc<dyn Adviser>>,
    pub(super) is_unread: bool,
    /// What had happened when the command last stopped to ask.
    pub so_far: Vec<String>,
    /// Those whose players have a phone at hand, and so are asked for their rolls.
    pub seated: Vec<CreatureId>,
    /// The command is its actor's own wish. Otherwise the DM acts for them, and their phone is left alone.
    pub is_the_actors: bool,
    /// Whose the dice are that are about to be rolled.
    pub(super) holder: CreatureId,
}

impl Answers {
    pub fn new(seed: u64) -> Self {
        Self {
            luck: None,
            stake: Stake::default(),
            record: Vec::new(),
            replayed: 0,
            ids: Vec::new(),
            ids_replayed: 0,
            seed,
            random: dice::seeded(seed),
            asks_people: true,
            heard: 0,
            adviser: None,
            is_unread: false,
            so_far: Vec::new(),
            seated: Vec::new(),
            is_the_actors: false,
            holder: CreatureId::NONE,
        }
    }

    pub(super) fn imagined(luck: Luck) -> Self {
        Self { luck: Some(luck), ..Self::new(0) }
    }

    /// The app rolls every die, and the adviser makes every choice.
    pub fn advised(seed: u64, adviser: Rc<dyn Adviser>) -> Self {
        Self { adviser: Some(adviser), asks_people: false, ..Self::new(seed) }
    }

    pub(super) fn unread(self) -> Self {
        Self { is_unread: true, ..self }
    }

    /// The dice as the app would throw them, with no question put and no record kept.
    pub(super) fn unseen(&mut self, dice: &Dice) -> Answer {
        self.heard += 1;
        Answer::Thrown(dice.roll_unseen(&mut self.random))
    }

    pub fn give(&mut self, question: Question, answer: Answer) {
        self.record.push((question, answer));
    }

    /// Has the app answer this one question.
    pub fn roll(&mut self, question: Question) {
        let answer = match &question.ask {
            Ask::D20 { roll, .. } => Answer::Thrown(roll.dice().roll(&mut self.random)),
            Ask::Dice(dice) => Answer::Thrown(dice.roll(&mut self.random)),
            Ask::Choice(_) => Answer::Option(0),
        };
        self.give(question, answer);
    }

    /// Has the app answer every question still to come.
    pub fn roll_the_rest(&mut self) {
        self.asks_people = false;
    }

    /// How many questions a person has answered.
    pub fn count(&self) -> usize {
        self.record.iter().filter(|it| !matches!(it.1, Answer::Thrown(_))).count()
    }

    /// Each question so far, whoever answered it.
    pub fn questions(&self) -> impl Iterator<Item = &Question> {
        self.record.iter().map(|it| &it.0)
    }

    pub(super) fn rewind(&mut self) {
        (self.replayed, self.ids_replayed) = (0, 0);
    }

    pub(super) fn draw(&mut self) -> u64 {
        if self.ids_replayed == self.ids.len() {
            self.ids.push(self.random.next_u64().cast_signed());
        }
        self.ids_replayed += 1;
        self.ids[self.ids_replayed - 1].cast_unsigned()
    }

    pub(super) fn to(&mut self, question: Question, for_a_person: bool) -> Step<Answer> {
        self.heard += 1;
        if let Some(luck) = &mut self.luck {
            return Ok(luck.answer(question, &self.stake));
        }
        let recorded = self.record.get(self.replayed);
        if !recorded.is_some_and(|(asked, answer)| *asked == question && question.takes(answer)) {
            // The command has taken another path, so later answers were to other questions.
            self.record.truncate(self.replayed);
            if (for_a_person && self.asks_people) || !question.is_open_to_the_app() {
                return Err(Halt::Question(question.into()));
            }
            self.roll(question);
        }
        self.replayed += 1;
        Ok(self.record[self.replayed - 1].1.clone())
    }
}

/// Far more than a command can draw, and few enough to draw again at once.
const MOST_DRAWS: i64 = 100_000_000;

/// The seed, how many numbers have been drawn from it, the ids among those, whether people are still
/// asked, the answers, and who is seated. Numbers are signed, as `text::tree` reads them.
type Stored = (i64, i64, Vec<i64>, bool, Vec<(Question, Answer)>, Vec<CreatureId>);

/// Only a person's answers are stored: a preview or a forecast never waits for one.
impl Serialize for Answers {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (mut random, mut draws) = (dice::seeded(self.seed), 0_i64);
        while random != self.random {
            random.next_u64();
            draws += 1;
        }
        (self.seed.cast_signed(), draws, &self.ids, self.asks_people, &self.record, &self.seated)
            .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Answers {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let (seed, draws, ids, asks_people, record, seated) = Stored::deserialize(input)?;
        if draws > MOST_DRAWS {
            return Err(D::Error::custom("too many dice"));
        }
        let mut answers =
            Self { ids, asks_people, record, seated, ..Self::new(seed.cast_unsigned()) };
        (0..draws).for_each(|_| _ = answers.random.next_u64());
        Ok(answers)
    }
}
