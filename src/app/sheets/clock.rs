//! Advancing the clock, or setting it.

use crate::app::fields::choices;
use crate::app::kit::*;
use crate::app::panels::forewarning;
use houserules::play::coming;
use houserules::rules::rest::recovery;
use houserules::rules::time::clock::{Advance, Days, Marker, SetClock};
use houserules::rules::time::night;

houserules::keyed! {
    enum Span {
        Rounds = "rounds" "Rounds",
        Minutes = "minutes" "Minutes",
        Hours = "hours" "Hours",
        Days = "days" "Days",
    }
}

pub fn sheet(page: &mut Page) -> Option<Sheet> {
    let offered = Days::ALL.len() - usize::from(!recovery::is_natural(&page.campaign.rulebook));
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
    let steps = steps.map(|step| button(&format!("+{step}"), run(Advance(step, days))));
    let amount = page.hundredths("amount", "Or advance by", limits::DAYS_PER_ADVANCE, 1);
    let unit = [Seconds::ROUND, Seconds::MINUTE, Seconds::HOUR, Seconds::DAY]
        [page.choice("unit", "Unit", Span::Hours).index()];
    let typed = unit * amount / 100;
    let body = vec![
        forewarning::before(&page.campaign, &Advance(typed.max(Seconds::DAY), days)),
        ahead(&page.campaign),
        block("grid three", steps.into()),
        meanwhile,
        page.fields("fields"),
        markers(&page.campaign),
        page.rule_link(&night::RULE),
    ];
    let sheet = Sheet::new(&page.campaign.now.to_string(), body);
    Some(
        sheet
            .action("Advance", run(Advance(typed, days)))
            .other("Set directly", open(set_directly))
            .fleeting(),
    )
}

/// What is coming. The same thing at the same time is one line, for all whom it concerns.
fn ahead(campaign: &Campaign) -> AnyView {
    const MOST_SHOWN: usize = 8;
    let mut lines: Vec<(Time, String, Vec<String>)> = Vec::new();
    for (timer, label) in coming(campaign) {
        let name = campaign.character(timer.who).map_or("", Character::name).to_string();
        match lines.iter_mut().find(|(at, known, _)| *at == timer.at && *known == label) {
            Some((.., names)) => names.push(name),
            None => lines.push((timer.at, label, vec![name])),
        }
    }
    let line = |(at, label, names): &(Time, String, Vec<String>)| {
        let everyone = names.len() > 1 && names.len() == campaign.party().count();
        let who = if everyone { "everyone".into() } else { words::list(names) };
        format!("In {}, {who}: {label}", at.since(campaign.now).roughly())
    };
    let lines: Vec<String> = lines.iter().take(MOST_SHOWN).map(line).collect();
    if lines.is_empty() {
        nothing()
    } else {
        group("", "What is coming", vec![bullets("facts", &lines)])
    }
}

fn markers(campaign: &Campaign) -> AnyView {
    let next = |(&marker, count): (&Marker, i32)| {
        button(&format!("{} {}", marker.label(), count + 1), run(marker))
    };
    group("grid three", "Begin", Marker::ALL.iter().zip(campaign.markers).map(next).collect())
}

fn set_directly(page: &mut Page) -> Option<Sheet> {
    let now = page.campaign.now;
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
    Some(Sheet::new("Set the clock", body).action("Save", run(SetClock(time))))
}
