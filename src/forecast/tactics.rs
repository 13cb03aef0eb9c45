//! The policy: which of its legal actions a creature takes, and on whom.

use super::cast::{Cast, Fighter, Valued};
use super::moves::{Deed, Move};
use super::outlook::{Outlook, Seen, is_in_the_fray};
use super::plan::{Aiming, Spending, Tactics, Wits};
use crate::campaign::Character;
use crate::dice::{self, Random};
use crate::engine::economy::Economy;
use crate::engine::{Cost, World, stats};
use crate::game::language::Takes;
use crate::game::{Change, CounterId, CreatureId};
use crate::rules::combat::attack::Strike;
use crate::rules::health::concentration::{can_concentrate, is_concentrating};
use crate::rules::language::legal::{self, LegalAction};
use crate::rules::language::usable::{Price, Usable, usables, usables_where};
use crate::rules::language::using::Use;
use crate::rules::own::Press;
use rand::RngExt;
use std::cell::{Cell, RefCell};
use std::rc::Rc;

/// What is paid for has to be this much better than what is free, for each level of its slot.
const THRIFT: f64 = 0.15;
/// And it has to be worth so many HP for each.
const LEAST_FOR_A_LEVEL: f64 = 1.5;
/// Of a pool such as Lay on Hands.
const MOST_POINTS: i32 = 10;

/// For one fight of one run.
pub struct Policy {
    pub cast: Rc<Cast>,
    tactics: Tactics,
    /// Each character's counters, with how many of their uses may be gone by the end.
    allowances: Vec<(CreatureId, CounterId, i32)>,
    random: RefCell<Random>,
    /// Whether a foe made the last move, and what that was worth to them.
    pub last: Cell<(bool, f64)>,
}

/// A legal action, ready to be played.
pub enum Order {
    Strike(Box<Strike>),
    Use(Box<Use>),
    Press(Press),
}

impl Order {
    pub fn is_among(&self, legal: &[LegalAction]) -> bool {
        legal.iter().any(|it| match (self, it) {
            (Self::Strike(strike), LegalAction::Attack(it)) => {
                !strike.off_hand && strike.attack == *it
            }
            (Self::Strike(strike), LegalAction::OffHand(it)) => {
                strike.off_hand && strike.attack == *it
            }
            (Self::Use(used), LegalAction::Use(it)) => used.what.key == it.key,
            (Self::Press(press), LegalAction::Press(label)) => press.label == *label,
            _ => false,
        })
    }
}

pub struct Choice<'a> {
    pub chosen: &'a Move,
    pub order: Order,
    pub targets: Vec<CreatureId>,
    pub score: f64,
    /// It can be expected to fell the last of the foes.
    finishes: bool,
}

fn levels(cost: Cost) -> f64 {
    match cost {
        Cost::Free => 0.0,
        Cost::Slot(level) => level.into(),
        _ => 1.0,
    }
}

fn is_the_quarry_of(user: &Character, foe: &Character) -> bool {
    let theirs = foe.statuses.iter().filter(|it| it.source == Some(user.id));
    theirs.filter_map(|it| it.effect()).any(|it| it.makes_a_quarry())
}

/// What is left of a gain once its price is counted.
pub fn net(gain: f64, cost: Cost) -> f64 {
    if gain < LEAST_FOR_A_LEVEL * levels(cost) { 0.0 } else { gain / (1.0 + THRIFT * levels(cost)) }
}

/// The one of their legal actions that a use stands for, with its numbers as they now are.
fn legal_use(
    world: &World,
    user: &Character,
    takes: Takes,
    is_it: &dyn Fn(&Usable) -> bool,
) -> Option<Usable> {
    usables_where(world, user, &|it| it == takes)
        .into_iter()
        .find(|it| is_it(it) && legal::may_use(world, user, it))
}

impl Policy {
    pub fn new(world: &World, cast: Rc<Cast>, tactics: Tactics, seed: u64) -> Self {
        let mut allowances = Vec::new();
        for character in &world.characters {
            allowances.extend(character.counters.iter().map(|it| match tactics.spending {
                Spending::Freely => (character.id, it.id, it.most),
                Spending::Half => (character.id, it.id, it.most - it.left() / 2),
                Spending::Never => (character.id, it.id, 0),
            }));
        }
        Self { cast, tactics, allowances, random: dice::seeded(seed).into(), last: Cell::default() }
    }

