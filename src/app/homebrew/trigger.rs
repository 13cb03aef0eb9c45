//! The editor of a trigger: its cue, what it takes, and what it does.

use super::actions::{self, Setting};
use super::part::{PartOf, put};
use super::provisos::{self, formula, optional_formula};
use super::rule::{reading, saving};
use crate::app::kit::{Choice, Page, Sheet, choices, party_choices, sheets};
use crate::app::widgets::{
    act, alert, announced, block, bullets, nothing, quiet, row, styled, styled_button, unless,
};
use crate::browser::focus;
use houserules::engine::{Answers, Halt, apply};
use houserules::game::language::{
    Aim, Chance, Does, Formula, OwnRule, Reset, RollResult, Save, Trigger, When,
};
use houserules::game::{Ability, Condition, Skill, limits};
use houserules::rules::language::checking::Context;
use houserules::rules::language::describing::{Describer, limit};
use houserules::rules::own::editing::{is_usually_once, usual_aim};
use houserules::rules::own::trying::{Try, lacks_an_item};
use houserules::text::keyed::Keyed;
use houserules::text::words;
use leptos::prelude::AnyView;

sheets! {
    pub sheet(at: PartOf) = "trigger" => draw;
}

fn cue(page: &mut Page, old: &Trigger) -> Trigger {
    let when = page.choice("when", "When", old.when);
    page.widen();
    let (subject, book) =
        (if when == old.when { old.subject.as_str() } else { "" }, page.world.rulebook.clone());
    let subject = match when {
        When::Button => page.name("label", "The button says", subject),
        When::Reaches => {
            actions::named_part(page, "tracker", "Tracker", &actions::trackers(&book), subject)
        }
        When::Gains => {
            actions::named_part(page, "gained", "Condition", &choices(Condition::NAMES), subject)
        }
        _ => String::new(),
    };
    let reaches = if when == When::Reaches {
        page.whole("reaches", "Reaches", (-limits::HIT_POINTS, limits::HIT_POINTS), old.reaches)
    } else {
        0
    };
    let only_if = provisos::fields(page, "if", "Add an “only if”", &old.only_if, Context::at(when));
    Trigger { when, subject, reaches, only_if, ..old.clone() }
}

fn limits(page: &mut Page, trigger: &mut Trigger) {
    let span = |&per: &Reset| (per.key().into(), words::capitalized(&limit(1, per)[5..]));
    let spans: Vec<Choice> = Reset::ALL.iter().map(span).collect();
    let options = [vec![("always".into(), "No limit".into())], spans].concat();
    let limit = page.pick(
        "per",
        "Limit its uses",
        &options,
        if trigger.uses > 0 { trigger.per.index() + 1 } else { 0 },
    );
    (trigger.per, trigger.uses) = match limit.checked_sub(1) {
        Some(per) => (
            Reset::ALL[per],
            page.whole("uses", "Uses", (1, limits::MODIFIER), trigger.uses.max(1)),
        ),
        None => (Reset::Never, 0),
    };
    let limit = page.fields("fields wide");
    let old = trigger.spends.take();
    trigger.spends = provisos::counted(page, ("spends", "It costs"), Some("Nothing"), old.as_ref());
    let field = ("cost", "How many, if not one");
    let cost = |_| optional_formula(page, field, &trigger.cost, Context::at(trigger.when));
    trigger.cost = trigger.spends.as_ref().map(cost).unwrap_or_default();
    trigger.refund = trigger.spends.is_some()
        && trigger.when.holds_a_failure()
        && page.switch("refund", "They keep it if the roll still fails", trigger.refund);
    let cost = page.fields("fields wide");
    [limit, cost].into_iter().for_each(|it| page.place(it));
    trigger.asks = page.text(
        "asks",
        "A question that you must say yes to, if any",
        &trigger.asks,
        limits::NAME_LENGTH,
    );
}

fn roll(page: &mut Page, trigger: &mut Trigger) {
    let saves = Ability::ALL.iter().map(|&ability| Save { ability, ..Save::default() });
    let checks = Skill::ALL.iter().map(|&skill| Save {
        ability: skill.ability(),
        skill: Some(skill),
        ..Save::default()
    });
    let tests: Vec<Save> = saves.chain(checks).collect();
    let names: Vec<String> = ["No roll", "Bare dice"]
        .map(String::from)
        .into_iter()
        .chain(tests.iter().map(|it| it.test().name()))
        .collect();
    let context = Context::at(trigger.when);
    let (save, chance) = (trigger.save.take(), trigger.chance.take());
    let usual = save
        .as_ref()
        .and_then(|old| tests.iter().position(|it| it.test() == old.test()))
        .map_or(chance.is_some().into(), |at| at + 2);
    let chosen = page.among(
        "save",
        "A roll avoids it",
        &Vec::from_iter(names.iter().map(String::as_str)),
        usual,
    );
    page.widen();
    if let Some(test) = chosen.checked_sub(2).map(|at| &tests[at]) {
        let old = save.unwrap_or(Save { dc: "13".into(), ..Save::default() });
        let dc = formula(page, ("dc", "DC"), &old.dc, context);
        let halves = page.switch("halves", "A success still takes half the damage", old.halves);
        trigger.save = Some(Save { ability: test.ability, skill: test.skill, dc, halves, ..old });
    } else if chosen == 1 {
        let old = chance.unwrap_or(Chance { dice: "1d6".into(), at_most: "1".into() });
        let dice = formula(page, ("dice", "The dice"), &old.dice, context);
        trigger.chance = Some(Chance {
            dice,
            at_most: formula(
                page,
                ("at-most", "It happens on this or less"),
                &old.at_most,
                context,
            ),
        });
    }
}

