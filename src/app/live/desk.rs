//! What the DM sees of the live table from any screen: the state of the link, and who is waiting.

use super::hosting::{self, Hosting, State};
use crate::app::kit::{Page, Sheet, forewarning, open, question, sheets, store};
use crate::app::widgets::{
    block, button_for, labeled, link, nothing, quiet, row, span, styled, text, unless,
};
use crate::browser::device::millis_since_1970 as now;
use houserules::engine::World;
use houserules::game::CreatureId;
use houserules::live::host::{Holder, Host, Waiting};
use houserules::live::link::Fault;
use houserules::live::prompts;
use leptos::prelude::{AnyView, Read};
use std::rc::Rc;

sheets! {
    answer(who: CreatureId) = "their-question" => draw_answer;
}

/// A word or two, and then the rest of it.
pub fn state(hosting: &Hosting) -> (&'static str, String) {
    let players = hosting.host.seats.iter().filter(|it| matches!(it.holder, Holder::Player(_)));
    let (here, invited) = (players.clone().filter(|it| it.is_here(now())).count(), players.count());
    match &hosting.state {
        State::Off => ("Not live", String::new()),
        State::Live if invited == 0 => ("Live", "Nobody is invited yet.".into()),
        State::Live => ("Live", format!("{here} of {invited} here.")),
        State::InAnotherTab => ("Live in another tab", "Playing here moves it to this one.".into()),
        State::Connecting(None) => ("Connecting", String::new()),
        State::Connecting(Some(Fault::Refused)) => {
            ("Refused", "The relay wants another name or password.".into())
        }
        State::Connecting(Some(Fault::Flood(_))) => {
            ("Reconnecting", "Someone is flooding the relay. Play on.".into())
        }
        State::Connecting(Some(_)) => {
            ("Reconnecting", "The relay does not answer. Play on.".into())
        }
    }
}

pub fn notice() -> Option<AnyView> {
    let is_shown = *store().route.read() != "live";
    hosting::read(|it| {
        let (word, rest) = state(it);
        let class =
            if matches!(it.state, State::Connecting(_)) { "link-state poor" } else { "link-state" };
        let parts = vec![span("name", word), text(" "), span("quiet", &rest)];
        (is_shown && it.host.is_live).then(|| link(class, "#/live", parts))
    })
}

/// Any but a player who is at their phone, and rolling their own dice.
fn needs_the_dm(world: &World, host: &Host, waiting: &Waiting) -> bool {
    let is_their_own = |it| {
        prompts::addressee(world, it) == Some(waiting.who)
            && host.seated(now()).contains(&waiting.who)
    };
    !waiting.is_allowed || waiting.question.as_ref().is_some_and(|it| !is_their_own(it))
}

pub fn wish(world: &World, host: &Host, waiting: &Waiting) -> Vec<AnyView> {
    let (who, name) = (waiting.who, world.character(waiting.who).map_or("", |it| it.name()));
    let owing = waiting.question.as_ref().and_then(|it| world.character(it.of));
    let first = match waiting.is_allowed {
        true => unless(waiting.question.is_none(), || {
            button_for(
                "Answer",
                &format!("for {}", owing.map_or(name, |it| it.name())),
                open(answer(who)),
            )
        }),
        false => button_for("Allow", name, hosting::changing(move |host| host.allow(who))),
    };
    let rest = host.rest(world, who).filter(|_| !waiting.is_allowed);
    let about = vec![
        styled("name", &format!("{name}: {}", waiting.label)),
        waiting
            .question
            .as_ref()
            .map_or_else(nothing, |it| quiet(&format!("Waiting on: {}", it.title))),
        rest.map_or_else(nothing, |(_, rest)| forewarning::before(world, &rest)),
    ];
    vec![
        block("", about),
        row(vec![
            first,
            button_for("Refuse", name, hosting::changing(move |host| host.refuse(who))),
        ]),
    ]
}

/// The oldest wish that needs the DM. It holds up nothing else.
pub fn toast() -> AnyView {
    hosting::read(|Hosting { host, state, .. }| {
        if host.waiting.is_empty() || *state == State::InAnotherTab {
            return nothing();
        }
        let world = store().world();
        let first = host.waiting.iter().find(|it| needs_the_dm(&world, host, it));
        first.map_or_else(nothing, |it| {
            labeled("banner waiting wish", "A player is waiting", wish(&world, host, it))
        })
    })
}

fn draw_answer(page: &mut Page, who: CreatureId) -> Option<Sheet> {
    let waiting = hosting::read(|it| it.host.waiting.iter().find(|it| it.who == who).cloned())?;
    let (question, asked) = (waiting.question.clone()?, waiting.question?);
    let to: question::Answerer = Rc::new(move |reply| {
        store().close_sheet();
        hosting::change(|it| it.host.answer(who, &asked, reply));
    });
    Some(question::with_its_story(page, &question, &waiting.answers, to).without_draft())
}
