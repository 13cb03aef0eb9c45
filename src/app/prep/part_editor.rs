//! Writing a scene, a person, a trap or a hoard.

use crate::app::health::area;
use crate::app::kit::{Page, Sheet, Then, keyed_subject, run_then, sheets};
use houserules::campaign::adventure::{Part, PartKind};
use houserules::game::{Ability, PlannedId, find, limits};
use houserules::rules::party::adventure::SavePart;
use houserules::text::keyed::Keyed;

sheets! {
    pub add(kind: PartKind) = "new-part" => draw_add;
    pub edit(id: PlannedId) = "part" => draw_edit;
}

keyed_subject!(PartKind);

fn draw_add(page: &mut Page, kind: PartKind) -> Option<Sheet> {
    let hazard = (kind == PartKind::Trap).then(|| area::usual(Ability::Dexterity, Some(13), ""));
    Some(draw(page, Part { kind, hazard: hazard.unwrap_or_default(), ..Part::default() }))
}

fn draw_edit(page: &mut Page, id: PlannedId) -> Option<Sheet> {
    let part = find(&page.world.parts, id)?.clone();
    Some(draw(page, part))
}

fn draw(page: &mut Page, mut part: Part) -> Sheet {
    let (name, aloud, notes) = match part.kind {
        PartKind::Person => (
            "Name, as the players know it",
            "How they look, and what they say",
            "What they want, and what they know",
        ),
        PartKind::Trap => (
            "Name, as the recap will have it",
            "To read aloud as it goes off",
            "How to spot it, and how to get past",
        ),
        _ => ("Name, as the recap will have it", "To read aloud", "Your notes"),
    };
    part.name = page.name("name", name, &part.name);
    part.aloud = page.text("aloud", aloud, &part.aloud, limits::PASSAGE_LENGTH);
    part.notes = page.text("notes", notes, &part.notes, limits::PASSAGE_LENGTH);
    if part.kind == PartKind::Trap {
        let old = part.hazard.clone();
        part.hazard = area::hazard_fields(page, &old);
        part.hazard.affliction = area::affliction_fields(page, old.affliction.as_ref());
    }
    let mut afterward = vec![Then::CloseSheet, Then::HideReport];
    afterward.extend((part.id == PlannedId::NONE).then_some(Then::ShowNewestPart));
    page.sheet(part.kind.label(), "fields type-first")
        .action("Save", run_then(SavePart { part }, afterward))
}
