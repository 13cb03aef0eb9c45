//! What happens between an attack's roll and its end: reactions, riders, extra damage and masteries.

use super::attack::Strike;
use super::cleaving;
use crate::campaign::Character;
use crate::engine::blow::Blow;
use crate::engine::hit_points::{self, Damage};
use crate::engine::{PendingRoll, Play, Rolled, Severity, Step, World};
use crate::game::DamageType;
use crate::game::damage::read_damage;
use crate::game::language::{
    Detail, Details, Does, Given, ModifierKind, RollResult, Takes, Trigger, When,
};
use crate::rules::gear::weapons;
use crate::rules::language::doing::Cause;
use crate::rules::language::firing::Cue;
use crate::rules::language::usable::{Price, Usable};
use crate::rules::language::using::Use;
use crate::rules::language::{self, interrupting, reacting, running};

/// A step that follows a hit.
pub type Rider = (Cause, Trigger);

impl Strike {
    /// Offers the target each reaction whose AC could turn the hit. Says whether it still hits.
    fn parry(&self, play: &mut Play, rolled: Rolled, details: &Details) -> Step<bool> {
        let (world, target) = (&play.world, play.character(self.target)?);
        let margin = || rolled.total.map_or(0, |total| total - self.armor_class(world, target));
        let raise = |used: &Use| {
            let (step, details) = (used.step(), used.details());
            let modifiers =
                step.actions.iter().filter_map(|it| it.effect()).flat_map(|it| &it.modifiers);
            let amounts =
                modifiers.filter(|it| it.kind == ModifierKind::ArmorClass).map(|it| &it.amount);
            let dice = amounts.filter_map(|it| it.dice(&world.numbers(target, &details)).ok());
            dice.map(|it| it.range().1).sum::<i64>()
        };
        let mut openings =
            reacting::openings(play, self.target, self.attacker, Takes::WhenHit, details);
        openings.retain(|it| rolled.natural != Some(20) && raise(it) > margin().into());
        let question = |play: &Play| {
            format!("{} is hit ({}). React?", play.name(self.target), rolled.result())
        };
        let Some(used) = reacting::pick(play, &question, "Take the hit", openings)? else {
            return Ok(true);
        };
        used.take_effect(play)?;
        let armor_class = self.armor_class(&play.world, play.character(self.target)?);
        let hits = match rolled.total {
            Some(total) => total >= armor_class,
            None => play.choose(&format!("Does it hit AC {armor_class}?"), &["No", "Yes"])? == 1,
        };
        play.amend_last_attack(armor_class, hits);
        Ok(hits)
    }

    /// Whatever it deals, even on a miss, is its weapon's damage.
    fn manner(&self, world: &World, attacker: &Character) -> Damage {
        let kind = read_damage(&self.attack.damage).ok().and_then(|it| Some(it.first()?.1));
        Damage {
            kind: kind.unwrap_or_default(),
            mundane: !self.is_magical(world, attacker),
            ..Damage::default()
        }
    }

    /// The mastery of its weapon, for an attacker whose class has those.
    fn mastery(
        &self,
        play: &Play,
        takes: Takes,
        details: &Details,
    ) -> Step<Option<(Cause, Trigger)>> {
        let attacker = play.character(self.attacker)?;
        let mastery =
            weapons::mastery(&play.world, attacker, &self.attack).filter(|it| it.takes == takes);
        Ok(mastery.and_then(|it| {
            let mut known = Usable::new(attacker, it.clone()).details;
            known.add(details);
            let cause = Cause {
                details: known,
                roller: play.roller(self.attacker),
                manner: self.manner(&play.world, attacker),
                ..Cause::new(&it.name, self.attacker)
            };
            cause
                .holds(&play.world, &it.only_if, self.target)
                .then_some((cause, it.options.first()?.clone()))
        }))
    }

