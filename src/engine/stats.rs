//! Numbers that are never stored: each is worked out from the effects of the active rules, and
//! comes with its reasons.

use super::d20::{D20, Edge};
use crate::campaign::{Campaign, Character};
use crate::engine::World;
use crate::game::language::ModifierKind;
use crate::game::{
    Audience, Change, CreatureId, DamageType, Effect, Feet, Movement, Scope, Skill, Test, Units,
    limits,
};
use crate::text::keyed::Keyed;
use crate::text::memo::ByCopy;
use crate::text::ordering::OrderBy;
use crate::text::words::signed;
use std::cell::RefCell;
use std::rc::Rc;

pub struct Explained<T> {
    pub value: T,
    /// What moved it off the number on the sheet.
    pub because: Vec<Effect>,
}

/// A screen asks for each creature's several times over, of a campaign that does not change under it.
pub fn effects(world: &World, character: &Character) -> Vec<Effect> {
    type Key = (CreatureId, usize, bool);
    type Known = Rc<RefCell<Vec<(Key, Vec<Effect>)>>>;
    thread_local!(static KNOWN: ByCopy<Campaign, Known> = ByCopy::default());
    // One that nothing else shares is in the middle of a command, and changes too often.
    let is_settled = Rc::strong_count(&world.campaign) > 1
        && world.character(character.id).is_some_and(|it| std::ptr::eq(it, character));
    if !is_settled {
        return gather(world, character);
    }
    let known = KNOWN.with(|all| {
        all.known(&world.campaign).unwrap_or_else(|| all.keep(&world.campaign, Known::default()))
    });
    let key = (character.id, world.rules.as_ptr().addr(), world.content.is_some());
    let found = known.borrow().iter().find(|it| it.0 == key).map(|it| it.1.clone());
    found.unwrap_or_else(|| {
        let effects = gather(world, character);
        known.borrow_mut().push((key, effects.clone()));
        effects
    })
}

fn gather(world: &World, character: &Character) -> Vec<Effect> {
    let mut all = Vec::new();
    // Gear that is part of a shape weighs nothing, and guards nothing. Nor does any on a player's own sheet.
    let has_no_gear = character.shape().is_some() || !character.is_tracked();
    for rule in &world.hooks(character.monster.is_some()).effects {
        if !(has_no_gear && rule.chapter == super::Chapter::Gear) {
            all.append(&mut (rule.effects)(world, character));
        }
    }
    all
}

fn effects_where(world: &World, character: &Character, wanted: fn(Change) -> bool) -> Vec<Effect> {
    let mut effects = effects(world, character);
    effects.retain(|effect| wanted(effect.change));
    effects
}

/// Its reasons are in the order in which they count: bonuses, doubling, halving, penalties and caps.
pub fn speed(world: &World, character: &Character, movement: Movement) -> Explained<Feet> {
    let turn = |change| match change {
        Change::Speed(change) if change > Feet::ZERO => Some(0),
        Change::SpeedDoubled => Some(1),
        Change::SpeedHalved => Some(2),
        Change::Speed(_) => Some(3),
        Change::SpeedAtMost(_) => Some(4),
        _ => None,
    };
    let mut because = effects(world, character);
    because.retain(|it| turn(it.change).is_some());
    because.order_by(|it| turn(it.change));
    // Speed doubles only once.
    because.dedup_by(|next, last| [next.change, last.change] == [Change::SpeedDoubled; 2]);
    let step = |speed: Feet, effect: &Effect| match effect.change {
        Change::Speed(change) => speed + change,
        Change::SpeedDoubled => speed * 2,
        Change::SpeedHalved => speed / 2,
        Change::SpeedAtMost(most) => speed.min(most),
        _ => speed,
    };
    let base = base_speed(world, character, movement);
    let value =
        if base == Feet::ZERO { base } else { because.iter().fold(base, step).max(Feet::ZERO) };
    Explained { value, because }
}

/// That of their body, or else a better one that an effect gives.
pub fn base_speed(world: &World, character: &Character, movement: Movement) -> Feet {
    let body = character.body();
    let given = (movement != Movement::Walk).then(|| world.amounts(character, ModifierKind::Moves));
    let given = given.into_iter().flatten().filter(|it| it.1.movement == Some(movement));
    let feet =
        |amount: i32| if amount == 0 { body.speed(Movement::Walk) } else { Feet(amount.into()) };
    given.map(|it| feet(it.0)).fold(body.speed(movement), Feet::max)
}

pub fn max_hp(world: &World, character: &Character) -> Explained<i32> {
    let because = effects_where(world, character, |change| {
        matches!(change, Change::MaxHp(_) | Change::MaxHpHalved)
    });
    let is_halved = because.iter().any(|effect| effect.change == Change::MaxHpHalved);
    let value = unhalved_max_hp(character, &because) / (1 + i32::from(is_halved));
    Explained { value: value.clamp(1, limits::HIT_POINTS), because }
}

fn unhalved_max_hp(character: &Character, effects: &[Effect]) -> i32 {
    let amount =
        |effect: &Effect| if let Change::MaxHp(amount) = effect.change { amount } else { 0 };
    character.usual_max_hp() + effects.iter().map(amount).sum::<i32>()
}

