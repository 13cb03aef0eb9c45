//! Runs commands under whatever rules it is handed, and has the mechanics that every table shares.

mod answers;
mod apply;
pub mod conditions;
pub mod d20;
pub mod durations;
mod events;
mod formulas;
mod history;
pub mod hit_points;
mod kit;
mod passage;
mod pending_roll;
mod play;
mod preview;
mod rolls;
mod rule;
mod said;
mod state;
pub mod stats;
pub mod statuses;
mod timers;
mod world;

pub use answers::{Answer, Answers, Ask, Question};
pub use apply::{Applied, Command, Halt, Step, apply, refuse};
pub use events::Event;
pub use history::{History, UNDO_STEPS};
pub use passage::{Passage, Table, row, ruling, text};
pub use pending_roll::PendingRoll;
pub use play::{Days, Play, take};
pub use preview::{Preview, Warning};
pub use rolls::{Rolled, overrule};
pub use rule::{Chapter, Rule};
pub use said::{Gravity, Said};
pub use state::{Badge, Register, Tally, Tone};
pub use timers::{TimerKind, coming};
pub use world::World;
