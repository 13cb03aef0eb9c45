//! Fields. One call reads a value from the page's inputs, checks it and draws its control. A value
//! that cannot be read gets a message at the field, and the default stands in for it.

mod foes;
mod picking;

pub use picking::{Choice, choices, condition_choices, party_choices};

use super::page::Page;
use crate::app::widgets::{
    Keyboard, TextField, alert, announced, block, button, menu, primary, prose_field, row, styled,
    text_field, unless,
};
use houserules::campaign::inventory::Item;
use houserules::content::classes;
use houserules::game::damage::read_damage;
use houserules::game::units::{self, Measure};
use houserules::game::{DamageDice, Feet, Money, Units, Weight, limits};
use houserules::rules::checks::difficulty;
use houserules::rules::gear::money;
use houserules::text::keyed::Keyed;
use houserules::text::typed::{self, Unreadable};
use houserules::text::words;

/// Begins the problem of a formula.
pub const MISTAKE: &str = "has a mistake";

#[derive(Clone, Copy)]
enum Absent {
    Stands(i64),
    Allowed(Option<i64>),
    Refused,
}

impl Absent {
    fn value(self) -> Option<i64> {
        match self {
            Self::Stands(value) => Some(value),
            Self::Allowed(value) => value,
            Self::Refused => None,
        }
    }

    fn text(self) -> String {
        self.value().map(|it| it.to_string()).unwrap_or_default()
    }
}

impl Page {
    /// Records a fault, and returns its message.
    fn fault(&mut self, label: &str, problem: &str) -> String {
        // What follows a comma in a label is a hint.
        let name = label.split(',').next().unwrap_or(label);
        self.faults.push(name.into());
        // A label such as "To" or "Only if" cannot begin a sentence.
        let name = if problem.starts_with(MISTAKE) { &format!("“{name}”") } else { name };
        format!("{name} {problem}{}", if problem.ends_with('?') { "" } else { "." })
    }

    /// A fault that is in no one field.
    pub fn complain(&mut self, label: &str, problem: &str) {
        let message = self.fault(label, problem);
        self.place(block("wide", vec![alert(&message)]));
    }

    fn draw(&mut self, key: &str, field: TextField) {
        let field = text_field(self.element_id(key), field, self.writer(key));
        self.place(field);
    }

    /// The value of a number field, and its message if it has one.
    fn settle(
        &mut self,
        label: &str,
        read: Option<Result<i64, Unreadable>>,
        absent: Absent,
    ) -> (Option<i64>, Option<String>) {
        match (read, absent) {
            (Some(Ok(value)), _) => (Some(value), None),
            (Some(Err(Unreadable::Empty)), Absent::Allowed(_)) => (None, None),
            (Some(Err(problem)), _) => {
                (absent.value(), Some(self.fault(label, &problem.to_string())))
            }
            (None, Absent::Refused) => {
                let message = self.fault(label, &Unreadable::Empty.to_string());
                (None, self.was_tried().then_some(message))
            }
            (None, _) => (absent.value(), None),
        }
    }

    fn whole_field(
        &mut self,
        key: &str,
        label: &str,
        (least, most): (i32, i32),
        absent: Absent,
        keyboard: Keyboard,
    ) -> Option<i32> {
        self.note_field(key, label, &absent.text());
        let read = self.raw(key).map(|text| typed::whole_between(text, least, most).map(i64::from));
        let (value, message) = self.settle(label, read, absent);
        let text = self
            .raw(key)
            .map(String::from)
            .or(value.map(|value| value.to_string()))
            .unwrap_or_default();
        self.draw(key, TextField { label: label.into(), text, message, keyboard });
        value.map(|value| value as i32)
    }

    pub fn whole(&mut self, key: &str, label: &str, range: (i32, i32), default: i32) -> i32 {
        self.whole_field(key, label, range, Absent::Stands(default.into()), keyboard_for(range))
            .unwrap_or(default)
    }

