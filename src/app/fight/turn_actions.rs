//! The buttons under a creature in the turn order.

use crate::app::actions::{attack, maneuver, own_state, using};
use crate::app::health::area;
use crate::app::kit::{open, run, run_quietly};
use crate::app::widgets::{
    Icon, block, button, icon, primary, rich_button, shortcut, span, styled, styled_button, text,
    unless,
};
use houserules::campaign::health::Counter;
use houserules::campaign::{Character, status};
use houserules::engine::economy::Economy;
use houserules::engine::economy::SURPRISED;
use houserules::engine::{World, conditions};
use houserules::game::language::Takes;
use houserules::game::{Condition, CounterId};
use houserules::rules::health::afflictions::SetCondition;
use houserules::rules::language::legal::{LegalAction, legal_actions};
use houserules::rules::language::usable::{Usable, usables};
use houserules::rules::language::using::{Escape, escapes};
use houserules::rules::own::is_theirs_to_use;
use houserules::rules::party::advancement::UseCounter;
use leptos::prelude::AnyView;

fn at_hand<'a>(world: &World, creature: &Character, all: &'a [Usable]) -> Vec<&'a Usable> {
    all.iter()
        .filter(|it| it.legendary == 0 && it.is_offered() && it.is_ready(world, creature))
        .collect()
}

fn with_name(label: &str, creature: &Character) -> Vec<AnyView> {
    vec![text(label), span("unseen", &format!(" with {}", creature.name()))]
}

fn multiattacks<'a>(world: &World, creature: &Character, all: &'a [Usable]) -> Vec<&'a Usable> {
    at_hand(world, creature, all).into_iter().filter(|it| !it.activity.makes.is_empty()).collect()
}

/// Whether the app has all that it takes to play an attack of theirs out.
pub fn has_targets(world: &World, creature: &Character) -> bool {
    let is_a_target = |it: &Character| it.is_foe() != creature.is_foe() && it.is_tracked();
    creature.is_tracked() && (creature.monster.is_none() || world.creatures().any(is_a_target))
}

/// One button, for each of a group. The rest is behind their name.
pub fn main(world: &World, creature: &Character) -> AnyView {
    let (who, all) = (creature.id, usables(world, creature));
    let (label, action) = match multiattacks(world, creature, &all).first() {
        Some(it) => (it.activity.name.as_str(), using::opener(who, it)),
        None => ("Attack", open(attack::sheet(who, None))),
    };
    let parts =
        vec![icon(Icon::Fight), span("unseen", &format!("{label} with {}", creature.name()))];
    shortcut("a", "icon-button tonal", parts, action)
}

/// What comes and goes, and so would be missed: a recharged action, an escape, standing up.
pub fn pressing(world: &World, creature: &Character, all: &[Usable]) -> Vec<AnyView> {
    let (who, mut buttons) = (creature.id, Vec::new());
    let direct = |it: &Usable| {
        rich_button("button", with_name(&it.activity.name, creature), using::opener(who, it))
    };
    buttons.extend(
        at_hand(world, creature, all).into_iter().filter(|it| it.activity.recharge > 1).map(direct),
    );
    let is_bare = |counter: &Counter| {
        all.iter().all(|it| it.activity.counter().map(CounterId::of) != Some(counter.id))
    };
    for &Counter { id, ref name, .. } in
        creature.counters.iter().filter(|it| it.recharge > 1 && it.left() > 0 && is_bare(it))
    {
        buttons.push(button(name, open(area::use_action(who, id))));
    }
    let escape = |(status, dc): (&status::Status, i32)| {
        button(&format!("Escape, DC {dc}"), run(Escape { who, id: status.id }))
    };
    buttons.extend(escapes(world, creature).into_iter().map(escape));
    if creature.conditions().contains(&Condition::Prone) {
        let stand = SetCondition { who, condition: Condition::Prone, present: false };
        buttons.push(button("Stand up", run_quietly(stand)));
    }
    buttons
}

