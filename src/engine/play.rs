//! A command in progress.

use super::refuse;
use crate::campaign::Character;
use crate::campaign::fight::Fight;
use crate::campaign::health::Health;
use crate::campaign::removed::{Discarded, Removed};
use crate::engine::{Answers, Event, Fact, Step, World};
use crate::game::{Audience, CreatureId, Id, Identified, TextId, Time, limits};
use crate::rulebook::{Rulebook, Setting};
use std::collections::VecDeque;
use std::mem::discriminant;
use std::rc::Rc;

/// Events, or firings of the table's own rules, that one cause may set off.
const MOST_CONSEQUENCES: usize = 10_000;
/// Own rules that set each other off this many times in a row are taken to be looping.
const LONGEST_CHAIN: usize = 40;

/// A command in progress: the working copy, and the means to ask, roll, tell and let time pass.
pub struct Play<'a> {
    pub world: World,
    /// Those who get no rest while this command moves the clock.
    pub awake: Vec<CreatureId>,
    /// How the days that it lets pass are spent.
    pub days: Days,
    /// Those whose day is a calm one, whatever the others' is.
    pub at_ease: Vec<CreatureId>,
    /// What the DM prepares stays out of the players' recap.
    pub is_dm_only: bool,
    /// It belongs in the journal even if it changes nothing and rolls nothing.
    pub is_a_record: bool,
    /// Each of its rolls stands for days of effort, so no feature of a moment is offered on one.
    pub is_drawn_out: bool,
    pub(super) actor: Option<CreatureId>,
    pub(super) answers: &'a mut Answers,
    /// Each with the chain that led to it.
    pub(super) events: VecDeque<(CreatureId, Event, Vec<String>)>,
    pub(super) happened: Vec<(CreatureId, Event)>,
    pub(super) facts: Vec<Fact>,
    pub(super) throws: Vec<super::Throw>,
    pub(super) audience: Audience,
    /// The own rules and tables that led to what is happening, each set off by the one before.
    pub(super) chain: Vec<String>,
    /// The own rule whose action is being done.
    pub(super) credit: Option<String>,
    /// How many have gone off since a chain last began.
    pub(super) firings: usize,
    pub(super) done: Vec<(TextId, Time)>,
    /// Those who have been changed one by one.
    pub(super) touched: Vec<CreatureId>,
    pub(super) highlights: Vec<String>,
}

/// Takes the one with this id out of a list.
pub fn take<T: Identified>(list: &mut Vec<T>, id: T::Id) -> Step<T> {
    let index = list.iter().position(|it| it.id() == id);
    index.map_or_else(|| refuse("That is no longer there."), |index| Ok(list.remove(index)))
}

const GONE: &str = "That character is no longer in the campaign.";

impl<'a> Play<'a> {
    pub(super) fn new(world: World, answers: &'a mut Answers) -> Self {
        let (awake, at_ease, events, happened, facts, chain, done, touched, throws) =
            Default::default();
        let (days, audience, firings, actor, is_dm_only, is_a_record) = Default::default();
        Self {
            world,
            awake,
            days,
            at_ease,
            is_dm_only,
            is_a_record,
            is_drawn_out: false,
            highlights: Vec::new(),
            actor,
            answers,
            events,
            happened,
            facts,
            audience,
            chain,
            credit: None,
            firings,
            done,
            touched,
            throws,
        }
    }

    /// Whether nobody will read what it says, so that wording may be skipped.
    pub fn is_unread(&self) -> bool {
        self.answers.is_unread
    }
    /// Whether this is a preview, in which nobody can be asked anything.
    pub fn is_imagined(&self) -> bool {
        self.answers.luck.is_some()
    }
    pub fn book(&self) -> &Rulebook {
        &self.world.rulebook
    }

    pub fn number(&self, setting: &Setting) -> i32 {
        self.book().number(setting)
    }

    pub fn character(&self, id: CreatureId) -> Step<&Character> {
        self.world.character(id).map_or_else(|| refuse(GONE), Ok)
    }

    pub fn character_mut(&mut self, id: CreatureId) -> Step<&mut Character> {
        crate::game::include(&mut self.touched, id, true);
        let found = self.world.creatures_mut().find(|character| character.id == id);
        found.map_or_else(|| refuse(GONE), Ok)
    }

    pub fn health(&mut self, id: CreatureId) -> Step<&mut Health> {
        Ok(&mut self.character_mut(id)?.health)
    }

    pub fn fight(&mut self) -> Step<&mut Fight> {
        self.world.fight.as_mut().map_or_else(|| refuse("There is no fight on the table."), Ok)
    }

