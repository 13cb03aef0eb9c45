//! Death saves, stabilizing and massive damage, and the shorter fuse of a second drop.

use super::death_saves::{self, in_private};
use crate::campaign::{Character, Roller, Timer};
use crate::dice::Dice;
use crate::engine::d20::D20;
use crate::engine::hit_points::{self, Healing, Hit};
use crate::engine::{
    Chapter, Command, Event, Play, Rule, Severity, Step, TimerKind, Tone, What, World, conditions,
    refuse, stats,
};
use crate::game::{Condition, CreatureId, Seconds, Test};
use crate::rulebook::Preset::{Broken, Everything, HardRoads};
use crate::rulebook::{Rulebook, Setting, Takes as Written, choice, number};
use crate::rules::exploration::suffocation::is_choking;
use crate::text::words::count;
use crate::{keyed, passages};
use serde::{Deserialize, Serialize};

keyed! {
    pub enum Dying {
        Standard = "standard" "Standard death saves",
        ShortFuse = "short-fuse" "A second drop is deadlier",
        Broken = "broken" "Broken, with critical injuries",
    }
}

pub static VARIANT: Setting = choice::<Dying>("dying", "At 0 HP")
    .set(&[HardRoads, Everything], Dying::ShortFuse as i32)
    .set(&[Broken], Dying::Broken as i32);

pub fn has_death_saves(book: &Rulebook) -> bool {
    book.variant::<Dying>(&VARIANT) != Dying::Broken
}

pub fn has_short_fuse(book: &Rulebook) -> bool {
    book.variant::<Dying>(&VARIANT) == Dying::ShortFuse
}

pub static DC: Setting =
    number("dying.dc", "Death save DC", 10).between(2, 20).taking(Written::Dice);
pub static SUCCESSES: Setting =
    number("dying.successes", "Successes to stabilize", 3).between(1, 10).taking(Written::Formula);
static FAILURES: Setting =
    number("dying.failures", "Failures to die", 3).between(1, 10).taking(Written::Formula);
static SHORT_FAILURES: Setting =
    number("dying.short-fuse.failures", "Failures to die on a second drop", 2)
        .between(1, 10)
        .when(has_short_fuse);
pub static STABILIZE_DC: Setting =
    number("dying.medicine-dc", "Medicine DC to stabilize", 10).between(1, 40);

pub static RULE: Rule = Rule {
    id: "dying",
    name: "Dying and death saves",
    chapter: Chapter::Health,
    tool: Some("party"),
    active: has_death_saves,
    variant: Some(&VARIANT),
    settings: &[&DC, &SUCCESSES, &FAILURES, &SHORT_FAILURES, &STABILIZE_DC],
    passages: passages! {
        text "At 0 HP a character is unconscious, and makes a DC {dying.dc} death save every \
            round: {dying.successes} successes make them stable and {dying.failures} failures \
            kill. A natural 1 is two failures, and a natural 20 brings back 1 HP.",
        text "Damage at 0 HP is a failure, or two from a critical hit. Damage left over past 0 \
            that reaches their maximum HP kills outright.",
        text "DC {dying.medicine-dc} Medicine or one use of a healer's kit makes a dying character \
            stable. The stable regain 1 HP after 1d4 hours.",
        text "On a second drop to 0 HP before the next rest, {dying.short-fuse.failures} failed \
            death saves kill, except inside an Aura of Life.".when(has_short_fuse),
        ruling "Any finished rest clears the count of drops, and later drops count like the \
            second. Leaving the aura kills nobody by itself: it takes one more failure."
            .when(has_short_fuse),
    },
    react,
    timers: &[SAVE, WAKING],
    badges: |world, it| match it.health.stable {
        _ if death_saves::are_hidden(world) => Tone::Bad.when(it.hp == 0, "Down"),
        true => Tone::Poor.when(it.hp == 0, "Stable"),
        false => Tone::Bad.when(it.hp == 0, "Dying"),
    },
    implies: |_, it| Vec::from_iter((it.hp == 0 && !it.dead).then_some(Condition::Unconscious)),
    example,
    ..Rule::BASE
};

fn example(world: &World) -> String {
    let book = &world.rulebook;
    let failures = book.number(if has_short_fuse(book) { &SHORT_FAILURES } else { &FAILURES });
    match has_death_saves(book) {
        true => format!(
            "Down for the second time since a rest: {failures} failed death saves \
                         kill."
        ),
        false => "Down for the second time since a rest: awake, with a second critical \
                         injury."
            .into(),
    }
}

