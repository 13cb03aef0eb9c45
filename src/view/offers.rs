//! All that a creature can do, as a list for its player to pick from.

use crate::campaign::Character;
use crate::campaign::weapon::Attack;
use crate::engine::{World, conditions, statuses};
use crate::game::StatusId;
use crate::game::language::Takes;
use crate::rules::combat::attack::Strike;
use crate::rules::gear::weapons;
use crate::rules::language::legal::{self, LegalAction, legal_actions};
use crate::rules::language::usable::{Price, Usable, usables};
use crate::rules::language::using::{Use, escapes};
use crate::rules::language::{describing, twists};
use crate::rules::own;
use crate::text::keyed::Keyed;
use crate::text::words::capitalized;
use serde::{Deserialize, Serialize};

/// Names one of a creature's offers.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Act {
    /// With the attack of this name.
    Attack(String),
    OffHand(String),
    /// By its key.
    Use(String),
    Escape(StatusId),
    /// The button of an own rule.
    Press(String),
}

impl Act {
    pub fn is_among(&self, legal: &[LegalAction]) -> bool {
        legal.iter().any(|it| match (self, it) {
            (Self::Attack(name), LegalAction::Attack(it) | LegalAction::Opportunity(it))
            | (Self::OffHand(name), LegalAction::OffHand(it)) => *name == it.name,
            (Self::Use(key), LegalAction::Use(it)) => *key == it.key,
            (Self::Escape(id), LegalAction::Escape(it)) => id == it,
            (Self::Press(label), LegalAction::Press(it)) => label == it,
            _ => false,
        })
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Offer {
    pub act: Act,
    pub name: String,
    pub detail: String,
    /// That of a spell.
    pub level: Option<i32>,
    /// Why it cannot be done just now.
    pub obstacle: Option<String>,
    /// At least one.
    pub ways: Vec<Way>,
    /// Each level that it can be done at, with how many it can then be aimed at. At least one.
    pub levels: Vec<(i32, Option<i32>)>,
    /// The most points that it can be given, if it takes any.
    pub points: Option<i32>,
    /// Metamagic and the like, each with its key.
    pub twists: Vec<(String, String)>,
    /// It is what they would do on a turn that costs nothing, so their list leads with it.
    pub is_staple: bool,
    pub is_ritual: bool,
    pub is_versatile: bool,
}

/// One of the effects between which its user chooses.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Way {
    pub name: String,
    pub aim: Option<Aim>,
    pub rolls_to_hit: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Aim {
    Foes,
    Friends,
    TheDead,
}

impl Offer {
    fn new(act: Act, name: String, detail: String) -> Self {
        let (level, obstacle, points, twists, is_staple, is_ritual, is_versatile) =
            Default::default();
        let (ways, levels) = (vec![Way::default()], vec![(0, Some(1))]);
        Self {
            act,
            name,
            detail,
            level,
            obstacle,
            ways,
            levels,
            points,
            twists,
            is_staple,
            is_ritual,
            is_versatile,
        }
    }

    fn to_attack(world: &World, creature: &Character, attack: &Attack, off_hand: bool) -> Self {
        let strike =
            Strike { attacker: creature.id, attack: attack.clone(), off_hand, ..Strike::default() };
        let ((to_hit, damage), name) = (strike.numbers(world, creature), attack.name.clone());
        let (act, name) = match off_hand {
            true => (Act::OffHand(name.clone()), format!("{name}, off hand")),
            false => (Act::Attack(name.clone()), name),
        };
        let is_out_of_turn = !legal::is_the_moment_for(world, creature, Takes::Action);
        let how = if is_out_of_turn && !attack.kind.is_ranged() {
            ", as an opportunity attack"
        } else {
            ""
        };
        Self {
            ways: vec![Way { aim: Some(Aim::Foes), rolls_to_hit: true, ..Way::default() }],
            is_staple: !attack.is_a_last_resort(),
            is_versatile: weapons::held_for(creature, attack)
                .and_then(weapons::two_handed_die)
                .is_some(),
            ..Self::new(act, name, format!("{to_hit}: {damage}{how}"))
        }
    }

    fn to_use(world: &World, user: &Character, what: &Usable) -> Self {
        let (used, activity) = (Use::new(user, what.clone(), Vec::new()), &what.activity);
        let way = |option| {
            let used = Use { option, ..used.clone() };
            let aim = match () {
                _ if used.revives() => Aim::TheDead,
                _ if used.is_hostile() => Aim::Foes,
                _ => Aim::Friends,
            };
            let rolls_to_hit = used.step().attack.is_some() || !activity.makes.is_empty();
            Way {
                name: used.step().subject.clone(),
                aim: used.takes_targets().then_some(aim),
                rolls_to_hit,
            }
        };
        let mut levels = what.slots(user);
        levels.extend(levels.is_empty().then_some(what.level));
        let reach = |level| {
            (level, Use { level, ..used.clone() }.most_targets(world, user).map(|it| it as i32))
        };
        let uses = what.uses(user);
        let left = uses.map(|(left, most)| format!("{left} of {most} left. ")).unwrap_or_default();
        let mut detail = capitalized(&describing::brief(world, user, what));
        if what.takes != Takes::Action {
            detail = format!("{}. {detail}", what.takes.label()).trim_end().into();
        }
        let twist = |it: Usable| (it.key, it.activity.name.clone());
        Self {
            level: what.is_spell().then_some(what.level),
            is_staple: what.is_spell()
                && what.level == 0
                && used.step().actions.iter().any(|it| it.is_damage()),
            obstacle: what
                .obstacle(world, user)
                .or_else(|| Some(format!("It takes {}.", what.lack(world, user)?))),
            ways: (0..activity.options.len().max(1)).map(way).collect(),
            levels: levels.into_iter().map(reach).collect(),
            points: (what.takes_points() || matches!(what.price, Price::Supply(..)))
                .then(|| uses.map_or(1, |it| it.0)),
            twists: twists::offered(world, user, &used).into_iter().map(twist).collect(),
            is_ritual: activity.spell.as_ref().is_some_and(|it| it.ritual)
                && what.price == Price::Slot
                && world.fight.is_none(),
            ..Self::new(Act::Use(what.key.clone()), what.label(), left + &detail)
        }
    }
}

/// Why what is not legal is not, where nothing more particular is known.
pub fn usual_obstacle(world: &World, creature: &Character) -> String {
    let name = creature.name();
    match () {
        _ if !conditions::can_act(world, creature) => format!("{name} is in no state to act."),
        _ if !legal::is_the_moment_for(world, creature, Takes::Action) => {
            format!("It is not {name}'s turn.")
        }
        _ => format!("{name} has used up what that takes on this turn."),
    }
}

/// Nothing, for someone whose player keeps their sheet.
pub fn all(world: &World, creature: &Character) -> Vec<Offer> {
    if !creature.is_tracked() {
        return Vec::new();
    }
    let (legal, mut all) = (legal_actions(world, creature), Vec::new());
    all.extend(
        weapons::ready(world, creature)
            .iter()
            .map(|it| Offer::to_attack(world, creature, it, false)),
    );
    for it in &legal {
        let LegalAction::OffHand(attack) = it else { continue };
        all.push(Offer::to_attack(world, creature, attack, true));
    }
    let listed = usables(world, creature).into_iter().filter(Usable::is_offered);
    all.extend(listed.map(|it| Offer::to_use(world, creature, &it)));
    for (status, _) in escapes(world, creature) {
        let name = format!("Escape {}", statuses::name(world, &status.kind).unwrap_or_default());
        all.push(Offer {
            is_staple: true,
            ..Offer::new(Act::Escape(status.id), name, String::new())
        });
    }
    let buttons = own::buttons(world, creature).into_iter().filter(|it| own::is_theirs_to_use(it));
    all.extend(
        buttons.map(|it| {
            Offer::new(Act::Press(it.subject.clone()), it.subject.clone(), String::new())
        }),
    );
    let usual = usual_obstacle(world, creature);
    for offer in &mut all {
        let obstacle = offer.obstacle.take().unwrap_or_else(|| usual.clone());
        offer.obstacle = (!offer.act.is_among(&legal)).then_some(obstacle);
    }
    all
}
