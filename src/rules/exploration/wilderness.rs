//! What each day in the wilds brings: weather, finding the way, foraging, and perhaps company.

use super::journey::PlanJourney;
use super::pace::{self, Rate};
use super::terrain::{self, RollEncounterDistance};
use crate::campaign::journey::{Circumstance, Means, Plan};
use crate::campaign::{Character, Roller};
use crate::content::catalog::{self, Ware};
use crate::dice::Dice;
use crate::engine::d20::D20;
use crate::engine::{
    Answers, Chapter, Command, Play, Rule, Severity, Step, World, apply, conditions,
};
use crate::game::{Ability, CreatureId, Effect, Feet, Seconds, Skill, Test, limits};
use crate::passages;
use crate::rulebook::{Rulebook, Setting, number, switch};
use crate::rules::gear::encumbrance::Load;
use crate::rules::gear::handling::stock_ware;
use crate::rules::rest::provisions;
use crate::rules::tables::{ENCOUNTER, WEATHER};
use crate::text::ordering::OrderBy;
use crate::text::words::count;

pub static ON: Setting = switch("wilderness", "Wilderness days", &[]);
static DC: Setting = number("wilderness.dc", "DC where no terrain is chosen", 15).between(1, 40);
static LOST_DIE: Setting = number("wilderness.lost-die", "Die of hours lost", 6).between(2, 12);
static FOOD_DIE: Setting = number("wilderness.food-die", "Die of food found", 6).between(2, 20);
static ENCOUNTER_FROM: Setting =
    number("wilderness.encounter", "An encounter on a d20 from", 18).between(1, 21);

pub static RULE: Rule = Rule {
    id: "wilderness",
    name: "Wilderness days",
    chapter: Chapter::Exploration,
    tool: Some("travel"),
    switch: Some(&ON),
    settings: &[&DC, &LOST_DIE, &FOOD_DIE, &ENCOUNTER_FROM],
    passages: passages! {
        text "Each day of a journey begins with a roll for the weather, and a Survival check to \
            navigate. Failing it loses 1d{wilderness.lost-die} hours.",
        text "A Survival check to forage finds 1d{wilderness.food-die} + Wisdom modifier days' food. \
            A d20 of {wilderness.encounter} or more brings an encounter.",
        ruling "The DCs are the terrain's, or {wilderness.dc} without one. The best at Survival \
            navigates, and the next best forages. Nobody gets lost on a good road, and none of \
            this happens aboard a ship. The food is shared out, and any that would slow its \
            bearer is left behind.",
    },
    ..Rule::BASE
};

const SURVIVAL: Test = Test::Skill(Skill::Survival);

fn applies(book: &Rulebook, plan: &Plan) -> bool {
    book.is_on(&ON) && plan.means != Means::Ship
}

/// To forage, and to navigate unless there is a road.
fn dcs(book: &Rulebook, plan: &Plan) -> (i32, Option<i32>) {
    let [forage, navigate, _] =
        plan.terrain.map_or([book.number(&DC); 3], |it| terrain::land(it).dcs);
    (forage, Some(navigate).filter(|_| !plan.going.contains(&Circumstance::GoodRoad)))
}

/// Those who can act, the best at Survival first.
fn scouts<'a>(world: &'a World, travelers: &[CreatureId]) -> Vec<&'a Character> {
    let mut able: Vec<&Character> = world
        .party()
        .filter(|it| travelers.contains(&it.id) && conditions::can_act(world, it))
        .collect();
    able.order_by(|it| -D20::of(world, it, &SURVIVAL).bonus());
    able
}

fn guide<'a>(world: &'a World, travelers: &[CreatureId]) -> Option<&'a Character> {
    scouts(world, travelers).into_iter().next()
}

fn forager<'a>(world: &'a World, travelers: &[CreatureId]) -> Option<&'a Character> {
    scouts(world, travelers).into_iter().take(2).next_back()
}

/// The chances of one day, each check with its DC.
pub struct Outlook {
    /// None on a good road.
    pub lost: Option<(i32, f64)>,
    pub food: (i32, f64),
    pub encounter: f64,
    /// With the hours that they may lose.
    pub mean_distance: Feet,
    /// Nobody travels, so the checks are at +0.
    pub is_supposed: bool,
}

