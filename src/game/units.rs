//! Weights, lengths and money as whole numbers, so that ten items of 0.1 lb weigh exactly a pound.
//! Metric is the game's own rounding: 1 lb is 0.5 kg, 5 ft is 1.5 m, and a mile is 1.5 km.

use crate::keyed;
use crate::text::typed::{self, Unreadable};
use crate::text::words;

/// An integer newtype whose arithmetic stops at the ends of its range instead of wrapping.
macro_rules! quantity {
    ($(#[$meta:meta])* $name:ident) => {
        $(#[$meta])*
        #[derive(
            Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord,
            serde::Serialize, serde::Deserialize,
        )]
        #[serde(transparent)]
        pub struct $name(pub i64);

        impl $name {
            pub const ZERO: Self = Self(0);
        }

        impl std::ops::Add for $name {
            type Output = Self;
            fn add(self, other: Self) -> Self {
                Self(self.0.saturating_add(other.0))
            }
        }

        impl std::ops::Sub for $name {
            type Output = Self;
            fn sub(self, other: Self) -> Self {
                Self(self.0.saturating_sub(other.0))
            }
        }

        impl std::ops::Mul<i32> for $name {
            type Output = Self;
            fn mul(self, times: i32) -> Self {
                Self(self.0.saturating_mul(times.into()))
            }
        }

        impl std::ops::Div<i32> for $name {
            type Output = Self;
            fn div(self, parts: i32) -> Self {
                Self(self.0.checked_div(parts.into()).unwrap_or(0))
            }
        }

        impl std::iter::Sum for $name {
            fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
                parts.fold(Self::ZERO, |sum, part| sum + part)
            }
        }
    };
}
pub(super) use quantity;

quantity! {
    /// Thousandths of a pound.
    Weight
}
quantity!(Feet);
quantity! {
    /// Copper pieces.
    Money
}

impl Weight {
    pub const fn pounds(pounds: i32) -> Self {
        Self(pounds as i64 * 1000)
    }
}

impl Feet {
    pub const fn miles(miles: i32) -> Self {
        Self(miles as i64 * 5280)
    }
}

impl Money {
    pub const fn gold(pieces: i32) -> Self {
        Self(pieces as i64 * 100)
    }
}

impl std::fmt::Display for Money {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str(&GOLD.show(self.0))
    }
}

keyed! {
    pub enum Units {
        Imperial = "imperial" "Imperial",
        Metric = "metric" "Metric",
    }
}

impl Units {
    pub fn weight(self, weight: Weight) -> String {
        WEIGHT.unit(self).show(weight.0)
    }

    pub fn length(self, length: Feet) -> String {
        LENGTH.unit(self).show(length.0)
    }

    pub fn distance(self, distance: Feet) -> String {
        DISTANCE.unit(self).show(distance.0)
    }
}

/// One way of writing a quantity.
pub struct Unit {
    /// How it is shown, then the other names that people type. The second is the singular.
    pub names: &'static [&'static str],
    places: u32,
    /// `steps` of the last decimal place make `base` of the quantity's own integer.
    steps: i64,
    base: i64,
    /// Lengths round down, so that 9.9 ft is not a 10 ft fall.
    rounds_down: bool,
}

/// A quantity in both systems, and then in any other units that can be typed.
pub struct Measure(&'static [Unit]);

const fn unit(names: &'static [&'static str], places: u32, steps: i64, base: i64) -> Unit {
    Unit { names, places, steps, base, rounds_down: false }
}

pub static WEIGHT: Measure = Measure(&[
    unit(&["lb", "lb", "lbs", "pound", "pounds"], 3, 1, 1),
    unit(&["kg", "kg", "kgs", "kilo", "kilos"], 4, 5, 1),
]);
pub static LENGTH: Measure = Measure(&[
    Unit { rounds_down: true, ..unit(&["ft", "ft", "feet", "foot", "'", "’"], 2, 100, 1) },
    Unit { rounds_down: true, ..unit(&["m", "m", "meter", "meters", "metre", "metres"], 2, 30, 1) },
]);
pub static DISTANCE: Measure =
    Measure(&[unit(&["miles", "mile", "mi"], 2, 100, 5280), unit(&["km", "km"], 2, 100, 3520)]);
const GOLD: Unit = unit(&["gp", "gp", "g", "gold"], 2, 1, 1);
pub static PRICE: Measure = Measure(&[
    GOLD,
    GOLD,
    unit(&["pp", "platinum"], 2, 1, 10),
    unit(&["ep", "electrum"], 1, 1, 5),
    unit(&["sp", "s", "silver"], 1, 1, 1),
    unit(&["cp", "c", "copper"], 0, 1, 1),
]);

