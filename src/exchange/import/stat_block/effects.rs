//! Damage, saves and conditions, from the sentences of an attack or an action.

use super::scan::*;
use crate::game::language::{
    Action, ConditionKey, Does, Imposed, Ongoing, Save, Trigger, TurnEdge,
};
use crate::game::{Ability, Condition, DamageType, Size, include};
use crate::text::keyed::Keyed;
use crate::text::words::capitalized;
use std::ops::Range;

/// Signs of an effect that is not read.
const UNREAD: [&str; 12] = [
    "push",
    "pull",
    "maximum",
    "regain",
    "speed",
    "advantage",
    "exhaustion",
    "curse",
    "swallow",
    "disease",
    "can't",
    " dies",
];

#[derive(Default)]
pub struct Effects {
    /// What needs no save.
    pub plain: Vec<Action>,
    pub save: Option<Trigger>,
    pub partly: bool,
}

/// Each "7 (2d6) fire damage", with its place.
fn damages(text: &str) -> Vec<(Range<usize>, Action)> {
    let read = |(at, cue): (usize, &str)| {
        let (head, kind) = text[..at].rsplit_once(' ')?;
        let (start, dice) = match head.strip_suffix(')') {
            Some(head) => {
                let (average, dice) = head.rsplit_once('(')?;
                (average.trim_end().trim_end_matches(is_digit).len(), dice)
            }
            None => {
                let start = head.trim_end_matches(|it| is_digit(it) || "d+- ".contains(it)).len();
                let start = start + head[start..].find(is_digit)?;
                (start, &head[start..])
            }
        };
        let kind = DamageType::read(kind)?;
        Some((
            start..at + cue.len(),
            Does::Damage { amount: dice.replace(' ', "").as_str().into(), kind }.into(),
        ))
    };
    text.match_indices(" damage").filter_map(read).collect()
}

/// The damage of the blow itself, and what follows it.
pub fn hit(text: &str) -> (Vec<Action>, Effects) {
    let (mut blow, mut extra, mut end, mut partly) = (Vec::new(), Vec::new(), 0, false);
    for (place, damage) in damages(text) {
        let Some(gap) = text.get(end..place.start) else { break };
        let proviso = before(before(&text[place.end..], ","), ".");
        let has_proviso = [" if ", " when ", " while ", " to ", " at ", " against ", " in "]
            .iter()
            .any(|it| proviso.starts_with(it));
        match gap.trim_matches([' ', ',', '—']) {
            "" | "plus" | "and" if blow.is_empty() || !has_proviso => blow.push(damage),
            "plus" if proviso.ends_with("had advantage") => {
                extra.push(Action { only_if: "{advantage}".into(), ..damage });
            }
            "or" | "plus" | "and" => partly = true,
            _ => break,
        }
        partly |= has_proviso && end == 0;
        end = place.end + if has_proviso && end > 0 { proviso.len() } else { 0 };
    }
    let mut effects = read(&text[end..], true);
    effects.plain.extend(extra);
    effects.partly |= partly;
    (blow, effects)
}

/// "DC 13 Wisdom saving throw" or "Wisdom Saving Throw: DC 13", with its place.
fn save(sentence: &str) -> Option<(usize, Save)> {
    sentence.match_indices(" sav").find_map(|(at, _)| {
        let mut back = words(&sentence[..at]).rev();
        let ability = Ability::read(back.next()?)?;
        let dc = back.next().and_then(|it| number(it.trim_start_matches("dc")));
        let dc = dc.or_else(|| number_after(&sentence[at..], "dc"))?;
        Some((at, Save { ability, dc: dc.into(), ..Save::default() }))
    })
}

/// The sentence's "if" as a formula, or else as a question for the DM.
fn proviso(sentence: &str) -> Result<String, String> {
    // After "half", it only says who takes the half.
    let head = before(sentence, "half");
    let Some(clause) = head.strip_prefix("if ").or(after(head, " if ")) else {
        return Ok(String::new());
    };
    let clause = before(clause, ",");
    let is_simple = !has_any(clause, &["moved", " and ", "by 5"]);
    match named::<Size>(clause).first() {
        Some(size) if is_simple && clause.contains("or smaller") => {
            Ok(format!("{{target.size}} < {}", size.index() + 1))
        }
        _ if is_simple && (clause.ends_with("is a creature") || clause.ends_with("fails")) => {
            Ok(String::new())
        }
        _ => Err(format!("{}?", capitalized(clause))),
    }
}

fn conditions(text: &str) -> Vec<Condition> {
    let all: Vec<&str> = words(text).collect();
    let gained = |pair: &[&str]| {
        let is_gained = match pair[0] {
            "be" | "is" | "are" | "also" | "and" | "become" | "becomes" => true,
            "knocked" | "fall" | "falls" => true,
            "the" => has_any(text, &["has the", "have the"]),
            _ => false,
        };
        Condition::read(pair[1]).filter(|_| is_gained)
    };
    all.windows(2).filter_map(gained).collect()
}

