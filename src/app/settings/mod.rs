//! This device's preferences and campaigns.

pub mod overview;
pub mod saves;
