//! The numbers on a sheet that follow from the rest of it: an AC, a maximum of HP and a speed that
//! nobody has typed, and the scores that a shape or an item sets.
//!
//! They are stored, so that a sheet is whole wherever it goes, and worked out again after each
//! command that changes their owner.

use super::{Play, Step, World};
use crate::campaign::Character;
use crate::campaign::character::{Class, Total};
use crate::campaign::inventory::{Armor, Item, ItemKind};
use crate::content::catalog;
use crate::game::language::ModifierKind;
use crate::game::{Ability, CreatureId, Feet, Movement, limits};
use crate::text::keyed::Keyed;

/// Each part of a total, with where it comes from.
pub type Terms = Vec<(String, i32)>;

pub fn sum(terms: &Terms) -> i32 {
    terms.iter().map(|it| it.1).sum()
}

/// "Chain Mail 16, Shield +2".
pub fn explain(terms: &Terms) -> String {
    let term = |(at, (source, amount)): (usize, &(String, i32))| match at {
        0 => format!("{source} {amount}"),
        _ => format!("{source} {}", crate::text::words::signed(*amount)),
    };
    Vec::from_iter(terms.iter().enumerate().map(term)).join(", ")
}

pub fn armor_numbers(suit: &Item) -> Option<Armor> {
    suit.armor.or_else(|| catalog::of(suit)?.armor())
}

/// The AC of what they wear, and what Dexterity adds to it. A suit of no known make counts as the
/// poorest of its kind.
fn armor(character: &Character) -> Terms {
    let dexterity = character.profile.modifier(Ability::Dexterity);
    let suit = character.inventory.worn_armor().and_then(|suit| {
        let poorest = || catalog::WARES.iter().find(|ware| ware.kind == suit.kind)?.armor();
        let agility = match suit.kind {
            ItemKind::LightArmor => dexterity,
            ItemKind::MediumArmor => dexterity.min(2),
            _ => 0,
        };
        Some((&*suit.name, armor_numbers(suit).or_else(poorest)?.armor_class, agility))
    });
    let (name, base, agility) = suit.unwrap_or(("No armor", 10, dexterity));
    vec![(name.into(), base), (Ability::Dexterity.label().into(), agility)]
}

fn shield(character: &Character) -> i32 {
    let is_held = |it: &Item| it.kind == ItemKind::Shield && !it.dropped && it.magic.boon.is_none();
    2 * i32::from(character.inventory.contents(None).any(is_held))
}

/// Their AC by armor, shield and Dexterity alone.
pub fn worn_armor_class(character: &Character) -> i32 {
    sum(&armor(character)) + shield(character)
}

/// What their features add of this kind.
fn from_features(world: &World, character: &Character, kind: ModifierKind) -> Terms {
    let mut terms = Terms::new();
    for (feature, level) in world.features_of(&character.profile) {
        let details = feature.details(level);
        let numbers = world.numbers(character, &details);
        let holding =
            feature.totals.iter().filter(|it| it.kind == kind && it.only_if.holds(&numbers));
        let amounts = holding.filter_map(|it| it.amount.least(&numbers));
        terms.extend(amounts.map(|amount| (feature.activity.name.clone(), amount)));
    }
    terms
}

pub fn average_roll(class: &Class) -> i32 {
    class.hit_die / 2 + 1
}

/// The first level has the whole die and the others its average, and no level brings less than 1.
fn hit_dice(character: &Character) -> Terms {
    let profile = &character.profile;
    let (constitution, mut dice, mut total) = (profile.modifier(Ability::Constitution), 0, 0);
    for (index, class) in profile.classes.iter().enumerate() {
        for level in 0..class.level {
            let roll = if (index, level) == (0, 0) { class.hit_die } else { average_roll(class) };
            (dice, total) = (dice + roll, total + (roll + constitution).max(1));
        }
    }
    vec![
        ("Hit Dice".into(), dice + profile.hp_rolled),
        (Ability::Constitution.label().into(), total - dice),
    ]
}

/// That of their species, with its name.
pub fn inborn_speed(world: &World, character: &Character) -> (String, i32) {
    let features = world.features_of(&character.profile).into_iter();
    let inborn = features.filter_map(|(it, _)| Some((it.activity.name.clone(), it.gives.speed?)));
    inborn.max_by_key(|it| it.1).unwrap_or(("Usual".into(), 30))
}

