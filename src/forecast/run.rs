//! One run: each fight turn by turn, the care for the fallen after it, and the rest before the next.

mod turn;

use super::outlook::{is_in_the_fray, stands};
use super::plan::Course;
use super::tactics::Policy;
use crate::campaign::Character;
use crate::dice::{self, Random};
use crate::engine::{
    Answers, Applied, Command, Event, Rehearsal, Step, World, apply, coming, conditions,
};
use crate::game::damage::read_damage;
use crate::game::language::Takes;
use crate::game::{CreatureId, RestLength, Seconds, include};
use crate::rules::combat::area::{Area, Share};
use crate::rules::combat::companions::bond;
use crate::rules::combat::features::{Resolve, Verdict};
use crate::rules::combat::initiative::Begin;
use crate::rules::combat::pacing::{Conclusion, EndFight};
use crate::rules::combat::prepared::SetUpPrepared;
use crate::rules::combat::turns::NextTurn;
use crate::rules::gear::healers_kit;
use crate::rules::health::broken::is_in_danger;
use crate::rules::health::dying::is_dying;
use crate::rules::health::first_aid::{self, Aid, FirstAid};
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
    /// Those who have taken damage in this turn.
    hurt: Vec<CreatureId>,
    so_far: turn::SoFar,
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
            hurt: Vec::new(),
            so_far: Default::default(),
        }
    }

    fn world(&self) -> &World {
        &self.stage.world
    }

    fn carry_out(&mut self, command: &dyn Command, edits: bool) -> Step {
        let mut answers = Answers::advised(self.random.next_u64(), self.policy.clone());
        let events = match &mut self.keep {
            None if edits => self.stage.arrange(&|play| command.run(play).map(drop), answers)?,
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
            self.hurt.extend(matches!(event, Event::Hurt(_)).then_some(who));
            self.just_died.extend((event == Event::Died).then_some(who));
        }
        Ok(())
    }

    /// Anything may end a shape or a summons, and so edit the fight.
    fn play(&mut self, command: &dyn Command) -> Step {
        let mut effects =
            self.world().creatures().flat_map(|it| &it.statuses).filter_map(|it| it.effect());
        let edits = effects.any(|it| it.shape.is_some() || it.summons.is_some());
        drop(effects);
        self.carry_out(command, edits)
    }

    /// The characters, or without any the monsters that stand in for them.
    fn ours(world: &World) -> impl Iterator<Item = &Character> {
        world
            .creatures()
            .filter(|it| !it.is_foe() && bond(it).is_none())
            .filter(|it| it.monster.is_some() == world.characters.is_empty())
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
            if members.is_empty() {
                self.lair()?;
            }
            members.into_iter().try_for_each(|who| self.turn(who))?;
            if self.result().is_none() {
                self.play(&NextTurn)?;
            }
        }
    }

    /// Them, if they can do anything.
    fn able(&self, who: CreatureId) -> Option<&Character> {
        self.world()
            .character(who)
            .filter(|it| is_in_the_fray(self.world(), it) && conditions::can_act(self.world(), it))
    }

    /// Death bursts, and the traits that wait for the DM's word.
    fn last_acts(&mut self) -> Step {
        while let Some(who) = self.just_died.pop() {
            self.act(who, Takes::OnDeath)?;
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
                match self.policy.cure(self.world(), helper) {
                    Some(cure) => self.heal(&cure)?,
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
