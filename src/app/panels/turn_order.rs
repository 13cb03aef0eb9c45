//! The list of who acts when.

use crate::app::kit::*;
use crate::app::sheets::fight as sheets;
use crate::app::sheets::{area, attack, health};
use houserules::campaign::fight::Turn;
use houserules::game::language::Takes;
use houserules::rules::health::afflictions::SetCondition;
use houserules::rules::language::using::{Escape, escapes};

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
    let all = usables(world, creature);
    let direct = |it: &Usable| {
        button_for(&it.activity.name, &format!("with {name}"), using::opener(who, it))
    };
    let is_at_hand =
        |it: &&Usable| it.legendary == 0 && using::is_offered(it) && it.is_ready(world, creature);
    let mut buttons = Vec::from_iter(
        all.iter().filter(is_at_hand).filter(|it| !it.activity.makes.is_empty()).map(direct),
    );
    buttons.push(shortcut("a", "button", attack, open(move |page| attack::sheet(page, who))));
    buttons.extend(all.iter().filter(is_at_hand).filter(|it| it.activity.recharge > 1).map(direct));
    buttons.extend(using::lists(creature, &all));
    buttons.extend(
        escapes(world, creature)
            .into_iter()
            .map(|(status, dc)| button(&format!("Escape, DC {dc}"), run(Escape(who, status.id)))),
    );
    let is_bare = |counter: &Counter| {
        all.iter().all(|it| it.activity.counter().map(Id::of) != Some(counter.id))
    };
    if !maneuver::offered(world).is_empty() {
        buttons.push(button_for(
            "Maneuver",
            &format!("with {name}"),
            open(move |page| maneuver::sheet(page, who)),
        ));
    }
    buttons.extend(own_state::buttons(world, creature, &own_state::is_theirs_to_use));
    if creature.conditions().contains(&Condition::Prone) {
        let stand = SetCondition { who, condition: Condition::Prone, present: false };
        buttons.push(button("Stand up", run_quietly(stand)));
    }
    for counter in creature
        .counters
        .iter()
        .filter(|counter| counter.recharge > 1 && counter.used < counter.most && is_bare(counter))
    {
        let id = counter.id;
        buttons.push(button(&counter.name, open(move |page| area::use_action(page, who, id))));
    }
    block("actions", buttons)
}

/// Legendary actions, which are spent on others' turns, and what a monster does as it dies.
fn between_turns(world: &World, creature: &Character) -> AnyView {
    let is_ready = |counter: &&Counter| {
        counter.recharge == 1
            && counter.used < counter.most
            && world.is_fighting(creature.id)
            && conditions::can_act(world, creature)
    };
    let who = creature.id;
    let takes = |takes| creature.profile.activities.iter().any(|it| it.takes == takes);
    let spend = |counter: &Counter| {
        let label = format!("{}: {} left", counter.name, counter.left());
        match takes(Takes::Legendary) && counter.id == Id::of(Counter::LEGENDARY_ACTIONS) {
            true => {
                button(&label, open(move |page| using::list(page, who, using::Listed::Legendary)))
            }
            false => styled_button(
                "button quick",
                &label,
                run_quietly(UseCounter { who, counter: counter.id, by: 1 }),
            ),
        }
    };
    let mut buttons: Vec<AnyView> = creature.counters.iter().filter(is_ready).map(spend).collect();
    if creature.dead && takes(Takes::OnDeath) {
        let all = usables(world, creature);
        let last =
            all.iter().filter(|it| it.takes == Takes::OnDeath && it.is_ready(world, creature));
        buttons.extend(last.map(|it| primary(&it.activity.name, using::opener(who, it))));
    }
    unless(buttons.is_empty(), || block("actions", buttons))
}
