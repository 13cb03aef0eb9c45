//! Several attacks as one action, with whatever else may join or replace them.

use super::attack::Strike;
use super::setup;
use crate::campaign::Character;
use crate::campaign::weapon::Attack;
use crate::engine::{Command, Decision, Play, Step, World, conditions, refuse};
use crate::game::CreatureId;
use crate::game::language::{Action, Activity, Does, Swings, Takes};
use crate::rules::gear::weapons;
use crate::rules::language::usable::{Price, Usable, usables};
use crate::rules::language::using::Use;
use serde::{Deserialize, Serialize};
use std::cell::OnceCell;

#[derive(Clone)]
pub enum Swing {
    Attack(Attack),
    Action(Box<Usable>),
}

impl Swing {
    pub fn key(&self) -> &str {
        match self {
            Self::Attack(attack) if attack.key.is_empty() => &attack.name,
            Self::Attack(attack) => &attack.key,
            Self::Action(usable) => &usable.key,
        }
    }

    /// With a spell's level, where that is not its own.
    pub fn name(&self) -> String {
        match self {
            Self::Attack(attack) => attack.name.clone(),
            Self::Action(it) if it.level > it.activity.level => {
                format!("{} (level {})", it.activity.name, it.level)
            }
            Self::Action(it) => it.activity.name.clone(),
        }
    }

    pub fn is_free(&self) -> bool {
        !matches!(self, Self::Action(it) if it.price != Price::Free)
    }
}

/// One attack of a Multiattack, or one thing that joins them.
#[derive(Clone)]
pub struct Part {
    /// What it could be made with just now.
    pub options: Vec<Swing>,
    pub optional: bool,
    everyone: bool,
}

/// What was chosen for a part. By default that is the first of its options.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Pick {
    pub key: String,
    pub is_left_out: bool,
    /// The position among an action's effects.
    pub effect: Option<usize>,
    /// Those whom it reaches beside the target.
    pub others: Option<Vec<CreatureId>>,
}

/// What a creature has ready. A weapon that has been lost is not.
struct Means<'a> {
    world: &'a World,
    user: &'a Character,
    attacks: Vec<Attack>,
    actions: OnceCell<Vec<Usable>>,
}

impl<'a> Means<'a> {
    fn of(world: &'a World, user: &'a Character) -> Self {
        Self { world, user, attacks: weapons::ready(world, user), actions: OnceCell::new() }
    }

    /// There are several where the key is that of something that casts spells.
    fn swings(&self, key: &str) -> Vec<Swing> {
        if let "any-weapon" | "any-melee-weapon" = key {
            let fits =
                |it: &&Attack| !it.kind.is_spell() && (key == "any-weapon" || !it.kind.is_ranged());
            return self.attacks.iter().filter(fits).cloned().map(Swing::Attack).collect();
        }
        if let Some(attack) = self.attacks.iter().find(|it| it.key == key) {
            return vec![Swing::Attack(attack.clone())];
        }
        let is_it = |it: &&Usable| {
            let is_granted = it.key.strip_prefix(key).is_some_and(|it| it.starts_with('/'));
            let is_quick = it.activity.spell.as_ref().is_none_or(|it| it.time.is_empty());
            (it.key == key || (is_granted && is_quick))
                && it.activity.makes.is_empty()
                && it.is_ready(self.world, self.user)
        };
        let actions = self.actions.get_or_init(|| usables(self.world, self.user));
        let swing = |it: &Usable| Swing::Action(Usable { legendary: 0, ..it.clone() }.into());
        actions.iter().filter(is_it).map(swing).collect()
    }
}

pub fn parts(world: &World, user: &Character, multiattack: &Activity) -> Vec<Part> {
    let means = Means::of(world, user);
    let each = |&Swings { count, ref of, optional, everyone }: &Swings| {
        let options = of.iter().flat_map(|key| means.swings(key)).collect();
        vec![Part { options, optional, everyone }; count as usize]
    };
    multiattack.makes.iter().flat_map(each).collect()
}

