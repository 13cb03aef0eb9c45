//! Travel pace: what limits it, what it does to checks, and distance against time.

use super::terrain;
use crate::campaign::Character;
use crate::campaign::journey::{Circumstance, Means, Pace, Plan, Ship};
use crate::engine::{Chapter, Rule, Table, World, row, stats};
use crate::game::{Change, CreatureId, Effect, Feet, Movement, Scope, Seconds, Skill};
use crate::rulebook::Preset::{Everything, HardRoads};
use crate::rulebook::{Rulebook, Setting, choice, number};
use crate::text::keyed::Keyed;
use crate::{keyed, passages};

keyed! {
    pub enum Travel {
        Standard = "standard" "Standard",
        Wary = "wary" "Sneak at a normal pace",
    }
}

pub static VARIANT: Setting =
    choice::<Travel>("travel", "Travel pace").set(&[HardRoads, Everything], Travel::Wary as i32);

fn is_wary(book: &Rulebook) -> bool {
    book.variant::<Travel>(&VARIANT) == Travel::Wary
}

fn follows_2024(book: &Rulebook) -> bool {
    is_wary(book) || book.is_2024()
}

const fn miles(key: &'static str, label: &'static str, miles: i32) -> Setting {
    number(key, label, miles).miles(1, 200)
}

/// In the order of `Pace`.
static HOURLY: [Setting; 3] = [
    miles("travel.slow-hour", "Slow pace, an hour", 2),
    miles("travel.normal-hour", "Normal pace, an hour", 3),
    miles("travel.fast-hour", "Fast pace, an hour", 4),
];
static DAILY: [Setting; 3] = [
    miles("travel.slow-day", "Slow pace, a day", 18),
    miles("travel.normal-day", "Normal pace, a day", 24),
    miles("travel.fast-day", "Fast pace, a day", 30),
];

/// The hours that the daily distances are for.
pub const TRAVEL_DAY: i32 = 8;

pub static RULE: Rule = Rule {
    id: "travel",
    name: "Travel pace",
    chapter: Chapter::Exploration,
    tool: Some("travel"),
    variant: Some(&VARIANT),
    settings: &[&HOURLY[0], &DAILY[0], &HOURLY[1], &DAILY[1], &HOURLY[2], &DAILY[2]],
    passages: passages! {
        text "A day's travel is 8 hours, and difficult terrain halves the distance.",
        text "Mounts can gallop for one hour a day, at double the pace.".when(follows_2024),
        text "Mounts can gallop for one hour a day, at double a fast pace."
            .when(|book| !follows_2024(book)),
        text "Only a slow pace allows stealth.".when(|book| !follows_2024(book)),
        text "One walker at half their speed or less holds the whole party to a slow pace."
            .when(follows_2024),
        text "A special speed, such as flight, covers a mile an hour for each 10 feet of it, \
            whatever the ground: a third more at a fast pace and a third less at a slow one.",
        text "A crewed ship keeps going for all 24 hours, at half speed into a strong wind.",
        ruling "The daily distances are not eight times the hourly ones. A whole day uses the \
            daily distance; part of one goes by the hour and never passes it. So more time never \
            gives less distance.",
    },
    table,
    effects,
    example,
    ..Rule::BASE
};

fn example(world: &World) -> String {
    let book = &world.rulebook;
    format!(
        "A normal pace covers {}, with {}.",
        world.units.distance(Feet::miles(book.number(&DAILY[1]))),
        describe(world, Pace::Normal)
    )
}

pub fn changes(book: &Rulebook, pace: Pace) -> Vec<Change> {
    let [perception, survival, stealth] =
        [Skill::Perception, Skill::Survival, Skill::Stealth].map(Scope::Skill);
    match pace {
        Pace::Fast if follows_2024(book) => {
            [perception, survival, stealth].map(Change::Disadvantage).to_vec()
        }
        Pace::Fast => vec![Change::PassivePerception(-5)],
        Pace::Normal if book.is_2024() && !is_wary(book) => vec![Change::Disadvantage(stealth)],
        Pace::Slow if follows_2024(book) => [perception, survival].map(Change::Advantage).to_vec(),
        Pace::Normal | Pace::Slow => Vec::new(),
    }
}

