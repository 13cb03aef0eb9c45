//! What a long day on the road, or a heavy load, takes out of a traveler.

use super::pace::TRAVEL_DAY;
use crate::campaign::Character;
use crate::campaign::journey::Means;
use crate::engine::{Chapter, Event, Play, Rule, Step, World};
use crate::game::{Ability, CreatureId, Seconds, Test};
use crate::rulebook::Preset::{Broken, Everything, HardRoads};
use crate::rulebook::{Rulebook, Setting, choice, number, switch};
use crate::rules::gear::encumbrance::{Load, Tier};
use crate::rules::health::exhaustion;
use crate::rules::rest::sleep;
use crate::{keyed, passages};

keyed! {
    pub enum March {
        Standard = "standard" "Standard: a save each hour",
        Spaced = "spaced" "Fewer, steeper saves",
    }
}

pub static VARIANT: Setting =
    choice::<March>("march", "Long marches").set(&[HardRoads, Everything], March::Spaced as i32);

fn is_spaced(book: &Rulebook) -> bool {
    book.variant::<March>(&VARIANT) == March::Spaced
}

static DC: Setting = number("march.dc", "Base DC", 10).between(1, 40);
static FIRST_HOUR: Setting =
    number("march.spaced.first-hour", "Hour of the first save", 10).between(9, 24).when(is_spaced);
static INTERVAL: Setting =
    number("march.spaced.interval", "Hours between saves", 12).between(1, 24).when(is_spaced);
static RISE: Setting =
    number("march.spaced.rise", "The DC goes up by", 5).between(0, 20).when(is_spaced);

pub static RULE: Rule = Rule {
    id: "long-marches",
    name: "Long marches",
    chapter: Chapter::Exploration,
    tool: Some("travel"),
    variant: Some(&VARIANT),
    settings: &[&DC, &FIRST_HOUR, &INTERVAL, &RISE],
    passages: passages! {
        text "Each hour of travel past the eighth ends with a Constitution save, at DC {march.dc} \
            plus the extra hours so far.".when(|book| !is_spaced(book)),
        text "A march that goes past 8 hours brings a DC {march.dc} Constitution save at hour \
            {march.spaced.first-hour}, then another every {march.spaced.interval} hours, each \
            {march.spaced.rise} harder.".when(is_spaced),
        text "A failed save on the march costs a level of exhaustion. The hours add up over all of \
            a day's journeys, and a ship's passengers make no such saves.",
        ruling "These saves replace the standard hourly ones, so that the same hours are not paid \
            for twice.".when(is_spaced),
    },
    example,
    ..Rule::BASE
};

fn example(world: &World) -> String {
    let book = &world.rulebook;
    let saves: Vec<String> = (1..=12)
        .filter_map(|hour| save_dc(book, Means::Foot, hour))
        .map(|dc| format!("DC {dc}"))
        .collect();
    format!(
        "A march of 12 hours calls for {}.",
        if saves.is_empty() { "no save".into() } else { crate::text::words::list(&saves) }
    )
}

pub static LOAD_TIRES: Setting =
    switch("encumbered-travel", "Encumbered travel exhausts", &[Broken]);

static LEAST_HOURS: Setting =
    number("encumbered-travel.hours", "Hours of walking that count", 1).between(1, 24);

pub static LOAD_RULE: Rule = Rule {
    id: "encumbered-travel",
    name: "Encumbered travel",
    chapter: Chapter::Exploration,
    tool: Some("travel"),
    switch: Some(&LOAD_TIRES),
    settings: &[&LEAST_HOURS],
    passages: passages! {
        text "A day's walk under an encumbering load ends with a level of exhaustion.",
        ruling "It is one level however heavy the load, gained before that night's rest, which can \
            then remove it. Riders and passengers carry nothing themselves, so they are spared, as \
            is a walk of under {encumbered-travel.hours} h.",
    },
    ..Rule::BASE
};

/// The DC of the save that ends this hour of a day's travel, if one does.
pub fn save_dc(book: &Rulebook, means: Means, hour: i32) -> Option<i32> {
    if means == Means::Ship || hour <= TRAVEL_DAY {
        return None;
    }
    if !is_spaced(book) {
        return Some(book.number(&DC) + hour - TRAVEL_DAY);
    }
    let (since_first, interval) = (hour - book.number(&FIRST_HOUR), book.number(&INTERVAL));
    (since_first >= 0 && since_first % interval == 0)
        .then(|| book.number(&DC) + since_first / interval * book.number(&RISE))
}

/// Adds to their day's march, and calls for the save if that completes an hour which has one.
pub fn walk(play: &mut Play, who: CreatureId, means: Means, time: Seconds) -> Step {
    let marched = &mut play.health(who)?.marched;
    *marched = *marched + time;
    let (hour, is_whole) = ((marched.0 / Seconds::HOUR.0) as i32, marched.0 % Seconds::HOUR.0 == 0);
    marched.0 %= Seconds::DAY.0;
    if !is_whole {
        return Ok(());
    }
    // Where going without rest has saves of its own, the march's first one starts those off.
    let shares_saves = is_spaced(play.book()) && play.book().is_on(&sleep::WEARIES);
    if let Some(dc) = save_dc(play.book(), means, hour)
        && (!shares_saves || sleep::bring_forward(play, who))
        && !play.test(who, &Test::Save(Ability::Constitution), dc, &format!("at hour {hour}"))?
    {
        exhaustion::change(play, who, 1, "a long march")?;
    }
    play.settle()
}

pub fn load_tires(world: &World, traveler: &Character, means: Means) -> bool {
    world.rulebook.is_on(&LOAD_TIRES)
        && means == Means::Foot
        && Load::of(world, traveler).tier() > Tier::Unencumbered
}

/// A load tires once a day, however many journeys that has.
pub fn end_of_day(
    play: &mut Play,
    who: CreatureId,
    means: Means,
    earlier: Seconds,
    walked: Seconds,
) -> Step {
    let least = Seconds::HOUR * play.number(&LEAST_HOURS);
    play.emit(who, Event::Traveled { again: earlier > Seconds::ZERO });
    if earlier < least
        && earlier + walked >= least
        && load_tires(&play.world, play.character(who)?, means)
    {
        exhaustion::change(play, who, 1, "traveling encumbered")?;
    }
    play.settle()
}
