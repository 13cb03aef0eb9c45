//! The campaigns on this device, their restore points, and the room that they take.

use crate::app::kit::saving::in_turn;
use crate::app::kit::{Page, Sheet, campaigns, leaving, open, run, sheets, store};
use crate::app::shell::notices::INSTALL_ADVICE;
use crate::app::widgets::{
    Handler, Icon, act, button, button_for, card, entry, entry_list, file_button, icon_button,
    meter, paragraph, primary, provided, quiet, row, styled,
};
use crate::browser::{device, storage};
use houserules::campaign::Campaign;
use houserules::exchange::library::{Library, Part, QUOTA};
use houserules::exchange::save::Save;
use houserules::exchange::session::Session;
use houserules::game::CampaignId;
use houserules::rules::party::choices::Choose;
use houserules::text::words;
use leptos::prelude::*;

sheets! {
    erase(id: CampaignId, is_deleted: bool) = "erase-campaign" => draw_erase;
    rename() = "rename" => draw_rename;
}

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
            button("Rename", open(rename())),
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
                let erase = offer_to_erase(id, false);
                let erase = icon_button(Icon::Close, "Erase it", Some(erase));
                entries.push(entry("Cannot be opened", &cause.to_string(), vec![download, erase]));
                entries.extend(points(&session.library, id));
            }
        }
    }
    for id in session.library.owners(Part::Deleted) {
        let name = session.library.label(id, Part::Deleted);
        let back = button_for("Bring back", &name, campaigns::bring_back(id, Part::Deleted));
        let erase = button_for("Erase", &name, offer_to_erase(id, true));
        entries.push(entry(&name, "Deleted", vec![back, erase]));
    }
    let buttons = vec![
        button("New campaign", campaigns::adding(Session::start_another, None)),
        button("Duplicate", campaigns::adding(Session::duplicate, None)),
    ];
    card("Campaigns", vec![entry_list(entries), row(buttons)])
}

fn offer_to_erase(id: CampaignId, is_deleted: bool) -> Handler {
    act(move || {
        // Damage since this page loaded may have spared the mirror.
        storage::recheck();
        open(erase(id, is_deleted))();
    })
}

/// A deleted campaign, or else a save that cannot be opened.
fn draw_erase(_: &mut Page, id: CampaignId, is_deleted: bool) -> Option<Sheet> {
    let library = &store().session.read().library;
    let (part, name, label) = match is_deleted {
        true => (Part::Deleted, library.label(id, Part::Deleted), "Erase for good"),
        false => (Part::Save, "this campaign".into(), "Download it, then erase"),
    };
    if !is_deleted && library.open(id, part).is_ok() {
        let news = paragraph("This browser's second copy was sound, and has taken its place.");
        return Some(Sheet::new("Nothing to erase", vec![news]));
    }
    let erase = act(move || {
        in_turn(Box::new(move |session| {
            if !is_deleted {
                campaigns::download_unread(id);
            }
            session.library.erase(id, part);
            Some(leaving())
        }))
    });
    let warning = styled("warning", "This frees its room, and cannot be undone.");
    let sheet = Sheet::new(&format!("Erase {name}"), vec![warning]).action(label, erase);
    library.owners(part).contains(&id).then_some(sheet)
}

fn draw_rename(page: &mut Page) -> Option<Sheet> {
    let name = page.name("name", "Name", &page.world.name.clone());
    let sheet = page.sheet("Rename the campaign", "fields type-first");
    Some(sheet.action("Save", run(Choose::Name(name))))
}

fn points(library: &Library, id: CampaignId) -> Vec<AnyView> {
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
