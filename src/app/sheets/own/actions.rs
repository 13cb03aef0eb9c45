//! The fields for what a trigger or a table's row does.

use crate::app::kit::*;
use houserules::game::language::{Action, ActionKind, Ongoing, formula};

pub fn formula(page: &mut Page, key: &str, label: &str, default: &str, is_needed: bool) -> String {
    page.checked_text(key, label, default, Keyboard::Dice, &|text| {
        formula::sample(text).err().filter(|_| is_needed || !text.trim().is_empty())
    })
}

pub fn trackers(book: &Rulebook) -> Vec<Choice> {
    book.own
        .iter()
        .flat_map(|rule| &rule.trackers)
        .map(|it| (it.key.clone(), it.name.clone()))
        .collect()
}

/// The key of one of `options`. With none to choose from, it says so, and holds the sheet back.
pub fn named_part(
    page: &mut Page,
    key: &str,
    label: &str,
    options: &[Choice],
    old: &str,
) -> String {
    if options.is_empty() {
        page.complain(label, "needs one to choose from, so add that first");
        return String::new();
    }
    let chosen = page.pick(
        key,
        label,
        options,
        options
            .iter()
            .position(|(key, _)| {
                key == old || Condition::read(old).is_some_and(|it| it.key() == key)
            })
            .unwrap_or(0),
    );
    page.widen();
    options[chosen].0.clone()
}

fn subjects(book: &Rulebook, kind: ActionKind) -> Vec<Choice> {
    match kind {
        ActionKind::Tracker => trackers(book),
        ActionKind::Table => book
            .own
            .iter()
            .flat_map(|rule| &rule.tables)
            .map(|it| (it.key.clone(), it.name.clone()))
            .collect(),
        ActionKind::Injury => TABLES
            .iter()
            .filter(|table| (table.in_play)(book))
            .flat_map(|table| table.kinds())
            .map(|it| (it.key.into(), it.name.into()))
            .collect(),
        _ => {
            let own = book
                .own
                .iter()
                .flat_map(|rule| &rule.conditions)
                .map(|it| (it.key.clone(), it.name.clone()));
            own.chain(choices(Condition::NAMES)).collect()
        }
    }
}

/// A condition that an activity writes out for itself.
fn effect_fields(page: &mut Page, index: usize, old: &Action) -> Ongoing {
    let named = || Ongoing {
        conditions: Vec::from_iter(Condition::read(&old.subject)),
        ..Ongoing::default()
    };
    let old = old.effect.as_deref().cloned().unwrap_or_else(named);
    let has = |at: usize| old.conditions.contains(&Condition::ALL[at]);
    let conditions = page.several(
        &format!("conditions-{index}"),
        "Conditions",
        &choices(Condition::NAMES),
        &has,
    );
    let (count, add) =
        page.rows(&format!("effects-{index}"), "Add an effect", old.modifiers.len(), limits::LIST);
    let modifier = |at: usize| {
        super::parts::modifier_fields(
            page,
            &format!("{index}-{at}"),
            old.modifiers.get(at).cloned().unwrap_or_default(),
            true,
        )
    };
    let modifiers = (0..count).filter_map(modifier).collect();
    page.place(block("wide", vec![add]));
    Ongoing {
        conditions: conditions.into_iter().map(|at| Condition::ALL[at]).collect(),
        modifiers,
        ..old
    }
}

