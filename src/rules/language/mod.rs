//! Turns what happens into the cues of the table's own rules, and of the effects that are on a creature.

mod aiming;
pub mod beings;
pub mod checking;
pub mod counting;
pub mod describing;
pub mod doing;
pub mod expected;
pub mod firing;
pub mod interrupting;
pub mod legal;
mod pools;
pub mod reacting;
pub mod running;
pub mod slots;
pub mod spell_bonuses;
pub mod twists;
pub mod usable;
pub mod using;
pub mod vocabulary;

use super::own::{self, state};
use crate::campaign::Character;
use crate::campaign::fight::Fight;
use crate::campaign::status::{Status, StatusKind};
use crate::engine::{Event, Play, Rule, Step, TimerKind, World, conditions, statuses};
use crate::game::language::{Detail, Details, Given, ModifierKind, OwnRule, Reset, Trigger, When};
use crate::game::{Condition, CreatureId, RestLength, Seconds, StatusId};
use crate::rules::health::concentration;
use crate::text::keyed::Keyed;
use firing::Cue;

pub static RULE: Rule = Rule {
    id: "own",
    name: "Your own rules",
    binds_monsters: true,
    effects: |world, it| [state::effects(world, it), statuses::effects(world, it)].concat(),
    react,
    after_roll: interrupting::after_roll,
    before_damage: interrupting::before_damage,
    before_dropping: interrupting::before_dropping,
    before_healing: interrupting::before_healing,
    knows: counting::knows,
    implies: |world, it| {
        let lingers = it.hp == 0
            && !it.dead
            && it.monster.is_some()
            && world.source_of(it, ModifierKind::Lingers).is_some();
        Vec::from_iter(lingers.then_some(Condition::Unconscious))
    },
    follow: |play, _| {
        let bearers = play.world.creatures().filter(|it| !it.statuses.is_empty());
        bearers.map(|it| it.id).collect::<Vec<_>>().into_iter().try_for_each(|who| lapse(play, who))
    },
    timers: &[MIDNIGHT, HOUR],
    tallies: state::tallies,
    badges: state::badges,
    validate: own::validate,
    ..Rule::BASE
};

static MIDNIGHT: TimerKind = TimerKind {
    key: "midnight",
    label: |world, creature, _| counts_days(world, creature).then(|| "a new day begins".into()),
    fire: |play, timer| {
        await_next(play, &MIDNIGHT, timer.who, Seconds::DAY);
        state::reset(play, timer.who, &[Reset::Day])?;
        fire(play, timer.who, When::Day, None, Details::NONE)
    },
};

static HOUR: TimerKind = TimerKind {
    key: "hour",
    label: |world, creature, _| {
        waits_for(world, creature, When::Hour).then(|| "an hour has passed".into())
    },
    fire: |play, timer| {
        await_next(play, &HOUR, timer.who, Seconds::HOUR);
        fire(play, timer.who, When::Hour, None, Details::NONE)
    },
};

fn waits_for(world: &World, creature: &Character, cue: When) -> bool {
    let of_conditions = world.rulebook.own_conditions().flat_map(|it| &it.triggers);
    world
        .own_rules(creature)
        .flat_map(|it| &it.triggers)
        .chain(of_conditions)
        .any(|it| it.when == cue)
}

fn counts_days(world: &World, creature: &Character) -> bool {
    let resets = |rule: &OwnRule| {
        rule.all_triggers()
            .map(|it| it.per)
            .chain(rule.trackers.iter().map(|it| it.reset))
            .any(|it| it == Reset::Day)
    };
    waits_for(world, creature, When::Day) || world.own_rules(creature).any(resets)
}

/// Sets the timer for the next whole day or hour.
fn await_next(play: &mut Play, timer: &TimerKind, who: CreatureId, unit: Seconds) {
    play.restart(timer, who, unit - Seconds(play.world.now.0 % unit.0));
}

/// Ends each effect on them whose `ends_if` holds, and any concentration that one forbids.
fn lapse(play: &mut Play, who: CreatureId) -> Step {
    let (world, creature) = (&play.world, play.character(who)?);
    let mut effects = statuses::defined(world, creature);
    effects.retain(|(status, it)| {
        !it.ends_if.is_empty() && it.ends_if.holds(&world.numbers(creature, &status.details))
    });
    let over: Vec<StatusId> = effects.iter().map(|(status, _)| status.id).collect();
    over.into_iter().try_for_each(|id| statuses::end(play, who, id))?;
    let creature = play.character(who)?;
    if concentration::is_concentrating(creature)
        && play.world.source_of(creature, ModifierKind::NoConcentration).is_some()
    {
        concentration::end(play, who)?;
    }
    Ok(())
}

