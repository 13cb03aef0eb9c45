//! What a campaign opens with after a break: a few lines, and what is still open.

use super::entries;
use crate::app::kit::{open, run_quietly, store};
use crate::app::widgets::{
    act, block, bullets, button, heading, labeled, nothing, primary, subheading, unless,
};
use crate::browser::device;
use houserules::campaign::journal::Marker;
use houserules::exchange::recap;
use houserules::view::{Seat, view_for};
use leptos::prelude::{AnyView, Write};

const MOST_LINES: usize = 5;

pub fn card() -> AnyView {
    let (world, journal) = (store().world(), entries::recent());
    let sessions = recap::sessions(&journal);
    let Some(last) = recap::last_played(&sessions).filter(|_| !world.is_player) else {
        return nothing();
    };
    // It is there to be read out, so it has only what the players know.
    let lines = recap::highlights(
        &view_for(Seat::Public, &world).journal(sessions[last].entries, &journal),
    );
    let open_ends = recap::still_open(&world);

    let dismiss = act(|| store().session.write().played_at = device::minutes_since_1970());
    let buttons = vec![
        primary("Begin the next session", run_quietly(Marker::Session)),
        button("Whole recap", open(entries::recap())),
        button("Not now", dismiss),
    ];
    let parts = vec![
        heading("Last time"),
        bullets("facts", &lines[lines.len().saturating_sub(MOST_LINES)..]),
        unless(open_ends.is_empty(), || {
            block("stack tight", vec![subheading("Still open"), bullets("facts", &open_ends)])
        }),
        block("row lesser main", buttons),
    ];
    labeled("result", "Last time", parts)
}
