//! What each creature could do on a turn, and what that is worth against each foe. It is worked out
//! once, as the fight begins, so that a run only has to choose.

use crate::campaign::Character;
use crate::engine::{Cost, World, economy};
use crate::game::language::{Aim, Count, Counted, Takes, Trigger};
use crate::rules::combat::attack::Strike;
use crate::rules::combat::monsters::unnumbered;
use crate::rules::combat::multiattack::{self, Part, Pick, Swing};
use crate::rules::gear::weapons;
use crate::rules::language::expected::{Matchup, encore, is_an_aura};
use crate::rules::language::usable::{Price, Usable, usables};
use crate::rules::language::using::Use;
use std::cell::Cell;
use std::rc::Rc;

#[derive(Clone)]
pub enum MoveKind {
    /// As many times as an action allows.
    Attack(Box<Strike>, i32),
    Use(Box<Use>),
    /// The button with this label, of the effect that the move needs.
    Button(String),
}

pub struct Move {
    pub kind: MoveKind,
    pub takes: Takes,
    pub cost: Cost,
    /// The expected damage to each creature, by its position.
    pub worth: Vec<f64>,
    /// How many it is aimed at, unless it fills an area.
    pub targets: Option<usize>,
    /// The key of the effect that it puts on its user, or for a button that it needs.
    pub effect: String,
    pub concentrates: bool,
    /// The keys of the abilities that it uses.
    pub keys: Vec<String>,
    /// For a Multiattack: the expected damage to each further foe that an area in it catches, and
    /// the keys of the parts that have to be ready for it to be worth so much.
    pub splash: f64,
    pub paid: Vec<String>,
}

pub struct Ability {
    pub key: String,
    pub name: String,
    pub was_used: Cell<bool>,
    /// The app leaves some of what it does to the DM.
    pub is_partial: bool,
}

pub struct Fighter {
    /// Their name, without any number.
    pub kind: String,
    pub moves: Vec<Move>,
    /// Those that heal, the quickest and cheapest first.
    pub cures: Vec<Use>,
    /// What gives them another action.
    pub surge: Option<Use>,
    pub abilities: Vec<Ability>,
}

impl Fighter {
    pub fn note_use(&self, key: &str) {
        self.abilities.iter().filter(|it| it.key == key).for_each(|it| it.was_used.set(true));
    }
}

pub fn cast(world: &World) -> Rc<[Fighter]> {
    world.creatures().map(|it| Sizing { world, user: it }.fighter()).collect()
}

#[derive(Clone, Copy)]
struct Sizing<'a> {
    world: &'a World,
    user: &'a Character,
}

fn total(worth: &[f64]) -> f64 {
    worth.iter().sum()
}

