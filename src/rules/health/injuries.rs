//! Injuries from any table: how they are gained, what they do while they last, and how they end.

use super::injury_tables::{Course, InjuryTable, Kind, TABLES, kind};
use super::{broken, doctoring};
use crate::campaign::health::Injury;
use crate::campaign::{Character, Roller, Timer};
use crate::dice::Dice;
use crate::engine::{
    Chapter, Event, Measure, Play, Rule, Severity, Stake, Step, TimerKind, Tone, What, World,
    conditions, hit_points, refuse, stats,
};
use crate::game::{Ability, Change, Condition, CreatureId, Effect, InjuryId, Seconds, Test};
use crate::passages;
use crate::rulebook::{Setting, alternative, number};

pub static TENDING_DC: Setting =
    number("injuries.medicine-dc", "Medicine DC to tend a wound", 15).between(1, 40);
static ROAD_RESTS: Setting =
    alternative("injuries.road", "Days on the road count toward an injury that rest heals");

pub static RULE: Rule = Rule {
    id: "injuries",
    name: "Living with injuries",
    chapter: Chapter::Health,
    tool: Some("party"),
    settings: &[&TENDING_DC],
    passages: passages! {
        text "An injury changes rolls, speed or maximum HP until it is cured, whatever the \
            character's HP. A wound that Medicine helps can be tended once a day, at DC \
            {injuries.medicine-dc}.",
        text "The DM can also impose an injury or an infection, and say what care it needs.",
        ruling "A day on the road is no day of rest, so it does not count toward an injury that \
            rest heals.".unless(&ROAD_RESTS),
    },
    effects,
    react,
    timers: &[HEALED, FESTERING],
    implies: |world, it| Vec::from_iter(is_blind(world, it).then_some(Condition::Blinded)),
    badges: |world, character| {
        let tone = |injury: &Injury| if injury.fatal { Tone::Bad } else { Tone::Poor };
        live(world, character).map(|injury| (tone(injury), injury.name.clone())).collect()
    },
    ..Rule::BASE
};

/// An injury lies dormant while its table is out of play.
pub fn live<'a>(world: &'a World, character: &'a Character) -> impl Iterator<Item = &'a Injury> {
    character.health.injuries.iter().filter(|injury| {
        let has_it = |table: &&InjuryTable| {
            (table.in_play)(&world.rulebook) && table.kinds().any(|kind| kind.key == injury.kind)
        };
        injury.kind.is_empty() || TABLES.iter().any(has_it)
    })
}

pub fn of_timer<'a>(
    world: &'a World,
    character: &'a Character,
    timer: &Timer,
) -> Option<&'a Injury> {
    live(world, character).find(|injury| injury.id == timer.about.as_injury())
}

fn is_blind(world: &World, character: &Character) -> bool {
    live(world, character)
        .filter_map(|injury| kind(&injury.kind))
        .map(|kind| kind.eyes_lost)
        .sum::<i32>()
        >= 2
}

pub fn find<'a>(play: &'a mut Play, who: CreatureId, id: InjuryId) -> Step<&'a mut Injury> {
    let found = play.health(who)?.injuries.iter_mut().find(|injury| injury.id == id);
    found.map_or_else(|| refuse("That injury has healed."), Ok)
}

fn effects(world: &World, character: &Character) -> Vec<Effect> {
    let mut effects = Vec::new();
    for injury in live(world, character) {
        effects.extend(Effect::each(
            &injury.name,
            kind(&injury.kind).map_or(&[], |kind| kind.changes),
        ));
        if injury.max_hp_lost > 0 {
            effects.push(Effect::new(&injury.name, Change::MaxHp(-injury.max_hp_lost)));
        }
    }
    effects
}

/// The injury with this key, or with the percent chance in `instead` that other one.
pub fn suffer_either(
    play: &mut Play,
    who: CreatureId,
    key: &str,
    instead: Option<&(i32, String)>,
) -> Step {
    let mut chosen = kind(key);
    if let Some((chance, other)) = instead.and_then(|(chance, key)| Some((*chance, kind(key)?)))
        && play.staking(Stake::Save, &|play| {
            play.roll_dice(
                Roller::Tables,
                &format!("{} on {chance} or less", other.name),
                &Dice::pool(1, 100),
            )
        })? <= chance
    {
        chosen = Some(other);
    }
    chosen.map_or(Ok(()), |kind| suffer(play, who, kind))
}

/// An injury in the DM's own words.
pub fn write(
    play: &mut Play,
    who: CreatureId,
    name: &str,
    words: &str,
    heals_in: Option<Seconds>,
) -> Step {
    let id =
        record(play, who, Injury { name: name.into(), note: words.into(), ..Injury::default() })?;
    heals_in.into_iter().for_each(|span| play.schedule(&HEALED, who, span, id.as_part()));
    note(play, who, Severity::Harm, name, format!("suffers {name}"));
    Ok(())
}

fn note(play: &mut Play, who: CreatureId, severity: Severity, name: &str, predicate: String) {
    play.note_fact(who, severity, What::Status { name: name.into(), predicate, is_visible: true });
}

