//! Sets off the triggers of the table's own rules, and those of the effects that are on a creature.

pub mod running;
pub mod wording;

use super::own::{self, state};
use crate::rules::kit::*;
use running::Cause;

pub static RULE: Rule = Rule {
    id: "own",
    name: "Your own rules",
    binds_monsters: true,
    effects: |world, it| [state::effects(world, it), statuses::effects(world, it)].concat(),
    react,
    timers: &[MIDNIGHT],
    tallies: state::tallies,
    validate: own::validate,
    ..Rule::BASE
};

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
    own::binding(world, creature).iter().any(is_daily)
}

fn await_midnight(play: &mut Play, who: Id) {
    let now = play.world.now;
    play.restart(&MIDNIGHT, who, Time::at(now.day() + 1, 0, 0).since(now));
}

fn react(play: &mut Play, who: Id, event: Event) -> Step {
    let cues: &[When] = match event {
        Event::Hurt(hit) => match (hit.damage.critical, hit.dropped) {
            (true, true) => &[When::Hurt, When::Critical, When::Drops],
            (true, false) => &[When::Hurt, When::Critical],
            (false, true) => &[When::Hurt, When::Drops],
            (false, false) => &[When::Hurt],
        },
        Event::Died => &[When::Dies],
        Event::Cast => &[When::Casts],
        Event::Attacked => &[When::Attacks],
        Event::TurnStarts => &[When::TurnStarts],
        Event::TurnEnds => &[When::TurnEnds],
        Event::LeftFight => &[When::FightEnds],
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
    let (creature, mut cued) = (play.character(who)?, Vec::new());
    for (status, ongoing) in statuses::defined(&play.world, creature) {
        for trigger in ongoing.triggers.iter().filter(|it| is_cued(it)) {
            let (figures, status) = (status.figures.clone(), Some(status.id));
            cued.push((
                Cause { figures, status, ..Cause::new(&ongoing.name, who) },
                trigger.clone(),
            ));
        }
    }
    for rule in own::binding(&play.world, creature) {
        let triggers = rule.triggers.iter().filter(|it| is_cued(it));
        cued.extend(triggers.map(|trigger| (Cause::new(&rule.name, who), trigger.clone())));
    }
    cued.iter().try_for_each(|(cause, trigger)| {
        let creature = play.character(who)?;
        let has_ended = cause.status.is_some_and(|id| find(&creature.statuses, id).is_none());
        if has_ended || (creature.dead && trigger.when != When::Dies) {
            return Ok(());
        }
        play.set_off(&cause.name, &|play| {
            running::run(play, cause, trigger.save.as_ref(), &trigger.actions, &[who]).map(drop)
        })
    })
}
