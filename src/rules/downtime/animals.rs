//! The DC to handle an animal.

use crate::campaign::Character;
use crate::engine::d20::{D20, Edge};
use crate::engine::{Chapter, Command, Play, Rule, Step, World};
use crate::game::{CreatureId, Seconds, Skill, Test};
use crate::passages;
use crate::rulebook::Preset::{Everything, Rites};
use crate::rulebook::{Rulebook, Setting, number, switch};
use crate::rules::terms::{self, Terms};
use crate::text::keyed::same_word;
use serde::{Deserialize, Serialize};

static ON: Setting = switch("animals", "Handling animals", &[Rites, Everything]);
static WILD: Setting = number("animals.wild", "A wild one's DC for each Hit Die", 2).between(1, 10);
static TAME: Setting = number("animals.tame", "Taken off a tame one's DC", 5).between(0, 20);
static ALLY: Setting = number("animals.ally", "For each ally nearby", 1).between(0, 10);
static PACK: Setting = number("animals.pack", "For each, with Pack Tactics", 2).between(0, 10);

pub static RULE: Rule = Rule {
    id: "animals",
    name: "Handling animals",
    chapter: Chapter::Downtime,
    tool: Some("downtime"),
    switch: Some(&ON),
    settings: &[&WILD, &TAME, &ALLY, &PACK],
    passages: passages! {
        text "A wild animal's DC is {animals.wild} for each Hit Die. A tame one's is its Hit Dice \
            plus its owner's Wisdom score, less {animals.tame}. Each of its allies nearby adds \
            {animals.ally}, or {animals.pack} with Pack Tactics.",
        text "Food gives advantage. A fight, or hostile allies, gives disadvantage. Another try \
            has to wait a day.",
        ruling "A tame animal can be the harder one: that is its loyalty, and its owner needs no \
            such check.",
    },
    ..Rule::BASE
};

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct HandleAnimal {
    pub who: CreatureId,
    pub animal: String,
    pub hit_dice: i32,
    /// The Wisdom score of its owner, if it has one.
    pub owner: Option<i32>,
    pub allies: i32,
    pub pack_tactics: bool,
    pub agitated: bool,
    pub fed: bool,
}

impl HandleAnimal {
    pub fn dc(&self, book: &Rulebook) -> i32 {
        let alone = self.owner.map_or(self.hit_dice * book.number(&WILD), |wisdom| {
            self.hit_dice + wisdom - book.number(&TAME)
        });
        alone + self.allies * book.number(if self.pack_tactics { &PACK } else { &ALLY })
    }

    fn d20(&self, world: &World, character: &Character) -> D20 {
        let mut roll = D20::of(world, character, &Test::Skill(Skill::AnimalHandling));
        roll.terms.extend(Edge::Advantage.effect("food").filter(|_| self.fed));
        roll.terms.extend(Edge::Disadvantage.effect("it is agitated").filter(|_| self.agitated));
        roll
    }

    pub fn terms(&self, world: &World, character: &Character) -> Terms {
        let (roll, dc) = (self.d20(world, character), self.dc(&world.rulebook));
        let note = format!("Animal Handling {}", roll.summary());
        let mut terms =
            Terms { odds: vec![(format!("DC {dc}"), roll.chance(dc))], note, ..Terms::default() };
        let mut tries = character.downtime.animals.iter();
        let is_too_soon = tries.any(|(animal, at)| {
            same_word(animal, &self.animal) && world.now.since(*at) < Seconds::DAY
        });
        terms.bar(is_too_soon, "They have tried it within the last day.");
        terms
    }
}

impl Command for HandleAnimal {
    fn run(&self, play: &mut Play) -> Step<String> {
        play.acts(self.who)?;
        let (character, now) = (play.living(self.who)?, play.world.now);
        let (roll, name) = (self.d20(&play.world, character), character.name().to_string());
        terms::accept(play, self.who, &self.terms(&play.world, character), "an animal")?;
        let tries = &mut play.character_mut(self.who)?.downtime.animals;
        tries.retain(|(animal, at)| {
            !same_word(animal, &self.animal) && now.since(*at) < Seconds::DAY
        });
        tries.push((self.animal.clone(), now));
        let rolled = play.roll_for(
            self.who,
            &format!("{name}: Animal Handling"),
            roll,
            Some(self.dc(play.book())),
        )?;
        Ok(format!(
            "{name} {} {}",
            if rolled.passed { "wins over" } else { "gets nowhere with" },
            self.animal
        ))
    }
}
