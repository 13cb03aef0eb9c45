//! Adding and easing Stress.

use crate::app::kit::*;
use houserules::rules::health::stress::{Stress, Stressor};

pub fn sheet(page: &mut Page, who: Id) -> Option<Sheet> {
    let character = page.world.character(who)?;
    let buttons = |stressors: &[Stressor]| {
        stressors
            .iter()
            .map(|&stressor| button(stressor.label(), run(Stress(who, stressor))))
            .collect()
    };
    let (causes, spells) = Stressor::ALL.split_at(Stressor::LesserRestoration.index());
    let body = vec![
        group("row", "Add 1 for", buttons(causes)),
        group("row", "Ease it with", buttons(spells)),
        page.rule_link(&stress::RULE),
    ];
    Some(Sheet::new(
        &format!("{}: Stress {}", character.name(), stress::STRESS.of(character)),
        body,
    ))
}
