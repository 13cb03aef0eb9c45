//! A skill challenge: its odds while it is planned, and its tally while it runs.

use super::challenge_sheets as sheets;
use crate::app::kit::areas::Area;
use crate::app::kit::{Page, RuleLink, open, run, run_quietly};
use crate::app::widgets::{
    Handler, Icon, block, bullets, button, card, chance_bar, large, link, link_button, more,
    paragraph, pips, primary, quiet, rich_heading, styled, styled_button, text, tile, title,
    tool_title, unless,
};
use houserules::campaign::challenge::{Challenge, Outcome, Stakes};
use houserules::engine::World;
use houserules::game::ChallengeId;
use houserules::rules::checks::challenge::{self, Close, Closing, Mark};
use houserules::rules::checks::challenge_odds::outcome_chances;
use houserules::rules::party::choices::Choose;
use houserules::text::keyed::Keyed;
use houserules::text::words;
use leptos::prelude::AnyView;

const RULE: RuleLink = RuleLink::to(&challenge::RULE);

pub fn screen(page: &mut Page) -> Vec<AnyView> {
    let world = page.world.clone();
    match page.id("id").and_then(|id| world.challenge(id)) {
        Some(challenge) => running(page, challenge),
        None => {
            let mut parts = planning(page, begin);
            parts.push(unless(world.challenges.is_empty(), || {
                rich_heading("", vec![text("Saved challenges")])
            }));
            parts.push(block("tiles", tiles(&world)));
            parts
        }
    }
}

pub fn calculator(page: &mut Page) -> Vec<AnyView> {
    planning(page, |_| None)
}

/// What can be done with a challenge that is being planned.
enum Start {
    Now(Stakes),
    SwitchOn,
}

fn begin(start: Start) -> Option<Handler> {
    Some(match start {
        Start::Now(stakes) => sheets::prepare(stakes),
        Start::SwitchOn => run(Choose::Settings(vec![(&challenge::ON, 1)])),
    })
}

pub fn tiles(world: &World) -> Vec<AnyView> {
    let tile = |challenge: &Challenge| {
        let state = match challenge.outcome {
            Some(outcome) => {
                format!("{}, {} to {}", outcome.label(), challenge.successes, challenge.failures)
            }
            None if challenge.steps.is_empty() => {
                format!("Ready: first to {}, DC {}", challenge.stakes.target, challenge.stakes.dc)
            }
            None => format!("Under way, {} to {}", challenge.successes, challenge.failures),
        };
        tile(
            Icon::Challenge,
            &challenge.stakes.name,
            &state,
            &format!("#/challenge?id={}", challenge.id),
        )
    };
    world.challenges.iter().rev().map(tile).collect()
}

fn odds(world: &World, stakes: &Stakes, successes: i32, failures: i32) -> AnyView {
    let chances = outcome_chances(&world.rulebook, stakes, successes, failures);
    let line = |(outcome, chance): (&Outcome, f64)| {
        let class = ["meter good", "meter fair", "meter poor", "meter bad"][outcome.index()];
        chance_bar(class, outcome.label(), chance)
    };
    let can_be = |(outcome, chance): &(&Outcome, f64)| {
        *chance > 0.0
            || !challenge::is_strict(&world.rulebook)
            || matches!(outcome, Outcome::Victory | Outcome::Failure)
    };
    block("chances", Outcome::ALL.iter().zip(chances).filter(can_be).map(line).collect())
}

fn planning(page: &mut Page, begin: fn(Start) -> Option<Handler>) -> Vec<AnyView> {
    let world = page.world.clone();
    let stakes = sheets::number_fields(page, &sheets::default_stakes(&world));
    page.assume(&["target"], &format!("{} to win", stakes.target));
    page.assume(&["dc"], &format!("DC {}", stakes.dc));
    page.assume(&["bonus"], &format!("a bonus of {}", words::signed(stakes.bonus)));
    let answer = vec![
        odds(&world, &stakes, 0, 0),
        quiet("Exact, if every step is a single check at this DC and bonus."),
    ];
    let shared = |name, start| Area::Characters.shared_button(name, begin(start));
    let buttons = if world.rulebook.is_on(&challenge::ON) {
        vec![
            primary("Start now", shared("start", Start::Now(stakes))),
            button("Write the outcomes", open(sheets::stakes(None))),
        ]
    } else {
        vec![primary("Switch skill challenges on", shared("switch-on", Start::SwitchOn))]
    };
    vec![
        tool_title(Icon::Challenge, "Skill challenge"),
        page.fields("fields three"),
        page.result(Some(RULE), answer),
        page.changing("actions", buttons),
    ]
}

