//! What steps in between a roll and its outcome, or between a blow and its wound.

use super::doing::Cause;
use super::firing::{Cue, Firing};
use crate::campaign::Character;
use crate::campaign::fight::Fight;
use crate::campaign::status::{Status, StatusKind};
use crate::engine::hit_points::{self, Damage, Hit, Parts};
use crate::engine::{PendingRoll, Play, Severity, Step, World, statuses};
use crate::game::language::{
    Action, Detail, Details, Does, Given, ModifierKind, Name, RollResult, Trigger, When,
};
use crate::game::{CreatureId, DamageType, StatusId, include};
use crate::text::keyed::Keyed;

pub fn after_roll(play: &mut Play, pending: &mut PendingRoll) -> Step {
    let is_used_up =
        |it: &&Status| matches!(&it.kind, StatusKind::Written(it) if it.key == statuses::NEXT_ROLL);
    let used: Vec<StatusId> =
        play.character(pending.who)?.statuses.iter().filter(is_used_up).map(|it| it.id).collect();
    used.into_iter().try_for_each(|id| statuses::end(play, pending.who, id))?;
    if !pending.rolled.passed {
        offer_spare_die(play, pending)?;
    }
    if pending.roll.is_initiative {
        return hold_roll(play, pending, (pending.who, None), When::WouldFail, Details::NONE)
            .map(drop);
    }
    for when in [When::WouldFail, When::WouldPass] {
        hold_roll(play, pending, (pending.who, None), when, Details::NONE)?;
    }
    for when in [When::OtherWouldFail, When::OtherWouldPass] {
        if pending.rolled.passed != when.holds_a_failure() {
            for bystander in bystanders(&play.world, pending.who) {
                hold_roll(play, pending, (bystander, Some(pending.who)), when, Details::NONE)?;
            }
        }
    }
    Ok(())
}

/// The others in their fight, or else in the party.
pub(super) fn bystanders(world: &World, who: CreatureId) -> Vec<CreatureId> {
    let mut all = match &world.fight {
        Some(fight) if world.is_fighting(who) => fight.members(),
        _ if world.is_monster(who) => Vec::new(),
        _ => world.party_ids(),
    };
    all.retain(|&it| it != who);
    all
}

fn offer_spare_die(play: &mut Play, pending: &mut PendingRoll) -> Step {
    let (who, world) = (pending.who, &play.world);
    let mut dice = world.modifiers(play.character(who)?, ModifierKind::SpareDie);
    dice.retain(|(_, it)| {
        it.rolls.is_none() || pending.roll.test.as_ref().is_some_and(|test| it.scope().covers(test))
    });
    let Some((lasting, modifier)) = dice.first() else { return Ok(()) };
    let cause = Cause::of(world, who, lasting);
    let die = cause.dice(play, &modifier.amount)?;
    let question = format!("{}. Add {die} from {}?", pending.standing(), cause.name);
    if pending.could_gain_from(die.range().1 as i32)
        && play.offer(who, &question, ["Keep it", "Add it"])?
    {
        let rolled = play.roll_dice(play.roller(who), &cause.name, &die)?;
        pending.add(play, rolled)?;
        cause.status.into_iter().try_for_each(|id| statuses::end(play, who, id))?;
    }
    Ok(())
}

/// All that it would do is move the total too little to change the outcome.
fn is_futile(play: &Play, firing: &Firing, pending: &PendingRoll) -> bool {
    let falls_short = |it: &Action| {
        let Does::AddToRoll { amount } = &it.does else { return false };
        let (least, most) = firing.cause.dice(play, amount).map_or((0, 0), |it| it.range());
        match pending.rolled.passed {
            true => {
                least < 0
                    && (pending.rolled.natural == Some(20) && pending.roll.naturals_decide
                        || i64::from(pending.outcome().margin) + least >= 0
                            && pending.rolled.total.is_some())
            }
            false => !pending.could_gain_from(most as i32),
        }
    };
    firing.trigger.actions.iter().all(falls_short)
}

