//! What a creature has left of its turn. It is advice: nothing here stops a command.

use crate::campaign::Character;
use crate::campaign::fight::Spent;
use crate::engine::{Play, Step, World};
use crate::game::language::{ModifierKind, Takes};
use crate::game::{CreatureId, limits};
use crate::rulebook::Rulebook;
use crate::text::words::{count, list};

/// The key of the effect that leaves nothing of a first turn.
pub const SURPRISED: &str = "surprised";

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Economy {
    pub actions: i32,
    /// Those left of the Attack action that is under way.
    pub attacks: i32,
    pub bonus_actions: i32,
    pub reactions: i32,
    /// Haste's action, which is good for one attack.
    pub hasty_attacks: i32,
    has_used_a_slot: bool,
    has_cast_by_bonus_action: bool,
    /// Any spell but a cantrip that takes an action.
    has_cast_in_earnest: bool,
}

/// What the limit on spells in one turn goes by.
#[derive(Clone, Copy)]
pub struct SpellCast {
    pub is_cantrip: bool,
    pub uses_a_slot: bool,
}

/// That of a turn that has only begun.
impl Default for Economy {
    fn default() -> Self {
        let (has_used_a_slot, has_cast_by_bonus_action, has_cast_in_earnest) = Default::default();
        Self {
            actions: 1,
            attacks: 0,
            bonus_actions: 1,
            reactions: 1,
            hasty_attacks: 0,
            has_used_a_slot,
            has_cast_by_bonus_action,
            has_cast_in_earnest,
        }
    }
}

/// Only a status gives these, which is quicker to tell than all of a creature's effects.
pub fn is_under(world: &World, creature: &Character, kind: ModifierKind) -> bool {
    let effects = super::statuses::defined(world, creature);
    effects.iter().flat_map(|it| &it.1.modifiers).any(|it| it.kind == kind)
}

/// How many attacks one action of theirs makes.
pub fn attacks_per_action(world: &World, creature: &Character) -> i32 {
    if is_under(world, creature, ModifierKind::Slowed) {
        return 1;
    }
    world.amounts(creature, ModifierKind::Attacks).iter().map(|it| it.0).max().unwrap_or(1).max(1)
}

impl Economy {
    pub fn of(world: &World, creature: &Character) -> Self {
        if creature.is_under(SURPRISED) {
            return Self { actions: 0, bonus_actions: 0, reactions: 0, ..Self::default() };
        }
        let spent = world.fight.as_ref().map_or(&[][..], |fight| &fight.spent);
        let times = |what| spent.iter().filter(|it| **it == (creature.id, what)).count() as i32;
        let made = times(Spent::Attack);
        let each = if made > 0 { attacks_per_action(world, creature) } else { 1 };
        let attack_actions = (made + each - 1) / each;
        let actions = 1 + times(Spent::ExtraAction) - times(Spent::Action) - attack_actions;
        let is = |kind| is_under(world, creature, kind);
        let (is_slowed, bonus_actions) = (is(ModifierKind::Slowed), 1 - times(Spent::BonusAction));
        Self {
            actions: if is_slowed && bonus_actions < 1 { 0 } else { actions.max(0) },
            hasty_attacks: (is(ModifierKind::Hasted) && actions >= 0).into(),
            attacks: if actions < 0 { 0 } else { attack_actions * each - made },
            bonus_actions: if is_slowed && actions < 1 { 0 } else { bonus_actions.max(0) },
            reactions: (1 - times(Spent::Reaction) - i32::from(is(ModifierKind::NoReactions)))
                .max(0),
            has_used_a_slot: times(Spent::Slot) > 0,
            has_cast_by_bonus_action: times(Spent::BonusSpell) > 0,
            has_cast_in_earnest: times(Spent::Spell) > 0,
        }
    }