    /// Takes in the dice of its riders, and of whatever the attacker chooses to spend on the hit. The
    /// rest of each goes into `sequels`. Returns what was spent.
    fn add_to_hit(
        &mut self,
        play: &mut Play,
        details: &Details,
        sequels: &mut Vec<Rider>,
    ) -> Step<Vec<(Use, Cause)>> {
        let own = Cause {
            details: details.clone(),
            roller: play.roller(self.attacker),
            ..Cause::new(&self.attack.name, self.attacker)
        };
        let riders = self.attack.riders.clone().into_iter().map(|step| (own.clone(), step));
        for (cause, step) in riders.chain(self.mastery(play, Takes::OnHit, details)?) {
            if step.save.is_some() || step.actions.iter().all(|it| !it.is_damage()) {
                sequels.push((cause, step));
            } else if cause.reaches(play, &step, self.target)? {
                let (dice, rest) = cause.split(play, &step, self.target)?;
                self.extra.extend(dice);
                sequels.push((cause, rest));
            }
        }
        let (attacker, mut taken) = (self.attacker, Vec::<(Use, Cause)>::new());
        let question = |play: &Play| format!("{} hits. Add anything?", play.name(attacker));
        loop {
            let mut openings =
                reacting::openings(play, self.attacker, self.target, Takes::OnHit, details);
            let user = play.character(attacker)?;
            openings.retain(|it| self.is_among(user, &it.what.activity.only));
            // One slot a hit, and one die of a pool.
            let is_alike = |one: &Use, other: &Use| {
                one.what.key == other.what.key
                    || [one, other].iter().all(|it| it.what.activity.level > 0)
                    || matches!(one.what.price, Price::Counter(..))
                        && one.what.price == other.what.price
            };
            openings.retain(|it| !taken.iter().any(|(other, _)| is_alike(it, other)));
            let Some(used) = reacting::pick(play, &question, "Nothing more", openings)? else {
                return Ok(taken);
            };
            let cause = used.begin(play)?;
            let (dice, rest) = cause.split(play, &used.step(), self.target)?;
            if used.what.activity.level > 0 { &mut self.rider } else { &mut self.extra }
                .extend(dice);
            taken.push((used, cause.clone()));
            sequels.push((cause, rest));
        }
    }

    /// Offers the target each reaction that takes something off the damage.
    fn lessen(
        &self,
        play: &mut Play,
        amounts: &mut [(i32, DamageType)],
        details: &Details,
    ) -> Step {
        let (mut details, total) =
            (details.clone(), amounts.iter().map(|(amount, _)| amount).sum());
        amounts.iter().for_each(|&(amount, kind)| details.set(Detail::Damage(kind), amount));
        details.set(Given::Dealt, total);
        let mut openings =
            reacting::openings(play, self.target, self.attacker, Takes::WhenDamaged, &details);
        openings.retain(|_| total > 0);
        let question =
            |play: &Play| format!("{} is hit for {total}. React?", play.name(self.target));
        let Some(used) = reacting::pick(play, &question, "Take it all", openings)? else {
            return Ok(());
        };
        let cause = used.begin(play)?;
        for action in &used.step().actions {
            let Does::Lessen { amount } = &action.does else { continue };
            let dice = cause.dice(play, amount)?;
            let spared =
                hit_points::lessen(amounts, play.roll_amount(cause.roller, &cause.name, dice)?);
            play.say_of(
                self.target,
                Severity::Plain,
                format!("{} takes {spared} off.", cause.name),
            );
        }
        Ok(())
    }

    /// Makes a critical hit of a roll below 20 that is within the attacker's range for those.
    fn wider_critical(
        &self,
        play: &mut Play,
        pending: &mut PendingRoll,
    ) -> Step<Option<RollResult>> {
        let (world, attacker) = (&play.world, play.character(self.attacker)?);
        let details = self.details(attacker);
        let bearings = self.in_force(world, attacker, world.character(self.target), &details);
        let ranges = bearings.iter().filter(|it| it.modifier.kind == ModifierKind::CriticalFrom);
        let widest = ranges.filter_map(|it| Some((it.dice.as_ref()?.range().0, it.source))).min();
        let face = pending.outcome().details().get(Given::Natural).unwrap_or(0);
        let Some((_, source)) = widest.filter(|it| (it.0.max(2)..20).contains(&face.into())) else {
            return Ok(None);
        };
        // A total that is called out may hold a bonus that the app knows nothing of.
        let (source, question) = (source.to_string(), format!("Does the d20 show {face}?"));
        if pending.rolled.natural.is_none() && play.choose(&question, &["Yes", "No"])? == 1 {
            return Ok(None);
        }
        pending.declare(play, RollResult::Critical, &source);
        Ok(Some(RollResult::Critical))
    }

