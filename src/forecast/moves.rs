//! All that a creature could do in a fight, whatever it is worth.

use crate::campaign::Character;
use crate::campaign::weapon::Attack;
use crate::engine::economy::{self, SpellCast};
use crate::engine::{Cost, World};
use crate::game::language::{
    Action, Activity, Aim, Count, Counted, ModifierKind, Takes, Targets, Trigger,
};
use crate::game::{Condition, include};
use crate::rules::combat::attack::Strike;
use crate::rules::combat::multiattack::{self, Part, Pick, Swing};
use crate::rules::gear::weapons;
use crate::rules::language::expected::{
    Matchup, Worth, encore, ends_on_damage, is_an_aura, makes_a_quarry,
};
use crate::rules::language::legal::is_light;
use crate::rules::language::usable::{Price, Usable, usables};
use crate::rules::language::using::Use;
use crate::rules::own;

/// Which of their legal actions a move is.
#[derive(Clone)]
pub enum Deed {
    /// As many times as their turn allows.
    Attack(Box<Strike>),
    Use(Box<Use>),
    /// The button with this label, of the effect with this key.
    Button {
        effect: String,
        label: String,
    },
    /// That of one of the table's own rules.
    Press(String),
}

/// One part of a move.
#[derive(Clone)]
pub enum Blow {
    /// As many as an action makes.
    Attacks(Strike),
    Attack(Strike),
    Step(Box<Use>, Trigger),
}

impl Blow {
    fn of(used: Use) -> Self {
        let step = used.step().into_owned();
        Self::Step(used.into(), step)
    }

    pub fn worth(&self, matchup: Matchup) -> Worth {
        match self {
            Self::Attacks(it) => {
                matchup.of_attacks(it, economy::attacks_per_action(matchup.world, matchup.user))
            }
            Self::Attack(it) => matchup.of_attacks(it, 1),
            Self::Step(used, step) => matchup.of_step(used, step),
        }
    }
}

#[derive(Clone)]
pub struct Move {
    pub deed: Deed,
    pub blows: Vec<Blow>,
    pub takes: Takes,
    pub cost: Cost,
    pub spell: Option<SpellCast>,
    pub concentrates: bool,
    pub is_for_friends: bool,
    /// How many it is aimed at, unless it fills an area.
    pub targets: Option<usize>,
    /// The keys of the effects that it lays on, and the conditions that it gives.
    pub effects: Vec<String>,
    pub conditions: Vec<Condition>,
    /// Damage ends what it lays on.
    pub is_fragile: bool,
    /// Its target takes more from its user, who has one such at a time.
    pub makes_a_quarry: bool,
    /// The keys of the abilities that it uses.
    pub keys: Vec<String>,
    /// For a Multiattack, the keys of the parts that have to be ready.
    pub paid: Vec<String>,
}

impl Move {
    fn new(deed: Deed, takes: Takes, blows: Vec<Blow>) -> Self {
        let (spell, concentrates, is_for_friends, effects, conditions, keys, paid) =
            Default::default();
        Self {
            is_fragile: false,
            makes_a_quarry: false,
            deed,
            blows,
            takes,
            cost: Cost::Free,
            spell,
            concentrates,
            is_for_friends,
            targets: Some(1),
            effects,
            conditions,
            keys,
            paid,
        }
    }

    pub fn used(&self) -> Option<&Use> {
        match (&self.deed, self.blows.first()) {
            (Deed::Use(used), _) | (Deed::Press(_), Some(Blow::Step(used, _))) => Some(used),
            _ => None,
        }
    }

    /// Its user gives up their movement for it.
    pub fn holds_still(&self) -> bool {
        self.used().is_some_and(|used| {
            let step = used.step();
            let mut modifiers =
                on_the_user(used, &step).filter_map(Action::effect).flat_map(|it| &it.modifiers);
            modifiers.any(|it| it.kind == ModifierKind::SpeedZero)
        })
    }

    pub fn gives_an_action(&self) -> bool {
        let gives = |it: &Action| it.does.counted() == Some(&Counted::Plain(Count::Action));
        self.takes == Takes::Free
            && self.used().is_some_and(|it| it.step().actions.iter().any(gives))
    }
}

/// The actions of a use that reach its user.
pub fn on_the_user<'a>(
    used: &'a Use,
    step: &'a Trigger,
) -> impl Iterator<Item = &'a Action> + Clone {
    step.actions.iter().filter(|it| used.what.activity.is_on_self() || it.to == Aim::User)
}

