//! How a campaign leaves memory and comes back: the save format, and its place in storage.

pub mod adventure_file;
pub mod archive;
pub mod commands;
mod difference;
mod format_1;
mod format_2;
pub mod import;
pub mod library;
pub mod recap;
mod recovery;
pub mod restore_points;
pub mod rulebook_file;
pub mod save;
pub mod session;
pub mod share;
pub mod stores;
