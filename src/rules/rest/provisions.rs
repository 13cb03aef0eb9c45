//! Food and water.

use crate::campaign::Character;
use crate::campaign::health::Ration;
use crate::campaign::inventory::Item;
use crate::engine::{Chapter, Command, Event, Play, Rule, Step, TimerKind};
use crate::game::{Ability, CreatureId, Seconds, Test};
use crate::passages;
use crate::rulebook::{Rulebook, Setting, number, switch};
use crate::rules::health::exhaustion;
use crate::text::words::whole;
use serde::{Deserialize, Serialize};

pub static ON: Setting = switch("provisions", "Track food and water", &[]);
static DAYS: Setting =
    number("provisions.days", "Days without food, before Constitution", 3).when(Rulebook::is_2014);
static THIRST_DC: Setting =
    number("provisions.thirst-dc", "DC on half water", 15).when(Rulebook::is_2014);
static FAST_DAYS: Setting =
    number("provisions.fast-days", "Days of nothing that exhaust", 5).when(Rulebook::is_2024);
static HUNGER_DC: Setting =
    number("provisions.hunger-dc", "DC on under half food", 10).when(Rulebook::is_2024);

pub static RULE: Rule = Rule {
    id: "provisions",
    name: "Food and water",
    chapter: Chapter::Rest,
    tool: Some("rest"),
    switch: Some(&ON),
    settings: &[&DAYS, &THIRST_DC, &FAST_DAYS, &HUNGER_DC],
    passages: passages! {
        text "A Small or Medium character needs a pound of food and a gallon of water a day, and \
            is taken to get them until the DM says otherwise. Eating in full uses one of their \
            Rations each night, if they have any. On short supply, a long rest removes no \
            exhaustion.",
        text "They last {provisions.days} + Constitution modifier days without food, a half ration \
            counting half, and then gain a level of exhaustion daily. Half water is a DC \
            {provisions.thirst-dc} Constitution save against a level, and less gives one outright; \
            two, if already exhausted.".when(Rulebook::is_2014),
        text "Under half their food is a DC {provisions.hunger-dc} Constitution save against a \
            level of exhaustion. No food gives one on day {provisions.fast-days} and daily after. \
            Under half their water gives one outright.".when(Rulebook::is_2024),
    },
    react: |play, who, event| if event == Event::Slept { eat(play, who) } else { Ok(()) },
    timers: &[LEAN_DAY],
    ..Rule::BASE
};

fn stacks(character: &Character) -> impl Iterator<Item = &Item> {
    let inventory = &character.inventory;
    inventory.items.iter().filter(|item| item.ware == "rations" && inventory.is_at_hand(item))
}

/// How many they have at hand, in all of their stacks.
pub fn rations(character: &Character) -> i32 {
    stacks(character).fold(0, |count, stack| count.saturating_add(stack.quantity))
}

fn eat(play: &mut Play, who: CreatureId) -> Step {
    let character = play.character(who)?;
    let stack = stacks(character).next().filter(|_| character.health.food == Ration::Full);
    let Some(stack) = stack.map(|it| it.id) else { return Ok(()) };
    let had = rations(character);
    crate::rules::own::use_item(play, who, stack, true)?;
    let meal = match rations(play.character(who)?) {
        0 => "their last ration, and is taken to find food until you say otherwise".into(),
        // A tracker keeps the count of these.
        left if left == had => "from their rations".into(),
        left => format!("a ration, and has {} left", whole(left)),
    };
    play.tell(who, &format!("eats {meal}"));
    Ok(())
}

fn is_short(character: &Character) -> bool {
    (character.health.food, character.health.water) != (Ration::Full, Ration::Full)
}

pub fn allows_recovery(book: &Rulebook, character: &Character) -> bool {
    !book.is_on(&ON) || !is_short(character)
}

static LEAN_DAY: TimerKind = TimerKind {
    key: "lean-day",
    label: |_, _, _| Some("a day on short supply".into()),
    fire: |play, timer| {
        play.restart(&LEAN_DAY, timer.who, Seconds::DAY);
        hunger(play, timer.who)?;
        thirst(play, timer.who)
    },
};

fn fails(play: &mut Play, who: CreatureId, dc: &Setting, reason: &str) -> Step<bool> {
    Ok(!play.test(who, &Test::Save(Ability::Constitution), play.number(dc), reason)?)
}

fn hunger(play: &mut Play, who: CreatureId) -> Step {
    let (is_2024, constitution) =
        (play.book().is_2024(), play.character(who)?.profile.modifier(Ability::Constitution));
    let health = play.health(who)?;
    health.half_days_hungry = match (health.food, is_2024) {
        (Ration::Full, _) | (Ration::Half | Ration::Scraps, true) => 0,
        (Ration::Half, false) => health.half_days_hungry + 1,
        _ => health.half_days_hungry + 2,
    };
    let (food, half_days) = (health.food, health.half_days_hungry);
    let starves = match food {
        _ if !is_2024 => half_days > 2 * (play.number(&DAYS) + constitution).max(1),
        Ration::Scraps => fails(play, who, &HUNGER_DC, "against hunger")?,
        _ => half_days >= 2 * play.number(&FAST_DAYS),
    };
    exhaustion::change(play, who, starves.into(), "hunger")
}

fn thirst(play: &mut Play, who: CreatureId) -> Step {
    let is_2014 = play.book().is_2014();
    let parched = match play.health(who)?.water {
        Ration::Full => false,
        Ration::Half => is_2014 && fails(play, who, &THIRST_DC, "against thirst")?,
        Ration::Scraps | Ration::Nothing => true,
    };
    let levels = 1 + i32::from(is_2014 && play.character(who)?.exhaustion > 0);
    exhaustion::change(play, who, levels * i32::from(parched), "thirst")
}

/// What a character gets each day from now on.
#[derive(Serialize, Deserialize)]
pub struct SetDiet {
    pub who: CreatureId,
    pub food: Ration,
    pub water: Ration,
}

impl Command for SetDiet {
    fn run(&self, play: &mut Play) -> Step<String> {
        let was_short = is_short(play.character(self.who)?);
        let health = play.health(self.who)?;
        (health.food, health.water) = (self.food, self.water);
        if !is_short(play.character(self.who)?) {
            play.health(self.who)?.half_days_hungry = 0;
            play.cancel(&LEAN_DAY, self.who);
        } else if !was_short {
            play.restart(&LEAN_DAY, self.who, Seconds::DAY);
        }
        Ok(format!("Set {}'s food and water", play.name(self.who)))
    }
}
