//! Makes an attack or an activity of each trait and action.

use super::scan::*;
use super::{Entry, Reading, effects, multiattack, numbers, spells, traits};
use crate::campaign::weapon::Attack;
use crate::game::bounds::unused_name;
use crate::game::damage::read_damage;
use crate::game::language::{
    Action, Activity, AttackKind, Does, Piece, Takes, ToHit, Trigger, validity,
};
use crate::game::limits;
use crate::text::keyed::Keyed;

/// Far above the longest list of spells.
const MOST_LETTERS: usize = 4000;

pub fn read(entries: &[Entry], reading: &mut Reading) {
    let (titled, loose): (Vec<&Entry>, Vec<&Entry>) =
        entries.iter().partition(|it| !it.title.is_empty());
    for entry in loose.into_iter().filter(|it| !it.text.is_empty()).take(limits::LIST) {
        if entry.takes == Takes::Legendary {
            let uses = words(&entry.text).find_map(number).filter(|it| (1..=9).contains(it));
            reading.block.legendary_uses = uses.unwrap_or(3);
        } else {
            reading
                .doubts
                .push(format!("“{}…” has no title, and is left out.", clipped(&entry.text, 40)));
        }
    }
    if titled.len() > limits::LIST {
        reading
            .doubts
            .push(format!("Only its first {} traits and actions are read.", limits::LIST));
    }
    // Attacks come first, since a Multiattack names those below it.
    let mut others = Vec::new();
    for entry in titled.into_iter().take(limits::LIST) {
        let text = clipped(&entry.text, MOST_LETTERS).to_ascii_lowercase().replace("ft.", "ft");
        let bare = titled_activity(entry, reading);
        if !add_attack(&text, &bare, reading) {
            others.push((text, bare));
        }
    }
    others.into_iter().for_each(|(text, bare)| add_activity(&text, bare, reading));
    let block = &mut reading.block;
    if block.legendary_uses == 0 && block.activities.iter().any(|it| it.takes == Takes::Legendary) {
        block.legendary_uses = 3;
    }
}

/// With its text, and the limits that are in brackets after its name.
fn titled_activity(entry: &Entry, reading: &mut Reading) -> Activity {
    let name = Some(numbers::name(before(&entry.title, "("))).filter(|it| !it.is_empty());
    let brackets = entry.title.find('(').map_or("", |at| &entry.title[at..]);
    let note = brackets.to_ascii_lowercase();
    let short_rest = note.contains("short");
    let uses = number_before(&note, "/day").or_else(|| {
        has_any(&note, &[" rest", "/rest"]).then(|| number_before(&note, "/").unwrap_or(1))
    });
    let mut it = Activity {
        name: name.unwrap_or("Unnamed".into()),
        takes: entry.takes,
        recharge: number_after(&note, "recharge").unwrap_or(0).clamp(0, 6),
        uses: uses.unwrap_or(0).clamp(0, limits::MODIFIER),
        cost: number_before(&note, "action").map(|it| it.clamp(1, 9).into()).unwrap_or_default(),
        short_rest,
        ..Activity::default()
    };
    let once_a_round = ["again until the start of its next turn", "once per round"];
    if it.takes == Takes::Legendary
        && it.recharge + it.uses == 0
        && has_any(&entry.text.to_ascii_lowercase(), &once_a_round)
    {
        it.recharge = 1;
    }
    let is_read = it.recharge + it.uses > 0 || !it.cost.is_empty();
    let text = format!(
        "{} {}",
        if is_read && !note.contains(',') { "" } else { brackets },
        entry.text.trim()
    );
    if text.trim().chars().count() > limits::TEXT_LENGTH {
        reading.doubts.push(format!("The text of {} is cut short.", it.name));
    }
    it.text = Some(clipped(&text, limits::TEXT_LENGTH))
        .filter(|it| !it.is_empty())
        .unwrap_or_else(|| it.name.clone());
    it
}