    /// Rolls to hit, and gives the rules of both creatures their say. Says whether a hit is critical.
    fn settle_roll(&self, play: &mut Play, details: &mut Details) -> Step<(PendingRoll, bool)> {
        let mut pending = self.roll_to_hit(play)?;
        let mut declared = self.wider_critical(play, &mut pending)?;
        let is_automatic = self.always_critical || self.is_helpless(&play.world);
        let is_critical = |pending: &PendingRoll, declared: Option<RollResult>| match declared {
            Some(result) => result == RollResult::Critical,
            None => is_automatic || pending.rolled.natural == Some(20),
        };
        let (attacker, target) = (self.attacker, play.world.character(self.target).map(|it| it.id));
        let of_target = target.map(|target| ((target, Some(attacker)), When::WouldBeHit));
        for (creatures, when) in [((attacker, target), When::WouldHit)].into_iter().chain(of_target)
        {
            if pending.rolled.passed {
                details.set(Given::Critical, is_critical(&pending, declared).into());
                declared = interrupting::hold_roll(play, &mut pending, creatures, when, details)?
                    .or(declared);
            }
        }
        let critical = is_critical(&pending, declared);
        details.add(&pending.outcome().details());
        details.set(Given::Critical, critical.into());
        details.mark(&[(Given::Fumble, pending.rolled.natural == Some(1))]);
        Ok((pending, critical))
    }

    /// Returns the damage taken and whether it was critical, unless it missed.
    pub fn resolve(&self, play: &mut Play) -> Step<Option<(i32, bool)>> {
        self.resolve_with(play, Vec::new())
    }

    /// As `resolve`, with more steps that follow a hit.
    pub fn resolve_with(
        &self,
        play: &mut Play,
        mut riders: Vec<Rider>,
    ) -> Step<Option<(i32, bool)>> {
        let (attacker, target) = (self.attacker, self.target);
        let is_aimed = play.world.character(target).is_some();
        let mut details = self.details(play.living(attacker)?);
        details.add(&self.weapon_dice(&play.world, play.character(attacker)?));
        let (pending, critical) = self.settle_roll(play, &mut details)?;
        let rolled = pending.rolled;
        let hits = rolled.passed && (!is_aimed || self.parry(play, rolled, &details)?);
        let mut strike = self.clone();
        strike.additions = self.additions(
            &play.world,
            play.character(attacker)?,
            play.world.character(target),
            &details,
        );
        if is_aimed {
            language::fire(play, target, When::IsAttacked, Some(attacker), &details)?;
        }
        if !hits {
            if let Some((cause, step)) = self.mastery(play, Takes::OnMiss, &details)? {
                running::run(play, &cause, &step, &Vec::from_iter(is_aimed.then_some(target)))?;
            }
            language::fire(
                play,
                attacker,
                When::Misses,
                Some(target).filter(|_| is_aimed),
                &details,
            )?;
            return Ok(None);
        }
        let spent = strike.add_to_hit(play, &details, &mut riders)?;
        let mut amounts = strike.roll_damage(play, critical)?;
        if !is_aimed {
            return Ok(Some((amounts.iter().map(|(amount, _)| amount).sum(), critical)));
        }
        self.lessen(play, &mut amounts, &details)?;
        let manner = Damage {
            from_attack: true,
            critical,
            by: Some(attacker),
            attack: Some((self.attack.kind, pending.outcome().margin)),
            ..self.manner(&play.world, play.character(attacker)?)
        };
        let victim = play.character(target)?;
        let had = if victim.hp > 0 { victim.hp + victim.temporary_hp } else { 0 };
        let was_unhurt = cleaving::could_go_through(&play.world, victim);

        let mut blow = Blow::new(target, manner);
        details.set(Given::Dealt, blow.add(play, &amounts)?.unwrap_or(0));
        riders
            .iter()
            .try_for_each(|(cause, step)| running::join(play, &mut blow, cause, step, None))?;
        let on_a_hit = |adds_damage| {
            move |it: &Trigger| it.when == When::Hits && running::adds_damage(it) == adds_damage
        };
        let cue =
            Cue { who: attacker, other: Some(target), details: &details, picks: &on_a_hit(true) };
        cue.firings(&play.world).iter().try_for_each(|it| it.offer_to(play, &mut blow))?;
        let taken = blow.land(play)?;
        play.settle()?;
        blow.finish(play)?;
        spent.iter().try_for_each(|(used, cause)| used.finish(play, cause))?;

        details.set(Given::Dealt, taken);
        Cue { who: attacker, other: Some(target), details: &details, picks: &on_a_hit(false) }
            .fire(play)?;
        language::fire(play, target, When::IsHit, Some(attacker), &details)?;
        if had > 0 && play.character(target)?.hp == 0 {
            language::fire(play, attacker, When::Fells, Some(target), &details)?;
            if was_unhurt {
                cleaving::carry_over(play, self, rolled, Damage { amount: taken - had, ..manner })?;
            }
        }
        Ok(Some((taken, critical)))
    }
}
