//! The engine, tested through its one door. Expected figures come from the rules.

mod breath;
mod challenge;
mod characters;
mod dice;
mod falling;
mod load;
mod playing;
mod properties;
mod rulebook;
mod saving;
mod table;
mod travel;
