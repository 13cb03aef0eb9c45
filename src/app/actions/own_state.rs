//! The trackers, marks and buttons that the table's own rules give a creature, an item or the party.

use crate::app::kit::{Page, Sheet, open, run, run_and_stay, run_quietly, sheets};
use crate::app::widgets::{
    Icon, block, button, entry_list, list_item, nothing, row, span, step_button, styled, switch,
};
use houserules::campaign::Character;
use houserules::campaign::inventory::{Item, ItemKind};
use houserules::engine::{Gauge, World};
use houserules::game::language::{Does, Holder, Tracker, Trigger, When};
use houserules::game::{CreatureId, ItemId};
use houserules::rules::language::leads;
use houserules::rules::own::state::{self, ChangeTracker, LEADER, Mark, Track, Tracked};
use houserules::rules::own::{self, Press, is_theirs_to_use};
use houserules::text::words;
use leptos::prelude::AnyView;

sheets! {
    for_the_party(label: String) = "party-button" => draw_for_the_party;
}

fn stepper(who: CreatureId, tracker: &Tracker, item: Option<ItemId>, gauge: Gauge) -> AnyView {
    let step = |picture, verb: &str, by: i32| {
        let change = ChangeTracker {
            tracked: Tracked { who, key: tracker.key.clone(), item },
            by: by << u8::from(tracker.is_die),
        };
        let is_possible = (tracker.least..=gauge.most).contains(&(gauge.value + by));
        step_button(
            picture,
            &format!("{verb} {}", tracker.name),
            is_possible.then(|| run_and_stay(change)),
        )
    };
    let value = if tracker.is_die {
        tracker.show(gauge.value)
    } else {
        format!("{}/{}", words::whole(gauge.value), gauge.most)
    };
    let parts =
        vec![step(Icon::Minus, "Lower", -1), span("", &value), step(Icon::Plus, "Raise", 1)];
    list_item(vec![styled("name", &tracker.name), block("stepper", parts)])
}

fn steppers(world: &World, creature: &Character, on: Holder, item: Option<ItemId>) -> Vec<AnyView> {
    let gauges = state::gauges(world, creature)
        .into_iter()
        .filter(|it| it.0.on == on && it.1.map(|it| it.id) == item);
    gauges.map(|(tracker, _, gauge)| stepper(creature.id, tracker, item, gauge)).collect()
}

/// Switches for the rules that bind only those who are picked, and for leading a side.
fn marks(world: &World, creature: &Character) -> Vec<AnyView> {
    let in_play = || {
        world.rulebook.own.iter().filter(|rule| {
            !rule.off && rule.binds.reaches(creature.monster.is_some()) && !world.is_player
        })
    };
    let place =
        world.fight.as_ref().and_then(|fight| fight.order.get(fight.place_of(creature.id)?));
    let group = place.map_or(vec![creature.id], |it| it.members.clone());
    let mut marks = Vec::new();
    for rule in in_play().filter(|rule| rule.binds.needs_choosing()) {
        let is_on = creature.is_chosen_for(&rule.key);
        let label = if group.len() > 1 {
            format!("{}, for the whole group", rule.name)
        } else {
            rule.name.clone()
        };
        marks.push(switch(
            &label,
            is_on,
            run_and_stay(Mark { marked: group.clone(), key: rule.key.clone(), is_on: !is_on }),
        ));
    }
    if in_play().flat_map(|rule| &rule.triggers).any(|it| it.when == When::LeaderFalls) {
        let is_on = creature.is_chosen_for(LEADER);
        let label = if !is_on && leads(world, creature) {
            "Leader (taken to be, as the strongest)"
        } else {
            "Leader"
        };
        marks.push(switch(
            label,
            is_on,
            run_and_stay(Mark { marked: vec![creature.id], key: LEADER.into(), is_on: !is_on }),
        ));
    }
    marks
}

/// Those of their buttons that are wanted.
pub fn buttons(
    world: &World,
    creature: &Character,
    is_wanted: &dyn Fn(&Trigger) -> bool,
) -> Vec<AnyView> {
    let press = |it: &Trigger| {
        button(
            &it.subject,
            run_and_stay(Press { creatures: vec![creature.id], label: it.subject.clone() }),
        )
    };
    own::buttons(world, creature).into_iter().filter(|it| is_wanted(it)).map(press).collect()
}

pub fn before_a_roll(world: &World, creature: &Character) -> AnyView {
    let helps = |it: &Trigger| {
        it.actions.iter().any(|it| matches!(it.does, Does::NextBonus { .. } | Does::NextAdvantage))
    };
    block("row wide", buttons(world, creature, &helps))
}

pub fn controls(world: &World, creature: &Character) -> Option<Vec<AnyView>> {
    let (trackers, marks) =
        (steppers(world, creature, Holder::Creature, None), marks(world, creature));
    let buttons = buttons(world, creature, &|_| true);
    (trackers.len() + marks.len() + buttons.len() > 0)
        .then(|| vec![entry_list(trackers), block("stack tight", marks), row(buttons)])
}

pub fn for_an_item(world: &World, owner: &Character, item: &Item) -> AnyView {
    let mut parts = vec![entry_list(steppers(world, owner, Holder::Item, Some(item.id)))];
    for tracker in state::in_play(world, owner)
        .into_iter()
        .filter(|it| it.on == Holder::Item && item.kind != ItemKind::Coins)
    {
        let (is_on, tracked) = (
            world.gauge(tracker, owner, Some(item)).is_some(),
            Tracked { who: owner.id, key: tracker.key.clone(), item: Some(item.id) },
        );
        parts.push(switch(
            &format!("Track its {}", tracker.name),
            is_on,
            run_quietly(Track { tracked, is_on: !is_on }),
        ));
    }
    block("stack tight", parts)
}

/// "Usage die d8".
pub fn note_on(world: &World, owner: &Character, item: &Item) -> Option<String> {
    let trackers = if item.tallies.is_empty() { Vec::new() } else { state::in_play(world, owner) };
    let note = |it: &&Tracker| {
        Some(format!(
            "{} {}",
            it.name,
            it.show(world.gauge(it, owner, Some(item)).filter(|_| it.on == Holder::Item)?.value)
        ))
    };
    Some(trackers.iter().filter_map(note).collect::<Vec<_>>().join(", "))
        .filter(|it| !it.is_empty())
}

/// The values that the party shares.
pub fn shared(world: &World) -> AnyView {
    let has_some =
        |it: &&Character| state::in_play(world, it).iter().any(|it| it.on == Holder::Party);
    world.creatures().find(has_some).map_or_else(nothing, |anyone| {
        block("shared", vec![entry_list(steppers(world, anyone, Holder::Party, None))])
    })
}

/// The buttons for what may happen to any of the party at once.
pub fn party_buttons(world: &World) -> Vec<AnyView> {
    let triggers =
        world.party().next().map(|anyone| own::buttons(world, anyone)).unwrap_or_default();
    triggers
        .into_iter()
        .filter(|it| !is_theirs_to_use(it))
        .map(|it| button(&it.subject, open(for_the_party(it.subject.clone()))))
        .collect()
}

fn draw_for_the_party(page: &mut Page, label: String) -> Option<Sheet> {
    let creatures = page.who("It happens to", &page.world.party_ids());
    Some(page.sheet(&label, "fields").action("Go", run(Press { creatures, label })))
}
