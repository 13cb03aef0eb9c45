//! A character or a monster: who they are, in `Profile`, and how they are now.

use super::downtime::Downtime;
use super::health::{Counter, Health};
use super::inventory::{Inventory, ItemKind};
use super::magic::Magic;
use super::monster::Monster;
use super::status::{Status, StatusKind};
use super::story::Story;
use super::weapon::Attack;
use crate::game::effect::BonusTarget;
use crate::game::is_default;
use crate::game::language::Activity;
use crate::game::language::{Shape, ShapeHp};
use crate::game::{
    Ability, ClassId, ClassKind, Condition, CreatureId, CreatureType, DamageType, Feet, Movement,
    Size, Skill, ability,
};
use crate::text::keyed::Keyed;
use serde::{Deserialize, Serialize};
use std::rc::Rc;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Character {
    pub id: CreatureId,
    pub profile: Profile,
    pub hp: i32,
    pub temporary_hp: i32,
    pub exhaustion: i32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub statuses: Vec<Status>,
    pub dead: bool,
    pub xp: i32,
    /// Present while they cannot breathe.
    pub breath: Option<Breath>,
    /// Shared between undo steps until it changes.
    #[serde(serialize_with = "super::json::inventory")]
    pub inventory: Rc<Inventory>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub health: Health,
    #[serde(default, skip_serializing_if = "is_default")]
    pub counters: Vec<Counter>,
    /// Away from the table: the clock, the pace and party checks pass them by.
    #[serde(default, skip_serializing_if = "is_default")]
    pub sitting_out: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub monster: Option<Box<Monster>>,
    /// The key of each kind of monster that they have rolled lore for, with how many facts it earned.
    #[serde(default, skip_serializing_if = "is_default")]
    pub lore: Vec<(String, i32)>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub story: Story,
    #[serde(default, skip_serializing_if = "is_default")]
    pub magic: Magic,
    #[serde(default, skip_serializing_if = "is_default")]
    pub downtime: Downtime,
    /// The numbers that rules keep, by their keys, where they are not at their start.
    #[serde(default, skip_serializing_if = "is_default")]
    pub tallies: super::Tallies,

    #[serde(default, skip_serializing_if = "is_default")]
    pub dm_notes: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub keeper: Keeper,
    /// A small JPEG, in base 64.
    #[serde(default, skip_serializing_if = "is_default")]
    pub portrait: Option<Rc<str>>,
}

/// Who has the sheet. The app tracks only what it keeps.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum Keeper {
    #[default]
    Device,
    /// On paper, or in another app. Their HP here only say whether they are down, and their profile
    /// has stand-ins for whatever they have not given.
    Player { gave_ac: bool, gave_level: bool },
}

impl Character {
    /// Begins the key of each tally that marks them as picked out for something.
    pub const CHOSEN: &str = "chosen/";

    pub fn new(id: CreatureId, profile: Profile) -> Self {
        Self {
            id,
            hp: profile.max_hp,
            profile,
            temporary_hp: 0,
            exhaustion: 0,
            statuses: Vec::new(),
            dead: false,
            xp: 0,
            breath: None,
            inventory: Rc::default(),
            health: Health::default(),
            counters: Vec::new(),
            sitting_out: false,
            monster: None,
            lore: Vec::new(),
            story: Story::default(),
            magic: Magic::default(),
            downtime: Downtime::default(),
            tallies: Default::default(),

            dm_notes: String::new(),
            keeper: Keeper::Device,
            portrait: None,
        }
    }

    pub fn name(&self) -> &str {
        &self.profile.name
    }

    pub fn is_tracked(&self) -> bool {
        self.keeper == Keeper::Device
    }

    pub fn has_a_known_ac(&self) -> bool {
        !matches!(self.keeper, Keeper::Player { gave_ac: false, .. })
    }

    pub fn has_a_known_level(&self) -> bool {
        !matches!(self.keeper, Keeper::Player { gave_level: false, .. })
    }

    pub fn is_hidden(&self) -> bool {
        self.monster.as_ref().is_some_and(|monster| monster.is_hidden)
    }

    pub fn status(&self, kind: &StatusKind) -> Option<&Status> {
        self.statuses.iter().find(|status| status.kind.is_like(kind))
    }

    /// Whether the effect with this key is on them.
    pub fn is_under(&self, key: &str) -> bool {
        self.statuses.iter().any(|it| match &it.kind {
            StatusKind::Written(it) => it.key == key,
            StatusKind::Own(own) => own == key,
            _ => false,
        })
    }

    /// Those that were put on them directly. `engine::conditions::current` has them all.
    pub fn conditions(&self) -> Vec<Condition> {
        let condition =
            |it: &Status| if let StatusKind::Condition(it) = it.kind { Some(it) } else { None };
        self.statuses.iter().filter_map(condition).collect()
    }

