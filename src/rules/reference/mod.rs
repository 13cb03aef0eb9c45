//! A rule's text, with the campaign's own numbers in it.

mod acting;
mod arms;
mod casting;
mod characters;
pub mod equipment;
mod moving;
mod seeing;
mod standard;

pub use standard::STANDARD;

use super::language::describing::Describer;
use super::tables;
use crate::engine::{Chapter, Passage, Rule, Table, World};
use crate::game::language::OwnRule;
use crate::text::keyed::{Keyed, same_word};

/// One of our rulings, and how it is found again.
#[derive(Clone)]
pub struct Ruling {
    pub key: String,
    pub passage: &'static Passage,
    pub is_overturned: bool,
}

#[derive(Clone)]
pub struct Paragraph {
    pub text: String,
    pub ruling: Option<Ruling>,
}

/// A built-in rule or one of the table's own, ready to read.
#[derive(Clone)]
pub struct Article {
    pub name: String,
    pub rule: Option<&'static Rule>,
    pub paragraphs: Vec<Paragraph>,
    pub tables: Vec<Table>,
}

impl Article {
    pub fn of(world: &World, rule: &'static Rule) -> Self {
        let (book, mut paragraphs, mut rulings) = (&world.rulebook, Vec::new(), 0);
        for passage in rule.passages {
            rulings += i32::from(passage.is_ruling);
            if !passage.applies(book) {
                continue;
            }
            let key = passage.is_ruling.then(|| format!("{}:{rulings}", rule.id));
            let reworded = book
                .rulings
                .iter()
                .find(|(other, _)| Some(other) == key.as_ref())
                .map(|(_, text)| text.clone());
            let theirs = reworded.or(passage
                .alternative
                .filter(|switch| book.is_on(switch))
                .map(|switch| format!("{}.", switch.label)));
            let ruling = key.map(|key| Ruling { key, passage, is_overturned: theirs.is_some() });
            paragraphs.push(Paragraph {
                text: theirs.unwrap_or_else(|| passage.written_for(world)),
                ruling,
            });
        }
        let rolled = tables::of_rule(book, rule)
            .into_iter()
            .map(|table| tables::written(world, &table.current(book)));
        let tables =
            rolled.chain([(rule.table)(world)]).filter(|table| !table.is_empty()).collect();
        Self { name: rule.name.into(), rule: Some(rule), paragraphs, tables }
    }

    pub fn of_own(world: &World, rule: &OwnRule) -> Self {
        let texts = Describer::new(world).rule(rule);
        Self {
            name: rule.name.clone(),
            rule: None,
            paragraphs: texts.into_iter().map(|text| Paragraph { text, ruling: None }).collect(),
            tables: rule.tables.iter().map(|table| tables::written(world, table)).collect(),
        }
    }

    pub fn chapter(&self) -> Chapter {
        self.rule.map_or(Chapter::Own, |rule| rule.chapter)
    }

    /// All its words.
    pub fn text(&self) -> String {
        let cells = self.tables.iter().flatten().flatten();
        self.paragraphs
            .iter()
            .map(|it| &it.text)
            .chain(cells)
            .map(String::as_str)
            .collect::<Vec<_>>()
            .join(" ")
    }
}

/// Every rule in play, chapter by chapter. A player's has none of the DM's reminders.
pub fn rules_in_play(world: &World) -> Vec<Article> {
    let world = &mut world.clone();
    if world.is_player {
        world.rulebook = world.rulebook.for_players();
    }
    let book = &world.rulebook;
    let own = book.own.iter().filter(|rule| !rule.off).map(|rule| Article::of_own(world, rule));
    let built_in = super::by_chapter().into_iter().filter(|rule| rule.is_on(book));
    own.chain(built_in.map(|rule| Article::of(world, rule))).collect()
}

/// Those, and after them in each chapter, the standard rules that the app only explains.
pub fn articles(world: &World) -> Vec<Article> {
    let mut articles = rules_in_play(world);
    for rule in STANDARD {
        let place = articles.partition_point(|it| it.chapter().index() <= rule.chapter.index());
        articles.insert(place, Article::of(world, rule));
    }
    articles
}

/// Any rule that an address can name, in play or not.
pub fn rule(id: &str) -> Option<&'static Rule> {
    super::by_chapter().iter().chain(STANDARD).copied().find(|rule| same_word(rule.id, id))
}