/// What a total would be if it were worked out, whether or not it is.
pub fn terms(world: &World, character: &Character, total: Total) -> Terms {
    let (mut terms, added) = match total {
        Total::ArmorClass => {
            let unarmored = from_features(world, character, ModifierKind::LeastArmorClass);
            let best =
                unarmored.into_iter().map(|it| vec![it]).chain([armor(character)]).max_by_key(sum);
            let shield = ("Shield".into(), shield(character));
            (best.into_iter().flatten().chain([shield]).collect(), ModifierKind::ArmorClass)
        }
        Total::MaxHp => (hit_dice(character), ModifierKind::MaxHp),
        Total::Speed => (vec![inborn_speed(world, character)], ModifierKind::Speed),
    };
    terms.extend(from_features(world, character, added));
    terms.retain(|it| it.1 != 0);
    terms
}

pub fn on_the_sheet(character: &Character, total: Total) -> i32 {
    match total {
        Total::ArmorClass => character.profile.armor_class,
        Total::MaxHp => character.profile.max_hp,
        Total::Speed => character.profile.speed(Movement::Walk).0 as i32,
    }
}

/// Within its limits.
pub fn set(character: &mut Character, total: Total, number: i32) {
    let profile = &mut character.profile;
    match total {
        Total::ArmorClass => profile.armor_class = number.clamp(0, limits::ARMOR_CLASS),
        Total::MaxHp => profile.max_hp = number.clamp(1, limits::HIT_POINTS),
        Total::Speed => profile.speeds[0] = Feet(number.into()).clamp(Feet::ZERO, limits::SPEED),
    }
}

/// As they are in their own shape, with the scores that their items set.
pub fn unshaped(world: &World, character: &Character) -> Character {
    let mut own = character.clone();
    own.statuses.retain(|it| it.effect().is_none_or(|it| it.shape.is_none()));
    own.profile.altered = [0; 6];
    own.profile.altered = raised(world, &own, [0; 6]);
    own
}

/// `scores` are those that they would otherwise have, or 0 for their own.
fn raised(world: &World, character: &Character, mut scores: [i32; 6]) -> [i32; 6] {
    let own = |at: usize| character.profile.scores[at] - character.profile.drained[at];
    for (least, modifier) in world.amounts(character, ModifierKind::LeastScore) {
        let at = modifier.ability.unwrap_or_default().index();
        if least > if scores[at] > 0 { scores[at] } else { own(at) } {
            scores[at] = least.min(limits::SCORE);
        }
    }
    scores
}

/// Brings the stored numbers up to date. Current HP rise with the maximum.
pub fn work_out(world: &World, character: &mut Character) {
    let own = unshaped(world, character);
    for &total in &own.profile.worked_out {
        set(character, total, sum(&terms(world, &own, total)));
    }
    if character.hp > 0 && character.usual_max_hp() == character.profile.max_hp {
        character.hp += (character.profile.max_hp - own.profile.max_hp).max(0);
    }
    character.profile.armor_counted.take_if(|_| own.profile.works_out(Total::ArmorClass));
    character.profile.altered = match character.shape() {
        Some((shape, terms)) => {
            let mut scores = shape.profile.scores;
            scores[if terms.keeps_mind { Ability::Intelligence.index() } else { 6 }..].fill(0);
            raised(world, character, scores)
        }
        None => own.profile.altered,
    };
}

/// Has their Hit Dice account for the maximum that they have, if that is worked out.
pub fn keep_max_hp(world: &World, character: &mut Character, otherwise: i32) {
    character.profile.hp_rolled = otherwise;
    if character.profile.works_out(Total::MaxHp) {
        let usual = sum(&terms(world, &unshaped(world, character), Total::MaxHp));
        character.profile.hp_rolled += character.profile.max_hp - usual;
    }
}

pub fn refresh(play: &mut Play, who: CreatureId) -> Step {
    if play.world.missing_file().is_none() {
        let mut character = play.character(who)?.clone();
        work_out(&play.world, &mut character);
        *play.character_mut(who)? = character;
    }
    Ok(())
}

/// After every command.
pub fn follow(play: &mut Play, before: &World) -> Step {
    let is_new_edition = before.rulebook.edition() != play.book().edition();
    let may_differ = |new: &&Character| {
        before.character(new.id).is_none_or(|old| {
            is_new_edition
                || (&old.statuses, &old.inventory) != (&new.statuses, &new.inventory)
                || new.monster.is_none() && old.profile != new.profile
        })
    };
    let changed: Vec<CreatureId> =
        play.world.creatures().filter(may_differ).map(|it| it.id).collect();
    changed.into_iter().try_for_each(|who| refresh(play, who))
}
