//! One use of an activity: paying for it, concentrating on it, and its steps.

use super::doing::{self, Cause};
use super::running::{self, Struck};
use super::usable::{Price, Usable};
use super::{pools, reacting, spell_bonuses, twists};
use crate::campaign::Character;
use crate::campaign::fight::Spent;
use crate::campaign::health::Counter;
use crate::campaign::status::{Status, StatusKind};
use crate::campaign::weapon::Attack;
use crate::engine::d20::D20;
use crate::engine::durations::{self, Until};
use crate::engine::{Command, Cost, Event, Play, Step, World, economy, overrule, refuse, statuses};
use crate::game::language::{
    ActionKind, Activity, Aim, Details, Does, Duration, Formula, Given, Imposed, ModifierKind,
    Ongoing, Takes, Targets, Trigger, When,
};
use crate::game::{ActivityId, CounterId, CreatureId, Seconds, Skill, StatusId, Test, find};
use crate::rules::combat::attack::Strike;
use crate::rules::combat::multiattack::{self, Pick};
use crate::rules::health::concentration;
use crate::rules::language::describing::Describer;
use crate::rules::magic::casting::Casting;
use crate::rules::own;
use crate::rules::terms::Terms;
use crate::text::words::count;
use serde::{Deserialize, Serialize};
use std::borrow::Cow;

#[derive(Clone, Serialize, Deserialize)]
pub struct Use {
    pub who: CreatureId,
    pub what: Usable,
    /// The position of the one that was picked.
    pub option: usize,
    /// For a Multiattack, what was picked for each of its parts.
    pub picks: Vec<Pick>,
    /// The level that it is cast at.
    pub level: i32,
    /// How much of a pool it spends.
    pub value: i32,
    pub targets: Vec<CreatureId>,
    /// The circumstances of any attack in it.
    pub strike: Strike,
    /// What is done to a spell as it is cast.
    pub twists: Vec<Usable>,
}

impl Use {
    /// At the lowest level that they can pay for.
    pub fn new(user: &Character, what: Usable, targets: Vec<CreatureId>) -> Self {
        let level = what.slots(user).first().copied().unwrap_or(what.level);
        let targets = if what.activity.is_on_self() { vec![user.id] } else { targets };
        Self {
            who: user.id,
            what,
            option: 0,
            picks: Vec::new(),
            level,
            value: 1,
            targets,
            strike: Strike::default(),
            twists: Vec::new(),
        }
    }

    /// Does one of the activities that house rules come with, at no price. Says whether it took hold.
    pub fn built_in(
        play: &mut Play,
        key: &str,
        who: CreatureId,
        targets: &[CreatureId],
    ) -> Step<bool> {
        let user = play.character(who)?;
        let mut what = Usable::new(user, crate::content::activities::named(key).into());
        what.details = Details::default();
        Ok(Self::new(user, what, targets.into()).take_effect(play)?.struck > 0)
    }

