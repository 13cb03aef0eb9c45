//! Damage and healing. What follows from them is up to the rules that hear of it.

use super::{conditions, dying};
use crate::campaign::health::DamageType;
use crate::campaign::weapon::DamageDice;
use crate::campaign::{Campaign, Character, Condition, Id, Roller, Timer, limits};
use crate::keyed;
use crate::keyed::Keyed;
use crate::play::{Command, Event, Gravity, Play, Step, refuse};
use crate::rulebook::{Preset, Rounding, Setting};
use crate::rules::combat::{area, features};
use crate::rules::exploration::{suffocation, underwater};
use crate::rules::reference::{ruling, text};
use crate::rules::{Chapter, Rule, stats};
use crate::words::whole;
static TEMPORARY_COUNTS: Setting =
    Setting::alternative("bloodied.temporary", "Temporary HP count against being bloodied");
static BLOODIED_ROUNDING: Setting =
    Setting::choice::<Rounding>("bloodied.rounding", "The threshold rounds");
static RESISTED_ROUNDING: Setting =
    Setting::choice::<Rounding>("resistance.rounding", "Resisted damage rounds");

pub static RULE: Rule = Rule {
    id: "hit-points",
    name: "Hit points",
    settings: &[&RESISTED_ROUNDING],
    chapter: Chapter::Health,
    tool: Some("party"),
    passages: &[
        text(
            "Resistance halves damage of its type, rounded {resistance.rounding}; vulnerability \
             doubles it and immunity stops it.",
        ),
        text(
            "Damage comes off temporary HP first, and HP stop at 0. Temporary HP do not add up: \
             the larger amount stays. Healing stops at the maximum.",
        ),
    ],
    ..Rule::BASE
};

static BLOODIED: Setting =
    Setting::switch("bloodied", "Bloodied", &[Preset::Consequences, Preset::Everything]);
static BLOODIED_AT: Setting =
    Setting::figure("bloodied.percent", "Bloodied at, % of maximum HP", 50);

pub static BLOODIED_RULE: Rule = Rule {
    id: "bloodied",
    name: "Bloodied",
    chapter: Chapter::Health,
    tool: Some("party"),
    active: |book| book.is_on(&BLOODIED),
    topic: Some(&BLOODIED),
    settings: &[&BLOODIED_AT, &BLOODIED_ROUNDING],
    passages: &[
        text(
            "At {bloodied.percent}% of maximum HP or less, rounded {bloodied.rounding}, a \
             creature is bloodied. Friend and foe can see it.",
        ),
        ruling("Temporary HP do not count, since they are not the creature's own.")
            .unless(&TEMPORARY_COUNTS),
    ],
    ..Rule::BASE
};

pub fn is_bloodied(campaign: &Campaign, character: &Character) -> bool {
    campaign.rulebook.is_on(&BLOODIED) && is_badly_hurt(campaign, character)
}

/// As `is_bloodied`, whether or not the rulebook makes anything of it.
fn is_badly_hurt(campaign: &Campaign, character: &Character) -> bool {
    let book = &campaign.rulebook;
    let hundredfold = stats::max_hp(campaign, character).value * book.figure(&BLOODIED_AT);
    let hp = character.hp + character.temporary_hp * i32::from(book.is_on(&TEMPORARY_COUNTS));
    character.hp > 0 && i64::from(hp) <= book.divide(&BLOODIED_ROUNDING, hundredfold.into(), 100)
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Damage {
    pub amount: i32,
    pub kind: DamageType,
    pub from_attack: bool,
    pub critical: bool,
    /// From a trap, after a natural 1 on the save.
    pub fumbled_trap: bool,
}

/// Damage as it landed. Its amount is what was taken, after resistance.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Hit {
    pub damage: Damage,
    /// Whether any of it was of each type.
    pub kinds: [bool; DamageType::ALL.len()],
    /// What was left over once their hit points were gone.
    pub past_zero: i32,
    pub dropped: bool,
    pub was_down: bool,
}

keyed! {
    /// Each cures whatever the ones before it do.
    pub enum Healing {
        Mundane = "mundane" "Not magical",
        Magic = "magic" "Spell or potion",
        Greater = "greater" "Level 6 or higher",
        Regenerate = "regenerate" "Regenerate",
    }
}

pub fn maximum(play: &Play, who: Id) -> Step<i32> {
    Ok(stats::max_hp(&play.campaign, play.character(who)?).value)
}

