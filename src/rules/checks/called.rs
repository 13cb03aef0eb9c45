//! Whether a total that was called out can have come from its d20.

use crate::engine::d20::D20;
use crate::game::{Change, Effect};
use crate::text::words::whole;

/// The lowest and highest totals, with the bonuses and added dice that the app knows of.
pub fn reach(roll: &D20) -> (i32, i32) {
    let add = |(least, most): (i32, i32), term: &Effect| match term.change {
        Change::Dice(_, count, sides) => {
            (least + count.min(count * sides), most + count.max(count * sides))
        }
        _ => (least, most),
    };
    roll.terms.iter().fold((1 + roll.bonus(), 20 + roll.bonus()), add)
}

/// Why the total looks like a slip. It may still have a bonus in it that the app knows nothing of.
pub fn doubt(roll: &D20, total: i32) -> Option<String> {
    let (least, most) = reach(roll);
    let range = crate::text::words::range(least, most);
    (!roll.lacks_its_bonus() && !(least..=most).contains(&total))
        .then(|| format!("can only come to {range}, not {}", whole(total)))
}
