//! The parts of a table's own rule as whole sentences, for the editor, the reference and the handout.

use super::vocabulary::{condition_in_words, in_words};
use super::wording;
use crate::game::language::{Aim, Binds, Holder, Modifier, Ongoing};
use crate::rules::kit::*;

fn lowered(words: &str) -> String {
    words[..1].to_ascii_lowercase() + &words[1..]
}

fn proviso(world: &World, only_if: &str) -> String {
    if only_if.is_empty() {
        String::new()
    } else {
        format!(", if {}", condition_in_words(&world.rulebook, only_if))
    }
}

/// `has_other` says that there is another creature in it, whom the actions reach unless they say otherwise.
fn listed<'a>(world: &World, actions: impl Iterator<Item = &'a Action>, has_other: bool) -> String {
    let each = actions.map(|it| {
        let plain = Action { on: Outcome::Failure, to: Aim::Target, ..it.clone() };
        let words = wording::action(world, &plain, &|text| in_words(&world.rulebook, text));
        let whom = match it.to {
            Aim::Side => "for all of their side, ",
            Aim::Target if has_other => "for the other, ",
            _ => "",
        };
        format!("{whom}{}{}", words.trim_end_matches('.'), proviso(world, &it.only_if))
    });
    each.collect::<Vec<_>>().join("; ")
}

pub fn actions(world: &World, actions: &[Action]) -> String {
    listed(world, actions.iter(), false)
}

fn modifiers(world: &World, modifiers: &[Modifier]) -> String {
    let group = |group: &[Modifier]| {
        let situation = Some(&group[0].situation)
            .filter(|it| !it.is_empty())
            .map_or(String::new(), |it| format!(" ({it})"));
        wording::modifiers(world, group, &|text| in_words(&world.rulebook, text))
            + &proviso(world, &group[0].only_if)
            + &situation
    };
    modifiers
        .chunk_by(|one, next| (&one.only_if, &one.situation) == (&next.only_if, &next.situation))
        .map(group)
        .collect::<Vec<_>>()
        .join("; ")
}

pub fn tracker(world: &World, tracker: &Tracker) -> String {
    let figure = |text: &str| {
        text.parse().map_or_else(|_| in_words(&world.rulebook, text), |it| tracker.show(it))
    };
    let [most, start] = [
        figure(&tracker.most),
        tracker.plain_start().map_or_else(|| figure(&tracker.start), |it| tracker.show(it)),
    ];
    let mut text = format!(
        "{} runs from {} to {most}, and starts at {start}.",
        tracker.name,
        tracker.show(tracker.least)
    );
    text += match tracker.on {
        Holder::Creature => "",
        Holder::Party => " The whole party shares it.",
        Holder::Item => " It can be put on any item.",
    };
    if tracker.reset != Reset::Never {
        text += &format!(" {} resets it.", tracker.reset.label());
    }
    for (at, modifier) in &tracker.thresholds {
        let side = if tracker.falls_to(*at) { "less" } else { "more" };
        text += &format!(
            " At {} or {side}: {}.",
            whole(*at),
            modifiers(world, std::slice::from_ref(modifier))
        );
    }
    text
}

pub fn ongoing(world: &World, ongoing: &Ongoing) -> String {
    let mut effects = Vec::from_iter(ongoing.conditions.iter().map(|it| it.key().into()));
    effects.extend(Some(modifiers(world, &ongoing.modifiers)).filter(|it| !it.is_empty()));
    let colon = if effects.is_empty() { "" } else { ": " };
    let triggers: String = ongoing.triggers.iter().map(|it| trigger(world, it) + " ").collect();
    format!("{}{colon}{}. {triggers}{}", ongoing.name, effects.join("; "), ongoing.text)
        .trim_end()
        .into()
}

/// What holds for all whom a rule binds.
pub fn passive(world: &World, passive: &Ongoing) -> String {
    crate::text::words::sentence(&modifiers(world, &passive.modifiers))
}

/// "once a fight".
pub fn limit(trigger: &Trigger) -> String {
    let times = ["once", "twice"]
        .get((trigger.uses - 1).max(0) as usize)
        .map_or(format!("{} times", trigger.uses), |it| it.to_string());
    let spans = [
        "in all",
        "a round",
        "a fight",
        "between rests",
        "between long rests",
        "a day",
        "a session",
        "a level",
    ];
    format!("{times} {}", spans[trigger.per.index()])
}

pub fn trigger(world: &World, trigger: &Trigger) -> String {
    let (book, figure) = (&world.rulebook, |text: &str| in_words(&world.rulebook, text));
    let name = |key: &str| book.tracker(key).map_or("", |it| &it.name);
    let mut text = match trigger.when {
        When::Button => format!("On “{}”", trigger.subject),
        When::Reaches => {
            format!("When {} reaches {}", name(&trigger.subject), whole(trigger.reaches))
        }
        When::Gains => format!("When they become {}", trigger.subject),
        when => format!("When {}", lowered(when.label())),
    };
    text += &proviso(world, &trigger.only_if);
    text.extend(
        (!trigger.asks.is_empty()).then(|| format!(", if the DM says yes to “{}”", trigger.asks)),
    );
    text.extend(trigger.once.then_some(", for the party as a whole"));
    text.extend((trigger.uses > 0).then(|| format!(", {}", limit(trigger))));
    if !trigger.spends.is_empty() {
        let cost = if trigger.cost.is_empty() { "1".into() } else { figure(&trigger.cost) };
        text += &format!(", they may spend {cost} from {}", name(&trigger.spends));
    }
    if let Some(save) = &trigger.save {
        let halving = if save.halves { ", which halves the damage" } else { "" };
        let check = if save.skill.is_some() { " check" } else { "" };
        text += &format!(
            ", unless they pass a DC {} {}{check}{halving}",
            figure(&save.dc),
            save.test().name()
        );
    } else if let Some(chance) = &trigger.chance {
        text += &format!(", if {} shows {} or less", figure(&chance.dice), figure(&chance.at_most));
    }
    let is_rolled = trigger.save.is_some() || trigger.chance.is_some();
    for (on, lead) in [
        (Outcome::Failure, ":"),
        (Outcome::Success, " Otherwise:"),
        (Outcome::Always, " Either way:"),
    ] {
        let due = trigger
            .actions
            .iter()
            .filter(|it| if is_rolled { it.on == on } else { on == Outcome::Failure });
        match listed(world, due, trigger.when.is_about_another()) {
            words if !words.is_empty() => text += &format!("{lead} {words}."),
            _ if on == Outcome::Failure => text += ": nothing.",
            _ => {}
        }
    }
    text
}

/// All that it says and does, a part to a paragraph.
pub fn rule(world: &World, rule: &OwnRule) -> Vec<String> {
    let mut texts: Vec<String> =
        rule.text.lines().filter(|line| !line.trim().is_empty()).map(String::from).collect();
    let whom = [
        "",
        "monsters alone",
        "characters and monsters alike",
        "the characters that the DM picks",
        "the monsters that the DM picks",
    ];
    texts.extend(
        (rule.binds != Binds::Characters)
            .then(|| format!("It binds {}.", whom[rule.binds.index()])),
    );
    texts.extend(rule.passive.iter().map(|it| passive(world, it)));
    texts.extend(rule.trackers.iter().map(|it| tracker(world, it)));
    texts.extend(rule.conditions.iter().map(|it| ongoing(world, it)));
    texts.extend(rule.triggers.iter().map(|it| trigger(world, it)));
    texts
}
