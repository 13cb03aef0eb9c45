//! Foci, scrolls and items that take attunement.

use crate::app::actions::spells::casting_fields;
use crate::app::actions::using;
use crate::app::kit::{Page, Sheet, choices, run, sheets};
use crate::app::widgets::{block, disclosure, provided, terms_box};
use houserules::campaign::inventory::Item;
use houserules::campaign::magic::{ItemMagic, Rarity, Scroll, Slot};
use houserules::content::MagicItem;
use houserules::game::language::Ongoing;
use houserules::game::{CreatureId, ItemId, limits};
use houserules::rules::gear::handling::{AddItem, Handle, Handling};
use houserules::rules::gear::naming;
use houserules::rules::language::usable::{Price, Usable, usables};
use houserules::rules::magic::attunement::{self, Attunement, Bond};
use houserules::rules::magic::overcharging::{self, Overcharge};
use houserules::rules::magic::scrolls::{self, ReadScroll, Reading};
use houserules::text::keyed::{Keyed, same_word};
use houserules::text::words;

sheets! {
    pub add(who: CreatureId) = "add-magic-item" => draw_add;
    pub attune(who: CreatureId, id: ItemId) = "attune" => draw_attune;
    pub overcharge(who: CreatureId, focus: ItemId) = "overcharge" => draw_overcharge;
    pub add_scroll(who: CreatureId, bought: Option<ItemId>) = "add-scroll" => draw_add_scroll;
    pub read_scroll(who: CreatureId, id: ItemId) = "read-scroll" => draw_read_scroll;
}

/// The part of an item's description that is about magic.
pub fn magic_fields(page: &mut Page, item: &Item) -> ItemMagic {
    let (mut magic, book) = (item.magic.clone(), page.world.rulebook.clone());
    if overcharging::is_focus(item) && overcharging::RULE.is_on(&book) {
        magic.quality = page.among(
            "quality",
            "Its DC to overcharge",
            &["As usual", "−1", "−2", "−3"],
            magic.quality as usize,
        ) as i32;
        magic.resists_meltdown =
            page.switch("resists", "Withstands one meltdown", magic.resists_meltdown);
        magic.overcharge = page.whole(
            "overcharge",
            "Levels forced so far",
            (0, limits::QUANTITY),
            magic.overcharge,
        );
    }
    magic.rarity = page.optional_choice::<Rarity>("rarity", "Rarity", "Not magical", magic.rarity);
    if magic.rarity.is_none() {
        return ItemMagic { slot: None, attuned: false, cursed: false, consumable: false, ..magic };
    }
    magic.slot = match attunement::has_slots(&book) {
        true => page.optional_choice("slot", "Attunement", "Not needed", magic.slot),
        false => page
            .switch("attunes", "Takes attunement", magic.slot.is_some())
            .then(|| magic.slot.unwrap_or(Slot::Held)),
    };
    if let Some(standard) = page.world.clone().magic_item(item) {
        magic.kind =
            kind_field(page, standard, &magic.kind).map(|it| it.key.clone()).unwrap_or_default();
        let most = standard.activity.uses;
        if most > 0 {
            magic.charges_spent = most
                - page.whole(
                    "charges",
                    "Charges left",
                    (0, most),
                    (most - magic.charges_spent).max(0),
                );
        }
    }
    magic.consumable = page.switch("consumable", "It is used up", magic.consumable);
    let others = page.fields("fields wide");
    magic.cursed = magic.slot.is_some() && page.switch("cursed", "Cursed", magic.cursed);
    let secret = page.fields("fields");
    page.place(others);
    page.place(provided(magic.slot.is_some() && !page.world.is_player, || {
        block("wide", vec![disclosure("For the DM only", vec![secret])])
    }));
    ItemMagic { attuned: magic.attuned && magic.slot.is_some(), ..magic }
}

fn draw_add(page: &mut Page, who: CreatureId) -> Option<Sheet> {
    let name = page.name("name", "Name", "");
    let mut draft = naming::item(&name);
    if draft.magic.rarity.is_none() {
        (draft.magic.rarity, draft.magic.slot) = (Some(Rarity::Uncommon), Some(Slot::Held));
    }
    (draft.name, draft.weight) = (name, page.weight("weight", "Weight", draft.weight));
    let name = page.fields("fields type-first");
    draft.magic = magic_fields(page, &draft);
    let sheet = Sheet::new("A magic item", vec![name, page.fields("fields")]);
    Some(sheet.action("Add", run(AddItem { who, item: draft })))
}

fn draw_attune(page: &mut Page, who: CreatureId, id: ItemId) -> Option<Sheet> {
    let character = page.world.character(who)?;
    let item = character.inventory.item(id)?;
    let body = vec![
        terms_box(&attunement::terms(&page.world, character, item), character),
        page.rule_link(&attunement::RULE),
    ];
    let sheet = Sheet::new(&format!("Attune to {}", item.name), body);
    Some(sheet.action("Attune", run(Attunement { who, id, bond: Bond::Attune })))
}

