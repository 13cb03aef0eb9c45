//! The dice of a hit: the weapon's own, and all that adds to them.

use super::attack::Strike;
use super::{area, averages, criticals, features};
use crate::campaign::Character;
use crate::campaign::fight::Spent;
use crate::dice::Dice;
use crate::engine::{Play, Severity, Step, World, hit_points};
use crate::game::damage::{read_damage, write_damage};
use crate::game::language::{Details, Given, ModifierKind};
use crate::game::{ActivityId, DamageDice, DamageType};
use crate::rules::gear::weapons;
use crate::rules::magic::rites;

impl Strike {
    /// Its own damage, as their grip and their fighting style make that.
    fn own_damage(&self, world: &World, attacker: &Character) -> DamageDice {
        let mut parts = read_damage(&self.attack.damage).unwrap_or_default();
        let (Some((dice, _)), Some(weapon)) = (
            parts.first_mut(),
            weapons::held_for(attacker, &self.attack).filter(|_| attacker.monster.is_none()),
        ) else {
            return parts;
        };
        if let Some(sides) = weapons::two_handed_die(weapon).filter(|_| self.in_two_hands) {
            *dice = dice.with_sides(sides);
        }
        if self.off_hand {
            *dice = dice.plus(-weapons::wielding(attacker, weapon).max(0));
        }
        for it in self.in_force(world, attacker, None, &self.details(attacker)) {
            match (it.modifier.kind, it.dice.map(|it| it.range().0)) {
                (ModifierKind::LeastWeaponDie, Some(least)) => *dice = dice.with_minimum(least),
                (ModifierKind::RerollsWeaponDie, Some(most)) => *dice = dice.with_rerolls(most),
                _ => {}
            }
        }
        parts
    }

    /// A weapon's own damage dice, without its modifier or any dice of a second type.
    pub(super) fn weapon_dice(&self, world: &World, attacker: &Character) -> Details {
        let damage = self.own_damage(world, attacker);
        let own = damage.first().filter(|_| !self.attack.kind.is_spell());
        let (count, sides) = own.and_then(|it| it.0.first_count_and_sides()).unwrap_or_default();
        Details::of(&[
            (Given::WeaponDice, count),
            (Given::WeaponDie, sides),
            (Given::WeaponMaximum, count * sides),
        ])
    }

    /// What the attacker's traits and blessings add to a hit, each with its source.
    pub fn additions(
        &self,
        world: &World,
        attacker: &Character,
        target: Option<&Character>,
        details: &Details,
    ) -> Vec<(String, DamageDice)> {
        let features = features::lasting(world, attacker, target).into_iter();
        let mut additions: Vec<_> = features
            .map(|it| (it.name.clone(), read_damage(&it.damage).unwrap_or_default()))
            .collect();
        let own = self
            .in_force(world, attacker, target, details)
            .into_iter()
            .filter(|it| it.modifier.kind == ModifierKind::Damage);
        let marks =
            target.iter().flat_map(|target| self.in_force(world, target, Some(attacker), details));
        for it in own.chain(marks.filter(|it| it.modifier.kind == ModifierKind::TakesExtra)) {
            additions.push((
                it.source.into(),
                Vec::from_iter(it.dice.map(|dice| (dice, it.modifier.damage_type()))),
            ));
        }
        additions.iter_mut().for_each(|(_, dice)| dice.retain(|it| it.0.range() != (0, 0)));
        additions.retain(|(_, dice)| !dice.is_empty() && !self.attack.damage.is_empty());
        if let Some(amount) = rites::radiant_damage(world, attacker, target, self.against_evil) {
            additions
                .push(("Their blessing".into(), vec![(Dice::flat(amount), DamageType::Radiant)]));
        }
        additions
    }

    /// The dice of a hit. Damage without a type takes the weapon's.
    pub fn damage(&self, world: &World, attacker: &Character, critical: bool) -> DamageDice {
        let mut parts = self.own_damage(world, attacker);
        let own_type = parts.first().map_or(DamageType::Untyped, |(_, kind)| *kind);
        parts.extend_from_slice(&self.extra);
        for (dice, kind) in self.additions.iter().flat_map(|it| it.1.clone()) {
            match (parts.first_mut(), dice.as_sum().filter(|it| it.0.is_empty()).map(|it| it.1)) {
                (Some((own, _)), Some(number))
                    if [own_type, DamageType::Untyped].contains(&kind) =>
                {
                    *own = own.plus(number)
                }
                _ => parts.push((dice, kind)),
            }
        }
        let first_rider = parts.len();
        parts.extend_from_slice(&self.rider);
        for (index, (dice, kind)) in parts.iter_mut().enumerate() {
            if *kind == DamageType::Untyped {
                *kind = own_type;
            }
            if critical && dice.range().1 > 0 {
                *dice = criticals::dice(
                    &world.rulebook,
                    dice,
                    index >= first_rider,
                    attacker.monster.is_some(),
                );
            }
        }
        parts
    }

    pub fn roll_damage(&self, play: &mut Play, critical: bool) -> Step<Vec<(i32, DamageType)>> {
        let attacker = play.character(self.attacker)?;
        let (dice, penalties): (DamageDice, DamageDice) = self
            .damage(&play.world, attacker, critical)
            .into_iter()
            .partition(|(dice, _)| dice.range().1 >= 0);
        let halved = self.hindrance(&play.world, attacker).half_damage;
        let title =
            format!("{}: {}damage", attacker.name(), if critical { "critical " } else { "" });
        for (source, dice) in &self.additions {
            play.say_of(
                self.attacker,
                Severity::Plain,
                format!("{source} adds {}.", write_damage(dice)),
            );
        }
        let mut dice = averages::in_place_of(play.book(), play.roller(self.attacker), dice);
        if let Some((own, _)) = dice.first_mut() {
            self.take_the_better_roll(play, own)?;
        }
        let mut amounts = area::roll_damage(play, play.roller(self.attacker), &title, &dice)?;
        for (dice, kind) in penalties {
            amounts.push((
                play.roll_amount(play.roller(self.attacker), &format!("{title} lost"), dice)?,
                kind,
            ));
        }
        amounts = hit_points::by_type(&amounts)
            .into_iter()
            .map(|(amount, kind)| (amount.max(0), kind))
            .collect();
        if halved {
            amounts.iter_mut().for_each(|(amount, _)| *amount /= 2);
            play.say("The water halves it.");
        }
        Ok(amounts)
    }

    /// Rolls a weapon's dice twice, for someone who may and has not yet this turn.
    fn take_the_better_roll(&self, play: &mut Play, dice: &mut Dice) -> Step {
        let (who, once) = (self.attacker, Spent::Once(ActivityId::of("weapon-dice-twice")));
        let is_due = self.attack.weapon.is_some()
            && !play.world.fight.iter().any(|it| it.spent.contains(&(who, once)));
        let source = is_due.then(|| {
            play.world.source_of(play.character(who).ok()?, ModifierKind::WeaponDiceTwice)
        });
        let Some(source) = source.flatten().map(String::from) else { return Ok(()) };
        let mut best = 0;
        for which in ["first", "second"] {
            let title = format!("{}: damage, the {which} roll of {source}", play.name(who));
            best = best.max(play.roll_dice(play.roller(who), &title, dice)?);
        }
        *dice = Dice::flat(best);
        play.spend(who, once)
    }
}
