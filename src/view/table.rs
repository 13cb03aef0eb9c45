//! What anyone at the table can see: who is there, whose turn it is, and how far there is to go.

use super::sheet;
use crate::campaign::fight::{Fight, Turn};
use crate::campaign::journey::Journey;
use crate::campaign::monster::Monster;
use crate::campaign::status::{Status, StatusKind};
use crate::campaign::{Campaign, Character, Profile};
use crate::engine::{Badge, Tone, World, conditions, hit_points};
use crate::game::{CreatureId, Feet, Time, Units, find};
use crate::rules::combat::{monsters, turns};
use crate::rules::exploration::{journey, pace::Rate, suffocation::Lungs};
use crate::text::keyed::{Keyed, same_word};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Table {
    pub now: Time,
    pub units: Units,
    pub party: Vec<Sight>,
    /// A fight that is still being set up is the DM's secret.
    pub fight: Option<FightSight>,
    /// With the distance of the next day.
    pub journey: Option<(Journey, Feet)>,
}

/// A creature at a glance.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sight {
    pub id: CreatureId,
    pub name: String,
    /// Without its number.
    pub called: String,
    pub side: Side,
    /// The key of its emblem.
    pub emblem: String,
    pub badges: Vec<Badge>,
    pub breath: Option<Lungs>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Side {
    /// With their place among the characters.
    Party(usize),
    Ally,
    Foe,
}

impl Side {
    pub fn of(campaign: &Campaign, creature: &Character) -> Self {
        match campaign.characters.iter().position(|it| it.id == creature.id) {
            Some(seat) => Self::Party(seat),
            None if creature.is_foe() => Self::Foe,
            None => Self::Ally,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FightSight {
    pub round: i32,
    pub order: Vec<Place>,
    pub next: Option<String>,
    pub dead: Vec<Sight>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Place {
    pub is_up: bool,
    pub is_lair: bool,
    pub living: Vec<Sight>,
}

/// The emblem of a monster whose name does not say what it is.
const STRANGER: &str = "stranger";

/// Its name and its side, and whether it lives.
fn outline(monster: &Character) -> Character {
    Character {
        dead: monster.dead,
        monster: Some(Monster { ally: !monster.is_foe(), ..Monster::default() }.into()),
        ..Character::new(monster.id, Profile::named(monster.name()))
    }
}

/// The campaign as the players know it, so that nothing worked out from it can tell them more.
pub(super) fn as_known(world: &World) -> World {
    let is_seen = |&who: &CreatureId| !world.character(who).is_some_and(Character::is_hidden);
    let character = |whole: &Character| {
        let mut known = sheet::character(world, whole);
        for status in &mut known.statuses {
            let countdown = find(&whole.statuses, status.id).and_then(|it| it.countdown);
            status.countdown = countdown.filter(|it| is_seen(&it.turn_of));
        }
        known
    };
    let fight = |whole: &Fight| {
        let monsters = whole.monsters.iter().filter(|it| !it.is_hidden()).map(outline).collect();
        let mut known = Fight { round: whole.round, monsters, ..Fight::default() };
        for (index, place) in whole.order.iter().enumerate() {
            let members = Vec::from_iter(place.members.iter().copied().filter(is_seen));
            let is_listed = place.members.is_empty() || !members.is_empty();
            known.order.extend(is_listed.then(|| Turn { members, ..place.clone() }));
            // On a hidden monster's turn, whoever went before it still seems to be up.
            if index == whole.turn {
                known.turn = known.order.len().saturating_sub(1);
            }
        }
        known
    };
    let is_known = |timer: &&_| sheet::is_known(world, timer);
    world.with(Campaign {
        rulebook: world.rulebook.for_players(),
        units: world.units,
        now: world.now,
        timers: world
            .timers
            .iter()
            .filter(is_known)
            .filter(|it| !world.is_monster(it.who))
            .cloned()
            .collect(),
        characters: world.characters.iter().map(character).collect(),
        journey: world.journey.clone(),
        fight: world.fight.as_ref().filter(|it| it.is_running()).map(fight),
        is_player: true,
        ..Campaign::new(world.id)
    })
}

/// Of a monster, only what shows.
fn badges(world: &World, monster: &Character) -> Vec<Badge> {
    let mut all = Tone::Poor.when(hit_points::is_bloodied(world, monster), "Bloodied");
    let standard = conditions::current(world, monster).into_iter().map(|it| it.label().into());
    let own = world.rulebook.own_conditions().filter(|it| monster.is_under(&it.key));
    let tag =
        |it: &Status| if let StatusKind::Tag(tag) = &it.kind { Some(tag.clone()) } else { None };
    let others = own.map(|it| it.name.clone()).chain(monster.statuses.iter().filter_map(tag));
    all.extend(standard.chain(others).map(|name| (Tone::Plain, name)));
    all
}

/// That of their highest class, or else of their type.
pub fn emblem(creature: &Character) -> &'static str {
    let main_class = creature.profile.classes.iter().rev().max_by_key(|it| it.level);
    main_class.and_then(|it| it.kind).map_or(creature.creature_type().key(), Keyed::key)
}

/// That of the standard monster whose name it goes by, whatever it really is.
fn emblem_by_name(world: &World, called: &str) -> &'static str {
    let all = world.content.map_or(&[][..], |it| it.monsters(world.rulebook.edition()));
    all.iter().find(|it| same_word(&it.name, called)).map_or(STRANGER, |it| it.creature_type.key())
}

/// `creature` is one of `known`.
fn sight(whole: &World, known: &World, creature: &Character) -> Sight {
    let name = creature.name().to_string();
    let side = Side::of(known, creature);
    if let Side::Party(_) = side {
        return Sight {
            id: creature.id,
            called: name.clone(),
            name,
            side,
            emblem: emblem(creature).into(),
            badges: known.badges(creature),
            breath: creature.breath.map(|_| Lungs::of(known, creature)),
        };
    }
    let called = monsters::unnumbered(creature);
    Sight {
        name,
        called: called.into(),
        side,
        id: creature.id,
        emblem: emblem_by_name(whole, called).into(),
        badges: whole
            .character(creature.id)
            .filter(|it| !it.dead)
            .map_or_else(Vec::new, |it| badges(whole, it)),
        breath: None,
    }
}

impl Table {
    pub(super) fn of(whole: &World, known: &World) -> Self {
        let sights = |ids: &[CreatureId], dead: bool| {
            let present = ids.iter().filter_map(|&who| known.character(who));
            present.filter(|it| it.dead == dead).map(|it| sight(whole, known, it)).collect()
        };
        let fight = |fight: &Fight| {
            let place = |(at, it): (usize, &Turn)| Place {
                is_up: at == fight.turn,
                is_lair: it.members.is_empty(),
                living: sights(&it.members, false),
            };
            FightSight {
                round: fight.round,
                order: fight.order.iter().enumerate().map(place).collect(),
                next: turns::up_next(known, fight),
                dead: sights(&fight.members(), true),
            }
        };
        let journey = |it: &Journey| {
            (it.clone(), Rate::of(&journey::next_morning(known), &it.plan, &it.travelers).daily())
        };
        Self {
            now: known.now,
            units: known.units,
            party: sights(&known.party_ids(), false),
            fight: known.fight.as_ref().map(fight),
            journey: known.journey.as_ref().filter(|_| known.fight.is_none()).map(journey),
        }
    }
}
