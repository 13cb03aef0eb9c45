//! One character's rites, spells, foci, scrolls and attunements.

use super::rites as rite_sheets;
use crate::app::actions::{on_their_turn, spells};
use crate::app::downtime::activity;
use crate::app::gear::{item, magic_items};
use crate::app::health::vitals;
use crate::app::kit::{Page, open, routing, run};
use crate::app::party::wellbeing;
use crate::app::widgets::{
    Icon, bullets, button, button_for, card, entry, entry_list, icon_button, more, nothing, pips,
    provided, quiet, row, title, unless,
};
use houserules::campaign::inventory::Item;
use houserules::campaign::{Character, character};
use houserules::content::classes;
use houserules::game::CreatureId;
use houserules::rules::language::usable::{Usable, usables};
use houserules::rules::magic::attunement::{self, Attunement, Bond};
use houserules::rules::magic::{boons, casting, overcharging, rites, scrolls};
use houserules::text::keyed::Keyed;
use houserules::text::words::{self, sentence};
use leptos::prelude::AnyView;

pub fn screen(page: &mut Page) -> Vec<AnyView> {
    let world = page.world.clone();
    let Some(character) = page.member() else { return routing::nobody("Magic") };
    let (character, book) = (&world.characters[character], &world.rulebook);
    let carries = |is_it: fn(&Item) -> bool| character.inventory.items.iter().any(is_it);
    let casts = on_their_turn::casts_spells(character)
        || usables(&world, character).iter().any(Usable::is_spell);
    let reads = on_their_turn::casts_spells(character)
        || carries(|it| it.magic.scroll.is_some() || it.ware.starts_with("spell-scroll"));
    let (who, lasting) = (
        character.id,
        world.creatures().flat_map(|it| vitals::spells_on(&world, it)).collect::<Vec<_>>(),
    );
    let others = vec![
        unless(casts, || button("Choose spells", open(spells::choose(who)))),
        button("Cast another spell", open(spells::cast(who))),
        unless(reads, || button("Add a scroll", open(magic_items::add_scroll(who, None)))),
    ];
    vec![
        title("Magic", vec![]),
        page.fields("fields"),
        provided(casts, || spells_card(page, character)),
        unless(lasting.is_empty(), || card("Lasting effects", vec![entry_list(lasting)])),
        provided(rites::RULE.is_on(book), || rites_card(page, character)),
        provided(overcharging::RULE.is_on(book) && carries(overcharging::is_focus), || {
            foci_card(page, character)
        }),
        provided(reads, || scrolls_card(page, character)),
        attunement_card(page, character),
        more(others),
    ]
}

/// The entry that `line` gives for each item at hand, or a note that there is none.
fn items(character: &Character, none: &str, line: &dyn Fn(&Item) -> Option<AnyView>) -> AnyView {
    let inventory = &character.inventory;
    let entries: Vec<AnyView> = inventory
        .items
        .iter()
        .filter(|item| inventory.is_at_hand(item) || item.magic.attuned)
        .filter_map(line)
        .collect();
    match entries.is_empty() {
        true if none.is_empty() => nothing(),
        true => quiet(none),
        false => entry_list(entries),
    }
}

fn edit(who: CreatureId, item: &Item) -> AnyView {
    let id = item.id;
    icon_button(Icon::Settings, &format!("Edit {}", item.name), Some(open(item::edit(who, id))))
}

fn spells_card(page: &Page, character: &Character) -> AnyView {
    let (who, world) = (character.id, &page.world);
    let mut parts = on_their_turn::spell_list(world, character, &usables(world, character));

    parts.push(wellbeing::counter_list(character, &|it| it.slot_level().is_some()));
    let mut entries = Vec::new();
    if casting::RULE.is_on(&world.rulebook) {
        for class @ &character::Class { id, .. } in character
            .profile
            .classes
            .iter()
            .filter(|it| it.kind.is_none() || classes::casts_with(it.kind).is_some())
        {
            let state = casting::hindrance(&world.rulebook, character, class)
                .map_or("Their armor does not hinder them".into(), |item| {
                    format!("They cannot be cast with the {}", item.name)
                });
            entries.push(entry(
                &format!("{} spells", class.name),
                &state,
                vec![button_for("Training", &class.name, open(spells::training(who, id)))],
            ));
        }
    }
    parts.push(entry_list(entries));
    card("Spells", parts)
}

