//! Whether a character has air, to be changed in a tap.

use crate::app::kit::run_and_stay;
use crate::app::widgets::chip;
use houserules::campaign::Character;
use houserules::engine::World;
use houserules::rules::exploration::suffocation::{self, Breathing, SetBreathing};
use leptos::prelude::AnyView;

pub fn segments(world: &World, character: &Character) -> Vec<AnyView> {
    // In a fight, holding one's breath is exertion anyway.
    let offers_exertion =
        suffocation::exertion_counts(&world.rulebook) && !world.is_fighting(character.id);
    let current = match character.breath {
        None => Breathing::Breathe,
        Some(breath) if breath.choking => Breathing::Choke,
        Some(breath) if breath.exerting && offers_exertion => Breathing::Exert,
        Some(_) => Breathing::Hold,
    };
    let states = [
        (Breathing::Breathe, "Breathing"),
        (Breathing::Hold, "Holding"),
        (Breathing::Exert, "Exerting"),
        (Breathing::Choke, "Choking"),
    ];
    let segment = |(breathing, label)| {
        let set = SetBreathing { who: vec![character.id], breathing };
        chip(label, breathing == current, run_and_stay(set))
    };
    let offered = states.into_iter().filter(|it| it.0 != Breathing::Exert || offers_exertion);
    offered.map(segment).collect()
}
