//! Experience, gaining levels, and the counters that a character spends and rests refill.

use crate::campaign::character::{Class, Pick, Total};
use crate::campaign::health::Counter;
use crate::campaign::{Character, Profile};
use crate::content::{classes, features};
use crate::engine::{
    Chapter, Command, Event, Play, Rule, Step, Tone, overrule, refuse, row, totals,
};
use crate::game::language::Activity;
use crate::game::{Ability, CounterId, CreatureId, Skill, ability, include, limits};
use crate::passages;
use crate::rulebook::Edition;
use crate::text::keyed::Keyed;
use crate::text::keyed::same_word;
use crate::text::words::{list, whole};
use serde::{Deserialize, Serialize};
use std::rc::Rc;

/// The XP for each level from 2 to 20, in hundreds.
const THRESHOLDS: [i32; 19] = [
    3, 9, 27, 65, 140, 230, 340, 480, 640, 850, 1000, 1200, 1400, 1650, 1950, 2250, 2650, 3050,
    3550,
];

pub static RULE: Rule = Rule {
    id: "levels",
    name: "Experience and levels",
    chapter: Chapter::Basics,
    tool: Some("party"),
    passages: passages! {
        text "A new level adds a Hit Die, and HP: the die's roll or its average rounded up, plus \
            the Constitution modifier, 1 at least. The DM may grant a level without the XP.",
        text "A long rest refills spell slots and every other counter. A short rest refills those \
            marked for it.",
    },
    table: |_| {
        let levels = (2..).zip(THRESHOLDS).map(|(level, xp)| vec![whole(level), whole(xp * 100)]);
        [row(&["Level", "XP"])].into_iter().chain(levels).collect()
    },
    badges: |world, it| {
        Tone::Good.when(has_earned_a_level(it) && !world.is_fighting(it.id), "Level up")
    },
    // One that is new may have been given the id of one that has been renamed.
    follow: |play, _| {
        for creature in play.world.creatures_mut() {
            crate::game::make_distinct(creature.counters.iter_mut().map(|it| &mut it.id).collect());
            crate::game::make_distinct(
                creature.profile.classes.iter_mut().map(|it| &mut it.id).collect(),
            );
        }
        Ok(())
    },
    ..Rule::BASE
};

/// The least XP that a character of this level has.
pub fn xp_at(level: i32) -> i32 {
    THRESHOLDS.iter().take(level as usize - 1).next_back().map_or(0, |hundreds| hundreds * 100)
}

/// A level past the last is more often a slip than a house rule, so the DM is asked.
pub fn allow_level(play: &mut Play, name: &str, before: i32, level: i32) -> Step {
    let last = THRESHOLDS.len() as i32 + 1;
    let is_beyond = level > before.max(last);
    overrule(
        play,
        is_beyond.then(|| format!("{name} would be level {level}, and the rules end at {last}.")),
    )
}

pub fn next_level_xp(character: &Character) -> Option<i32> {
    let level = character.profile.level();
    (level as usize <= THRESHOLDS.len()).then(|| xp_at(level + 1))
}

pub fn has_earned_a_level(character: &Character) -> bool {
    character.is_tracked()
        && character.monster.is_none()
        && next_level_xp(character).is_some_and(|xp| character.xp >= xp)
}

/// Splits XP evenly among the party, rounding down.
pub fn share_xp(play: &mut Play, xp: i32) -> Step {
    let party = play.world.party_ids();
    let Some(share) = xp.checked_div(party.len() as i32) else {
        return refuse("There is no party to give XP to.");
    };
    play.say(format!("{} XP: {} each for {}.", whole(xp), whole(share), play.names(&party)));

    party.into_iter().try_for_each(|who| gain_xp(play, who, share))
}

pub fn gain_xp(play: &mut Play, who: CreatureId, xp: i32) -> Step {
    let character = play.character_mut(who)?;
    character.xp = character.xp.saturating_add(xp).clamp(0, limits::XP);
    if has_earned_a_level(character) {
        play.tell(who, "has earned a level");
    }
    Ok(())
}

#[derive(Serialize, Deserialize)]
pub struct AwardXp {
    pub total: i32,
}

