//! A character who is ready to play, from a class and a level. `data/ready.tsv` has the usual choices.

use super::{advancement, roster};
use crate::campaign::character::{Class, Pick, Total};
use crate::campaign::{Character, Profile, valid_creature};
use crate::content::Feature;
use crate::content::choices::{self, IMPROVEMENT};
use crate::content::features::{self, at_level};
use crate::content::{catalog, classes};
use crate::engine::{Command, Halt, Play, Step, World, totals};
use crate::game::{Ability, ClassKind, CreatureId, Money, Skill, ability, include};
use crate::rulebook::{EDITION, Edition};
use crate::rules::gear::{handling::stock_ware, money};
use crate::text::keyed::Keyed;
use crate::text::rows;
use serde::{Deserialize, Serialize};

const STANDARD_ARRAY: [i32; 6] = [15, 14, 13, 12, 10, 8];
/// Past this, an improvement raises the next score.
pub const CAP: i32 = 20;

/// What is asked for. Whatever is left out is the usual thing for the class.
#[derive(Clone, Default)]
pub struct Wish {
    pub class: ClassKind,
    pub level: i32,
    pub name: String,
    pub picks: Vec<Pick>,
    /// Final ones.
    pub scores: Option<[i32; 6]>,
}

/// Each list has the most wanted first.
struct Usual {
    name: &'static str,
    abilities: Vec<Ability>,
    skill_count: usize,
    skills: Vec<Skill>,
    picks: &'static str,
    gear: &'static str,
    spells: &'static str,
}

fn usual(class: ClassKind) -> Option<Usual> {
    let [_, name, abilities, count, skills, picks, gear, spells] =
        rows(include_str!("../../../data/ready.tsv")).find(|row| row[0] == class.key())?;
    let abilities = abilities.split(' ').filter_map(Ability::read).collect();
    let skills = skills.split(' ').filter_map(Skill::read).collect();
    Some(Usual { name, abilities, skill_count: count.parse().ok()?, skills, picks, gear, spells })
}

/// The classes that a ready character can have.
pub fn has_one(class: ClassKind) -> bool {
    usual(class).is_some()
}

/// How many cantrips a class has, and how many other spells it knows or prepares.
pub fn spell_counts(profile: &Profile, class: &Class, edition: Edition) -> (i32, i32) {
    let key = class.kind.map_or("", Keyed::key);
    let mut all = rows(include_str!("../../../data/spell-counts.tsv"));
    let Some([_, _, cantrips, spells]) = all.find(|row| [row[0], row[1]] == [key, edition.key()])
    else {
        return (0, 0);
    };
    let level = class.level.clamp(1, 20);
    let casting = classes::casts_with(class.kind)
        .map_or(0, |it| ability::modifier(profile.scores[it.index()]));
    let spells = match spells {
        _ if classes::highest_spell(class, edition) == 0 => 0,
        "level" => (level + casting).max(1),
        "half" => (level / 2 + casting).max(1),
        by_level => {
            by_level.split(' ').nth(level as usize - 1).and_then(|it| it.parse().ok()).unwrap_or(0)
        }
    };
    let at_first: i32 = cantrips.parse().unwrap_or(0);
    (at_first + at_first.min(1) * (i32::from(level >= 4) + i32::from(level >= 10)), spells)
}

/// What a ready character of their class takes next from this list.
pub fn usual_pick(profile: &Profile, edition: Edition, among: &str) -> Option<&'static str> {
    let held = features::held(profile, edition);
    let options = choices::options(profile, edition, among).into_iter();
    let is_new = |it: &&Feature| {
        it.activity.key == IMPROVEMENT || held.iter().all(|own| !std::ptr::eq(own.0, *it))
    };
    let keys = Vec::from_iter(options.filter(is_new).map(|it| it.activity.key.as_str()));
    let mut wanted = usual(profile.classes[0].kind?)?.picks.split(' ').chain([IMPROVEMENT]);
    wanted.find(|key| keys.contains(key)).or(keys.first().copied())
}

/// Answers each open choice, and then each that those answers bring.
fn choose(profile: &mut Profile, edition: Edition) {
    let next = |profile: &Profile| {
        let is_due =
            |it: &choices::Choice| (choices::picked(profile, &it.among).len() as i32) < it.count;
        let mut due = choices::open(profile, edition).into_iter().filter(is_due);
        due.find_map(|it| Some(Pick::new(&it.among, usual_pick(profile, edition, &it.among)?)))
    };
    while let Some(pick) = next(profile) {
        profile.picks.push(pick);
    }
}

/// The standard array, with each increase on the best score that has room for it.
fn scores(profile: &Profile, edition: Edition, usual: &Usual) -> [i32; 6] {
    let (mut scores, held) = ([10; 6], features::held(profile, edition));
    usual.abilities.iter().zip(STANDARD_ARRAY).for_each(|(it, score)| scores[it.index()] = score);
    for gives in held.iter().map(|it| &it.0.gives) {
        // A background lists three scores with no amount, of which one gains 2 and another 1.
        let is_listed = |it: &&Ability| gives.scores.contains(&(**it, 0));
        usual
            .abilities
            .iter()
            .filter(is_listed)
            .zip([2, 1])
            .for_each(|(it, by)| scores[it.index()] += by);
        gives.scores.iter().for_each(|(it, by)| scores[it.index()] += by);
    }
    for _ in 0..held.iter().map(|it| it.0.gives.points).sum() {
        let best = usual.abilities.iter().find(|it| scores[it.index()] < CAP);
        best.inspect(|it| scores[it.index()] += 1);
    }
    scores
}

