//! A roll or a choice that the DM's device is asking this player for.

use super::sitting;
use crate::app::kit::Page;
use crate::app::widgets::{
    Handler, act, announced, block, button, form, group, heading, labeled, large, primary, quiet,
    submit_button,
};
use houserules::engine::d20::Edge;
use houserules::live::messages::Asks;
use houserules::live::prompts::{Prompt, Reply, Wants};
use leptos::prelude::AnyView;

pub fn card(page: &mut Page, prompt: &Prompt, has_own_dice: bool) -> AnyView {
    let (id, clear) = (prompt.id, page.setter(&[("total", None)]));
    let reply = |reply: Reply| -> Handler {
        let (send, clear) = (
            sitting::asking(&prompt.title, move |_| Some(Asks::Answer { prompt: id, reply })),
            clear.clone(),
        );
        act(move || {
            send();
            clear();
        })
    };
    let roll = || {
        if has_own_dice {
            button("Roll it for me", reply(Reply::Roll))
        } else {
            primary("Roll", reply(Reply::Roll))
        }
    };
    let total = |page: &mut Page, range| {
        // An empty box is no fault until it is sent.
        let typed = page.optional_total("total", "Total", range, None);
        let send =
            typed.filter(|_| !page.is_faulty()).map_or(act(|| ()), |it| reply(Reply::Number(it)));
        form(
            "stack",
            vec![page.fields("fields one"), submit_button("button primary", "Enter the total")],
            send,
        )
    };
    let mut parts = vec![announced(heading(&prompt.title))];
    match &prompt.wants {
        Wants::Choice(options) => {
            let option = |(at, label): (i32, &String)| button(label, reply(Reply::Number(at)));
            parts.push(block("stack tight", (0..).zip(options).map(option).collect()));
        }
        Wants::Face(edge) => {
            let caption = match edge {
                Edge::Straight => "Tap what your d20 shows",
                Edge::Advantage => "With advantage: tap the higher of two d20s",
                Edge::Disadvantage => "With disadvantage: tap the lower of two d20s",
            };
            let faces =
                (1..=20).map(|face: i32| button(&face.to_string(), reply(Reply::Number(face))));
            parts.extend(has_own_dice.then(|| group("d20-faces", caption, faces.collect())));
            parts.push(roll());
        }
        Wants::OwnTotal(summary) => {
            parts.extend([quiet(&summary.replace("their", "Your")), total(page, (-99, 199))])
        }
        Wants::Dice { notation, least, most } => {
            parts.push(large(notation));
            parts.extend(has_own_dice.then(|| total(page, (*least, *most))));
            parts.push(roll());
        }
    }
    labeled("result asked", "You are asked", parts)
}
