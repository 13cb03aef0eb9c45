//! The parts of a table's own rule as whole sentences, for the editor, the reference and the handout.

use super::{Describer, lowered};
use crate::game::language::Activity;
use crate::game::language::{
    Action, Aim, Binds, Formula, Holder, Modifier, Ongoing, Outcome, OwnRule, Reset, Tracker,
    Trigger, When,
};
use crate::text::keyed::Keyed;
use crate::text::words::sentence;
use crate::text::words::whole;

/// "once a fight".
pub fn limit(uses: i32, per: Reset) -> String {
    let span = match per {
        Reset::Never => "in all",
        Reset::Turn => "a round",
        Reset::Fight => "a fight",
        Reset::ShortRest => "between rests",
        Reset::LongRest => "between long rests",
        Reset::Day => "a day",
        Reset::Session => "a session",
        Reset::Level => "a level",
    };
    match uses {
        ..=1 => format!("once {span}"),
        2 => format!("twice {span}"),
        _ => format!("{uses} times {span}"),
    }
}

impl Describer<'_> {
    /// `has_other` says that they reach another creature, unless they say otherwise.
    fn listed<'a>(self, actions: impl Iterator<Item = &'a Action>, has_other: bool) -> String {
        let each = actions.map(|it| {
            let whom = match it.to {
                _ if it.does.adjusts() => "",
                Aim::Side => "for all of their side, ",
                Aim::Other => "for the other, ",
                Aim::Ally => "for an ally, ",
                Aim::Giver => "for whoever laid it on, ",
                Aim::Target if has_other => "for the other, ",
                _ => "",
            };
            format!("{whom}{}{}", self.action(it).trim_end_matches('.'), self.proviso(&it.only_if))
        });
        each.collect::<Vec<_>>().join("; ")
    }

    pub fn actions(self, actions: &[Action]) -> String {
        self.listed(actions.iter(), false)
    }

    fn with_provisos(self, modifiers: &[Modifier]) -> String {
        let group = |group: &[Modifier]| {
            let situation = Some(&group[0].situation).filter(|it| !it.is_empty());
            let situation = situation.map_or(String::new(), |it| format!(" ({it})"));
            self.modifiers(group) + &self.proviso(&group[0].only_if) + &situation
        };
        let is_alike = |one: &Modifier, next: &Modifier| {
            (&one.only_if, &one.situation) == (&next.only_if, &next.situation)
        };
        modifiers.chunk_by(is_alike).map(group).collect::<Vec<_>>().join("; ")
    }

    pub fn tracker(self, tracker: &Tracker) -> String {
        let shown = |formula: &Formula, plain: Option<i32>| {
            plain.map_or_else(|| self.amount(formula).to_string(), |it| tracker.show(it))
        };
        let mut text = format!(
            "{} runs from {} to {}, and starts at {}.",
            tracker.name,
            tracker.show(tracker.least),
            shown(&tracker.most, tracker.most.plain()),
            shown(&tracker.start, tracker.plain_start()),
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
            let effect = self.with_provisos(std::slice::from_ref(modifier));
            text += &format!(" At {} or {side}: {effect}.", whole(*at));
        }
        text
    }

    pub fn ongoing(self, ongoing: &Ongoing) -> String {
        let mut effects = Vec::from_iter(ongoing.conditions.iter().map(|it| it.key().into()));
        effects.extend(Some(self.with_provisos(&ongoing.modifiers)).filter(|it| !it.is_empty()));
        let colon = if effects.is_empty() { "" } else { ": " };
        let triggers: String = ongoing.triggers.iter().map(|it| self.trigger(it) + " ").collect();
        let Ongoing { name, text, .. } = ongoing;
        format!("{name}{colon}{}. {triggers}{text}", effects.join("; ")).trim_end().into()
    }

    /// What holds for all whom a rule binds.
    pub fn passive(self, passive: &Ongoing) -> String {
        crate::text::words::sentence(&self.with_provisos(&passive.modifiers))
    }

    /// "spend 1 Hit Die", or "take 1 level of exhaustion".
    /// What it does when it is used, and then what it does by itself.
    pub fn activity(self, activity: &Activity) -> String {
        let mut sentences = Vec::from_iter(
            activity
                .options
                .iter()
                .map(|it| sentence(&format!("{}: {}", activity.takes.label(), self.step(it)))),
        );
        if let Some(passive) = &activity.passive {
            let standing = self.gist(&Ongoing { triggers: Vec::new(), ..Ongoing::clone(passive) });
            sentences.extend((!passive.modifiers.is_empty()).then(|| sentence(&standing)));
            sentences.extend(passive.triggers.iter().map(|it| self.trigger(it)));
        }
        sentences.join(" ")
    }

    pub fn cost(self, trigger: &Trigger) -> Option<String> {
        let what = trigger.spends.as_ref()?;
        let verb = if what.is_a_burden() { "take" } else { "spend" };
        Some(format!("{verb} {}", self.quantity(&trigger.price(), what)))
    }

    pub fn trigger(self, trigger: &Trigger) -> String {
        let Trigger { subject, asks, .. } = trigger;
        let mut text = match trigger.when {
            When::Button => format!("On “{subject}”"),
            When::Reaches => {
                let name = self.world.rulebook.tracker(subject).map_or("", |it| &it.name);
                format!("When {name} reaches {}", whole(trigger.reaches))
            }
            When::Gains => format!("When they become {subject}"),
            when => format!("When {}", lowered(when.label())),
        };
        text += &self.proviso(&trigger.only_if);
        text.extend((!asks.is_empty()).then(|| format!(", if the DM says yes to “{asks}”")));
        text.extend(trigger.reaction.then_some(", as a reaction"));
        text.extend(trigger.once.then_some(", for the party as a whole"));
        text.extend((trigger.uses > 0).then(|| format!(", {}", limit(trigger.uses, trigger.per))));
        text.extend(self.cost(trigger).map(|it| format!(", they may {it}")));
        text.extend(trigger.refund.then_some(", which they keep if the roll still fails"));
        if let Some(save) = &trigger.save {
            let halving = if save.halves { ", which halves the damage" } else { "" };
            text += &format!(", unless they pass a {}{halving}", self.save(save));
        } else if let Some(chance) = &trigger.chance {
            let [dice, at_most] = [&chance.dice, &chance.at_most].map(|it| self.amount(it));
            text += &format!(", if {dice} shows {at_most} or less");
        }
        let is_rolled = trigger.save.is_some() || trigger.chance.is_some();
        let leads = [":", " Otherwise:", " Either way:"];
        for (&on, lead) in Outcome::ALL.iter().zip(leads) {
            let is_due = |it: &&Action| on == if is_rolled { it.on } else { Outcome::Failure };
            match self
                .listed(trigger.actions.iter().filter(is_due), trigger.when.is_about_another())
            {
                words if !words.is_empty() => text += &format!("{lead} {words}."),
                _ if on == Outcome::Failure => text += ": nothing.",
                _ => {}
            }
        }
        text
    }

    /// All that it says and does, a part to a paragraph.
    pub fn rule(self, rule: &OwnRule) -> Vec<String> {
        let mut texts: Vec<String> =
            rule.text.lines().filter(|line| !line.trim().is_empty()).map(String::from).collect();
        let whom = match rule.binds {
            Binds::Characters => None,
            Binds::Monsters => Some("monsters alone"),
            Binds::Everyone => Some("characters and monsters alike"),
            Binds::ChosenCharacters => Some("the characters that the DM picks"),
            Binds::ChosenMonsters => Some("the monsters that the DM picks"),
        };
        texts.extend(whom.map(|it| format!("It applies to {it}.")));
        texts.extend(rule.passive.iter().map(|it| self.passive(it)));
        texts.extend(rule.trackers.iter().map(|it| self.tracker(it)));
        texts.extend(rule.conditions.iter().map(|it| self.ongoing(it)));
        texts.extend(rule.triggers.iter().map(|it| self.trigger(it)));
        texts
    }
}
