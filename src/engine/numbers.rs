//! What the names in a formula stand for.

use super::economy::Economy;
use super::hit_points::{self, Damage};
use super::{conditions, refuse, stats};
use crate::campaign::health::{Counter, Role};
use crate::campaign::inventory::{Item, ItemKind};
use crate::campaign::monster::eighths;
use crate::campaign::status::StatusKind;
use crate::campaign::{Character, Roller};
use crate::dice::Dice;
use crate::engine::{Play, Step, World};
use crate::game::language::{
    Count, Counted, Details, Formula, Given, Harm, Mistake, Name, Number, Scene, Stat, State,
};
use crate::game::{Condition, CreatureId, Movement, Seconds, Time};
use crate::rulebook::Setting;
use crate::text::keyed::Keyed;
use crate::text::words::slug;
use std::cell::Cell;

/// For a number that follows from a creature's effects, which may themselves ask for it. One that
/// does is given what is on the sheet.
fn derived<T>(on_the_sheet: T, in_full: impl FnOnce() -> T) -> T {
    thread_local!(static IS_UNDER_WAY: Cell<bool> = const { Cell::new(false) });
    if IS_UNDER_WAY.replace(true) {
        return on_the_sheet;
    }
    let number = in_full();
    IS_UNDER_WAY.set(false);
    number
}

/// The stacks at hand that `{gear.KEY}` counts.
pub fn gear_called<'a>(creature: &'a Character, key: &str) -> Vec<&'a Item> {
    let is_it = |it: &&Item| it.ware == key || it.kind.key() == key || slug(&it.name) == key;
    let inventory = &creature.inventory;
    inventory.items.iter().filter(is_it).filter(|it| inventory.is_at_hand(it)).collect()
}

/// Whether a counter is among those that this counts.
pub fn counts(what: &Counted, counter: &Counter) -> bool {
    match what {
        Counted::Plain(Count::Slots) => counter.slot_level().is_some(),
        Counted::Plain(Count::PactSlots) => matches!(counter.role, Some(Role::PactSlots(_))),
        Counted::Slots(level) => counter.slot_level() == Some(*level),
        Counted::Uses(key) => slug(&counter.name) == *key,
        _ => false,
    }
}

