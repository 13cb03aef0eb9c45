//! Who would die or suffer if time were to pass.

use super::attempts::{self, run_and_stay};
use crate::app::widgets::{act, button, labeled, nothing, row, styled};
use houserules::engine::{Command, Preview, Severity, Warning, World};
use houserules::game::CreatureId;
use houserules::rules::exploration::suffocation::{Breathing, SetBreathing};
use leptos::prelude::AnyView;

pub fn before(world: &World, command: &dyn Command) -> AnyView {
    panel(world, &Preview::of(world, command).warnings())
}

pub fn panel(world: &World, warnings: &[Warning]) -> AnyView {
    let Some(worst) = warnings.first() else { return nothing() };
    let mut parts: Vec<AnyView> = warnings.iter().map(|it| styled("warning", &it.text)).collect();
    let warned = warnings.iter().filter_map(|warning| world.character(warning.who));
    let who: Vec<CreatureId> = warned.filter(|it| it.breath.is_some()).map(|it| it.id).collect();
    if !who.is_empty() {
        let breathe = run_and_stay(SetBreathing { who, breathing: Breathing::Breathe });
        let instead = act(move || {
            attempts::drop_question();
            breathe();
        });
        parts.push(row(vec![button("They can breathe again", instead)]));
    }
    let class = if worst.severity < Severity::Harm { "forewarning danger" } else { "forewarning" };
    labeled(class, "What could happen", parts)
}