fn running(page: &mut Page, challenge: &Challenge) -> Vec<AnyView> {
    let world = page.world.clone();
    let Challenge { id, stakes, successes, failures, .. } = challenge.clone();
    let tally = format!("{successes} to {failures}");
    let mut answer = vec![
        large(
            &challenge
                .outcome
                .map_or(tally.clone(), |outcome| format!("{}, {tally}", outcome.label())),
        ),
        pips("pips good", "Successes", successes, stakes.target),
        pips(
            "pips bad",
            "Failures",
            failures,
            challenge::failures_to_lose(&world.rulebook, &stakes),
        ),
    ];
    let edit = open(sheets::stakes(Some(id)));
    let close = |closing| run(Close { id, closing });
    let mut others =
        vec![button("Reset", close(Closing::Reset)), button("Delete", close(Closing::Delete))];
    let buttons = if let Some(outcome) = challenge.outcome {
        let xp = words::whole(challenge::xp_for(&world, &stakes, outcome));
        answer.push(styled("verdict", &stakes.outcomes[outcome.index()]));
        answer.push(paragraph(&match () {
            _ if challenge.xp_awarded => {
                challenge.xp_given.map_or("The XP is awarded.".into(), |xp| {
                    format!("{} XP, awarded.", words::whole(xp))
                })
            }
            _ if stakes.xp == 0 => "No XP was set for it.".into(),
            _ => format!("{xp} XP for the party."),
        }));
        let can_award = !challenge.xp_awarded && world.party().next().is_some();
        let onward = if world.parts.is_empty() { "#/table" } else { "#/prep" };
        let done = match world.parts.is_empty() {
            true => link_button("Done", onward),
            false => link("button primary", onward, vec![text("Back to the adventure")]),
        };
        let next = match () {
            _ if can_award && stakes.xp > 0 => {
                vec![
                    primary(&format!("Award {xp} XP"), close(Closing::AwardXp)),
                    link_button("Not now", onward),
                ]
            }
            _ if can_award => {
                vec![button("Set the XP", edit.clone()), done]
            }
            _ => vec![done],
        };
        page.changing("actions", next)
    } else {
        answer.push(odds(&world, &stakes, successes, failures));
        let (dc, bonus) = (stakes.dc, words::signed(stakes.bonus));
        answer.push(quiet(&format!("If the rest is single checks at DC {dc} with {bonus}.")));
        others.insert(0, button("End now", close(Closing::EndNow)));
        page.changing("actions marks", marks(&world, id))
    };
    let prepared =
        Outcome::ALL.iter().zip(&stakes.outcomes).filter(|(_, written)| !written.is_empty());
    let prepared: Vec<String> =
        prepared.map(|(outcome, written)| format!("{}: {written}", outcome.label())).collect();
    let listed = |heading, class, lines: &[String]| {
        unless(lines.is_empty(), || card(heading, vec![bullets(class, lines)]))
    };
    vec![
        title(&stakes.name, vec![button("Edit", edit)]),
        buttons,
        page.result(Some(RULE), answer),
        listed("So far", "steps", &challenge.steps),
        listed("Outcomes", "facts", &prepared),
        page.changing("stack", vec![more(others)]),
    ]
}

fn marks(world: &World, challenge: ChallengeId) -> Vec<AnyView> {
    let mark = |success, natural| run_quietly(Mark { challenge, success, natural });
    let mut buttons = vec![
        styled_button("button primary quick", "Success", mark(true, false)),
        styled_button("button grave quick", "Failure", mark(false, false)),
    ];
    if challenge::doubles_naturals(&world.rulebook) {
        buttons.extend([
            styled_button("button quick", "Natural 20", mark(true, true)),
            styled_button("button quick", "Natural 1", mark(false, true)),
        ]);
    }
    if world.party().next().is_some() {
        let check = |whole_party| open(sheets::check(challenge, whole_party));
        buttons.extend([button("Roll a check", check(false)), button("Party check", check(true))]);
    }
    buttons
}
