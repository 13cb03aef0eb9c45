//! Spells, monsters, class features and magic items. Each list is parsed when it is first needed.
//!
//! Class features are compiled in, and the rest is supplied once it has arrived.

use super::bestiary::StatBlock;
use super::features::Feature;
use crate::campaign::magic_item::MagicItem;
use crate::game::ClassKind;
use crate::game::language::Activity;
use crate::rulebook::Edition;
use crate::text::keyed::Keyed;
use crate::text::tree;
use serde::de::DeserializeOwned;
use std::cell::{OnceCell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

#[derive(Clone, Copy, PartialEq)]
pub enum File {
    Spells(Edition),
    Monsters(Edition),
    /// Species, subclasses, feats and whatever else a character chooses.
    Options(Edition),
    /// It is not fetched, but comes with the screens that look items up.
    Items,
    /// The magic items whose 2014 form is not their 2024 one.
    ItemsOf2014,
}

impl File {
    /// All that a campaign of this edition may need.
    pub fn of(edition: Edition) -> Vec<Self> {
        let mut all = vec![
            Self::Items,
            Self::Options(edition),
            Self::Spells(edition),
            Self::Monsters(edition),
        ];
        all.extend((edition == Edition::Of2014).then_some(Self::ItemsOf2014));
        all
    }

    pub fn named(name: &str) -> Option<Self> {
        [Edition::Of2014, Edition::Of2024]
            .into_iter()
            .flat_map(Self::of)
            .find(|it| it.name() == name)
    }

    pub fn name(self) -> String {
        match self {
            Self::Spells(edition) => format!("spells-{}.jsonl", edition.key()),
            Self::Monsters(edition) => format!("monsters-{}.jsonl", edition.key()),
            Self::Options(edition) => format!("options-{}.jsonl", edition.key()),
            Self::Items => "magic-items.jsonl".into(),
            Self::ItemsOf2014 => "magic-items-2014.jsonl".into(),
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

fn read_features(text: &str) -> Vec<Feature> {
    fn complete_all(feature: &mut Feature) {
        complete(&mut feature.activity);
        feature.features.iter_mut().for_each(complete_all);
    }
    let mut all = lines(text);
    all.iter_mut().for_each(complete_all);
    all
}

fn read_items(text: &str) -> Vec<MagicItem> {
    completed(text, |it| &mut it.activity)
}

pub struct Content {
    spells: [LazyList<Rc<Activity>>; 2],
    monsters: [LazyList<StatBlock>; 2],
    features: LazyList<Feature>,
    /// By key.
    options: [LazyList<Feature>; 2],
    items_of_2014: LazyList<MagicItem>,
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
            features: LazyList::new(Some(include_str!("../../data/features.jsonl")), read_features),
            options: [(); 2].map(|()| LazyList::new(None, read_features)),
            items_of_2014: LazyList::new(None, read_items),
            items: LazyList::new(None, |text| read_items(text).into_iter().filter(|it| !it.unlisted).collect()),
        }));
    }
    CONTENT.with(|content| *content)
}

impl Content {
    fn cell(&self, file: File) -> &OnceCell<&'static str> {
        match file {
            File::Spells(edition) => &self.spells[edition.index()].text,
            File::Monsters(edition) => &self.monsters[edition.index()].text,
            File::Options(edition) => &self.options[edition.index()].text,
            File::Items => &self.items.text,
            File::ItemsOf2014 => &self.items_of_2014.text,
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

    pub fn options(&self, edition: Edition) -> &[Feature] {
        self.options[edition.index()].all()
    }

    pub fn option(&self, edition: Edition, key: &str) -> Option<&Feature> {
        let all = self.options(edition);
        all.get(all.binary_search_by(|it| it.activity.key.as_str().cmp(key)).ok()?)
    }

    /// In this edition's form.
    pub fn item_in(&self, edition: Edition, key: &str) -> Option<&MagicItem> {
        let older = if edition == Edition::Of2014 { self.items_of_2014.all() } else { &[] };
        older.iter().find(|it| it.activity.key == key).or_else(|| self.item(key))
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