    pub fn modifier(&mut self, key: &str, label: &str, default: i32) -> i32 {
        self.whole(key, label, (-limits::MODIFIER, limits::MODIFIER), default)
    }

    pub fn hit_points(&mut self, key: &str, label: &str, default: i32) -> i32 {
        self.whole(key, label, (0, limits::HIT_POINTS), default)
    }

    pub fn optional_whole(
        &mut self,
        key: &str,
        label: &str,
        range: (i32, i32),
        default: Option<i32>,
    ) -> Option<i32> {
        let absent = Absent::Allowed(default.map(i64::from));
        self.whole_field(key, label, range, absent, keyboard_for(range))
    }

    /// A roll's total, which is so rarely below zero that a phone's number pad serves it best.
    pub fn optional_total(
        &mut self,
        key: &str,
        label: &str,
        range: (i32, i32),
        default: Option<i32>,
    ) -> Option<i32> {
        let absent = Absent::Allowed(default.map(i64::from));
        self.whole_field(key, label, range, absent, Keyboard::Digits)
    }

    /// A DC, with the ladder of named ones beside it.
    pub fn optional_dc(&mut self, key: &str, label: &str, default: Option<i32>) -> Option<i32> {
        let dc = self.optional_whole(key, label, (1, limits::MODIFIER), default);
        self.ladder(key, dc, (1, limits::MODIFIER));
        dc
    }

    pub fn dc(&mut self, key: &str, label: &str, range: (i32, i32), default: i32) -> i32 {
        let dc = self.whole(key, label, range, default);
        self.ladder(key, Some(dc), range);
        dc
    }

    fn ladder(&mut self, key: &str, dc: Option<i32>, (least, most): (i32, i32)) {
        let current = dc.map_or(String::new(), |dc| dc.to_string());
        let rungs = difficulty::ladder(&self.world.rulebook)
            .into_iter()
            .filter(|(_, dc)| (least..=most).contains(dc));
        let mut options: Vec<Choice> =
            rungs.map(|(name, dc)| (dc.to_string(), format!("{name}, {dc}"))).collect();
        let chosen = options.iter().position(|(dc, _)| *dc == current).unwrap_or(options.len());
        options.push((
            if chosen < options.len() { String::new() } else { current },
            "As typed".into(),
        ));
        let id = self.element_id(&format!("{key}-ladder"));
        let menu = menu(id, "Difficulty", &options, chosen, self.writer(key));
        self.place(block("field", vec![menu]));
    }

    /// Gives the last field a whole row.
    pub fn widen(&mut self) {
        let field = Vec::from_iter(self.drawn.pop());
        self.place(block("wide", field));
    }

    /// Gives the last field half a row.
    pub fn halve(&mut self) {
        let field = Vec::from_iter(self.drawn.pop());
        self.place(block("half", field));
    }

    /// A number from 0 up that may have decimals, in hundredths.
    pub fn hundredths(&mut self, key: &str, label: &str, most: i32, default: i32) -> i32 {
        self.note_field(key, label, &default.to_string());
        let read = self.raw(key).map(|text| typed::between(text, 2, 0, most));
        let (value, message) = self.settle(label, read, Absent::Stands((default * 100).into()));
        let text = self.raw(key).map_or(default.to_string(), String::from);
        self.draw(
            key,
            TextField { label: label.into(), text, message, keyboard: Keyboard::Decimal },
        );
        value.unwrap_or_default() as i32
    }

    pub fn needed_whole(&mut self, key: &str, label: &str, range: (i32, i32)) -> i32 {
        self.whole_field(key, label, range, Absent::Refused, Keyboard::Digits).unwrap_or(range.0)
    }

    pub fn metric_twin(key: &str) -> String {
        match key {
            "ft" => "m".into(),
            "lb" => "kg".into(),
            "miles" => "km".into(),
            _ => format!("{key}-metric"),
        }
    }

