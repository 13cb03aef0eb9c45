//! Every rule in play, with the campaign's own figures.

use crate::app::kit::*;
use houserules::rules::{self, Rule};

pub fn screen(page: &mut Page) -> Vec<AnyView> {
    let came_to_search = page.has("q");
    let query = page.search("q", "Search the rules");
    let named = page.raw("rule").filter(|_| query.is_empty());
    let wanted = |rule: &&&Rule| match named {
        Some(id) => houserules::keyed::same_word(rule.id, id),
        None => (rule.active)(&page.campaign.rulebook),
    };
    let mut cards: Vec<AnyView> =
        rules::ALL.iter().filter(wanted).filter_map(|rule| entry(page, rule, &query)).collect();
    if cards.is_empty() {
        cards.push(quiet("No rule in play matches that."));
    }
    let all = if named.is_some() {
        row(vec![button("All rules", page.setter(&[("rule", None)]))])
    } else {
        nothing()
    };
    vec![
        title("Rules", vec![]),
        tile(
            Icon::Rules,
            &page.campaign.rulebook.name(),
            "Pick a preset, or a variant for each topic",
            "#/rulebook",
        ),
        page.fields(if came_to_search { "fields type-first" } else { "fields" }),
        block("stack", cards),
        all,
    ]
}

/// `None` if the rule does not match the search.
fn entry(page: &Page, rule: &Rule, query: &str) -> Option<AnyView> {
    let campaign = &page.campaign;
    let rows = (rule.table)(campaign);
    let mut searched = format!("{} {}", rule.name, rows.concat().join(" "));
    let mut parts = Vec::new();
    if !(rule.active)(&campaign.rulebook) {
        parts.push(styled("warning", "This rule is switched off."));
    }
    for passage in rule.passages_under(&campaign.rulebook) {
        let written = passage.written_for(campaign);
        searched += &written;
        parts.push(match passage.is_ruling {
            true => element("p", "ruling", vec![span("caption", "Our ruling "), text(&written)]),
            false => paragraph(&written),
        });
    }
    if !rows.is_empty() {
        parts.push(table(rule.name, &rows));
    }
    if let Some(route) = rule.tool {
        let preview = if page.is_preview {
            format!("?rules={}", campaign.rulebook.preset.key())
        } else {
            String::new()
        };
        parts.push(row(vec![link_button(
            &format!("Open {}", super::find(route).title),
            &format!("#/{route}{preview}"),
        )]));
    }
    words::matches(query, &searched).then(|| card(rule.name, parts))
}
