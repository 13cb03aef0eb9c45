//! A long list, of which a change draws only the rows that it touches.

use leptos::prelude::*;
use send_wrapper::SendWrapper;
use std::hash::Hash;

type Row<Key, Subject> = (Key, ArcRwSignal<SendWrapper<Subject>>);

/// Each row is drawn from its subject, and not again while that stays equal.
///
/// Only the list follows the store, since Leptos takes time by the square of a signal's followers.
pub fn rows<Key: Copy + Eq + Hash + Send + Sync + 'static, Subject: PartialEq + 'static>(
    subjects: impl Fn() -> Vec<(Key, Subject)> + Send + Sync + 'static,
    draw: fn(&Subject) -> AnyView,
) -> AnyView {
    let all = Memo::new(move |old: Option<&Vec<Row<Key, Subject>>>| {
        let row = |(key, subject): (Key, Subject)| {
            let subject = SendWrapper::new(subject);
            let Some((_, row)) = old.into_iter().flatten().find(|it| it.0 == key) else {
                return (key, ArcRwSignal::new(subject));
            };
            row.maybe_update(|kept| *std::mem::replace(kept, subject) != **kept);
            (key, row.clone())
        };
        Vec::from_iter(subjects().into_iter().map(row))
    });
    let row = move |(_, subject): Row<Key, Subject>| move || subject.with(|it| draw(it));
    view! { <For each=move || all.get() key=|it| it.0 children=row /> }.into_any()
}
