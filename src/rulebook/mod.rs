//! A table's rules: a preset, and the settings in which the table departs from it.

mod setting;
mod validity;

pub use setting::{Kind, Quantity, Rounding, Setting, Takes, alternative, choice, number, switch};

use crate::game::language::{Action, Does, Formula, Ongoing, OwnRule, RollTable, Tracker};
use crate::game::{Units, is_default};
use crate::keyed;
use crate::text::keyed::Keyed;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::rc::Rc;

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
                "For story: deeds shift alignment, horrors add stress, and fights have more moves. 2014."
            }
            Self::HardRoads => {
                "For survival: falls and marches hurt, wounds need tending, and town takes weeks. 2024."
            }
            Self::Broken => {
                "For grit: 0 HP maims where it used to kill, healing is slow, and packs are tight. 2014."
            }
            Self::Rites => {
                "For risky magic: prayers earn boons, spells can be forced, and anyone may try a scroll. 2014."
            }
        }
    }
}

keyed! {
    pub enum Edition {
        Of2014 = "2014" "2014",
        Of2024 = "2024" "2024",
    }
}

pub static EDITION: Setting = choice::<Edition>("edition", "Edition")
    .set(&[Preset::Everything, Preset::Standard2024, Preset::HardRoads], Edition::Of2024 as i32);

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rulebook {
    pub preset: Preset,
    /// By each setting's key, in the words of `Setting::write` or as a formula.
    overrides: Rc<BTreeMap<String, Formula>>,
    /// Empty until the table names it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub title: String,
    /// The table's wording in place of ours, by each ruling's key.
    #[serde(default, skip_serializing_if = "is_default")]
    pub rulings: Vec<(String, String)>,
    /// The built-in tables that it has changed, by their keys.
    #[serde(default, skip_serializing_if = "is_default")]
    pub tables: Rc<Vec<(String, RollTable)>>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub own: Rc<Vec<OwnRule>>,
    /// What cards of the gallery took the place of, by their ids, where the preset does not tell.
    #[serde(default, skip_serializing_if = "is_default")]
    pub displaced: Rc<BTreeMap<String, Displaced>>,
}

/// What comes back when a card is taken out again.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Displaced {
    /// The card's settings as they were, by their keys.
    pub settings: BTreeMap<String, String>,
    /// The ids of its rivals that were in play.
    pub cards: Vec<String>,
}

/// What players read in place of a reminder, whose words are for the DM.
const VEILED: &str = "the DM says what happens";

impl Rulebook {
    pub fn of(preset: Preset) -> Self {
        Self { preset, ..Self::default() }
    }

    /// Whether it is that preset, with nothing changed or added.
    pub fn is_just(&self, wanted: Preset) -> bool {
        let Self { preset, overrides, title, rulings, tables, own, .. } = self;
        let changes = overrides.len() + title.len() + rulings.len() + tables.len() + own.len();
        *preset == wanted && changes == 0
    }

    /// Whether it shares all its rules with the other, which is quicker to tell than equality.
    pub fn is_copy_of(&self, other: &Self) -> bool {
        self.preset == other.preset
            && Rc::ptr_eq(&self.overrides, &other.overrides)
            && Rc::ptr_eq(&self.own, &other.own)
            && Rc::ptr_eq(&self.tables, &other.tables)
    }

    /// Its title, or else "Hard Roads" or "Hard Roads, changed".
    pub fn name(&self) -> String {
        if !self.title.is_empty() {
            return self.title.clone();
        }
        format!("{}{}", self.preset.label(), if self.is_changed() { ", changed" } else { "" })
    }

    pub fn is_changed(&self) -> bool {
        !(self.overrides.is_empty()
            && self.rulings.is_empty()
            && self.tables.is_empty()
            && self.own.is_empty())
    }

    pub fn number(&self, setting: &Setting) -> i32 {
        let changed = self.overrides.get(setting.key).and_then(|it| setting.read(it.text()));
        changed.unwrap_or(setting.in_preset(self.preset))
    }

