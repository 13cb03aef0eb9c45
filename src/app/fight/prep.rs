//! What a DM gets ready before the players sit down.

use crate::app::journal::notes;
use crate::app::kit::{Page, Sheet, Then, go, open, run, run_quietly, run_then, sheets};
use crate::app::widgets::{
    Icon, block, button, button_for, card, entry, entry_list, icon_button, link_button, link_for,
    paragraph, provided, quiet, row, span, text, tile, title, toggle,
};
use houserules::rules::combat::prepared::RunPrepared;
use houserules::rules::party::prep::{self, ChangeRunningOrder, NextTable, OrderChange, Planned};
use leptos::prelude::AnyView;

sheets! {
    next_table() = "next-table" => draw_next_table;
}

pub fn screen(page: &mut Page) -> Vec<AnyView> {
    let world = &page.world;
    let order: Vec<AnyView> = prep::running_order(world).iter().enumerate().map(planned).collect();
    let order = match order.is_empty() {
        true => quiet("Fights and challenges that you prepare are listed here, to put in order."),
        false => entry_list(order),
    };
    let prepare = row(vec![
        link_button("Prepare a fight", "#/encounter"),
        link_button("Prepare a challenge", "#/challenge"),
    ]);
    let printed = vec![
        tile(Icon::Party, "Character cards", "One for each character, to print", "#/cards"),
        tile(Icon::Share, "The rules as a code", "Players scan it to join", "#/share?who=rules"),
        tile(Icon::Rules, "Handout", "The house rules, to print", "#/handout"),
    ];
    vec![
        title("Prep", vec![]),
        notes::card_for(world, None),
        card("Running order", vec![order, prepare]),
        block("tiles", printed),
        row(vec![button("Reset for the next table", open(next_table()))]),
    ]
}

fn planned((index, planned): (usize, &Planned)) -> AnyView {
    let Planned { id, ref name, .. } = *planned;
    let (kind, start) = match planned.is_fight {
        false => ("Skill challenge", go(format!("#/challenge?id={id}"))),
        true => (
            "Fight",
            run_then(
                RunPrepared { id: id.as_prepared() },
                vec![Then::HideReport, Then::Visit("#/encounter".into())],
            ),
        ),
    };
    let earlier =
        (index > 0).then(|| run_quietly(ChangeRunningOrder { id, change: OrderChange::Earlier }));
    let done = vec![text("Done"), span("unseen", &format!(" with {name}"))];
    let buttons = vec![
        icon_button(Icon::Up, &format!("Move {name} earlier"), earlier),
        toggle(
            "chip",
            done,
            planned.is_done,
            run_quietly(ChangeRunningOrder { id, change: OrderChange::Tick }),
        ),
        provided(planned.is_fight, || {
            link_for("button plain", "Forecast", name, &format!("#/forecast?fights={id}"))
        }),
        button_for("Run", name, start),
    ];
    entry(&format!("{}. {name}", index + 1), kind, buttons)
}

fn draw_next_table(page: &mut Page) -> Option<Sheet> {
    let keeps_characters = page.switch("keep", "Keep the characters, healed and rested", true);
    let body = vec![
        paragraph(
            "The clock, the fight, the journey, the stash and every tally start afresh. Your \
             rules, notes, journal and all that you prepared stay.",
        ),
        page.fields("fields"),
        quiet(
            "Characters keep their gear and XP as they stand. To start each table from the very \
             same sheets, duplicate the campaign in Settings before the first.",
        ),
    ];
    let sheet = Sheet::new("Reset for the next table", body);
    Some(sheet.action("Reset", run(NextTable { keeps_characters })))
}
