//! A rule's text, with the campaign's own figures in it.

use super::Rule;
use crate::campaign::Campaign;
use crate::rulebook::Rulebook;

/// Rows of cells. The first row holds the headings.
pub type Table = Vec<Vec<String>>;

pub struct Passage {
    /// `{key}` stands for the value of the setting with that key.
    text: &'static str,
    /// Our own decision, where the written rules conflict or say nothing.
    pub is_ruling: bool,
    applies: fn(&Rulebook) -> bool,
}

pub const fn text(text: &'static str) -> Passage {
    Passage { text, is_ruling: false, applies: |_| true }
}

pub const fn ruling(text: &'static str) -> Passage {
    Passage { text, is_ruling: true, applies: |_| true }
}

impl Passage {
    pub const fn when(mut self, applies: fn(&Rulebook) -> bool) -> Self {
        self.applies = applies;
        self
    }

    pub fn written_for(&self, campaign: &Campaign) -> String {
        let mut written = String::new();
        for (index, part) in self.text.split(['{', '}']).enumerate() {
            match super::setting(part).filter(|_| index % 2 == 1) {
                Some(setting) => {
                    written += &setting.show(campaign.rulebook.figure(setting), campaign.units);
                }
                None if index % 2 == 1 => written += &format!("{{{part}}}"),
                None => written += part,
            }
        }
        written
    }
}

impl Rule {
    pub fn passages_under(&self, book: &Rulebook) -> Vec<&'static Passage> {
        self.passages.iter().filter(|passage| (passage.applies)(book)).collect()
    }
}

pub fn row(cells: &[&str]) -> Vec<String> {
    cells.iter().map(|&cell| cell.into()).collect()
}
