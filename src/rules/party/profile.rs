//! Ability scores and their cap, and the flat bonuses on a character's sheet.

use crate::campaign::Profile;
use crate::engine::{Chapter, Rule};
use crate::game::{Ability, Effect};
use crate::passages;
use crate::rulebook::Preset::{Broken, Everything};
use crate::rulebook::{Rulebook, Setting, number, switch};
use crate::text::keyed::Keyed;

static NO_CAP: Setting =
    switch("uncapped-scores", "No cap on ability scores", &[Broken, Everything]);
static CAP: Setting = number("scores.cap", "Highest score without magic", 20)
    .between(1, 99)
    .when(|book| !book.is_on(&NO_CAP));

pub static RULE: Rule = Rule {
    id: "ability-scores",
    name: "Ability scores",
    chapter: Chapter::Basics,
    tool: Some("party"),
    variant: Some(&NO_CAP),
    settings: &[&CAP],
    passages: passages! {
        text "A modifier is half of what the score is above 10, rounded down.",
        text "Improvements stop at {scores.cap}. Magic can go higher, so the app notes a higher \
            score and allows it.".when(|book| !book.is_on(&NO_CAP)),
        text "Improvements can raise a score past 20.".when(|book| book.is_on(&NO_CAP)),
        ruling "Scores can pass 30 as well[, since no other limit was named]."
            .when(|book| book.is_on(&NO_CAP)),
    },
    binds_monsters: true,
    effects: |_, character| {
        let bonuses = character.profile.bonuses.iter();
        bonuses.map(|bonus| Effect::new(&bonus.source, bonus.to.by(bonus.amount))).collect()
    },
    // It is always in play, so it also keeps the notes that a hand-back needs.
    react: super::away::react,
    follow: super::away::follow,
    ..Rule::BASE
};

/// A note for the DM, if a score is higher than improvements alone could make it.
pub fn over_cap(book: &Rulebook, profile: &Profile) -> Option<String> {
    let cap = book.number(&CAP);
    let ability = Ability::ALL
        .iter()
        .find(|&&ability| profile.score(ability) > cap && !book.is_on(&NO_CAP))?;
    Some(format!(
        "{} is above {cap}, which this rulebook allows only through magic.",
        ability.label()
    ))
}
