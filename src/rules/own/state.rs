//! What the table's own rules keep: trackers, the uses of triggers, and who has been picked out.

use crate::campaign::inventory::Item;
use crate::campaign::{Character, Roller, Tallies};
use crate::engine::facts::Measure;
use crate::engine::{
    Badge, Command, Gauge, Play, Severity, Step, Tally, Tone, World, hit_points, refuse,
};
use crate::game::language::{Details, Given, Holder, OwnRule, Reset, Tracker, Trigger, When};
use crate::game::{CreatureId, Effect, ItemId, limits};
use crate::rules::language::firing::Cue;
use crate::text::words::signed;
use serde::{Deserialize, Serialize};

/// Stands for a rule's key, in the mark of whoever leads a side.
pub const LEADER: &str = "leader";

pub fn tallies(world: &World) -> Vec<Tally> {
    let plain = |key: String, name: &str| Tally {
        key: key.into(),
        name: name.to_string().into(),
        ..Tally::new("", "")
    };
    let mark = |key: &str, name: &str| Tally {
        most: 1,
        adds_up: false,
        outlasts_the_table: true,
        ..plain(format!("{}{key}", Character::CHOSEN), name)
    };
    let mut all = vec![mark(LEADER, "Leader")];
    for rule in world.rulebook.own.iter() {
        all.extend(rule.binds.needs_choosing().then(|| mark(&rule.key, &rule.name)));
        all.extend(
            rule.all_triggers()
                .filter(|it| it.uses > 0)
                .map(|it| plain(uses_key(it), &format!("{}, times used", rule.name))),
        );
        for tracker in rule.trackers.iter().filter(|it| it.on == Holder::Creature) {
            let (least, most, start) = match tracker.plain_start() {
                Some(start) => (tracker.least, tracker.plain_most(), start),
                None => (-limits::HIT_POINTS, limits::HIT_POINTS, 0),
            };
            all.push(Tally { least, most, start, ..plain(tracker.tally_key(), &tracker.name) });
        }
    }
    all
}

/// The party's are on the DM's device alone.
pub fn in_play<'a>(world: &'a World, creature: &Character) -> Vec<&'a Tracker> {
    let all = world.own_rules(creature).flat_map(|rule| &rule.trackers);
    all.filter(|it| it.on != Holder::Party || !world.is_player).collect()
}

/// Each value that they have or share, with the item if it is on one.
pub fn gauges<'a>(
    world: &'a World,
    creature: &'a Character,
) -> Vec<(&'a Tracker, Option<&'a Item>, Gauge)> {
    let mut all = Vec::new();
    for tracker in in_play(world, creature) {
        let items = creature
            .inventory
            .items
            .iter()
            .filter(|it| tracker.on == Holder::Item && !it.tallies.is_empty());
        for item in [None].into_iter().chain(items.map(Some)) {
            all.extend(world.gauge(tracker, creature, item).map(|gauge| (tracker, item, gauge)));
        }
    }
    all
}

pub fn effects(world: &World, creature: &Character) -> Vec<Effect> {
    let mut effects = Vec::new();
    for (tracker, item, Gauge { value, .. }) in gauges(world, creature) {
        let given = Details::of(&[(Given::Value, value)]);
        let details = world.numbers(creature, &given);
        let is_felt = item.is_none_or(|it| creature.inventory.is_at_hand(it));
        for (at, modifier) in tracker.thresholds.iter().filter(|_| is_felt) {
            if tracker.has_reached(value, *at) && modifier.only_if.holds(&details) {
                effects.extend(Effect::each(
                    &format!("{} {value}", tracker.name),
                    &modifier.changes(None, &details),
                ));
            }
        }
    }
    effects
}

pub fn badges(world: &World, creature: &Character) -> Vec<Badge> {
    let chosen = world.own_rules(creature).filter(|rule| rule.binds.needs_choosing());
    let mut badges: Vec<Badge> = chosen.map(|rule| (Tone::Plain, rule.name.clone())).collect();
    for (tracker, _, gauge) in
        gauges(world, creature).into_iter().filter(|it| it.0.on == Holder::Creature)
    {
        let is_spent_from = || {
            world
                .own_rules(creature)
                .flat_map(OwnRule::all_triggers)
                .any(|it| it.spends.as_ref().and_then(|it| it.tracker()) == Some(&tracker.key))
        };
        let is_shown = gauge.value != gauge.start || (gauge.value > 0 && is_spent_from());
        badges.extend(
            Tone::Fair.when(is_shown, &format!("{} {}", tracker.name, tracker.show(gauge.value))),
        );
    }
    badges
}

