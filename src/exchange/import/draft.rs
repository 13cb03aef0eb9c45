//! A character as it is read from a file, with whatever the reader was unsure of.

use crate::campaign::character::Bonus;
use crate::campaign::{Character, Profile};
use crate::content::choices;
use crate::engine::{World, stats};
use crate::game::effect::BonusTarget;
use crate::game::{CreatureId, Feet, Movement, Scope, Skill, include, limits};
use crate::keyed;
use crate::rulebook::Edition;
use crate::text::keyed::Keyed;
use crate::text::words::{list, slug};

keyed! {
    pub enum SheetNumber {
        Scores = "scores" "Scores",
        HitPoints = "hp" "HP",
        ArmorClass = "ac" "AC",
        Speed = "speed" "Speed",
        Passive = "passive" "Passive Perception",
        Resistances = "resistances" "Resistances",
        Slots = "slots" "Spell slots",
        Rolls = "rolls" "Checks and saves",
    }
}

pub struct Imported {
    pub character: Character,
    /// Each number that may be wrong, with why.
    pub doubts: Vec<(SheetNumber, String)>,
    /// What else was left out, or had to be assumed.
    pub notes: Vec<String>,
    /// That of the campaign that they are to join, if it is known.
    pub(super) edition: Option<Edition>,
    /// The slugs of the features and items whose workings the app has.
    pub(super) running: Vec<String>,
    /// Each with the feature or the item that it is about.
    remarks: Vec<(String, Remark)>,
}

pub(super) enum Remark {
    Doubt(SheetNumber, String),
    /// One thing in the note with this lead.
    Note(&'static str, String),
}

impl Imported {
    pub(super) fn named(name: &str, edition: Option<Edition>) -> Self {
        let character = Character::new(CreatureId::NONE, Profile::named(name));
        Self {
            character,
            doubts: Vec::new(),
            notes: Vec::new(),
            edition,
            running: Vec::new(),
            remarks: Vec::new(),
        }
    }

    pub(super) fn profile(&mut self) -> &mut Profile {
        &mut self.character.profile
    }

    pub(super) fn edition(&self) -> Edition {
        self.edition.unwrap_or(Edition::Of2024)
    }

    /// What a reader has left out need not be said of something that the app runs anyway.
    pub(super) fn unless_it_runs(&mut self, source: &str, remark: Remark) {
        self.remarks.push((slug(source), remark));
    }

    pub(super) fn sum_up(&mut self) {
        let mut notes: Vec<(&str, Vec<String>)> = Vec::new();
        for (source, remark) in std::mem::take(&mut self.remarks) {
            match remark {
                _ if self.running.contains(&source) => {}
                Remark::Doubt(number, why) => self.doubt(number, why),
                Remark::Note(lead, thing) => match notes.iter_mut().find(|it| it.0 == lead) {
                    Some((_, things)) => things.push(thing),
                    None => notes.push((lead, vec![thing])),
                },
            }
        }
        notes.into_iter().for_each(|(lead, things)| self.note(lead, things));
    }

    pub(super) fn doubt(&mut self, number: SheetNumber, why: String) {
        if self.doubts.len() < limits::LIST {
            include(&mut self.doubts, (number, why), true);
        }
    }

    /// "Lead: this, that and the other.", unless there are none.
    pub(super) fn note(&mut self, lead: &str, things: impl IntoIterator<Item = String>) {
        let mut distinct = Vec::new();
        things.into_iter().for_each(|thing| _ = include(&mut distinct, thing, true));
        if !distinct.is_empty() {
            self.notes.push(format!("{lead}: {}.", list(&distinct)));
        }
    }

    pub(super) fn boost(&mut self, to: BonusTarget, amount: i32, source: &str) {
        if amount == 0 {
            return;
        }
        if self.profile().bonuses.len() < limits::LIST && amount.abs() <= limits::MODIFIER {
            self.profile().bonuses.push(Bonus { to, amount, source: source.into() });
        } else {
            self.doubt(
                SheetNumber::Rolls,
                format!("The sheet has no room for the bonus of {source}."),
            );
        }
    }

    /// From 0 for none to 2 for expertise. The sheet keeps a half as a flat bonus.
    pub(super) fn train(&mut self, skill: Skill, times: f64) {
        let profile = self.profile();
        include(&mut profile.skills, skill, times >= 1.0);
        include(&mut profile.expertise, skill, times >= 2.0);
        let half = if times > 0.0 && times < 1.0 { profile.proficiency() / 2 } else { 0 };
        self.boost(
            BonusTarget::Rolls(Scope::Skill(skill)),
            half,
            crate::engine::d20::HALF_PROFICIENCY,
        );
    }

    /// The sheet keeps no standing advantage, but its 5 points of passive Perception count.
    pub(super) fn perceive_with_edge(&mut self, edge: i32) {
        let source = if edge > 0 { "advantage" } else { "disadvantage" };
        self.boost(BonusTarget::PassivePerception, 5 * edge.signum(), source);
    }

    /// As on their sheet: before exhaustion, and before any campaign's rules.
    pub fn passive_perception(&self) -> i32 {
        let rested = Character::new(CreatureId::NONE, self.character.profile.clone());
        stats::passive_perception(&crate::rules::blank(), &rested).value
    }

    /// Their other speeds, slots and defenses, and then what this campaign's rules would do to them.
    pub fn facts(&self, world: &World) -> Vec<String> {
        let (character, profile, units) = (&self.character, &self.character.profile, world.units);
        let speeds = Movement::ALL[1..].iter().filter(|&&it| profile.speed(it) > Feet::ZERO);
        let speeds = speeds.map(|&it| (it.label().into(), units.length(profile.speed(it))));
        let slots = character.counters.iter();
        let slots =
            slots.map(|it| (it.name.clone(), format!("{} of {}", it.most - it.used, it.most)));
        let defenses = [
            ("Resistant to", &profile.resistances),
            ("Immune to", &profile.immunities),
            ("Vulnerable to", &profile.vulnerabilities),
        ];
        let defenses = defenses.into_iter().filter(|it| !it.1.is_empty()).map(|(label, kinds)| {
            (label.into(), list(&kinds.iter().map(|it| it.key().into()).collect::<Vec<_>>()))
        });
        let effects = stats::by_source(&stats::effects(world, character), units);
        let chosen = choices::listed(profile, world.rulebook.edition());
        let all = chosen.into_iter().chain(speeds).chain(slots).chain(defenses).chain(effects);
        all.map(|(name, fact)| format!("{name}: {fact}")).collect()
    }

    /// "AC: why.", in the order of the numbers.
    pub fn doubt_lines(&self) -> Vec<String> {
        let about = |&number: &SheetNumber| self.doubts.iter().filter(move |(it, _)| *it == number);
        SheetNumber::ALL
            .iter()
            .flat_map(about)
            .map(|(it, why)| format!("{}: {why}", it.label()))
            .collect()
    }
}
