//! The choice of preset, and of a variant for each topic.

use crate::app::fields::choices;
use crate::app::kit::*;
use houserules::campaign::units;
use houserules::keyed;
use houserules::rulebook::{Figure, Kind, Preset, Rulebook, Setting};
use houserules::rules::party::table::Choose;
use houserules::rules::{self, Rule};

pub fn screen(page: &mut Page) -> Vec<AnyView> {
    let book = &page.campaign.rulebook;
    let preset = |&preset: &Preset| {
        let label = vec![span("name", preset.label()), text(" "), span("quiet", preset.summary())];
        toggle("preset", label, preset == book.preset, run(Choose::Preset(preset)))
    };
    let reset = match book.is_changed() {
        true => row(vec![button(
            &format!("Reset to {}", book.preset.label()),
            run(Choose::Preset(book.preset)),
        )]),
        false => nothing(),
    };
    let topics =
        rules::ALL.iter().filter(|rule| rule.topic.is_some() || !adjustable(book, rule).is_empty());
    vec![
        title("Rulebook", vec![]),
        labeled("presets", "Preset", Preset::ALL.iter().map(preset).collect()),
        card(
            "Topic by topic",
            vec![
                quiet("A preset is only a start: mix in any other table's version."),
                block("topics", topics.map(|rule| topic(book, rule)).collect()),
                reset,
            ],
        ),
    ]
}

fn adjustable(book: &Rulebook, rule: &Rule) -> Vec<&'static Setting> {
    rule.settings
        .iter()
        .copied()
        .filter(|setting| (rule.active)(book) && (setting.applies)(book))
        .collect()
}

fn topic(book: &Rulebook, rule: &'static Rule) -> AnyView {
    let choose = |setting, value| run(Choose::Settings(vec![(setting, value)]));
    let control = match rule.topic.map(|setting| (setting, setting.kind)) {
        Some((setting, Kind::Choice(names))) => {
            let write = move |key: String| {
                _ = keyed::position(names, &key).map(|index| choose(setting, index as i32)())
            };
            menu(
                format!("topic-{}", setting.key),
                setting.label,
                &choices(names),
                book.figure(setting) as usize,
                Box::new(write),
            )
        }
        Some((setting, _)) => switch(
            setting.label,
            book.is_on(setting),
            choose(setting, (!book.is_on(setting)).into()),
        ),
        None => span("", rule.name),
    };
    let label = format!("Figures for {}", rule.name);
    let figures = match adjustable(book, rule).is_empty() {
        true => nothing(),
        false => icon_button(Icon::Settings, &label, Some(open(move |page| figures(page, rule)))),
    };
    block("topic", vec![control, figures])
}

fn figures(page: &mut Page, rule: &'static Rule) -> Option<Sheet> {
    let mut draft = page.campaign.rulebook.clone();
    let mut changes = Vec::new();
    for &setting in rule.settings {
        if !(setting.applies)(&draft) {
            page.skip();
            continue;
        }
        let (key, label, current) = (setting.key, setting.label, draft.figure(setting));
        let value = match setting.kind {
            Kind::Switch => page.switch(key, label, current != 0).into(),
            Kind::Choice(names) => page.pick(key, label, &choices(names), current as usize) as i32,
            Kind::Figure { of: Figure::Count, least, most } => {
                page.whole(key, label, (least, most), current)
            }
            Kind::Figure { of, least, most } => {
                let (measure, one) = match of {
                    Figure::Miles => (&units::DISTANCE, Feet::miles(1).0),
                    Figure::Pounds => (&units::WEIGHT, Weight::pounds(1).0),
                    _ => (&units::LENGTH, 1),
                };
                let [least, most, current] =
                    [least, most, current].map(|figure| i64::from(figure) * one);
                ((page.measure(key, label, measure, (least, most), current) + one / 2) / one) as i32
            }
        };
        if value != current {
            draft.set(setting, value);
            changes.push((setting, value));
        }
    }
    let save = if changes.is_empty() {
        act(|| store().close_sheet())
    } else {
        run(Choose::Settings(changes))
    };
    Some(Sheet::new(rule.name, vec![page.fields("fields")]).action("Save", save))
}
