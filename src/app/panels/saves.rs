//! The campaigns on this device, their restore points, and the room that they take.

use crate::app::campaigns;
use crate::app::kit::*;
use crate::app::notices::INSTALL_ADVICE;
use crate::browser::device;
use houserules::exchange::restore_points::Copy;
use houserules::exchange::save::Save;
use houserules::exchange::shelf::QUOTA;
use houserules::rules::party::choices::Choose;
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
            if session.revision > 0 { delete(current.id, &current.name) } else { nothing() },
        ],
    )];
    for id in session.shelf.ids().into_iter().filter(|&id| id != current.id) {
        match Save::read(&session.shelf.text(id).unwrap_or_default()) {
            Ok(Save { campaign, .. }) => {
                let buttons = vec![
                    button("Open", act(move || campaigns::open(id))),
                    delete(id, &campaign.name),
                ];
                entries.push(entry(&campaign.name, &summary(&campaign), buttons));
            }
            Err(cause) => {
                let download = button("Download", act(move || campaigns::download_unread(id)));
                let erase = icon_button(
                    Icon::Close,
                    "Erase it",
                    Some(campaigns::offer_to_erase(
                        id,
                        "It cannot be opened, so it could not be brought back.",
                    )),
                );
                entries.push(entry("Cannot be opened", &cause.to_string(), vec![download, erase]));
                entries.extend(session.shelf.points(id).into_iter().map(point));
            }
        }
    }
    let deleted = |Copy { key, label }: Copy| {
        let (erased, name) = (key.clone(), label.clone());
        let buttons = vec![
            button_for("Bring back", &label, act(move || campaigns::bring_back(key.clone()))),
            button_for("Erase", &label, open(move |_| erase(&erased, &name))),
        ];
        entry(&label, "Deleted", buttons)
    };
    entries.extend(session.shelf.deleted().into_iter().map(deleted));
    let buttons = vec![
        button("New campaign", act(campaigns::start_another)),
        button("Duplicate", act(campaigns::duplicate)),
    ];
    card("Campaigns", vec![shelf(entries), row(buttons)])
}

fn erase(key: &str, name: &str) -> Option<Sheet> {
    let key = key.to_string();
    let erase = act(move || {
        store().session.write().shelf.erase_deleted(&key);
        store().close_sheet();
    });
    let warning = styled("warning", "This frees its room, and cannot be undone.");
    Some(Sheet::new(&format!("Erase {name}"), vec![warning]).action("Erase for good", erase))
}

fn rename(page: &mut Page) -> Option<Sheet> {
    let name = page.name("name", "Name", &page.campaign.name.clone());
    let sheet = Sheet::new("Rename the campaign", vec![page.fields("fields type-first")]);
    Some(sheet.action("Save", run(Choose::Name(name))))
}

fn point(Copy { key, label }: Copy) -> AnyView {
    let restore = act(move || campaigns::bring_back(key.clone()));
    entry("Restore point", &label, vec![button_for("Restore", &label, restore)])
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
        shelf(session.shelf.points(session.campaign().id).into_iter().map(point).collect()),
        quiet(
            "Restore points are kept as you play. Restoring adds a copy beside your other \
             campaigns, and replaces nothing.",
        ),
    ];
    card("Backup", parts)
}

pub fn storage() -> AnyView {
    let share = (store().session.read().shelf.used() * 100).div_ceil(QUOTA).min(100) as i32;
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
