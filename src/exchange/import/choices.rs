//! Reads the names that a file gives to a species, a subclass or a feat as the character's picks.
//! One that is not standard is kept by its name.

use super::Imported;
use crate::campaign::character::Pick;
use crate::content::choices::{self, BACKGROUND, FEAT, SPECIES};
use crate::content::{Feature, shared};
use crate::game::{ClassKind, include, limits};
use crate::rulebook::Edition;
use crate::text::keyed::Keyed;
use crate::text::words::slug;

/// "Circle of the Land (Forest)" as its two parts.
pub fn bracketed(name: &str) -> (&str, &str) {
    name.split_once('(').map_or((name, ""), |(name, more)| (name, more.trim_end_matches(')')))
}

/// The editions name some options differently, under one key.
fn key_of(name: &str, among: &str) -> Option<&'static str> {
    let bare = |name: &str| slug(name).trim_start_matches("the-").to_string();
    let (name, all) = (bare(name), Edition::ALL.iter().flat_map(|&it| shared().options(it)));
    let mut listed = all.filter(|it| it.among.iter().any(|it| it == among)).map(|it| &it.activity);
    listed.find(|it| bare(&it.name) == name || it.key == name).map(|it| it.key.as_str())
}

impl Imported {
    pub(super) fn pick(&mut self, among: &str, key: &str) {
        let picks = &mut self.profile().picks;
        if !key.is_empty() && picks.len() < limits::LIST {
            include(picks, Pick::new(among, key), true);
        }
    }

    fn pick_named(&mut self, among: &str, name: &str) {
        let key = key_of(bracketed(name).0, among);
        let key = key.filter(|key| shared().option(self.edition(), key).is_some());
        self.pick(among, key.unwrap_or(name));
    }

    /// "Wood Elf", "Elf (Wood)" or "Variant Human".
    pub(super) fn set_species(&mut self, name: &str) {
        let whole = slug(name).replace("half-", "half_");
        let words = Vec::from_iter(whole.split('-').map(|it| it.replace('_', "-")));
        let is_named = |it: &&Feature| words.contains(&it.activity.key);
        let listed = choices::options(&self.character.profile, self.edition(), SPECIES);
        let Some(species) = listed.into_iter().find(is_named).map(|it| &it.activity.key) else {
            return self.pick(SPECIES, name);
        };
        self.pick(SPECIES, species);
        if words.len() > 1 {
            let among = format!("{species}-lineage");
            let listed = choices::options(&self.character.profile, self.edition(), &among);
            let mut keys = listed.iter().map(|it| it.activity.key.as_str());
            let key = keys.find(|key| key.split('-').all(|it| words.iter().any(|word| word == it)));
            self.pick(&among, key.unwrap_or(name));
        }
    }

    pub(super) fn set_background(&mut self, name: &str) {
        self.pick_named(BACKGROUND, name);
    }

    pub(super) fn set_subclass(&mut self, class: &str, name: &str) {
        match ClassKind::read(class) {
            Some(class) => self.pick_named(&choices::subclass_list(class), name),
            None => self.note(
                "The subclass of a class that is not standard",
                (!name.is_empty()).then(|| name.into()),
            ),
        }
        self.pick_if_open(&slug(bracketed(name).1));
    }

    /// Takes the option of this name, if one of their choices offers it.
    pub(super) fn pick_if_open(&mut self, name: &str) {
        let (profile, edition) = (&self.character.profile, self.edition());
        let is_it = |it: &&Feature| it.activity.key == name || slug(&it.activity.name) == name;
        let offered = choices::open(profile, edition).into_iter().find_map(|choice| {
            let has_room = choice.count > 1
                || choice.among == FEAT
                || choices::picked(profile, &choice.among).is_empty();
            let is_an_origin = [SPECIES, BACKGROUND].contains(&choice.among.as_str());
            let option =
                choices::options(profile, edition, &choice.among).into_iter().find(is_it)?;
            (has_room && !is_an_origin).then_some((choice.among, &option.activity.key))
        });
        offered.inspect(|(among, key)| self.pick(among, key));
    }
}
