//! The device's library: the monsters, spells and items that its DM has imported. It is no part of
//! any campaign, which takes a whole copy of whatever it uses.

use super::bestiary::{StatBlock, Wanted};
use crate::campaign::Character;
use crate::campaign::inventory::Item;
use crate::game::CreatureType;
use crate::game::language::Activity;
use crate::text::keyed::{Keyed, exactly};
use crate::text::search::{Query, plain};
use crate::text::{tree, words};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::rc::Rc;

/// In all. Each is held in memory, at a few kB.
pub const MOST_ENTRIES: usize = 20_000;

crate::keyed! {
    pub enum Kind {
        Monster = "monster" "Monster",
        Spell = "spell" "Spell",
        Item = "item" "Item",
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Body {
    Monster(Box<StatBlock>),
    Spell(Rc<Activity>),
    Item(Box<Item>),
}

/// What lists need of an entry. The rest stays JSON until it is used, so thousands load quickly.
#[derive(Debug, PartialEq)]
pub struct Listing {
    pub kind: Kind,
    pub source: String,
    pub name: String,
    pub summary: String,
    /// These three are of a monster.
    pub challenge: String,
    pub creature_type: CreatureType,
    pub casts_spells: bool,
    /// The DM has corrected what was read.
    pub is_corrected: bool,
    /// Its name and type, ready to be searched.
    searched: String,
    json: String,
}

/// A key and its text, which is `None` to remove it.
pub type Row = (String, Option<String>);

impl Listing {
    pub fn new(source: &str, body: &Body) -> Option<Self> {
        let (kind, name, summary) = match body {
            Body::Monster(it) => (Kind::Monster, &it.name, it.summary()),
            Body::Spell(it) if it.level == 0 => (Kind::Spell, &it.name, "Cantrip".into()),
            Body::Spell(it) => (Kind::Spell, &it.name, format!("Level {} spell", it.level)),
            Body::Item(it) => (
                Kind::Item,
                &it.name,
                it.magic.rarity.map_or("Item".into(), |it| format!("{} item", it.label())),
            ),
        };
        let monster = if let Body::Monster(it) = body { &**it } else { &StatBlock::default() };
        let casts = if monster.casts_spells() { "casts" } else { "" };
        let fields =
            [kind.key(), source, name, &summary, &monster.cr, monster.creature_type.key(), casts]
                .map(|it| it.replace('\t', " "));
        Self::read(&format!("{}\t{}", fields.join("\t"), tree::write(body)))
    }

    /// From the text of its row.
    pub fn read(text: &str) -> Option<Self> {
        let [kind, source, name, summary, challenge, creature_type, flags, json] =
            Vec::from_iter(text.splitn(8, '\t')).try_into().ok()?;
        let kind = exactly(kind)?;
        Some(Self {
            kind,
            source: source.into(),
            name: name.into(),
            summary: summary.into(),
            challenge: challenge.into(),
            creature_type: exactly(creature_type)?,
            casts_spells: flags.contains("casts"),
            is_corrected: flags.contains("corrected"),
            searched: plain(&format!(
                "{name} {}",
                if kind == Kind::Monster { creature_type } else { "" }
            )),
            json: json.into(),
        })
    }

    /// One that is imported again has the same, and so takes the place of the old.
    pub fn key(&self) -> String {
        format!("{}/{}/{}", self.kind.key(), self.name, self.source).to_lowercase()
    }

    pub fn row(&self) -> Row {
        let flags = [(self.casts_spells, "casts"), (self.is_corrected, "corrected")];
        let flags = Vec::from_iter(flags.iter().filter(|it| it.0).map(|it| it.1)).join(" ");
        let fields = [
            self.kind.key(),
            &self.source,
            &self.name,
            &self.summary,
            &self.challenge,
            self.creature_type.key(),
            &flags,
            &self.json,
        ];
        (self.key(), Some(fields.join("\t")))
    }

    pub fn body(&self) -> Option<Body> {
        tree::read(&serde_json::from_str(&self.json).ok()?).ok()
    }

    pub fn spell(&self) -> Option<Rc<Activity>> {
        if let Body::Spell(it) = self.body()? { Some(it) } else { None }
    }

    pub fn is_the_same_as(&self, other: &Self) -> bool {
        self.json == other.json
    }
}

/// A file of entries, each with its source.
pub struct Backup;

impl Backup {
    pub const KIND: &str = "houserules-library";
    pub const VERSION: i64 = 1;

    /// Well within what one file may be.
    const LONGEST: usize = 16 << 20;

    /// One, unless there is more than a file takes.
    pub fn files(all: &[&Listing]) -> Vec<String> {
        let mut lists: Vec<String> = Vec::new();
        for entry in all.iter().map(|it| format!("[{},{}]", tree::write(&it.source), it.json)) {
            match lists.last_mut().filter(|it| it.len() < Self::LONGEST) {
                Some(list) => list.extend([",\n", &entry]),
                None => lists.push(entry),
            }
        }
        let file = |list| {
            format!(
                "{{\"app\":\"{}\",\"version\":{},\"entries\":[\n{list}\n]}}\n",
                Self::KIND,
                Self::VERSION
            )
        };
        lists.iter().map(file).collect()
    }
}

/// In order of kind and name.
#[derive(Clone, Default)]
pub struct Compendium(BTreeMap<String, Rc<Listing>>);

impl Compendium {
    pub fn all(&self) -> impl Iterator<Item = &Rc<Listing>> {
        self.0.values()
    }

    pub fn get(&self, key: &str) -> Option<&Rc<Listing>> {
        self.0.get(key)
    }

    /// Those of this very name, from whichever source.
    pub fn named(&self, kind: Kind, name: &str) -> impl Iterator<Item = &Rc<Listing>> {
        let start = format!("{}/{}/", kind.key(), name.trim()).to_lowercase();
        self.0.range(start.clone()..).take_while(move |it| it.0.starts_with(&start)).map(|it| it.1)
    }

    /// From the texts of stored rows.
    pub fn load(&mut self, texts: impl Iterator<Item = String>) {
        for listing in texts.filter_map(|it| Listing::read(&it)) {
            self.0.insert(listing.key(), listing.into());
        }
    }

    /// Gives the rows that would take the change back.
    pub fn change(&mut self, rows: &[Row]) -> Vec<Row> {
        let change = |(key, text): &Row| {
            let old = match text.as_deref().and_then(Listing::read) {
                Some(new) => self.0.insert(key.clone(), new.into()),
                None => self.0.remove(key),
            };
            old.map_or((key.clone(), None), |it| it.row())
        };
        rows.iter().map(change).collect()
    }

    /// Each with how many it has of each kind.
    pub fn sources(&self) -> Vec<(&str, [usize; 3])> {
        let mut all = BTreeMap::<&str, [usize; 3]>::new();
        self.all().for_each(|it| all.entry(&it.source).or_default()[it.kind.index()] += 1);
        all.into_iter().collect()
    }

    /// A typo is assumed only when nothing is spelled that way.
    pub fn find(&self, typed: &str, is_wanted: &dyn Fn(&Listing) -> bool) -> Vec<&Rc<Listing>> {
        let (query, found) = (Query::new(typed), self.find_as_typed(typed, is_wanted));
        let is_near = |it: &&Rc<Listing>| is_wanted(it) && query.finds(&it.searched);
        if found.is_empty() { self.all().filter(is_near).collect() } else { found }
    }

    /// Names that begin so come first.
    pub fn find_as_typed(
        &self,
        typed: &str,
        is_wanted: &dyn Fn(&Listing) -> bool,
    ) -> Vec<&Rc<Listing>> {
        let query = Query::new(typed);
        let found = self.all().filter(|it| is_wanted(it) && query.is_in(&it.searched));
        let (mut first, later): (Vec<_>, Vec<_>) = found.partition(|it| query.begins(&it.searched));
        first.extend(later);
        first
    }

    pub fn monsters(&self, wanted: &Wanted) -> Vec<&Rc<Listing>> {
        self.find(&wanted.name, &|it| it.kind == Kind::Monster && wanted.is_rated(&it.challenge))
    }

    pub fn spell(&self, key: &str) -> Option<&Rc<Listing>> {
        let first = key.split('-').next().and_then(|it| it.get(..1)).unwrap_or_default();
        let start = format!("{}/{first}", Kind::Spell.key());
        let likely = self.0.range(start.clone()..).take_while(|it| it.0.starts_with(&start));
        likely.map(|it| it.1).find(|it| words::slug(&it.name) == key)
    }

    /// With any spells of the library that it casts written into it.
    pub fn with_spells(&self, block: &StatBlock) -> StatBlock {
        let mut block = block.clone();
        for grant in block.activities.iter_mut().flat_map(|it| &mut it.casts) {
            grant.written =
                self.spell(&grant.spell).and_then(|it| it.spell()).or(grant.written.take());
        }
        block
    }

    pub fn monster(&self, listing: &Listing) -> Option<Character> {
        if let Body::Monster(block) = listing.body()? {
            Some(self.with_spells(&block).monster())
        } else {
            None
        }
    }
}