pub fn is_dying(world: &World, character: &Character) -> bool {
    has_death_saves(&world.rulebook)
        && character.hp == 0
        && !character.dead
        && !character.health.stable
        && !death_saves::are_hidden(world)
}

pub fn failures_to_die(world: &World, character: &Character) -> i32 {
    let short = has_short_fuse(&world.rulebook)
        && character.health.drops >= 2
        && !character.health.in_aura_of_life;
    world.number_for(if short { &SHORT_FAILURES } else { &FAILURES }, character)
}

pub static SAVE: TimerKind = TimerKind {
    key: "death-save",
    label: |world, character, _| is_dying(world, character).then(|| "death save".into()),
    fire: |play, timer| death_save(play, timer.who),
};

pub static WAKING: TimerKind = TimerKind {
    key: "waking",
    label: |_, character, _| {
        (character.hp == 0 && character.health.stable).then(|| "wakes with 1 HP".into())
    },
    fire: come_round,
};

fn react(play: &mut Play, who: CreatureId, event: Event) -> Step {
    match event {
        _ if play.character(who)?.dead => Ok(()),
        Event::Hurt(hit) => hurt(play, who, hit),
        Event::Healed if play.character(who)?.hp > 0 => clear_saves(play, who, false),
        Event::ClockStarts
            if is_dying(&play.world, play.character(who)?) && !SAVE.is_set(&play.world, who) =>
        {
            play.restart(&SAVE, who, Seconds::ROUND);
            Ok(())
        }
        // The aura lasts ten minutes, so one that was forgotten does not outlast a rest.
        Event::Rested(_) => play.health(who).map(|it| (it.drops, it.in_aura_of_life) = (0, false)),
        _ => Ok(()),
    }
}

fn hurt(play: &mut Play, who: CreatureId, hit: Hit) -> Step {
    if hit.past_zero >= hit_points::maximum(play, who)? {
        return hit_points::die(play, who, "massive damage");
    }
    if hit.dropped {
        clear_saves(play, who, false)?;
        play.health(who)?.drops += 1;

        let character = play.character(who)?;
        let left =
            (failures_to_die(&play.world, character) - character.health.death_failures).max(1);
        let fate = if play.book().is_on(&death_saves::SECRET) {
            String::new()
        } else {
            format!(", and {} would kill", count(left, "failure"))
        };
        play.note_fact(who, Severity::Peril, What::Down(format!("is unconscious and dying{fate}")));
        play.restart(&SAVE, who, Seconds::ROUND);
        conditions::set(play, who, Condition::Prone, true)?;
    } else if hit.was_down {
        if std::mem::take(&mut play.health(who)?.stable) {
            play.restart(&SAVE, who, Seconds::ROUND);
        }
        fail(play, who, 1 + i32::from(hit.damage.critical))?;
    }
    Ok(())
}

fn clear_saves(play: &mut Play, who: CreatureId, stable: bool) -> Step {
    let lasts = play.book().is_on(&death_saves::LASTING);
    death_saves::clear(play.health(who)?, lasts, stable);
    play.cancel(&SAVE, who);
    play.cancel(&WAKING, who);
    Ok(())
}

fn fail(play: &mut Play, who: CreatureId, failures: i32) -> Step {
    let limit = failures_to_die(&play.world, play.character(who)?);
    let health = play.health(who)?;
    health.death_failures = (health.death_failures + failures).min(limit);
    let count = health.death_failures;
    death_saves::note(
        play,
        who,
        Severity::Peril,
        What::Down(format!("has failed {count} of {limit}")),
    );
    if count == limit { hit_points::die(play, who, "their wounds") } else { Ok(()) }
}

pub fn stabilize(play: &mut Play, who: CreatureId) -> Step {
    if is_choking(&play.world, play.character(who)?) {
        play.tell(who, "cannot become stable without air");
        return Ok(());
    }
    clear_saves(play, who, true)?;
    play.note_fact(who, Severity::Plain, What::Down(What::STABLE.into()));
    let title = format!("{}: hours until waking", play.name(who));
    let hours =
        in_private(play, &|play| play.roll_dice(Roller::Tables, &title, &Dice::pool(1, 4)))?;
    play.restart(&WAKING, who, Seconds::HOUR * hours);
    Ok(())
}

