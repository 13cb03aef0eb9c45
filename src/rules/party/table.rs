//! The table's choices: its rulebook, its units, whose dice it uses and what the campaign is called.

use crate::campaign::{Roller, Units, include};
use crate::keyed::Keyed;
use crate::play::{Command, Halt, Play, Step};
use crate::rulebook::{Preset, Rulebook, Setting};

pub enum Choose {
    /// Also drops the changes made to the last one.
    Preset(Preset),
    Settings(Vec<(&'static Setting, i32)>),
    Units(Units),
    RealDice(Roller, bool),
    Name(String),
}

impl Command for Choose {
    fn run(&self, play: &mut Play) -> Step<String> {
        let campaign = &mut play.campaign;
        Ok(match self {
            Self::Preset(preset) => {
                campaign.rulebook = Rulebook::of(*preset);
                format!("Switched to {}", preset.label())
            }
            Self::Settings(values) => {
                let mut changes = Vec::new();
                for &(setting, value) in values {
                    campaign.rulebook.set(setting, value);
                    changes.push(format!(
                        "{}: {}",
                        setting.label,
                        setting.show(value, campaign.units)
                    ));
                }
                campaign.rulebook.validate().map_err(Halt::Refused)?;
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
            Self::Name(name) => {
                campaign.name = name.clone();
                format!("Named the campaign “{name}”")
            }
        })
    }
}