/// One value of a tracker: that of a creature, or of the party or an item of theirs.
#[derive(Clone, Serialize, Deserialize)]
pub struct Tracked {
    pub who: CreatureId,
    pub key: String,
    pub item: Option<ItemId>,
}

impl Tracked {
    pub fn new(who: CreatureId, key: &str, given: &Details) -> Self {
        Self { who, key: key.into(), item: given.item() }
    }

    pub fn read<'a>(&self, world: &'a World) -> Option<(&'a Tracker, Gauge)> {
        let creature = world.character(self.who)?;
        let tracker = in_play(world, creature).into_iter().find(|it| it.key == self.key)?;
        Some((
            tracker,
            world.gauge(tracker, creature, self.item.and_then(|id| creature.inventory.item(id)))?,
        ))
    }

    /// Where it is kept, with the item's name if it is on one.
    fn tallies<'a>(
        &self,
        play: &'a mut Play,
        on: Holder,
    ) -> Step<(Option<String>, &'a mut Tallies)> {
        if on == Holder::Party {
            return Ok((None, &mut play.world.tallies));
        }
        let creature = play.character_mut(self.who)?;
        if on == Holder::Creature {
            return Ok((None, &mut creature.tallies));
        }
        let item = creature.inventory_mut().items.iter_mut().find(|it| Some(it.id) == self.item);
        item.map_or_else(
            || refuse("That item is no longer there."),
            |it| Ok((Some(it.name.clone()), &mut it.tallies)),
        )
    }

    /// `to` is given what it is now. Returns how far it moved.
    pub fn change(&self, play: &mut Play, to: &dyn Fn(i32) -> i32) -> Step<i32> {
        let Some((tracker, gauge)) = self.read(&play.world).map(|(it, gauge)| (it.clone(), gauge))
        else {
            return Ok(0);
        };
        let (item, tallies) = self.tallies(play, tracker.on)?;
        let (before, after) = (gauge.value, gauge.set(&tracker, tallies, to(gauge.value)));
        if after == before {
            return Ok(0);
        }
        let subject = if tracker.on == Holder::Party { CreatureId::NONE } else { self.who };
        let name = item.map_or(tracker.name.clone(), |item| format!("{item}: {}", tracker.name));
        let measure = Measure::Tally { name, is_die: tracker.is_die };
        play.note_level(subject, Severity::Plain, measure, (before, after), "");
        let arrives = |at| {
            tracker.has_reached(after, at) && !tracker.has_reached(before, at)
                || (at == gauge.start && after == at)
        };
        let is_cued = |it: &Trigger| {
            it.when == When::Reaches && it.subject == self.key && arrives(it.reaches)
        };
        let details =
            self.item.map(|id| Details::of(&[(Given::ItemId, id.number())])).unwrap_or_default();
        let everyone = if tracker.on == Holder::Party {
            play.world.creatures().map(|it| it.id).collect()
        } else {
            vec![self.who]
        };
        everyone.into_iter().try_for_each(|who| {
            Cue { who, other: None, details: &details, picks: &is_cued }.fire(play)
        })?;
        Ok(after - before)
    }
}

fn uses_key(trigger: &Trigger) -> String {
    format!("used/{}", trigger.key)
}

pub fn uses_left(world: &World, creature: &Character, trigger: &Trigger) -> i32 {
    let tallies = if trigger.once { &world.tallies } else { &creature.tallies };
    trigger.uses.saturating_sub(tallies.get(&uses_key(trigger)).copied().unwrap_or(0))
}

fn uses_of<'a>(play: &'a mut Play, who: CreatureId, trigger: &Trigger) -> Step<&'a mut Tallies> {
    Ok(if trigger.once { &mut play.world.tallies } else { &mut play.character_mut(who)?.tallies })
}

