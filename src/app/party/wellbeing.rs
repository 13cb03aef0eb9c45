//! The cards of a character's screen that change from week to week: counters and injuries.

use super::growth;
use crate::app::health::injury;
use crate::app::kit::{open, run, run_quietly};
use crate::app::widgets::{
    Icon, block, bullets, button, card, entry_list, fold, labeled, list_item, quiet, row, span,
    step_button, styled, subheading,
};
use houserules::campaign::Character;
use houserules::campaign::health::{Counter, Injury};
use houserules::engine::{World, coming};
use houserules::game::CreatureId;
use houserules::rules::health::doctoring::{Doctor, Doctoring, can_be_tended};
use houserules::rules::health::{injuries, injury_tables};
use houserules::rules::party::advancement::UseCounter;
use houserules::text::words::{self, sentence};
use leptos::prelude::AnyView;

pub fn counter_list(character: &Character, is_shown: &dyn Fn(&Counter) -> bool) -> AnyView {
    let who = character.id;
    let line = |counter: &Counter| {
        let step = |picture, verb: &str, by: i32| {
            let possible = (0..=counter.most).contains(&(counter.used + by));
            let action = possible.then(|| run_quietly(UseCounter { who, counter: counter.id, by }));
            step_button(picture, &format!("{verb} {}", counter.name), action)
        };
        let left = span("", &format!("{}/{}", counter.most - counter.used, counter.most));
        let parts = vec![step(Icon::Minus, "Spend", 1), left, step(Icon::Plus, "Regain", -1)];
        let stepper = block("stepper", parts);
        let refill = match counter.recharge {
            0 if counter.short_rest => "Short rest".into(),
            0 if counter.one_a_rest => "One on a short rest".into(),
            0 => "Long rest".into(),
            1 => "Each turn".into(),
            face => format!("Recharges on {face}+"),
        };
        list_item(vec![block("", vec![styled("name", &counter.name), quiet(&refill)]), stepper])
    };
    entry_list(character.counters.iter().filter(|counter| is_shown(counter)).map(line).collect())
}

pub fn counters(character: &Character) -> AnyView {
    let who = character.id;
    let label =
        if character.counters.is_empty() { "Add slots or counters" } else { "Change these" };
    let edit = || row(vec![button(label, open(growth::counters(who)))]);
    fold(character.name(), "Slots and counters", &mut || {
        vec![counter_list(character, &|_| true), edit()]
    })
}

pub fn injuries(world: &World, character: &Character) -> AnyView {
    let who = character.id;
    let parts =
        injuries::live(world, character).map(|injury| one_injury(world, who, injury)).collect();

    card("Injuries", parts)
}

fn one_injury(world: &World, who: CreatureId, injury: &Injury) -> AnyView {
    let (id, kind) = (injury.id, injury_tables::kind(&injury.kind));
    let mut facts = kind.map_or(vec![injury.note.clone()], |kind| kind.describe_under_way(world));
    facts.retain(|fact| !fact.is_empty());
    if injury.times_tended > 0 {
        facts.push(format!("tended {}", words::count(injury.times_tended, "time")));
    }
    let its_own = coming(world)
        .into_iter()
        .filter(|(timer, _)| (timer.who, timer.about) == (who, id.as_part()));
    facts.extend(
        its_own.map(|(timer, label)| format!("{label} in {}", timer.at.since(world.now).roughly())),
    );

    let mut buttons = Vec::new();
    if kind.is_some_and(|kind| kind.strain.is_some()) {
        buttons
            .push(button("Roll its save", run(Doctor { who, treatment: Doctoring::Strain(id) })));
    }
    if can_be_tended(injury) {
        buttons.push(button("Tend", open(injury::tend(who, id))));
    }
    buttons.push(button("Cure", run(Doctor { who, treatment: Doctoring::Cure(id) })));
    let facts: Vec<String> =
        facts.iter().map(|fact| sentence(fact.trim_end_matches('.'))).collect();
    let parts = vec![subheading(&injury.name), bullets("facts", &facts), row(buttons)];
    labeled("stack", &injury.name, parts)
}
