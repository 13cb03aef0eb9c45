//! What screens are composed of. No widget is generic, and each returns an `AnyView`, so
//! each is compiled once however often it is used.

mod buttons;
mod controls;
mod emblems;
mod handler;
mod icons;
mod journal;
mod layout;
mod pictures;
mod tag;
mod terms;
mod throws;

pub use buttons::{
    button, button_for, chip, icon_button, icon_link, link, link_button, link_for, primary,
    rich_button, shortcut, step_button, styled_button, submit_button, switch, tab_link, tile,
    toggle,
};
pub use controls::{
    Keyboard, TextField, file_button, files_button, group, menu, text_field, with_message,
};
pub use emblems::{emblem, emblem_of, mark};
pub use handler::{Handler, act};
pub use icons::{Icon, icon};
pub use journal::journal_entry;
pub use layout::{
    alert, announced, block, bullets, card, disclosure, element, entry, entry_list, facts, figure,
    focusable_heading, form, heading, headline, item_list, labeled, list_item, live, modal, more,
    nothing, paragraph, provided, quiet, result, row, scrolling, span, stat, styled, subheading,
    table, text, title, tool_title, unless,
};
pub use pictures::{
    alignment_chart, calendar, chance_bar, curve, hp_meter, load_bar, margin_meter, meter, pips,
    qr_code, route,
};
pub use tag::{Keeps, kept, tag};
pub use terms::terms_box;
pub use throws::{faces, medallion};
