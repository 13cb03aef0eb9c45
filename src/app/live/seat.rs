//! What a player's phone shows at a live table, or a display.

use super::acting::{self, wishing};
use super::{prompt, sitting};
use crate::app::actions::attack::target_button;
use crate::app::health::member::badge_list;
use crate::app::kit::{Page, open};
use crate::app::sharing::display;
use crate::app::widgets::{
    act, announced, block, bullets, button, card, disclosure, emblem_of, fold, group, heading,
    journal_entry, labeled, link_button, main_heading, meter, more, nothing, numbered, paragraph,
    primary, provided, quiet, rich_button, row, section, span, stat, styled, styled_item, switch,
    text, unless,
};
use crate::browser::focus;
use houserules::engine::d20::Edge;
use houserules::live::guest::Guest;
use houserules::live::messages::{Asks, Update};
use houserules::live::wishes::Wish;
use houserules::text::words;
use houserules::view::live::{Controlled, LiveView, Numbers};
use houserules::view::offers::Offer;
use houserules::view::table::{Place, Sight};
use leptos::prelude::AnyView;
use std::cell::Cell;

thread_local!(static LAST_PROMPT: Cell<Option<i64>> = const { Cell::new(None) });

pub fn screen(page: &mut Page) -> Vec<AnyView> {
    sitting::read(|it| draw(page, it.guest.as_ref(), it.state()))
}

fn draw(page: &mut Page, guest: Option<&Guest>, (is_live, words): (bool, String)) -> Vec<AnyView> {
    let Some(guest) = guest else {
        let ways = row(vec![
            link_button("Scan or paste a code", "#/share"),
            link_button("Houserules", "#/party"),
        ]);
        return vec![
            main_heading("No seat"),
            paragraph("This device has not joined a live table."),
            ways,
        ];
    };
    let state = labeled(
        if is_live { "link-state" } else { "link-state poor" },
        "The link",
        vec![announced(span("name", &words))],
    );
    let leave = button("Leave this table", act(|| sitting::change(|guest| *guest = None)));
    match &guest.update {
        Some(update) if update.is_display => {
            display::draw(&update.view.table, row(vec![state, disclosure("More", vec![leave])]))
        }
        Some(update) if !update.view.own.is_empty() => {
            let rare = more(vec![link_button("The rest of Houserules", "#/tools"), leave]);
            vec![
                block("stack seat", playing(page, guest, update, state)),
                block("seat", vec![rare]),
            ]
        }
        update => {
            let progress = guest
                .progress()
                .map(|(here, count)| format!("Receiving the campaign: {here} of {count} parts."));
            let gone =
                update.as_ref().map(|_| "Your character is no longer in the campaign.".to_string());
            let note = progress.or(gone).map_or_else(nothing, |it| paragraph(&it));
            vec![block(
                "stack seat",
                vec![main_heading("Your seat"), state, note, row(vec![leave])],
            )]
        }
    }
}

/// What is on its way to the DM, or waits there.
fn in_flight(guest: &Guest, update: &Update) -> AnyView {
    let parts = match (guest.unheard(), &update.pending) {
        (Some(label), _) => vec![paragraph(&format!("Sending: {label}"))],
        (_, Some(pending)) if update.prompt.is_none() || pending.can_be_withdrawn => vec![
            paragraph(&format!("{}: waiting for {}.", pending.label, pending.waits_for)),
            provided(pending.can_be_withdrawn, || {
                button("Take it back", sitting::asking("Taking it back", |_| Some(Asks::Withdraw)))
            }),
        ],
        _ => return nothing(),
    };
    labeled("banner", "Waiting", parts)
}

fn whose_turn(view: &LiveView) -> AnyView {
    let Some(fight) = &view.table.fight else { return quiet(&view.table.now.to_string()) };
    let up = fight.order.iter().find(|it| it.is_up).map(names).unwrap_or_default();
    let (class, words) = match () {
        _ if view.own.iter().any(|it| it.is_up) => ("turn-call up", "Your turn".into()),
        // As on a hidden monster's turn.
        _ if up == view.own[0].name => ("turn-call", "Over to the DM".into()),
        _ if view.is_next => ("turn-call next", format!("You're next, after {up}")),
        _ => ("turn-call", format!("{up} is up")),
    };
    block(class, vec![announced(span("name", &words)), span("", &format!("Round {}", fight.round))])
}

fn names(place: &Place) -> String {
    match &place.living[..] {
        [] => "The lair".into(),
        [one] => one.name.clone(),
        [first, ..] => format!("{}'s group", first.name),
    }
}

fn playing(page: &mut Page, guest: &Guest, update: &Update, state: AnyView) -> Vec<AnyView> {
    let (view, has_own_dice) = (&update.view, guest.has_own_dice);
    let prompt = update.prompt.as_ref().filter(|_| guest.unheard().is_none());
    if LAST_PROMPT.replace(prompt.map(|it| it.id)) != prompt.map(|it| it.id) && prompt.is_some() {
        focus::reveal(".asked h2");
    }
    let flip = act(move || {
        sitting::change(|guest| guest.iter_mut().for_each(|it| it.has_own_dice = !has_own_dice))
    });
    let entries = Vec::from_iter(view.log.iter().rev().map(journal_entry));
    let is_up = view.own.iter().any(|it| it.is_up);
    vec![
        block("title", vec![main_heading(&view.own[0].name), state]),
        in_flight(guest, update),
        prompt.map_or_else(nothing, |it| prompt::card(page, it, has_own_dice)),
        whose_turn(view),
        view.log.last().map_or_else(nothing, |it| quiet(&format!("Just now: {}", it.title))),
        block(
            "stack",
            view.own.iter().enumerate().map(|(at, it)| creature(page, it, at > 0)).collect(),
        ),
        order(view),
        unless(view.trackers.is_empty(), || {
            card("The party", vec![bullets("facts", &view.trackers)])
        }),
        unless(entries.is_empty(), || card("What happened", vec![numbered("journal", entries)])),
        folded_list("", "The party's loot", &view.loot),
        switch("I roll my own dice", has_own_dice, flip),
        provided(view.table.fight.is_none(), || row(vec![button("Rest", open(acting::rest()))])),
        provided(is_up && prompt.is_none(), || {
            block(
                "actions pinned",
                vec![primary("End my turn", wishing("Ending the turn", Wish::EndTurn))],
            )
        }),
    ]
}

