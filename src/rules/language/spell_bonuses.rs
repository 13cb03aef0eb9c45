//! What a caster's features add to their spells. It is written into the spell, so that every list,
//! card and forecast shows the numbers that will be rolled.

use super::usable::{Price, Usable};
use crate::campaign::Character;
use crate::engine::World;
use crate::game::language::{
    Action, Activity, Aim, Detail, Details, Does, Formula, Given, Modifier, ModifierKind, OnlyIf,
    Outcome, Trigger,
};
use std::rc::Rc;

/// What an `if` may ask about a spell. `slot` is 0 unless it takes one.
pub fn about(spell: &Usable, step: &Trigger, level: i32) -> Details {
    let slot = if spell.price == Price::Slot { level } else { 0 };
    let mut details = Details::of(&[(Given::SpellLevel, level), (Given::Slot, slot)]);
    spell.activity.spell.iter().for_each(|it| details.set(Detail::School(it.school), 1));
    for action in step.all_actions() {
        if let Does::Damage { kind, .. } = action.does {
            details.set(Detail::Damage(kind), 1);
        }
    }
    details
}

fn plus(amount: &Formula, bonus: &Formula) -> Formula {
    Formula::read(&format!("{}+{}", amount.text(), bonus.text()))
}

fn add_damage(step: &mut Trigger, modifier: &Modifier) {
    let Some(first) = step.actions.iter_mut().find(|it| it.is_damage() && it.to == Aim::Target)
    else {
        return;
    };
    let Does::Damage { amount, kind } = &mut first.does else { return };
    if step.times.is_empty() || modifier.kind == ModifierKind::RayDamage {
        *amount = plus(amount, &modifier.amount);
    } else {
        let does = Does::Damage { amount: modifier.amount.clone(), kind: *kind };
        step.actions.push(Action { only_if: OnlyIf::read("not {later-ray}"), ..does.into() });
    }
}

/// A passed save takes half. In 2024 so does a miss.
fn make_potent(step: &mut Trigger, is_2024: bool) {
    let is_damage = |it: &&Action| it.is_damage() && it.to == Aim::Target;
    let Some(mut half) = step.actions.iter().find(is_damage).cloned() else { return };
    step.save.iter_mut().for_each(|save| save.halves = true);
    if let (Does::Damage { amount, .. }, true) = (&mut half.does, is_2024 && step.attack.is_some())
    {
        *amount = Formula::read(&format!("({})/2", amount.text()));
        step.actions.push(Action { on: Outcome::Success, ..half });
    }
}

fn bolster(world: &World, user: &Character, spell: &mut Usable, modifier: &Modifier) {
    let mut options = spell.activity.options.clone();
    for step in &mut options {
        match modifier.kind {
            _ if !modifier
                .only_if
                .holds(&world.numbers(user, &about(spell, step, spell.level))) => {}
            ModifierKind::SpellHealing => {
                for action in step.actions.iter_mut().filter(|it| it.to == Aim::Target) {
                    if let Does::Heal { amount } = &mut action.does {
                        *amount = plus(amount, &modifier.amount);
                    }
                }
            }
            ModifierKind::PotentCantrips if spell.level > 0 => {}
            ModifierKind::PotentCantrips => make_potent(step, world.rulebook.is_2024()),
            _ => add_damage(step, modifier),
        }
    }
    if options != spell.activity.options {
        spell.activity = Rc::new(Activity { options, ..Activity::clone(&spell.activity) });
    }
}

pub fn add(world: &World, user: &Character, all: &mut [Usable]) {
    use ModifierKind::*;
    if !all.iter().any(Usable::is_spell) {
        return;
    }
    let effects = world.active_effects(user);
    let modifiers = effects.iter().flat_map(|it| &it.ongoing.modifiers);
    for modifier in modifiers
        .filter(|it| matches!(it.kind, SpellDamage | RayDamage | SpellHealing | PotentCantrips))
    {
        for spell in all.iter_mut().filter(|it| it.is_spell()) {
            let classes = spell.activity.spell.iter().flat_map(|it| &it.classes);
            let is_named =
                classes.chain([&spell.activity.key]).any(|key| modifier.only.contains(key));
            if modifier.only.is_empty() || is_named {
                bolster(world, user, spell, modifier);
            }
        }
    }
}
