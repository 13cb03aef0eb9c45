//! Adding to a fight: standard monsters, the DM's own and the library's, a bare name, prepared foes and characters.

use super::{difficulty, monster};
use crate::app::fight::monster::Kept;
use crate::app::kit::{
    Choice, Page, Sheet, content, go, leaving, library, open, open_with, run, run_then, sheets,
};
use crate::app::widgets::{
    Handler, Icon, act, button, button_for, disclosure, icon, item_list, nothing, quiet,
    rich_button, row, span, styled_item, text,
};
use crate::browser::focus;
use houserules::campaign::fight::Foes;
use houserules::campaign::monster::xp_for;
use houserules::content::bestiary::{self, Wanted};
use houserules::content::{File, shared};
use houserules::game::{CreatureType, limits};
use houserules::rules::combat::monsters::AddMonsters;
use houserules::rules::combat::prepared::SetUpPrepared;
use houserules::rules::combat::setup::JoinFight;
use houserules::text::keyed::Keyed;
use houserules::text::search::matches;
use houserules::text::words;
use leptos::prelude::AnyView;
use std::rc::Rc;

sheets! {
    pub sheet() = "add-monsters" => draw;
    improvise(count: i32, grouped: bool) = "improvise" => draw_improvise;
}

const MOST_SHOWN: usize = 25;
const FEW: usize = 3;

/// Something that a tap would add.
struct Offer {
    name: String,
    /// With how many of them.
    label: String,
    note: String,
    add: Handler,
    edit: Option<Handler>,
}

impl Offer {
    fn new(name: &str, count: i32, note: &str, add: Handler) -> Self {
        let label = if count == 1 { name.into() } else { format!("{name} ×{count}") };
        Self { name: name.into(), label, note: note.into(), add, edit: None }
    }

    fn line(&self) -> AnyView {
        let label =
            vec![icon(Icon::Plus), span("label", &self.label), text(" "), span("note", &self.note)];
        let mut parts = vec![rich_button("item", label, self.add.clone())];
        parts.extend(self.edit.clone().map(|edit| button_for("Edit", &self.name, edit)));
        styled_item("item-line", parts)
    }
}

/// Whether a monster of this rating and type, which casts spells or does not, is to be shown.
fn filter(page: &mut Page) -> impl Fn(&str, CreatureType, bool) -> bool + use<> {
    let ratings = ["0", "1/8", "1/4", "1/2"]
        .map(String::from)
        .into_iter()
        .chain((1..=30).map(|it: i32| it.to_string()));
    let ratings: Vec<Choice> = ratings.map(|it| (it.clone(), it)).collect();
    let [least, most] = [("least", "CR from", 0), ("most", "CR up to", ratings.len() - 1)]
        .map(|(key, label, usual)| xp_for(&ratings[page.pick(key, label, &ratings, usual)].0));
    let wanted = page.optional_choice::<CreatureType>("type", "Type", "Any", None);
    let casters = page.switch("casts", "Casts spells", false);
    move |rating, kind, casts| {
        (least.min(most)..=most.max(least)).contains(&xp_for(rating).or(xp_for("0")))
            && wanted.is_none_or(|it| it == kind)
            && (casts || !casters)
    }
}

