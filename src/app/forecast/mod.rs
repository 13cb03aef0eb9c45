//! Playing a fight many times, to see what it would do.

pub mod findings;
mod forecasting;
pub mod setup;
mod tuning;
