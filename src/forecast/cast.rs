//! What each creature's moves are worth against each of the others. It is worked out once, as the
//! fight begins, so that a run only has to choose.

use super::abilities::Abilities;
use super::moves::{self, Blow, Deed, Move, on_the_user};
use super::trial::{self, Trials, are_alike};
use crate::campaign::Character;
use crate::engine::{Cost, World};
use crate::game::language::{Aim, Takes};
use crate::rules::combat::companions::bond;
use crate::rules::combat::monsters::unnumbered;
use crate::rules::language::expected::{Matchup, Trial, Worth, encore};
use crate::rules::language::using::Use;
use std::rc::Rc;

pub struct Valued {
    pub it: Move,
    /// For each of those who began the fight, by their `Cast::position`.
    pub worth: Vec<Worth>,
    /// What it does for its user, whoever its targets are.
    pub own: Worth,
    /// For a Multiattack: the damage to each further foe that an area in it catches.
    pub splash: f64,
}

pub struct Fighter {
    pub moves: Vec<Valued>,
    /// Those that heal another, the quickest and cheapest first.
    pub cures: Vec<Use>,
    /// What gives them another action.
    pub surge: Option<Move>,
    /// The damage of a usual round of theirs.
    pub threat: f64,
    pub abilities: Abilities,
}

/// Whether it is a foe, its name without any number, and that of any shape that it is in.
type Guise = (bool, String, String);

fn guise(creature: &Character) -> (bool, &str, &str) {
    let name = if creature.monster.is_some() { unnumbered(creature) } else { creature.name() };
    (creature.is_foe(), name, creature.shape().map_or("", |it| it.0.name()))
}

pub struct Cast {
    /// Those who begin the fight, in the order of `Campaign::creatures`.
    pub starters: Vec<Rc<Fighter>>,
    /// The shapes that they can take, and the creatures that they can call up.
    beings: Vec<(Guise, Fighter)>,
}

fn starters(world: &World) -> impl Iterator<Item = &Character> {
    world.creatures().filter(|it| bond(it).is_none())
}

/// A value for each of them, worked out once for each kind.
fn by_kind<T: Clone>(world: &World, value: &dyn Fn(&Character) -> T) -> Vec<T> {
    let mut all: Vec<T> = Vec::new();
    for creature in starters(world) {
        let known =
            starters(world).position(|it| are_alike(it, creature)).and_then(|at| all.get(at));
        all.push(known.cloned().unwrap_or_else(|| value(creature)));
    }
    all
}

impl Cast {
    pub fn of(world: &World) -> Self {
        let trials = Trials::new(world);
        let trial: Trial = &|used, action, bearer| trials.shift(used, action, bearer);
        let starters = by_kind(world, &|user| {
            Rc::new(
                Sizing { world, user, trial: Some(trial), threat: trials.usual(user).0 }.fighter(),
            )
        });
        let (mut cast, mut found) = (Self { starters, beings: Vec::new() }, trials.beings.take());
        found.extend(
            world.creatures().filter(|it| bond(it).is_some()).map(|it| (world.clone(), it.id)),
        );
        for (world, user) in
            found.iter().filter_map(|(world, who)| Some((world, world.character(*who)?)))
        {
            if cast.being(user).is_none() {
                let ((is_foe, name, shape), threat) = (guise(user), trial::threat(world, user));
                cast.beings.push((
                    (is_foe, name.into(), shape.into()),
                    Sizing { world, user, trial: None, threat }.fighter(),
                ));
            }
        }
        cast
    }

    fn being(&self, creature: &Character) -> Option<&Fighter> {
        self.beings
            .iter()
            .find(|((is_foe, name, shape), _)| (*is_foe, &**name, &**shape) == guise(creature))
            .map(|it| &it.1)
    }

    /// A summoned creature is taken for the first of its side.
    pub fn position(world: &World, creature: &Character) -> usize {
        let is_it = |it: &Character| {
            if bond(creature).is_some() {
                it.is_foe() == creature.is_foe()
            } else {
                it.id == creature.id
            }
        };
        starters(world).position(is_it).unwrap_or(0)
    }