/// Ends the grapples that they can no longer keep up or be kept in.
fn let_go(play: &mut Play, who: CreatureId, event: Event) -> Step {
    let is_grapple = |it: &Status| matches!(&it.kind, StatusKind::Written(it) if it.conditions.contains(&Condition::Grappled));
    let held = statuses::all_where(&play.world, &|it| it.source == Some(who) && is_grapple(it));
    if held.is_empty()
        || (event != Event::LeftFight && conditions::can_act(&play.world, play.character(who)?))
    {
        return Ok(());
    }
    held.into_iter().try_for_each(|(bearer, id)| statuses::end(play, bearer, id))
}

/// Gives back what lasts a turn or a round, and sets off the auras of everyone else.
fn cross_edge(play: &mut Play, who: CreatureId, starts: bool) -> Step {
    play.renew(who, starts)?;
    let cue = if starts { When::OtherTurnStarts } else { When::OtherTurnEnds };
    // Few have an aura, and looking each of a crowd up would cost far more than this.
    let world = &play.world;
    let may_have_one = |it: &&Character| {
        !world.rulebook.own.is_empty()
            || world
                .active_effects(it)
                .iter()
                .flat_map(|it| &it.ongoing.triggers)
                .any(|it| it.when == cue)
    };
    let bearers: Vec<CreatureId> = world.creatures().filter(may_have_one).map(|it| it.id).collect();
    let others = world
        .fight
        .as_ref()
        .filter(|_| !bearers.is_empty())
        .map(Fight::members)
        .unwrap_or_default();
    for other in others.into_iter().filter(|other| *other != who && bearers.contains(other)) {
        if !play.character(who)?.dead {
            fire(play, other, cue, Some(who), Details::NONE)?;
        }
    }
    Ok(())
}

/// Whoever is marked as one. Among monsters without a mark, the one that is worth the most.
pub fn leads(world: &World, creature: &Character) -> bool {
    let xp = |it: &Character| it.monster.as_ref().map_or(0, |it| it.xp);
    let stands_out = |it: &Character| {
        it.id == creature.id || (xp(it) < xp(creature) && !it.is_chosen_for(state::LEADER))
    };
    creature.is_chosen_for(state::LEADER)
        || (creature.is_foe() && world.side_of(creature).all(stands_out))
}

/// Tells those of their side who still stand.
fn fall(play: &mut Play, who: CreatureId) -> Step {
    let (world, fallen) = (&play.world, play.character(who)?);
    if world.rulebook.own.is_empty() {
        return Ok(());
    }
    let (led, standing) =
        (leads(world, fallen), world.side_of(fallen).filter(|it| it.hp > 0 && it.id != who));
    let picks = |it: &Trigger| it.when == When::AllyFalls || (led && it.when == When::LeaderFalls);
    let standing: Vec<CreatureId> = standing.map(|it| it.id).collect();
    standing.into_iter().try_for_each(|ally| {
        Cue { who: ally, other: Some(who), details: Details::NONE, picks: &picks }.fire(play)
    })
}

/// The cues that an event gives, and the occasions for a reset that it is.
fn meaning(event: Event) -> (&'static [When], &'static [Reset]) {
    use When::*;
    let cues: &[When] = match event {
        Event::Rested(RestLength::Short) => return (&[ShortRest], &[Reset::ShortRest]),
        Event::Rested(RestLength::Long) => {
            return (&[LongRest], &[Reset::ShortRest, Reset::LongRest]);
        }
        Event::TurnStarts => return (&[TurnStarts], &[Reset::Turn]),
        Event::FightStarts => return (&[FightStarts], &[Reset::Fight, Reset::Turn]),
        Event::LeftFight => return (&[FightEnds], &[Reset::Fight, Reset::Turn]),
        Event::NewSession => return (&[Session], &[Reset::Session]),
        Event::Leveled => return (&[Levels], &[Reset::Level]),
        Event::Hurt(hit) => match (hit.damage.critical, hit.dropped) {
            (true, true) => &[Hurt, Critical, Drops],
            (true, false) => &[Hurt, Critical],
            (false, true) => &[Hurt, Drops],
            (false, false) => &[Hurt],
        },
        Event::Natural { high: false, to_hit: true } => &[Fumbles, Natural1],
        Event::Natural { high: true, to_hit: true } => &[Crits, Natural20],
        Event::Natural { high: false, .. } => &[Natural1],
        Event::Natural { high: true, .. } => &[Natural20],
        Event::Tested(roll) => match (roll.is_save(), roll.has_failed) {
            (true, true) => &[Saves, FailsSave],
            (true, false) => &[Saves],
            (false, true) => &[FailsCheck],
            (false, false) => &[],
        },
        Event::DeathSaveFailed { .. } => &[FailsDeathSave],
        Event::Traveled { again: false } => &[TravelDay],
        Event::Died => &[Dies],
        Event::Cast(..) => &[Casts],
        Event::Attacked => &[Attacks],
        Event::Gained(_) => &[Gains],
        Event::TurnEnds => &[TurnEnds],
        Event::RoundStarts => &[RoundStarts],
        Event::RoundEnds => &[RoundEnds],
        Event::Bloodied => &[Bloodied],
        _ => &[],
    };
    (cues, &[])
}

