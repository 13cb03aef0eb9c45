//! Players who keep their own sheets, and changing who keeps one.

use super::roster;
use crate::campaign::character::Total;
use crate::campaign::{Keeper, Profile};
use crate::engine::hit_points::{self, Damage, Hit};
use crate::engine::{Chapter, Command, Event, Play, Rule, Step, overrule, refuse};
use crate::game::{CreatureId, limits};
use crate::passages;
use crate::rules::combat::setup::JoinFight;
use crate::text::keyed::same_word;
use crate::text::{typed, words};
use serde::{Deserialize, Serialize};

pub static RULE: Rule = Rule {
    id: "own-sheets",
    name: "Players who keep their own sheets",
    chapter: Chapter::Basics,
    tool: Some("fight"),
    passages: passages! {
        text "Such a player counts their own HP, slots and gear, and rolls their own dice. The app \
            keeps their place in the order, their conditions and what the house rules track.",
        text "Tap “Down?” when they drop to 0 HP, and all that follows from that is run. A rule that \
            goes by another number on their sheet, such as half their maximum HP, is left to them.",
    },
    ..Rule::BASE
};

/// What a player says of their character.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Introduction {
    pub name: String,
    pub armor_class: Option<i32>,
    pub level: Option<i32>,
}

impl Introduction {
    /// "Ana", "Ana 16", "Ana AC 16" or "Ana (16)".
    fn read(text: &str) -> Self {
        /// Any other bare number is part of the name, as in "Player 2".
        const LIKELY: std::ops::RangeInclusive<i32> = 8..=30;
        let spaced = text.replace(['(', ')', ':'], " ");
        let mut name: Vec<&str> = spaced.split_whitespace().collect();
        let last = name.pop().unwrap_or_default().to_ascii_lowercase();
        let is_marked = name.pop_if(|it| same_word(it, "ac")).is_some() || last.starts_with("ac");
        let armor_class =
            typed::whole_between(last.trim_start_matches("ac"), 0, limits::ARMOR_CLASS)
                .ok()
                .filter(|it| !name.is_empty() && (is_marked || LIKELY.contains(it)));
        let name = if armor_class.is_some() { name.join(" ") } else { text.into() };
        Self { name, armor_class, level: None }
    }

    /// "Ana 16, Bo and Cy", or what is wrong with it.
    pub fn read_all(text: &str, level: Option<i32>) -> Result<Vec<Self>, String> {
        let mut all: Vec<Self> = Vec::new();
        for one in words::items(&text.replace(" and ", ",").replace(['&', ';'], ",")) {
            let one = Self { level, ..Self::read(&one) };
            match () {
                _ if one.name.chars().count() > limits::NAME_LENGTH => {
                    return Err("needs commas between the names".into());
                }
                _ if all.iter().any(|it| same_word(&it.name, &one.name)) => {
                    return Err(format!("has {} twice", one.name));
                }
                _ if all.len() == limits::CHARACTERS => {
                    return Err(format!("takes {} names at most", limits::CHARACTERS));
                }
                _ => all.push(one),
            }
        }
        Ok(all)
    }

    fn written_on(&self, mut profile: Profile) -> Profile {
        profile.name = self.name.clone();
        if let Some(typed) = self.armor_class.filter(|&it| it != profile.armor_class) {
            profile.armor_class = typed;
            profile.worked_out.retain(|&it| it != Total::ArmorClass);
        }
        if let ([class], Some(level)) = (&mut profile.classes[..], self.level) {
            (class.level, class.dice_spent) = (level, class.dice_spent.min(level));
        }
        profile
    }

    fn keeper(&self) -> Keeper {
        Keeper::Player { gave_ac: self.armor_class.is_some(), gave_level: self.level.is_some() }
    }

    /// Adds them, unless the campaign has someone of that name, whose sheet then stays where it is.
    pub fn seat(&self, play: &mut Play) -> Step<CreatureId> {
        let living = play.world.characters.iter().filter(|it| !it.dead);
        let Some(old) = living.clone().find(|it| same_word(it.name(), &self.name)).cloned() else {
            let who = roster::join(play, self.written_on(Profile::named("")))?;
            play.character_mut(who)?.keeper = self.keeper();
            return Ok(who);
        };
        play.character_mut(old.id)?.sitting_out = false;
        if !old.is_tracked() {
            let armor_class = old.has_a_known_ac().then_some(old.profile.armor_class);
            let level = old.has_a_known_level().then(|| old.profile.level());
            let said = Self {
                name: old.name().into(),
                armor_class: self.armor_class.or(armor_class),
                level: self.level.or(level),
            };
            LeaveWithPlayer { who: old.id, said }.run(play)?;
        }
        Ok(old.id)
    }
}

