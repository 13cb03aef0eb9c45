//! An own rule's name and text, and saving one of its parts.

use super::part::put;
use crate::app::kit::{Page, Sheet, Then, run, run_and_close_quietly, run_then, sheets};
use crate::app::widgets::{labeled, paragraph};
use houserules::game::language::OwnRule;
use houserules::game::limits;
use houserules::rules::own::editing::{DeleteOwnRule, SaveOwnRule};
use leptos::prelude::AnyView;

sheets! {
    pub about(key: Option<String>) = "own-rule" => draw_about;
}

/// Without a key, it is a new one.
fn draw_about(page: &mut Page, key: Option<String>) -> Option<Sheet> {
    let own = &page.world.rulebook.own;
    let index = key.map_or(Some(own.len()), |key| own.iter().position(|it| it.key == key))?;
    let old = page.world.rulebook.own.get(index).cloned();
    let mut rule = old.clone().unwrap_or_default();
    rule.name = page.name("name", "Name", &rule.name);
    rule.text =
        page.text("text", "The rule in words, if it needs any", &rule.text, limits::TEXT_LENGTH);
    rule.binds = page.choice("binds", "It applies to", rule.binds);
    page.widen();
    let save = run_then(
        SaveOwnRule { rule: rule.clone() },
        vec![Then::Visit(format!("#/own-rule?number={}", index + 1))],
    );
    let sheet = Sheet::new(
        "Your own rule",
        vec![page.fields(if old.is_some() { "fields" } else { "fields type-first" })],
    )
    .action("Save", save);
    Some(if old.is_some() {
        sheet.other(
            "Delete",
            run_then(
                DeleteOwnRule { key: rule.key },
                vec![Then::Visit("#/rulebook?part=own".into())],
            ),
        )
    } else {
        sheet
    })
}

/// What is being written, read back as it stands.
pub fn reading(sentence: &str) -> AnyView {
    labeled("reading", "It reads", vec![paragraph(sentence)])
}

/// A sheet that saves `part` among those that `parts` picks out, and can delete one that exists.
pub fn saving<T>(
    heading: &str,
    body: Vec<AnyView>,
    (rule, index): (&OwnRule, usize),
    parts: fn(&mut OwnRule) -> &mut Vec<T>,
    part: T,
) -> Sheet {
    let [edited, mut without] = [Some(part), None].map(|part| {
        let mut rule = rule.clone();
        put(parts(&mut rule), index, part);
        rule
    });
    let exists = parts(&mut without).len() < parts(&mut rule.clone()).len();
    let sheet = Sheet::new(heading, body)
        .action("Save", run_and_close_quietly(SaveOwnRule { rule: edited }));
    if exists { sheet.other("Delete", run(SaveOwnRule { rule: without })) } else { sheet }
}
