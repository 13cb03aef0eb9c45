//! This device's preferences and campaigns.

pub mod overview;
mod saves;