/// A Multiattack's parts are picked with this creature in mind.
pub fn all(world: &World, user: &Character, opponent: &Character) -> Vec<Move> {
    let (listing, mut all) = (Listing(Matchup::new(world, user, opponent)), Vec::new());
    let ready = weapons::ready(world, user);
    let light =
        ready.iter().filter(|it| is_light(user, it)).filter_map(|it| weapons::held_for(user, it));
    let has_two = light.map(|it| it.quantity).sum::<i32>() > 1;
    for attack in ready {
        if has_two && is_light(user, &attack) {
            let strike = Strike { off_hand: true, ..listing.strike(attack.clone()) };
            all.push(Move::new(
                Deed::Attack(strike.clone().into()),
                Takes::BonusAction,
                vec![Blow::Attack(strike)],
            ));
        }
        let strike = listing.strike(attack);
        all.push(Move::new(
            Deed::Attack(strike.clone().into()),
            Takes::Action,
            vec![Blow::Attacks(strike)],
        ));
    }
    let is_quick = |it: &Usable| {
        it.status.is_none() && it.activity.spell.as_ref().is_none_or(|it| it.time.is_empty())
    };
    for what in
        usables(world, user).into_iter().filter(|it| is_quick(it) && is_theirs_to_choose(it))
    {
        let ways = listing
            .ways(what)
            .into_iter()
            .filter(|it| !needs_the_dms_word(it) && it.terms(world, user).lacks.is_empty());
        all.extend(ways.flat_map(|it| listing.using(it)));
    }
    all.extend(
        own::buttons(world, user)
            .into_iter()
            .filter(|it| own::is_theirs_to_use(it))
            .map(|it| listing.pressing(it)),
    );
    all
}

/// A monster's action may ask about a side effect, while a spell asks about what it rests on.
fn needs_the_dms_word(used: &Use) -> bool {
    let step = used.step();
    !step.asks.is_empty() || used.what.is_spell() && step.then.iter().any(|it| !it.asks.is_empty())
}

/// A free action on others has its cue in words, unless it is an aura.
fn is_theirs_to_choose(it: &Usable) -> bool {
    match it.takes {
        Takes::Free => {
            it.activity.is_on_self()
                || it.activity.once && it.price == Price::Free && !it.activity.area.is_empty()
        }
        Takes::Action | Takes::BonusAction | Takes::Reaction | Takes::OnHit => true,
        takes => matches!(takes, Takes::Legendary | Takes::Lair | Takes::OnDeath),
    }
}

#[derive(Clone, Copy)]
struct Listing<'a>(Matchup<'a>);