    pub fn step(&self) -> Cow<'_, Trigger> {
        self.what.activity.options.get(self.option).map_or_else(Cow::default, Cow::Borrowed)
    }

    pub fn cost(&self) -> Cost {
        match self.what.price {
            Price::Free => Cost::Free,
            Price::Slot => Cost::Slot(self.level),
            Price::Counter(id, _) => Cost::Counter(id),
            Price::Charges(..) | Price::Item(_) | Price::Supply(..) => Cost::Other,
        }
    }

    pub fn details(&self) -> Details {
        let mut details = self.what.details.clone();
        if self.what.is_spell() || self.what.price == Price::Slot {
            details.set(Given::Slot, self.level);
            details.set(Given::Higher, self.level - self.what.activity.level);
        }
        if self.what.takes_points() {
            details.set(Given::Value, self.value);
        }
        details
    }

    pub fn duration(&self, world: &World, user: &Character) -> Option<Duration> {
        let details = self.details();
        let holds = |it: &&Duration| it.only_if.holds(&world.numbers(user, &details));
        self.what.activity.lasts.iter().find(holds).cloned()
    }

    /// How many creatures it may be aimed at, if there is a limit.
    pub fn most_targets(&self, world: &World, user: &Character) -> Option<usize> {
        let Activity { targets, makes, .. } = &*self.what.activity;
        if !makes.is_empty() {
            return Some(1);
        }
        let most = targets.most()?.dice(&world.numbers(user, &self.details())).ok()?;
        Some(most.range().1.max(1) as usize)
    }

    /// Whether it does anything to creatures that the user picks.
    pub fn takes_targets(&self) -> bool {
        let (activity, step) = (&self.what.activity, self.step());
        let is_aimed = step.attack.is_some()
            || step.save.is_some()
            || step.all_actions().iter().any(|it| it.to == Aim::Target);
        !activity.is_on_self()
            && (is_aimed || activity.targets != Targets::Any || !activity.makes.is_empty())
    }

    /// Whether it is likelier meant for a foe than for a friend.
    pub fn is_hostile(&self) -> bool {
        let step = self.step();
        let kinds: Vec<ActionKind> = step.all_actions().iter().map(|it| it.does.kind()).collect();
        let marks = step
            .actions
            .iter()
            .filter_map(|it| it.effect())
            .flat_map(|it| &it.modifiers)
            .any(|it| it.kind == ModifierKind::TakesExtra)
            || self
                .what
                .activity
                .passive
                .iter()
                .flat_map(|it| &it.modifiers)
                .any(|it| it.only_if.asks_about_the_other());
        !step.pool.is_empty()
            || self.what.takes == Takes::WhenCast
            || step.attack.is_some()
            || step.save.is_some()
            || marks
            || kinds.contains(&ActionKind::Damage)
            || !self.what.activity.makes.is_empty()
    }

    /// Whether its targets are the dead.
    pub fn revives(&self) -> bool {
        self.step().all_actions().iter().any(|it| it.does.kind() == ActionKind::Revive)
    }

    /// The chance that it hits this target, or that they fail their save, if it is a matter of either.
    pub fn chance(&self, world: &World, user: &Character, target: &Character) -> Option<f64> {
        let (step, details) = (self.step(), self.details());
        let value = world.numbers_with(user, Some(target), &details);
        let number = |formula: &Formula| formula.least(&value);
        if !world.judge(&step.only_if, user, Some(target), &details)? {
            return Some(0.0);
        }
        if let Some(roll) = &step.attack {
            let attack =
                Attack { to_hit: number(&roll.formula())?, kind: roll.kind, ..Attack::default() };
            let strike =
                Strike { attacker: user.id, target: target.id, attack, ..self.strike.clone() };
            return strike.chance(world, user, target);
        }
        let save = step.save.as_ref()?;
        let roll = super::aiming::save_roll(world, target, &step, save, &details);
        Some(1.0 - roll.known_chance(number(&save.dc)?)?)
    }

    fn casting(&self) -> Casting {
        Casting {
            who: self.who,
            class: self.what.class,
            slot: if self.what.price == Price::Slot { self.level } else { 0 },
        }
    }

    pub fn terms(&self, world: &World, user: &Character) -> Terms {
        let mut terms = self.casting().slot_terms(world, user);
        terms.bars.extend(self.what.obstacle(world, user));
        terms.lacks.extend(self.what.lack(world, user));
        let step = self.step();
        let points = step.cost.plain().unwrap_or(self.value);
        let left = self.what.uses(user).map_or(points, |(left, _)| left);
        terms.need(points <= left.max(1), &format!("{points} points"));
        // It would be paid for, and then reach nobody.
        let numbers = world.numbers_with(user, Some(user), &self.what.details);
        if self.what.activity.is_on_self() && !step.cost.is_empty() && !step.only_if.holds(&numbers)
        {
            let words = Describer::new(world).only_if(&step.only_if);
            terms.bars.push(format!("{} can do that only if {words}.", user.name()));
        }
        terms
    }

    pub fn pay(&self, play: &mut Play) -> Step {
        let (who, what) = (self.who, &self.what);
        overrule(
            play,
            self.terms(&play.world, play.character(who)?).shortfall(play.character(who)?),
        )?;
        self.casting().spend_slot(play)?;
        let user = play.character_mut(who)?;
        let mut spend = |id: CounterId, uses: i32| {
            user.counters
                .iter_mut()
                .filter(|it| it.id == id)
                .for_each(|it| it.used = it.most.min(it.used + uses))
        };
        spend(CounterId::of(Counter::LEGENDARY_ACTIONS), what.legendary);
        match what.price {
            Price::Counter(id, uses) => {
                spend(id, self.step().cost.plain().or(uses).unwrap_or(self.value.max(0)))
            }
            Price::Charges(id, _) | Price::Item(id) if user.inventory.item(id).is_none() => {
                return refuse("That item is no longer there.");
            }
            Price::Charges(id, charges) => {
                let left = what.uses(user).map_or(0, |(left, _)| left);
                let mut item = user.inventory.item(id).cloned().unwrap_or_default();
                let raised = if what.up_to > 0 { self.level - what.level } else { 0 };
                let charges =
                    if what.takes_points() { self.value.max(0) } else { charges + raised };
                item.magic.charges_spent += charges.min(left);
                user.inventory_mut().replace_one(item);
                own::use_item(play, who, id, false)?;
                if left > 0 && charges >= left {
                    own::risk_breaking(play, who, id)?;
                }
            }
            Price::Item(id) => own::use_item(play, who, id, true)?,
            Price::Supply(id, most) => {
                for status in user.statuses.iter_mut().filter(|it| it.id == id) {
                    let spent =
                        status.details.get(Given::SupplySpent).unwrap_or(0) + self.value.max(0);
                    status.details.set(Given::SupplySpent, spent.min(most));
                }
            }
            Price::Free | Price::Slot => {}
        }
        let mut spent = economy::spent_on(what.time(), what.as_cast());
        spent.extend(what.activity.once.then(|| Spent::Once(ActivityId::of(&what.key))));
        spent.into_iter().try_for_each(|it| play.spend(who, it))
    }

    /// Ends any concentration that it takes the place of.
    pub fn begin(&self, play: &mut Play) -> Step<Cause> {
        let (who, activity) = (self.who, &self.what.activity);
        let duration = self.duration(&play.world, play.character(who)?).unwrap_or_default();
        let mut cause = Cause {
            key: activity.key.clone(),
            details: self.details(),
            roller: play.roller(who),
            holder: duration.concentration.then(|| play.new_id()),
            lasts: duration
                .minutes
                .map_or(Until::Removed, |it| Until::Passed(Seconds::MINUTE * it)),
            strike: self.strike.clone(),
            ..Cause::new(&activity.name, who)
        };
        if let Some(id) = self.what.status {
            let Some(status) = find(&play.character(who)?.statuses, id) else {
                return refuse("That effect has ended.");
            };
            (cause.status, cause.holder) = (Some(id), status.hangs_on);
            cause.lasts =
                durations::time_left(&play.world, who, id).map_or(Until::Removed, Until::Passed);
        }
        if duration.concentration {
            concentration::end(play, who)?;
        }
        if self.what.is_spell() {
            play.emit(who, Event::Cast(self.level, activity.spell.as_ref().map(|it| it.school)));
            // Whatever ends with a casting must not take this spell's own effect with it.
            play.settle()?;
        }
        Ok(cause)
    }

    /// Starts the clock of whatever lasts, and the concentration that holds it.
    pub fn finish(&self, play: &mut Play, cause: &Cause) -> Step {
        let (who, activity, step) = (self.who, &self.what.activity, self.step());
        let Some(duration) = self.duration(&play.world, play.character(who)?) else {
            return Ok(());
        };
        let lays_nothing = step.all_actions().iter().all(|it| !it.lays_an_effect());
        let is_marked = lays_nothing && step.save.is_none() && step.attack.is_none();
        let others =
            Some(&self.targets[..]).filter(|it| is_marked && !it.is_empty() && *it != [who]);
        let bearers = others.unwrap_or(if lays_nothing && !duration.concentration {
            std::slice::from_ref(&self.who)
        } else {
            &[]
        });
        let marker = Ongoing {
            key: activity.key.clone(),
            name: activity.name.clone(),
            text: activity.text.clone(),
            ..Ongoing::default()
        };
        let mark = Does::impose(Imposed::Effect(marker.into()));
        running::follow(play, cause, &Trigger::of(vec![mark.into()]), bearers)?;
        let Some(id) = cause.holder.filter(|_| duration.concentration) else { return Ok(()) };
        let status = Status::new(id, StatusKind::Concentration(activity.name.clone()));
        match statuses::holds_any(&play.world, id) {
            true => statuses::lay(play, who, status).map(drop),
            false if lays_nothing || self.targets.is_empty() => {
                statuses::impose(play, who, status, cause.lasts)
            }
            false => Ok(()),
        }
    }

    pub fn take_effect(&self, play: &mut Play) -> Step<Struck> {
        let (mut cause, mut step) = (self.begin(play)?, self.step());
        if !self.twists.is_empty() {
            twists::apply(play, self, &mut cause, step.to_mut())?;
        }
        if self.what.is_spell() && reacting::is_countered(play, self)? {
            if play.book().is_2024() {
                self.casting().keep_slot(play)?;
            }
            return Ok(Struck::default());
        }
        let mut reached = Vec::new();
        for &who in &self.targets {
            reacting::offer_a_ward(play, self, who)?;
            match cause.reaches(play, &step, who)? {
                true => reached.push(who),
                false => play.tell(who, &format!("is not affected by {}", cause.name)),
            }
        }
        let is_wasted = reached.is_empty() && !self.targets.is_empty();
        let result =
            if is_wasted { Struck::default() } else { pools::run(play, &cause, &step, &reached)? };
        for &who in reached.iter().filter(|_| self.what.is_spell()) {
            play.emit(who, Event::Enchanted(ActivityId::of(&cause.key)));
        }
        self.follow_up(play, &cause, &reached)?;
        self.finish(play, &cause)?;
        if let Price::Supply(id, _) = self.what.price
            && self.what.uses(play.character(self.who)?).is_some_and(|(left, _)| left <= 0)
        {
            statuses::end(play, self.who, id)?;
        }
        Ok(result)
    }

    /// Gives the cue of a spell that has healed another, and says what the app has left undone.
    fn follow_up(&self, play: &mut Play, cause: &Cause, reached: &[CreatureId]) -> Step {
        let (activity, step) = (&self.what.activity, self.step());
        let heals = step.actions.iter().any(|it| it.is_healing() && it.to == Aim::Target);
        if self.what.is_spell() && heals && reached.iter().any(|&it| it != self.who) {
            let details = spell_bonuses::about(&self.what, &step, self.level);
            super::fire(play, self.who, When::Heals, None, &details)?;
        }
        let reminds = step.all_actions().iter().any(|it| it.is_a_reminder());
        if activity.partly && !reminds && self.what.status.is_none() {
            let reminder = Does::Remind { text: activity.text.clone() };
            doing::perform(play, cause, self.who, &reminder, 0, None)?;
        }
        Ok(())
    }

    pub fn title(&self, play: &Play) -> String {
        let Self { who, what, targets, level, .. } = self;
        let verb = if what.is_spell() { "casts" } else { "uses" };
        let level = if what.is_spell() && *level > what.activity.level {
            format!(" at level {level}")
        } else {
            String::new()
        };
        let is_unaimed = targets.is_empty() || targets[..] == [*who];
        let on = if is_unaimed {
            String::new()
        } else {
            format!(" on {}", play.names_or_count(targets))
        };
        format!("{} {verb} {}{level}{on}", play.name(*who), what.activity.name)
    }
}

