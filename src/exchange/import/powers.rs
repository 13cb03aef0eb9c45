//! Spells, attacks and class counters, as either format gives them.

use super::Imported;
use crate::campaign::health::Counter;
use crate::campaign::inventory::{Item, ItemKind};
use crate::campaign::weapon::{Attack, AttackKind};
use crate::content::bestiary::counter_of;
use crate::content::features;
use crate::game::damage::read_damage;
use crate::game::language::{Activity, Duration, Grant, School, Spell, Takes};
use crate::game::{ClassKind, include, limits};
use crate::rulebook::Edition;
use crate::rules::gear::weapons;
use crate::text::keyed::Keyed;
use crate::text::words::slug;

/// A line for both editions and one for each alone, so that importing need not wait for the spells.
const KEYS: &str = include_str!("spell-keys.txt");

/// The standard rules leave these names off their spells.
const WIZARDS: &str =
    "drawmijs evards leomunds melfs mordenkainens otilukes ottos rarys tashas tensers";

pub struct Known {
    pub name: String,
    pub level: i32,
    pub school: String,
    pub takes: Takes,
    pub concentration: bool,
    pub ritual: bool,
    /// In the unit that follows, such as "hour".
    pub lasts: (i32, String),
    pub prepared: bool,
    /// If it takes no slot: its uses a day, or 0 for at will, and how many are spent.
    pub free: Option<(i32, i32)>,
}

pub fn standard_key(name: &str, edition: Option<Edition>) -> Option<&'static str> {
    let whole = slug(name.split('(').next().unwrap_or_default());
    let key = match (whole.as_str(), whole.split_once('-')) {
        ("bigbys-hand", _) => "arcane-hand",
        ("mordenkainens-sword", _) => "arcane-sword",
        ("nystuls-magic-aura", _) => "arcanists-magic-aura",
        (_, Some((owner, rest))) if WIZARDS.split(' ').any(|it| it == owner) => rest,
        (key, _) => key,
    };
    let lines = KEYS.lines().filter_map(|line| line.split_once(": "));
    let lines = lines.filter(|it| it.0 == "both" || Some(it.0) == edition.map(Keyed::key));
    lines.flat_map(|it| it.1.split(' ')).find(|it| *it == key)
}

/// The one spell whose key begins so, but for its hyphens.
pub fn key_beginning(start: &str) -> Option<&'static str> {
    let start = start.trim_end_matches('0').to_ascii_lowercase();
    let keys = || KEYS.lines().flat_map(|it| it.split(' ').skip(1));
    let whole = keys().find(|key| key.replace('-', "") == start);
    let begun = Vec::from_iter(keys().filter(|key| key.replace('-', "").starts_with(&start)));
    whole.or(begun.first().copied().filter(|_| begun.len() == 1))
}

impl Known {
    fn own(&self) -> Activity {
        let units = [("min", 1), ("hou", 60), ("day", 1440)];
        let unit = units.iter().find(|it| self.lasts.1.to_ascii_lowercase().starts_with(it.0));
        let minutes = unit.map(|it| (self.lasts.0.max(1) * it.1).min(limits::QUANTITY));
        let lasts = Duration { minutes, concentration: true, ..Duration::default() };
        let is_its = |it: &School| {
            self.school.get(..3).is_some_and(|start| {
                it.key().starts_with(&start.to_ascii_lowercase().replace("trs", "tra"))
            })
        };
        let school = School::ALL.iter().copied().find(is_its).unwrap_or_default();
        Activity {
            name: self.name.clone(),
            text: "Not a standard spell. The player has its text.".into(),
            imported: true,
            takes: self.takes,
            level: self.level.clamp(0, 9),
            spell: Some(Spell { school, ritual: self.ritual, ..Spell::default() }),
            lasts: Vec::from_iter(self.concentration.then_some(lasts)),
            ..Activity::default()
        }
    }
}

