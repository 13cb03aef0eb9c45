//! Several attacks as one action.

use super::attack::Strike;
use super::setup;
use crate::game::language::Activity;
use crate::rules::gear::weapons;
use crate::rules::kit::*;
use crate::rules::language::usable::{Usable, usables};
use crate::rules::language::using::Use;

#[derive(Clone)]
pub enum Swing {
    Attack(Attack),
    Action(Box<Usable>),
}

impl Swing {
    pub fn name(&self) -> &str {
        match self {
            Self::Attack(attack) => &attack.name,
            Self::Action(usable) => &usable.activity.name,
        }
    }
}

/// For each of its attacks, what it could be made with. A weapon that has been lost is left out.
pub fn choices(world: &World, user: &Character, multiattack: &Activity) -> Vec<Vec<Swing>> {
    let (attacks, actions) =
        (weapons::ready(world, user), std::cell::LazyCell::new(|| usables(world, user)));
    let swing = |key: &String| {
        let attack = attacks.iter().find(|it| it.key == *key).cloned().map(Swing::Attack);
        let is_it = |it: &&Usable| {
            it.key == *key && it.activity.makes.is_empty() && it.is_ready(world, user)
        };
        attack.or_else(|| Some(Swing::Action(actions.iter().find(is_it)?.clone().into())))
    };
    let each = |it: &crate::game::language::Swings| {
        vec![it.of.iter().filter_map(swing).collect(); it.count as usize]
    };
    multiattack.makes.iter().flat_map(each).collect()
}

/// Whom the rest goes at, once its target is down.
fn next_target(play: &mut Play, who: Id, target: Id) -> Step<Option<Id>> {
    let (user, fallen) = (play.character(who)?, play.character(target)?);
    let mut foes: Vec<&Character> = setup::combatants(&play.world);
    foes.retain(|it| it.is_foe() != user.is_foe() && it.hp > 0);
    foes.extend(Some(fallen).filter(|it| !it.dead));
    let (ids, mut labels): (Vec<Id>, Vec<String>) =
        foes.iter().map(|it| (it.id, it.name().into())).unzip();
    labels.push("Nobody".into());
    let title = format!("{} is down. Whom does {} attack next?", fallen.name(), user.name());
    let labels: Vec<&str> = labels.iter().map(String::as_str).collect();
    if ids.is_empty() {
        return Ok(None);
    }
    let advice = play.advice(Matter::Target { who, among: &ids });
    Ok(ids.get(advice.map_or_else(|| play.choose(&title, &labels), Ok)?).copied())
}

pub fn make(play: &mut Play, used: &Use) -> Step {
    let (who, Some(&(mut target))) = (used.who, used.targets.first()) else {
        return refuse("Choose a target.");
    };
    let mut was_up = false;
    for (index, options) in
        choices(&play.world, play.character(who)?, &used.what.activity).into_iter().enumerate()
    {
        let (user, victim) = (play.character(who)?, play.character(target)?);
        if index > 0 && !conditions::can_act(&play.world, user) {
            break;
        }
        if victim.dead || (was_up && victim.hp == 0) {
            let Some(next) = next_target(play, who, target)? else { break };
            target = next;
        }
        was_up = play.character(target)?.hp > 0;
        match options.get(used.picks.get(index).copied().unwrap_or(0)).cloned() {
            Some(Swing::Attack(attack)) => {
                let outcome =
                    Strike { attacker: who, target, attack, ..used.strike.clone() }.run(play)?;
                play.say(outcome + ".");
            }
            Some(Swing::Action(what)) => {
                let part =
                    Use::new(play.character(who)?, Usable { legendary: 0, ..*what }, vec![target]);
                part.pay(play)?;
                part.take_effect(play)?;
            }
            None => play.tell(who, "has nothing left to make one of its attacks with"),
        }
        play.settle()?;
    }
    Ok(())
}
