//! One run: each fight turn by turn, the care for the fallen after it, and the rest before the next.

use super::moves::MoveKind;
use super::plan::Course;
use super::tactics::{Choice, Policy, stands};
use crate::campaign::Character;
use crate::dice::{self, Random};
use crate::engine::economy::Economy;
use crate::engine::{
    Answers, Applied, Command, Cost, Event, Rehearsal, Step, World, apply, coming, conditions,
    stats,
};
use crate::game::damage::read_damage;
use crate::game::language::Takes;
use crate::game::{Condition, CreatureId, Feet, Movement, RestLength, Seconds, include};
use crate::rules::combat::area::{Area, Share};
use crate::rules::combat::attack::Strike;
use crate::rules::combat::features::{Resolve, Verdict};
use crate::rules::combat::initiative::Begin;
use crate::rules::combat::pacing::{Conclusion, EndFight};
use crate::rules::combat::prepared::SetUpPrepared;
use crate::rules::combat::turns::NextTurn;
use crate::rules::gear::healers_kit;
use crate::rules::health::afflictions::SetCondition;
use crate::rules::health::broken::is_in_danger;
use crate::rules::health::dying::is_dying;
use crate::rules::health::first_aid::{self, Aid, FirstAid};
use crate::rules::language::usable::usables_where;
use crate::rules::language::using::Use;
use crate::rules::rest::care::{self, Care, Resting};
use crate::rules::rest::length;
use crate::rules::rest::taking::TakeRest;
use crate::rules::time::clock::Advance;
use crate::text::keyed::Keyed;
use rand::Rng;
use std::rc::Rc;

/// A fight that is still going after this counts as not won.
pub const LAST_ROUND: i32 = 30;
/// Death saves and tries at first aid, after which whoever is still alive is left so.
const LONGEST_VIGIL: usize = 40;

/// What became of one of those whom the forecast is about.
#[derive(Clone, Debug, PartialEq)]
pub struct Fate {
    pub name: String,
    pub dropped: bool,
    pub died: bool,
    pub injured: bool,
}

#[derive(Debug, PartialEq)]
pub struct Outcome {
    /// Every fight of it.
    pub won: bool,
    pub stalled: bool,
    pub rounds: i32,
    /// What they had left as the last fight was decided, and the most that they can have.
    pub hp: (i32, i32),
    pub slots: (i32, i32),
    pub fates: Vec<Fate>,
    pub end: World,
}

pub struct Run<'a, 'keep> {
    course: &'a Course,
    stage: Rehearsal,
    keep: Option<&'a mut (dyn FnMut(Applied) + 'keep)>,
    policy: Rc<Policy>,
    random: Random,
    reverses_ties: bool,
    dropped: Vec<CreatureId>,
    /// Those who have died, and may have something left to do.
    just_died: Vec<CreatureId>,
}

