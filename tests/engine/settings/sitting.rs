use crate::table::*;
use houserules::engine::{Answers, Ask, Command, Halt, apply, stats};
use houserules::rules::party::sample::AddSampleParty;
use houserules::text::keyed::Keyed;
use std::fmt::Debug;

/// The sample party, with every die showing the same share of its range, and all that comes of it.
#[derive(Clone)]
pub struct Sitting {
    pub world: World,
    /// From 1 to 20.
    pub luck: i32,
    pub record: String,
}

impl Sitting {
    pub fn new(rulebook: &Rulebook, luck: i32) -> Self {
        let world = houserules::rules::world(Campaign {
            rulebook: rulebook.clone(),
            real_dice: Roller::ALL.to_vec(),
            ..Campaign::new(CampaignId::NONE)
        });
        let mut sitting = Self { world, luck, record: String::new() };
        sitting.play(AddSampleParty);
        sitting
    }

    pub fn play(&mut self, command: impl Command) {
        let mut answers = Answers::new(self.world.creatures().count() as u64);
        loop {
            let question = match apply(&self.world, &command, &mut answers) {
                Ok(applied) => {
                    self.note(applied.events);
                    self.world = applied.world;
                    return self.note_campaign();
                }
                Err(Halt::Refused(_)) => return self.note("refused"),
                Err(Halt::Question(question)) => question,
            };
            match &question.ask {
                Ask::D20 { roll, dc } => self.note((roll.bonus(), roll.edge(), dc)),
                Ask::Dice(dice) => self.note(dice.range()),
                Ask::Choice(options) => self.note(options.len()),
            }
            let answer = match &question.ask {
                Ask::D20 { .. } => Natural(self.luck),
                Ask::Dice(dice) => Total(
                    (dice.range().0 + (dice.range().1 - dice.range().0) * i64::from(self.luck) / 20)
                        as i32,
                ),
                Ask::Choice(options) => Answer::Option(usize::from(
                    options.len() > 1 && !options[0].starts_with("Yes") && options[0] != "Sell it",
                )),
            };
            assert!(question.takes(&answer), "{question:?} does not take {answer:?}");
            answers.give(*question, answer);
        }
    }

    /// All but the rulebook, which is what the test changes.
    fn note_campaign(&mut self) {
        let state = Campaign { rulebook: Rulebook::default(), ..(*self.world).clone() };
        self.note(TextId::of(&houserules::text::tree::write(&state)));
    }

    /// Plays `script` without keeping what it did to the campaign.
    pub fn aside(&mut self, script: impl FnOnce(&mut Self)) {
        let before = self.world.clone();
        script(self);
        self.world = before;
    }

    pub fn note(&mut self, result: impl Debug) {
        self.record += &format!("{result:?}");
    }

    pub fn party(&self) -> [CreatureId; 4] {
        [0, 1, 2, 3].map(|index| self.world.characters[index].id)
    }

    pub fn first(&mut self) -> &mut Character {
        &mut self.world.characters[0]
    }

    pub fn note_state(&mut self) {
        let (world, first) = (self.world.clone(), self.first().clone());
        self.note((stats::effects(&world, &first), &world.timers, first));
    }
}
