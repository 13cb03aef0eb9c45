//! The test that every rulebook passes, whether the editor made it or a file brought it.

use super::{Rulebook, Setting};
use crate::game::bounds::{Verdict, at_most, between, name, short, text};
use crate::game::language::{Action, ActionKind, OwnRule, Trigger, When, validity};
use crate::game::{Condition, limits};
use crate::text::keyed::{Keyed, same_word};

impl Rulebook {
    pub fn validate_figures(&self, setting: &dyn Fn(&str) -> Option<&'static Setting>) -> Verdict {
        for (key, text) in self.overrides.iter() {
            let setting = setting(key).ok_or_else(|| format!("No rule has “{key}”."))?;

            if setting.read(text).is_none() && setting.formula_problem(text).is_some() {
                return Err(format!("{} cannot be “{}”.", setting.label, short(text)));
            }
        }
        at_most("cards that replace others", self.displaced.len(), limits::OWN_RULINGS)?;
        text(&self.title, limits::NAME_LENGTH)?;
        at_most("rulings of your own", self.rulings.len(), limits::OWN_RULINGS)?;
        self.rulings.iter().try_for_each(|(_, ruling)| text(ruling, limits::TEXT_LENGTH))
    }

    /// Its own rules and tables.
    pub fn validate_writing(&self) -> Verdict {
        for (_, table) in self.tables.iter() {
            validity::table(table)?;
            table.actions().try_for_each(|action| self.has_subject_of(action))?;
        }
        at_most("rules of your own", self.own.len(), limits::LIST)?;
        self.own.iter().try_for_each(|rule| {
            self.valid_rule(rule).map_err(|fault| format!("{}: {fault}", short(&rule.name)))
        })?;
        unique("rules", self.own.iter().map(|it| (it.name.as_str(), it.key.as_str())).collect())?;
        let [trackers, mut conditions, tables] = [0, 1, 2]
            .map(|kind| Vec::from_iter(self.own.iter().flat_map(|it| it.parts()[kind].clone())));
        conditions.extend(Condition::ALL.iter().map(|it| (it.label(), it.key())));
        unique("trackers", trackers)
            .and(unique("tables", tables))
            .and(unique("conditions", conditions))
    }

    fn valid_rule(&self, rule: &OwnRule) -> Verdict {
        name(&rule.name)?;
        text(&rule.text, limits::TEXT_LENGTH)?;
        at_most(
            "parts in a rule",
            rule.parts().concat().len() + rule.triggers.len(),
            limits::LIST,
        )?;
        at_most("spells in a rule", rule.spells.len(), limits::SPELLS)?;
        rule.spells.iter().try_for_each(|it| validity::activity(it))?;
        rule.trackers.iter().try_for_each(validity::tracker)?;
        rule.ongoings().try_for_each(validity::ongoing)?;
        rule.tables.iter().try_for_each(validity::table)?;

        rule.triggers.iter().try_for_each(validity::trigger)?;
        rule.all_triggers().try_for_each(|trigger| self.has_all_for(trigger))?;
        let named = rule.formulas().into_iter().flat_map(|it| it.split('{').skip(1));
        for figure in named.filter_map(|it| it.split_once('}')?.0.split_once("own.")) {
            exists("tracker", self.tracker(figure.1).is_some())?;
        }
        rule.actions().try_for_each(|action| self.has_subject_of(action))
    }

    fn has_all_for(&self, trigger: &Trigger) -> Verdict {
        exists("tracker", trigger.spends.is_empty() || self.tracker(&trigger.spends).is_some())?;
        match (trigger.when, self.tracker(&trigger.subject)) {
            (When::Button, _) => name(&trigger.subject),
            (When::Reaches, Some(it)) => between(
                "The value that a trigger waits for",
                trigger.reaches,
                it.least.into(),
                it.plain_most(),
            ),
            (When::Reaches, None) => exists("tracker", false),
            _ => Ok(()),
        }
    }

    fn has_subject_of(&self, Action { kind, subject, effect, .. }: &Action) -> Verdict {
        match kind {
            ActionKind::Tracker | ActionKind::SetTracker => {
                exists("tracker", self.tracker(subject).is_some())
            }
            ActionKind::Table => exists("table", self.own_table(subject).is_some()),
            ActionKind::Condition | ActionKind::Cure if effect.is_none() && !subject.is_empty() => {
                exists(
                    "condition",
                    Condition::read(subject).is_some() || self.condition(subject).is_some(),
                )
            }
            _ => Ok(()),
        }
    }
}

fn exists(what: &str, does: bool) -> Verdict {
    let fault =
        || format!("One of its triggers or table rows needs that {what}. Change that one first.");
    does.then_some(()).ok_or_else(fault)
}

/// Of names with their keys.
fn unique(what: &str, parts: Vec<(&str, &str)>) -> Verdict {
    for (index, (name, key)) in parts.iter().enumerate() {
        match parts[..index].iter().find(|other| same_word(other.0, name) || other.1 == *key) {
            Some(_) if key.is_empty() => return Err(format!("“{name}” has no key.")),
            Some(twin) if same_word(twin.0, name) => {
                return Err(format!("Two {what} are named “{name}”."));
            }
            Some(twin) => return Err(format!("“{name}” is already here, as “{}”.", twin.0)),
            None => {}
        }
    }
    Ok(())
}