pub fn after_defenses(
    campaign: &Campaign,
    character: &Character,
    kind: DamageType,
    amount: i64,
) -> i64 {
    let profile = &character.profile;
    let resists = profile.resistances.contains(&kind)
        || character.conditions.contains(&Condition::Petrified)
        || (kind == DamageType::Fire && underwater::is_submerged(campaign, character.id));
    let factor = i64::from(!profile.immunities.contains(&kind))
        << u8::from(profile.vulnerabilities.contains(&kind));
    campaign.rulebook.divide(&RESISTED_ROUNDING, amount, 1 + i64::from(resists)) * factor
}

/// The least damage that drops a character to 0 HP, and the least that kills outright, if any does.
pub fn thresholds(campaign: &Campaign, character: &Character) -> (i32, Option<i32>) {
    let drops = character.hp + character.temporary_hp;
    let kills = drops + stats::max_hp(campaign, character).value;
    (drops, dying::has_death_saves(&campaign.rulebook).then_some(kills))
}

/// The one place where play changes HP. `account` says what happened, up to the new figure.
fn change(play: &mut Play, who: Id, hp: i32, account: &str) -> Step {
    let most = maximum(play, who)?;
    let was_bloodied = is_badly_hurt(&play.campaign, play.character(who)?);
    let before = std::mem::replace(&mut play.character_mut(who)?.hp, hp.clamp(0, most));
    let after = play.character(who)?.hp;
    let bloodied =
        after < before && !was_bloodied && is_badly_hurt(&play.campaign, play.character(who)?);
    if bloodied {
        play.emit(who, Event::Bloodied);
    }
    let state = if bloodied && play.book().is_on(&BLOODIED) { ", bloodied" } else { "" };
    let line = format!("{} {account} (now {after} of {most} HP{state}).", play.name(who));
    play.say_of(who, if after < before { Gravity::Harm } else { Gravity::Plain }, line);
    play.hide_figures_of(who);
    Ok(())
}

pub fn damage(play: &mut Play, who: Id, damage: Damage) -> Step {
    mixed_damage(play, who, &[(damage.amount, damage.kind)], damage).map(drop)
}

/// Each type once, so that halving rounds down only once for it.
pub fn by_type(parts: &[(i32, DamageType)]) -> Vec<(i32, DamageType)> {
    let mut totals: Vec<(i32, DamageType)> = Vec::new();
    for &(amount, kind) in parts {
        match totals.iter_mut().find(|(_, other)| *other == kind) {
            Some((total, _)) => *total += amount,
            None => totals.push((amount, kind)),
        }
    }
    totals
}

/// One blow of several types of damage, in the manner of `blow`. Returns how much was taken.
pub fn mixed_damage(
    play: &mut Play,
    who: Id,
    parts: &[(i32, DamageType)],
    blow: Damage,
) -> Step<i32> {
    let (character, parts) = (play.character(who)?, by_type(parts));
    if character.dead {
        return Ok(0);
    }
    let taken = |&(amount, kind): &(i32, DamageType)| {
        after_defenses(&play.campaign, character, kind, amount.into()) as i32
    };
    let (amount, dealt): (i32, i32) =
        (parts.iter().map(taken).sum(), parts.iter().map(|(amount, _)| amount).sum());
    let mut kinds = Hit::default().kinds;
    parts.iter().for_each(|part| kinds[part.1.index()] = taken(part) > 0);
    let character = play.character_mut(who)?;
    let absorbed = amount.min(character.temporary_hp);
    character.temporary_hp -= absorbed;
    let (before, left) = (character.hp, character.hp - (amount - absorbed));
    let kind = match parts[..] {
        [(_, kind)] if kind != DamageType::Untyped => format!("{} ", kind.key()),
        _ => String::new(),
    };
    let mut account = format!("takes {} {kind}damage", whole(amount));
    if amount != dealt {
        account += &format!(" instead of {}", whole(dealt));
    }
    if absorbed > 0 {
        account += &format!(", {absorbed} of it to temporary HP");
    }
    change(play, who, left, &account)?;
    if amount > 0 {
        let (damage, past_zero) = (Damage { amount, ..blow }, (-left).max(0));
        let (dropped, was_down) = (before > 0 && left <= 0, before == 0);
        play.emit(who, Event::Hurt(Hit { damage, kinds, past_zero, dropped, was_down }));
        conditions::set(play, who, Condition::Asleep, false)?;
    }
    Ok(amount)
}

pub fn drop_to_zero(play: &mut Play, who: Id, account: &str) -> Step {
    play.emit(who, Event::Hurt(Hit { dropped: true, ..Hit::default() }));
    change(play, who, 0, account)
}

pub fn can_heal(play: &Play, who: Id) -> Step<bool> {
    Ok(!suffocation::prevents_healing(&play.campaign, play.character(who)?))
}