impl Command for AwardXp {
    fn run(&self, play: &mut Play) -> Step<String> {
        share_xp(play, self.total).map(|()| format!("Awarded {} XP", whole(self.total)))
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct LevelUp {
    pub who: CreatureId,
    /// One of their classes, or a new one.
    pub class: String,
    pub rolls_hp: bool,
    /// What they choose at this level.
    pub picks: Vec<Pick>,
    /// Each gains a point.
    pub raised: Vec<Ability>,
    pub skills: Vec<Skill>,
    pub expertise: Vec<Skill>,
}

impl LevelUp {
    /// Their sheet with the level and its choices, but with its totals as they were. It comes with
    /// the position of the class.
    pub fn sheet(&self, before: &Profile, edition: Edition) -> (Profile, usize) {
        let mut profile = before.clone();
        let classes = &mut profile.classes;
        let index =
            classes.iter().position(|it| same_word(&it.name, &self.class)).unwrap_or_else(|| {
                classes.push(Class::new(&self.class, 0));
                classes.len() - 1
            });
        classes[index].level += 1;
        profile.picks.extend_from_slice(&self.picks);
        self.raised.iter().for_each(|&it| profile.scores[it as usize] += 1);
        self.skills.iter().for_each(|&it| _ = include(&mut profile.skills, it, true));
        self.expertise.iter().for_each(|&it| _ = include(&mut profile.expertise, it, true));
        for feature in features::gained(before, &profile, edition) {
            feature.gives.write_on(&mut profile);
            feature.gives.scores.iter().for_each(|&(it, by)| profile.scores[it.index()] += by);
        }
        (profile, index)
    }
}

impl Command for LevelUp {
    fn run(&self, play: &mut Play) -> Step<String> {
        let (before, edition) = (play.living(self.who)?.clone(), play.book().edition());
        let (name, level) = (before.name(), before.profile.level() + 1);
        allow_level(play, name, level - 1, level)?;
        let (mut profile, index) = self.sheet(&before.profile, edition);
        if self.rolls_hp {
            let class = &profile.classes[index];
            let rolled = super::kind_hp::roll(play, &format!("{name}: new HP"), class.hit_die)?;
            let constitution = ability::modifier(profile.scores[Ability::Constitution as usize]);
            let [rolled, average] =
                [rolled, totals::average_roll(class)].map(|it| (it + constitution).max(1));
            profile.hp_rolled += rolled - average;
        }
        let mut after = Character { profile, ..before.clone() };
        // A total that was typed moves by as much as one that is worked out.
        let both = [&before, &after].map(|it| totals::unshaped(&play.world, it));
        for &total in Total::ALL {
            let [old, new] =
                both.each_ref().map(|it| totals::sum(&totals::terms(&play.world, it, total)));
            totals::set(&mut after, total, totals::on_the_sheet(&before, total) + new - old);
        }
        let gained = after.profile.max_hp - before.profile.max_hp;
        after.hp += if after.hp > 0 { gained } else { 0 };
        classes::fill_in(&mut after, Some(&before.profile), edition);
        let features = features::gained(&before.profile, &after.profile, edition);
        let mut names = Vec::new();
        features.iter().for_each(|it| _ = include(&mut names, it.activity.name.clone(), true));
        *play.character_mut(self.who)? = after;
        play.tell(self.who, &format!("gains {gained} maximum HP"));
        if !names.is_empty() {
            play.tell(self.who, &format!("gains {}", list(&names)));
        }
        play.emit(self.who, Event::Leveled);
        Ok(format!("{name} reached level {level}"))
    }
}

/// Adds whatever slots and counters their classes give and they lack.
#[derive(Serialize, Deserialize)]
pub struct FillIn {
    pub who: CreatureId,
}

impl Command for FillIn {
    fn run(&self, play: &mut Play) -> Step<String> {
        let edition = play.book().edition();
        crate::content::classes::fill_in(play.character_mut(self.who)?, None, edition);
        Ok(format!("Filled in {}'s slots and counters", play.name(self.who)))
    }
}

/// Gives them a spell of the library as their own, so that it goes wherever they do.
#[derive(Serialize, Deserialize)]
pub struct LearnWritten {
    pub who: CreatureId,
    pub spell: Rc<Activity>,
}

impl Command for LearnWritten {
    fn run(&self, play: &mut Play) -> Step<String> {
        let own = &mut play.character_mut(self.who)?.profile.activities;
        own.retain(|it| it.key != self.spell.key);
        own.push(self.spell.clone());
        Ok(format!("{} has {}", play.name(self.who), self.spell.name))
    }
}

/// Adds a spell to those that they know, or takes it away.
#[derive(Serialize, Deserialize)]
pub struct Learn {
    pub who: CreatureId,
    pub spell: String,
    pub knows: bool,
}

impl Command for Learn {
    fn run(&self, play: &mut Play) -> Step<String> {
        let name = play.world.spell(&self.spell).map_or(self.spell.clone(), |it| it.name.clone());
        let profile = &mut play.character_mut(self.who)?.profile;
        include(&mut profile.spells, self.spell.clone(), self.knows);
        profile.activities.retain(|it| self.knows || it.key != self.spell);
        Ok(format!(
            "{} {} {name}",
            play.name(self.who),
            if self.knows { "has" } else { "no longer has" }
        ))
    }
}

#[derive(Serialize, Deserialize)]
pub struct SetCounters {
    pub who: CreatureId,
    pub counters: Vec<Counter>,
}

impl Command for SetCounters {
    fn run(&self, play: &mut Play) -> Step<String> {
        play.character_mut(self.who)?.counters = self.counters.clone();
        Ok(format!("Set {}'s slots and counters", play.name(self.who)))
    }
}

/// Spends one use, or with `by` below zero gives one back.
#[derive(Serialize, Deserialize)]
pub struct UseCounter {
    pub who: CreatureId,
    pub counter: CounterId,
    pub by: i32,
}

impl UseCounter {
    pub fn spend(&self, play: &mut Play) -> Step<Counter> {
        match play.character_mut(self.who)?.counters.iter_mut().find(|it| it.id == self.counter) {
            Some(counter) if (0..=counter.most).contains(&(counter.used + self.by)) => {
                counter.used += self.by;
                Ok(counter.clone())
            }
            Some(counter) => refuse(format!("{} cannot go further.", counter.name)),
            None => refuse("That counter is no longer there."),
        }
    }
}

impl Command for UseCounter {
    fn run(&self, play: &mut Play) -> Step<String> {
        let counter = self.spend(play)?;
        let (title, left) =
            (format!("{}: {}", play.name(self.who), counter.name), counter.most - counter.used);
        if !play.world.is_monster(self.who) {
            return Ok(format!("{title}, {left} left"));
        }
        play.whisper(format!("{title}, {left} left."));
        Ok(title)
    }
}