    pub fn fighter(&self, world: &World, creature: &Character) -> Option<&Fighter> {
        let own = || self.starters.get(Self::position(world, creature)).map(|it| &**it);
        match (bond(creature), creature.shape()) {
            (None, None) => own(),
            (None, Some(_)) => self.being(creature).or_else(own),
            _ => self.being(creature),
        }
    }
}

#[derive(Clone, Copy)]
struct Sizing<'a> {
    world: &'a World,
    user: &'a Character,
    trial: Option<Trial<'a>>,
    threat: f64,
}

impl<'a> Sizing<'a> {
    fn against(self, target: &'a Character) -> Matchup<'a> {
        Matchup { world: self.world, user: self.user, target, trial: self.trial }
    }

    /// What the button that a use brings will add on later turns, past what it takes the place of.
    fn encore(self, used: &Use, opponent: &Character) -> Worth {
        let (step, matchup) = (used.step(), self.against(opponent));
        let found = on_the_user(used, &step).find_map(|it| Some((it, encore(it)?.1)));
        let Some((action, button)) = found else { return Worth::default() };
        let (mut chances, mut each_turn) =
            (matchup.chances(used, action, 1.0), matchup.of_step(used, button));
        if button.takes.is_none_or(|it| it == Takes::Free || it == used.what.takes) {
            chances[0] = 0.0;
        }
        if button.takes == Some(Takes::Action) {
            each_turn.damage = (each_turn.damage - self.threat).max(0.0);
        }
        each_turn.recurring(chances)
    }

    fn valued(self, it: Move, opponent: &Character) -> Valued {
        let worth = by_kind(self.world, &|target| match (target.is_foe() == self.user.is_foe())
            == it.is_for_friends
        {
            true => it
                .blows
                .iter()
                .map(|blow| blow.worth(Matchup { target, ..self.against(self.user) }))
                .sum(),
            false => Worth::default(),
        });
        let (mut own, mut splash) = (Worth::default(), 0.0);
        match it.used() {
            Some(used) if used.what.activity.makes.is_empty() => {
                own = self.against(self.user).for_the_user(used) + self.encore(used, opponent)
            }
            Some(_) => {
                let is_an_area = |it: &&Blow| matches!(it, Blow::Step(used, _) if !used.what.activity.area.is_empty());
                splash = it
                    .blows
                    .iter()
                    .filter(is_an_area)
                    .map(|it| {
                        it.worth(Matchup { target: opponent, ..self.against(self.user) }).damage
                    })
                    .sum()
            }
            None => {}
        }
        Valued { it, worth, own, splash }
    }

    fn fighter(self) -> Fighter {
        let Self { world, user, threat, .. } = self;
        let opponent = trial::panel(world, user).first().map_or(user, |it| it.0);
        let all = moves::all(world, user, opponent);
        let is_a_cure = |it: &&Move| {
            let heals = |used: &Use| {
                used.step().actions.iter().any(|it| it.is_healing() && it.to == Aim::Target)
            };
            it.is_for_friends
                && matches!(it.takes, Takes::Action | Takes::BonusAction)
                && it.used().is_some_and(heals)
        };
        let mut cures =
            Vec::from_iter(all.iter().filter(is_a_cure).filter_map(Move::used).cloned());
        cures.sort_by_key(|it| {
            (it.cost() == Cost::Other, it.what.takes != Takes::BonusAction, it.level)
        });
        let surge =
            all.iter().find(|it| it.gives_an_action() && matches!(it.deed, Deed::Use(_))).cloned();
        let mut moves = Vec::from_iter(all.into_iter().map(|it| self.valued(it, opponent)));
        moves.retain(|it| it.own.is_of_any_use() || it.worth.iter().any(Worth::is_of_any_use));
        Fighter {
            moves,
            cures,
            surge,
            threat,
            abilities: Abilities::of(world, user, guise(user).1),
        }
    }
}