/// A button, and what came of its last tap on a copy of the campaign.
fn trial(page: &mut Page, rule: &OwnRule, trigger: &Trigger) -> AnyView {
    let times: u64 = page.raw("trials").and_then(|it| it.parse().ok()).unwrap_or(0);
    let party = page.world.party_ids();
    let is_faulty = page.is_faulty();
    let who = (times > 0 && party.len() > 1 && rule.binds.reaches(false))
        .then(|| party[page.pick("trier", "On", &party_choices(&page.world), 0)]);
    let outcome = unless(times == 0 || is_faulty, || {
        let mut answers = Answers::new(times ^ page.world.id.number());
        answers.roll_the_rest();
        match apply(
            &page.world,
            &Try { rule: rule.clone(), trigger: trigger.clone(), who },
            &mut answers,
        ) {
            Ok(tried) => {
                let mut lines: Vec<String> =
                    tried.entry.lines.into_iter().map(|it| it.text).collect();
                lines.extend(lines.is_empty().then(|| "Nothing came of it.".into()));
                block(
                    "terms",
                    vec![
                        styled("name", &tried.entry.title),
                        bullets("lines", &lines),
                        quiet("On a copy: your campaign is unchanged."),
                    ],
                )
            }
            Err(Halt::Refused(cause)) => alert(&cause),
            Err(Halt::Question(_)) => nothing(),
        }
    });
    let again = page.setter(&[("trials", Some(&(times + 1).to_string()))]);
    let again = page.guard(act(move || {
        again();
        focus::reveal(".trial");
    }));
    let button = styled_button(
        "button tonal quick",
        if times == 0 { "Try it" } else { "Try it again" },
        again,
    );
    block("stack trial", vec![page.fields("fields"), announced(outcome), row(vec![button])])
}

pub fn cue_and_actions(page: &mut Page, old: &Trigger, body: &mut Vec<AnyView>) -> Trigger {
    let mut trigger = cue(page, old);
    body.push(page.fields("fields"));
    roll(page, &mut trigger);
    body.push(page.fields("fields divided"));
    let is_rolled = trigger.save.is_some() || trigger.chance.is_some();
    let usual = match trigger.when {
        cue if cue.holds_a_failure() => Does::AddToRoll { amount: Formula::default() }.into(),
        When::WouldDrop => Does::StayUp { hp: Formula::default() }.into(),
        When::BeforeDamage | When::OtherBeforeDamage => {
            Does::Lessen { amount: Formula::default() }.into()
        }
        cue if cue.holds_an_amount() => Does::SetAmount { to: Formula::default() }.into(),
        cue if cue.holds_a_roll() => Does::Make { result: RollResult::Success }.into(),
        _ => actions::blank(),
    };
    let mut actions = if old.actions.is_empty() { vec![usual] } else { old.actions.clone() };
    // What reached them under the old cue would reach someone else under this one.
    for action in
        actions.iter_mut().filter(|it| it.to == Aim::Target && !old.when.is_about_another())
    {
        action.to = usual_aim(action.does.kind(), trigger.when);
    }
    trigger.actions = actions::fields(
        page,
        &actions,
        Setting::Trigger { cue: trigger.when, is_rolled, has_save: trigger.save.is_some() },
        body,
    );
    trigger
}

fn draw(page: &mut Page, at: PartOf) -> Option<Sheet> {
    let rule = at.rule(&page.world.rulebook)?;
    let index = at.among(&rule.triggers)?;
    let old = rule.triggers.get(index).cloned().unwrap_or_default();
    let mut body = Vec::new();
    let mut trigger = cue_and_actions(page, &old, &mut body);
    let lack = lacks_an_item(&page.world.rulebook, &trigger);
    body.push(lack.map_or_else(nothing, |it| styled("warning", &it)));
    let is_new = at.id.is_none();
    let once = old.once || (is_new && is_usually_once(&page.world.rulebook, &trigger));
    trigger.once = (trigger.when.is_shared() || trigger.when == When::Reaches)
        && page.switch("once", "Once for the whole party, not for each", once);
    limits(page, &mut trigger);
    body.extend([
        page.fields("fields divided"),
        provisos::help(&page.world, Context::at(trigger.when)),
    ]);
    body.insert(0, reading(&Describer::new(&page.world).trigger(&trigger)));
    let mut edited = rule.clone();
    put(&mut edited.triggers, index, Some(trigger.clone()));
    body.push(trial(page, &edited, &trigger));
    Some(saving("A trigger", body, (&rule, index), |it| &mut it.triggers, trigger))
}
