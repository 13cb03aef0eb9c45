//! The interface. A screen is a function from a `Page` to a view, run again whenever the campaign
//! or an input changes; Leptos then patches the DOM in place.

mod address;
mod campaigns;
mod fields;
mod notices;
mod overlay;
mod page;
mod rulebooks;
mod screens;
mod sheets;
mod shell;
mod store;
mod widgets;

use crate::browser;
use leptos::prelude::Set;

/// What screens and sheets are written with.
mod kit {
    pub use super::overlay::{Sheet, open};
    pub use super::page::Page;
    pub use super::store::{
        Handler, act, go, leaving, run, run_and_close_quietly, run_and_stay, run_quietly, run_then,
        store,
    };
    pub use super::widgets::*;
    pub use houserules::campaign::*;
    pub use houserules::keyed::Keyed;
    pub use houserules::words;
    pub use leptos::prelude::AnyView;
}

pub fn start() {
    leptos::mount::mount_to_body(|| {
        store::create();
        shell::shell()
    });
    browser::focus::remove_splash();
    browser::listen("hashchange", store::follow_address);
    browser::listen("resize", store::follow_width);
    browser::listen("storage", store::follow_other_tabs);
    browser::listen("pageshow", store::follow_other_tabs);
    browser::hear("houserules-scanned", screens::receive::open_code);
    browser::hear("houserules-copied", notices::report_copy);
    browser::hear("houserules-awake", notices::report_wake_lock);
    browser::hear("houserules-persisted", |yes| store::store().is_persistent.set(!yes.is_empty()));
    browser::shortcuts::listen();
    campaigns::keep_restore_points();
    store::load_bestiary();
    browser::updates::watch(notices::offer_update);
}
