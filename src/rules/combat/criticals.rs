//! What a critical hit does to the damage dice.

use crate::dice::Dice;
use crate::engine::{Chapter, Rule};
use crate::passages;
use crate::rulebook::Preset::{Broken, Everything, HardRoads};
use crate::rulebook::{Rulebook, Setting, alternative, switch};

static CRUEL: Setting =
    switch("criticals.cruel", "A critical's first dice show their maximum", &[Broken, Everything]);
pub static SPARES_RIDERS: Setting = switch(
    "criticals.riders",
    "Dice from a bonus action or reaction do not double",
    &[HardRoads, Everything],
);
static SPARES_MONSTERS: Setting =
    alternative("criticals.monsters", "A monster's critical hit just rolls its dice twice")
        .when(|book| book.is_on(&CRUEL));

static DOUBLED: Setting = switch("criticals.doubled", "A critical doubles the whole total", &[])
    .when(|book| !book.is_on(&CRUEL));

pub static RULE: Rule = Rule {
    id: "criticals",
    name: "Critical hits",
    chapter: Chapter::Combat,
    tool: Some("encounter"),
    variant: Some(&CRUEL),
    settings: &[&DOUBLED, &SPARES_RIDERS],
    passages: passages! {
        text "A natural 20 on an attack rolls the damage dice twice. Modifiers count once."
            .when(|book| !book.is_on(&CRUEL) && !book.is_on(&DOUBLED)),
        text "A natural 20 on an attack rolls the damage once and doubles it, modifiers and all."
            .when(|book| !book.is_on(&CRUEL) && book.is_on(&DOUBLED)),
        text "A natural 20 on an attack deals the most that the damage dice can show, plus one \
            roll of them.".when(|book| book.is_on(&CRUEL)),
        ruling "A critical hit's modifiers still count once, and monsters hit just as hard[, since \
            neither was excepted].".when(|book| book.is_on(&CRUEL)).unless(&SPARES_MONSTERS),
        text "Dice that a bonus action or reaction adds to a critical hit are rolled once only. \
            Those of Sneak Attack, Enlarge and Divine Favor are multiplied as usual."
            .when(|book| book.is_on(&SPARES_RIDERS)),
        ruling "What counts is whether the bonus action or reaction was spent on this very hit. So \
            smites gain nothing, while Hex, Hunter's Mark and the weapon of an off-hand or \
            opportunity attack do.".when(|book| book.is_on(&SPARES_RIDERS)),
    },
    ..Rule::BASE
};

/// A rider is damage that a bonus action or reaction adds to the hit.
pub fn dice(book: &Rulebook, dice: &Dice, is_rider: bool, by_monster: bool) -> Dice {
    match () {
        _ if is_rider && book.is_on(&SPARES_RIDERS) => dice.clone(),
        _ if book.is_on(&CRUEL) && !(by_monster && book.is_on(&SPARES_MONSTERS)) => {
            dice.plus_maximum()
        }
        _ if book.is_on(&DOUBLED) && !book.is_on(&CRUEL) => {
            Dice::read(&format!("({dice}) * 2")).unwrap_or_else(|_| dice.clone())
        }
        _ => dice.doubled(),
    }
}
