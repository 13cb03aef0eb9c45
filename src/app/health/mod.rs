//! How a creature is doing, and hurting or helping it.

pub mod afflict;
pub mod area;
pub mod breathing;
pub mod first_aid;
pub mod injury;
pub mod member;
pub mod peril;
pub mod revival;
pub mod stress;
pub mod vitals;
