//! What a creature may use in the middle of another's attack or spell, and offering it to them.

use super::describing;
use super::usable::{Price, usables_where};
use super::using::Use;
use crate::campaign::fight::Spent;
use crate::engine::{Decision, Offer, Play, Step, conditions};
use crate::game::language::{Details, Given, Name, Piece, RollResult, Stat, Takes};
use crate::game::{ActivityId, CreatureId};

/// So many levels of slot are offered, where a higher one does more.
const MOST_LEVELS: usize = 5;

/// Each way in which `who` could use something of this kind just now.
pub fn openings(
    play: &Play,
    who: CreatureId,
    other: CreatureId,
    takes: Takes,
    details: &Details,
) -> Vec<Use> {
    let world = &play.world;
    let Some(user) = world.character(who) else { return Vec::new() };
    let (mut all, usables) = (Vec::new(), usables_where(world, user, &|it| it == takes));
    for mut what in usables
        .into_iter()
        .filter(|it| it.is_ready(world, user) && conditions::can_act(world, user))
    {
        what.details.add(details);
        let is_another_weapon =
            takes == Takes::OnHit && what.weapon.is_some_and(|it| details.weapon() != Some(it));
        if is_another_weapon
            || !what.activity.only_if.holds(&world.numbers_with(
                user,
                world.character(other),
                &what.details,
            ))
        {
            continue;
        }
        let mut levels =
            if what.price == Price::Slot { what.slots(user) } else { vec![what.level] };
        // A higher slot does nothing more for a defense.
        let grows = takes == Takes::OnHit
            || Piece::Activity(&what.activity).names().contains(&&Name::from(Given::Slot));
        levels.truncate(if grows { MOST_LEVELS } else { 1 });
        let first = Use::new(user, what, Vec::from_iter(world.character(other).map(|it| it.id)));
        for (level, option) in levels
            .iter()
            .flat_map(|&it| (0..first.what.activity.options.len()).map(move |at| (it, at)))
        {
            all.push(Use { level, option, ..first.clone() });
        }
    }
    all
}

fn offer(used: &Use) -> Offer<'_> {
    let target = used.targets.first().copied().unwrap_or(used.who);
    Offer {
        key: &used.what.key,
        takes: used.what.takes,
        option: used.option,
        cost: used.cost(),
        target,
    }
}

/// Pays for whichever is picked.
pub fn pick(
    play: &mut Play,
    question: &dyn Fn(&Play) -> String,
    nothing: &str,
    mut openings: Vec<Use>,
) -> Step<Option<Use>> {
    let Some(who) = openings.first().map(|it| it.who) else { return Ok(None) };
    let offers = Vec::from_iter(openings.iter().map(offer));
    let advice = play.advice(Decision::Spending { who, offers: &offers });
    let can_be_hushed = openings[0].what.takes == Takes::OnHit && play.world.is_fighting(who);
    let ask = || {
        let labels: Vec<String> =
            openings.iter().map(|it| describing::offer(&play.world, it)).collect();
        let mut options: Vec<&str> =
            [nothing].into_iter().chain(labels.iter().map(String::as_str)).collect();
        options.extend(can_be_hushed.then_some("None of these, all this turn"));
        play.choose_for(who, &question(play), &options)
    };
    let chosen = advice.map_or_else(ask, Ok)?;
    if chosen > openings.len() {
        let mut declined = openings.iter().map(|it| Spent::Once(ActivityId::of(&it.what.key)));
        return declined.try_for_each(|it| play.spend(who, it)).map(|()| None);
    }
    let used = chosen.checked_sub(1).map(|index| openings.swap_remove(index));
    used.iter().try_for_each(|it| it.pay(play))?;
    used.iter().for_each(|it| play.tell(it.who, &format!("uses {}", it.what.activity.name)));
    Ok(used)
}

/// Offers a counter to each opponent who has one. Says whether the spell fails.
pub fn is_countered(play: &mut Play, spell: &Use) -> Step<bool> {
    let (world, caster) = (&play.world, play.character(spell.who)?);
    let opponents = world.creatures().filter(|it| it.is_foe() != caster.is_foe());
    let is_there = |&it: &CreatureId| world.is_fighting(it) && world.is_fighting(caster.id);
    let opponents: Vec<CreatureId> = opponents.map(|it| it.id).filter(is_there).collect();
    let details = Details::of(&[(Given::SpellLevel, spell.level)]);
    for who in opponents {
        let question =
            |play: &Play| format!("{}. Does {} react?", spell.title(play), play.name(who));
        let openings = openings(play, who, spell.who, Takes::WhenCast, &details);
        if let Some(counter) = pick(play, &question, "Let it be", openings)?
            && counter.take_effect(play)?.result == Some(RollResult::Failure)
        {
            play.tell(spell.who, &format!("loses {}", spell.what.activity.name));
            return Ok(true);
        }
    }
    Ok(false)
}

/// Offers a target each reaction whose effect the spell names, as Magic Missile names Shield.
pub fn offer_a_ward(play: &mut Play, spell: &Use, target: CreatureId) -> Step {
    let step = spell.step();
    let is_named = |key: &String| {
        step.only_if.names().contains(&&Name::Other(Stat::Under(key.clone())))
            && !play.world.character(target).is_some_and(|it| it.is_under(key))
    };
    if !step.only_if.asks_about_the_other() {
        return Ok(());
    }
    let mut openings = openings(play, target, spell.who, Takes::WhenHit, Details::NONE);
    openings.retain(|it| is_named(&it.what.activity.key));
    let question =
        |play: &Play| format!("{}. Does {} react?", spell.title(play), play.name(target));
    pick(play, &question, "Take it", openings)?.map_or(Ok(()), |it| it.take_effect(play).map(drop))
}
