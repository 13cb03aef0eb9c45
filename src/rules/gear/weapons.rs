//! The attacks that a creature can make: those on its sheet, and those that its weapons give it.

use crate::campaign::Character;
use crate::campaign::inventory::{Item, ItemKind};
use crate::campaign::weapon::{Attack, AttackKind};
use crate::content::catalog;
use crate::dice::Dice;
use crate::engine::World;
use crate::game::Ability;
use crate::game::language::{Details, Modifier, ModifierKind};
use crate::text::keyed::same_word;
use std::rc::Rc;
use std::sync::LazyLock;

pub const UNARMED: &str = "unarmed-strike";

/// Properties, each with the wares that have it.
type Lists = LazyLock<Vec<(&'static str, Vec<&'static str>)>>;

fn lists(table: &str) -> Vec<(&str, Vec<&str>)> {
    crate::text::rows(table).map(|[name, wares]| (name, wares.split(' ').collect())).collect()
}

pub fn is_weapon(item: &Item) -> bool {
    matches!(item.kind, ItemKind::MeleeWeapon | ItemKind::RangedWeapon)
}

/// The weapons on their person, which others can see and they can draw.
pub fn worn(character: &Character) -> Vec<&Item> {
    character.inventory.contents(None).filter(|item| is_weapon(item) && !item.dropped).collect()
}

fn standard(item: &Item) -> Option<&'static catalog::Ware> {
    catalog::of(item).filter(|ware| !ware.damage.is_empty())
}

/// Without any modifier. What is neither standard nor described is an improvised weapon.
pub fn damage(item: &Item) -> &str {
    match item.weapon.damage.as_str() {
        "" => standard(item).map_or("1d4", |ware| ware.damage),
        typed => typed,
    }
}

pub fn held_for<'a>(character: &'a Character, attack: &Attack) -> Option<&'a Item> {
    let lot = attack.weapon?;
    let alike = character
        .inventory
        .contents(None)
        .filter(|it| it.lot() == lot && is_weapon(it) && !it.dropped);
    alike.min_by_key(|item| item.weapon.peace_bonded)
}

/// An attack takes up a weapon of its own name when the two meet, and keeps it through any rename.
pub fn take_up_weapons(creature: &mut Character) {
    let items = &creature.inventory.items;
    for attack in &mut creature.profile.attacks {
        let named = items.iter().filter(|it| is_weapon(it) && same_word(&it.name, &attack.name));
        let best = named
            .min_by_key(|it| (it.dropped || it.inside.is_some(), Some(it.lot()) != attack.weapon));
        attack.weapon = best.map(Item::lot).or(attack.weapon);
    }
}

pub fn follow(play: &mut crate::engine::Play, before: &crate::engine::World) {
    for character in &mut play.world.characters {
        let is_same = |old: &Character| {
            std::rc::Rc::ptr_eq(&old.inventory, &character.inventory)
                && old.profile.attacks == character.profile.attacks
        };
        if !before.character(character.id).is_some_and(is_same) {
            take_up_weapons(character);
        }
    }
}

pub fn is_finesse(item: &Item) -> bool {
    standard(item).is_some_and(|ware| ware.finesse)
}

/// "light", "two-handed" or "versatile".
pub fn has_trait(item: &Item, name: &str) -> bool {
    static TRAITS: Lists = LazyLock::new(|| lists(include_str!("../../../data/weapon-traits.tsv")));
    TRAITS.iter().any(|(it, wares)| *it == name && wares.contains(&item.ware.as_str()))
}

/// The size of a versatile weapon's die in two hands.
pub fn two_handed_die(item: &Item) -> Option<i32> {
    let ware = standard(item).filter(|_| has_trait(item, "versatile"))?;
    Some(Dice::read(ware.damage.split(' ').next()?).ok()?.first_count_and_sides()?.1 + 2)
}

/// One that takes attunement is a plain weapon until it has that.
fn magic_bonus(item: &Item) -> i32 {
    if item.magic.slot.is_none() || item.magic.attuned { item.weapon.bonus } else { 0 }
}