impl World {
    /// Those who stand with them, themselves and the fallen included: in their fight, or else the party.
    pub fn side_of<'a>(&'a self, creature: &Character) -> impl Iterator<Item = &'a Character> {
        let (is_foe, is_fighting) = (creature.is_foe(), self.is_fighting(creature.id));
        let is_there = move |it: &Character| {
            if is_fighting {
                self.is_fighting(it.id)
            } else {
                it.monster.is_some() == creature.monster.is_some()
            }
        };
        self.creatures().filter(move |it| it.is_foe() == is_foe && !it.sitting_out && is_there(it))
    }

    /// A setting that may be a formula, as it stands for this creature.
    pub fn dice_for(&self, setting: &Setting, creature: &Character) -> Dice {
        let formula = self.rulebook.formula(setting);
        let written = formula.and_then(|it| self.work_out(it, creature, None, Details::NONE).ok());
        written.unwrap_or_else(|| Dice::flat(self.rulebook.number(setting)))
    }

    pub fn number_for(&self, setting: &Setting, creature: &Character) -> i32 {
        let (least, most) = setting.range();
        (self.dice_for(setting, creature).range().0 as i32).clamp(least, most)
    }

    /// It fails on a name that nothing has, which would otherwise count as 0.
    pub fn work_out(
        &self,
        formula: &Formula,
        creature: &Character,
        other: Option<&Character>,
        details: &Details,
    ) -> Result<Dice, String> {
        let (numbers, unknown) = (self.numbers_with(creature, other, details), Cell::new(None));
        let dice = formula.dice(&|name| {
            if matches!(name, Name::Setting(key) if self.setting(key).is_none()) {
                unknown.set(Some(Mistake::Unknown(name.key()).to_string()));
            }
            numbers(name)
        });
        unknown.take().map_or(dice, Err)
    }

    pub fn numbers<'a>(
        &'a self,
        creature: &'a Character,
        details: &'a Details,
    ) -> impl Fn(&Name) -> i32 {
        self.numbers_with(creature, None, details)
    }

    /// Where there may be another creature in it, which formulas call the target.
    pub fn numbers_with<'a>(
        &'a self,
        creature: &'a Character,
        other: Option<&'a Character>,
        details: &'a Details,
    ) -> impl Fn(&Name) -> i32 {
        move |name| match name {
            Name::Detail(it) => details.get(*it).unwrap_or(0),
            Name::Own(stat) => self.stat(creature, stat, details),
            Name::Other(Stat::State(State::Foe)) => {
                other.is_some_and(|it| it.is_foe() != creature.is_foe()).into()
            }
            Name::Other(stat) => other.map_or(0, |it| self.stat(it, stat, details)),
            Name::Scene(Scene::Round) => self.fight.as_ref().map_or(0, |fight| fight.round),
            Name::Scene(Scene::Hour) => self.now.hour(),
            Name::Scene(Scene::Day) => self.now.day(),
            Name::Scene(Scene::Party) => self.party().count() as i32,
            Name::Setting(key) => self.setting(key).map_or(0, |it| self.rulebook.number(it)),
        }
    }

    pub fn stat(&self, creature: &Character, stat: &Stat, details: &Details) -> i32 {
        let profile = &creature.profile;
        let blow = |kind| Damage { mundane: details.has(Given::Nonmagical), ..Damage::of(kind) };
        let known = match stat {
            Stat::Number(number) => self.number(creature, *number),
            Stat::Counted(what) => self.count(creature, what, details),
            Stat::State(state) => self.is(creature, *state).map(i32::from),
            Stat::Modifier(ability) => Some(profile.modifier(*ability)),
            Stat::Score(ability) => Some(profile.score(*ability)),
            Stat::Class(class) => Some(profile.level_in(*class)),
            Stat::Condition(condition) => Some(self.has(creature, *condition).into()),
            Stat::Type(kind) => Some((creature.creature_type() == *kind).into()),
            Stat::Proficient(skill) => Some(profile.skills.contains(skill).into()),
            Stat::Vulnerable(kind) => Some(profile.vulnerabilities.contains(kind).into()),
            Stat::Under(effect) => Some(creature.is_under(effect).into()),
            Stat::Resists(kind) => {
                let in_full = || hit_points::defenses(self, creature, blow(*kind)).resists;
                Some(derived(profile.resistances.contains(kind), in_full).into())
            }
            Stat::Immune(Harm::Damage(kind)) => {
                let in_full = || hit_points::defenses(self, creature, blow(*kind)).is_immune;
                Some(derived(profile.immunities.contains(kind), in_full).into())
            }
            Stat::Immune(harm) => {
                let is_listed = creature.monster.as_ref().is_some_and(|it| it.is_immune_to(harm));
                Some(derived(is_listed, || self.is_warded(creature, harm)).into())
            }
        };
        let from_a_rule = || self.rules.iter().find_map(|it| (it.knows)(self, creature, stat));
        known.or_else(from_a_rule).unwrap_or(0)
    }

    fn number(&self, creature: &Character, number: Number) -> Option<i32> {
        let profile = &creature.profile;
        let standing = |is_ally: bool| {
            let others = self.creatures().filter(|it| it.id != creature.id);
            let theirs = others.filter(|it| (it.is_foe() == creature.is_foe()) == is_ally);
            theirs.filter(|it| self.is_fighting(it.id) && conditions::can_act(self, it)).count()
        };
        Some(match number {
            Number::Level => profile.level(),
            Number::Proficiency => creature.proficiency(),
            Number::MaxHp => creature.usual_max_hp(),
            Number::ArmorClass => {
                derived(profile.armor_class, || stats::armor_class(self, creature))
            }
            Number::Speed => {
                let in_full = || stats::speed(self, creature, Movement::Walk).value;
                derived(profile.speed(Movement::Walk), in_full).0 as i32
            }
            Number::PassivePerception => {
                derived(10, || stats::passive_perception(self, creature).value)
            }
            Number::Size => creature.body().size.index() as i32,
            Number::Eighths => {
                creature.monster.as_ref().map_or(8 * profile.level(), |it| eighths(&it.challenge))
            }
            Number::HitDie => profile.classes.iter().map(|it| it.hit_die).max()?,
            Number::Challenge => creature.monster.as_ref()?.challenge.parse().ok()?,
            Number::Initiative => {
                let fight = self.fight.as_ref()?;
                fight.order[fight.place_of(creature.id)?].initiative?
            }
            Number::Injuries => creature.health.injuries.len() as i32,
            Number::Attuned => {
                creature.inventory.items.iter().filter(|it| it.magic.attuned).count() as i32
            }
            Number::Drops => creature.health.drops,
            Number::HoursAwake => {
                let rested = creature.health.rested_at.unwrap_or(Time::FIRST_MORNING);
                (self.now.since(rested).0 / Seconds::HOUR.0) as i32
            }
            Number::Side => self.side_of(creature).count() as i32,
            Number::Fallen => self.side_of(creature).filter(|it| it.hp == 0).count() as i32,
            Number::Allies => standing(true) as i32,
            Number::Foes => standing(false) as i32,
            Number::Load | Number::Capacity => return None,
        })
    }

    fn count(&self, creature: &Character, what: &Counted, details: &Details) -> Option<i32> {
        let item = || creature.inventory.item(details.item()?);
        let economy = || derived(Economy::default(), || Economy::of(self, creature));
        Some(match what {
            Counted::Plain(Count::Slots | Count::PactSlots)
            | Counted::Slots(_)
            | Counted::Uses(_) => {
                creature.counters.iter().filter(|it| counts(what, it)).map(Counter::left).sum()
            }
            Counted::Tracker(key) => {
                self.gauge(self.rulebook.tracker(key)?, creature, item())?.value
            }
            Counted::Gear(key) => {
                gear_called(creature, key).iter().fold(0, |sum, it| it.quantity.saturating_add(sum))
            }
            Counted::Plain(count) => match count {
                Count::Hp => creature.hp,
                Count::TemporaryHp => creature.temporary_hp,
                Count::HitDice => creature.profile.hit_dice_left(),
                Count::Exhaustion => creature.exhaustion,
                Count::Xp => creature.xp,
                Count::DeathFailures => creature.health.death_failures,
                Count::DeathSuccesses => creature.health.death_successes,
                Count::Charges => {
                    self.magic_item(item()?)?.activity.uses - item()?.magic.charges_spent
                }
                Count::Supply => details.get(Given::SupplyLeft)?,
                Count::Action => economy().actions,
                Count::BonusAction => economy().bonus_actions,
                Count::Reaction => economy().reactions,
                Count::Slots
                | Count::PactSlots
                | Count::Stress
                | Count::Inspiration
                | Count::Gold => return None,
            },
        })
    }

    fn is(&self, creature: &Character, state: State) -> Option<bool> {
        let (id, inventory) =
            (creature.id, &creature.shape().map_or(creature, |it| it.0).inventory);
        let wears = |kind| inventory.worn_armor().is_some_and(|it| it.kind == kind);
        let holds = |kind| inventory.contents(None).any(|it| it.kind == kind && !it.dropped);
        Some(match state {
            State::Hurt => creature.hp < creature.usual_max_hp(),
            State::Bloodied => creature.hp <= creature.usual_max_hp() / 2,
            State::Stable => creature.hp == 0 && creature.health.stable,
            State::Fighting => self.is_fighting(id),
            State::Up => self.fight.as_ref()?.current()?.members.contains(&id),
            State::Traveling => self.journey.iter().any(|it| it.travelers.contains(&id)),
            State::Concentrating => {
                creature.status(&StatusKind::Concentration(String::new())).is_some()
            }
            State::Armored => inventory.worn_armor().is_some(),
            State::LightlyArmored => wears(ItemKind::LightArmor),
            State::MediumArmored => wears(ItemKind::MediumArmor),
            State::HeavilyArmored => wears(ItemKind::HeavyArmor),
            State::Shielded => holds(ItemKind::Shield),
            State::Armed => holds(ItemKind::MeleeWeapon) || holds(ItemKind::RangedWeapon),
            State::Monster => creature.monster.is_some(),
            State::Foe => creature.is_foe(),
            State::Dying | State::Underwater | State::Encumbered | State::Lit => return None,
        })
    }

    /// Whatever incapacitates counts as that, and sleep as unconsciousness.
    fn has(&self, creature: &Character, condition: Condition) -> bool {
        let has = |condition| conditions::current(self, creature).contains(&condition);
        match condition {
            Condition::Incapacitated => !conditions::can_act(self, creature),
            Condition::Unconscious => has(condition) || has(Condition::Asleep),
            _ => has(condition),
        }
    }
}

