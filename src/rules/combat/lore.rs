//! What a character knows about a monster.

use crate::campaign::Character;
use crate::campaign::monster::Monster;
use crate::engine::d20::D20;
use crate::engine::{Chapter, Command, Play, Rule, Step, Table, World, refuse, row};
use crate::game::language::Takes;
use crate::game::{Ability, CreatureId, CreatureType, Skill, Test, limits};
use crate::passages;
use crate::rulebook::Preset::{Consequences, Everything};
use crate::rulebook::{Rulebook, Setting, alternative, number, switch};
use crate::text::keyed::Keyed;
use crate::text::words::{items, list, signed};
use serde::{Deserialize, Serialize};

static ON: Setting = switch("lore", "Monster lore", &[Consequences, Everything]);
static FIRST_DC: Setting = number("lore.dc", "DC of the first fact", 5).between(1, 30);
static STEP: Setting = number("lore.step", "Each further fact is harder by", 5).between(1, 10);

pub const NOTHING: &str = "none of note";
pub const FACTS: [&str; 6] =
    ["Hit Dice", "Senses", "Attacks", "Resistances and immunities", "Weaknesses", "Everything"];
pub static RETRIES: Setting =
    alternative("lore.retries", "A character may roll again, and keeps the better result");

pub static RULE: Rule = Rule {
    id: "monster-lore",
    name: "Monster lore",
    chapter: Chapter::Combat,
    tool: Some("encounter"),
    switch: Some(&ON),
    settings: &[&FIRST_DC, &STEP],
    passages: passages! {
        text "An Intelligence check recalls what a character knows of a monster. Arcana covers \
            aberrations, elementals, fey and monstrosities; History constructs, dragons, giants \
            and humanoids; Nature beasts, oozes and plants; Religion celestials, fiends and the \
            undead.",
        text "The DM moves the DCs for the monster's rarity and challenge rating, and for the \
            character's background and class. The answer is for that player alone, and is terse: \
            no ranges, no damage.",
        ruling "Those adjustments are 0 until the table sets them. A result earns every fact below \
            it too.",
        ruling "Each character rolls once for each kind of monster.".unless(&RETRIES),
    },
    table,
    ..Rule::BASE
};

/// The DC of each of the `FACTS`.
pub fn dcs(book: &Rulebook, adjustment: i32) -> [i32; 6] {
    [0, 1, 2, 3, 4, 5].map(|fact| book.number(&FIRST_DC) + fact * book.number(&STEP) + adjustment)
}

fn table(world: &World) -> Table {
    let facts = dcs(&world.rulebook, 0).into_iter().zip(FACTS);
    [row(&["DC", "Recalls"])]
        .into_iter()
        .chain(facts.map(|(dc, fact)| row(&[&dc.to_string(), fact])))
        .collect()
}

pub fn skill(monster: &Monster) -> Skill {
    use CreatureType::*;
    match monster.creature_type {
        Aberration | Elemental | Fey | Monstrosity => Skill::Arcana,
        Construct | Dragon | Giant | Humanoid => Skill::History,
        Beast | Ooze | Plant => Skill::Nature,
        Celestial | Fiend | Undead => Skill::Religion,
    }
}

/// How many facts they have earned, once they have rolled.
pub fn known(character: &Character, monster: &Monster) -> Option<i32> {
    character.lore.iter().find(|(kind, _)| *kind == monster.key).map(|(_, facts)| *facts)
}

fn keys<K: Keyed>(things: &[K]) -> Vec<String> {
    things.iter().map(|thing| thing.key().into()).collect()
}

