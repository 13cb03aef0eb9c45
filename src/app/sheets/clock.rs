//! Advancing the clock, or setting it.

use crate::app::kit::*;
use houserules::rules::time::clock::{Advance, SetClock};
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
    let steps = [
        Seconds::ROUND,
        Seconds::MINUTE,
        Seconds::MINUTE * 10,
        Seconds::HOUR,
        Seconds::HOUR * 8,
        Seconds::DAY,
    ];
    let steps = steps.map(|step| button(&format!("+{step}"), run(Advance(step))));
    let amount = page.hundredths("amount", "Or advance by", limits::DAYS_PER_ADVANCE, 1);
    let unit = [Seconds::ROUND, Seconds::MINUTE, Seconds::HOUR, Seconds::DAY]
        [page.choice("unit", "Unit", Span::Hours).index()];
    let body = vec![
        block("grid three", steps.into()),
        page.fields("fields"),
        page.rule_link(&night::RULE),
    ];
    let sheet = Sheet::new(&page.campaign.now.to_string(), body);
    Some(
        sheet
            .action("Advance", run(Advance(unit * amount / 100)))
            .action("Set directly", open(set_directly)),
    )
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
