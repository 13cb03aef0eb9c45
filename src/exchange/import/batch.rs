//! All that one import has found, for the DM to look over before any of it is kept.

use super::Imported;
use super::formats::{self, Found, Originals, Piece};
use super::stat_block::{Doubt, Field, Parts, Place, standard_spell};
use crate::campaign::inventory::Inventory;
use crate::campaign::{Character, Profile, valid_creature};
use crate::content::bestiary::StatBlock;
use crate::content::catalog;
use crate::content::compendium::{Body, Compendium, Kind, Listing, MOST_ENTRIES, Row};
use crate::game::CreatureId;
use crate::game::bounds::{short, unused_name};
use crate::game::language::validity;
use crate::rulebook::Edition;
use crate::rules::gear::naming;
use crate::text::keyed::Keyed;
use crate::text::words;
use std::collections::VecDeque;
use std::rc::Rc;

/// The source of what is pasted, or is all that its file holds.
pub const LOOSE: &str = "Loose entries";

/// A monster, a spell or an item that was found.
pub struct Candidate {
    /// Tells it from the others of its batch.
    pub id: usize,
    pub source: String,
    pub name: String,
    /// Or else why it cannot be kept as it is.
    pub listing: Result<Rc<Listing>, String>,
    /// What a monster was read from, which the DM can correct.
    pub parts: Option<Box<Parts>>,
    doubts: Vec<Doubt>,
    /// The spells that it casts that are not standard, each with the name of what casts it.
    wanted: Vec<(String, String)>,
    /// How many of its traits and actions are left to the DM, in whole or in part.
    pub left_to_the_dm: usize,
}

#[derive(Default)]
pub struct Batch {
    pub characters: Vec<Imported>,
    pub candidates: Vec<Candidate>,
    /// Each with why.
    pub left_out: Vec<(String, String)>,
    /// The spells and items that the app has already.
    pub standard: Vec<String>,
    /// Every candidate that can be kept.
    pub found: Compendium,
    next_id: usize,
}

/// The work of one import, a piece at a time, so that it can show its progress and be canceled.
pub struct Work<'a> {
    /// Each with the name of its file, and whether it is all that the file has.
    pieces: VecDeque<(&'a str, bool, Piece<'a>)>,
    originals: Originals<'a>,
    edition: Option<Edition>,
    pub total: usize,
}

/// "Beasts (2).json" is the same source as "Beasts.json".
fn source_of(file: &str) -> &str {
    let stem = file.rsplit_once('.').map_or(file, |it| it.0);
    let numbered = stem
        .strip_suffix(')')
        .and_then(|it| it.rsplit_once('('))
        .filter(|it| it.1.parse::<u32>().is_ok());
    numbered.map_or(stem, |it| it.0).trim()
}

impl<'a> Work<'a> {
    pub fn new(edition: Option<Edition>) -> Self {
        Self { pieces: VecDeque::new(), originals: Originals::default(), edition, total: 0 }
    }

    /// What is pasted has no name. Add every file before the first step.
    pub fn add(&mut self, name: &'a str, text: &'a str) -> Result<(), String> {
        let pieces = formats::pieces(text, &self.originals, self.edition)?;
        if self.total + pieces.len() > MOST_ENTRIES {
            return Err(format!(
                "One import takes {} entries at most.",
                words::whole(MOST_ENTRIES as i64)
            ));
        }
        let is_alone = pieces.len() == 1;
        self.total += pieces.len();
        self.pieces.extend(pieces.into_iter().map(|it| (name, is_alone, it)));
        Ok(())
    }

    pub fn done(&self) -> usize {
        self.total - self.pieces.len()
    }

    /// Says whether there was anything left to do.
    pub fn step(&mut self, batch: &mut Batch) -> bool {
        let Some((file, is_alone, piece)) = self.pieces.pop_front() else { return false };
        let (source, found) = piece();
        let sources = [source.trim(), if is_alone { "" } else { source_of(file) }];
        let source = short(sources.into_iter().find(|it| !it.is_empty()).unwrap_or(LOOSE));
        found.into_iter().for_each(|it| batch.take(&source, file, it));
        true
    }
}

