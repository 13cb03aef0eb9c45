//! What the whole table may see, for a TV or a turned laptop.

use super::breath;
use crate::app::kit::*;
use crate::app::panels::member;
use crate::browser::device;
use houserules::campaign::fight::Fight;
use houserules::rules::exploration::journey::next_morning;
use houserules::rules::exploration::pace::Rate;
use houserules::rules::exploration::suffocation::Lungs;
use houserules::rules::health::{conditions, hit_points};
use leptos::prelude::Get;

pub fn screen(page: &mut Page) -> Vec<AnyView> {
    let campaign = &*page.campaign;
    // A fight that is still being set up is the DM's secret.
    let mut panels = vec![match campaign.fight.as_ref().filter(|fight| fight.is_running()) {
        Some(fight) => turn_order(campaign, fight),
        None if campaign.characters.is_empty() => card(
            "The party",
            vec![quiet("Characters, fights and journeys appear here as you play.")],
        ),
        None => {
            listing("The party", campaign.party().map(|it| line(campaign, it, false)).collect())
        }
    }];
    let gauge = |character: &Character| {
        let lungs = Lungs::of(campaign, character);
        let left = span("", &words::count(lungs.rounds_left, "round"));
        element("li", "on-show", vec![span("name", character.name()), left, breath::gauge(&lungs)])
    };
    let gauges: Vec<AnyView> =
        campaign.party().filter(|it| it.breath.is_some()).map(gauge).collect();
    panels.extend((!gauges.is_empty()).then(|| listing("Breath", gauges)));
    panels.extend(campaign.journey.as_ref().map(|journey| {
        let daily = Rate::of(&next_morning(campaign), &journey.plan, &journey.travelers).daily();
        let left = paragraph(&super::hubs::journey_progress(journey, campaign.units));
        card(&format!("To {}", journey.destination), vec![left, route(journey, daily)])
    }));
    let is_awake = store().is_awake.get();
    vec![
        title(&campaign.now.to_string(), vec![]),
        block("display", panels),
        row(vec![
            chip("Keep the screen awake", is_awake, act(move || device::keep_awake(!is_awake))),
            link_button("Leave the display", "#/table"),
        ]),
    ]
}

fn listing(heading: &str, lines: Vec<AnyView>) -> AnyView {
    card(heading, vec![element("ol", "", lines)])
}

fn turn_order(campaign: &Campaign, fight: &Fight) -> AnyView {
    let mut lines = Vec::new();
    for (index, place) in fight.order.iter().enumerate() {
        let members = place.members.iter().filter_map(|&who| campaign.character(who));
        lines.extend(members.map(|creature| line(campaign, creature, index == fight.turn)));
    }
    listing(&format!("Round {}", fight.round), lines)
}

fn line(campaign: &Campaign, creature: &Character, is_up: bool) -> AnyView {
    let mut parts = vec![span("name", creature.name())];
    parts.extend((is_up && !creature.dead).then(|| span("badge good", "Their turn")));
    if creature.monster.is_none() || creature.dead {
        parts.extend(member::badges(campaign, creature));
    } else {
        let is_bloodied = hit_points::is_bloodied(campaign, creature);
        parts.extend(is_bloodied.then(|| span("badge poor", "Bloodied")));
        parts.extend(
            conditions::current(campaign, creature).iter().map(|it| span("badge", it.label())),
        );
    }
    element("li", if is_up { "on-show up" } else { "on-show" }, parts)
}