/// What a pace does, in words.
pub fn describe(world: &World, pace: Pace) -> String {
    match stats::describe(&changes(&world.rulebook, pace), world.units) {
        effects if !effects.is_empty() => effects,
        _ if pace == Pace::Slow => "stealth is possible".into(),
        _ => "no effect on checks".into(),
    }
}

fn effects(world: &World, character: &Character) -> Vec<Effect> {
    let journey =
        world.journey.as_ref().filter(|journey| journey.travelers.contains(&character.id));
    let Some(pace) = journey.and_then(|journey| journey.pace_kept) else { return Vec::new() };
    Effect::each(&format!("{} pace", pace.label()), &changes(&world.rulebook, pace))
}

fn table(world: &World) -> Table {
    let units = world.units;
    let cells = |name: &str, plan: Plan, effect: &str| {
        let rate = Rate::of(world, &plan, &[]);
        let (hour, day) = (units.distance(rate.hourly), units.distance(rate.daily()));
        row(&[name, &units.length(rate.per_minute()), &hour, &day, effect])
    };
    let mut table = vec![row(&["Pace", "Minute", "Hour", "Day", "Effect"])];
    for &pace in Pace::ALL {
        table.push(cells(pace.label(), Plan::on_foot(pace), &describe(world, pace)));
    }
    for &ship in Ship::ALL {
        let plan =
            Plan { means: Means::Ship, ship, hours_a_day: 24, ..Plan::on_foot(Pace::Normal) };
        table.push(cells(ship.label(), plan, ""));
    }
    table
}

fn ship_speed(ship: Ship) -> Feet {
    let half_miles = match ship {
        Ship::Keelboat => 2,
        Ship::Rowboat => 3,
        Ship::Sailing => 4,
        Ship::Warship => 5,
        Ship::Longship => 6,
        Ship::Galley => 8,
        Ship::Airship => 16,
    };
    Feet::miles(half_miles) / 2
}

/// The circumstances that mean something for a way of traveling.
pub fn circumstances(means: Means) -> &'static [Circumstance] {
    match means {
        Means::Foot => &[Circumstance::GoodRoad, Circumstance::Difficult, Circumstance::Unlimited],
        Means::Mounts => &[
            Circumstance::GoodRoad,
            Circumstance::Difficult,
            Circumstance::Gallop,
            Circumstance::Unlimited,
        ],
        Means::Special => &[],
        Means::Ship => &[Circumstance::Headwind],
    }
}

fn meets(plan: &Plan, going: Circumstance) -> bool {
    plan.going.contains(&going) && circumstances(plan.means).contains(&going)
}

/// A traveler, and their speed.
pub type Walker<'a> = (&'a Character, Feet);

pub fn walkers<'a>(world: &'a World, travelers: &[CreatureId]) -> Vec<Walker<'a>> {
    let walkers = world.party().filter(|character| travelers.contains(&character.id));
    walkers.map(|walker| (walker, stats::speed(world, walker, Movement::Walk).value)).collect()
}

pub fn slowest<'a>(walkers: &[Walker<'a>]) -> Option<Walker<'a>> {
    walkers.iter().copied().min_by_key(|(_, speed)| *speed)
}

/// The pace that can be kept, and what held it below the one wanted.
fn limited_pace(world: &World, plan: &Plan, walkers: &[Walker]) -> (Pace, Option<String>) {
    if plan.means == Means::Special
        || plan.pace == Pace::Slow
        || meets(plan, Circumstance::Unlimited)
    {
        return (plan.pace, None);
    }
    let lags = |(walker, speed): &&Walker| *speed * 2 <= walker.profile.speed(Movement::Walk);
    if plan.means == Means::Foot
        && follows_2024(&world.rulebook)
        && let Some((laggard, _)) = walkers.iter().find(lags)
    {
        let name = laggard.name();
        let cause = format!("{name} is at half speed or less, so the party goes at a slow pace.");
        return (Pace::Slow, Some(cause));
    }
    let Some(ground) = plan.terrain else { return (plan.pace, None) };
    let steps =
        terrain::land(ground).top_pace as usize + usize::from(meets(plan, Circumstance::GoodRoad));
    match Pace::ALL.get(steps) {
        Some(&top) if top < plan.pace => {
            (top, Some(format!("{} terrain allows a {} pace at most.", ground.label(), top.key())))
        }
        _ => (plan.pace, None),
    }
}

