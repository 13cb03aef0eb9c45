//! The card to turn toward a player. It is a screen of its own so that nothing else shows.

use crate::app::kit::{Page, routing};
use crate::app::widgets::{block, card, facts, link_button, paragraph, row, title};
use houserules::rules::combat::{lore, monsters};
use leptos::prelude::AnyView;

fn card_for(page: &Page) -> Option<Vec<AnyView>> {
    let world = &page.world;
    let (character, creature) =
        (world.character(page.id("who")?)?, world.character(page.id("monster")?)?);
    let monster = creature.monster.as_ref()?;
    let earned = lore::card(world, creature, monster, lore::known(character, monster)?);
    let body = if earned.is_empty() { paragraph("Nothing comes to mind.") } else { facts(&earned) };
    Some(vec![
        title(&format!("{} remembers", character.name()), vec![]),
        block("lore", vec![card(monsters::unnumbered(creature), vec![body])]),
        row(vec![link_button("Back to the fight", "#/encounter")]),
    ])
}

pub fn screen(page: &mut Page) -> Vec<AnyView> {
    card_for(page).unwrap_or_else(|| routing::missing("That monster is no longer in the fight."))
}
