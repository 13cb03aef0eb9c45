//! How a monster differs from the standard one of its name, since other tools' copies have misprints.

use super::scan::before;
use super::{Doubt, Field, Parts, Place};
use crate::campaign::weapon::Attack;
use crate::content::bestiary::StatBlock;
use crate::content::shared;
use crate::game::damage::{read_damage, write_damage};
use crate::game::language::{Does, Takes, Trigger};
use crate::game::{Ability, ability};
use crate::rulebook::Edition;
use crate::text::keyed::{Keyed, same_word};
use crate::text::words::count;

const MOST_LISTED: usize = 5;

fn dcs(steps: &[Trigger]) -> Vec<String> {
    let own = |it: &Trigger| {
        it.save
            .iter()
            .map(|it| format!("DC {}", it.dc.text()))
            .chain(dcs(&it.then))
            .collect::<Vec<_>>()
    };
    steps.iter().flat_map(own).collect()
}

/// Each number that is compared, under what it is called.
fn numbers(it: &StatBlock) -> Vec<(String, String)> {
    let mut all = vec![("AC".into(), it.ac.to_string()), ("HP".into(), it.hp.to_string())];
    for &save in Ability::ALL {
        let bonus =
            it.saves.get(&save).copied().unwrap_or(ability::modifier(it.scores[save.index()]));
        all.push((format!("{} save", save.short()), format!("{bonus:+}")));
    }
    for attack in it.attacks.iter().filter(|attack| {
        it.attacks.iter().all(|other| !attack.name.starts_with(&format!("{} (", other.name)))
    }) {
        let certain = attack
            .riders
            .iter()
            .filter(|it| it.save.is_none() && it.asks.is_empty() && it.only_if.is_empty())
            .flat_map(|it| &it.actions);
        let more = certain.filter(|it| it.only_if.is_empty()).filter_map(|it| match &it.does {
            Does::Damage { amount, kind } => Some(format!(" + {} {}", amount.text(), kind.key())),
            _ => None,
        });
        let damage = write_damage(
            &read_damage(&(attack.damage.clone() + &more.collect::<String>())).unwrap_or_default(),
        );
        all.push((before(&attack.name, " (").into(), format!("{:+}, {damage}", attack.to_hit)));
    }
    let saves = it
        .attacks
        .iter()
        .map(|it| (&it.name, &it.riders))
        .chain(it.activities.iter().map(|it| (&it.name, &it.options)));
    all.extend(saves.filter_map(|(name, steps)| {
        Some((format!("{name}'s save"), dcs(steps).into_iter().next()?))
    }));
    let routines = it
        .activities
        .iter()
        .filter(|it| it.name.starts_with("Multiattack") && it.takes == Takes::Action);
    let most = routines
        .map(|it| it.makes.iter().filter(|it| !it.everyone).map(|it| it.count).sum::<i32>())
        .max();
    all.push(("Multiattack".into(), most.map_or("none".into(), |it| count(it, "attack"))));
    all
}

/// Where the number that is called this was read from.
fn place_of(what: &str, parts: &Parts) -> Place {
    let title = what.trim_end_matches("'s save").to_lowercase();
    let entry = parts.entries.iter().position(|it| it.title.to_lowercase().starts_with(&title));
    match what {
        "AC" => Place::Field(Field::Armor),
        "HP" => Place::Field(Field::Hp),
        _ => entry.map_or(
            Place::Field(if what.ends_with(" save") { Field::Saves } else { Field::Name }),
            Place::Entry,
        ),
    }
}

/// None if it has no namesake, or agrees with that of either edition.
pub fn from_the_standard(block: &StatBlock, parts: &Parts) -> Vec<Doubt> {
    // Some are there once for each of their forms.
    let namesakes = |&edition: &Edition| {
        let all = shared()
            .monsters(edition)
            .iter()
            .filter(|it| same_word(before(&it.name, ", "), &block.name));
        all.map(move |it| (it, edition))
    };
    let differences = |(standard, edition): (&StatBlock, Edition)| {
        let (own, year) = (numbers(block), edition.key());
        let differs = |(what, usual): (String, String)| {
            let (_, found) = own.iter().find(|it| same_word(&it.0, &what))?;
            (*found != usual && found != "0 attacks").then(|| Doubt {
                at: place_of(&what, parts),
                why: format!("{what}: {found}, where the standard one of {year} has {usual}."),
            })
        };
        let lacked = standard.attacks.iter().filter(|it| {
            let names = block
                .attacks
                .iter()
                .map(|it| &it.name)
                .chain(block.activities.iter().map(|it| &it.name));
            !names.into_iter().any(|name| {
                name.to_lowercase()
                    .starts_with(before(&it.name, " (").to_lowercase().trim_end_matches('s'))
            })
        });
        let lacks = |it: &Attack| {
            Doubt::of(
                Field::Name,
                &format!("It lacks the {} of the standard one of {year}.", it.name),
            )
        };
        Vec::from_iter(numbers(standard).into_iter().filter_map(differs).chain(lacked.map(lacks)))
    };
    let nearest = Edition::ALL.iter().flat_map(namesakes).map(differences).min_by_key(Vec::len);
    nearest.into_iter().flatten().take(MOST_LISTED).collect()
}
