//! Standard magic items, and loot for the stash or for a fight.

use super::{gear_list, shop};
use crate::app::kit::{
    Page, Sheet, Subject, Then, leaving, open, run, run_and_stay, run_then, sheets, store,
};
use crate::app::widgets::{
    Handler, Icon, button, button_for, entry, entry_list, group, icon, item_list, list_item,
    primary, rich_button, row, span, styled, text,
};
use houserules::campaign::inventory::{Item, ItemKind};
use houserules::content::{MagicItem, catalog, shared};
use houserules::exchange::import::list;
use houserules::game::{CreatureId, ItemId, limits};
use houserules::rules::gear::handling::AddItem;
use houserules::rules::gear::stash::{AddLoot, Hoard, RemoveLoot};
use houserules::text::keyed::Keyed;
use houserules::text::search::matches;
use leptos::prelude::AnyView;

sheets! {
    made_from(key: String, count: i32, to: Destination) = "made-from" => draw_made_from;
    pub sheet(hoard: Hoard) = "loot" => draw;
}

const MOST_SHOWN: usize = 12;

/// Where a new item goes.
#[derive(Clone, Copy)]
pub enum Destination {
    /// Perhaps in a container.
    Carried(CreatureId, Option<ItemId>),
    Hoard(Hoard),
}

impl Destination {
    pub fn add(self, item: Item, afterward: Vec<Then>) -> Handler {
        match self {
            Self::Carried(who, inside) => {
                run_then(AddItem { who, item: Item { inside, ..item } }, afterward)
            }
            Self::Hoard(hoard) => run_then(AddLoot::one(hoard, item), afterward),
        }
    }
}

impl Subject for Destination {
    fn write(&self) -> String {
        match self {
            Self::Carried(who, inside) => format!("{who}-{}", inside.write()),
            Self::Hoard(hoard) => hoard.write(),
        }
    }

    fn read(text: &str) -> Option<Self> {
        Some(match text.split_once('-') {
            Some((who, inside)) => Self::Carried(Subject::read(who)?, Subject::read(inside)?),
            None => Self::Hoard(Subject::read(text)?),
        })
    }
}

impl Subject for Hoard {
    fn write(&self) -> String {
        match self {
            Self::Stash => "stash".into(),
            Self::Fight => "fight".into(),
            Self::Part(id) => id.write(),
        }
    }

    fn read(text: &str) -> Option<Self> {
        match text {
            "stash" => Some(Self::Stash),
            "fight" => Some(Self::Fight),
            id => Subject::read(id).map(Self::Part),
        }
    }
}

fn line(name: &str, note: &str, action: Handler) -> AnyView {
    list_item(vec![rich_button(
        "item",
        vec![icon(Icon::Plus), span("label", name), text(" "), span("note", note)],
        action,
    )])
}

/// One that comes in kinds, or may be any weapon or armor, first asks which.
pub fn adding(standard: &MagicItem, quantity: i32, to: Destination) -> Handler {
    match standard.bases().is_empty() && standard.kinds.is_empty() {
        true => to.add(Item { quantity, ..standard.item(None) }, Vec::new()),
        false => open(made_from(standard.activity.key.clone(), quantity, to)),
    }
}

fn draw_made_from(page: &mut Page, key: String, quantity: i32, to: Destination) -> Option<Sheet> {
    let standard = shared().item_in(page.world.rulebook.edition(), &key)?;
    let kind = super::magic_items::kind_field(page, standard, "");
    let add = |ware| {
        to.add(Item { quantity, ..standard.item_of_kind(ware, kind) }, vec![Then::CloseSheet])
    };
    let bases =
        Vec::from_iter(standard.bases().into_iter().map(|it| button(it.name, add(Some(it)))));
    let bases = if bases.is_empty() {
        row(vec![primary("Add", add(None))])
    } else {
        group("row", "Made from", bases)
    };
    let body = vec![styled("prose", &standard.activity.text), page.fields("fields"), bases];
    let outer = match to {
        Destination::Carried(who, _) => shop::sheet(who),
        Destination::Hoard(hoard) => sheet(hoard),
    };
    Some(Sheet::new(&standard.activity.name, body).inside(outer))
}

/// Those that match, once something has been typed.
pub fn magic_items(query: &str, quantity: i32, to: Destination) -> AnyView {
    let found = shared()
        .items()
        .iter()
        .filter(|it| !query.trim().is_empty() && matches(query, &it.activity.name));
    // The few that are sold as equipment are listed there.
    let found = found.filter(|it| catalog::find(&it.activity.name).is_none());
    let edition = store().world().rulebook.edition();
    let found = found.filter_map(|it| shared().item_in(edition, &it.activity.key));
    item_list(
        found
            .take(MOST_SHOWN)
            .map(|it| line(&it.activity.name, it.rarity.label(), adding(it, quantity, to)))
            .collect(),
    )
}

fn draw(page: &mut Page, hoard: Hoard) -> Option<Sheet> {
    let query = page.search("q", "Search equipment and magic items");
    let search = page.fields("fields type-first");
    let to = Destination::Hoard(hoard);
    let wares = catalog::search(&query)
        .into_iter()
        .filter(|it| !query.trim().is_empty() && it.kind != ItemKind::Pack);
    let wares = wares
        .take(MOST_SHOWN)
        .map(|it| line(it.name, &it.price.to_string(), to.add(it.item(it.bundle), Vec::new())))
        .collect();
    let pasted =
        page.text("list", "Or a list, such as “120 gp” and “2x Dagger”", "", limits::NOTES_LENGTH);
    let readings = list::read(&pasted, page.world.units).unwrap_or_else(|cause| {
        page.complain("The list", &cause);
        Vec::new()
    });
    let prepared = hoard.prepared(&page.world).into_iter().flat_map(|it| it.contents(None));
    let taking_out = |it: &Item| {
        entry(
            &it.counted(),
            "",
            vec![button_for("Remove", &it.name, run_and_stay(RemoveLoot { hoard, item: it.id }))],
        )
    };
    let prepared = entry_list(prepared.map(taking_out).collect());
    let body = vec![
        search,
        magic_items(&query, 1, to),
        item_list(wares),
        page.fields("fields"),
        gear_list::understood(&readings, page.world.units),
        prepared,
    ];
    let sheet = Sheet::new(&format!("Add to {}", hoard.label()), body);
    Some(match list::gathered(&readings) {
        Ok(loot) if !loot.items.is_empty() => {
            sheet.action("Add the list", run(AddLoot { hoard, loot }))
        }
        _ => sheet.other("Done", leaving()),
    })
}
