//! The editors of a tracker, a condition, and the effects that either has.

use super::actions;
use super::part::PartOf;
use super::provisos::{self, checked_formula, formula};
use super::rule::{reading, saving};
use crate::app::kit::{
    Choice, Page, Sheet, choices, condition_choices, run_and_close_quietly, sheets,
};
use crate::app::widgets::{block, disclosure};
use houserules::game::effect::BonusTarget;
use houserules::game::language::{
    Formula, Harm, Holder, Modifier, ModifierKind, Ongoing, OwnRule, Tracker,
};
use houserules::game::{Condition, DamageType, Movement, limits};
use houserules::rules::language::checking::Context;
use houserules::rules::language::describing::Describer;
use houserules::rules::own::editing::SaveOwnRule;
use houserules::text::keyed::Keyed;

sheets! {
    pub tracker(at: PartOf) = "tracker" => draw_tracker;
    pub condition(at: PartOf) = "own-condition" => draw_condition;
    pub passive(rule: String) = "standing-effects" => draw_passive;
}

const NUMBERS: (i32, i32) = (-limits::HIT_POINTS, limits::HIT_POINTS);

/// What an effect is part of.
#[derive(Clone, Copy, PartialEq)]
pub enum Within {
    Threshold,
    /// All whom a rule binds have it.
    Rule,
    Status,
    /// It may use the numbers of the spell or the action.
    Activity,
}

fn subject(page: &mut Page, key: &str, old: &Modifier, kind: ModifierKind) -> Harm {
    let mut options = choices(DamageType::NAMES);
    options[0] = (
        String::new(),
        if kind < ModifierKind::Damage { "All damage" } else { "The weapon's" }.into(),
    );
    options.extend(
        condition_choices(&page.world.rulebook)
            .into_iter()
            .filter(|_| kind == ModifierKind::Immune),
    );
    Harm::read(&actions::named_part(page, key, "Type", &options, old.subject.key()))
}

/// `None` once the DM has chosen to remove it.
fn modifier_fields(
    page: &mut Page,
    index: &str,
    old: Modifier,
    within: Within,
) -> Option<Modifier> {
    let key = |field| format!("effect-{index}-{field}");
    let is_offered = |&kind: &ModifierKind| match within {
        _ if kind == old.kind => true,
        Within::Threshold => Modifier { kind, ..Modifier::default() }.change(0).is_some(),
        Within::Rule => kind != ModifierKind::SpareDie,
        Within::Status | Within::Activity => true,
    };
    let kind = page.some_of(
        &key("kind"),
        "Effect",
        "None: remove this",
        &|kind| is_offered(&kind),
        old.kind,
    )?;
    let mut modifier =
        if kind == old.kind { old.clone() } else { Modifier { kind, ..Modifier::default() } };
    if kind.has_damage_type() {
        modifier.subject = subject(page, &key(kind.key()), &modifier, kind);
    } else if kind == ModifierKind::Suspends {
        let old = Condition::read(modifier.subject.key()).unwrap_or_default();
        modifier.subject = Harm::Condition(page.choice(&key("suspended"), "Condition", old));
    } else if kind == ModifierKind::LeastScore {
        modifier.ability =
            Some(page.choice(&key("ability"), "Score", old.ability.unwrap_or_default()));
    } else if kind == ModifierKind::Moves {
        modifier.movement =
            Some(page.choice(&key("movement"), "Speed", old.movement.unwrap_or(Movement::Fly)));
    } else if kind.has_rolls() {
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
    }
    let context = match within {
        Within::Threshold => Context::Threshold,
        Within::Rule | Within::Status => Context::Effect,
        Within::Activity => Context::Activity,
    };
    if kind.has_amount() {
        let label = if within == Within::Threshold {
            "By, such as -2 or -value"
        } else {
            "By, such as -2, 1d4 or prof"
        };
        let is_laid_on = matches!(within, Within::Status | Within::Activity);
        let problem =
            |it: &Formula| Modifier { amount: it.clone(), ..modifier.clone() }.problem(is_laid_on);
        let usual = match kind {
            _ if kind == old.kind && !old.amount.is_empty() => old.amount.clone(),
            ModifierKind::CriticalFrom | ModifierKind::LeastScore => 19.into(),
            ModifierKind::Moves => 0.into(),
            ModifierKind::MartialArts => 4.into(),
            ModifierKind::SoftensFalls => 5.into(),
            _ => (-1).into(),
        };
        modifier.amount = checked_formula(page, (&key("amount"), label), &usual, context, &problem);
    }
    if within != Within::Threshold && kind.takes_a_proviso() {
        modifier.only_if =
            provisos::fields(page, &key("if"), "Add an “only if” to it", &old.only_if, context);
    }
    Some(modifier)
}

