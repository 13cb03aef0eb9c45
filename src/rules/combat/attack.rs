//! An attack on a creature: everything that bears on the roll.

use super::{features, flanking};
use crate::campaign::Character;
use crate::campaign::fight::Spent;
use crate::campaign::weapon::Attack;
use crate::dice::Dice;
use crate::engine::d20::{D20, Edge};
use crate::engine::{
    Chapter, Command, Event, PendingRoll, Play, Rolled, Rule, Step, World, conditions, refuse,
    stats,
};
use crate::game::language::{Details, Given, Modifier, ModifierKind};
use crate::game::{
    Ability, ActivityId, Change, Condition, CreatureId, DamageDice, Effect, Feet, Movement, Test,
};
use crate::rules::exploration::underwater::{self, Hindrance, Reach};
use crate::rules::gear::weapons;
use crate::text::keyed::Keyed;
use crate::{keyed, passages};
use serde::{Deserialize, Serialize};

pub static RULE: Rule = Rule {
    id: "attacks",
    name: "Attacks",
    chapter: Chapter::Combat,
    tool: Some("encounter"),
    passages: passages! {
        text "A versatile weapon has a larger die in two hands. The second attack with two light weapons \
            takes a bonus action, and adds no ability modifier to its damage unless that is negative.",
        text "An attack hits if it reaches the target's AC, which half cover raises by 2 and \
            three-quarters cover by 5. Long range is at disadvantage. Both sides' conditions are \
            counted in.",
        ruling "With no map to go by, a melee attacker is taken to be within 5 feet and a ranged \
            one farther off. A character is taken to be proficient with the weapons that they \
            carry.",
    },
    ..Rule::BASE
};

keyed! {
    pub enum Cover {
        None = "none" "None",
        Half = "half" "Half",
        ThreeQuarters = "three-quarters" "Three-quarters",
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Strike {
    pub attacker: CreatureId,
    pub target: CreatureId,
    pub attack: Attack,
    /// More dice that a critical hit multiplies, such as Sneak Attack.
    pub extra: DamageDice,
    /// Dice that a bonus action or reaction adds to the hit, such as a smite.
    pub rider: DamageDice,
    pub flanking: bool,
    pub long_range: bool,
    pub cover: Cover,
    /// What the DM adds for this roll.
    pub added: Vec<Effect>,
    /// Any hit is a critical one.
    pub always_critical: bool,
    /// The DM says that the target is evil.
    pub against_evil: bool,
    /// The DM's word on each situation that a trait depends on, where it is not the usual one.
    pub situations: Vec<(String, bool)>,
    /// The DM says that it counts as magical, as a silvered weapon may.
    pub magical: bool,
    /// The second attack of someone with two light weapons, which adds no ability modifier.
    pub off_hand: bool,
    /// It is an opportunity attack.
    pub by_reaction: bool,
    /// A versatile weapon is held so.
    pub in_two_hands: bool,
    /// The key of the feature that gives it, outside their Attack action.
    pub given_by: String,
    /// As they stood when it was rolled, since the attack itself may end their effects.
    pub additions: Vec<(String, DamageDice)>,
}

/// A modifier that bears on an attack.
pub struct Bearing<'a> {
    pub source: &'a str,
    pub modifier: &'a Modifier,
    /// Unless the DM says otherwise.
    pub usually: bool,
    pub(super) dice: Option<Dice>,
    changes: Vec<Change>,
}

impl Bearing<'_> {
    /// It bears on attacks against its bearer.
    pub fn is_a_defense(&self) -> bool {
        matches!(self.modifier.kind, ModifierKind::Exposed | ModifierKind::Obscured)
    }
}

fn edge_against(condition: Condition, ranged: bool) -> Edge {
    use Condition::*;
    match condition {
        Blinded | Paralyzed | Petrified | Restrained | Stunned | Unconscious | Asleep => {
            Edge::Advantage
        }
        Prone if !ranged => Edge::Advantage,
        Prone | Invisible => Edge::Disadvantage,
        _ => Edge::Straight,
    }
}

