//! What can be done with one stack of items.

use super::magic_items;
use crate::app::actions::{own_state, using};
use crate::app::kit::{Choice, Page, Sheet, choices, open, run, sheets};
use crate::app::widgets::{
    block, button, group, nothing, primary, provided, quiet, row, styled, unless,
};
use houserules::campaign::inventory::{Inventory, Item, ItemKind};
use houserules::campaign::weapon::Weapon;
use houserules::game::{CreatureId, ItemId, Weight, limits};
use houserules::rules::combat::{peace_bonds, sundering};
use houserules::rules::gear::handling::{Handle, Handling, SetUnlisted};
use houserules::rules::gear::light::{self, Light};
use houserules::rules::gear::weapons;
use houserules::rules::language::usable::{Usable, usables};
use houserules::rules::own::{self, UseItem};
use houserules::rules::reference::equipment;
use houserules::text::keyed::Keyed;
use houserules::text::words;
use leptos::prelude::AnyView;

sheets! {
    pub sheet(who: CreatureId, id: ItemId) = "item" => draw;
    pub edit(who: CreatureId, id: ItemId) = "edit-item" => draw_edit;
    pub unlisted(who: CreatureId) = "unlisted" => draw_unlisted;
}

/// The places that can take `moving`, or anything: in hand, and each container at hand.
pub fn places(inventory: &Inventory, moving: Option<&Item>) -> Vec<(Option<ItemId>, String)> {
    let mut places = vec![(None, "On their person".to_string())];
    for container in
        inventory.items.iter().filter(|item| item.is_container() && inventory.is_at_hand(item))
    {
        if !moving.is_some_and(|item| {
            item.kind == ItemKind::Mount || inventory.is_within(container, item.id)
        }) {
            let preposition = if container.kind == ItemKind::Mount { "On" } else { "In" };
            let twins = inventory.items.iter().filter(|other| other.name == container.name);
            let earlier = twins.take_while(|other| other.id != container.id).count();
            let number = if earlier > 0 { format!(" {}", earlier + 1) } else { String::new() };
            places.push((Some(container.id), format!("{preposition} {}{number}", container.name)));
        }
    }
    places
}

pub fn place_field(
    page: &mut Page,
    label: &str,
    inventory: &Inventory,
    default: Option<ItemId>,
) -> Option<ItemId> {
    let places = places(inventory, None);
    if places.len() == 1 {
        return None;
    }
    let options: Vec<Choice> = places
        .iter()
        .map(|(id, label)| (id.unwrap_or_default().to_string(), label.clone()))
        .collect();
    let default = places.iter().position(|(id, _)| *id == default).unwrap_or(0);
    places[page.pick("place", label, &options, default)].0
}

fn draw(page: &mut Page, who: CreatureId, id: ItemId) -> Option<Sheet> {
    let world = page.world.clone();
    let inventory = &world.character(who)?.inventory;
    let item = inventory.item(id)?;
    let some = if item.quantity > 1 {
        page.whole("quantity", "How many of them", (1, item.quantity), item.quantity)
    } else {
        1
    };
    let count = page.fields("fields");
    let handle =
        |label: &str, handling| button(label, page.guard(run(Handle { who, item: id, handling })));

    let character = world.character(who)?;
    let is_its_power = |it: &Usable| it.is_offered() && it.key.starts_with(&format!("{id}-"));
    let power = |it: Usable| {
        primary(
            &if it.is_spell() { it.activity.name.clone() } else { "Use it".into() },
            using::opener(who, &it),
        )
    };
    let mut uses: Vec<AnyView> =
        usables(&world, character).into_iter().filter(is_its_power).map(power).collect();
    let about = world.magic_item(item).map_or_else(nothing, |it| {
        let (most, left) = (it.activity.uses, (it.activity.uses - item.magic.charges_spent).max(0));
        let charges = provided(most > 0, || {
            styled("verdict", &format!("{left} of {} left", words::count(most, "charge")))
        });
        block("stack", vec![charges, styled("prose", &it.activity.text)])
    });
    let facts = equipment::facts(&world, item);

    if light::is_a_light(&world.rulebook, item) {
        let is_lit = light::burning(&world, character, item).is_some();
        uses.push(primary(
            if is_lit { "Put it out" } else { "Light it" },
            run(Light { who, id, lights: !is_lit }),
        ));
    } else if own::is_tracked(&world, character, id) && uses.is_empty() {
        uses.push(primary("Use it", run(UseItem { who, item: id })));
    } else if item.quantity > 1 && uses.is_empty() {
        uses.push(button("Use one", run(UseItem { who, item: id })));
    }
    if item.kind.is_armor() {
        uses.push(if item.worn {
            handle("Take off", Handling::TakeOff)
        } else {
            handle("Wear", Handling::Wear)
        });
    }
    if item.kind == ItemKind::TradeBar {
        uses.push(handle(&format!("Cash in for {}", item.value * some), Handling::CashIn(some)));
    }
    uses.push(match item.dropped {
        true => handle("Pick up", Handling::PickUp),
        false => handle("Drop", Handling::Drop(some)),
    });
    if item.kind != ItemKind::Coins {
        uses.push(button("Edit", open(edit(who, id))));
    }
    uses.push(handle("Remove", Handling::Remove(some)));

    let elsewhere =
        places(inventory, Some(item)).into_iter().filter(|(place, _)| *place != item.inside);
    let moves: Vec<AnyView> =
        elsewhere.map(|(place, label)| handle(&label, Handling::Move(some, place))).collect();
    let others = world.party().filter(|other| other.id != who);
    let mut gifts: Vec<AnyView> =
        others.map(|other| handle(other.name(), Handling::Give(some, other.id))).collect();
    gifts.push(handle("The stash", Handling::Stash(some)));
    let section =
        |label, buttons: Vec<AnyView>| unless(buttons.is_empty(), || group("row", label, buttons));
    Some(Sheet::new(
        &item.counted(),
        vec![
            about,
            unless(facts.is_empty(), || styled("prose", &facts)),
            count,
            row(uses),
            own_state::for_an_item(&world, character, item),
            section("Move", moves),
            section("Hand to", gifts),
        ],
    ))
}

