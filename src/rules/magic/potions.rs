//! Healing potions that are gulped, or drunk with care.

use crate::content::{Form, MagicItem};
use crate::engine::{Chapter, Rule};
use crate::game::language::{Activity, Does, Takes, Trigger};
use crate::passages;
use crate::rulebook::{Rulebook, Setting, switch};
use std::rc::Rc;

static ON: Setting = switch("quick-potions", "Quick potions", &[]);

pub static RULE: Rule = Rule {
    id: "quick-potions",
    name: "Quick potions",
    chapter: Chapter::Magic,
    tool: Some("party"),
    switch: Some(&ON),
    passages: passages! {
        text "A healing potion takes a bonus action, and its dice are rolled. Given a whole action, \
            it heals the most that they could show.",
    },
    ..Rule::BASE
};

/// What an item does, with that choice if it is a healing potion. In 2014 any other potion takes an action.
pub fn as_drunk(book: &Rulebook, item: &MagicItem) -> Rc<Activity> {
    let heals = |step: &Trigger| step.actions.iter().any(|it| it.is_healing());
    let rolled = match &item.activity.options[..] {
        _ if item.kind != Form::Potion => return item.activity.clone(),
        [rolled] if heals(rolled) && book.is_on(&ON) => rolled,
        _ if book.is_2014() => {
            return Activity { takes: Takes::Action, ..(*item.activity).clone() }.into();
        }
        _ => return item.activity.clone(),
    };
    let mut full = Trigger { subject: "Action: in full".into(), ..rolled.clone() };
    for action in &mut full.actions {
        if let Does::Heal { amount } = &mut action.does {
            *amount = amount.sample().map_or(0, |dice| dice.range().1 as i32).into();
        }
    }
    let options = vec![Trigger { subject: "Bonus action: rolled".into(), ..rolled.clone() }, full];
    Activity { options, takes: Takes::BonusAction, ..(*item.activity).clone() }.into()
}
