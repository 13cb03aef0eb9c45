//! What it costs to live.

use crate::campaign::downtime::Lifestyle;
use crate::engine::{Chapter, Command, Play, Rule, Step, row};
use crate::game::{CreatureId, Money};
use crate::passages;
use crate::rulebook::{Rulebook, Setting, number};
use crate::text::keyed::Keyed;
use serde::{Deserialize, Serialize};

const fn silver(key: &'static str, label: &'static str, pieces: i32) -> Setting {
    number(key, label, pieces).between(0, 10_000)
}

/// In the order of `Lifestyle`.
static PRICES: [Setting; 7] = [
    silver("lifestyle.wretched", "Wretched, sp a day", 0),
    silver("lifestyle.squalid", "Squalid, sp a day", 1),
    silver("lifestyle.poor", "Poor, sp a day", 2),
    silver("lifestyle.modest", "Modest, sp a day", 10),
    silver("lifestyle.comfortable", "Comfortable, sp a day", 20),
    silver("lifestyle.wealthy", "Wealthy, sp a day", 40),
    silver("lifestyle.aristocratic", "Aristocratic, sp a day", 100),
];

pub static RULE: Rule = Rule {
    id: "lifestyle",
    name: "Lifestyle",
    chapter: Chapter::Downtime,
    tool: Some("downtime"),
    settings: &[&PRICES[0], &PRICES[1], &PRICES[2], &PRICES[3], &PRICES[4], &PRICES[5], &PRICES[6]],
    passages: passages! {
        text "Each character pays for the way that they live.",
        ruling "It is due for every day of downtime, on top of what their activity costs. Whoever \
            cannot pay lives wretchedly, unless the DM waives it.",
    },
    table: |world| {
        let rows = Lifestyle::ALL
            .iter()
            .map(|&it| row(&[it.label(), &daily(&world.rulebook, it).to_string()]));
        [row(&["Lifestyle", "A day"])].into_iter().chain(rows).collect()
    },
    ..Rule::BASE
};

pub fn daily(book: &Rulebook, lifestyle: Lifestyle) -> Money {
    Money(10) * book.number(&PRICES[lifestyle.index()])
}

#[derive(Serialize, Deserialize)]
pub struct SetLifestyle {
    pub who: CreatureId,
    pub lifestyle: Lifestyle,
}

impl Command for SetLifestyle {
    fn run(&self, play: &mut Play) -> Step<String> {
        play.character_mut(self.who)?.downtime.lifestyle = Some(self.lifestyle);
        Ok(format!("{}'s lifestyle is {}", play.name(self.who), self.lifestyle.key()))
    }
}
