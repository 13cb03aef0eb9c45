//! House rules to pick from. A card sets some of the rulebook's settings, or brings a written rule.

use super::comparison;
use super::own::copying::put_beside;
use crate::engine::{Command, Play, Rule, Step};
use crate::game::language::OwnRule;
use crate::rulebook::Preset::{self, Standard2014, Standard2024};
use crate::rulebook::{Displaced, Rulebook, Setting};
use crate::text::keyed::same_word;
use crate::text::search::{Query, matches, plain};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::rc::Rc;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Card {
    /// Used in links, so it never changes.
    pub id: String,
    pub name: String,
    /// Its heading in the gallery.
    pub group: String,
    /// What it does, and one case worked through, with the numbers that it comes with.
    pub line: String,
    pub example: String,
    /// Other names that players have for it.
    pub also: String,
    /// The key of the preset that it comes from, unless many tables play it.
    pub table: String,
    /// The id of the built-in rule that explains it, and the settings that it is, by their keys.
    pub rule: String,
    sets: BTreeMap<String, String>,
    /// Settings that it needs as well. It puts back those that it had to change.
    needs: BTreeMap<String, String>,
    written: Option<OwnRule>,
    /// The ids of those that it cannot be played with, beyond any that set the same setting.
    rivals: Vec<String>,
    /// It changes how fights go.
    pub fights: bool,
}

pub fn all() -> &'static [Card] {
    thread_local!(static ALL: &'static [Card] = crate::content::lines(include_str!("../../data/gallery.jsonl")).leak());
    ALL.with(|all| *all)
}

/// By its id or its name.
pub fn card(typed: &str) -> Option<&'static Card> {
    all()
        .iter()
        .find(|it| same_word(&it.id, typed))
        .or_else(|| all().iter().find(|it| same_word(&it.name, typed)))
}

crate::stored_by_key!(Card, id, card);

/// Those with these ids, which have commas between.
pub fn cards(typed: &str) -> Result<Vec<&'static Card>, String> {
    let ids = typed.split([',', ';']).map(str::trim).filter(|it| !it.is_empty());
    ids.map(|id| {
        card(id)
            .ok_or_else(|| format!("The gallery has no rule “{}”.", crate::game::bounds::short(id)))
    })
    .collect()
}

/// Those that are named by what was typed, and then those that mention it. Any that it takes a
/// typo to reach come last, or "crit" would lead with "gritty".
pub fn search(typed: &str) -> Vec<&'static Card> {
    let query = Query::new(typed);
    let mut ranks: [Vec<&Card>; 4] = Default::default();
    for card in all() {
        let names = format!("{} {} {}", card.id, card.name, card.also);
        let words = format!("{names} {} {} {}", card.group, card.line, card.table);
        if query.finds(&plain(&words)) {
            let tests =
                [matches(typed, &names), matches(typed, &words), query.finds(&plain(&names))];
            ranks[tests.iter().position(|&holds| holds).unwrap_or(tests.len())].push(card);
        }
    }
    ranks.concat()
}

fn settings(texts: &BTreeMap<String, String>) -> impl Iterator<Item = (&'static Setting, &str)> {
    let setting = |key: &str| super::setting(key);
    texts.iter().filter_map(move |(key, text)| Some((setting(key)?, text.as_str())))
}

impl Card {
    /// The rule that it brings, if it is written in the language.
    pub fn written(&self) -> Option<OwnRule> {
        let mut rule =
            OwnRule { key: self.id.clone(), name: self.name.clone(), ..self.written.clone()? };
        rule.passive.iter_mut().for_each(|it| Rc::make_mut(it).complete(&self.id, &self.name));
        Some(rule)
    }

    pub fn settings(&self) -> impl Iterator<Item = (&'static Setting, &str)> {
        settings(&self.sets)
    }

    /// The position of its written rule among the table's own.
    pub fn place(&self, book: &Rulebook) -> Option<usize> {
        book.own.iter().position(|rule| self.written.is_some() && rule.key == self.id)
    }

    pub fn is_in_play(&self, book: &Rulebook) -> bool {
        let holds = |(setting, text): (&Setting, &str)| {
            let is_set = setting
                .read(text)
                .map_or(book.formula(setting).is_some(), |value| value == book.number(setting));
            is_set && (setting.applies)(book)
        };
        match self.written {
            Some(_) => self.place(book).is_some_and(|at| !book.own[at].off),
            None => self.settings().chain(settings(&self.needs)).all(holds),
        }
    }

    /// In play, and no part of the standard game of that edition.
    pub fn is_a_house_rule(&self, book: &Rulebook) -> bool {
        let standard = if book.is_2024() { Standard2024 } else { Standard2014 };
        self.is_in_play(book) && !self.is_in_play(&Rulebook::of(standard))
    }

    /// Whether the table has changed its numbers, so that its line may no longer be true.
    pub fn is_changed(&self, book: &Rulebook) -> bool {
        if let Some(at) = self.place(book) {
            return Some(&book.own[at])
                != self.written().map(|it| OwnRule { off: book.own[at].off, ..it }).as_ref();
        }
        let is_a_number = |it: &Setting| {
            !it.is_choice() && it.range() != (0, 1) && !self.sets.contains_key(it.key)
        };
        let is_rewritten = |(setting, text): (&Setting, &str)| {
            book.formula(setting).is_some_and(|it| it.text() != text)
        };
        let is_its =
            |(rule, setting): (&Rule, &Setting)| rule.id == self.rule && is_a_number(setting);
        self.settings().any(is_rewritten) || comparison::departures(book).into_iter().any(is_its)
    }

