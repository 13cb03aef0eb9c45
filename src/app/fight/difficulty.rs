//! A fight's XP against the party's budget.

use crate::app::widgets::{block, labeled, meter, nothing, quiet, styled};
use houserules::content::budget::{Budget, Difficulty};
use houserules::engine::World;
use houserules::rules::combat::pacing;
use houserules::text::keyed::Keyed;
use houserules::text::words;
use leptos::prelude::AnyView;

pub fn scale(budget: &Budget, xp: i32) -> AnyView {
    let class =
        ["meter good", "meter fair", "meter poor", "meter bad"][budget.difficulty(xp).index()];
    let limit = |(difficulty, most): (&Difficulty, i32)| {
        format!("{} up to {}", difficulty.label(), words::whole(most))
    };
    let limits: Vec<String> = Difficulty::ALL.iter().zip(budget.0).map(limit).collect();
    block(
        "stack tight",
        vec![
            meter(class, xp.min(budget.0[2]), budget.0[2], "Share of the budget"),
            quiet(&limits.join(" · ")),
        ],
    )
}

/// Of the fight on the table, as its monsters are added.
pub fn panel(world: &World) -> AnyView {
    let Some(fight) = world.fight.as_ref().filter(|it| !it.monsters.is_empty()) else {
        return nothing();
    };
    let (xp, monsters) =
        (pacing::xp(world, fight, true), words::count(fight.monsters.len() as i64, "monster"));
    let worth = format!("{monsters}, worth {} XP", words::whole(xp));
    let parts = match pacing::budget(world) {
        Some(budget) => vec![
            styled("name", &format!("{worth}: {}", budget.difficulty(xp).label())),
            scale(&budget, xp),
        ],
        None => vec![quiet(&format!("{worth}."))],
    };
    labeled("stack tight", "Difficulty", parts)
}