    /// The creature whose shape they have taken, and on what terms.
    pub fn shape(&self) -> Option<(&Self, &Shape)> {
        self.statuses
            .iter()
            .find_map(|it| Some((it.creatures.first()?, it.effect()?.shape.as_ref()?)))
    }

    /// The sheet that has their size, speeds, AC and attacks.
    pub fn body(&self) -> &Profile {
        &self.shape().map_or(self, |it| it.0).profile
    }

    /// The sheet that has their training.
    pub fn mind(&self) -> &Profile {
        &self.shape().filter(|it| !it.1.keeps_mind).map_or(self, |it| it.0).profile
    }

    /// Their maximum before any effect.
    pub fn usual_max_hp(&self) -> i32 {
        self.shape().filter(|it| it.1.hp == ShapeHp::Shapes).map_or(self, |it| it.0).profile.max_hp
    }

    pub fn creature_type(&self) -> CreatureType {
        self.monster.as_ref().map(|it| it.creature_type).unwrap_or_default()
    }

    pub fn is_immune_to(&self, condition: Condition) -> bool {
        self.monster
            .as_ref()
            .is_some_and(|monster| monster.condition_immunities.contains(&condition))
    }

    pub fn is_foe(&self) -> bool {
        self.monster.as_ref().is_some_and(|monster| !monster.ally)
    }

    /// Whether the DM has picked them out for the rule with this key.
    pub fn is_chosen_for(&self, rule: &str) -> bool {
        self.tallies.keys().any(|key| key.strip_prefix(Self::CHOSEN) == Some(rule))
    }

    pub fn proficiency(&self) -> i32 {
        self.monster.as_ref().map_or(self.profile.proficiency(), |monster| monster.proficiency())
    }

    pub fn inventory_mut(&mut self) -> &mut Inventory {
        Rc::make_mut(&mut self.inventory)
    }
}

/// The numbers on the character sheet, before any effect.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Profile {
    pub name: String,
    pub classes: Vec<Class>,
    /// In the order of `Ability`.
    pub scores: [i32; 6],
    pub size: Size,
    pub powerful_build: bool,
    /// In the order of `Movement`; 0 where they have none.
    pub speeds: [Feet; 5],
    pub armor_class: i32,
    /// How much of the AC came from armor and a shield, once those have changed. Until then the AC
    /// is taken to count whatever they have on.
    #[serde(default, skip_serializing_if = "is_default")]
    pub armor_counted: Option<i32>,
    pub max_hp: i32,
    /// As the player called it out. Otherwise it follows from Wisdom and proficiency.
    pub passive_perception: Option<i32>,
    pub saves: Vec<Ability>,
    pub skills: Vec<Skill>,
    pub expertise: Vec<Skill>,
    pub tools: Vec<String>,
    pub tool_expertise: Vec<String>,
    pub bonuses: Vec<Bonus>,
    /// Points lost from each score, which rests may restore.
    #[serde(default, skip_serializing_if = "is_default")]
    pub drained: [i32; 6],
    #[serde(default, skip_serializing_if = "is_default")]
    pub resistances: Vec<DamageType>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub immunities: Vec<DamageType>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub vulnerabilities: Vec<DamageType>,
    /// Beyond those that their weapons give them.
    #[serde(default, skip_serializing_if = "is_default")]
    pub attacks: Vec<Attack>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub languages: Vec<String>,
    /// The keys of those that they know or have prepared.
    #[serde(default, skip_serializing_if = "is_default")]
    pub spells: Vec<String>,
    /// In place of what follows from their class and scores.
    #[serde(default, skip_serializing_if = "is_default")]
    pub spell_dc: Option<i32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub spell_attack: Option<i32>,
    /// A monster's traits and actions, or what a character has that no standard list does.
    #[serde(default, skip_serializing_if = "is_default")]
    pub activities: Vec<Rc<Activity>>,
    /// Their species, subclasses, feats and the like.
    #[serde(default, skip_serializing_if = "is_default")]
    pub picks: Vec<Pick>,
    /// Those that follow from the rest of the sheet. The others are as they were typed.
    #[serde(default, skip_serializing_if = "is_default")]
    pub worked_out: Vec<Total>,
    /// How far the HP that were rolled for their levels are above the average.
    #[serde(default, skip_serializing_if = "is_default")]
    pub hp_rolled: i32,
    /// The scores that a shape or an item puts in place of their own, or 0.
    #[serde(default, skip_serializing_if = "is_default")]
    pub altered: [i32; 6],
}

crate::keyed! {
pub enum Total {
ArmorClass = "ac" "AC",
MaxHp = "max-hp" "Maximum HP",
Speed = "speed" "Speed",
}
}

/// One thing that a character has chosen.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pick {
    /// The list that it is from, such as "species".
    pub among: String,
    /// That of a standard option, or else the name of one of the table's own.
    pub key: String,
}

impl Pick {
    pub fn new(among: &str, key: &str) -> Self {
        Self { among: among.into(), key: key.into() }
    }
}

