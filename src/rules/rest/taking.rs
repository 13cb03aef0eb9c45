//! Taking a rest: the time passes, and then each character gets what their outlook promised.

use super::outlook::{Care, Outlook, Resting, dice_returned};
use super::{Length, recovery, sleep};
use crate::campaign::{Ability, Id, Roller, Seconds, Skill, Test};
use crate::dice::Dice;
use crate::keyed::Keyed;
use crate::play::{Command, Event, Play, Step, refuse};
use crate::rules::checks::d20::D20;
use crate::rules::gear::healers_kit;
use crate::rules::health::hit_points::{self, Healing};
use crate::rules::health::{conditions, exhaustion, stress};
use crate::rules::time::night;

pub struct TakeRest {
    pub length: Length,
    pub party: Vec<Resting>,
}

impl Command for TakeRest {
    fn run(&self, play: &mut Play) -> Step<String> {
        if self.party.is_empty() {
            return refuse("Choose who rests.");
        }
        let time = recovery::duration(play.book(), self.length);
        let mut able = Vec::new();
        for resting in &self.party {
            if play.living(resting.who)?.hp > 0 {
                able.push(*resting);
            }
        }
        // Only a long rest is sleep, and it takes the place of the one that the clock would assume.
        play.awake = play.campaign.party_ids();
        let mut put_off = Vec::new();
        if self.length == Length::Long {
            for resting in &able {
                put_off.extend(night::due(play, resting.who).map(|at| (resting.who, at)));
                night::rest_ends_in(play, resting.who, time + Seconds::DAY);
                play.awake.retain(|&id| id != resting.who);
            }
        }
        if !play.pass_time(time)? {
            for (who, at) in put_off {
                night::rest_ends_in(play, who, at.since(play.campaign.now).max(Seconds::ROUND));
            }
            return Ok(format!("{} cut short", self.length.label()));
        }
        // All care comes first, so that no healer has recovered for some patients and not for others.
        let mut treated = Vec::new();
        for resting in able {
            let hp = play.character(resting.who)?.hp;
            treated.extend(treat(play, self.length, resting)?.map(|it| (resting.who, hp, it)));
        }
        for (who, hp, outlook) in treated {
            recover(play, self.length, who, &outlook)?;
            if play.character(who)?.hp == hp && hp < hit_points::maximum(play, who)? {
                play.tell(who, "regains no HP");
            }
        }
        Ok(self.length.label().into())
    }
}

/// The end of a rest whose time has passed.
pub fn finish(play: &mut Play, length: Length, resting: Resting) -> Step {
    let outlook = treat(play, length, resting)?;
    outlook.map_or(Ok(()), |outlook| recover(play, length, resting.who, &outlook))
}

/// Care, and the Hit Dice that it allows. `None` for someone at 0 HP.
fn treat(play: &mut Play, length: Length, resting: Resting) -> Step<Option<Outlook>> {
    let who = resting.who;
    if play.character(who)?.hp == 0 {
        return Ok(None);
    }
    let outlook = Outlook::of(&play.campaign, play.character(who)?, length, resting);
    if give_care(play, who, outlook.care)? {
        spend_hit_dice(play, who, outlook.dice)?;
    }
    Ok(Some(outlook))
}

fn recover(play: &mut Play, length: Length, who: Id, outlook: &Outlook) -> Step {
    if length == Length::Long {
        end_night(play, who, outlook)?;
    }
    // Losing exhaustion may have raised the maximum that a full recovery reaches.
    let missing = hit_points::maximum(play, who)? - play.character(who)?.hp;
    let is_full = length == Length::Long && recovery::heals_fully(play.book());
    let healed = if is_full { missing } else { outlook.hp };
    if healed > 0 && hit_points::can_heal(play, who)? {
        hit_points::heal(play, who, healed, Healing::Mundane)?;
    }
    let counters = play.character_mut(who)?.counters.iter_mut();
    counters
        .filter(|counter| counter.short_rest || length == Length::Long)
        .for_each(|counter| counter.used = 0);
    play.emit(who, Event::Rested(length));
    play.settle()
}

