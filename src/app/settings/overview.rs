//! Dice, units, the campaigns on this device, and what the app is.

use super::saves;
use crate::app::kit::{Page, run};
use crate::app::party::removed;
use crate::app::widgets::{
    Icon, card, chip, group, link, paragraph, rich_paragraph, text, tile, title,
};
use houserules::campaign::Roller;
use houserules::game::Units;
use houserules::rules::party::choices::Choose;
use houserules::text::keyed::Keyed;
use leptos::prelude::AnyView;

pub fn screen(page: &mut Page) -> Vec<AnyView> {
    let world = &page.world;
    let roller = |&roller: &Roller| {
        let real = world.real_dice.contains(&roller);
        let option =
            |label, wanted| chip(label, real == wanted, run(Choose::RealDice(roller, wanted)));
        let parts = vec![option("The app rolls", false), option("Real dice", true)];
        group("segments", roller.label(), parts)
    };
    let units =
        |&units: &Units| chip(units.label(), units == world.units, run(Choose::Units(units)));
    let role = |label, is_player| {
        chip(label, world.is_player == is_player, run(Choose::Player(is_player)))
    };
    vec![
        title("Settings", vec![]),
        tile(Icon::Rules, "Rulebook", &world.rulebook.name(), "#/rulebook"),
        card("Who rolls", Roller::ALL.iter().map(roller).collect()),
        card(
            "This table",
            vec![
                group("segments", "Units", Units::ALL.iter().map(units).collect()),
                group("segments", "I am", vec![role("The DM", false), role("A player", true)]),
            ],
        ),
        removed::everything(world),
        saves::campaigns(),
        saves::backup(),
        saves::storage(),
        about(),
    ]
}

fn about() -> AnyView {
    let address = |url: &str| link("", url, vec![text(url)]);
    let attribution = vec![
        text(
            "This work includes material from the System Reference Document 5.2.1 by Wizards of \
             the Coast LLC, available at ",
        ),
        address("https://www.dndbeyond.com/srd"),
        text(
            ". It is licensed under the Creative Commons Attribution 4.0 International License, \
             available at ",
        ),
        address("https://creativecommons.org/licenses/by/4.0/legalcode"),
        text("."),
    ];
    let version = concat!(
        "Houserules ",
        env!("CARGO_PKG_VERSION"),
        " is free software under the MIT license. It has no account and no server, and sends \
         nothing anywhere."
    );
    card("About", vec![paragraph(version), rich_paragraph("quiet", attribution)])
}