/// A heading and an answer for each fact earned, and nothing else.
pub fn card(
    world: &World,
    creature: &Character,
    monster: &Monster,
    facts: i32,
) -> Vec<(&'static str, String)> {
    let profile = &creature.profile;
    let without_range = |sense: &String| {
        sense.split(|c: char| c.is_ascii_digit()).next().unwrap_or_default().trim().into()
    };
    let mut attacks: Vec<String> =
        profile.attacks.iter().map(|attack| attack.name.clone()).collect();
    let named = |is_trait| {
        let all =
            profile.activities.iter().filter(move |it| (it.takes == Takes::Trait) == is_trait);
        all.map(|it| it.name.clone()).chain(items(if is_trait {
            &monster.traits
        } else {
            &monster.actions
        }))
    };
    attacks.extend(named(false).filter(|name| name.ends_with("Breath") || name == "Multiattack"));
    let mut defenses: Vec<String> =
        keys(&profile.resistances).iter().map(|kind| format!("resists {kind}")).collect();
    let immunities = [keys(&profile.immunities), keys(&monster.condition_immunities)].concat();
    defenses.extend((!immunities.is_empty()).then(|| format!("immune to {}", list(&immunities))));
    let is_flaw = |name: &String| {
        [
            "Sensitiv",
            "Weakness",
            "Suscept",
            "Aversion",
            "Vulnerable",
            "Sunlight",
            "Running Water",
            "Stake",
            "Forbid",
        ]
        .iter()
        .any(|word| name.contains(word))
    };
    let mut weaknesses = keys(&profile.vulnerabilities);
    weaknesses.extend(named(true).filter(is_flaw));
    let answers = [
        vec![profile.level().to_string()],
        items(&monster.senses).iter().map(without_range).collect(),
        attacks,
        defenses,
        weaknesses,
    ];
    let written =
        answers.map(|parts| if parts.is_empty() { NOTHING.into() } else { parts.join(", ") });
    let mut card: Vec<_> = FACTS.into_iter().zip(written).take(facts as usize).collect();
    if facts as usize >= FACTS.len() {
        card.extend(stat_block(world, creature, monster));
    }
    card
}

/// The whole of a monster but its present wounds and the DM's notes.
pub fn stat_block(
    world: &World,
    creature: &Character,
    monster: &Monster,
) -> Vec<(&'static str, String)> {
    use crate::game::Movement;
    let profile = &creature.profile;
    let speeds = Movement::ALL.iter().filter(|&&movement| profile.speed(movement).0 > 0);
    let speeds =
        speeds.map(|&it| format!("{} {}", it.key(), world.units.length(profile.speed(it))));
    let scores = Ability::ALL.iter().map(|&it| format!("{} {}", it.short(), profile.score(it)));
    let attacks = profile
        .attacks
        .iter()
        .map(|it| format!("{} {} ({})", it.name, signed(it.to_hit), it.damage));
    let rating = if monster.challenge.is_empty() {
        String::new()
    } else {
        format!(", CR {}", monster.challenge)
    };
    let named = |is_trait, written: &str| {
        let all = profile.activities.iter().filter(|it| (it.takes == Takes::Trait) == is_trait);
        all.map(|it| it.name.clone()).chain(items(written)).collect::<Vec<_>>().join(", ")
    };
    let mut block = vec![
        ("Kind", format!("{} {}{rating}", profile.size.label(), monster.creature_type.key())),
        ("Defense", format!("AC {}, {} HP at most", profile.armor_class, profile.max_hp)),
        ("Speed", speeds.collect::<Vec<_>>().join(", ")),
        ("Scores", scores.collect::<Vec<_>>().join(", ")),
        ("Sense ranges", monster.senses.clone()),
        ("To hit and damage", attacks.collect::<Vec<_>>().join(", ")),
        ("Other actions", named(false, &monster.actions)),
        ("Traits", named(true, &monster.traits)),
    ];
    block.retain(|(_, text)| !text.is_empty());
    block
}

#[derive(Serialize, Deserialize)]
pub struct RecallLore {
    pub who: CreatureId,
    pub monster: CreatureId,
    /// Added to every DC.
    pub adjustment: i32,
}

impl Command for RecallLore {
    fn run(&self, play: &mut Play) -> Step<String> {
        play.acts(self.who)?;
        let character = play.living(self.who)?;
        let Some(monster) = play.character(self.monster)?.monster.clone() else {
            return refuse("Lore is about monsters.");
        };
        let name = character.name().to_string();
        let before = known(character, &monster);
        if before.is_some() && !play.book().is_on(&RETRIES) {
            return refuse(format!("{name} has already recalled what they know of it."));
        }
        let test = Test::Skill(skill(&monster));
        let roll = D20::of(&play.world, character, &test);
        let total = play.roll_for(self.who, &format!("{name}: {}", test.name()), roll, None)?.total;
        let earned =
            dcs(play.book(), self.adjustment).into_iter().filter(|&dc| total >= Some(dc)).count();
        let lore = &mut play.character_mut(self.who)?.lore;
        lore.retain(|(kind, _)| *kind != monster.key);
        if lore.len() == limits::LORE {
            lore.remove(0);
        }
        lore.push((monster.key.clone(), before.unwrap_or(0).max(earned as i32)));
        let called = super::monsters::unnumbered(play.character(self.monster)?);
        Ok(format!("{name} recalls lore of the {called}"))
    }
}
