//! The editors of a tracker, a condition and a trigger.

use super::actions;
use super::rule::{Address, saving};
use crate::app::kit::*;
use houserules::game::language::{Modifier, Ongoing, Save, Trigger, When};

const FIGURES: (i32, i32) = (-limits::HIT_POINTS, limits::HIT_POINTS);

/// `None` once the DM has chosen to remove it.
pub fn modifier_fields(
    page: &mut Page,
    index: &str,
    old: Modifier,
    is_laid_on: bool,
) -> Option<Modifier> {
    let key = |field| format!("effect-{index}-{field}");
    let kind = page.optional_choice(&key("kind"), "Effect", "None: remove this", Some(old.kind));
    page.widen();
    let mut modifier = if kind? == old.kind {
        old.clone()
    } else {
        Modifier { kind: kind?, ..Modifier::default() }
    };
    if modifier.kind.has_damage_type() && Condition::read(&modifier.subject).is_none() {
        let kind = page.choice(&key("type"), "Type", old.damage_type());
        modifier.subject = if kind == DamageType::Untyped { "" } else { kind.key() }.into();
    }
    if modifier.kind.has_rolls() {
        let targets: Vec<BonusTarget> = BonusTarget::all()
            .into_iter()
            .filter(|it| matches!(it, BonusTarget::Rolls(_)))
            .collect();
        let options: Vec<Choice> = targets.iter().map(|it| (it.key(), it.label())).collect();
        modifier.rolls = Some(
            targets[page.pick(
                &key("rolls"),
                "On",
                &options,
                targets.iter().position(|&it| Some(it) == old.rolls).unwrap_or(0),
            )],
        );
        page.widen();
    } else {
        page.skip();
    }
    if modifier.kind.has_amount() {
        let label =
            if is_laid_on { "By, such as -2, 1d4 or prof" } else { "By, such as -2 or -value" };
        let problem =
            |text: &str| Modifier { amount: text.into(), ..modifier.clone() }.problem(is_laid_on);
        let usual = if old.amount.is_empty() { "-1" } else { &old.amount };
        modifier.amount = page.checked_text(&key("amount"), label, usual, Keyboard::Dice, &problem);
    }
    Some(modifier)
}

pub fn tracker(page: &mut Page, at: Address) -> Option<Sheet> {
    let rule = page.world.rulebook.own.get(at.rule)?.clone();
    let fresh = Tracker {
        name: if rule.trackers.is_empty() { rule.name.clone() } else { String::new() },
        most: 10,
        ..Tracker::default()
    };
    let old = rule.trackers.get(at.part).unwrap_or(&fresh);
    let mut tracker = Tracker {
        name: page.name("name", "Name", &old.name),
        key: old.key.clone(),
        ..Tracker::default()
    };
    tracker.least = page.whole("least", "Lowest", (FIGURES.0, FIGURES.1 - 1), old.least);
    tracker.most = page.whole(
        "most",
        "Highest",
        (tracker.least + 1, FIGURES.1),
        old.most.max(tracker.least + 1),
    );
    let range = (tracker.least, tracker.most);
    tracker.start = page.whole("start", "Starts at", range, old.start.clamp(range.0, range.1));
    tracker.reset = page.choice("reset", "What resets it", old.reset);
    let mut body = vec![page.fields("fields three")];
    let (count, add) =
        page.rows("thresholds", "Add an effect at a threshold", old.thresholds.len(), limits::LIST);
    for index in 0..count {
        let (threshold, modifier) = old
            .thresholds
            .get(index)
            .cloned()
            .unwrap_or(((range.0 + range.1) / 2, Modifier::default()));
        let threshold = page.whole(
            &format!("at-{index}"),
            "On reaching",
            range,
            threshold.clamp(range.0, range.1),
        );
        tracker.thresholds.extend(
            modifier_fields(page, &index.to_string(), modifier, false)
                .map(|modifier| (threshold, modifier)),
        );
        body.push(page.fields("fields divided"));
    }
    body.push(add);
    Some(saving("A tracker", body, (&rule, at.part), |it| &mut it.trackers, tracker))
}

pub fn condition(page: &mut Page, at: Address) -> Option<Sheet> {
    let rule = page.world.rulebook.own.get(at.rule)?.clone();
    let old = rule.conditions.get(at.part).cloned().unwrap_or_default();
    let (name, text) = (
        page.name("name", "Name", &old.name),
        page.text("text", "What the table has to remember", &old.text, limits::TEXT_LENGTH),
    );
    let (mut condition, mut body) =
        (Ongoing { name, text, modifiers: Vec::new(), ..old.clone() }, vec![page.fields("fields")]);
    let (count, add) = page.rows("effects", "Add an effect", old.modifiers.len(), limits::LIST);
    for index in 0..count {
        condition.modifiers.extend(modifier_fields(
            page,
            &index.to_string(),
            old.modifiers.get(index).cloned().unwrap_or_default(),
            true,
        ));
        body.push(page.fields("fields divided"));
    }
    body.push(add);
    Some(saving("A condition", body, (&rule, at.part), |it| &mut it.conditions, condition))
}

pub fn trigger(page: &mut Page, at: Address) -> Option<Sheet> {
    let book = page.world.rulebook.clone();
    let rule = book.own.get(at.rule)?;
    let old = rule.triggers.get(at.part).cloned().unwrap_or_default();
    let mut trigger = Trigger { when: page.choice("when", "When", old.when), ..Trigger::default() };
    page.widen();
    let subject = if trigger.when == old.when { old.subject.as_str() } else { "" };
    match trigger.when {
        When::Button => trigger.subject = page.name("label", "The button says", subject),
        When::Reaches => {
            trigger.subject =
                actions::named_part(page, "tracker", "Tracker", &actions::trackers(&book), subject);
            trigger.reaches = page.whole("reaches", "Reaches", FIGURES, old.reaches);
        }
        _ => {}
    }
    let mut body = vec![page.fields("fields")];
    let usual = old.save.clone().unwrap_or(Save { dc: "13".into(), ..Save::default() });
    let ability =
        page.optional_choice("save", "A save avoids it", "No save", old.save.map(|it| it.ability));
    trigger.save = ability.map(|ability| Save {
        ability,
        dc: actions::formula(page, "dc", "DC", &usual.dc, true),
        halves: page.switch("halves", "A success still takes half the damage", usual.halves),
        ..usual
    });
    body.push(page.fields("fields"));
    trigger.actions = actions::fields(page, &old.actions, 1, &mut body);
    Some(saving("A trigger", body, (rule, at.part), |it| &mut it.triggers, trigger))
}
