//! A monster's stat block, as the standard ones are written and as a pasted one is read.

mod counters;
mod wanted;

pub use counters::{add_counters, counter_of, counters_for, replace_activity, tie_counters};
pub use wanted::Wanted;

use super::library::lines;
use super::slots;
use crate::campaign::character::{Bonus, Class};
use crate::campaign::health::{Counter, Role};
use crate::campaign::monster::{Monster, Trait};
use crate::campaign::weapon::Attack;
use crate::campaign::{Character, Profile};
use crate::game::CreatureType;
use crate::game::effect::BonusTarget;
use crate::game::language::Activity;
use crate::game::{Ability, Condition, CreatureId, DamageType, Feet, Scope, Size, Skill, limits};
use crate::text::keyed::Keyed;
use crate::text::words::slug;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct StatBlock {
    pub name: String,
    pub size: Size,
    #[serde(rename = "type")]
    pub creature_type: CreatureType,
    pub alignment: String,
    pub cr: String,
    pub xp: i32,
    pub ac: i32,
    pub initiative: Option<i32>,
    pub hp: i32,
    /// How many, and their sides.
    pub hit_dice: (i32, i32),
    /// In the order of `Movement`.
    pub speeds: [Feet; 5],
    pub hovers: bool,
    pub scores: [i32; 6],
    /// Whole bonuses, as they are printed.
    pub saves: BTreeMap<Ability, i32>,
    pub skills: BTreeMap<Skill, i32>,
    pub senses: String,
    pub passive: Option<i32>,
    pub languages: Vec<String>,
    pub resists: Vec<DamageType>,
    pub immune: Vec<DamageType>,
    pub vulnerable: Vec<DamageType>,
    pub condition_immune: Vec<Condition>,
    pub exhaustion_immune: bool,
    pub legendary_uses: i32,
    /// From level 1 up.
    pub slots: Vec<i32>,
    pub attacks: Vec<Attack>,
    pub activities: Vec<Activity>,
}

thread_local! {
    /// The traits that many monsters share, which a stat block need only name.
    static COMMON: Vec<Activity> = lines(include_str!("../../data/traits.jsonl"));
    static KNOWN: &'static [Activity] = {
        let activity = |it: &Trait| common_trait(it.label()).unwrap_or_default().completed();
        Vec::from_iter(Trait::ALL.iter().map(activity)).leak()
    };
}

pub fn common_trait(name: &str) -> Option<Activity> {
    COMMON.with(|all| all.iter().find(|it| slug(&it.name) == slug(name)).cloned())
}

/// What a trait does that a monster has only by its name.
pub fn known_trait(known: Trait) -> &'static Activity {
    KNOWN.with(|all| &all[known.index()])
}

fn completed(mut own: Activity) -> Activity {
    if let Some(common) = common_trait(&own.name).filter(|_| own.text.is_empty()) {
        (own.text, own.passive) = (common.text, own.passive.or(common.passive));
    }
    own.completed()
}

impl StatBlock {
    /// "CR 1/4 fey, AC 15, 10 HP".
    pub fn summary(&self) -> String {
        format!("CR {} {}, AC {}, {} HP", self.cr, self.creature_type.key(), self.ac, self.hp)
    }

    pub fn casts_spells(&self) -> bool {
        self.activities.iter().any(|it| !it.casts.is_empty())
    }

    /// What the printed bonuses have beyond the modifiers. Perception comes with the passive score.
    fn bonuses(&self, profile: &Profile) -> Vec<Bonus> {
        let saves = self.saves.iter().map(|(&it, &total)| (Scope::Save(it), it, total));
        let skills =
            self.skills.iter().filter(|it| *it.0 != Skill::Perception || self.passive.is_none());
        let skills = skills.map(|(&it, &total)| (Scope::Skill(it), it.ability(), total));
        let initiative =
            self.initiative.map(|total| (Scope::Initiative, Ability::Dexterity, total));
        let bonus = |(scope, ability, total): (Scope, Ability, i32)| Bonus {
            to: BonusTarget::Rolls(scope),
            amount: total - profile.modifier(ability),
            source: "stat block".into(),
        };
        saves.chain(skills).chain(initiative).map(bonus).filter(|it| it.amount != 0).collect()
    }

    pub fn monster(&self) -> Character {
        let (it, (level, hit_die)) = (self.clone(), self.hit_dice);
        let mut profile = Profile {
            classes: vec![Class { hit_die, ..Class::new("Monster", level) }],
            size: it.size,
            armor_class: it.ac,
            max_hp: it.hp,
            scores: it.scores,
            speeds: it.speeds,
            passive_perception: it.passive,
            languages: it.languages,
            resistances: it.resists,
            immunities: it.immune,
            vulnerabilities: it.vulnerable,
            attacks: it.attacks,
            activities: it.activities.into_iter().map(|it| completed(it).into()).collect(),
            ..Profile::named(&it.name)
        };
        profile.bonuses = self.bonuses(&profile);
        for attack in &mut profile.attacks {
            attack.key = slug(&attack.name);
            attack.riders.iter_mut().for_each(|step| step.complete(&attack.key, &attack.name));
        }
        let leveled = (1..).zip(it.slots).filter(|(_, most)| *most > 0);
        let mut counters: Vec<Counter> =
            leveled.map(|(level, most)| slots::counter(Role::Slots(level), most)).collect();
        profile.activities.iter().for_each(|activity| add_counters(&mut counters, activity));
        let legendary =
            counters.iter_mut().filter(|counter| counter.name == Counter::LEGENDARY_ACTIONS);
        legendary
            .filter(|_| it.legendary_uses > 0)
            .for_each(|counter| counter.most = it.legendary_uses);
        let monster = Monster {
            kind: it.name,
            creature_type: it.creature_type,
            alignment: it.alignment,
            challenge: it.cr,
            xp: it.xp,
            senses: it.senses,
            condition_immunities: it.condition_immune,
            immune_to_exhaustion: it.exhaustion_immune,
            hovers: it.hovers,
            ..Monster::default()
        };
        Character {
            counters,
            monster: Some(monster.identified().into()),
            ..Character::new(CreatureId::NONE, profile)
        }
    }
}

/// A monster of which only the name and the HP are known.
pub fn improvised(name: &str, max_hp: i32) -> Character {
    // A d8 with a point of Constitution averages 5.5, which is all that there is to go on.
    let hit_dice = (max_hp * 2 / 11).clamp(1, limits::LEVEL);
    let classes = vec![Class::new("Monster", hit_dice)];
    Character {
        monster: Some(Box::new(Monster { kind: name.into(), ..Monster::default() }.identified())),
        ..Character::new(CreatureId::NONE, Profile { max_hp, classes, ..Profile::named(name) })
    }
}