    pub fn fighter(&self, world: &World, who: CreatureId) -> Option<&Fighter> {
        self.cast.fighter(world, world.character(who)?)
    }

    pub fn wits(&self, user: &Character) -> Wits {
        if user.is_foe() { self.tactics.foes_wits } else { self.tactics.wits }
    }

    pub fn may_spend(&self, user: &Character, cost: Cost) -> bool {
        let is_allowed = |id: CounterId, used: i32| {
            self.allowances.iter().any(|it| (it.0, it.1) == (user.id, id) && used < it.2)
        };
        match cost {
            Cost::Free => true,
            Cost::Slot(level) => {
                let mut slots = user.counters.iter().filter(|it| it.slot_level() == Some(level));
                slots.any(|it| {
                    if user.monster.is_some() { it.left() > 0 } else { is_allowed(it.id, it.used) }
                })
            }
            _ if user.monster.is_some() => true,
            Cost::Counter(id) => {
                user.counters.iter().any(|it| it.id == id && is_allowed(id, it.used))
            }
            Cost::Other => self.tactics.spending == Spending::Freely,
        }
    }

    /// Their foes are in the order in which they go at them.
    pub fn outlook<'a>(&self, world: &'a World, user: &'a Character) -> Outlook<'a> {
        let aiming = if user.is_foe() { self.tactics.foes } else { self.tactics.party };
        let mut outlook = Outlook::of(world, &self.cast, user, self.wits(user), aiming);
        if self.wits(user) == Wits::Sharp && !outlook.foes.iter().all(Seen::is_lulled) {
            outlook.foes.retain(|it| !it.is_lulled());
        }
        if aiming == Aiming::Spread {
            self.scatter(&mut outlook.foes);
        }
        if let Some(at) = outlook.foes.iter().position(|it| is_the_quarry_of(user, it.creature)) {
            outlook.foes[..=at].rotate_right(1);
        }
        outlook
    }

    /// Begins with any one of them.
    fn scatter<T>(&self, all: &mut [T]) {
        all.rotate_left(self.random.borrow_mut().random_range(0..all.len().max(1) as u32) as usize);
    }

    /// Those whom an area of theirs catches.
    pub fn caught(&self, world: &World, user: &Character) -> Vec<CreatureId> {
        let foes = world
            .creatures()
            .filter(|it| it.is_foe() != user.is_foe() && is_in_the_fray(world, it));
        let mut foes = Vec::from_iter(foes.map(|it| it.id));
        self.scatter(&mut foes);
        foes.truncate(self.tactics.catches);
        foes
    }

    /// What tells quickly that a move is not to be made.
    fn is_ruled_out(&self, world: &World, user: &Character, option: &Valued) -> bool {
        let it = &option.it;
        let is_on_already =
            || option.own.is_of_any_use() && it.effects.iter().any(|key| user.is_under(key));
        let has_a_quarry = || world.creatures().any(|it| it.hp > 0 && is_the_quarry_of(user, it));
        match &it.deed {
            _ if it.makes_a_quarry && has_a_quarry() => true,
            Deed::Button { effect, .. } => !user.is_under(effect),
            _ if !self.may_spend(user, it.cost) => true,
            _ => {
                !user.statuses.is_empty()
                    && (is_on_already()
                        || it.concentrates
                            && (is_concentrating(user) || !can_concentrate(world, user)))
            }
        }
    }