fn death_save(play: &mut Play, who: CreatureId) -> Step {
    play.restart(&SAVE, who, Seconds::ROUND);
    if death_saves::unseen(play, who, &|play| roll_death_save(play, who))?
        && !play.character(who)?.dead
    {
        hit_points::heal(play, who, 1, Healing::Mundane)?;
    }
    Ok(())
}

/// Says whether it brings them round.
/// By a rule, and only while they are dying.
pub fn change_failures(play: &mut Play, who: CreatureId, by: i32) -> Step {
    let character = play.character(who)?;
    let by = by.max(-character.health.death_failures);
    if by == 0 || !is_dying(&play.world, character) { Ok(()) } else { fail(play, who, by) }
}

/// As `change_failures`.
pub fn change_successes(play: &mut Play, who: CreatureId, by: i32) -> Step {
    if is_dying(&play.world, play.character(who)?) { succeed(play, who, by) } else { Ok(()) }
}

fn succeed(play: &mut Play, who: CreatureId, successes: i32) -> Step {
    let needed = play.world.number_for(&SUCCESSES, play.character(who)?);
    let health = play.health(who)?;
    health.death_successes = (health.death_successes + successes).clamp(0, needed);
    if health.death_successes == needed { stabilize(play, who) } else { Ok(()) }
}

fn roll_death_save(play: &mut Play, who: CreatureId) -> Step<bool> {
    let roll = D20 {
        naturals_decide: true,
        ..D20::of(&play.world, play.character(who)?, &Test::DeathSave)
    };
    let (title, dc) = (format!("{}: death save", play.name(who)), play.roll_number(&DC, who)?);
    let rolled = play.roll_for(who, &title, roll, Some(dc))?;
    if rolled.natural == Some(20) && hit_points::can_heal(play, who)? {
        return Ok(true);
    }
    if !rolled.passed {
        play.emit(who, Event::DeathSaveFailed { by: rolled.total.map(|total| dc - total) });
        return fail(play, who, if rolled.natural == Some(1) { 2 } else { 1 }).map(|()| false);
    }
    succeed(play, who, 1).map(|()| false)
}

/// A death save now, without moving the clock.
#[derive(Serialize, Deserialize)]
pub struct DeathSave {
    pub who: CreatureId,
}

impl Command for DeathSave {
    fn run(&self, play: &mut Play) -> Step<String> {
        if !is_dying(&play.world, play.character(self.who)?) {
            return refuse(format!("{} is not dying.", play.name(self.who)));
        }
        death_save(play, self.who)?;
        // That they have to make one at all would tell the players that they are not stable.
        let character = play.character(self.who)?;
        play.is_dm_only =
            play.book().is_on(&death_saves::SECRET) && character.hp == 0 && !character.dead;
        Ok(format!("{}'s death save", play.name(self.who)))
    }
}

#[derive(Serialize, Deserialize)]
pub struct AuraOfLife {
    pub who: CreatureId,
    pub is_in: bool,
}

impl Command for AuraOfLife {
    fn run(&self, play: &mut Play) -> Step<String> {
        play.health(self.who)?.in_aura_of_life = self.is_in;
        let name = play.name(self.who);
        Ok(format!("{name} {} an Aura of Life", if self.is_in { "entered" } else { "left" }))
    }
}

/// The least damage that drops a character to 0 HP, and the least that kills outright, if any does.
pub fn thresholds(world: &World, character: &Character) -> (i32, Option<i32>) {
    let drops = character.hp + character.temporary_hp;
    let kills = drops + stats::max_hp(world, character).value;
    (drops, has_death_saves(&world.rulebook).then_some(kills))
}

/// Coming round with 1 HP by themselves, which nobody does without air. Any other bar to healing only puts it off.
pub fn come_round(play: &mut Play, timer: &Timer) -> Step {
    match hit_points::can_heal(play, timer.who)? {
        true => hit_points::heal(play, timer.who, 1, Healing::Mundane).map(drop),
        false if is_choking(&play.world, play.character(timer.who)?) => {
            hit_points::die(play, timer.who, "suffocation")
        }
        false => {
            let at = play.world.now + Seconds::HOUR;
            play.world.timers.push(Timer { at, ..timer.clone() });
            Ok(())
        }
    }
}
