//! The standard conditions, and what each does to a character's own rolls and speed.

use super::{overrule, statuses};
use crate::campaign::Character;
use crate::campaign::status::{Status, StatusKind};
use crate::engine::{Play, Step, World};
use crate::game::language::{Harm, Modifier, ModifierKind};
use crate::game::{
    Ability, Change, Condition, CreatureId, DamageType, Feet, Scope, StatusId, include,
};
use crate::rulebook::Rulebook;
use crate::text::keyed::Keyed;

/// The conditions that they may have, but that do nothing while an effect on them lasts.
fn held_off(world: &World, character: &Character) -> Vec<Condition> {
    // An immunity with an `if` is judged only as the condition comes, since it may ask for this.
    let holds_off = |it: &&Modifier| {
        it.kind == ModifierKind::Suspends
            || (it.kind == ModifierKind::Immune && it.only_if.is_empty())
    };
    let lasting = world.active_effects(character);
    let modifiers = lasting.iter().flat_map(|it| &it.ongoing.modifiers).filter(holds_off);
    let condition =
        |it: &Modifier| if let Harm::Condition(it) = it.subject { Some(it) } else { None };
    modifiers.filter_map(condition).collect()
}

/// The conditions in force: those that were put on them, and those that follow from their state.
pub fn current(world: &World, character: &Character) -> Vec<Condition> {
    let mut conditions = character.conditions();
    let mut effects = statuses::defined(world, character);
    effects.retain(|(_, it)| !it.conditions.is_empty());
    let has_any = !(conditions.is_empty() && effects.is_empty());
    let held_off = if has_any { held_off(world, character) } else { Vec::new() };
    conditions.retain(|it| !held_off.contains(it));
    let takes_hold = |it: Condition| !character.is_immune_to(it) && !held_off.contains(&it);
    effects.retain(|(_, it)| it.rests_on().is_none_or(takes_hold));
    let laid_on = effects.iter().flat_map(|(_, it)| &it.conditions).copied();
    let laid_on = laid_on.filter(|&it| takes_hold(it));
    let hooks = world.hooks(character.monster.is_some());
    for implied in
        hooks.implies.iter().flat_map(|rule| (rule.implies)(world, character)).chain(laid_on)
    {
        include(&mut conditions, implied, true);
    }
    conditions
}

fn incapacitates(condition: Condition) -> bool {
    use Condition::*;
    matches!(condition, Incapacitated | Paralyzed | Petrified | Stunned | Unconscious | Asleep)
}

pub fn can_act(world: &World, character: &Character) -> bool {
    !character.dead && !current(world, character).into_iter().any(incapacitates)
}

/// Has the DM overrule it, if they cannot act.
pub fn must_act(play: &mut Play, who: CreatureId) -> Step {
    let actor = play.living(who)?;
    let cause = current(&play.world, actor).into_iter().find(|&it| incapacitates(it));
    overrule(play, cause.map(|it| format!("{} is {}, and cannot act.", actor.name(), it.key())))
}

pub fn changes(book: &Rulebook, condition: Condition) -> Vec<Change> {
    use Condition::*;
    const HELD: Change = Change::SpeedAtMost(Feet::ZERO);
    const OFF_BALANCE: Change = Change::Disadvantage(Scope::Attacks);
    let helpless =
        [Ability::Strength, Ability::Dexterity].map(|ability| Change::Fails(Scope::Save(ability)));
    let mut changes = match condition {
        Charmed | Deafened | Incapacitated | Dazed => vec![],
        Blinded | Prone => vec![OFF_BALANCE],
        Frightened | Poisoned => vec![OFF_BALANCE, Change::Disadvantage(Scope::Checks)],
        Grappled => vec![HELD],
        Restrained => {
            vec![HELD, OFF_BALANCE, Change::Disadvantage(Scope::Save(Ability::Dexterity))]
        }
        Invisible if book.is_2024() => {
            vec![Change::Advantage(Scope::Attacks), Change::Advantage(Scope::Initiative)]
        }
        Invisible => vec![Change::Advantage(Scope::Attacks)],
        Stunned if book.is_2024() => helpless.to_vec(),
        Paralyzed | Petrified | Stunned | Unconscious | Asleep => {
            vec![HELD, helpless[0], helpless[1]]
        }
    };
    changes.extend((condition == Petrified).then_some(Change::Resists(DamageType::Untyped)));
    if book.is_2024() && incapacitates(condition) {
        changes.push(Change::Disadvantage(Scope::Initiative));
    }
    changes
}

/// Until it is removed, unless they already have it for a time.
pub fn set(play: &mut Play, who: CreatureId, condition: Condition, present: bool) -> Step {
    let kind = StatusKind::Condition(condition);
    match present {
        true => statuses::lay(play, who, Status::new(StatusId::NONE, kind)).map(drop),
        false => statuses::lift(play, who, &kind),
    }
}

pub fn state(condition: Condition, present: bool) -> String {
    format!("is {}{}", if present { "" } else { "no longer " }, condition.key())
}