impl Command for Use {
    fn run(&self, play: &mut Play) -> Step<String> {
        play.is_a_record = true;
        // An effect's button may stand for something that others do, such as walking into it.
        if self.what.takes != Takes::OnDeath && self.what.status.is_none() {
            play.acts(self.who)?;
        }
        let most = self.most_targets(&play.world, play.character(self.who)?).unwrap_or(usize::MAX);
        let excess = format!(
            "{} reaches {} at most.",
            self.what.activity.name,
            count(most as i64, "creature")
        );
        overrule(play, (self.targets.len() > most).then_some(excess))?;
        self.pay(play)?;
        if self.what.activity.makes.is_empty() {
            self.take_effect(play)?;
        } else {
            multiattack::make(play, self)?;
        }
        Ok(self.title(play))
    }
}

/// An action to get free of a grapple, a web or the like.
#[derive(Serialize, Deserialize)]
pub struct Escape {
    pub who: CreatureId,
    pub id: StatusId,
}

/// The DC of each effect that they could escape.
pub fn escapes<'a>(world: &'a World, creature: &'a Character) -> Vec<(&'a Status, i32)> {
    let dc = |(status, ongoing): (&'a Status, &Ongoing)| {
        Some((status, ongoing.escape.least(&world.numbers(creature, &status.details))?))
    };
    statuses::defined(world, creature).into_iter().filter_map(dc).collect()
}

impl Command for Escape {
    fn run(&self, play: &mut Play) -> Step<String> {
        let Self { who, id } = *self;
        play.acts(who)?;
        play.spend(who, Spent::Action)?;
        let (world, creature) = (&play.world, play.character(who)?);
        let Some((status, dc)) = escapes(world, creature).into_iter().find(|it| it.0.id == id)
        else {
            return refuse("That effect has ended.");
        };
        let tests = statuses::definition(world, &status.kind).map(Ongoing::escape_tests);
        let odds = |it: &Test| (D20::of(world, creature, it).chance(dc) * 1e4) as i32;
        let best = tests.into_iter().flatten().max_by_key(odds);
        let is_free =
            play.test(who, &best.unwrap_or(Test::Skill(Skill::Athletics)), dc, "to escape")?;
        if is_free {
            statuses::end(play, who, id)?;
        }
        Ok(format!("{} {}", play.name(who), if is_free { "gets free" } else { "is still held" }))
    }
}