impl Strike {
    fn test(&self, attacker: &Character) -> Test {
        let (profile, kind) = (&attacker.profile, self.attack.kind);
        let ability = match () {
            _ if kind.is_spell() => profile.casting_ability(),
            _ if kind.is_ranged() => Ability::Dexterity,
            _ => profile.melee_ability(),
        };
        Test::Attack { ability, ranged: kind.is_ranged(), proficient: true }
    }

    pub fn hindrance(&self, world: &World, attacker: &Character) -> Hindrance {
        if self.attack.kind.is_spell() || !underwater::is_submerged(world, attacker.id) {
            return Hindrance::default();
        }
        let reach = match (self.attack.kind.is_ranged(), self.long_range) {
            (false, _) => Reach::Melee,
            (true, false) => Reach::Ranged,
            (true, true) => Reach::LongRange,
        };
        let (book, swims) = (&world.rulebook, attacker.profile.speed(Movement::Swim) > Feet::ZERO);
        underwater::hindrance(book, reach, underwater::suits(book, attacker, &self.attack), swims)
    }

    pub fn armor_class(&self, world: &World, target: &Character) -> i32 {
        stats::armor_class(world, target) + [0, 2, 5][self.cover.index()]
    }

    /// That it hits, unless nobody has given the target's AC.
    pub fn chance(&self, world: &World, attacker: &Character, target: &Character) -> Option<f64> {
        let roll = self.d20(world, attacker, Some(target));
        target.has_a_known_ac().then(|| roll.chance(self.armor_class(world, target)))
    }

    /// What the language may ask about it.
    pub fn details(&self, attacker: &Character) -> Details {
        let (kind, weapon) = (self.attack.kind, weapons::held_for(attacker, &self.attack));
        let finesse = weapon.map_or(attacker.monster.is_some(), weapons::is_finesse);
        let mut details = Details::default();
        details.mark_attack(kind);
        let is_two_handed = |it| self.in_two_hands || weapons::has_trait(it, "two-handed");
        details.mark(&[
            (Given::Finesse, finesse),
            (Given::Unarmed, self.attack.key == weapons::UNARMED),
            (Given::OffHand, self.off_hand),
            (Given::TwoHanded, weapon.is_some_and(is_two_handed)),
        ]);
        if let Some(item) = weapon {
            details.add(&Details::of(&[
                (Given::Wielding, weapons::wielding(attacker, item)),
                (Given::WeaponLot, item.lot().number()),
                (Given::ItemId, item.id.number()),
            ]));
        }
        details
    }

    /// Whether something that is only for these weapons, attacks or features bears on it.
    pub(super) fn is_among(&self, attacker: &Character, only: &[String]) -> bool {
        let is_its = |key: &String| {
            [&self.attack.key, &self.given_by].contains(&key)
                || weapons::held_for(attacker, &self.attack).is_some_and(|it| it.ware == *key)
        };
        only.is_empty() || only.iter().any(is_its)
    }