impl Outlook {
    /// For travelers who have set out on this plan, whatever journey they are on just now.
    pub fn of(world: &World, plan: &Plan, travelers: &[CreatureId]) -> Option<Self> {
        let book = Some(&world.rulebook).filter(|book| applies(book, plan))?;
        let journey = PlanJourney {
            destination: "Anywhere".into(),
            distance: limits::DISTANCE,
            travelers: travelers.into(),
            plan: plan.clone(),
        };
        let mut at_home = world.clone();
        at_home.journey = None;
        let world = &apply(&at_home, &journey, &mut Answers::new(0)).map_or(at_home, |it| it.world);
        let rate = Rate::of(world, plan, travelers);
        let of_pace = Effect::each("Pace", &pace::changes(book, rate.pace?));
        let chance = |scout: Option<&Character>, dc| match scout {
            Some(scout) => D20::of(world, scout, &SURVIVAL).chance(dc),
            None => D20::stated(&of_pace, &SURVIVAL, "bonus", 0).chance(dc),
        };
        let ((forage, navigate), guide) = (dcs(book, plan), guide(world, travelers));
        let lost = navigate.map(|dc| (dc, 1.0 - chance(guide, dc)));
        let (sides, risk) = (book.number(&LOST_DIE), lost.map_or(0.0, |it| it.1));
        let losing =
            |hours| rate.within_day((rate.day_length() - Seconds::HOUR * hours).max(Seconds::ZERO));
        let astray = (1..=sides).map(losing).sum::<Feet>() / sides;
        Some(Self {
            lost,
            food: (forage, chance(forager(world, travelers), forage)),
            encounter: f64::from(21 - book.number(&ENCOUNTER_FROM)) / 20.0,
            mean_distance: Feet(
                (rate.daily().0 as f64 * (1.0 - risk) + astray.0 as f64 * risk) as i64,
            ),
            is_supposed: guide.is_none(),
        })
    }
}

/// Returns the time that they lose.
pub fn set_out(play: &mut Play, plan: &Plan, travelers: &[CreatureId]) -> Step<Seconds> {
    if !applies(play.book(), plan) {
        return Ok(Seconds::ZERO);
    }
    WEATHER.roll_for_all(play, travelers)?;
    play.settle()?;
    let guide = guide(&play.world, travelers).map(|it| it.id);
    match guide.zip(dcs(play.book(), plan).1) {
        Some((guide, dc)) if !play.test(guide, &SURVIVAL, dc, "to find the way")? => {
            let lost = Seconds::HOUR
                * play.roll_dice(
                    Roller::Tables,
                    "Hours lost",
                    &Dice::pool(1, play.number(&LOST_DIE)),
                )?;
            play.tell_as(Severity::Outcome, guide, &format!("loses the way, and {lost} with it"));
            Ok(lost)
        }
        _ => Ok(Seconds::ZERO),
    }
}

fn forage(play: &mut Play, who: CreatureId, travelers: &[CreatureId], dc: i32) -> Step {
    if !play.test(who, &SURVIVAL, dc, "to forage")? {
        play.tell(who, "finds nothing to eat");
        return Ok(());
    }
    let rolled =
        play.roll_dice(Roller::Players, "Food found", &Dice::pool(1, play.number(&FOOD_DIE)))?;
    let days = (rolled + play.character(who)?.profile.modifier(Ability::Wisdom)).max(1);
    play.tell(who, &format!("finds food for {}", count(days, "day")));
    // Where nobody eats them, rations would only pile up.
    let rations = catalog::find("Rations").filter(|_| play.book().is_on(&provisions::ON));
    rations.map_or(Ok(()), |rations| share_out(play, rations, days, travelers))
}

/// A day's food at a time, to whoever has the least and can carry it without being slowed.
fn share_out(play: &mut Play, rations: &Ware, days: i32, travelers: &[CreatureId]) -> Step {
    for shared in 0..days {
        let has_room = |it: &&Character| {
            let mut laden = (*it).clone();
            laden.inventory_mut().add(rations.item(1));
            Load::of(&play.world, &laden).tier() == Load::of(&play.world, it).tier()
        };
        let bearers = play.world.party().filter(|it| travelers.contains(&it.id)).filter(has_room);
        let Some(who) = bearers.min_by_key(|it| provisions::rations(it)).map(|it| it.id) else {
            play.say(format!(
                "Food for {} is left behind, as it would slow them.",
                count(days - shared, "day")
            ));
            break;
        };
        stock_ware(play.character_mut(who)?.inventory_mut(), rations, 1, None)?;
    }
    Ok(())
}

pub fn end_the_day(play: &mut Play, plan: &Plan, travelers: &[CreatureId]) -> Step {
    if !applies(play.book(), plan) {
        return Ok(());
    }
    let forager = forager(&play.world, travelers).map(|it| it.id);
    forager
        .into_iter()
        .try_for_each(|who| forage(play, who, travelers, dcs(play.book(), plan).0))?;
    play.in_secret(&|play| {
        let from = play.number(&ENCOUNTER_FROM);
        if play.roll_dice(
            Roller::Tables,
            &format!("An encounter on {from} or more"),
            &Dice::pool(1, 20),
        )? < from
        {
            return Ok(());
        }
        let opening = plan.terrain.map_or(Ok("An encounter".into()), |it| {
            RollEncounterDistance { terrain: it }.run(play)
        })?;
        play.say_of(CreatureId::NONE, Severity::Outcome, opening + ".");
        ENCOUNTER.roll_for_all(play, travelers)
    })
}
