//! A condition or a tag for several creatures: who, what, and a tap on how long.

use super::{area, vitals};
use crate::app::kit::{Page, Sheet, run, sheets};
use crate::app::widgets::{act, block, button, chip, disclosure, group};
use crate::browser::focus;
use houserules::engine::durations::Until;
use houserules::game::{Seconds, limits};
use houserules::rules::health::afflictions::{self, Afflict};

sheets! {
    pub sheet() = "afflict" => draw;
}

fn draw(page: &mut Page) -> Option<Sheet> {
    let world = page.world.clone();
    let creatures = area::caught(page, &world, "On whom");
    let picked = page.raw("condition").unwrap_or_default().to_string();
    let option = |(key, name): &(String, String)| {
        let pick = page.setter(&[("condition", Some(key)), ("tag", None)]);
        chip(
            name,
            *key == picked,
            act(move || {
                pick();
                focus::reveal("dialog .durations");
            }),
        )
    };
    let chips = vitals::conditions_and_tags(&world, &creatures).iter().map(option).collect();
    page.place(block("field wide", vec![group("chips", "What", chips)]));
    page.when_typed("condition", None);
    let tag = page.text("tag", vitals::TAG, "", limits::NAME_LENGTH);
    let (named, fields) = (if tag.is_empty() { picked } else { tag }, page.fields("fields"));

    let rounds = page.optional_whole("rounds", "Rounds", vitals::ROUNDS, None);
    let save = vitals::ending_save(page);
    let afflict = |until| {
        let kind = (!named.is_empty()).then(|| afflictions::called(&world.rulebook, &named));
        let who = creatures.iter().map(|it| it.id).collect();
        run(Afflict { who, conditions: Vec::from_iter(kind), until, save })
    };
    let durations = vitals::durations(&world).into_iter().filter(|it| it.2.span().is_some());
    let durations = durations.map(|(_, name, until)| button(&name, page.guard(afflict(until))));
    let durations = group("grid durations", "Tap how long it lasts", durations.collect());
    let others =
        disclosure("A number of rounds, or a save that ends it", vec![page.fields("fields")]);
    let sheet = Sheet::new("A condition or a tag", vec![fields, durations, others]);
    Some(match rounds {
        Some(rounds) => {
            sheet.action("For those rounds", afflict(Until::Passed(Seconds::ROUND * rounds)))
        }
        None if save.is_some() => sheet.action("Until they save", afflict(Until::Removed)),
        None => sheet.action("Until removed", afflict(Until::Removed)),
    })
}
