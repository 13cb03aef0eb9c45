//! The thirty gods, and taking one as a patron.

use crate::campaign::story::Morality::{Evil, Good};
use crate::campaign::story::Order::{Chaotic, Lawful};
use crate::rules::kit::*;

static ON: Setting =
    Setting::switch("gods", "The thirty gods", &[Preset::HardRoads, Preset::Everything]);

pub static RULE: Rule = Rule {
    id: "gods",
    name: "Gods",
    chapter: Chapter::Story,
    tool: Some("gods"),
    active: |book| book.is_on(&ON),
    topic: Some(&ON),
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

const fn god(
    name: &'static str,
    order: Order,
    morality: Morality,
    concerns: &'static str,
    domains: &'static str,
) -> God {
    God { name, order, morality, concerns, domains }
}

const FREE: Order = Order::Neutral;
const GRAY: Morality = Morality::Neutral;

#[rustfmt::skip]
pub static GODS: [God; 30] = [
    god("Auril", FREE, Evil, "cold, frost giants, fury, winter", "Air, Evil, Water, Weather"),
    god("Azuth", Lawful, GRAY, "mages, philosophers, spellcasters", "Knowledge, Law, Magic, Rune"),
    god("Bane", Lawful, Evil, "fear, hatred, strife, tyranny", "Destruction, Evil, Law, War"),
    god("Beshaba", Chaotic, Evil, "accidents, despair, doom, misfortune", "Chaos, Evil, Luck, Trickery"),
    god("Chauntea", FREE, Good, "farming, gardeners, plants, summer", "Animal, Earth, Good, Healing, Plant, Weather"),
    god("Cyric", Chaotic, Evil, "deception, illusion, intrigue, lies, murder", "Chaos, Destruction, Evil, Madness, Trickery"),
    god("Gond", FREE, GRAY, "artifice, building, craft, smiths", "Artifice, Earth, Fire, Knowledge, Strength"),
    god("Helm", Lawful, GRAY, "guardians, guards, mercenaries, protectors", "Glory, Law, Nobility, Protection, Strength"),
    god("Ilmater", Lawful, Good, "endurance, martyrs, the poor, suffering", "Good, Healing, Law, Liberation, Strength"),
    god("Kelemvor", Lawful, GRAY, "the dead, death", "Death, Law, Protection, Repose, Travel"),
    god("Kossuth", FREE, GRAY, "fire, and its cleansing", "Destruction, Fire, Glory, Repose"),
    god("Lathander", FREE, Good, "birth, dawn, spring, vitality", "Good, Nobility, Protection, Strength, Sun"),
    god("Lolth", Chaotic, Evil, "assassins, darkness, drow, evil, spiders", "Chaos, Darkness, Destruction, Evil, Trickery"),
    god("Malar", Chaotic, Evil, "beasts, bloodlust, hunters, monsters", "Animal, Chaos, Evil, Strength, Travel"),
    god("Mask", FREE, Evil, "beggars, shades, shadows, thieves", "Darkness, Evil, Luck, Trickery"),
    god("Mielikki", FREE, Good, "autumn, creatures of the forest, rangers", "Animal, Good, Plant, Travel"),
    god("Mystra", FREE, Good, "magic, spells, the Weave", "Good, Knowledge, Liberation, Magic, Rune"),
    god("Oghma", FREE, GRAY, "bards, inspiration, invention, knowledge", "Charm, Knowledge, Luck, Travel, Trickery"),
    god("Selûne", Chaotic, Good, "good shapechangers, the moon, stars, travelers", "Air, Chaos, Good, Protection, Travel"),
    god("Shar", FREE, Evil, "caverns, dungeons, loss, night, secrets", "Darkness, Earth, Evil, Knowledge"),
    god("Shaundakul", Chaotic, GRAY, "caravans, exploration, miners, portals", "Air, Chaos, Community, Protection, Travel"),
    god("Silvanus", FREE, GRAY, "druids, the wild, woodsmen", "Animal, Plant, Protection, Water, Weather"),
    god("Sune", Chaotic, Good, "beauty, love, passion", "Chaos, Charm, Good, Nobility"),
    god("Talos", Chaotic, Evil, "destruction, rebellion, storms, whirlwinds", "Chaos, Destruction, Evil, Fire, Weather"),
    god("Tempus", Chaotic, GRAY, "barbarians, battle, fighters, rangers, war", "Chaos, Protection, Strength, War"),
    god("Torm", Lawful, Good, "duty, heroes, loyalty, obedience, paladins", "Glory, Good, Healing, Law, Protection"),
    god("Tymora", Chaotic, Good, "adventurers, good fortune, skill, victory", "Chaos, Good, Liberation, Luck, Travel"),
    god("Tyr", Lawful, Good, "judges, justice, the oppressed, paladins", "Glory, Good, Knowledge, Law, War"),
    god("Umberlee", Chaotic, Evil, "currents, oceans, sea winds, waves", "Chaos, Destruction, Evil, Water, Weather"),
    god("Waukeen", FREE, GRAY, "money, trade, wealth", "Community, Knowledge, Nobility, Travel"),
];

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
pub struct TakePatron(pub Id, pub String);

impl Command for TakePatron {
    fn run(&self, play: &mut Play) -> Step<String> {
        let patron = find(&self.1).map_or(self.1.as_str(), |god| god.name);
        play.character_mut(self.0)?.story.patron = patron.into();
        Ok(format!(
            "{} follows {}",
            play.name(self.0),
            if patron.is_empty() { "no god" } else { patron }
        ))
    }
}
