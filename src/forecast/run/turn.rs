//! One creature's turn, and what the others do in answer to it.

use super::Run;
use crate::campaign::Character;
use crate::engine::economy::Economy;
use crate::engine::{Step, stats};
use crate::forecast::moves::{Deed, Move};
use crate::forecast::outlook::{is_in_the_fray, is_out_of_reach};
use crate::forecast::tactics::{Choice, Order, Policy};
use crate::game::language::Takes;
use crate::game::{Condition, CreatureId, Feet, Movement, limits};
use crate::rules::health::afflictions::SetCondition;
use crate::rules::health::concentration::{Concentrate, is_concentrating};
use crate::rules::language::expected::encore;
use crate::rules::language::legal::{is_light, lair_actions, legal_actions};
use crate::rules::language::using::Use;

/// What a creature has done in this turn, which the engine leaves to the table to remember.
#[derive(Default)]
pub struct SoFar {
    /// The keys of the effects whose buttons are for later turns.
    struck_with: Vec<String>,
    has_used_a_light_weapon: bool,
    has_stood_up: bool,
}

impl SoFar {
    fn note(&mut self, user: &Character, it: &Move) {
        match &it.deed {
            Deed::Attack(strike) => self.has_used_a_light_weapon |= is_light(user, &strike.attack),
            Deed::Use(used) if !used.what.activity.is_on_self() => {
                self.struck_with.extend_from_slice(&it.effects)
            }
            _ => {}
        }
    }

    fn allows(&self, it: &Move) -> bool {
        match &it.deed {
            Deed::Attack(strike) => !strike.off_hand || self.has_used_a_light_weapon,
            Deed::Button { effect, .. } => !self.struck_with.contains(effect),
            _ => !(self.has_stood_up && it.holds_still()),
        }
    }
}

impl Run<'_, '_> {
    fn left(&self, who: CreatureId) -> Option<Economy> {
        self.able(who).filter(|_| self.result().is_none()).map(|it| Economy::of(self.world(), it))
    }

    /// And something to spend it on.
    fn has_a_bonus_action(&self, who: CreatureId) -> bool {
        let moves = self.policy.fighter(self.world(), who).map_or(&[][..], |it| &it.moves);
        moves.iter().any(|it| it.it.takes == Takes::BonusAction)
            && self.left(who).is_some_and(|it| it.bonus_actions > 0)
    }

    pub(super) fn turn(&mut self, who: CreatureId) -> Step {
        (self.hurt, self.so_far) = Default::default();
        let Some(is_foe) = self.world().character(who).map(Character::is_foe) else {
            return Ok(());
        };
        self.policy.last.set((is_foe, 0.0));
        if self.holds_the_last_foe(who, is_foe) {
            self.play(&Concentrate { who, starts: false })?;
        }
        self.own_turn(who)?;
        let foes = self.world().creatures().filter(|it| it.is_foe() != is_foe);
        for foe in Vec::from_iter(foes.map(|it| it.id)) {
            // A reaction's cue is in words, and is taken to be that they have been hurt.
            if self.hurt.contains(&foe) {
                self.take_the_best(
                    foe,
                    &|it| it.takes == Takes::Reaction && !it.is_for_friends,
                    Some(who),
                )?;
            }
            if self.world().character(who).is_some_and(|it| !it.dead) {
                self.act(foe, Takes::Legendary)?;
            }
        }
        self.policy.last.set((is_foe, 0.0));
        Ok(())
    }

    /// Their concentration keeps a foe out of reach, and no other is left to fight.
    fn holds_the_last_foe(&self, who: CreatureId, is_foe: bool) -> bool {
        let world = self.world();
        let foes = || world.creatures().filter(|it| it.is_foe() != is_foe);
        let is_held = |it: &Character| {
            it.statuses.iter().any(|it| it.source == Some(who)) && is_out_of_reach(world, it)
        };
        world.character(who).is_some_and(is_concentrating)
            && foes().any(is_held)
            && !foes().any(|it| is_in_the_fray(world, it))
    }

    fn own_turn(&mut self, who: CreatureId) -> Step {
        let policy = self.policy.clone();
        let Some(user) = self.able(who).filter(|_| self.result().is_none()) else { return Ok(()) };
        let cure = policy.cure(self.world(), user);
        if user.status(&Condition::Prone.into()).is_some()
            && stats::speed(self.world(), user, Movement::Walk).value > Feet::ZERO
        {
            self.play(&SetCondition { who, condition: Condition::Prone, present: false })?;
            self.so_far.has_stood_up = true;
        }
        cure.iter().try_for_each(|it| self.heal(it))?;
        self.free_actions(who)?;

        let opening = self
            .able(who)
            .filter(|_| self.has_a_bonus_action(who))
            .and_then(|it| policy.opening(self.world(), it, &|it| self.so_far.allows(it)));
        opening.into_iter().try_for_each(|it| self.make(who, it))?;
        self.action(who)?;
        if self.has_a_bonus_action(who) {
            self.act(who, Takes::BonusAction)?;
        }
        let surge = policy
            .fighter(self.world(), who)
            .and_then(|it| it.surge.as_ref())
            .filter(|_| self.result().is_none());
        let order = surge.zip(self.able(who)).filter(|(it, user)| policy.may_spend(user, it.cost));
        if let Some((surge, Some(order))) =
            order.map(|(it, user)| (it, Policy::order(self.world(), user, it, &[])))
        {
            self.follow(who, surge, &order)?;
            self.action(who)?;
        }
        Ok(())
    }

