//! From a cue to a trigger's actions: whom it is for, whether it may go off, and what it costs.

use super::doing::{Adjustment, Cause};
use super::{running, sentences, vocabulary};
use crate::engine::blow::Blow;
use crate::rules::kit::*;
use crate::rules::own::state::{self, Tracked};

/// Something that has come to one creature.
#[derive(Clone, Copy)]
pub struct Cue<'a> {
    pub who: Id,
    /// The other creature in it.
    pub other: Option<Id>,
    pub facts: &'a Figures,
    /// Whether a trigger waits for it.
    pub picks: &'a dyn Fn(&Trigger) -> bool,
}

/// A trigger whose cue has come.
pub struct Firing {
    pub cause: Cause,
    pub trigger: Trigger,
    other: Id,
    /// Tells it from the table's others.
    place: String,
}

impl Cue<'_> {
    /// Those of the effects on them, and then those of the table's rules.
    pub fn firings(&self, world: &World) -> Vec<Firing> {
        let (mut all, Self { who, other, facts, picks }) = (Vec::new(), *self);
        let Some(creature) = world.character(who) else { return all };
        let mut add = |mut cause: Cause, trigger: &Trigger, place: String| {
            cause.figures.add(facts);
            all.push(Firing {
                cause,
                trigger: trigger.clone(),
                other: other.unwrap_or(who),
                place,
            });
        };
        let weapon = facts.get("wielded");
        for lasting in &world.lasting(creature) {
            // A weapon's own triggers follow only the attacks that are made with it.
            let is_in_use = lasting.weapon.is_none() || lasting.weapon == weapon;
            let picks = |it: &Trigger| picks(it) && (is_in_use || !it.when.is_their_attack());
            let is_by_user = other.is_some() && lasting.status.and_then(|it| it.source) == other;
            for trigger in
                lasting.ongoing.triggers.iter().filter(|it| it.when != When::Button && picks(it))
            {
                add(
                    Cause::of(world, who, lasting).with("by-user", is_by_user.into()),
                    trigger,
                    lasting.ongoing.key.clone(),
                );
            }
        }
        for rule in world.own_rules(creature) {
            for (index, trigger) in rule.triggers.iter().enumerate().filter(|it| picks(it.1)) {
                add(Cause::new(&rule.name, who), trigger, format!("{}/{index}", rule.key));
            }
        }
        all
    }

    pub fn fire(&self, play: &mut Play) -> Step {
        self.firings(&play.world).iter().try_for_each(|it| it.offer(play, "").map(drop))
    }
}

impl Firing {
    pub fn new(name: &str, who: Id, other: Id, trigger: Trigger) -> Self {
        Self { cause: Cause::new(name, who), trigger, other, place: String::new() }
    }

    fn purse(&self) -> Tracked {
        Tracked::new(self.cause.source, &self.trigger.spends, &self.cause.figures)
    }

    /// Its price in points, how many there are to spend, and what they are called.
    fn price<'a>(&self, play: &'a Play) -> Step<Option<(i32, i32, &'a str)>> {
        let (Self { cause, trigger, .. }, book) = (self, play.book());
        let Some(tracker) = book.tracker(&trigger.spends) else { return Ok(None) };
        let cost = play.dice(
            cause.source,
            &cause.figures,
            if trigger.cost.is_empty() { "1" } else { &trigger.cost },
            &cause.name,
        )?;
        let held =
            self.purse().read(&play.world).map_or(0, |(_, gauge)| gauge.value - tracker.least);
        Ok(Some((cost.range().0 as i32, held, &tracker.name)))
    }

    /// Why it would not go off just now.
    pub fn obstacle(&self, play: &Play) -> Step<Option<String>> {
        let (Self { cause, trigger, .. }, creature) = (self, play.character(self.cause.source)?);
        let lack = match self.price(play)? {
            _ if !cause.holds(&play.world, &trigger.only_if, self.other) => {
                format!(
                    "holds only if {}",
                    vocabulary::condition_in_words(play.book(), &trigger.only_if)
                )
            }
            _ if trigger.uses > 0 && state::uses_left(&play.world, creature, trigger) <= 0 => {
                "is used up for now".into()
            }
            Some((cost, held, name)) if held < cost => {
                format!("takes {cost} from {name}, which has {held} to spend")
            }
            _ => return Ok(None),
        };
        Ok(Some(format!("For {}, “{}” {lack}.", creature.name(), cause.name)))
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
        self.pay(play)?;
        let agreed =
            Trigger { only_if: String::new(), asks: String::new(), ..self.trigger.clone() };
        running::join(play, blow, &self.cause, &agreed, None)
    }

    fn is_taken(&self, play: &mut Play, situation: &str) -> Step<bool> {
        let (Self { cause, trigger, .. }, creature) = (self, play.character(self.cause.source)?);
        let has_ended = cause.status.is_some_and(|id| find(&creature.statuses, id).is_none());
        let is_gone = creature.sitting_out
            || (creature.dead && !matches!(trigger.when, When::Dies | When::IsHit));
        if has_ended
            || is_gone
            || !cause.holds(&play.world, &trigger.only_if, self.other)
            || self.obstacle(play)?.is_some()
        {
            return Ok(false);
        }
        if (trigger.once && !play.is_first(&self.place))
            || !cause.reaches(play, trigger, self.other)?
        {
            return Ok(false);
        }
        if let Some((cost, held, name)) = self.price(play)?.filter(|_| trigger.when != When::Button)
        {
            let situation =
                if situation.is_empty() { play.name(cause.source) } else { situation.into() };
            let question = format!(
                "{situation}. Spend {cost} of {held} ({name}): {}?",
                sentences::actions(&play.world, &trigger.actions)
            );
            if !play.offer(cause.source, &question, ["Keep it", "Spend it"])? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// As far as they can.
    fn pay(&self, play: &mut Play) -> Step {
        if self.trigger.uses > 0 {
            state::count_use(play, self.cause.source, &self.trigger)?;
        }
        if let Some((cost, ..)) = self.price(play)? {
            self.purse().change(play, &|value| value - cost)?;
        }
        Ok(())
    }

    /// Pays for it, and does it.
    pub fn carry_out(&self, play: &mut Play) -> Step<Adjustment> {
        let Self { cause, trigger, .. } = self;
        let target = if trigger.when.is_about_another() { self.other } else { cause.source };
        play.set_off(&cause.name, &|play| {
            self.pay(play)?;
            running::run(play, cause, trigger, &[target]).map(drop)
        })?;
        Ok(cause.adjustment.take())
    }
}