impl Profile {
    pub fn named(name: &str) -> Self {
        Self {
            name: name.into(),
            classes: vec![Class::new("Adventurer", 1)],
            scores: [10; 6],
            size: Size::Medium,
            powerful_build: false,
            speeds: [30, 0, 0, 0, 0].map(Feet),
            armor_class: 10,
            armor_counted: None,
            max_hp: 10,
            passive_perception: None,
            saves: Vec::new(),
            skills: Vec::new(),
            expertise: Vec::new(),
            tools: Vec::new(),
            tool_expertise: Vec::new(),
            bonuses: Vec::new(),
            drained: [0; 6],
            resistances: Vec::new(),
            immunities: Vec::new(),
            vulnerabilities: Vec::new(),
            attacks: Vec::new(),
            languages: Vec::new(),
            spells: Vec::new(),
            spell_dc: None,
            spell_attack: None,
            activities: Vec::new(),
            picks: Vec::new(),
            worked_out: Vec::new(),
            hp_rolled: 0,
            altered: [0; 6],
        }
    }

    pub fn score(&self, ability: Ability) -> i32 {
        match self.altered[ability as usize] {
            0 => (self.scores[ability as usize] - self.drained[ability as usize]).max(0),
            altered => altered,
        }
    }

    pub fn works_out(&self, total: Total) -> bool {
        self.worked_out.contains(&total)
    }

    pub fn modifier(&self, ability: Ability) -> i32 {
        ability::modifier(self.score(ability))
    }

    pub fn speed(&self, movement: Movement) -> Feet {
        self.speeds[movement as usize]
    }

    /// The better of Strength and Dexterity, as a finesse weapon would allow.
    pub fn melee_ability(&self) -> Ability {
        let nimbler = self.score(Ability::Dexterity) > self.score(Ability::Strength);
        if nimbler { Ability::Dexterity } else { Ability::Strength }
    }

    /// The best of the three that spells are cast with.
    pub fn casting_ability(&self) -> Ability {
        let abilities = [Ability::Charisma, Ability::Wisdom, Ability::Intelligence];
        abilities.into_iter().max_by_key(|&ability| self.score(ability)).unwrap_or_default()
    }

    pub fn level(&self) -> i32 {
        self.classes.iter().map(|class| class.level).sum()
    }

    pub fn level_in(&self, kind: ClassKind) -> i32 {
        self.classes.iter().filter(|it| it.kind == Some(kind)).map(|it| it.level).sum()
    }

    pub fn hit_dice_left(&self) -> i32 {
        self.classes.iter().map(Class::dice_left).sum()
    }

    pub fn proficiency(&self) -> i32 {
        proficiency_at(self.level())
    }

    /// "Rogue 3 / Wizard 2".
    pub fn class_line(&self) -> String {
        let classes = self.classes.iter().map(|class| format!("{} {}", class.name, class.level));
        classes.collect::<Vec<_>>().join(" / ")
    }
}

pub fn proficiency_at(level: i32) -> i32 {
    2 + (level.max(1) - 1) / 4
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Class {
    #[serde(default)]
    pub id: ClassId,
    pub name: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub kind: Option<ClassKind>,
    pub level: i32,
    pub hit_die: i32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub dice_spent: i32,
    /// The armor that it trains them in, where a subclass makes that unusual.
    #[serde(default, skip_serializing_if = "is_default")]
    pub armor: Option<Vec<ItemKind>>,
}

impl Class {
    /// As the standard class that is in its name, or else with a d8.
    pub fn new(name: &str, level: i32) -> Self {
        use ClassKind::*;
        let kind = name.split(|it: char| !it.is_alphabetic()).find_map(ClassKind::read);
        let hit_die = match kind {
            Some(Barbarian) => 12,
            Some(Fighter | Paladin | Ranger) => 10,
            Some(Sorcerer | Wizard) => 6,
            _ => 8,
        };
        Self {
            id: ClassId::of(name),
            name: name.into(),
            kind,
            level,
            hit_die,
            dice_spent: 0,
            armor: None,
        }
    }

    /// It stays what it was, unless the new name says otherwise.
    pub fn renamed(self, name: &str) -> Self {
        let new = Self::new(name, self.level);
        let hit_die =
            if new.kind.is_some() && new.kind != self.kind { new.hit_die } else { self.hit_die };
        let id = if self.name.is_empty() { new.id } else { self.id };
        Self { id, name: new.name, kind: new.kind.or(self.kind), hit_die, ..self }
    }

    pub fn dice_left(&self) -> i32 {
        self.level - self.dice_spent
    }
}

/// A flat bonus from a feat, an item or a feature.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Bonus {
    pub to: BonusTarget,
    pub amount: i32,
    pub source: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Breath {
    /// Rounds' worth of air.
    pub used: i32,
    pub exerting: bool,
    pub choking: bool,
    pub rounds_without_air: i32,
    /// The levels that lack of air has caused, which breathing takes back.
    pub exhaustion: i32,
}