fn react(play: &mut Play, who: CreatureId, event: Event) -> Step {
    let (mut details, has_own) = (Details::default(), !play.book().own.is_empty());
    if matches!(event, Event::Gained(_) | Event::TurnEnds | Event::Hurt(_)) {
        lapse(play, who)?;
    }
    match event {
        Event::TurnStarts | Event::TurnEnds => cross_edge(play, who, event == Event::TurnStarts)?,
        Event::Died | Event::Gained(_) | Event::LeftFight => let_go(play, who, event)?,
        Event::Cast(level, school) => {
            details.set(Given::SpellLevel, level);
            school.into_iter().for_each(|it| details.set(Detail::School(it), 1));
        }
        Event::Tested(roll) => details = roll.details(),
        Event::Hurt(hit) => {
            details = interrupting::details_of_hit(&play.world, play.character(who)?, hit);
            let_go(play, who, event)?
        }
        // The clock may have been set, or the rule switched off, since the timers were.
        Event::ClockStarts if has_own => {
            if counts_days(&play.world, play.character(who)?) {
                await_next(play, &MIDNIGHT, who, Seconds::DAY);
            }
            if waits_for(&play.world, play.character(who)?, When::Hour) {
                await_next(play, &HOUR, who, Seconds::HOUR);
            }
        }
        _ => {}
    }
    let (cues, occasions) = meaning(event);
    if cues.is_empty() {
        return Ok(());
    }
    // What a fight has left in a tracker may still count as it ends.
    let resets = |play: &mut Play, is_due: bool| {
        if has_own && is_due && !occasions.is_empty() {
            state::reset(play, who, occasions)
        } else {
            Ok(())
        }
    };
    let picks = |it: &Trigger| {
        cues.contains(&it.when)
            && !matches!(event, Event::Gained(gained) if gained.key() != it.subject)
    };
    resets(play, event != Event::LeftFight)?;
    let hit = if let Event::Hurt(hit) = event { Some(hit) } else { None };
    let dealer = hit.and_then(|it| it.damage.by);
    Cue { who, other: dealer, details: &details, picks: &picks }.fire(play)?;
    resets(play, event == Event::LeftFight)?;
    if let Some((hit, dealer)) = hit.zip(dealer) {
        let picks =
            |it: &Trigger| it.when == When::Harms || (hit.dropped && it.when == When::Downs);
        Cue { who: dealer, other: Some(who), details: &details, picks: &picks }.fire(play)?;
    }
    let onlookers_cue = match event {
        Event::Hurt(hit) if hit.dropped => Some(When::OtherDrops),
        Event::Gained(_) => Some(When::OtherGains),
        _ => None,
    };
    if let Some(cue) = onlookers_cue {
        for other in interrupting::bystanders(&play.world, who) {
            fire(play, other, cue, Some(who), Details::NONE)?;
        }
    }
    match event {
        Event::Hurt(hit) if hit.dropped && !play.world.is_monster(who) => fall(play, who),
        Event::Died if play.world.is_monster(who) => fall(play, who),
        _ => Ok(()),
    }
}

/// For a cue that no event gives, since it has another creature or an item in it.
pub fn fire(
    play: &mut Play,
    who: CreatureId,
    cue: When,
    other: Option<CreatureId>,
    details: &Details,
) -> Step {
    Cue { who, other, details, picks: &|trigger| trigger.when == cue }.fire(play)
}