fn condition(it: Condition, sentence: &str) -> Action {
    let what = Imposed::Condition(ConditionKey::Standard(it));
    if let Some(dc) = number_after(sentence, "escape dc").filter(|_| it == Condition::Grappled) {
        let grapple = Ongoing { conditions: vec![it], escape: dc.into(), ..Ongoing::default() };
        return Does::impose(Imposed::Effect(grapple.into())).into();
    } else if it == Condition::Prone {
        return Does::impose(what).into();
    }
    let units = [("round", 1), ("minute", 10), ("hour", 600)];
    let rounds = units.iter().find_map(|it| Some(number_before(sentence, it.0)? * it.1));
    let until =
        after(sentence, "until the ").filter(|it| it.contains("next turn")).map(|it| {
            match (it.starts_with("end"), has_any(it, &["its next", "target's", "their next"])) {
                (true, true) => TurnEdge::End,
                (false, true) => TurnEdge::Start,
                (true, false) => TurnEdge::UserEnd,
                (false, false) => TurnEdge::UserStart,
            }
        });
    let rounds = rounds.map(Into::into).unwrap_or_default();
    Does::Impose { what, rounds, until, repeats: false }.into()
}

/// Adds a condition that lasts with the one that it imposes.
fn tie(action: &mut Action, tied: Condition) {
    let conditions = action.conditions().to_vec();
    let mut effect =
        action.effect().cloned().unwrap_or(Ongoing { conditions, ..Ongoing::default() });
    let first = effect.conditions.first().copied().filter(|&it| it != Condition::Grappled);
    effect.lasts_while = effect.lasts_while.or(first);
    include(&mut effect.conditions, tied, true);
    if let Does::Impose { what, .. } = &mut action.does {
        *what = Imposed::Effect(effect.into());
    }
}

/// Says whether all of the sentence was understood.
fn add(sentence: &str, only_if: &str, actions: &mut Vec<Action>) -> bool {
    let is_tied = has_any(sentence, &["while ", "as long as", "grapple ends", "poison ends"]);
    let last = actions.iter_mut().rfind(|it| it.imposes().is_some());
    if let Some(last) = last.filter(|_| is_tied) {
        let tied = conditions(sentence);
        tied.iter().for_each(|&it| tie(last, it));
        return !tied.is_empty() && damages(sentence).is_empty();
    }
    if has_any(
        sentence,
        &["at the start of", "at the end of each", "immune", "no longer", "can't be"],
    ) && !sentence.contains("repeat")
    {
        return false;
    }
    let mut found: Vec<Action> = Vec::new();
    let mut is_whole = true;
    for (place, damage) in damages(sentence) {
        if !found.is_empty() && sentence[..place.start].trim_end().ends_with(" or") {
            is_whole = false;
        } else {
            found.push(damage);
        }
    }
    for it in conditions(sentence) {
        match found.last_mut().filter(|last| last.effect().is_some() && it == Condition::Restrained)
        {
            Some(grapple) => tie(grapple, it),
            None => found.push(condition(it, sentence)),
        }
    }
    is_whole &= !found.is_empty()
        && (!sentence.contains("until") || has_any(sentence, &["next turn", "grapple"]));
    actions.extend(found.into_iter().map(|it| Action { only_if: only_if.into(), ..it }));
    is_whole
}

/// Without a hit, what comes before the save only describes the action.
pub fn read(text: &str, follows_hit: bool) -> Effects {
    let mut it = Effects::default();
    let sentences = text.split(". ").map(|it| it.trim_matches([' ', '.', ',']));
    for sentence in sentences.filter(|it| !it.is_empty()) {
        let found = save(sentence);
        if !follows_hit && it.save.is_none() && found.is_none() {
            it.partly |= !damages(sentence).is_empty();
            continue;
        }
        it.partly |= has_any(sentence, &UNREAD);
        if sentence.contains("second failure") || found.is_some() && it.save.is_some() {
            it.partly = true;
            break;
        }
        let (only_if, asks) = match proviso(sentence) {
            Ok(formula) => (formula, String::new()),
            Err(question) if found.is_some() => (String::new(), question),
            Err(_) => {
                it.partly = true;
                continue;
            }
        };
        if let Some((at, save)) = found {
            let mut step = Trigger {
                save: Some(save),
                only_if: only_if.as_str().into(),
                asks,
                ..Trigger::default()
            };
            if follows_hit && step.asks.is_empty() {
                add(&sentence[..at], &only_if, &mut it.plain);
            } else {
                it.partly |= !damages(&sentence[..at]).is_empty();
            }
            // In the 2024 layout the rest of this sentence names the targets.
            if !sentence[at..].starts_with(" saving throw:") {
                it.partly |=
                    !add(&sentence[at..], "", &mut step.actions) && sentence.contains("until");
            }
            it.save = Some(step);
            continue;
        }
        let is_on_success = ["success", "on a success", "failure or success"]
            .iter()
            .any(|it| sentence.starts_with(it));
        let actions = it.save.as_mut().map_or(&mut it.plain, |step| &mut step.actions);
        let is_read = !is_on_success && add(sentence, &only_if, actions);
        it.partly |= !is_read && !has_any(sentence, &["half", "repeat"]);
    }
    if let Some(Trigger { save: Some(save), actions, .. }) = &mut it.save {
        save.halves = has_any(
            text,
            &["half as much", "half damage", "half the damage", "half that", "half on a"],
        );
        let repeats = text.contains("repeat")
            && has_any(text, &["end of each", "end of its", "end of their"]);
        it.partly |= actions.is_empty() || text.contains("repeat") && !repeats;
        let is_prone = |it: &Action| it.effect().is_none() && it.conditions() == [Condition::Prone];
        for action in actions.iter_mut().filter(|it| !is_prone(it)) {
            if let Does::Impose { repeats: is_repeated, .. } = &mut action.does {
                *is_repeated = repeats;
            }
        }
        if actions.is_empty() {
            actions.push(Does::Remind { text: "Failed the save: see the text.".into() }.into());
        }
    }
    it
}