fn folded_list(owner: &str, name: &str, lines: &[String]) -> AnyView {
    unless(lines.is_empty(), || fold(owner, name, &mut || vec![bullets("facts", lines)]))
}

fn order(view: &LiveView) -> AnyView {
    let line = |it: &Sight, is_up| {
        let parts = vec![
            emblem_of(&it.emblem, Some(it.side)),
            span("name", &it.name),
            span("unseen", if is_up { ", up" } else { "" }),
            badge_list(&it.badges),
        ];
        styled_item(if is_up { "up" } else { "" }, parts)
    };
    let Some(fight) = &view.table.fight else { return nothing() };
    let lines =
        fight.order.iter().flat_map(|place| place.living.iter().map(|it| line(it, place.is_up)));
    card("The order", vec![numbered("seat-order", lines.collect())])
}

fn vitals(numbers: &Numbers) -> AnyView {
    let temporary = if numbers.temporary_hp > 0 {
        format!("HP +{}", numbers.temporary_hp)
    } else {
        "HP".into()
    };
    let stats = vec![
        stat(&format!("{}/{}", numbers.hp, numbers.max_hp), &temporary),
        stat(&numbers.armor_class.to_string(), "AC"),
        stat(&numbers.speed, "Speed"),
    ];
    let class = if numbers.hp * 2 <= numbers.max_hp { "meter poor" } else { "meter good" };
    labeled(
        "stack tight",
        "Vitals",
        vec![block("stats", stats), meter(class, numbers.hp, numbers.max_hp, "Hit points")],
    )
}

fn offers(own: &Controlled) -> Vec<AnyView> {
    let line = |it: &Offer| {
        let row = target_button(&it.name, &it.detail, "", acting::opener(own.id, it));
        block(if it.obstacle.is_some() { "on-offer barred" } else { "on-offer" }, vec![row])
    };
    let those = |is_one: &dyn Fn(&Offer) -> bool| {
        Vec::from_iter(own.offers.iter().filter(|it| is_one(it)).map(line))
    };
    let folded = |name: &str, is_one: &dyn Fn(&Offer) -> bool| {
        provided(own.offers.iter().any(is_one), || {
            fold(&own.name, name, &mut || vec![block("helpers", those(is_one))])
        })
    };
    let attacks = those(&|it| it.is_staple);
    let mut parts = vec![unless(attacks.is_empty(), || group("helpers", "Attacks", attacks))];
    parts.push(folded("Cantrips", &|it| it.level == Some(0) && !it.is_staple));
    parts.extend(
        (1..=9)
            .map(|level| folded(&format!("Level {level} spells"), &|it| it.level == Some(level))),
    );
    parts.push(folded("Features and items", &|it| it.level.is_none() && !it.is_staple));
    parts
}

fn rolls(page: &mut Page, own: &Controlled, numbers: &Numbers) -> Vec<AnyView> {
    let edge = page.choice(&format!("edge-{}", own.id), "The DM gives you", Edge::Straight);
    let reset = page.setter(&[(&format!("edge-{}", own.id), None)]);
    let roll = |(test, bonus): &(houserules::game::Test, i32)| {
        let (send, reset) =
            (wishing(&test.name(), Wish::Roll(own.id, test.clone(), edge)), reset.clone());
        let parts =
            vec![span("label", &test.name()), text(" "), span("bonus", &words::signed(*bonus))];
        rich_button(
            "roll",
            parts,
            act(move || {
                send();
                reset();
            }),
        )
    };
    vec![page.fields("fields"), block("rolls", numbers.tests.iter().map(roll).collect())]
}

fn creature(page: &mut Page, own: &Controlled, is_a_companion: bool) -> AnyView {
    let mut parts = vec![provided(is_a_companion, || heading(&own.name))];
    let Some(numbers) = &own.numbers else {
        parts.extend([
            badge_list(&own.badges),
            quiet("You keep your own sheet. Your saves are asked for here."),
        ]);
        return section("card", parts);
    };
    let list = |name, lines| folded_list(&own.name, name, lines);
    parts.extend([
        unless(numbers.classes.is_empty(), || quiet(&numbers.classes)),
        vitals(numbers),
        badge_list(&own.badges),
        provided(own.is_up && !numbers.used.is_empty(), || styled("quiet", &numbers.used)),
    ]);
    parts.extend(offers(own));
    parts.extend([
        fold(&own.name, "Checks and saves", &mut || rolls(page, own, numbers)),
        list("Slots and uses", &numbers.counters),
        list("What affects you", &numbers.effects),
        list("Gear", &numbers.gear),
    ]);
    section("card", parts)
}
