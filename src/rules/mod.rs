//! One file for each rule, or few close ones: settings, logic, commands and reference text.

pub mod checks;
pub mod combat;
pub mod comparison;
pub mod downtime;
pub mod exploration;
pub mod gallery;
pub mod gear;
pub mod handout;
pub mod health;
pub mod index;
pub mod language;
pub mod magic;
pub mod own;
pub mod party;
pub mod reference;
pub mod rest;
pub mod story;
pub mod tables;
pub mod terms;
pub mod time;

use crate::campaign::Campaign;
use crate::engine::{Chapter, Rule, World};
use crate::game::CampaignId;
use crate::game::bounds::Verdict;
use crate::rulebook::{EDITION, Edition, Rulebook, Setting};
use crate::text::keyed::Keyed;
use std::rc::Rc;

/// Every rule. Effects are listed, and events are heard, in this order.
pub static ALL: &[&Rule] = &[
    &checks::basics::RULE,
    &checks::difficulty::RULE,
    &party::profile::RULE,
    &party::keepers::RULE,
    &party::kind_hp::RULE,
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
    &gear::light::RULE,
    &exploration::falling::RULE,
    &exploration::landing::RULE,
    &exploration::suffocation::RULE,
    &exploration::winded::RULE,
    &exploration::underwater::RULE,
    &exploration::pace::RULE,
    &exploration::terrain::RULE,
    &exploration::journey::RULE,
    &exploration::wilderness::RULE,
    &exploration::march::RULE,
    &exploration::march::LOAD_RULE,
    &checks::challenge::RULE,
    &checks::three_strikes::RULE,
    &combat::turns::RULE,
    &combat::order::RULE,
    &combat::surprise::RULE,
    &combat::monsters::RULE,
    &combat::attack::RULE,
    &combat::criticals::RULE,
    &combat::averages::RULE,
    &combat::cleaving::RULE,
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
    &health::wounds::RULE,
    &health::wounds::BLOODIED_RULE,
    &health::broken::EXHAUSTION_RULE,
    &health::dying::RULE,
    &health::death_saves::SECRET_RULE,
    &health::death_saves::LASTING_RULE,
    &health::broken::RULE,
    &health::concentration::RULE,
    &health::lingering::RULE,
    &health::injuries::RULE,
    &health::resurrection::RULE,
    &health::harder_return::RULE,
    &health::stress::RULE,
    &health::exhaustion::RULE,
    &health::afflictions::RULE,
    &rest::length::RULE,
    &rest::recovery::RULE,
    &rest::havens::RULE,
    &rest::sleep::ARMOR_RULE,
    &rest::sleep::WEARINESS_RULE,
    &rest::provisions::RULE,
    &time::night::RULE,
    &magic::rites::RULE,
    &magic::boons::RULE,
    &magic::overcharging::RULE,
    &magic::scrolls::RULE,
    &magic::attunement::RULE,
    &magic::potions::RULE,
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
    &party::totals::RULE,
    &language::beings::RULE,
    &combat::companions::RULE,
    &language::RULE,
];

pub fn settings() -> impl Iterator<Item = &'static Setting> {
    ALL.iter().flat_map(|rule| rule.all_settings())
}

/// The built-in rules, in the order in which they are read.
pub fn by_chapter() -> Vec<&'static Rule> {
    let chapters = <Chapter as crate::text::keyed::Keyed>::ALL[1..].iter();
    chapters
        .flat_map(|&chapter| ALL.iter().copied().filter(move |rule| rule.chapter == chapter))
        .collect()
}

pub fn setting(key: &str) -> Option<&'static Setting> {
    settings().find(|setting| setting.key == key)
}

crate::stored_by_key!(Setting, key, setting);

/// A campaign under all of these rules.
pub fn world(campaign: impl Into<Rc<Campaign>>) -> World {
    World { content: Some(crate::content::shared()), ..World::new(campaign.into(), ALL) }
}

/// An empty campaign under the default rulebook.
pub fn blank() -> World {
    world(Campaign::new(CampaignId::NONE))
}

/// An empty campaign of this edition.
pub fn blank_of(edition: Edition) -> World {
    let mut world = blank();
    world.rulebook.set_to(&EDITION, edition.key());
    world
}

pub fn valid_rulebook(book: &Rulebook) -> Verdict {
    world(Campaign { rulebook: book.clone(), ..Campaign::new(CampaignId::NONE) }).validate()
}
