//! Spells, monsters, class features and magic items. Each list is parsed when it is first needed.
//!
//! Spells and monsters are fetched, by edition. Features and items are compiled in, since a
//! character's numbers depend on them.

use super::bestiary::StatBlock;
use crate::campaign::magic::{Rarity, Slot};
use crate::game::ClassKind;
use crate::game::language::Activity;
use crate::keyed;
use crate::rulebook::Edition;
use crate::text::keyed::Keyed;
use crate::text::tree;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use std::cell::{OnceCell, RefCell};
use std::collections::BTreeMap;

use std::rc::Rc;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Feature {
    /// None for a weapon's mastery.
    pub class: Option<ClassKind>,
    pub from: i32,
    pub edition: Option<Edition>,
    /// Each level from which `{scale}` has a new value.
    #[serde(default)]
    scale: Vec<(i32, i32)>,
    pub activity: Rc<Activity>,
}

impl Feature {
    pub fn scale_at(&self, level: i32) -> i32 {
        self.scale.iter().rfind(|(from, _)| *from <= level).map_or(0, |(_, value)| *value)
    }
}

keyed! {
    pub enum Form {
        Wondrous = "wondrous" "Wondrous item",
        Potion = "potion" "Potion",
        Ring = "ring" "Ring",
        Wand = "wand" "Wand",
        Staff = "staff" "Staff",
        Rod = "rod" "Rod",
        Scroll = "scroll" "Scroll",
        Weapon = "weapon" "Weapon",
        Armor = "armor" "Armor",
        Shield = "shield" "Shield",
    }
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct MagicItem {
    pub kind: Form,
    pub rarity: Rarity,
    /// Present if it takes attunement.
    pub slot: Option<Slot>,
    pub consumable: bool,
    pub cursed: bool,
    /// The dice of charges that come back each day.
    pub regains: String,
    /// To hit and to damage.
    pub bonus: i32,
    /// The name of the equipment that it always is.
    pub base: String,
    /// The key of what it passes for, until its bearer finds it out.
    pub seems: String,
    /// It is only what another passes for, so no list offers it.
    pub unlisted: bool,
    pub activity: Rc<Activity>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum File {
    Spells(Edition),
    Monsters(Edition),
}

impl File {
    pub fn name(self) -> String {
        match self {
            Self::Spells(edition) => format!("spells-{}.jsonl", edition.key()),
            Self::Monsters(edition) => format!("monsters-{}.jsonl", edition.key()),
        }
    }
}

/// The parser is a pointer, so that asking for a list does not bring it into a download.
struct LazyList<T> {
    text: OnceCell<&'static str>,
    parse: fn(&str) -> Vec<T>,
    parsed: OnceCell<Vec<T>>,
}

impl<T> LazyList<T> {
    fn new(text: Option<&'static str>, parse: fn(&str) -> Vec<T>) -> Self {
        Self { text: text.map(OnceCell::from).unwrap_or_default(), parse, parsed: OnceCell::new() }
    }

    fn all(&self) -> &[T] {
        self.text.get().map_or(&[], |text| self.parsed.get_or_init(|| (self.parse)(text)))
    }
}

/// A test holds that every line of ours can be read.
pub fn lines<T: DeserializeOwned>(text: &str) -> Vec<T> {
    text.lines().filter_map(|line| tree::read(&serde_json::from_str(line).ok()?).ok()).collect()
}

fn complete(activity: &mut Rc<Activity>) {
    *activity = Rc::unwrap_or_clone(std::mem::take(activity)).completed().into();
}

fn completed<T: DeserializeOwned>(text: &str, activity: fn(&mut T) -> &mut Rc<Activity>) -> Vec<T> {
    let mut all = lines(text);
    all.iter_mut().map(activity).for_each(complete);
    all
}

fn read_spells(text: &str) -> Vec<Rc<Activity>> {
    let mut all = completed(text, |it| it);
    for shared in super::activities::spells() {
        for spell in all.iter_mut().filter(|it| it.key == shared.key).map(Rc::make_mut) {
            (spell.lasts, spell.options) = (shared.lasts.clone(), shared.options.clone());
        }
    }
    all
}

fn read_items(text: &str) -> Vec<MagicItem> {
    completed(text, |it| &mut it.activity)
}

pub struct Content {
    spells: [LazyList<Rc<Activity>>; 2],
    monsters: [LazyList<StatBlock>; 2],
    features: LazyList<Feature>,
    items: LazyList<MagicItem>,
    /// The items that have been asked for by their keys.
    carried: RefCell<Vec<&'static MagicItem>>,
    /// Where each spell of either edition is, by its key.
    places: [OnceCell<BTreeMap<String, i32>>; 2],
    /// The features of no class, and then those of each.
    by_class: [OnceCell<Vec<Feature>>; ClassKind::ALL.len() + 1],
}

pub fn shared() -> &'static Content {
    thread_local! {
        static CONTENT: &'static Content = Box::leak(Box::new(Content {
            spells: [(); 2].map(|()| LazyList::new(None, read_spells)),
            monsters: [(); 2].map(|()| LazyList::new(None, lines)),
            places: Default::default(),
            carried: Default::default(),
            by_class: Default::default(),
            features: LazyList::new(Some(include_str!("../../data/features.jsonl")), |text| completed(text, |it| &mut it.activity)),
            items: LazyList::new(Some(include_str!("../../data/magic-items.jsonl")), |text| read_items(text).into_iter().filter(|it| !it.unlisted).collect()),
        }));
    }
    CONTENT.with(|content| *content)
}

