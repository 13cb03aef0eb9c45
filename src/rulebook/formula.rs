//! Dice that may use a character's level, proficiency bonus and ability modifiers.

use crate::dice::Dice;
use crate::game::{Ability, limits};
use crate::text::keyed::Keyed;

/// Longer names come before their own beginnings.
fn figures(level: i32, proficiency: i32, modifier: &dyn Fn(Ability) -> i32) -> Vec<(String, i32)> {
    let mut figures = vec![("level".into(), level)];
    figures.extend(["proficiency", "prof", "pb"].map(|name| (name.into(), proficiency)));
    for &ability in Ability::ALL {
        figures.extend(
            [ability.label(), ability.key()]
                .map(|name| (name.to_ascii_lowercase(), modifier(ability))),
        );
    }
    figures
}

/// Reads "1d4 + con" or "level d6" for this character.
pub fn read(
    text: &str,
    level: i32,
    proficiency: i32,
    modifier: &dyn Fn(Ability) -> i32,
) -> Result<Dice, String> {
    let mut plain =
        text.to_ascii_lowercase().replace("modifier", "").replace("mod", "").replace("bonus", "");
    for (name, figure) in figures(level, proficiency, modifier) {
        // The spaces keep "2level" from reading as one number.
        plain = plain.replace(
            &name,
            &if figure < 0 { format!(" ({figure}) ") } else { format!(" {figure} ") },
        );
    }
    let dice = Dice::read(&plain).map_err(|misread| misread.problem)?;
    let (least, most) = dice.range();
    if most.max(-least) > limits::HIT_POINTS.into() {
        return Err(format!("it can pass {}", crate::text::words::whole(limits::HIT_POINTS)));
    }
    Ok(dice)
}

/// What is wrong with it for any character at all.
pub fn problem(text: &str) -> Option<String> {
    read(text, 1, 2, &|_| 1).err().map(|problem| {
        format!(
            "needs dice or a number, with level, prof or an ability if you like: \
                         {problem}"
        )
    })
}
