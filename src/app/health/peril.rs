//! What to do about a character who is down, in danger or dead, shown wherever they are.

use super::{first_aid, revival};
use crate::app::kit::{open, run};
use crate::app::widgets::{block, button, nothing, pips, primary, styled, switch, unless};
use houserules::campaign::Character;
use houserules::engine::{Days, World, coming};
use houserules::rules::health::broken::is_in_danger;
use houserules::rules::health::death_saves;
use houserules::rules::health::dying::{self, AuraOfLife, DeathSave};
use houserules::rules::health::first_aid::{Aid, is_urgent};
use houserules::rules::health::resurrection::{self, Revival};
use houserules::rules::time::clock::Advance;
use houserules::text::keyed::Keyed;
use houserules::text::words::{self, sentence};
use leptos::prelude::AnyView;

pub fn panel(world: &World, character: &Character) -> AnyView {
    let (who, book, health) = (character.id, &world.rulebook, &character.health);
    let (mut parts, mut buttons) = (Vec::new(), Vec::new());
    if character.dead && Revival::ALL.iter().any(|&spell| resurrection::allows(book, spell)) {
        buttons.push(button("Bring back to life", open(revival::sheet(who))));
    }
    let is_dying = dying::is_dying(world, character);
    if is_dying {
        parts.push(pips(
            "pips good",
            "Successes",
            health.death_successes,
            world.number_for(&dying::SUCCESSES, character),
        ));
        parts.push(pips(
            "pips bad",
            "Failures",
            health.death_failures,
            dying::failures_to_die(world, character),
        ));
        // In a fight it comes by itself as their turn starts.
        buttons.extend(
            (!world.is_fighting(who)).then(|| primary("Death save", run(DeathSave { who }))),
        );
    }
    let needs: Vec<Aid> =
        Aid::ALL.iter().copied().filter(|aid| aid.dc(world, character).is_some()).collect();
    buttons.extend(needs.iter().map(|&aid| button(aid.label(), open(first_aid::sheet(who, aid)))));
    if !is_dying && !death_saves::are_hidden(world) && (character.hp == 0 || !needs.is_empty()) {
        let urgent =
            coming(world).into_iter().filter(|(timer, _)| timer.who == who && is_urgent(timer));
        for (index, (timer, label)) in urgent.enumerate() {
            let wait = timer.at.since(world.now);
            let about = wait.roughly();
            parts.push(styled("warning", &sentence(&format!("{label} in {about}"))));
            // A fight's time passes by its turns.
            buttons.extend((index == 0 && !world.is_fighting(who)).then(|| {
                button(&format!("Wait {about}"), run(Advance { span: wait, days: Days::Rested }))
            }));
        }
    }
    if dying::has_short_fuse(book) && ((is_dying && health.drops >= 2) || health.in_aura_of_life) {
        parts.push(switch(
            "In an Aura of Life",
            health.in_aura_of_life,
            run(AuraOfLife { who, is_in: !health.in_aura_of_life }),
        ));
    }
    if buttons.is_empty() && parts.is_empty() {
        return nothing();
    }
    parts.push(block("actions", buttons));
    block("peril", parts)
}

/// Who could die, for the top of a screen on which their card may be out of sight.
pub fn summary(world: &World) -> AnyView {
    let in_danger = |character: &&Character| is_in_danger(world, character);
    let names: Vec<String> =
        world.party().filter(in_danger).map(|character| character.name().into()).collect();
    unless(names.is_empty(), || {
        styled("banner danger name", &format!("In danger of death: {}", words::list(&names)))
    })
}
