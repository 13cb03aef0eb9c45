//! The list of who acts when.

use crate::app::kit::*;
use crate::app::sheets::fight as sheets;
use crate::app::sheets::{area, attack, health};
use houserules::campaign::fight::Turn;
use houserules::rules::health::afflictions::SetCondition;

pub fn list(world: &World, fight: &Fight) -> AnyView {
    let entry = |(index, place): (usize, &Turn)| {
        let is_current = fight.is_running() && index == fight.turn;
        let name = initiative::name(world, place);
        let count = vec![
            span("unseen", &format!("Initiative of {name}: ")),
            text(&place.initiative.map_or("–".into(), words::whole)),
        ];
        let members = place.members.iter().filter_map(|&who| world.character(who));
        let mut rows: Vec<AnyView> =
            members.map(|creature| member(world, creature, is_current)).collect();
        if rows.is_empty() {
            rows.push(block("lair", vec![styled("name", "Lair"), quiet(&fight.scene.lair)]));
        }
        let class = match () {
            _ if is_current => "place current",
            _ if !turns::has_a_turn(world, place) => "place out",
            _ => "place",
        };
        let leader = place.leader();
        let count = rich_button("count", count, open(move |page| sheets::place(page, leader)));
        element("li", class, vec![count, block("members", rows)])
    };
    element("ol", "order", fight.order.iter().enumerate().map(entry).collect())
}

fn member(world: &World, creature: &Character, is_up: bool) -> AnyView {
    let (who, most) = (creature.id, stats::max_hp(world, creature).value);
    let name = vec![
        span("name", creature.name()),
        text(" "),
        span("quiet", &format!("AC {}", stats::armor_class(world, creature))),
    ];
    let temporary = if creature.temporary_hp > 0 {
        format!(" +{}", creature.temporary_hp)
    } else {
        String::new()
    };
    let hp = vec![
        span("unseen", &format!("HP of {}: ", creature.name())),
        span("value", &format!("{}/{most}{temporary}", creature.hp)),
        hp_meter(creature.hp, most),
    ];
    let is_active = is_up && !creature.dead;
    let class = match () {
        _ if creature.dead => "combatant dead",
        _ if creature.is_foe() => "combatant foe",
        _ => "combatant",
    };
    let parts = vec![
        rich_button("called", name, open(move |page| combatant::sheet(page, who))),
        shortcut(
            if is_active { "h" } else { "" },
            "hp",
            hp,
            open(move |page| health::hit_points(page, who)),
        ),
        member::badges(world, creature),
        provided(creature.monster.is_none(), || peril::panel(world, creature)),
        if is_active { actions(world, creature) } else { between_turns(world, creature) },
    ];
    block(class, parts)
}

fn actions(world: &World, creature: &Character) -> AnyView {
    let (who, name) = (creature.id, creature.name());
    if !conditions::can_act(world, creature) {
        return nothing();
    }
    let attack = vec![text("Attack"), span("unseen", &format!(" with {name}"))];
    let mut buttons =
        vec![shortcut("a", "button", attack, open(move |page| attack::sheet(page, who)))];
    if !maneuver::offered(world).is_empty() {
        buttons.push(button_for(
            "Maneuver",
            &format!("with {name}"),
            open(move |page| maneuver::sheet(page, who)),
        ));
    }
    if creature.conditions().contains(&Condition::Prone) {
        let stand = SetCondition { who, condition: Condition::Prone, present: false };
        buttons.push(button("Stand up", run_quietly(stand)));
    }
    for counter in creature
        .counters
        .iter()
        .filter(|counter| counter.recharge > 1 && counter.used < counter.most)
    {
        let id = counter.id;
        buttons.push(button(&counter.name, open(move |page| area::use_action(page, who, id))));
    }
    block("actions", buttons)
}

/// Legendary actions, which are spent on others' turns.
fn between_turns(world: &World, creature: &Character) -> AnyView {
    let is_ready = |counter: &&Counter| {
        counter.recharge == 1
            && counter.used < counter.most
            && world.is_fighting(creature.id)
            && conditions::can_act(world, creature)
    };
    let spend = |counter: &Counter| {
        styled_button(
            "button quick",
            &format!("{}: {} left", counter.name, counter.most - counter.used),
            run_quietly(UseCounter { who: creature.id, counter: counter.id, by: 1 }),
        )
    };
    let buttons: Vec<AnyView> = creature.counters.iter().filter(is_ready).map(spend).collect();
    unless(buttons.is_empty(), || block("actions", buttons))
}
