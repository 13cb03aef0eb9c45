//! An attack on a creature: everything that bears on the roll, and then the damage.

use super::{area, criticals, features, flanking};
use crate::rules::exploration::underwater::{self, Hindrance, Reach};
use crate::rules::gear::weapons;
use crate::rules::kit::*;
use crate::rules::magic::rites;

pub static RULE: Rule = Rule {
    id: "attacks",
    name: "Attacks",
    chapter: Chapter::Combat,
    tool: Some("encounter"),
    passages: passages! {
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

#[derive(Clone, Default)]
pub struct Strike {
    pub attacker: Id,
    pub target: Id,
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

    pub fn d20(&self, world: &World, attacker: &Character, target: &Character) -> D20 {
        let (effects, ranged) = (stats::effects(world, attacker), self.attack.kind.is_ranged());
        let mut roll =
            D20::stated(&effects, &self.test(attacker), &self.attack.name, self.attack.to_hit);
        let terms = &mut roll.terms;
        for condition in conditions::current(world, target) {
            terms.extend(
                edge_against(condition, ranged).effect(&format!("target is {}", condition.key())),
            );
        }
        for feature in features::lasting(world, attacker, Some(target)) {
            terms.extend(Edge::Advantage.effect(&feature.name).filter(|_| feature.advantage));
        }
        if self.flanking && !ranged {
            terms.extend(flanking::effect(world, attacker, target));
        }
        terms.extend(Edge::Disadvantage.effect("long range").filter(|_| self.long_range && ranged));
        terms.extend(self.hindrance(world, attacker).effect());
        terms.extend_from_slice(&self.added);
        roll
    }

    /// What the attacker's traits and blessings add to a hit, each with its source.
    pub fn additions(
        &self,
        world: &World,
        attacker: &Character,
        target: Option<&Character>,
    ) -> Vec<(String, DamageDice)> {
        let features = features::lasting(world, attacker, target).into_iter();
        let mut additions: Vec<_> = features
            .map(|it| (it.name.clone(), read_damage(&it.damage).unwrap_or_default()))
            .collect();
        additions.retain(|(_, dice)| !dice.is_empty());
        if let Some(amount) = rites::radiant_damage(world, attacker, target, self.against_evil) {
            additions
                .push(("Their blessing".into(), vec![(Dice::flat(amount), DamageType::Radiant)]));
        }
        additions
    }

    /// The dice of a hit. Damage without a type takes the weapon's.
    pub fn damage(
        &self,
        world: &World,
        attacker: &Character,
        target: Option<&Character>,
        critical: bool,
    ) -> DamageDice {
        let mut parts = read_damage(&self.attack.damage).unwrap_or_default();
        let own_type = parts.first().map_or(DamageType::Untyped, |(_, kind)| *kind);
        parts.extend_from_slice(&self.extra);
        parts.extend(self.additions(world, attacker, target).into_iter().flat_map(|it| it.1));
        let first_rider = parts.len();
        parts.extend_from_slice(&self.rider);
        for (index, (dice, kind)) in parts.iter_mut().enumerate() {
            if *kind == DamageType::Untyped {
                *kind = own_type;
            }
            if critical {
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

    pub fn roll_to_hit(&self, play: &mut Play) -> Step<Rolled> {
        self.check_weapon(play)?;
        let (attacker, target) = (play.living(self.attacker)?, play.living(self.target)?);
        let (roll, armor_class) =
            (self.d20(&play.world, attacker, target), self.armor_class(&play.world, target));
        let title = format!("{}: {} at {}", attacker.name(), self.attack.name, target.name());
        play.emit(self.attacker, crate::engine::Event::Attacked);
        play.roll_for(self.attacker, &title, roll, Some(armor_class))
    }

    pub fn roll_damage(&self, play: &mut Play, critical: bool) -> Step<Vec<(i32, DamageType)>> {
        let (attacker, target) = (play.character(self.attacker)?, play.character(self.target)?);
        let dice = self.damage(&play.world, attacker, Some(target), critical);
        let halved = self.hindrance(&play.world, attacker).half_damage;
        let title =
            format!("{}: {}damage", attacker.name(), if critical { "critical " } else { "" });
        for (source, dice) in self.additions(&play.world, attacker, Some(target)) {
            play.say(format!("{source} adds {}.", write_damage(&dice)));
        }
        let mut amounts = area::roll_damage(play, play.roller(self.attacker), &title, &dice)?;
        amounts = hit_points::by_type(&amounts);
        if halved {
            amounts.iter_mut().for_each(|(amount, _)| *amount /= 2);
            play.say("The water halves it.");
        }
        Ok(amounts)
    }

    fn is_helpless(&self, world: &World, target: &Character) -> bool {
        use Condition::*;
        let current = conditions::current(world, target);
        !self.attack.kind.is_ranged()
            && current.iter().any(|it| matches!(it, Paralyzed | Unconscious | Asleep))
    }
}

impl Command for Strike {
    fn run(&self, play: &mut Play) -> Step<String> {
        play.acts(self.attacker)?;
        let (attacker, target) = (play.name(self.attacker), play.name(self.target));
        let rolled = self.roll_to_hit(play)?;
        if !rolled.passed {
            return Ok(format!("{attacker} misses {target}"));
        }
        let critical = rolled.natural == Some(20)
            || self.always_critical
            || self.is_helpless(&play.world, play.character(self.target)?);
        let amounts = self.roll_damage(play, critical)?;
        let blow = Damage { from_attack: true, critical, ..Damage::default() };
        let taken = hit_points::mixed_damage(play, self.target, &amounts, blow)?;
        Ok(format!(
            "{attacker} {} {target} for {taken}",
            if critical { "critically hits" } else { "hits" }
        ))
    }
}
