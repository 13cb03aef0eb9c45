//! The tools' pictures. Each repeats numbers that are also given in words, so each is one image to
//! a screen reader.

use super::layout::{fixed, saying};
use super::{block, rich_span, span, text};
use houserules::campaign::journey::Journey;
use houserules::campaign::story::Morality;
use houserules::dice::Odds;
use houserules::game::{Feet, Units, Weight};
use houserules::rules::gear::encumbrance::{Load, Tier};
use houserules::rules::story::alignment::Chart;
use houserules::text::keyed::Keyed;
use houserules::text::words;
use leptos::prelude::*;

pub(super) fn drawing(
    class: &'static str,
    view_box: Oco<'static, str>,
    outline: Oco<'static, str>,
) -> AnyView {
    view! {
        <svg class=fixed(class) viewBox=view_box preserveAspectRatio=fixed("none") aria-hidden=fixed("true")>
            <path d=outline />
        </svg>
    }
    .into_any()
}

pub(super) fn picture(class: &'static str, description: &str, parts: Vec<AnyView>) -> AnyView {
    view! { <span class=fixed(class) role="img" aria-label=description.to_string()>{parts}</span> }
        .into_any()
}

/// Places things along a picture's width, which stands for 0 to this amount.
#[derive(Clone, Copy)]
struct Scale(i64);

impl Scale {
    fn thousandths(self, amount: i64) -> i64 {
        (amount as f64 * 1000.0 / self.0.max(1) as f64).clamp(0.0, 1000.0) as i64
    }

    fn stretch(self, class: &'static str, from: i64, to: i64, label: &str) -> AnyView {
        let (from, to) = (self.thousandths(from), self.thousandths(to));
        let [left, width] = [from, to - from].map(|it| words::plain_decimal(it, 1) + "%");
        view! { <span class=fixed(class) style:left=left style:width=width>{saying(label)}</span> }
            .into_any()
    }

    fn mark(self, class: &'static str, at: i64, label: &str) -> AnyView {
        self.stretch(class, at, at, label)
    }
}

pub fn meter(class: &'static str, value: i32, most: i32, description: &str) -> AnyView {
    picture(class, description, vec![Scale(most.into()).stretch("fill", 0, value.into(), "")])
}

/// A share, with a line across it for how far off it may be.
pub fn margin_meter(class: &'static str, share: f64, margin: f64) -> AnyView {
    let ([from, at, to], scale) =
        ([share - margin, share, share + margin].map(|it| (it * 1000.0) as i64), Scale(1000));
    picture(
        class,
        "Bar",
        vec![scale.stretch("fill", 0, at, ""), scale.stretch("margin", from, to, "")],
    )
}

/// A line of a list of chances.
pub fn chance_bar(class: &'static str, label: &str, chance: f64) -> AnyView {
    let bar = meter(class, (chance * 1000.0) as i32, 1000, "Bar");
    block(
        "chance",
        vec![span("", label), text(" "), bar, span("value", &words::percent(chance)), text(" ")],
    )
}

pub fn hp_meter(hp: i32, most: i32) -> AnyView {
    meter(if hp * 2 <= most { "meter poor" } else { "meter good" }, hp, most, "Change")
}

pub fn load_bar(load: &Load, units: Units) -> AnyView {
    if load.is_in_slots {
        let [filled, slots] =
            [load.carried, load.capacity].map(|it| (it.0 / Weight::pounds(1).0).min(200));
        let slot = |at| {
            span(
                if at >= slots {
                    "pip over"
                } else if at < filled {
                    "pip marked"
                } else {
                    "pip"
                },
                "",
            )
        };
        return picture(
            "pips slots",
            &format!("{filled} of {slots} slots"),
            (0..filled.max(slots)).map(slot).collect(),
        );
    }
    let end = Weight(load.capacity.0 + load.capacity.0 / 6);
    let scale = Scale(end.0);
    let (mut zones, mut ticks) = (Vec::new(), Vec::new());
    let (mut from, mut tier) = (Weight::ZERO, Tier::Unencumbered);
    for &(next, above) in load.tiers.iter().chain(&[(Tier::OverCapacity, end)]) {
        zones.push(scale.stretch(
            ["zone good", "zone fair", "zone poor", "zone bad"][tier.index()],
            from.0,
            above.0,
            "",
        ));
        if above < end {
            ticks.push(scale.mark("tick", above.0, &units.weight(above)));
        }
        (from, tier) = (above, next);
    }
    zones.push(scale.stretch("carried", 0, load.carried.0, ""));
    let limits: Vec<String> = load.tiers.iter().map(|(_, above)| units.weight(*above)).collect();
    let description = format!("Load bar, with limits at {}", words::list(&limits));
    let parts = vec![rich_span("track", zones), rich_span("ticks", ticks)];
    picture("load-bar", &description, parts)
}

/// The three bands with the gray zones between them, evil on the left.
pub fn alignment_chart(chart: &Chart, marker: i32) -> AnyView {
    let scale = Scale((4 * chart.end() + 2).into());
    // In half points, so that each point is a cell with a middle.
    let at = |point: i32| i64::from(2 * (point + chart.end()) + 1);
    let (mut zones, mut ticks) = (Vec::new(), Vec::new());
    for (&band, class) in Morality::ALL.iter().zip(["zone good", "zone fair", "zone bad"]) {
        let middle = chart.middle(band);
        zones.push(scale.stretch(
            class,
            at(middle - chart.reach) - 1,
            at(middle + chart.reach) + 1,
            "",
        ));
        ticks.push(scale.mark("tick", at(middle), band.label()));
    }
    let marker = marker.clamp(-chart.end(), chart.end());
    zones.push(scale.stretch("marker", at(marker) - 1, at(marker) + 1, ""));
    let parts = vec![rich_span("track gray", zones), rich_span("ticks", ticks)];
    picture("load-bar", "The alignment chart", parts)
}

