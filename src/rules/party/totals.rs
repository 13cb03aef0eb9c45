//! What the reference says of a character's choices, and of the numbers that follow from them.

use crate::engine::{Chapter, Rule};
use crate::passages;

pub static RULE: Rule = Rule {
    id: "choices",
    name: "Species, subclasses and feats",
    chapter: Chapter::Basics,
    tool: Some("pregen"),
    passages: passages! {
        text "A character has the features of their classes, subclass, species, background and \
            feats. One from another book is kept by its name, and can be given its workings as a \
            feature of the character's own.",
        text "AC, maximum HP and speed are worked out from those features and from what is worn, \
            unless a number has been typed. A typed one stands, and moves only by what a new level \
            or a change of armor adds.",
        ruling "The scores on a sheet are final, so picking a species or a background does not raise \
            them. A ready character's scores have those increases in them.",
    },
    ..Rule::BASE
};
