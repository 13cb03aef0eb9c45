//! Codes going out: a character to a player and back again, or the table's rules.

use super::receive;
use crate::app::kit::{Page, Then, go, run_quietly, run_then, store};
use crate::app::widgets::{
    Handler, act, block, button, button_for, card, disclosure, entry, entry_list, link,
    link_button, nothing, paragraph, primary, provided, qr_code, quiet, row, scrolling, styled,
    text, title,
};
use crate::browser::{self, address_bar, device, files};
use houserules::campaign::Character;
use houserules::engine::World;
use houserules::exchange::share::handing::{self, HandOut};
use houserules::exchange::share::{Parcel, keeping, link};
use houserules::game::CreatureId;
use leptos::prelude::{AnyView, Read};

pub fn screen(page: &mut Page) -> Vec<AnyView> {
    if let Some(code) = page.raw("code").map(link::extract) {
        return receive::screen(page, &code);
    }
    let world = page.world.clone();

    let number = page.raw("rule").and_then(|it| it.trim().parse::<usize>().ok()?.checked_sub(1));
    if let Some(rule) = number.and_then(|at| world.rulebook.own.get(at)) {
        let advice = "Another DM scans this to add the rule to their own rulebook.";
        return showing(page, &rule.name, advice, &Parcel::of_rule(&world, &rule.key).code());
    }
    if page.raw("who") == Some("rules") {
        let advice = "Scan this to play by our rules. It works without a connection, on any phone \
                      that has opened Houserules before.";
        let name = world.rulebook.name();
        return showing(page, &name, advice, &Parcel::of_rules(&world).code());
    }
    match page.id("who").and_then(|id| world.characters.iter().find(|it| it.id == id)) {
        Some(character) => character_code(page, character),
        None => overview(&world),
    }
}

/// Makes a new code only if the last one is out of date, and shows it.
pub fn hand_over(who: CreatureId) -> Handler {
    let show = vec![Then::HideReport, Then::Visit(format!("#/share?who={who}"))];
    act(move || {
        let world = store().world_now();
        let code = world.character(who).and_then(|it| handing::current_code(&world, it));
        if world.is_player || code.is_some() {
            show.iter().for_each(Then::happen)
        } else {
            run_then(HandOut { who }, show.clone())()
        }
    })
}

fn overview(world: &World) -> Vec<AnyView> {
    let (heading, verb) = match world.is_player {
        true => ("To the DM", "Show the code"),
        false => ("To the players", "Hand out"),
    };
    let line = |character: &Character| {
        let state = match keeping::latest(world, character.id) {
            Some(handout) if !world.is_player && handout.serial == 0 => "With a player".into(),
            _ => character.profile.class_line(),
        };
        let hand = button_for(verb, character.name(), hand_over(character.id));
        entry(character.name(), &state, vec![hand])
    };
    let mut entries: Vec<AnyView> =
        world.characters.iter().filter(|it| it.is_tracked()).map(line).collect();
    entries.push(entry(
        "The rules alone",
        &world.rulebook.name(),
        vec![button_for("Show", "the rules' code", go("#/share?who=rules".into()))],
    ));
    let secrets = match world.is_player {
        true => nothing(),
        false => quiet("Alignment markers, curses, your notes and monsters stay on this device."),
    };
    vec![
        title("Share", vec![]),
        card("Take in a code", vec![receive::ways_in()]),
        card(heading, vec![entry_list(entries), secrets]),
    ]
}

fn character_code(page: &mut Page, character: &Character) -> Vec<AnyView> {
    let (world, name) = (page.world.clone(), character.name());
    if world.is_player {
        let parcel = handing::returning(&world, character, store().session.read().revision);
        let advice = "Have your DM scan this, under Share. They choose which changes to take.";
        return showing(page, name, advice, &parcel.code());
    }
    match handing::current_code(&world, character) {
        Some(code) => {
            let advice =
                "Have the player scan this. It carries the character and the table's rules.";
            showing(page, name, advice, code)
        }
        None => vec![
            title(name, vec![link_button("Done", "#/share")]),
            paragraph("There is no code yet for this character as they now stand."),
            row(vec![primary("Make the code", run_quietly(HandOut { who: character.id }))]),
        ],
    }
}

fn showing(page: &mut Page, name: &str, advice: &str, code: &str) -> Vec<AnyView> {
    let site = address_bar::site();
    let (pieces, address) = (link::qr_codes(&site, code), link::link(&site, code));
    let picture = |(number, piece)| {
        let caption = format!("Code {number} of {}", pieces.len());
        let heading = provided(pieces.len() > 1, || styled("verdict", &caption));
        block("stack", vec![heading, qr_code(piece, &format!("QR code for {name}"))])
    };
    let advice = match pieces.len() {
        0 => "This is too large for QR codes. Send the link or the file.".into(),
        1 => advice.into(),
        count => format!("{advice} Scan all {count}, in any order."),
    };
    let (copied, saved, file_name) = (address.clone(), address.clone(), format!("{name}.code.txt"));
    let others = vec![
        row(vec![
            button("Copy link", act(move || device::copy(&copied))),
            button("Save file", act(move || files::download(&file_name, &saved))),
            button("Print", act(browser::print)),
        ]),
        disclosure("The link", vec![scrolling("The link", styled("code", &address))]),
    ];
    let done = if page.world.is_player { "#/party" } else { "#/share" };
    vec![
        title(name, vec![link("button unprinted", done, vec![text("Done")])]),
        paragraph(&advice),
        block("stack", (1..).zip(&pieces).map(picture).collect()),
        block("stack unprinted", others),
    ]
}
