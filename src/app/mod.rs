//! The interface. A screen is a function from a `Page` to a view, run again whenever the campaign
//! or an input changes; Leptos then patches the DOM in place.

mod address;
mod areas;
mod attempts;
pub(crate) mod campaigns;
mod content;
mod drafts;
mod fields;
mod forecasting;
mod kit;
mod notices;
mod offline;
mod overlay;
mod page;
mod panels;
mod report;
mod routes;
mod routing;
mod rulebooks;
mod saving;
mod screens;
mod sheets;
mod shell;
mod starting;
mod store;
mod trail;
mod widgets;

pub fn start() {
    starting::start(&routes::SITE);
}
