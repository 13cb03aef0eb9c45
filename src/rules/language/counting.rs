//! Giving and taking whatever is counted, and the numbers of a creature that only a rule can tell.

use super::doing::Cause;
use crate::campaign::Character;
use crate::campaign::fight::Spent;
use crate::campaign::inventory::{Item, ItemKind};
use crate::campaign::removed::Removed;
use crate::content::catalog;
use crate::engine::{Play, Step, World, counts, gear_called, hit_points, statuses};
use crate::game::language::{Count, Counted, Details, Given, Number, Stat, State};
use crate::game::{CreatureId, ItemId, Money, Weight, limits};
use crate::rules::exploration::underwater;
use crate::rules::gear::encumbrance::{Load, Tier};
use crate::rules::gear::{light, money};
use crate::rules::health::{dying, exhaustion, stress};
use crate::rules::own::state::Tracked;
use crate::rules::party::advancement;
use crate::rules::rest::healing;
use crate::rules::story::inspiration;
use crate::text::ordering::OrderBy;
use crate::text::words::{count, signed};

pub fn knows(world: &World, creature: &Character, stat: &Stat) -> Option<i32> {
    let pounds = |weight: Weight| (weight.0 / Weight::pounds(1).0) as i32;
    let (load, items) = (|| Load::of(world, creature), &creature.inventory.items);
    Some(match stat {
        Stat::Number(Number::Load) => pounds(load().carried),
        Stat::Number(Number::Capacity) => pounds(load().capacity),
        Stat::State(State::Encumbered) => (load().tier() != Tier::Unencumbered).into(),
        Stat::State(State::Dying) => dying::is_dying(world, creature).into(),
        Stat::State(State::Underwater) => underwater::is_submerged(world, creature.id).into(),
        Stat::State(State::Lit) => {
            items.iter().any(|it| light::burning(world, creature, it).is_some()).into()
        }
        Stat::Counted(Counted::Plain(Count::Stress)) => stress::STRESS.of(creature),
        Stat::Counted(Counted::Plain(Count::Inspiration)) => inspiration::held(world, creature),
        Stat::Counted(Counted::Plain(Count::Gold)) => {
            let purse = money::worth(&creature.inventory, ItemKind::Coins);
            (purse.0 / Money::gold(1).0).min(i32::MAX.into()) as i32
        }
        _ => return None,
    })
}

pub fn held(world: &World, creature: &Character, what: &Counted, details: &Details) -> i32 {
    world.stat(creature, &Stat::Counted(what.clone()), details)
}

/// How much of it they could pay, unless there is no limit. Nobody pays their last hit point.
pub fn to_spend(
    world: &World,
    creature: &Character,
    what: &Counted,
    details: &Details,
) -> Option<i32> {
    let kept = match what {
        Counted::Plain(Count::Hp) => 1,
        _ => what.tracker().and_then(|key| world.rulebook.tracker(key)).map_or(0, |it| it.least),
    };
    (!what.is_a_burden()).then(|| (held(world, creature, what, details) - kept).max(0))
}

/// They lose no more than they have, and gain no more than they can hold.
pub fn change(play: &mut Play, cause: &Cause, who: CreatureId, what: &Counted, by: i32) -> Step {
    let count = match what {
        Counted::Plain(Count::Slots | Count::PactSlots) | Counted::Slots(_) | Counted::Uses(_) => {
            return change_counters(play, who, what, by);
        }
        Counted::Tracker(key) => {
            let tracked = Tracked::new(who, key, &cause.details);
            return tracked.change(play, &|value| value.saturating_add(by)).map(drop);
        }
        Counted::Gear(key) => return change_gear(play, who, key, by),
        Counted::Plain(count) => *count,
    };
    let times = 0..by.abs().min(limits::ACTIONS as i32);
    let is_for_characters = [Count::Exhaustion, Count::Inspiration, Count::Gold, Count::Xp];
    match count {
        _ if play.world.is_monster(who) && is_for_characters.contains(&count) => Ok(()),
        Count::Hp if by < 0 => hit_points::lose(play, who, -by),
        Count::Hp => hit_points::try_to_heal(play, who, by, cause.healing()).map(drop),
        Count::TemporaryHp => hit_points::change_temporary(play, who, by),
        Count::HitDice if by < 0 => take_hit_dice(play, who, -by),
        Count::HitDice => healing::return_hit_dice(play, who, by),
        Count::Exhaustion => exhaustion::change(play, who, by, &cause.name),
        Count::Stress => stress::change(play, who, by, &cause.name),
        Count::Inspiration => times.into_iter().try_for_each(|_| match by > 0 {
            true => inspiration::grant(play, who),
            false if inspiration::held(&play.world, play.character(who)?) == 0 => Ok(()),
            false => inspiration::spend(play, who),
        }),
        Count::Gold => change_gold(play, who, by),
        Count::Xp => {
            play.tell(who, &format!("gets {} XP", signed(by)));
            advancement::gain_xp(play, who, by)
        }
        Count::DeathFailures => dying::change_failures(play, who, by),
        Count::DeathSuccesses => dying::change_successes(play, who, by),
        Count::Charges => change_charges(play, who, cause.details.item(), by),
        Count::Supply => change_supply(play, cause, by),
        Count::Action => change_turn(play, who, (Spent::Action, "an action"), by),
        Count::BonusAction => change_turn(play, who, (Spent::BonusAction, "a bonus action"), by),
        Count::Reaction => change_turn(play, who, (Spent::Reaction, "a reaction"), by),
        Count::Slots | Count::PactSlots => Ok(()),
    }
}