/// The fields that say what an item is.
pub fn description_fields(page: &mut Page, old: &Item) -> Item {
    let name = page.name("name", "Name", &old.name);
    let quantity = page.whole("quantity", "How many", (1, limits::QUANTITY), old.quantity);
    let weight = page.weight("weight", "Weight of one", old.weight);
    // Coins, bars and packs have rules of their own, and come from their own screens.
    let kinds = choices(&ItemKind::NAMES[..ItemKind::TradeBar.index().max(old.kind.index() + 1)]);
    let kind = ItemKind::ALL[page.pick("kind", "Kind", &kinds, old.kind.index())];
    let holds = page.weight("holds", "Can hold", old.holds);
    let mut weightless_contents = false;
    if holds > Weight::ZERO {
        weightless_contents =
            page.switch("weightless", "Its contents weigh nothing", old.weightless_contents);
    }
    let mut item = Item { name, quantity, weight, kind, holds, weightless_contents, ..old.clone() };
    item.weapon =
        if weapons::is_weapon(&item) { weapon_fields(page, &item) } else { Weapon::default() };
    let described = page.fields("fields wide");
    item.magic = magic_items::magic_fields(page, &item);
    let magic = page.fields("fields wide");
    page.place(described);
    page.place(magic);
    item
}

fn weapon_fields(page: &mut Page, item: &Item) -> Weapon {
    let book = page.world.rulebook.clone();
    let mut edited = Item {
        weapon: Weapon { damage: String::new(), most_hp: None, ..item.weapon },
        ..item.clone()
    };
    let damage = page.damage("damage", "Damage, before modifiers", weapons::damage(item)).0;
    if damage != weapons::damage(&edited) {
        edited.weapon.damage = damage;
    }
    edited.weapon.bonus = page.whole("bonus", "Magic bonus", (-10, 10), item.weapon.bonus);
    edited.weapon.magical = page.switch(
        "magical",
        "Magical",
        item.weapon.magical || edited.weapon.bonus > item.weapon.bonus,
    );
    if peace_bonds::RULE.is_on(&book) {
        edited.weapon.peace_bonded =
            page.switch("bonded", "Peace-bonded", item.weapon.peace_bonded);
    }
    if !sundering::RULE.is_on(&book) {
        return Weapon { most_hp: item.weapon.most_hp, ..edited.weapon };
    }
    let usual = sundering::most_hp(&book, &edited).min(limits::HIT_POINTS);
    let most = page.whole(
        "most-hp",
        "Maximum HP",
        (1, limits::HIT_POINTS),
        item.weapon.most_hp.unwrap_or(usual),
    );
    let hp_lost = most - page.whole("hp", "HP", (1, most), (most - item.weapon.hp_lost).max(1));
    Weapon { most_hp: Some(most).filter(|&most| most != usual), hp_lost, ..edited.weapon }
}

fn draw_edit(page: &mut Page, who: CreatureId, id: ItemId) -> Option<Sheet> {
    let old = page.world.character(who)?.inventory.item(id)?.clone();
    let handling = Handling::Edit(description_fields(page, &old).into());
    let sheet = page.sheet(&format!("Edit {}", old.name), "fields");
    Some(sheet.action("Save", run(Handle { who, item: id, handling })))
}

fn draw_unlisted(page: &mut Page, who: CreatureId) -> Option<Sheet> {
    let weight = page.weight("weight", "Weight", page.world.character(who)?.inventory.unlisted);
    let body = vec![
        quiet("Whatever they carry that is not worth listing, as one number."),
        page.fields("fields one type-first"),
    ];
    Some(Sheet::new("Unlisted gear", body).action("Save", run(SetUnlisted { who, weight })))
}
