//! What every screen is built on: the store, pages and fields, sheets, commands and loading.

mod address;
mod afterward;
pub mod areas;
pub mod attempts;
pub mod campaigns;
pub mod content;
pub mod dialog;
mod drafts;
pub mod fields;
pub mod forewarning;
pub mod kept_question;
pub mod library;
pub mod offline;
pub mod open_sheet;
pub mod page;
pub mod question;
pub mod report;
pub mod routing;
pub mod saving;
mod sheet;
mod sheet_address;
pub mod store;

pub use afterward::Then;
pub use attempts::{run, run_and_close_quietly, run_and_stay, run_quietly, run_then};
pub use fields::{Choice, choices, condition_choices, party_choices};
pub use page::{Page, RuleLink};
pub use report::ReportKind;
pub use sheet::Sheet;
pub use sheet_address::{SheetAddress, SheetKind, Subject, open, open_with};
pub(crate) use sheet_address::{keyed_subject, sheets};
pub use store::{go, leaving, store};
