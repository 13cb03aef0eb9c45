//! From a cue to a trigger's actions: whom it is for, whether it may go off, and what it costs.

use super::describing::Describer;
use super::doing::{Adjustment, Cause};
use super::{counting, running, vocabulary};
use crate::campaign::fight::Spent;
use crate::engine::blow::Blow;
use crate::engine::economy::Economy;
use crate::engine::{Play, Severity, Step, World, conditions};
use crate::game::language::{Count, Counted, Details, Given, OwnRule, Trigger, When};
use crate::game::{CreatureId, find};
use crate::rules::own::state;
use crate::text::words::whole;

/// Something that has come to one creature.
#[derive(Clone, Copy)]
pub struct Cue<'a> {
    pub who: CreatureId,
    /// The other creature in it.
    pub other: Option<CreatureId>,
    pub details: &'a Details,
    /// Whether a trigger waits for it.
    pub picks: &'a dyn Fn(&Trigger) -> bool,
}

/// A trigger whose cue has come.
pub struct Firing {
    pub cause: Cause,
    pub trigger: Trigger,
    /// Tells it from the table's others.
    place: String,
}

impl Cue<'_> {
    /// Those of the effects on them, and then those of the table's rules.
    pub fn firings(&self, world: &World) -> Vec<Firing> {
        let (mut all, Self { who, other, details, picks }) = (Vec::new(), *self);
        let Some(creature) = world.character(who) else { return all };
        let mut add = |mut cause: Cause, trigger: &Trigger, place: String, is_own: bool| {
            // Whoever presses a button knows what it is.
            cause.is_own_rule = is_own && trigger.when != When::Button;
            cause.details.add(details);
            cause.other = other;
            all.push(Firing { cause, trigger: trigger.clone(), place });
        };
        let weapon = details.weapon();
        let is_own = |effect| {
            let mut own = world.rulebook.own.iter().flat_map(OwnRule::ongoings);
            own.any(|it| std::ptr::eq(it, effect))
        };
        for lasting in &world.active_effects(creature) {
            // A weapon's own triggers follow only the attacks that are made with it.
            let is_in_use = lasting.weapon.is_none() || lasting.weapon == weapon;
            let picks = |it: &Trigger| picks(it) && (is_in_use || !it.when.is_their_attack());
            let is_by_user = other.is_some() && lasting.status.and_then(|it| it.source) == other;
            for trigger in
                lasting.ongoing.triggers.iter().filter(|it| it.when != When::Button && picks(it))
            {
                add(
                    Cause::of(world, who, lasting).with(Given::ByUser, is_by_user.into()),
                    trigger,
                    lasting.ongoing.key.clone(),
                    is_own(lasting.ongoing),
                );
            }
        }
        for rule in world.own_rules(creature) {
            for (index, trigger) in rule.triggers.iter().enumerate().filter(|it| picks(it.1)) {
                add(Cause::new(&rule.name, who), trigger, format!("{}/{index}", rule.key), true);
            }
        }
        all
    }

    pub fn fire(&self, play: &mut Play) -> Step {
        self.firings(&play.world).iter().try_for_each(|it| it.offer(play, "").map(drop))
    }
}

impl Firing {
    /// Whom its actions reach, unless they say otherwise.
    fn target(&self) -> CreatureId {
        self.cause
            .other
            .filter(|_| self.trigger.when.is_about_another())
            .unwrap_or(self.cause.source)
    }

    /// What it spends, how much, and how much they have to spend if there is a limit.
    fn price(&self, world: &World) -> Option<(&Counted, i32, Option<i32>)> {
        let Self { cause, trigger, .. } = self;
        let (what, payer) = (trigger.spends.as_ref()?, world.character(cause.source)?);
        let other = cause.other.and_then(|it| world.character(it));
        let cost = trigger.price().least(&world.numbers_with(payer, other, &cause.details));
        Some((
            what,
            cost.unwrap_or(1).max(0),
            counting::to_spend(world, payer, what, &cause.details),
        ))
    }

    fn holds(&self, world: &World) -> bool {
        self.cause.holds(world, &self.trigger.only_if, self.cause.source)
    }

    /// What its limit or its price leaves them short of.
    fn lack(&self, world: &World) -> Option<String> {
        let (trigger, creature) = (&self.trigger, world.character(self.cause.source)?);
        if trigger.uses > 0 && state::uses_left(world, creature, trigger) <= 0 {
            return Some("is used up for now".into());
        }
        if trigger.reaction
            && !(conditions::can_act(world, creature) && Economy::of(world, creature).reactions > 0)
        {
            return Some("takes a reaction".into());
        }
        let (what, cost, held) = self.price(world)?;
        let (held, price) = (held.filter(|&it| it < cost)?, whole(cost));
        Some(format!(
            "takes {}, and they have {held} to spend",
            vocabulary::so_much(world, &price, what)
        ))
    }