/// Each part with what it will be made with. What is paid for is used once, and whatever cannot be
/// had gives way to the first option that can.
pub fn plan(world: &World, user: &Character, used: &Use) -> Vec<(Part, Pick, Option<Swing>)> {
    let mut paid: Vec<String> = Vec::new();
    let settle = |(index, part): (usize, Part)| {
        let pick = used.picks.get(index).cloned().unwrap_or_default();
        let mut open = part.options.iter().filter(|it| !paid.iter().any(|key| key == it.key()));
        let swing = open.clone().find(|it| it.key() == pick.key).or(open.next());
        let swing = swing.filter(|_| !pick.is_left_out).cloned();
        paid.extend(swing.iter().filter(|it| !it.is_free()).map(|it| it.key().into()));
        (part, pick, swing)
    };
    parts(world, user, &used.what.activity).into_iter().enumerate().map(settle).collect()
}

fn listed(parts: Vec<String>) -> String {
    if parts.is_empty() { "nothing left to attack with".into() } else { parts.join(", ") }
}

/// All that it could do just now: "Reel (optional), 2 × Claw, 1 × Bite or Tail".
pub fn describe(world: &World, user: &Character, multiattack: &Activity) -> String {
    let means = Means::of(world, user);
    let name = |key: &String| match &means.swings(key)[..] {
        [] => None,
        [only] => Some(only.name()),
        _ => Some("a spell".into()),
    };
    let each = |it: &Swings| {
        let names = it.of.iter().filter_map(name).collect::<Vec<_>>().join(" or ");
        (!names.is_empty()).then(|| match it.optional {
            true => format!("{names} (optional)"),
            false => format!("{} × {names}", it.count),
        })
    };
    listed(multiattack.makes.iter().filter_map(each).collect())
}

/// What it will do, as picked: "2 × Rend, Scorching Ray".
pub fn describe_picks(world: &World, user: &Character, used: &Use) -> String {
    let swings: Vec<Swing> = plan(world, user, used).into_iter().filter_map(|it| it.2).collect();
    let each = |alike: &[Swing]| match alike {
        [only @ Swing::Action(_)] => only.name(),
        _ => format!("{} × {}", alike.len(), alike[0].name()),
    };
    listed(swings.chunk_by(|one, next| one.key() == next.key()).map(each).collect())
}

/// A spell such as Fly, which its caster would not waste on a foe.
fn is_a_help(used: &Use) -> bool {
    let step = used.step();
    let harms = |it: &&Action| match it.effect() {
        Some(effect) => !effect.conditions.is_empty(),
        None => matches!(it.does, Does::Damage { .. } | Does::Dispel | Does::Impose { .. }),
    };
    used.what.is_spell()
        && step.attack.is_none()
        && step.save.is_none()
        && !step.all_actions().iter().any(harms)
}

impl Part {
    /// An action as this part, not yet aimed at any foe.
    pub fn using(user: &Character, what: &Usable, pick: &Pick) -> Use {
        let mut used = Use::new(user, what.clone(), Vec::new());
        // One with an effect for each of its uses takes them in order.
        let in_order = what.uses(user).filter(|it| it.1 as usize == what.activity.options.len());
        used.option =
            pick.effect.or(in_order.map(|(left, most)| (most - left) as usize)).unwrap_or(0);
        if used.takes_targets() && is_a_help(&used) {
            used.targets = vec![user.id];
        }
        used
    }

    /// Whether an action of theirs can reach others beside the target.
    pub fn spreads(world: &World, user: &Character, used: &Use) -> bool {
        is_aimed(used) && used.most_targets(world, user) != Some(1)
    }

    /// Whether it reaches this creature too, unless the DM says otherwise.
    pub fn usually_reaches(&self, user: &Character, other: &Character) -> bool {
        self.everyone && other.is_foe() != user.is_foe() && other.hp > 0
    }

