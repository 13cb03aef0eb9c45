//! The bounds of fights, monsters and weapons.

use super::valid_creature;
use crate::campaign::fight::{Fight, Scene};
use crate::campaign::monster::{Feature, Monster};
use crate::campaign::weapon::{Attack, Weapon};
use crate::campaign::{Campaign, Character};
use crate::game::bounds::{Verdict, at_most, between, either_way, name, text};
use crate::game::damage::read_damage;
use crate::game::limits;

fn modifier(what: &str, value: i32) -> Verdict {
    either_way(what, value, limits::MODIFIER)
}

pub fn damage(dice: &str) -> Verdict {
    if dice.is_empty() {
        return Ok(());
    }
    text(dice, limits::NAME_LENGTH)?;
    read_damage(dice).map(drop).map_err(|problem| format!("Damage {problem}."))
}

pub fn valid_attack(attack: &Attack) -> Verdict {
    name(&attack.name)?;
    modifier("An attack bonus", attack.to_hit)?;
    text(&attack.text, limits::PASSAGE_LENGTH)?;
    [&attack.key, &attack.reach, attack.only_if.text()]
        .iter()
        .try_for_each(|it| text(it, limits::TEXT_LENGTH))?;
    at_most("riders", attack.riders.len(), limits::ACTIONS)?;
    attack.riders.iter().try_for_each(crate::game::language::validity::trigger)?;
    damage(&attack.damage)
}

pub fn valid_weapon(weapon: &Weapon) -> Verdict {
    modifier("A weapon's bonus", weapon.bonus)?;
    between("A weapon's HP", weapon.most_hp.unwrap_or(1), 1, limits::HIT_POINTS)?;
    between("A weapon's damage", weapon.hp_lost, 0, limits::QUANTITY)?;
    damage(&weapon.damage)
}

fn valid_feature(feature: &Feature) -> Verdict {
    name(&feature.name)?;
    text(&feature.text, limits::TEXT_LENGTH)?;
    modifier("A DC", feature.dc.unwrap_or(0))?;
    damage(&feature.damage)
}

pub fn valid_monster(monster: &Monster) -> Verdict {
    name(&monster.kind)?;
    text(&monster.challenge, 4)?;
    between("XP", monster.xp, 0, limits::XP)?;
    [&monster.senses, &monster.actions, &monster.traits, &monster.notes]
        .into_iter()
        .try_for_each(|words| text(words, limits::TEXT_LENGTH))?;
    at_most("bloodied traits and death throes", monster.features.len(), limits::LIST)?;
    monster.features.iter().try_for_each(valid_feature)
}

pub fn is_monster(creature: &Character) -> Verdict {
    if creature.monster.is_some() {
        Ok(())
    } else {
        Err("A character is among the monsters.".into())
    }
}

fn valid_scene(scene: &Scene) -> Verdict {
    name(&scene.name)?;
    super::valid_inventory(&scene.loot)?;
    text(&scene.aloud, limits::PASSAGE_LENGTH)?;
    [&scene.notes, &scene.scenery, &scene.lair]
        .into_iter()
        .try_for_each(|words| text(words, limits::TEXT_LENGTH))
}

fn valid_fight(campaign: &Campaign, fight: &Fight) -> Verdict {
    valid_scene(&fight.scene)?;
    between("XP", fight.banked_xp, 0, limits::XP)?;
    between("The round", fight.round, 0, limits::QUANTITY)?;
    at_most("monsters in a fight", fight.monsters.len(), limits::MONSTERS)?;
    at_most("places in a fight", fight.order.len(), limits::MONSTERS + limits::CHARACTERS + 1)?;
    fight.monsters.iter().try_for_each(is_monster)?;
    let named = fight.members();
    let is_placed_once = |who| named.iter().filter(|&&other| other == who).count() == 1;
    let is_in_order = fight.turn < fight.order.len().max(1)
        && named.iter().all(|&who| is_placed_once(who))
        && fight.monsters.iter().all(|monster| is_placed_once(monster.id));
    for place in &fight.order {
        between("Initiative", place.initiative.unwrap_or(0), -9999, 9999)?;
    }

    fight.prompts.iter().try_for_each(|prompt| valid_feature(&prompt.feature))?;
    if is_in_order && named.iter().all(|&who| campaign.character(who).is_some()) {
        Ok(())
    } else {
        Err("The turn order does not match who is in the fight.".into())
    }
}

pub fn valid_combat(campaign: &Campaign, sound: Option<&Campaign>) -> Verdict {
    between("Encounters", campaign.milestones.encounters, 0, limits::QUANTITY)?;
    if sound.is_none_or(|it| {
        (&it.prepared, &it.own_monsters) != (&campaign.prepared, &campaign.own_monsters)
    }) {
        valid_preparations(campaign)?;
    }
    campaign.fight.iter().try_for_each(|fight| valid_fight(campaign, fight))
}

fn valid_preparations(campaign: &Campaign) -> Verdict {
    at_most("prepared fights", campaign.prepared.len(), limits::PREPARED_FIGHTS)?;
    at_most("monsters of your own", campaign.own_monsters.len(), limits::OWN_MONSTERS)?;
    let mut patterns: Vec<&Character> = campaign.own_monsters.iter().collect();
    for prepared in campaign.prepared.iter() {
        valid_scene(&prepared.scene)?;
        for foes in &prepared.foes {
            between("The number of monsters", foes.count, 1, limits::MONSTERS as i64)?;
            patterns.push(&foes.monster);
        }
    }
    patterns
        .into_iter()
        .try_for_each(|pattern| is_monster(pattern).and_then(|()| valid_creature(pattern)))
}
