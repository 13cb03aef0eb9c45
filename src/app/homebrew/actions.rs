//! The fields for what a trigger, a table's row or a spell does.

use super::parts::{self, Within};
use super::provisos::{self, formula, optional_formula};
use crate::app::kit::{Choice, Page, choices};
use crate::app::widgets::Keyboard;
use houserules::game::language::{
    Action, ActionKind, Aim, ConditionKey, Count, Counted, Does, Formula, Imposed, Ongoing,
    RollResult, When,
};
use houserules::game::{Condition, DamageType, limits};
use houserules::rulebook::Rulebook;
use houserules::rules::health::injury_tables::TABLES;
use houserules::rules::language::checking::Context;
use houserules::rules::own::editing::usual_aim;
use houserules::text::keyed::Keyed;
use leptos::prelude::AnyView;

/// What the actions are part of.
#[derive(Clone, Copy, PartialEq)]
pub enum Setting {
    Trigger { cue: When, is_rolled: bool, has_save: bool },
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

/// A condition that an activity writes out for itself, or else one of the table's own.
fn effect_fields(page: &mut Page, index: usize, old: &Action) -> Imposed {
    let mut options: Vec<Choice> = vec![(String::new(), "As written here".into())];
    options
        .extend(page.world.rulebook.own_conditions().map(|it| (it.key.clone(), it.name.clone())));
    if options.len() > 1 {
        let own = named_part(page, &format!("own-{index}"), "Which", &options, subject(&old.does));
        if !own.is_empty() {
            return Imposed::Condition(ConditionKey::Own(own));
        }
    }
    let named = || Ongoing { conditions: old.conditions().into(), ..Ongoing::default() };
    let old = old.effect().cloned().unwrap_or_else(named);
    let key = format!("conditions-{index}");
    let conditions = parts::standard_conditions(page, &key, "Conditions", &old.conditions);
    let modifiers =
        parts::modifiers(page, &format!("{index}-"), &old.modifiers, 0, Within::Activity);
    let mut effect = Ongoing { conditions, modifiers, ..old };
    super::beings::fields(page, index, &mut effect);
    Imposed::Effect(effect.into())
}

fn is_offered(kind: ActionKind, setting: Setting) -> bool {
    let cue = if let Setting::Trigger { cue, .. } = setting { Some(cue) } else { None };
    match kind {
        ActionKind::Lessen if setting == Setting::Activity => true,
        ActionKind::Lessen | ActionKind::SetAmount => cue.is_some_and(When::holds_an_amount),
        ActionKind::AddToRoll | ActionKind::Reroll | ActionKind::Make => {
            cue.is_some_and(When::holds_a_roll)
        }
        ActionKind::Counter => setting == Setting::Activity,
        ActionKind::StayUp => cue == Some(When::WouldDrop),
        ActionKind::UseUp => {
            matches!(cue, Some(When::UsesItem | When::Reaches | When::Hits | When::Misses))
        }
        _ => true,
    }
}

/// The words, the name or the key in it.
fn subject(does: &Does) -> &str {
    match does {
        Does::Remind { text: it } | Does::RollOn { table: it } => it,
        Does::Injury { key: it, .. } | Does::Wound { name: it, .. } => it,
        Does::Impose { what: Imposed::Condition(it), .. } | Does::Cure { what: Some(it) } => {
            it.key()
        }
        _ => does.counted().and_then(Counted::tracker).unwrap_or_default(),
    }
}

/// The fields of one kind of action. `old` is of that kind, or blank.
fn does_fields(
    page: &mut Page,
    index: usize,
    kind: ActionKind,
    old: &Action,
    context: Context,
) -> Does {
    use ActionKind as Kind;
    let key = |field| format!("action-{index}-{}-{field}", kind.key());
    let (was, old_amount) = (subject(&old.does), old.does.formula().cloned().unwrap_or_default());
    let needed =
        |page: &mut Page, label| formula(page, (&key("amount"), label), &old_amount, context);
    let optional = |page: &mut Page, label| -> Formula {
        optional_formula(page, (&key("amount"), label), &old_amount, context)
    };
    let amount = |page: &mut Page| needed(page, "Amount, such as 1d6 + con or level");
    let by = |page: &mut Page| needed(page, "By, such as -1d4 or +prof");
    let which = |page: &mut Page| {
        named_part(page, &key("subject"), "Which", &subjects(&page.world.rulebook, kind), was)
    };
    let counted = |page: &mut Page| {
        match kind {
            Kind::Tracker | Kind::SetTracker => Some(Counted::Tracker(which(page))),
            Kind::Change | Kind::Set => {
                provisos::counted(page, (&key("what"), "What"), None, old.does.counted())
            }
            _ => kind.count().map(Counted::Plain),
        }
        .unwrap_or(Counted::Plain(Count::Hp))
    };
    let (until, repeats) = match old.does {
        Does::Impose { until, repeats, .. } => (until, repeats),
        _ => (None, false),
    };
    match kind {
        Kind::Remind => {
            let check = |text: &str| text.trim().is_empty().then(|| "cannot be empty".into());
            Does::Remind {
                text: page.checked_text(&key("text"), "Reminder", was, Keyboard::Prose, &check),
            }
        }
        Kind::Damage => {
            let usual =
                if let Does::Damage { kind, .. } = old.does { kind } else { DamageType::Untyped };
            Does::Damage { kind: page.choice(&key("type"), "Type", usual), amount: amount(page) }
        }
        Kind::Heal => Does::Heal { amount: amount(page) },
        Kind::TemporaryHp => Does::TemporaryHp { amount: amount(page) },
        Kind::HitDice => Does::Change { what: counted(page), by: amount(page) },
        Kind::Exhaustion | Kind::Gold | Kind::Xp | Kind::Tracker | Kind::Change => {
            Does::Change { what: counted(page), by: by(page) }
        }
        Kind::Inspire => Does::Change { what: Counted::Plain(Count::Inspiration), by: 1.into() },
        Kind::SetTracker | Kind::Set => Does::Set { what: counted(page), to: needed(page, "To") },
        Kind::Condition if context == Context::Activity => Does::Impose {
            what: effect_fields(page, index, old),
            repeats: page.switch(
                &key("repeats"),
                "The save is repeated as their turns end",
                repeats,
            ),
            rounds: optional(page, "Rounds, or empty for as long as it lasts"),
            until,
        },
        Kind::Condition => Does::Impose {
            what: match old.imposes() {
                Some(effect @ Imposed::Effect(_)) => effect.clone(),
                _ => Imposed::Condition(ConditionKey::read(&which(page))),
            },
            rounds: optional(page, "Rounds, or empty until removed"),
            until,
            repeats,
        },
        Kind::Cure if old.does == (Does::Cure { what: None }) => old.does.clone(),
        Kind::Cure => Does::Cure { what: Some(ConditionKey::read(&which(page))) },
        Kind::SpendHitDice => Does::SpendHitDice { most: amount(page) },
        Kind::Slot => Does::ReturnSlot { highest: needed(page, "Highest level") },
        Kind::NextBonus => Does::NextBonus { amount: by(page) },
        Kind::NextAdvantage => Does::NextAdvantage,
        Kind::Table => Does::RollOn { table: which(page) },
        Kind::Injury => match which(page) {
            key if key == was => old.does.clone(),
            key => Does::Injury { key, instead: None },
        },
        Kind::Wound => Does::Wound {
            name: page.name(&key("name"), "The injury", was),
            days: optional(page, "Days to heal, or empty for never"),
        },
        Kind::StayUp => Does::StayUp { hp: optional(page, "HP, if more than 1") },
        Kind::Die => Does::Die,
        Kind::Stabilize => Does::Stabilize,
        Kind::Revive => Does::Revive,
        Kind::Dispel => Does::Dispel,
        Kind::UseUp => Does::UseUp,
        Kind::Lessen => Does::Lessen { amount: amount(page) },
        Kind::SetAmount => Does::SetAmount { to: needed(page, "To, such as damage*2 or 0") },
        Kind::AddToRoll => Does::AddToRoll { amount: amount(page) },
        Kind::Reroll => {
            let had_it = old.does == Does::Reroll { has_advantage: true };
            Does::Reroll { has_advantage: page.switch(&key("advantage"), "With advantage", had_it) }
        }
        Kind::Counter => Does::Counter { up_to: optional(page, "Up to level, without a check") },
        Kind::RecoverSlots => Does::RecoverSlots { levels: needed(page, "Levels in all") },
        Kind::CreateSlot => Does::CreateSlot { level: needed(page, "Its level") },
        Kind::Make => {
            let usual =
                if let Does::Make { result } = old.does { result } else { RollResult::Success };
            let result = page.choice(&key("result"), "It becomes", usual);
            page.widen();
            Does::Make { result }
        }
    }
}

/// Whom it reaches, and on what result of the roll if there is one.
fn circumstances(page: &mut Page, key: &str, action: &mut Action, cue: When, is_rolled: bool) {
    let mut aims = vec![(Aim::Target, "Them"), (Aim::Side, "Their whole side")];
    if cue.is_about_another() {
        aims.splice(..1, [(Aim::Target, "The other"), (Aim::User, "Them")]);
    } else if cue.has_another() {
        aims.push((Aim::Other, "The other, if there is one"));
    }
    let options = Vec::from_iter(aims.iter().map(|it| (it.0.key().into(), it.1.into())));
    let usual = aims.iter().position(|it| it.0 == action.to).unwrap_or(0);
    action.to = match action.does {
        Does::UseUp => usual_aim(ActionKind::UseUp, cue),
        _ if action.does.adjusts() => Aim::Target,
        _ => aims[page.pick(&format!("{key}-to{}", aims[1].0.key()), "To", &options, usual)].0,
    };
    action.on = match is_rolled {
        true => page.choice(&format!("{key}-on"), "It happens", action.on),
        false => Default::default(),
    };
}

/// `None` once the DM has chosen to remove it. `earlier` are the actions before it.
fn action_fields(
    page: &mut Page,
    index: usize,
    old: &Action,
    setting: Setting,
    earlier: &[Action],
) -> Option<Action> {
    let (key, label) = (format!("action-{index}"), if index == 0 { "Then" } else { "And" });
    let (old_kind, follows_damage) = (old.does.kind(), earlier.iter().any(Action::is_damage));
    let is_listed = |kind| kind == old_kind || is_offered(kind, setting);
    let kind = page.some_of(&key, label, "Nothing: remove this", &is_listed, old_kind)?;
    let context = match setting {
        Setting::Trigger { cue, has_save, .. } => {
            Context::Trigger { cue, has_save, follows_damage }
        }
        Setting::Row => Context::Plain,
        Setting::Activity => Context::Activity,
    };
    let mut action = if kind == old_kind { old.clone() } else { blank() };
    action.does = does_fields(page, index, kind, &action, context);
    if let Setting::Trigger { cue, is_rolled, .. } = setting {
        if kind != old_kind {
            action.to = usual_aim(kind, cue);
        }
        circumstances(page, &key, &mut action, cue, is_rolled);
        let add = "Add an “only if” to it";
        action.only_if =
            provisos::fields(page, &format!("{key}-if"), add, &action.only_if, context);
    }
    Some(action)
}

pub fn blank() -> Action {
    Does::Remind { text: String::new() }.into()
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
        let old = old.get(index).cloned().unwrap_or_else(blank);
        actions.extend(action_fields(page, index, &old, setting, &actions));
        body.push(page.fields("fields divided"));
    }
    body.push(add);
    actions
}