/// The chance of each total. The totals from each of `thresholds` on get a warmer color and a line.
pub fn curve(odds: &Odds, thresholds: &[(i32, String)]) -> AnyView {
    const COLUMNS: i64 = 120;
    let (least, most) = odds.range();
    let start = if thresholds.is_empty() { least } else { 0 };
    let first_threshold = thresholds.first().map_or(0, |(at, _)| i64::from(*at) * 6 / 5);
    let span_of_totals = most.max(first_threshold) - start + 1;
    let (scale, per_column) = (Scale(span_of_totals), (span_of_totals + COLUMNS - 1) / COLUMNS);

    let mut columns = vec![0.0_f64; COLUMNS as usize];
    for (total, chance) in odds.outcomes() {
        columns[((total - start) / per_column) as usize] += chance;
    }
    let tallest = columns.iter().copied().fold(0.0, f64::max);
    let mut outlines = vec![String::new(); thresholds.len() + 1];
    for (column, &chance) in (0..).zip(&columns).filter(|(_, chance)| **chance > 0.0) {
        let (from, to) =
            (scale.thousandths(column * per_column), scale.thousandths((column + 1) * per_column));
        let gap = if span_of_totals <= 40 { 4 } else { 0 };
        let height = (chance / tallest * 100.0).ceil() as i64;
        let zone = thresholds
            .iter()
            .filter(|(at, _)| start + column * per_column >= i64::from(*at))
            .count();
        outlines[zone] += &format!("M{from} 100v-{height}H{}V100z", to - gap);
    }
    let mut parts: Vec<AnyView> = ["good", "poor", "bad"]
        .into_iter()
        .zip(outlines)
        .map(|(class, outline)| drawing(class, "0 0 1000 100".into(), outline.into()))
        .collect();
    for (index, (at, label)) in
        thresholds.iter().enumerate().filter(|(_, (at, _))| i64::from(*at) < span_of_totals)
    {
        let class = match (index, scale.thousandths((*at).into()) > 650) {
            (0, false) => "line",
            (0, true) => "line leftward",
            (_, false) => "line lower",
            (_, true) => "line lower leftward",
        };
        parts.push(scale.mark(class, (*at).into(), label));
    }
    let ends = [start, start + span_of_totals - 1].map(|total| span("", &words::whole(total)));
    let content = vec![rich_span("plot", parts), rich_span("ends", ends.into())];
    picture("curve", "The chance of each total", content)
}

/// The road, with a stop for each day traveled and each day expected.
pub fn route(journey: &Journey, daily: Feet) -> AnyView {
    const MOST_STOPS: usize = 40;
    let scale = Scale(journey.distance.0);
    let mut parts = vec![
        scale.stretch("road", 0, journey.distance.0, ""),
        scale.stretch("road done", 0, journey.covered().0, ""),
    ];
    let mut stops = Vec::new();
    let mut reached = Feet::ZERO;
    while reached < journey.distance && stops.len() <= MOST_STOPS {
        reached = reached + journey.days.get(stops.len()).copied().unwrap_or(daily);
        stops.push(reached);
    }
    for (day, at) in stops.iter().enumerate().filter(|_| stops.len() <= MOST_STOPS) {
        let number = if stops.len() <= 12 || (day + 1) % 5 == 0 {
            (day + 1).to_string()
        } else {
            String::new()
        };
        parts.push(scale.mark(
            if day < journey.days.len() { "stop done" } else { "stop" },
            at.0,
            &number,
        ));
    }
    parts.push(scale.mark("here", journey.covered().0, ""));
    picture("route", "The route, day by day", parts)
}

pub fn pips(class: &'static str, name: &str, marked: i32, target: i32) -> AnyView {
    let pips = (0..target.max(marked))
        .map(|pip| span(if pip < marked { "pip marked" } else { "pip" }, ""))
        .collect();
    let parts = vec![span("caption", name), picture(class, &format!("{marked} of {target}"), pips)];
    block("pip-row", parts)
}

/// A stretch of days in weeks, of which the first are busy.
pub fn calendar(days: i32, week: i32, busy: i32) -> AnyView {
    const MOST_DAYS: i32 = 60;
    let description = format!("Busy for {} of {}", busy.min(days), words::count(days, "day"));
    if days > MOST_DAYS {
        return meter("meter tall good", busy, days, &description);
    }
    let day = |day: i32| span(if day < busy { "day busy" } else { "day" }, &words::whole(day + 1));
    let week_from =
        |first: i32| rich_span("week", (first..days.min(first + week)).map(day).collect());
    picture(
        "calendar",
        &description,
        (0..days).step_by(week.max(1) as usize).map(week_from).collect(),
    )
}

pub fn qr_code(code: &qrcodegen::QrCode, description: &str) -> AnyView {
    const MARGIN: i32 = 4;
    let mut outline = String::new();
    for (x, y) in (0..code.size().pow(2)).map(|at| (at % code.size(), at / code.size())) {
        if code.get_module(x, y) {
            outline += &format!("M{} {}h1v1h-1z", x + MARGIN, y + MARGIN);
        }
    }
    let side = code.size() + 2 * MARGIN;
    picture(
        "qr",
        description,
        vec![drawing("", format!("0 0 {side} {side}").into(), outline.into())],
    )
}