/// The attack, and its damage as a step.
fn attack(text: &str) -> Option<(Attack, Trigger)> {
    let (opening, rest) = text.split_once(':')?;
    let first = words(opening).next().filter(|_| opening.contains("attack"))?;
    let kind = match (first, opening.contains("spell")) {
        ("melee", false) => AttackKind::Melee,
        ("melee", true) => AttackKind::MeleeSpell,
        ("ranged", false) => AttackKind::Ranged,
        ("ranged", true) => AttackKind::RangedSpell,
        _ => return None,
    };
    let to_hit = number(rest).filter(|it| it.abs() <= limits::MODIFIER)?;
    let (aim, hit) = rest.split_once("hit:")?;
    let (blow, effects) = effects::hit(hit);
    let written = |it: &Action| match &it.does {
        Does::Damage { amount, kind } => Some(format!("{} {}", amount.text(), kind.key())),
        _ => None,
    };
    let damage: Vec<String> = blow.iter().filter_map(written).collect();
    let plain = Some(effects.plain).filter(|it| !it.is_empty());
    let plain = plain.map(|actions| Trigger { actions, ..Trigger::default() });
    let reach = aim.find("reach").or(aim.find("range")).map_or("", |at| &aim[at..]);
    let attack = Attack {
        to_hit,
        kind,
        damage: damage.join(" + "),
        reach: clipped(
            reach.rfind("ft").map_or(before(reach, ","), |at| &reach[..at + 2]),
            limits::NAME_LENGTH,
        ),
        partly: effects.partly,
        riders: plain.into_iter().chain(effects.save).collect(),
        ..Attack::default()
    };
    let aimed = Some(ToHit { kind, bonus: to_hit.into() });
    let step =
        Trigger { attack: aimed, actions: blow, then: attack.riders.clone(), ..Trigger::default() };
    Some((attack, step))
}

fn is_valid(it: &Activity) -> bool {
    let is_misread = |it| matches!(it, Piece::Formula(it) if it.mistake().is_some());
    validity::activity(&it.clone().completed()).is_ok()
        && !Piece::Activity(it).all().into_iter().any(is_misread)
}

fn partly(name: &str) -> String {
    format!("{name} runs in part. The rest is in its text.")
}

/// One that has limited uses, or is no plain action, has to be an activity.
fn add_attack(text: &str, bare: &Activity, reading: &mut Reading) -> bool {
    let is_plain =
        matches!(bare.takes, Takes::Action | Takes::Trait) && bare.uses + bare.recharge == 0;
    let Some((mut it, step)) = attack(text).filter(|_| is_plain) else { return false };
    let fits = it.damage.len() <= limits::NAME_LENGTH && read_damage(&it.damage).is_ok();
    if !fits || !is_valid(&Activity { options: vec![step], ..bare.clone() }) {
        return false;
    }
    let Reading { block, doubts } = reading;
    it.name = unused_name(&bare.name, &|name| block.attacks.iter().any(|it| it.name == name));
    if it.partly || !it.riders.is_empty() || bare.text.starts_with('(') {
        it.text = bare.text.clone();
    }
    doubts.extend(it.partly.then(|| partly(&it.name)));
    block.attacks.push(it);
    true
}

fn save_action(text: &str, it: &mut Activity) {
    let effects = effects::read(text, false);
    let Some(step) = effects.save else { return };
    (it.options, it.partly) = (vec![step], effects.partly);
    let shapes = ["cone", "line", "cube", "sphere", "cylinder", "emanation", "radius"];
    let shape = shapes.into_iter().find(|&shape| words(text).any(|it| it == shape));
    let length = ["-foot", "-ft", "feet long"].iter().find_map(|it| number_before(text, it));
    it.area =
        shape.zip(length).map(|(shape, feet)| format!("{feet}-ft {shape}")).unwrap_or_default();
    it.range = number_after(text, "within").map(|it| format!("{it} ft")).unwrap_or_default();
    if it.area.is_empty() && has_any(text, &["one creature", "one target"]) {
        it.targets = "1".into();
    }
}

fn add_activity(text: &str, mut bare: Activity, reading: &mut Reading) {
    let all = &reading.block.activities;
    bare.name = unused_name(&bare.name, &|name| all.iter().any(|it| it.name == name));
    let mut it = bare.clone();
    let is_known = traits::read(text, &mut it);
    if !is_known {
        spells::read(text, &mut it, reading);
    }
    if !it.casts.is_empty() {
        // As in the standard ones: each spell takes its own time.
        if it.takes == Takes::Trait {
            it.takes = Takes::Action;
        }
    } else if let Some((attack, step)) = attack(text) {
        (it.options, it.partly, it.range) = (vec![step], attack.partly, attack.reach);
        it.targets = "1".into();
    } else if it.takes == Takes::Trait {
        if has_any(before(text, ". "), &["when it dies", " dies,"]) {
            save_action(text, &mut it);
            it.takes = if it.options.is_empty() { Takes::Trait } else { Takes::OnDeath };
        }
    } else if !is_known {
        save_action(text, &mut it);
        if it.options.is_empty() && it.takes != Takes::Reaction {
            multiattack::read(text, &reading.block.attacks, &mut it);
        }
    }
    let is_valid = is_valid(&it);
    let it = if is_valid { it } else { bare };
    if it.is_only_text() && !(is_known && is_valid) {
        reading.doubts.push(format!("{} is kept as text.", it.name));
    } else if it.partly && !it.is_only_text() {
        reading.doubts.push(partly(&it.name));
    }
    reading.block.activities.push(it);
}