    /// Each of them once.
    fn free_actions(&mut self, who: CreatureId) -> Step {
        let (policy, mut made) = (self.policy.clone(), Vec::<Vec<String>>::new());
        while let Some(user) = self.able(who)
            && let Some(choice) = policy.best(
                self.world(),
                user,
                &|it| it.takes == Takes::Free && !made.contains(&it.keys),
                None,
            )
        {
            made.push(choice.chosen.keys.clone());
            // What is done for nothing before an attack, such as dropping one's guard, is part of that.
            let is_on_self =
                choice.targets.is_empty() && matches!(choice.chosen.deed, Deed::Use(_));
            let attacks = || {
                let action = policy.best(self.world(), user, &|it| it.takes == Takes::Action, None);
                action.is_some_and(|it| it.chosen.spell.is_none() && !it.targets.is_empty())
            };
            if !is_on_self || attacks() {
                self.make(who, choice)?;
            }
        }
        Ok(())
    }

    /// With any further attacks that it allows, or that an effect does.
    fn action(&mut self, who: CreatureId) -> Step {
        self.act(who, Takes::Action)?;
        let is_an_attack =
            |it: &Move| it.takes == Takes::Action && matches!(it.deed, Deed::Attack(_));
        for _ in 0..limits::ACTIONS {
            let has_more = self.left(who).is_some_and(|it| it.actions == 0 && it.can_attack());
            if has_more && self.has_a_bonus_action(who) {
                self.take_the_best(
                    who,
                    &|it| it.makes_a_quarry && it.takes == Takes::BonusAction,
                    None,
                )?;
            }
            if !has_more || !self.take_the_best(who, &is_an_attack, None)? {
                break;
            }
        }
        Ok(())
    }

    /// The first of the monsters that has a use for its lair.
    pub(super) fn lair(&mut self) -> Step {
        for (owner, _) in lair_actions(self.world()) {
            if self.take_the_best(owner, &|it| it.takes == Takes::Lair, None)? {
                break;
            }
        }
        Ok(())
    }

    /// Their best move of this kind, if they have one.
    pub(super) fn act(&mut self, who: CreatureId, takes: Takes) -> Step {
        self.take_the_best(who, &|it| it.takes == takes, None).map(drop)
    }

    /// Says whether there was one.
    fn take_the_best(
        &mut self,
        who: CreatureId,
        fits: &dyn Fn(&Move) -> bool,
        only_at: Option<CreatureId>,
    ) -> Step<bool> {
        let policy = self.policy.clone();
        let user =
            self.world().character(who).filter(|it| it.dead || is_in_the_fray(self.world(), it));
        let choice = user.and_then(|user| {
            policy.best(self.world(), user, &|it| fits(it) && self.so_far.allows(it), only_at)
        });
        choice.map_or(Ok(false), |it| self.make(who, it).map(|()| true))
    }

    fn make(
        &mut self,
        who: CreatureId,
        Choice { chosen, order, targets, score, .. }: Choice,
    ) -> Step {
        self.policy.last.set((self.policy.last.get().0, score));
        if let Some(user) = self.stage.world.character(who) {
            self.so_far.note(user, chosen);
        }
        self.follow(who, chosen, &order)?;
        // An area that it has only laid down now catches those who are in it.
        if let (Some(used), [_, _]) =
            (chosen.used().filter(|it| it.what.activity.makes.is_empty()), &chosen.blows[..])
        {
            let step = used.step();
            let deed = step.actions.iter().find_map(encore).map(|(effect, button)| Deed::Button {
                effect: effect.key.clone(),
                label: button.subject.clone(),
            });
            let button = deed
                .map(|deed| Move { deed, takes: Takes::Free, ..chosen.clone() })
                .filter(|_| !targets.is_empty());
            let order = button
                .as_ref()
                .zip(self.able(who))
                .and_then(|(it, user)| Policy::order(self.world(), user, it, &targets));
            order.iter().try_for_each(|it| self.follow(who, chosen, it))?;
        }
        self.last_acts()
    }

    fn follow(&mut self, who: CreatureId, chosen: &Move, order: &Order) -> Step {
        debug_assert!(
            self.world()
                .character(who)
                .is_some_and(|it| order.is_among(&legal_actions(self.world(), it)))
        );
        let fighter = self.policy.fighter(self.world(), who);
        fighter.inspect(|it| chosen.keys.iter().for_each(|key| it.abilities.note_use(key)));
        match order {
            Order::Strike(it) => self.play(&**it),
            Order::Press(it) => self.play(it),
            Order::Use(it) if calls_up_a_being(it) => self.carry_out(&**it, true),
            Order::Use(it) => self.play(&**it),
        }
    }

    pub(super) fn heal(&mut self, cure: &Use) -> Step {
        self.policy
            .fighter(self.world(), cure.who)
            .inspect(|it| it.abilities.note_use(&cure.what.key));
        self.play(cure)
    }
}

fn calls_up_a_being(used: &Use) -> bool {
    used.step()
        .actions
        .iter()
        .filter_map(|it| it.effect())
        .any(|it| it.shape.is_some() || it.summons.is_some())
}
