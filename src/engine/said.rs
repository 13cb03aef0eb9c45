//! What a command says as it goes. The journal, the report and a preview are all made from it.

use crate::campaign::journal::Line;
use crate::engine::kit::*;

const MOST_LINES: usize = 300;

/// The worst news comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gravity {
    Death,
    Peril,
    Harm,
    /// What an undertaking came to.
    Outcome,
    Plain,
    Roll,
}

#[derive(Clone, Debug)]
pub struct Said {
    pub line: Line,
    pub gravity: Gravity,
    /// Whom it is about.
    pub who: Option<Id>,
    pub at: Time,
}

/// In the order in which things happened.
pub(super) fn journal_lines(said: &[Said]) -> Vec<Line> {
    let mut lines: Vec<Line> = said.iter().map(|said| said.line.clone()).collect();
    if lines.len() > MOST_LINES {
        // The end of a long chain is what decides things, so the middle goes.
        let skipped = lines.drain(MOST_LINES / 2..lines.len() - MOST_LINES / 2).count();
        let text = format!("… {skipped} more lines …");
        lines.insert(MOST_LINES / 2, Line { text, audience: Audience::Everyone });
    }
    lines
}

/// What happened beyond the title, worst news first, and then the rolls behind it.
pub(super) fn outcomes_and_rolls(said: &[Said], title: &str) -> (Vec<String>, Vec<String>) {
    use Gravity::*;
    let texts = |gravities: &[Gravity]| {
        let ranked = gravities.iter().flat_map(|&it| said.iter().filter(move |s| s.gravity == it));
        let news = ranked.filter(|said| said.line.text.strip_suffix('.') != Some(title));
        news.take(MOST_LINES).map(|said| said.line.text.clone()).collect()
    };
    (texts(&[Death, Peril, Harm, Outcome, Plain]), texts(&[Roll]))
}

impl Play<'_> {
    pub(super) fn utter(&mut self, who: Option<Id>, gravity: Gravity, text: String) {
        if self.is_hushed() {
            return;
        }
        let line = Line { text, audience: self.audience };
        self.said.push(Said { line, gravity, who, at: self.world.now });
    }

    pub fn say(&mut self, text: impl Into<String>) {
        self.utter(None, Gravity::Plain, text.into());
    }

    pub fn say_of(&mut self, who: Id, gravity: Gravity, text: String) {
        self.utter(Some(who), gravity, text);
    }

    /// Says a sentence that begins with a character's name.
    pub fn tell(&mut self, who: Id, predicate: &str) {
        self.tell_as(Gravity::Plain, who, predicate);
    }

    pub fn tell_as(&mut self, gravity: Gravity, who: Id, predicate: &str) {
        if !self.is_hushed() {
            self.say_of(who, gravity, format!("{} {predicate}.", self.name(who)));
        }
    }

    pub fn whisper(&mut self, text: String) {
        self.say(text);
        self.keep_secret();
    }

    /// Makes the last line one for the DM alone.
    pub fn keep_secret(&mut self) {
        self.said.last_mut().into_iter().for_each(|said| said.line.audience = Audience::Dm);
    }

    /// As `keep_secret`, if it is a monster that the line is about.
    pub fn hide_figures_of(&mut self, who: Id) {
        if self.world.is_monster(who) {
            self.keep_secret();
        }
    }

    /// For tidying that would only confuse if it were told.
    pub fn in_silence(&mut self, action: &dyn Fn(&mut Play) -> Step) -> Step {
        let told = self.said.len();
        action(self).map(|()| self.said.truncate(told))
    }

    /// Whatever `action` says is for the DM alone.
    pub fn in_secret<T>(&mut self, action: &dyn Fn(&mut Play) -> Step<T>) -> Step<T> {
        let usual = std::mem::replace(&mut self.audience, Audience::Dm);
        let outcome = action(self);
        self.audience = usual;
        outcome
    }
}
