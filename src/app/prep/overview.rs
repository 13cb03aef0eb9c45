//! The adventure: what is up next, and all of it in order.

use super::part_editor;
use super::piece;
use crate::app::fight::encounter;
use crate::app::journal::entries;
use crate::app::journal::notes;
use crate::app::kit::{Page, ReportKind, Sheet, content, open, run, run_quietly, sheets, store};
use crate::app::party::{
    self,
    welcome::{self, Start},
};
use crate::app::widgets::{
    Handler, Icon, act, block, button, button_for, card, file_button, group, heading, icon,
    link_button, nothing, numbered, paragraph, primary, provided, quiet, rich_button, row, section,
    span, styled_button, styled_item, text, tile, title, toggle, unless,
};
use crate::browser::{files, focus};
use houserules::campaign::adventure::PartKind;
use houserules::content::File;
use houserules::engine::World;
use houserules::exchange::adventure_file;
use houserules::game::{PlannedId, limits};
use houserules::rules::party::adventure::{
    self, AddAdventure, Adventure, ChangeRunningOrder, NameAdventure, OrderChange, Piece,
};
use houserules::rules::party::prep::NextTable;
use houserules::rules::party::sample::AddSampleParty;
use houserules::text::keyed::Keyed;
use leptos::prelude::AnyView;

sheets! {
    next_table() = "next-table" => draw_next_table;
    name() = "name-adventure" => draw_name;
}

/// The input that names the piece that is open, in place of the one that is up next.
pub const AT: &str = "at";

/// The question of rules is answered where it is asked, and leads nowhere else.
fn begin(start: Start) -> Option<Handler> {
    party::overview::begin(match start {
        Start::FromTheBook(preset) => Start::BorrowedRules(preset),
        other => other,
    })
}

pub fn screen(page: &mut Page) -> Vec<AnyView> {
    let (world, order) = (&page.world, adventure::running_order(&page.world));
    if welcome::is_undecided(page) && order.is_empty() {
        return vec![title("Prep", vec![]), welcome::question(begin)];
    }
    let opened =
        page.id(AT).and_then(|id| Piece::find(world, id)).or_else(|| adventure::up_next(world));
    let main = match &opened {
        Some(piece) => piece::card(page, piece),
        None if order.is_empty() => offer(world),
        None => the_end(),
    };
    let line = |&(id, is_played): &(PlannedId, bool)| {
        let is_open = opened.as_ref().is_some_and(|it| it.id() == id);
        Some(line(page, &Piece::find(world, id)?, is_played, is_open))
    };
    let mut adding = Vec::from_iter(
        PartKind::ALL.iter().map(|&it| button(it.label(), open(part_editor::add(it)))),
    );
    adding.extend([
        link_button("Fight", "#/encounter"),
        link_button("Skill challenge", "#/challenge"),
    ]);
    let lines = numbered("running-order", order.iter().filter_map(line).collect());
    let beside = vec![
        card("Running order", vec![lines, group("row lesser", "Add", adding)]),
        card("DM's notes", notes::parts(world, None)),
    ];
    let heading = if world.adventure.is_empty() { "Prep" } else { &world.adventure };
    vec![
        title(heading, vec![]),
        provided(world.characters.is_empty() && !order.is_empty(), || who_plays(world)),
        block("adventure", vec![main, block("stack", beside)]),
        block("row lesser", files(world, order.is_empty())),
        unless(order.is_empty(), || {
            quiet(
                "An adventure's file has the running order and each piece's notes, but not your DM's notes.",
            )
        }),
        block(
            "tiles",
            vec![
                tile(Icon::Party, "Character cards", "One for each character, to print", "#/cards"),
                tile(
                    Icon::Share,
                    "The rules as a code",
                    "Players scan it to join",
                    "#/share?who=rules",
                ),
                tile(Icon::Rules, "Handout", "The house rules, to print", "#/handout"),
            ],
        ),
    ]
}