impl Imported {
    pub(super) fn add_spells(&mut self, mut all: Vec<Known>) {
        use ClassKind::*;
        let has =
            |kinds: &[ClassKind]| kinds.iter().any(|&it| self.character.profile.level_in(it) > 0);
        // Those who never prepare spells seldom mark them so.
        let prepares = has(&[Artificer, Cleric, Druid, Paladin, Wizard])
            && !has(&[Bard, Ranger, Sorcerer, Warlock]);
        let is_ready = |it: &Known| it.prepared || it.level == 0 || it.free.is_some() || !prepares;
        let idle = all.iter().filter(|it| !is_ready(it)).map(|it| it.name.clone());
        self.note("Spells left out, as they are not prepared", idle);
        all.retain(is_ready);
        let mut own = Vec::new();
        for spell in all.iter().take(limits::SPELLS) {
            let free = spell.free.filter(|it| spell.level > 0 || it.0 > 0);
            let mut activity = match (standard_key(&spell.name, self.edition), free) {
                (Some(key), None) => {
                    include(&mut self.profile().spells, key.into(), true);
                    continue;
                }
                (Some(key), Some((_, used))) if self.spend_granted(key, used) => continue,
                (Some(key), Some(_)) => Activity {
                    imported: true,
                    casts: vec![Grant { spell: key.into(), ..Grant::default() }],
                    ..Activity::default()
                },
                (None, _) => {
                    own.push(spell.name.clone());
                    spell.own()
                }
            };
            // They may know it for their slots as well, under its plain name.
            if let Some((uses, _)) = free {
                let stem: String = spell.name.chars().take(limits::NAME_LENGTH - 10).collect();
                activity.name = format!("{stem} (no slot)");
                activity.uses = uses.clamp(0, limits::MODIFIER);
            }
            let activity = activity.completed();
            if self.profile().activities.iter().all(|it| it.key != activity.key) {
                self.count(Counter::new(&activity.name, activity.uses), free.map_or(0, |it| it.1));
                self.profile().activities.push(activity.into());
            }
        }
        self.note("Spells that are not standard, which can be cast but roll nothing", own);
    }

    pub(super) fn count(&mut self, counter: Counter, used: i32) {
        let all = &mut self.character.counters;
        // Half of the list stays free for what their classes add as they join.
        let has_room = all.len() < limits::LIST / 2;
        if counter.most > 0 && has_room && all.iter().all(|it| it.name != counter.name) {
            all.push(Counter { used: used.clamp(0, counter.most), ..counter });
        }
    }

    /// Whether a standard feature of theirs casts this spell without a slot.
    fn spend_granted(&mut self, spell: &str, used: i32) -> bool {
        let held = features::held(&self.character.profile, self.edition());
        let granted = held.iter().find_map(|(feature, level)| {
            let mut grants = feature.activity.casts.iter();
            let grant = grants.find(|it| it.spell == spell && !it.slots && it.from <= *level)?;
            let counters = feature.counters(&self.character.profile, *level);
            Some(counters.into_iter().find(|it| it.id == counter_of(&feature.activity, grant)))
        });
        granted.map(|counter| counter.map(|it| self.count(it, used))).is_some()
    }

    pub(super) fn add_attack(
        &mut self,
        name: String,
        kind: AttackKind,
        to_hit: i32,
        damage: String,
    ) {
        let all = &mut self.profile().attacks;
        if all.iter().any(|it| it.name == name) {
            return;
        }
        let fits = all.len() < limits::LIST && to_hit.abs() <= limits::MODIFIER;
        if fits && damage.len() <= limits::NAME_LENGTH && read_damage(&damage).is_ok() {
            all.push(Attack { name, kind, to_hit, damage, ..Attack::default() });
        } else {
            self.note("An attack that could not be read", [name]);
        }
    }

    /// Only the catalog can call a weapon finesse, so any other needs an attack of its own.
    pub(super) fn add_finesse(&mut self, item: &Item) {
        if item.kind == ItemKind::MeleeWeapon && item.quantity > 0 && !weapons::is_finesse(item) {
            let profile = &self.character.profile;
            let bonus = profile.modifier(profile.melee_ability()) + item.weapon.bonus;
            let (dice, kind) = weapons::damage(item).split_once(' ').unwrap_or(("1d4", ""));
            let (to_hit, damage) = (bonus + profile.proficiency(), damage(dice, bonus, kind));
            self.add_attack(item.name.clone(), AttackKind::Melee, to_hit, damage);
        }
    }
}

/// "1d6+3 slashing".
pub fn damage(dice: &str, bonus: i32, kind: &str) -> String {
    let amount = match (dice, bonus) {
        ("", _) => bonus.max(0).to_string(),
        (_, 0) => dice.into(),
        _ => format!("{dice}{bonus:+}"),
    };
    format!("{amount} {kind}").trim_end().into()
}
