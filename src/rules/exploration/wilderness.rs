//! What each day in the wilds brings: weather, finding the way, foraging, and perhaps company.

use super::terrain::{self, RollEncounterDistance};
use crate::campaign::journey::Circumstance;
use crate::rules::gear::handling::stock_ware;
use crate::rules::kit::*;
use crate::rules::rest::provisions;
use crate::rules::tables::{ENCOUNTER, WEATHER};

pub static ON: Setting = switch("wilderness", "Wilderness days", &[]);
static DC: Setting = figure("wilderness.dc", "DC where no terrain is chosen", 15).between(1, 40);
pub static LOST_DIE: Setting = figure("wilderness.lost-die", "Die of hours lost", 6).between(2, 12);
static FOOD_DIE: Setting = figure("wilderness.food-die", "Die of food found", 6).between(2, 20);
pub static ENCOUNTER_FROM: Setting =
    figure("wilderness.encounter", "An encounter on a d20 from", 18).between(1, 21);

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
            navigates, and the next best forages. Nobody gets lost on a good road.",
    },
    ..Rule::BASE
};

pub const SURVIVAL: Test = Test::Skill(Skill::Survival);

/// To forage, and to navigate unless there is a road.
pub fn dcs(book: &Rulebook, plan: &Plan) -> (i32, Option<i32>) {
    let [forage, navigate, _] =
        plan.terrain.map_or([book.figure(&DC); 3], |it| terrain::land(it).dcs);
    (forage, Some(navigate).filter(|_| !plan.going.contains(&Circumstance::GoodRoad)))
}

/// Those who can act, the best at Survival first.
pub fn scouts<'a>(world: &'a World, travelers: &[Id]) -> Vec<&'a Character> {
    let mut able: Vec<&Character> = world
        .party()
        .filter(|it| travelers.contains(&it.id) && conditions::can_act(world, it))
        .collect();
    able.sort_by_key(|it| -D20::of(world, it, &SURVIVAL).bonus());
    able
}

/// Returns the time that they lose.
pub fn set_out(play: &mut Play, plan: &Plan, travelers: &[Id]) -> Step<Seconds> {
    if !play.book().is_on(&ON) {
        return Ok(Seconds::ZERO);
    }
    WEATHER.roll_for_all(play, travelers)?;
    play.settle()?;
    let guide = scouts(&play.world, travelers).first().map(|it| it.id);
    match guide.zip(dcs(play.book(), plan).1) {
        Some((guide, dc)) if !play.test(guide, &SURVIVAL, dc, "to find the way")? => {
            let lost = Seconds::HOUR
                * play.roll_dice(
                    Roller::Tables,
                    "Hours lost",
                    &Dice::pool(1, play.figure(&LOST_DIE)),
                )?;
            play.tell_as(Gravity::Outcome, guide, &format!("loses the way, and {lost} with it"));
            Ok(lost)
        }
        _ => Ok(Seconds::ZERO),
    }
}

fn forage(play: &mut Play, who: Id, dc: i32) -> Step {
    if !play.test(who, &SURVIVAL, dc, "to forage")? {
        play.tell(who, "finds nothing to eat");
        return Ok(());
    }
    let rolled =
        play.roll_dice(Roller::Players, "Food found", &Dice::pool(1, play.figure(&FOOD_DIE)))?;
    let days = (rolled + play.character(who)?.profile.modifier(Ability::Wisdom)).max(1);
    play.tell(who, &format!("finds food for {}", count(days, "day")));
    // Where nobody eats them, rations would only pile up.
    let rations = catalog::find("Rations").filter(|_| play.book().is_on(&provisions::ON));
    rations
        .into_iter()
        .try_for_each(|ware| stock_ware(play.character_mut(who)?.inventory_mut(), ware, days, None))
}

pub fn end_the_day(play: &mut Play, plan: &Plan, travelers: &[Id]) -> Step {
    if !play.book().is_on(&ON) {
        return Ok(());
    }
    let forager = scouts(&play.world, travelers).into_iter().take(2).next_back().map(|it| it.id);
    forager.into_iter().try_for_each(|who| forage(play, who, dcs(play.book(), plan).0))?;
    play.in_secret(&|play| {
        let from = play.figure(&ENCOUNTER_FROM);
        if play.roll_dice(
            Roller::Tables,
            &format!("An encounter on {from} or more"),
            &Dice::pool(1, 20),
        )? < from
        {
            return Ok(());
        }
        let opening = plan
            .terrain
            .map_or(Ok("An encounter".into()), |it| RollEncounterDistance(it).run(play))?;
        play.say_of(Id::NONE, Gravity::Outcome, opening + ".");
        ENCOUNTER.roll_for_all(play, travelers)
    })
}
