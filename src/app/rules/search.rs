//! One search over rules, tools, items, spells, monsters, features and gods.

use super::reference;
use crate::app::actions::{stat_block, using};
use crate::app::gear::loot::{self, Destination};
use crate::app::kit::library;
use crate::app::kit::{Page, Sheet, go, open, run, sheets};
use crate::app::library::screen::lines as library_lines;
use crate::app::widgets::{
    act, announced, block, button, button_for, card, entry, entry_list, group, nothing, quiet,
};
use crate::browser::address_bar;
use houserules::campaign::Character;
use houserules::campaign::fight::Foes;
use houserules::content::{File, bestiary, catalog, shared};
use houserules::engine::{Rule, World};
use houserules::rules::combat::monsters::AddMonsters;
use houserules::rules::gear::handling::AddWare;
use houserules::rules::gear::stash::Hoard;
use houserules::rules::index::{Found, Index, Thing};
use houserules::rules::reference::equipment;
use houserules::text::keyed::{Keyed, same_word};
use houserules::text::words;
use leptos::prelude::{AnyView, set_timeout};
use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

sheets! {
    give(key: String) = "give" => draw_give;
}

/// Of the best two kinds of thing, and then of each of the others.
const MOST_OF_A_KIND: [usize; 2] = [6, 3];

/// An index, with the campaign that it was made from and which files had arrived.
type Kept = (Rc<Index>, World, [bool; 2]);

thread_local! {
    /// Kept between keystrokes, since making it takes far longer than searching it.
    static INDEX: RefCell<Option<Kept>> = RefCell::default();
}

fn index(world: &World) -> Rc<Index> {
    let files = [File::Spells, File::Monsters]
        .map(|file| shared().text(file(world.rulebook.edition())).is_some());
    let is_fresh = |(_, old, had): &Kept| {
        old.rulebook == world.rulebook
            && (old.units, old.is_player) == (world.units, world.is_player)
            && *had == files
    };
    let make = || (Rc::new(Index::new(world)), world.clone(), files);
    let kept = INDEX.take().filter(is_fresh).unwrap_or_else(make);
    INDEX.set(Some(kept.clone()));
    kept.0
}

/// Makes the index once the screen has been painted, so that the first keystroke need not.
pub fn get_ready(page: &Page) {
    let world = page.world.clone();
    set_timeout(move || _ = index(&world), Duration::from_millis(50));
}

/// A rule of the table's own has no id, and is read by searching for its name.
fn rule_line(page: &Page, name: &str, chapter: &str, rule: Option<&Rule>) -> AnyView {
    let read =
        page.setter(&[("q", rule.is_none().then_some(name)), ("rule", rule.map(|it| it.id))]);
    entry(name, chapter, vec![button_for("Read", name, read)])
}

fn read_monster(name: &str) -> AnyView {
    button_for("Read", name, go(format!("#/monster?name={}", address_bar::encode(name))))
}

