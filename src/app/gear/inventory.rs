//! A character's gear, as the tree of containers that it is.

use super::{coins, gear_list, item, shop};
use crate::app::actions::own_state;
use crate::app::kit::{Page, open, run, store};
use crate::app::widgets::{
    block, button, button_for, card, island, list, list_class, list_item, nothing, primary,
    rich_button, row, rows, span, styled_button, text, unless,
};
use houserules::campaign::Character;
use houserules::campaign::inventory::{Inventory, Item, ItemKind};
use houserules::engine::World;
use houserules::game::{CreatureId, ItemId, Units, Weight};
use houserules::rules::combat::{peace_bonds, sundering};
use houserules::rules::gear::handling::{Handle, Handling};
use houserules::rules::gear::{encumbrance, healers_kit, light, money, slots, weighing};
use houserules::rules::magic::scrolls;
use houserules::text::words;
use leptos::prelude::AnyView;
use std::rc::Rc;

pub fn gear(page: &Page, character: &Character) -> AnyView {
    if page.is_preview {
        return nothing();
    }
    let (who, inventory, world) = (character.id, &character.inventory, &page.world);
    let purse = money::worth(inventory, ItemKind::Coins);
    let buttons = vec![
        primary("Add gear", open(shop::sheet(who))),
        button(&format!("Coins: {purse}"), open(coins::sheet(who))),
        styled_button("button plain", "Paste a list", open(gear_list::sheet(who))),
    ];
    let unlisted = vec![
        span("label", "Unlisted gear"),
        text(" "),
        span("weight", &world.units.weight(inventory.unlisted)),
    ];
    let unlisted =
        list_item(vec![rich_button("item unlisted", unlisted, open(item::unlisted(who)))]);
    let section = |heading, place: Place| {
        unless(place.ids(inventory).is_empty(), || {
            card(heading, vec![items(character, place, None)])
        })
    };
    let parts = vec![
        row(buttons),
        section("Dropped", Place::Dropped),
        card("Carried", vec![items(character, Place::Carried, Some(unlisted))]),
        section("Mounts", Place::Mounts),
        section("For the stash, once the DM has it", Place::Stashed),
    ];
    block("stack", parts)
}

/// One of an inventory's lists.
#[derive(Clone, Copy, PartialEq)]
enum Place {
    Carried,
    Mounts,
    Dropped,
    Stashed,
    Inside(ItemId),
}

impl Place {
    fn of(item: &Item) -> Self {
        match item.inside {
            Some(container) => Self::Inside(container),
            None if item.dropped && item.stashed => Self::Stashed,
            None if item.dropped => Self::Dropped,
            None if item.kind == ItemKind::Mount => Self::Mounts,
            None => Self::Carried,
        }
    }

    fn ids(self, inventory: &Inventory) -> Vec<ItemId> {
        let container = if let Self::Inside(container) = self { Some(container) } else { None };
        inventory.contents(container).filter(|it| Self::of(it) == self).map(|it| it.id).collect()
    }
}

fn items(owner: &Character, place: Place, last: Option<AnyView>) -> AnyView {
    let who = owner.id;
    // A container's list is within its own row, and each of the others has a card.
    let shown =
        island(who.to_string(), Rc::new(move || rows(move || lines(who, place), Line::draw)));
    let class = list_class(place.ids(&owner.inventory).len());
    list(class, [shown].into_iter().chain(last).collect())
}

fn lines(who: CreatureId, place: Place) -> Vec<(ItemId, Line)> {
    let world = store().world();
    let ids = world.character(who).map(|it| place.ids(&it.inventory)).unwrap_or_default();
    ids.into_iter().map(|id| (id, Line { world: world.clone(), who, id })).collect()
}

struct Line {
    world: World,
    who: CreatureId,
    id: ItemId,
}

impl Line {
    fn subject(&self) -> Option<(&Character, &Item)> {
        let owner = self.world.character(self.who)?;
        Some((owner, owner.inventory.item(self.id)?))
    }
}

/// A container's line depends on what is in it, and a tracker's on its owner.
impl PartialEq for Line {
    fn eq(&self, old: &Self) -> bool {
        let (Some((owner, item)), Some((as_they_were, was)), new, old_world) =
            (self.subject(), old.subject(), &self.world, &old.world)
        else {
            return false;
        };
        let is_plain = !item.is_container() && item.tallies.is_empty();
        let is_as_lit = new.now == old_world.now && owner.statuses == as_they_were.statuses;
        let is_shown_alike = new.rulebook.is_copy_of(&old_world.rulebook)
            && (new.units, new.is_player) == (old_world.units, old_world.is_player);
        is_plain && is_as_lit && is_shown_alike && self.who == old.who && item == was
    }
}

impl Line {
    fn draw(&self) -> AnyView {
        self.subject().map_or_else(nothing, |(owner, item)| branch(&self.world, owner, item))
    }
}

fn branch(world: &World, character: &Character, item: &Item) -> AnyView {
    let (who, id, inventory) = (character.id, item.id, &character.inventory);
    let (book, units) = (&world.rulebook, world.units);
    let mut note = span("note", if item.worn { "Worn" } else { "" });
    if item.is_container() {
        note = fullness(item, weighing::borne_by(book, inventory, Some(id)), units);
    } else if let Some(tracked) = own_state::note_on(world, character, item) {
        note = span("note", &tracked);
    } else if let Some((_, left)) = light::burning(world, character, item) {
        note = span("note", &format!("Lit, for {}", left.roughly()));
    } else if healers_kit::is_kit(item) {
        note = span("note", &words::count(healers_kit::uses_in(item), "use"));
    } else if item.weapon.hp_lost > 0 {
        note = span(
            "note over",
            &format!("{} of {} HP", sundering::hp(book, item), sundering::most_hp(book, item)),
        );
    } else if peace_bonds::is_tied(book, item) {
        note = span("note", "Peace-bonded");
    } else if let Some(secret) = scrolls::secret(world, item) {
        note = span("note", &secret);
    } else if item.kind == ItemKind::TradeBar {
        note = span("note", &(item.value * item.quantity).to_string());
    }
    let weight = if item.kind == ItemKind::Mount {
        String::new()
    } else if encumbrance::is_in_slots(book) {
        words::count(slots::of_stack(book, item), "slot")
    } else {
        units.weight(weighing::lifted(book, inventory, item))
    };
    let label =
        vec![span("label", &item.counted()), text(" "), note, text(" "), span("weight", &weight)];
    let class = if item.is_container() { "item container" } else { "item" };
    let mut line = vec![rich_button(class, label, open(item::sheet(who, id)))];
    let quick =
        |verb, handling| button_for(verb, &item.name, run(Handle { who, item: id, handling }));
    if item.dropped {
        line.push(quick("Pick up", Handling::PickUp));
    } else if item.is_container() && item.inside.is_none() && item.kind != ItemKind::Mount {
        line.push(quick("Drop", Handling::Drop(1)));
    }
    let mut parts = vec![block("item-line", line)];
    if item.is_container() {
        parts.push(items(character, Place::Inside(id), None));
    }
    list_item(parts)
}

fn fullness(container: &Item, inside: Weight, units: Units) -> AnyView {
    let (held, most) = (units.weight(inside), units.weight(container.holds));
    if inside <= container.holds {
        span("note", &format!("{held} of {most}"))
    } else if container.weightless_contents || container.kind == ItemKind::Mount {
        span("note over", &format!("Overloaded: {held} of {most}"))
    } else {
        span("note", &format!("Full, {} strapped on", units.weight(inside - container.holds)))
    }
}
