//! A rule's text, with the campaign's own figures in it.

use super::own::wording;
use super::{Rule, tables};
use crate::campaign::Campaign;
use crate::rulebook::own::OwnRule;
use crate::rulebook::{Rulebook, Setting};

/// Rows of cells. The first row holds the headings.
pub type Table = Vec<Vec<String>>;

pub struct Passage {
    /// `{key}` stands for the value of the setting with that key. Square brackets hold our reason
    /// for a ruling, which players are spared.
    text: &'static str,
    /// Our own decision, where the written rules conflict or say nothing.
    is_ruling: bool,
    is_essential: bool,
    applies: fn(&Rulebook) -> bool,
    /// The switch that decides it the other way. Its label is then the text.
    pub alternative: Option<&'static Setting>,
}

pub const fn text(text: &'static str) -> Passage {
    Passage { text, is_ruling: false, is_essential: false, applies: |_| true, alternative: None }
}

/// A table's own wording is saved by the ruling's position in its rule, so new ones go last.
pub const fn ruling(words: &'static str) -> Passage {
    Passage { is_ruling: true, ..text(words) }
}

impl Passage {
    pub const fn when(mut self, applies: fn(&Rulebook) -> bool) -> Self {
        self.applies = applies;
        self
    }

    pub const fn unless(mut self, alternative: &'static Setting) -> Self {
        self.alternative = Some(alternative);
        self
    }

    /// For a ruling without which a player could not follow the rule.
    pub const fn essential(mut self) -> Self {
        self.is_essential = true;
        self
    }

    pub fn applies(&self, book: &Rulebook) -> bool {
        (self.applies)(book)
    }

    pub fn written_for(&self, campaign: &Campaign) -> String {
        let mut written = String::new();
        let text: String =
            self.text.split(['[', ']']).step_by(1 + usize::from(campaign.is_player)).collect();
        for (index, part) in text.split(['{', '}']).enumerate() {
            match (index % 2 == 1).then(|| super::setting(part)) {
                Some(Some(setting)) => {
                    written += &setting
                        .show(campaign.rulebook.figure(setting), campaign.units)
                        .to_ascii_lowercase()
                }
                Some(None) => written += &format!("{{{part}}}"),
                None => written += part,
            }
        }
        written
    }

    pub fn depends_on(&self, setting: &Setting) -> bool {
        self.alternative.is_some_and(|it| it.key == setting.key)
            || self.text.contains(&format!("{{{}}}", setting.key))
    }

    pub fn is_essential(&self) -> bool {
        self.is_essential || self.text.contains('{')
    }
}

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
    pub fn of(campaign: &Campaign, rule: &'static Rule) -> Self {
        let (book, mut paragraphs, mut rulings) = (&campaign.rulebook, Vec::new(), 0);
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
                text: theirs.unwrap_or_else(|| passage.written_for(campaign)),
                ruling,
            });
        }
        let rolled = tables::of_rule(book, rule)
            .map(|table| tables::written(campaign, &table.current(book)));
        let tables = rolled
            .into_iter()
            .chain([(rule.table)(campaign)])
            .filter(|table| !table.is_empty())
            .collect();
        Self { name: rule.name.into(), rule: Some(rule), paragraphs, tables }
    }

    fn of_own(campaign: &Campaign, rule: &OwnRule) -> Self {
        let mut texts: Vec<String> =
            rule.text.lines().filter(|line| !line.trim().is_empty()).map(String::from).collect();
        texts.extend(rule.trackers.iter().map(|it| wording::tracker(campaign, it)));
        texts.extend(rule.conditions.iter().map(|it| wording::condition(campaign, it)));
        texts.extend(rule.triggers.iter().map(|it| wording::trigger(campaign, it)));
        Self {
            name: rule.name.clone(),
            rule: None,
            paragraphs: texts.into_iter().map(|text| Paragraph { text, ruling: None }).collect(),
            tables: rule.tables.iter().map(|table| tables::written(campaign, table)).collect(),
        }
    }

    pub fn chapter(&self) -> super::Chapter {
        self.rule.map_or(super::Chapter::Own, |rule| rule.chapter)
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
pub fn articles(campaign: &Campaign) -> Vec<Article> {
    let public = campaign
        .is_player
        .then(|| Campaign { rulebook: campaign.rulebook.for_players(), ..campaign.clone() });
    let campaign = public.as_ref().unwrap_or(campaign);
    let book = &campaign.rulebook;
    let own = book.own.iter().filter(|rule| !rule.off).map(|rule| Article::of_own(campaign, rule));
    let built_in = super::by_chapter().into_iter().filter(|rule| (rule.active)(book));
    own.chain(built_in.map(|rule| Article::of(campaign, rule))).collect()
}

pub fn row(cells: &[&str]) -> Vec<String> {
    cells.iter().map(|&cell| cell.into()).collect()
}