    /// `key` always holds imperial numbers and its twin metric ones, so a link means the same to all.
    fn measure_field(
        &mut self,
        key: &str,
        label: &str,
        measure: &Measure,
        (least, most): (i64, i64),
        absent: Absent,
    ) -> i64 {
        let metric_key = Self::metric_twin(key);
        let units = self.world.units;
        let mut keys = [(key, Units::Imperial), (&metric_key, Units::Metric)];
        keys.swap(0, units as usize);
        keys.iter().for_each(|(key, _)| self.note_field(key, label, &absent.text()));
        let given = keys.iter().find_map(|&(key, units)| Some((self.raw(key)?.to_string(), units)));
        let read = given.as_ref().map(|(text, units)| measure.read(text, *units, least, most));
        let (value, message) = self.settle(label, read, absent);
        let unit = measure.unit(units);
        let text = match given {
            Some((text, typed_in)) if typed_in == units || message.is_some() => text,
            _ => value.map(|value| unit.number(value)).unwrap_or_default(),
        };
        let label = format!("{label} ({})", unit.names[0]);
        self.when_typed(keys[1].0, None);
        self.draw(keys[0].0, TextField { label, text, message, keyboard: Keyboard::Decimal });
        value.unwrap_or(least)
    }

    pub fn measure(
        &mut self,
        key: &str,
        label: &str,
        measure: &Measure,
        range: (i64, i64),
        default: i64,
    ) -> i64 {
        self.measure_field(key, label, measure, range, Absent::Stands(default))
    }

    pub fn weight(&mut self, key: &str, label: &str, default: Weight) -> Weight {
        Weight(self.measure(key, label, &units::WEIGHT, (0, limits::WEIGHT.0), default.0))
    }

    pub fn length(&mut self, key: &str, label: &str, most: Feet, default: Feet) -> Feet {
        Feet(self.measure(key, label, &units::LENGTH, (0, most.0), default.0))
    }

    pub fn distance(&mut self, key: &str, label: &str, default: Feet) -> Feet {
        let least = Feet::miles(1) / 10;
        Feet(self.measure(key, label, &units::DISTANCE, (least.0, limits::DISTANCE.0), default.0))
    }

    pub fn money(&mut self, key: &str, label: &str, default: Money) -> Money {
        Money(self.measure(key, label, &units::PRICE, (0, limits::VALUE.0), default.0))
    }

    pub fn needed_money(&mut self, key: &str, label: &str) -> Money {
        Money(self.measure_field(key, label, &units::PRICE, (1, limits::VALUE.0), Absent::Refused))
    }

    /// An amount of money, with the coins that it comes in: "200 pp" is no 2,000 gold pieces.
    pub fn needed_coins(&mut self, key: &str, label: &str) -> (Money, Vec<Item>) {
        let amount = self.needed_money(key, label);
        let typed = self.raw(key).or(self.raw(&format!("{key}-metric"))).unwrap_or_default();
        (amount, money::as_typed(typed, amount))
    }

