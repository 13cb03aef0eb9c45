//! Broken: at 0 HP nobody bleeds out, but every such blow leaves a critical injury, and those kill.

use super::{dying, exhaustion, injuries, injury_tables};
use crate::campaign::{Character, Roller, Timer};
use crate::engine::d20::D20;
use crate::engine::{
    Chapter, Event, Play, Rule, Severity, Step, TimerKind, Tone, What, World, conditions,
    hit_points,
};
use crate::game::{Change, Condition, CreatureId, Effect, Seconds};
use crate::passages;
use crate::rulebook::Preset::Broken;
use crate::rulebook::{Setting, number, switch};

pub static GET_UP_DC: Setting =
    number("broken.get-up-dc", "Medicine DC to get someone up", 10).between(1, 40);
pub static FATAL_DC: Setting =
    number("broken.fatal-dc", "Medicine DC with a fatal injury", 20).between(1, 40);
static SAVE_DC: Setting =
    number("broken.save-dc", "DC to survive a fatal injury", 10).between(2, 20);
static MINUTES: Setting = number("broken.minutes", "Minutes to get up unaided", 10);

pub static RULE: Rule = Rule {
    id: "broken",
    name: "Broken",
    chapter: Chapter::Health,
    tool: Some("party"),
    active: |book| !dying::has_death_saves(book),
    settings: &[&GET_UP_DC, &FATAL_DC, &SAVE_DC, &MINUTES],
    passages: passages! {
        text "At 0 HP a character is Broken: awake, but able only to crawl and mutter. That brings \
            a critical injury, and so does each attack that hurts them afterward. Only injuries \
            kill.",
        text "First aid gets them up with 1 HP: DC {broken.get-up-dc} Medicine, or \
            {broken.fatal-dc} while an injury is fatal. Left alone, they manage it in \
            {broken.minutes} minutes.",
        text "Whenever a fatal injury's time runs out, a bare d20 must reach {broken.save-dc} or \
            they die. A separate DC {broken.fatal-dc} Medicine check ends the danger. Each helper \
            gets one try, and the patient's own, once up, is at disadvantage.",
        ruling "A healer's kit is the better equipment that earns one more try. One success treats \
            every fatal injury. Magic gets a character up, but neither heals a critical injury nor \
            stops its timer.",
        ruling "Someone still without air when they would get up suffocates, or drowning could \
            never end.",
        ruling "The injury is rolled on the table that comes with the app.",
    },

    effects: |world, character| {
        Vec::from_iter(
            is_broken(world, character).then(|| Effect::new("Broken", Change::SpeedHalved)),
        )
    },
    react,
    timers: &[GETTING_UP, FATAL],
    badges: |world, it| Tone::Bad.when(is_broken(world, it), "Broken"),
    implies: |world, it| Vec::from_iter(is_broken(world, it).then_some(Condition::Incapacitated)),
    ..Rule::BASE
};

pub static DROP_EXHAUSTS: Setting =
    switch("exhausting-drops", "Dropping to 0 HP exhausts", &[Broken]);

pub static EXHAUSTION_RULE: Rule = Rule {
    id: "exhausting-drops",
    name: "Exhaustion at 0 HP",
    chapter: Chapter::Health,
    tool: Some("party"),
    switch: Some(&DROP_EXHAUSTS),
    passages: passages! {
        text "Each drop to 0 HP costs a character a level of exhaustion. Monsters are spared it.",
    },
    react: |play, who, event| match event {
        Event::Hurt(hit) if hit.dropped => exhaustion::change(play, who, 1, "dropping to 0 HP"),
        _ => Ok(()),
    },
    ..Rule::BASE
};

pub fn is_broken(world: &World, character: &Character) -> bool {
    RULE.is_on(&world.rulebook) && character.hp == 0 && !character.dead
}

pub fn has_fatal_injury(world: &World, character: &Character) -> bool {
    !character.dead && injuries::live(world, character).any(|injury| injury.fatal)
}

/// Death saves are coming, under either way of dying.
pub fn is_in_danger(world: &World, character: &Character) -> bool {
    dying::is_dying(world, character) || has_fatal_injury(world, character)
}

pub static GETTING_UP: TimerKind = TimerKind {
    key: "getting-up",
    label: |_, character, _| (character.hp == 0).then(|| "gets up with 1 HP".into()),
    fire: dying::come_round,
};

pub static FATAL: TimerKind = TimerKind {
    key: "fatal-injury",
    label: |world, character, timer| {
        let injury = injuries::of_timer(world, character, timer).filter(|injury| injury.fatal)?;
        Some(format!("death save for {}", injury.name))
    },
    fire: face_death,
};

fn face_death(play: &mut Play, timer: &Timer) -> Step {
    let injury = injuries::find(play, timer.who, timer.about.as_injury())?.clone();
    let title = format!("{}: death save for {}", play.name(timer.who), injury.name);
    let bare = D20 { terms: Vec::new(), ..D20::flat(0) };
    if !play.roll_d20(Roller::Players, &title, &bare, Some(play.number(&SAVE_DC)))?.passed {
        return hit_points::die(play, timer.who, &injury.name);
    }
    let again =
        injury_tables::kind(&injury.kind).and_then(|kind| kind.fatal_in).unwrap_or(Seconds::DAY);
    play.schedule(&FATAL, timer.who, again, timer.about);
    Ok(())
}

fn start_getting_up(play: &mut Play, who: CreatureId) {
    play.restart(&GETTING_UP, who, Seconds::MINUTE * play.number(&MINUTES));
}

fn react(play: &mut Play, who: CreatureId, event: Event) -> Step {
    if event == Event::ClockStarts
        && play.character(who)?.hp == 0
        && !GETTING_UP.is_set(&play.world, who)
    {
        start_getting_up(play, who);
    }
    let Event::Hurt(hit) = event else { return Ok(()) };
    if play.character(who)?.dead {
        return Ok(());
    }
    if hit.dropped {
        play.note_fact(who, Severity::Peril, What::Down("is Broken".into()));
        conditions::set(play, who, Condition::Prone, true)?;
        start_getting_up(play, who);
    }
    let question =
        format!("{} is Broken, and this was no attack. Does it injure them?", play.name(who));
    if hit.dropped
        || (hit.was_down
            && (hit.damage.from_attack || play.choose(&question, &["No", "Roll an injury"])? == 1))
    {
        crate::rules::tables::CRITICAL_INJURY.roll(play, who)?;
    }
    Ok(())
}
