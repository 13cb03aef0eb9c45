//! Characters from other tools' files, each shown before it joins the party.

use super::receive;
use crate::app::kit::store::Candidate;
use crate::app::kit::{Page, Sheet, Then, content, open, run_then, sheets, store};
use crate::app::widgets::{
    act, alert, announced, block, bullets, button, button_for, card, files_button, primary,
    provided, row, stat, styled, subheading, title, unless,
};
use houserules::campaign::Character;
use houserules::content::File;
use houserules::engine::{World, stats};
use houserules::exchange::import::{self, Imported};
use houserules::exchange::save::MOST_BYTES;
use houserules::game::Movement;
use houserules::rulebook::Edition;
use houserules::rules::party::importing::Import;
use houserules::text::keyed::same_word;
use houserules::text::words;
use leptos::prelude::*;

sheets! {
    paste() = "paste-character" => draw_paste;
}

fn take(source: String, text: Result<String, String>) {
    let edition = Some(store().world_now().rulebook.edition());
    store().imports.write().push((source, text.and_then(|text| import::read_for(&text, edition))));
}

fn draw_paste(page: &mut Page) -> Option<Sheet> {
    let pasted = page.text("pasted", "The character's JSON or XML", "", MOST_BYTES);
    let read = act(move || {
        store().close_sheet();
        take("What you pasted".into(), Ok(pasted.clone()));
    });
    Some(page.sheet("Paste a character", "fields type-first").action("Read", read))
}

fn numbers(world: &World, imported: &Imported) -> Vec<AnyView> {
    let profile = &imported.character.profile;
    let vitals = vec![
        stat(&stats::armor_class(world, &imported.character).to_string(), "AC"),
        stat(&world.units.length(profile.speed(Movement::Walk)), "Speed"),
        stat(&imported.passive_perception().to_string(), "Passive Perception"),
    ];
    let mut parts = receive::summary(world, &imported.character, world.units);
    let is_known = world.characters.iter().any(|it| same_word(it.name(), &profile.name));
    parts.push(provided(is_known, || {
        styled(
            "warning",
            "They are in the party already. You will be asked whether to update them.",
        )
    }));
    parts.extend([block("scores", vitals), bullets("facts", &imported.facts(world))]);
    for (heading, lines) in
        [("In doubt", &imported.doubt_lines()), ("Left out or assumed", &imported.notes)]
    {
        if !lines.is_empty() {
            parts.extend([subheading(heading), bullets("facts", lines)]);
        }
    }
    parts
}

pub fn screen(page: &mut Page) -> Vec<AnyView> {
    let candidates = store().imports.read();
    let preview = |(index, (source, reading)): (usize, &Candidate)| {
        let forget = act(move || _ = store().imports.write().remove(index));
        let (heading, mut parts) = match reading {
            Ok(imported) => (imported.character.name(), numbers(&page.world, imported)),
            Err(cause) => (source.as_str(), vec![alert(&format!("Not imported. {cause}"))]),
        };
        parts.push(row(vec![button_for("Leave out", heading, forget)]));
        card(heading, parts)
    };
    let ready: Vec<Character> =
        candidates.iter().filter_map(|(_, it)| Some(it.as_ref().ok()?.character.clone())).collect();
    let label = format!("Add {}", words::count(ready.len() as i64, "character"));
    let finish = vec![Then::ForgetImports, Then::Visit("#/party".into())];
    let add = Vec::from_iter(
        (!ready.is_empty())
            .then(|| primary(&label, run_then(Import { characters: ready }, finish))),
    );
    // A file may name an option as the other edition does.
    let needed =
        [File::Options(Edition::Of2014), File::Options(Edition::Of2024), File::ItemsOf2014];
    let sources = [
        "Foundry: right-click the actor, then Export Data.".into(),
        "D&D Beyond: the JSON of a character, as browser extensions and export tools save it."
            .into(),
        "Fight Club 5: export one character, as XML.".into(),
    ];
    vec![
        title("Import characters", vec![]),
        bullets("facts", &sources),
        content::all_awaited(&needed).unwrap_or_else(|| {
            row(vec![files_button("Choose files", take), button("Paste", open(paste()))])
        }),
        announced(block("stack", candidates.iter().enumerate().map(preview).collect())),
        unless(add.is_empty(), || block("actions pinned", add)),
    ]
}
