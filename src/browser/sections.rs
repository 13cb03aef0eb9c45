//! The folding sections of the open dialog, each known by its summary.

use leptos::prelude::{document, queue_microtask};
use web_sys::Element;

fn all() -> impl Iterator<Item = (String, Element)> {
    let dialog = document().query_selector("dialog").ok().flatten();
    let sections = dialog.map(|it| it.get_elements_by_tag_name("details"));
    (0..).map_while(move |index| {
        let section = sections.as_ref()?.item(index)?;
        Some((section.first_element_child()?.text_content()?, section))
    })
}

pub fn unfolded() -> Vec<String> {
    all().filter(|(_, section)| section.has_attribute("open")).map(|it| it.0).collect()
}

/// Once the dialog has been drawn.
pub fn unfold(summaries: Vec<String>) {
    queue_microtask(move || {
        for (_, section) in all().filter(|(summary, _)| summaries.contains(summary)) {
            _ = section.set_attribute("open", "");
        }
    });
}
