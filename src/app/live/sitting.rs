//! Running this device's `Guest`, for as long as its seat is on the screen.

use super::line::Line;
use crate::app::kit::report::Report;
use crate::app::kit::{ReportKind, campaigns, leaving, store};
use crate::app::widgets::{Handler, act};
use crate::browser::device::millis_since_1970 as now;
use crate::browser::socket::Heard;
use crate::browser::{self, address_bar, memory::Memory};
use houserules::live::guest::{Guest, News, Standing};
use houserules::live::invitation::Invitation;
use houserules::live::link::Fault;
use houserules::live::messages::Asks;
use leptos::prelude::{ArcTrigger, Notify, ReadUntracked, Track, set_timeout, untrack};
use std::cell::RefCell;

const KEY: &str = "houserules-live:seat";

#[derive(Default)]
pub struct Sitting {
    pub guest: Option<Guest>,
    line: Option<Line>,
    /// It has heard something since it was last stored.
    is_ahead: bool,
    /// As the screen last showed it.
    state: (bool, String),
}

thread_local! {
    static SITTING: RefCell<Sitting> = RefCell::new(Sitting { guest: Memory::Device.recall(KEY), ..Sitting::default() });
    static CHANGES: ArcTrigger = ArcTrigger::new();
}

pub fn read<T>(look: impl FnOnce(&Sitting) -> T) -> T {
    CHANGES.with(Track::track);
    SITTING.with_borrow(look)
}

fn with<T>(work: impl FnOnce(&mut Sitting) -> T) -> T {
    untrack(|| SITTING.with_borrow_mut(work))
}

impl Sitting {
    /// Whether it is live, and that or the reason in words.
    pub fn state(&self) -> (bool, String) {
        let Some(guest) = &self.guest else { return (false, String::new()) };
        let (is_open, fault) =
            self.line.as_ref().map_or((false, None), |it| (it.is_open(), it.fault.as_ref()));
        let since = |at| {
            if at > 0 { format!(" since {}", browser::device::time_of(at)) } else { String::new() }
        };
        let words = match guest.standing(now()) {
            Standing::Live if is_open => return (true, "Live".into()),
            Standing::Revoked => {
                "The DM has taken this seat back. Ask for a new invitation.".into()
            }
            Standing::Unlike { is_newer: true } => {
                "The DM has a newer Houserules. Reload to update yours.".into()
            }
            Standing::Unlike { .. } => {
                "The DM has an older Houserules, and needs to reload.".into()
            }
            Standing::Ended => {
                "The DM has ended the table. This comes back when they go live.".into()
            }
            _ if fault == Some(&Fault::Refused) => {
                "The relay refuses this invitation. Ask for a new one.".into()
            }
            _ if fault.is_some() => format!("Reconnecting: no word{}.", since(guest.heard_at)),
            Standing::Away(at) if is_open && at > 0 => {
                format!("The DM's device is away{}.", since(at))
            }
            Standing::Away(_) if is_open => {
                "Waiting for the DM's device. If they are live, ask for a new invitation.".into()
            }
            _ => "Connecting.".into(),
        };
        (false, words)
    }

    fn store(&self) {
        match &self.guest {
            Some(guest) => _ = Memory::Device.remember(KEY, guest),
            None => Memory::Device.forget(KEY),
        }
    }
}

pub fn change(work: impl FnOnce(&mut Option<Guest>)) {
    with(|it| {
        work(&mut it.guest);
        it.store();
    });
    CHANGES.with(Notify::notify);
    pump();
}

/// The same invitation again changes nothing.
pub fn join(invitation: Invitation) {
    change(|guest| {
        *guest =
            guest.take().filter(|it| it.invitation == invitation).or(Some(Guest::new(invitation)))
    });
}

/// What cannot be sent now is refused, and never kept to surprise anyone later.
pub fn asking(label: &str, asks: impl Fn(&Guest) -> Option<Asks> + 'static) -> Handler {
    let label = label.to_string();
    act(move || {
        let (is_live, state) = with(|it| it.state());
        let mut is_taken = false;
        change(|guest| {
            let Some((asks, guest)) = guest.as_ref().and_then(&asks).zip(guest.as_mut()) else {
                return;
            };
            is_taken = is_live && guest.request(asks, &label, browser::random_seed().cast_signed());
        });
        match is_taken {
            true => leaving()(),
            false if is_live => store().tell(
                ReportKind::Refused,
                "Not sent: the last one is still on its way.".into(),
                vec![],
            ),
            false => store().tell(ReportKind::Refused, format!("Not sent. {state}"), vec![]),
        }
    })
}

/// Apart from hearing, so that storing a view never holds up drawing it.
pub fn keep() {
    with(|it| std::mem::take(&mut it.is_ahead).then(|| it.store()));
}

pub fn reconnect() {
    with(|it| it.line.iter_mut().for_each(Line::start_again));
}

fn report(News { label, outcome }: News) {
    match outcome {
        Ok(lines) => {
            let report = Report::new(ReportKind::Note, format!("Done: {label}"), lines);
            store().show(Report { is_unfolded: report.lines.len() > 1, ..report });
        }
        Err(cause) => {
            store().tell(ReportKind::Refused, format!("Not done: {label}. {cause}"), vec![])
        }
    }
}

fn hear(heard: Heard) {
    let has_changed = with(|it| {
        let (line, guest) = it.line.as_mut().zip(it.guest.as_mut())?;
        let mark = |it: &Guest| (it.view, it.progress(), it.update.is_some());
        let moment = |it: &Guest| it.update.as_ref().map(|it| it.view.table.moment());
        let (before, messages) = ((mark(guest), moment(guest)), line.take(heard));
        messages.iter().for_each(|(_, bytes)| guest.hear(bytes, now()));

        if before.1 != moment(guest) {
            store().dismiss_report();
        }
        std::mem::take(&mut guest.news).into_iter().for_each(report);
        let has_changed = before.0 != mark(guest);
        it.is_ahead |= !messages.is_empty();
        Some(has_changed)
    });
    if has_changed == Some(true) {
        CHANGES.with(Notify::notify);
    }
    pump();
}

pub fn pump() {
    let file = with(|it| {
        let is_on_screen = *store().route.read_untracked() == "seat";
        let guest =
            it.guest.as_mut().filter(|it| is_on_screen && it.standing(now()) != Standing::Revoked);
        it.line.take_if(|line| guest.as_ref().is_none_or(|it| it.invitation.relay != line.relay));
        let guest = guest?;
        let line = it.line.get_or_insert_with(|| Line::new(guest.invitation.relay.clone(), hear));
        line.tend(vec![guest.topic()]);
        if line.has_just_opened() {
            guest.greet_again();
        }
        if line.is_open() {
            line.send(guest.posts(now(), browser::fill_at_random));
        }
        guest.whole_file()
    });
    let state = with(|it| it.state());
    if with(|it| std::mem::replace(&mut it.state, state.clone())) != state {
        CHANGES.with(Notify::notify);
    }
    if let Some(file) = file {
        change(|guest| *guest = None);
        address_bar::visit("#/party");
        set_timeout(|| campaigns::restore(Ok(file)), std::time::Duration::ZERO);
    }
}