/// That of the effect whose trigger or button this is.
fn change_supply(play: &mut Play, cause: &Cause, by: i32) -> Step {
    let mut statuses = play.character_mut(cause.source)?.statuses.iter_mut();
    let Some(status) = statuses.find(|it| Some(it.id) == cause.status) else { return Ok(()) };
    let (id, left) = (
        status.id,
        (status.details.get(Given::SupplyLeft).unwrap_or(0) + by).min(limits::HIT_POINTS),
    );
    if left <= 0 {
        return statuses::end(play, cause.source, id);
    }
    status.details.set(Given::SupplyLeft, left);
    play.tell(cause.source, &format!("has {left} left of {}", cause.name));
    Ok(())
}

fn change_turn(play: &mut Play, who: CreatureId, (what, name): (Spent, &str), by: i32) -> Step {
    if by == 0 || !play.world.is_fighting(who) {
        return Ok(());
    }
    play.tell(who, &format!("{} {name}", if by > 0 { "gains" } else { "uses" }));
    (0..by.abs().min(limits::ACTIONS as i32))
        .try_for_each(|_| if by > 0 { play.give_back(who, what) } else { play.spend(who, what) })
}

/// Of slots, the lowest go and come back first.
fn change_counters(play: &mut Play, who: CreatureId, what: &Counted, mut by: i32) -> Step {
    let counters = play.character_mut(who)?.counters.iter_mut();
    let (mut counters, mut told) = (Vec::from_iter(counters.filter(|it| counts(what, it))), vec![]);
    counters.order_by(|it| it.slot_level());
    for counter in counters {
        let moved = by.clamp(-counter.left(), counter.used);
        (counter.used, by) = (counter.used - moved, by - moved);
        let verb = if moved > 0 { "gets back" } else { "spends" };
        told.extend((moved != 0).then(|| format!("{verb} {} ×{}", counter.name, moved.abs())));
    }
    told.iter().for_each(|it| play.tell(who, it));
    Ok(())
}

/// The smallest go first.
fn take_hit_dice(play: &mut Play, who: CreatureId, most: i32) -> Step {
    let mut classes = Vec::from_iter(&mut play.character_mut(who)?.profile.classes);
    classes.order_by(|it| it.hit_die);
    let mut taken = 0;
    for class in classes {
        let more = class.dice_left().min(most - taken);
        (class.dice_spent, taken) = (class.dice_spent + more, taken + more);
    }
    let noun = if taken == 1 { "Hit Die" } else { "Hit Dice" };
    play.tell(who, &format!("spends {taken} {noun}"));
    Ok(())
}

fn change_gold(play: &mut Play, who: CreatureId, gold: i32) -> Step {
    let inventory = play.character_mut(who)?.inventory_mut();
    let mut sum = Money::gold(gold.saturating_abs());
    if gold < 0 {
        sum = sum.min(money::worth(inventory, ItemKind::Coins));
        money::pay(play, who, sum)?
    } else {
        money::receive(inventory, sum, None)
    }
    play.tell(who, &format!("{} {sum}", if gold < 0 { "loses" } else { "gains" }));
    Ok(())
}

fn change_gear(play: &mut Play, who: CreatureId, key: &str, mut by: i32) -> Step {
    let stacks = Vec::from_iter(gear_called(play.character(who)?, key).into_iter().cloned());
    if by > 0 {
        let name = super::vocabulary::gear_name(&play.world, key);
        let standard = catalog::find(&name).map(|it| it.item(by));
        let new = standard.unwrap_or_else(|| Item::new(&name, by, Weight::ZERO));
        play.tell(who, &format!("gains {}", new.counted()));
        play.character_mut(who)?.inventory_mut().add(new);
        return Ok(());
    }
    for stack in stacks {
        let quantity = stack.quantity.min(-by);
        if quantity > 0 {
            by += quantity;
            let taken = play.character_mut(who)?.inventory_mut().take(stack.id, quantity);
            play.discard(Removed::Items(who, taken));
            play.tell(who, &format!("uses up {}", Item { quantity, ..stack }.counted()));
        }
    }
    Ok(())
}

fn change_charges(play: &mut Play, who: CreatureId, item: Option<ItemId>, by: i32) -> Step {
    let owner = play.character(who)?;
    let Some(mut item) = item.and_then(|id| owner.inventory.item(id)).cloned() else {
        return Ok(());
    };
    let most = play.world.magic_item(&item).map_or(0, |it| it.activity.uses);
    item.magic.charges_spent = (item.magic.charges_spent - by).clamp(0, most);
    let left = count(most - item.magic.charges_spent, "charge");
    play.tell(who, &format!("has {left} left in their {}", item.name));
    play.character_mut(who)?.inventory_mut().replace_one(item);
    Ok(())
}
