//! What every screen is built on: the store, pages and fields, sheets, commands and loading.

mod address;
pub mod areas;
pub mod attempts;
pub mod campaigns;
pub mod content;
mod drafts;
pub mod fields;
pub mod forewarning;
pub mod offline;
pub mod overlay;
pub mod page;
mod question;
pub mod report;
pub mod routing;
pub mod saving;
pub mod store;
pub mod trail;

pub use attempts::{quietly, run, run_and_close_quietly, run_and_stay, run_quietly, run_then};
pub use fields::{Choice, choices, condition_choices, party_choices};
pub use overlay::{Sheet, open};
pub use page::{Page, RuleLink};
pub use report::ReportKind;
pub use store::{go, leaving, store};
