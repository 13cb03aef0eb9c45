//! The table's choices: its rulebook, its units, whose dice it uses and what the campaign is called.

use super::sample;
use crate::campaign::Roller;
use crate::campaign::removed::Removed;
use crate::campaign::{Campaign, Stage};
use crate::engine::{Command, Halt, Play, Step, refuse};
use crate::game::language::{Formula, OwnRule, Piece};
use crate::game::{Units, include};
use crate::rulebook::{Preset, Rulebook, Setting};
use crate::rules::comparison;
use crate::rules::language::checking;
use crate::text::keyed::Keyed;
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub enum Choose {
    /// Rules of the table's own that it lacks are kept, switched off.
    Rulebook(Rulebook),
    /// The table's wording for the ruling with this key, or empty for ours, and the numbers to match.
    Ruling(String, String, Vec<(&'static Setting, String)>),
    Settings(Vec<(&'static Setting, i32)>),
    /// As typed, since some take a formula.
    Numbers(Vec<(&'static Setting, String)>),
    Units(Units),
    RealDice(Roller, bool),
    Name(String),
    /// Whether this device is a player's.
    Player(bool),
    /// The demo becomes a campaign like any other.
    KeepDemo,
}

/// A rulebook that the DM had changed can be brought back.
pub fn replace_rulebook(play: &mut Play, book: Rulebook) {
    let campaign = &mut *play.world;
    if campaign.stage == Stage::Undecided {
        campaign.stage = Stage::Playing;
    }
    let old = std::mem::replace(&mut campaign.rulebook, book);
    let mut preset = Rulebook::of(old.preset);
    preset.own = campaign.rulebook.own.clone();
    if old.is_changed() && old != preset && old != campaign.rulebook && !campaign.is_player {
        play.discard(Removed::Rulebook(old));
    }
}

fn switch_rulebook(play: &mut Play, book: &Rulebook) {
    let mut lacking = play.book().own.to_vec();
    // Naming a rulebook loses nothing.
    let mut renamed = play.book().clone();
    renamed.title = book.title.clone();
    if renamed == *book {
        play.world.rulebook = renamed;
    }
    replace_rulebook(play, book.clone());
    lacking.retain(|rule| !book.own.iter().any(|other| other.key == rule.key));
    if lacking.is_empty() {
        return;
    }
    let names: Vec<String> = lacking.iter().map(|rule| rule.name.clone()).collect();
    let mut with_ours = book.clone();
    std::rc::Rc::make_mut(&mut with_ours.own)
        .extend(lacking.into_iter().map(|rule| OwnRule { off: true, ..rule }));
    let fate = match crate::rules::valid_rulebook(&with_ours) {
        Ok(()) => {
            play.world.rulebook = with_ours;
            "Kept, but switched off"
        }
        Err(_) => "Dropped, for clashing with its rules",
    };
    play.say(format!("{fate}: {}.", crate::text::words::list(&names)));
}

impl Command for Choose {
    fn run(&self, play: &mut Play) -> Step<String> {
        let before = play.world.clone();
        let campaign = &mut *play.world;
        Ok(match self {
            Self::Rulebook(book) => {
                switch_rulebook(play, book);
                format!("Switched to {}", book.name())
            }
            Self::Ruling(key, text, values) => {
                let book = &mut campaign.rulebook;
                book.rulings.retain(|(other, _)| other != key);
                book.rulings.extend((!text.is_empty()).then(|| (key.clone(), text.clone())));
                values.iter().for_each(|(setting, text)| book.set_to(setting, text));
                "Changed a ruling".into()
            }

            Self::Settings(values) => {
                Self::Numbers(values.iter().map(|&(it, value)| (it, it.write(value))).collect())
                    .run(play)?
            }
            Self::Numbers(values) => {
                let (mut changes, mut notes) = (Vec::new(), Vec::new());
                for (setting, text) in values {
                    let formula =
                        Formula::read(if setting.read(text).is_some() { "" } else { text });
                    checking::flaw(&before, Piece::Formula(&formula)).map_or(Ok(()), refuse)?;
                    let book = &mut campaign.rulebook;
                    notes.extend(
                        setting
                            .read(text)
                            .into_iter()
                            .flat_map(|value| comparison::consequences(book, setting, value)),
                    );
                    book.set_to(setting, text);
                    changes.push(format!(
                        "{}: {}",
                        setting.label,
                        book.shown(setting, campaign.units)
                    ));
                }
                play.world.validate().map_err(Halt::Refused)?;
                notes.into_iter().for_each(|note| play.say(note));
                if changes.len() == 1 {
                    return Ok(changes.remove(0));
                }
                changes.into_iter().for_each(|change| play.say(change));
                "Changed the rulebook".into()
            }
            Self::Units(units) => {
                campaign.units = *units;
                format!("Switched to {} units", units.key())
            }
            Self::RealDice(roller, real) => {
                include(&mut campaign.real_dice, *roller, *real);
                format!("{}: {}", roller.label(), if *real { "real dice" } else { "the app rolls" })
            }
            Self::Player(is_player) => {
                campaign.is_player = *is_player;
                format!("Switched to the {} view", if *is_player { "player's" } else { "DM's" })
            }
            Self::KeepDemo => {
                let is_untouched = campaign.rulebook.is_just(Preset::Everything);
                campaign.stage = if is_untouched { Stage::Undecided } else { Stage::Playing };
                if campaign.name == sample::NAME {
                    campaign.name = Campaign::new(campaign.id).name;
                }
                "Kept the demo as your campaign".into()
            }
            Self::Name(name) => {
                campaign.name = name.clone();
                format!("Named the campaign “{name}”")
            }
        })
    }
}
