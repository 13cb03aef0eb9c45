//! The most that a campaign takes, each well above real use. `docs/formats.md` lists them.

use super::{Feet, Money, Weight};

pub const NAME_LENGTH: usize = 80;
pub const TEXT_LENGTH: usize = 1000;
/// The DM's notes, or an entry typed into the journal.
pub const NOTES_LENGTH: usize = 20_000;
/// What is read aloud in one part of an adventure, its notes, or the text of an action or a spell.
pub const PASSAGE_LENGTH: usize = 5000;
pub const PARTS: usize = 200;
/// How long a hazard's condition can be timed: a week.
pub const MINUTES: i32 = 10_080;
pub const RECENT_TAGS: usize = 8;
/// In base 64.
pub const PORTRAIT_LENGTH: usize = 16_000;
pub const CHARACTERS: usize = 40;
pub const CLASSES: usize = 13;
/// Tool proficiencies, or flat bonuses, of one character.
pub const LIST: usize = 50;
/// With the traits and actions of their own, of one creature.
pub const SPELLS: usize = 500;
pub const LEVEL: i32 = 99;
pub const SCORE: i32 = 99;
pub const ARMOR_CLASS: i32 = 99;
pub const HIT_POINTS: i32 = 9999;
/// A bonus either way, or a DC.
pub const MODIFIER: i32 = 99;
pub const XP: i32 = 99_999_999;
pub const SPEED: Feet = Feet(1000);
pub const HEIGHT: Feet = Feet(100_000);
pub const DISTANCE: Feet = Feet::miles(100_000);
pub const ITEMS: usize = 1000;
pub const NESTING: usize = 10;
pub const QUANTITY: i32 = 9_999_999;
pub const WEIGHT: Weight = Weight::pounds(100_000);
pub const VALUE: Money = Money::gold(10_000_000);
pub const CHALLENGES: usize = 100;
pub const CHALLENGE_TARGET: i32 = 50;
pub const DAYS_PER_ADVANCE: i32 = 1000;
pub const JOURNEY_DAYS: usize = 1000;
pub const LAST_DAY: i32 = 1_000_000;
/// In one fight.
pub const MONSTERS: usize = 200;
pub const PREPARED_FIGHTS: usize = 100;
pub const OWN_MONSTERS: usize = 200;
/// Kinds of monster that a character has rolled lore for. The oldest is forgotten first.
pub const LORE: usize = 500;
/// Lines of one ledger. The oldest goes first, and stays in the journal.
pub const LEDGER: usize = 100;
/// On one creature.
pub const TALLIES: usize = 5000;
pub const OWN_RULINGS: usize = 200;
/// Of each kind of thing. The oldest goes first.
pub const REMOVED: usize = 20;
pub const TABLE_DIE: i32 = 1000;
pub const TABLE_ROWS: usize = 100;
/// Of one row or one trigger.
pub const ACTIONS: usize = 10;

/// The highest level that a rulebook can make the fatal one.
pub const EXHAUSTION: i32 = 21;
/// Of one healer's kit.
pub const KIT_USES: i32 = 10;
