//! The figures and facts that a DM can name, in the words that the editor and the reference use.

use crate::campaign::monster::EXHAUSTION;
use crate::game::language::formula;
use crate::rules::kit::*;

const FIGURES: [(&str, &str); 17] = [
    ("hp", "HP"),
    ("max-hp", "max HP"),
    ("dealt", "damage"),
    ("spell-level", "spell level"),
    ("feet", "feet fallen"),
    ("exhaustion", "exhaustion"),
    ("hit-dice", "Hit Dice left"),
    ("hit-die", "Hit Die size"),
    ("size", "size"),
    ("round", "round"),
    ("hour", "hour of the day"),
    ("party", "party size"),
    ("side", "side size"),
    ("fallen", "side down"),
    ("allies", "allies standing"),
    ("target.hp", "the other's HP"),
    ("target.size", "the other's size"),
];

/// Each key with its name, the table's trackers first.
pub fn figures(book: &Rulebook) -> Vec<(String, String)> {
    let trackers = book.own.iter().flat_map(|rule| &rule.trackers);
    let trackers = trackers.map(|it| (format!("own.{}", it.key), it.name.clone()));
    trackers.chain(FIGURES.map(|(key, name)| (key.into(), name.into()))).collect()
}

/// What may be so or not, as its key and the words for either.
pub fn facts(book: &Rulebook) -> Vec<(String, [String; 2])> {
    let mut all = Vec::new();
    let mut add = |key: String, subject: &str, state: &str| {
        all.push((key, [format!("{subject} {state}"), format!("{subject} not {state}")]));
    };
    let mut states: Vec<(String, String)> = book
        .own
        .iter()
        .flat_map(|it| &it.conditions)
        .map(|it| (format!("under.{}", it.key), it.name.clone()))
        .collect();
    let plain = "hurt bloodied fighting traveling concentrating armored heavily-armored".split(' ');
    states.extend(
        plain
            .chain(Condition::ALL.iter().map(|it| it.key()))
            .map(|it| (format!("is.{it}"), it.replace('-', " "))),
    );
    let immunities = Condition::ALL.iter().map(|it| (it.key(), format!("being {}", it.key())));
    let immunities = immunities.chain([(EXHAUSTION, EXHAUSTION.into())]);
    states.extend(immunities.map(|(key, it)| (format!("immune.{key}"), format!("immune to {it}"))));
    states.push(("is.monster".into(), "a monster".into()));
    states.iter().for_each(|(key, state)| add(key.clone(), "they are", state));
    ClassKind::ALL
        .iter()
        .for_each(|it| add(format!("class.{}", it.key()), "their class is", it.key()));
    DamageType::ALL[1..]
        .iter()
        .for_each(|it| add(format!("damage.{}", it.key()), "the damage is", it.key()));
    add("dropped".into(), "the blow is", "one that drops them");
    add("critical".into(), "the hit is", "critical");
    add("fumble".into(), "the miss is", "a natural 1");
    for (key, kind) in [("melee", "melee"), ("ranged", "ranged"), ("weapon", "with a weapon")] {
        add(key.into(), "the attack is", kind);
    }
    for (key, kind) in [("attack", "an attack"), ("save", "a save"), ("check", "a check")] {
        add(format!("roll.{key}"), "it is", kind);
    }
    for (key, kind) in [("potion", "a potion"), ("magic", "magical"), ("ammunition", "ammunition")]
    {
        add(format!("item.{key}"), "the item is", kind);
    }
    add("target.is.foe".into(), "the other is", "a foe");
    states.iter().for_each(|(key, state)| add(format!("target.{key}"), "the other is", state));
    CreatureType::ALL
        .iter()
        .for_each(|it| add(format!("target.type.{}", it.key()), "the other's type is", it.key()));
    all
}

/// "1d{own.7} + {dealt}/2" as "1d Supply + damage/2".
pub fn in_words(book: &Rulebook, text: &str) -> String {
    let mut text = text.replace("d{", "d {");
    for (key, name) in if text.contains('{') { figures(book) } else { Vec::new() } {
        text = text.replace(&format!("{{{key}}}"), &name);
    }
    text
}

/// The other way, in any letter case.
pub fn keyed(book: &Rulebook, typed: &str) -> String {
    let mut names = figures(book);
    names.sort_by_key(|(_, name)| std::cmp::Reverse(name.len()));
    let typed = typed.replace('’', "'").replace('≥', ">=").replace('≤', "<=");
    let (mut text, mut rest, mut is_in_braces) = (String::new(), typed.as_str(), false);
    while let Some(letter) = rest.chars().next() {
        is_in_braces = letter == '{' || (is_in_braces && !text.ends_with('}'));
        let begins = |name: &str| {
            let is_word = || {
                !rest[name.len()..].starts_with(char::is_alphabetic)
                    && name.starts_with(char::is_alphabetic)
            };
            rest.get(..name.len()).is_some_and(|it| it.eq_ignore_ascii_case(name)) && is_word()
        };
        let named = names
            .iter()
            .filter(|_| !is_in_braces && !text.ends_with(char::is_alphabetic))
            .find(|it| begins(&it.1));
        text += &named.map_or(letter.into(), |(key, _)| format!("{{{key}}}"));
        rest = &rest[named.map_or(letter.len_utf8(), |it| it.1.len())..];
    }
    text.replace("d {", "d{").replace("and{", "and {")
}

/// In words, unless a tracker's name would then read as something else.
pub fn for_typing(book: &Rulebook, text: &str) -> String {
    Some(in_words(book, text))
        .filter(|words| keyed(book, words) == text)
        .unwrap_or_else(|| text.into())
}

pub const SIGNS: [(&str, &str); 5] =
    [(">=", "is at least"), ("<=", "is at most"), (">", "is over"), ("<", "is under"), ("=", "is")];

/// The key of the fact that a clause is, and whether it has to be so.
pub fn fact_in(clause: &str) -> Option<(&str, bool)> {
    let bare = clause.trim().trim_start_matches("not ");
    let key = bare.strip_prefix('{')?.strip_suffix('}').filter(|it| !it.contains('}'))?;
    Some((key, bare.len() == clause.trim().len()))
}

/// "they are prone and damage is at least 10".
pub fn condition_in_words(book: &Rulebook, text: &str) -> String {
    let facts = facts(book);
    let clause = |clause: &str| {
        let known = fact_in(clause).and_then(|(key, is_so)| {
            Some(&facts.iter().find(|it| it.0 == key)?.1[usize::from(!is_so)])
        });
        let compared = formula::sides(clause).and_then(|(left, sign, right)| {
            Some((left, SIGNS.iter().find(|it| it.0 == sign)?.1, right))
        });
        let compared = compared.map(|(left, sign, right)| {
            format!("{} {sign} {}", in_words(book, left), in_words(book, right))
        });
        let under = fact_in(clause).and_then(|(key, is_so)| {
            let (effect, not) = (key.strip_prefix("under.")?, if is_so { "" } else { "not " });
            Some(format!("they are {not}under {}", effect.replace('-', " ")))
        });
        known
            .cloned()
            .or(under)
            .or(compared)
            .unwrap_or_else(|| format!("{} is over 0", in_words(book, clause)))
    };
    let all = |text: &str| text.split(" and ").map(clause).collect::<Vec<_>>().join(" and ");
    text.split(" or ").map(all).collect::<Vec<_>>().join(", or ")
}
