//! The rulebook editor: presets and saved rulebooks, topics, the table's own rules, and what differs.

use super::{numbers, reference, rulebooks};
use crate::app::homebrew;
use crate::app::kit::{Page, choices, open, run, store};
use crate::app::widgets::{
    Icon, act, block, button, button_for, card, entry, entry_list, file_button, heading,
    icon_button, labeled, link_button, nothing, paragraph, primary, quiet, rich_button, row, span,
    styled, switch, text, tile, title, toggle, unless,
};
use houserules::engine::{Rule, World};
use houserules::game::Units;
use houserules::game::language::OwnRule;
use houserules::rulebook::{Preset, Rulebook};
use houserules::rules::gallery::{self, Card};
use houserules::rules::index::subjects;
use houserules::rules::own::editing::SaveTable;
use houserules::rules::party::choices::Choose;
use houserules::rules::party::presets::SwitchPreset;
use houserules::rules::{self, comparison, tables};
use houserules::text::keyed::Keyed;
use houserules::text::search::{Query, plain};
use leptos::prelude::{AnyView, Read};

houserules::keyed! {
    enum Part {
        Start = "start" "Start",
        Topics = "topics" "Topics",
        Own = "own" "Your own",
        Changes = "changes" "Changes",
    }
}

pub fn screen(page: &mut Page) -> Vec<AnyView> {
    let world = page.world.clone();
    let book = &world.rulebook;
    let part = Part::ALL[page.pick("part", &book.name(), &choices(Part::NAMES), 0)];
    let mut parts =
        vec![title("Rulebook", vec![link_button("Handout", "#/handout")]), page.fields("fields")];
    parts.extend(match part {
        Part::Start => start(book),
        Part::Topics => topics(page, book),
        Part::Own => own_rules(book),
        Part::Changes => changes(&world),
    });
    parts
}

fn start(book: &Rulebook) -> Vec<AnyView> {
    let preset = |&preset: &Preset| {
        let label = preset_label(preset);
        // A second tap on the preset in use must not wipe the changes made to it.
        let is_used = preset == book.preset;
        toggle(
            "preset",
            label,
            is_used,
            if is_used { act(|| ()) } else { run(SwitchPreset { preset }) },
        )
    };
    let mut saved = Vec::new();
    for (name, stored) in store().session.read().library.rulebooks() {
        let (detail, mut buttons) = match stored {
            Ok(stored) if stored == *book => ("In use".into(), Vec::new()),
            Ok(stored) => (
                format!("Based on {}", stored.preset.label()),
                vec![button_for("Use", &name, run(Choose::Rulebook(stored)))],
            ),
            Err(cause) => (cause.to_string(), Vec::new()),
        };
        buttons.push(icon_button(
            Icon::Close,
            &format!("Delete {name}"),
            Some(rulebooks::forget(name.clone())),
        ));
        saved.push(entry(&name, &detail, buttons));
    }
    vec![
        block("tiles", vec![reference::gallery_tile()]),
        quiet("Picking another preset drops your changes, but keeps the rules that you wrote."),
        labeled("presets", "Preset", Preset::ALL.iter().map(preset).collect()),
        card(
            "Your rulebooks",
            vec![
                quiet("A saved rulebook can be used in any campaign on this device."),
                entry_list(saved),
                row(vec![
                    button("Name and save", open(rulebooks::save_sheet())),
                    button("Export", act(rulebooks::export)),
                    file_button("Import", rulebooks::import),
                ]),
            ],
        ),
    ]
}

fn topics(page: &mut Page, book: &Rulebook) -> Vec<AnyView> {
    let query = Query::new(&page.search("q", "Find a topic"));
    let mut rules = rules::by_chapter();
    rules.retain(|rule| {
        let labels: Vec<&str> = rule.all_settings().map(|setting| setting.label).collect();

        let cards: String = cards_of(rule).map(|it| format!(" {} {}", it.name, it.also)).collect();
        (rule.topic().is_some() || !numbers::adjustable(book, rule).is_empty())
            && query.finds(&plain(&format!(
                "{} {} {}{cards}",
                rule.name,
                labels.join(" "),
                subjects(rule.id)
            )))
    });
    let mut parts = vec![
        page.fields("fields"),
        block(
            "stack",
            comparison::clashes(book).into_iter().map(|clash| styled("warning", clash)).collect(),
        ),
    ];
    for chapter in rules.chunk_by(|one, next| one.chapter == next.chapter) {
        parts.push(card(
            chapter[0].chapter.label(),
            vec![block("topics", chapter.iter().map(|rule| topic(&page.world, rule)).collect())],
        ));
    }
    parts.extend(rules.is_empty().then(|| quiet("No topic matches that.")));
    parts
}

fn cards_of(rule: &Rule) -> impl Iterator<Item = &'static Card> {
    gallery::all().iter().filter(|it| it.rule == rule.id)
}

