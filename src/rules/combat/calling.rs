//! A monster's attacks rolled with no target, for players who know their own AC and keep their own HP.

use super::attack::Strike;
use super::multiattack::{self, Swing};
use crate::engine::d20::Edge;
use crate::engine::{Command, Event, Play, Step, refuse};
use crate::game::language::{Does, Outcome, Trigger};
use crate::game::{CreatureId, DamageType};
use crate::rules::language::describing::Describer;
use crate::rules::language::doing::Cause;
use crate::rules::language::using::Use;
use crate::text::keyed::Keyed;
use crate::text::words;
use serde::{Deserialize, Serialize};

const MOST_KEPT: usize = 12;

/// "9 slashing and 3 fire".
fn amounts(parts: &[(i32, DamageType)]) -> String {
    let part = |&(amount, kind): &(i32, DamageType)| match kind {
        DamageType::Untyped => format!("{amount} damage"),
        _ => format!("{amount} {}", kind.key()),
    };
    words::list(&Vec::from_iter(parts.iter().map(part)))
}

/// A rider that turns on a save or on the target, with its dice rolled for when it applies.
fn left_to_the_table(play: &mut Play, cause: &Cause, rider: &Trigger) -> Step<String> {
    let mut rolled = Vec::new();
    for action in rider.actions.iter().filter(|it| it.on != Outcome::Success) {
        if let Does::Damage { amount, kind } = &action.does {
            rolled.push((cause.roll(play, amount, "damage")?.max(0), *kind));
        }
    }
    let describer = Describer::new(&play.world).used_by(play.character(cause.source)?);
    let mut text = format!("{} {}", rider.asks, words::capitalized(&describer.step(rider)));
    text.extend((!rolled.is_empty()).then(|| format!(" (rolled: {})", amounts(&rolled))));
    Ok(words::sentence(text.trim()))
}

/// "17 to hit, 9 slashing", and then whatever else a hit does.
fn call(play: &mut Play, mut strike: Strike) -> Step<(String, Vec<String>)> {
    strike.check_weapon(play)?;
    let (who, attacker) = (strike.attacker, play.living(strike.attacker)?);
    let (roll, details) = (strike.d20(&play.world, attacker, None), strike.details(attacker));
    strike.additions = strike.additions(&play.world, attacker, None, &details);
    let (title, edge) = (format!("{}: {}", attacker.name(), strike.attack.name), roll.edge());
    if strike.given_by.is_empty() {
        let spent = strike.time(&play.world, attacker);
        play.spend(who, spent)?;
    }
    play.emit(who, Event::Attacked);
    let rolled = play.roll_for(who, &title, roll, None)?;
    let mut to_hit = match rolled.natural {
        Some(1) => return Ok(("natural 1, a miss".into(), Vec::new())),
        Some(20) => "natural 20, a critical hit".into(),
        _ => format!("{} to hit", rolled.result()),
    };
    to_hit.extend((edge != Edge::Straight).then(|| format!(" with {}", edge.key())));
    let cause = Cause { details, roller: play.roller(who), ..Cause::new(&strike.attack.name, who) };
    let is_sure = |it: &Trigger| {
        let has_no_if = it.only_if.is_empty() && it.asks.is_empty() && it.save.is_none();
        has_no_if
            && it.then.is_empty()
            && it.actions.iter().all(|it| it.is_damage() && it.only_if.is_empty())
    };
    let (sure, others): (Vec<_>, Vec<_>) =
        strike.attack.riders.clone().into_iter().partition(is_sure);
    for rider in &sure {
        strike.extra.extend(cause.split(play, rider, CreatureId::NONE)?.0);
    }
    let damage = strike.roll_damage(play, rolled.natural == Some(20))?;
    to_hit.extend((!damage.is_empty()).then(|| format!(", {}", amounts(&damage))));
    let others = others.iter().map(|it| left_to_the_table(play, &cause, it));
    Ok((to_hit, others.collect::<Step<_>>()?))
}

#[derive(Serialize, Deserialize)]
pub enum CallOut {
    Attack(Box<Strike>),
    Multiattack(Box<Use>),
}

impl CallOut {
    /// Pays for it, and gives its attacks, and the names of those parts that need a target.
    fn begin(&self, play: &mut Play) -> Step<(CreatureId, Vec<Strike>, Vec<String>)> {
        let used = match self {
            Self::Attack(strike) => {
                play.acts(strike.attacker)?;
                return Ok((strike.attacker, vec![(**strike).clone()], Vec::new()));
            }
            Self::Multiattack(used) => used,
        };
        play.acts(used.who)?;
        used.pay(play)?;
        let (mut strikes, mut others) = (Vec::new(), Vec::new());
        let plan = multiattack::plan(&play.world, play.character(used.who)?, used);
        for swing in plan.into_iter().filter_map(|it| it.2) {
            match swing {
                Swing::Attack(attack) => {
                    strikes.push(multiattack::strike(used, attack, CreatureId::NONE))
                }
                action => others.push(action.name()),
            }
        }
        Ok((used.who, strikes, others))
    }
}

impl Command for CallOut {
    fn run(&self, play: &mut Play) -> Step<String> {
        let (who, strikes, unrolled) = self.begin(play)?;
        if strikes.is_empty() {
            return refuse(format!("{} has no attack to roll.", play.name(who)));
        }
        let (mut calls, mut lines) = (Vec::new(), Vec::new());
        for strike in strikes {
            let name = strike.attack.name.clone();
            let (call, riders) = call(play, strike)?;
            lines.push(format!("{name}: {call}. {}", riders.join(" ")).trim_end().into());
            riders.into_iter().for_each(|it| play.whisper(format!("{name}, on a hit: {it}")));
            calls.push(call);
            play.settle()?;
        }
        lines.extend(
            (!unrolled.is_empty()).then(|| format!("Not rolled: {}.", words::list(&unrolled))),
        );
        let name = play.name(who);
        if let Some(fight) = play.world.fight.as_mut().filter(|it| it.is_turn_of(who)) {
            let is_one_of_many = fight.current().is_some_and(|it| it.members.len() > 1);
            let whose = if is_one_of_many { format!("{name}, ") } else { String::new() };
            fight.called.extend(lines.iter().map(|it: &String| format!("{whose}{it}")));
            fight.called.drain(..fight.called.len().saturating_sub(MOST_KEPT));
        }
        // The rolls give its bonuses away.
        play.is_dm_only =
            play.facts().iter().all(|it| it.subject.as_ref().is_none_or(|it| it.is_monster));
        Ok(format!("{name}: {}", calls.join("; ")))
    }
}
