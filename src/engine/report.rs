//! What a command came to: each thing once, as it ended up, and the worst first.

use super::facts::{Credit, Fact, HpChange, LevelChange, Measure, What};
use super::stats;
use crate::engine::{Severity, World};
use crate::game::include;
use crate::text::ordering::OrderBy;
use std::collections::BTreeMap;
use std::mem::discriminant;

/// Of the facts about one creature that share a topic, a report has only their sum or the last.
pub(super) fn topic(fact: &Fact) -> Option<String> {
    Some(match &fact.what {
        What::Hp(_) => "hp".into(),
        What::TemporaryHp(_) => "temporary hp".into(),
        What::Level(LevelChange { measure: Measure::Exhaustion, .. }) => "exhaustion".into(),
        What::Level(LevelChange { measure: Measure::MaxHp, .. }) => "maximum hp".into(),
        What::Level(LevelChange { measure: Measure::Tally { name, .. }, .. }) => {
            format!("tally {name}")
        }
        What::Regained { many, .. } => format!("regained {many}"),
        What::Status { name, .. } => format!("status {name}"),
        What::Down(_) => "down".into(),
        What::Breathless(_) => "air".into(),
        _ => return None,
    })
}

fn add_hp(sum: &mut HpChange, next: &HpChange) {
    sum.blows += next.blows;
    sum.taken = sum.taken.saturating_add(next.taken);
    sum.dealt = sum.dealt.saturating_add(next.dealt);
    sum.absorbed += next.absorbed;
    next.types.iter().for_each(|&it| _ = include(&mut sum.types, it, true));
    sum.regained = sum.regained.into_iter().chain(next.regained).reduce(i32::saturating_add);
    sum.collapse = next.collapse.clone().or(sum.collapse.take());
    sum.became_bloodied |= next.became_bloodied;
    (sum.now, sum.most) = (next.now, next.most);
}

/// `all` share a subject and a topic, and are in order.
fn sum(all: &[&Fact]) -> Fact {
    let mut sum = all[all.len() - 1].clone();
    let worst = all.iter().map(|it| it.severity).min().unwrap_or(sum.severity);
    if matches!(sum.what, What::Hp(_) | What::Level(_) | What::Regained { .. }) {
        sum.credit = Credit::default();
        for Credit { rules, .. } in all.iter().map(|it| &it.credit) {
            sum.credit.is_partial |= rules.is_empty();
            rules.iter().for_each(|it| _ = include(&mut sum.credit.rules, it.clone(), true));
        }
    }
    match (&mut sum.what, &all[0].what) {
        (What::Hp(total), What::Hp(first)) => {
            *total = first.clone();
            for fact in &all[1..] {
                if let What::Hp(next) = &fact.what {
                    add_hp(total, next);
                }
            }
            sum.severity = worst;
        }
        (What::Level(net), What::Level(first)) => {
            (net.from, net.causes, sum.severity) = (first.from, Vec::new(), Severity::Plain);
            // Only what pushed it the way that it went is a cause of that.
            for fact in all {
                if let What::Level(step) = &fact.what
                    && step.to.cmp(&step.from) == net.to.cmp(&net.from)
                {
                    step.causes
                        .iter()
                        .for_each(|it| _ = include(&mut net.causes, it.clone(), true));
                    sum.severity = sum.severity.min(fact.severity);
                }
            }
        }
        (What::Regained { least, most, .. }, _) => {
            let amount =
                |it: &&Fact| if let What::Regained { most, .. } = it.what { most } else { 0 };
            *most = all.iter().map(amount).sum();
            *least = *most;
        }
        // That someone who dropped is now stable is as much news as the drop.
        (What::Down(_), _) => sum.severity = worst,
        _ => {}
    }
    sum
}

/// With the numbers that the campaign has afterward, unless it is no longer so at all.
fn as_it_stands(mut fact: Fact, after: &World) -> Option<Fact> {
    let Some(it) = fact.subject.as_ref().and_then(|it| after.character(it.id)) else {
        return Some(fact);
    };
    let most = || stats::max_hp(after, it).value;
    match &mut fact.what {
        What::Hp(change) => {
            (change.now, change.most) = (it.hp, most());
            change.became_bloodied &= super::hit_points::is_bloodied(after, it);
        }
        What::TemporaryHp(amount) => *amount = it.temporary_hp,
        What::Level(LevelChange { measure: Measure::Exhaustion, to, .. }) => *to = it.exhaustion,
        What::Level(LevelChange { measure: Measure::MaxHp, to, .. }) => *to = most(),
        What::Status { .. } | What::Down(_) | What::Breathless(_) if it.dead => return None,
        What::Down(_) if it.hp > 0 => return None,
        What::Breathless(_) if it.hp == 0 || it.breath.is_none() => return None,
        What::Death { .. } if !it.dead => return None,
        _ => {}
    }
    Some(fact)
}

/// How bad it is among others of its kind.
pub(super) fn size(fact: &Fact) -> i32 {
    match &fact.what {
        What::Hp(it) => (it.most - it.now) * 100 / it.most.max(1),
        What::Level(LevelChange { measure: Measure::Exhaustion, to, .. }) => *to,
        What::Level(it) => (it.to - it.from).abs(),
        _ => 0,
    }
}

/// "Is stable" alone would lead the report as good news of someone who has only now dropped.
fn tell_of_drops(outcomes: &mut [Fact]) {
    let has_dropped = |it: &&Fact| matches!(&it.what, What::Hp(hp) if hp.before > 0 && hp.now == 0);
    let dropped =
        outcomes.iter().filter(has_dropped).filter_map(|it| Some(it.subject.as_ref()?.id));
    for who in Vec::from_iter(dropped) {
        for fact in outcomes.iter_mut().filter(|it| it.is_about(who)) {
            if let What::Down(words) = &mut fact.what
                && words == What::STABLE
            {
                *words += ", but has dropped to 0 HP";
            }
        }
    }
}

/// Without the rolls.
pub(super) fn outcomes(facts: &[Fact], after: &World) -> Vec<Fact> {
    let (mut groups, mut places) = (Vec::<Vec<&Fact>>::new(), BTreeMap::new());
    for fact in facts
        .iter()
        .filter(|it| it.severity != Severity::Roll && !matches!(it.what, What::ReadAloud(_)))
    {
        let key = topic(fact).map(|topic| (fact.subject.as_ref().map(|it| it.id.number()), topic));
        let place = key.map_or(groups.len(), |key| *places.entry(key).or_insert(groups.len()));
        groups.resize(groups.len().max(place + 1), Vec::new());
        groups[place].push(fact);
    }
    let mut outcomes: Vec<Fact> =
        groups.iter().filter_map(|it| as_it_stands(sum(it), after)).collect();
    tell_of_drops(&mut outcomes);
    // Bad news of one kind stays together, in the order in which the kinds came up.
    let mut kinds = Vec::new();
    outcomes
        .iter()
        .for_each(|it| _ = include(&mut kinds, (it.severity, discriminant(&it.what)), true));
    outcomes.order_by(|it| {
        let kind = kinds.iter().position(|kind| *kind == (it.severity, discriminant(&it.what)));
        let is_monster = it.subject.as_ref().is_some_and(|it| it.is_monster);
        (it.severity, (it.severity <= Severity::Harm).then_some((is_monster, kind, -size(it))))
    });
    outcomes
}