    /// Why it would not go off just now.
    pub fn obstacle(&self, world: &World) -> Option<String> {
        let why = match self.holds(world) {
            true => self.lack(world)?,
            false => {
                format!("holds only if {}", Describer::new(world).only_if(&self.trigger.only_if))
            }
        };
        Some(format!(
            "For {}, “{}” {why}.",
            world.character(self.cause.source)?.name(),
            self.cause.name
        ))
    }

    /// Goes off if it may, and if whatever it asks is answered with a yes. `situation` begins an offer.
    pub fn offer(&self, play: &mut Play, situation: &str) -> Step<Option<Adjustment>> {
        self.is_taken(play, situation)?.then(|| self.carry_out(play)).transpose()
    }

    /// As `offer`, as part of a blow that has yet to land.
    pub fn offer_to(&self, play: &mut Play, blow: &mut Blow) -> Step {
        if !self.is_taken(play, "")? {
            return Ok(());
        }
        self.cause.credited(play, &|play| self.pay(play))?;
        let agreed =
            Trigger { only_if: Default::default(), asks: String::new(), ..self.trigger.clone() };
        let paid_by = [Count::BonusAction, Count::Reaction].map(|it| Some(Counted::Plain(it)));
        let cause = Cause {
            is_rolled_once: self.trigger.only_if.requires(Given::Critical),
            is_rider: paid_by.contains(&self.trigger.spends),
            ..self.cause.clone()
        };
        let before = blow.total();
        running::join(play, blow, &cause, &agreed, None)?;
        if blow.total() > before {
            let added = whole(blow.total() - before);
            play.say_of(
                cause.source,
                Severity::Plain,
                format!("{} adds {added} damage.", cause.name),
            );
        }
        Ok(())
    }

    fn is_taken(&self, play: &mut Play, situation: &str) -> Step<bool> {
        let (Self { cause, trigger, .. }, creature) = (self, play.character(self.cause.source)?);
        let has_ended = cause.status.is_some_and(|id| find(&creature.statuses, id).is_none());
        let is_gone = creature.sitting_out
            || (creature.dead && !matches!(trigger.when, When::Dies | When::IsHit));
        if has_ended || is_gone || !self.holds(&play.world) || self.lack(&play.world).is_some() {
            return Ok(false);
        }
        if (trigger.once && !play.is_first(&self.place))
            || !cause.reaches(
                play,
                &Trigger { only_if: Default::default(), ..trigger.clone() },
                self.target(),
            )?
        {
            return Ok(false);
        }
        let price = self.price(&play.world).filter(|_| trigger.when != When::Button);
        let Some((what, cost, held)) = price else { return Ok(true) };
        let situation =
            if situation.is_empty() { play.name(cause.source) } else { situation.into() };
        let price = vocabulary::so_much(&play.world, &whole(cost), what);
        let price = held.map_or(format!("Take {price}"), |it| format!("Spend {price} ({it} left)"));
        let describer =
            Describer::new(&play.world).used_by(play.character(cause.source)?).with(&cause.details);
        let gain = describer.actions(&trigger.actions);
        let answers = if held.is_some() { ["Keep it", "Spend it"] } else { ["No", "Take it"] };
        play.offer(
            cause.source,
            &format!("{situation}. {price} on {}: {gain}?", cause.name),
            answers,
        )
    }

    /// As far as they can.
    fn pay(&self, play: &mut Play) -> Step {
        if self.trigger.reaction {
            play.spend(self.cause.source, Spent::Reaction)?;
        }
        if self.trigger.uses > 0 {
            state::count_use(play, self.cause.source, &self.trigger)?;
        }
        let Some((what, cost, _)) = self.price(&play.world) else { return Ok(()) };
        let by = if what.is_a_burden() { cost } else { -cost };
        counting::change(play, &self.cause, self.cause.source, what, by)
    }

    pub fn refund(&self, play: &mut Play) -> Step {
        let Some((what, cost, _)) = self.price(&play.world) else { return Ok(()) };
        let by = if what.is_a_burden() { -cost } else { cost };
        counting::change(play, &self.cause, self.cause.source, what, by)
    }

    /// Pays for it, and does it.
    pub fn carry_out(&self, play: &mut Play) -> Step<Adjustment> {
        let Self { cause, trigger, .. } = self;
        play.set_off(&cause.name, &|play| {
            cause.credited(play, &|play| {
                self.pay(play)?;
                running::run(play, cause, trigger, &[self.target()]).map(drop)
            })
        })?;
        Ok(cause.adjustment.take())
    }
}
