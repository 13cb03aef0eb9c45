//! Game time.

use super::units::quantity;
use crate::text::words::count;
use serde::{Deserialize, Serialize};
use std::fmt;

quantity!(Seconds);

impl Seconds {
    pub const ROUND: Self = Self(6);
    pub const MINUTE: Self = Self(60);
    pub const HOUR: Self = Self(3600);
    pub const DAY: Self = Self(86_400);

    /// Without the units that are too small to matter beside the rest.
    pub fn roughly(self) -> Self {
        let unit = match self {
            _ if self >= Self::DAY => Self::HOUR,
            _ if self >= Self::MINUTE * 5 => Self::MINUTE,
            _ => return self,
        };
        Self((self.0 + unit.0 / 2) / unit.0 * unit.0)
    }
}

/// "2 days 3 hours", "1 minute 2 rounds".
impl fmt::Display for Seconds {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let units = [
            (Self::DAY, "day"),
            (Self::HOUR, "hour"),
            (Self::MINUTE, "minute"),
            (Self::ROUND, "round"),
        ];
        let mut left = self.0;
        let mut parts = Vec::new();
        for (unit, noun) in units {
            if left >= unit.0 {
                parts.push(count(left / unit.0, noun));
                left %= unit.0;
            }
        }
        formatter.write_str(&if parts.is_empty() { "no time".into() } else { parts.join(" ") })
    }
}

/// Seconds since the midnight that began day 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Time(pub i64);

impl Time {
    pub const FIRST_MORNING: Self = Self(8 * Seconds::HOUR.0);

    pub fn at(day: i32, hour: i32, minute: i32) -> Self {
        Self(0) + Seconds::DAY * (day - 1) + Seconds::HOUR * hour + Seconds::MINUTE * minute
    }

    pub fn day(self) -> i32 {
        (self.0 / Seconds::DAY.0).saturating_add(1) as i32
    }

    pub fn hour(self) -> i32 {
        (self.0 % Seconds::DAY.0 / Seconds::HOUR.0) as i32
    }

    pub fn minute(self) -> i32 {
        (self.0 % Seconds::HOUR.0 / Seconds::MINUTE.0) as i32
    }

    pub fn since(self, earlier: Self) -> Seconds {
        Seconds(self.0) - Seconds(earlier.0)
    }
}

impl std::ops::Add<Seconds> for Time {
    type Output = Self;
    fn add(self, span: Seconds) -> Self {
        Self((Seconds(self.0) + span).0)
    }
}

/// "Day 3, 08:05".
impl fmt::Display for Time {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "Day {}, {:02}:{:02}", self.day(), self.hour(), self.minute())
    }
}

crate::keyed! {
    pub enum RestLength {
        Short = "short" "Short rest",
        Long = "long" "Long rest",
    }
}
