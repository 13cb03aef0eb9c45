//! Saving the table's own rules, and its versions of the built-in tables.

use crate::campaign::removed::Removed;
use crate::campaign::status::StatusKind;
use crate::engine::{Command, Halt, Play, Step, refuse};
use crate::game::bounds::unused_name;
use crate::game::language::{
    Action, ActionKind, Aim, Holder, OwnRule, Piece, RollTable, Tracker, Trigger, When,
};
use crate::rulebook::Rulebook;
use crate::rules::language::checking::{self, Alert};
use crate::rules::tables::BuiltIn;
use crate::text::keyed::same_word;
use serde::{Deserialize, Serialize};
use std::rc::Rc;

fn count_parts(rule: &OwnRule) -> usize {
    let tables: usize = rule.tables.iter().map(|table| 1 + table.rows.len()).sum();
    rule.trackers.len() + rule.conditions.len() + rule.triggers.len() + tables
}

/// A part that is new starts afresh, whatever a deleted one with its key has left behind.
fn give_keys(play: &mut Play, rule: &mut OwnRule) {
    let book = play.book().clone();

    let mut keys = Vec::from_iter(rule.trackers.iter_mut().map(|it| &mut it.key));
    let mut triggers = Vec::from_iter(&mut rule.triggers);
    for condition in &mut rule.conditions {
        keys.push(&mut condition.key);
        triggers.extend(&mut condition.triggers);
    }
    let keys =
        keys.into_iter().chain(triggers.into_iter().filter(|it| it.uses > 0).map(|it| &mut it.key));
    for key in keys.chain(rule.tables.iter_mut().map(|it| &mut it.key)).chain([&mut rule.key]) {
        if key.is_empty() {
            *key = play.new_key();
        }
    }

    rule.passive.take_if(|it| it.modifiers.is_empty());
    for passive in rule.passive.iter_mut().map(Rc::make_mut) {
        (passive.key, passive.name) = (rule.key.clone(), rule.name.clone());
    }
    let fresh: Vec<String> = rule
        .trackers
        .iter()
        .filter(|it| book.tracker(&it.key).is_none())
        .map(Tracker::tally_key)
        .collect();
    play.world.tallies.retain(|key, _| !fresh.contains(key));
    for creature in play.world.creatures_mut() {
        creature.tallies.retain(|key, _| !fresh.contains(key));
        for new in rule.conditions.iter().filter(|it| book.condition(&it.key).is_none()) {
            creature.statuses.retain(|status| status.kind != StatusKind::Own(new.key.clone()));
        }
    }
}

/// A change to the rule named `changed` may give it a flaw, or take away a part that is needed.
fn refuse_new_flaws(play: &Play, before: &[Alert], changed: &str) -> Step {
    let mut alerts = checking::alerts(&play.world).into_iter();
    match alerts.find(|new| before.iter().all(|old| old.flaw != new.flaw)) {
        None => Ok(()),
        Some(Alert { name, flaw }) if name == changed => refuse(format!("{name}: {flaw}")),
        Some(Alert { name, .. }) => refuse(format!("“{name}” still needs that. Change it first.")),
    }
}

/// Adds it, or changes the one with its key.
#[derive(Serialize, Deserialize)]
pub struct SaveOwnRule {
    pub rule: OwnRule,
}

impl Command for SaveOwnRule {
    fn run(&self, play: &mut Play) -> Step<String> {
        let mut rule = self.rule.clone();
        let before = checking::alerts(&play.world);
        give_keys(play, &mut rule);
        let rules = Rc::make_mut(&mut play.world.rulebook.own);
        let old = rules.iter_mut().find(|old| old.key == rule.key);
        let has_lost_a_part = old.as_ref().is_some_and(|old| count_parts(&rule) < count_parts(old));
        match old {
            Some(old) if has_lost_a_part => {
                let old = std::mem::replace(old, rule);
                play.discard(Removed::OwnRule(old));
            }
            Some(old) => *old = rule,
            None => rules.push(rule),
        }
        refuse_new_flaws(play, &before, if has_lost_a_part { "" } else { &self.rule.name })?;
        play.world.validate().map_err(Halt::Refused)?;
        Ok(format!("Saved “{}”", self.rule.name))
    }
}

