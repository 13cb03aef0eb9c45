//! Sleeping in armor, and not sleeping at all.

use crate::campaign::inventory::ItemKind;
use crate::campaign::{Character, Timer};
use crate::engine::{Chapter, Command, Play, Rule, Step, TimerKind};
use crate::game::{Ability, CreatureId, PartId, Seconds, Test, limits};
use crate::passages;
use crate::rulebook::Preset::{self, Everything, HardRoads};
use crate::rulebook::{Rulebook, Setting, number, switch};
use crate::rules::health::exhaustion;
use crate::rules::time::night;
use serde::{Deserialize, Serialize};

const HARD: &[Preset] = &[HardRoads, Everything];

static ARMOR: Setting = switch("armored-sleep", "Armor spoils sleep", HARD);
pub static DICE_DIVISOR: Setting =
    number("armored-sleep.dice", "One Hit Die returns for every", 4).between(1, 20);
static NIGHTS: Setting =
    number("armored-sleep.nights", "Nights in a row that exhaust", 3).between(1, 30);
static FIRST: Setting = number("weariness.first", "Hours to the first save", 24).between(1, 96);

pub static ARMOR_RULE: Rule = Rule {
    id: "armored-sleep",
    name: "Sleeping in armor",
    chapter: Chapter::Rest,
    tool: Some("rest"),
    switch: Some(&ARMOR),
    settings: &[&DICE_DIVISOR, &NIGHTS],
    passages: passages! {
        text "A night in medium or heavy armor removes no exhaustion, and returns one Hit Die for \
            every {armored-sleep.dice} spent, one at least. {armored-sleep.nights} such nights \
            running add a level of exhaustion.",
        ruling "The count then starts again, as it does after a night without armor.",
    },
    ..Rule::BASE
};

pub fn armor_disturbs(book: &Rulebook, character: &Character) -> bool {
    book.is_on(&ARMOR)
        && character.inventory.worn_armor().is_some_and(|armor| armor.kind != ItemKind::LightArmor)
}

pub fn count_night(play: &mut Play, who: CreatureId, in_armor: bool) -> Step {
    let (night, most) = (play.health(who)?.nights_in_armor + 1, play.number(&NIGHTS));
    let exhausts = in_armor && night >= most;
    if in_armor && !exhausts {
        play.tell(who, &format!("sleeps in armor, night {night} of the {most} that exhaust"));
    }
    let nights = &mut play.health(who)?.nights_in_armor;
    *nights = if in_armor && !exhausts { *nights + 1 } else { 0 };
    exhaustion::change(play, who, exhausts.into(), "nights in armor")
}

/// A habit, which holds for every night until it is changed.
#[derive(Serialize, Deserialize)]
pub struct SleepInArmor {
    pub who: CreatureId,
    pub wears_it: bool,
}

impl Command for SleepInArmor {
    fn run(&self, play: &mut Play) -> Step<String> {
        play.health(self.who)?.sleeps_in_armor = self.wears_it;
        Ok(format!(
            "{} sleeps {} armor",
            play.name(self.who),
            if self.wears_it { "in" } else { "without" }
        ))
    }
}

pub static WEARIES: Setting = switch("weariness", "Going without rest exhausts", HARD);
static DC: Setting = number("weariness.dc", "First DC", 10).between(1, 40);
static RISE: Setting = number("weariness.rise", "The DC goes up by", 5).between(0, 20);
static INTERVAL: Setting = number("weariness.interval", "Hours between saves", 12).between(1, 48);

pub static WEARINESS_RULE: Rule = Rule {
    id: "weariness",
    name: "Going without rest",
    chapter: Chapter::Rest,
    tool: Some("rest"),
    switch: Some(&WEARIES),
    settings: &[&FIRST, &DC, &RISE, &INTERVAL],
    passages: passages! {
        text "Staying up calls for a DC {weariness.dc} Constitution save against a level of \
            exhaustion, and another every {weariness.interval} hours, each {weariness.rise} \
            harder, pass or fail.",
        ruling "The first save comes {weariness.first} hours after the last long rest[, as no \
            start was given]. A long march's save takes its place.",
    },
    timers: &[WEARY],
    ..Rule::BASE
};

/// Its detail counts the saves made since the last long rest.
static WEARY: TimerKind = TimerKind {
    key: "weariness",
    label: |world, _, timer| {
        Some(format!("DC {} save, if still awake", dc(&world.rulebook, timer)))
    },
    fire: |play, timer| {
        let is_awake = play.awake.contains(&timer.who) && !night::has_slept(play, timer.who)?;
        let save = Test::Save(Ability::Constitution);
        if is_awake && !play.test(timer.who, &save, dc(play.book(), timer), "to stay alert")? {
            exhaustion::change(play, timer.who, 1, "no rest")?;
        }
        next_save(play, timer.who, (timer.detail + i32::from(is_awake)).min(limits::MODIFIER));
        Ok(())
    },
};

fn dc(book: &Rulebook, timer: &Timer) -> i32 {
    book.number(&DC) + timer.detail * book.number(&RISE)
}

fn next_save(play: &mut Play, who: CreatureId, saves_made: i32) {
    play.cancel(&WEARY, who);
    play.schedule(&WEARY, who, Seconds::HOUR * play.number(&INTERVAL), PartId::NONE);
    play.world.timers.last_mut().into_iter().for_each(|timer| timer.detail = saves_made);
}

/// A march's first save stands in for the first of these. Says whether it still has to be made.
pub fn bring_forward(play: &mut Play, who: CreatureId) -> bool {
    let has_begun = play
        .world
        .timers
        .iter()
        .any(|timer| timer.who == who && timer.kind == WEARY.key && timer.detail > 0);
    if !has_begun {
        next_save(play, who, 1);
    }
    !has_begun
}

/// Heard even while the rule is off, so that it starts from the last rest when switched on.
pub fn note_rest(play: &mut Play, who: CreatureId) {
    play.restart(&WEARY, who, Seconds::HOUR * play.number(&FIRST));
}
