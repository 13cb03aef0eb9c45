//! Whether every word of something written in the language is known, with the nearest if not.

use super::vocabulary;
use crate::campaign::Campaign;
use crate::engine::World;
use crate::game::language::{
    ActionKind, Activity, ConditionKey, Counted, Does, Given, Harm, Imposed, Mistake, Modifier,
    ModifierKind, Name, Piece, RollResult, Stat, Trigger, When,
};
use crate::game::{CampaignId, ClassKind, Condition, DamageType};
use crate::rulebook::Rulebook;
use crate::rules::health::injury_tables;
use crate::text::keyed::Keyed;
use crate::text::words::typos;
use std::rc::Rc;

type Words = Vec<String>;

fn keys<K: Keyed>() -> Words {
    K::NAMES.iter().map(|it| it.key.into()).collect()
}

/// "“fier” is not a type of damage. Did you mean “fire”?"
fn unknown(word: &str, kind: &str, known: Words) -> String {
    let slips = |it: &String| typos(&it.to_lowercase(), &word.to_lowercase());
    let nearest = known.into_iter().min_by_key(slips).filter(|it| 2 * slips(it) < word.len());
    let hint = nearest.map(|it| format!(" Did you mean “{it}”?")).unwrap_or_default();
    format!("“{}” is not {kind}.{hint}", crate::game::bounds::short(word))
}

fn of_mistake(world: &World, text: &str, mistake: &Mistake) -> String {
    let Mistake::Unknown(word) = mistake else {
        return format!("“{}” cannot be used, as {mistake}.", crate::game::bounds::short(text));
    };
    let typed = vocabulary::names(world).into_iter().filter_map(|it| vocabulary::typed(world, &it));
    let bare = Name::bare_words().map(|it| it.0.into());
    unknown(word, "a name that a formula knows", bare.chain(typed).collect())
}

fn condition_keys(world: &World) -> Words {
    let own = world.rulebook.own.iter().flat_map(|it| &it.conditions).map(|it| it.key.clone());
    own.chain(keys::<Condition>()).collect()
}

fn of_condition(world: &World, key: &str) -> Option<String> {
    let is_known = Condition::read(key).is_some() || world.rulebook.condition(key).is_some();
    (!is_known).then(|| unknown(key, "a condition", condition_keys(world)))
}

fn of_counted(world: &World, what: &Counted) -> Option<String> {
    let key = what.tracker().filter(|key| world.rulebook.tracker(key).is_none())?;
    let known = vocabulary::counted(world).iter().map(Counted::written).collect();
    Some(unknown(key, "a tracker, or anything else that is counted", known))
}

fn of_harm(world: &World, harm: &Harm) -> Option<String> {
    let Harm::Own(key) = harm else { return None };
    let known = || [keys::<DamageType>(), condition_keys(world)].concat();
    of_condition(world, key).map(|_| unknown(key, "a type of damage or a condition", known()))
}

fn of_name(world: &World, name: &Name) -> Option<String> {
    match (name, name.stat()) {
        (Name::Setting(key), _) if world.setting(key).is_none() => {
            let settings = world.rules.iter().flat_map(|it| it.all_settings());
            let names = vocabulary::names(world).into_iter().map(|it| it.key());
            let known = names.chain(settings.map(|it| it.key.into())).collect();
            Some(unknown(key, "a name that a formula knows", known))
        }
        (_, Some(Stat::Counted(what))) => of_counted(world, what),
        (_, Some(Stat::Immune(harm))) => of_harm(world, harm),
        _ => None,
    }
}

fn of_action(world: &World, does: &Does) -> Option<String> {
    let injury = |key: &String| {
        let all = injury_tables::TABLES.iter().flat_map(|it| it.kinds()).map(|it| it.key.into());
        injury_tables::kind(key).is_none().then(|| unknown(key, "an injury", all.collect()))
    };
    match does {
        Does::Misread(it) if it.kind == ActionKind::Make => {
            Some(unknown(&it.subject, "an outcome", keys::<RollResult>()))
        }
        Does::Misread(it) => Some(unknown(&it.subject, "a type of damage", keys::<DamageType>())),
        Does::Change { what, .. } | Does::Set { what, .. } => of_counted(world, what),
        Does::Impose { what: Imposed::Condition(ConditionKey::Own(key)), .. }
        | Does::Cure { what: Some(ConditionKey::Own(key)) } => of_condition(world, key),
        Does::RollOn { table } if world.rulebook.own_table(table).is_none() => {
            let all = world.rulebook.own.iter().flat_map(|it| &it.tables);
            Some(unknown(table, "a table", all.map(|it| it.key.clone()).collect()))
        }
        Does::Injury { key, instead } => injury(key).or_else(|| injury(&instead.as_ref()?.1)),
        _ => None,
    }
}

fn of_modifier(world: &World, Modifier { kind, subject, .. }: &Modifier) -> Option<String> {
    match kind {
        ModifierKind::Immune => of_harm(world, subject),
        ModifierKind::Suspends if !matches!(subject, Harm::Condition(_)) => {
            Some(unknown(subject.key(), "a standard condition", keys::<Condition>()))
        }
        _ if kind.has_damage_type() && subject.damage_type().is_none() => {
            Some(unknown(subject.key(), "a type of damage", keys::<DamageType>()))
        }
        _ => None,
    }
}

fn of_step(world: &World, step: &Trigger) -> Option<String> {
    let of_cue = match step.when {
        When::Reaches => of_counted(world, &Counted::Tracker(step.subject.clone())),
        When::Gains if Condition::read(&step.subject).is_none() => {
            Some(unknown(&step.subject, "a standard condition", keys::<Condition>()))
        }
        _ => None,
    };
    of_cue.or_else(|| of_counted(world, step.spends.as_ref()?))
}

