//! What the whole table may see, for a TV or a turned laptop.

use crate::app::health::member;
use crate::app::kit::{Page, store};
use crate::app::tools::{breath, hubs};
use crate::app::widgets::{
    Icon, act, block, card, chip, emblem_of, icon, link, main_heading, nothing, numbered,
    paragraph, quiet, rich_span, route, row, span, styled, styled_item, text, unless,
};
use crate::browser::{device, focus};
use houserules::engine::Tone;
use houserules::text::words;
use houserules::view::table::{FightSight, Place, Side, Sight, Table};
use houserules::view::{Seat, view_for};
use leptos::prelude::*;

pub fn screen(page: &mut Page) -> Vec<AnyView> {
    let leave = link("button plain", "#/table", vec![text("Leave the display")]);
    draw(&view_for(Seat::Public, &page.world).table(), leave)
}

/// `control` goes beside the heading.
pub fn draw(table: &Table, control: AnyView) -> Vec<AnyView> {
    let is_awake = store().is_awake.get();
    let (heading, beside, content) = match &table.fight {
        Some(fight) => {
            let next = fight
                .next
                .as_ref()
                .map_or_else(nothing, |it| styled("verdict", &format!("Next: {it}")));
            (format!("Round {}", fight.round), next, turn_order(fight))
        }
        None => (table.now.to_string(), nothing(), block("display", between_fights(table))),
    };
    let controls = vec![
        chip("Keep the screen awake", is_awake, act(move || device::keep_awake(!is_awake))),
        control,
    ];
    vec![block("marquee", vec![main_heading(&heading), beside, row(controls)]), content]
}

fn between_fights(table: &Table) -> Vec<AnyView> {
    let party = match table.party.is_empty() {
        true => quiet("Characters, fights and journeys appear here as you play."),
        false => numbered("", table.party.iter().map(|it| line(it, &it.name, false)).collect()),
    };
    let mut panels = vec![card("The party", vec![party])];
    panels.extend(table.journey.as_ref().map(|(journey, daily)| {
        let left = paragraph(&hubs::journey_progress(journey, table.units));
        card(&format!("To {}", journey.destination), vec![left, route(journey, *daily)])
    }));
    panels
}

fn class(is_up: bool) -> &'static str {
    if is_up { "on-show up" } else { "on-show" }
}

fn line(creature: &Sight, name: &str, is_up: bool) -> AnyView {
    let badges = [Tone::Good.when(is_up, "Their turn"), creature.badges.clone()].concat();
    let lungs = creature.breath.as_ref().map_or_else(nothing, breath::gauge);
    let emblem = emblem_of(&creature.emblem, Some(creature.side));
    styled_item(class(is_up), vec![emblem, span("name", name), member::badge_list(&badges), lungs])
}

/// Those of a group who look alike share a line.
fn lines_of(place: &Place) -> Vec<AnyView> {
    if place.is_lair {
        let turn = member::badge_list(&Tone::Good.when(place.is_up, "Its turn"));
        let emblem = rich_span("emblem", vec![icon(Icon::Table)]);
        return vec![styled_item(class(place.is_up), vec![emblem, span("name", "Lair"), turn])];
    }
    let mut alike: Vec<(&Sight, i32)> = Vec::new();
    for creature in &place.living {
        let looks_so =
            |it: &Sight| (&it.called, &it.badges) == (&creature.called, &creature.badges);
        match alike.iter_mut().find(|it| looks_so(it.0)) {
            Some((_, count)) => *count += 1,
            None => alike.push((creature, 1)),
        }
    }
    let name = |it: &Sight, count| {
        if count > 1 { format!("{} ×{count}", it.called) } else { it.name.clone() }
    };
    alike.into_iter().map(|(it, count)| line(it, &name(it, count), place.is_up)).collect()
}

fn turn_order(fight: &FightSight) -> AnyView {
    // A phone's screen has to scroll.
    focus::reveal(".on-show.up");
    let lines: Vec<AnyView> = fight.order.iter().flat_map(lines_of).collect();
    // So many rows to each column keep a line about as wide as a name and two badges.
    let columns = (1..).find(|columns| columns * columns * 5 + 3 >= lines.len()).unwrap_or(1);
    let [columns, rows] = [columns, lines.len().div_ceil(columns).max(5)].map(|it| it.to_string());
    let (characters, monsters): (Vec<&Sight>, Vec<&Sight>) =
        fight.dead.iter().partition(|it| matches!(it.side, Side::Party(_)));
    let mut fallen: Vec<String> = characters.iter().map(|it| it.name.clone()).collect();
    fallen.extend((!monsters.is_empty()).then(|| words::count(monsters.len() as i64, "monster")));
    let fallen =
        unless(fallen.is_empty(), || styled("verdict", &format!("Dead: {}", words::list(&fallen))));
    view! {
        <div class="arena">
            <ol style=("--columns", columns) style=("--rows", rows)>{lines}</ol>
            {fallen}
        </div>
    }
    .into_any()
}