/// Gives each trigger of `who` that waits for this cue its say on the roll, once. Returns the last
/// result that any of them declared.
pub fn hold_roll(
    play: &mut Play,
    pending: &mut PendingRoll,
    (who, other): (CreatureId, Option<CreatureId>),
    when: When,
    details: &Details,
) -> Step<Option<RollResult>> {
    let (cue, mut declared) = (Cue { who, other, details, picks: &|it| it.when == when }, None);
    for (index, mut firing) in cue.firings(&play.world).into_iter().enumerate() {
        firing.cause.roller = play.roller(who);
        firing.cause.details.add(&pending.outcome().details());
        if let Some(result) = declared {
            firing.cause.details.set(Given::Critical, (result == RollResult::Critical).into());
        }
        // Initiative cannot fail, and a question for each character would hold up every fight.
        let is_by_the_face = !firing.cause.is_own_rule
            && firing.trigger.only_if.names().contains(&&Name::from(Given::Natural));
        let is_momentary = !firing.cause.is_own_rule && firing.trigger.spends.is_some();
        if pending.rolled.passed == when.holds_a_failure()
            || (pending.roll.is_initiative && !is_by_the_face)
            || !pending.has_dice()
            || (play.is_drawn_out && is_momentary)
            || is_futile(play, &firing, pending)
            || !include(&mut pending.changed_by, (who, when, index), true)
        {
            continue;
        }
        let Some(adjustment) = firing.offer(play, &pending.standing())? else { continue };
        if let Some(has_advantage) = adjustment.reroll {
            let again = match has_advantage {
                true => pending.roll_with_advantage(play, &firing.cause.name)?,
                false => pending.reroll(play, &firing.cause.name)?,
            };
            pending.replace(play, again);
        }
        if adjustment.amount != 0 {
            pending.add(play, adjustment.amount)?;
        }
        if let Some(result) = adjustment.result {
            pending.declare(play, result, &firing.cause.name);
            declared = Some(result);
        }
        if firing.trigger.refund && !pending.rolled.passed && pending.dc.is_some() {
            firing.refund(play)?;
        }
    }
    Ok(declared)
}

/// What the language may ask about a blow.
fn details_of(world: &World, victim: &Character, parts: &Parts, blow: Damage) -> Details {
    let mut details = Details::of(&[(Given::Dealt, blow.amount)]);
    parts.iter().for_each(|&(amount, kind)| details.set(Detail::Damage(kind), amount));
    details.mark(&[(Given::Critical, blow.critical), (Given::Attack, blow.from_attack)]);
    let resists =
        |it: &(i32, _)| hit_points::defenses(world, victim, Damage { kind: it.1, ..blow }).resists;
    // Only a table's own rules ask, and it takes a while to tell.
    let is_resisted = !world.rulebook.own.is_empty() && parts.iter().any(resists);
    details.mark(&[(Given::Resisted, is_resisted), (Given::Nonmagical, blow.mundane)]);
    if let Some((kind, margin)) = blow.attack {
        details.mark_attack(kind);
        details.add(&Details::of(&[(Given::PassedBy, margin), (Given::FailedBy, -margin)]));
    }
    details
}

/// As `details_of`, once resistance has had its say.
pub fn details_of_hit(world: &World, victim: &Character, hit: Hit) -> Details {
    let kinds = DamageType::ALL.iter().filter(|it| hit.kinds[it.index()]);
    let parts = Vec::from_iter(kinds.map(|&it| (hit.damage.amount, it)));
    let mut details = details_of(world, victim, &parts, hit.damage);
    details.set(Given::Excess, hit.past_zero);
    details
}

/// Whoever dealt damage that was typed in. The DM is asked only if a rule would make anything of it.
pub fn dealer(play: &mut Play, victims: &[CreatureId]) -> Step<Option<CreatureId>> {
    let world = &play.world;
    let up = world.fight.as_ref().and_then(Fight::current).map_or(&[][..], |it| &it.members);
    let cares = |&who: &CreatureId| {
        let picks =
            |it: &Trigger| matches!(it.when, When::BeforeDealing | When::Harms | When::Downs);
        let cue = Cue { who, other: None, details: Details::NONE, picks: &picks };
        victims != [who] && !cue.firings(world).is_empty()
    };
    let suspects: Vec<CreatureId> = up.iter().copied().filter(cares).collect();
    if suspects.is_empty() {
        return Ok(None);
    }
    let names: Vec<String> = suspects.iter().map(|&it| play.name(it)).collect();
    let options = Vec::from_iter(names.iter().map(String::as_str).chain(["Something else"]));
    let chosen = play.choose(&format!("Who damages {}?", play.names(victims)), &options)?;
    Ok(suspects.get(chosen).copied())
}