    /// What the table has written in place of a number.
    pub fn formula(&self, setting: &Setting) -> Option<&Formula> {
        let formula = self.overrides.get(setting.key).filter(|_| setting.takes != Takes::Number)?;
        setting.read(formula.text()).is_none().then_some(formula)
    }

    /// Those of the settings that it has changed.
    pub fn changed_keys(&self) -> impl Iterator<Item = &str> {
        self.overrides.keys().map(String::as_str)
    }

    pub fn shown(&self, setting: &Setting, units: Units) -> String {
        self.formula(setting)
            .map_or_else(|| setting.show(self.number(setting), units), |it| it.text().into())
    }

    /// To one of its values, or else to a formula.
    pub fn set_to(&mut self, setting: &Setting, text: &str) {
        match setting.read(text) {
            Some(value) => self.set(setting, value),
            None => drop(Rc::make_mut(&mut self.overrides).insert(setting.key.into(), text.into())),
        }
    }

    pub fn is_on(&self, setting: &Setting) -> bool {
        self.number(setting) != 0
    }

    pub fn variant<V: Keyed>(&self, setting: &Setting) -> V {
        V::ALL[self.number(setting) as usize]
    }

    pub fn edition(&self) -> Edition {
        self.variant(&EDITION)
    }

    pub fn is_2024(&self) -> bool {
        self.edition() == Edition::Of2024
    }

    pub fn is_2014(&self) -> bool {
        !self.is_2024()
    }

    pub fn set(&mut self, setting: &Setting, value: i32) {
        if value == setting.in_preset(self.preset) {
            Rc::make_mut(&mut self.overrides).remove(setting.key);
        } else {
            Rc::make_mut(&mut self.overrides)
                .insert(setting.key.into(), Formula::read(&setting.write(value)));
        }
    }

    /// Without the words of the DM's reminders. Players still learn when the DM has something to say.
    pub fn for_players(&self) -> Self {
        let mut book = Self { displaced: Rc::default(), ..self.clone() };
        let is_reminder = Action::is_a_reminder;
        let veil = |actions: &mut Vec<Action>| {
            actions
                .iter_mut()
                .filter(|it| is_reminder(it))
                .for_each(|it| it.does = Does::Remind { text: VEILED.into() });
            actions.dedup_by(|one, next| is_reminder(one) && one == next);
        };
        let mut rolled: Vec<_> =
            Rc::make_mut(&mut book.tables).iter_mut().map(|it| &mut it.1).collect();
        for rule in Rc::make_mut(&mut book.own) {
            let of_conditions = rule.conditions.iter_mut().flat_map(|it| &mut it.triggers);
            rule.triggers.iter_mut().chain(of_conditions).for_each(|it| veil(&mut it.actions));
            rolled.extend(&mut rule.tables);
        }
        for row in rolled.into_iter().flat_map(|it| &mut it.rows) {
            let says_more = !row.text.is_empty() || !row.actions.iter().all(is_reminder);
            row.actions.retain(|it| !(says_more && is_reminder(it)));
            veil(&mut row.actions);
        }
        book
    }

    pub fn tracker(&self, key: &str) -> Option<&Tracker> {
        self.own.iter().flat_map(|rule| &rule.trackers).find(|it| it.key == key)
    }

    pub fn condition(&self, key: &str) -> Option<&Ongoing> {
        self.own.iter().flat_map(|rule| &rule.conditions).find(|it| it.key == key)
    }

    /// Those of the rules that are in play.
    pub fn own_conditions(&self) -> impl Iterator<Item = &Ongoing> {
        self.own.iter().filter(|rule| !rule.off).flat_map(|rule| &rule.conditions)
    }

    pub fn own_table(&self, key: &str) -> Option<&RollTable> {
        self.own.iter().flat_map(|rule| &rule.tables).find(|it| it.key == key)
    }

    /// `amount / divisor`, rounded as the setting says.
    pub fn divide(&self, rounding: &Setting, amount: i64, divisor: i64) -> i64 {
        let nudge = match self.variant(rounding) {
            Rounding::Down => 0,
            Rounding::Nearest => divisor / 2,
            Rounding::Up => divisor - 1,
        };
        (amount + nudge) / divisor
    }
}
