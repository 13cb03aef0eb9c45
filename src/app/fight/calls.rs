//! The attacks of the monster that is up, each rolled by one tap, and what they came to.

use crate::app::actions::on_their_turn::attack_numbers;
use crate::app::kit::{Then, run_then};
use crate::app::widgets::{announced, block, nothing, rich_button, span, styled, text};
use houserules::campaign::Character;
use houserules::campaign::weapon::Attack;
use houserules::engine::economy::Economy;
use houserules::engine::{World, conditions};
use houserules::game::CreatureId;
use houserules::game::language::Takes;
use houserules::rules::combat::attack::Strike;
use houserules::rules::combat::calling::CallOut;
use houserules::rules::combat::multiattack;
use houserules::rules::gear::weapons;
use houserules::rules::language::usable::usables;
use houserules::rules::language::using::Use;
use leptos::prelude::AnyView;

fn buttons(world: &World, monster: &Character) -> Vec<AnyView> {
    let class = if Economy::of(world, monster).can_attack() { "call" } else { "call spent" };
    let button = |name: &str, numbers: &str, call: CallOut| {
        let parts =
            vec![span("unseen", "Roll "), span("name", name), text(" "), span("numbers", numbers)];
        rich_button(class, parts, run_then(call, vec![Then::HideRolls]))
    };
    let mut all = usables(world, monster);
    all.retain(|it| {
        it.takes == Takes::Action && !it.activity.makes.is_empty() && it.is_ready(world, monster)
    });
    let several = all.into_iter().map(|what| {
        let mut used = Use::new(monster, what, Vec::new());
        used.strike.attacker = monster.id;
        let (name, parts) =
            (used.what.activity.name.clone(), multiattack::describe_picks(world, monster, &used));
        button(&name, &parts, CallOut::Multiattack(used.into()))
    });
    let one = |attack: Attack| {
        let ((to_hit, damage), name) =
            (attack_numbers(world, monster, &attack), attack.name.clone());
        let strike = Strike { attacker: monster.id, attack, ..Strike::default() };
        button(
            &name,
            format!("{to_hit}, {damage}").trim_end_matches(", "),
            CallOut::Attack(strike.into()),
        )
    };
    // Its fists are of interest only when it has nothing else.
    let mut attacks = weapons::ready(world, monster);
    let is_armed = attacks.iter().any(|it| it.key != weapons::UNARMED);
    attacks.retain(|it| !is_armed || it.key != weapons::UNARMED);
    several.chain(attacks.into_iter().map(one)).collect()
}

/// In a group the buttons are those of the first who has yet to attack, so tapping on goes down the line.
pub fn panel(world: &World, members: &[CreatureId]) -> AnyView {
    let mut able = Vec::from_iter(members.iter().filter_map(|&who| world.character(who)));
    able.retain(|it| it.monster.is_some() && conditions::can_act(world, it));
    let is_fresh = |it: &&&Character| {
        let economy = Economy::of(world, it);
        economy.actions + economy.attacks > 0
    };
    let (Some(monster), Some(fight)) = (able.iter().find(is_fresh).or(able.last()), &world.fight)
    else {
        return nothing();
    };
    let whose = (members.len() > 1)
        .then(|| styled("caption", &format!("Roll for {}, with no target", monster.name())));
    let called = fight.called.iter().map(|line| styled("verdict", line));
    let parts = vec![
        whose.unwrap_or_else(nothing),
        block("calls", buttons(world, monster)),
        announced(block("stack tight called-out", called.collect())),
    ];
    block("attacking", parts)
}
