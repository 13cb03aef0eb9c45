//! A table's rules: a preset, and the settings in which the table departs from it.

mod setting;
pub mod tables;

pub use setting::{Figure, Kind, Setting};

use crate::keyed::Keyed;
use crate::{keyed, rules};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

keyed! {
    pub enum Preset {
        Everything = "everything" "Everything",
        Standard2014 = "standard-2014" "Standard 2014",
        Standard2024 = "standard-2024" "Standard 2024",
        Consequences = "consequences" "Consequences",
        HardRoads = "hard-roads" "Hard Roads",
        Broken = "broken" "Broken",
        Rites = "rites" "Rites and Relics",
    }
}

impl Preset {
    pub fn summary(self) -> &'static str {
        match self {
            Self::Everything => "The four tables' rules together, on the 2024 game.",
            Self::Standard2014 => "The 2014 game, with no house rules.",
            Self::Standard2024 => "The 2024 game, with no house rules.",
            Self::Consequences => {
                "Stress, lasting injuries and skill challenges, on the 2014 game."
            }
            Self::HardRoads => "Harder falls, marches and rests, on the 2024 game.",
            Self::Broken => "Critical injuries, slow healing and tight loads, on the 2014 game.",
            Self::Rites => "A table whose changes are to faith and magic, on the 2014 game.",
        }
    }
}

keyed! {
    pub enum Edition {
        Of2014 = "2014" "2014",
        Of2024 = "2024" "2024",
    }
}

pub static EDITION: Setting = Setting::choice::<Edition>("edition", "Edition")
    .set(&[Preset::Everything, Preset::Standard2024, Preset::HardRoads], Edition::Of2024 as i32);

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rulebook {
    pub preset: Preset,
    /// By each setting's key, in the words of `Setting::write`.
    overrides: BTreeMap<String, String>,
}

impl Rulebook {
    pub fn of(preset: Preset) -> Self {
        Self { preset, overrides: BTreeMap::new() }
    }

    /// "Hard Roads", or "Hard Roads, changed".
    pub fn name(&self) -> String {
        format!("{}{}", self.preset.label(), if self.is_changed() { ", changed" } else { "" })
    }

    pub fn is_changed(&self) -> bool {
        !self.overrides.is_empty()
    }

    pub fn figure(&self, setting: &Setting) -> i32 {
        let changed = self.overrides.get(setting.key).and_then(|text| setting.read(text));
        changed.unwrap_or(setting.in_preset(self.preset))
    }

    pub fn is_on(&self, setting: &Setting) -> bool {
        self.figure(setting) != 0
    }

    pub fn variant<V: Keyed>(&self, setting: &Setting) -> V {
        V::ALL[self.figure(setting) as usize]
    }

    pub fn is_2024(&self) -> bool {
        self.variant::<Edition>(&EDITION) == Edition::Of2024
    }

    pub fn is_2014(&self) -> bool {
        !self.is_2024()
    }

    pub fn set(&mut self, setting: &Setting, value: i32) {
        if value == setting.in_preset(self.preset) {
            self.overrides.remove(setting.key);
        } else {
            self.overrides.insert(setting.key.into(), setting.write(value));
        }
    }

    pub fn validate(&self) -> Result<(), String> {
        for (key, text) in &self.overrides {
            let setting = rules::setting(key).ok_or_else(|| format!("No rule has “{key}”."))?;
            setting.read(text).ok_or_else(|| format!("{} cannot be “{text}”.", setting.label))?;
        }
        Ok(())
    }
}