/// Says whether the care took.
fn give_care(play: &mut Play, who: Id, care: Care) -> Step<bool> {
    let (campaign, medicine) = (&play.campaign, Test::Skill(Skill::Medicine));
    let dc = play.figure(&recovery::MEDICINE_DC);
    match care {
        Care::Kit => healers_kit::spend_use(play, who),
        Care::Medicine => {
            let healers = campaign.party().filter(|healer| conditions::can_act(campaign, healer));
            let best = healers.max_by_key(|healer| {
                (D20::of(campaign, healer, &medicine).chance(dc) * 400.0) as i32
            });
            let reason = format!("to treat {}", play.name(who));
            best.map(|healer| healer.id)
                .map_or(Ok(false), |healer| play.test(healer, &medicine, dc, &reason))
        }
        Care::Spell => {
            play.emit(who, Event::Mended(Healing::Magic));
            Ok(true)
        }
        Care::None | Care::Physician => Ok(true),
    }
}

fn roll_hit_die(play: &mut Play, who: Id, sides: i32) -> Step {
    let rolled = play.roll_dice(
        Roller::Players,
        &format!("{}: Hit Die", play.name(who)),
        &Dice::pool(1, sides),
    )?;
    let healed = rolled + play.character(who)?.profile.modifier(Ability::Constitution);
    hit_points::heal(play, who, healed.max(play.book().is_2024().into()), Healing::Mundane)
}

/// The largest dice go first.
fn spend_hit_dice(play: &mut Play, who: Id, most: i32) -> Step {
    for _ in 0..most {
        if play.character(who)?.hp >= hit_points::maximum(play, who)?
            || !hit_points::can_heal(play, who)?
        {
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

pub fn return_hit_dice(play: &mut Play, who: Id, most: i32) -> Step {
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
    if returned > 0 {
        play.tell(who, &format!("gets {returned} of their Hit Dice back"));
    }
    Ok(())
}

fn end_night(play: &mut Play, who: Id, outlook: &Outlook) -> Step {
    let profile = &play.character(who)?.profile;
    let spent = profile.classes.iter().map(|class| class.dice_spent).sum();
    let returned = dice_returned(play.book(), profile.level(), spent, outlook.in_armor);
    return_hit_dice(play, who, returned)?;
    exhaustion::change(play, who, -i32::from(outlook.eases_exhaustion), "a long rest")?;
    stress::change(play, who, -i32::from(outlook.eases_stress), "a calm day")?;
    sleep::count_night(play, who, outlook.in_armor)?;
    restore_scores(play, who)?;
    let now = play.campaign.now;
    let character = play.character_mut(who)?;
    character.temporary_hp = 0;
    (character.health.rested_at, character.health.used_hit_die_feature) = (Some(now), false);
    Ok(())
}

fn restore_scores(play: &mut Play, who: Id) -> Step {
    for &ability in Ability::ALL {
        let lost = play.character(who)?.profile.drained[ability.index()];
        let back = match recovery::needs_treatment(play.book()) {
            true if lost > 0 => {
                let title = format!("{}: {} regained", play.name(who), ability.label());
                play.roll_dice(
                    Roller::Players,
                    &title,
                    &Dice::pool(1, play.figure(&recovery::SCORE_DIE)),
                )?
            }
            false if play.book().is_2024() => lost,
            _ => 0,
        };
        play.character_mut(who)?.profile.drained[ability.index()] -= back.min(lost);
    }
    Ok(())
}

/// Under natural healing, the one feature a day that heals as if a Hit Die were spent.
pub struct UseHitDieFeature(pub Id);

impl Command for UseHitDieFeature {
    fn run(&self, play: &mut Play) -> Step<String> {
        let who = self.0;
        let sides =
            play.living(who)?.profile.classes.iter().map(|class| class.hit_die).max().unwrap_or(8);
        if std::mem::replace(&mut play.health(who)?.used_hit_die_feature, true) {
            return refuse("Only one such feature works between long rests.");
        }
        roll_hit_die(play, who, sides)?;
        Ok(format!("{} used a Hit Die feature", play.name(who)))
    }
}