/// Returns how much was regained.
pub fn heal(play: &mut Play, who: Id, amount: i32, healing: Healing) -> Step<i32> {
    let hp = play.living(who)?.hp;
    if !can_heal(play, who)? {
        return refuse(format!("{} cannot regain HP without air.", play.name(who)));
    }
    // A cure may give back maximum HP for this healing to fill.
    play.emit(who, Event::Mended(healing));
    play.settle()?;
    let regained = amount.clamp(0, (maximum(play, who)? - hp).max(0));
    play.emit(who, Event::Healed);
    let rising = if hp == 0 && regained > 0 { "comes round and " } else { "" };
    change(play, who, hp + regained, &format!("{rising}regains {} HP", whole(regained)))?;
    Ok(regained)
}

/// Coming round with 1 HP by themselves, which nobody does without air.
pub fn come_round(play: &mut Play, timer: &Timer) -> Step {
    match can_heal(play, timer.who)? {
        true => heal(play, timer.who, 1, Healing::Mundane).map(drop),
        false => die(play, timer.who, "suffocation"),
    }
}

pub fn die(play: &mut Play, who: Id, cause: &str) -> Step {
    let (now, count) = (play.campaign.now, play.campaign.initiative_count());
    let character = play.character_mut(who)?;
    if !std::mem::replace(&mut character.dead, true) {
        (character.hp, character.health.died_at) = (0, Some(now));
        character.health.died_on_count = count;
        // A dozen goblins must not bury the death of a character.
        let gravity = if play.campaign.is_monster(who) { Gravity::Peril } else { Gravity::Death };
        play.tell_as(gravity, who, &format!("dies of {cause}"));
        play.emit(who, Event::Died);
    }
    Ok(())
}

/// Takes back a death, with all that led to it and waited on it. They are left at 0 HP.
pub fn return_to_life(play: &mut Play, who: Id) -> Step {
    let character = play.character_mut(who)?;
    let health = &mut character.health;
    (character.dead, health.died_at, health.died_on_count) = (false, None, None);
    (health.death_successes, health.death_failures, health.stable) = (0, 0, false);
    health.injuries.iter_mut().for_each(|injury| injury.fatal = false);
    features::drop_death_throes(&mut play.campaign, who);
    Ok(())
}

/// Any command can lower a maximum, so this follows them all.
pub fn keep_within_maximum(campaign: &mut Campaign) {
    let maxima: Vec<i32> =
        campaign.creatures().map(|creature| stats::max_hp(campaign, creature).value).collect();
    campaign
        .creatures_mut()
        .zip(maxima)
        .for_each(|(creature, most)| creature.hp = creature.hp.min(most));
}

#[derive(Clone, Copy)]
pub enum HpChange {
    /// In the manner of this blow, whose type is that of any dice without one.
    Damage(Damage),
    Healing(Healing),
    Temporary,
}

pub struct ChangeHp(pub Id, pub DamageDice, pub HpChange);

impl Command for ChangeHp {
    fn run(&self, play: &mut Play) -> Step<String> {
        let (who, change) = (play.living(self.0)?.id, self.2);
        let most: i64 = self.1.iter().map(|(dice, _)| dice.range().1).sum();
        if !(1..=limits::HIT_POINTS.into()).contains(&most) {
            return refuse(format!("The amount must be from 1 to {}.", whole(limits::HIT_POINTS)));
        }
        let (roller, what) = match change {
            HpChange::Damage(_) => (Roller::Monsters, "damage"),
            HpChange::Healing(_) => (play.roller(who), "healing"),
            HpChange::Temporary => (play.roller(who), "temporary HP"),
        };
        let title = format!("{}: {what}", play.name(who));
        let mut parts = area::roll_damage(play, roller, &title, &self.1)?;
        let rolled = parts.iter().map(|(amount, _)| amount).sum();
        let amount = match change {
            HpChange::Damage(blow) => {
                let untyped = parts.iter_mut().filter(|(_, kind)| *kind == DamageType::Untyped);
                untyped.for_each(|(_, kind)| *kind = blow.kind);
                mixed_damage(play, who, &parts, blow)?
            }
            HpChange::Healing(healing) => heal(play, who, rolled, healing)?,
            HpChange::Temporary => {
                let had = play.character(who)?.temporary_hp;
                grant_temporary(play, who, rolled)?;
                if had >= rolled {
                    return Ok(format!("{} keeps {} temporary HP", play.name(who), whole(had)));
                }
                rolled
            }
        };
        Ok(format!("{} {what} to {}", whole(amount), play.name(who)))
    }
}

pub fn grant_temporary(play: &mut Play, who: Id, amount: i32) -> Step {
    let character = play.character_mut(who)?;
    character.temporary_hp = character.temporary_hp.max(amount);
    let account = format!("has {} temporary HP", character.temporary_hp);
    play.tell(who, &account);
    play.hide_figures_of(who);
    Ok(())
}
