//! A fold whose contents are drawn only while it is open.

use super::block;
use houserules::game::include;
use leptos::prelude::*;
use web_sys::Element;

thread_local!(static OPEN: ArcRwSignal<Vec<String>> = ArcRwSignal::default());

/// `owner` tells it from others with the same summary.
pub fn fold(owner: &str, summary: &str, draw: &mut dyn FnMut() -> Vec<AnyView>) -> AnyView {
    let (key, open) = (format!("{owner}/{summary}"), OPEN.with(Clone::clone));
    let is_open = open.read().contains(&key);
    let follow = move |event: web_sys::Event| {
        let is_open = event_target::<Element>(&event).has_attribute("open");
        open.maybe_update(|all| include(all, key.clone(), is_open));
    };
    view! {
        <details prop:open=is_open on:toggle=follow>
            <summary>{summary.to_string()}</summary>
            {block("stack", if is_open { draw() } else { Vec::new() })}
        </details>
    }
    .into_any()
}
