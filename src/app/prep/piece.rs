//! One piece of the adventure, opened to be played.

use super::overview::AT;
use super::part_editor;
use crate::app::fight::{encounter, sidebar};
use crate::app::gear::loot;
use crate::app::health::area;
use crate::app::kit::{Page, Then, go, open, run, run_then};
use crate::app::widgets::{
    block, bullets, button, heading, link, link_button, more, primary, section, span, styled, text,
    unless,
};
use houserules::campaign::adventure::{Part, PartKind};
use houserules::campaign::challenge::Stakes;
use houserules::campaign::fight::Prepared;
use houserules::campaign::inventory::Item;
use houserules::game::PlannedId;
use houserules::rules::checks::challenge::{Close, Closing};
use houserules::rules::combat::prepared::{DeletePrepared, RunPrepared};
use houserules::rules::gear::stash::Hoard;
use houserules::rules::party::adventure::{
    self, ChangeRunningOrder, DeletePart, OrderChange, Piece, PlayPart,
};
use leptos::prelude::AnyView;

/// What is to be read, what can be done with it, and the rarer buttons.
type Opened = (Vec<AnyView>, Vec<AnyView>, Vec<AnyView>);

fn part(page: &Page, part: &Part) -> Opened {
    let id = part.id;
    let afterward =
        vec![Then::HideBareReport, page.then_set(&[(AT, None)]), Then::Reveal(".piece h2".into())];
    let play = run_then(PlayPart { id, sprung: None }, afterward);
    let aloud = unless(part.aloud.is_empty(), || styled("aloud prose", &part.aloud));
    let mut body = vec![aloud, unless(part.notes.is_empty(), || styled("prose", &part.notes))];
    let mut buttons = match part.kind {
        PartKind::Scene | PartKind::Person => vec![primary("Go on", play)],
        PartKind::Trap => {
            // What is read aloud is what they see as it goes off.
            body.reverse();
            body.push(styled("name", &area::in_words(&page.world, &part.hazard)));
            vec![primary("Spring it", open(area::trap(id))), button("They get past it", play)]
        }
        PartKind::Loot => {
            let (things, stock) = (
                Vec::from_iter(part.loot.contents(None).map(Item::counted)),
                open(loot::sheet(Hoard::Part(id))),
            );
            body.push(bullets("facts", &things));
            match things.is_empty() {
                true => vec![primary("Add the loot", stock)],
                false => {
                    vec![primary("Put it in the stash", play), button("Change the loot", stock)]
                }
            }
        }
    };
    buttons.push(button("Edit", open(part_editor::edit(id))));
    (body, buttons, vec![button("Delete", run(DeletePart { id }))])
}

fn fight(page: &Page, fight: &Prepared) -> Opened {
    let id = fight.id;
    let mut body = sidebar::scene(&fight.scene, true);
    body.push(styled("name", &encounter::roster(fight)));
    let is_running =
        page.world.fight.as_ref().is_some_and(|it| it.from.contains(&id) && it.is_running());
    let set_up =
        run_then(RunPrepared { id }, vec![Then::HideReport, Then::Visit("#/encounter".into())]);
    let buttons = match is_running {
        true => vec![primary("Back to the fight", go("#/encounter".into()))],
        false => vec![
            primary("Start the fight", encounter::start(id)),
            button("Set it up", set_up),
            link_button("Forecast", &format!("#/forecast?fights={id}")),
        ],
    };
    (body, buttons, vec![button("Delete", run(DeletePrepared { id }))])
}

fn challenge(id: PlannedId, stakes: &Stakes) -> Opened {
    let words = format!(
        "Each player says how they help, and makes a DC {} check. It takes {} successes.",
        stakes.dc, stakes.target
    );
    let start =
        link("button primary", &format!("#/challenge?id={id}"), vec![text("Run the challenge")]);
    let delete = run(Close { id: id.as_challenge(), closing: Closing::Delete });
    (vec![styled("prose", &words)], vec![start], vec![button("Delete", delete)])
}

pub fn card(page: &Page, piece: &Piece) -> AnyView {
    let (id, order) = (piece.id(), adventure::running_order(&page.world));
    let (body, buttons, mut rare) = match piece {
        Piece::Part(it) => part(page, it),
        Piece::Fight(it) => fight(page, it),
        Piece::Challenge(_, stakes) => challenge(id, stakes),
    };
    // It stays open as it moves.
    let stay = vec![Then::HideReport, page.then_set(&[(AT, Some(&id.to_string()))])];
    let moving =
        |label, change| button(label, run_then(ChangeRunningOrder { id, change }, stay.clone()));
    rare.splice(
        ..0,
        [moving("Move earlier", OrderChange::Earlier), moving("Move later", OrderChange::Later)],
    );
    let place = order.iter().position(|it| it.0 == id).unwrap_or(0) + 1;
    let played = if adventure::is_played(&page.world, id) { " · played" } else { "" };
    let caption =
        span("caption", &format!("{place} of {} · {}{played}", order.len(), piece.kind()));
    let mut parts = vec![block("", vec![caption, heading(piece.name())])];
    parts.extend(body);
    parts.extend([block("row lesser main", buttons), more(rare)]);
    section("result piece", parts)
}
