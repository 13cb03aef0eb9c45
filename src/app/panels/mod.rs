//! Parts of a screen that are large, or that several screens and sheets share.

pub mod breathing;
pub mod findings;
pub mod forewarning;
pub mod inventory;
pub mod member;
pub mod own_state;
pub mod peril;
pub mod removed;
pub mod saves;
pub mod turn_actions;
pub mod turn_order;
pub mod wellbeing;

pub mod difficulty;
pub mod on_their_turn;
pub mod stat_block;
