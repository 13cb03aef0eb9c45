//! A roll or a choice that a command is waiting for.

use super::attempts::{Pause, Waiting, answer};
use super::forewarning;
use super::page::Page;
use super::sheet::Sheet;
use crate::app::widgets::{
    Handler, act, block, bullets, button, group, headline, large, quiet, row, styled_button,
};
use houserules::engine::d20::term;
use houserules::engine::{Answer, Answers, Ask, Question};
use houserules::rules::checks::called;
use houserules::text::words;
use houserules::view::sheet;
use std::rc::Rc;

pub const DEATHS: &str = "Someone could die";

/// Goes on with whatever has asked, once its answers have been added to.
pub type Answerer = Rc<dyn Fn(&dyn Fn(&mut Answers))>;

fn replying(
    to: &Answerer,
    question: &Question,
    reply: impl Fn(&mut Answers, Question) + 'static,
) -> Handler {
    let (to, question) = (to.clone(), question.clone());
    act(move || to(&|answers| reply(answers, question.clone())))
}

pub fn sheet(page: &mut Page, waiting: &Waiting) -> Sheet {
    let question = match &waiting.pause {
        Pause::Question(question) => question,
        Pause::Deaths(deaths) => {
            let sheet = Sheet::new(DEATHS, vec![forewarning::panel(&page.world, deaths)]);
            return sheet.action("Go ahead anyway", act(|| answer(&|_| ())));
        }
    };
    with_its_story(page, question, &waiting.attempt.answers, Rc::new(answer))
}

/// With what has happened so far, and who else may answer.
pub fn with_its_story(
    page: &mut Page,
    question: &Question,
    answers: &Answers,
    to: Answerer,
) -> Sheet {
    const MOST_SHOWN: usize = 3;
    let (mut sheet, so_far) = (asking(page, question, answers.count(), &to), &answers.so_far);
    let is_secret = page
        .world
        .character(question.of)
        .is_some_and(|it| sheet::keeps_rolls_from(&page.world, it));
    if answers.seated.contains(&question.of) && !is_secret {
        sheet.body.insert(0, quiet("Their phone is asking too. Wait for it, or answer for them."));
    }
    if !so_far.is_empty() {
        sheet.body.push(group(
            "",
            "So far",
            vec![bullets("lines quiet", &so_far[so_far.len().saturating_sub(MOST_SHOWN)..])],
        ));
    }
    sheet
}

/// A choice offers to leave the rest to the app only once a command has come to so many questions.
const A_LONG_RUN: usize = 2;

fn asking(page: &mut Page, question: &Question, earlier: usize, to: &Answerer) -> Sheet {
    let giving = |given: Answer| {
        replying(to, question, move |answers, question| answers.give(question, given.clone()))
    };
    let roll_the_rest = replying(to, question, |answers, question| {
        answers.roll(question);
        answers.roll_the_rest();
    });
    let mut body = Vec::new();
    let mut calls = Vec::new();
    match &question.ask {
        Ask::Choice(options) => {
            let option =
                |(index, label): (usize, &String)| button(label, giving(Answer::Option(index)));

            let options = block("stack", options.iter().enumerate().map(option).collect());
            let rest = styled_button("button plain", "Let the app decide from here", roll_the_rest);
            let mut parts = vec![options];
            if earlier >= A_LONG_RUN {
                parts.extend([
                    row(vec![rest]),
                    quiet("It would take the first choice each time, and roll any dice."),
                ]);
            }
            return Sheet::new(&question.title, parts);
        }
        Ask::Dice(dice) => body.push(large(&dice.to_string())),
        Ask::D20 { roll, dc } => {
            let against = dc.map_or(String::new(), |dc| format!("against {} {dc}", roll.against()));
            body.push(headline(&roll.summary(), &against));
            body.push(quiet(&roll.terms.iter().map(term).collect::<Vec<_>>().join(", ")));
            if dc.is_some() {
                calls.extend([
                    button(if roll.to_hit { "Hit" } else { "Pass" }, giving(Answer::Passed(true))),
                    button(
                        if roll.to_hit { "Miss" } else { "Fail" },
                        giving(Answer::Passed(false)),
                    ),
                ]);
            }
            // Without the bonus, a face would not say whether it passes.
            if roll.naturals_decide || !roll.lacks_its_bonus() {
                calls.extend([
                    button("Natural 20", giving(Answer::Natural(20))),
                    button("Natural 1", giving(Answer::Natural(1))),
                ]);
            }
        }
    }
    let total = page.needed_whole("total", "Total", question.totals().unwrap_or_default());
    let as_called = giving(Answer::Total(total));
    // Enter alone must not take a slip, but the roller may have a bonus that the app knows nothing of.
    if let (Ask::D20 { roll, .. }, false) = (&question.ask, page.is_faulty())
        && let Some(doubt) = called::doubt(roll, total)
    {
        page.complain("This roll", &doubt);
        page.place(row(vec![button(
            &format!("Use {} anyway", words::whole(total)),
            as_called.clone(),
        )]));
    }
    if question.is_open_to_the_app() {
        calls.push(styled_button(
            "button plain",
            "Roll it for me",
            replying(to, question, Answers::roll),
        ));
        calls.push(styled_button("button plain", "Roll all the rest", roll_the_rest));
    }
    body.extend([page.fields("fields one type-first"), block("actions marks", calls)]);
    let sheet = Sheet::new(&question.title, body);
    match question.natural_behind(total).filter(|_| !page.is_faulty()) {
        Some(face) => sheet
            .action(&format!("That is a natural {face}"), giving(Answer::Natural(face)))
            .action(&format!("Just {}", words::whole(total)), as_called),
        None => sheet.action("Enter the total", as_called),
    }
}
