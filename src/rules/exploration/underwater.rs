//! Fighting and seeing underwater.

use crate::campaign::Character;
use crate::campaign::weapon::Attack;
use crate::engine::{Chapter, Rule, World};
use crate::game::damage::read_damage;
use crate::game::{Change, CreatureId, DamageType, Effect, Scope};
use crate::rulebook::Preset::{Everything, HardRoads};
use crate::rulebook::{Rulebook, Setting, choice, number, switch};
use crate::{keyed, passages};

keyed! {
    pub enum Underwater {
        Standard = "standard" "Standard",
        Dragging = "dragging" "Water halves melee damage",
    }
}

pub static VARIANT: Setting = choice::<Underwater>("underwater", "Underwater combat")
    .set(&[HardRoads, Everything], Underwater::Dragging as i32);

fn drags(book: &Rulebook) -> bool {
    book.variant::<Underwater>(&VARIANT) == Underwater::Dragging
}

/// The 2014 game names the weapons that work underwater, instead of going by damage type.
fn lists_weapons(book: &Rulebook) -> bool {
    !drags(book) && book.is_2014()
}

static PIERCING_KEEPS_DAMAGE: Setting =
    switch("underwater.piercing", "Piercing weapons deal full damage", &[]).when(drags);
static SIGHT_BRIGHT: Setting =
    number("underwater.sight-bright", "Sight in clear, bright water", 60).feet(0, 1000).when(drags);
static SIGHT_DIM: Setting =
    number("underwater.sight-dim", "Sight in clear, dim water", 30).feet(0, 1000).when(drags);
static SIGHT_MURKY: Setting =
    number("underwater.sight-murky", "Sight in murky or dark water", 10).feet(0, 1000).when(drags);

pub static RULE: Rule = Rule {
    id: "underwater",
    name: "Underwater combat",
    chapter: Chapter::Exploration,
    tool: Some("suffocation"),
    variant: Some(&VARIANT),
    settings: &[&PIERCING_KEEPS_DAMAGE, &SIGHT_BRIGHT, &SIGHT_DIM, &SIGHT_MURKY],
    passages: passages! {
        text "Without a swim speed, melee weapon attacks are at disadvantage, except with piercing \
            weapons.".when(|book| !lists_weapons(book)),
        text "Without a swim speed, melee weapon attacks are at disadvantage, except with a \
            dagger, javelin, shortsword, spear or trident.".when(lists_weapons),
        text "Without a swim speed, melee weapons deal half damage.".when(drags),
        text "Ranged weapons miss past their normal range, and are at disadvantage inside it.",
        text "Crossbows, nets and thrown spears or darts escape that disadvantage."
            .when(lists_weapons),
        text "Everything submerged resists fire.",
        text "Sight reaches {underwater.sight-bright} in clear, bright water, \
            {underwater.sight-dim} in clear, dim water, and {underwater.sight-murky} in murk or \
            darkness.".when(drags),
        ruling "Piercing weapons deal half damage too[, as their exception is attached to the \
            disadvantage alone].".when(|book| drags(book) && !book.is_on(&PIERCING_KEEPS_DAMAGE)),
        text "Piercing weapons keep their full damage."
            .when(|book| drags(book) && book.is_on(&PIERCING_KEEPS_DAMAGE)),
    },
    binds_monsters: true,
    effects: |world, it| {
        let wet = || Effect::new("Underwater", Change::Resists(DamageType::Fire));
        Vec::from_iter(is_submerged(world, it.id).then(wet))
    },
    example,
    ..Rule::BASE
};

fn example(world: &World) -> String {
    let book = &world.rulebook;
    let damage = if hindrance(book, Reach::Melee, false, false).half_damage { 5 } else { 10 };
    format!("An axe is swung at disadvantage, and a roll of 10 deals {damage}.")
}

keyed! {
    pub enum Reach {
        Melee = "melee" "Melee",
        Ranged = "ranged" "Ranged",
        LongRange = "long" "Long range",
    }
}

/// What marks a weapon out as suited to the water, where anything does.
pub fn suited_weapons(book: &Rulebook, reach: Reach) -> Option<&'static str> {
    match (reach, lists_weapons(book)) {
        (Reach::Melee, false) => Some("Piercing weapon"),
        (Reach::Melee, true) => Some("Dagger, javelin, shortsword, spear or trident"),
        (Reach::Ranged, true) => Some("Crossbow, net, or thrown spear or dart"),
        _ => None,
    }
}

#[derive(Debug, Default, PartialEq)]
pub struct Hindrance {
    pub misses: bool,
    pub disadvantage: bool,
    pub half_damage: bool,
}

pub fn hindrance(
    book: &Rulebook,
    reach: Reach,
    suited_weapon: bool,
    swim_speed: bool,
) -> Hindrance {
    let suited = suited_weapon && suited_weapons(book, reach).is_some();
    let floundering = reach == Reach::Melee && !swim_speed;
    Hindrance {
        misses: reach == Reach::LongRange,
        disadvantage: !suited && (floundering || reach == Reach::Ranged),
        half_damage: floundering && drags(book) && !(suited && book.is_on(&PIERCING_KEEPS_DAMAGE)),
    }
}

impl Hindrance {
    pub fn effect(&self) -> Option<Effect> {
        match () {
            _ if self.misses => {
                Some(Effect::new("long range underwater", Change::Fails(Scope::Attacks)))
            }
            _ => self
                .disadvantage
                .then(|| Effect::new("underwater", Change::Disadvantage(Scope::Attacks))),
        }
    }
}

pub fn is_submerged(world: &World, who: CreatureId) -> bool {
    world
        .fight
        .as_ref()
        .is_some_and(|fight| fight.scene.underwater && fight.place_of(who).is_some())
}

/// Whether an attack is made with one of the `suited_weapons`.
pub fn suits(book: &Rulebook, attacker: &Character, attack: &Attack) -> bool {
    if !lists_weapons(book) {
        return read_damage(&attack.damage)
            .is_ok_and(|parts| matches!(parts[..], [(_, DamageType::Piercing), ..]));
    }
    let listed: &[&str] = match attack.kind.is_ranged() {
        true => &[
            "light-crossbow",
            "hand-crossbow",
            "heavy-crossbow",
            "net",
            "javelin",
            "spear",
            "trident",
            "dart",
        ],
        false => &["dagger", "javelin", "shortsword", "spear", "trident"],
    };
    let weapon = crate::rules::gear::weapons::held_for(attacker, attack);
    weapon.is_some_and(|item| listed.contains(&item.ware.as_str()))
}

/// How far one sees in bright, dim and murky water, where the rulebook says.
pub fn sight(world: &World) -> Option<String> {
    let book = &world.rulebook;
    let [bright, dim, murky] = [&SIGHT_BRIGHT, &SIGHT_DIM, &SIGHT_MURKY]
        .map(|range| range.show(book.number(range), world.units));
    drags(book).then(|| format!("Sight {bright}, or {dim} if dim and {murky} if murky"))
}
