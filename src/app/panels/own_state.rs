//! The trackers and buttons that the table's own rules give a creature.

use crate::app::kit::*;
use houserules::rules::own::state::{self, ChangeTracker};
use houserules::rules::own::{self, Press};

pub fn controls(world: &World, creature: &Character) -> Option<Vec<AnyView>> {
    let (who, trackers, buttons) = (
        creature.id,
        Vec::from_iter(state::in_play(world, creature)),
        own::buttons(world, creature),
    );
    let line = |tracker: &&Tracker| {
        let value = state::tally(tracker).of(creature);
        let step = |picture, verb: &str, by: i32| {
            let is_possible = (tracker.least..=tracker.most).contains(&(value + by));
            step_button(
                picture,
                &format!("{verb} {}", tracker.name),
                is_possible.then(|| run_and_stay(ChangeTracker(who, tracker.key.clone(), by))),
            )
        };
        let parts = vec![
            step(Icon::Minus, "Lower", -1),
            span("", &format!("{}/{}", words::whole(value), tracker.most)),
            step(Icon::Plus, "Raise", 1),
        ];
        let stepper = block("stepper", parts);
        list_item(vec![styled("name", &tracker.name), stepper])
    };
    let press = |label: &&str| button(label, run_and_stay(Press(vec![who], (*label).into())));
    (!trackers.is_empty() || !buttons.is_empty()).then(|| {
        vec![
            entry_list(trackers.iter().map(line).collect()),
            row(buttons.iter().map(press).collect()),
        ]
    })
}

/// The same buttons, for any of the party at once.
pub fn party_buttons(world: &World) -> Vec<AnyView> {
    let labels = world.party().next().map(|anyone| own::buttons(world, anyone)).unwrap_or_default();
    let opener = |label: String| {
        open(move |page| {
            let who = page.who("It happens to", &page.world.party_ids());
            Some(page.sheet(&label, "fields").action("Go", run(Press(who, label.clone()))))
        })
    };
    labels.into_iter().map(|label| button(label, opener(label.into()))).collect()
}
