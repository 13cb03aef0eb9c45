//! Spell slots from class levels.

use crate::campaign::Character;
use crate::campaign::health::{Counter, Role};

/// For each level of spell, the caster level at which each of its slots comes.
const GAINED_AT: [&[i32]; 9] = [
    &[1, 1, 2, 3],
    &[3, 3, 4],
    &[5, 5, 6],
    &[7, 8, 9],
    &[9, 10, 18],
    &[11, 19],
    &[13, 20],
    &[15],
    &[17],
];

/// A class with Spellcasting.
pub struct Caster {
    pub level: i32,
    /// 1 for a full caster, 2 for a half and 3 for a third.
    pub divisor: i32,
    pub rounds_up: bool,
}

/// A class that casts alone has its own table, which rounds up.
pub fn leveled(casters: &[Caster]) -> [i32; 9] {
    let begun = || casters.iter().filter(|it| it.rounds_up || it.level >= it.divisor);
    let share = |it: &Caster| match it.rounds_up || begun().count() == 1 {
        true => (it.level + it.divisor - 1) / it.divisor,
        false => it.level / it.divisor,
    };
    let level: i32 = begun().map(share).sum();
    GAINED_AT.map(|levels| levels.iter().filter(|&&at| at <= level).count() as i32)
}

/// The level and number of a warlock's slots.
pub fn pact(level: i32) -> (i32, i32) {
    (((level + 1) / 2).clamp(1, 5), [1, 2, 11, 17].iter().filter(|&&at| at <= level).count() as i32)
}

pub fn counter(role: Role, most: i32) -> Counter {
    Counter { short_rest: matches!(role, Role::PactSlots(_)), ..Counter::new(&role.name(), most) }
}

pub fn add(character: &mut Character, level: i32, is_pact: bool, most: i32, used: i32) {
    let role = if is_pact { Role::PactSlots(level) } else { Role::Slots(level) };
    character
        .counters
        .extend((most > 0).then(|| Counter { used: used.clamp(0, most), ..counter(role, most) }));
}
