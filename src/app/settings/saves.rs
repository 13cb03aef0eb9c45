//! The campaigns on this device, their restore points, and the room that they take.

use crate::app::kit::{Page, Sheet, campaigns, open, run, store};
use crate::app::shell::notices::INSTALL_ADVICE;
use crate::app::widgets::{
    Icon, act, button, button_for, card, entry, entry_list, file_button, icon_button, meter,
    paragraph, primary, provided, quiet, row,
};
use crate::browser::device;
use houserules::campaign::Campaign;
use houserules::exchange::library::{Library, Part, QUOTA};
use houserules::exchange::save::Save;
use houserules::exchange::session::Session;
use houserules::game::Id;
use houserules::rules::party::choices::Choose;
use houserules::text::words;
use leptos::prelude::*;

fn summary(campaign: &Campaign) -> String {
    format!("{} · {}", words::count(campaign.characters.len() as i64, "character"), campaign.now)
}

pub fn campaigns() -> AnyView {
    let session = store().session.read();
    let current = session.campaign();
    let delete = |id, name: &str| {
        let label = name.to_string();
        let action = act(move || campaigns::delete(id, label.clone()));
        icon_button(Icon::Close, &format!("Delete {name}"), Some(action))
    };
    let mut entries = vec![entry(
        &current.name,
        &format!("Open now. {}", summary(current)),
        vec![
            button("Rename", open(rename)),
            provided(session.revision > 0, || delete(current.id, &current.name)),
        ],
    )];
    for id in session.library.ids().into_iter().filter(|&id| id != current.id) {
        match Save::read(&session.library.text(id).unwrap_or_default()) {
            Ok(Save { campaign, .. }) => {
                let buttons = vec![
                    button("Open", act(move || campaigns::open(id))),
                    delete(id, &campaign.name),
                ];
                entries.push(entry(&campaign.name, &summary(&campaign), buttons));
            }
            Err(cause) => {
                let download = button("Download", act(move || campaigns::download_unread(id)));
                let erase = campaigns::offer_to_erase(id, Part::Save, "this campaign");
                let erase = icon_button(Icon::Close, "Erase it", Some(erase));
                entries.push(entry("Cannot be opened", &cause.to_string(), vec![download, erase]));
                entries.extend(points(&session.library, id));
            }
        }
    }
    for id in session.library.owners(Part::Deleted) {
        let name = session.library.label(id, Part::Deleted);
        let back = button_for("Bring back", &name, campaigns::bring_back(id, Part::Deleted));
        let erase = button_for("Erase", &name, campaigns::offer_to_erase(id, Part::Deleted, &name));
        entries.push(entry(&name, "Deleted", vec![back, erase]));
    }
    let buttons = vec![
        button("New campaign", campaigns::adding(Session::start_another, None)),
        button("Duplicate", campaigns::adding(Session::duplicate, None)),
    ];
    card("Campaigns", vec![entry_list(entries), row(buttons)])
}

fn rename(page: &mut Page) -> Option<Sheet> {
    let name = page.name("name", "Name", &page.world.name.clone());
    let sheet = page.sheet("Rename the campaign", "fields type-first");
    Some(sheet.action("Save", run(Choose::Name(name))))
}

fn points(library: &Library, id: Id) -> Vec<AnyView> {
    let point = |part| {
        let (label, restore) = (library.label(id, part), campaigns::bring_back(id, part));
        entry("Restore point", &label, vec![button_for("Restore", &label, restore)])
    };
    library.points(id).into_iter().map(Part::Point).map(point).collect()
}

pub fn backup() -> AnyView {
    let session = store().session.read();
    let parts = vec![
        paragraph(
            "Every change is saved in this browser at once. A browser can still clear its \
             storage, so keep a file too.",
        ),
        row(vec![
            primary("Export", act(campaigns::export)),
            file_button("Restore from a file", campaigns::restore),
        ]),
        entry_list(points(&session.library, session.campaign().id)),
        quiet(
            "Restore points are kept as you play. Restoring adds a copy beside your other \
             campaigns, and replaces nothing.",
        ),
    ];
    card("Backup", parts)
}

pub fn storage() -> AnyView {
    let share = (store().session.read().library.used() * 100).div_ceil(QUOTA).min(100) as i32;
    let keeping = match () {
        _ if device::is_an_ios_tab() => INSTALL_ADVICE,
        _ if store().is_persistent.get() => {
            "This browser has agreed to keep it until you clear it."
        }
        _ => {
            "This browser may clear it when the device runs low on space. Installing the app \
             makes that less likely."
        }
    };
    let class = if share > 80 { "meter poor" } else { "meter good" };
    let used = paragraph(&format!("About {share}% of the room is in use."));
    card("Storage", vec![meter(class, share, 100, "Storage meter"), used, quiet(keeping)])
}
