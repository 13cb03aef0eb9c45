//! How big a creature is, and the ways in which it gets about.

use crate::keyed;

keyed! {
    pub enum Size {
        Tiny = "tiny" "Tiny",
        Small = "small" "Small",
        Medium = "medium" "Medium",
        Large = "large" "Large",
        Huge = "huge" "Huge",
        Gargantuan = "gargantuan" "Gargantuan",
    }

    pub enum Movement {
        Walk = "walk" "Walk",
        Swim = "swim" "Swim",
        Climb = "climb" "Climb",
        Fly = "fly" "Fly",
        Burrow = "burrow" "Burrow",
    }
}
