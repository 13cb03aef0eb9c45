//! Fields that are tapped rather than typed.

use crate::app::kit::page::Page;
use crate::app::widgets::{block, chip, group, menu, switch, unless, with_message};
use houserules::engine::World;
use houserules::game::{Condition, CreatureId};
use houserules::rulebook::Rulebook;
use houserules::text::keyed::{Keyed, Name, same_word};
use leptos::prelude::AnyView;

/// A key for the inputs, and a label.
pub type Choice = (String, String);

pub fn choices(names: &[Name]) -> Vec<Choice> {
    names.iter().map(|name| (name.key.into(), name.label.into())).collect()
}

/// More text than this in a row of buttons does not fit a phone.
const SEGMENT_LETTERS: usize = 44;
/// A refusal lists the options only up to so many.
const MOST_NAMED: usize = 12;

impl Page {
    pub fn switch(&mut self, key: &str, label: &str, default: bool) -> bool {
        self.note_field(key, label, if default { "1" } else { "0" });
        let is_among = |words: &[&str], text: &str| words.iter().any(|word| same_word(word, text));
        let (on, message) = match self.raw(key) {
            None => (default, None),
            Some(text) if is_among(&["1", "true", "yes", "on"], text) => (true, None),
            Some(text) if is_among(&["0", "false", "no", "off", ""], text) => (false, None),
            Some(_) => (default, Some(self.fault(label, "must be 1 or 0"))),
        };
        let flip = self.setter(&[(key, Some(if on { "0" } else { "1" }))]);
        self.drawn.push(with_message("field wide", switch(label, on, flip), message));
        on
    }

    /// One of `options`, as a row of buttons where they fit and otherwise a menu. Returns its index.
    pub fn pick(&mut self, key: &str, label: &str, options: &[Choice], default: usize) -> usize {
        let letters: usize = options.iter().map(|(_, label)| label.len()).sum();
        if options.len() > 4 || letters > SEGMENT_LETTERS {
            return self.menu(key, label, options, default);
        }
        let (index, message) = self.read_choice(key, label, options, default);
        let segment = |(at, (value, label)): (usize, &Choice)| {
            chip(label, at == index, self.setter(&[(key, Some(value))]))
        };
        let segments = group("segments", label, options.iter().enumerate().map(segment).collect());
        self.place(with_message("field wide", segments, message));
        index
    }

    /// As `pick`, but always a menu.
    pub fn menu(&mut self, key: &str, label: &str, options: &[Choice], default: usize) -> usize {
        let (index, message) = self.read_choice(key, label, options, default);
        let menu = menu(self.element_id(key), label, options, index, self.writer(key));
        self.place(with_message("field menu", menu, message));
        index
    }

    fn read_choice(
        &mut self,
        key: &str,
        label: &str,
        options: &[Choice],
        default: usize,
    ) -> (usize, Option<String>) {
        self.note_field(key, label, options.get(default).map_or("", |it| &it.0));
        let Some(text) = self.raw(key) else { return (default, None) };
        let exact = options.iter().position(|(key, _)| key == text);
        match exact.or_else(|| {
            options.iter().position(|(key, label)| same_word(key, text) || same_word(label, text))
        }) {
            Some(index) => (index, None),
            None => {
                let labels: Vec<&str> = options.iter().map(|(_, label)| label.as_str()).collect();
                let problem = match labels.len() > MOST_NAMED {
                    true => "is none of those in its list".into(),
                    false => format!("must be one of: {}", labels.join(", ")),
                };
                (default, Some(self.fault(label, &problem)))
            }
        }
    }

    pub fn choice<K: Keyed>(&mut self, key: &str, label: &str, default: K) -> K {
        K::ALL[self.pick(key, label, &choices(K::NAMES), default.index())]
    }

    /// As `pick`, among plain labels.
    pub fn among(&mut self, key: &str, label: &str, labels: &[&str], default: usize) -> usize {
        let options: Vec<Choice> =
            labels.iter().map(|&label| (label.into(), label.into())).collect();
        self.pick(key, label, &options, default)
    }

