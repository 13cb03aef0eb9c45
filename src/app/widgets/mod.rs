//! The kit that screens are composed of. No widget is generic, and each returns an `AnyView`, so
//! each is compiled once however often it is used.

mod buttons;
mod controls;
mod emblems;
mod icons;
mod journal;
mod layout;
mod pictures;
mod tag;
mod terms;
mod throws;

pub use buttons::*;
pub use controls::*;
pub use emblems::*;
pub use icons::*;
pub use journal::*;
pub use layout::*;
pub use pictures::*;
pub use tag::{Keeps, kept, tag};
pub use terms::*;
pub use throws::*;
