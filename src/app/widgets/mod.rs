//! What screens are composed of. Each widget returns an `AnyView`, so it is compiled once however
//! often it is used.

mod buttons;
mod controls;
mod emblems;
mod fold;
mod handler;
mod icons;
mod island;
mod journal;
mod layout;
mod pictures;
mod rows;
mod terms;
mod throws;

pub use buttons::{
    button, button_for, chip, icon_button, icon_link, link, link_button, link_for, primary,
    rich_button, shortcut, step_button, styled_button, submit_button, switch, tab_link, tile,
    toggle,
};
pub use controls::{
    Keyboard, TextField, file_button, files_button, group, menu, picture_button, prose_field,
    text_field, with_message,
};
pub use emblems::{emblem, emblem_of, mark};
pub use fold::fold;
pub use handler::{Handler, act};
pub use icons::{Icon, icon};
pub use island::island;
pub use journal::journal_entry;
pub use layout::{
    alert, announced, block, bullets, card, disclosure, entry, entry_list, facts, form, heading,
    headline, item_list, labeled, large, list, list_class, list_item, main_heading, more, nothing,
    numbered, paragraph, provided, quiet, result, rich_heading, rich_paragraph, rich_span, row,
    scrolling, section, span, stat, styled, styled_item, subheading, table, text, title,
    tool_title, unless,
};
pub use pictures::{
    alignment_chart, calendar, chance_bar, curve, hp_meter, load_bar, margin_meter, meter, pips,
    qr_code, route,
};
pub use rows::rows;
pub use terms::terms_box;
pub use throws::{faces, medallion};
