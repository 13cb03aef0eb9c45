//! Dice that may use a character's level, proficiency bonus and ability modifiers.

use crate::campaign::{Ability, Character, Id, Profile, limits};
use crate::dice::Dice;
use crate::keyed::Keyed;

/// Longer names come before their own beginnings.
fn figures(character: &Character) -> Vec<(String, i32)> {
    let (profile, proficiency) = (&character.profile, character.proficiency());
    let mut figures = vec![("level".into(), profile.level())];
    figures.extend(["proficiency", "prof", "pb"].map(|name| (name.into(), proficiency)));
    for &ability in Ability::ALL {
        figures.extend(
            [ability.label(), ability.key()]
                .map(|name| (name.to_ascii_lowercase(), profile.modifier(ability))),
        );
    }
    figures
}

/// Reads "1d4 + con" or "level d6" for this character.
pub fn read(text: &str, character: &Character) -> Result<Dice, String> {
    let mut plain =
        text.to_ascii_lowercase().replace("modifier", "").replace("mod", "").replace("bonus", "");
    for (name, figure) in figures(character) {
        // The spaces keep "2level" from reading as one number.
        plain = plain.replace(
            &name,
            &if figure < 0 { format!(" ({figure}) ") } else { format!(" {figure} ") },
        );
    }
    let dice = Dice::read(&plain).map_err(|misread| misread.problem)?;
    let (least, most) = dice.range();
    if most.max(-least) > limits::HIT_POINTS.into() {
        return Err(format!("it can pass {}", crate::words::whole(limits::HIT_POINTS)));
    }
    Ok(dice)
}

/// What is wrong with it for any character at all.
pub fn problem(text: &str) -> Option<String> {
    let anyone = Character::new(Id::default(), Profile { scores: [12; 6], ..Profile::named("") });
    read(text, &anyone).err().map(|problem| {
        format!(
            "needs dice or a number, with level, prof or an ability if you like: \
                         {problem}"
        )
    })
}
