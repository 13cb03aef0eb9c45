//! The ladder of named DCs.

use crate::engine::{Chapter, Rule, row};
use crate::passages;
use crate::rulebook::{Rulebook, Setting, number};

const fn rung(key: &'static str, label: &'static str, dc: i32) -> Setting {
    number(key, label, dc).between(1, 50)
}

static RUNGS: [Setting; 6] = [
    rung("dc.very-easy", "Very easy", 5),
    rung("dc.easy", "Easy", 10),
    rung("dc.moderate", "Moderate", 15),
    rung("dc.hard", "Hard", 20),
    rung("dc.very-hard", "Very hard", 25),
    rung("dc.nearly-impossible", "Nearly impossible", 30),
];

pub static RULE: Rule = Rule {
    id: "difficulty",
    name: "Difficulty classes",
    chapter: Chapter::Basics,
    tool: Some("party"),
    settings: &[&RUNGS[0], &RUNGS[1], &RUNGS[2], &RUNGS[3], &RUNGS[4], &RUNGS[5]],
    passages: passages! {
        text "These names are offered wherever a DC is picked, except in skill challenges, which \
            have their own.",
        ruling "A nearly impossible task is DC {dc.nearly-impossible}[, since “25 and up” would \
            overlap very hard].",
    },
    table: |world| {
        let rungs =
            ladder(&world.rulebook).into_iter().map(|(name, dc)| row(&[name, &dc.to_string()]));
        [row(&["Task", "DC"])].into_iter().chain(rungs).collect()
    },
    ..Rule::BASE
};

pub fn ladder(book: &Rulebook) -> Vec<(&'static str, i32)> {
    RUNGS.iter().map(|rung| (rung.label, book.number(rung))).collect()
}