    pub fn living(&self, id: CreatureId) -> Step<&Character> {
        let character = self.character(id)?;
        if character.dead {
            refuse(format!("{} is dead.", character.name()))
        } else {
            Ok(character)
        }
    }

    pub fn name(&self, id: CreatureId) -> String {
        self.world.character(id).map_or("Someone", Character::name).into()
    }

    pub fn names(&self, ids: &[CreatureId]) -> String {
        crate::text::words::list(&ids.iter().map(|&id| self.name(id)).collect::<Vec<_>>())
    }

    /// Their names, or if they are many how many, of whom the hidden are not counted.
    pub fn names_or_count(&self, ids: &[CreatureId]) -> String {
        let is_seen =
            |&&who: &&CreatureId| !self.world.character(who).is_some_and(|it| it.is_hidden());
        match ids.iter().filter(is_seen).count() {
            seen @ 4.. => crate::text::words::count(seen as i64, "creature"),
            _ => self.names(ids),
        }
    }

    pub fn new_id<I: Id>(&mut self) -> I {
        I::drawn(self.answers.draw())
    }

    /// A key for something that the table has written.
    pub fn new_key(&mut self) -> String {
        self.new_id::<TextId>().to_string()
    }

    /// Whether this is the first time that the command comes to such a thing at this moment.
    pub fn is_first(&mut self, thing: &str) -> bool {
        let now = self.world.now;
        self.done.retain(|(_, at)| *at == now);
        crate::game::include(&mut self.done, (TextId::of(thing), now), true)
    }

    /// What a sheet has just made has no id yet.
    pub fn id_or_new<I: Id>(&mut self, id: I) -> I {
        if id == I::default() { self.new_id() } else { id }
    }

    /// Keeps it, to be brought back. The oldest of its kind makes room, so that spent torches never
    /// push a character out.
    pub fn discard(&mut self, thing: Removed) {
        let id = self.new_id();
        let is_alike = |other: &Discarded| discriminant(&other.thing) == discriminant(&thing);
        let removed = Rc::make_mut(&mut self.world.removed);
        if removed.iter().filter(|other| is_alike(other)).count() >= limits::REMOVED {
            removed.iter().position(is_alike).map(|oldest| removed.remove(oldest));
        }
        removed.push(Discarded { id, thing });
    }

    pub fn emit(&mut self, who: CreatureId, event: Event) {
        self.events.push_back((who, event, self.chain.clone()));
        // A long advance makes this one by the thousand, and it tells of nothing.
        self.happened.extend((event != Event::ClockStarts).then_some((who, event)));
    }

    pub fn note(&mut self, event: Event) {
        self.happened.push((CreatureId::NONE, event));
    }

    /// Does what the own rule or table of this name does, unless it is caught in a loop.
    pub fn set_off(&mut self, name: &str, action: &dyn Fn(&mut Play) -> Step) -> Step {
        self.firings = if self.chain.is_empty() { 0 } else { self.firings + 1 };
        self.chain.push(name.into());
        if self.chain.len() > LONGEST_CHAIN || self.firings > MOST_CONSEQUENCES {
            let mut names = Vec::new();
            for name in &self.chain[self.chain.len() / 2..] {
                crate::game::include(&mut names, format!("“{name}”"), true);
            }
            let verb =
                if names.len() == 1 { "keeps setting itself" } else { "keep setting each other" };
            let names = crate::text::words::list(&names);
            return refuse(format!("{names} {verb} off, so nothing was changed."));
        }
        action(self)?;
        self.chain.pop();
        Ok(())
    }

    /// Lets the active rules react, in order, until nothing more follows.
    pub fn settle(&mut self) -> Step {
        for _ in 0..MOST_CONSEQUENCES {
            let Some((who, event, chain)) = self.events.pop_front() else { return Ok(()) };
            let outer = std::mem::replace(&mut self.chain, chain);
            let hooks = self.world.hooks(self.world.is_monster(who));
            // What follows from a rule's doing is the doing of whichever rule hears of it.
            self.crediting(None, &|play| {
                hooks.react.iter().try_for_each(|rule| (rule.react)(play, who, event))
            })?;
            self.chain = outer;
        }
        refuse("The rules keep setting each other off, so nothing was changed.")
    }
}

crate::keyed! {
    /// How the party spends time that is skipped.
    pub enum Days {
        Rested = "rested" "Nightly rests",
        Calm = "calm" "Calm days",
        Awake = "awake" "No rest",
        Nursed = "nursed" "Physician",
    }
}
