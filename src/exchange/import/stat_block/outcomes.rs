//! What a clause does to its target: damage, conditions and how long they last.

use super::sentence::Sentence;
use crate::game::language::{
    Action, ConditionKey, Does, Formula, Imposed, Modifier, ModifierKind, Ongoing, Trigger,
    TurnEdge, When,
};
use crate::game::{Condition, DamageType, include};
use crate::text::keyed::Keyed;
use std::rc::Rc;

const GAINS: [&str; 4] = [
    "be|is|are|become|becomes|fall|falls|knocked|it's ?also ?magically ?knocked %condition",
    "has|have ?both the %condition ?condition|conditions",
    "· ?, ?and|but ?also ?knocked|the %condition ?condition|conditions",
    "and knocked %condition",
];
const EACH_TURN: [&str; 2] = [
    "at the =start|end of each of its|their turns",
    "at the =start|end of each of the target's|creature's turns",
];

pub fn damage(amount: &str, kind: &str) -> Action {
    Does::Damage { amount: amount.into(), kind: DamageType::read(kind).unwrap_or_default() }.into()
}

fn take_damage(words: &mut Sentence) -> Vec<Action> {
    let mut all = Vec::new();
    // Of "2d6 fire damage, or 4d6 fire damage", the second is left unread.
    while let Some(found) =
        words.take_any(&["@ %damage damage", "@ points of %damage damage", "an extra @ damage"])
    {
        all.push(damage(&found[0], found.get(1).map_or("", String::as_str)));
        if !words.has_any(&["· ?, plus|and ?takes @ %damage damage"]) {
            break;
        }
    }
    all
}

pub fn take_conditions(words: &mut Sentence) -> Vec<Condition> {
    let mut all = Vec::new();
    while let Some(found) = words.take_any(&GAINS) {
        Condition::read(&found[0]).inspect(|&it| _ = include(&mut all, it, true));
    }
    all
}

/// In rounds, or until the edge of a turn.
fn take_duration(words: &mut Sentence) -> (Formula, Option<TurnEdge>) {
    if let Some(found) = words.take("for @ =round|rounds|minute|minutes|hour|hours|day|days") {
        let units = [("round", 1), ("minute", 10), ("hour", 600), ("day", 14_400)];
        let each = units.iter().find(|it| found[1].starts_with(it.0)).map_or(1, |it| it.1);
        let rounds = match found[0].parse::<i32>() {
            Ok(count) => count.saturating_mul(each).to_string(),
            Err(_) => format!("({})*{each}", found[0]),
        };
        return (rounds.as_str().into(), None);
    }
    let edges = [
        ("until the end of ?the self's|your next turn", TurnEdge::UserEnd),
        ("until the start|beginning of ?the self's|your next turn", TurnEdge::UserStart),
        ("until the end of ?the its|their|target's|creature's next turn", TurnEdge::End),
        (
            "until the start|beginning of ?the its|their|target's|creature's next turn",
            TurnEdge::Start,
        ),
        ("until the end of * next turn", TurnEdge::UserEnd),
        ("until the start|beginning of * next turn", TurnEdge::UserStart),
    ];
    (Formula::default(), edges.iter().find(|it| words.take(it.0).is_some()).map(|it| it.1))
}

/// What it imposes, written out so that more can be added.
pub fn effect_of(action: &mut Action) -> Option<&mut Ongoing> {
    let conditions = action.conditions().to_vec();
    let Does::Impose { what, .. } = &mut action.does else { return None };
    if let Imposed::Condition(_) = what {
        *what = Imposed::Effect(Ongoing { conditions, ..Ongoing::default() }.into());
    }
    action.effect_mut().map(Rc::make_mut)
}

pub fn at(when: When, actions: Vec<Action>) -> Trigger {
    Trigger { when, ..Trigger::of(actions) }
}

pub fn ending() -> Action {
    Does::Cure { what: None }.into()
}

fn take_modifiers(words: &mut Sentence) -> Vec<Modifier> {
    let known = [
        ("can't regain hp", ModifierKind::NoHealing),
        ("can't take reactions", ModifierKind::NoReactions),
        ("speed is halved", ModifierKind::SpeedHalved),
    ];
    let found = known.into_iter().filter(|it| words.take(it.0).is_some());
    found.map(|(_, kind)| Modifier { kind, ..Modifier::default() }).collect()
}

/// Adds what lasts with an effect: more conditions, and damage on each turn. Says whether there was any.
pub fn tie(words: &mut Sentence, effect: &mut Ongoing) -> bool {
    let before = effect.clone();
    let first = effect.conditions.first().copied().filter(|&it| it != Condition::Grappled);
    for tied in take_conditions(words) {
        if include(&mut effect.conditions, tied, true) {
            effect.lasts_while = effect.lasts_while.or(first);
        }
    }
    effect.modifiers.extend(take_modifiers(words));
    if words.has("@ %damage damage")
        && let Some(edge) = words.take_any(&EACH_TURN)
    {
        let when = if edge[0] == "start" { When::TurnStarts } else { When::TurnEnds };
        effect.triggers.push(at(when, take_damage(words)));
    }
    *effect != before
}

fn take_drain(words: &mut Sentence, until_a_long_rest: bool) -> Option<Action> {
    let lead = "hp maximum ?is reduced|decreases by ?an ?amount ?equal ?to the damage";
    words.take(&format!("{lead} ?it|he|she taken|took|takes|dealt"))?;
    words.take("until it finishes a long rest");
    let effect = Ongoing {
        key: "life-drained".into(),
        name: "Life drained".into(),
        modifiers: vec![Modifier {
            kind: ModifierKind::MaxHp,
            amount: "-{dealt}".into(),
            ..Modifier::default()
        }],
        triggers: Vec::from_iter(until_a_long_rest.then(|| at(When::LongRest, vec![ending()]))),
        stacks: true,
        ..Ongoing::default()
    };
    Some(Does::impose(Imposed::Effect(effect.into())).into())
}

/// All that the words do at once.
pub fn take(words: &mut Sentence, names_a_long_rest: bool) -> Vec<Action> {
    let mut actions = take_damage(words);
    actions.extend(take_drain(words, names_a_long_rest));
    actions.extend(words.take("or die").map(|_| Action::from(Does::Die)));
    let mut conditions = take_conditions(words);
    let is_prone = include(&mut conditions, Condition::Prone, false);
    let standard = |it| Imposed::Condition(ConditionKey::Standard(it));
    let mut timed = words.clone();
    let (modifiers, (rounds, until)) = (take_modifiers(&mut timed), take_duration(&mut timed));
    let is_timed = !rounds.is_empty() || until.is_some();
    // A penalty with no known end would never go.
    if !conditions.is_empty() || is_timed && !modifiers.is_empty() {
        *words = timed;
        let escape = words.take("escape dc #").map(|it| it[0].as_str().into()).unwrap_or_default();
        let what = match (&conditions[..], &modifiers[..], Formula::is_empty(&escape)) {
            (&[only], [], true) => standard(only),
            _ => Imposed::Effect(
                Ongoing { conditions, modifiers, escape, ..Ongoing::default() }.into(),
            ),
        };
        actions.push(Does::Impose { what, rounds, until, repeats: false }.into());
    }
    actions.extend(is_prone.then(|| Does::impose(standard(Condition::Prone)).into()));
    actions
}