    /// The modifiers of one of the two creatures, judged against the other.
    pub fn bearings<'a>(
        &self,
        world: &'a World,
        bearer: &'a Character,
        other: Option<&Character>,
        details: &Details,
    ) -> Vec<Bearing<'a>> {
        let mut all = Vec::new();
        for lasting in world.active_effects(bearer) {
            if lasting.ongoing.modifiers.is_empty()
                || (lasting.weapon.is_some() && lasting.weapon != details.weapon())
            {
                continue;
            }
            let mut known = lasting.details.clone().into_owned();
            known.add(details);
            let is_by_user = lasting.status.and_then(|it| it.source) == Some(self.attacker);
            known.set(Given::ByUser, is_by_user.into());
            let value = world.numbers_with(bearer, other, &known);
            for modifier in
                lasting.ongoing.modifiers.iter().filter(|it| self.is_among(bearer, &it.only))
            {
                let is_asked = !modifier.situation.is_empty();
                let usually =
                    modifier.only_if.holds(&value) && !(is_asked && modifier.only_if.is_empty());
                let changes = if lasting.stands(modifier) {
                    Vec::new()
                } else {
                    modifier.changes(None, &value)
                };
                let dice =
                    modifier.kind.has_amount().then(|| modifier.amount.dice(&value).ok()).flatten();
                all.push(Bearing {
                    source: &lasting.ongoing.name,
                    modifier,
                    usually,
                    dice,
                    changes,
                });
            }
        }
        all
    }

    pub(super) fn in_force<'a>(
        &self,
        world: &'a World,
        bearer: &'a Character,
        other: Option<&Character>,
        details: &Details,
    ) -> Vec<Bearing<'a>> {
        let mut all = self.bearings(world, bearer, other, details);
        all.retain(|it| {
            self.situations
                .iter()
                .find(|said| said.0 == it.modifier.situation)
                .map_or(it.usually, |said| said.1)
        });
        all
    }

    pub fn is_magical(&self, world: &World, attacker: &Character) -> bool {
        let weapon = weapons::held_for(attacker, &self.attack).map(|it| &it.weapon);
        self.magical
            || self.attack.kind.is_spell()
            || weapon.is_some_and(|it| it.magical || it.bonus > 0)
            || world
                .modifiers(attacker, ModifierKind::MagicWeapons)
                .iter()
                .any(|it| self.is_among(attacker, &it.1.only))
    }

    /// Without a target, as on a player's device, only the attacker's side of it is known.
    pub fn d20(&self, world: &World, attacker: &Character, target: Option<&Character>) -> D20 {
        let (effects, ranged) = (stats::effects(world, attacker), self.attack.kind.is_ranged());
        let mut roll =
            D20::stated(&effects, &self.test(attacker), &self.attack.name, self.attack.to_hit);
        let terms = &mut roll.terms;
        let (details, test) = (self.details(attacker), self.test(attacker));
        for it in self.in_force(world, attacker, target, &details) {
            let reaches = |it: &&Change| it.scope().is_some_and(|scope| scope.covers(&test));
            terms.extend(
                it.changes.iter().filter(reaches).map(|&change| Effect::new(it.source, change)),
            );
        }
        for it in
            target.iter().flat_map(|target| self.in_force(world, target, Some(attacker), &details))
        {
            terms.extend(match it.modifier.kind {
                ModifierKind::Exposed => Edge::Advantage.effect(it.source),
                ModifierKind::Obscured => Edge::Disadvantage.effect(it.source),
                _ => None,
            });
        }
        for condition in target.iter().flat_map(|target| conditions::current(world, target)) {
            terms.extend(
                edge_against(condition, ranged).effect(&format!("target is {}", condition.key())),
            );
        }
        for feature in features::lasting(world, attacker, target) {
            terms.extend(Edge::Advantage.effect(&feature.name).filter(|_| feature.advantage));
        }
        if let Some(target) = target.filter(|_| self.flanking && !ranged) {
            terms.extend(flanking::effects(world, attacker, target));
        }
        terms.extend(Edge::Disadvantage.effect("long range").filter(|_| self.long_range && ranged));
        terms.extend(self.hindrance(world, attacker).effect());
        terms.extend_from_slice(&self.added);
        roll
    }

    /// Refuses an attack with a weapon that is still tied.
    pub fn check_weapon(&self, play: &Play) -> Step {
        let attacker = play.living(self.attacker)?;
        match weapons::held_for(attacker, &self.attack) {
            Some(item) if super::peace_bonds::is_tied(play.book(), item) => refuse(format!(
                "{} must draw the peace-bonded {} first, under Attack.",
                attacker.name(),
                item.name
            )),
            _ => Ok(()),
        }
    }

    pub fn roll_to_hit(&self, play: &mut Play) -> Step<PendingRoll> {
        self.check_weapon(play)?;
        let attacker = play.living(self.attacker)?;
        let target =
            (self.target != CreatureId::NONE).then(|| play.living(self.target)).transpose()?;
        let roll = self.d20(&play.world, attacker, target);
        let (who, asked) = (self.attacker, roll.clone());
        let pending = |title, dc, rolled| PendingRoll {
            who,
            title,
            roll: asked,
            dc,
            rolled,
            changed_by: Vec::new(),
        };
        let Some(target) = target.filter(|it| it.has_a_known_ac()) else {
            let at = target.map_or(String::new(), |it| format!(" at {}", it.name()));
            let title = format!("{}: {}{at}", attacker.name(), self.attack.name);
            play.emit(self.attacker, Event::Attacked);
            let rolled = play.roll_for(self.attacker, &title, roll, None)?;
            let passed = match rolled.natural {
                Some(face @ (1 | 20)) => face == 20,
                _ => {
                    play.choose(
                        &format!("{} to hit. Does it?", rolled.result()),
                        &["It hits", "It misses"],
                    )? == 0
                }
            };
            return Ok(pending(title, None, Rolled { passed, ..rolled }));
        };
        let armor_class = self.armor_class(&play.world, target);
        let title = format!("{}: {} at {}", attacker.name(), self.attack.name, target.name());
        play.emit(self.attacker, Event::Attacked);
        let rolled = play.roll_for(self.attacker, &title, roll, Some(armor_class))?;
        Ok(pending(title, Some(armor_class), rolled))
    }

    /// What it adds to hit, such as "+5, advantage", and its damage, whoever the target.
    pub fn numbers(mut self, world: &World, attacker: &Character) -> (String, String) {
        self.additions = self.additions(world, attacker, None, &self.details(attacker));
        let mut damage = crate::game::damage::write_damage(&self.damage(world, attacker, false));
        damage.extend(
            weapons::mastery(world, attacker, &self.attack).map(|it| format!(", {}", it.name)),
        );
        (self.d20(world, attacker, None).summary().trim_start_matches("d20 ").into(), damage)
    }

    /// What it takes of their turn. Nick makes one off-hand attack a turn free.
    pub fn time(&self, world: &World, attacker: &Character) -> Spent {
        let nick = Spent::Once(ActivityId::of("nick"));
        let has_nick =
            weapons::mastery(world, attacker, &self.attack).is_some_and(|it| it.key == "nick");
        match self.off_hand {
            _ if self.by_reaction => Spent::Reaction,
            false => Spent::Attack,
            true if has_nick
                && !world.fight.iter().any(|it| it.spent.contains(&(attacker.id, nick))) =>
            {
                nick
            }
            true => Spent::BonusAction,
        }
    }

    pub fn is_helpless(&self, world: &World) -> bool {
        use Condition::*;
        let current = world
            .character(self.target)
            .map(|it| conditions::current(world, it))
            .unwrap_or_default();
        !self.attack.kind.is_ranged()
            && current.iter().any(|it| matches!(it, Paralyzed | Unconscious | Asleep))
    }
}

impl Command for Strike {
    fn run(&self, play: &mut Play) -> Step<String> {
        play.acts(self.attacker)?;
        let attacker = play.name(self.attacker);
        let target =
            play.world.character(self.target).map_or(String::new(), |it| format!(" {}", it.name()));
        if self.given_by.is_empty() {
            let spent = self.time(&play.world, play.character(self.attacker)?);
            play.spend(self.attacker, spent)?;
        }
        Ok(match self.resolve(play)? {
            None => format!("{attacker} misses{target}"),
            Some((taken, true)) => format!("{attacker} critically hits{target} for {taken}"),
            Some((taken, false)) => format!("{attacker} hits{target} for {taken}"),
        })
    }
}
