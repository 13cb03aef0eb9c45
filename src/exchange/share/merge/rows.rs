//! What the DM is shown of a merge, and how they settle it.

use super::Merger;
use crate::game::TextId;
use crate::keyed;
use crate::text::keyed::Keyed;
use serde::{Deserialize, Serialize};

keyed! {
    pub enum Side {
        Theirs = "theirs" "Player's",
        Mine = "mine" "Yours",
        Both = "both" "Added up",
    }

    pub enum Kind {
        Player = "player" "The player changed",
        Same = "same" "You both recorded",
        Differs = "differs" "For you to settle",
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Choice {
    /// For all that differs and has no choice of its own.
    All(Side),
    /// For the difference with this key.
    One(TextId, Side),
}

#[derive(Debug)]
pub struct Difference {
    /// The same each time that this field differs in this way.
    pub key: TextId,
    pub kind: Kind,
    pub label: String,
    /// As it was handed out, if that is known and is an amount.
    pub was: Option<String>,
    /// What each side would make it, in words. Of `Kind::Same`, `Mine` is once and `Both` twice.
    pub options: Vec<(Side, String)>,
    /// It is a cursed item that is attuned, which the player could not know.
    pub clings: bool,
    pub chosen: Option<Side>,
}

/// What adding up comes to.
pub(super) enum Sum {
    Own(String),
    /// Nothing new, or it is not a thing that adds.
    Like(Side),
}

pub(super) struct Row<'a> {
    pub path: &'a str,
    pub kind: Kind,
    pub label: String,
    pub was: Option<String>,
    pub theirs: String,
    pub mine: String,
    pub sum: Sum,
    pub clings: bool,
}

impl<'a> Row<'a> {
    /// For what cannot be added up.
    pub fn new(path: &'a str, kind: Kind, label: String, [theirs, mine]: [String; 2]) -> Self {
        Self {
            path,
            kind,
            label,
            was: None,
            theirs,
            mine,
            sum: Sum::Like(Side::Mine),
            clings: false,
        }
    }
}

impl Merger<'_> {
    /// Lists it, unless there is nothing to choose, and returns the side to take.
    pub(super) fn decide(&mut self, mut row: Row) -> Side {
        row.clings &= row.kind != Kind::Same;
        if row.clings {
            (row.kind, row.sum) = (Kind::Differs, Sum::Like(Side::Mine));
        }
        let Row { path, kind, label, was, theirs, mine, sum, clings } = row;
        let mut options = vec![(Side::Theirs, theirs), (Side::Mine, mine)];
        options.retain(|(side, _)| kind != Kind::Same || *side == Side::Mine);
        let added = match sum {
            Sum::Own(words) if kind != Kind::Player => {
                options.push((Side::Both, words));
                Side::Both
            }
            Sum::Own(_) => Side::Theirs,
            Sum::Like(side) => side,
        };
        if options.len() == 1 {
            return Side::Mine;
        }

        let key = TextId::of(&format!("{} {path}", kind.key()));
        let own = self.choices.iter().find_map(|choice| match *choice {
            Choice::One(it, side) if it == key => Some(side),
            _ => None,
        });
        let shared = self.choices.iter().find_map(|choice| match *choice {
            Choice::All(side) => Some(side),
            Choice::One(..) => None,
        });
        let usual = match kind {
            Kind::Player => Some(Side::Theirs),
            Kind::Same => Some(Side::Mine),
            Kind::Differs => shared.map(|side| if side == Side::Both { added } else { side }),
        };
        let chosen = own.filter(|&side| options.iter().any(|it| it.0 == side)).or(usual);
        self.differences.push(Difference { key, kind, label, was, options, clings, chosen });
        chosen.unwrap_or(Side::Mine)
    }
}
