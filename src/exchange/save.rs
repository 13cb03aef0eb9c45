//! The save format, which storage and exported files share. `docs/formats.md` describes it.

use super::{archive, format_1};
use crate::campaign::Campaign;
use crate::campaign::journal::Entry;
use crate::game::{CampaignId, TabId, limits};
use crate::rules::language::checking;
use crate::text::tree;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::rc::Rc;

pub const VERSION: i64 = 3;
pub const MOST_BYTES: usize = 20 << 20;
const APP: &str = "houserules";
/// In storage, an inventory whose JSON is longer than this is packed.
const LONGEST_PLAIN_INVENTORY: usize = 6000;
const MOST_CHUNKS: i32 = 100_000;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Unopenable {
    #[error("It is not a Houserules file.")]
    Foreign,
    #[error("It is {0}.")]
    Misplaced(&'static str),
    #[error("It was saved by a newer Houserules, in format {0}. Update the app to open it.")]
    Newer(i64),
    #[error("It is damaged: {0}")]
    Damaged(String),
    #[error("It is larger than 20 MB.")]
    TooLarge,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Save {
    app: String,
    version: i64,
    /// Goes up with every write.
    pub revision: i64,
    /// The last revision that each recent tab wrote, by which a tab can tell that its work survived.
    pub writers: Vec<(TabId, i64)>,
    /// When a command last changed it, in minutes since 1970, or 0 if that is not known.
    #[serde(default, skip_serializing_if = "crate::game::is_default")]
    pub played_at: i64,
    pub campaign: Rc<Campaign>,
    /// The newest entries, oldest first.
    pub journal: Vec<Entry>,
    /// How many chunks of older entries there are.
    pub sealed: i32,
    /// Those chunks, in a file. Storage keeps each under its own key.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub archive: Vec<String>,
}

impl Save {
    pub fn new(campaign: Rc<Campaign>) -> Self {
        Self {
            app: APP.into(),
            version: VERSION,
            revision: 0,
            writers: Vec::new(),
            played_at: 0,
            campaign,
            journal: Vec::new(),
            sealed: 0,
            archive: Vec::new(),
        }
    }

    pub fn write(&self) -> String {
        tree::write(self)
    }

    /// Every tap stores the whole campaign, and takes as long as that is long.
    pub fn write_packed(&self) -> String {
        let pack = |json: &str| {
            (json.len() > LONGEST_PLAIN_INVENTORY).then(|| archive::deflated_at(1, json))
        };
        crate::campaign::json::packing(pack, &|| self.write())
    }

    /// Damage among a file's chunks, which come last, costs only the chunks that it touches.
    pub fn read(text: &str) -> Result<Self, Unopenable> {
        Self::read_whole(text).or_else(|cause| {
            let (rest, chunks) = text.split_once(",\"archive\":[\"").ok_or(cause)?;
            let chunks = chunks.trim_end().trim_end_matches("\"]}").split("\",\"");
            let archive = chunks.map(String::from).collect();
            Ok(Self { archive, ..Self::read_whole(&format!("{rest}}}"))? })
        })
    }

    fn read_whole(text: &str) -> Result<Self, Unopenable> {
        let mut json = parse(text, APP)?;
        unpack(&mut json, &mut MOST_BYTES.clone())?;
        let mut save: Self = tree::read(&json).map_err(|error| damaged(&error))?;
        checking::set_aside_flawed(&mut Rc::make_mut(&mut save.campaign).rulebook);
        if save.revision < 0 || !(0..MOST_CHUNKS).contains(&save.sealed) {
            return Err(Unopenable::Damaged("its counters are out of range.".into()));
        }
        crate::rules::world(save.campaign.clone()).validate().map_err(Unopenable::Damaged)?;
        Ok(Self { version: VERSION, ..save })
    }

    /// Whether this went on from what the tab `writer` wrote as `revision`.
    pub fn builds_on(&self, (writer, revision): (TabId, i64)) -> bool {
        self.writers.iter().any(|&(tab, last)| tab == writer && last >= revision)
    }

    /// The same under another id, with `suffix` on its name.
    pub fn copied(mut self, id: CampaignId, suffix: &str) -> Self {
        let campaign = Rc::make_mut(&mut self.campaign);
        let stem = campaign.name.strip_suffix(suffix).unwrap_or(&campaign.name);
        let stem = stem.chars().take(limits::NAME_LENGTH - suffix.len());
        (campaign.id, campaign.name) = (id, stem.chain(suffix.chars()).collect());
        // No real count comes near this, and a file's must leave room to count on.
        Self { revision: self.revision % (1 << 40), writers: Vec::new(), ..self }
    }
}

/// Whether this is a stored save of an earlier release.
pub(super) fn is_older(text: &str) -> bool {
    (1..VERSION).any(|old| text.starts_with(&format!("{{\"app\":\"{APP}\",\"version\":{old},")))
}

/// Opens each packed inventory. `room` is how many bytes they may yet come to.
fn unpack(json: &mut Value, room: &mut usize) -> Result<(), Unopenable> {
    if let Some(inventory) = json.get_mut("inventory")
        && let Some(packed) = inventory.as_str()
    {
        let unreadable = || Unopenable::Damaged("an inventory cannot be read.".into());
        let text = archive::inflated(packed).ok_or_else(unreadable)?;
        *room = room.checked_sub(text.len()).ok_or(Unopenable::TooLarge)?;
        *inventory = serde_json::from_str(&text).map_err(|_| unreadable())?;
    }
    match json {
        Value::Array(items) => items.iter_mut().try_for_each(|it| unpack(it, room)),
        Value::Object(fields) => {
            fields.iter_mut().filter(|it| it.0 != "inventory").try_for_each(|it| unpack(it.1, room))
        }
        _ => Ok(()),
    }
}

/// Checks that a file is of this kind, and in a format that this version reads.
pub(super) fn parse(text: &str, kind: &str) -> Result<Value, Unopenable> {
    if text.len() > MOST_BYTES {
        return Err(Unopenable::TooLarge);
    }
    let json = serde_json::from_str::<Value>(text.trim_start_matches('\u{feff}'));
    let mut json = json.map_err(|error| match error.is_eof() {
        _ if !text.contains("\"houserules") => Unopenable::Foreign,
        true => Unopenable::Damaged("it is cut short.".into()),
        false if error.to_string().starts_with("recursion") => {
            Unopenable::Damaged("it is nested too deeply.".into())
        }
        false => damaged(&error),
    })?;
    // Every version of the format has these two fields.
    match (json["app"].as_str(), json["version"].as_i64()) {
        (Some(app), Some(1)) if app == kind => format_1::file(json).map_err(|it| damaged(&it)),
        (Some(app), Some(2..=VERSION)) if app == kind => {
            super::format_2::upgrade(&mut json);
            Ok(json)
        }
        (Some(app), Some(newer)) if app == kind && newer > VERSION => Err(Unopenable::Newer(newer)),
        (Some(app), _) if app == kind => {
            Err(Unopenable::Damaged("its format has no known version.".into()))
        }
        (Some(APP), _) => Err(Unopenable::Misplaced("a whole campaign: restore it in Settings")),
        (Some(super::adventure_file::KIND), _) => {
            Err(Unopenable::Misplaced("an adventure: open it under Table, in Prep"))
        }
        (Some(super::rulebook_file::KIND), _) => {
            Err(Unopenable::Misplaced("a rulebook: import it under Rulebook"))
        }
        _ => Err(Unopenable::Foreign),
    }
}

pub(super) fn damaged(error: &serde_json::Error) -> Unopenable {
    Unopenable::Damaged(tree::cause(error))
}
