//! Who is in the campaign, and the table's own choices.

pub mod advancement;
pub mod adventure;
pub mod away;
pub mod basics;
pub mod choices;
pub mod importing;
pub mod keepers;
pub mod kind_hp;
pub mod own_features;
pub mod prep;
pub mod presets;
pub mod profile;
pub mod ready;
pub mod records;
pub mod restoring;
pub mod roster;
pub mod sample;
pub mod totals;
