//! What care and Hit Dice do for the wounded in a rest.

use super::care::{self, Care, HealingSpell, Resting};
use super::recovery;
use crate::campaign::Roller;
use crate::dice::Dice;
use crate::engine::d20::D20;
use crate::engine::hit_points::{self, Healing};
use crate::engine::{Command, Cost, Event, Play, Severity, Step, conditions, refuse};
use crate::game::language::ModifierKind;
use crate::game::{Ability, CreatureId, RestLength, Skill, Test};
use crate::rules::gear::healers_kit;
use crate::rules::language::using::Use;
use crate::text::words::whole;
use serde::{Deserialize, Serialize};

const NO_KIT: &str = "no healer's kit has a use left";

/// None of those that a player counts for themselves.
fn missing(play: &Play, who: CreatureId) -> Step<i32> {
    if play.world.is_untracked(who) {
        return Ok(0);
    }
    Ok(hit_points::maximum(play, who)? - play.character(who)?.hp)
}

/// Gives the care, and the healing that it allows. Where that is none, it may return the reason.
pub fn treat(play: &mut Play, length: RestLength, resting: Resting) -> Step<Option<&'static str>> {
    let (who, book) = (resting.who, play.book());
    let cares = care::useful_care(book, length);
    let care = if cares.contains(&resting.care) { resting.care } else { Care::None };
    let left = play.character(who)?.profile.hit_dice_left();
    let obstacle = match (care::allows_hit_dice(book, length), length) {
        _ if missing(play, who)? <= 0 => None,
        (false, RestLength::Short) => Some("Hit Dice are never spent"),
        (false, RestLength::Long) if recovery::is_natural(book) => {
            mend_slowly(play, who, care).map(|()| None)?
        }
        (false, RestLength::Long) => None,
        _ if left.min(resting.dice) == 0 => Some("no Hit Dice to spend"),
        _ if care == Care::None && !cares.is_empty() => Some("Hit Dice need care first"),
        _ if !give_care(play, Resting { care, ..resting })? => Some(match care {
            Care::Kit => NO_KIT,
            Care::Spell => "their healer cannot cast the spell",
            _ => "the treatment failed",
        }),
        _ => {
            spend_hit_dice(play, who, resting.dice)?;
            if length == RestLength::Short {
                hear_a_song(play, who)?;
            }
            None
        }
    };
    Ok(obstacle)
}

/// The best that anyone in the party adds for those who have spent Hit Dice.
fn hear_a_song(play: &mut Play, who: CreatureId) -> Step {
    let (world, mut songs) = (&play.world, Vec::new());
    for singer in world.party().filter(|it| conditions::can_act(world, it)) {
        for (on, modifier) in world.modifiers(singer, ModifierKind::RestHealing) {
            let dice = modifier.amount.dice(&world.numbers(singer, &on.details));
            songs.extend(dice.map(|dice| (on.ongoing.name.clone(), dice)));
        }
    }
    match songs.into_iter().max_by_key(|it| it.1.range().1) {
        Some((name, dice)) if missing(play, who)? > 0 => {
            let rolled =
                play.roll_dice(Roller::Players, &format!("{}: {name}", play.name(who)), &dice)?;
            regain(play, who, rolled)
        }
        _ => Ok(()),
    }
}

/// A kit is opened only where it heals more than the night would by itself.
fn mend_slowly(play: &mut Play, who: CreatureId, care: Care) -> Step {
    let (constitution, missing) =
        (play.character(who)?.profile.modifier(Ability::Constitution), missing(play, who)?);
    let unaided = (1 + constitution).max(play.number(&recovery::LEAST_HP)).min(missing);
    let factor = match care {
        Care::Kit => play.number(&recovery::KIT_FACTOR),
        Care::Physician => play.number(&recovery::PHYSICIAN_FACTOR),
        _ => 0,
    };
    let mut hp = (factor * constitution).clamp(unaided, missing);
    if care == Care::Kit && hp == unaided {
        play.tell(who, "would gain nothing from the kit, so none is used");
    } else if !give_care(play, Resting { care, ..Resting::plainly(who) })? {
        play.tell(who, &format!("goes untended: {NO_KIT}"));
        hp = unaided;
    }
    regain(play, who, hp)
}

pub fn regain(play: &mut Play, who: CreatureId, most: i32) -> Step {
    if most.min(missing(play, who)?) > 0 && hit_points::can_heal(play, who)? {
        hit_points::heal(play, who, most, Healing::Mundane)?;
    }
    Ok(())
}

