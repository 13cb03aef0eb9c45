//! What is written in the language, put into words for the reference and the handout.

use super::running::condition;
use crate::game::language::{Modifier, Ongoing};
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

fn action(world: &World, action: &Action) -> String {
    let (Action { subject, amount, .. }, book) = (action, &world.rulebook);
    let injury =
        |key: &str| injury_tables::kind(key).map_or(String::new(), |kind| kind.summary(world));
    let condition = || match condition(subject) {
        StatusKind::Condition(standard) => standard.label(),
        _ => action.effect.as_deref().or(book.condition(subject)).map_or("affected", |it| &it.name),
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
            (_, "") => condition().into(),
            (_, "1") => format!("{} for 1 round", condition()),
            _ => format!("{} for {amount} rounds", condition()),
        },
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
    if action.on == Outcome::Success { format!("on a success, {words}") } else { words }
}

pub fn actions(world: &World, actions: &[Action]) -> String {
    actions.iter().map(|it| action(world, it)).collect::<Vec<_>>().join("; ")
}

fn modifiers(world: &World, modifiers: &[Modifier]) -> String {
    let (mut changes, mut phrases) = (Vec::new(), Vec::new());
    for modifier in modifiers {
        match modifier.amount.parse() {
            Err(_) if modifier.kind.has_amount() => {
                phrases.push(stats::describe_formula(modifier.change(0), &signed(&modifier.amount)))
            }
            amount => changes.push(modifier.change(amount.unwrap_or(0))),
        }
    }
    phrases.insert(0, stats::describe(&changes, world.units));
    phrases.join("; ").trim_start_matches("; ").into()
}

pub fn tracker(world: &World, tracker: &Tracker) -> String {
    let [least, most, start] = [tracker.least, tracker.most, tracker.start].map(whole);
    let mut text = format!("{} runs from {least} to {most}, and starts at {start}.", tracker.name);
    if tracker.reset != Reset::Never {
        text += &format!(" {} resets it.", tracker.reset.label());
    }
    for (at, modifier) in &tracker.thresholds {
        let side = if tracker.has_reached(at + 1, *at) { "more" } else { "less" };
        text += &format!(
            " At {} or {side}: {}.",
            whole(*at),
            modifiers(world, std::slice::from_ref(modifier))
        );
    }
    text
}

pub fn ongoing(world: &World, ongoing: &Ongoing) -> String {
    let mut effects = Vec::from_iter(ongoing.conditions.iter().map(|it| it.key().into()));
    effects.extend(Some(modifiers(world, &ongoing.modifiers)).filter(|it| !it.is_empty()));
    let colon = if effects.is_empty() { "" } else { ": " };
    let triggers: String = ongoing.triggers.iter().map(|it| trigger(world, it) + " ").collect();
    format!("{}{colon}{}. {triggers}{}", ongoing.name, effects.join("; "), ongoing.text)
        .trim_end()
        .into()
}

pub fn trigger(world: &World, trigger: &Trigger) -> String {
    let cue = match trigger.when {
        When::Button => format!("On “{}”", trigger.subject),
        When::Reaches => format!(
            "When {} reaches {}",
            tracker_name(world, &trigger.subject),
            whole(trigger.reaches)
        ),
        when => format!("When {}{}", when.label()[..1].to_ascii_lowercase(), &when.label()[1..]),
    };
    let save = trigger.save.as_ref().map_or(String::new(), |save| {
        let halving = if save.halves { ", which halves the damage" } else { "" };
        format!(", unless they pass a DC {} {} save{halving}", save.dc, save.ability.label())
    });
    format!("{cue}{save}: {}.", actions(world, &trigger.actions).trim_end_matches('.'))
}