    /// `none` is the label of choosing nothing.
    pub fn optional_choice<K: Keyed>(
        &mut self,
        key: &str,
        label: &str,
        none: &str,
        default: Option<K>,
    ) -> Option<K> {
        let options = [vec![("none".into(), none.into())], choices(K::NAMES)].concat();
        let chosen = self.pick(key, label, &options, default.map_or(0, |it| it.index() + 1));
        chosen.checked_sub(1).map(|index| K::ALL[index])
    }

    /// One of those that are offered, on a row of its own. `none` is the label of choosing nothing.
    pub fn some_of<K: Keyed>(
        &mut self,
        key: &str,
        label: &str,
        none: &str,
        is_offered: &dyn Fn(K) -> bool,
        default: K,
    ) -> Option<K> {
        let offered: Vec<K> = K::ALL.iter().copied().filter(|&it| is_offered(it)).collect();
        let mut options: Vec<Choice> = vec![("none".into(), none.into())];
        options.extend(offered.iter().map(|it| (it.key().into(), it.label().into())));
        let chosen = self.pick(
            key,
            label,
            &options,
            offered.iter().position(|it| it.index() == default.index()).map_or(0, |at| at + 1),
        );
        self.widen();
        chosen.checked_sub(1).map(|at| offered[at])
    }

    /// The position of one character, dead or alive, if there is any.
    pub fn member(&mut self) -> Option<usize> {
        let options: Vec<Choice> =
            self.world.characters.iter().map(|it| (it.id.to_string(), it.name().into())).collect();
        (!options.is_empty()).then(|| self.pick("who", "Character", &options, 0))
    }

    /// Any number of `options`, as chips. Returns their indexes.
    pub fn several(
        &mut self,
        key: &str,
        label: &str,
        options: &[Choice],
        is_default: &dyn Fn(usize) -> bool,
    ) -> Vec<usize> {
        let usual = (0..options.len()).filter(|&at| is_default(at)).map(|at| &*options[at].0);
        self.note_field(key, label, &usual.collect::<Vec<_>>().join(","));
        let is_chosen = |index: usize| match self.raw(key) {
            Some(list) => list.split(',').any(|chosen| chosen.trim() == options[index].0),
            None => is_default(index),
        };
        let setting = |wanted: &dyn Fn(usize) -> bool| {
            let keys: Vec<&str> = (0..options.len())
                .filter(|&at| wanted(at))
                .map(|at| options[at].0.as_str())
                .collect();
            self.setter(&[(key, Some(&keys.join(",")))])
        };
        let flipping = |index: usize| setting(&|at| is_chosen(at) != (at == index));
        let chosen: Vec<usize> = (0..options.len()).filter(|&at| is_chosen(at)).collect();
        let mut chips: Vec<AnyView> = (0..options.len())
            .map(|at| chip(&options[at].1, is_chosen(at), flipping(at)))
            .collect();
        if key == "who" && options.len() > 1 {
            let all = chosen.len() == options.len();
            chips.push(chip("All", all, setting(&|_| !all)));
        }
        self.drawn.push(unless(chips.is_empty(), || {
            block("field wide", vec![group("chips", label, chips)])
        }));
        chosen
    }

    /// Members of the party.
    pub fn who(&mut self, label: &str, default: &[CreatureId]) -> Vec<CreatureId> {
        self.who_among(label, &self.world.party_ids(), default)
    }

    /// Those of the party whose sheets are kept here.
    pub fn who_is_tracked(&mut self, label: &str) -> Vec<CreatureId> {
        self.who_among(label, &Vec::from_iter(self.world.tracked().map(|it| it.id)), &[])
    }

    fn who_among(
        &mut self,
        label: &str,
        ids: &[CreatureId],
        default: &[CreatureId],
    ) -> Vec<CreatureId> {
        let mut options = party_choices(&self.world);
        options.retain(|it| CreatureId::read(&it.0).is_some_and(|it| ids.contains(&it)));
        let chosen = self.several("who", label, &options, &|index| default.contains(&ids[index]));
        chosen.into_iter().map(|index| ids[index]).collect()
    }
}

/// The table's own, and then the standard ones.
pub fn condition_choices(book: &Rulebook) -> Vec<Choice> {
    book.own_conditions()
        .map(|it| (it.key.clone(), it.name.clone()))
        .chain(choices(Condition::NAMES))
        .collect()
}

pub fn party_choices(world: &World) -> Vec<Choice> {
    world.party().map(|character| (character.id.to_string(), character.name().into())).collect()
}
