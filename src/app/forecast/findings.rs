//! What a forecast has found so far.

use super::forecasting::{self, Progress, State};
use crate::app::kit::{Page, Sheet, open, sheets};
use crate::app::widgets::{
    alert, block, button, card, curve, headline, journal_entry, labeled, margin_meter, meter,
    nothing, numbered, paragraph, provided, quiet, result, rich_paragraph, row, scrolling, span,
    styled, text, unless,
};
use houserules::campaign::fight::Foes;
use houserules::campaign::inventory::Item;
use houserules::dice::Odds;
use houserules::forecast::{self, Estimate, Findings, LAST_ROUND, Measure, Totals};
use houserules::game::Weight;
use houserules::text::keyed::Keyed;
use houserules::text::words;
use leptos::prelude::AnyView;

sheets! {
    one_run(index: usize, heading: String) = "run" => draw_one_run;
}

fn tenths(amount: f64) -> String {
    let tenths = (amount.abs() * 10.0).round() as i64;
    format!("{}.{}", tenths / 10, tenths % 10)
}

/// An amount of the measure, in points of a percent where it is a share.
fn amount(measure: Measure, amount: f64) -> String {
    tenths(if measure == Measure::Rounds { amount } else { amount * 100.0 })
}

/// A chance that never came up is only known to be small, so it keeps its margin.
fn shown(measure: Measure, estimate: Estimate) -> (String, String) {
    let unit = if measure == Measure::Rounds { "" } else { "%" };
    (amount(measure, estimate.mean) + unit, format!("±{}", amount(measure, estimate.margin)))
}

fn roster(all: &[Foes]) -> String {
    words::list(&Vec::from_iter(
        all.iter().map(|it| Item::new(it.monster.name(), it.count, Weight::ZERO).counted()),
    ))
}

fn verdict(plan: &forecast::Plan, totals: &Totals, rival: &str) -> Vec<AnyView> {
    let Some(first) = totals.books.first() else { return Vec::new() };
    let value = |it: &Findings, measure| shown(measure, it.estimate(measure)).0;
    let (win, margin) = shown(Measure::Win, first.estimate(Measure::Win));
    let side = match plan.campaign.tracked().next() {
        _ if !plan.side.is_empty() => roster(&plan.side),
        _ if !plan.party.is_empty() => words::list(&Vec::from_iter(
            plan.party.iter().map(|(class, level)| format!("{} {level}", class.label())),
        )),
        Some(_) if plan.campaign.party().any(|it| !it.is_tracked()) => {
            "Your party, without those who keep their own sheets".into()
        }
        Some(_) => "Your party".into(),
        None => "The sample party".into(),
    };
    let foes = match &plan.fights[..] {
        [only] => format!("against {}", roster(&only.foes)),
        all => format!("through all of {} fights", all.len()),
    };
    let mut parts = vec![
        headline(&win, &format!("to win, {margin}")),
        paragraph(&format!(
            "{side}, {foes}. Someone dies in {}. Under {}.",
            value(first, Measure::Death),
            plan.campaign.rulebook.name()
        )),
    ];
    parts.extend(totals.books.get(1).map(|second| {
        if totals.are_alike() {
            return styled(
                "ruling",
                &format!(
                    "{rival}: every run came out the same. Either it never came up, or it is something that a forecast does not play."
                ),
            );
        }
        let is_real = |it: &&Measure| !totals.change(**it).is_noise();
        let noise =
            match [Measure::Win, Measure::Death].iter().filter(is_real).collect::<Vec<_>>()[..] {
                [] => " Both differences are within the noise.",
                [Measure::Win] => " The difference in deaths is within the noise.",
                [_] => " The difference in wins is within the noise.",
                _ => "",
            };
        let [win, death] = [Measure::Win, Measure::Death].map(|it| value(second, it));
        styled("ruling", &format!("{rival}: {win} to win, and someone dies in {death}.{noise}"))
    }));
    let unused = totals.unused().len() as i64;
    parts.extend((unused > 0).then(|| {
        quiet(&format!(
            "This leaves out {}, named under “Not used”.",
            words::count(unused, "thing")
        ))
    }));
    parts
}

/// The Result has numbers only once they are final. Progress is kept out of it, or it would be read out.
pub fn answer(
    plan: &forecast::Plan,
    Progress { state, totals, .. }: &Progress,
    rival: &str,
    buttons: AnyView,
) -> AnyView {
    let mut parts = match state {
        State::Running => vec![paragraph("Playing it out…")],
        State::Finished | State::Tuning => verdict(plan, totals, rival),
        State::Canceled => vec![paragraph("Canceled. Any numbers below are from the runs so far.")],
        State::Failed(cause) => vec![alert(cause)],
    };
    parts.extend(totals.first_stop.iter().map(|(_, cause)| {
        styled(
            "warning",
            &format!(
                "{} could not be played out, and count for nothing. {cause}",
                words::count(totals.stopped, "run")
            ),
        )
    }));
    let progress = unless(*state == State::Finished, || {
        if *state == State::Tuning {
            return row(vec![quiet("Trying changes to the fight…"), buttons]);
        }
        let count =
            format!("{} of {}", words::whole(totals.runs()), words::count(plan.runs, "run"));
        block(
            "progress",
            vec![
                meter("meter tall good", totals.runs() as i32, plan.runs, &count),
                quiet(&count),
                buttons,
            ],
        )
    });
    block("stack", vec![result(parts), progress])
}

