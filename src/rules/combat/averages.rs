//! Monsters that deal their average damage.

use crate::campaign::Roller;
use crate::dice::Dice;
use crate::engine::{Chapter, Rule};
use crate::game::DamageDice;
use crate::passages;
use crate::rulebook::{Rulebook, Setting, switch};

static ON: Setting = switch("average-damage", "Monsters deal average damage", &[]);

pub static RULE: Rule = Rule {
    id: "average-damage",
    name: "Average damage",
    chapter: Chapter::Combat,
    tool: Some("encounter"),
    switch: Some(&ON),
    passages: passages! {
        text "A monster's attacks, spells and other actions deal the average of their dice, rounded \
            down, with no roll. A critical hit deals the average of its larger dice.",
    },
    ..Rule::BASE
};

pub fn stand_in_for(book: &Rulebook, roller: Roller) -> bool {
    roller == Roller::Monsters && book.is_on(&ON)
}

pub fn of(dice: &Dice) -> i32 {
    dice.average().floor() as i32
}

pub fn in_place_of(book: &Rulebook, roller: Roller, mut damage: DamageDice) -> DamageDice {
    for (dice, _) in damage.iter_mut().filter(|_| stand_in_for(book, roller)) {
        *dice = Dice::flat(of(dice));
    }
    damage
}
