//! The dice tray.

use crate::app::kit::{Page, store};
use crate::app::widgets::{
    Keyboard, act, block, bullets, button, curve, disclosure, faces, form, headline, labeled,
    list_item, medallion, nothing, numbered, quiet, span, styled, styled_button, submit_button,
    text, title,
};
use crate::browser;
use houserules::dice::{self, Dice, tray};
use houserules::text::words;
use leptos::prelude::*;

const ROLLS_KEPT: usize = 20;
thread_local! {
/// Flips with each roll, since only a change of class starts the dice moving again.
static IS_ODD: std::cell::Cell<bool> = const { std::cell::Cell::new(false) };
}

const SIZES: [i32; 7] = [4, 6, 8, 10, 12, 20, 100];

pub fn screen(page: &mut Page) -> Vec<AnyView> {
    let typed = page.checked_text("roll", "Roll", "d20", Keyboard::Search, &|text| {
        tray::read(text).err().map(|misread| format!("cannot be read: {misread}"))
    });
    let (dice, comment) = tray::read(&typed).unwrap_or((Dice::flat(0), String::new()));
    let roll_field = page.fields("fields");
    let largest = dice::LARGEST as i32;
    let target = page.optional_whole("target", "Chance of at least", (-largest, largest), None);

    let typed_so_far = if page.has("roll") { typed.as_str() } else { "" };
    let adder = |&sides: &i32| {
        styled_button(
            "button quick",
            &format!("d{sides}"),
            page.setter(&[("roll", Some(&tray::with_one_more(typed_so_far, sides)))]),
        )
    };
    let mut adders: Vec<AnyView> = SIZES.iter().map(adder).collect();
    adders.push(button("Clear", page.setter(&[("roll", None)])));

    let (least, most) = dice.range();
    let odds = dice.odds();
    let mean = odds.as_ref().map(|odds| odds.mean()).or_else(|| dice.mean());
    let range = match least {
        _ if least == most => words::whole(least),
        ..0 => format!("{} to {}", words::whole(least), words::whole(most)),
        _ => format!("{}–{}", words::whole(least), words::whole(most)),
    };
    let mean = mean.map_or(String::new(), |mean| format!("mean {}", words::average(mean)));
    let mut answer = vec![headline(&range, &mean)];
    answer.push(odds.as_ref().map_or_else(
        || quiet("This roll has too many outcomes for exact odds."),
        |odds| curve(odds, &[]),
    ));
    answer.push(odds.zip(target).map_or_else(nothing, |(odds, target)| {
        styled(
            "verdict",
            &format!(
                "{} or more: {}",
                words::whole(target),
                words::percent(odds.at_least(target.into()))
            ),
        )
    }));
    let line = |roll: &dice::Roll| {
        list_item(vec![
            span("total", &words::whole(roll.total)),
            text(" "),
            span("quiet", &roll.working),
        ])
    };
    answer.push(numbered("tray", store().tray.read().iter().map(line).collect()));
    let thrown = |roll: &dice::Roll| {
        let throw = houserules::engine::Throw::of(roll);
        block(
            if IS_ODD.get() { "throws staged odd" } else { "throws staged" },
            vec![medallion(&throw), faces(&throw)],
        )
    };
    let newest = store().tray.read().first().map_or_else(nothing, thrown);

    let roll = page.guard(act(move || {
        let mut roll = dice.roll(&mut dice::seeded(browser::random_seed()));
        if !comment.is_empty() {
            roll.working = format!("{comment}: {}", roll.working);
        }
        IS_ODD.set(!IS_ODD.get());
        let store = store();
        let mut tray = store.tray.write();
        tray.insert(0, roll);
        tray.truncate(ROLLS_KEPT);
    }));
    vec![
        title("Dice", vec![]),
        form("dice-form", vec![roll_field, submit_button("button primary quick", "Roll")], roll),
        labeled("dice-keys", "Add a die", adders),
        newest,
        page.result(None, answer),
        page.fields("fields"),
        disclosure("Notation", vec![bullets("facts", &NOTATION.map(String::from))]),
    ]
}

const NOTATION: [&str; 6] = [
    "2d8+10, d%, (1d8+4)*2, 1d10 x 10: division rounds down, and W works as d",
    "1d20+5 adv, or dis",
    "4d6kh3 keeps the highest three; also kl, dh and dl",
    "2d6ro<=2 rerolls 1s and 2s once; 1d20min10 counts anything lower as 10",
    "1d6! rolls again and adds on a 6, up to 20 times",
    "1d20+4 perception says what the roll is for, and 1d6[fire] labels one part",
];