/// Brings the total to so much, with each type keeping its share.
fn scale(parts: &mut Parts, to: i32) {
    let total: i64 = parts.iter().map(|it| i64::from(it.0)).sum();
    parts.iter_mut().for_each(|it| it.0 = (i64::from(it.0) * i64::from(to) / total.max(1)) as i32);
    let rest = to - parts.iter().map(|it| it.0).sum::<i32>();
    parts.iter_mut().take(1).for_each(|it| it.0 += rest);
}

pub fn before_damage(play: &mut Play, who: CreatureId, parts: &mut Parts, blow: Damage) -> Step {
    let dealing = blow.by.map(|by| (by, Some(who), When::BeforeDealing));
    let others = bystanders(&play.world, who).into_iter();
    let others = others.map(|it| (it, Some(who), When::OtherBeforeDamage));
    for (bearer, other, when) in
        dealing.into_iter().chain(others).chain([(who, blow.by, When::BeforeDamage)])
    {
        let cue = Cue { who: bearer, other, details: Details::NONE, picks: &|it| it.when == when };
        for mut firing in cue.firings(&play.world) {
            let amount: i32 = parts.iter().map(|it| it.0).sum();
            if amount <= 0 {
                return Ok(());
            }
            let blow = Damage { amount, ..blow };
            firing.cause.details.add(&details_of(&play.world, play.character(who)?, parts, blow));
            let situation = format!("{} is about to take {amount} damage", play.name(who));
            let Some(adjustment) = firing.offer(play, &situation)? else { continue };
            let (name, now) = (&firing.cause.name, adjustment.applied_to(amount));
            if adjustment.set_to.is_some() || now > amount {
                scale(parts, now);
                play.say_of(who, Severity::Plain, format!("{name} makes it {now} damage."));
            } else if now < amount {
                let spared = hit_points::lessen(parts, amount - now);
                play.say_of(who, Severity::Plain, format!("{name} takes {spared} off."));
            }
        }
    }
    Ok(())
}

/// The first trigger that leaves them standing is the last to go off.
pub fn before_dropping(play: &mut Play, who: CreatureId, hit: Hit) -> Step<Option<i32>> {
    let picks = |it: &Trigger| it.when == When::WouldDrop;
    let cue = Cue { who, other: hit.damage.by, details: Details::NONE, picks: &picks };
    for mut firing in cue.firings(&play.world) {
        firing.cause.details.add(&details_of_hit(&play.world, play.character(who)?, hit));
        let situation = format!("{} is about to drop to 0 HP", play.name(who));
        let stays_at = firing.offer(play, &situation)?.and_then(|it| it.stays_at);
        if stays_at.is_some() && !play.character(who)?.dead {
            play.tell(who, &format!("stays up by {}", firing.cause.name));
            return Ok(stays_at);
        }
    }
    Ok(None)
}

pub fn before_healing(play: &mut Play, who: CreatureId, amount: &mut i32) -> Step {
    let picks = |it: &Trigger| it.when == When::BeforeHealing;
    let cue = Cue { who, other: None, details: Details::NONE, picks: &picks };
    for mut firing in cue.firings(&play.world) {
        firing.cause.details.set(Given::Healed, *amount);
        let situation = format!("{} is about to regain {amount} HP", play.name(who));
        let now = firing.offer(play, &situation)?.map_or(*amount, |it| it.applied_to(*amount));
        if std::mem::replace(amount, now) != now {
            play.say_of(who, Severity::Plain, format!("{} makes it {now} HP.", firing.cause.name));
        }
    }
    play.settle()
}
