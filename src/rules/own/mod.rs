//! Runs the rules that the table wrote, through the same events and effects as any other rule.

pub mod editing;
pub mod state;
pub mod wording;

use super::tables;
use super::tables::actions;
use crate::campaign::Character;
use crate::engine::{Command, Event, Play, Rule, Step, TimerKind, World, refuse};
use crate::game::bounds::Verdict;
use crate::game::{Effect, Id, RestLength, Test, Time};
use crate::rulebook::own::{OwnRule, Reset, Trigger, When};
use crate::rulebook::tables::ActionKind;
use crate::rules::health::injury_tables;

pub static RULE: Rule = Rule {
    id: "own",
    name: "Your own rules",
    active: |book| !book.own.is_empty(),
    binds_monsters: true,
    effects,
    react,

    timers: &[&MIDNIGHT, &state::MARK_ENDS],
    validate,
    ..Rule::BASE
};

fn validate(world: &World) -> Verdict {
    let book = &world.rulebook;
    if let Some((key, _)) = book.tables.iter().find(|(key, _)| tables::built_in(key).is_none()) {
        return Err(format!("No rule has the table “{key}”."));
    }
    let rolled =
        book.own.iter().flat_map(|it| &it.tables).chain(book.tables.iter().map(|it| &it.1));
    let in_rows = rolled.flat_map(|table| &table.rows).flat_map(|row| &row.actions);
    let in_triggers = book.own.iter().flat_map(|it| &it.triggers).flat_map(|it| &it.actions);
    let injuring = in_rows.chain(in_triggers).filter(|it| it.deed == ActionKind::Injury);
    let mut keys = injuring.flat_map(|it| it.instead.iter().map(|it| &it.1).chain([&it.subject]));
    let unknown = keys.find(|key| injury_tables::kind(key).is_none());
    unknown.map_or(Ok(()), |key| Err(format!("There is no injury “{key}”.")))
}

/// The table's rules that bind this creature.
pub fn binding<'a>(world: &'a World, creature: &Character) -> Vec<&'a OwnRule> {
    world
        .rulebook
        .own
        .iter()
        .filter(|rule| !rule.off && (rule.binds_monsters || creature.monster.is_none()))
        .collect()
}

fn effects(world: &World, creature: &Character) -> Vec<Effect> {
    let mut effects = Vec::new();
    for tracker in state::in_play(world, creature).filter(|it| !it.thresholds.is_empty()) {
        let value = state::value(creature, tracker);
        let reached = tracker.thresholds.iter().filter(|(at, _)| tracker.has_reached(value, *at));
        effects.extend(reached.map(|(_, modifier)| {
            Effect::new(&format!("{} {value}", tracker.name), modifier.change())
        }));
    }
    for condition in state::conditions(world, creature) {
        effects.extend(
            condition
                .modifiers
                .iter()
                .map(|modifier| Effect::new(&condition.name, modifier.change())),
        );
    }
    effects
}

static MIDNIGHT: TimerKind = TimerKind {
    key: "midnight",
    label: |world, creature, _| counts_days(world, creature).then(|| "a new day begins".into()),
    fire: |play, timer| {
        await_midnight(play, timer.who);
        state::reset(play, timer.who, &[Reset::Day])?;
        fire_all(play, timer.who, &|trigger| trigger.when == When::Day)
    },
};

fn counts_days(world: &World, creature: &Character) -> bool {
    let is_daily = |rule: &&OwnRule| {
        rule.triggers.iter().any(|it| it.when == When::Day)
            || rule.trackers.iter().any(|it| it.reset == Reset::Day)
    };
    binding(world, creature).iter().any(is_daily)
}

fn await_midnight(play: &mut Play, who: Id) {
    let now = play.world.now;
    play.restart(&MIDNIGHT, who, Time::at(now.day() + 1, 0, 0).since(now));
}

fn react(play: &mut Play, who: Id, event: Event) -> Step {
    let cues: &[When] = match event {
        Event::Hurt(hit) if hit.dropped && hit.damage.critical => &[When::Critical, When::Drops],
        Event::Hurt(hit) if hit.dropped => &[When::Drops],
        Event::Hurt(hit) if hit.damage.critical => &[When::Critical],
        Event::Bloodied => &[When::Bloodied],
        Event::Natural { high: false, to_hit: true } => &[When::Fumbles, When::Natural1],
        Event::Natural { high: true, to_hit: true } => &[When::Crits, When::Natural20],
        Event::Natural { high: false, .. } => &[When::Natural1],
        Event::Natural { high: true, .. } => &[When::Natural20],
        Event::Rested(RestLength::Short) => {
            state::reset(play, who, &[Reset::ShortRest]).map(|()| &[When::ShortRest])?
        }
        Event::Rested(RestLength::Long) => {
            state::reset(play, who, &[Reset::ShortRest, Reset::LongRest])
                .map(|()| &[When::LongRest])?
        }
        // The clock may have been set, or the rule switched off, since the timer was.
        Event::ClockStarts if counts_days(&play.world, play.character(who)?) => {
            await_midnight(play, who);
            return Ok(());
        }
        _ => return Ok(()),
    };
    fire_all(play, who, &|trigger| cues.contains(&trigger.when))
}

pub fn fire_all(play: &mut Play, who: Id, is_cued: &dyn Fn(&Trigger) -> bool) -> Step {
    let mut cued = Vec::new();
    for rule in binding(&play.world, play.character(who)?) {
        cued.extend(
            rule.triggers
                .iter()
                .filter(|trigger| is_cued(trigger))
                .map(|trigger| (rule.name.clone(), trigger.clone())),
        );
    }
    cued.iter().try_for_each(|(rule, it)| play.set_off(rule, &|play| fire(play, who, rule, it)))
}

fn fire(play: &mut Play, who: Id, rule: &str, trigger: &Trigger) -> Step {
    if play.character(who)?.dead {
        return Ok(());
    }

    if let Some((ability, dc)) = &trigger.save {
        let dc = actions::amount(play, who, dc, &format!("{rule}: the DC"))?;
        if play.test(who, &Test::Save(*ability), dc, &format!("({rule})"))? {
            return Ok(());
        }
    }
    trigger.actions.iter().try_for_each(|action| actions::perform(play, who, action, rule))
}

/// The labels of the buttons that the table's rules give a creature, each once.
pub fn buttons<'a>(world: &'a World, creature: &Character) -> Vec<&'a str> {
    let mut labels = Vec::new();
    for trigger in binding(world, creature)
        .into_iter()
        .flat_map(|rule| &rule.triggers)
        .filter(|it| it.when == When::Button)
    {
        crate::game::include(&mut labels, trigger.subject.as_str(), true);
    }
    labels
}

/// Presses the button with this label for each of them.
pub struct Press(pub Vec<Id>, pub String);

impl Command for Press {
    fn is_a_record(&self) -> bool {
        true
    }
    fn run(&self, play: &mut Play) -> Step<String> {
        if self.0.is_empty() {
            return refuse("Choose whom it happens to.");
        }
        for &who in &self.0 {
            fire_all(play, who, &|trigger| {
                trigger.when == When::Button && trigger.subject == self.1
            })?;
        }
        Ok(format!("{}: {}", self.1, play.names(&self.0)))
    }
}