/// What a backup brings may have been changed by hand.
fn checked(body: Body) -> Result<Body, String> {
    match &body {
        Body::Monster(it) => valid_creature(&it.monster()),
        Body::Spell(it) => validity::activity(it),
        Body::Item(it) => {
            let mut inventory = Inventory::default();
            inventory.add((**it).clone());
            valid_creature(&Character {
                inventory: inventory.into(),
                ..Character::new(CreatureId::NONE, Profile::named("Anyone"))
            })
        }
    }
    .map(|()| body)
}

impl Candidate {
    fn of(source: &str, name: &str, body: Result<Body, String>) -> Self {
        let block = if let Ok(Body::Monster(it)) = &body { &**it } else { &StatBlock::default() };
        let grants =
            block.activities.iter().flat_map(|it| it.casts.iter().map(move |grant| (grant, it)));
        let wanted =
            grants.filter(|it| it.0.written.is_none() && standard_spell(&it.0.spell).is_none());
        let wanted = wanted.map(|(grant, it)| (grant.spell.clone(), it.name.clone())).collect();
        let marks = block
            .attacks
            .iter()
            .map(|it| it.partly)
            .chain(block.activities.iter().map(|it| it.partly));
        let left_to_the_dm = marks.filter(|&it| it).count();
        let listing = body
            .and_then(|it| Listing::new(source, &it).ok_or("It cannot be stored.".into()))
            .map(Rc::new);
        let name = listing.as_ref().map_or(short(name), |it| it.name.clone());
        Self {
            id: 0,
            source: source.into(),
            name,
            listing,
            parts: None,
            doubts: Vec::new(),
            wanted,
            left_to_the_dm,
        }
    }

    pub fn of_a_monster(source: &str, parts: Box<Parts>) -> Self {
        let (body, doubts) = match parts.read() {
            Ok(it) => (Ok(Body::Monster(it.block.into())), it.doubts),
            Err(cause) => (Err(format!("It {cause}.")), Vec::new()),
        };
        let read = Self::of(source, &parts[Field::Name], body);
        Self { doubts, parts: Some(parts), ..read }
    }

    /// A spell is in doubt unless one of these has it.
    pub fn doubts(&self, at_hand: [&Compendium; 2]) -> Vec<Doubt> {
        let missing =
            self.wanted.iter().filter(|it| at_hand.iter().all(|all| all.spell(&it.0).is_none()));
        let missing = Vec::from_iter(missing);
        let doubt = |alike: &[&(String, String)]| {
            let (entries, name) =
                (self.parts.as_ref().map_or(&[][..], |it| &it.entries), &alike[0].1);
            let spells = words::list(&Vec::from_iter(
                alike.iter().map(|it| format!("“{}”", it.0.replace('-', " "))),
            ));
            Doubt {
                at: entries
                    .iter()
                    .position(|it| it.title.starts_with(name))
                    .map_or(Place::Field(Field::Name), Place::Entry),
                why: format!("{name}: it cannot cast {spells} until that is in your library."),
            }
        };
        self.doubts
            .iter()
            .cloned()
            .chain(missing.chunk_by(|one, next| one.1 == next.1).map(doubt))
            .collect()
    }
}

impl Batch {
    pub fn is_empty(&self) -> bool {
        self.mark() == [0; 4]
    }

    fn take(&mut self, source: &str, file: &str, found: Found) {
        let candidate = match found {
            Found::Character(it) => return self.characters.push(*it),
            Found::LeftOut(name, why) => {
                return self
                    .left_out
                    .push((short(if name.is_empty() { file } else { &name }), why));
            }
            Found::Spell(it) if standard_spell(&it.name).is_some() => {
                return self.standard.push(it.name);
            }
            Found::Item(it)
                if catalog::find(&it.name).is_some() || naming::magic(&it.name).is_some() =>
            {
                return self.standard.push(it.name);
            }
            Found::Monster(parts) => Candidate::of_a_monster(source, parts),
            Found::Spell(it) => {
                Candidate::of(source, &it.name, it.read().map(|it| Body::Spell(it.into())))
            }
            Found::Item(it) => {
                Candidate::of(source, &it.name, checked(Body::Item(it.read().into())))
            }
            Found::Kept(body) => Candidate::of(source, file, checked(body)),
        };
        self.add(candidate);
    }

