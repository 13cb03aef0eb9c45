//! Starting up, and what surrounds every screen.

mod frame;
pub mod notices;
pub mod starting;
