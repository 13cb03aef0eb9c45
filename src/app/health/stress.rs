//! Adding and easing Stress.

use crate::app::kit::{Page, Sheet, run};
use crate::app::widgets::{button, group};
use houserules::game::Id;
use houserules::rules::health::stress::{self, Stress, Stressor};
use houserules::text::keyed::Keyed;

pub fn sheet(page: &mut Page, who: Id) -> Option<Sheet> {
    let character = page.world.character(who)?;
    let buttons = |stressors: &[Stressor]| {
        stressors
            .iter()
            .map(|&stressor| button(stressor.label(), run(Stress { who, stressor })))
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