    /// The target, and then the others whom it reaches.
    fn victims(
        &self,
        play: &mut Play,
        used: &Use,
        pick: &Pick,
        target: CreatureId,
    ) -> Step<Vec<CreatureId>> {
        let (world, who, user) = (&play.world, used.who, play.character(used.who)?);
        let mut others = setup::combatants(world);
        let others: Vec<CreatureId> = match &pick.others {
            _ if !Self::spreads(world, user, used) => Vec::new(),
            Some(picked) => picked.clone(),
            None if self.everyone || used.what.activity.area.is_empty() => {
                others.iter().filter(|it| self.usually_reaches(user, it)).map(|it| it.id).collect()
            }
            None => {
                // An adviser says how many an area catches, and the target is one of them.
                others.retain(|it| it.is_foe() != user.is_foe() && it.hp > 0);
                let mut caught: Vec<CreatureId> = others.iter().map(|it| it.id).collect();
                caught.retain(|&other| play.advice(Decision::Nearness { who, other }) == Some(1));
                if !caught.contains(&target) {
                    caught.pop();
                }
                caught
            }
        };
        let mut all = vec![target];
        all.extend(others.into_iter().filter(|&it| it != target));
        let (world, user) = (&play.world, play.character(who)?);
        all.truncate(used.most_targets(world, user).unwrap_or(usize::MAX));
        let (step, numbers) = (used.step(), used.details());
        let is_open_to_it = |it: &Character| {
            !self.optional || step.only_if.holds(&world.numbers_with(user, Some(it), &numbers))
        };
        all.retain(|&it| world.character(it).is_some_and(is_open_to_it));
        Ok(all)
    }
}

/// Whether it goes at the Multiattack's target.
fn is_aimed(used: &Use) -> bool {
    used.takes_targets() && used.targets.is_empty()
}

/// Whom the rest goes at, once its target is down.
fn next_target(play: &mut Play, who: CreatureId, target: CreatureId) -> Step<Option<CreatureId>> {
    let (user, fallen) = (play.character(who)?, play.character(target)?);
    let mut foes: Vec<&Character> = setup::combatants(&play.world);
    foes.retain(|it| it.is_foe() != user.is_foe() && it.hp > 0);
    foes.extend(Some(fallen).filter(|it| !it.dead));
    let (ids, mut labels): (Vec<CreatureId>, Vec<String>) =
        foes.iter().map(|it| (it.id, it.name().into())).unzip();
    labels.push("Nobody".into());
    let title = format!("{} is down. Whom does {} attack next?", fallen.name(), user.name());
    let labels: Vec<&str> = labels.iter().map(String::as_str).collect();
    if ids.is_empty() {
        return Ok(None);
    }
    let advice = play.advice(Decision::Target { who, among: &ids });
    Ok(ids.get(advice.map_or_else(|| play.choose(&title, &labels), Ok)?).copied())
}

/// One of its attacks.
pub fn strike(used: &Use, attack: Attack, target: CreatureId) -> Strike {
    let is_an_action = used.what.takes == Takes::Action;
    let given_by = if is_an_action { "" } else { &used.what.activity.key }.into();
    Strike { attacker: used.who, target, attack, given_by, ..used.strike.clone() }
}

pub fn make(play: &mut Play, used: &Use) -> Step {
    let (who, Some(&(mut target))) = (used.who, used.targets.first()) else {
        return refuse("Choose a target.");
    };
    let (mut was_up, plan) = (false, plan(&play.world, play.character(who)?, used));
    for (index, (part, pick, swing)) in plan.into_iter().enumerate() {
        let (user, victim) = (play.character(who)?, play.character(target)?);
        if index > 0 && !conditions::can_act(&play.world, user) {
            break;
        }
        let Some(swing) = swing else {
            if !part.optional {
                play.tell(who, "has nothing left to make one of its attacks with");
            }
            continue;
        };
        let needs_a_target = match &swing {
            Swing::Attack(_) => true,
            Swing::Action(what) => is_aimed(&Part::using(user, what, &pick)),
        };
        if needs_a_target && (victim.dead || (was_up && victim.hp == 0)) {
            let Some(next) = next_target(play, who, target)? else { break };
            target = next;
        }
        if needs_a_target {
            was_up = play.character(target)?.hp > 0;
        }
        match swing {
            Swing::Attack(attack) => {
                let outcome = strike(used, attack, target).run(play)?;
                play.say(outcome + ".");
            }
            Swing::Action(what) => {
                let mut action = Part::using(play.character(who)?, &what, &pick);
                action.strike = used.strike.clone();
                if needs_a_target {
                    action.targets = part.victims(play, &action, &pick, target)?;
                }
                if needs_a_target && action.targets.is_empty() {
                    continue;
                }
                action.pay(play)?;
                play.say(action.title(play) + ".");
                action.take_effect(play)?;
            }
        }
        play.settle()?;
    }
    Ok(())
}