    /// The legal action that a move stands for, if it is one just now.
    pub fn order(
        world: &World,
        user: &Character,
        it: &Move,
        targets: &[CreatureId],
    ) -> Option<Order> {
        let (who, first) = (user.id, targets.first().copied());
        Some(match &it.deed {
            Deed::Attack(strike) => {
                let attack =
                    legal::legal_attacks(world, user).into_iter().find_map(|it| {
                        match (it, strike.off_hand) {
                            (LegalAction::Attack(it), false) | (LegalAction::OffHand(it), true) => {
                                Some(it).filter(|it| it.name == strike.attack.name)
                            }
                            _ => None,
                        }
                    })?;
                Order::Strike(
                    Strike { attacker: who, target: first?, attack, ..(**strike).clone() }.into(),
                )
            }
            Deed::Button { label, .. } => {
                let what = legal_use(world, user, it.takes, &|it| {
                    it.status.is_some() && it.from == *label
                })?;
                Order::Use(Use::new(user, what, targets.into()).into())
            }
            Deed::Press(label) => legal::may_press(world, user, label)
                .then(|| Order::Press(Press { creatures: vec![who], label: label.clone() }))?,
            Deed::Use(used) => {
                let are_its_parts_ready = || {
                    usables(world, user)
                        .iter()
                        .all(|part| !it.paid.contains(&part.key) || part.is_ready(world, user))
                };
                (it.paid.is_empty() || are_its_parts_ready()).then_some(())?;
                Order::Use(Self::aimed(world, user, used, targets)?.into())
            }
        })
    }

    fn aimed(world: &World, user: &Character, used: &Use, targets: &[CreatureId]) -> Option<Use> {
        // Listing all that they have is slow, and mostly gives what it gave as the fight began.
        let may_differ = user.shape().is_some()
            || matches!(used.what.price, Price::Item(_) | Price::Charges(..))
            || used.what.is_spell() && stats::save_dc_change(world, user) != 0;
        let what = match may_differ {
            true => legal_use(world, user, used.what.takes, &|it| it.key == used.what.key)?,
            false => legal::may_use(world, user, &used.what).then(|| used.what.clone())?,
        };
        let value = what.uses(user).map_or(1, |(left, _)| left.min(MOST_POINTS));
        let (level, option, picks) = (used.level, used.option, used.picks.clone());
        let used = Use { level, option, picks, value, ..Use::new(user, what, targets.into()) };
        let (terms, target) =
            (used.terms(world, user), targets.first().and_then(|&it| world.character(it)));
        let is_open =
            used.what.activity.only_if.holds(&world.numbers_with(user, target, &used.what.details));
        (is_open && terms.lacks.is_empty() && terms.bars.is_empty()).then_some(used)
    }

    /// Those whom a move is best made on, with what it does to each.
    fn aim<'a>(
        &self,
        outlook: &'a Outlook,
        scattered: &[&'a Seen],
        option: &Valued,
    ) -> Vec<(&'a Seen<'a>, f64)> {
        let valued = |it: &'a Seen| (it, outlook.of_target(option, it));
        let Some(most) =
            option.it.targets.or(option.it.is_for_friends.then_some(self.tactics.catches))
        else {
            let caught = scattered.iter().map(|&it| valued(it));
            return caught.filter(|it| it.1 > 0.0).take(self.tactics.catches).collect();
        };
        let side = if option.it.is_for_friends { &outlook.friends } else { &outlook.foes };
        let all = side.iter().map(valued).filter(|it| it.1 > 0.0);
        // Blows go where the others' do, and anything else where it does most.
        if side.iter().any(|it| option.worth[it.position].damage > 0.0) {
            return all.take(most).collect();
        }
        let mut all = Vec::from_iter(all);
        all.sort_by(|one, other| other.1.total_cmp(&one.1));
        all.truncate(most);
        all
    }

