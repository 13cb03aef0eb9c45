//! A character who is ready to play, from a class and a level.

use super::choices::{Asking, fields};
use crate::app::kit::{Page, content, run_then};
use crate::app::sharing::cards::character_card;
use crate::app::widgets::{
    Keyboard, act, block, chip, disclosure, group, link_button, nothing, primary, quiet, title,
    unless,
};
use crate::browser::focus;
use houserules::campaign::Profile;
use houserules::campaign::character::Class;
use houserules::content::File;
use houserules::content::choices::Choice;
use houserules::game::{ClassKind, limits};
use houserules::rulebook::EDITION;
use houserules::rules::party::ready::{self, AddReady, Wish};
use houserules::text::keyed::Keyed;
use leptos::prelude::AnyView;

/// The inputs that suit any class.
const GENERAL: [&str; 2] = ["level", "edition"];

fn class_chips(page: &mut Page) -> Option<ClassKind> {
    let named = page.raw("class").unwrap_or_default().to_string();
    let class = ClassKind::read(&named).filter(|&it| ready::has_one(it));
    let offer = |&it: &ClassKind| {
        let (clear, set) =
            (page.then_keep_only(&GENERAL), page.setter(&[("class", Some(it.label()))]));
        chip(
            it.label(),
            class == Some(it),
            act(move || {
                clear.happen();
                set();
            }),
        )
    };
    let chips = ClassKind::ALL.iter().filter(|&&it| ready::has_one(it)).map(offer).collect();
    page.place(block("field wide", vec![group("chips", "Class", chips)]));
    if class.is_none() && !named.trim().is_empty() {
        page.complain("Class", "must be one of the twelve here");
    }
    class
}

fn read_scores(text: &str) -> Option<[i32; 6]> {
    let numbers = text.split([',', ' ', ';', '/']).filter(|it| !it.is_empty());
    let numbers: Option<Vec<i32>> =
        numbers.map(|it| it.parse().ok().filter(|it| (1..=limits::SCORE).contains(it))).collect();
    numbers?.try_into().ok()
}

fn wish(page: &mut Page, class: ClassKind, level: i32) -> Wish {
    let edition = page.world.rulebook.edition();
    let name = page.text("name", "Another name", "", limits::NAME_LENGTH);
    let check = |text: &str| {
        (!text.trim().is_empty() && read_scores(text).is_none())
            .then(|| format!("must be six numbers from 1 to {}", limits::SCORE))
    };
    let scores = page.checked_text(
        "scores",
        "Other final scores, Strength first",
        "",
        Keyboard::Words,
        &check,
    );
    let mut profile =
        Profile { classes: vec![Class::new(class.label(), level)], ..Profile::named("") };
    let usual = |profile: &Profile, among: &str, _| {
        ready::usual_pick(profile, edition, among).map(String::from)
    };
    let count = |it: &Choice| it.count as usize;
    fields(page, &mut profile, &Asking { count: &count, usual: &usual, is_optional: false });
    Wish { class, level, name, picks: profile.picks, scores: read_scores(&scores) }
}

pub fn screen(page: &mut Page) -> Vec<AnyView> {
    let (own, is_first) = (page.world.rulebook.edition(), page.world.characters.is_empty());
    let usual_level = page.world.party().last().map_or(1, |it| it.profile.level().min(20));
    let class = class_chips(page);
    let level = page.whole("level", "Level", (1, 20), usual_level);
    let edition = page.choice("edition", "Edition", own);
    page.halve();
    page.world.rulebook.set_to(&EDITION, edition.key());
    let cards = unless(is_first, || link_button("Print cards", "#/cards"));
    let mut parts = vec![title("Ready character", vec![cards]), page.fields("fields")];
    let Some(class) = class else {
        parts.push(quiet(
            "Pick a class. Its scores, gear and spells come with it, and all can be changed.",
        ));
        return parts;
    };
    if let Some(awaited) = content::all_awaited(&[File::Options(edition), File::Spells(edition)]) {
        parts.push(awaited);
        return parts;
    }

    let was_faulty = page.is_faulty();
    let wish = wish(page, class, level);
    if page.is_faulty() && !was_faulty {
        focus::unfold("main details");
    }
    let changes = page.fields("fields");
    parts.push(disclosure("Name, scores and choices", vec![changes]));
    let Some(character) = ready::build(&page.world, &wish) else { return parts };
    parts.push(page.result(None, vec![character_card(&page.world, &character)]));
    parts.push(match (edition == own, is_first) {
        (true, _) => nothing(),
        (false, true) => {
            quiet(&format!("Adding them sets this campaign to the {} rules.", edition.key()))
        }
        (false, false) => {
            quiet(&format!("This campaign plays the {} rules, and so will they.", own.key()))
        }
    });
    let add = AddReady { character, edition: Some(edition).filter(|&it| is_first && it != own) };
    let add = primary("Add to the party", run_then(add, vec![page.then_keep_only(&GENERAL)]));
    parts.push(page.changing("actions pinned", vec![add]));
    parts
}
