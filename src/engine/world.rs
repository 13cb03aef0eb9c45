//! A campaign together with the rules that give its numbers their meaning.

use super::Rule;
use crate::campaign::Campaign;
use crate::engine::TimerKind;
use crate::game::bounds::Verdict;
use std::ops::{Deref, DerefMut};
use std::rc::Rc;

/// It reads as its campaign does. A copy shares that campaign until one of the two changes it.
#[derive(Clone)]
pub struct World {
    pub campaign: Rc<Campaign>,
    /// Effects are listed, and events are heard, in this order.
    pub rules: &'static [&'static Rule],
    /// None until the area that reads it has loaded.
    pub content: Option<&'static crate::content::Content>,
}

impl World {
    pub fn new(campaign: Rc<Campaign>, rules: &'static [&'static Rule]) -> Self {
        Self { campaign, rules, content: None }
    }

    /// The same rules over another campaign.
    pub fn with(&self, campaign: Campaign) -> Self {
        Self { campaign: campaign.into(), ..*self }
    }

    pub fn timer_kind(&self, key: &str) -> Option<(&'static Rule, &'static TimerKind)> {
        let in_rule =
            |rule: &'static Rule| Some((rule, rule.timers.iter().find(|it| it.key == key)?));
        self.rules.iter().copied().find_map(in_rule)
    }

    /// The one test that every campaign passes, whether a command made it or a file brought it.
    pub fn validate(&self) -> Verdict {
        self.validate_since(None)
    }

    /// Passes over whatever has not changed since `sound`, which was valid.
    pub(super) fn validate_since(&self, sound: Option<&Campaign>) -> Verdict {
        self.validate_numbers(sound)?;
        if self.timers.iter().any(|timer| self.timer_kind(&timer.kind).is_none()) {
            return Err("A timer belongs to no rule.".into());
        }
        for record in self.records.iter() {
            (self.register(record).ok_or("An entry belongs to no rule.")?.validate)(record)?;
        }
        if sound.is_some_and(|it| it.rulebook == self.rulebook) {
            return Ok(());
        }
        self.rules.iter().try_for_each(|rule| (rule.validate)(self))
    }
}

impl Deref for World {
    type Target = Campaign;

    fn deref(&self) -> &Campaign {
        &self.campaign
    }
}

impl DerefMut for World {
    fn deref_mut(&mut self) -> &mut Campaign {
        Rc::make_mut(&mut self.campaign)
    }
}

impl PartialEq for World {
    fn eq(&self, other: &Self) -> bool {
        self.campaign == other.campaign
    }
}

impl std::fmt::Debug for World {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.campaign.fmt(formatter)
    }
}