    /// The best of their moves that `fits`, if any of those is legal and of use.
    pub fn best(
        &self,
        world: &World,
        user: &Character,
        fits: &dyn Fn(&Move) -> bool,
        only_at: Option<CreatureId>,
    ) -> Option<Choice<'_>> {
        let moves = self.cast.fighter(world, user)?.moves.iter();
        let mut moves =
            moves.filter(|it| fits(&it.it) && !self.is_ruled_out(world, user, it)).peekable();
        moves.peek()?;
        let mut outlook = self.outlook(world, user);
        outlook.foes.retain(|it| only_at.is_none_or(|only| it.creature.id == only));
        outlook.foes.first()?;
        let mut scattered = Vec::from_iter(&outlook.foes);
        self.scatter(&mut scattered);
        let splashed = self.tactics.catches.min(scattered.len()).saturating_sub(1) as f64;
        let scored = |option: &'_ Valued| {
            let aimed = self.aim(&outlook, &scattered, option);
            let gain = aimed.iter().map(|it| it.1).sum::<f64>()
                + outlook.of_own(option)
                + option.splash * splashed;
            (net(outlook.within_the_stake(gain), option.it.cost), aimed)
        };
        let mut ranked = Vec::from_iter(moves.map(|it| (it, scored(it))).filter(|it| it.1.0 > 0.0));
        ranked.sort_by(|one, other| other.1.0.total_cmp(&one.1.0));
        ranked.into_iter().find_map(|(option, (score, aimed))| {
            let targets = Vec::from_iter(aimed.iter().map(|it| it.0.creature.id));
            let is_aimed = option.it.used().is_none_or(Use::takes_targets);
            let order = Self::order(world, user, &option.it, &targets)
                .filter(|_| !(is_aimed && targets.is_empty()))?;
            let fells =
                |it: &&(&Seen, f64)| option.worth[it.0.position].damage >= it.0.creature.hp.into();
            let finishes = aimed.iter().filter(fells).count() == outlook.foes.len();
            Some(Choice { chosen: &option.it, order, targets, score, finishes })
        })
    }

    /// The bonus action that goes best with an action, where a turn allows only so many spells and
    /// one concentration. None is paid for in a fight that the action should end.
    pub fn opening(
        &self,
        world: &World,
        user: &Character,
        allows: &dyn Fn(&Move) -> bool,
    ) -> Option<Choice<'_>> {
        let opens = |it: &Move| {
            it.takes == Takes::BonusAction && !matches!(it.deed, Deed::Attack(_)) && allows(it)
        };
        let bonus = self.best(world, user, &opens, None)?;
        if bonus.chosen.cost == Cost::Free && bonus.chosen.spell.is_none() {
            return Some(bonus);
        }
        let (economy, book) = (Economy::of(world, user), &world.rulebook);
        let go_together = |bonus: &Move, action: &Move| {
            let after = bonus.spell.map_or(economy, |it| economy.after_casting(bonus.takes, it));
            (bonus.takes, action.takes) == (Takes::BonusAction, Takes::Action)
                && !(bonus.concentrates && action.concentrates)
                && action.spell.is_none_or(|it| after.can_cast(book, action.takes, it))
        };
        let Some(action) = self.best(world, user, &|it| it.takes == Takes::Action, None) else {
            return Some(bonus);
        };
        if action.finishes || go_together(bonus.chosen, action.chosen) {
            return Some(bonus).filter(|_| !action.finishes);
        }
        let score = |it: &Option<Choice>| it.as_ref().map_or(0.0, |it| it.score);
        let lesser_bonus =
            self.best(world, user, &|it| opens(it) && go_together(it, action.chosen), None);
        let lesser_action = self.best(world, user, &|it| go_together(bonus.chosen, it), None);
        if bonus.score + score(&lesser_action) > action.score + score(&lesser_bonus) {
            Some(bonus)
        } else {
            lesser_bonus
        }
    }

    /// Healing for the fallen.
    pub fn cure(&self, world: &World, user: &Character) -> Option<Use> {
        let cures = &self.cast.fighter(world, user)?.cures;
        cures.first()?;
        let has_fallen = |it: &&Character| {
            it.hp == 0
                && !it.dead
                && it.is_foe() == user.is_foe()
                && stats::effects(world, it).iter().all(|it| it.change != Change::NoHealing)
        };
        let fallen = Vec::from_iter(world.creatures().filter(has_fallen).map(|it| it.id));
        fallen.first()?;
        let may_pay = |it: &&Use| {
            user.monster.is_some()
                || it.cost() == Cost::Free
                || self.tactics.spending != Spending::Never
        };
        cures.iter().filter(may_pay).find_map(|it| {
            Self::aimed(
                world,
                user,
                it,
                &fallen[..it.most_targets(world, user).unwrap_or(1).min(fallen.len())],
            )
        })
    }
}
