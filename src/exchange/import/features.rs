//! Sorts a file's features into those that the app has, and those that become the character's own.

use super::Imported;
use super::choices::bracketed;
use crate::campaign::health::Counter;
use crate::content::bestiary::counters_for;
use crate::content::choices::FEAT;
use crate::content::{Feature, classes, features, shared};
use crate::game::language::{
    Action, Activity, Coverage, Does, Formula, Piece, Save, Takes, Trigger,
};
use crate::game::{ClassKind, DamageType, limits};
use crate::rulebook::Edition;
use crate::rules::language::checking;
use crate::text::keyed::Keyed;
use crate::text::words::slug;

/// Entries that only hold a number or a choice, which the sheet has in its own place.
const HEADINGS: &str = "ability-score-improvement ability-score-increase ability-score-increases age \
alignment creature-type equipment hit-points languages pact-magic proficiencies size speed spellcasting";
/// What each class of the 2014 rules calls its subclass.
pub const SUBCLASS_HEADINGS: &str = "arcane-tradition bard-college divine-domain druid-circle \
martial-archetype monastic-tradition otherworldly-patron primal-path ranger-archetype \
roguish-archetype sacred-oath sorcerous-origin";

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Origin {
    #[default]
    Class,
    Species,
    Feat,
}

/// A feature or an item's power, as a file gives it.
#[derive(Clone, Default)]
pub struct Filed {
    pub name: String,
    pub origin: Origin,
    pub takes: Option<Takes>,
    /// The most, if the file states that, and how many are spent.
    pub uses: (Option<i32>, i32),
    pub short_rest: bool,
    pub save: Option<Save>,
    /// Each as dice and a type: one of damage, "healing" or "temphp".
    pub rolls: Vec<(String, String)>,
}

impl Filed {
    pub fn named(name: String, origin: Origin) -> Self {
        Self { name, origin, ..Self::default() }
    }

    pub fn does_something(&self) -> bool {
        self.uses.0 > Some(0) || self.save.is_some() || !self.rolls.is_empty()
    }

    /// Itself, and what is left of "Metamagic - Twinned Spell" or "Expertise (Bard)".
    fn names(&self) -> Vec<String> {
        let (bare, more) = bracketed(&self.name);
        let bare = Some(bare).filter(|_| ClassKind::read(more).is_some() || !self.does_something());
        let chosen = self.name.split_once(": ").or(self.name.split_once(" - ")).map(|it| it.1);
        [Some(self.name.as_str()), bare, chosen].into_iter().flatten().map(slug).collect()
    }

    pub fn activity(&self) -> Activity {
        let (mut actions, mut text) =
            (Vec::<Action>::new(), "Not standard. The player has its text.".to_string());
        for (dice, kind) in self.rolls.iter().take(limits::ACTIONS) {
            let amount = Formula::read(dice);
            match (kind.as_str(), DamageType::read(kind)) {
                ("healing", _) => actions.push(Does::Heal { amount }.into()),
                ("temphp", _) => actions.push(Does::TemporaryHp { amount }.into()),
                ("", _) | (_, None) => text += &format!(" It rolls {dice}."),
                (_, Some(kind)) => actions.push(Does::Damage { amount, kind }.into()),
            }
        }
        if self.save.is_some() && actions.is_empty() {
            actions.push(Does::Remind { text: format!("{} takes effect", self.name) }.into());
        }
        let save = self
            .save
            .clone()
            .map(|it| Save { halves: it.halves && actions.iter().any(Action::is_damage), ..it });
        let step = Trigger { save, ..Trigger::of(actions) };
        let usual = if self.does_something() { Takes::Free } else { Takes::Trait };
        Activity {
            name: self.name.clone(),
            text,
            imported: true,
            takes: self.takes.unwrap_or(usual),
            uses: self.uses.0.unwrap_or(0).clamp(0, limits::MODIFIER),
            short_rest: self.short_rest,
            options: Vec::from_iter(Some(step).filter(|it| !it.actions.is_empty())),
            ..Activity::default()
        }
        .completed()
    }
}

fn is_called(feature: &Feature, names: &[String]) -> bool {
    names.contains(&feature.activity.key) || names.contains(&slug(&feature.activity.name))
}

fn is_a_heading(name: &str) -> bool {
    let name = slug(name.split(':').next().unwrap_or_default());
    let mut headings = HEADINGS.split(' ').chain(SUBCLASS_HEADINGS.split(' '));
    headings.any(|it| it == name) || name.ends_with("-subclass") || name.starts_with("core-")
}