fn draw(page: &mut Page) -> Option<Sheet> {
    let world = page.world.clone();
    let typed = page.search("q", "Search, such as “4 goblins” or “undead cr 2”");
    let wanted = Wanted::read(&typed);
    let query = wanted.name.as_str();
    let search = page.fields("fields type-first");
    let passes = filter(page);
    let filters = disclosure("Filter by CR, type and spells", vec![page.fields("fields")]);
    let count = page.whole("count", "How many", (1, limits::MONSTERS as i32), 1);
    let count = wanted.count.unwrap_or(count);
    let grouped = page.switch("grouped", "One turn for the group", true);
    let rolls_hp = page.switch("roll", "Roll their HP", false);
    let options = disclosure("Number, grouping and HP", vec![page.fields("fields")]);
    let foes = move |monster| Foes::new(monster, count, grouped);
    let added = vec![page.then_set(&[("q", None), ("count", None)])];

    let mut offers = Vec::new();
    if let Some(fight) = world.fight.as_ref().filter(|_| wanted.is_bare()) {
        for absent in
            world.party().filter(|it| fight.place_of(it.id).is_none() && matches(query, it.name()))
        {
            let join = run_then(JoinFight { who: absent.id }, added.clone());
            offers.push(Offer::new(absent.name(), 1, "Character", join));
        }
        for (id, name) in world.prepared.iter().map(|it| (it.id, &it.scene.name)) {
            if *name != fight.scene.name && matches(query, name) {
                offers.push(Offer::new(name, 1, "Prepared fight", run(SetUpPrepared { id })));
            }
        }
    }
    for own in world.own_monsters.iter() {
        let block = own.monster.as_deref();
        let casts = own.profile.activities.iter().any(|it| !it.casts.is_empty());
        if block.is_some_and(|it| {
            wanted.fits(own.name(), it.creature_type.key(), &it.challenge)
                && passes(&it.challenge, it.creature_type, casts)
        }) {
            let add = run_then(AddMonsters { foes: foes(own.clone()), rolls_hp }, added.clone());
            let note = format!("Yours, {} HP", own.profile.max_hp);
            let edit = Some(open(monster::editor(Kept::AmongOwn, Some(own.id))));
            offers.push(Offer { edit, ..Offer::new(own.name(), count, &note, page.guard(add)) });
        }
    }
    let edition = world.rulebook.edition();
    let mut found = wanted.among(shared().monsters(edition));
    found.retain(|it| passes(&it.cr, it.creature_type, it.casts_spells()));
    for listing in found.iter().take(MOST_SHOWN) {
        let add = run_then(AddMonsters::standard(foes(listing.monster()), rolls_hp), added.clone());
        offers.push(Offer::new(&listing.name, count, &listing.summary(), page.guard(add)));
    }
    let library = library::get();
    let mut kept = library.monsters(&wanted);
    kept.retain(|it| passes(&it.challenge, it.creature_type, it.casts_spells));
    for listing in kept.iter().take(MOST_SHOWN) {
        let (library, chosen, added) = (library.clone(), Rc::clone(listing), added.clone());
        // It is read only once it is tapped.
        let add = act(move || {
            library
                .monster(&chosen)
                .into_iter()
                .for_each(|it| run_then(AddMonsters::standard(foes(it), rolls_hp), added.clone())())
        });
        let note = format!("{}\n{}", listing.summary, listing.source);
        offers.push(Offer::new(&listing.name, count, &note, page.guard(add)));
    }
    let unlisted = [found.len(), kept.len()].map(|it| it.saturating_sub(MOST_SHOWN));
    let unlisted = unlisted[0] + unlisted[1] + offers.len().saturating_sub(MOST_SHOWN);
    offers.sort_by_cached_key(|it| wanted.distance(&it.name));
    let more = content::awaited(File::Monsters(edition)).unwrap_or_else(|| match unlisted {
        _ if offers.is_empty() => quiet("No monster matches that."),
        1.. => quiet(&format!("Search to find the other {}.", words::whole(unlisted as i64))),
        0 => nothing(),
    });
    let named = [("name", query.to_string())];
    let improvised = open_with(improvise(count, grouped), &named);
    let own = row(vec![
        button("Just a name and HP", improvised.clone()),
        button("Make your own", open_with(monster::editor(Kept::AmongOwn, None), &named)),
        button("Paste a stat block", go("#/import?sheet=paste".into())),
        button("Import files", go("#/import".into())),
    ]);
    let lines = offers.iter().take(MOST_SHOWN).map(Offer::line).collect();
    let body =
        vec![search, difficulty::panel(&world), filters, item_list(lines), more, own, options];
    let sheet = Sheet::new("Add to the fight", body);
    // Enter runs the first action, so while there is a search that is the top result.
    let sheet = match offers.first() {
        _ if typed.is_empty() => sheet,
        // "Dragon" means none of the forty, so Enter then only leads to the list.
        Some(first) if wanted.distance(&first.name) > 1 && offers.len() > FEW => {
            sheet.action("Pick from the list", act(|| focus::focus_first(&["dialog .item"])))
        }
        Some(first) => sheet.action(&format!("Add {}", first.label), first.add.clone()),
        None => sheet.action("Add it by name", improvised),
    };
    Some(sheet.other("Done", leaving()).without_draft())
}

fn draw_improvise(page: &mut Page, count: i32, grouped: bool) -> Option<Sheet> {
    let name = page.name("name", "Name", "");
    let mut monster =
        bestiary::improvised(&name, page.needed_whole("hp", "HP", (1, limits::HIT_POINTS)));
    monster.profile.armor_class = page.whole("ac", "AC", (0, limits::ARMOR_CLASS), 12);
    let count = page.whole("count", "How many", (1, limits::MONSTERS as i32), count);
    let add = AddMonsters { foes: Foes::new(monster, count, grouped), rolls_hp: false };
    let improvised = page.sheet("A name and HP", "fields three type-first").inside(sheet());
    Some(improvised.action("Add", run(add)))
}
