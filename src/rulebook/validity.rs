//! The test that every rulebook passes, whether the editor made it or a file brought it.

use super::own::{Modifier, OwnRule, Trigger, When};
use super::tables::{Action, ActionKind, RollTable};
use super::{Rulebook, Setting, formula};
use crate::game::bounds::{Verdict, at_most, between, name, short, text};
use crate::game::{Condition, limits};
use crate::text::keyed::{Keyed, same_word};

impl Rulebook {
    pub fn validate_figures(&self, setting: &dyn Fn(&str) -> Option<&'static Setting>) -> Verdict {
        for (key, text) in &self.overrides {
            let setting = setting(key).ok_or_else(|| format!("No rule has “{key}”."))?;
            setting.read(text).ok_or_else(|| format!("{} cannot be “{text}”.", setting.label))?;
        }
        text(&self.title, limits::NAME_LENGTH)?;
        at_most("rulings of your own", self.rulings.len(), limits::OWN_RULINGS)?;
        self.rulings.iter().try_for_each(|(_, ruling)| text(ruling, limits::TEXT_LENGTH))?;
        self.tables.iter().try_for_each(|(_, table)| self.valid_table(table))?;
        at_most("rules of your own", self.own.len(), limits::LIST)?;
        self.own.iter().try_for_each(|rule| {
            self.valid_rule(rule).map_err(|fault| format!("{}: {fault}", short(&rule.name)))
        })?;
        let conditions =
            self.own.iter().flat_map(|rule| &rule.conditions).map(|it| it.name.as_str());
        unique("rules", self.own.iter().map(|rule| rule.name.as_str()).collect())?;
        unique(
            "trackers",
            self.own.iter().flat_map(|rule| &rule.trackers).map(|it| it.name.as_str()).collect(),
        )?;
        unique(
            "tables",
            self.own.iter().flat_map(|rule| &rule.tables).map(|it| it.name.as_str()).collect(),
        )?;
        unique("conditions", conditions.chain(Condition::ALL.iter().map(|it| it.label())).collect())
    }

    fn valid_rule(&self, rule: &OwnRule) -> Verdict {
        name(&rule.name)?;
        text(&rule.text, limits::TEXT_LENGTH)?;
        let parts =
            rule.trackers.len() + rule.conditions.len() + rule.tables.len() + rule.triggers.len();
        at_most("parts in a rule", parts, limits::LIST)?;
        for tracker in &rule.trackers {
            name(&tracker.name)?;
            between(
                "The lowest value",
                tracker.least,
                (-limits::HIT_POINTS).into(),
                limits::HIT_POINTS,
            )?;
            between(
                "The highest value",
                tracker.most,
                i64::from(tracker.least) + 1,
                limits::HIT_POINTS,
            )?;
            between("The starting value", tracker.start, tracker.least.into(), tracker.most)?;
            tracker.thresholds.iter().try_for_each(|(at, _)| {
                between("A threshold", *at, tracker.least.into(), tracker.most)
            })?;
            valid_modifiers(
                &tracker.thresholds.iter().map(|(_, modifier)| *modifier).collect::<Vec<_>>(),
            )?;
        }
        for condition in &rule.conditions {
            name(&condition.name)?;
            text(&condition.text, limits::TEXT_LENGTH)?;
            valid_modifiers(&condition.modifiers)?;
        }
        rule.tables.iter().try_for_each(|table| self.valid_table(table))?;
        rule.triggers.iter().try_for_each(|trigger| self.valid_trigger(trigger))
    }

    fn valid_trigger(&self, trigger: &Trigger) -> Verdict {
        match trigger.when {
            When::Button => name(&trigger.subject)?,
            When::Reaches => {
                let tracker = self.tracker(&trigger.subject);
                exists("tracker", &trigger.subject, tracker.is_some())?;
                let (least, most) = tracker.map_or((0, 0), |it| (it.least, it.most));
                between("The value that a trigger waits for", trigger.reaches, least.into(), most)?
            }
            _ => {}
        }
        trigger.save.iter().try_for_each(|(_, dc)| valid_formula("A DC", dc))?;
        self.valid_actions(&trigger.actions)
    }

    fn valid_table(&self, table: &RollTable) -> Verdict {
        name(&table.name)?;
        between("A table's die", table.die, 2, limits::TABLE_DIE)?;
        at_most("rows in a table", table.rows.len(), limits::TABLE_ROWS)?;
        for row in &table.rows {
            between("A row's lowest roll", row.from, 1, limits::TABLE_DIE)?;
            between("A row's highest roll", row.to, row.from.into(), limits::TABLE_DIE)?;
            text(&row.text, limits::TEXT_LENGTH)?;
            self.valid_actions(&row.actions)?;
        }
        Ok(())
    }

    fn valid_actions(&self, actions: &[Action]) -> Verdict {
        at_most("actions in a row or a trigger", actions.len(), limits::ACTIONS)?;
        for Action { deed, subject, amount, .. } in actions {
            text(subject, limits::TEXT_LENGTH)?;
            if !amount.is_empty() {
                valid_formula("An amount", amount)?;
            }
            match deed {
                ActionKind::Tracker => exists("tracker", subject, self.tracker(subject).is_some())?,
                ActionKind::Table => exists("table", subject, self.own_table(subject).is_some())?,
                ActionKind::Condition | ActionKind::Cure => exists(
                    "condition",
                    subject,
                    Condition::read(subject).is_some() || self.condition(subject).is_some(),
                )?,

                ActionKind::Wound => name(subject)?,
                _ => {}
            }
        }
        Ok(())
    }
}

fn exists(what: &str, name: &str, does: bool) -> Verdict {
    if does {
        Ok(())
    } else {
        Err(format!(
            "One of its triggers or table rows needs the {what} “{}”. Change that one first.",
            short(name)
        ))
    }
}

fn unique(what: &str, names: Vec<&str>) -> Verdict {
    let twin = (0..names.len())
        .find(|&index| names[..index].iter().any(|other| same_word(other, names[index])));
    twin.map_or(Ok(()), |index| Err(format!("Two {what} are named “{}”.", names[index])))
}

fn valid_formula(what: &str, formula: &str) -> Verdict {
    text(formula, limits::NAME_LENGTH)?;
    formula::problem(formula).map_or(Ok(()), |problem| Err(format!("{what} {problem}.")))
}

fn valid_modifiers(modifiers: &[Modifier]) -> Verdict {
    at_most("effects", modifiers.len(), limits::LIST)?;
    modifiers.iter().try_for_each(|it| {
        between("An effect's amount", it.amount, (-limits::MODIFIER).into(), limits::MODIFIER)
    })
}
