//! The lair's turn, and the monsters' actions on it.

use crate::app::actions::using;
use crate::app::kit::run_quietly;
use crate::app::widgets::{block, button, provided, quiet, styled, switch, unless};
use houserules::campaign::fight::{Fight, Scene};
use houserules::engine::World;
use houserules::game::language::Takes;
use houserules::rules::combat::setup::SetScene;
use houserules::rules::language::legal::lair_actions;
use leptos::prelude::AnyView;

/// While a fight is set up with a monster that has a lair.
pub fn offer(fight: &Fight) -> AnyView {
    let has_one = fight
        .monsters
        .iter()
        .flat_map(|it| &it.profile.activities)
        .any(|it| it.takes == Takes::Lair);
    let scene = Scene { is_their_lair: !fight.scene.is_their_lair, ..fight.scene.clone() };
    provided(has_one, || {
        switch(
            "In their lair, with its actions",
            fight.scene.is_their_lair,
            run_quietly(SetScene { scene }),
        )
    })
}

pub fn row(world: &World, does: &str) -> AnyView {
    let buttons = Vec::from_iter(
        lair_actions(world)
            .iter()
            .map(|(who, it)| button(&it.activity.name, using::opener(*who, it))),
    );
    block(
        "lair",
        vec![
            styled("name", "Lair"),
            unless(does.is_empty(), || quiet(does)),
            unless(buttons.is_empty(), || block("actions", buttons)),
        ],
    )
}
