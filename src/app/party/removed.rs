//! What has been removed from the campaign, to bring back.

use crate::app::kit::{Page, Sheet, open, run, run_and_stay, sheets};
use crate::app::widgets::{
    button, button_for, card, disclosure, entry, entry_list, nothing, quiet, row, styled,
};
use houserules::campaign::removed::{Discarded, Removed};
use houserules::engine::World;
use houserules::game::limits;
use houserules::rules::party::restoring::{BringBack, EraseRemoved};
use houserules::text::words;
use leptos::prelude::AnyView;

sheets! {
    erase() = "erase-removed" => draw_erase;
}

/// The latest first.
fn entries(world: &World, says_kind: bool, is_listed: fn(&Removed) -> bool) -> Vec<AnyView> {
    let line = |Discarded { id, thing }: &Discarded| {
        let (name, kind) = thing.label();
        let kind = match thing {
            _ if !says_kind => "",
            Removed::Record(record) => world.register(record).map_or(kind, |it| it.noun),
            _ => kind,
        };
        entry(
            &name,
            kind,
            vec![button_for("Bring back", &name, run_and_stay(BringBack { id: *id }))],
        )
    };
    world.removed.iter().rev().filter(|it| is_listed(&it.thing)).map(line).collect()
}

pub fn characters(world: &World) -> AnyView {
    let entries = entries(world, false, |thing| matches!(thing, Removed::Character(..)));
    if entries.is_empty() {
        return nothing();
    }
    disclosure("Removed characters", vec![entry_list(entries)])
}

pub fn everything(world: &World) -> AnyView {
    if world.removed.is_empty() {
        return nothing();
    }
    let note = format!(
        "The last {} of each kind are kept: characters, gear, monsters, fights, rules and more.",
        limits::REMOVED
    );
    let list = vec![
        entry_list(entries(world, true, |_| true)),
        row(vec![button("Erase them all", open(erase()))]),
    ];
    let summary = words::count(world.removed.len() as i64, "thing") + " to bring back";
    card("Removed", vec![quiet(&note), disclosure(&summary, list)])
}

fn draw_erase(_: &mut Page) -> Option<Sheet> {
    let warning = styled("warning", "This frees their room. After a reload they are gone.");
    Some(Sheet::new("Erase what was removed", vec![warning]).action("Erase", run(EraseRemoved)))
}
