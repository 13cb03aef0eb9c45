//! The fields for what a trigger, a table's row or a spell does.

use super::parts::{self, Within};
use super::provisos::{self, formula};
use crate::app::kit::{Choice, Page, choices};
use crate::app::widgets::Keyboard;
use houserules::game::language::{Action, ActionKind, Aim, Ongoing, When};
use houserules::game::{Condition, DamageType, limits};
use houserules::rulebook::Rulebook;
use houserules::rules::health::injury_tables::TABLES;
use houserules::rules::own::editing::usual_aim;
use houserules::text::keyed::Keyed;
use leptos::prelude::AnyView;

/// What the actions are part of.
#[derive(Clone, Copy, PartialEq)]
pub enum Setting {
    Trigger { cue: When, is_rolled: bool },
    Row,
    Activity,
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
    let is_old =
        |(key, _): &Choice| key == old || Condition::read(old).is_some_and(|it| it.key() == key);
    let chosen = page.pick(key, label, options, options.iter().position(is_old).unwrap_or(0));
    page.widen();
    options[chosen].0.clone()
}

fn subjects(book: &Rulebook, kind: ActionKind) -> Vec<Choice> {
    let parts = |kind: usize| {
        book.own
            .iter()
            .flat_map(move |it| it.parts()[kind].clone())
            .map(|(name, key)| (key.into(), name.into()))
    };
    match kind {
        ActionKind::Tracker | ActionKind::SetTracker => trackers(book),
        ActionKind::Table => parts(2).collect(),
        ActionKind::Injury => TABLES
            .iter()
            .filter(|table| (table.in_play)(book))
            .flat_map(|table| table.kinds())
            .map(|it| (it.key.into(), it.name.into()))
            .collect(),
        _ => parts(1).chain(choices(Condition::NAMES)).collect(),
    }
}

/// A condition that an activity writes out for itself, or else the key of one of the table's own.
fn effect_fields(page: &mut Page, index: usize, old: &Action) -> Result<Ongoing, String> {
    let mut options: Vec<Choice> = vec![(String::new(), "As written here".into())];
    options
        .extend(page.world.rulebook.own_conditions().map(|it| (it.key.clone(), it.name.clone())));
    let own = if options.len() > 1 {
        named_part(page, &format!("own-{index}"), "Which", &options, &old.subject)
    } else {
        String::new()
    };
    if !own.is_empty() {
        return Err(own);
    }
    let named = || Ongoing {
        conditions: Vec::from_iter(Condition::read(&old.subject)),
        ..Ongoing::default()
    };
    let old = old.effect.as_deref().cloned().unwrap_or_else(named);
    let conditions = parts::standard_conditions(
        page,
        &format!("conditions-{index}"),
        "Conditions",
        &old.conditions,
    );
    Ok(Ongoing {
        conditions,
        modifiers: parts::modifiers(page, &format!("{index}-"), &old.modifiers, 0, Within::Status),
        ..old
    })
}

fn is_offered(kind: ActionKind, setting: Setting) -> bool {
    let cue = if let Setting::Trigger { cue, .. } = setting { Some(cue) } else { None };
    match kind {
        ActionKind::Lessen => cue == Some(When::BeforeDamage) || setting == Setting::Activity,
        ActionKind::AddToRoll | ActionKind::Reroll => cue == Some(When::WouldFail),
        ActionKind::UseUp => {
            matches!(cue, Some(When::UsesItem | When::Reaches | When::Hits | When::Misses))
        }
        _ => true,
    }
}

/// The label of its amount, and whether it must have one.
fn amount_of(kind: ActionKind, setting: Setting) -> Option<(&'static str, bool)> {
    use ActionKind::*;
    Some(match kind {
        Condition if setting == Setting::Activity => {
            ("Rounds, or empty for as long as it lasts", false)
        }
        Condition => ("Rounds, or empty until removed", false),
        Wound => ("Days to heal, or empty for never", false),
        Tracker | Exhaustion | Gold | Xp | NextBonus => ("By, such as -1d4 or +prof", true),
        SetTracker => ("To", true),
        Slot => ("Highest level", true),
        Damage | Heal | TemporaryHp | HitDice | SpendHitDice | Lessen | AddToRoll => {
            ("Amount, such as 1d6 + con or level", true)
        }
        _ => return None,
    })
}

