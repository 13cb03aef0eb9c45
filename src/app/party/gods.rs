//! The gods, by name, alignment and domain.

use super::story_sheets;
use crate::app::kit::{Choice, Page, Then, choices, open, run_then};
use crate::app::widgets::{button, button_for, card, entry, entry_list, title};
use houserules::campaign::story::{Morality, Order};
use houserules::rules::story::gods::{self, GODS, God, TakePatron};
use houserules::text::keyed::Keyed;
use houserules::text::search::matches;
use houserules::text::words;
use leptos::prelude::AnyView;

/// One of `options` by its position, or none for "Any".
fn filter(page: &mut Page, key: &str, label: &str, mut options: Vec<Choice>) -> Option<usize> {
    options.insert(0, ("any".into(), "Any".into()));
    page.pick(key, label, &options, 0).checked_sub(1)
}

pub fn screen(page: &mut Page) -> Vec<AnyView> {
    let world = page.world.clone();
    let follower = page.id("who").and_then(|who| world.character(who));
    let (query, domains) = (page.search("q", "Name or concern"), gods::domains());
    let morality = filter(page, "morality", "Good or evil", choices(Morality::NAMES));
    let order = filter(page, "order", "Law or chaos", choices(Order::NAMES));
    let domain = filter(
        page,
        "domain",
        "Domain",
        domains.iter().map(|&it| (it.to_ascii_lowercase(), it.into())).collect(),
    );
    let fits = |god: &&God| {
        morality.is_none_or(|it| it == god.morality.index())
            && order.is_none_or(|it| it == god.order.index())
            && domain.is_none_or(|it| god.domains.contains(domains[it]))
            && matches(
                &query,
                &format!("{} {} {} {}", god.name, god.alignment(), god.concerns, god.domains),
            )
    };
    let line = |god: &God| {
        let follow = follower.map(|it| {
            button_for(
                "Follow",
                god.name,
                run_then(
                    TakePatron { who: it.id, god: god.name.into() },
                    vec![Then::Visit(format!("#/story?who={}", it.id))],
                ),
            )
        });
        entry(god.name, &god.summary(), Vec::from_iter(follow))
    };
    let found: Vec<AnyView> = GODS.iter().filter(fits).map(line).collect();
    let other = follower
        .map(|it| it.id)
        .map(|who| button("Another, or none", open(story_sheets::patron(who))));
    vec![
        title(
            &follower.map_or("Gods".into(), |it| format!("{}'s patron", it.name())),
            Vec::from_iter(other),
        ),
        page.fields("fields"),
        card(
            &words::count(found.len() as i64, "god"),
            vec![entry_list(found), page.rule_link(&gods::RULE)],
        ),
    ]
}
