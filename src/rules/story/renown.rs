//! Factions, and each character's standing with them.

use crate::campaign::Character;
use crate::campaign::record::Record;
use crate::engine::{Chapter, Command, Play, Register, Rule, Step, Tally, refuse};
use crate::game::bounds::{Verdict, at_most, name};
use crate::game::{CreatureId, RecordId, find, limits};
use crate::passages;
use crate::rulebook::Preset::{Consequences, Everything};
use crate::rulebook::{Rulebook, Setting, number, switch};
use crate::text::tree;
use serde::{Deserialize, Serialize};

static ON: Setting = switch("renown", "Faction renown", &[Consequences, Everything]);
pub static SERVICE: Setting =
    number("renown.service", "For advancing its interests", 1).between(1, 20);
static MISSION: Setting = number("renown.mission", "For a mission", 2).between(1, 20);

pub static RULE: Rule = Rule {
    id: "renown",
    name: "Renown",
    chapter: Chapter::Story,
    tool: Some("party"),
    switch: Some(&ON),
    settings: &[&SERVICE, &MISSION],
    passages: passages! {
        text "Each character's renown with each faction starts at 0. Furthering its aims earns \
            {renown.service}. A mission that it set, or that serves it directly, earns \
            {renown.mission} instead.",
        ruling "The DM writes each faction's ranks, and may take renown away down to 0.",
    },
    register: Some(&FACTIONS),
    tallies: |world| FACTIONS.entries(world).into_iter().map(with).collect(),
    ..Rule::BASE
};

/// Each reason for a change of renown, with its size.
pub fn awards(book: &Rulebook) -> [(&'static str, i32); 3] {
    [
        ("Advanced its interests", book.number(&SERVICE)),
        ("Completed a mission", book.number(&MISSION)),
        ("Lost face", -1),
    ]
}

pub static FACTIONS: Register =
    Register { key: "factions", noun: "Faction", validate, known_to: as_far_as_earned };

/// The renown that each rank takes, and its title with any privileges.
pub type Ranks = Vec<(i32, String)>;

pub fn faction(id: RecordId, name: &str, ranks: &Ranks) -> Record {
    Record { id, register: FACTIONS.key.into(), name: name.into(), details: tree::of(ranks) }
}

pub fn ranks(faction: &Record) -> Ranks {
    tree::read(&faction.details).unwrap_or_default()
}

fn validate(faction: &Record) -> Verdict {
    let ranks: Ranks = tree::read(&faction.details).map_err(|error| tree::cause(&error))?;
    at_most("ranks", ranks.len(), limits::LIST)?;
    ranks.iter().try_for_each(|(_, title)| name(title))
}

fn as_far_as_earned(character: &Character, whole: &Record) -> Option<Record> {
    let (renown, mut ranks) = (with(whole).of(character), ranks(whole));
    ranks.retain(|(needed, _)| *needed <= renown);
    (renown > 0).then(|| faction(whole.id, &whole.name, &ranks))
}

pub fn with(faction: &Record) -> Tally {
    let (key, name) = (format!("renown/{}", faction.id), format!("Renown with {}", faction.name));
    Tally { key: key.into(), name: name.into(), outlasts_the_table: true, ..Tally::new("", "") }
}

pub fn rank(faction: &Record, renown: i32) -> Option<String> {
    let earned = ranks(faction).into_iter().filter(|(needed, _)| *needed <= renown);
    earned.max_by_key(|(needed, _)| *needed).map(|(_, title)| title)
}

/// Returns how far it moved.
pub fn change(play: &mut Play, who: CreatureId, faction: &Record, by: i32) -> Step<i32> {
    let (before, after) = with(faction).add(play, who, by)?;
    let new_rank = Some(rank(faction, after)).filter(|it| *it != rank(faction, before)).flatten();
    let rank = new_rank.map_or(String::new(), |title| format!(", and the rank of {title}"));
    let verb = if after == before { "stays at" } else { "has" };
    play.tell(who, &format!("{verb} {after} renown with {}{rank}", faction.name));
    Ok(after - before)
}

#[derive(Serialize, Deserialize)]
pub struct ChangeRenown {
    pub who: Vec<CreatureId>,
    pub faction: RecordId,
    pub by: i32,
}

impl Command for ChangeRenown {
    fn run(&self, play: &mut Play) -> Step<String> {
        let Some(faction) = find(&play.world.records, self.faction).cloned() else {
            return refuse("That faction is no longer in the campaign.");
        };
        let moved = self.who.iter().map(|&who| change(play, who, &faction, self.by));
        match moved.collect::<Step<Vec<i32>>>()?.into_iter().max_by_key(|by| by.abs()) {
            Some(by) => {
                Ok(format!("Renown {} with {}", crate::text::words::signed(by), faction.name))
            }
            None => refuse("Choose whose renown changes."),
        }
    }
}
