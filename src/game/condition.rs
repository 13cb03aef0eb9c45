//! The standard conditions.

use crate::keyed;

keyed! {
    /// Timers store a condition's position, so new ones go at the end.
    pub enum Condition {
        Blinded = "blinded" "Blinded",
        Charmed = "charmed" "Charmed",
        Deafened = "deafened" "Deafened",
        Frightened = "frightened" "Frightened",
        Grappled = "grappled" "Grappled",
        Incapacitated = "incapacitated" "Incapacitated",
        Invisible = "invisible" "Invisible",
        Paralyzed = "paralyzed" "Paralyzed",
        Petrified = "petrified" "Petrified",
        Poisoned = "poisoned" "Poisoned",
        Prone = "prone" "Prone",
        Restrained = "restrained" "Restrained",
        Stunned = "stunned" "Stunned",
        Unconscious = "unconscious" "Unconscious",
        Asleep = "asleep" "Asleep",
        Dazed = "dazed" "Dazed",
    }
}
