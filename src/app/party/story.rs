//! A character's inspiration, goals, alignment, renown, home and faith.

use super::story_sheets as sheets;
use crate::app::actions::roll;
use crate::app::kit::{Page, go, open, routing, run};
use crate::app::widgets::{
    Icon, alignment_chart, block, button, button_for, card, disclosure, entry, entry_list, group,
    icon_button, link_button, paragraph, provided, quiet, row, styled, title, unless,
};
use houserules::campaign::Character;
use houserules::campaign::story::{Goal, alignment_name};
use houserules::engine::World;
use houserules::rules::story::alignment::{self, Chart, JudgeDeed};
use houserules::rules::story::goals::{self, EndGoal};
use houserules::rules::story::inspiration::{self, Inspire, Inspiring};
use houserules::rules::story::{gods, regions, renown};
use houserules::text::keyed::Keyed;
use houserules::text::words;
use leptos::prelude::AnyView;

pub fn screen(page: &mut Page) -> Vec<AnyView> {
    let world = page.world.clone();
    let Some(character) = page.member() else { return routing::nobody("Story") };
    let is_on = |rule: &houserules::engine::Rule| rule.is_on(&world.rulebook);
    let character = &world.characters[character];
    vec![
        title(
            &format!("{}'s story", character.name()),
            vec![link_button("Sheet", &format!("#/character?id={}", character.id))],
        ),
        page.fields("fields"),
        inspiration_card(page, character),
        provided(is_on(&goals::RULE), || goals_card(page, character)),
        provided(is_on(&alignment::RULE), || alignment_card(page, character)),
        provided(is_on(&renown::RULE), || super::renown::card_for(page, character)),
        roots(&world, character),
    ]
}

fn inspiration_card(page: &mut Page, character: &Character) -> AnyView {
    let (who, held) = (character.id, inspiration::held(&page.world, character));
    let state = &match held {
        0 => "None just now.".into(),
        1 => "They have it.".into(),
        _ => format!("They have {held}."),
    };
    let mut buttons = Vec::from_iter(
        inspiration::has_room(&page.world, character)
            .then(|| button("Give inspiration", run(Inspire { who, change: Inspiring::Give }))),
    );
    buttons.extend(
        (held > 0).then(|| button("Mark it spent", run(Inspire { who, change: Inspiring::Spend }))),
    );
    roll::inspiration_switch(page, character);
    let parts = vec![
        paragraph(state),
        row(buttons),
        page.fields("fields"),
        page.rule_link(&inspiration::RULE),
    ];
    card("Inspiration", parts)
}

fn goals_card(page: &Page, character: &Character) -> AnyView {
    let who = character.id;
    let line = |goal: &Goal| {
        let term = match goal.long_term {
            true => "Long-term",
            false if goals::is_overdue(&page.world, goal) => "Short-term, and taking a while",
            false => "Short-term",
        };
        let end = |achieved| run(EndGoal { who, goal: goal.id, achieved });
        let parts = vec![
            button_for("Achieved", &goal.text, end(true)),
            icon_button(Icon::Close, &format!("Give up {}", goal.text), Some(end(false))),
        ];
        entry(&goal.text, term, parts)
    };
    let add = row(vec![button("Set a goal", open(sheets::goal(who)))]);
    let content = vec![
        entry_list(character.story.goals.iter().map(line).collect()),
        add,
        page.rule_link(&goals::RULE),
    ];
    card("Goals", content)
}

fn alignment_card(page: &Page, character: &Character) -> AnyView {
    let (who, book) = (character.id, &page.world.rulebook);
    let declare = |label| row(vec![button(label, open(sheets::alignment(who)))]);
    let Some((order, morality)) = character.story.alignment else {
        let parts = vec![declare("Declare an alignment"), page.rule_link(&alignment::RULE)];
        return card("Alignment", parts);
    };
    let deeds = |label, sign: i32| {
        let points = (1..=book.number(&alignment::WEIGHTIEST)).map(|points| points * sign);
        group(
            "actions",
            label,
            points
                .map(|points| button(&words::signed(points), run(JudgeDeed { who, points })))
                .collect(),
        )
    };
    let standing = match alignment::unlucky_points(book, character) {
        Some(points) => {
            format!("in a gray zone, with {} left", words::count(points, "unlucky point"))
        }
        None => "within their band".into(),
    };
    let marker = Chart::of(book).marker(character).unwrap_or(0);
    let secret = vec![
        alignment_chart(&Chart::of(book), marker),
        paragraph(&format!("At {}, {standing}.", words::signed(marker))),
        block("grid", vec![deeds("An evil deed", -1), deeds("A good deed", 1)]),
        declare("Declare anew"),
    ];
    let content = vec![
        styled("verdict", &alignment_name(order, morality)),
        unless(page.world.is_player, || disclosure("The chart, for the DM only", secret)),
        page.rule_link(&alignment::RULE),
    ];
    card("Alignment", content)
}

fn roots(world: &World, character: &Character) -> AnyView {
    let (who, story, mut entries) = (character.id, &character.story, Vec::new());
    if regions::RULE.is_on(&world.rulebook) {
        let (name, detail) = story
            .origin
            .as_ref()
            .map_or(("No home region", ""), |it| (it.region.label(), regions::benefits(it.region)));
        entries.push(entry(
            name,
            detail,
            vec![button_for("Choose", "a region", open(sheets::region(who)))],
        ));
    }
    let choose = match gods::RULE.is_on(&world.rulebook) {
        true => go(format!("#/gods?who={who}")),
        false => open(sheets::patron(who)),
    };
    let patron = if story.patron.is_empty() { "No patron god" } else { &story.patron };
    entries.push(entry(
        patron,
        gods::find(patron).map_or("", |god| god.domains),
        vec![button_for("Choose", "a patron", choose)],
    ));
    let languages = &character.profile.languages;
    let parts = vec![
        entry_list(entries),
        unless(languages.is_empty(), || quiet(&format!("Speaks {}.", words::list(languages)))),
    ];
    card("Home and faith", parts)
}
