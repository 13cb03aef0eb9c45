//! How a command notes its facts, and who may hear each.

use super::facts::{Credit, Fact, LevelChange, Measure, Subject, What};
use crate::engine::{Play, Severity, Step};
use crate::game::{Audience, CreatureId};

impl Play<'_> {
    fn subject(&self, who: CreatureId) -> Option<Subject> {
        let it = self.world.character(who)?;
        Some(Subject {
            id: who,
            name: it.name().into(),
            is_monster: it.monster.is_some(),
            is_hidden: it.is_hidden(),
        })
    }

    /// A fact about a monster, or about someone whose death saves are secret, is the DM's unless it
    /// is listed here.
    fn audience_of(&self, subject: Option<&Subject>, what: &What) -> Audience {
        let is_public = match (subject, what) {
            (Some(it), _) if it.is_hidden => false,
            (_, What::Death { .. }) => return Audience::Everyone,
            (Some(it), What::Status { is_visible, .. }) if it.is_monster => *is_visible,
            (Some(it), _) if it.is_monster => false,
            (Some(it), _) if self.world.unseen_of(it.id).is_some() => matches!(what, What::Hp(_)),
            _ => true,
        };
        if is_public { self.audience } else { Audience::Dm }
    }

    /// So far, in order.
    pub fn facts(&self) -> &[Fact] {
        &self.facts
    }

    /// `who` is `CreatureId::NONE` for a fact that is about nobody, or about the whole party.
    pub fn note_fact(&mut self, who: CreatureId, severity: Severity, what: What) {
        if self.is_unread() {
            return;
        }
        let subject = self.subject(who);
        let audience = self.audience_of(subject.as_ref(), &what);
        let credit = Credit { rules: Vec::from_iter(self.credit.clone()), is_partial: false };
        self.facts.push(Fact { subject, what, severity, audience, at: self.world.now, credit });
    }

    /// Makes theirs whatever has been noted about nobody since there were so many facts.
    pub(super) fn attribute(&mut self, since: usize, who: CreatureId) {
        for index in since..self.facts.len() {
            if self.facts[index].subject.is_none() {
                let subject = self.subject(who);
                let audience = self.audience_of(subject.as_ref(), &self.facts[index].what);
                let fact = &mut self.facts[index];
                (fact.subject, fact.audience) = (subject, fact.audience.max(audience));
            }
        }
    }

    /// `cause` may be empty.
    pub fn note_level(
        &mut self,
        who: CreatureId,
        severity: Severity,
        measure: Measure,
        (from, to): (i32, i32),
        cause: &str,
    ) {
        if measure == Measure::MaxHp && self.world.is_untracked(who) {
            let change = crate::text::words::signed(to - from);
            return self.tell_as(severity, who, &format!("has {change} to their maximum HP"));
        }
        let causes = Vec::from_iter((!cause.is_empty()).then(|| cause.into()));
        self.note_fact(who, severity, What::Level(LevelChange { measure, from, to, causes }));
    }

    /// With what one of them is called, and what several are.
    pub fn note_regained(&mut self, who: CreatureId, amount: i32, [one, many]: [&str; 2]) {
        if amount > 0 {
            let (one, many) = (one.into(), many.into());
            self.note_fact(
                who,
                Severity::Plain,
                What::Regained { least: amount, most: amount, one, many },
            );
        }
    }

    pub fn say(&mut self, text: impl Into<String>) {
        self.say_of(CreatureId::NONE, Severity::Plain, text.into());
    }

    pub fn say_of(&mut self, who: CreatureId, severity: Severity, text: String) {
        self.note_fact(who, severity, What::Sentence(text));
    }

    /// Says a sentence that begins with a creature's name.
    pub fn tell(&mut self, who: CreatureId, predicate: &str) {
        self.tell_as(Severity::Plain, who, predicate);
    }

    pub fn tell_as(&mut self, severity: Severity, who: CreatureId, predicate: &str) {
        if !self.is_unread() {
            self.note_fact(who, severity, What::Predicate(predicate.into()));
        }
    }

    pub fn read_aloud(&mut self, text: String) {
        self.note_fact(CreatureId::NONE, Severity::Plain, What::ReadAloud(text));
    }

    /// Marks the command as one that a short recap should tell of, in these words.
    pub fn highlight(&mut self, sentence: String) {
        self.highlights.push(sentence);
    }

    /// Says it to the DM alone.
    pub fn whisper(&mut self, text: String) {
        self.say(text);
        self.keep_secret();
    }

    /// Makes the last fact one for the DM alone.
    pub fn keep_secret(&mut self) {
        self.facts.last_mut().into_iter().for_each(|fact| fact.audience = Audience::Dm);
    }

    /// The facts that `action` notes are put down to this own rule, or to none.
    pub fn crediting(&mut self, rule: Option<String>, action: &dyn Fn(&mut Play) -> Step) -> Step {
        let outer = std::mem::replace(&mut self.credit, rule);
        let outcome = action(self);
        self.credit = outer;
        outcome
    }

    /// For tidying that would only confuse if it were told.
    pub fn in_silence(&mut self, action: &dyn Fn(&mut Play) -> Step) -> Step {
        let told = self.facts.len();
        action(self).map(|()| self.facts.truncate(told))
    }

    /// Whatever `action` says is for the DM alone, short of a death.
    pub fn in_secret<T>(&mut self, action: &dyn Fn(&mut Play) -> Step<T>) -> Step<T> {
        let usual = std::mem::replace(&mut self.audience, Audience::Dm);
        let outcome = action(self);
        self.audience = usual;
        outcome
    }
}
