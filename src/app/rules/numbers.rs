//! Changing one built-in rule: its variant, its numbers and our rulings on it.

use crate::app::homebrew::provisos;
use crate::app::kit::{Page, Sheet, Subject, choices, go, leaving, run, sheets};
use crate::app::widgets::{button, labeled, quiet, row, span, styled, text, toggle};
use houserules::engine::Rule;
use houserules::game::{Feet, Weight, language, limits, units};
use houserules::rulebook::{Kind, Preset, Quantity, Rulebook, Setting, Takes};
use houserules::rules::language::checking::Context;
use houserules::rules::party::choices::Choose;
use houserules::rules::reference::Article;
use houserules::rules::{comparison, tables};
use houserules::text::keyed::Keyed;
use houserules::text::words;
use leptos::prelude::AnyView;

sheets! {
    pub rivals(rule: &'static Rule) = "variants" => draw_rivals;
    pub sheet(rule: &'static Rule) = "numbers" => draw;
    pub overturn(rule: &'static Rule, key: String) = "overturn" => draw_overturn;
}

impl Subject for &'static Rule {
    fn write(&self) -> String {
        self.id.into()
    }

    fn read(text: &str) -> Option<Self> {
        houserules::rules::ALL.iter().copied().find(|rule| rule.id == text)
    }
}

fn numbers_of(rule: &Rule) -> Vec<&'static Setting> {
    rule.all_settings().skip(usize::from(rule.topic().is_some())).collect()
}

pub fn adjustable(book: &Rulebook, rule: &Rule) -> Vec<&'static Setting> {
    numbers_of(rule)
        .into_iter()
        .filter(|setting| rule.is_on(book) && (setting.applies)(book))
        .collect()
}

fn draw_rivals(page: &mut Page, rule: &'static Rule) -> Option<Sheet> {
    let (setting, book) = (rule.topic()?, &page.world.rulebook);
    let Kind::Choice(names) = setting.kind else { return None };
    let option = |value: i32| {
        let mut tried = page.world.clone();
        tried.rulebook.set(setting, value);
        let users = Preset::ALL.iter().filter(|&&preset| setting.in_preset(preset) == value);
        let users: Vec<String> = users.map(|preset| preset.label().into()).collect();
        let mut label = vec![
            span("name", names[value as usize].label),
            text(" "),
            span("", &(rule.example)(&tried)),
            text(" "),
        ];
        label.extend(
            comparison::consequences(book, setting, value).iter().map(|note| span("warning", note)),
        );
        label.extend(
            (!users.is_empty()).then(|| span("quiet", &format!(" As in {}.", words::list(&users)))),
        );
        toggle(
            "preset",
            label,
            value == book.number(setting),
            run(Choose::Settings(vec![(setting, value)])),
        )
    };
    Some(Sheet::new(
        setting.label,
        vec![labeled("rivals", setting.label, (0..names.len() as i32).map(option).collect())],
    ))
}

fn field(page: &mut Page, setting: &Setting, current: i32) -> i32 {
    let (key, label) = (setting.key, setting.label);
    match setting.kind {
        Kind::Switch => page.switch(key, label, current != 0).into(),
        Kind::Choice(names) => page.pick(key, label, &choices(names), current as usize) as i32,
        Kind::Number { of: Quantity::Count, least, most } => {
            page.whole(key, label, (least, most), current)
        }
        Kind::Number { of, least, most } => {
            let (measure, one) = match of {
                Quantity::Miles => (&units::DISTANCE, Feet::miles(1).0),
                Quantity::Pounds => (&units::WEIGHT, Weight::pounds(1).0),
                _ => (&units::LENGTH, 1),
            };
            let [least, most, current] =
                [least, most, current].map(|number| i64::from(number) * one);
            ((page.measure(key, label, measure, (least, most), current) + one / 2) / one) as i32
        }
    }
}

/// Draws these settings, and returns those that were changed.
fn fields(page: &mut Page, settings: &[&'static Setting]) -> Vec<(&'static Setting, String)> {
    let (mut draft, mut changes) = (page.world.rulebook.clone(), Vec::new());
    for &setting in settings {
        if !(setting.applies)(&draft) {
            continue;
        }

        let old = draft
            .formula(setting)
            .map_or_else(|| setting.write(draft.number(setting)), |it| it.text().into());
        let new = match setting.takes {
            Takes::Number => setting.write(field(page, setting, draft.number(setting))),
            takes => {
                let label = format!(
                    "{}, or a formula such as {}",
                    setting.label,
                    if takes == Takes::Dice { "1d4 + level" } else { "prof" }
                );
                let problem = |it: &language::Formula| {
                    setting.formula_problem(it).filter(|_| setting.read(it.text()).is_none())
                };
                let (field, old) = ((setting.key, &*label), old.as_str().into());
                provisos::checked_formula(page, field, &old, Context::Plain, &problem).text().into()
            }
        };
        if new != old {
            draft.set_to(setting, &new);
            changes.push((setting, new));
        }
    }
    changes
}

fn table_button(book: &Rulebook, rule: &Rule) -> AnyView {
    let edit = |table: &tables::BuiltIn| {
        button(
            &format!("Edit the table “{}”", table.current(book).name),
            go(format!("#/roll-table?key={}", table.key)),
        )
    };
    row(tables::of_rule(book, rule).into_iter().map(edit).collect())
}

fn draw(page: &mut Page, rule: &'static Rule) -> Option<Sheet> {
    let changes = fields(page, &numbers_of(rule));
    let save = if changes.is_empty() { leaving() } else { run(Choose::Numbers(changes)) };
    let body = vec![
        page.fields("fields numbers-form"),
        table_button(&page.world.rulebook, rule),
        page.rule_link(rule),
    ];
    Some(Sheet::new(rule.name, body).action("Save", save))
}

fn draw_overturn(page: &mut Page, rule: &'static Rule, key: String) -> Option<Sheet> {
    let world = page.world.clone();
    let paragraphs = Article::of(&world, rule).paragraphs.into_iter();
    let ruling = paragraphs.filter_map(|it| it.ruling).find(|it| it.key == key)?;
    let mut levers = numbers_of(rule);
    levers.retain(|setting| ruling.passage.depends_on(setting));
    let changes = fields(page, &levers);
    let mechanics = page.fields("fields numbers-form");
    let old = world
        .rulebook
        .rulings
        .iter()
        .find(|(key, _)| *key == ruling.key)
        .map_or("", |(_, text)| text);
    let wording = page.text("wording", "Your ruling, in your own words", old, limits::TEXT_LENGTH);
    let scope = match levers.is_empty() {
        true => {
            "Your words replace ours in the reference and the handout. The app's own working \
             stays as it is, so overrule it at the table where they differ."
        }
        false => {
            "The settings above change what the app does. Any words of yours replace ours in the \
             reference and the handout."
        }
    };
    let body = vec![
        styled("ruling", &ruling.passage.written_for(&world)),
        mechanics,
        page.fields("fields"),
        quiet(scope),
        table_button(&world.rulebook, rule),
    ];
    let sheet = Sheet::new("Overturn our ruling", body);
    Some(sheet.action("Save", run(Choose::Ruling(ruling.key.clone(), wording, changes))))
}