/// The first word in it that is not known, or the first formula that cannot be used, as a sentence.
pub fn flaw(world: &World, piece: Piece) -> Option<String> {
    let of = |piece| match piece {
        Piece::Formula(it) => Some(of_mistake(world, it.text(), it.mistake()?)),
        Piece::OnlyIf(it) => Some(of_mistake(world, it.text(), it.mistake()?)),
        Piece::Action(it) => of_action(world, &it.does),
        Piece::Modifier(it) => of_modifier(world, it),
        Piece::Step(it) => of_step(world, it),
        _ => None,
    };
    let of_names = || piece.names().into_iter().find_map(|it| of_name(world, it));
    piece.all().into_iter().find_map(of).or_else(of_names)
}

/// Where a formula stands, which decides the names that have a meaning in it.
#[derive(Clone, Copy, PartialEq)]
pub enum Context {
    /// Only what is always known: the creature's own numbers, and the clock.
    Plain,
    Trigger {
        cue: When,
        has_save: bool,
        follows_damage: bool,
    },
    /// A modifier that lasts, and may bear on an attack.
    Effect,
    Threshold,
    Activity,
}

impl Context {
    pub fn at(cue: When) -> Self {
        Self::Trigger { cue, has_save: false, follows_damage: false }
    }

    pub fn knows(self, name: &Name) -> bool {
        use Given::*;
        let is_among = |all: &[Given]| all.iter().any(|&it| *name == it.into());
        match self {
            _ if !matches!(name, Name::Detail(_) | Name::Other(_)) => true,
            Self::Plain => false,
            Self::Trigger { cue, has_save, follows_damage } => {
                cue.knows(name)
                    || (has_save && is_among(&[Natural, Total, PassedBy, FailedBy]))
                    || (follows_damage && is_among(&[Dealt, Dropped]))
            }
            Self::Effect => {
                matches!(name, Name::Other(_))
                    || is_among(&[Melee, Ranged, Weapon, Unarmed, TwoHanded, OffHand, Critical])
            }
            Self::Threshold => is_among(&[Value]),
            Self::Activity => true,
        }
    }
}

/// As `flaw`, for what is being typed. By then the content has loaded, so effects are checked too.
pub fn typing_flaw(world: &World, piece: Piece, context: Context) -> Option<String> {
    let effects = || {
        let theirs = world.creatures().flat_map(|it| &it.profile.activities);
        let features = ClassKind::ALL.iter().flat_map(|&it| world.features(Some(it)));
        let activities = world.spells().chain(theirs).chain(features.map(|it| &it.activity));
        let mut keys = Vec::from_iter(activities.flat_map(|it| effect_keys(it)));
        keys.extend(condition_keys(world));
        keys
    };
    let of_effect = |name: &Name| {
        let Some(Stat::Under(key)) = name.stat() else { return None };
        let known = effects();
        (!known.contains(key)).then(|| unknown(key, "an effect", known))
    };
    let out_of_place = |name: &Name| {
        let word = || vocabulary::typed(world, name).unwrap_or_else(|| name.key());
        (!context.knows(name)).then(|| format!("“{}” has no meaning here.", word()))
    };
    let of_name = |name| out_of_place(name).or_else(|| of_effect(name));
    flaw(world, piece).or_else(|| piece.names().into_iter().find_map(of_name))
}

/// Its own key, which marks whoever it lasts on, and those of the effects in it.
pub fn effect_keys(activity: &Activity) -> Words {
    let key = |piece| if let Piece::Effect(it) = piece { Some(it.key.clone()) } else { None };
    let effects = Piece::Activity(activity).all().into_iter().filter_map(key);
    effects.chain([activity.key.clone()]).collect()
}

/// Switches off each rule that has a flaw, so that a rulebook from a file or an older release opens.
pub fn set_aside_flawed(book: &mut Rulebook) {
    let world =
        crate::rules::world(Campaign { rulebook: book.clone(), ..Campaign::new(CampaignId::NONE) });
    for (index, rule) in world.rulebook.own.iter().enumerate() {
        if !rule.off && flaw(&world, Piece::Rule(rule)).is_some() {
            Rc::make_mut(&mut book.own)[index].off = true;
        }
    }
}

/// Something that is kept, but out of play for a flaw.
#[derive(Clone, PartialEq)]
pub struct Alert {
    pub name: String,
    pub flaw: String,
}

impl std::fmt::Display for Alert {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "“{}” is switched off until it is mended. {}", self.name, self.flaw)
    }
}

/// Those of the table's rules, tables and formulas, and of what it has written for its creatures.
pub fn alerts(world: &World) -> Vec<Alert> {
    let (book, mut all) = (&world.rulebook, Vec::new());
    let mut add = |name: &str, piece| {
        all.extend(flaw(world, piece).map(|flaw| Alert { name: name.into(), flaw }))
    };
    book.own.iter().for_each(|it| add(&it.name, Piece::Rule(it)));
    book.tables.iter().for_each(|(_, it)| add(&it.name, Piece::Table(it)));
    for setting in book.changed_keys().filter_map(|key| world.setting(key)) {
        book.formula(setting).into_iter().for_each(|it| add(setting.label, Piece::Formula(it)));
    }
    for creature in world.characters.iter().chain(world.own_monsters.iter()) {
        for it in &creature.profile.activities {
            add(&format!("{}'s {}", creature.name(), it.name), Piece::Activity(it));
        }
    }
    all
}