/// `None` once the DM has chosen to remove it.
fn action_fields(page: &mut Page, index: usize, old: &Action, in_activity: bool) -> Option<Action> {
    let kind = page.optional_choice(
        &format!("action-{index}"),
        if index == 0 { "Then" } else { "And" },
        "Nothing: remove this",
        Some(old.kind),
    );
    page.widen();
    let kind = kind?;
    let (blank, book) = (Action::default(), page.world.rulebook.clone());
    let old = if kind == old.kind { old } else { &blank };
    let key = |field| format!("action-{index}-{}-{field}", kind.key());
    let effect = (in_activity && kind == ActionKind::Condition)
        .then(|| effect_fields(page, index, old).into());
    let repeats = effect.is_some()
        && page.switch(&key("repeats"), "The save is repeated as their turns end", old.repeats);
    let subject = match kind {
        _ if effect.is_some() => String::new(),
        // It may name a spell's own effect, which no list has.
        ActionKind::Cure
            if in_activity && old.kind == kind && Condition::read(&old.subject).is_none() =>
        {
            old.subject.clone()
        }
        ActionKind::Remind => {
            page.checked_text(&key("text"), "Reminder", &old.subject, Keyboard::Prose, &|text| {
                text.trim().is_empty().then(|| "cannot be empty".into())
            })
        }
        ActionKind::Wound => page.name(&key("name"), "The injury", &old.subject),
        ActionKind::Damage => Some(page.choice(
            &key("type"),
            "Type",
            DamageType::read(&old.subject).unwrap_or_default(),
        ))
        .filter(|&it| it != DamageType::Untyped)
        .map_or("", |it| it.key())
        .into(),
        ActionKind::Tracker
        | ActionKind::Table
        | ActionKind::Injury
        | ActionKind::Condition
        | ActionKind::Cure => {
            named_part(page, &key("subject"), "Which", &subjects(&book, kind), &old.subject)
        }
        ActionKind::Heal
        | ActionKind::TemporaryHp
        | ActionKind::Exhaustion
        | ActionKind::HitDice
        | ActionKind::Die
        | ActionKind::Stabilize
        | ActionKind::Revive
        | ActionKind::Dispel
        | ActionKind::Lessen => String::new(),
    };
    let amount = match kind {
        ActionKind::Stabilize | ActionKind::Dispel => old.amount.clone(),
        ActionKind::Revive | ActionKind::Lessen => {
            formula(page, &key("amount"), "Amount", &old.amount, false)
        }
        ActionKind::Condition if in_activity => formula(
            page,
            &key("amount"),
            "Rounds, or empty for as long as it lasts",
            &old.amount,
            false,
        ),
        ActionKind::Remind
        | ActionKind::Table
        | ActionKind::Injury
        | ActionKind::Cure
        | ActionKind::Die => String::new(),
        ActionKind::Condition => {
            formula(page, &key("amount"), "Rounds, or empty until removed", &old.amount, false)
        }
        ActionKind::Wound => {
            formula(page, &key("amount"), "Days to heal, or empty for never", &old.amount, false)
        }
        ActionKind::Tracker | ActionKind::Exhaustion => {
            formula(page, &key("amount"), "By, such as -1d4 or +prof", &old.amount, true)
        }
        _ => formula(page, &key("amount"), "Amount, such as 1d6 + con or level", &old.amount, true),
    };
    Some(Action {
        instead: old.instead.clone().filter(|_| subject == old.subject),
        kind,
        subject,
        amount,
        repeats: if in_activity { repeats } else { old.repeats },
        effect,
        ..old.clone()
    })
}

/// Adds the fields of each action to `body`, with `least` of them at first.
pub fn fields(
    page: &mut Page,
    old: &[Action],
    least: usize,
    body: &mut Vec<AnyView>,
) -> Vec<Action> {
    rows(page, old, least, false, body)
}

pub fn fields_of_an_activity(
    page: &mut Page,
    old: &[Action],
    body: &mut Vec<AnyView>,
) -> Vec<Action> {
    rows(page, old, 0, true, body)
}

fn rows(
    page: &mut Page,
    old: &[Action],
    least: usize,
    in_activity: bool,
    body: &mut Vec<AnyView>,
) -> Vec<Action> {
    let (count, add) = page.rows("actions", "Add an action", old.len().max(least), limits::ACTIONS);
    let mut actions = Vec::new();
    for index in 0..count {
        actions.extend(action_fields(
            page,
            index,
            &old.get(index).cloned().unwrap_or_default(),
            in_activity,
        ));
        body.push(page.fields("fields divided"));
    }
    body.push(add);
    actions
}