/// Writes a spell, or changes one. It is kept in a rule of its own, unless one has it already.
#[derive(Serialize, Deserialize)]
pub struct SaveSpell {
    pub spell: crate::game::language::Activity,
}

impl Command for SaveSpell {
    fn run(&self, play: &mut Play) -> Step<String> {
        let mut spell = self.spell.clone();
        if spell.key.is_empty() {
            spell.key = play.new_key();
        }
        let own = &play.book().own;
        let home =
            own.iter().find(|rule| rule.spells.iter().any(|it| it.key == spell.key)).cloned();
        let name = unused_name(&spell.name, &|name| own.iter().any(|it| same_word(&it.name, name)));
        let mut rule = home.unwrap_or(OwnRule { name, ..OwnRule::default() });
        rule.spells.retain(|it| it.key != spell.key);
        rule.spells.push(spell.completed().into());
        SaveOwnRule { rule: OwnRule { off: false, ..rule } }.run(play)
    }
}

/// By its key.
#[derive(Serialize, Deserialize)]
pub struct DeleteOwnRule {
    pub key: String,
}

impl Command for DeleteOwnRule {
    fn run(&self, play: &mut Play) -> Step<String> {
        let before = checking::alerts(&play.world);
        let rules = Rc::make_mut(&mut play.world.rulebook.own);
        let Some(old) = rules.extract_if(.., |rule| rule.key == self.key).next() else {
            return refuse("That rule is no longer there.");
        };
        let title = format!("Deleted “{}”", old.name);
        refuse_new_flaws(play, &before, "")?;
        play.discard(Removed::OwnRule(old));
        Ok(title)
    }
}

/// Without a table it goes back to ours.
#[derive(Serialize, Deserialize)]
pub struct SaveTable {
    pub built_in: &'static BuiltIn,
    pub table: Option<RollTable>,
}

impl Command for SaveTable {
    fn run(&self, play: &mut Play) -> Step<String> {
        let Self { built_in, table } = self;
        if table.is_none() && built_in.edited(play.book()).is_some() {
            let edited = Removed::Rulebook(play.book().clone());
            play.discard(edited);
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
        let flaw = table.as_ref().and_then(|it| checking::flaw(&play.world, Piece::Table(it)));
        flaw.map_or(Ok(()), refuse)?;
        let name = original.name;
        Ok(format!("{} the table “{name}”", if table.is_some() { "Changed" } else { "Reset" }))
    }
}

/// Whom a new action reaches unless the DM says otherwise. Where the cue has another creature in
/// it, harm goes to that one, and whatever helps or keeps count stays with the trigger's own.
pub fn usual_aim(kind: ActionKind, cue: When) -> Aim {
    use ActionKind::*;
    let is_for_the_other = matches!(
        kind,
        Remind | Damage | Exhaustion | Condition | Table | Injury | Wound | Die | Dispel
    );
    if cue.is_about_another() && !is_for_the_other { Aim::User } else { Aim::Target }
}

/// Whether a new trigger should go off once for the party: it changes only what they share, and
/// nobody saves against it. An hour that adds 1 would otherwise add 1 for each of them.
pub fn is_usually_once(book: &Rulebook, trigger: &Trigger) -> bool {
    let is_shared = |it: &Action| {
        let tracker = it.does.counted().and_then(|it| book.tracker(it.tracker()?));
        tracker.is_some_and(|it| it.on == Holder::Party)
    };
    trigger.save.is_none()
        && trigger.actions.iter().any(is_shared)
        && trigger.actions.iter().all(|it| is_shared(it) || it.is_a_reminder())
}