/// Whom it reaches, and when.
fn circumstances(page: &mut Page, key: &str, action: &mut Action, cue: When, is_rolled: bool) {
    let mut aims = vec![(Aim::Target, "Them"), (Aim::Side, "Their whole side")];
    if cue.is_about_another() {
        aims.splice(..1, [(Aim::Target, "The other"), (Aim::User, "Them")]);
    }
    let labels: Vec<&str> = aims.iter().map(|it| it.1).collect();
    let is_aimed = !matches!(
        action.kind,
        ActionKind::Lessen | ActionKind::AddToRoll | ActionKind::Reroll | ActionKind::UseUp
    );
    let usual = aims.iter().position(|it| it.0 == action.to).unwrap_or(0);
    action.to = if is_aimed {
        aims[page.among(&format!("{key}-to{}", aims.len()), "To", &labels, usual)].0
    } else if action.kind == ActionKind::UseUp {
        usual_aim(action.kind, cue)
    } else {
        Aim::Target
    };
    action.on = if is_rolled {
        page.choice(&format!("{key}-on"), "It happens", action.on)
    } else {
        Default::default()
    };
    action.only_if = provisos::fields(
        page,
        &format!("{key}-if"),
        "Add an “only if” to it",
        &action.only_if,
        Some(cue),
    );
}

/// `None` once the DM has chosen to remove it.
fn action_fields(page: &mut Page, index: usize, old: &Action, setting: Setting) -> Option<Action> {
    use ActionKind::*;
    let label = if index == 0 { "Then" } else { "And" };
    let kind = page.some_of(
        &format!("action-{index}"),
        label,
        "Nothing: remove this",
        &|kind| kind == old.kind || is_offered(kind, setting),
        old.kind,
    )?;
    let (book, in_activity) = (page.world.rulebook.clone(), setting == Setting::Activity);
    let mut action =
        if kind == old.kind { old.clone() } else { Action { kind, ..Action::default() } };
    let key = |field| format!("action-{index}-{}-{field}", kind.key());
    let was = action.subject.clone();
    action.subject = match kind {
        Condition if in_activity => {
            let effect = effect_fields(page, index, &action);
            action.repeats = page.switch(
                &key("repeats"),
                "The save is repeated as their turns end",
                action.repeats,
            );
            action.effect = effect.clone().ok().map(Into::into);
            effect.err().unwrap_or_default()
        }
        // It may name a spell's own effect, which no list has.
        Cure if in_activity
            && old.kind == kind
            && houserules::game::Condition::read(&was).is_none()
            && book.condition(&was).is_none() =>
        {
            was.clone()
        }
        Remind => page.checked_text(&key("text"), "Reminder", &was, Keyboard::Prose, &|text| {
            text.trim().is_empty().then(|| "cannot be empty".into())
        }),
        Wound => page.name(&key("name"), "The injury", &was),
        Damage => {
            Some(page.choice(&key("type"), "Type", DamageType::read(&was).unwrap_or_default()))
                .filter(|&it| it != DamageType::Untyped)
                .map_or("", |it| it.key())
                .into()
        }
        Tracker | SetTracker | Table | Injury | Condition | Cure => {
            named_part(page, &key("subject"), "Which", &subjects(&book, kind), &was)
        }
        _ => String::new(),
    };
    action.instead.take_if(|_| action.subject != was);
    if let Some((label, is_needed)) = amount_of(kind, setting) {
        action.amount = formula(page, &key("amount"), label, &action.amount, is_needed);
    }
    if let Setting::Trigger { cue, is_rolled } = setting {
        if kind != old.kind {
            action.to = usual_aim(kind, cue);
        }
        circumstances(page, &format!("action-{index}"), &mut action, cue, is_rolled);
    }
    Some(action)
}

/// Adds the fields of each action to `body`.
pub fn fields(
    page: &mut Page,
    old: &[Action],
    setting: Setting,
    body: &mut Vec<AnyView>,
) -> Vec<Action> {
    let (count, add) = page.rows("actions", "Add an action", old.len(), limits::ACTIONS);
    let mut actions = Vec::new();
    for index in 0..count {
        actions.extend(action_fields(
            page,
            index,
            &old.get(index).cloned().unwrap_or_default(),
            setting,
        ));
        body.push(page.fields("fields divided"));
    }
    body.push(add);
    actions
}