impl Unit {
    fn scaled(&self, amount: i64) -> i64 {
        amount.saturating_mul(self.steps).saturating_add(self.base / 2) / self.base
    }

    /// "127.5 kg".
    pub fn show(&self, amount: i64) -> String {
        let number = words::decimal(self.scaled(amount), self.places);
        format!("{number} {}", self.names[usize::from(number == "1")])
    }

    /// "127.5", as a field holds it.
    pub fn number(&self, amount: i64) -> String {
        words::plain_decimal(self.scaled(amount), self.places)
    }

    fn read(&self, number: &str) -> Result<i64, Unreadable> {
        let scaled = typed::number(number, self.places)?.saturating_mul(self.base);
        let nudge = if self.rounds_down || scaled < 0 { 0 } else { self.steps / 2 };
        Ok(scaled.saturating_add(nudge).div_euclid(self.steps))
    }
}

impl Measure {
    pub fn unit(&self, units: Units) -> &Unit {
        &self.0[units as usize]
    }

    /// Reads a number in `units`, or numbers that are each followed by a unit: "10 gp, 5 sp".
    pub fn read(&self, text: &str, units: Units, least: i64, most: i64) -> Result<i64, Unreadable> {
        let is_letter = |c: char| c.is_ascii_alphabetic() || c == '\'' || c == '’';
        let (mut rest, mut total, mut shown_in) = (text, 0_i64, None);
        while shown_in.is_none() || !rest.is_empty() {
            let (number, after) = rest.split_at(rest.find(is_letter).unwrap_or(rest.len()));
            let (name, after) =
                after.split_at(after.find(|c| !is_letter(c)).unwrap_or(after.len()));
            let named = |unit: &&Unit| unit.names.iter().any(|it| it.eq_ignore_ascii_case(name));
            let is_bare = name.is_empty() && shown_in.is_none();
            let unit = if is_bare { Some(self.unit(units)) } else { self.0.iter().find(named) };
            let unit = unit.ok_or(Unreadable::NotANumber)?;
            shown_in.get_or_insert(unit);
            total = total.saturating_add(match unit.read(number) {
                Err(Unreadable::TooLarge) => i64::MAX,
                amount => amount?,
            });
            let is_between = |c: char| c.is_whitespace() || ".,+&\u{feff}".contains(c);
            rest = after.trim_start_matches(is_between).trim_start_matches("and ");
        }
        let unit = shown_in.unwrap_or(self.unit(units));
        match (least..=most).contains(&total) {
            true => Ok(total),
            false => {
                Err(Unreadable::OutOfRange { least: unit.number(least), most: unit.show(most) })
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_typed_unit_overrules_the_campaigns() {
        let feet = |text, units| LENGTH.read(text, units, 0, 2000);
        assert_eq!(feet("36", Units::Metric), Ok(120));
        assert_eq!(feet("36 M", Units::Imperial), Ok(120));
        assert_eq!(feet("1,200 ft.", Units::Metric), Ok(1200));
        assert_eq!(feet("9,9", Units::Imperial), Ok(9));
        assert_eq!(feet("12 kg", Units::Imperial), Err(Unreadable::NotANumber));
        let negative = feet("-0.5", Units::Imperial).unwrap_err();
        assert_eq!(negative.to_string(), "must be from 0 to 2,000 ft");
    }

    #[test]
    fn money_is_read_in_any_coins() {
        let copper = |text| PRICE.read(text, Units::Imperial, 0, 1_000_000);
        let typed = ["5 sp", "10 gp, 5 sp", "15GP", "2 pp and 1 ep + 3 copper", "1,200 sp", "0,5"];
        assert_eq!(typed.map(copper), [50, 1050, 1500, 2053, 12_000, 50].map(Ok));
        assert_eq!(copper("10 gp 5"), Err(Unreadable::NotANumber));
    }

    #[test]
    fn small_weights_are_shown_as_typed() {
        for text in ["0.075", "0.002"] {
            let weight = Weight(WEIGHT.read(text, Units::Imperial, 0, 1000).unwrap());
            assert_eq!(Units::Imperial.weight(weight), format!("{text} lb"));
        }
    }

    #[test]
    fn metric_uses_the_games_rounding() {
        assert_eq!(Units::Metric.weight(Weight::pounds(255)), "127.5 kg");
        assert_eq!(Units::Metric.length(Feet(5)), "1.5 m");
        assert_eq!(Units::Metric.distance(Feet::miles(1)), "1.5 km");
        assert_eq!(Units::Imperial.distance(Feet::miles(1)), "1 mile");
    }
}
