//! Characters from other tools' files, each shown before it joins the party.

use crate::app::kit::{Then, run_then, store};
use crate::app::sharing::receive;
use crate::app::widgets::{
    Handler, act, block, bullets, button_for, card, provided, row, stat, styled, subheading,
};
use houserules::engine::{World, stats};
use houserules::exchange::import::Imported;
use houserules::game::Movement;
use houserules::rules::party::importing::Import;
use houserules::text::keyed::same_word;
use leptos::prelude::{AnyView, Read, Write};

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

pub fn previews(world: &World) -> Vec<AnyView> {
    let preview = |(index, imported): (usize, &Imported)| {
        let forget = act(move || _ = store().imports.write().remove(index));
        let (name, mut parts) = (imported.character.name(), numbers(world, imported));
        parts.push(row(vec![button_for("Leave out", name, forget)]));
        card(name, parts)
    };
    store().imports.read().iter().enumerate().map(preview).collect()
}

/// Adds them all to the party. None if there is nobody to add.
pub fn adding(then: Option<Then>) -> Option<Handler> {
    let characters = Vec::from_iter(store().imports.read().iter().map(|it| it.character.clone()));
    let afterward = [Then::ForgetImports].into_iter().chain(then).collect();
    (!characters.is_empty()).then(|| run_then(Import { characters }, afterward))
}