impl Listing<'_> {
    fn strike(self, attack: Attack) -> Strike {
        Strike { attacker: self.0.user.id, attack, ..Strike::default() }
    }

    /// Each option of it, with each slot that they have for it.
    fn ways(self, what: Usable) -> Vec<Use> {
        let user = self.0.user;
        let has_slots =
            |level: &i32| user.counters.iter().any(|it| it.slot_level() == Some(*level));
        let levels: Vec<i32> = match what.price {
            Price::Slot => (what.level..=9).filter(has_slots).collect(),
            _ => vec![what.level],
        };
        let options = 0..what.activity.options.len().max(1);
        let first = Use::new(user, what, Vec::new());
        let all =
            levels.into_iter().flat_map(|level| options.clone().map(move |option| (level, option)));
        all.map(|(level, option)| Use { level, option, ..first.clone() }).collect()
    }

    /// A Multiattack with the best of each part. What is paid for counts only if `pays`, though an
    /// optional part is always tried, since it takes the place of nothing.
    fn routine(self, mut used: Use, pays: bool) -> Move {
        let Matchup { world, user, .. } = self.0;
        let (mut blows, mut keys, mut paid) =
            (Vec::new(), vec![used.what.key.clone()], Vec::<String>::new());
        for part in multiattack::parts(world, user, &used.what.activity) {
            let blow = |swing: &Swing| match swing {
                Swing::Attack(attack) => Some(Blow::Attack(self.strike(attack.clone()))),
                Swing::Action(what) => (swing.is_free() || (pays && !paid.contains(&what.key)))
                    .then(|| Blow::of(Part::using(user, what, &Pick::default()))),
            };
            let damage =
                |blow: &Option<Blow>| blow.as_ref().map_or(0.0, |it| it.worth(self.0).damage);
            let all = part
                .options
                .iter()
                .map(|it| (it, blow(it)))
                .map(|(it, blow)| (it, damage(&blow), blow));
            let best = all.rev().max_by(|one, other| one.1.total_cmp(&other.1));
            let key = best.as_ref().map(|it| it.0.key().to_string()).unwrap_or_default();
            used.picks.push(Pick { key: key.clone(), ..Pick::default() });
            let Some((swing, damage, blow)) = best else { continue };
            keys.push(key.clone());
            paid.extend((!swing.is_free() && damage > 0.0).then_some(key));
            blows.extend(blow);
        }
        let cost = if paid.is_empty() { used.cost() } else { Cost::Other };
        Move {
            cost,
            keys,
            paid,
            ..Move::new(Deed::Use(used.clone().into()), used.what.takes, blows)
        }
    }

    /// With the move that it allows on later turns, if there is one.
    fn using(self, used: Use) -> Vec<Move> {
        let (Matchup { world, user, .. }, step) = (self.0, used.step().into_owned());
        if !used.what.activity.makes.is_empty() {
            let dearer = Some(self.routine(used.clone(), true)).filter(|it| !it.paid.is_empty());
            return [self.routine(used, false)].into_iter().chain(dearer).collect();
        }
        let own = on_the_user(&used, &step);
        let has_an_aura =
            own.clone().filter_map(Action::effect).any(|it| it.triggers.iter().any(is_an_aura));
        let again = own.clone().find_map(encore);
        let fills_an_area = has_an_aura || !used.what.activity.area.is_empty();
        let most = used.most_targets(world, user).filter(|_| step.times.is_empty());
        let is_for_friends = !used.is_hostile() && !used.what.activity.is_on_self();
        let mut first = Move {
            cost: used.cost(),
            spell: used.what.as_cast(),
            concentrates: used.duration(world, user).is_some_and(|it| it.concentration),
            is_for_friends,
            makes_a_quarry: step.actions.iter().any(makes_a_quarry),
            is_fragile: step
                .all_actions()
                .into_iter()
                .filter_map(Action::effect)
                .any(ends_on_damage),
            targets: (!fills_an_area).then_some(most.unwrap_or(if is_for_friends {
                usize::MAX
            } else {
                1
            })),
            keys: vec![used.what.key.clone()],
            ..Move::new(
                Deed::Use(used.clone().into()),
                used.what.takes,
                vec![Blow::of(used.clone())],
            )
        };
        for action in step.all_actions() {
            first.effects.extend(action.effect().map(|it| it.key.clone()));
            action.conditions().iter().for_each(|&it| _ = include(&mut first.conditions, it, true));
        }
        let Some((effect, button)) = again else { return vec![first] };
        let (blow, takes) =
            (Blow::Step(used.clone().into(), button.clone()), button.takes.unwrap_or(Takes::Free));
        // An area that does nothing as it is cast catches those who are in it.
        if takes == Takes::Free && used.what.activity.is_on_self() {
            first.blows.push(blow.clone());
        }
        let deed = Deed::Button { effect: effect.key.clone(), label: button.subject.clone() };
        let later = Move {
            targets: if takes == Takes::Free || button.attack.is_some() {
                Some(1)
            } else {
                first.targets
            },
            makes_a_quarry: button.actions.iter().any(makes_a_quarry),
            conditions: button.actions.iter().flat_map(|it| it.conditions()).copied().collect(),
            ..Move::new(deed, takes, vec![blow])
        };
        vec![first, later]
    }

    fn pressing(self, button: &Trigger) -> Move {
        let activity = Activity {
            targets: Targets::User,
            options: vec![button.clone()],
            ..Activity::default()
        };
        let used = Use::new(self.0.user, Usable::new(self.0.user, activity.into()), Vec::new());
        let takes = match button.spends {
            Some(Counted::Plain(Count::Action)) => Takes::Action,
            Some(Counted::Plain(Count::BonusAction)) => Takes::BonusAction,
            _ => Takes::Free,
        };
        let deed = Deed::Press(button.subject.clone());
        Move {
            effects: button
                .actions
                .iter()
                .filter_map(|it| Some(it.effect()?.key.clone()))
                .collect(),
            keys: vec![button.subject.clone()],
            ..Move::new(deed, takes, vec![Blow::of(used)])
        }
    }
}
