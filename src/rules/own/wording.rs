//! The table's own rules, put into words for the reference and the handout.

use crate::engine::{World, stats};
use crate::game::Change;
use crate::rulebook::own::{OwnCondition, Reset, Tracker, Trigger, When};
use crate::rules::tables::actions;
use crate::text::keyed::Keyed;
use crate::text::words::whole;

pub fn tracker(world: &World, tracker: &Tracker) -> String {
    let Tracker { name, least, most, start, .. } = tracker;
    let mut text = format!(
        "{name} runs from {} to {}, and starts at {}.",
        whole(*least),
        whole(*most),
        whole(*start)
    );
    if tracker.reset != Reset::Never {
        text += &format!(" {} resets it.", tracker.reset.label());
    }
    for (at, modifier) in &tracker.thresholds {
        let side = if tracker.has_reached(at + 1, *at) { "more" } else { "less" };
        text += &format!(
            " At {} or {side}: {}.",
            whole(*at),
            stats::describe(&[modifier.change()], world.units)
        );
    }
    text
}

pub fn condition(world: &World, condition: &OwnCondition) -> String {
    let changes: Vec<Change> =
        condition.modifiers.iter().map(|modifier| modifier.change()).collect();
    let effects = if changes.is_empty() {
        String::new()
    } else {
        format!(": {}", stats::describe(&changes, world.units))
    };
    format!("{}{effects}. {}", condition.name, condition.text).trim_end().into()
}

pub fn cue(trigger: &Trigger) -> String {
    match trigger.when {
        When::Button => format!("On “{}”", trigger.subject),
        When::Reaches => format!("When {} reaches {}", trigger.subject, whole(trigger.reaches)),
        when => format!("When {}{}", when.label()[..1].to_ascii_lowercase(), &when.label()[1..]),
    }
}

pub fn trigger(world: &World, trigger: &Trigger) -> String {
    let save = trigger.save.as_ref().map_or(String::new(), |(ability, dc)| {
        format!(", unless they pass a DC {dc} {} save", ability.label())
    });
    format!(
        "{}{save}: {}.",
        cue(trigger),
        actions::describe_all(world, &trigger.actions).trim_end_matches('.')
    )
}
