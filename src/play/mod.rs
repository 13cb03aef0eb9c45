//! The one door. Every change to a campaign is a [`Command`] that goes through [`apply`].

mod answers;
mod history;
mod rolls;
mod timers;
mod trial;

pub use answers::{Answer, Answers, Ask, Question};
pub use history::{History, UNDO_STEPS};
pub use rolls::Rolled;
pub use timers::{TimerKind, coming};
pub use trial::Trial;

use crate::campaign::journal::{Entry, Line};
use crate::campaign::{Audience, Campaign, Character, Id};
use crate::campaign::{Condition, fight::Fight, health::Health};
use crate::rulebook::{Rulebook, Setting};
use crate::rules::health::hit_points::{Healing, Hit};
use crate::rules::{self, rest::Length, time::clock::Days};
use std::collections::VecDeque;

/// Events that one cause may set off before the rules are taken to be looping.
const MOST_EVENTS: usize = 1000;
/// How often the table's own rules may go off for one creature in one instant.
const MOST_FIRINGS: usize = 40;
const MOST_LINES: usize = 300;

pub trait Command {
    /// Makes the change and returns its name, for the journal and the undo button.
    fn run(&self, play: &mut Play) -> Step<String>;

    /// What the DM prepares stays out of the players' recap.
    fn audience(&self) -> Audience {
        Audience::Everyone
    }
}

/// Why a command did not finish. Either way nothing has changed.
#[derive(Debug, PartialEq)]
pub enum Halt {
    /// Answer it, then apply the same command again.
    Question(Question),
    Refused(String),
}

pub type Step<T = ()> = Result<T, Halt>;

pub fn refuse<T>(cause: impl Into<String>) -> Step<T> {
    Err(Halt::Refused(cause.into()))
}

/// Something that happened to a character, which rules may react to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    Joined,
    Hurt(Hit),
    /// Healing magic has reached them, and its HP are about to.
    Mended(Healing),
    Healed,
    /// The margin is unknown when only "fail" was called.
    DeathSaveFailed {
        by: Option<i32>,
    },
    ExhaustionChanged,
    Bloodied,
    /// A natural 20 or 1.
    Natural {
        high: bool,
        to_hit: bool,
    },
    Gained(Condition),
    LostConcentration,
    Rested(Length),
    /// A whole day has passed without a long rest.
    Sleepless,
    Traveled,
    /// Time is about to pass. A state that was set by hand or by another rulebook may lack its timer.
    ClockStarts,
    TurnStarts,
    TurnEnds,
    Died,
}

pub struct Applied {
    pub campaign: Campaign,
    pub entry: Entry,
    rolls: Vec<String>,
}

impl Applied {
    /// The entry's lines, parted into what happened beyond its title, and the rolls behind it.
    pub fn outcomes_and_rolls(&self) -> (Vec<String>, Vec<String>) {
        let lines = self.entry.lines.iter().map(|line| line.text.clone());
        let is_news = |line: &String| line.strip_suffix('.') != Some(&self.entry.title);
        lines.filter(is_news).partition(|line| !self.rolls.contains(line))
    }
}

/// Runs `command` on a copy of `campaign`, with every consequence, or not at all.
pub fn apply(campaign: &Campaign, command: &dyn Command, answers: &mut Answers) -> Step<Applied> {
    answers.rewind();
    let mut play = Play {
        campaign: campaign.clone(),
        awake: Vec::new(),
        days: Days::Rested,
        at_ease: Vec::new(),
        answers,
        events: VecDeque::new(),
        lines: Vec::new(),
        rolls: Vec::new(),
        firings: Vec::new(),
    };
    let outcome = command.run(&mut play).and_then(|title| play.settle().map(|()| title));
    if outcome.is_err() {
        play.answers.so_far = play.lines.drain(..).map(|line| line.text).collect();
    }
    let title = outcome?;
    let Play { mut campaign, mut lines, rolls, .. } = play;
    campaign.validate().map_err(Halt::Refused)?;
    rules::health::hit_points::keep_within_maximum(&mut campaign);
    if lines.len() > MOST_LINES {
        // The end of a long chain is what decides things, so the middle goes.
        let skipped = lines.drain(MOST_LINES / 2..lines.len() - MOST_LINES / 2).count();
        let text = format!("… {skipped} more lines …");
        lines.insert(MOST_LINES / 2, Line { text, audience: Audience::Everyone });
    }
    Ok(Applied {
        entry: Entry { at: campaign.now, title, audience: command.audience(), lines },
        campaign,
        rolls,
    })
}