/// The ability modifier that they use it with.
pub fn wielding(character: &Character, item: &Item) -> i32 {
    character.profile.modifier(match is_finesse(item) {
        true => character.profile.melee_ability(),
        false if item.kind == ItemKind::RangedWeapon => Ability::Dexterity,
        false => Ability::Strength,
    })
}

/// That of the attack's weapon, for someone whose class masters weapons.
pub fn mastery(
    world: &World,
    creature: &Character,
    attack: &Attack,
) -> Option<&'static Rc<crate::game::language::Activity>> {
    let ware = &held_for(creature, attack)?.ware;
    world.held(creature, &|it| it.key == "weapon-mastery").first()?;
    static MASTERIES: Lists = LazyLock::new(|| lists(include_str!("../../../data/masteries.tsv")));
    let (key, _) = MASTERIES.iter().find(|it| it.1.contains(&ware.as_str()))?;
    world.features(None).map(|it| &it.activity).find(|it| it.key == *key)
}

/// Their attacks, but for any whose condition does not hold.
pub fn ready(world: &World, creature: &Character) -> Vec<Attack> {
    let (mut all, numbers) = (attacks(world, creature), world.numbers(creature, Details::NONE));
    all.retain(|it| it.only_if.asks_about_the_other() || it.only_if.holds(&numbers));
    all
}

fn with_modifier(dice: &str, modifier: i32) -> String {
    if modifier == 0 { dice.into() } else { format!("{dice}{modifier:+}") }
}

fn nimblest(character: &Character) -> i32 {
    character.profile.modifier(character.profile.melee_ability())
}

/// Proficiency is taken for granted. `martial_die` takes the place of a smaller one.
fn with_weapon(character: &Character, item: &Item, martial_die: Option<i32>) -> Attack {
    let ranged = item.kind == ItemKind::RangedWeapon;
    let ability = martial_die.map_or(wielding(character, item), |_| nimblest(character));
    let (modifier, dice) = (ability + magic_bonus(item), damage(item));
    // The modifier belongs to the first type of damage.
    let (first, rest) = dice.split_at(dice.find(' ').unwrap_or(dice.len()));
    let is_larger = |&sides: &i32| Dice::read(first).is_ok_and(|it| it.range().1 < sides.into());
    let first = martial_die.filter(is_larger).map_or(first.into(), |sides| format!("1d{sides}"));
    Attack {
        name: item.name.clone(),
        to_hit: modifier + character.proficiency(),
        damage: with_modifier(&first, modifier) + rest,
        kind: if ranged { AttackKind::Ranged } else { AttackKind::Melee },
        weapon: Some(item.lot()),
        ..Attack::default()
    }
}

pub fn attacks(world: &World, character: &Character) -> Vec<Attack> {
    if let Some((shape, _)) = character.shape() {
        return attacks(world, shape);
    }
    let arts =
        world.amounts(character, ModifierKind::MartialArts).into_iter().max_by_key(|it| it.0);
    let mut attacks = character.profile.attacks.clone();
    attacks.retain(|attack| attack.weapon.is_none() || held_for(character, attack).is_some());
    for item in worn(character) {
        if !attacks.iter().any(|it| it.weapon == Some(item.lot()) || it.name == item.name) {
            let is_theirs = |it: &(i32, &Modifier)| {
                standard(item).is_some_and(|ware| it.1.only.contains(&ware.key))
            };
            attacks.push(with_weapon(character, item, arts.filter(is_theirs).map(|it| it.0)));
        }
    }
    if attacks.is_empty() || character.monster.is_none() {
        let strength = character.profile.modifier(Ability::Strength);
        let ability = arts.map_or(strength, |_| nimblest(character));
        let damage = match arts {
            Some((sides, _)) => with_modifier(&format!("1d{sides}"), ability),
            None => (1 + strength).max(0).to_string(),
        };
        attacks.push(Attack {
            key: UNARMED.into(),
            name: "Unarmed strike".into(),
            to_hit: ability + character.proficiency(),
            damage: format!("{damage} bludgeoning"),
            ..Attack::default()
        });
    }
    attacks
}
