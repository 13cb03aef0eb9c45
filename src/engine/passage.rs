//! A rule's text.

use crate::engine::World;
use crate::rulebook::{Rulebook, Setting};

/// Rows of cells. The first row holds the headings.
pub type Table = Vec<Vec<String>>;

pub struct Passage {
    /// `{key}` stands for the value of the setting with that key. Square brackets hold our reason
    /// for a ruling, which players are spared.
    text: &'static str,
    /// Our own decision, where the written rules conflict or say nothing.
    pub is_ruling: bool,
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

/// A rule's passages, each `text "…"` or `ruling "…"`, with any of `Passage`'s builders after it.
#[macro_export]
macro_rules! passages {
    ($($kind:ident $words:literal $(.$builder:ident($($with:expr)?))*,)*) => {
        &[$($crate::engine::$kind($words)$(.$builder($($with)?))*),*]
    };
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

    pub fn written_for(&self, world: &World) -> String {
        let mut written = String::new();
        let text: String =
            self.text.split(['[', ']']).step_by(1 + usize::from(world.is_player)).collect();
        for (index, part) in text.split(['{', '}']).enumerate() {
            match (index % 2 == 1).then(|| world.setting(part)) {
                Some(Some(setting)) => {
                    written += &world.rulebook.shown(setting, world.units).to_ascii_lowercase()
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

pub fn row(cells: &[&str]) -> Vec<String> {
    cells.iter().map(|&cell| cell.into()).collect()
}