fn line(page: &Page, piece: &Piece, is_played: bool, is_open: bool) -> AnyView {
    let (id, name) = (piece.id(), piece.name());
    let tick = vec![icon(Icon::Tick), span("unseen", &format!("Played: {name}"))];
    let tick = toggle(
        "icon-button played",
        tick,
        is_played,
        run_quietly(ChangeRunningOrder { id, change: OrderChange::Tick }),
    );
    let show = page.setter(&[(AT, Some(&id.to_string()))]);
    let show = act(move || {
        show();
        focus::reveal(".piece h2");
    });
    let label = vec![span("name", name), text(" "), span("quiet", piece.kind())];
    let start = matches!(piece, Piece::Fight(_))
        .then(|| button_for("Run", name, encounter::start(id.as_prepared())));
    styled_item(
        if is_open { "open" } else { "" },
        vec![tick, rich_button("label", label, show), start.unwrap_or_else(nothing)],
    )
}

fn add_the_sample(world: &World, class: &'static str) -> AnyView {
    let edition = world.rulebook.edition();
    let add = act(move || {
        let adventure = adventure_file::sample(edition);
        adventure.into_iter().for_each(|adventure| run_quietly(AddAdventure { adventure })());
    });
    content::awaited(File::Monsters(edition))
        .unwrap_or_else(|| styled_button(class, "Load the sample adventure", add))
}

fn offer(world: &World) -> AnyView {
    let words = "Keep an adventure here: scenes to read aloud, people, fights, challenges, traps and loot, \
        in one order. To see how it plays, try The Bell at Low Water, a short one for level 3.";
    section(
        "result",
        vec![
            heading("Your adventure"),
            paragraph(words),
            row(vec![add_the_sample(world, "button primary")]),
        ],
    )
}

fn the_end() -> AnyView {
    let recap = primary("Read the recap", open(entries::recap()));
    section("result piece", vec![heading("All of it is played"), row(vec![recap])])
}

fn who_plays(world: &World) -> AnyView {
    let mut ways = welcome::ways_to_add(world);
    ways.insert(1, button("Sample party", run_quietly(AddSampleParty)));
    let note = quiet("Players who keep their own sheets need only be named.");
    card("Who is playing?", vec![note, row(ways)])
}

fn take_file(file: Result<String, String>) {
    match file.and_then(|text| adventure_file::read(&text).map_err(|it| it.to_string())) {
        Ok(adventure) => run(AddAdventure { adventure })(),
        Err(cause) => {
            store().tell(ReportKind::Refused, format!("That file was not opened. {cause}"), vec![])
        }
    }
}

fn files(world: &World, is_empty: bool) -> Vec<AnyView> {
    let mut buttons = vec![file_button("Open an adventure's file", take_file)];
    if !is_empty {
        let export = act(|| {
            let world = store().world_now();
            let name = if world.adventure.is_empty() { &world.name } else { &world.adventure };
            files::download(
                &format!("{name}.adventure.json"),
                &adventure_file::write(&Adventure::of(&world)),
            );
        });
        buttons.extend([button("Export the adventure", export), button("Name it", open(name()))]);
        buttons.extend(world.parts.is_empty().then(|| add_the_sample(world, "button")));
    }
    buttons.push(button("Reset for the next table", open(next_table())));
    buttons
}

fn draw_name(page: &mut Page) -> Option<Sheet> {
    let title = page.text("title", "Title", &page.world.adventure.clone(), limits::NAME_LENGTH);
    Some(
        page.sheet("The adventure", "fields type-first")
            .action("Save", run(NameAdventure { title })),
    )
}

fn draw_next_table(page: &mut Page) -> Option<Sheet> {
    let keeps_characters = page.switch("keep", "Keep the characters, healed and rested", true);
    let body = vec![
        paragraph(
            "The clock, the fight, the journey, the stash and every tally start afresh. Your \
             rules, notes, journal and all that you prepared stay.",
        ),
        page.fields("fields"),
        quiet(
            "Characters keep their gear and XP as they stand. To start each table from the very \
             same sheets, duplicate the campaign in Settings before the first.",
        ),
    ];
    let sheet = Sheet::new("Reset for the next table", body);
    Some(sheet.action("Reset", run(NextTable { keeps_characters })))
}
