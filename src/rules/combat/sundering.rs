//! Attacking a weapon, whose damage lasts until it is repaired.

use super::attack::Strike;
use crate::campaign::inventory::Item;
use crate::engine::d20::Edge;
use crate::engine::{Chapter, Command, Play, Rule, Step, refuse};
use crate::game::damage::read_damage;
use crate::game::{DamageType, ItemId};
use crate::passages;
use crate::rulebook::Preset::{Broken, Everything};
use crate::rulebook::{Rulebook, Setting, number, switch};
use crate::rules::gear::weapons;
use serde::{Deserialize, Serialize};

static ON: Setting = switch("sundering", "Sundering weapons", &[Broken, Everything]);
static TOUGHNESS: Setting =
    number("sundering.hp", "Weapon HP for each point of its dice", 2).between(1, 20);

pub static RULE: Rule = Rule {
    id: "sundering",
    name: "Sundering",
    chapter: Chapter::Combat,
    tool: Some("encounter"),
    switch: Some(&ON),
    settings: &[&TOUGHNESS],
    passages: passages! {
        text "As an action, make any attack at disadvantage against the target's AC. A hit damages \
            one of their weapons.",
        text "A weapon's HP are {sundering.hp} times the most that its damage die can show. \
            Necrotic, poison and psychic damage do nothing to it, and a magic weapon takes half. \
            At 0 HP it is destroyed; short of that, a crafter can repair it.",
        ruling "Two dice are added up, and a versatile weapon goes by its one-handed die. Any \
            weapon in sight can be struck. It is one attack for the whole action, and the wielder \
            is unhurt.",
    },
    ..Rule::BASE
};

pub fn most_hp(book: &Rulebook, item: &Item) -> i32 {
    let dice = read_damage(weapons::damage(item)).unwrap_or_default();
    let highest = dice.first().map_or(1, |(dice, _)| dice.first_pool().range().1.max(1));
    item.weapon.most_hp.unwrap_or(highest as i32 * book.number(&TOUGHNESS))
}

/// A weapon that is still there has 1 HP at least, whatever became of its maximum.
pub fn hp(book: &Rulebook, item: &Item) -> i32 {
    (most_hp(book, item) - item.weapon.hp_lost).max(1)
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Sunder {
    pub strike: Strike,
    pub weapon: ItemId,
}

impl Sunder {
    pub fn new(mut strike: Strike, weapon: ItemId) -> Self {
        strike.added.extend(Edge::Disadvantage.effect("sundering"));
        Self { strike, weapon }
    }
}

impl Command for Sunder {
    fn run(&self, play: &mut Play) -> Step<String> {
        play.acts(self.strike.attacker)?;
        play.spend(self.strike.attacker, crate::campaign::fight::Spent::Attack)?;
        use DamageType::{Necrotic, Poison, Psychic};
        let target = play.living(self.strike.target)?;
        let Some(mut weapon) =
            weapons::worn(target).into_iter().find(|item| item.id == self.weapon).cloned()
        else {
            return refuse("That weapon is not in sight.");
        };
        let (attacker, named) =
            (play.name(self.strike.attacker), format!("{}'s {}", target.name(), weapon.name));
        let rolled = self.strike.roll_to_hit(play)?.rolled;
        if !rolled.passed {
            return Ok(format!("{attacker} misses {named}"));
        }
        let amounts = self
            .strike
            .roll_damage(play, rolled.natural == Some(20) || self.strike.always_critical)?;
        let harmful =
            amounts.iter().filter(|(_, kind)| !matches!(kind, Necrotic | Poison | Psychic));
        let harm =
            harmful.map(|(amount, _)| amount).sum::<i32>() / (1 + i32::from(weapon.weapon.magical));
        let (left, most) = (hp(play.book(), &weapon) - harm, most_hp(play.book(), &weapon));
        let inventory = play.character_mut(self.strike.target)?.inventory_mut();
        if left <= 0 {
            inventory.take(weapon.id, 1);
            return Ok(format!("{attacker} destroys {named}"));
        }
        weapon.weapon.hp_lost = most - left;
        inventory.replace_one(weapon);
        play.say(format!("{named} takes {harm} damage: {left} of {most} HP."));
        Ok(format!("{attacker} strikes {named}"))
    }
}
