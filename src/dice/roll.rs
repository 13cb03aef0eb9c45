//! Rolls an expression and shows the working.

use super::{Dice, MOST_EXPLOSIONS, Node, Pool};
use rand::{RngExt, SeedableRng};
use serde::{Deserialize, Serialize};

pub type Random = rand::rngs::Xoshiro256PlusPlus;

pub fn seeded(seed: u64) -> Random {
    Random::seed_from_u64(seed)
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Roll {
    pub total: i64,
    /// Such as "4d6kh3 [5, 1 dropped, 3, 6] + 2". A reroll is "1→4" and an explosion "6!+2".
    pub working: String,
    pub highest_face: i64,
    pub faces: Vec<Face>,
}

/// What one die came to.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Face {
    pub sides: i64,
    pub value: i64,
    pub counts: bool,
}

impl Dice {
    pub fn roll(&self, random: &mut Random) -> Roll {
        self.roll_with(&mut |sides| random.random_range(1..=sides as u32).into())
    }

    /// The same throw as `roll`, without its working.
    pub fn roll_unseen(&self, random: &mut Random) -> Roll {
        let (mut throw, mut highest_face) =
            (|sides| i64::from(random.random_range(1..=sides as u32)), 0);
        let total = total(&self.0, &mut |pool| {
            if *pool != Pool::plain(pool.count, pool.sides) {
                let rolled = roll_pool(pool, &mut throw);
                highest_face = highest_face.max(rolled.highest_face);
                return rolled.total;
            }
            (0..pool.count)
                .map(|_| throw(pool.sides))
                .inspect(|&face| highest_face = highest_face.max(face))
                .sum()
        });
        Roll { total, working: String::new(), highest_face, faces: Vec::new() }
    }

    /// Rolls with `throw`, which is given a die's size and returns its face.
    pub fn roll_with(&self, throw: &mut dyn FnMut(i64) -> i64) -> Roll {
        let (mut totals, mut faces, mut highest_face) = (Vec::new(), Vec::new(), 0);
        let working = self.0.write(&mut |pool| {
            let rolled = roll_pool(pool, throw);
            totals.push(rolled.total);
            faces.extend(rolled.faces);
            highest_face = highest_face.max(rolled.highest_face);
            rolled.working
        });
        let mut totals = totals.into_iter();
        Roll {
            total: total(&self.0, &mut |_| totals.next().unwrap_or(0)),
            working,
            highest_face,
            faces,
        }
    }
}

fn total(node: &Node, pools: &mut dyn FnMut(&Pool) -> i64) -> i64 {
    match node {
        Node::Number(number) => *number,
        Node::Pool(pool) => pools(pool),
        Node::Negated(inner) => -total(inner, pools),
        Node::Bracketed(inner) | Node::Labeled(inner, _) => total(inner, pools),
        Node::Combined(left, operator, right) => {
            operator.apply(total(left, pools), total(right, pools))
        }
    }
}

fn roll_pool(pool: &Pool, throw: &mut dyn FnMut(i64) -> i64) -> Roll {
    let (values, mut shown): (Vec<i64>, Vec<String>) =
        (0..pool.count).map(|_| roll_die(pool, throw)).unzip();
    let direction = if pool.keep.is_some_and(|keep| keep.highest) { 1 } else { -1 };
    let rank = |die: usize| (values[die] * direction, die);
    let face = |die: usize| {
        let better = || (0..values.len()).filter(|&other| rank(other) > rank(die)).count() as i64;
        Face {
            sides: pool.sides,
            value: values[die],
            counts: pool.keep.is_none_or(|keep| better() < keep.count),
        }
    };
    let faces: Vec<Face> = (0..values.len()).map(face).collect();
    shown.iter_mut().zip(&faces).filter(|it| !it.1.counts).for_each(|it| it.0.push_str(" dropped"));
    let total = faces.iter().filter(|it| it.counts).map(|it| it.value).sum();
    let working = format!("{} [{}]", pool.notation(), shown.join(", "));
    Roll { total, working, highest_face: values.into_iter().max().unwrap_or(0), faces }
}

fn roll_die(pool: &Pool, throw: &mut dyn FnMut(i64) -> i64) -> (i64, String) {
    let mut face = throw(pool.sides);
    let mut shown = face.to_string();
    if pool.rerolls(face) {
        face = throw(pool.sides);
        shown += &format!("→{face}");
    }
    if face < pool.minimum {
        face = pool.minimum;
        shown += &format!("→{face}");
    }
    let mut value = face;
    for _ in 0..MOST_EXPLOSIONS {
        if !pool.explodes || face < pool.sides {
            break;
        }
        face = throw(pool.sides);
        value += face;
        shown += &format!("!+{face}");
    }
    (value, shown)
}
