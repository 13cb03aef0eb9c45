//! Damage and healing. What follows from them is up to the rules that hear of it.

use super::conditions;
use super::facts::HpChange;
use crate::campaign::Character;
use crate::engine::{Event, Play, Severity, Step, What, World, refuse, stats};
use crate::game::language::{AttackKind, Modifier, ModifierKind, Piece};
use crate::game::{Audience, Change, Condition, CreatureId, DamageType, limits};
use crate::keyed;
use crate::rulebook::{Preset, Rounding, Rulebook, Setting, alternative, choice, number, switch};
use crate::text::keyed::Keyed;
use crate::text::words::whole;
use serde::{Deserialize, Serialize};

pub static TEMPORARY_COUNTS: Setting =
    alternative("bloodied.temporary", "Temporary HP count against being bloodied");
pub static BLOODIED_ROUNDING: Setting =
    choice::<Rounding>("bloodied.rounding", "The threshold rounds");
pub static RESISTED_ROUNDING: Setting =
    choice::<Rounding>("resistance.rounding", "Resisted damage rounds");

pub static BLOODIED: Setting =
    switch("bloodied", "Bloodied", &[Preset::Consequences, Preset::Everything]);
pub static BLOODIED_AT: Setting = number("bloodied.percent", "Bloodied at, % of maximum HP", 50);

pub fn is_bloodied(world: &World, character: &Character) -> bool {
    world.rulebook.is_on(&BLOODIED)
        && is_badly_hurt(&world.rulebook, character, stats::max_hp(world, character).value)
}

