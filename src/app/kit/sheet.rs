//! What a dialog shows: a title, a body and buttons.

use super::SheetAddress;
use crate::app::widgets::Handler;
use leptos::prelude::AnyView;

#[derive(Default)]
pub struct Sheet {
    pub title: String,
    pub body: Vec<AnyView>,
    /// The first is the main one, which Enter also runs. Each says whether it needs the fields.
    pub(super) actions: Vec<(String, Handler, bool)>,
    pub(super) has_no_draft: bool,
    pub(super) on_leave: Option<Handler>,
    pub(super) outer: Option<SheetAddress>,
}

impl Sheet {
    pub fn new(title: &str, body: Vec<AnyView>) -> Self {
        Self { title: title.into(), body, ..Self::default() }
    }

    /// Adds a button that works only once every field can be read.
    pub fn action(mut self, label: &str, action: Handler) -> Self {
        self.actions.push((label.into(), action, true));
        self
    }

    /// Adds a button that has no use for the fields.
    pub fn other(mut self, label: &str, action: Handler) -> Self {
        self.actions.push((label.into(), action, false));
        self
    }

    /// Its inputs are options that must not linger, so it keeps no draft.
    pub fn without_draft(self) -> Self {
        Self { has_no_draft: true, ..self }
    }

    /// It is one step within another sheet, to which its corner and Escape lead back.
    pub fn inside(self, outer: SheetAddress) -> Self {
        Self { outer: Some(outer), ..self }
    }

    /// For a sheet whose changes count however it is closed.
    pub fn on_leave(self, action: Option<Handler>) -> Self {
        Self { on_leave: action, ..self.without_draft() }
    }
}