    /// Text with its own check, which returns the problem if there is one.
    pub fn checked_text(
        &mut self,
        key: &str,
        label: &str,
        default: &str,
        keyboard: Keyboard,
        check: &dyn Fn(&str) -> Option<String>,
    ) -> String {
        self.note_field(key, label, default);
        let text = self.raw(key).unwrap_or(default).to_string();
        let clean = text.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}').to_string();
        let message = check(&text).map(|problem| self.fault(label, &problem));
        let message = message.filter(|_| self.has(key) || self.was_tried());
        let draw = if keyboard == Keyboard::Prose { prose_field } else { text_field };
        let field = TextField { label: label.into(), text, message, keyboard };
        let field = draw(self.element_id(key), field, self.writer(key));
        self.place(field);
        clean
    }

    pub fn text(&mut self, key: &str, label: &str, default: &str, most: usize) -> String {
        if most <= limits::NAME_LENGTH {
            return self
                .checked_text(key, label, default, Keyboard::Words, &|it| too_long(it, most));
        }
        // Prose is replaced whole, so an edit has to know what it began from.
        let base = format!("{key}-began-as");
        let began_as = self.raw(&base).unwrap_or(default).to_string();
        self.when_typed(&base, Some(&began_as));
        let text =
            self.checked_text(key, label, default, Keyboard::Prose, &|it| too_long(it, most));
        let mut parts = Vec::from_iter(self.drawn.pop());
        if began_as != default && text != default {
            let added = text.strip_prefix(&began_as).unwrap_or(&text).trim();
            let keep = |text: &str| self.setter(&[(key, Some(text)), (&base, Some(default))]);
            let choices = row(vec![
                primary("Keep both", keep(format!("{default}\n{added}").trim())),
                button("Keep only mine", keep(&text)),
            ]);
            let message = self.fault(label, "changed elsewhere while you were writing, to this");
            parts.extend([alert(&message), styled("ruling prose", default), choices]);
        }
        self.place(block("wide stack", parts));
        text
    }

    /// A number, or dice such as "2d4+4".
    pub fn amount(&mut self, key: &str, label: &str, keyboard: Keyboard) -> DamageDice {
        let read = |text: &str| match typed::whole_between(text, 1, limits::HIT_POINTS) {
            Ok(amount) => read_damage(&amount.to_string()),
            Err(Unreadable::NotANumber) if text.to_ascii_lowercase().contains("hit") => {
                Err("takes only the damage, not the roll to hit".into())
            }
            Err(Unreadable::NotANumber) if text.contains(|it: char| it.is_ascii_digit()) => {
                too_long(text, limits::NAME_LENGTH).map_or_else(|| read_damage(text), Err)
            }
            Err(problem) => Err(problem.to_string()),
        };
        let text = self.checked_text(key, label, "", keyboard, &|text| read(text).err());
        read(&text).unwrap_or_default()
    }

    pub fn name(&mut self, key: &str, label: &str, default: &str) -> String {
        self.checked_text(key, label, default, Keyboard::Words, &|text| {
            too_long(text, limits::NAME_LENGTH)
                .or(text.trim().is_empty().then(|| "cannot be empty".into()))
        })
    }

    /// The class that was `typed` for `key`. What looks like a slip for a standard one is taken as
    /// that, unless the table says that it is its own.
    pub fn class_meant(&mut self, key: &str, typed: String, old: &str) -> String {
        let Some(meant) = classes::meant_by(&typed).filter(|_| typed != old) else {
            return typed;
        };
        let is_own =
            self.switch(&format!("{key}-own"), &format!("Keep “{typed}”, our own class"), false);
        let note = unless(is_own, || styled("warning", &format!("Taken as {}.", meant.label())));
        let parts = [announced(note)].into_iter().chain(self.drawn.pop()).collect();
        self.place(block("wide stack tight", parts));
        if is_own { typed } else { meant.label().into() }
    }

    /// Such as "1d8+3 slashing", as typed and as read. It may be empty.
    pub fn damage(&mut self, key: &str, label: &str, default: &str) -> (String, DamageDice) {
        let text = self.checked_text(key, label, default, Keyboard::Dice, &damage_problem);
        let dice = read_damage(&text).unwrap_or_default();
        (text, dice)
    }

    pub fn search(&mut self, key: &str, label: &str) -> String {
        self.checked_text(key, label, "", Keyboard::Search, &|text| {
            too_long(text, limits::TEXT_LENGTH)
        })
    }
}

fn too_long(text: &str, most: usize) -> Option<String> {
    (text.trim().chars().count() > most)
        .then(|| format!("takes {} characters at most", words::whole(most as i64)))
}

/// A phone's number pad has no minus sign.
fn keyboard_for((least, _): (i32, i32)) -> Keyboard {
    if least < 0 { Keyboard::Signed } else { Keyboard::Digits }
}

fn damage_problem(text: &str) -> Option<String> {
    too_long(text, limits::NAME_LENGTH).or_else(|| read_damage(text).err())
}
