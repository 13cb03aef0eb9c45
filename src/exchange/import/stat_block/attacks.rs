//! An attack: its bonus, its reach, its damage and what follows a hit.

use super::effects::Effects;
use super::outcomes::damage;
use super::scan::{after, before, clipped, is_digit, number, words};
use super::sentence::Sentence;
use crate::campaign::inventory::ItemKind;
use crate::campaign::weapon::Attack;
use crate::content::catalog;
use crate::game::language::{Action, AttackKind, ToHit, Trigger};
use crate::game::limits;

/// What another amount of damage may be for, with what that way of attacking is called.
const WAYS: [(&str, &str); 8] = [
    ("if|when ?it ?is used|wielded with|in two|both hands ?to ?make ?a ?melee ?attack", TWO_HANDS),
    ("in two|both hands", TWO_HANDS),
    ("at range", "at range"),
    ("if|when self has half ?of its hp or fewer|less", BLOODIED),
    ("if self|it is bloodied", BLOODIED),
    ("if the attack roll had advantage", "advantage"),
    ("if self had advantage on the attack roll", "advantage"),
    ("while enlarged", "enlarged"),
];
pub const TWO_HANDS: &str = "two hands";
pub const BLOODIED: &str = "bloodied";

/// Dice and a type.
type Blow = Vec<(String, String)>;

pub struct ReadAttack {
    pub attack: Attack,
    blow: Blow,
    /// Another way to make it, with the dice that then lead its damage.
    other_way: Option<(&'static str, (String, String))>,
}

/// "Melee Weapon Attack" or "Ranged Attack Roll", with what follows that.
pub fn opening(text: &str) -> Option<(AttackKind, &str)> {
    let head = &text[..text.find(|it| it == ':' || it == '+' || is_digit(it))?];
    let lower = head.to_ascii_lowercase();
    let is_named = lower.contains("attack") && head.len() < 40;
    let is_ranged = match words(&lower).next() {
        Some("melee" | "weapon") if is_named => false,
        Some("ranged" | "range") if is_named => true,
        // A DM's own note may begin with the bonus.
        None if text.starts_with('+') && before(text, ",").contains("to hit") => {
            text.contains("range")
        }
        _ => return None,
    };
    let kind = match (is_ranged, lower.contains("spell")) {
        (false, false) => AttackKind::Melee,
        (false, true) => AttackKind::MeleeSpell,
        (true, false) => AttackKind::Ranged,
        (true, true) => AttackKind::RangedSpell,
    };
    Some((kind, &text[head.len()..]))
}

/// Its aim and its hit. Some books print no "Hit:".
fn halves(rest: &str) -> Option<(&str, &str)> {
    let lower = rest.to_ascii_lowercase();
    let unlabeled = || {
        let after_a_stop =
            lower.match_indices(". ").take(2).find(|it| lower[it.0 + 2..].starts_with(is_digit));
        let before_dice = || {
            lower.match_indices(" (").find(|it| lower[it.0 + 2..].starts_with(is_digit)).map(|it| {
                match lower[..it.0].ends_with(is_digit) {
                    true => lower[..it.0].rfind(' ').unwrap_or(it.0),
                    false => it.0,
                }
            })
        };
        after_a_stop.map(|it| it.0).or_else(before_dice).map(|at| (at, 1))
    };
    let labeled = ["hit:", "hit :", ". hit.", ". hit "]
        .iter()
        .filter_map(|it| Some((lower.find(it)?, it.len())));
    let (at, length) = labeled.min().or_else(unlabeled)?;
    Some((&rest[..at], &rest[at + length..]))
}

fn take_amount(words: &mut Sentence, lead: &str) -> Option<(String, String)> {
    let found =
        words.take_any(&[&format!("^{lead} @ %damage ?damage"), &format!("^{lead} @ damage")])?;
    Some((found[0].clone(), found.get(1).cloned().unwrap_or_default()))
}

impl ReadAttack {
    pub fn of(name: &str, text: &str, monster: &str) -> Option<Self> {
        let (kind, rest) = opening(text)?;
        let to_hit = number(rest).filter(|it| it.abs() <= limits::MODIFIER)?;
        let (aim, hit) = halves(rest)?;
        let aim = aim.to_ascii_lowercase().replace("ft.", "ft").replace("feet", "ft");
        let reach = aim.find("reach").or(aim.find("range")).map_or("", |at| &aim[at..]);
        let reach = reach.find("one ").map_or(reach, |at| &reach[..at]);
        let reach = reach.rfind("ft").map_or(before(reach, ","), |at| &reach[..at + 2]);
        let is_a_weapon =
            |it: &catalog::Ware| matches!(it.kind, ItemKind::MeleeWeapon | ItemKind::RangedWeapon);
        let attack = Attack {
            name: name.into(),
            to_hit,
            kind,
            reach: clipped(reach, limits::NAME_LENGTH),
            held: catalog::find(name).is_some_and(is_a_weapon),
            partly: after(aim.trim_start_matches([':', ' ', '(']), "(").is_some(),
            ..Attack::default()
        };
        let mut read = Self { attack, blow: Vec::new(), other_way: None };
        let mut sentences = Sentence::all(hit, monster);
        let extras = sentences.first_mut().map(|it| read.take_blow(it)).unwrap_or_default();
        let effects = Effects::after_a_hit(sentences, None);
        read.attack.partly |= effects.partly;
        read.attack.riders = [extras, effects.into_steps(name)].concat();
        read.attack.damage = written(&read.blow);
        Some(read)
    }

