//! The journey under way, a day at a time.

use super::{plan, travel};
use crate::app::kit::{Page, RuleLink, Sheet, Then, forewarning, open, run, run_then, sheets};
use crate::app::widgets::{
    block, button, large, link_button, paragraph, primary, provided, quiet, route, row, title,
};
use houserules::campaign::journey::{Pace, Plan};
use houserules::game::{Feet, Seconds};
use houserules::rules::exploration::journey::{EndJourney, MakeCamp, TravelDay, next_morning};
use houserules::rules::exploration::pace::{self, Rate};
use houserules::rules::rest::sleep;
use houserules::text::words;
use leptos::prelude::AnyView;

sheets! {
    planning() = "journey" => draw_planning;
}

/// The journey under way, or else a new one.
fn draw_planning(page: &mut Page) -> Option<Sheet> {
    let new = || plan::draft(Feet::miles(72), Plan::on_foot(Pace::Normal), page.world.party_ids());
    plan::sheet(page, &page.world.journey.clone().unwrap_or_else(new))
}

pub fn screen(page: &mut Page) -> Vec<AnyView> {
    let world = page.world.clone();
    let units = world.units;
    let Some(journey) = &world.journey else {
        return vec![
            title("Journey", vec![]),
            paragraph(
                "Each day on the road moves the clock, and calls for the saves and exhaustion \
                 that it brings.",
            ),
            row(vec![
                primary("Plan a journey", open(planning())),
                link_button("Travel calculator", "#/travel"),
            ]),
        ];
    };
    let morning = next_morning(&world);
    let rate = Rate::of(&morning, &journey.plan, &journey.travelers);
    let covered =
        format!("{} of {}", units.distance(journey.covered()), units.distance(journey.distance));
    let mut answer = match journey.has_arrived() {
        true => vec![
            large("Arrived"),
            paragraph(&format!(
                "{covered}, in {}.",
                words::count(journey.days.len() as i64, "day")
            )),
        ],
        false => vec![
            large(&format!("{} to go", units.distance(journey.remaining()))),
            paragraph(&format!(
                "{covered} covered. About {} more.",
                travel::duration(&rate, journey.remaining())
            )),
        ],
    };
    answer.push(route(journey, rate.daily()));

    let (day, needs_camp) = (journey.days.len() + 1, journey.set_out.is_some());
    let (can_stay_up, end) = (needs_camp && !journey.has_arrived(), run(EndJourney));
    let show_progress = vec![Then::Reveal("main h1".into())];
    let mut others = Vec::new();
    let main = if journey.has_arrived() {
        primary("Finish the journey", end)
    } else {
        let hours_a_day = (rate.next_day(journey.remaining()).0 / Seconds::HOUR.0) as i32;
        let ahead = Plan { hours_a_day, ..journey.plan.clone() };
        let travelers = morning.party().filter(|it| journey.travelers.contains(&it.id));
        let marched = travelers.map(|it| it.health.marched).max().unwrap_or_default();
        answer.extend(travel::consequences(&morning, &ahead, &rate, &journey.travelers, marched));
        answer.push(travel::outlook(&morning, &journey.plan, &journey.travelers));
        answer.push(forewarning::before(&world, &TravelDay { after_resting: true }));
        let change = open(planning());
        others.extend([button("Change the plan", change), button("Give up", end)]);
        if needs_camp {
            others.insert(
                0,
                button(
                    &format!("Stay up, then travel day {day}"),
                    run_then(TravelDay { after_resting: false }, show_progress.clone()),
                ),
            );
        }
        let label = if needs_camp {
            format!("Camp, then travel day {day}")
        } else {
            format!("Travel day {day}")
        };
        primary(&label, run_then(TravelDay { after_resting: true }, show_progress.clone()))
    };
    if needs_camp {
        others.insert(0, button("Make camp", run_then(MakeCamp, show_progress.clone())));
    }
    vec![
        title(&format!("To {}", journey.destination), vec![]),
        page.result(Some(RuleLink::to(&pace::RULE)), answer),
        block("actions pinned", vec![main]),
        row(others),
        provided(can_stay_up && world.rulebook.is_on(&sleep::WEARIES), || {
            quiet("Staying up brings more saves against exhaustion, each harder than the last.")
        }),
        travel::ground(page, &journey.plan, &journey.travelers),
    ]
}