fn record(play: &mut Play, who: CreatureId, injury: Injury) -> Step<InjuryId> {
    let id = play.new_id();
    play.health(who)?.injuries.push(Injury { id, ..injury });
    Ok(id)
}

pub fn suffer(play: &mut Play, who: CreatureId, kind: &Kind) -> Step {
    if matches!(kind.course, Course::Kills) {
        return hit_points::die(play, who, kind.name);
    }
    let fatal = kind.fatal_in.is_some();
    let severity = if fatal { Severity::Peril } else { Severity::Harm };
    let effects = kind.describe(&play.world).join("; ");
    note(play, who, severity, kind.name, format!("suffers {}: {effects}", kind.name));
    let id = record(
        play,
        who,
        Injury { kind: kind.key.into(), name: kind.name.into(), fatal, ..Injury::default() },
    )?;
    if let Some(time) = kind.fatal_in {
        let health = play.health(who)?;
        (health.tried, health.tried_with_kit) = (Vec::new(), Vec::new());
        play.say_of(who, severity, format!("It is fatal: a death save comes in {time}."));
        // The clock jumps as a round ends, which must not rob the others of their turns to help.
        let grace = Seconds::ROUND * i32::from(play.world.is_fighting(who));
        play.schedule(&broken::FATAL, who, time + grace, id.as_part());
    }
    let (timer, days) = match kind.course {
        Course::Lasts | Course::Kills => return Ok(()),
        Course::Mends(count, sides) => {
            (&HEALED, play.roll_dice(Roller::Tables, "Days to heal", &Dice::pool(count, sides))?)
        }
        Course::Rest(_) => (&HEALED, play.number(&super::lingering::REST_DAYS)),
        Course::Festers { .. } => (&FESTERING, 1),
    };
    play.schedule(timer, who, Seconds::DAY * days, id.as_part());
    Ok(())
}

pub fn cure(play: &mut Play, who: CreatureId, id: InjuryId) -> Step {
    let name = find(play, who, id)?.name.clone();
    play.health(who)?.injuries.retain(|injury| injury.id != id);
    play.world.timers.retain(|timer| (timer.who, timer.about) != (who, id.as_part()));
    note(play, who, Severity::Plain, &name, format!("recovers from {name}"));
    Ok(())
}

static HEALED: TimerKind = TimerKind {
    key: "injury-heals",
    label: |world, character, timer| {
        Some(format!("{} heals", of_timer(world, character, timer)?.name))
    },
    fire: |play, timer| cure(play, timer.who, timer.about.as_injury()),
};

static FESTERING: TimerKind = TimerKind {
    key: "festering",
    label: |world, character, timer| {
        Some(format!("{} worsens", of_timer(world, character, timer)?.name))
    },
    fire: fester,
};

fn fester(play: &mut Play, timer: &Timer) -> Step {
    let (who, level) = (timer.who, play.character(timer.who)?.profile.level());
    let before = hit_points::maximum(play, who)?;
    let injury = find(play, who, timer.about.as_injury())?;
    let by_level = kind(&injury.kind)
        .is_some_and(|kind| matches!(kind.course, Course::Festers { by_level: true, .. }));
    injury.max_hp_lost += if by_level { level } else { 1 };
    play.schedule(&FESTERING, who, Seconds::DAY, timer.about);
    if stats::has_no_hp_left(&play.world, play.character(who)?) {
        return hit_points::die(play, who, "a festering wound");
    }
    let most = hit_points::maximum(play, who)?;
    play.note_level(who, Severity::Harm, Measure::MaxHp, (before, most), "a festering wound");
    Ok(())
}

/// Moves the day on which an injury heals.
pub fn delay_healing(play: &mut Play, who: CreatureId, id: InjuryId, by: Seconds) {
    let now = play.world.now;
    let is_its = |timer: &&mut Timer| {
        timer.who == who && timer.about == id.as_part() && timer.kind == HEALED.key
    };
    play.world
        .timers
        .iter_mut()
        .filter(is_its)
        .for_each(|timer| timer.at = (timer.at + by).max(now));
}

fn react(play: &mut Play, who: CreatureId, event: Event) -> Step {
    let with_kind = |injury: &Injury| Some((injury.id, kind(&injury.kind)?));
    let injuries: Vec<(InjuryId, &Kind)> =
        live(&play.world, play.character(who)?).filter_map(with_kind).collect();
    for (id, kind) in injuries {
        match (event, kind.course) {
            (Event::Traveled { again: false }, Course::Rest(..))
                if !play.book().is_on(&ROAD_RESTS) =>
            {
                delay_healing(play, who, id, Seconds::DAY)
            }
            (Event::TurnStarts, _)
                if matches!(kind.strain, Some((Ability::Constitution, _)))
                    && conditions::can_act(&play.world, play.character(who)?) =>
            {
                doctoring::strain(play, who, id)?
            }
            (Event::Mended(healing), _) if kind.cured_by.is_some_and(|least| healing >= least) => {
                let save = Test::Save(Ability::Constitution);
                if kind
                    .cure_dc
                    .map_or(Ok(true), |dc| play.test(who, &save, dc, "for the cure to take"))?
                {
                    cure(play, who, id)?;
                }
            }
            _ => {}
        }
    }
    Ok(())
}
