//! Moving the clock, and what each night brings.

pub mod clock;
pub mod night;