    /// Of two unlike monsters with one name and one source, the second gets a number.
    fn add(&mut self, mut candidate: Candidate) {
        let twin =
            candidate.listing.as_ref().ok().and_then(|it| Some((it, self.found.get(&it.key())?)));
        match (twin, &candidate.listing, candidate.parts.take()) {
            (Some((new, old)), ..) if new.is_the_same_as(old) => return,
            (Some(_), _, Some(mut parts)) => {
                let is_taken = |name: &str| {
                    self.found.named(Kind::Monster, name).any(|it| it.source == candidate.source)
                };
                parts[Field::Name] = unused_name(&candidate.name, &is_taken);
                candidate = Candidate::of_a_monster(&candidate.source, parts);
            }
            (Some(_), ..) => {
                return self
                    .left_out
                    .push((candidate.name, "Another of this name comes before it.".into()));
            }
            (None, Err(why), None) => return self.left_out.push((candidate.name, why.clone())),
            (None, _, parts) => candidate.parts = parts,
        }
        self.found.change(&Vec::from_iter(candidate.listing.iter().map(|it| it.row())));
        self.next_id += 1;
        self.candidates.push(Candidate { id: self.next_id, ..candidate });
    }

    /// How much it has of each thing, for `go_back_to`.
    pub fn mark(&self) -> [usize; 4] {
        [self.characters.len(), self.candidates.len(), self.left_out.len(), self.standard.len()]
    }

    /// Forgets what has been found since.
    pub fn go_back_to(&mut self, [characters, candidates, left_out, standard]: [usize; 4]) {
        let gone = self.candidates.drain(candidates.min(self.candidates.len())..);
        self.found
            .change(&Vec::from_iter(gone.filter_map(|it| Some((it.listing.ok()?.key(), None)))));
        self.characters.truncate(characters);
        self.left_out.truncate(left_out);
        self.standard.truncate(standard);
    }

    pub fn leave_out(&mut self, id: usize) -> Option<Candidate> {
        let gone = self.candidates.extract_if(.., |it| it.id == id).next()?;
        self.found.change(&Vec::from_iter(gone.listing.iter().map(|it| (it.key(), None))));
        Some(gone)
    }

    pub fn correct(&mut self, id: usize, parts: Parts) {
        let Some(old) = self.leave_out(id) else { return };
        // The DM has now seen what its format left unsettled.
        let mut new =
            Candidate::of_a_monster(&old.source, Parts { doubts: Vec::new(), ..parts }.into());
        new.listing.iter_mut().filter_map(Rc::get_mut).for_each(|it| it.is_corrected = true);
        self.add(new);
    }

    /// What keeping it all changes in the library. What is there already, just the same, stays as it is,
    /// and so does what the DM has corrected, while its file is still in doubt.
    pub fn rows(&self, library: &Compendium) -> Result<Vec<Row>, String> {
        let unsettled = self.candidates.iter().filter(|it| !it.doubts.is_empty());
        let unsettled = Vec::from_iter(
            unsettled
                .filter_map(|it| it.listing.as_ref().ok())
                .filter(|it| !it.is_corrected)
                .map(|it| it.key()),
        );
        let is_news = |it: &&Rc<Listing>| {
            let undoes_a_correction = library.get(&it.key()).is_some_and(|old| old.is_corrected)
                && unsettled.contains(&it.key());
            !undoes_a_correction
                && library.named(it.kind, &it.name).all(|old| !old.is_the_same_as(it))
        };
        let rows = Vec::from_iter(self.found.all().filter(is_news).map(|it| it.row()));
        let total =
            library.all().count() + rows.iter().filter(|it| library.get(&it.0).is_none()).count();
        let refusal = format!(
            "The library takes {} entries at most. Remove a source first.",
            words::whole(MOST_ENTRIES as i64)
        );
        Some(rows).filter(|_| total <= MOST_ENTRIES).ok_or(refusal)
    }
}

/// "3 monsters and 1 spell", from how many there are of each kind.
pub fn counted(counts: [usize; 3]) -> String {
    let some = Kind::ALL.iter().zip(counts).filter(|it| it.1 > 0);
    words::list(&Vec::from_iter(some.map(|(kind, count)| words::count(count as i64, kind.key()))))
}
