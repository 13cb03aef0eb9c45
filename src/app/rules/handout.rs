//! The table's house rules, set for printing.

use super::reference;
use crate::app::kit::Page;
use crate::app::widgets::{
    act, block, button, main_heading, paragraph, primary, rich_heading, row, section, styled,
    subheading, text,
};
use crate::browser::{self, files};
use houserules::rules::handout::Handout;
use houserules::rules::reference::Article;
use houserules::text::keyed::Keyed;
use leptos::prelude::*;

pub fn screen(page: &mut Page) -> Vec<AnyView> {
    let in_full = page.switch("full", "With every ruling and long table", false);
    let handout = Handout::of(&page.world, in_full);
    let article = |article: &Article| {
        let mut parts = vec![subheading(&article.name)];
        parts.extend(article.paragraphs.iter().map(|it| paragraph(&it.text)));
        parts.extend(reference::tables(article));
        section("", parts)
    };
    let mut columns = Vec::new();
    for chapter in handout.articles.chunk_by(|one, next| one.chapter() == next.chapter()) {
        columns.push(rich_heading("", vec![text(chapter[0].chapter().label())]));
        columns.extend(chapter.iter().map(article));
    }
    let (heading, preface) = (main_heading(&handout.title), styled("preface", &handout.preface));
    let download = act(move || files::download("House rules.md", &handout.markdown()));
    vec![
        block(
            "stack unprinted",
            vec![
                row(vec![
                    primary("Print", act(browser::print)),
                    button("Download as Markdown", download),
                ]),
                page.fields("fields"),
            ],
        ),
        view! { <article class="card handout">{vec![heading, preface, block("columns", columns)]}</article> }.into_any(),
    ]
}
