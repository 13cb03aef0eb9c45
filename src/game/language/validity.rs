//! The bounds of what is written in the language. `rules::language::checking` sees to its words.

use super::{
    Action, Activity, Counted, Does, Formula, Modifier, Ongoing, RollTable, Stat, Tracker, Trigger,
};
use crate::game::bounds::{Verdict, at_most, between, either_way, name, text};
use crate::game::limits;

/// One that cannot be read passes, so that its file opens. `rules::language::checking` reports it.
fn valid_formula(what: &str, formula: &Formula) -> Verdict {
    text(formula.text(), limits::TEXT_LENGTH)?;
    match formula.sample() {
        _ if formula.is_empty() => Err(format!("{what} cannot be empty.")),
        Err(problem) if formula.mistake().is_none() => Err(format!("{what} fails, as {problem}.")),
        _ => Ok(()),
    }
}

fn valid_modifier(modifier: &Modifier, is_laid_on: bool) -> Verdict {
    text(modifier.amount.text(), limits::TEXT_LENGTH)?;
    let problem = modifier.problem(is_laid_on).filter(|_| modifier.amount.mistake().is_none());
    problem.map_or(Ok(()), |it| Err(format!("An effect's amount {it}.")))
}

pub fn tracker(tracker: &Tracker) -> Verdict {
    name(&tracker.name)?;
    either_way("The lowest value", tracker.least, limits::HIT_POINTS)?;
    valid_formula("The highest value", &tracker.most)
        .and(any_formula("The starting value", &tracker.start))?;
    let mut names = [&tracker.most, &tracker.start].into_iter().flat_map(Formula::names);
    if names.any(|it| matches!(it.stat(), Some(Stat::Counted(Counted::Tracker(_))))) {
        return Err("A tracker's range cannot go by a tracker.".into());
    }
    let (least, most) = (tracker.least.into(), tracker.plain_most());
    between("The highest value", most, least + 1, limits::HIT_POINTS)?;
    tracker
        .plain_start()
        .map_or(Ok(()), |start| between("The starting value", start, least, most))?;
    at_most("effects", tracker.thresholds.len(), limits::LIST)?;
    tracker.thresholds.iter().try_for_each(|(at, modifier)| {
        between("A threshold", *at, least, most).and(valid_modifier(modifier, false))
    })
}

pub fn ongoing(ongoing: &Ongoing) -> Verdict {
    name(&ongoing.name)?;
    text(&ongoing.text, limits::PASSAGE_LENGTH)?;
    [&ongoing.told, ongoing.ends_if.text()]
        .iter()
        .try_for_each(|it| text(it, limits::TEXT_LENGTH))?;
    at_most("effects", ongoing.modifiers.len() + ongoing.triggers.len(), limits::LIST)?;
    ongoing.modifiers.iter().try_for_each(|modifier| valid_modifier(modifier, true))?;
    any_formula("The DC to escape", &ongoing.escape)?;
    between("A supply", ongoing.supply, 0, limits::HIT_POINTS)?;
    ongoing.leaves.iter().try_for_each(|it| self::ongoing(it))?;
    ongoing.triggers.iter().try_for_each(trigger)
}

pub fn trigger(step: &Trigger) -> Verdict {
    step.save.iter().try_for_each(|save| valid_formula("A DC", &save.dc))?;
    step.attack.iter().try_for_each(|it| any_formula("An attack's bonus", &it.bonus))?;
    any_formula("A number of times", &step.times)?;
    any_formula("A pool", &step.pool)?;
    step.chance
        .iter()
        .flat_map(|it| [&it.dice, &it.at_most])
        .try_for_each(|it| valid_formula("A roll", it))?;
    any_formula("A cost", &step.cost).and(between(
        "The number of uses",
        step.uses,
        0,
        limits::MODIFIER,
    ))?;
    let spends = step.spends.as_ref().map(Counted::key).unwrap_or_default();
    [&step.subject, step.only_if.text(), &step.asks, &step.key, &spends]
        .iter()
        .try_for_each(|it| text(it, limits::TEXT_LENGTH))?;
    at_most("further steps", step.then.len(), limits::ACTIONS)?;
    step.then.iter().try_for_each(trigger)?;
    actions(&step.actions)
}

fn any_formula(what: &str, formula: &Formula) -> Verdict {
    if formula.is_empty() { Ok(()) } else { valid_formula(what, formula) }
}

pub fn activity(it: &Activity) -> Verdict {
    name(&it.name)?;
    text(&it.text, limits::PASSAGE_LENGTH)?;
    [&it.key, it.only_if.text(), &it.range, &it.area]
        .iter()
        .try_for_each(|it| text(it, limits::TEXT_LENGTH))?;
    between("A spell's level", it.level, 0, 9)?;
    between("A recharge", it.recharge, 0, 6)?;
    let numbers =
        [it.uses].into_iter().chain([it.dc, it.to_hit, it.caster_level].into_iter().flatten());
    numbers.into_iter().try_for_each(|number| either_way("A number", number, limits::MODIFIER))?;
    it.targets.most().into_iter().try_for_each(|it| any_formula("The number of targets", it))?;
    any_formula("The cost", &it.cost)?;
    at_most(
        "parts of an action",
        it.options.len() + it.makes.len() + it.casts.len(),
        limits::LIST,
    )?;
    it.makes.iter().try_for_each(|it| between("The number of attacks", it.count, 1, 20))?;
    for grant in &it.casts {
        grant.written.iter().try_for_each(|it| activity(it))?;
        [grant.level, grant.uses, grant.cost, grant.up_to]
            .into_iter()
            .try_for_each(|it| between("A spell's level or uses", it, 0, 9))?;
    }
    it.lasts
        .iter()
        .flat_map(|it| it.minutes)
        .try_for_each(|it| between("A duration", it, 1, limits::QUANTITY))?;
    it.passive.iter().try_for_each(|it| ongoing(it))?;
    it.options.iter().try_for_each(trigger)
}

pub fn table(table: &RollTable) -> Verdict {
    name(&table.name)?;
    between("A table's die", table.die, 2, limits::TABLE_DIE)?;
    at_most("rows in a table", table.rows.len(), limits::TABLE_ROWS)?;
    table.rows.iter().try_for_each(|row| {
        between("A row's lowest roll", row.from, 1, limits::TABLE_DIE)?;
        between("A row's highest roll", row.to, row.from.into(), limits::TABLE_DIE)?;
        text(&row.text, limits::TEXT_LENGTH).and(actions(&row.actions))
    })
}

fn actions(actions: &[Action]) -> Verdict {
    at_most("actions in a row or a trigger", actions.len(), limits::ACTIONS)?;
    for action in actions {
        match &action.does {
            Does::Wound { name: it, .. } => name(it)?,
            Does::Remind { text: it } => text(it, limits::TEXT_LENGTH)?,
            _ => {}
        }
        let formula = action.does.formula().filter(|_| action.plain_rounds().is_none());
        formula.into_iter().try_for_each(|it| any_formula("An amount", it))?;
        action.effect().map_or(Ok(()), ongoing)?;
    }
    Ok(())
}
