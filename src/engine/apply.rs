//! The one door. Every change to a campaign is a [`Command`] that goes through [`apply`].

use super::{conditions, entry, hit_points, report};
use crate::campaign::journal::Entry;
use crate::engine::{Answers, Event, Fact, Play, Question, Severity, World};
use crate::game::{Audience, CreatureId};
use serde::{Deserialize, Serialize};

pub trait Command: Storable {
    /// Makes the change and returns its name, for the journal and the undo button.
    fn run(&self, play: &mut Play) -> Step<String>;

    /// Whether it lets time pass, so that the DM should first hear who would die of that.
    fn passes_time(&self) -> bool {
        false
    }

    /// What is not done if one of its questions is canceled.
    fn undertaking(&self) -> &'static str {
        "the whole action"
    }
}

/// Implemented for each command by the list in `exchange::commands`, which also reads it back.
pub trait Storable {
    fn stored(&self) -> StoredCommand;
}

/// Kept only while a tab is open, so its shape may change between releases.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct StoredCommand {
    pub name: String,
    pub json: String,
}

impl StoredCommand {
    pub fn new(name: &str, json: String) -> Self {
        Self { name: name.into(), json }
    }
}

/// Why a command did not finish. Either way nothing has changed.
#[derive(Debug, PartialEq)]
pub enum Halt {
    /// Answer it, then apply the same command again.
    Question(Box<Question>),
    Refused(String),
}

pub type Step<T = ()> = Result<T, Halt>;

pub fn refuse<T>(cause: impl Into<String>) -> Step<T> {
    Err(Halt::Refused(cause.into()))
}

pub struct Applied {
    pub world: World,
    pub entry: Entry,
    /// What happened to whom, in order.
    pub events: Vec<(CreatureId, Event)>,
    /// It then makes no journal entry and no undo step.
    pub changed_nothing: bool,
    /// The rolls that it turned on.
    pub throws: Vec<super::Throw>,
    /// In the order in which they came about.
    pub facts: Vec<Fact>,
}

impl Applied {
    /// What it came to: each thing once, as the campaign now has it, and the worst first.
    pub fn outcomes(&self) -> Vec<Fact> {
        report::outcomes(&self.facts, &self.world)
    }

    /// The outcomes beyond the entry's title, and the rolls behind them, as sentences.
    pub fn outcomes_and_rolls(&self) -> (Vec<String>, Vec<String>) {
        let worded = |facts: &mut dyn Iterator<Item = &Fact>| {
            let is_news = |it: &String| it.strip_suffix('.') != Some(&self.entry.title);
            facts.map(Fact::sentence).filter(is_news).take(entry::MOST_LINES).collect()
        };
        let mut rolls = self.facts.iter().filter(|it| it.severity == Severity::Roll);
        (worded(&mut self.outcomes().iter()), worded(&mut rolls))
    }
}

/// Runs `command` on a copy of `before`, with every consequence, or not at all.
pub fn apply(before: &World, command: &dyn Command, answers: &mut Answers) -> Step<Applied> {
    answers.rewind();
    let mut play = Play::new(before.clone(), answers);
    let outcome = play.carry_out(command, before);
    if outcome.is_err() {
        play.answers.so_far = play.facts.iter().map(Fact::sentence).collect();
    }
    let (
        title,
        Play {
            mut world,
            facts,
            throws,
            happened: events,
            actor,
            is_dm_only,
            is_a_record,
            highlights,
            ..
        },
    ) = (outcome?, play);
    let may_be_anyone =
        !world.rulebook.is_copy_of(&before.rulebook) || hit_points::own_rules_move_maxima(&world);
    let changed =
        world.creatures().filter(|it| may_be_anyone || before.character(it.id) != Some(it));
    let changed: Vec<CreatureId> = changed.map(|it| it.id).collect();
    hit_points::keep_within_maximum(&mut world, &|who| changed.contains(&who));
    let changed_nothing =
        !is_a_record && facts.iter().all(|it| it.severity != Severity::Roll) && world == *before;
    let is_dm_only = is_dm_only || (actor.is_none() && only_sets_up_a_fight(before, &world));
    let mut entry = Entry {
        at: world.now,
        title: if changed_nothing { "Nothing changed".into() } else { title },
        audience: if is_dm_only { Audience::Dm } else { Audience::Everyone },
        lines: entry::lines(&facts),
        begins: events.iter().find_map(|(_, event)| {
            if let Event::Began(marker, number) = *event { Some((marker, number)) } else { None }
        }),
        mentions: Vec::new(),
        highlight: entry::highlight(highlights, &facts),
    };
    let is_involved = |who| actor == Some(who) || facts.iter().any(|it| it.is_about(who));
    entry.mentions = entry::mentions(&entry, before, &world, &is_involved);
    entry::veil_the_hidden(&mut entry, before, &world, &facts);
    Ok(Applied {
        world,
        entry,
        events,
        changed_nothing,
        throws: super::throws::featured(throws),
        facts,
    })
}

/// The players have not met the monsters of a fight that has yet to begin.
fn only_sets_up_a_fight(before: &World, after: &World) -> bool {
    let is_waiting = |it: &World| it.fight.as_ref().is_some_and(|fight| !fight.is_running());
    is_waiting(before)
        && is_waiting(after)
        && before.fight != after.fight
        && (before.now, &before.characters) == (after.now, &after.characters)
}

impl Play<'_> {
    /// Names whoever does the command, who then has to be able to act.
    pub fn acts(&mut self, who: CreatureId) -> Step {
        if self.actor.replace(who) == Some(who) { Ok(()) } else { conditions::must_act(self, who) }
    }

    fn carry_out(&mut self, command: &dyn Command, before: &World) -> Step<String> {
        let title = command.run(self)?;
        self.settle()?;
        super::statuses::follow(self, before)?;
        self.world.validate_since(Some(before)).map_err(Halt::Refused)?;
        self.follow(before).map(|()| title)
    }

    pub(super) fn follow(&mut self, before: &World) -> Step {
        before.rules.iter().try_for_each(|rule| (rule.follow)(self, before))
    }
}