/// Says whether the care took.
fn give_care(play: &mut Play, Resting { who, care, spell, .. }: Resting) -> Step<bool> {
    let (world, medicine) = (&play.world, Test::Skill(Skill::Medicine));
    let dc = play.number(&recovery::MEDICINE_DC);
    match care {
        Care::Kit => healers_kit::spend_use(play, who),
        Care::Medicine => {
            let healers = world.party().filter(|healer| conditions::can_act(world, healer));
            let best = healers
                .max_by_key(|healer| (D20::of(world, healer, &medicine).chance(dc) * 400.0) as i32);
            let reason = format!("to treat {}", play.name(who));
            best.map(|healer| healer.id)
                .map_or(Ok(false), |healer| play.test(healer, &medicine, dc, &reason))
        }
        Care::Spell if spell.is_none() => {
            play.emit(who, Event::Mended(Healing::Magic));
            Ok(true)
        }
        Care::Spell => {
            let chosen = care::healing_spells(world).into_iter().find(|it| Some(it.id()) == spell);
            let Some(HealingSpell { caster, usable }) = chosen else { return Ok(false) };
            let cast = Use::new(caster, usable, vec![who]);
            let (title, slot) = (cast.run(play)?, cast.cost());
            let price = if let Cost::Slot(level) = slot {
                format!(", with a level {level} slot")
            } else {
                String::new()
            };
            play.say_of(who, Severity::Plain, format!("{title}{price}."));
            Ok(true)
        }
        Care::None | Care::Physician => Ok(true),
    }
}

fn roll_hit_die(play: &mut Play, who: CreatureId, sides: i32) -> Step {
    let title = format!("{}: Hit Die", play.name(who));
    let rolled = play
        .with_dice_of(who, |play| play.roll_dice(Roller::Players, &title, &Dice::pool(1, sides)))?;
    let healed = rolled + play.character(who)?.profile.modifier(Ability::Constitution);
    hit_points::heal(play, who, healed.max(play.book().is_2024().into()), Healing::Mundane)
        .map(drop)
}

/// The largest dice go first.
fn spend_hit_dice(play: &mut Play, who: CreatureId, most: i32) -> Step {
    for _ in 0..most {
        if missing(play, who)? <= 0 || !hit_points::can_heal(play, who)? {
            break;
        }
        let classes = play.character_mut(who)?.profile.classes.iter_mut();
        let Some(class) =
            classes.filter(|class| class.dice_left() > 0).max_by_key(|class| class.hit_die)
        else {
            break;
        };
        class.dice_spent += 1;
        let sides = class.hit_die;
        roll_hit_die(play, who, sides)?;
    }
    Ok(())
}

/// Outside a rest, they choose how many.
pub fn offer_hit_dice(play: &mut Play, who: CreatureId, most: i32) -> Step {
    let most = most.min(play.character(who)?.profile.hit_dice_left());
    let options: Vec<String> = (1..=most).rev().map(whole).collect();
    let question = format!("How many Hit Dice does {} spend, at most?", play.name(who));
    let fewer = if most > 1 {
        play.choose_for(who, &question, &Vec::from_iter(options.iter().map(String::as_str)))?
    } else {
        0
    };
    spend_hit_dice(play, who, most - fewer as i32)
}

pub fn return_hit_dice(play: &mut Play, who: CreatureId, most: i32) -> Step {
    let returned =
        most.min(play.character(who)?.profile.classes.iter().map(|class| class.dice_spent).sum());
    for _ in 0..returned {
        let classes = play.character_mut(who)?.profile.classes.iter_mut();
        classes
            .filter(|class| class.dice_spent > 0)
            .max_by_key(|class| class.hit_die)
            .into_iter()
            .for_each(|class| class.dice_spent -= 1);
    }
    play.note_regained(who, returned, ["Hit Die", "Hit Dice"]);
    Ok(())
}

/// Under natural healing, the one feature a day that heals as if a Hit Die were spent.
#[derive(Serialize, Deserialize)]
pub struct UseHitDieFeature {
    pub who: CreatureId,
}

impl Command for UseHitDieFeature {
    fn run(&self, play: &mut Play) -> Step<String> {
        play.acts(self.who)?;
        let who = self.who;
        let sides =
            play.living(who)?.profile.classes.iter().map(|class| class.hit_die).max().unwrap_or(8);
        if std::mem::replace(&mut play.health(who)?.used_hit_die_feature, true) {
            return refuse("Only one such feature works between long rests.");
        }
        roll_hit_die(play, who, sides)?;
        Ok(format!("{} used a Hit Die feature", play.name(who)))
    }
}

/// For a rest, if they are hurt. All of them comes first, as it does for anyone who is not asked.
pub fn pick_hit_dice(play: &mut Play, who: CreatureId) -> Step<i32> {
    let most = play.character(who)?.profile.hit_dice_left();
    if most == 0 || missing(play, who)? <= 0 {
        return Ok(0);
    }
    let options: Vec<String> = (0..=most).rev().map(whole).collect();
    let question =
        format!("The party rests. How many Hit Dice does {} spend, at most?", play.name(who));
    Ok(most
        - play.choose_for(who, &question, &Vec::from_iter(options.iter().map(String::as_str)))?
            as i32)
}