/// They join any fight that is on the table.
#[derive(Serialize, Deserialize)]
pub struct SeatPlayers {
    pub players: Vec<Introduction>,
}

impl Command for SeatPlayers {
    fn run(&self, play: &mut Play) -> Step<String> {
        let seated: Vec<_> = self.players.iter().map(|it| it.seat(play)).collect::<Step<_>>()?;
        if play.world.fight.is_some() {
            seated.iter().try_for_each(|&who| JoinFight { who }.run(play).map(drop))?;
        }
        match seated.is_empty() {
            true => refuse("Type a name first."),
            false => Ok(format!("Added {}", play.names(&seated))),
        }
    }
}

/// From now on their player keeps their sheet. What is on it here stays, for a change back.
#[derive(Serialize, Deserialize)]
pub struct LeaveWithPlayer {
    pub who: CreatureId,
    pub said: Introduction,
}

impl Command for LeaveWithPlayer {
    fn run(&self, play: &mut Play) -> Step<String> {
        let (who, old) = (self.who, play.character(self.who)?.clone());
        let profile = self.said.written_on(old.profile.clone());
        play.in_silence(&|play| roster::edit(play, who, profile.clone()))?;
        let character = play.character_mut(who)?;
        (character.keeper, character.breath) = (self.said.keeper(), None);
        Ok(match old.is_tracked() {
            true => format!("{}'s player keeps their own sheet", self.said.name),
            false => format!("Edited {}", self.said.name),
        })
    }
}

/// From now on the app keeps their sheet, starting from these numbers.
#[derive(Serialize, Deserialize)]
pub struct KeepHere {
    pub who: CreatureId,
    pub said: Introduction,
    pub max_hp: i32,
    pub hp: i32,
}

impl Command for KeepHere {
    fn run(&self, play: &mut Play) -> Step<String> {
        let (who, old) = (self.who, play.character(self.who)?.clone());
        let mut profile = self.said.written_on(old.profile);
        if std::mem::replace(&mut profile.max_hp, self.max_hp) != self.max_hp {
            profile.worked_out.retain(|&it| it != Total::MaxHp);
        }
        play.character_mut(who)?.keeper = Keeper::Device;
        play.in_silence(&|play| roster::edit(play, who, profile.clone()))?;
        // Someone who is down stays so until they are healed.
        if old.hp > 0 {
            play.character_mut(who)?.hp = self.hp.max(1);
        }
        Ok(format!("{}'s sheet is kept here", self.said.name))
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum News {
    Drops,
    GetsUp,
    IsHit { critical: bool },
    Dies,
}

/// What the DM hears of someone whose HP the app does not count.
#[derive(Serialize, Deserialize)]
pub struct Announce {
    pub who: CreatureId,
    pub news: News,
}

impl Command for Announce {
    fn run(&self, play: &mut Play) -> Step<String> {
        let (who, was_down) = (self.who, play.living(self.who)?.hp == 0);
        let predicate = match self.news {
            News::Drops if was_down => return refuse("They are down already."),
            News::GetsUp if !was_down => return refuse("They are not down."),
            News::Drops => {
                hit_points::drop_to_zero(play, who, "drops to 0 HP").map(|()| "is down")?
            }
            News::GetsUp => {
                overrule(play, hit_points::bar_to_healing(play, who)?)?;
                hit_points::come_round(play, who).map(|()| "is up again")?
            }
            News::IsHit { critical } => {
                let damage = Damage { critical, from_attack: true, ..Damage::default() };
                play.is_a_record = true;
                play.emit(who, Event::Hurt(Hit { damage, was_down, ..Hit::default() }));
                if critical { "takes a critical hit" } else { "is hit" }
            }
            News::Dies => hit_points::die(play, who, "").map(|()| "dies")?,
        };
        Ok(format!("{} {predicate}", play.name(who)))
    }
}
