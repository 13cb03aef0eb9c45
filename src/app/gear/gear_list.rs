//! A pasted list of gear, shown as it was understood.

use crate::app::kit::{Page, Sheet, run, sheets};
use crate::app::widgets::{block, paragraph, quiet, styled};
use houserules::campaign::inventory;
use houserules::exchange::import::list::{self, AddList, Reading};
use houserules::game::{CreatureId, Units, limits};
use leptos::prelude::AnyView;

sheets! {
    pub sheet(who: CreatureId) = "paste-gear" => draw;
}

pub fn understood(readings: &[Reading], units: Units) -> AnyView {
    let weighed = |item: &inventory::Item| {
        let is_magic = item.magic.rarity.is_some() || item.magic.scroll.is_some();
        let (weight, kind) =
            (item.weight * item.quantity, if is_magic { "magic item, " } else { "" });
        paragraph(&format!("{}: {kind}{}", item.counted(), units.weight(weight)))
    };
    let line = |reading: &Reading| match reading {
        Reading::Standard(ware, quantity) => weighed(&ware.item(*quantity)),
        Reading::Own(item) if item.kind == inventory::ItemKind::Coins => paragraph(&item.counted()),
        Reading::Own(item) => weighed(item),
        Reading::Weightless(item) => {
            styled("warning", &format!("{}: no weight given, so it counts as none", item.counted()))
        }
        Reading::Unread(line) => styled("warning", &format!("Left out: {line}")),
    };
    block("", readings.iter().map(line).collect())
}

fn draw(page: &mut Page, who: CreatureId) -> Option<Sheet> {
    let units = page.world.units;
    let pasted = page.text("list", "One item to a line", "", limits::NOTES_LENGTH);
    let readings = list::read(&pasted, units).unwrap_or_else(|cause| {
        page.complain("The list", &cause);
        Vec::new()
    });
    let understood = match readings.is_empty() {
        true => quiet("Such as “2x Torch”, “Rope (50 ft), 10 lb”, or rows from a spreadsheet."),
        false => understood(&readings, units),
    };
    let sheet = Sheet::new("Paste a list", vec![page.fields("fields type-first"), understood]);
    Some(match readings.iter().all(|reading| matches!(reading, Reading::Unread(_))) {
        true => sheet,
        false => sheet.action("Add", run(AddList { who, lines: readings })),
    })
}
