//! Switching to another preset. It leads to the whole gallery, so it is a command of its own.

use super::choices::replace_rulebook;
use crate::engine::{Command, Play, Step};
use crate::rulebook::{Preset, Rulebook, Setting};
use crate::rules::{comparison, gallery};
use crate::text::keyed::Keyed;
use crate::text::words::list;
use serde::{Deserialize, Serialize};

/// Another preset keeps the table's own rules and its picks from the gallery, and drops other
/// changes. The same one again drops the picks that are settings too.
#[derive(Serialize, Deserialize)]
pub struct SwitchPreset {
    pub preset: Preset,
}

impl Command for SwitchPreset {
    fn run(&self, play: &mut Play) -> Step<String> {
        let preset = self.preset;
        let (old, mut book) = (play.book().clone(), Rulebook::of(preset));
        book.own = old.own.clone();
        let picks = gallery::picks(&old);
        for pick in picks.iter().filter(|_| preset != old.preset) {
            // The preset has just been chosen, so its rules come before a pick that clashes with them.
            match pick.clashes(&book).is_empty() {
                true => pick.add_to(&mut book),
                false if pick.is_in_play(&book) => pick.take_from(&mut book),
                false => {}
            }
        }
        let (kept, dropped): (Vec<&gallery::Card>, _) =
            picks.into_iter().partition(|it| it.is_in_play(&book));
        let is_lost = |setting: &&Setting| {
            let is_a_pick =
                dropped.iter().flat_map(|it| it.settings()).any(|it| it.0.key == setting.key);
            !is_a_pick
                && (old.number(setting), old.formula(setting))
                    != (book.number(setting), book.formula(setting))
        };
        let changes = comparison::departures(&old).into_iter().map(|(_, setting)| setting);
        let mut reset: Vec<&str> = changes.filter(is_lost).map(|it| it.label).collect();
        reset.extend((!old.rulings.is_empty()).then_some("Your rulings"));
        reset.extend(old.tables.iter().map(|(_, table)| table.name.as_str()));
        let names =
            |cards: &[&'static gallery::Card]| cards.iter().map(|it| it.name.as_str()).collect();
        let reset_to = format!("Now as in {}", preset.label());
        for (fate, names) in [
            ("No longer in play", names(&dropped)),
            (&reset_to, reset),
            ("Still in play", names(&kept)),
        ] {
            let names: Vec<String> = names.iter().map(|name| format!("“{name}”")).collect();
            if !names.is_empty() {
                play.say(format!("{fate}: {}.", list(&names)));
            }
        }
        replace_rulebook(play, book);
        Ok(format!("Switched to {}", preset.label()))
    }
}