impl<'a, 'keep> Run<'a, 'keep> {
    pub fn new(
        course: &'a Course,
        seed: u64,
        reverses_ties: bool,
        keep: Option<&'a mut (dyn FnMut(Applied) + 'keep)>,
    ) -> Self {
        let (mut random, stage) = (dice::seeded(seed), Rehearsal::new(course.start.clone()));
        let policy =
            Policy::new(&stage.world, course.casts[0].clone(), course.tactics, random.next_u64())
                .into();
        Self {
            course,
            stage,
            keep,
            policy,
            random,
            reverses_ties,
            dropped: Vec::new(),
            just_died: Vec::new(),
        }
    }

    fn world(&self) -> &World {
        &self.stage.world
    }

    fn carry_out(&mut self, command: &dyn Command, edits: bool) -> Step {
        let mut answers = Answers::advised(self.random.next_u64(), self.policy.clone());
        let events = match &mut self.keep {
            None if edits => self.stage.arrange(command, answers)?,
            None => self.stage.play(command, answers)?,
            Some(keep) => {
                let applied = apply(&self.stage.world, command, &mut answers)?;
                let events = applied.events.clone();
                self.stage.world = applied.world.clone();
                keep(applied);
                events
            }
        };
        for (who, event) in events {
            if matches!(event, Event::Hurt(hit) if hit.dropped) || event == Event::Died {
                include(&mut self.dropped, who, true);
            }
            self.just_died.extend((event == Event::Died).then_some(who));
        }
        Ok(())
    }

    fn play(&mut self, command: &dyn Command) -> Step {
        self.carry_out(command, false)
    }

    /// The characters, or without any the monsters that stand in for them.
    fn ours(world: &World) -> impl Iterator<Item = &Character> {
        world
            .creatures()
            .filter(|it| !it.is_foe() && it.monster.is_some() == world.characters.is_empty())
    }

    pub fn day(mut self) -> Step<Outcome> {
        let (course, mut rounds, mut result) = (self.course, 0, None);
        let fate = |it: &Character| Fate {
            name: it.name().into(),
            dropped: false,
            died: false,
            injured: false,
        };
        let mut fates: Vec<Fate> = Self::ours(&course.start).map(fate).collect();
        let (mut hp, mut slots) = Default::default();
        for (index, (fight, cast)) in course.start.prepared.iter().zip(&course.casts).enumerate() {
            if index > 0 {
                self.rest()?;
                self.policy = Policy::new(
                    &self.stage.world,
                    cast.clone(),
                    course.tactics,
                    self.random.next_u64(),
                )
                .into();
                self.carry_out(&SetUpPrepared { id: fight.id }, true)?;
            }
            result = self.fight()?;
            let world = self.world();
            rounds += world.fight.as_ref().map_or(0, |it| it.round.min(LAST_ROUND));
            let sum = |sum: (i32, i32), more: (i32, i32)| (sum.0 + more.0, sum.1 + more.1);
            hp =
                Self::ours(world).map(|it| (it.hp, it.profile.max_hp.max(it.hp))).fold((0, 0), sum);
            let counters = Self::ours(world)
                .flat_map(|it| &it.counters)
                .filter(|it| it.slot_level().is_some());
            slots = counters.map(|it| (it.left(), it.most)).fold((0, 0), sum);
            if !world.characters.is_empty() {
                self.carry_out(&EndFight { conclusion: Conclusion::Fought, xp: 0 }, true)?;
                self.tend()?;
            }
            for ((fate, now), was) in
                fates.iter_mut().zip(Self::ours(self.world())).zip(Self::ours(&course.start))
            {
                (fate.dropped, fate.died) = (self.dropped.contains(&now.id), now.dead);
                fate.injured |= now
                    .health
                    .injuries
                    .iter()
                    .any(|it| was.health.injuries.iter().all(|old| old.id != it.id));
            }
            if result != Some(true) {
                break;
            }
        }
        Ok(Outcome {
            won: result == Some(true),
            stalled: result.is_none(),
            rounds,
            hp,
            slots,
            fates,
            end: self.stage.world,
        })
    }

    /// Whether our side has won, once either has.
    fn result(&self) -> Option<bool> {
        let stands = |is_foe| {
            self.world().creatures().any(|it| it.is_foe() == is_foe && stands(self.world(), it))
        };
        if stands(false) { (!stands(true)).then_some(true) } else { Some(false) }
    }

    fn fight(&mut self) -> Step<Option<bool>> {
        if self.reverses_ties {
            self.stage.world.fight.iter_mut().for_each(|it| it.order.reverse());
        }
        self.play(&Begin::default())?;
        loop {
            self.last_acts()?;
            let place = self
                .world()
                .fight
                .as_ref()
                .filter(|it| it.round <= LAST_ROUND)
                .and_then(|it| it.current());
            let Some(members) =
                place.filter(|_| self.result().is_none()).map(|it| it.members.clone())
            else {
                return Ok(self.result());
            };
            for who in members {
                self.turn(who)?;
                self.legendary_actions(who)?;
            }
            if self.result().is_none() {
                self.play(&NextTurn)?;
            }
        }
    }

    /// Them, if they can do anything.
    fn able(&self, who: CreatureId) -> Option<&Character> {
        self.world()
            .character(who)
            .filter(|it| stands(self.world(), it) && conditions::can_act(self.world(), it))
    }

    fn turn(&mut self, who: CreatureId) -> Step {
        let policy = self.policy.clone();
        let Some(user) = self.able(who).filter(|_| self.result().is_none()) else { return Ok(()) };
        let cure = policy.cure(self.world(), user);
        if user.status(&Condition::Prone.into()).is_some()
            && stats::speed(self.world(), user, Movement::Walk).value > Feet::ZERO
        {
            self.play(&SetCondition { who, condition: Condition::Prone, present: false })?;
        }
        cure.iter().try_for_each(|it| self.employ(it))?;
        let left = |run: &Self| run.able(who).map(|it| Economy::of(run.world(), it));
        // The action has first call on the slot, and none is spent on a fight that it should end.
        let leaves_the_slot = |run: &Self| {
            let best = |user| policy.best(run.world(), user, Takes::Action, true);
            let choice = run.able(who).and_then(best);
            choice.is_none_or(|it| !it.finishes && !matches!(it.chosen.cost, Cost::Slot(_)))
        };
        let has_bonus_moves = policy
            .fighter(self.world(), who)
            .is_some_and(|it| it.moves.iter().any(|it| it.takes == Takes::BonusAction));
        if has_bonus_moves && left(self).is_some_and(|it| it.bonus_actions > 0) {
            self.act(who, Takes::BonusAction, cure.is_some() || leaves_the_slot(self))?;
        }
        if left(self).is_some_and(|it| it.actions > 0) {
            self.act(who, Takes::Action, true)?;
        }
        if let Some(surge) =
            self.world().character(who).and_then(|user| policy.surge(self.world(), user))
            && self.able(who).is_some()
            && self.result().is_none()
        {
            self.employ(&surge)?;
            self.act(who, Takes::Action, false)?;
        }
        self.act(who, Takes::Free, false)
    }

    fn employ(&mut self, used: &Use) -> Step {
        self.policy.fighter(self.world(), used.who).inspect(|it| it.note_use(&used.what.key));
        self.play(used)
    }

    /// Their best move of this kind, if they have one.
    fn act(&mut self, who: CreatureId, takes: Takes, may_use_a_slot: bool) -> Step {
        let policy = self.policy.clone();
        let choose = |run: &Self| {
            policy
                .best(run.world(), run.world().character(who)?, takes, may_use_a_slot)
                .filter(|_| takes == Takes::OnDeath || run.able(who).is_some())
        };
        let Some(Choice { chosen, mut targets, .. }) = choose(self) else { return Ok(()) };
        chosen
            .keys
            .iter()
            .for_each(|key| _ = policy.fighter(self.world(), who).inspect(|it| it.note_use(key)));
        match &chosen.kind {
            MoveKind::Use(used) => {
                let targets = if used.what.activity.is_on_self() { vec![who] } else { targets };
                self.play(&Use { who, targets, ..(**used).clone() })?
            }
            MoveKind::Button(label) => {
                let (world, user) = (self.world(), self.world().character(who));
                let mut buttons = user
                    .iter()
                    .flat_map(|user| usables_where(world, user, &|it| it == Takes::Free));
                let button = buttons.find(|it| it.status.is_some() && it.from == *label);
                user.zip(button)
                    .map(|(user, it)| Use::new(user, it, targets))
                    .iter()
                    .try_for_each(|it| self.play(it))?
            }
            MoveKind::Attack(strike, times) => {
                for further in (0..*times).rev() {
                    self.play(&Strike { attacker: who, target: targets[0], ..(**strike).clone() })?;
                    let is_down = self.world().character(targets[0]).is_none_or(|it| it.hp == 0);
                    match (further > 0 && self.able(who).is_some()).then(|| {
                        if is_down { choose(self).map(|it| it.targets) } else { Some(targets) }
                    }) {
                        Some(Some(next)) => targets = next,
                        _ => break,
                    }
                }
            }
        }
        self.last_acts()
    }

    /// After the turn of one of their foes.
    fn legendary_actions(&mut self, after: CreatureId) -> Step {
        let Some(was_a_foe) =
            self.world().character(after).filter(|it| !it.dead).map(Character::is_foe)
        else {
            return Ok(());
        };
        let is_legendary = |it: &&Character| {
            it.is_foe() != was_a_foe
                && it.profile.activities.iter().any(|it| it.takes == Takes::Legendary)
        };
        let all: Vec<CreatureId> =
            self.world().creatures().filter(is_legendary).map(|it| it.id).collect();
        all.into_iter().try_for_each(|who| self.act(who, Takes::Legendary, true))
    }

    /// Death bursts, and the traits that wait for the DM's word.
    fn last_acts(&mut self) -> Step {
        while let Some(who) = self.just_died.pop() {
            self.act(who, Takes::OnDeath, false)?;
        }
        let Some(prompt) = self.world().fight.as_ref().and_then(|it| it.prompts.first()) else {
            return Ok(());
        };
        let caught = self
            .world()
            .character(prompt.owner)
            .map(|it| self.policy.caught(self.world(), it))
            .unwrap_or_default();
        let area = Area {
            affliction: None,
            damage: read_damage(&prompt.feature.damage).unwrap_or_default(),
            save: prompt.feature.dc.map(|dc| (prompt.feature.save, dc)),
            saved: Share::Half,
            is_magical: false,
            targets: caught.into_iter().map(|who| (who, Share::Save)).collect(),
        };
        let verdict = if area.damage.is_empty() || area.targets.is_empty() {
            Verdict::Narrate
        } else {
            Verdict::Strike(area)
        };
        self.play(&Resolve { prompt: prompt.id, verdict })?;
        self.last_acts()
    }

    /// The first aid that they could give to anyone.
    fn first_aid(&self, helper: &Character) -> Option<FirstAid> {
        let (world, has_a_kit) = (self.world(), healers_kit::party_uses(self.world()) > 0);
        let mut all =
            world.party().flat_map(|patient| Aid::ALL.iter().map(move |&aid| (patient, aid)));
        all.find_map(|(patient, aid)| {
            aid.dc(world, patient)?;
            let ways = [has_a_kit && aid == Aid::Stabilize, has_a_kit].map(|with_kit| FirstAid {
                patient: patient.id,
                helper: helper.id,
                aid,
                with_kit,
            });
            ways.into_iter().find(|it| it.d20(world, patient, helper).is_ok())
        })
    }

    /// Those who stand see to those who are down, until nobody is in danger.
    fn tend(&mut self) -> Step {
        for _ in 0..LONGEST_VIGIL {
            if self.world().party().all(|it| it.hp > 0 && !is_in_danger(self.world(), it)) {
                break;
            }
            for who in self.world().party_ids() {
                let Some(helper) = self.able(who) else { continue };
                match self.policy.cure(self.world(), helper).filter(|it| it.targets != [who]) {
                    Some(cure) => self.employ(&cure)?,
                    None => self.first_aid(helper).iter().try_for_each(|it| self.play(it))?,
                }
            }
            let world = self.world();
            let next = coming(world)
                .into_iter()
                .find(|it| first_aid::is_urgent(it.0))
                .map(|it| it.0.at.since(world.now));
            let wait = match next {
                _ if !world.party().any(|it| is_in_danger(world, it)) => break,
                Some(next) if !world.party().any(|it| is_dying(world, it)) => {
                    next.max(Seconds::ROUND)
                }
                _ => Seconds::ROUND,
            };
            self.play(&Advance { span: wait, days: Default::default() })?;
        }
        Ok(())
    }

    fn rest(&mut self) -> Step {
        let (world, span) = (self.world(), self.course.tactics.pause.span());
        let fits = |it: &RestLength| {
            length::duration(&world.rulebook, *it) <= span && world.party().next().is_some()
        };
        let Some(length) = [RestLength::Long, RestLength::Short].into_iter().find(fits) else {
            return if span > Seconds::ZERO {
                self.play(&Advance { span, days: Default::default() })
            } else {
                Ok(())
            };
        };
        let useful = care::useful_care(&world.rulebook, length);
        let care = if useful.contains(&Care::Medicine) { Care::Medicine } else { Care::Kit };
        let party = world.party().map(|it| Resting { care, ..Resting::plainly(it.id) }).collect();
        self.carry_out(&TakeRest { length, party }, true)
    }
}
