//! What each seat at the table may see. Hand-outs, the display, recaps and phones take it all from here.
//!
//! Each part is built up field by field, so a new field is secret until it is added.

mod journal;
pub mod live;
pub mod offers;
pub mod sheet;
pub mod table;

use crate::campaign::journal::Entry;
use crate::engine::World;
use crate::game::CreatureId;
use crate::rulebook::Rulebook;
use sheet::Sheet;
use table::Table;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Seat {
    Dm,
    /// Whoever plays this character.
    Player(CreatureId),
    /// Anyone who looks at the display or reads a recap.
    Public,
}

/// Its parts are worked out as they are asked for.
pub struct View<'a> {
    seat: Seat,
    world: &'a World,
}

pub fn view_for(seat: Seat, world: &World) -> View<'_> {
    View { seat, world }
}

impl View<'_> {
    pub fn rulebook(&self) -> Rulebook {
        match self.seat {
            Seat::Dm => self.world.rulebook.clone(),
            _ => self.world.rulebook.for_players(),
        }
    }

    /// The seat's own character, if it has one.
    pub fn sheet(&self) -> Option<Sheet> {
        let Seat::Player(who) = self.seat else { return None };
        Some(Sheet::of(self.world, crate::game::find(&self.world.characters, who)?))
    }

    /// It is the same for every seat, since anyone can look at it.
    pub fn table(&self) -> Table {
        Table::of(self.world, &table::as_known(self.world))
    }

    /// What the seat's device shows at a live table. `entries` are the newest of the journal.
    pub fn live(&self, entries: &[Entry]) -> live::LiveView {
        live::Common::of(self.world, entries).for_seat(self.seat)
    }

    /// A `part` of the `whole` journal. A later entry can change what an earlier one shows.
    pub fn journal(&self, part: &[Entry], whole: &[Entry]) -> Vec<Entry> {
        if self.seat == Seat::Dm { part.into() } else { journal::public(part, whole) }
    }
}