/// The first is the one that most turns are spent on.
pub fn all(world: &World, creature: &Character) -> AnyView {
    let (who, all) = (creature.id, usables(world, creature));
    // What is used up looks it, and can still be tapped.
    let legal = legal_actions(world, creature);
    let look = |is_it: &dyn Fn(&LegalAction) -> bool| match legal.iter().any(is_it) {
        true => "button",
        false => "button spent",
    };
    let several = |it: &Usable| {
        let class = look(&|legal| matches!(legal, LegalAction::Use(legal) if legal.key == it.key));
        rich_button(class, with_name(&it.activity.name, creature), using::opener(who, it))
    };
    let (first, after): (Vec<&Usable>, Vec<_>) =
        multiattacks(world, creature, &all).into_iter().partition(|it| it.takes == Takes::Action);
    let mut buttons: Vec<AnyView> = first.into_iter().map(several).collect();
    buttons.push(shortcut(
        "a",
        look(&|it| matches!(it, LegalAction::Attack(_))),
        with_name("Attack", creature),
        open(attack::sheet(who, None)),
    ));
    buttons.extend(after.into_iter().map(several));
    let has_targets = has_targets(world, creature);
    buttons.retain(|_| has_targets);
    buttons.extend(using::lists(world, creature, &all));
    if has_targets && !maneuver::offered(world).is_empty() {
        buttons.push(rich_button(
            "button",
            with_name("Maneuver", creature),
            open(maneuver::sheet(who)),
        ));
    }
    buttons.extend(own_state::buttons(world, creature, &is_theirs_to_use));
    buttons.extend(pressing(world, creature, &all));
    let used = match creature.is_under(SURPRISED) {
        true => "Surprised, so no move or action on this turn.".into(),
        false if !has_targets => String::new(),
        false => Economy::of(world, creature).summary(),
    };
    buttons.extend((!used.is_empty()).then(|| styled("quiet used-up", &used)));
    block(if creature.monster.is_some() { "row lesser theirs" } else { "actions theirs" }, buttons)
}

fn takes(creature: &Character, takes: Takes) -> bool {
    creature.profile.activities.iter().any(|it| it.takes == takes)
}

/// What a dead monster has yet to do.
pub fn last_acts(world: &World, creature: &Character) -> Vec<Usable> {
    let mut all = if creature.dead && takes(creature, Takes::OnDeath) {
        usables(world, creature)
    } else {
        Vec::new()
    };
    all.retain(|it| it.takes == Takes::OnDeath && it.is_ready(world, creature));
    all
}

/// Legendary actions, which are spent on others' turns, and what a monster does as it dies.
pub fn between_turns(world: &World, creature: &Character) -> AnyView {
    let who = creature.id;
    // An action that can be used once a round has a counter of its own, which using it spends.
    let is_an_actions = |id: CounterId| {
        creature.profile.activities.iter().any(|it| it.counter().map(CounterId::of) == Some(id))
    };
    let is_ready = |it: &&Counter| {
        it.recharge == 1
            && !is_an_actions(it.id)
            && it.left() > 0
            && world.is_fighting(who)
            && !creature.is_under(SURPRISED)
            && conditions::can_act(world, creature)
    };
    let spend = |counter: &Counter| {
        let label = format!("{}: {} left", counter.name, counter.left());
        match takes(creature, Takes::Legendary)
            && counter.id == CounterId::of(Counter::LEGENDARY_ACTIONS)
        {
            true => button(&label, open(using::menu(who, using::Listed::Legendary))),
            false => styled_button(
                "button quick",
                &label,
                run_quietly(UseCounter { who, counter: counter.id, by: 1 }),
            ),
        }
    };
    let mut buttons: Vec<AnyView> = creature.counters.iter().filter(is_ready).map(spend).collect();
    buttons.extend(
        last_acts(world, creature)
            .iter()
            .map(|it| primary(&it.activity.name, using::opener(who, it))),
    );
    unless(buttons.is_empty(), || block("actions", buttons))
}
