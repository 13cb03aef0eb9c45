//! Every rule in play, with the campaign's own numbers.

use super::{numbers, search};
use crate::app::kit::routing::{self, Tab};
use crate::app::kit::{Page, open};
use crate::app::widgets::{
    Icon, block, button, button_for, card, link_button, paragraph, provided, quiet, rich_button,
    rich_paragraph, row, span, styled, table, text, tile, title,
};
use houserules::rules::reference::{self, Article, Paragraph};
use houserules::text::keyed::Keyed;
use leptos::prelude::AnyView;

pub fn screen(page: &mut Page) -> Vec<AnyView> {
    let came_to_search = page.has("q");
    let query = page.search("q", "Search rules, tools, items, monsters and gods");

    let field = page.fields(if came_to_search { "fields type-first" } else { "fields" });
    if came_to_search && query.is_empty() {
        search::get_ready(page);
    }
    let body = match page.raw("rule") {
        _ if !query.is_empty() => search::results(page, &query),
        Some(id) => one_rule(page, id),
        None => chapters(page),
    };
    vec![title("Rules", vec![]), field, block("stack", body)]
}

pub fn gallery_tile() -> AnyView {
    tile(Icon::Grid, "Gallery", "A hundred house rules, each added with a tap", "#/gallery")
}

/// A player's device has no way in to the DM's screens.
pub fn offers(page: &Page, route: &str) -> bool {
    let is_the_dms =
        ["gallery", "rulebook"].contains(&route) || routing::find(route).tab == Some(Tab::Table);
    !(page.world.is_player && is_the_dms)
}

fn one_rule(page: &Page, id: &str) -> Vec<AnyView> {
    let own = || {
        page.world
            .rulebook
            .own
            .iter()
            .find(|it| it.key == id)
            .map(|it| Article::of_own(&page.world, it))
    };
    let found = reference::rule(id).map(|rule| Article::of(&page.world, rule)).or_else(own);
    vec![
        found.map_or_else(|| quiet("No rule has that name."), |it| article(page, &it)),
        row(vec![button("All rules", page.setter(&[("rule", None)]))]),
    ]
}

/// One chapter is open at a time, since all of them make a very long page.
fn chapters(page: &mut Page) -> Vec<AnyView> {
    let (name, articles) = (page.world.rulebook.name(), reference::articles(&page.world));
    let chapters: Vec<&[Article]> =
        articles.chunk_by(|one, next| one.chapter() == next.chapter()).collect();
    let options: Vec<_> = chapters
        .iter()
        .map(|it| it[0].chapter())
        .map(|it| (it.key().into(), it.label().into()))
        .collect();
    let open = chapters[page.pick("chapter", "Chapter", &options, 0)];
    let mut tiles = Vec::new();
    if !page.world.is_player {
        let about = "Pick a preset, change it, or write your own rules";
        tiles.extend([
            gallery_tile(),
            tile(Icon::Rules, &format!("Rulebook: {name}"), about, "#/rulebook"),
        ]);
    }
    let about = "What differs from the standard game, to print";
    tiles.push(tile(Icon::Journal, "Handout", about, "#/handout"));
    let mut parts = vec![block("tiles", tiles), page.fields("fields one")];
    parts.extend(open.iter().map(|it| article(page, it)));
    parts
}

pub fn article(page: &Page, article: &Article) -> AnyView {
    let (book, can_change) = (&page.world.rulebook, !page.is_preview && !page.world.is_player);
    let mut parts = Vec::from_iter(
        article
            .rule
            .filter(|rule| !rule.is_on(book))
            .map(|_| styled("warning", "This rule is switched off.")),
    );
    let written = |it: &Paragraph| match it.ruling.clone().zip(article.rule) {
        None => paragraph(&it.text),
        Some((ruling, rule)) => {
            let caption =
                span("caption", if ruling.is_overturned { "Your ruling " } else { "Our ruling " });
            let label = if ruling.is_overturned { "Change" } else { "Rule otherwise" };
            let overturn = rich_button(
                "overturn",
                vec![text(label)],
                open(numbers::overturn(rule, ruling.key)),
            );
            let content =
                vec![caption, text(&it.text), text(" "), provided(can_change, || overturn)];
            rich_paragraph("ruling", content)
        }
    };
    parts.extend(article.paragraphs.iter().map(written));
    parts.extend(tables(article));
    let mut buttons = Vec::new();
    if let Some(route) = article.rule.and_then(|rule| rule.tool).filter(|it| offers(page, it)) {
        let preview = page.previewing().replacen('&', "?", 1);
        buttons.push(link_button(
            &format!("Open {}", routing::find(route).title),
            &format!("#/{route}{preview}"),
        ));
    }
    if let Some(rule) =
        article.rule.filter(|rule| can_change && !numbers::adjustable(book, rule).is_empty())
    {
        buttons.push(button_for("Change", rule.name, open(numbers::sheet(rule))));
    }
    if let Some(index) = book
        .own
        .iter()
        .position(|own| article.rule.is_none() && can_change && own.name == article.name)
    {
        buttons.push(link_button("Edit", &format!("#/own-rule?number={}", index + 1)));
    }
    parts.push(row(buttons));
    card(&article.name, parts)
}

pub fn tables(article: &Article) -> impl Iterator<Item = AnyView> {
    let labeled =
        |rows: &Vec<Vec<String>>| table(&format!("{}: {}", article.name, rows[0].join(", ")), rows);
    article.tables.iter().map(labeled)
}