/// Whether losses have eaten the whole maximum.
pub fn has_no_hp_left(world: &World, character: &Character) -> bool {
    character.is_tracked() && unhalved_max_hp(character, &effects(world, character)) <= 0
}

pub fn armor_class(world: &World, character: &Character) -> i32 {
    let (mut base, mut bonus) = (character.body().armor_class, 0);
    let has_shield = || {
        character.shape().is_none()
            && character
                .inventory
                .contents(None)
                .any(|it| it.kind == crate::campaign::inventory::ItemKind::Shield && !it.dropped)
    };
    for effect in effects(world, character) {
        match effect.change {
            Change::ArmorClass(amount) => bonus += amount,
            Change::LeastArmorClass(least) => base = base.max(least + 2 * i32::from(has_shield())),
            _ => {}
        }
    }
    base + bonus
}

/// What is added to the DCs of their spells and features.
pub fn save_dc_change(world: &World, character: &Character) -> i32 {
    let amount = |it: &Effect| if let Change::SaveDc(amount) = it.change { amount } else { 0 };
    effects(world, character).iter().map(amount).sum()
}

pub fn passive_perception(world: &World, character: &Character) -> Explained<i32> {
    let mut roll = D20::of(world, character, &Test::Skill(Skill::Perception));
    roll.terms.retain(|term| !term.is_for_one_roll);
    let mut value = 10 + roll.bonus();
    value += match roll.edge() {
        Edge::Advantage => 5,
        Edge::Straight => 0,
        Edge::Disadvantage => -5,
    };
    let mut because = roll.terms;
    for effect in effects(world, character) {
        if let Change::PassivePerception(change) = effect.change {
            value += change;
            because.push(effect);
        }
    }
    Explained { value, because }
}

/// The effects that a player may be told of.
pub fn public(effects: &[Effect]) -> impl Iterator<Item = &Effect> {
    effects.iter().filter(|effect| effect.audience == Audience::Everyone)
}

/// "speed −20 ft; disadvantage on Strength rolls and Dexterity rolls".
pub fn describe(changes: &[Change], units: Units) -> String {
    let mut phrases: Vec<(String, Vec<Scope>)> = Vec::new();
    for &change in changes {
        let lead = lead_words(change, units);
        let scope = change.scope();
        let is_new_scope = |scopes: &[Scope]| scope.as_ref().is_some_and(|it| !scopes.contains(it));
        match phrases.iter_mut().find(|(known, scopes)| *known == lead && is_new_scope(scopes)) {
            Some((_, scopes)) => scopes.extend(scope),
            None => phrases.push((lead, Vec::from_iter(scope))),
        }
    }
    let written = phrases.into_iter().map(|(lead, scopes)| lead + &Scope::list(&scopes));
    written.collect::<Vec<_>>().join("; ")
}

fn lead_words(change: Change, units: Units) -> String {
    match change {
        Change::Bonus(_, amount) => format!("{} on ", signed(amount)),
        Change::Dice(_, count, sides) => format!("{}d{sides} on ", signed(count)),
        Change::Advantage(_) => "advantage on ".into(),
        Change::Disadvantage(_) => "disadvantage on ".into(),
        Change::Fails(_) => "fails ".into(),
        Change::Untrained(scope, amount) => {
            format!("{} on {} without proficiency", signed(amount), scope.label())
        }
        Change::Speed(change) if change < Feet::ZERO => {
            format!("speed −{}", units.length(change * -1))
        }
        Change::Speed(change) => format!("speed +{}", units.length(change)),
        Change::SpeedHalved => "speed halved".into(),
        Change::SpeedAtMost(Feet::ZERO) => "speed 0".into(),
        Change::SpeedAtMost(most) => format!("speed at most {}", units.length(most)),
        Change::MaxHp(amount) => format!("maximum HP {}", signed(amount)),
        Change::ArmorClass(amount) => format!("AC {}", signed(amount)),
        Change::MaxHpHalved => "maximum HP halved".into(),
        Change::SaveDc(amount) => format!("save DCs {}", signed(amount)),
        Change::Resists(DamageType::Untyped) => "resists all damage".into(),
        Change::Resists(kind) => format!("resists {}", kind.key()),
        Change::SpeedDoubled => "speed doubled".into(),
        Change::LeastArmorClass(least) => format!("AC at least {least}"),
        Change::Immune(DamageType::Untyped) => "immune to all damage".into(),
        Change::Immune(kind) => format!("immune to {}", kind.key()),
        Change::NoHealing => "cannot regain HP".into(),
        Change::PassivePerception(amount) => format!("passive Perception {}", signed(amount)),
    }
}

/// Each source once, with all that it does.
pub fn by_source(effects: &[Effect], units: Units) -> Vec<(String, String)> {
    let groups = effects.chunk_by(|left, right| left.source == right.source);
    let described = groups.map(|group| {
        let changes: Vec<Change> = group.iter().map(|effect| effect.change).collect();
        (group[0].source.clone(), describe(&changes, units))
    });
    described.collect()
}
