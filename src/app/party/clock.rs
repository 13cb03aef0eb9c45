//! Advancing the clock, or setting it.

use crate::app::kit::{Page, Sheet, choices, forewarning, open, run, sheets};
use crate::app::widgets::{block, bullets, button, group, quiet, unless};
use houserules::campaign::Character;
use houserules::campaign::journal::Marker;
use houserules::engine::{Days, World, coming};
use houserules::game::{Seconds, Time, limits};
use houserules::rules::rest::recovery;
use houserules::rules::time::clock::{Advance, SetClock};
use houserules::rules::time::night;
use houserules::text::keyed::Keyed;
use houserules::text::words;
use leptos::prelude::AnyView;

sheets! {
    pub sheet() = "clock" => draw;
    set_directly() = "set-clock" => draw_set_directly;
}

houserules::keyed! {
    enum Span {
        Rounds = "rounds" "Rounds",
        Minutes = "minutes" "Minutes",
        Hours = "hours" "Hours",
        Days = "days" "Days",
    }
}

fn draw(page: &mut Page) -> Option<Sheet> {
    let offered = Days::ALL.len() - usize::from(!recovery::is_natural(&page.world.rulebook));
    let days = Days::ALL[page.pick("days", "Meanwhile", &choices(&Days::NAMES[..offered]), 0)];
    let meanwhile = page.fields("fields");
    let steps = [
        Seconds::ROUND,
        Seconds::MINUTE,
        Seconds::MINUTE * 10,
        Seconds::HOUR,
        Seconds::HOUR * 8,
        Seconds::DAY,
    ];
    let steps = steps.map(|step| button(&format!("+{step}"), run(Advance { span: step, days })));
    let amount = page.hundredths("amount", "Or advance by", limits::DAYS_PER_ADVANCE, 1);
    let unit = [Seconds::ROUND, Seconds::MINUTE, Seconds::HOUR, Seconds::DAY]
        [page.choice("unit", "Unit", Span::Hours).index()];
    let typed = unit * amount / 100;
    let body = vec![
        forewarning::before(&page.world, &Advance { span: typed.max(Seconds::DAY), days }),
        ahead(&page.world),
        block("grid three", steps.into()),
        meanwhile,
        page.fields("fields"),
        markers(&page.world),
        page.rule_link(&night::RULE),
    ];
    let sheet = Sheet::new(&page.world.now.to_string(), body);
    Some(
        sheet
            .action("Advance", run(Advance { span: typed, days }))
            .other("Set directly", open(set_directly()))
            .without_draft(),
    )
}

/// What is coming. The same thing at the same time is one line, for all whom it concerns.
fn ahead(world: &World) -> AnyView {
    const MOST_SHOWN: usize = 8;
    let mut lines: Vec<(Time, String, Vec<String>)> = Vec::new();
    for (timer, label) in coming(world) {
        let name = world.character(timer.who).map_or("", Character::name).to_string();
        match lines.iter_mut().find(|(at, known, _)| *at == timer.at && *known == label) {
            Some((.., names)) => names.push(name),
            None => lines.push((timer.at, label, vec![name])),
        }
    }
    let line = |(at, label, names): &(Time, String, Vec<String>)| {
        let everyone = names.len() > 1 && names.len() == world.party().count();
        let who = if everyone { "everyone".into() } else { words::list(names) };
        format!("In {}, {who}: {label}", at.since(world.now).roughly())
    };
    let lines: Vec<String> = lines.iter().take(MOST_SHOWN).map(line).collect();
    unless(lines.is_empty(), || group("", "What is coming", vec![bullets("facts", &lines)]))
}

fn markers(world: &World) -> AnyView {
    let next = |(&marker, count): (&Marker, i32)| {
        button(&format!("{} {}", marker.label(), count + 1), run(marker))
    };
    group("grid three", "Begin", Marker::ALL.iter().zip(world.markers).map(next).collect())
}

fn draw_set_directly(page: &mut Page) -> Option<Sheet> {
    let now = page.world.now;
    let day = page.whole("day", "Day", (1, limits::LAST_DAY), now.day());
    let time = Time::at(
        day,
        page.whole("hour", "Hour", (0, 23), now.hour()),
        page.whole("minute", "Minute", (0, 59), now.minute()),
    );
    let body = vec![
        quiet("For corrections: nothing falls due, and nobody rests."),
        page.fields("fields three"),
    ];
    Some(Sheet::new("Set the clock", body).action("Save", run(SetClock { time })))
}