impl Sizing<'_> {
    fn against_each(self, worth: &dyn Fn(Matchup) -> f64) -> Vec<f64> {
        let Self { world, user } = self;
        let against = |target: &Character| {
            if target.is_foe() == user.is_foe() {
                0.0
            } else {
                worth(Matchup { world, user, target })
            }
        };
        world.creatures().map(against).collect()
    }

    fn attack(self, attack: crate::campaign::weapon::Attack, times: i32) -> Move {
        let strike = Strike { attacker: self.user.id, attack, ..Strike::default() };
        let worth = self.against_each(&|it| it.of_attack(&strike) * f64::from(times));
        let (effect, concentrates, keys, splash, paid) = Default::default();
        Move {
            kind: MoveKind::Attack(strike.into(), times),
            takes: Takes::Action,
            cost: Cost::Free,
            worth,
            targets: Some(1),
            effect,
            concentrates,
            keys,
            splash,
            paid,
        }
    }

    /// Each option of it, with each slot that they have for it.
    fn ways(self, what: &Usable) -> Vec<Use> {
        let has_slots =
            |level: &i32| self.user.counters.iter().any(|it| it.slot_level() == Some(*level));
        let levels: Vec<i32> = if what.price == Price::Slot {
            (what.level..=9).filter(has_slots).collect()
        } else {
            vec![what.level]
        };
        let (first, options) =
            (Use::new(self.user, what.clone(), Vec::new()), 0..what.activity.options.len().max(1));
        let all =
            levels.into_iter().flat_map(|level| options.clone().map(move |option| (level, option)));
        all.map(|(level, option)| Use { level, option, ..first.clone() }).collect()
    }

    /// A Multiattack with the best of each part. What is paid for counts only if `pays`, though an
    /// optional part is always tried, since it takes the place of nothing.
    fn routine(self, mut used: Use, pays: bool) -> Move {
        let Self { world, user } = self;
        let (mut sum, mut splash) = (self.against_each(&|_| 0.0), 0.0);
        let (mut keys, mut paid) = (vec![used.what.key.clone()], Vec::<String>::new());
        let foes = world.creatures().filter(|it| it.is_foe() != user.is_foe()).count().max(1);
        for part in multiattack::parts(world, user, &used.what.activity) {
            let worth = |swing: &Swing| match swing {
                Swing::Attack(attack) => self.attack(attack.clone(), 1).worth,
                Swing::Action(what) => {
                    let counts = swing.is_free() || (pays && !paid.contains(&what.key));
                    let action = Part::using(user, what, &Pick::default());
                    self.against_each(&|it| match counts {
                        true => it.of_step(&action, &action.step()),
                        false => 0.0,
                    })
                }
            };
            let all = part.options.iter().map(|it| (it, worth(it))).rev();
            let best = all.max_by(|one, other| total(&one.1).total_cmp(&total(&other.1)));
            let key = best.as_ref().map(|it| it.0.key().to_string()).unwrap_or_default();
            used.picks.push(Pick { key: key.clone(), ..Pick::default() });
            let Some((swing, worth)) = best else { continue };
            if let Swing::Action(what) = swing {
                keys.push(key.clone());
                paid.extend((!swing.is_free() && total(&worth) > 0.0).then_some(key));
                if !what.activity.area.is_empty() {
                    splash += total(&worth) / foes as f64;
                }
            }
            sum.iter_mut().zip(worth).for_each(|(sum, more)| *sum += more);
        }
        Move {
            takes: used.what.takes,
            cost: if paid.is_empty() { used.cost() } else { Cost::Other },
            worth: sum,
            splash,
            targets: Some(1),
            effect: String::new(),
            concentrates: false,
            keys,
            paid,
            kind: MoveKind::Use(used.into()),
        }
    }

    /// With the move that it allows on later turns, if there is one.
    fn using(self, used: Use) -> Vec<Move> {
        let (activity, step) = (used.what.activity.clone(), used.step().into_owned());
        if !activity.makes.is_empty() {
            let dearer = Some(self.routine(used.clone(), true)).filter(|it| !it.paid.is_empty());
            return [self.routine(used, false)].into_iter().chain(dearer).collect();
        }
        let worth = self.against_each(&|it| it.of_step(&used, &step));
        let mut on_user =
            step.actions.iter().filter(|it| activity.is_on_self() || it.to == Aim::User);
        let effect = on_user.clone().find_map(|it| it.effect());
        let fills_an_area = !activity.area.is_empty()
            || effect.is_some_and(|it| it.triggers.iter().any(is_an_aura));
        let most = used.most_targets(self.world, self.user).filter(|_| step.times.is_empty());
        let first = Move {
            takes: used.what.takes,
            cost: used.cost(),
            worth,
            targets: (!fills_an_area).then_some(most.unwrap_or(1)),
            effect: effect.map(|it| it.key.clone()).unwrap_or_default(),
            concentrates: used.duration(self.world, self.user).is_some_and(|it| it.concentration),
            keys: vec![used.what.key.clone()],
            splash: 0.0,
            paid: Vec::new(),
            kind: MoveKind::Use(used.clone().into()),
        };
        let again = on_user.find_map(encore).map(|(effect, button)| Move {
            kind: MoveKind::Button(button.subject.clone()),
            cost: Cost::Free,
            worth: self.against_each(&|it| it.of_step(&used, button)),
            targets: if button.attack.is_some() { Some(1) } else { first.targets },
            effect: effect.key.clone(),
            concentrates: false,
            keys: Vec::new(),
            paid: Vec::new(),
            ..first
        });
        [first].into_iter().chain(again).collect()
    }

    fn abilities(self, all: &[Usable]) -> Vec<Ability> {
        let ability = |key: &str, name: &str, was_used: bool, is_partial| Ability {
            key: key.into(),
            name: name.into(),
            was_used: was_used.into(),
            is_partial,
        };
        // A trait works by itself, unless it is only text. Most of a character's are of no use in a fight.
        let works = |it: &Usable| {
            it.takes == Takes::Trait
                && (self.user.monster.is_none()
                    || !it.activity.is_only_text()
                    || it.price != Price::Free)
        };
        let mut listed: Vec<Ability> = all
            .iter()
            .map(|it| ability(&it.key, &it.activity.name, works(it), it.activity.partly))
            .collect();
        let leaves_a_reminder =
            |step: &Trigger| step.all_actions().iter().any(|it| it.is_a_reminder());
        listed.extend(self.user.profile.attacks.iter().map(|it| {
            ability("", &it.name, true, it.partly || it.riders.iter().any(leaves_a_reminder))
        }));
        listed.extend(
            crate::rules::own::buttons(self.world, self.user)
                .iter()
                .map(|it| ability("", &it.subject, false, false)),
        );
        listed
    }

    fn fighter(self) -> Fighter {
        let (Self { world, user }, mut cures) = (self, Vec::new());
        let (all, times) = (usables(world, user), economy::attacks_per_action(world, user));
        let mut moves: Vec<Move> =
            weapons::ready(world, user).into_iter().map(|it| self.attack(it, times)).collect();
        let is_quick = |it: &&Usable| {
            it.status.is_none() && it.activity.spell.as_ref().is_none_or(|it| it.time.is_empty())
        };
        for what in all.iter().filter(is_quick) {
            let is_a_turn = matches!(what.takes, Takes::Action | Takes::BonusAction);
            let is_an_aura =
                what.takes == Takes::Free && what.activity.once && !what.activity.area.is_empty();
            if !(is_a_turn || is_an_aura || matches!(what.takes, Takes::Legendary | Takes::OnDeath))
            {
                continue;
            }
            for used in
                self.ways(what).into_iter().filter(|it| it.terms(world, user).lacks.is_empty())
            {
                let heals =
                    used.step().actions.iter().any(|it| it.is_healing() && it.to == Aim::Target);
                if !heals {
                    moves.extend(self.using(used));
                } else if is_a_turn {
                    cures.push(used);
                }
            }
        }
        moves.retain(|it| total(&it.worth) > 0.0);
        cures.sort_by_key(|it| {
            (it.cost() == Cost::Other, it.what.takes != Takes::BonusAction, it.level)
        });
        let gives_an_action = |it: &&Usable| {
            let mut actions = it.activity.options.iter().flat_map(|it| &it.actions);
            it.takes == Takes::Free
                && actions.any(|it| it.does.counted() == Some(&Counted::Plain(Count::Action)))
        };
        let surge = all.iter().find(gives_an_action).map(|it| Use::new(user, it.clone(), vec![]));
        let kind = if user.monster.is_some() { unnumbered(user) } else { user.name() };
        Fighter { kind: kind.into(), moves, cures, surge, abilities: self.abilities(&all) }
    }
}