    /// Gives the steps of any damage that it adds only at times.
    fn take_blow(&mut self, words: &mut Sentence) -> Vec<Trigger> {
        let Some(first) = take_amount(words, "?:") else { return Vec::new() };
        let mut extras = Vec::new();
        self.blow.push(first);
        loop {
            words.take_any(&["^in melee", "^if used with one hand"]);
            if let Some(more) = take_amount(words, "plus|and|+ ?an ?extra|additional") {
                if !words.has("· if|when|while|to|against|at|unless") {
                    self.blow.push(more);
                    continue;
                }
                let (clause, dealt) = (words.clause(), damage(&more.0, &more.1));
                extras.push(match clause.has("attack roll had advantage") {
                    true => Trigger::of(vec![Action { only_if: "{advantage}".into(), ..dealt }]),
                    false => Trigger { asks: clause.question(), ..Trigger::of(vec![dealt]) },
                });
            } else if let Some(other) = take_amount(words, "or") {
                let mut clause = words
                    .split_at("plus")
                    .map_or_else(Sentence::default, |rest| std::mem::replace(words, rest));
                if clause.words.is_empty() {
                    clause = words.clause();
                }
                let way = WAYS
                    .iter()
                    .find(|it| clause.take(it.0).is_some())
                    .filter(|_| self.blow.len() == 1);
                self.other_way = self.other_way.take().or(way.map(|it| (it.1, other)));
                self.attack.partly |= way.is_none() || !clause.is_spent();
            } else if words.take("^or %damage damage").is_some() {
                self.attack.partly = true;
            } else {
                return extras;
            }
        }
    }

    /// Whether it has dice that were not read as its damage, or damage of no type.
    pub fn lacks_damage(&self, text: &str) -> bool {
        let has_none = self.blow.is_empty()
            && self.attack.riders.is_empty()
            && Sentence::of(text, "").has_dice();
        has_none || self.blow.iter().any(|it| it.1.is_empty())
    }

    /// The same attack made in its other way, with what that is called.
    pub fn variant(&self) -> Option<(&'static str, Attack)> {
        let (way, lead) = self.other_way.clone()?;
        let mut it = Attack {
            name: format!("{} ({way})", self.attack.name),
            held: false,
            ..self.attack.clone()
        };
        it.damage = written(&[&[lead], &self.blow[1..]].concat());
        if way == "at range" {
            it.kind = AttackKind::Ranged;
        }
        Some((way, it))
    }

    /// For one that has limited uses, or is no plain action.
    pub fn step(&self) -> Trigger {
        let Attack { kind, to_hit, riders, .. } = self.attack.clone();
        let actions = self.blow.iter().map(|it| damage(&it.0, &it.1)).collect();
        let mut step = Trigger {
            attack: Some(ToHit { kind, bonus: to_hit.into() }),
            actions,
            then: riders,
            ..Trigger::default()
        };
        let is_plain = |it: &mut Trigger| *it == Trigger::of(it.actions.clone());
        step.actions.extend(step.then.extract_if(.., is_plain).flat_map(|it| it.actions));
        step
    }
}

fn written(blow: &[(String, String)]) -> String {
    Vec::from_iter(blow.iter().map(|(dice, kind)| format!("{dice} {kind}").trim().to_string()))
        .join(" + ")
}
