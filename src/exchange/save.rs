//! The save format, which storage and exported files share. `docs/formats.md` describes it.

use crate::campaign::journal::Entry;
use crate::campaign::{Campaign, Id};
use serde::{Deserialize, Serialize};
use std::rc::Rc;

pub const VERSION: i32 = 1;
pub const MOST_BYTES: usize = 20 << 20;
const APP: &str = "houserules";
/// Far beyond any real count, and far below where counting on would overflow.
const MOST_REVISIONS: i64 = 1 << 50;
const MOST_CHUNKS: i32 = 100_000;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Unopenable {
    #[error("It is not a Houserules campaign.")]
    Foreign,
    #[error("It was saved by a newer Houserules, in format {0}. Update the app to open it.")]
    Newer(i32),
    #[error("It is damaged: {0}")]
    Damaged(String),
    #[error("It is larger than 20 MB.")]
    TooLarge,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Save {
    app: String,
    version: i32,
    /// Goes up with every write.
    pub revision: i64,
    /// The last revision that each recent tab wrote, by which a tab can tell that its work survived.
    pub writers: Vec<(Id, i64)>,
    pub campaign: Rc<Campaign>,
    /// The newest entries, oldest first.
    pub journal: Vec<Entry>,
    /// How many chunks of older entries there are.
    pub sealed: i32,
    /// Those chunks, in a file. Storage keeps each under its own key.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub archive: Vec<String>,
}

/// What every version of the format begins with.
#[derive(Deserialize)]
struct Label {
    app: String,
    version: i32,
}

impl Save {
    pub fn new(campaign: Rc<Campaign>) -> Self {
        Self {
            app: APP.into(),
            version: VERSION,
            revision: 0,
            writers: Vec::new(),
            campaign,
            journal: Vec::new(),
            sealed: 0,
            archive: Vec::new(),
        }
    }

    pub fn write(&self) -> String {
        serde_json::to_string(self).expect("a save has only text keys and whole numbers")
    }

    pub fn read(text: &str) -> Result<Self, Unopenable> {
        if text.len() > MOST_BYTES {
            return Err(Unopenable::TooLarge);
        }
        let text = text.trim_start_matches('\u{feff}');
        let save = match serde_json::from_str::<Self>(text) {
            Ok(save) if save.app == APP && save.version == VERSION => save,
            other => return Err(diagnose(text, other.err())),
        };
        if !(0..MOST_REVISIONS).contains(&save.revision) || !(0..MOST_CHUNKS).contains(&save.sealed)
        {
            return Err(Unopenable::Damaged("its counters are out of range.".into()));
        }
        save.campaign.validate().map_err(Unopenable::Damaged)?;
        Ok(save)
    }
}

fn diagnose(text: &str, error: Option<serde_json::Error>) -> Unopenable {
    match (serde_json::from_str::<Label>(text), error) {
        (Ok(label), _) if label.app != APP => Unopenable::Foreign,
        (Ok(label), _) if label.version > VERSION => Unopenable::Newer(label.version),
        (Ok(label), None) => Unopenable::Damaged(format!("there is no format {}.", label.version)),
        (_, Some(error)) if text.contains("\"houserules\"") => {
            let cause: String = error.to_string().chars().take(200).collect();
            Unopenable::Damaged(if error.is_eof() {
                "it is cut short.".into()
            } else {
                cause + "."
            })
        }
        _ => Unopenable::Foreign,
    }
}
