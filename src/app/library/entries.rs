//! One monster, spell or item of the library, and a monster as text.

use super::changes;
use crate::app::actions::stat_block;
use crate::app::gear::loot::Destination;
use crate::app::kit::{Page, Sheet, Then, content, library, open, run, sheets};
use crate::app::widgets::{act, button, group, quiet, row, styled, unless};
use crate::browser::{device, files};
use houserules::campaign::Character;
use houserules::campaign::fight::Foes;
use houserules::campaign::inventory::Item;
use houserules::content::bestiary::StatBlock;
use houserules::content::compendium::{Body, Compendium, Listing};
use houserules::content::{File, shared};
use houserules::exchange::import::stat_block::printing;
use houserules::game::language::Activity;
use houserules::rulebook::Edition;
use houserules::rules::combat::monsters::AddMonsters;
use houserules::rules::combat::own_monsters::KeepMonster;
use houserules::rules::gear::handling::AddItem;
use houserules::rules::gear::stash::Hoard;
use houserules::rules::language::describing::Describer;
use houserules::rules::party::advancement::LearnWritten;
use houserules::rules::reference::equipment;
use houserules::text::keyed::Keyed;
use houserules::text::words;
use leptos::prelude::AnyView;
use std::rc::Rc;

sheets! {
    pub sheet(key: String) = "from-library" => draw;
    kept_text(key: String) = "library-text" => draw_kept_text;
    pub standard_text(edition: usize, name: String) = "monster-text" => draw_standard_text;
}

fn giving(page: &Page, label: &str, give: &dyn Fn(&Character) -> AnyView) -> AnyView {
    let buttons = Vec::from_iter(page.world.tracked().map(give));
    unless(buttons.is_empty(), || group("row", label, buttons))
}

fn spell(page: &Page, it: &Rc<Activity>) -> Vec<AnyView> {
    let gist = it.options.iter().map(|step| {
        styled("verdict", &words::capitalized(&Describer::new(&page.world).step(step)))
    });
    let teach =
        |who: &Character| button(who.name(), run(LearnWritten { who: who.id, spell: it.clone() }));
    gist.chain([stat_block::about(it, None), giving(page, "Add it to the spells of", &teach)])
        .collect()
}

fn item(page: &Page, it: &Item) -> Vec<AnyView> {
    let rarity = it.magic.rarity.map(|it| it.label().to_string());
    let bonus = Some(it.weapon.bonus)
        .filter(|&it| it != 0)
        .map(|it| format!("{} to hit and to damage", words::signed(it)));
    let facts = [
        rarity,
        it.magic.slot.map(|_| "takes attunement".into()),
        Some(page.world.units.weight(it.weight)),
        bonus,
    ];
    let facts = format!(
        "{}. {}",
        Vec::from_iter(facts.into_iter().flatten()).join(", "),
        equipment::facts(&page.world, it)
    );
    let give = |who: &Character| button(who.name(), run(AddItem { who: who.id, item: it.clone() }));
    let stash = button(
        "Add to the stash",
        Destination::Hoard(Hoard::Stash).add(it.clone(), vec![Then::CloseSheet]),
    );
    let text = it.magic.power.iter().map(|it| styled("prose", &it.activity.text));
    [styled("verdict", &facts)]
        .into_iter()
        .chain(text)
        .chain([giving(page, "Give it to", &give), row(vec![stash])])
        .collect()
}

/// With the buttons that bring it into the campaign. A monster's spells may be in either of `at_hand`.
pub fn about(page: &Page, listing: &Listing, at_hand: [&Compendium; 2]) -> Vec<AnyView> {
    match listing.body() {
        Some(Body::Monster(block)) => {
            let monster = at_hand[0].with_spells(&at_hand[1].with_spells(&block)).monster();
            let add = run(AddMonsters::standard(Foes::new(monster.clone(), 1, true), false));
            vec![
                row(vec![button("Add to the fight", add)]),
                stat_block::draw(&page.world, &monster, false),
            ]
        }
        Some(Body::Spell(it)) => spell(page, &it),
        Some(Body::Item(it)) => item(page, &it),
        None => vec![quiet("A newer Houserules has kept this. Update the app to read it.")],
    }
}

fn draw(page: &mut Page, key: String) -> Option<Sheet> {
    let (library, state) = library::with_state();
    let Some(listing) = library.get(&key) else {
        return (state == library::State::Coming)
            .then(|| Sheet::new("Your library", vec![quiet("Opening…")]));
    };
    let mut body = vec![quiet(&format!("From {}.", listing.source))];
    body.extend(about(page, listing, [&library; 2]));
    let (rows, done) =
        (vec![(key.clone(), None)], format!("Removed {} from your library.", listing.name));
    let remove = act(move || {
        changes::make(rows.clone(), done.clone(), crate::app::kit::go("#/library".into()))
    });
    let mut buttons = Vec::from_iter(
        library
            .monster(listing)
            .map(|monster| button("Copy to this campaign, to edit", run(KeepMonster { monster }))),
    );
    buttons.extend((!buttons.is_empty()).then(|| button("As text", open(kept_text(key)))));
    buttons.push(button("Remove from the library", remove));
    body.push(row(buttons));
    Some(Sheet::new(&listing.name, body).without_draft())
}

fn as_text(block: &StatBlock) -> Sheet {
    let (text, file) = (printing::text(block), format!("{}.md", words::slug(&block.name)));
    let body = vec![
        quiet(
            "Import reads this back as the same monster. Where words cannot say all that it does, a line of JSON does.",
        ),
        styled("prose copyable", &text),
    ];
    let copied = text.clone();
    Sheet::new(&block.name, body)
        .action("Copy", act(move || device::copy(&copied)))
        .other("Download", act(move || files::download(&file, &text)))
        .without_draft()
}

fn draw_kept_text(_: &mut Page, key: String) -> Option<Sheet> {
    let library = library::get();
    if let Body::Monster(block) = library.get(&key)?.body()? {
        Some(as_text(&library.with_spells(&block)))
    } else {
        None
    }
}

fn draw_standard_text(_: &mut Page, edition: usize, name: String) -> Option<Sheet> {
    let edition = *Edition::ALL.get(edition)?;
    let waiting = content::awaited(File::Monsters(edition)).map(|it| Sheet::new(&name, vec![it]));
    waiting.or_else(|| shared().monsters(edition).iter().find(|it| it.name == name).map(as_text))
}
