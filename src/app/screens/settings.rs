//! Dice, units, the campaigns on this device, and what the app is.

use crate::app::campaigns;
use crate::app::kit::*;
use houserules::exchange::save::Save;
use houserules::rules::party::table::Choose;
use leptos::prelude::*;

pub fn screen(page: &mut Page) -> Vec<AnyView> {
    let campaign = &page.campaign;
    let roller = |&roller: &Roller| {
        let real = campaign.real_dice.contains(&roller);
        let option =
            |label, wanted| chip(label, real == wanted, run(Choose::RealDice(roller, wanted)));
        group(
            "segments",
            roller.label(),
            vec![option("The app rolls", false), option("Real dice", true)],
        )
    };
    let units =
        |&units: &Units| chip(units.label(), units == campaign.units, run(Choose::Units(units)));
    let backup = vec![
        paragraph(
            "Every change is saved in this browser at once. A browser can still clear its \
             storage, so keep a file too.",
        ),
        row(vec![
            primary("Export", act(campaigns::export)),
            file_button("Restore from a file", campaigns::restore),
        ]),
        quiet("Restoring adds a copy beside your other campaigns, and replaces nothing."),
    ];
    vec![
        title("Settings", vec![]),
        tile(Icon::Rules, "Rulebook", &campaign.rulebook.name(), "#/rulebook"),
        card("Who rolls", Roller::ALL.iter().map(roller).collect()),
        card("Units", vec![labeled("segments", "Units", Units::ALL.iter().map(units).collect())]),
        card("Backup", backup),
        card(
            "Campaigns",
            vec![shelf(), row(vec![button("New campaign", act(campaigns::start_another))])],
        ),
        about(),
    ]
}

fn shelf() -> AnyView {
    let session = store().session.read();
    let line = |name: &str, detail: &str, action| {
        element("li", "", vec![block("", vec![styled("name", name), quiet(detail)]), action])
    };
    let summary = |campaign: &Campaign| {
        format!(
            "{} · {}",
            words::count(campaign.characters.len() as i64, "character"),
            campaign.now
        )
    };
    let current = session.campaign();
    let mut lines = vec![line(
        &current.name,
        &format!("Open now · {}", summary(current)),
        button("Rename", open(rename)),
    )];
    for id in session.shelf.ids().into_iter().filter(|&id| id != current.id) {
        lines.push(match Save::read(&session.shelf.text(id).unwrap_or_default()) {
            Ok(save) => line(
                &save.campaign.name,
                &summary(&save.campaign),
                button("Open", act(move || campaigns::open(id))),
            ),
            Err(cause) => line(
                "Cannot be opened",
                &cause.to_string(),
                button("Download", act(move || campaigns::download_unread(id))),
            ),
        });
    }
    element("ul", "shelf", lines)
}

fn rename(page: &mut Page) -> Option<Sheet> {
    let name = page.name("name", "Name", &page.campaign.name.clone());
    Some(
        Sheet::new("Rename the campaign", vec![page.fields("fields type-first")])
            .action("Save", run(Choose::Name(name))),
    )
}

fn about() -> AnyView {
    let address = |url: &str| link("", url, vec![text(url)]);
    let attribution = vec![
        text(
            "This work includes material from the System Reference Document 5.2.1 by Wizards of \
             the Coast LLC, available at",
        ),
        address("https://www.dndbeyond.com/srd"),
        text(
            ". It is licensed under the Creative Commons Attribution 4.0 International License, \
             available at",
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
    card("About", vec![paragraph(version), element("p", "quiet", attribution)])
}
