//! A stretch of days for the whole party.

use super::{activity, town};
use crate::app::gear::coins;
use crate::app::kit::{Page, forewarning, open, routing, run, run_quietly};
use crate::app::widgets::{
    Icon, block, button, button_for, calendar, chip, emblem, entry, entry_list, group, icon_button,
    menu, meter, primary, quiet, rich_heading, row, section, span, subheading, terms_box, text,
    title,
};
use houserules::campaign::downtime::{Lifestyle, Project};
use houserules::campaign::{Character, inventory};
use houserules::engine::World;
use houserules::game::{Money, Seconds, limits};
use houserules::rules::downtime::ledger::SettleDebt;
use houserules::rules::downtime::lifestyle::{self, SetLifestyle};
use houserules::rules::downtime::stretch::{self, Assign, Choice, PassDays};
use houserules::rules::downtime::temple::{CallIn, Tie};
use houserules::rules::downtime::{Pursuit, animals, games};
use houserules::rules::gear::money;
use houserules::text::keyed::Keyed;
use houserules::text::words;
use leptos::prelude::AnyView;

pub fn screen(page: &mut Page) -> Vec<AnyView> {
    let world = page.world.clone();
    let book = &world.rulebook;
    if world.party().next().is_none() {
        return routing::nobody("Downtime");
    }
    let week = book.number(&stretch::WEEK);
    let days = page.whole("days", "Days", (1, limits::DAYS_PER_ADVANCE), week);
    let weeks = [1, 2, 4].map(|weeks| {
        chip(
            &weeks.to_string(),
            days == weeks * week,
            page.setter(&[("days", Some(&(weeks * week).to_string()))]),
        )
    });
    page.place(group("segments", "Working weeks", weeks.into()));
    let mut hourly = Vec::from_iter(
        games::RULE.is_on(book).then(|| button("An hour's gambling", open(town::game()))),
    );
    hourly.extend(
        animals::RULE.is_on(book).then(|| button("Handle an animal", open(town::animal()))),
    );
    vec![
        title("Downtime", vec![]),
        page.fields("fields"),
        block("party", world.party().map(|character| member(&world, character, days)).collect()),
        forewarning::before(&world, &PassDays { days }),
        row(hourly),
        page.rule_link(&stretch::RULE),
        page.changing(
            "actions pinned",
            vec![primary(&format!("Play {}", words::count(days, "day")), run(PassDays { days }))],
        ),
    ]
}

fn progress(project: &Project) -> String {
    format!("{} of {} done", project.days_done, words::count(project.days_needed, "day"))
}

fn plan(world: &World, character: &Character, days: i32) -> Vec<AnyView> {
    let busy_for = |busy| calendar(days, world.rulebook.number(&stretch::WEEK), busy);
    let Some(project) = stretch::in_hand(world, character) else {
        return vec![subheading("Taking it easy"), busy_for(0)];
    };
    let pursuit = Pursuit::of(project.activity);
    let mut terms = (pursuit.terms)(world, character, project);
    let mut parts = vec![subheading(&stretch::title(project))];
    if project.days_needed > 0 {
        parts.extend([
            busy_for(project.days_needed - project.days_done),
            meter("meter good", project.days_done, project.days_needed, "Progress"),
            quiet(&progress(project)),
        ]);
        return parts;
    }
    let length = (terms.time.0 / Seconds::DAY.0) as i32;
    if pursuit.repeats && length > 0 && days > length {
        terms.note = format!("These numbers are for each week. {}", terms.note)
            .trim_end_matches(['.', ' '])
            .into();
    }
    parts.push(busy_for(match length {
        0 => days,
        _ if pursuit.repeats => days.max(length) / length * length,
        _ => length,
    }));
    parts.push(terms_box(&terms, character));
    parts
}

fn member(world: &World, character: &Character, days: i32) -> AnyView {
    let (who, downtime, name) = (character.id, &character.downtime, character.name());
    let purse = money::worth(&character.inventory, inventory::ItemKind::Coins);
    let mut parts = vec![rich_heading(
        "who",
        vec![emblem(world, character), span("name", name), text(" "), span("", &purse.to_string())],
    )];
    parts.push(block("stack", plan(world, character, days)));

    let upkeep = |it: Lifestyle| lifestyle::daily(&world.rulebook, it) * days;
    let priced = |&it: &Lifestyle| (it.key().into(), format!("{}: {}", it.label(), upkeep(it)));
    let options: Vec<_> = Lifestyle::ALL.iter().map(priced).collect();
    let live = move |key: String| {
        _ = Lifestyle::read(&key).map(|lifestyle| run_quietly(SetLifestyle { who, lifestyle })())
    };
    parts.push(menu(
        format!("lifestyle-{who}"),
        &format!("{name}'s lifestyle, for {}", words::count(days, "day")),
        &options,
        downtime.lifestyle().index(),
        Box::new(live),
    ));

    let mut entries = Vec::new();
    if downtime.debt > Money::ZERO {
        let settle = |verb, forgiven| {
            button_for(verb, &format!("{name}'s debt"), run(SettleDebt { who, forgiven }))
        };
        let buttons = vec![settle("Pay", false), settle("Forgive", true)];
        entries.push(entry(&format!("Owes {}", downtime.debt), "Unpaid fines", buttons));
    }
    for project in
        downtime.projects.iter().skip(downtime.is_busy.into()).filter(|it| it.days_needed > 0)
    {
        let title = stretch::title(project);
        let abandon = icon_button(
            Icon::Close,
            &format!("Abandon {title}"),
            Some(run(Assign { who, choice: Choice::Abandon(project.id) })),
        );
        entries.push(entry(
            &title,
            &progress(project),
            vec![
                button_for(
                    "Resume",
                    &title,
                    run_quietly(Assign { who, choice: Choice::Resume(project.id) }),
                ),
                abandon,
            ],
        ));
    }
    let ties = [
        (downtime.contacts, "Contacts", "Call on one", run(CallIn { who, tie: Tie::Contact })),
        (downtime.enemies, "Enemies", "Settle one", run(CallIn { who, tie: Tie::Enemy })),
        (downtime.favors, "Temple favors", "Call one in", run(CallIn { who, tie: Tie::Favor })),
        (downtime.discounts, "Temple discounts", "Use one", open(town::temple(who))),
    ];
    entries.extend(ties.into_iter().filter(|tie| tie.0 > 0).map(|(count, what, verb, action)| {
        entry(&format!("{what}: {count}"), "", vec![button(verb, action)])
    }));
    parts.push(entry_list(entries));
    parts.push(block(
        "actions theirs",
        vec![
            button_for("Activity", &format!("for {name}"), open(activity::sheet(who))),
            button_for("Coins", &format!("of {name}"), open(coins::sheet(who))),
            button_for("Ledger", &format!("of {name}"), open(town::ledger(who))),
        ],
    ));
    section("card", parts)
}