/// How fast a plan goes.
pub struct Rate {
    /// `None` aboard a ship.
    pub pace: Option<Pace>,
    pub held_back: Option<String>,
    pub hourly: Feet,
    hours_a_day: i32,
    /// The distance of a standard day, before any gallop.
    in_travel_day: Feet,
    /// What the first hour covers on top of the usual.
    gallop: Feet,
}

impl Rate {
    pub fn of(world: &World, plan: &Plan, travelers: &[CreatureId]) -> Self {
        Self::of_walkers(world, plan, &walkers(world, travelers))
    }

    pub fn of_walkers(world: &World, plan: &Plan, walkers: &[Walker]) -> Self {
        let (pace, held_back) = limited_pace(world, plan, walkers);
        let miles =
            |settings: &[Setting; 3]| Feet::miles(world.rulebook.number(&settings[pace as usize]));
        let steady = |hourly: Feet| (hourly, hourly * TRAVEL_DAY);
        let (hourly, in_travel_day) = match plan.means {
            Means::Foot | Means::Mounts => (miles(&HOURLY), miles(&DAILY)),
            Means::Special => {
                steady(Feet::miles(plan.special_speed.0 as i32) * (2 + pace as i32) / 30)
            }
            Means::Ship => steady(ship_speed(plan.ship)),
        };
        let slowing = if meets(plan, Circumstance::Difficult) || meets(plan, Circumstance::Headwind)
        {
            2
        } else {
            1
        };
        let fast = Feet::miles(world.rulebook.number(&HOURLY[Pace::Fast as usize]));
        let galloping =
            if follows_2024(&world.rulebook) { hourly * 2 } else { fast.max(hourly) * 2 };
        let has_pace = plan.means != Means::Ship;
        Self {
            pace: has_pace.then_some(pace),
            held_back: held_back.filter(|_| has_pace),
            hourly: hourly / slowing,
            hours_a_day: plan.hours_a_day,
            in_travel_day: in_travel_day / slowing,
            gallop: if meets(plan, Circumstance::Gallop) {
                (galloping - hourly) / slowing
            } else {
                Feet::ZERO
            },
        }
    }

    /// The game counts 100 feet a minute for each mile an hour.
    pub fn per_minute(&self) -> Feet {
        self.hourly * 100 / 5280
    }

    /// How long the next day's travel takes, with this far to go.
    pub fn next_day(&self, remaining: Feet) -> Seconds {
        if remaining <= self.daily() { self.time_within_day(remaining) } else { self.day_length() }
    }

    pub fn day_length(&self) -> Seconds {
        Seconds::HOUR * self.hours_a_day
    }

    pub fn daily(&self) -> Feet {
        self.within_day(self.day_length())
    }

    /// The distance covered in `time` on the move, without stopping for the night.
    pub fn within_day(&self, time: Seconds) -> Feet {
        let by_the_hour = |time: Seconds| Feet(self.hourly.0 * time.0 / Seconds::HOUR.0);
        let overtime = time - Seconds::HOUR * TRAVEL_DAY;
        let gallop = Feet(self.gallop.0 * time.min(Seconds::HOUR).0 / Seconds::HOUR.0);
        let steady = match overtime < Seconds::ZERO {
            true => by_the_hour(time).min(self.in_travel_day),
            false => self.in_travel_day + by_the_hour(overtime),
        };
        steady + gallop
    }

    /// Whole days, then `time` on the move on the day after them.
    pub fn distance(&self, days: i32, time: Seconds) -> Feet {
        self.daily() * days + self.within_day(time)
    }

    /// The whole days that a distance takes, and the time on the move after them, to the minute.
    pub fn time(&self, distance: Feet) -> (i32, Seconds) {
        let daily = self.daily().0.max(1);
        let rest = Feet(distance.0 % daily);
        ((distance.0 / daily) as i32, self.time_within_day(rest))
    }

    /// How long it takes to cover `distance`, or the whole day if that is not enough.
    pub fn time_within_day(&self, distance: Feet) -> Seconds {
        let mut times = (0..self.hours_a_day * 60).map(|minutes| Seconds::MINUTE * minutes);
        times.find(|&time| self.within_day(time) >= distance).unwrap_or(self.day_length())
    }
}
