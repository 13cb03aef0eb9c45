//! Which attacks an action makes, and how many of each.

use super::scan::{has_any, number, words};
use crate::campaign::weapon::Attack;
use crate::game::language::{Activity, Swings};

fn count(word: &str) -> Option<i32> {
    let counts = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
    let spelled = (1..).zip(counts).chain([(1, "once"), (2, "twice")]).find(|it| it.1 == word);
    spelled.map(|it| it.0).or_else(|| number(word))
}

/// The attack that these words start with, singular or plural, and how many words its name has.
fn attack_at<'a>(rest: &[&str], attacks: &'a [Attack]) -> Option<(usize, &'a Attack)> {
    let fitting = attacks.iter().filter_map(|attack| {
        let mut length = 0;
        for word in words(&attack.name) {
            let other = rest.get(length)?.trim_end_matches('s');
            word.trim_end_matches(['s', 'S']).eq_ignore_ascii_case(other).then_some(())?;
            length += 1;
        }
        (length > 0).then_some((length, attack))
    });
    fitting.max_by_key(|it| it.0)
}

fn swings(count: i32, of: Vec<String>) -> Swings {
    Swings { count, of, ..Swings::default() }
}

pub fn read(text: &str, attacks: &[Attack], it: &mut Activity) {
    let is_it = |sentence: &&str| has_any(sentence, &["makes ", "make ", "attacks "]);
    let Some(sentence) = text.split(". ").find(is_it) else { return };
    let all: Vec<&str> =
        words(sentence).skip_while(|it| !matches!(*it, "makes" | "make" | "attacks")).collect();
    let (mut index, mut pending, mut is_choice) = (0, None, false);
    let mut partly = text.contains(". ") || has_any(sentence, &["use", "cast", "move", " if "]);
    while let Some(&word) = all.get(index) {
        let found = attack_at(&all[index..], attacks);
        index += found.map_or(1, |it| it.0);
        if let Some((_, attack)) = found {
            let is_choice = std::mem::take(&mut is_choice) || sentence.contains("combination");
            match (pending.take(), it.makes.last_mut()) {
                (None, Some(last)) if is_choice => last.of.push(attack.name.clone()),
                (count, _) => it.makes.push(swings(count.unwrap_or(1), vec![attack.name.clone()])),
            }
        } else if let Some(count) = count(word) {
            // A second routine in place of the first.
            if is_choice {
                partly = true;
                break;
            }
            pending = Some(count);
        } else {
            is_choice |= word == "or";
        }
    }
    match pending {
        Some(count)
            if it.makes.is_empty()
                && has_any(sentence, &["attacks", "weapon attack", "melee attack"]) =>
        {
            let (melee, ranged) = (sentence.contains("melee"), sentence.contains("ranged"));
            let fitting =
                attacks.iter().filter(|it| melee == ranged || it.kind.is_ranged() == ranged);
            let of: Vec<String> = fitting.map(|it| it.name.clone()).collect();
            it.makes.extend((!of.is_empty()).then_some(swings(count, of)));
        }
        _ => partly |= pending.is_some(),
    }
    it.partly |= partly && !it.makes.is_empty();
}
