//! One file for each rule, or few close ones: settings, logic, commands and reference text.

pub mod checks;
pub mod combat;
pub mod comparison;
pub mod downtime;
pub mod exploration;
pub mod gear;
pub mod handout;
pub mod health;
pub mod magic;
pub mod own;
pub mod party;
pub mod reference;
pub mod rest;
pub mod stats;
pub mod story;
pub mod tables;
pub mod terms;
pub mod time;

use crate::campaign::{Campaign, Character, Effect, Id};
use crate::play::{Event, Play, Step, TimerKind, Trial};
use crate::rulebook::{Rulebook, Setting};
use reference::{Passage, Table};

/// Every rule. Effects are listed, and events are heard, in this order.
pub static ALL: &[&Rule] = &[
    &checks::d20::RULE,
    &checks::difficulty::RULE,
    &party::profile::RULE,
    &story::alignment::RULE,
    &story::inspiration::RULE,
    &story::goals::RULE,
    &story::renown::RULE,
    &story::regions::RULE,
    &story::gods::RULE,
    &gear::encumbrance::RULE,
    &gear::armor::RULE,
    &gear::money::RULE,
    &gear::money::TRADE_BAR_RULE,
    &exploration::falling::RULE,
    &exploration::suffocation::RULE,
    &exploration::underwater::RULE,
    &exploration::pace::RULE,
    &exploration::terrain::RULE,
    &exploration::journey::RULE,
    &exploration::march::RULE,
    &exploration::march::LOAD_RULE,
    &checks::challenge::RULE,
    &combat::turns::RULE,
    &combat::monsters::RULE,
    &combat::attack::RULE,
    &combat::criticals::RULE,
    &combat::flanking::RULE,
    &combat::stunts::RULE,
    &combat::maneuvers::DISARM_RULE,
    &combat::maneuvers::SHOVE_RULE,
    &combat::maneuvers::TUMBLE_RULE,
    &combat::sundering::RULE,
    &combat::peace_bonds::RULE,
    &combat::features::BLOODIED_TRAITS,
    &combat::features::DEATH_THROES,
    &combat::lore::RULE,
    &combat::milestones::RULE,
    &combat::pacing::SHORT_RULE,
    &combat::pacing::LOPSIDED_RULE,
    &health::hit_points::RULE,
    &health::hit_points::BLOODIED_RULE,
    &health::broken::EXHAUSTION_RULE,
    &health::dying::RULE,
    &health::broken::RULE,
    &health::concentration::RULE,
    &health::lingering::RULE,
    &health::injuries::RULE,
    &health::resurrection::RULE,
    &health::stress::RULE,
    &health::exhaustion::RULE,
    &health::conditions::RULE,
    &rest::recovery::RULE,
    &rest::sleep::ARMOR_RULE,
    &rest::sleep::WEARINESS_RULE,
    &rest::provisions::RULE,
    &time::night::RULE,
    &magic::rites::RULE,
    &magic::boons::RULE,
    &magic::overcharging::RULE,
    &magic::scrolls::RULE,
    &magic::attunement::RULE,
    &magic::casting::RULE,
    &magic::spells::RULE,
    &downtime::stretch::RULE,
    &downtime::lifestyle::RULE,
    &downtime::crafting::RULE,
    &downtime::scribing::RULE,
    &downtime::carousing::RULE,
    &downtime::crime::RULE,
    &downtime::temple::RULE,
    &downtime::gambling::RULE,
    &downtime::trade::PROFESSION_RULE,
    &downtime::trade::BUSINESS_RULE,
    &downtime::trade::SELLING_RULE,
    &downtime::learning::RESEARCH_RULE,
    &downtime::learning::TRAINING_RULE,
    &downtime::games::RULE,
    &downtime::animals::RULE,
    &party::advancement::RULE,
    &own::RULE,
];

crate::keyed! {
    pub enum Chapter {
        Own = "own" "Our own rules",
        Basics = "basics" "The basics",
        Story = "story" "Characters",
        Gear = "gear" "Gear and money",
        Exploration = "exploration" "Exploration",
        Combat = "combat" "Combat",
        Health = "health" "Wounds and death",
        Rest = "rest" "Rest and time",
        Magic = "magic" "Magic",
        Downtime = "downtime" "Downtime",
    }
}

pub struct Rule {
    /// Used in links to the reference, so it never changes.
    pub id: &'static str,
    pub name: &'static str,
    pub chapter: Chapter,
    /// The route of the screen that runs it.
    pub tool: Option<&'static str>,
    pub active: fn(&Rulebook) -> bool,
    /// The setting that picks its variant or switches it on.
    pub topic: Option<&'static Setting>,
    pub settings: &'static [&'static Setting],
    pub passages: &'static [Passage],
    /// One case worked through, by which its variants can be compared.
    pub example: fn(&Campaign) -> String,
    pub table: fn(&Campaign) -> Table,
    /// Whether `effects`, `react` and `after_roll` reach monsters as well as characters.
    pub binds_monsters: bool,
    pub effects: fn(&Campaign, &Character) -> Vec<Effect>,
    pub react: fn(&mut Play, Id, Event) -> Step,
    /// Between a d20 test's roll and its outcome.
    pub after_roll: fn(&mut Play, &mut Trial) -> Step,
    /// After every command, active or not: keeps stored state in step with what was changed.
    pub follow: fn(&mut Play, &Campaign) -> Step,
    pub timers: &'static [&'static TimerKind],
}

impl Rule {
    /// Always on, and doing nothing. A rule fills in only what it uses.
    pub const BASE: Self = Self {
        id: "",
        name: "",
        chapter: Chapter::Own,
        example: |_| String::new(),
        tool: None,
        active: |_| true,
        topic: None,
        settings: &[],
        passages: &[],
        table: |_| Vec::new(),
        effects: |_, _| Vec::new(),
        react: |_, _, _| Ok(()),
        timers: &[],
        binds_monsters: false,
        after_roll: |_, _| Ok(()),
        follow: |_, _| Ok(()),
    };

    pub fn all_settings(&self) -> impl Iterator<Item = &'static Setting> + use<> {
        let alternatives = self.passages.iter().filter_map(|passage| passage.alternative);
        self.topic.into_iter().chain(self.settings.iter().copied()).chain(alternatives)
    }

    pub fn binds(&self, book: &Rulebook, is_monster: bool) -> bool {
        (self.binds_monsters || !is_monster) && (self.active)(book)
    }
}

pub fn settings() -> impl Iterator<Item = &'static Setting> {
    ALL.iter().flat_map(|rule| rule.all_settings())
}

/// The built-in rules, in the order in which they are read.
pub fn by_chapter() -> Vec<&'static Rule> {
    let chapters = <Chapter as crate::keyed::Keyed>::ALL[1..].iter();
    chapters
        .flat_map(|&chapter| ALL.iter().copied().filter(move |rule| rule.chapter == chapter))
        .collect()
}

pub fn setting(key: &str) -> Option<&'static Setting> {
    settings().find(|setting| setting.key == key)
}

pub fn timer_kind(key: &str) -> Option<(&'static Rule, &'static TimerKind)> {
    ALL.iter().find_map(|&rule| Some((rule, *rule.timers.iter().find(|kind| kind.key == key)?)))
}
