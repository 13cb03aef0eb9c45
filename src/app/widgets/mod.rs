//! The kit that screens are composed of. No widget is generic, and each returns an `AnyView`, so
//! every `view!` is compiled once however often it is used.

mod buttons;
mod controls;
mod icons;
mod journal;
mod layout;
mod pictures;
mod terms;

pub use buttons::*;
pub use controls::*;
pub use icons::*;
pub use journal::*;
pub use layout::*;
pub use pictures::*;
pub use terms::*;
