//! The interface. A screen is a function from a `Page` to a view, run again whenever the campaign
//! or an input changes; Leptos then patches the DOM in place.

mod address;
mod attempts;
mod campaigns;
mod download;
mod drafts;
mod fields;
mod notices;
mod overlay;
mod page;
mod panels;
mod report;
mod rulebooks;
mod saving;
mod screens;
mod sheets;
mod shell;
mod store;
mod trail;
mod widgets;

use crate::browser;
use download::SecondPart;
use kit::{apply, later, store};
use leptos::prelude::{ReadUntracked, Set, Write};

/// What screens and sheets are written with.
mod kit {
    pub use super::attempts::{
        quietly, run, run_and_close_quietly, run_and_stay, run_quietly, run_then,
    };
    pub(crate) use super::download::{later, when_here};
    pub use super::overlay::{Sheet, open};
    pub use super::page::Page;
    pub use super::store::{Handler, act, go, leaving, store};
    pub use super::widgets::*;
    pub use houserules::campaign::*;
    pub use houserules::content::*;
    pub use houserules::engine::World;
    pub use houserules::game::*;
    pub use houserules::text::keyed::Keyed;
    pub use houserules::text::words::{self, sentence};
    pub use leptos::prelude::AnyView;
    pub use macro_rules_attribute::apply;
}

pub fn start() {
    store::create();
    browser::listen("hashchange", store::follow_address);
    browser::listen("resize", store::follow_width);
    // With a campaign to open, the welcome would only flash by.
    if store().session.read_untracked().library.current().is_none() {
        show();
    }
    browser::listen("houserules-loaded", || {
        store().second_part.set(SecondPart::Here);
        start_saving();
    });
    browser::listen("houserules-not-loaded", || {
        store().second_part.set(SecondPart::Failed);
        store().dismiss_report();
        show();
    });
}

fn show() {
    if browser::focus::remove_splash() {
        leptos::mount::mount_to_body(shell::shell);
    }
}

#[apply(later!)]
fn start_saving() {
    store().rules.set(houserules::rules::ALL);
    browser::hear("houserules-trouble", |trouble| store().trouble.set(trouble));
    browser::storage::start_mirror(saving::recover, finish_starting);
}

#[apply(later!)]
fn finish_starting() {
    store().session.write().open_last_played();
    show();
    browser::listen("houserules-changed", saving::follow_other_tabs);
    browser::listen("pageshow", saving::follow_other_tabs);
    browser::hear("houserules-scanned", screens::receive::open_code);
    browser::hear("houserules-copied", notices::report_copy);
    browser::hear("houserules-awake", notices::report_wake_lock);
    browser::hear("houserules-persisted", |yes| store().is_persistent.set(!yes.is_empty()));
    browser::shortcuts::listen();
    campaigns::keep_restore_points();
    store::load_bestiary();
    browser::watch_for_updates(notices::offer_update);
    trail::resume();
    download::run_waiting_tap();
}