/// What it does now, or would do if it were on.
fn gist(world: &World, rule: &'static Rule) -> String {
    let book = &world.rulebook;
    let is_its_switch = |card: &Card| {
        rule.topic().is_some_and(|topic| {
            !topic.is_choice() && card.settings().any(|it| it.0.key == topic.key)
        })
    };
    let card = cards_of(rule)
        .find(|it| (it.is_in_play(book) || is_its_switch(it)) && !it.is_changed(book));
    let passages =
        || rule.passages.iter().filter(|it| it.applies(book)).map(|it| it.written_for(world));
    let example = || Some((rule.example)(world)).filter(|it| !it.is_empty() && !rule.is_on(book));
    let first =
        || passages().next().map(|it| it.split_inclusive(". ").next().unwrap_or_default().into());
    card.map(|it| it.line.clone()).or_else(example).or_else(first).unwrap_or_default()
}

fn topic(world: &World, rule: &'static Rule) -> AnyView {
    let book = &world.rulebook;
    let control = match rule.topic() {
        Some(setting) if setting.is_choice() => {
            let label = vec![
                span("", setting.label),
                text(" "),
                span("chosen", &setting.show(book.number(setting), Units::Imperial)),
            ];
            rich_button("rival", label, open(numbers::rivals(rule)))
        }
        Some(setting) => switch(
            setting.label,
            book.is_on(setting),
            run(Choose::Settings(vec![(setting, (!book.is_on(setting)).into())])),
        ),
        None => span("", rule.name),
    };
    let numbers = match numbers::adjustable(book, rule).is_empty() {
        true => nothing(),
        false => icon_button(
            Icon::Settings,
            &format!("Numbers for {}", rule.name),
            Some(open(numbers::sheet(rule))),
        ),
    };
    block("topic", vec![control, numbers, quiet(&gist(world, rule))])
}

fn own_rules(book: &Rulebook) -> Vec<AnyView> {
    let written = |(index, rule): (usize, &OwnRule)| {
        tile(
            Icon::Quill,
            &rule.name,
            if rule.off { "Switched off" } else { "In play" },
            &format!("#/own-rule?number={}", index + 1),
        )
    };

    let in_play = tables::BUILT_IN.into_iter().filter(|table| (table.in_play)(book));
    let table = |table: &tables::BuiltIn| {
        tile(
            Icon::Dice,
            &table.current(book).name,
            if table.edited(book).is_some() { "Changed" } else { "As it came" },
            &format!("#/roll-table?key={}", table.key),
        )
    };
    let built_in: Vec<AnyView> = in_play.map(table).collect();
    vec![
        block("tiles", book.own.iter().enumerate().map(written).collect()),
        card(
            "A rule of your own",
            vec![
                paragraph(
                    "It can be plain text, or have trackers, conditions, roll tables and triggers \
                     that run like any other rule.",
                ),
                row(vec![
                    primary("New rule", open(homebrew::rule::about(None))),
                    link_button("Start from the gallery", "#/gallery"),
                ]),
            ],
        ),
        unless(built_in.is_empty(), || heading("Roll tables in play")),
        block("tiles", built_in),
    ]
}

fn changes(world: &World) -> Vec<AnyView> {
    let (book, mut entries) = (&world.rulebook, Vec::new());
    for (rule, setting) in comparison::departures(book) {
        let usual = setting.in_preset(book.preset);
        let (now, was) = (book.shown(setting, world.units), setting.show(usual, world.units));
        let name = if setting.label == rule.name {
            rule.name.into()
        } else {
            format!("{}: {}", rule.name, setting.label)
        };
        entries.push(entry(
            &name,
            &format!("{now}, instead of {was}"),
            vec![button_for("Reset", &name, run(Choose::Settings(vec![(setting, usual)])))],
        ));
    }
    for (key, ruling) in &book.rulings {
        entries.push(entry(
            "Your ruling",
            ruling,
            vec![button_for(
                "Reset",
                ruling,
                run(Choose::Ruling(key.clone(), String::new(), Vec::new())),
            )],
        ));
    }
    for (built_in, table) in
        tables::BUILT_IN.into_iter().filter_map(|it| Some((it, it.edited(book)?)))
    {
        entries.push(entry(
            &table.name,
            "The table is changed",
            vec![button_for("Reset", &table.name, run(SaveTable { built_in, table: None }))],
        ));
    }
    let preset = book.preset.label();
    // A number of a variant that is not in use is not listed, but a reset still clears it.
    let mut plain = Rulebook::of(book.preset);
    plain.own = book.own.clone();
    let reset = button(&format!("Reset to {preset}"), run(SwitchPreset { preset: book.preset }));
    let body = vec![
        if entries.is_empty() { quiet("Nothing in play differs.") } else { entry_list(entries) },
        unless(*book == plain, || row(vec![reset])),
    ];
    vec![card(&format!("Against {preset}"), body)]
}

pub fn preset_label(preset: Preset) -> Vec<AnyView> {
    vec![span("name", preset.label()), text(" "), span("quiet", preset.summary())]
}