impl Content {
    fn cell(&self, file: File) -> &OnceCell<&'static str> {
        match file {
            File::Spells(edition) => &self.spells[edition.index()].text,
            File::Monsters(edition) => &self.monsters[edition.index()].text,
        }
    }

    pub fn text(&self, file: File) -> Option<&'static str> {
        self.cell(file).get().copied()
    }

    pub fn supply(&self, file: File, text: &'static str) {
        _ = self.cell(file).set(text);
    }

    /// By name. Like the monsters, none until their file has been supplied.
    pub fn spells(&self, edition: Edition) -> &[Rc<Activity>] {
        self.spells[edition.index()].all()
    }

    pub fn monsters(&self, edition: Edition) -> &[StatBlock] {
        self.monsters[edition.index()].all()
    }

    pub fn features(&self) -> &[Feature] {
        self.features.all()
    }

    /// Without the unlisted, which only `item` finds.
    pub fn items(&self) -> &[MagicItem] {
        self.items.all()
    }

    pub fn item(&self, key: &str) -> Option<&MagicItem> {
        // A party carries a handful, and reading them all would hold up the first screen.
        let read = || {
            let (text, mark) =
                (self.items.text.get()?, format!("\"activity\":{{\"key\":\"{key}\""));
            let at = text.find(&mark)?;
            let line = text[text[..at].rfind('\n').map_or(0, |it| it + 1)..].lines().next()?;
            read_items(line).leak().first()
        };
        let known = self.carried.borrow().iter().copied().find(|it| it.activity.key == key);
        known.or_else(|| read().inspect(|it| self.carried.borrow_mut().push(it)))
    }

    pub fn spell(&self, edition: Edition, key: &str) -> Option<&Rc<Activity>> {
        let all = Some(self.spells(edition)).filter(|it| !it.is_empty())?;
        let list = || {
            let mut places = BTreeMap::new();
            all.iter().zip(0..).for_each(|(it, place)| _ = places.insert(it.key.clone(), place));
            places
        };
        all.get(*self.places[edition.index()].get_or_init(list).get(key)? as usize)
    }

    /// Only their lines are read.
    pub fn features_of(&self, class: Option<ClassKind>) -> &[Feature] {
        let is_its = |line: &&str| {
            line.strip_prefix("{\"class\":\"").and_then(|it| it.split('"').next())
                == class.map(Keyed::key)
        };
        let lines = self.features.text.get().into_iter().flat_map(|text| text.lines());
        self.by_class[class.map_or(0, |it| it.index() + 1)]
            .get_or_init(|| lines.filter(is_its).flat_map(self.features.parse).collect())
    }
}
