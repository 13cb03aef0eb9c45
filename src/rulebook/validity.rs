//! The test that every rulebook passes, whether the editor made it or a file brought it.

use super::{Rulebook, Setting};
use crate::game::bounds::{Verdict, at_most, between, name, short, text};
use crate::game::language::{OwnRule, Trigger, When, validity};
use crate::game::{Condition, limits};
use crate::text::keyed::{Keyed, same_word};

impl Rulebook {
    pub fn validate_numbers(&self, setting: &dyn Fn(&str) -> Option<&'static Setting>) -> Verdict {
        for (key, formula) in self.overrides.iter() {
            let setting = setting(key).ok_or_else(|| format!("No rule has “{key}”."))?;
            let text = formula.text();
            if setting.read(text).is_none() && setting.formula_problem(formula).is_some() {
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
        rule.all_triggers().try_for_each(|trigger| self.valid_cue(trigger))
    }

    fn valid_cue(&self, trigger: &Trigger) -> Verdict {
        match (trigger.when, self.tracker(&trigger.subject)) {
            (When::Button, _) => name(&trigger.subject),
            (When::Reaches, Some(it)) => between(
                "The value that a trigger waits for",
                trigger.reaches,
                it.least.into(),
                it.plain_most(),
            ),
            _ => Ok(()),
        }
    }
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
