//! Adding to a fight: standard monsters, the DM's own, a bare name, prepared foes and characters.

use super::monster;
use crate::app::kit::*;
use crate::app::store;
use houserules::campaign::bestiary::{self, Listing};
use houserules::campaign::fight::Foes;
use houserules::rules::combat::monsters::AddMonsters;
use houserules::rules::combat::setup::{BringOut, JoinFight};
use houserules::search::matches;
use leptos::prelude::{Get, Read};
use std::rc::Rc;

const MOST_SHOWN: usize = 25;

/// "4 goblins", "4x goblin" or "goblin x4" is a number and a name.
fn split_count(query: &str) -> (Option<i32>, &str) {
    let (first, rest) = query.split_once(' ').unwrap_or((query, ""));
    match first.trim_end_matches(['x', 'X', '×']).parse() {
        Ok(count) => (Some(count), rest.trim()),
        Err(_) => {
            let counted = query.rsplit_once(['x', 'X', '×']).and_then(|(name, count)| {
                Some((count.trim().parse().ok(), name.strip_suffix(' ')?))
            });
            counted.filter(|(count, _)| count.is_some()).unwrap_or((None, query))
        }
    }
}

fn offer(label: &str, note: &str, action: Handler) -> AnyView {
    rich_button(
        "item",
        vec![icon(Icon::Plus), span("label", label), text(" "), span("note", note)],
        action,
    )
}

pub fn sheet(page: &mut Page) -> Option<Sheet> {
    let campaign = page.campaign.clone();
    let query = page.search("q", "Search, such as “4 goblins” or “undead cr 2”");
    let (typed_count, query) = split_count(&query);
    let search = page.fields("fields type-first");
    let count = page.whole("count", "How many", (1, limits::MONSTERS as i32), 1);
    let count = typed_count.unwrap_or(count);
    let grouped = page.switch("grouped", "One turn for the group", true);
    let rolls_hp = page.switch("roll", "Roll their HP", false);
    let options = disclosure("Number, grouping and HP", vec![page.fields("fields")]);
    let counted = |name: &str| if count == 1 { name.into() } else { format!("{name} ×{count}") };
    let foes = move |monster| Foes { monster, count, grouped };
    let added = page.setter(&[("q", None), ("count", None)]);

    let mut lines = Vec::new();
    if let Some(fight) = &campaign.fight {
        for absent in campaign
            .party()
            .filter(|it| fight.place_of(it.id).is_none() && matches(query, it.name()))
        {
            lines.push(vec![offer(absent.name(), "Character", run_and_stay(JoinFight(absent.id)))]);
        }
        for prepared in campaign
            .prepared
            .iter()
            .filter(|it| it.scene.name != fight.scene.name && matches(query, &it.scene.name))
        {
            lines.push(vec![offer(
                &prepared.scene.name,
                "Prepared fight",
                run(BringOut(prepared.scene.name.clone())),
            )]);
        }
    }
    for own in
        campaign.own_monsters.iter().filter(|own| matches(query, &format!("{}s", own.name())))
    {
        let add = run_then(AddMonsters { foes: foes(own.clone()), rolls_hp }, added.clone());
        let own_copy = own.clone();
        let edit = button_for("Edit", own.name(), open(move |page| monster::own(page, &own_copy)));
        lines.push(vec![
            offer(
                &counted(own.name()),
                &format!("Yours, {} HP", own.profile.max_hp),
                page.guard(add),
            ),
            edit,
        ]);
    }
    let table: Option<Rc<str>> = store().bestiary.get();
    let found = table.as_ref().map(|table| bestiary::search(table, query)).unwrap_or_default();
    let standard = |listing: &Listing| {
        let add = run_then(AddMonsters::standard(foes(listing.monster()), rolls_hp), added.clone());
        vec![offer(&counted(listing.name()), &listing.summary(), page.guard(add))]
    };
    lines.extend(found.iter().take(MOST_SHOWN).map(standard));
    let more = match found.len() {
        _ if store().bestiary.read().is_none() => row(vec![
            quiet("The standard monsters have not loaded."),
            button("Try again", act(store::load_bestiary)),
        ]),
        0 => quiet("No standard monster matches that."),
        many if many > MOST_SHOWN => {
            quiet(&format!("Search to find the other {}.", many - MOST_SHOWN))
        }
        _ => nothing(),
    };
    let name = query.to_string();
    let draft = bestiary::improvised(query, 10);
    let own = row(vec![
        button("Just a name and HP", open(move |page| improvise(page, &name, count, grouped))),
        button("Make your own", open(move |page| monster::own(page, &draft))),
    ]);
    let lines = lines.into_iter().map(|parts| element("li", "item-line", parts)).collect();
    let edition = if campaign.rulebook.is_2024() {
        nothing()
    } else {
        quiet("Standard monsters have their 2024 figures. Edit changes them.")
    };
    let sheet = Sheet::new(
        "Add to the fight",
        vec![search, element("ul", "items", lines), more, edition, own, options],
    );
    Some(sheet.action("Done", leaving()))
}

fn improvise(page: &mut Page, name: &str, count: i32, grouped: bool) -> Option<Sheet> {
    let name = page.name("name", "Name", name);
    let mut monster =
        bestiary::improvised(&name, page.needed_whole("hp", "HP", (1, limits::HIT_POINTS)));
    monster.profile.armor_class = page.whole("ac", "AC", (0, limits::ARMOR_CLASS), 12);
    let count = page.whole("count", "How many", (1, limits::MONSTERS as i32), count);
    let add = AddMonsters { foes: Foes { monster, count, grouped }, rolls_hp: false };
    Some(
        Sheet::new("A name and HP", vec![page.fields("fields three type-first")])
            .action("Add", run(add)),
    )
}
