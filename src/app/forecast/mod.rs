//! Playing a fight many times, to see what it would do.

mod findings;
mod forecasting;
pub mod setup;
