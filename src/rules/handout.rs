//! What a new player has to be told: only what differs from the standard game.

use super::reference::{self, Article, Paragraph};
use crate::engine::{Table, World};
use crate::rulebook::{Preset, Rulebook};

/// A longer table, like one about monsters, is for the DM to look up.
const MOST_ROWS: usize = 11;

pub struct Handout {
    pub title: String,
    pub preface: String,
    pub articles: Vec<Article>,
}

impl Handout {
    /// In full, it has all of our rulings and the long tables as well.
    pub fn of(world: &World, in_full: bool) -> Self {
        let book = &world.rulebook;
        let (edition, preset) = if book.is_2024() {
            (2024, Preset::Standard2024)
        } else {
            (2014, Preset::Standard2014)
        };
        let mut players = world.clone();
        players.is_player = true;
        let mut articles = reference::rules_in_play(&players);
        players.rulebook = Rulebook::of(preset);
        let standard = reference::rules_in_play(&players);
        let dropped =
            standard.iter().filter(|usual| !articles.iter().any(|it| it.name == usual.name));
        let dropped: Vec<String> = dropped.map(|usual| usual.name.to_ascii_lowercase()).collect();
        for article in articles.iter_mut().filter(|article| article.rule.is_some()) {
            let usual = standard.iter().find(|usual| usual.name == article.name);
            let is_usual = |text: &str| {
                usual.is_some_and(|usual| usual.paragraphs.iter().any(|it| it.text == text))
            };
            let is_wanted = |it: &Paragraph| {
                in_full
                    || it
                        .ruling
                        .as_ref()
                        .is_none_or(|it| it.is_overturned || it.passage.is_essential())
            };
            article.paragraphs.retain(|it| !is_usual(&it.text) && is_wanted(it));
            for it in article
                .paragraphs
                .iter_mut()
                .filter(|it| it.ruling.as_ref().is_some_and(|it| it.is_overturned))
            {
                it.text.insert_str(0, "The DM's ruling, which comes first: ");
            }
            for table in &mut article.tables {
                let is_usual = |row: &Vec<String>| {
                    usual.is_some_and(|usual| {
                        usual.tables.iter().any(|table| table[1..].contains(row))
                    })
                };
                table.retain(|row| !is_usual(row));
            }
            let is_for_players = |table: &Table| {
                table.len() <= MOST_ROWS && !article.rule.is_some_and(|rule| rule.binds_monsters)
            };
            article.tables.retain(|table| table.len() > 1 && (in_full || is_for_players(table)));
        }
        articles.retain(|article| !article.paragraphs.is_empty() || !article.tables.is_empty());
        let mut preface = match articles.len() {
            0 => format!("We play the {edition} game as it is written."),
            _ => format!("We play the {edition} game, with these changes."),
        };
        if !dropped.is_empty() {
            let list = crate::text::words::list(&dropped);
            preface += &format!(" We do without the usual rules for {list}.");
        }
        Self {
            title: format!(
                "Our house rules: {}",
                if book.title.is_empty() { &world.name } else { &book.title }
            ),
            preface,
            articles,
        }
    }

    pub fn markdown(&self) -> String {
        use crate::text::keyed::Keyed;
        use crate::text::words::markdown;
        let mut text = format!("# {}\n\n{}\n", markdown(&self.title), markdown(&self.preface));
        for chapter in self.articles.chunk_by(|one, next| one.chapter() == next.chapter()) {
            text += &format!("\n## {}\n", chapter[0].chapter().label());
            for article in chapter {
                text += &format!("\n### {}\n", markdown(&article.name));
                article
                    .paragraphs
                    .iter()
                    .for_each(|it| text += &format!("\n{}\n", markdown(&it.text)));
                for (index, row) in article.tables.iter().flat_map(|table| table.iter().enumerate())
                {
                    let cells = format!(
                        "| {} |\n",
                        row.iter().map(|cell| markdown(cell)).collect::<Vec<_>>().join(" | ")
                    );
                    text += &if index == 0 {
                        format!("\n{cells}|{}\n", " --- |".repeat(row.len()))
                    } else {
                        cells
                    };
                }
            }
        }
        text
    }
}
