//! How a creature is doing, and hurting or helping it.

pub mod breathing;
mod first_aid;
pub mod injury;
pub mod member;
pub mod peril;
mod revival;
pub mod stress;
pub mod vitals;