/// What tools and editions call one counter.
fn counter_name(name: &str) -> String {
    match slug(name).replace("-points", "").replace("-pool", "").as_str() {
        "focus" | "monks-focus" => "ki".into(),
        "font-of-magic" => "sorcery".into(),
        other => other.into(),
    }
}

impl Imported {
    fn has(&self, filed: &Filed, edition: Edition) -> bool {
        let (held, names) = (features::held(&self.character.profile, edition), filed.names());
        held.iter().any(|it| is_called(it.0, &names))
    }

    /// A style or a species's trait that the standard rules have, though not for this character.
    fn borrowed(&self, filed: &Filed) -> Option<Activity> {
        let all = [self.edition(), Edition::Of2014, Edition::Of2024]
            .into_iter()
            .flat_map(|it| shared().options(it));
        let fits = |it: &&Feature| {
            let is_of_a_species = it.among.iter().any(|it| it == "species");
            is_of_a_species == (filed.origin == Origin::Species)
        };
        let names = filed.names();
        let feature = all.filter(fits).flat_map(Feature::with_its_own).find(|it| {
            is_called(it, &names) && it.stands_alone() && it.activity.coverage() == Coverage::Runs
        })?;
        let profile = &self.character.profile;
        let uses = feature.counters(profile, profile.level()).first().map_or(0, |it| it.most);
        Some(Activity { imported: true, uses, ..Activity::clone(&feature.activity) })
    }

    /// Without its rolls, if those cannot be read.
    pub(super) fn checked(&mut self, mut activity: Activity) -> Activity {
        let is_valid = crate::game::language::validity::activity(&activity).is_ok();
        if !is_valid || checking::flaw(&crate::rules::blank(), Piece::Activity(&activity)).is_some()
        {
            self.note("Rolls that could not be read", [activity.name.clone()]);
            (activity.options, activity.passive) = Default::default();
        }
        activity
    }

    fn keep(&mut self, activity: Activity, used: i32) {
        if self.profile().activities.iter().all(|it| it.key != activity.key) {
            counters_for(&activity).into_iter().for_each(|it| self.count(it, used));
            self.profile().activities.push(activity.into());
        }
    }

    /// Their species, background and subclasses have to be set first.
    pub(super) fn add_features(&mut self, mut all: Vec<Filed>) {
        let edition = self.edition();
        all.retain(|it| !it.name.is_empty() && !is_a_heading(&it.name));
        all.truncate(limits::SPELLS / 2);
        // Of two entries for one feature, that with its numbers counts.
        let (first, rest): (Vec<_>, Vec<_>) = all.into_iter().partition(Filed::does_something);
        let all = [first, rest].concat();
        // One pick may open the choice that an earlier entry answers.
        for filed in all.iter().chain(&all) {
            if !self.has(filed, edition) {
                filed.names().iter().for_each(|it| self.pick_if_open(it));
            }
        }
        let due = classes::counters(&self.character.profile, edition);
        let (mut own, mut of_the_other) = (Vec::new(), Vec::new());
        for filed in &all {
            let is_its = |it: &&Counter| {
                it.role.is_none() && counter_name(&it.name) == counter_name(&filed.name)
            };
            let (counter, (most, used)) = (due.iter().find(is_its), filed.uses);
            if let Some(counter) = counter.filter(|_| most > Some(0) || used > 0) {
                self.count(
                    Counter {
                        most: most.filter(|&it| it > 0).unwrap_or(counter.most),
                        ..counter.clone()
                    },
                    used,
                );
            }
            if counter.is_some() || self.has(filed, edition) {
                self.running.push(slug(&filed.name));
            } else if Edition::ALL.iter().any(|&it| self.has(filed, it)) && most < Some(1) {
                of_the_other.push(filed.name.clone());
            } else if let Some(activity) = self.borrowed(filed) {
                self.running.push(slug(&filed.name));
                self.keep(activity, used);
            } else if filed.origin == Origin::Feat && !filed.does_something() {
                self.pick(FEAT, &filed.name);
                own.push(filed.name.clone());
            } else if filed.does_something()
                || self.profile().attacks.iter().all(|it| it.name != filed.name)
            {
                let activity = self.checked(filed.activity());
                self.keep(activity, used);
                own.push(filed.name.clone());
            }
        }
        self.note("Not standard, and kept with whatever uses and rolls the file gives", own);
        let lead = format!(
            "This campaign plays the {} rules, whose own features take the place of",
            edition.key()
        );
        self.note(&lead, of_the_other);
    }
}