pub fn count_use(play: &mut Play, who: CreatureId, trigger: &Trigger) -> Step {
    let used = uses_of(play, who, trigger)?.entry(uses_key(trigger)).or_default();
    *used = used.saturating_add(1).min(trigger.uses);
    Ok(())
}

pub fn reset(play: &mut Play, who: CreatureId, occasions: &[Reset]) -> Step {
    let (book, creature) = (play.book().own.clone(), play.character(who)?);
    let due =
        gauges(&play.world, creature).into_iter().filter(|it| occasions.contains(&it.0.reset));
    let due: Vec<_> = due
        .map(|(tracker, item, gauge)| (tracker.clone(), item.map(|it| it.id), gauge.start))
        .collect();
    for trigger in book
        .iter()
        .flat_map(OwnRule::all_triggers)
        .filter(|it| it.uses > 0 && occasions.contains(&it.per))
    {
        if !trigger.once || play.is_first(&uses_key(trigger)) {
            uses_of(play, who, trigger)?.remove(&uses_key(trigger));
        }
    }
    for (tracker, item, lowest) in due {
        if tracker.on == Holder::Party && !play.is_first(&tracker.tally_key()) {
            continue;
        }
        let dice = play.dice((who, None), Details::NONE, &tracker.start, &tracker.name)?;
        let above =
            play.roll_amount(Roller::Tables, &tracker.name, dice.clone())? - dice.range().0 as i32;
        Tracked { who, key: tracker.key, item }.change(play, &|_| lowest + above)?;
    }
    Ok(())
}

#[derive(Serialize, Deserialize)]
pub struct ChangeTracker {
    pub tracked: Tracked,
    pub by: i32,
}

impl Command for ChangeTracker {
    fn run(&self, play: &mut Play) -> Step<String> {
        let by = signed(self.tracked.change(play, &|value| value.saturating_add(self.by))?);
        Ok(match play.book().tracker(&self.tracked.key) {
            Some(tracker) if tracker.on == Holder::Party => format!("{} {by}", tracker.name),
            tracker => {
                format!(
                    "{} {by} for {}",
                    tracker.map_or("", |it| &it.name),
                    play.name(self.tracked.who)
                )
            }
        })
    }
}

/// Puts a tracker on an item, or takes it off.
#[derive(Serialize, Deserialize)]
pub struct Track {
    pub tracked: Tracked,
    pub is_on: bool,
}

impl Command for Track {
    fn run(&self, play: &mut Play) -> Step<String> {
        let Self { tracked, is_on } = self;
        let Some(tracker) = play.book().tracker(&tracked.key).cloned() else {
            return refuse("That tracker is no longer there.");
        };
        let (item, tallies) = tracked.tallies(play, Holder::Item)?;
        match is_on {
            true => drop(
                tallies.entry(tracker.tally_key()).or_insert(tracker.plain_start().unwrap_or(0)),
            ),
            false => drop(tallies.remove(&tracker.tally_key())),
        }
        Ok(format!(
            "{}'s {}: {} {}",
            play.name(tracked.who),
            item.unwrap_or_default(),
            tracker.name,
            if *is_on { "is tracked" } else { "is no longer tracked" }
        ))
    }
}

/// Picks creatures out for the rule with this key, or as a `LEADER`, or takes that back.
#[derive(Serialize, Deserialize)]
pub struct Mark {
    pub marked: Vec<CreatureId>,
    pub key: String,
    pub is_on: bool,
}

impl Command for Mark {
    fn run(&self, play: &mut Play) -> Step<String> {
        let Self { marked, key, is_on } = self;
        let key = format!("{}{key}", Character::CHOSEN);
        let Some(tally) = tallies(&play.world).into_iter().find(|it| it.key == key) else {
            return refuse("That rule is no longer there.");
        };
        for &who in marked {
            // The rule may change their maximum, and someone who was unhurt stays so.
            let was_unhurt = play.character(who)?.hp == hit_points::maximum(play, who)?;
            tally.set(play.character_mut(who)?, (*is_on).into());
            if was_unhurt {
                play.character_mut(who)?.hp = hit_points::maximum(play, who)?;
            }
            play.is_dm_only |= play.world.is_monster(who);
        }
        Ok(format!(
            "{} {} for {}",
            tally.name,
            if *is_on { "on" } else { "off" },
            play.names(marked)
        ))
    }
}