fn bar(class: &'static str, measure: Measure, estimate: Estimate) -> AnyView {
    let (value, margin) = shown(measure, estimate);
    let whole = if measure == Measure::Rounds { f64::from(LAST_ROUND) } else { 1.0 };
    let picture = margin_meter(class, estimate.mean / whole, estimate.margin / whole);
    block(
        "estimate",
        vec![picture, span("value", &value), text(" "), span("quiet", &margin), text(" ")],
    )
}

fn measure(totals: &Totals, measure: Measure) -> AnyView {
    let tone = [
        "meter good",
        "meter poor",
        "meter bad",
        "meter fair",
        "meter good",
        "meter good",
        "meter air",
    ][measure.index()];
    let change = totals.change(measure);
    let difference = match totals.books.len() {
        1 => nothing(),
        _ if change.is_noise() => span("quiet", "within the noise"),
        _ => {
            let (sign, unit) = (
                if change.mean < 0.0 { "−" } else { "+" },
                if measure == Measure::Rounds { "" } else { " points" },
            );
            span(
                "badge",
                &format!(
                    "{sign}{} ±{}{unit}",
                    amount(measure, change.mean),
                    amount(measure, change.margin)
                ),
            )
        }
    };
    let mut parts =
        vec![block("title", vec![span("name", measure.label()), text(" "), difference])];
    parts.extend(
        totals
            .books
            .iter()
            .zip([tone, "meter hatched"])
            .map(|(it, class)| bar(class, measure, it.estimate(measure))),
    );
    parts.extend(
        (measure == Measure::Rounds)
            .then(|| curve(&Odds::of_counts(&totals.books[0].lengths), &[])),
    );
    labeled("measure", measure.label(), parts)
}

/// The most endangered comes first.
fn risks(totals: &Totals) -> AnyView {
    let first = &totals.books[0];
    let mut order: Vec<usize> = Vec::new();
    for at in 0..first.risks.len() {
        let danger = |at: usize| (first.risks[at].2, first.risks[at].1);
        order.insert(order.partition_point(|&other| danger(other) >= danger(at)), at);
    }
    let risk = |at: usize| {
        let column = |heading, tone, times: fn(&(String, i64, i64)) -> i64| {
            let each = totals.books.iter().zip([tone, "meter hatched"]);
            let bars = each.filter_map(|(it, class)| {
                Some(bar(
                    class,
                    Measure::Drop,
                    Estimate::of_chance(times(it.risks.get(at)?), it.runs),
                ))
            });
            block("measure", [span("caption", heading)].into_iter().chain(bars).collect())
        };
        let name = &first.risks[at].0;
        labeled(
            "at-risk",
            name,
            vec![
                span("name", name),
                column("Drops", "meter poor", |it| it.1),
                column("Dies", "meter bad", |it| it.2),
            ],
        )
    };
    card("Who is most at risk", order.into_iter().map(risk).collect())
}

fn journals(progress: &Progress, names: &[String; 2]) -> AnyView {
    let opener = |index: usize| {
        let mut label = ["A typical run", "The worst run"][index % 2].to_string();
        label.extend((progress.journals.len() > 2).then(|| format!(": {}", names[index / 2])));
        button(&label, open(one_run(index, label.clone())))
    };
    block("grid", (0..progress.journals.len()).map(opener).collect())
}

fn draw_one_run(_: &mut Page, index: usize, heading: String) -> Option<Sheet> {
    let entries = forecasting::journal(index)?.iter().map(journal_entry).collect();
    Some(Sheet::new(&heading, vec![scrolling("Its journal", numbered("journal", entries))]))
}

fn unused(all: &[(String, String)]) -> AnyView {
    let line = |same: &[(String, String)]| {
        let names: Vec<&str> = same.iter().map(|it| it.1.as_str()).collect();
        rich_paragraph("", vec![span("name", &format!("{}: ", same[0].0)), text(&names.join(", "))])
    };
    let mut parts = vec![quiet(
        "No run made use of these: something else looked better, or a forecast cannot play them. The numbers leave out what they would do.",
    )];
    parts.extend(all.chunk_by(|one, next| one.0 == next.0).map(line));
    unless(all.is_empty(), || card("Not used", parts))
}

/// `names` are those of the two rulebooks.
pub fn details(plan: &forecast::Plan, progress: &Progress, names: &[String; 2]) -> AnyView {
    let totals = &progress.totals;
    let Some(first) = totals.books.first() else { return nothing() };
    let is_shown = |it: &&Measure| match it {
        Measure::SlotsLeft => first.has_slots,
        Measure::Injury => plan.side.is_empty(),
        _ => true,
    };
    let key = vec![span("key", &names[0]), text(" "), span("key hatched", &names[1])];
    let stalled = format!("{} went past round {LAST_ROUND}.", words::count(first.stalled, "run"));
    let parts = vec![
        provided(totals.books.len() > 1, || row(key)),
        block(
            "measures",
            Measure::ALL.iter().filter(is_shown).map(|&it| measure(totals, it)).collect(),
        ),
        provided(first.stalled > 0, || styled("warning", &stalled)),
        journals(progress, names),
    ];
    let heading = format!("In {}", words::count(first.runs, "run"));
    block("stack", vec![card(&heading, parts), risks(totals), unused(&totals.unused())])
}
