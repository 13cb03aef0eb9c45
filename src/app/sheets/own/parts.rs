//! The editors of a tracker, a condition and a trigger.

use super::actions;
use super::rule::{Address, put, saving};
use crate::app::fields::Choice;
use crate::app::kit::*;
use houserules::game::effect::BonusTarget;
use houserules::rulebook::own::{Modifier, OwnCondition, Tracker, Trigger, When};

const FIGURES: (i32, i32) = (-limits::HIT_POINTS, limits::HIT_POINTS);

/// `None` once the DM has chosen to remove it.
fn modifier_fields(page: &mut Page, index: usize, old: Modifier) -> Option<Modifier> {
    let key = |field| format!("effect-{index}-{field}");
    let sway = page.optional_choice(&key("sway"), "Effect", "None: remove this", Some(old.sway));
    page.widen();
    let mut modifier = Modifier { sway: sway?, ..Modifier::default() };
    if modifier.sway.has_rolls() {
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
    if modifier.sway.has_amount() {
        modifier.amount = page.whole(
            &key("amount"),
            "By",
            (-limits::MODIFIER, limits::MODIFIER),
            if old.amount == 0 { -1 } else { old.amount },
        );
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
    let mut tracker = Tracker { name: page.name("name", "Name", &old.name), ..Tracker::default() };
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
            .copied()
            .unwrap_or(((range.0 + range.1) / 2, Modifier::default()));
        let threshold = page.whole(
            &format!("at-{index}"),
            "On reaching",
            range,
            threshold.clamp(range.0, range.1),
        );
        tracker
            .thresholds
            .extend(modifier_fields(page, index, modifier).map(|modifier| (threshold, modifier)));
        body.push(page.fields("fields divided"));
    }
    body.push(add);
    let [edited, without] = [Some(tracker), None].map(|part| {
        let mut rule = rule.clone();
        put(&mut rule.trackers, at.part, part);
        rule
    });
    Some(saving("A tracker", body, at, edited, (at.part < rule.trackers.len()).then_some(without)))
}

pub fn condition(page: &mut Page, at: Address) -> Option<Sheet> {
    let rule = page.world.rulebook.own.get(at.rule)?.clone();
    let old = rule.conditions.get(at.part).cloned().unwrap_or_default();
    let (name, text) = (
        page.name("name", "Name", &old.name),
        page.text("text", "What the table has to remember", &old.text, limits::TEXT_LENGTH),
    );
    let (mut condition, mut body) =
        (OwnCondition { name, text, modifiers: Vec::new() }, vec![page.fields("fields")]);
    let (count, add) = page.rows("effects", "Add an effect", old.modifiers.len(), limits::LIST);
    for index in 0..count {
        condition.modifiers.extend(modifier_fields(
            page,
            index,
            old.modifiers.get(index).copied().unwrap_or_default(),
        ));
        body.push(page.fields("fields divided"));
    }
    body.push(add);
    let [edited, without] = [Some(condition), None].map(|part| {
        let mut rule = rule.clone();
        put(&mut rule.conditions, at.part, part);
        rule
    });
    Some(saving(
        "A condition",
        body,
        at,
        edited,
        (at.part < rule.conditions.len()).then_some(without),
    ))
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
    let ability = page.optional_choice(
        "save",
        "A save avoids it",
        "No save",
        old.save.as_ref().map(|(ability, _)| *ability),
    );
    trigger.save = ability.map(|ability| {
        (
            ability,
            actions::formula(page, "dc", "DC", old.save.as_ref().map_or("13", |(_, dc)| dc), true),
        )
    });
    body.push(page.fields("fields"));
    trigger.actions = actions::fields(page, &old.actions, 1, &mut body);
    let [edited, without] = [Some(trigger), None].map(|part| {
        let mut rule = rule.clone();
        put(&mut rule.triggers, at.part, part);
        rule
    });
    Some(saving("A trigger", body, at, edited, (at.part < rule.triggers.len()).then_some(without)))
}
