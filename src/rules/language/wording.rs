//! What an action, a step or an effect does, in a few words.

use super::doing::condition;
use super::usable::Usable;
use super::using::Use;
use crate::game::language::{Aim, Modifier, Ongoing, formula};
use crate::rules::combat::multiattack;
use crate::rules::health::injury_tables;
use crate::rules::kit::*;

fn signed(amount: &str) -> String {
    if amount.starts_with(['+', '-', '−']) {
        amount.replace('-', "−")
    } else {
        format!("+{amount}")
    }
}

fn tracker_name<'a>(world: &'a World, key: &str) -> &'a str {
    world.rulebook.tracker(key).map_or("", |tracker| &tracker.name)
}

/// Puts a formula as it is to be shown: as written, or with someone's figures in it.
pub type Shown<'a> = &'a dyn Fn(&str) -> String;

/// With these figures worked in, unless it waits on what happens.
pub fn worked_out(formula: &str, value: &dyn Fn(formula::Figure) -> i32) -> String {
    if formula.contains("{dealt}") {
        return if formula.contains('/') { "half as much" } else { "as much" }.into();
    }
    formula::read(formula, value).map_or(formula.into(), |dice| match dice.range() {
        (least, most) if least == most => whole(least),
        _ => dice.to_string(),
    })
}

pub(super) fn action(world: &World, action: &Action, shown: Shown) -> String {
    let (subject, book) = (&action.subject, &world.rulebook);
    let amount = &if action.amount.is_empty() { String::new() } else { shown(&action.amount) };
    let injury =
        |key: &str| injury_tables::kind(key).map_or(String::new(), |kind| kind.summary(world));
    let condition = || match (condition(subject), &action.effect) {
        (_, Some(effect)) => gist(world, effect, shown),
        (StatusKind::Condition(standard), _) => standard.label().into(),
        _ => book.condition(subject).map_or("affected", |it| &it.name).to_string(),
    };
    let words = match action.kind {
        ActionKind::Remind => subject.clone(),
        ActionKind::Damage => format!("{amount} {subject} damage").replace("  ", " "),
        ActionKind::Heal => format!("regain {amount} HP"),
        ActionKind::TemporaryHp => format!("{amount} temporary HP"),
        ActionKind::Exhaustion => format!("exhaustion {}", signed(amount)),
        ActionKind::HitDice => format!("regain {amount} Hit Dice"),
        ActionKind::Tracker => format!("{} {}", tracker_name(world, subject), signed(amount)),
        ActionKind::Condition => match (action.until, amount.as_str()) {
            (Some(edge), _) => format!("{} {}", condition(), edge.label()),
            (_, "") => condition(),
            (_, rounds) => match rounds.replace(',', "").parse::<i32>() {
                Ok(1) => format!("{} for 1 round", condition()),
                Ok(rounds @ 10..) if action.effect.is_some() => {
                    format!("{} for {}", condition(), Seconds::ROUND * rounds)
                }
                _ => format!("{} for {amount} rounds", condition()),
            },
        },
        ActionKind::Cure if subject.is_empty() => "it ends".into(),
        ActionKind::Stabilize => "stable".into(),
        ActionKind::SetTracker => format!("{} is set to {amount}", tracker_name(world, subject)),
        ActionKind::SpendHitDice => format!("spend up to {amount} Hit Dice"),
        ActionKind::Slot => format!("regain a slot of up to level {amount}"),
        ActionKind::Inspire => "gain inspiration".into(),
        ActionKind::Gold => format!("{} gp", signed(amount)),
        ActionKind::Xp => format!("{} XP", signed(amount)),
        ActionKind::NextBonus => format!("{} on their next d20 roll", signed(amount)),
        ActionKind::NextAdvantage => "advantage on their next d20 roll".into(),
        ActionKind::AddToRoll => format!("add {amount} to the roll"),
        ActionKind::Reroll => "roll the d20 again".into(),
        ActionKind::UseUp => "the item is used up".into(),
        ActionKind::Revive => "back to life".into(),
        ActionKind::Dispel => "the spells on them end".into(),
        ActionKind::Lessen => format!("{amount} less damage"),
        ActionKind::Cure => format!("no longer {}", condition()),
        ActionKind::Table => {
            format!("roll on {}", book.own_table(subject).map_or("", |it| &it.name))
        }
        ActionKind::Wound if amount.is_empty() => subject.clone(),
        ActionKind::Wound => format!("{subject} for {amount} days"),
        ActionKind::Injury => match &action.instead {
            Some((chance, other)) => {
                format!("{}. Or, {chance}% of the time, {}", injury(subject), injury(other))
            }
            None => injury(subject),
        },
        ActionKind::Die => "death".into(),
    };
    let words =
        if action.repeats { format!("{words}, with a save as each turn ends") } else { words };
    let words = if action.to == Aim::User && action.effect.is_none() {
        format!("for the user, {words}")
    } else {
        words
    };
    if action.on == Outcome::Success { format!("on a success, {words}") } else { words }
}

