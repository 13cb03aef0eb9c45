//! What a character has to choose, from which options, and what they have chosen.

use super::features::{self, Feature, at_level};
use super::{classes, shared};
use crate::campaign::Profile;
use crate::campaign::character::Class;
use crate::game::ClassKind;
use crate::rulebook::Edition;
use crate::text::keyed::Keyed;
use crate::text::ordering::OrderBy;

pub const SPECIES: &str = "species";
pub const BACKGROUND: &str = "background";
pub const FEAT: &str = "feat";
/// The key of the option that raises scores in place of a feat.
pub const IMPROVEMENT: &str = "ability-score-improvement";

/// So many picks from one list.
#[derive(Clone, PartialEq)]
pub struct Choice {
    pub among: String,
    pub label: String,
    pub count: i32,
}

pub fn subclass_list(class: ClassKind) -> String {
    format!("{}-subclass", class.key())
}

/// One pick may bring a further choice, which then comes after it.
pub fn open(profile: &Profile, edition: Edition) -> Vec<Choice> {
    let mut all: Vec<Choice> = Vec::new();
    let mut add =
        |among: &str, label: &str, count| match all.iter_mut().find(|it| it.among == among) {
            Some(known) => known.count += count,
            None => all.push(Choice { among: among.into(), label: label.into(), count }),
        };
    add(SPECIES, "Species", 1);
    add(BACKGROUND, "Background", 1);
    for Class { kind, level, .. } in &profile.classes {
        if let Some(kind) = kind.filter(|&it| classes::subclass_level(it, edition) <= *level) {
            add(&subclass_list(kind), &format!("{} subclass", kind.label()), 1);
        }
    }
    for (feature, level) in features::held(profile, edition) {
        if let Some(asks) = &feature.asks {
            add(&asks.among, &feature.activity.name, at_level(&asks.counts, level).unwrap_or(1));
        }
    }
    add(FEAT, "Feat or improvement", profile.classes.iter().map(classes::improvements).sum());
    all
}

/// Those of a list that they could take.
pub fn options(profile: &Profile, edition: Edition, among: &str) -> Vec<&'static Feature> {
    let is_open = |it: &&Feature| {
        it.among.iter().any(|it| it == among)
            && it.from <= it.level_of(profile)
            && (it.needs.is_empty() || profile.picks.iter().any(|pick| pick.key == it.needs))
    };
    let mut all: Vec<_> = shared().options(edition).iter().filter(is_open).collect();
    all.order_by(|it| &it.activity.name);
    all
}

pub fn picked<'a>(profile: &'a Profile, among: &str) -> Vec<&'a str> {
    profile.picks.iter().filter(|it| it.among == among).map(|it| it.key.as_str()).collect()
}

/// One that only the other edition has keeps its name, though it does nothing.
pub fn name(edition: Edition, key: &str) -> String {
    let is_a_key = key.bytes().all(|it| it.is_ascii_lowercase() || it == b'-');
    match shared().option(edition, key) {
        Some(option) => option.activity.name.clone(),
        None if is_a_key => crate::text::words::capitalized(&key.replace('-', " ")),
        None => key.into(),
    }
}

/// "Halfling Rogue 5 (Thief)".
pub fn who_they_are(profile: &Profile, edition: Edition) -> String {
    let first = |among: &str| picked(profile, among).first().map(|key| name(edition, key));
    let class = |it: &Class| {
        let subclass = it.kind.and_then(|it| first(&subclass_list(it)));
        format!(
            "{} {}{}",
            it.name,
            it.level,
            subclass.map(|it| format!(" ({it})")).unwrap_or_default()
        )
    };
    let classes = Vec::from_iter(profile.classes.iter().map(class)).join(" / ");
    first(SPECIES).map_or(classes.clone(), |species| format!("{species} {classes}"))
}

/// Each choice that they have made, with what they chose.
pub fn listed(profile: &Profile, edition: Edition) -> Vec<(String, String)> {
    let answered = |choice: Choice| {
        let keys = picked(profile, &choice.among).into_iter().filter(|&key| key != IMPROVEMENT);
        let names = Vec::from_iter(keys.map(|key| name(edition, key)));
        let label = if choice.among == FEAT { "Feats".into() } else { choice.label };
        (!names.is_empty()).then(|| (label, names.join(", ")))
    };
    open(profile, edition).into_iter().filter_map(answered).collect()
}