/// A command in progress: the working copy, and the means to ask, roll, tell and let time pass.
pub struct Play<'a> {
    pub campaign: Campaign,
    /// Those who get no rest while this command moves the clock.
    pub awake: Vec<Id>,
    /// How the days that it lets pass are spent.
    pub days: Days,
    /// Those whose day is a calm one, whatever the others' is.
    pub at_ease: Vec<Id>,
    answers: &'a mut Answers,
    events: VecDeque<(Id, Event)>,
    lines: Vec<Line>,
    /// Those of the lines that record a roll.
    rolls: Vec<String>,
    /// The rules and tables that have gone off since the clock last moved, and for whom.
    firings: Vec<(Id, String)>,
}

const GONE: &str = "That character is no longer in the campaign.";

impl Play<'_> {
    pub fn book(&self) -> &Rulebook {
        &self.campaign.rulebook
    }

    pub fn figure(&self, setting: &Setting) -> i32 {
        self.book().figure(setting)
    }

    pub fn character(&self, id: Id) -> Step<&Character> {
        self.campaign.character(id).map_or_else(|| refuse(GONE), Ok)
    }

    pub fn character_mut(&mut self, id: Id) -> Step<&mut Character> {
        let found = self.campaign.creatures_mut().find(|character| character.id == id);
        found.map_or_else(|| refuse(GONE), Ok)
    }

    pub fn health(&mut self, id: Id) -> Step<&mut Health> {
        Ok(&mut self.character_mut(id)?.health)
    }

    pub fn fight(&mut self) -> Step<&mut Fight> {
        self.campaign.fight.as_mut().map_or_else(|| refuse("There is no fight on the table."), Ok)
    }

    pub fn living(&self, id: Id) -> Step<&Character> {
        let character = self.character(id)?;
        if character.dead {
            refuse(format!("{} is dead.", character.name()))
        } else {
            Ok(character)
        }
    }

    pub fn name(&self, id: Id) -> String {
        self.campaign.character(id).map_or("Someone", Character::name).into()
    }

    pub fn names(&self, ids: &[Id]) -> String {
        crate::words::list(&ids.iter().map(|&id| self.name(id)).collect::<Vec<_>>())
    }

    pub fn new_id(&mut self) -> Id {
        self.answers.new_id()
    }

    pub fn say(&mut self, text: impl Into<String>) {
        self.lines.push(Line { text: text.into(), audience: Audience::Everyone });
    }

    /// Puts a summary ahead of the details.
    pub fn say_at(&mut self, index: usize, text: String) {
        self.lines.insert(index.min(self.lines.len()), Line { text, audience: Audience::Everyone });
    }

    /// Takes back the latest such line, for a summary to repeat.
    pub fn unsay(&mut self, text: &str) {
        _ = self.lines.iter().rposition(|line| line.text == text).map(|at| self.lines.remove(at));
    }

    /// Says a sentence that begins with a character's name.
    pub fn tell(&mut self, who: Id, predicate: &str) {
        self.say(format!("{} {predicate}.", self.name(who)));
    }

    pub fn whisper(&mut self, text: String) {
        self.lines.push(Line { text, audience: Audience::Dm });
    }

    /// Whatever `action` says is for the DM alone.
    pub fn in_secret<T>(&mut self, action: &dyn Fn(&mut Play) -> Step<T>) -> Step<T> {
        let first = self.lines.len();
        let outcome = action(self);
        self.lines[first..].iter_mut().for_each(|line| line.audience = Audience::Dm);
        outcome
    }

    pub fn emit(&mut self, who: Id, event: Event) {
        self.events.push_back((who, event));
    }

    /// Stops rules that keep setting each other off, by name.
    pub fn note_firing(&mut self, who: Id, rule: &str) -> Step {
        self.firings.push((who, rule.into()));
        let theirs: Vec<&String> =
            self.firings.iter().filter(|(whose, _)| *whose == who).map(|(_, rule)| rule).collect();
        if theirs.len() <= MOST_FIRINGS {
            return Ok(());
        }
        let mut names = Vec::new();
        theirs[MOST_FIRINGS / 2..]
            .iter()
            .for_each(|rule| _ = crate::campaign::include(&mut names, format!("“{rule}”"), true));
        let verb =
            if names.len() == 1 { "keeps setting itself" } else { "keep setting each other" };
        refuse(format!("{} {verb} off, so nothing was changed.", crate::words::list(&names)))
    }

    /// Lets the active rules react, in the order of `rules::ALL`, until nothing more follows.
    pub fn settle(&mut self) -> Step {
        for _ in 0..MOST_EVENTS {
            let Some((who, event)) = self.events.pop_front() else { return Ok(()) };
            let is_monster = self.campaign.is_monster(who);
            for rule in rules::ALL {
                if rule.binds(self.book(), is_monster) {
                    (rule.react)(self, who, event)?;
                }
            }
        }
        refuse("The rules keep setting each other off, so nothing was changed.")
    }
}
