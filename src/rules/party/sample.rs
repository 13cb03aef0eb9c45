//! Four third-level characters to try things on.

use super::roster::join;
use crate::game::Ability::*;
use crate::game::Skill::*;
use crate::rules::gear::handling::stock_ware;
use crate::rules::gear::money;
use crate::rules::kit::*;

struct Sample {
    name: &'static str,
    class: &'static str,
    size: Size,
    scores: [i32; 6],
    armor_class: i32,
    max_hp: i32,
    saves: [Ability; 2],
    skills: &'static [Skill],
    expertise: &'static [Skill],
    tools: &'static [&'static str],
    gear: &'static [&'static str],
    gold: i32,
    /// Each name, its uses, and whether a short rest refills it.
    counters: &'static [(&'static str, i32, bool)],
}

const SAMPLES: [Sample; 4] = [
    Sample {
        name: "Brakka",
        class: "Fighter",
        size: Size::Medium,
        scores: [16, 12, 15, 8, 12, 10],
        armor_class: 18,
        max_hp: 28,
        saves: [Strength, Constitution],
        skills: &[Athletics, Intimidation, Perception, Survival],
        expertise: &[],
        tools: &["Smith's Tools"],
        gear: &["Chain Mail", "Shield", "Longsword", "Dungeoneer's Pack"],
        gold: 15,
        counters: &[("Second Wind", 1, true), ("Action Surge", 1, true)],
    },
    Sample {
        name: "Ilsabet",
        class: "Cleric",
        size: Size::Medium,
        scores: [13, 10, 14, 10, 16, 12],
        armor_class: 16,
        max_hp: 24,
        saves: [Wisdom, Charisma],
        skills: &[Insight, Medicine, Persuasion, Religion],
        expertise: &[],
        tools: &[],
        gear: &["Scale Mail", "Shield", "Mace", "Amulet", "Healer's Kit", "Priest's Pack"],
        gold: 20,
        counters: &[
            ("Level 1 slots", 4, false),
            ("Level 2 slots", 2, false),
            ("Channel Divinity", 1, true),
        ],
    },
    Sample {
        name: "Pim",
        class: "Rogue",
        size: Size::Small,
        scores: [8, 17, 12, 13, 12, 14],
        armor_class: 14,
        max_hp: 21,
        saves: [Dexterity, Intelligence],
        skills: &[Acrobatics, Deception, Investigation, Perception, SleightOfHand, Stealth],
        expertise: &[SleightOfHand, Stealth],
        tools: &["Thieves' Tools"],
        gear: &[
            "Leather Armor",
            "Shortsword",
            "Dagger",
            "Shortbow",
            "Arrows",
            "Thieves' Tools",
            "Crowbar",
            "Grappling Hook",
            "Explorer's Pack",
        ],
        gold: 60,
        counters: &[],
    },
    Sample {
        name: "Vesh",
        class: "Wizard",
        size: Size::Medium,
        scores: [9, 14, 13, 17, 12, 10],
        armor_class: 12,
        max_hp: 17,
        saves: [Intelligence, Wisdom],
        skills: &[Arcana, History, Investigation, Nature],
        expertise: &[],
        tools: &["Calligrapher's Supplies"],
        gear: &["Quarterstaff", "Wand", "Potion of Healing", "Scholar's Pack"],
        gold: 35,
        counters: &[("Level 1 slots", 4, false), ("Level 2 slots", 2, false)],
    },
];

pub struct AddSampleParty;

impl Command for AddSampleParty {
    fn run(&self, play: &mut Play) -> Step<String> {
        for sample in &SAMPLES {
            let profile = Profile {
                classes: vec![Class::new(sample.class, 3)],
                size: sample.size,
                scores: sample.scores,
                armor_class: sample.armor_class,
                max_hp: sample.max_hp,
                saves: sample.saves.to_vec(),
                skills: sample.skills.to_vec(),
                expertise: sample.expertise.to_vec(),
                tools: sample.tools.iter().map(|&tool| tool.into()).collect(),
                ..Profile::named(sample.name)
            };
            let who = join(play, profile)?;
            let character = play.character_mut(who)?;
            character.xp = 900;
            let counter = |&(name, most, short_rest): &(&str, i32, bool)| Counter {
                short_rest,
                ..Counter::new(name, most)
            };
            character.counters = sample.counters.iter().map(counter).collect();
            let inventory = character.inventory_mut();
            for ware in sample.gear.iter().filter_map(|name| catalog::find(name)) {
                stock_ware(inventory, ware, ware.bundle, None)?;
            }
            inventory.items.iter_mut().for_each(|item| item.worn = item.kind.is_armor());
            money::receive(inventory, Money::gold(sample.gold), None);
        }
        Ok("Added the sample party".into())
    }
}
