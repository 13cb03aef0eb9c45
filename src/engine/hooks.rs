//! Which rules have anything to say to each question, sorted out once for a rulebook.

use super::Rule;
use crate::engine::World;
use crate::rulebook::{Rulebook, Setting};
use std::cell::{OnceCell, RefCell};
use std::ptr::fn_addr_eq;
use std::rc::Rc;

type Rules = Vec<&'static Rule>;

/// The rules in play that reach one kind of creature, by the hooks that they fill in.
pub struct Hooks {
    pub effects: Rules,
    pub implies: Rules,
    pub react: Rules,
    pub after_roll: Rules,
    pub before_damage: Rules,
    pub before_dropping: Rules,
    pub before_healing: Rules,
    /// For monsters too, whatever else reaches them.
    pub badges: Rules,
}

pub(super) struct Sorted {
    book: Rulebook,
    rules: &'static [&'static Rule],
    /// For characters, and for monsters.
    hooks: [Rc<Hooks>; 2],
    settings: OnceCell<Vec<&'static Setting>>,
}

/// A hook that is mistaken for filled in is only called in vain.
fn hooks(world: &World, is_monster: bool) -> Rc<Hooks> {
    let with = |is_blank: fn(&Rule) -> bool| {
        let all = world.rules.iter().copied();
        all.filter(|rule| !is_blank(rule) && rule.binds(&world.rulebook, is_monster)).collect()
    };
    let shows = |it: &Rule| {
        !(fn_addr_eq(it.badges, Rule::BASE.badges) && fn_addr_eq(it.tallies, Rule::BASE.tallies))
    };
    Rc::new(Hooks {
        effects: with(|it| fn_addr_eq(it.effects, Rule::BASE.effects)),
        implies: with(|it| fn_addr_eq(it.implies, Rule::BASE.implies)),
        react: with(|it| fn_addr_eq(it.react, Rule::BASE.react)),
        after_roll: with(|it| fn_addr_eq(it.after_roll, Rule::BASE.after_roll)),
        before_damage: with(|it| fn_addr_eq(it.before_damage, Rule::BASE.before_damage)),
        before_dropping: with(|it| fn_addr_eq(it.before_dropping, Rule::BASE.before_dropping)),
        before_healing: with(|it| fn_addr_eq(it.before_healing, Rule::BASE.before_healing)),
        badges: world
            .rules
            .iter()
            .copied()
            .filter(|it| shows(it) && it.is_on(&world.rulebook))
            .collect(),
    })
}

impl World {
    fn sorted(&self) -> Rc<Sorted> {
        // A forecast goes back and forth between two rulebooks.
        thread_local!(static RECENT: RefCell<Vec<Rc<Sorted>>> = const { RefCell::new(Vec::new()) });
        let is_ours = |it: &&Rc<Sorted>| {
            it.book.is_copy_of(&self.rulebook) && std::ptr::eq(it.rules, self.rules)
        };
        RECENT.with_borrow(|recent| recent.iter().find(is_ours).cloned()).unwrap_or_else(|| {
            let (book, hooks) = (self.rulebook.clone(), [false, true].map(|it| hooks(self, it)));
            let sorted =
                Rc::new(Sorted { book, rules: self.rules, hooks, settings: OnceCell::new() });
            RECENT.with_borrow_mut(|recent| {
                recent.truncate(1);
                recent.insert(0, sorted.clone());
            });
            sorted
        })
    }

    pub fn hooks(&self, is_monster: bool) -> Rc<Hooks> {
        self.sorted().hooks[usize::from(is_monster)].clone()
    }

    pub fn setting(&self, key: &str) -> Option<&'static Setting> {
        let (sorted, all) =
            (self.sorted(), || self.rules.iter().flat_map(|rule| rule.all_settings()).collect());
        sorted.settings.get_or_init(all).iter().copied().find(|setting| setting.key == key)
    }
}
