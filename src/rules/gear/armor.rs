//! What worn armor does to AC, speed and stealth.

use super::encumbrance::has_tiers;
use crate::campaign::Character;
use crate::campaign::character::Total;
use crate::content::choices;
use crate::engine::{Chapter, Play, Rule, Step, World, stats, totals};
use crate::game::{Ability, Change, Effect, Feet, Scope, Skill};
use crate::passages;
use crate::rulebook::{Setting, number};

static SLOWING: Setting =
    number("armor.slowing", "Speed lost in armor too heavy for the wearer", 10)
        .feet(0, 60)
        .when(|book| !has_tiers(book));

pub static RULE: Rule = Rule {
    id: "armor",
    name: "Wearing armor",
    chapter: Chapter::Gear,
    tool: Some("encumbrance"),
    settings: &[&SLOWING],
    passages: passages! {
        text "Padded armor, scale mail, half plate and all heavy armor put Stealth at \
            disadvantage.",
        text "Chain mail asks for Strength 13, and splint and plate for 15. A weaker wearer loses \
            {armor.slowing} of speed.".when(|book| !has_tiers(book)),
        text "Heavy armor has no Strength requirement: its weight counts toward encumbrance \
            instead.".when(has_tiers),
        text "An AC that was typed counts the armor and shield that its owner had on when it was \
            typed. It falls and rises as those change.",
    },
    effects,
    follow: |play, before| {
        totals::follow(play, before)?;
        super::weapons::follow(play, before);
        follow(play, before)
    },
    ..Rule::BASE
};

pub use crate::engine::totals::armor_numbers as numbers;

fn unarmored(character: &Character) -> i32 {
    10 + character.profile.modifier(Ability::Dexterity)
}

/// What their armor and shield add.
pub fn protection(character: &Character) -> i32 {
    totals::worn_armor_class(character) - unarmored(character)
}

/// Notes how much of a sheet's AC was armor, as soon as that armor changes.
fn follow(play: &mut Play, before: &World) -> Step {
    for old in &before.characters {
        let Ok(new) = play.character_mut(old.id) else { continue };
        let (sheet, counted) = (new.profile.armor_class, new.profile.armor_counted);
        let is_same_gear = std::rc::Rc::ptr_eq(&new.inventory, &old.inventory);
        if new.profile.works_out(Total::ArmorClass) {
            if !is_same_gear {
                tell_of_a_change(play, before, old)?;
            }
            continue;
        }
        let is_settled =
            counted != old.profile.armor_counted || (is_same_gear && counted.is_none());
        if is_settled {
            continue;
        }
        let (had, has, spare) = (protection(old), protection(new), sheet - unarmored(new));
        let counted = match counted {
            _ if sheet != old.profile.armor_class => has,
            Some(counted) if is_same_gear => counted + has - had,
            Some(counted) => counted,
            // A sheet with AC to spare is taken to have counted the new armor all along.
            None if has > had => spare.clamp(had, has),
            None => had,
        };
        new.profile.armor_counted = Some(counted).filter(|&counted| counted != has);
        if !is_same_gear {
            tell_of_a_change(play, before, old)?;
        }
    }
    Ok(())
}

fn tell_of_a_change(play: &mut Play, before: &World, old: &Character) -> Step {
    let now = stats::armor_class(&play.world, play.character(old.id)?);
    if now != stats::armor_class(before, old) {
        play.tell(old.id, &format!("now has AC {now}"));
    }
    Ok(())
}

fn effects(world: &World, character: &Character) -> Vec<Effect> {
    let counted = character.profile.armor_counted;
    let change = counted.map(|counted| Change::ArmorClass(protection(character) - counted));
    let mut effects = Effect::each("Armor and shield, against the sheet's", change.as_slice());
    effects.extend(burdens(world, character));
    effects
}

fn burdens(world: &World, character: &Character) -> Vec<Effect> {
    let (book, worn) = (&world.rulebook, character.inventory.worn_armor());

    let Some((suit, armor)) = worn.zip(worn.and_then(numbers)) else { return Vec::new() };
    let mut changes = Vec::new();
    if armor.noisy {
        changes.push(Change::Disadvantage(Scope::Skill(Skill::Stealth)));
    }
    // The dwarves of 2014 are never slowed by it.
    let is_sturdy =
        book.is_2014() && choices::picked(&character.profile, choices::SPECIES) == ["dwarf"];
    if !has_tiers(book) && !is_sturdy && character.profile.score(Ability::Strength) < armor.strength
    {
        changes.push(Change::Speed(Feet(book.number(&SLOWING).into()) * -1));
    }
    Effect::each(&suit.name, &changes)
}
