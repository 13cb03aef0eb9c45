//! Who brings a dead character back, and with what.

use crate::app::kit::{Page, Sheet, run, sheets};
use crate::app::widgets::{button, button_for, entry, entry_list, group, quiet};
use houserules::campaign::Character;
use houserules::engine::Cost;
use houserules::game::CreatureId;
use houserules::rules::health::resurrection::{self, Revival, Revive};
use houserules::rules::language::usable::Usable;
use houserules::rules::language::using::Use;
use houserules::text::keyed::Keyed;
use leptos::prelude::AnyView;

sheets! {
    pub sheet(who: CreatureId) = "revive" => draw;
}

fn draw(page: &mut Page, who: CreatureId) -> Option<Sheet> {
    let world = page.world.clone();
    let dead = world.character(who).filter(|it| it.dead)?;
    let way = |(caster, usable): (&Character, Usable)| {
        let (label, name) = (format!("{}: {}", caster.name(), usable.activity.name), caster.name());
        let cast = Use::new(caster, usable, vec![who]);
        let price = match (cast.terms(&world, caster).shortfall(caster), cast.cost()) {
            (Some(shortfall), _) => shortfall,
            (None, Cost::Slot(level)) => format!("Spends a level {level} slot of {name}'s."),
            (None, _) => format!("From {}.", cast.what.from),
        };
        entry(&label, &price, vec![button_for("Cast", &label, run(cast))])
    };
    let ways: Vec<AnyView> = resurrection::ways(&world).into_iter().map(way).collect();
    let party = match ways.is_empty() {
        true => quiet("Nobody in the party has a spell that brings back the dead."),
        false => entry_list(ways),
    };
    let allowed =
        Revival::ALL.iter().filter(|&&spell| resurrection::allows(&world.rulebook, spell));
    let outsider =
        allowed.map(|&spell| button(spell.label(), run(Revive { who, spell }))).collect();
    let body = vec![
        party,
        group("actions", "Cast by someone outside the party", outsider),
        page.rule_link(&resurrection::RULE),
    ];
    Some(Sheet::new(&format!("Bring {} back", dead.name()), body))
}
