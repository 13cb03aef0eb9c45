//! The creatures that an effect turns its bearer into, or calls up.

use super::{Formula, OnlyIf};
use crate::game::{CreatureType, Movement, is_default};
use crate::keyed;
use serde::{Deserialize, Serialize};

keyed! {
    /// Whose HP a creature has while it is in another shape.
    pub enum ShapeHp {
        Own = "own" "Their own",
        Shapes = "shapes" "The shape's, with their own put aside",
        Temporary = "temporary" "Their own, and the shape's as temporary HP",
    }
}

sparse! {
    /// The stat blocks that there are to choose from.
    pub struct Beings {
        /// Without any names, all of these types.
        pub named: Vec<String>,
        pub types: Vec<CreatureType>,
        /// The highest challenge rating, in eighths.
        pub most_eighths: Formula,
        /// Each speed that rules one out, with when it does.
        pub without: Vec<(Movement, OnlyIf)>,
    }

    pub struct Shape {
        pub of: Beings,
        pub hp: ShapeHp,
        /// They keep their mental scores, their training and their features.
        pub keeps_mind: bool,
    }

    pub struct Summons {
        pub of: Beings,
        /// If not one.
        pub count: Formula,
        /// Otherwise they act right after their summoner.
        pub rolls_initiative: bool,
    }
}
