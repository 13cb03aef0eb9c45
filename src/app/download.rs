//! A release comes in two parts. The first draws the welcome and the tools for typed numbers. The
//! second has all that reads or changes a campaign, and follows at once.
//!
//! What only `#[apply(later!)]` functions lead to goes into the second part.

use super::report::ReportKind;
use super::store::{Handler, act, store};
use super::widgets::nothing;
use leptos::prelude::*;
use std::cell::Cell;
use std::task::{Context, Poll, Waker};

#[derive(Clone, Copy, PartialEq)]
pub enum SecondPart {
    Coming,
    Here,
    Failed,
}

thread_local! {
    static WAITING_TAP: Cell<Option<Handler>> = const { Cell::new(None) };
}

/// What a function in the second part gives until that is here. Whatever it was to draw is drawn
/// again then.
pub trait Meanwhile {
    fn meanwhile() -> Self;
}

impl Meanwhile for () {
    fn meanwhile() {}
}

impl Meanwhile for AnyView {
    fn meanwhile() -> Self {
        nothing()
    }
}

impl<T> Meanwhile for Vec<T> {
    fn meanwhile() -> Self {
        Self::new()
    }
}

impl<T> Meanwhile for &[T] {
    fn meanwhile() -> Self {
        &[]
    }
}

macro_rules! later {
    ($(#[$meta:meta])* $visibility:vis fn $name:ident$(<$life:lifetime>)?($($input:ident: $kind:ty),* $(,)?)
        $(-> $output:ty)? $body:block) => {
        $(#[$meta])*
        $visibility fn $name$(<$life>)?($($input: $kind),*) $(-> $output)? {
            // A development build stays in one piece.
            #[cfg_attr(not(debug_assertions), wasm_split_helpers::wasm_split(later))]
            fn $name$(<$life>)?($($input: $kind),*) $(-> $output)? $body

            $crate::app::download::if_here(async {
                let output = $name($($input),*);
                #[cfg(not(debug_assertions))]
                let output = output.await;
                output
            })
        }
    };
}
pub(crate) use later;

/// `wasm_split` makes each call a future, which has nothing to wait for once its part is here.
pub fn if_here<T: Meanwhile>(call: impl Future<Output = T>) -> T {
    if !is_here() {
        store().second_part.track();
        return T::meanwhile();
    }
    let mut call = std::pin::pin!(call);
    loop {
        if let Poll::Ready(output) = call.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            return output;
        }
    }
}

fn is_here() -> bool {
    store().second_part.get_untracked() == SecondPart::Here
}

/// For a button in the first part whose work is in the second. An early tap waits for it.
pub fn when_here(action: impl Fn() + 'static) -> Handler {
    waiting(act(action))
}

fn waiting(action: Handler) -> Handler {
    act(move || {
        if is_here() {
            return action();
        }
        WAITING_TAP.set(Some(action.clone()));
        if store().second_part.get_untracked() == SecondPart::Coming {
            store().tell(ReportKind::Note, "One moment: still loading…".into(), vec![]);
        }
    })
}

pub fn forget_waiting_tap() {
    WAITING_TAP.take();
}

pub fn run_waiting_tap() {
    if let Some(action) = WAITING_TAP.take() {
        store().dismiss_report();
        action();
    }
}
