//! From the splash to an open campaign.

use super::{frame, notices};
use crate::app::kit::areas::{Progress, with_a_campaign};
use crate::app::kit::routing::Site;
use crate::app::kit::{campaigns, content, kept_question, offline, saving, store};
use crate::app::widgets::Handler;
use crate::browser;
use leptos::prelude::{ReadUntracked, Set, Write};

pub fn start(site: &'static Site) {
    store::create(site);
    browser::listen("hashchange", store::follow_address);
    browser::listen("resize", store::follow_width);
    browser::hear("houserules-offline", offline::hear);
    // With a campaign to open, the welcome would only flash by.
    if store().session.read_untracked().library.current().is_none() {
        show();
    }

    store::load_for_the_address();
}

fn show() {
    if browser::focus::remove_splash() {
        leptos::mount::mount_to_body(frame::App);
    }
}

/// As the area that opens campaigns comes, or fails to. `assets/rescue.js` hears which.
pub fn follow(progress: Progress) {
    match progress {
        Progress::Here(_) => browser::signal("houserules-loaded"),
        Progress::Failed => browser::signal("houserules-not-loaded"),
        Progress::Unasked | Progress::Coming => return,
    }
    show();
}

pub fn open_campaign(opened: Handler) {
    browser::storage::start_mirror(saving::watcher(), move || {
        store().rules.set(houserules::rules::ALL);
        store().session.write().open_last_played();
        store().content.set(Some(houserules::content::shared()));

        opened();
        listen();
        campaigns::keep_restore_points();
        saving::keep_undo_steps();
        content::follow_the_edition();
        store::resume_first_sheet();
        kept_question::follow();
    });
}

fn listen() {
    browser::storage::on_change(saving::follow_other_tabs);
    browser::listen("pageshow", saving::follow_other_tabs);
    browser::listen("houserules-update-ready", notices::offer_update);
    browser::hear("houserules-scanned", |code| {
        with_a_campaign(move |it| (it.open_code)(code.clone()))()
    });
    browser::hear("houserules-copied", notices::report_copy);
    browser::hear("houserules-awake", notices::report_wake_lock);
    browser::hear("houserules-persisted", |yes| store().is_persistent.set(!yes.is_empty()));
    browser::shortcuts::listen();
}
