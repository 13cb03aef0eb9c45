//! What a class, a species or a feat gives, and which of those a character has.

use super::bestiary::counters_for;
use super::shared;
use crate::campaign::Profile;
use crate::campaign::character::Pick;
use crate::campaign::health::Counter;
use crate::game::language::{
    Activity, Coverage, Details, Formula, Given, Modifier, Name, Number, Stat,
};
use crate::game::{Ability, ClassKind, Size, Skill};
use crate::rulebook::Edition;
use serde::Deserialize;
use std::cell::RefCell;
use std::rc::Rc;

/// `docs/content.md` explains each field.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Feature {
    /// The class whose level it goes by. Without one, that is the character's.
    pub class: Option<ClassKind>,
    pub from: i32,
    pub edition: Option<Edition>,
    /// Each level from which `{scale}` has a new value.
    scale: Vec<(i32, i32)>,
    pub activity: Rc<Activity>,
    /// The size of the counter that its activity spends, where it has one of its own.
    pub uses: Formula,
    /// The best of these casts its spells.
    pub casts_with: Vec<Ability>,
    /// What it adds to an AC, a maximum of HP or a speed that is worked out.
    pub totals: Vec<Modifier>,
    pub gives: Gives,
    pub asks: Option<Asks>,
    /// The lists in which it is an option.
    pub among: Vec<String>,
    /// The key of an option that has to be picked first.
    pub needs: String,
    pub repeatable: bool,
    /// The keys of other options that come with it.
    pub brings: Vec<String>,
    /// Those that come with it, each from its own level.
    pub features: Vec<Feature>,
}

/// What is written on the sheet as a feature is gained.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Gives {
    pub size: Option<Size>,
    pub speed: Option<i32>,
    pub powerful_build: bool,
    pub scores: Vec<(Ability, i32)>,
    /// So many points, for scores of their choice.
    pub points: i32,
    pub saves: Vec<Ability>,
    pub skills: Vec<Skill>,
    pub tools: Vec<String>,
    pub languages: Vec<String>,
    /// So many of their choice.
    pub more_skills: i32,
    /// Spells of their choice: from this class's list, of this level, so many.
    pub spells: Vec<(ClassKind, i32, usize)>,
    /// Each level from which they have so many in all.
    pub expertise: Vec<(i32, i32)>,
}

/// A choice that a feature brings.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Asks {
    pub among: String,
    /// Each level from which they have so many, if that is not just one.
    #[serde(default)]
    pub counts: Vec<(i32, i32)>,
}

/// The value for the highest of the listed levels that has been reached.
pub fn at_level(steps: &[(i32, i32)], level: i32) -> Option<i32> {
    steps.iter().rfind(|(from, _)| *from <= level).map(|(_, value)| *value)
}

impl Feature {
    pub fn scale_at(&self, level: i32) -> i32 {
        at_level(&self.scale, level).unwrap_or(0)
    }

    pub fn details(&self, level: i32) -> Details {
        Details::of(&[(Given::Class, level), (Given::Scale, self.scale_at(level))])
    }

    pub fn level_of(&self, profile: &Profile) -> i32 {
        self.class.map_or_else(|| profile.level(), |class| profile.level_in(class))
    }

    /// Itself, and those that come with it at any level.
    pub fn with_its_own(&self) -> impl Iterator<Item = &Self> {
        [self].into_iter().chain(&self.features)
    }

    /// Its activity works as it is on any sheet.
    pub fn stands_alone(&self) -> bool {
        self.class.is_none() && self.scale.is_empty() && self.activity.casts.is_empty()
    }

    pub fn coverage(&self) -> Coverage {
        match self.activity.coverage() {
            Coverage::Numberless if !self.totals.is_empty() => Coverage::Runs,
            coverage => coverage,
        }
    }

