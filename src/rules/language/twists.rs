//! What a caster does to a spell as they cast it: Metamagic, sculpting, or casting it with no slot.

use super::doing::Cause;
use super::spell_bonuses::about;
use super::usable::{Price, Usable, usables_where};
use super::using::Use;
use crate::campaign::Character;
use crate::engine::{Play, Step, World};
use crate::game::DamageType::{self, Acid, Cold, Fire, Lightning, Poison, Thunder};
use crate::game::language::{Details, Does, Formula, Given, Takes, Targets, Trigger, Twist};
use crate::game::{CreatureId, Seconds};
use crate::text::keyed::Keyed;
use std::rc::Rc;

const ELEMENTS: [DamageType; 6] = [Acid, Cold, Fire, Lightning, Poison, Thunder];

fn details(spell: &Use, twist: &Usable) -> Details {
    let mut details = twist.details.clone();
    details.add(&about(&spell.what, &spell.step(), spell.level));
    details
}

/// Whether it would do anything to this spell.
fn fits(world: &World, user: &Character, spell: &Use, twist: Twist) -> bool {
    let (activity, step) = (&spell.what.activity, spell.step());
    let grows = |most: &Formula| most.reads(Given::Slot) || most.reads(Given::Higher);
    let is_elemental =
        |does: &Does| matches!(does, Does::Damage { kind, .. } if ELEMENTS.contains(kind));
    match twist {
        Twist::Plain => true,
        Twist::Quickened => {
            spell.what.takes == Takes::Action && activity.spell.iter().all(|it| it.time.is_empty())
        }
        Twist::Twinned if world.rulebook.is_2024() => {
            step.times.is_empty() && activity.targets.most().is_some_and(grows)
        }
        Twist::Twinned => spell.most_targets(world, user) == Some(1),
        Twist::Extended => activity.lasts.iter().any(|it| it.minutes.is_some()),
        Twist::Heightened | Twist::Careful | Twist::Sculpted => step.save.is_some(),
        Twist::Transmuted => step.actions.iter().any(|it| is_elemental(&it.does)),
        Twist::Slotless => spell.what.price == Price::Slot && spell.level == activity.level,
    }
}

/// Those that they could add to this spell, each at its price for it.
pub fn offered(world: &World, user: &Character, spell: &Use) -> Vec<Usable> {
    let mut all = usables_where(world, user, &|it| it == Takes::WithSpell);
    all.retain_mut(|it| {
        let details = details(spell, it);
        let numbers = world.numbers(user, &details);
        if let (Price::Counter(id, _), Some(cost)) = (it.price, it.activity.cost.least(&numbers)) {
            it.price = Price::Counter(id, Some(cost));
        }
        spell.what.is_spell()
            && it.activity.only_if.holds(&numbers)
            && fits(world, user, spell, it.activity.twist)
    });
    all
}

impl Use {
    pub fn twisted(mut self, twist: Usable) -> Self {
        let activity = Rc::make_mut(&mut self.what.activity);
        match twist.activity.twist {
            Twist::Quickened => self.what.takes = Takes::BonusAction,
            Twist::Twinned => {
                let most = activity.targets.most().map_or("1", Formula::text);
                activity.targets = Targets::AtMost(Formula::read(&format!("{most}+1")));
            }
            Twist::Extended => {
                let day = (Seconds::DAY.0 / Seconds::MINUTE.0) as i32;
                let spans = activity.lasts.iter_mut().flat_map(|it| &mut it.minutes);
                spans.for_each(|minutes| *minutes = (*minutes * 2).min(day).max(*minutes));
            }
            Twist::Slotless => self.what.price = Price::Free,
            _ => {}
        }
        self.twists.push(twist);
        self
    }
}

/// Pays for each, and does what waits for the spell's targets.
pub(super) fn apply(play: &mut Play, spell: &Use, cause: &mut Cause, step: &mut Trigger) -> Step {
    for twist in &spell.twists {
        let user = play.character(spell.who)?;
        let is_ally = |it: &CreatureId| {
            play.world.character(*it).is_some_and(|it| it.is_foe() == user.is_foe())
        };
        let (allies, others): (Vec<CreatureId>, Vec<_>) =
            spell.targets.iter().partition(|it| is_ally(it));
        let details = details(spell, twist);
        let most = twist
            .activity
            .targets
            .most()
            .and_then(|it| it.least(&play.world.numbers(user, &details)));
        let used = Use::new(user, twist.clone(), Vec::new());
        used.pay(play)?;
        play.tell(spell.who, &format!("uses {}", twist.activity.name));
        if twist.activity.partly {
            play.say(format!("{}: {}", twist.activity.name, twist.activity.text));
        }
        match twist.activity.twist {
            kind @ (Twist::Careful | Twist::Sculpted) => {
                let spared = allies.into_iter().take(most.unwrap_or(1).max(1) as usize);
                cause.spared.extend(spared.map(|who| (who, kind == Twist::Sculpted)));
            }
            Twist::Heightened if others.len() > 1 => {
                let names = Vec::from_iter(others.iter().map(|&it| play.name(it)));
                let names = Vec::from_iter(names.iter().map(String::as_str));
                cause.hindered = Some(
                    others
                        [play.choose_for(cause.source, "Who saves with disadvantage?", &names)?],
                );
            }
            Twist::Heightened => cause.hindered = others.first().copied(),
            Twist::Transmuted => {
                let chosen = ELEMENTS[play.choose_for(
                    cause.source,
                    "Which type of damage?",
                    &ELEMENTS.map(Keyed::label),
                )?];
                for action in &mut step.actions {
                    if let Does::Damage { kind, .. } = &mut action.does
                        && ELEMENTS.contains(kind)
                    {
                        *kind = chosen;
                    }
                }
            }
            _ => {}
        }
    }
    Ok(())
}
