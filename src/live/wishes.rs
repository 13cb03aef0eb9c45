//! What a player asks to do, in ids and keys, and the command that it comes to if they may.

use crate::campaign::Character;
use crate::engine::d20::Edge;
use crate::engine::{Command, World};
use crate::game::RestLength;
use crate::game::language::Takes;
use crate::game::{CreatureId, Test, include};
use crate::rules::checks::free_roll::RollTest;
use crate::rules::combat::attack::Strike;
use crate::rules::combat::turns::NextTurn;
use crate::rules::gear::weapons;
use crate::rules::language::legal::{is_the_moment_for, legal_actions};
use crate::rules::language::twists;
use crate::rules::language::usable::{Price, Usable, usables};
use crate::rules::language::using::{Escape, Use};
use crate::rules::own::Press;
use crate::rules::rest::care::Resting;
use crate::rules::rest::taking::TakeRest;
use crate::text::keyed::Keyed;
use crate::text::words;
use crate::view::live::{self, Common};
use crate::view::offers::{self, Act, Aim, Offer};
use crate::view::table::Sight;
use serde::{Deserialize, Serialize};

/// The source of an advantage that a player claims, so that the journal shows it as theirs.
const THEIR_WORD: &str = "the player's call";
const UNKNOWN: &str = "That is not on their sheet.";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Wish {
    Act(CreatureId, Act, Picks),
    Roll(CreatureId, Test, Edge),
    EndTurn,
    /// With the most Hit Dice to spend.
    Rest(RestLength, i32),
}

/// What an `Offer` leaves open.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Picks {
    pub targets: Vec<CreatureId>,
    pub way: usize,
    pub level: i32,
    pub points: i32,
    pub twists: Vec<String>,
    pub edge: Edge,
    pub as_a_ritual: bool,
    pub in_two_hands: bool,
}

type Checked<T = Box<dyn Command>> = Result<T, String>;

fn require(holds: bool, otherwise: &str) -> Checked<()> {
    if holds { Ok(()) } else { Err(otherwise.into()) }
}

/// Those whom the players can see, and so aim at.
pub fn in_sight(table: &crate::view::table::Table) -> Vec<&Sight> {
    let mut all =
        Vec::from_iter(table.fight.iter().flat_map(|it| &it.order).flat_map(|it| &it.living));
    let apart =
        Vec::from_iter(table.party.iter().filter(|it| all.iter().all(|other| other.id != it.id)));
    all.extend(apart);
    all
}

fn check_targets(common: &Common, aim: Option<Aim>, targets: &[CreatureId]) -> Checked<()> {
    let (seen, mut distinct) = (in_sight(common.table()), Vec::new());
    let is_there = |&who: &CreatureId| match aim {
        Some(Aim::TheDead) => common.known.characters.iter().any(|it| it.id == who && it.dead),
        _ => aim.is_some() && seen.iter().any(|it| it.id == who),
    };
    require(
        targets.iter().all(|it| is_there(it) && include(&mut distinct, *it, true)),
        "That target is no longer there.",
    )
}

/// A cursed item passes for another, so what its bearer picks is found by the item.
fn real_usable(whole: &World, known: &World, who: CreatureId, key: &str) -> Option<Usable> {
    let seeming = usables(known, known.character(who)?).into_iter().find(|it| it.key == key)?;
    let all = usables(whole, whole.character(who)?);
    let by_item =
        || all.iter().find(|it| matches!(it.price, Price::Item(_)) && it.price == seeming.price);
    all.iter().find(|it| it.key == key).or_else(by_item).cloned()
}

fn using(
    world: &World,
    user: &Character,
    what: Usable,
    offer: &Offer,
    picks: &Picks,
) -> Checked<Use> {
    require(offer.levels.iter().any(|it| it.0 == picks.level), "They have no slot of that level.")?;
    require(
        offer.points.is_none_or(|most| (1..=most).contains(&picks.points)),
        "They do not have so many to spend.",
    )?;
    require(offer.is_ritual || !picks.as_a_ritual, "That cannot be cast as a ritual now.")?;
    let mut used = Use::new(user, what, picks.targets.clone());
    (used.option, used.level) = (picks.way, picks.level);
    used.value = if offer.points.is_some() { picks.points } else { used.value };
    if picks.as_a_ritual {
        (used.what.price, used.level) = (Price::Free, used.what.activity.level);
    }
    let twists =
        twists::offered(world, user, &used).into_iter().filter(|it| picks.twists.contains(&it.key));
    let twists = Vec::from_iter(twists);
    require(twists.len() == picks.twists.len(), "It cannot be cast in that way.")?;
    let used = twists.into_iter().fold(used, Use::twisted);
    let most = used.most_targets(world, user).unwrap_or(usize::MAX);
    require(
        picks.targets.len() <= most,
        &format!("It takes {} at most.", words::count(most as i64, "target")),
    )?;
    Ok(used)
}