    /// Those that it brings with it, at this level.
    pub fn counters(&self, profile: &Profile, level: i32) -> Vec<Counter> {
        let value = |name: &Name| match name {
            Name::Own(Stat::Modifier(it)) => profile.modifier(*it),
            Name::Own(Stat::Number(Number::Proficiency)) => profile.proficiency(),
            _ => level,
        };
        let mut activity = Activity::clone(&self.activity);
        activity.casts.retain(|it| it.from <= level);
        match self.uses.least(&value) {
            Some(most) => activity.uses = most.max(1),
            // The counter that it spends is its class's.
            None => activity.spends.clear(),
        }
        counters_for(&activity)
    }
}

type Features = Vec<(&'static Feature, i32)>;

/// More than a campaign has characters.
const SHEETS_REMEMBERED: usize = 64;

/// Each feature that they have, with the level that it goes by. Every roll asks for these many times.
pub fn held(profile: &Profile, edition: Edition) -> Features {
    type Sheet = (Edition, Vec<(Option<ClassKind>, i32)>, Vec<Pick>);
    thread_local!(static KNOWN: RefCell<Vec<(Sheet, Features)>> = RefCell::default());
    let is_lasting = match profile.picks.is_empty() {
        true => profile.classes.iter().any(|it| it.kind.is_some()),
        // The options may have yet to arrive.
        false => !shared().options(edition).is_empty(),
    };
    if !is_lasting {
        return find_held(profile, edition);
    }
    let levels = || profile.classes.iter().map(|it| (it.kind, it.level));
    let is_theirs =
        |it: &Sheet| it.0 == edition && levels().eq(it.1.iter().copied()) && it.2 == profile.picks;
    KNOWN.with_borrow_mut(|known| {
        if let Some((_, features)) = known.iter().find(|it| is_theirs(&it.0)) {
            return features.clone();
        }
        known.truncate(SHEETS_REMEMBERED - 1);
        known.insert(
            0,
            ((edition, levels().collect(), profile.picks.clone()), find_held(profile, edition)),
        );
        known[0].1.clone()
    })
}

fn find_held(profile: &Profile, edition: Edition) -> Features {
    let (content, mut all) = (shared(), Vec::new());
    for class in profile.classes.iter().filter(|it| it.kind.is_some()) {
        let is_reached =
            |it: &&Feature| it.from <= class.level && it.edition.is_none_or(|it| it == edition);
        let features = content.features_of(class.kind).iter().filter(is_reached);
        all.extend(features.map(|it| (it, class.level)));
    }
    for picked in profile.picks.iter().filter_map(|it| content.option(edition, &it.key)) {
        let brought = picked.brings.iter().filter_map(|key| content.option(edition, key));
        for option in [picked].into_iter().chain(brought) {
            let level = option.level_of(profile);
            let features = option.with_its_own().filter(|it| it.from.max(1) <= level);
            all.extend(features.map(|it| (it, level)));
        }
    }
    all
}

/// Those that a sheet has and an earlier one lacked. One that is picked again counts again.
pub fn gained(before: &Profile, after: &Profile, edition: Edition) -> Vec<&'static Feature> {
    let mut had = held(before, edition);
    let mut is_new = |feature: &Feature| {
        let at = had.iter().position(|it| std::ptr::eq(it.0, feature));
        at.map(|at| had.swap_remove(at)).is_none()
    };
    held(after, edition).into_iter().map(|it| it.0).filter(|it| is_new(it)).collect()
}

impl Gives {
    /// All but the scores, since those on a sheet are final, and what is left to their choice.
    pub fn write_on(&self, profile: &mut Profile) {
        fn add<T: Clone + PartialEq>(list: &mut Vec<T>, more: &[T]) {
            more.iter().for_each(|it| _ = crate::game::include(list, it.clone(), true));
        }
        profile.size = self.size.unwrap_or(profile.size);
        profile.powerful_build |= self.powerful_build;
        add(&mut profile.saves, &self.saves);
        add(&mut profile.skills, &self.skills);
        add(&mut profile.tools, &self.tools);
        add(&mut profile.languages, &self.languages);
    }
}
