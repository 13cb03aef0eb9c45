//! A question as a player's phone puts it, and what they may answer.

use crate::engine::d20::Edge;
use crate::engine::{self, Answer, Answers, Ask, Command, Question, World};
use crate::game::CreatureId;
use crate::rules::combat::companions;
use crate::view::live::veiled;
use crate::view::sheet;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Prompt {
    pub id: i64,
    pub title: String,
    pub wants: Wants,
}

/// It has no DC and no bonus, either of which may be the DM's secret.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Wants {
    /// What a d20 shows.
    Face(Edge),
    /// From a player who keeps their own sheet, with their bonus in it.
    OwnTotal(String),
    Dice {
        notation: String,
        least: i32,
        most: i32,
    },
    Choice(Vec<String>),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Reply {
    /// The DM's device rolls it.
    Roll,
    /// The face, the total or the position of the choice.
    Number(i32),
}

/// The character whose player may answer it.
pub fn addressee(world: &World, question: &Question) -> Option<CreatureId> {
    let is_secret = sheet::keeps_rolls_from(world, world.character(question.of)?);
    let controls =
        |it: &&_| companions::with_theirs(world, it).iter().any(|it| it.id == question.of);
    world.characters.iter().find(controls).filter(|_| !is_secret).map(|it| it.id)
}

impl Prompt {
    pub fn of(world: &World, id: i64, question: &Question) -> Self {
        let (least, most) = question.totals().unwrap_or_default();
        let wants = match &question.ask {
            Ask::D20 { roll, .. } if roll.lacks_its_bonus() => Wants::OwnTotal(roll.summary()),
            Ask::D20 { roll, .. } => Wants::Face(roll.edge()),
            Ask::Dice(dice) => Wants::Dice { notation: dice.to_string(), least, most },
            Ask::Choice(options) => {
                Wants::Choice(options.iter().map(|it| veiled(world, it)).collect())
            }
        };
        Self { id, title: veiled(world, &question.title), wants }
    }
}

impl Reply {
    fn answer(self, question: &Question) -> Option<Answer> {
        let Self::Number(number) = self else { return None };
        Some(match &question.ask {
            Ask::D20 { roll, .. } if !roll.lacks_its_bonus() => Answer::Natural(number),
            Ask::D20 { .. } | Ask::Dice(_) => Answer::Total(number),
            Ask::Choice(_) => Answer::Option(number.try_into().unwrap_or(usize::MAX)),
        })
    }

    pub fn suits(self, question: &Question) -> bool {
        let is_a_roll = question.is_open_to_the_app() && question.totals().is_some();
        self.answer(question).map_or(is_a_roll, |it| question.takes(&it))
    }

    pub fn give(self, answers: &mut Answers, question: Question) {
        match self.answer(&question) {
            Some(answer) => answers.give(question, answer),
            None => answers.roll(question),
        }
    }
}

/// This question, and the same roll for each of the others whom the command will come to, so that
/// a table rolls its initiative or its saves all at once.
pub fn with_its_like(
    world: &World,
    command: &dyn Command,
    answers: &Answers,
    first: &Question,
) -> Vec<Question> {
    let kind = |it: &Question| match &it.ask {
        Ask::D20 { roll, dc } if roll.is_save || roll.is_initiative => {
            Some((roll.test.clone(), *dc))
        }
        _ => None,
    };
    let mut all = vec![first.clone()];
    if kind(first).is_none() {
        return all;
    }
    let mut ahead = answers.clone();
    ahead.roll_the_rest();
    // Those who keep their own sheets stop it even so.
    while let Err(engine::Halt::Question(question)) = engine::apply(world, command, &mut ahead) {
        ahead.give(*question, Answer::Total(10));
    }
    for question in ahead.questions().skip(answers.questions().count()) {
        if kind(question) == kind(first) && all.iter().all(|it| it.of != question.of) {
            all.push(question.clone());
        }
    }
    all
}