/// As `is_bloodied`, whether or not the rulebook makes anything of it.
fn is_badly_hurt(book: &Rulebook, character: &Character, most: i32) -> bool {
    let hundredfold = most * book.number(&BLOODIED_AT);
    let hp = character.hp + character.temporary_hp * i32::from(book.is_on(&TEMPORARY_COUNTS));
    character.is_tracked()
        && character.hp > 0
        && i64::from(hp) <= book.divide(&BLOODIED_ROUNDING, hundredfold.into(), 100)
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Damage {
    pub amount: i32,
    pub kind: DamageType,
    pub from_attack: bool,
    pub critical: bool,
    /// It is from an attack, and nothing about that is magical.
    pub mundane: bool,
    /// From a trap, after a natural 1 on the save.
    pub fumbled_trap: bool,
    /// Who deals it, if that is known.
    pub by: Option<CreatureId>,
    /// The kind of attack that the app rolled for it, and how far that beat their AC.
    pub attack: Option<(AttackKind, i32)>,
}

impl Damage {
    pub fn of(kind: DamageType) -> Self {
        Self { kind, ..Self::default() }
    }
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

pub fn maximum(play: &Play, who: CreatureId) -> Step<i32> {
    Ok(stats::max_hp(&play.world, play.character(who)?).value)
}

pub struct Defenses {
    pub resists: bool,
    pub is_immune: bool,
}

pub fn defenses(world: &World, character: &Character, blow: Damage) -> Defenses {
    let (bodies, kind) = ([character.body(), character.mind()], blow.kind);
    let mut wards: Vec<Change> =
        stats::effects(world, character).into_iter().map(|it| it.change).collect();
    for lasting in world.active_effects(character).iter().filter(|_| blow.mundane) {
        let narrow = lasting.ongoing.modifiers.iter().filter(|it| it.nonmagical);
        wards
            .extend(narrow.filter_map(|it| Modifier { nonmagical: false, ..it.clone() }.change(0)));
    }
    let has = |ward: fn(DamageType) -> Change| {
        wards.contains(&ward(kind)) || wards.contains(&ward(DamageType::Untyped))
    };
    let resists = bodies.iter().any(|it| it.resistances.contains(&kind)) || has(Change::Resists);
    let is_immune = bodies.iter().any(|it| it.immunities.contains(&kind)) || has(Change::Immune);
    Defenses { resists, is_immune }
}

/// A player who keeps their own sheet sees to their own defenses.
pub fn after_defenses(world: &World, character: &Character, blow: Damage, amount: i64) -> i64 {
    if !character.is_tracked() {
        return amount;
    }
    let Defenses { resists, is_immune } = defenses(world, character, blow);
    let is_vulnerable = character.body().vulnerabilities.contains(&blow.kind);
    let factor = i64::from(!is_immune) << u8::from(is_vulnerable);
    world.rulebook.divide(&RESISTED_ROUNDING, amount, 1 + i64::from(resists)) * factor
}

/// The one place where play changes HP. `account` is filled in with the numbers.
fn change(play: &mut Play, who: CreatureId, hp: i32, account: HpChange) -> Step {
    let most = maximum(play, who)?;
    let was_bloodied = is_badly_hurt(play.book(), play.character(who)?, most);
    let is_untracked = play.world.is_untracked(who);
    let now = match play.character(who)?.hp {
        standing @ 1.. if is_untracked && hp > 0 => standing,
        _ => hp.clamp(0, most),
    };
    let before = std::mem::replace(&mut play.character_mut(who)?.hp, now);
    let bloodied =
        now < before && !was_bloodied && is_badly_hurt(play.book(), play.character(who)?, most);
    if bloodied {
        play.emit(who, Event::Bloodied);
    }
    let became_bloodied = bloodied && play.book().is_on(&BLOODIED);
    let severity = if now < before || (is_untracked && account.taken > 0) {
        Severity::Harm
    } else {
        Severity::Plain
    };
    play.note_fact(
        who,
        severity,
        What::Hp(HpChange { before, now, most, became_bloodied, is_untracked, ..account }),
    );
    Ok(())
}

pub fn damage(play: &mut Play, who: CreatureId, damage: Damage) -> Step {
    mixed_damage(play, who, &[(damage.amount, damage.kind)], damage).map(drop)
}

/// Amounts of damage, each of its type.
pub type Parts = [(i32, DamageType)];

/// Takes as much as it can of `amount` off, and returns how much that was.
pub fn lessen(parts: &mut Parts, amount: i32) -> i32 {
    let mut left = amount.max(0);
    for (part, _) in parts {
        let spared = left.min(*part);
        (*part, left) = (*part - spared, left - spared);
    }
    amount.max(0) - left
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
    who: CreatureId,
    parts: &[(i32, DamageType)],
    blow: Damage,
) -> Step<i32> {
    let (character, mut parts) = (play.character(who)?, by_type(parts));
    if character.dead {
        return Ok(0);
    }
    for rule in &play.world.hooks(character.monster.is_some()).before_damage {
        (rule.before_damage)(play, who, &mut parts, blow)?;
    }
    let character = play.character(who)?;
    let taken = |&(amount, kind): &(i32, DamageType)| {
        after_defenses(&play.world, character, Damage { kind, ..blow }, amount.into()) as i32
    };
    let (mut amount, mut dealt, mut kinds) = (0, 0, Hit::default().kinds);
    for part in &parts {
        let taken = taken(part);
        (amount, dealt, kinds[part.1.index()]) = (amount + taken, dealt + part.0, taken > 0);
    }
    let character = play.character_mut(who)?;
    let is_tracked = character.is_tracked();
    let absorbed = if is_tracked { amount.min(character.temporary_hp) } else { 0 };
    character.temporary_hp -= absorbed;
    let damage = Damage { amount, ..blow };
    let lost = if is_tracked { super::shapes::absorb(play, who, amount - absorbed)? } else { 0 };
    let character = play.character(who)?;
    let leaving = |before: i32, left: i32| Hit {
        damage,
        kinds,
        past_zero: (-left).max(0),
        dropped: before > 0 && left <= 0,
        was_down: before == 0,
    };
    let unspared = leaving(character.hp, character.hp - lost);
    let spared = if unspared.dropped { spare(play, who, unspared)? } else { None };
    let before = play.character(who)?.hp;
    let left = spared.unwrap_or(before - lost);
    let types = parts.iter().map(|it| it.1).filter(|&it| it != DamageType::Untyped).collect();
    let account =
        HpChange { blows: 1, taken: amount, dealt, types, absorbed, ..HpChange::default() };
    change(play, who, left, account)?;
    if amount > 0 {
        play.emit(who, Event::Hurt(leaving(before, left)));
        conditions::set(play, who, Condition::Asleep, false)?;
    }
    Ok(amount)
}

/// The HP that a rule leaves them with, in place of none.
fn spare(play: &mut Play, who: CreatureId, hit: Hit) -> Step<Option<i32>> {
    for rule in &play.world.hooks(play.world.is_monster(who)).before_dropping {
        if let Some(hp) = (rule.before_dropping)(play, who, hit)? {
            return Ok(Some(hp));
        }
    }
    Ok(None)
}

pub fn drop_to_zero(play: &mut Play, who: CreatureId, account: &str) -> Step {
    play.emit(who, Event::Hurt(Hit { dropped: true, ..Hit::default() }));
    change(play, who, 0, HpChange { collapse: Some(account.into()), ..HpChange::default() })
}

/// It is no damage, so nothing resists it or answers it, short of dropping them.
pub fn lose(play: &mut Play, who: CreatureId, amount: i32) -> Step {
    if play.world.is_untracked(who) {
        play.tell_as(Severity::Harm, who, &format!("loses {} HP", whole(amount)));
        return Ok(());
    }
    let amount = super::shapes::absorb(play, who, amount)?;
    let hp = play.character(who)?.hp;
    let account = format!("loses {} HP", whole(amount.min(hp)));
    match hp {
        0 => Ok(()),
        _ if amount >= hp => drop_to_zero(play, who, &account),
        _ => change(
            play,
            who,
            hp - amount,
            HpChange { collapse: Some(account), ..HpChange::default() },
        ),
    }
}

/// Why they cannot regain HP, if they cannot, as a sentence.
pub fn bar_to_healing(play: &Play, who: CreatureId) -> Step<Option<String>> {
    let effects = stats::effects(&play.world, play.character(who)?);
    let bar = effects.iter().find(|effect| effect.change == Change::NoHealing);
    Ok(bar.map(|bar| format!("{} cannot regain HP ({}).", play.name(who), bar.source)))
}

pub fn can_heal(play: &Play, who: CreatureId) -> Step<bool> {
    Ok(bar_to_healing(play, who)?.is_none())
}

/// As `heal`, but where that would be refused it says so, and goes on.
pub fn try_to_heal(play: &mut Play, who: CreatureId, amount: i32, healing: Healing) -> Step<i32> {
    let Some(bar) = bar_to_healing(play, who)? else { return heal(play, who, amount, healing) };
    play.say_of(who, Severity::Plain, bar);
    Ok(0)
}

/// Returns how much was regained.
pub fn heal(play: &mut Play, who: CreatureId, mut amount: i32, healing: Healing) -> Step<i32> {
    play.living(who)?;
    bar_to_healing(play, who)?.map_or(Ok(()), refuse)?;
    // A cure may give back maximum HP for this healing to fill.
    play.emit(who, Event::Mended(healing));
    play.settle()?;
    for rule in &play.world.hooks(play.world.is_monster(who)).before_healing {
        (rule.before_healing)(play, who, &mut amount)?;
    }
    let (hp, is_dead) = play.character(who).map(|it| (it.hp, it.dead))?;
    if is_dead {
        return Ok(0);
    }
    let room =
        if play.world.is_untracked(who) { limits::HIT_POINTS } else { maximum(play, who)? - hp };
    let regained = amount.clamp(0, room.max(0));
    play.emit(who, Event::Healed);
    change(play, who, hp + regained, HpChange { regained: Some(regained), ..HpChange::default() })?;
    Ok(regained)
}

/// For someone whose player says that they have HP again, and need not say how many.
pub fn come_round(play: &mut Play, who: CreatureId) -> Step {
    play.emit(who, Event::Healed);
    change(play, who, 1, HpChange::default())
}

pub fn die(play: &mut Play, who: CreatureId, cause: &str) -> Step {
    let (now, count) = (play.world.now, play.world.initiative_count());
    let character = play.character_mut(who)?;
    if !std::mem::replace(&mut character.dead, true) {
        (character.hp, character.health.died_at) = (0, Some(now));
        character.health.died_on_count = count;
        // A dozen goblins must not bury the death of a character.
        let severity = if play.world.is_monster(who) { Severity::Peril } else { Severity::Death };
        let is_cause_secret = play.world.is_monster(who)
            || play.audience == Audience::Dm
            || play.world.unseen_of(who).is_some();
        play.note_fact(who, severity, What::Death { cause: cause.into(), is_cause_secret });
        play.emit(who, Event::Died);
    }
    Ok(())
}

/// Takes back a death, with all that led to it and waited on it. They are left at 0 HP.
pub fn return_to_life(play: &mut Play, who: CreatureId) -> Step {
    let character = play.character_mut(who)?;
    let health = &mut character.health;
    (character.dead, health.died_at, health.died_on_count) = (false, None, None);
    (health.death_successes, health.death_failures, health.stable) = (0, 0, false);
    health.injuries.iter_mut().for_each(|injury| injury.fatal = false);
    play.emit(who, Event::Revived);
    Ok(())
}

/// Any command can lower a maximum, so this follows them all. Only the table's own rules can tie one
/// creature's to what happens to another.
pub fn keep_within_maximum(world: &mut World, may_have_changed: &dyn Fn(CreatureId) -> bool) {
    let maximum = |it: &Character| {
        if it.hp > 1 && may_have_changed(it.id) { stats::max_hp(world, it).value } else { it.hp }
    };
    let maxima: Vec<i32> = world.creatures().map(maximum).collect();
    world
        .creatures_mut()
        .zip(maxima)
        .for_each(|(creature, most)| creature.hp = creature.hp.min(most));
}

/// Whether one of the table's own rules does. Such a rule may go by anything in the world.
pub fn own_rules_move_maxima(world: &World) -> bool {
    let moves_it = |it| matches!(it, Piece::Modifier(it) if it.kind == ModifierKind::MaxHp);
    world.rulebook.own.iter().any(|it| !it.off && Piece::Rule(it).all().into_iter().any(moves_it))
}

/// They keep the more of what they have and what they are given.
pub fn grant_temporary(play: &mut Play, who: CreatureId, amount: i32) -> Step {
    if play.world.is_untracked(who) {
        return change_temporary(play, who, amount);
    }
    change_temporary(play, who, (amount - play.character(who)?.temporary_hp).max(0))
}

pub fn change_temporary(play: &mut Play, who: CreatureId, by: i32) -> Step {
    if play.world.is_untracked(who) {
        let verb = if by < 0 { "loses" } else { "gets" };
        play.tell(who, &format!("{verb} {} temporary HP", whole(by.abs())));
        return Ok(());
    }
    let character = play.character_mut(who)?;
    let held = (character.temporary_hp + by).clamp(0, limits::HIT_POINTS);
    character.temporary_hp = held;
    play.note_fact(who, Severity::Plain, What::TemporaryHp(held));
    Ok(())
}