/// Each in a box of its own among the fields, with a button for one more.
pub fn modifiers(
    page: &mut Page,
    key: &str,
    old: &[Modifier],
    least: usize,
    within: Within,
) -> Vec<Modifier> {
    let (count, add) =
        page.rows(&format!("effects{key}"), "Add an effect", old.len().max(least), limits::LIST);
    let (mut boxes, mut all) = (vec![page.fields("fields wide")], Vec::new());
    for index in 0..count {
        all.extend(modifier_fields(
            page,
            &format!("{key}{index}"),
            old.get(index).cloned().unwrap_or_default(),
            within,
        ));
        boxes.push(page.fields("fields wide divided"));
    }
    boxes.into_iter().chain([block("wide", vec![add])]).for_each(|it| page.place(it));
    all
}

pub fn standard_conditions(
    page: &mut Page,
    key: &str,
    label: &str,
    old: &[Condition],
) -> Vec<Condition> {
    let chosen = page
        .several(key, label, &choices(Condition::NAMES), &|at| old.contains(&Condition::ALL[at]));
    chosen.into_iter().map(|at| Condition::ALL[at]).collect()
}

fn draw_tracker(page: &mut Page, at: PartOf) -> Option<Sheet> {
    let rule = at.rule(&page.world.rulebook)?;
    let index = at.among(&rule.trackers)?;
    let name = if rule.trackers.is_empty() { rule.name.clone() } else { String::new() };
    let old = rule.trackers.get(index).cloned().unwrap_or(Tracker {
        name,
        most: "10".into(),
        ..Tracker::default()
    });
    let mut tracker =
        Tracker { name: page.name("name", "Name", &old.name), key: old.key, ..Tracker::default() };
    tracker.on = page.choice("on", "Who has it", old.on);
    tracker.least = page.whole("least", "Lowest", (NUMBERS.0, NUMBERS.1 - 1), old.least);
    tracker.most = formula(page, ("most", "Highest"), &old.most, Context::Plain);
    page.halve();
    let usual = if old.start.is_empty() { tracker.least.max(0).into() } else { old.start };
    tracker.start = match tracker.on {
        Holder::Item => {
            page.whole("start", "Starts at", NUMBERS, usual.plain().unwrap_or(0)).into()
        }
        _ => formula(page, ("start", "Starts at"), &usual, Context::Plain),
    };
    page.halve();
    tracker.reset = page.choice("reset", "What resets it", old.reset);
    tracker.is_die = page.switch("die", "It is the size of a die", old.is_die);
    let mut body = vec![page.fields("fields")];
    let range = (tracker.least, tracker.plain_most().clamp(tracker.least, NUMBERS.1));
    let (count, add) =
        page.rows("thresholds", "Add an effect at a threshold", old.thresholds.len(), limits::LIST);
    for index in 0..count {
        let (threshold, modifier) = old
            .thresholds
            .get(index)
            .cloned()
            .unwrap_or(((range.0 + range.1.min(range.0 + 10)) / 2, Modifier::default()));
        let threshold = page.whole(
            &format!("at-{index}"),
            "On reaching",
            range,
            threshold.clamp(range.0, range.1),
        );
        tracker.thresholds.extend(
            modifier_fields(page, &index.to_string(), modifier, Within::Threshold)
                .map(|it| (threshold, it)),
        );
        body.push(page.fields("fields divided"));
    }
    body.extend([add, provisos::help(&page.world, Context::Threshold)]);
    body.insert(0, reading(&Describer::new(&page.world).tracker(&tracker)));
    Some(saving("A tracker", body, (&rule, index), |it| &mut it.trackers, tracker))
}

fn draw_condition(page: &mut Page, at: PartOf) -> Option<Sheet> {
    let rule = at.rule(&page.world.rulebook)?;
    let index = at.among(&rule.conditions)?;
    let mut it = rule.conditions.get(index).cloned().unwrap_or_default();
    it.name = page.name("name", "Name", &it.name);
    it.text = page.text("text", "What the table has to remember", &it.text, limits::TEXT_LENGTH);
    it.modifiers = modifiers(page, "", &it.modifiers, 0, Within::Status);
    let mut body = vec![page.fields("fields")];
    it.conditions = standard_conditions(page, "also", "It also makes them", &it.conditions);
    body.push(disclosure("Standard conditions in it", vec![page.fields("fields")]));
    body.insert(0, reading(&Describer::new(&page.world).ongoing(&it)));
    Some(saving("A condition", body, (&rule, index), |it| &mut it.conditions, it))
}

fn draw_passive(page: &mut Page, key: String) -> Option<Sheet> {
    let rule = page.world.rulebook.own.iter().find(|it| it.key == key)?.clone();
    let old = rule.passive.as_deref().cloned().unwrap_or_default();
    let passive =
        Ongoing { modifiers: modifiers(page, "", &old.modifiers, 1, Within::Rule), ..old };
    let body = vec![
        reading(&Describer::new(&page.world).passive(&passive)),
        page.fields("fields"),
        provisos::help(&page.world, Context::Effect),
    ];
    let save = run_and_close_quietly(SaveOwnRule {
        rule: OwnRule { passive: Some(passive.into()), ..rule },
    });
    Some(Sheet::new("Bonuses and penalties", body).action("Save", save))
}
