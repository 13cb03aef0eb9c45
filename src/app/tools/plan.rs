//! How the party travels: the fields that the calculator and a journey share.

use crate::app::kit::{Page, Sheet, Then, choices, run_then};
use houserules::campaign::journey::{Journey, Means, Plan, Terrain};
use houserules::game::units::LENGTH;
use houserules::game::{CreatureId, Feet, include, limits};
use houserules::rules::exploration::journey::PlanJourney;
use houserules::rules::exploration::pace::{TRAVEL_DAY, circumstances};
use houserules::text::keyed::Keyed;

/// The means of travel, and its pace or its vessel.
pub fn main_fields(page: &mut Page, old: &Plan) -> Plan {
    let mut plan = old.clone();
    let implied = match () {
        _ if page.has("ship") => Means::Ship,
        _ if page.has("speed") || page.has("speed-metric") => Means::Special,
        _ => old.means,
    };
    plan.means = page.choice("by", "Traveling", implied);
    if plan.means == Means::Ship {
        plan.ship = page.choice("ship", "Ship", old.ship);
    } else {
        plan.pace = page.choice("pace", "Pace", old.pace);
    }
    if plan.means == Means::Special {
        plan.special_speed = Feet(page.measure(
            "speed",
            "Speed",
            &LENGTH,
            (1, limits::SPEED.0),
            old.special_speed.0,
        ));
    }
    if (plan.means == Means::Ship) != (old.means == Means::Ship) {
        plan.hours_a_day = if plan.means == Means::Ship { 24 } else { TRAVEL_DAY };
    }
    plan
}

pub fn detail_fields(page: &mut Page, plan: &mut Plan) {
    let mut terrains = vec![("none".to_string(), "Not set".to_string())];
    terrains.extend(choices(Terrain::NAMES));
    let terrain = page.pick(
        "terrain",
        "Terrain",
        &terrains,
        plan.terrain.map_or(0, |terrain| terrain.index() + 1),
    );
    plan.terrain = terrain.checked_sub(1).map(|index| Terrain::ALL[index]);
    plan.hours_a_day = page.whole("march", "Hours a day", (1, 24), plan.hours_a_day);
    for &going in circumstances(plan.means) {
        let met = page.switch(going.key(), going.label(), plan.going.contains(&going));
        include(&mut plan.going, going, met);
    }
}

pub fn draft(distance: Feet, plan: Plan, travelers: Vec<CreatureId>) -> Journey {
    Journey {
        destination: "the next town".into(),
        distance,
        travelers,
        plan,
        pace_kept: None,
        days: Vec::new(),
        set_out: None,
    }
}

pub fn sheet(page: &mut Page, old: &Journey) -> Option<Sheet> {
    let destination = page.name("destination", "To", &old.destination);
    let distance = page.distance("miles", "Distance", old.distance);
    let travelers = page.who("Who travels", &old.travelers);
    let mut plan = main_fields(page, &old.plan);
    let main = page.fields("fields");
    detail_fields(page, &mut plan);
    let label = if page.world.journey.is_some() { "Save" } else { "Set out" };
    let journey = PlanJourney { destination, distance, travelers, plan };
    let save = run_then(journey, vec![Then::Visit("#/journey".into())]);
    Some(Sheet::new("Plan the journey", vec![main, page.fields("fields")]).action(label, save))
}
