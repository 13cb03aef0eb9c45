//! The interface, sorted by what the user does. A screen is a function from a `Page` to a view, run
//! again whenever the campaign or an input changes; Leptos then patches the DOM in place.
//!
//! `widgets`, `kit` and `shell` know none of the other folders, and `routes` and `sheet_list` know
//! them all.

mod actions;
mod downtime;
mod fight;
mod forecast;
mod gear;
mod health;
mod homebrew;
mod importing;
mod journal;
mod kit;
mod library;
mod live;
mod magic;
mod party;
mod prep;
mod routes;
mod rules;
mod settings;
mod sharing;
mod sheet_list;
mod shell;
mod tools;
mod widgets;

pub fn start() {
    shell::starting::start(&routes::SITE);
}
