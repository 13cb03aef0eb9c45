//! The interface. A screen is a function from a `Page` to a view, run again whenever the campaign
//! or an input changes; Leptos then patches the DOM in place.

mod address;
mod areas;
mod attempts;
mod campaigns;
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
mod starting;
mod store;
mod trail;
mod widgets;

pub use starting::start;

/// What screens and sheets are written with.
mod kit {
    pub use super::areas::when_whole;
    pub use super::attempts::{
        quietly, run, run_and_close_quietly, run_and_stay, run_quietly, run_then,
    };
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
}
