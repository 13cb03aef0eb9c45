//! House rules as cards, each added with a tap.

use super::numbers;
use crate::app::kit::{Page, open, run, run_quietly};
use crate::app::widgets::{
    announced, block, bullets, heading, link, link_button, link_for, list, paragraph, provided,
    quiet, rich_button, row, span, styled, styled_item, subheading, text, title, unless,
};
use houserules::engine::{Rule, World};
use houserules::rules::gallery::{self, Card, Pick};
use houserules::rules::language::describing::Describer;
use houserules::rules::{self, comparison};
use houserules::text::keyed::Keyed;
use houserules::text::words;
use leptos::prelude::AnyView;

/// For `with=`. Returns what each rule is called and does.
pub fn preview(world: &mut World, ids: &str) -> Result<Vec<(String, String)>, String> {
    let cards = gallery::cards(ids)?;
    cards.iter().for_each(|card| card.add_to(&mut world.rulebook));
    Ok(cards.iter().map(|card| (card.name.clone(), card.line.clone())).collect())
}

fn rule_of(card: &Card) -> Option<&'static Rule> {
    rules::ALL.iter().copied().find(|rule| rule.id == card.rule)
}

/// What it says now that the table has changed it.
fn as_changed(world: &World, card: &Card) -> Vec<String> {
    let book = &world.rulebook;
    if let Some(at) = card.place(book) {
        return Describer::new(world).rule(&book.own[at]);
    }
    let changes = comparison::departures(book).into_iter().filter(|(rule, _)| rule.id == card.rule);
    changes.map(|(_, it)| format!("{}: {}.", it.label, book.shown(it, world.units))).collect()
}

/// Where it can be changed, or before it is added, seen at work.
fn further(world: &World, card: &'static Card, is_in: bool) -> Vec<AnyView> {
    const PREVIEWING: [&str; 5] = ["encumbrance", "falling", "suffocation", "travel", "challenge"];
    let (book, rule, name) = (&world.rulebook, rule_of(card), &card.name);
    let visit = |label, address: String| link_for("button plain", label, name, &address);
    let with = if is_in { String::new() } else { format!("with={}", card.id) };
    let mut links = Vec::new();
    if let Some(at) = card.place(book).filter(|_| is_in) {
        links.push(visit("Edit", format!("#/own-rule?number={}", at + 1)));
    } else {
        links.push(visit(
            "Read",
            format!("#/rules?rule={}&{with}", rule.map_or(&*card.id, |it| it.id)),
        ));
    }
    if let Some(rule) = rule.filter(|rule| is_in && !numbers::adjustable(book, rule).is_empty()) {
        links.push(rich_button(
            "button plain",
            vec![text("Numbers"), span("unseen", &format!(" for {name}"))],
            open(numbers::sheet(rule)),
        ));
    }
    let tool = rule.and_then(|it| it.tool).filter(|it| PREVIEWING.contains(it));
    links.extend(tool.map(|route| visit("Try", format!("#/{route}?{with}"))));
    // What a rest is worth shows only in the next fight.
    let day = if rule.is_some_and(|it| it.chapter == houserules::engine::Chapter::Rest)
        || card.group == "Rests"
    {
        "&times=3"
    } else {
        ""
    };
    links.extend(
        card.fights.then(|| visit("Forecast", format!("#/forecast?compare={}{day}", card.id))),
    );
    links
}

fn draw(world: &World, card: &'static Card) -> AnyView {
    let (book, is_in) = (&world.rulebook, card.is_in_play(&world.rulebook));
    let rivals: Vec<String> =
        card.clashes(book).iter().map(|it| format!("“{}”", it.name)).collect();
    let pick = Pick { card, is_in: !is_in };
    let (class, label, action) = match (is_in, rivals.is_empty()) {
        (true, _) => ("button", "Remove", run(pick)),
        (_, true) => ("button tonal", "Add", run_quietly(pick)),
        _ => ("button tonal", "Swap in", run(pick)),
    };
    let badge = if card.is_a_house_rule(book) { "In play" } else { "Standard rule" };
    let name = vec![subheading(&card.name), provided(is_in, || span("badge good", badge))];
    let head = vec![
        row(name),
        rich_button(class, vec![text(label), span("unseen", &format!(" {}", card.name))], action),
    ];
    let words = match is_in && card.is_changed(book) {
        true => bullets("facts", &as_changed(world, card)),
        false => {
            block("stack tight", vec![paragraph(&card.line), styled("example", &card.example)])
        }
    };
    let clash = unless(rivals.is_empty(), || {
        styled("warning", &format!("Clashes with {}, and takes its place.", words::list(&rivals)))
    });
    styled_item(
        if is_in { "card offer picked" } else { "card offer" },
        vec![block("title", head), words, clash, row(further(world, card, is_in))],
    )
}

pub fn screen(page: &mut Page) -> Vec<AnyView> {
    let typed = page.search("q", "Find a rule, such as potions or gritty");
    let (world, found) = (page.world.clone(), gallery::search(&typed));
    let list =
        |cards: &[&'static Card]| list("offers", cards.iter().map(|it| draw(&world, it)).collect());
    let is_in = |card: &&Card| card.is_a_house_rule(&world.rulebook);
    let mut groups = Vec::new();
    if typed.is_empty() {
        let names: Vec<&str> =
            found.chunk_by(|one, next| one.group == next.group).map(|it| &*it[0].group).collect();
        let shown =
            page.among("show", "Show", &[&["Popular rules", "In play"], &names[..]].concat(), 0);
        let is_shown = |card: &&Card| match shown {
            0 => card.table.is_empty(),
            1 => is_in(card),
            _ => card.group == names[shown - 2],
        };
        let cards: Vec<&Card> = found.iter().copied().filter(is_shown).collect();
        groups.extend(
            cards
                .chunk_by(|one, next| one.group == next.group)
                .flat_map(|it| [heading(&it[0].group), list(it)]),
        );
    } else if !found.is_empty() {
        groups.extend([heading(&words::count(found.len() as i64, "rule")), list(&found)]);
    }
    if groups.is_empty() {
        groups.extend([
            quiet("No rule here matches that."),
            row(vec![link_button("Write your own", "#/rulebook?part=own")]),
        ]);
    }
    let count = gallery::all().iter().filter(is_in).count();
    let tally = format!(
        "{}, with {} in play",
        world.rulebook.preset.label(),
        words::count(count as i64, "house rule")
    );
    vec![
        title("Gallery", vec![link_button("Rulebook", "#/rulebook")]),
        page.fields("fields"),
        block("stack", groups),
        block(
            "actions pinned tally",
            vec![announced(quiet(&tally)), link("button primary", "#/party", vec![text("Done")])],
        ),
    ]
}