fn train(profile: &mut Profile, edition: Edition, usual: &Usual) {
    let held = features::held(profile, edition);
    held.iter().for_each(|it| it.0.gives.write_on(profile));
    let more: i32 = held.iter().map(|it| it.0.gives.more_skills).sum();
    let wanted = usual.skills.iter().chain(Skill::ALL).copied();
    let count = profile.skills.len() + usual.skill_count + more as usize;
    for skill in wanted.clone() {
        if profile.skills.len() < count {
            include(&mut profile.skills, skill, true);
        }
    }
    let expert: i32 =
        held.iter().filter_map(|(it, level)| at_level(&it.gives.expertise, *level)).sum();
    for skill in wanted.filter(|it| profile.skills.contains(it)) {
        if profile.expertise.len() < expert as usize {
            include(&mut profile.expertise, skill, true);
        }
    }
}

/// The best of each level in turn, so that every slot has something to cast.
fn spells(world: &World, profile: &Profile, usual: &Usual) -> Vec<String> {
    let (class, edition) = (&profile.classes[0], world.rulebook.edition());
    let ((cantrips, others), highest) =
        (spell_counts(profile, class, edition), classes::highest_spell(class, edition));
    let held = features::held(profile, edition);
    let is_granted = |key: &str| {
        held.iter().any(|(it, level)| {
            it.activity.casts.iter().any(|it| it.spell == key && it.slots && it.from <= *level)
        })
    };
    let is_theirs =
        |classes: &[String]| classes.iter().any(|it| Some(&**it) == class.kind.map(Keyed::key));
    let mut open = Vec::new();
    for spell in usual.spells.split(' ').filter_map(|key| world.spell(key)).chain(world.spells()) {
        if spell.level <= highest
            && !is_granted(&spell.key)
            && spell.spell.iter().any(|it| is_theirs(&it.classes))
        {
            include(&mut open, (spell.level, spell.key.clone()), true);
        }
    }
    let (first, mut rest): (Vec<_>, Vec<_>) = open.into_iter().partition(|it| it.0 == 0);
    let ranks = rest.clone();
    rest.sort_by_cached_key(|spell| {
        ranks.iter().filter(|it| it.0 == spell.0).position(|it| it == spell)
    });
    let chosen =
        first.into_iter().take(cantrips as usize).chain(rest.into_iter().take(others as usize));
    chosen.map(|it| it.1).collect()
}

/// Those that their features leave to their choice.
fn add_granted_spells(world: &World, profile: &mut Profile) {
    let held = features::held(profile, world.rulebook.edition());
    let is_cast_anyway =
        |key: &str| held.iter().flat_map(|it| &it.0.activity.casts).any(|it| it.spell == key);
    for &(list, level, count) in held.iter().flat_map(|it| &it.0.gives.spells) {
        let wanted =
            usual(list).map_or("", |it| it.spells).split(' ').filter_map(|key| world.spell(key));
        let listed = world
            .spells()
            .filter(|it| it.spell.iter().flat_map(|it| &it.classes).any(|it| it == list.key()));
        let most = profile.spells.len() + count;
        for spell in wanted.chain(listed).filter(|it| it.level == level && !is_cast_anyway(&it.key))
        {
            if profile.spells.len() < most {
                include(&mut profile.spells, spell.key.clone(), true);
            }
        }
    }
}

pub fn build(world: &World, wish: &Wish) -> Option<Character> {
    let (usual, edition) = (usual(wish.class)?, world.rulebook.edition());
    let name = if wish.name.is_empty() { usual.name } else { &wish.name };
    let mut profile = Profile {
        classes: vec![Class::new(wish.class.label(), wish.level)],
        worked_out: Total::ALL.into(),
        picks: wish.picks.clone(),
        ..Profile::named(name)
    };
    choose(&mut profile, edition);
    profile.scores = wish.scores.unwrap_or_else(|| scores(&profile, edition, &usual));
    let mut character = Character {
        xp: advancement::xp_at(wish.level),
        ..Character::new(CreatureId::NONE, profile)
    };
    classes::fill_in(&mut character, None, edition);
    train(&mut character.profile, edition, &usual);
    character.profile.spells = spells(world, &character.profile, &usual);
    add_granted_spells(world, &mut character.profile);
    let inventory = character.inventory_mut();
    for ware in usual.gear.split(", ").filter_map(catalog::find) {
        stock_ware(inventory, ware, ware.bundle, None).ok()?;
    }
    inventory.items.iter_mut().for_each(|item| item.worn = item.kind.is_armor());
    money::receive(inventory, Money::gold(10), None);
    totals::work_out(world, &mut character);
    character.hp = character.profile.max_hp;
    Some(character)
}

#[derive(Serialize, Deserialize)]
pub struct AddReady {
    pub character: Character,
    /// The campaign changes to it.
    pub edition: Option<Edition>,
}

impl Command for AddReady {
    fn run(&self, play: &mut Play) -> Step<String> {
        valid_creature(&self.character).map_err(Halt::Refused)?;
        if let Some(edition) = self.edition {
            play.world.rulebook.set_to(&EDITION, edition.key());
        }
        let mut character = Character { id: play.new_id(), ..self.character.clone() };
        let is_taken = |name: &str| play.world.characters.iter().any(|it| it.name() == name);
        character.profile.name = crate::game::bounds::unused_name(character.name(), &is_taken);
        let who = roster::seat(play, character);
        Ok(format!("Added {}", play.name(who)))
    }
}
