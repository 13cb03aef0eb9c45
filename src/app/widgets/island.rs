//! A component among things that are drawn again on each change.

use leptos::prelude::*;
use leptos::tachys::reactive_graph::OwnedView;
use leptos::tachys::view::keyed::keyed;
use send_wrapper::SendWrapper;
use std::rc::Rc;

/// Mounts `component` once for each `key`. While the key stays the same, drawing its surroundings
/// again leaves it alone, and it follows the store by its own signals.
pub fn island(key: String, component: Rc<dyn Fn() -> AnyView>) -> AnyView {
    let component = SendWrapper::new(component);
    let mount = move |_, _| {
        // One with no parent, or the next drawing would dispose of its signals.
        let owner = Owner::default();
        (drop, OwnedView::new_with_owner(owner.with(|| untrack(&**component)), owner))
    };
    keyed([key], String::clone, mount).into_any()
}
