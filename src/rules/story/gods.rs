//! The thirty gods, and taking one as a patron.

use crate::campaign::magic::Boon;
use crate::campaign::story::{Morality, Order, alignment_name};
use crate::engine::{Chapter, Command, Play, Rule, Step};
use crate::game::CreatureId;
use crate::passages;
use crate::rulebook::Preset::{Everything, HardRoads};
use crate::rulebook::{Setting, switch};
use crate::text::keyed::{Keyed, same_word};
use crate::text::rows;
use serde::{Deserialize, Serialize};
use std::sync::LazyLock;

static ON: Setting = switch("gods", "The thirty gods", &[HardRoads, Everything]);

pub static RULE: Rule = Rule {
    id: "gods",
    name: "Gods",
    chapter: Chapter::Story,
    tool: Some("gods"),
    switch: Some(&ON),
    passages: passages! {
        text "Thirty gods are worshiped, each with their concerns, an alignment and domains. A \
            character may take one as a patron.",
    },
    ..Rule::BASE
};

pub struct God {
    pub name: &'static str,
    pub order: Order,
    pub morality: Morality,
    pub concerns: &'static str,
    /// With commas between.
    pub domains: &'static str,
}

pub static GODS: LazyLock<Vec<God>> = LazyLock::new(|| {
    let god = |[name, order, morality, concerns, domains]: [&'static str; 5]| {
        Some(God {
            name,
            order: Order::read(order)?,
            morality: Morality::read(morality)?,
            concerns,
            domains,
        })
    };
    rows(include_str!("../../../data/gods.tsv")).filter_map(god).collect()
});

pub fn find(name: &str) -> Option<&'static God> {
    GODS.iter().find(|god| same_word(&god.name.replace('û', "u"), &name.replace('û', "u")))
}

/// In alphabetical order.
pub fn domains() -> Vec<&'static str> {
    let mut domains: Vec<&str> = Vec::new();
    for domain in GODS.iter().flat_map(|god| god.domains.split(", ")) {
        if let Err(index) = domains.binary_search(&domain) {
            domains.insert(index, domain);
        }
    }
    domains
}

impl God {
    pub fn alignment(&self) -> String {
        alignment_name(self.order, self.morality)
    }

    pub fn summary(&self) -> String {
        format!("{}: {}. Domains: {}.", self.alignment(), self.concerns, self.domains)
    }

    /// The boons of a rite that are nearest to their domains.
    pub fn boons(&self) -> Vec<Boon> {
        const KINDRED: [&str; 9] = [
            "Artifice",
            "Knowledge Magic Rune",
            "Healing Protection",
            "Sun Fire Glory",
            "Animal Plant",
            "Weather Air Water",
            "Trickery Luck Charm Darkness",
            "War Strength Destruction",
            "Death Repose",
        ];
        let fits = |boon: &Boon| {
            KINDRED[boon.index()].split(' ').any(|domain| self.domains.contains(domain))
        };
        Boon::ALL.iter().copied().filter(fits).collect()
    }
}

/// Any name, or none.
#[derive(Serialize, Deserialize)]
pub struct TakePatron {
    pub who: CreatureId,
    pub god: String,
}

impl Command for TakePatron {
    fn run(&self, play: &mut Play) -> Step<String> {
        let patron = find(&self.god).map_or(self.god.as_str(), |god| god.name);
        play.character_mut(self.who)?.story.patron = patron.into();
        let name = play.name(self.who);
        Ok(format!("{name} follows {}", if patron.is_empty() { "no god" } else { patron }))
    }
}
