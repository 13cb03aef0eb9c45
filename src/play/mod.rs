//! The one door. Every change to a campaign is a [`Command`] that goes through [`apply`].

mod answers;
mod history;
mod preview;
mod rolls;
mod said;
mod timers;
mod trial;

pub use answers::{Answer, Answers, Ask, Question};
pub use history::{History, UNDO_STEPS};
pub use preview::{Preview, Warning};
pub use rolls::Rolled;
pub use said::{Gravity, Said};
pub use timers::{TimerKind, coming};
pub use trial::Trial;

use crate::campaign::journal::Entry;
use crate::campaign::{Audience, Campaign, Character, Id};
use crate::campaign::{Condition, fight::Fight, health::Health};
use crate::rulebook::{Rulebook, Setting};
use crate::rules::health::hit_points::{Healing, Hit};
use crate::rules::{self, rest::Length, time::clock::Days};
use std::collections::VecDeque;

/// Events, or firings of the table's own rules, that one cause may set off.
const MOST_CONSEQUENCES: usize = 10_000;
/// Own rules that set each other off this many times in a row are taken to be looping.
const LONGEST_CHAIN: usize = 40;

pub trait Command {
    /// Makes the change and returns its name, for the journal and the undo button.
    fn run(&self, play: &mut Play) -> Step<String>;

    /// What the DM prepares stays out of the players' recap.
    fn audience(&self) -> Audience {
        Audience::Everyone
    }

    /// Whoever does it, and so has to be able to act.
    fn actor(&self) -> Option<Id> {
        None
    }

    /// Whether it lets time pass, so that the DM should first hear who would die of that.
    fn passes_time(&self) -> bool {
        false
    }

    /// Whether it belongs in the journal even when it changes nothing and rolls nothing.
    fn is_a_record(&self) -> bool {
        false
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
    /// A march has ended, which may not be the first of their day.
    Traveled {
        again: bool,
    },
    /// Time is about to pass. A state that was set by hand or by another rulebook may lack its timer.
    ClockStarts,
    TurnStarts,
    TurnEnds,
    Died,
}

pub struct Applied {
    pub campaign: Campaign,
    pub entry: Entry,
    /// It then makes no journal entry and no undo step.
    pub changed_nothing: bool,
    said: Vec<Said>,
}

impl Applied {
    /// What happened beyond the entry's title, worst news first, and the rolls behind it.
    pub fn outcomes_and_rolls(&self) -> (Vec<String>, Vec<String>) {
        said::outcomes_and_rolls(&self.said, &self.entry.title)
    }
}

/// Runs `command` on a copy of `before`, with every consequence, or not at all.
pub fn apply(before: &Campaign, command: &dyn Command, answers: &mut Answers) -> Step<Applied> {
    answers.rewind();
    let mut play = Play {
        campaign: before.clone(),
        awake: Vec::new(),
        days: Days::Rested,
        at_ease: Vec::new(),
        answers,
        events: VecDeque::new(),
        said: Vec::new(),
        audience: Audience::Everyone,
        chain: Vec::new(),
        firings: 0,
    };
    let outcome = play.carry_out(command, before);
    if outcome.is_err() {
        play.answers.so_far = play.said.drain(..).map(|said| said.line.text).collect();
    }
    let (title, Play { mut campaign, said, .. }) = (outcome?, play);
    rules::health::hit_points::keep_within_maximum(&mut campaign);
    let changed_nothing = !command.is_a_record()
        && said.iter().all(|said| said.gravity != Gravity::Roll)
        && campaign == *before;
    let is_backstage = command.actor().is_none() && only_sets_up_a_fight(before, &campaign);
    let entry = Entry {
        at: campaign.now,
        title: if changed_nothing { "Nothing changed".into() } else { title },
        audience: if is_backstage { Audience::Dm } else { command.audience() },
        lines: said::journal_lines(&said),
    };
    Ok(Applied { campaign, entry, changed_nothing, said })
}

/// The players have not met the monsters of a fight that has yet to begin.
fn only_sets_up_a_fight(before: &Campaign, after: &Campaign) -> bool {
    let is_waiting = |it: &Campaign| it.fight.as_ref().is_some_and(|fight| !fight.is_running());
    is_waiting(before)
        && is_waiting(after)
        && before.fight != after.fight
        && (before.now, &before.characters) == (after.now, &after.characters)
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
    /// Each with the chain that led to it.
    events: VecDeque<(Id, Event, Vec<String>)>,
    said: Vec<Said>,
    audience: Audience,
    /// The own rules and tables that led to what is happening, each set off by the one before.
    chain: Vec<String>,
    /// How many have gone off since a chain last began.
    firings: usize,
}

const GONE: &str = "That character is no longer in the campaign.";

impl Play<'_> {
    fn carry_out(&mut self, command: &dyn Command, before: &Campaign) -> Step<String> {
        if let Some(actor) = command.actor() {
            rules::health::conditions::must_act(self, actor)?;
        }
        let title = command.run(self)?;
        self.settle()?;
        self.campaign.validate().map_err(Halt::Refused)?;
        rules::ALL.iter().try_for_each(|rule| (rule.follow)(self, before))?;
        Ok(title)
    }

    /// Whether this is a preview, in which nobody can be asked anything.
    pub fn is_imagined(&self) -> bool {
        self.answers.luck.is_some()
    }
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

    pub fn emit(&mut self, who: Id, event: Event) {
        self.events.push_back((who, event, self.chain.clone()));
    }

    /// Does what the own rule or table of this name does, unless it is caught in a loop.
    pub fn set_off(&mut self, name: &str, deed: &dyn Fn(&mut Play) -> Step) -> Step {
        self.firings = if self.chain.is_empty() { 0 } else { self.firings + 1 };
        self.chain.push(name.into());
        if self.chain.len() > LONGEST_CHAIN || self.firings > MOST_CONSEQUENCES {
            let mut names = Vec::new();
            for name in &self.chain[self.chain.len() / 2..] {
                crate::campaign::include(&mut names, format!("“{name}”"), true);
            }
            let verb =
                if names.len() == 1 { "keeps setting itself" } else { "keep setting each other" };
            let names = crate::words::list(&names);
            return refuse(format!("{names} {verb} off, so nothing was changed."));
        }
        deed(self)?;
        self.chain.pop();
        Ok(())
    }

    /// Lets the active rules react, in the order of `rules::ALL`, until nothing more follows.
    pub fn settle(&mut self) -> Step {
        for _ in 0..MOST_CONSEQUENCES {
            let Some((who, event, chain)) = self.events.pop_front() else { return Ok(()) };
            let outer = std::mem::replace(&mut self.chain, chain);
            let is_monster = self.campaign.is_monster(who);
            for rule in rules::ALL {
                if rule.binds(self.book(), is_monster) {
                    (rule.react)(self, who, event)?;
                }
            }
            self.chain = outer;
        }
        refuse("The rules keep setting each other off, so nothing was changed.")
    }
}
