//! Damage, healing, dropping to 0 and dying outright.

use super::conditions;
use crate::campaign::{Campaign, Character, Condition, Id, limits};
use crate::play::{Command, Event, Play, Step, refuse};
use crate::rules::exploration::suffocation;
use crate::rules::reference::text;
use crate::rules::{Rule, stats};
use crate::words::whole;

pub static RULE: Rule = Rule {
    id: "hit-points",
    name: "Hit points",
    tool: Some("party"),
    passages: &[
        text(
            "Damage comes off temporary HP first, and HP stop at 0. Temporary HP do not add up: the \
             larger amount stays. Healing stops at the maximum.",
        ),
        text(
            "At 0 HP a character falls prone and is unconscious until healed. If the damage left over \
             is as large as their maximum HP, they die outright.",
        ),
    ],
    react,
    ..Rule::BASE
};

fn react(play: &mut Play, who: Id, event: Event) -> Step {
    match event {
        Event::Damaged { past_zero } if past_zero >= maximum(play, who)? => {
            die(play, who, "massive damage")
        }
        Event::DroppedToZero if !play.character(who)?.dead => {
            play.tell(who, "is unconscious");
            conditions::set(play, who, Condition::Prone, true)
        }
        _ => Ok(()),
    }
}

fn maximum(play: &Play, who: Id) -> Step<i32> {
    Ok(stats::max_hp(&play.campaign, play.character(who)?).value)
}

/// The least damage that drops a character to 0 HP, and the least that kills them outright.
pub fn thresholds(campaign: &Campaign, character: &Character) -> (i32, i32) {
    let drops = character.hp + character.temporary_hp;
    (drops, drops + stats::max_hp(campaign, character).value)
}

/// The one place where play changes HP. `account` says what happened, up to the new figure.
fn change(play: &mut Play, who: Id, hp: i32, account: &str) -> Step {
    let most = maximum(play, who)?;
    let character = play.character_mut(who)?;
    let before = std::mem::replace(&mut character.hp, hp.clamp(0, most));
    let after = character.hp;
    play.tell(who, &format!("{account}: {after} of {most} HP"));
    if before > 0 && after == 0 {
        play.emit(who, Event::DroppedToZero);
    }
    Ok(())
}

pub fn damage(play: &mut Play, who: Id, amount: i32) -> Step {
    let character = play.character_mut(who)?;
    if amount <= 0 || character.dead {
        return Ok(());
    }
    let absorbed = amount.min(character.temporary_hp);
    character.temporary_hp -= absorbed;
    let left = character.hp - (amount - absorbed);
    let cushion =
        if absorbed > 0 { format!(", {absorbed} of it to temporary HP") } else { String::new() };
    play.emit(who, Event::Damaged { past_zero: (-left).max(0) });
    change(play, who, left, &format!("takes {} damage{cushion}", whole(amount)))
}

pub fn drop_to_zero(play: &mut Play, who: Id, account: &str) -> Step {
    change(play, who, 0, account)
}

pub fn heal(play: &mut Play, who: Id, amount: i32) -> Step {
    let character = play.living(who)?;
    if suffocation::prevents_healing(&play.campaign, character) {
        return refuse(format!("{} cannot regain HP without air.", character.name()));
    }
    let hp = character.hp;
    let regained = amount.clamp(0, (maximum(play, who)? - hp).max(0));
    change(play, who, hp + regained, &format!("regains {}", whole(regained)))
}

pub fn die(play: &mut Play, who: Id, cause: &str) -> Step {
    let character = play.character_mut(who)?;
    if !std::mem::replace(&mut character.dead, true) {
        character.hp = 0;
        play.tell(who, &format!("dies of {cause}"));
        play.emit(who, Event::Died);
    }
    Ok(())
}

/// Any command can lower a maximum, so this follows them all.
pub fn keep_within_maximum(campaign: &mut Campaign) {
    for index in 0..campaign.characters.len() {
        let most = stats::max_hp(campaign, &campaign.characters[index]).value;
        let character = &mut campaign.characters[index];
        character.hp = character.hp.min(most);
    }
}

crate::keyed! {
    pub enum HpChange {
        Damage = "damage" "Damage",
        Healing = "healing" "Healing",
        Temporary = "temporary" "Temporary HP",
    }
}

pub struct ChangeHp {
    pub who: Id,
    pub change: HpChange,
    pub amount: i32,
}

impl Command for ChangeHp {
    fn run(&self, play: &mut Play) -> Step<String> {
        let Self { who, change, amount } = *self;
        play.living(who)?;
        if !(1..=limits::HIT_POINTS).contains(&amount) {
            return refuse(format!("The amount must be from 1 to {}.", whole(limits::HIT_POINTS)));
        }
        let what = match change {
            HpChange::Damage => damage(play, who, amount).map(|()| "damage"),
            HpChange::Healing => heal(play, who, amount).map(|()| "healing"),
            HpChange::Temporary => grant_temporary(play, who, amount).map(|()| "temporary HP"),
        }?;
        Ok(format!("{} {what} to {}", whole(amount), play.name(who)))
    }
}

fn grant_temporary(play: &mut Play, who: Id, amount: i32) -> Step {
    let character = play.character_mut(who)?;
    character.temporary_hp = character.temporary_hp.max(amount);
    let account = format!("has {} temporary HP", character.temporary_hp);
    play.tell(who, &account);
    Ok(())
}