fn acting(
    whole: &World,
    common: &Common,
    known: &Character,
    offer: &Offer,
    picks: &Picks,
) -> Checked {
    let (who, act) = (known.id, &offer.act);
    let creature = whole.character(who).ok_or(UNKNOWN)?;
    offer.obstacle.clone().map_or(Ok(()), Err)?;
    check_targets(common, offer.ways.get(picks.way).ok_or(UNKNOWN)?.aim, &picks.targets)?;
    let strike = Strike {
        attacker: who,
        added: Vec::from_iter(picks.edge.effect(THEIR_WORD)),
        ..Strike::default()
    };
    // What they know may allow more than is so, as on a hidden monster's turn.
    let allow = |act: &Act| {
        require(
            act.is_among(&legal_actions(whole, creature)),
            &offers::usual_obstacle(whole, creature),
        )
    };
    Ok(match act {
        Act::Attack(name) | Act::OffHand(name) => {
            let place = weapons::ready(&common.known, known).iter().position(|it| it.name == *name);
            let attack = place
                .and_then(|at| weapons::ready(whole, creature).into_iter().nth(at))
                .ok_or(UNKNOWN)?;
            let off_hand = matches!(act, Act::OffHand(_));
            allow(&if off_hand { Act::OffHand } else { Act::Attack }(attack.name.clone()))?;
            require(picks.targets.len() <= 1, "An attack has one target.")?;
            let target = picks.targets.first().copied().unwrap_or(CreatureId::NONE);
            Box::new(Strike {
                target,
                attack,
                off_hand,
                in_two_hands: picks.in_two_hands && offer.is_versatile,
                by_reaction: !is_the_moment_for(whole, creature, Takes::Action),
                ..strike
            })
        }
        Act::Use(key) => {
            let what = real_usable(whole, &common.known, who, key)
                .ok_or("Ask the DM to do that for you.")?;
            allow(&Act::Use(what.key.clone()))?;
            Box::new(Use { strike, ..using(whole, creature, what, offer, picks)? })
        }
        Act::Escape(id) => allow(act).map(|()| Box::new(Escape { who, id: *id }))?,
        Act::Press(label) => {
            allow(act).map(|()| Box::new(Press { creatures: vec![who], label: label.clone() }))?
        }
    })
}

/// The party rests together, each with the Hit Dice that they have asked to spend.
pub fn rest(world: &World, length: RestLength, dice: &[(CreatureId, i32)]) -> TakeRest {
    let resting = |it: &Character| {
        let plainly = Resting { in_armor: it.health.sleeps_in_armor, ..Resting::plainly(it.id) };
        Resting {
            dice: dice.iter().find(|asked| asked.0 == it.id).map_or(plainly.dice, |it| it.1.max(0)),
            ..plainly
        }
    };
    TakeRest { length, party: world.party().map(resting).collect() }
}

fn with(edge: Edge) -> String {
    if edge == Edge::Straight { String::new() } else { format!(", with {}", edge.key()) }
}

/// "Longsword on Goblin 2, with advantage".
fn label(known: &World, offer: &Offer, picks: &Picks) -> String {
    let names = Vec::from_iter(
        picks.targets.iter().filter_map(|&it| Some(known.character(it)?.name().to_string())),
    );
    let mut label = offer.name.clone();
    label.extend(
        offer.level.filter(|&it| picks.level > it).map(|_| format!(" at level {}", picks.level)),
    );
    label.extend((!names.is_empty()).then(|| format!(" on {}", words::list(&names))));
    label + &with(picks.edge)
}

impl Wish {
    /// Whether it is meant for the turn on which it was made.
    pub fn is_of_its_moment(&self) -> bool {
        matches!(self, Self::Act(..) | Self::EndTurn)
    }

    /// For the player of this character: what it is called, in words that they may read, and its command.
    pub fn command(
        &self,
        whole: &World,
        common: &Common,
        player: CreatureId,
    ) -> Checked<(String, Box<dyn Command>)> {
        let theirs = common.controlled_by(player);
        let own = |who| {
            theirs.iter().find(|it| it.id == who).ok_or("You can act only for your own character.")
        };
        require(!own(player)?.sitting_out, "They are sitting out.")?;
        match self {
            Self::Act(who, act, picks) => {
                let offers = offers::all(&common.known, own(*who)?);
                let offer = offers.iter().find(|it| it.act == *act).ok_or(UNKNOWN)?;
                Ok((
                    label(&common.known, offer, picks),
                    acting(whole, common, own(*who)?, offer, picks)?,
                ))
            }
            Self::Roll(who, test, edge) => {
                require(live::tests(own(*who)?).contains(test), UNKNOWN)?;
                let added = Vec::from_iter(edge.effect(THEIR_WORD));
                let roll =
                    RollTest { who: *who, test: test.clone(), dc: None, added, waived: Vec::new() };
                Ok((test.name() + &with(*edge), Box::new(roll)))
            }
            Self::EndTurn => {
                let up = whole
                    .fight
                    .as_ref()
                    .and_then(|it| it.current())
                    .map_or(&[][..], |it| &it.members);
                require(up.iter().any(|&who| own(who).is_ok()), "It is not your turn.")?;
                require(
                    up.iter().all(|&who| own(who).is_ok()),
                    "Others share this turn, so the DM ends it.",
                )?;
                Ok(("End the turn".into(), Box::new(NextTurn)))
            }
            Self::Rest(length, dice) => {
                require(common.table().fight.is_none(), "Nobody can rest in a fight.")?;
                let label = format!("A {} rest for the party", length.key());
                Ok((label, Box::new(rest(whole, *length, &[(player, *dice)]))))
            }
        }
    }
}
