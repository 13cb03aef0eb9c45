//! Flanking, and its rival: advantage for stunts.

use crate::campaign::Character;
use crate::engine::d20::{self, Edge};
use crate::engine::{Chapter, Rule, World, conditions};
use crate::game::language::{Details, Modifier, ModifierKind};
use crate::game::{Condition, Effect, Size};
use crate::rulebook::Preset::{Broken, Consequences, Everything};
use crate::rulebook::{Rulebook, Setting, Takes as Written, choice, number, switch};
use crate::{keyed, passages};

keyed! {
    pub enum Positioning {
        None = "none" "Neither",
        Flanking = "flanking" "Flanking",
        Cinematic = "cinematic" "Cinematic advantage",
    }
}

pub static VARIANT: Setting = choice::<Positioning>("flanking", "Flanking or stunts")
    .set(&[Consequences, Everything], Positioning::Flanking as i32)
    .set(&[Broken], Positioning::Cinematic as i32);

pub fn is_on(book: &Rulebook) -> bool {
    book.variant::<Positioning>(&VARIANT) == Positioning::Flanking
}

static ADVANTAGE: Setting = switch("flanking.advantage", "Flanking gives advantage instead", &[]);
static BONUS: Setting = number("flanking.bonus", "Bonus for flanking", 2)
    .between(1, 10)
    .taking(Written::Dice)
    .when(|book| !book.is_on(&ADVANTAGE));

pub static RULE: Rule = Rule {
    id: "flanking",
    name: "Flanking",
    chapter: Chapter::Combat,
    tool: Some("flanking"),
    active: is_on,
    variant: Some(&VARIANT),
    settings: &[&ADVANTAGE, &BONUS],
    passages: passages! {
        text "Two allies flank a foe when both stand next to it, and a line joining their squares' \
            centers crosses opposite edges or corners of its space. Any one square of a big \
            creature will do. Each must see the foe and be able to act.",
        ruling "Flankers get +{flanking.bonus} on melee attacks.[ The rule names both that and \
            advantage, and the number is the table's own change.]"
            .when(|book| !book.is_on(&ADVANTAGE)),
        text "Flankers have advantage on melee attacks.".when(|book| book.is_on(&ADVANTAGE)),
    },
    example,
    ..Rule::BASE
};

fn example(world: &World) -> String {
    let book = &world.rulebook;
    match in_words(book) {
        Some(benefit) => format!("With an ally opposite, an attack gets {benefit}."),
        None if super::stunts::is_on(book) => format!(
            "Swinging from a chandelier, at DC {} or more, earns advantage.",
            super::stunts::dc_range(book).0
        ),
        None => "Where an attacker stands changes nothing.".into(),
    }
}

/// "advantage", or "+2".
pub fn in_words(book: &Rulebook) -> Option<String> {
    let bonus = || format!("+{}", book.shown(&BONUS, Default::default()));
    is_on(book).then(|| if book.is_on(&ADVANTAGE) { "advantage".into() } else { bonus() })
}

fn benefit(book: &Rulebook) -> Option<Effect> {
    match () {
        _ if !is_on(book) => None,
        _ if book.is_on(&ADVANTAGE) => Edge::Advantage.effect("flanking"),
        _ => Some(d20::bonus("flanking", book.number(&BONUS))),
    }
}

pub fn effects(world: &World, attacker: &Character, target: &Character) -> Vec<Effect> {
    let sees = !conditions::current(world, attacker).contains(&Condition::Blinded)
        && !conditions::current(world, target).contains(&Condition::Invisible);

    let book = &world.rulebook;
    match (
        benefit(book).filter(|_| sees && conditions::can_act(world, attacker)),
        book.formula(&BONUS),
    ) {
        (Some(_), Some(amount)) if !book.is_on(&ADVANTAGE) => {
            let bonus = Modifier {
                kind: ModifierKind::Bonus,
                amount: amount.clone(),
                ..Modifier::default()
            };
            Effect::each("flanking", &bonus.changes(None, &world.numbers(attacker, Details::NONE)))
        }
        (effect, _) => Vec::from_iter(effect),
    }
}

pub fn squares_across(size: Size) -> i32 {
    (size as i32 - 1).max(1)
}

/// A column and a row. The target's space runs from (0, 0).
pub type Square = (i32, i32);

/// The squares next to a target that is `across` squares wide.
pub fn ring(across: i32) -> Vec<Square> {
    let all = (-1..=across).flat_map(|y| (-1..=across).map(move |x| (x, y)));
    all.filter(|(x, y)| !((0..across).contains(x) && (0..across).contains(y))).collect()
}

/// Each way for a creature to stand on `square` without entering the target's space, as the squares
/// of the ring that it then covers.
pub fn stances(square: Square, width: i32, across: i32) -> Vec<Vec<Square>> {
    let mut stances: Vec<Vec<Square>> = Vec::new();
    for left in square.0 + 1 - width..=square.0 {
        for top in square.1 + 1 - width..=square.1 {
            let overlaps = |from: i32| from < across && from + width > 0;
            let mut covered = ring(across);
            covered.retain(|(x, y)| {
                (left..left + width).contains(x) && (top..top + width).contains(y)
            });
            let is_outside = !overlaps(left) || !overlaps(top);
            if is_outside && !stances.contains(&covered) {
                stances.push(covered);
            }
        }
    }
    stances
}

/// Whether the line between two squares' centers meets both the left and the right edge.
fn crosses_sides(from: Square, to: Square, across: i32) -> bool {
    // In half squares, so that centers are whole numbers.
    let [x1, y1, x2, y2] = [from.0, from.1, to.0, to.1].map(|square| 2 * square + 1);
    let (side, run) = (2 * across, x2 - x1);
    let meets = |x: i32| (0..=side * run).contains(&(y1 * run + (y2 - y1) * (x - x1)));
    x1 < 0 && x2 > side && meets(0) && meets(side)
}

pub fn flanks(one: &[Square], other: &[Square], across: i32) -> bool {
    let opposite = |a: Square, b: Square| {
        let turned = [(a, b), (b, a), ((a.1, a.0), (b.1, b.0)), ((b.1, b.0), (a.1, a.0))];
        turned.iter().any(|&(from, to)| crosses_sides(from, to, across))
    };
    one.iter().any(|&a| other.iter().any(|&b| opposite(a, b)))
}