fn rites_card(page: &Page, character: &Character) -> AnyView {
    let (who, magic, book) = (character.id, &character.magic, &page.world.rulebook);
    let states = [
        (
            character.is_under("offended-god"),
            "Their god is offended: disadvantage on Wisdom saves.".into(),
        ),
        (
            rites::is_blessed(&page.world, character),
            "Their attacks burn evil and the undead.".into(),
        ),
        (!magic.question.is_empty(), format!("Their next dream answers {}.", magic.question)),
        (magic.rites_spent, "They have prayed since their last long rest.".into()),
    ];
    let states: Vec<String> =
        states.into_iter().filter(|state| state.0).map(|state| state.1).collect();
    let gift = |item: &Item| {
        let id = item.id;
        let used = boons::verb(book, item)
            .map(|verb| button_for(verb, &item.name, open(rite_sheets::use_boon(who, id))));
        Some(entry(&item.name, &boons::describe(book, item.magic.boon?), Vec::from_iter(used)))
    };
    let perform = row(vec![button("Perform rites", open(rite_sheets::perform(who)))]);
    let parts = vec![
        bullets("facts", &states),
        items(character, "", &gift),
        perform,
        page.rule_link(&rites::RULE),
    ];
    card("Rites", parts)
}

fn foci_card(page: &Page, character: &Character) -> AnyView {
    let who = character.id;
    let focus = |item: &Item| {
        let (id, magic) = (item.id, &item.magic);
        let mut facts =
            vec![format!("{} forced through it", words::count(magic.overcharge, "level"))];
        facts.extend((magic.quality > 0).then(|| format!("DC −{}", magic.quality)));
        facts.extend(magic.resists_meltdown.then(|| "withstands one failure".into()));
        let buttons = || {
            vec![
                button_for("Overcharge", &item.name, open(magic_items::overcharge(who, id))),
                edit(who, item),
            ]
        };
        overcharging::is_focus(item).then(|| entry(&item.counted(), &facts.join(", "), buttons()))
    };
    let parts = vec![
        items(character, "Their focus is not at hand.", &focus),
        page.rule_link(&overcharging::RULE),
    ];
    card("Foci", parts)
}

fn scrolls_card(page: &Page, character: &Character) -> AnyView {
    let who = character.id;
    let line = |item: &Item| {
        let id = item.id;
        let Some(scroll) = &item.magic.scroll else {
            let name = || {
                vec![button_for(
                    "Name its spell",
                    &item.name,
                    open(magic_items::add_scroll(who, Some(id))),
                )]
            };
            return item
                .ware
                .starts_with("spell-scroll")
                .then(|| entry(&item.counted(), "", name()));
        };
        let detail = if scroll.deciphered {
            let level = scroll.level;
            format!("Level {level}{}", if scroll.unique { ", cannot be copied" } else { "" })
        } else {
            scrolls::secret(&page.world, item)
                .map_or("Not yet deciphered".into(), |it| format!("Not yet deciphered. {it}"))
        };
        let read = open(magic_items::read_scroll(who, id));
        Some(entry(
            &item.counted(),
            &detail,
            vec![button_for(if scroll.deciphered { "Use" } else { "Decipher" }, &item.name, read)],
        ))
    };
    let copied = &character.magic.copied_spells;
    let parts = vec![
        items(character, "", &line),
        unless(copied.is_empty(), || {
            quiet(&format!("Copied into their spellbook: {}.", words::list(copied)))
        }),
        row(vec![
            button("Add a scroll", open(magic_items::add_scroll(who, None))),
            button("Scribe one", open(activity::scribe(who))),
        ]),
        page.rule_link(&scrolls::RULE),
    ];
    card("Scrolls", parts)
}

fn attunement_card(page: &Page, character: &Character) -> AnyView {
    let (who, book) = (character.id, &page.world.rulebook);
    let line = |item: &Item| {
        let (id, magic) = (item.id, &item.magic);
        let mut facts = Vec::from_iter(magic.attuned.then(|| "attuned".to_string()));
        facts.extend(
            magic
                .slot
                .filter(|_| attunement::has_slots(book))
                .map(|slot| slot.label().to_ascii_lowercase()),
        );
        facts.extend(magic.rarity.map(|rarity| rarity.label().to_ascii_lowercase()));
        let mut buttons = Vec::from_iter(magic.slot.map(|_| match magic.attuned {
            true => button_for(
                "End",
                &format!("attunement to {}", item.name),
                run(Attunement { who, id, bond: Bond::Shed }),
            ),
            false => button_for("Attune", &item.name, open(magic_items::attune(who, id))),
        }));
        // A curse shows only once its bearer has found it out.
        if attunement::clings(item) && magic.struggled_at.is_some() {
            facts.push("cursed".into());
            buttons
                .push(button("Remove Curse", run(Attunement { who, id, bond: Bond::RemoveCurse })));
        }
        buttons.push(edit(who, item));
        (magic.slot.is_some() || magic.rarity.is_some())
            .then(|| entry(&item.counted(), &sentence(&facts.join(", ")), buttons))
    };
    let parts = vec![
        pips(
            "pips air",
            "Attuned",
            attunement::attuned(character).len() as i32,
            page.world.number_for(&attunement::MOST, character),
        ),
        items(character, "", &line),
        row(vec![button("Add a magic item", open(magic_items::add(who)))]),
        page.rule_link(&attunement::RULE),
    ];
    card("Magic items", parts)
}