    /// "Used: action and reaction. 1 attack left.", or nothing.
    pub fn summary(self) -> String {
        let all = [
            ("action", self.actions + self.attacks),
            ("bonus action", self.bonus_actions),
            ("reaction", self.reactions),
        ];
        let used = Vec::from_iter(all.iter().filter(|it| it.1 == 0).map(|it| it.0.into()));
        let mut parts =
            Vec::from_iter((!used.is_empty()).then(|| format!("Used: {}.", list(&used))));
        parts
            .extend((self.attacks > 0).then(|| format!("{} left.", count(self.attacks, "attack"))));
        parts
            .extend((self.actions > 1).then(|| format!("{} left.", count(self.actions, "action"))));
        parts.extend((self.actions < self.hasty_attacks).then(|| "Haste's action left.".into()));
        parts.join(" ")
    }

    pub fn can_attack(self) -> bool {
        self.attacks + self.actions + self.hasty_attacks > 0
    }

    pub fn has_time_for(self, takes: Takes) -> bool {
        match takes {
            Takes::Action | Takes::Lair => self.actions > 0,
            Takes::BonusAction => self.bonus_actions > 0,
            _ => !takes.is_reaction() || self.reactions > 0,
        }
    }

    /// What the limit on spells would be after this one.
    pub fn after_casting(mut self, takes: Takes, spell: SpellCast) -> Self {
        let spent = spent_on(takes, Some(spell));
        self.has_used_a_slot |= spent.contains(&Spent::Slot);
        self.has_cast_by_bonus_action |= spent.contains(&Spent::BonusSpell);
        self.has_cast_in_earnest |= spent.contains(&Spent::Spell);
        self
    }

    /// 2024 allows one slot a turn. 2014 allows only a cantrip beside a spell by a bonus action.
    pub fn can_cast(self, book: &Rulebook, takes: Takes, spell: SpellCast) -> bool {
        match takes {
            _ if book.is_2024() => !(spell.uses_a_slot && self.has_used_a_slot),
            Takes::Action if spell.is_cantrip => true,
            Takes::BonusAction if self.has_cast_in_earnest => false,
            _ => !self.has_cast_by_bonus_action,
        }
    }
}

/// What it uses up to do something that takes so long.
pub fn spent_on(takes: Takes, spell: Option<SpellCast>) -> Vec<Spent> {
    let is_bonus = takes == Takes::BonusAction;
    let is_earnest = spell.is_some_and(|it| !(it.is_cantrip && takes == Takes::Action));
    let all = [
        (Spent::Action, matches!(takes, Takes::Action | Takes::Lair)),
        (Spent::BonusAction, is_bonus),
        (Spent::Reaction, takes.is_reaction()),
        (Spent::LastAct, takes == Takes::OnDeath),
        (Spent::Slot, spell.is_some_and(|it| it.uses_a_slot)),
        (Spent::BonusSpell, spell.is_some() && is_bonus),
        (Spent::Spell, is_earnest),
    ];
    all.into_iter().filter(|it| it.1).map(|it| it.0).collect()
}

impl Play<'_> {
    /// Outside a fight nothing is counted.
    pub fn spend(&mut self, who: CreatureId, what: Spent) -> Step {
        if self.world.is_fighting(who) {
            let spent = &mut self.fight()?.spent;
            let times = spent.iter().filter(|it| **it == (who, what)).count();
            let adds_up = matches!(what, Spent::Attack | Spent::Action | Spent::ExtraAction);
            if times < if adds_up { limits::ACTIONS } else { 1 } {
                spent.push((who, what));
            }
        }
        Ok(())
    }

    pub fn give_back(&mut self, who: CreatureId, what: Spent) -> Step {
        match what {
            Spent::Action => self.spend(who, Spent::ExtraAction),
            _ if !self.world.is_fighting(who) => Ok(()),
            _ => self.fight().map(|fight| fight.spent.retain(|it| *it != (who, what))),
        }
    }

    /// Gives back what lasts a turn, and as their own begins what lasts a round.
    pub fn renew(&mut self, who: CreatureId, is_start: bool) -> Step {
        let is_over = |&(spender, spent): &(CreatureId, Spent)| match spent {
            Spent::LastAct => false,
            Spent::Reaction => is_start && spender == who,
            Spent::Once(_) => true,
            _ => !is_start || spender == who,
        };
        if self.world.fight.as_ref().is_some_and(|fight| fight.spent.iter().any(is_over)) {
            self.fight()?.spent.retain(|it| !is_over(it));
        }
        Ok(())
    }
}