fn draw_overcharge(page: &mut Page, who: CreatureId, focus: ItemId) -> Option<Sheet> {
    let world = page.world.clone();
    let character = world.character(who)?;
    let item = character.inventory.item(focus)?;
    let mut known = usables(&world, character);
    known.retain(|it| it.price == Price::Slot && it.is_offered());
    let names: Vec<&str> =
        ["Another"].into_iter().chain(known.iter().map(|it| &*it.activity.name)).collect();
    let chosen =
        page.among("spell", "Spell", &names, 0).checked_sub(1).map(|index| known[index].clone());
    let casting = casting_fields(page, character, chosen.as_ref().map_or(0, |it| it.level));
    let lowest = (casting.slot + 1).min(9);
    let level = page.whole("level", "Takes effect at level", (lowest, 9), lowest);
    let spell = chosen
        .map(|what| using::aim(page, character, Usable { level, price: Price::Free, ..what }));
    let overcharge = Overcharge {
        spell,
        casting,
        focus,
        level,
        ability: page.choice("ability", "Casting ability", character.profile.casting_ability()),
    };
    let body = vec![
        terms_box(&overcharge.terms(&world, character, item), character),
        page.fields("fields"),
        page.rule_link(&overcharging::RULE),
    ];
    Some(Sheet::new(&format!("Overcharge {}", item.name), body).action("Cast", run(overcharge)))
}

/// A new scroll, or the particulars of one that was bought from the list.
fn draw_add_scroll(page: &mut Page, who: CreatureId, bought: Option<ItemId>) -> Option<Sheet> {
    let old = bought.and_then(|id| page.world.character(who)?.inventory.item(id).cloned());
    let name = page.name("spell", "Spell", "");
    let spell = page.world.spells().find(|it| same_word(&it.name, &name)).cloned();
    let usual = i32::from(old.as_ref().is_none_or(|it| it.ware != "spell-scroll-cantrip"));
    let mut item = scrolls::item(Scroll {
        key: spell.as_ref().map(|it| it.key.clone()).unwrap_or_default(),
        spell: name,
        level: page.whole("level", "Level", (0, 9), spell.map_or(usual, |it| it.level)),
        deciphered: page.switch("known", "Already deciphered", true),
        unique: page.switch("unique", "Cannot be copied", false),
        ..Scroll::default()
    });
    item.quantity = old.as_ref().map_or(1, |old| old.quantity);
    let save = match old {
        Some(old) => run(Handle { who, item: old.id, handling: Handling::Edit(item.into()) }),
        None => run(AddItem { who, item }),
    };
    Some(page.sheet("A scroll", "fields type-first").action("Save", save))
}

fn draw_read_scroll(page: &mut Page, who: CreatureId, id: ItemId) -> Option<Sheet> {
    let world = page.world.clone();
    let character = world.character(who)?;
    let item = character.inventory.item(id)?;
    let scroll = item.magic.scroll.as_ref()?;
    let (first, last) = if scroll.deciphered {
        (Reading::OwnList, Reading::OffList)
    } else {
        (Reading::Decipher, Reading::Divine)
    };
    let likely = scrolls::reading(&world, character, scroll).index() - first.index();
    let copies = scroll.deciphered && page.among("use", "They", &["Cast it", "Copy it"], 0) == 1;
    let reading = match copies {
        true => Reading::Copy,
        false => {
            let options = choices(&Reading::NAMES[first.index()..=last.index()]);
            Reading::ALL[first.index()
                + page.pick(
                    "how",
                    if scroll.deciphered { "The spell is" } else { "They read it" },
                    &options,
                    likely,
                )]
        }
    };
    let usual = character.profile.casting_ability();
    let ability = if reading == Reading::TooHigh {
        page.choice("ability", "Casting ability", usual)
    } else {
        usual
    };
    let spell = scrolls::spell(&world, character, scroll).filter(|_| scroll.deciphered && !copies);
    let (targets, option) = spell
        .map(|what| using::aim(page, character, what))
        .map(|it| (it.targets, it.option))
        .unwrap_or_default();
    let read = ReadScroll { who, scroll: id, reading, ability, targets, option };
    let body = vec![
        page.fields("fields"),
        terms_box(&read.terms(&world, character, scroll), character),
        page.rule_link(&scrolls::RULE),
    ];
    let verb = if copies {
        "Copy"
    } else if scroll.deciphered {
        "Cast"
    } else {
        "Decipher"
    };
    Some(Sheet::new(&item.name, body).action(verb, run(read)))
}

/// Which one it is, of a standard item that comes in several kinds.
pub fn kind_field<'a>(page: &mut Page, standard: &'a MagicItem, old: &str) -> Option<&'a Ongoing> {
    let options = Vec::from_iter(
        standard
            .kinds
            .iter()
            .map(|it| (it.key.clone(), words::capitalized(&it.key.replace('-', " ")))),
    );
    let usual = standard.kinds.iter().position(|it| it.key == old).unwrap_or(0);
    (!options.is_empty())
        .then(|| &standard.kinds[page.pick("magic-kind", "Which kind", &options, usual)])
}