/// "DC 15 Dex save: 8d6 fire damage, or half". What happens only sometimes is left to the text.
pub fn step(world: &World, step: &Trigger, shown: Shown) -> String {
    let mut usual: Vec<&Action> = step
        .actions
        .iter()
        .filter(|it| it.only_if.is_empty() && it.on != Outcome::Success)
        .collect();
    if usual.is_empty() && step.then.is_empty() {
        usual.extend(step.actions.iter().take(1));
    }
    let mut parts: Vec<String> = usual.into_iter().map(|it| action(world, it, shown)).collect();
    parts.extend(step.save.iter().filter(|it| it.halves).map(|_| "half on a success".into()));
    parts.extend(
        step.then
            .iter()
            .filter(|it| it.only_if.is_empty() && it.asks.is_empty())
            .map(|it| self::step(world, it, shown)),
    );
    let mut head = Vec::from_iter(
        Some(&step.times).filter(|it| !it.is_empty()).map(|it| format!("{} times", shown(it))),
    );
    head.extend(step.attack.iter().map(|it| format!("{} to hit", signed(&shown(it.formula())))));
    head.extend(
        step.save.iter().map(|it| format!("DC {} {} save", shown(&it.dc), it.ability.label())),
    );
    let head = head.join(", ");
    // An effect that lets the user do the same again.
    parts.retain(|it| head.is_empty() || !it.starts_with(&head));
    let all = [head, parts.join("; ")];
    all.into_iter().filter(|it| !it.is_empty()).collect::<Vec<_>>().join(": ")
}

/// The step that a use has picked, in its user's figures.
pub fn of_use(world: &World, used: &Use) -> String {
    let (Some(user), figures) = (world.character(used.who), used.figures()) else {
        return String::new();
    };
    step(world, &used.step(), &|it| worked_out(it, &world.figures(user, &figures)))
}

/// For a list: what it does, or the choices that it has if they are few.
pub fn brief(world: &World, user: &Character, what: &Usable) -> String {
    match &what.activity.options[..] {
        _ if !what.activity.makes.is_empty() => multiattack::describe(world, user, &what.activity),
        [] | [_] => of_use(world, &Use::new(user, what.clone(), Vec::new())),
        few @ ([_, _] | [_, _, _]) => {
            few.iter().map(|it| &*it.subject).collect::<Vec<_>>().join(" or ")
        }
        _ => String::new(),
    }
}

/// "Divine Smite, level 2: 3d8 radiant damage".
pub fn offer(world: &World, used: &Use) -> String {
    let mut names = vec![used.what.activity.name.clone()];
    names
        .extend(Some(used.step().subject.clone()).filter(|_| used.what.activity.options.len() > 1));
    names.extend((used.level > 0).then(|| format!("level {}", used.level)));
    format!("{}: {}", names.join(", "), of_use(world, used))
}

/// What an effect does in a few words, or else its name.
pub fn gist(world: &World, effect: &Ongoing, shown: Shown) -> String {
    let mut parts = Vec::from_iter(effect.conditions.iter().map(|it| it.key().to_string()));
    parts.extend(Some(modifiers(world, &effect.modifiers, shown)).filter(|it| !it.is_empty()));
    if !effect.escape.is_empty() {
        let tests: Vec<String> = effect.escape_tests().iter().map(Test::name).collect();
        let with = Some(tests.join(" or ")).filter(|_| !effect.escape_with.is_empty());
        let with = with.map(|it| format!(" ({it})")).unwrap_or_default();
        parts.push(format!("escape DC {}{with}", shown(&effect.escape)));
    }
    let goes_on = effect.triggers.iter().find(|it| {
        it.save.is_some() || it.all_actions().iter().any(|it| it.kind == ActionKind::Damage)
    });
    parts.extend(goes_on.filter(|_| parts.is_empty()).map(|it| step(world, it, shown)));
    if parts.is_empty() { effect.name.clone() } else { parts.join(", ") }
}

pub(super) fn modifiers(world: &World, modifiers: &[Modifier], shown: Shown) -> String {
    let (mut changes, mut phrases) = (Vec::new(), Vec::new());
    for modifier in modifiers {
        let amount = if modifier.kind.has_amount() {
            shown(&modifier.amount).replace('−', "-")
        } else {
            "0".into()
        };
        match (amount.parse().ok().and_then(|it| modifier.change(it)), modifier.change(0)) {
            (Some(change), _) => changes.push(change),
            (None, Some(change)) => phrases.push(stats::describe_formula(change, &signed(&amount))),
            (None, None) => {
                let label = modifier.kind.label();
                let amount = if modifier.kind.has_amount() { &amount } else { "" };
                let detail = format!(
                    "{amount} {}",
                    world
                        .rulebook
                        .condition(&modifier.subject)
                        .map_or(&modifier.subject, |it| &it.name)
                );
                let detail = if detail.trim().is_empty() {
                    String::new()
                } else {
                    format!(" ({})", detail.trim())
                };
                phrases.push(format!("{}{}{detail}", label[..1].to_ascii_lowercase(), &label[1..]))
            }
        }
    }
    phrases.insert(0, stats::describe(&changes, world.units));
    phrases.join("; ").trim_start_matches("; ").into()
}
