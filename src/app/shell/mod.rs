//! Starting up, and what surrounds every screen.

mod flaws;
mod frame;
pub mod notices;
pub mod starting;