    /// Those in play that it would take the place of.
    pub fn clashes(&self, book: &Rulebook) -> Vec<&'static Card> {
        let differs = |other: &Card| {
            self.sets.iter().any(|(key, text)| other.sets.get(key).is_some_and(|it| it != text))
        };
        let is_rival =
            |it: &Card| differs(it) || self.rivals.contains(&it.id) || it.rivals.contains(&self.id);
        all().iter().filter(|it| is_rival(it) && it.is_in_play(book)).collect()
    }

    /// With those that it clashes with taken out. `take_from` then gives back the rulebook as it was.
    pub fn add_to(&self, book: &mut Rulebook) {
        let (before, rivals) = (book.clone(), self.clashes(book));
        self.put_in(book);
        if self.is_in_play(&before) {
            return;
        }
        let mut undone = book.clone();
        self.take_out(&mut undone, before.preset);
        let value = |(setting, _): (&Setting, &str)| {
            let formula = before.formula(setting).map(|it| it.text().into());
            (setting.key.into(), formula.unwrap_or_else(|| setting.write(before.number(setting))))
        };
        let displaced = Displaced {
            settings: self.settings().chain(settings(&self.needs)).map(value).collect(),
            cards: rivals.iter().map(|it| it.id.clone()).collect(),
        };
        let all = Rc::make_mut(&mut book.displaced);
        match undone == before {
            true => all.remove(&self.id),
            false => all.insert(self.id.clone(), displaced),
        };
    }

    /// Brings back what it took the place of, as far as that still fits with the rest.
    pub fn take_from(&self, book: &mut Rulebook) {
        let before = book.clone();
        self.take_out(book, before.preset);
        let displaced = Rc::make_mut(&mut book.displaced).remove(&self.id).unwrap_or_default();
        settings(&displaced.settings).for_each(|(setting, text)| book.set_to(setting, text));
        for rival in displaced.cards.iter().filter_map(|id| card(id)) {
            if rival.clashes(book).is_empty() {
                rival.put_in(book);
            }
        }
        // Neither what it displaced nor the preset's own choice may come back into a clash.
        let intrudes = |it: &Card, book: &Rulebook| {
            it.is_in_play(book) && !it.is_in_play(&before) && !it.clashes(book).is_empty()
        };
        while let Some(intruder) = all().iter().find(|it| intrudes(it, book)) {
            intruder.take_out(book, Standard2014);
        }
    }

    fn put_in(&self, book: &mut Rulebook) {
        self.clashes(book).into_iter().for_each(|rival| rival.take_out(book, Standard2014));
        self.settings()
            .chain(settings(&self.needs))
            .for_each(|(setting, text)| book.set_to(setting, text));
        match self.place(book) {
            Some(at) => Rc::make_mut(&mut book.own)[at].off = false,
            None => self.written().into_iter().for_each(|rule| put_beside(book, rule)),
        }
    }

    /// Its settings go to those of `preset`, or if that has the card itself, are switched off.
    /// A written rule that the table has changed, or that another needs, is only switched off.
    fn take_out(&self, book: &mut Rulebook, preset: Preset) {
        for (setting, text) in self.settings() {
            let usual = setting.in_preset(preset);
            book.set(
                setting,
                if setting.read(text) == Some(usual) { (usual == 0).into() } else { usual },
            );
        }
        let Some(at) = self.place(book) else { return };
        let mut without = book.clone();
        Rc::make_mut(&mut without.own).remove(at);
        match self.is_changed(book) || without.validate_writing().is_err() {
            true => Rc::make_mut(&mut book.own)[at].off = true,
            false => *book = without,
        }
    }
}

/// The cards that the table has added to its preset.
pub fn picks(book: &Rulebook) -> Vec<&'static Card> {
    let preset = Rulebook::of(book.preset);
    all().iter().filter(|it| it.is_in_play(book) && !it.is_in_play(&preset)).collect()
}

/// Adds a card's rule to the rulebook, or takes it out.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Pick {
    pub card: &'static Card,
    pub is_in: bool,
}

impl Command for Pick {
    fn run(&self, play: &mut Play) -> Step<String> {
        let (Self { card, is_in: adds }, before) = (*self, play.book().clone());
        if adds {
            card.add_to(&mut play.world.rulebook)
        } else {
            card.take_from(&mut play.world.rulebook)
        }
        for other in all().iter().filter(|it| it.id != card.id) {
            match (other.is_in_play(&before), other.is_in_play(play.book())) {
                (true, false) => play.say(format!("“{}” is no longer in play.", other.name)),
                (false, true) if !adds => play.say(format!("“{}” is back in play.", other.name)),
                _ => {}
            }
        }
        let idle = comparison::clashes(play.book())
            .into_iter()
            .filter(|it| !comparison::clashes(&before).contains(it));
        idle.collect::<Vec<_>>().into_iter().for_each(|clash| play.say(clash));
        Ok(format!("{} “{}”", if adds { "Added" } else { "Took out" }, card.name))
    }
}
