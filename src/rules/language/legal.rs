//! What a creature may do just now. The screens show it, and the DM can always go past it.

use super::usable::{Usable, usables, usables_where};
use super::using::escapes;
use crate::campaign::Character;
use crate::campaign::fight::{Fight, Spent};
use crate::campaign::weapon::Attack;
use crate::engine::economy::Economy;
use crate::engine::{World, conditions};
use crate::game::language::Takes;
use crate::game::{CreatureId, StatusId};
use crate::rules::combat::attack::Strike;
use crate::rules::gear::weapons;
use crate::rules::own;

pub enum LegalAction {
    Attack(Attack),
    /// With a light weapon, once they have attacked.
    OffHand(Attack),
    /// On another's turn.
    Opportunity(Attack),
    Use(Usable),
    /// From the status with this id.
    Escape(StatusId),
    /// The button of one of the table's own rules, by its label.
    Press(String),
}

/// Outside a fight time is not counted. In one, only a reaction can be taken on another's turn, and
/// a legendary action only then.
pub fn is_the_moment_for(world: &World, creature: &Character, takes: Takes) -> bool {
    let turn =
        world.fight.as_ref().and_then(Fight::current).filter(|_| world.is_fighting(creature.id));
    let is_up = turn.map(|it| it.members.contains(&creature.id));
    match takes {
        Takes::Action | Takes::BonusAction | Takes::Free => is_up != Some(false),
        Takes::Legendary => is_up == Some(false),
        Takes::Lair => turn.is_some_and(|it| it.members.is_empty()),
        Takes::Reaction => true,
        Takes::OnDeath => creature.dead,
        // The app offers these as their cue comes.
        Takes::WithSpell | Takes::Trait | Takes::OnHit | Takes::OnMiss => false,
        Takes::WhenHit | Takes::WhenDamaged | Takes::WhenCast => false,
    }
}

pub fn legal_actions(world: &World, creature: &Character) -> Vec<LegalAction> {
    let mut all = legal_attacks(world, creature);
    let has_an_action = conditions::can_act(world, creature)
        && is_the_moment_for(world, creature, Takes::Action)
        && Economy::of(world, creature).actions > 0;
    if has_an_action {
        all.extend(escapes(world, creature).iter().map(|it| LegalAction::Escape(it.0.id)));
    }
    let uses = usables(world, creature).into_iter().filter(|it| may_use(world, creature, it));
    all.extend(uses.map(LegalAction::Use));
    let labels = own::buttons(world, creature).into_iter().map(|it| it.subject.clone());
    all.extend(labels.filter(|it| may_press(world, creature, it)).map(LegalAction::Press));
    all
}

/// Those of `legal_actions` that are made with a weapon.
pub fn legal_attacks(world: &World, creature: &Character) -> Vec<LegalAction> {
    if !conditions::can_act(world, creature) {
        return Vec::new();
    }
    let (economy, ready) = (Economy::of(world, creature), weapons::ready(world, creature));
    let has_the_turn = is_the_moment_for(world, creature, Takes::Action);
    let extra = |attack: &Attack| match has_the_turn {
        true => can_follow_with(world, creature, attack, economy)
            .then(|| LegalAction::OffHand(attack.clone())),
        false => (economy.reactions > 0 && !attack.kind.is_ranged())
            .then(|| LegalAction::Opportunity(attack.clone())),
    };
    let extras =
        Vec::from_iter(ready.iter().filter(|_| world.is_fighting(creature.id)).filter_map(extra));
    let usual = ready.into_iter().filter(|_| has_the_turn && economy.can_attack());
    usual.map(LegalAction::Attack).chain(extras).collect()
}

/// Whether one of their `usables` is among their `legal_actions`.
pub fn may_use(world: &World, creature: &Character, it: &Usable) -> bool {
    is_the_moment_for(world, creature, it.takes)
        && it.is_open(world, creature)
        && (it.takes == Takes::OnDeath || conditions::can_act(world, creature))
}

pub fn may_press(world: &World, creature: &Character, label: &str) -> bool {
    conditions::can_act(world, creature) && own::can_press(world, creature, label)
}

/// A stat block lists all of its attacks, so a monster has none for its other hand.
pub fn is_light(creature: &Character, attack: &Attack) -> bool {
    let weapon = weapons::held_for(creature, attack).filter(|_| creature.monster.is_none());
    weapon.is_some_and(|it| weapons::has_trait(it, "light"))
}

fn can_follow_with(world: &World, creature: &Character, attack: &Attack, economy: Economy) -> bool {
    let has_attacked =
        world.fight.iter().any(|it| it.spent.contains(&(creature.id, Spent::Attack)));
    let strike = Strike { attack: attack.clone(), off_hand: true, ..Strike::default() };
    let has_time = economy.bonus_actions > 0 || strike.time(world, creature) != Spent::BonusAction;
    has_attacked && has_time && is_light(creature, attack)
}

/// What the monsters may do just now, if it is the turn of their lair.
pub fn lair_actions(world: &World) -> Vec<(CreatureId, Usable)> {
    let monsters =
        world.fight.iter().filter(|it| it.scene.is_their_lair).flat_map(|it| &it.monsters);
    let theirs = monsters
        .filter(|it| is_the_moment_for(world, it, Takes::Lair) && conditions::can_act(world, it));
    let each = |owner| {
        usables_where(world, owner, &|it| it == Takes::Lair)
            .into_iter()
            .filter(move |it| it.is_open(world, owner))
            .map(move |it| (owner.id, it))
    };
    theirs.flat_map(each).collect()
}
