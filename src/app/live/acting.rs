//! A player's sheets: the choices and the targets of one thing that they do, and asking for a rest.

use super::sitting;
use crate::app::actions::attack::target_button;
use crate::app::kit::{Choice, Page, Sheet, open, sheets};
use crate::app::widgets::{Handler, block, disclosure, group, quiet, styled, unless};
use houserules::engine::d20::Edge;
use houserules::game::CreatureId;
use houserules::game::RestLength;
use houserules::live::wishes::{self, Picks, Wish};
use houserules::text::tree;
use houserules::text::words::slug;
use houserules::view::live::LiveView;
use houserules::view::offers::{Aim, Offer};
use houserules::view::table::Side;

sheets! {
    offer(who: CreatureId, act: String) = "my-action" => draw_offer;
    pub rest() = "my-rest" => draw_rest;
}

fn key(it: &Offer) -> String {
    slug(&tree::write(&it.act))
}

pub fn opener(who: CreatureId, it: &Offer) -> Handler {
    open(offer(who, key(it)))
}

pub fn wishing(label: &str, wish: Wish) -> Handler {
    sitting::asking(label, move |guest| guest.wishing(wish.clone()))
}

fn view() -> Option<LiveView> {
    sitting::read(|it| Some(it.guest.as_ref()?.update.as_ref()?.view.clone()))
}

/// An id, a name, and what shows on them.
type Target = (CreatureId, String, String);

/// Those whom it is likelier meant for, and the others.
fn targets(view: &LiveView, aim: Aim) -> [Vec<Target>; 2] {
    let of_side = |are_foes: bool| {
        let all = wishes::in_sight(&view.table)
            .into_iter()
            .filter(|it| (it.side == Side::Foe) == are_foes);
        all.map(|it| {
            (it.id, it.name.clone(), Vec::from_iter(it.badges.iter().map(|it| &*it.1)).join(", "))
        })
        .collect()
    };
    match aim {
        Aim::Foes => [of_side(true), of_side(false)],
        Aim::Friends => [of_side(false), of_side(true)],
        Aim::TheDead => {
            [view.dead.iter().map(|it| (it.0, it.1.clone(), String::new())).collect(), Vec::new()]
        }
    }
}

/// With how many targets it then takes.
fn picks(page: &mut Page, offer: &Offer) -> (Picks, Option<i32>) {
    let mut picks = Picks::default();
    if offer.ways.len() > 1 {
        picks.way = page.among(
            "way",
            "Its effect",
            &Vec::from_iter(offer.ways.iter().map(|it| &*it.name)),
            0,
        );
        page.widen();
    }
    let levels = Vec::from_iter(offer.levels.iter().map(|it| (it.0.to_string(), it.0.to_string())));
    let at = if levels.len() > 1 { page.pick("level", "Level", &levels, 0) } else { 0 };
    let (level, most) = offer.levels.get(at).copied().unwrap_or_default();
    picks.level = level;
    picks.points = offer.points.map_or(0, |most| {
        page.needed_whole("points", &format!("How many, of {most}"), (1, most.max(1)))
    });
    picks.twists = page
        .several("twists", "Cast it with", &offer.twists, &|_| false)
        .into_iter()
        .map(|at| offer.twists[at].0.clone())
        .collect();
    picks.as_a_ritual = offer.is_ritual && page.switch("ritual", "As a ritual", false);
    picks.in_two_hands = offer.is_versatile && page.switch("two-hands", "In two hands", false);
    if offer.ways.get(picks.way).is_some_and(|it| it.rolls_to_hit) {
        picks.edge = page.choice("edge", "The DM gives you", Edge::Straight);
    }
    // A twist may add a target.
    let most = most.filter(|_| picks.twists.is_empty());
    (picks, most)
}

fn draw_offer(page: &mut Page, who: CreatureId, act: String) -> Option<Sheet> {
    let view = view()?;
    let offer = view.own.iter().find(|it| it.id == who)?.offers.iter().find(|it| key(it) == act)?;
    let mut body = vec![unless(offer.detail.is_empty(), || styled("verdict", &offer.detail))];
    if let Some(obstacle) = &offer.obstacle {
        body.push(styled("warning", obstacle));
        return Some(Sheet::new(&offer.name, body).without_draft());
    }
    let (picks, most) = picks(page, offer);
    let doing = |targets| {
        wishing(&offer.name, Wish::Act(who, offer.act.clone(), Picks { targets, ..picks.clone() }))
    };
    let verb = if offer.level.is_some() { "Cast" } else { "Do it" };
    let (label, chosen) = match offer.ways.get(picks.way)?.aim.map(|aim| targets(&view, aim)) {
        None => (Some(verb), Vec::new()),
        Some(sides) if most == Some(1) => {
            let has_none = sides[0].is_empty();
            let row = |(id, name, note): Target| {
                target_button(&name, &note, "", page.guard(doing(vec![id])))
            };
            let [likely, others] = sides.map(|side| Vec::from_iter(side.into_iter().map(row)));
            body.extend([
                page.fields("fields"),
                unless(has_none, || group("helpers", "Tap the target", likely)),
                unless(others.is_empty(), || {
                    disclosure("Someone else", vec![block("helpers", others)])
                }),
            ]);
            (has_none.then_some("Roll with no target"), Vec::new())
        }
        Some(sides) => {
            let all = sides.concat();
            let options: Vec<Choice> =
                all.iter().map(|it| (it.0.to_string(), it.1.clone())).collect();
            let label = most.map_or("Targets".into(), |most| format!("Targets, up to {most}"));
            (
                Some(verb),
                page.several("targets", &label, &options, &|_| false)
                    .into_iter()
                    .map(|at| all[at].0)
                    .collect(),
            )
        }
    };
    body.push(page.fields("fields"));
    let sheet = Sheet::new(&offer.name, body).without_draft();
    Some(label.into_iter().fold(sheet, |sheet, label| sheet.action(label, doing(chosen.clone()))))
}

fn draw_rest(page: &mut Page) -> Option<Sheet> {
    let most = view()?.own.first()?.numbers.as_ref().map_or(0, |it| it.hit_dice);
    let length = page.choice("length", "Length", RestLength::Short);
    let dice = if most > 0 {
        page.whole("dice", "Hit Dice to spend, at most", (0, most), most)
    } else {
        0
    };
    let body =
        vec![page.fields("fields"), quiet("The party rests together, once the DM allows it.")];
    Some(
        Sheet::new("Rest", body)
            .action("Ask the DM", wishing("A rest", Wish::Rest(length, dice)))
            .without_draft(),
    )
}
