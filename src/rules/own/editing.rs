//! Saving the table's own rules, and its versions of the built-in tables.

use crate::campaign::Campaign;
use crate::campaign::removed::Removed;
use crate::engine::{Command, Halt, Play, Step, refuse};
use crate::rulebook::own::{OwnRule, When};
use crate::rulebook::tables::{ActionKind, RollTable};
use crate::rules::tables::BuiltIn;
use std::rc::Rc;

/// Carries a part's new name to all that use it.
fn rename(campaign: &mut Campaign, deeds: &[ActionKind], old: &str, new: &str) {
    let book = &mut campaign.rulebook;
    let mut names: Vec<&mut String> = Vec::new();
    let mut actions = Vec::new();
    let mut tables: Vec<&mut RollTable> =
        Rc::make_mut(&mut book.tables).iter_mut().map(|(_, table)| table).collect();
    for rule in Rc::make_mut(&mut book.own) {
        tables.extend(&mut rule.tables);
        for trigger in &mut rule.triggers {
            names.extend(
                Some(&mut trigger.subject)
                    .filter(|_| trigger.when == When::Reaches && deeds == [ActionKind::Tracker]),
            );
            actions.extend(&mut trigger.actions);
        }
    }
    actions.extend(
        tables.into_iter().flat_map(|table| &mut table.rows).flat_map(|row| &mut row.actions),
    );
    names.extend(
        actions
            .into_iter()
            .filter(|action| deeds.contains(&action.deed))
            .map(|action| &mut action.subject),
    );
    names.into_iter().filter(|name| *name == old).for_each(|name| *name = new.into());
    for creature in campaign.creatures_mut() {
        let kept = match deeds[0] {
            ActionKind::Tracker => &mut creature.trackers,
            ActionKind::Condition => &mut creature.marks,
            _ => return,
        };
        kept.iter_mut().filter(|(name, _)| name == old).for_each(|(name, _)| *name = new.into());
    }
}

fn part_names(rule: &OwnRule) -> [(&'static [ActionKind], Vec<&str>); 3] {
    [
        (&[ActionKind::Tracker], rule.trackers.iter().map(|it| it.name.as_str()).collect()),
        (
            &[ActionKind::Condition, ActionKind::Cure],
            rule.conditions.iter().map(|it| it.name.as_str()).collect(),
        ),
        (&[ActionKind::Table], rule.tables.iter().map(|it| it.name.as_str()).collect()),
    ]
}

fn count_parts(rule: &OwnRule) -> usize {
    let tables: usize = rule.tables.iter().map(|table| 1 + table.rows.len()).sum();
    rule.trackers.len() + rule.conditions.len() + rule.triggers.len() + tables
}

/// Puts a rule at this position, which past the last adds it. Without a rule it deletes.
pub struct SaveOwnRule(pub usize, pub Option<OwnRule>);

impl Command for SaveOwnRule {
    fn run(&self, play: &mut Play) -> Step<String> {
        let rules = Rc::make_mut(&mut play.world.rulebook.own);
        let index = self.0.min(rules.len());
        let old = (index < rules.len()).then(|| rules.remove(index));
        rules.splice(index..index, self.1.clone());
        let is_lost =
            |old: &&OwnRule| self.1.as_ref().is_none_or(|new| count_parts(new) < count_parts(old));
        if let Some(lost) = old.as_ref().filter(is_lost) {
            play.world.discard(Removed::OwnRule(lost.clone()));
        }
        let Some(new) = &self.1 else {
            return old.map_or_else(
                || refuse("That rule is no longer there."),
                |old| Ok(format!("Deleted “{}”", old.name)),
            );
        };
        for ((deeds, before), (_, after)) in old.iter().flat_map(part_names).zip(part_names(new)) {
            let is_in_place = before.len() == after.len();
            for (before, after) in before
                .into_iter()
                .zip(after)
                .filter(|(before, after)| is_in_place && before != after)
            {
                rename(&mut play.world, deeds, before, after);
            }
        }
        play.world.validate().map_err(Halt::Refused)?;
        Ok(format!("Saved “{}”", new.name))
    }
}

/// Without a table it goes back to ours.
pub struct SaveTable(pub &'static BuiltIn, pub Option<RollTable>);

impl Command for SaveTable {
    fn run(&self, play: &mut Play) -> Step<String> {
        let Self(built_in, table) = self;
        if table.is_none() && built_in.edited(play.book()).is_some() {
            let edited = Removed::Rulebook(play.book().clone());
            play.world.discard(edited);
        }
        let (tables, original) =
            (Rc::make_mut(&mut play.world.rulebook.tables), (built_in.original)());
        tables.retain(|(key, _)| key != built_in.key);
        tables.extend(
            table
                .clone()
                .filter(|table| *table != original)
                .map(|table| (built_in.key.into(), table)),
        );
        Ok(format!(
            "{} the table “{}”",
            if table.is_some() { "Changed" } else { "Reset" },
            original.name
        ))
    }
}
