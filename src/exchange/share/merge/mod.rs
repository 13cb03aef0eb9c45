//! Three versions of a character: as handed out, the DM's, and the player's. Changes add up.

mod fields;
mod gear;
mod settling;

pub use settling::settle;

use super::{Parcel, secrets};
use crate::exchange::kit::*;

keyed! {
    pub enum Side {
        Theirs = "theirs" "Theirs",
        Mine = "mine" "Yours",
        Both = "both" "Both",
    }
}

/// Something that the player changed.
#[derive(Default)]
pub struct Difference {
    pub label: String,
    /// As it was handed out, if that is known and is an amount.
    pub was: Option<String>,
    /// What each side would make it, in words. `Both` is there only where it means something.
    pub outcomes: Vec<String>,
    /// The DM has changed it too.
    pub is_conflict: bool,
    /// It is a cursed item that is attuned, which the player could not know.
    pub clings: bool,
    /// The app's own, which is settled without a question.
    pub is_bookkeeping: bool,
    /// Both made the same change to the sheet, which is more likely one change than two.
    is_echo: bool,
    pub chosen: Side,
}

/// Notes each difference as it comes to it, and takes the side that was chosen for that one.
struct Merger<'a> {
    world: &'a World,
    sides: &'a [Option<Side>],
    differences: Vec<Difference>,
    shortfalls: Vec<String>,
}

impl<'a> Merger<'a> {
    fn new(world: &'a World, sides: &'a [Option<Side>]) -> Self {
        Self { world, sides, differences: Vec::new(), shortfalls: Vec::new() }
    }

    fn decide(&mut self, difference: Difference) -> Side {
        let likeliest = match () {
            _ if difference.clings => Side::Mine,
            _ if difference.outcomes.len() > 2 && !difference.is_echo => Side::Both,
            _ if difference.is_conflict && !difference.is_bookkeeping => Side::Mine,
            _ => Side::Theirs,
        };
        let chosen = self.sides.get(self.differences.len()).copied().flatten();
        let chosen =
            chosen.filter(|&it| (it as usize) < difference.outcomes.len()).unwrap_or(likeliest);
        self.differences.push(Difference { chosen, ..difference });
        chosen
    }
}

pub struct Merged {
    pub differences: Vec<Difference>,
    /// What was spent twice over, between the two of them.
    pub shortfalls: Vec<String>,
    /// With all of the DM's secrets. It may yet be impossible, until it has been through `settle`.
    pub character: Result<Character, String>,
}

/// Without the handout, whatever differs is a conflict. A difference without a side takes the likeliest.
pub fn merge(
    world: &World,
    handed: Option<&Parcel>,
    mine: &Character,
    returned: &Parcel,
    sides: &[Option<Side>],
) -> Merged {
    let mut base =
        handed.and_then(|it| it.character.as_ref()).map(|it| secrets::without(world, it));
    let theirs = secrets::without(world, returned.character.as_ref().unwrap_or(mine));
    let mut mine = mine.clone();
    if let Some(base) =
        base.as_mut().filter(|_| returned.is_old || handed.is_some_and(|it| it.is_old))
    {
        gear::tell_apart(base.inventory_mut(), mine.inventory_mut(), &theirs.inventory);
    }
    let mut merger = Merger::new(world, sides);
    let sheet = merger.sheet(base.as_ref(), &secrets::without(world, &mine), &theirs);
    let inventory =
        merger.gear(base.as_ref().map(|it| &*it.inventory), &mine.inventory, &theirs.inventory);
    let character =
        tree::read(&sheet).map_err(|error| tree::cause(&error)).map(|mut it: Character| {
            it.inventory = crate::campaign::inventory::Inventory {
                unlisted: it.inventory.unlisted,
                ..inventory
            }
            .into();
            secrets::restore(world, &mut it, &mine);
            it
        });
    Merged { differences: merger.differences, shortfalls: merger.shortfalls, character }
}