fn line(page: &Page, thing: &Thing) -> AnyView {
    let world = &page.world;
    match *thing {
        Thing::Rule(ref it) => rule_line(page, &it.name, it.chapter().label(), it.rule),
        Thing::SwitchedOff(rule) => rule_line(page, rule.name, rule.chapter.label(), Some(rule)),
        Thing::Card(it) => {
            let see = reference::offers(page, "gallery")
                .then(|| button_for("See", &it.name, go(format!("#/gallery?q={}", it.id))));
            entry(&it.name, &it.line, Vec::from_iter(see))
        }

        Thing::Tool { route, title, about } => {
            let open = reference::offers(page, route)
                .then(|| button_for("Open", title, go(format!("#/{route}"))));
            entry(title, about, Vec::from_iter(open))
        }
        Thing::Item(ware) => {
            let (item, weight) = (ware.item(ware.bundle), world.units.weight(ware.weight));
            let facts = format!("{}, {weight}. {}", ware.price, equipment::facts(world, &item));
            let give = world
                .party()
                .next()
                .filter(|_| !page.is_preview)
                .map(|_| button_for("Give", ware.name, open(give(ware.key.clone()))));
            entry(&item.counted(), facts.trim_end(), Vec::from_iter(give))
        }
        Thing::Monster(it) => {
            let add = (!page.is_preview && !world.is_player).then(|| {
                button_for(
                    "Add to the fight",
                    &it.name,
                    act(move || {
                        run(AddMonsters::standard(Foes::new(it.monster(), 1, true), false))()
                    }),
                )
            });
            entry(
                &it.name,
                &it.summary(),
                add.into_iter().chain([read_monster(&it.name)]).collect(),
            )
        }
        Thing::Trait(it, owner) => {
            let text = bestiary::common_trait(&it.name).map_or(it.text.clone(), |it| it.text);
            entry(
                &it.name,
                &format!("As the {} has it. {text}", owner.name),
                vec![read_monster(&owner.name)],
            )
        }
        Thing::Spell(ref it) => {
            let read = button_for(
                "Read",
                &it.name,
                go(stat_block::spell_address(&it.name, it.level, world)),
            );
            entry(
                &it.name,
                &format!(
                    "{}. {}",
                    if it.level == 0 { "Cantrip".into() } else { using::level_name(it.level) },
                    it.text
                ),
                vec![read],
            )
        }
        Thing::Feature(it) => {
            let from = it
                .class
                .map_or("Weapon mastery".into(), |class| format!("{} {}", class.label(), it.from));
            entry(&it.activity.name, &format!("{from}. {}", it.activity.text), Vec::new())
        }
        Thing::MagicItem(it) => {
            let to = Destination::Hoard(Hoard::Stash);
            let stash = (!page.is_preview && !world.is_player).then(|| {
                button_for("Add to the stash", &it.activity.name, loot::adding(it, 1, to))
            });
            entry(
                &it.activity.name,
                &format!("{}. {}", it.rarity.label(), it.activity.text),
                Vec::from_iter(stash),
            )
        }
        Thing::God(god) => entry(god.name, &god.summary(), Vec::new()),
    }
}

fn draw_give(page: &mut Page, key: String) -> Option<Sheet> {
    let ware = catalog::WARES.iter().find(|it| it.key == key)?;
    let paying = page.switch("paying", "Pay the list price", false);
    let to = |it: &Character| {
        button(
            it.name(),
            run(AddWare { who: it.id, ware, quantity: ware.bundle, inside: None, paying }),
        )
    };
    let takers = group("row", "To", page.world.party().map(to).collect());
    Some(Sheet::new(ware.name, vec![page.fields("fields"), takers]))
}

fn tally(found: &Found, kept: usize) -> String {
    let total: usize = found.groups.iter().map(|it| it.in_full.len() + it.listed.len()).sum();
    let results = words::count((total + kept) as i64, "result");
    match found.unknown.join("” or “") {
        _ if total + kept == 0 => "Nothing matches that.".into(),
        unknown if unknown.is_empty() || kept > 0 => results,
        unknown => format!("{results}. Nothing mentions “{unknown}”."),
    }
}

pub fn results(page: &Page, typed: &str) -> Vec<AnyView> {
    let index = index(&page.world);
    let found = index.find(typed);
    let library = library::get();
    let kept = if typed.len() > 2 && !page.world.is_player {
        // Typos are slow to look for, and a word that the reference knows is none.
        if found.unknown.is_empty() {
            library.find_as_typed(typed, &|_| true)
        } else {
            library.find(typed, &|_| true)
        }
    } else {
        Vec::new()
    };
    let mut parts = vec![announced(quiet(&tally(&found, kept.len())))];
    // It leads when it has the very name, or when the rest lack one of the words.
    let leads =
        kept.first().is_some_and(|it| !found.unknown.is_empty() || same_word(&it.name, typed));
    let mut theirs = (!kept.is_empty())
        .then(|| card("Your library", library_lines(&kept, MOST_OF_A_KIND[usize::from(!leads)])));
    parts.extend(theirs.take_if(|_| leads));
    // A letter or two begin something of every kind.
    let kinds = if typed.len() > 2 { usize::MAX } else { 1 };
    for (place, group) in found.groups.iter().enumerate().take(kinds) {
        let most = MOST_OF_A_KIND[usize::from(place > 1)];
        parts.extend(group.in_full.iter().map(|it| reference::article(page, it)));
        let Some(first) = group.listed.first() else { continue };
        let lines = group.listed.iter().take(most).map(|it| line(page, it));
        let more = match group.listed.len().saturating_sub(most) {
            0 => nothing(),
            more => quiet(&format!("And {more} more. Type on to narrow it.")),
        };
        let list = card(first.heading(), vec![entry_list(lines.collect()), more]);
        parts.push(block(if parts.len() > 2 { "far" } else { "" }, vec![list]));
    }
    parts.extend(theirs);
    parts
}