impl Play<'_> {
    /// As `World::number_for`, with any dice in it rolled.
    pub fn roll_number(&mut self, setting: &Setting, who: CreatureId) -> Step<i32> {
        let (dice, (least, most)) =
            (self.world.dice_for(setting, self.character(who)?), setting.range());
        Ok(self.roll_amount(Roller::Tables, setting.label, dice)?.clamp(least, most))
    }

    /// A formula with this creature's numbers, and perhaps another's.
    pub fn dice(
        &self,
        (who, other): (CreatureId, Option<CreatureId>),
        details: &Details,
        formula: &Formula,
        cause: &str,
    ) -> Step<Dice> {
        let (creature, other) =
            (self.character(who)?, other.and_then(|it| self.world.character(it)));
        self.world.work_out(formula, creature, other, details).or_else(|problem| {
            let (text, name) = (formula.text(), creature.name());
            refuse(format!("{cause}: “{text}” fails for {name}, as {problem}."))
        })
    }

    /// Nobody calls out a roll as below zero, so its sign is put on afterward.
    pub fn roll_amount(&mut self, roller: Roller, title: &str, dice: Dice) -> Step<i32> {
        let (dice, sign) = dice.without_minus();
        Ok(sign * self.roll_dice(roller, title, &dice)?)
    }
}
