//! Adding and easing Stress.

use crate::app::kit::{Page, Sheet, run, sheets};
use crate::app::widgets::{button, group};
use houserules::game::CreatureId;
use houserules::rules::health::stress::{self, Stress, Stressor};
use houserules::text::keyed::Keyed;

sheets! {
    pub sheet(who: CreatureId) = "stress" => draw;
}

fn draw(page: &mut Page, who: CreatureId) -> Option<Sheet> {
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
