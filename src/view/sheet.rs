//! A character as their player knows them.

use crate::campaign::health::Health;
use crate::campaign::inventory::{Inventory, Item};
use crate::campaign::magic::{ItemMagic, Scroll};
use crate::campaign::record::Record;
use crate::campaign::status::{Status, StatusKind};
use crate::campaign::{Character, StoppedTimer, Timer};
use crate::content::MagicItem;
use crate::content::disguises::{disguise_of, known_name};
use crate::engine::World;
use crate::game::Audience;
use crate::game::language::Ongoing;
use crate::rules::health::{death_saves, dying};

#[derive(Debug, PartialEq)]
pub struct Sheet {
    pub character: Character,
    pub timers: Vec<StoppedTimer>,
    /// As much of the campaign's lists, such as its factions, as they know.
    pub records: Vec<Record>,
}

impl Sheet {
    pub(super) fn of(world: &World, whole: &Character) -> Self {
        let timers = world.timers.iter().filter(|it| it.who == whole.id && is_known(world, it));
        let record = |it| (world.register(it)?.known_to)(whole, it);
        Self {
            character: character(world, whole),
            timers: timers.map(|it| StoppedTimer::of(it, world.now)).collect(),
            records: world.records.iter().filter_map(record).collect(),
        }
    }
}

pub fn hides_death_saves(world: &World) -> bool {
    death_saves::SECRET_RULE.is_on(&world.rulebook)
}

/// Whether what they are made to roll just now would tell how their secret death saves are going.
pub fn keeps_rolls_from(world: &World, creature: &Character) -> bool {
    creature.hp == 0 && hides_death_saves(world)
}

/// Not if it would tell how their secret death saves are going.
pub(super) fn is_known(world: &World, timer: &Timer) -> bool {
    let is_telling = [dying::SAVE.key, dying::WAKING.key].contains(&&*timer.kind);
    let is_unseen = world.unseen_of(timer.who).is_some_and(|it| it.gained.contains(&timer.about));
    !(is_unseen || is_telling && hides_death_saves(world))
}

/// One of the campaign's own characters.
pub fn character(world: &World, whole: &Character) -> Character {
    let mut known = without_secrets(world, whole);
    world.unseen_of(whole.id).into_iter().for_each(|it| it.take_from(&mut known));
    known
}

/// Any copy of one. The profile, story, magic and downtime are the player's own, and go whole.
pub fn without_secrets(world: &World, whole: &Character) -> Character {
    let inventory = Inventory {
        items: whole.inventory.items.iter().map(item).collect(),
        unlisted: whole.inventory.unlisted,
        ..Inventory::default()
    };
    let mut known = Character {
        hp: whole.hp,
        temporary_hp: whole.temporary_hp,
        exhaustion: whole.exhaustion,
        statuses: whole.statuses.iter().map(status).collect(),
        dead: whole.dead,
        xp: whole.xp,
        breath: whole.breath,
        inventory: inventory.into(),
        health: health(world, &whole.health),
        counters: whole.counters.clone(),
        sitting_out: whole.sitting_out,
        keeper: whole.keeper,
        story: whole.story.clone(),
        magic: whole.magic.clone(),
        downtime: whole.downtime.clone(),
        ..Character::new(whole.id, whole.profile.clone())
    };
    for tally in world.tallies().iter().filter(|it| it.audience == Audience::Everyone) {
        tally.set(&mut known, tally.of(whole));
    }
    known
}

fn health(world: &World, whole: &Health) -> Health {
    let mut known = Health {
        drops: whole.drops,
        in_aura_of_life: whole.in_aura_of_life,
        died_at: whole.died_at,
        died_on_count: whole.died_on_count,
        injuries: whole.injuries.clone(),
        tried: whole.tried.clone(),
        tried_with_kit: whole.tried_with_kit.clone(),
        rested_at: whole.rested_at,
        idle: whole.idle,
        marched: whole.marched,
        sleeps_in_armor: whole.sleeps_in_armor,
        nights_in_armor: whole.nights_in_armor,
        used_hit_die_feature: whole.used_hit_die_feature,
        food: whole.food,
        water: whole.water,
        half_days_hungry: whole.half_days_hungry,
        ..Health::default()
    };
    if !hides_death_saves(world) {
        death_saves::copy(&mut known, whole);
    }
    known
}

/// Without its count of turns, which means nothing away from the fight.
pub fn status(whole: &Status) -> Status {
    let mut kind = whole.kind.clone();
    if let StatusKind::Written(effect) = &mut kind
        && let Some((_, seeming)) = disguise_of(&effect.key).filter(|(real, _)| real.cursed)
    {
        let (key, name) = (seeming.activity.key.clone(), seeming.activity.name.clone());
        *effect = Ongoing { key, name, ..(**effect).clone() }.into();
    }
    Status {
        hangs_on: whole.hangs_on,
        source: whole.source,
        details: whole.details.clone(),
        save: whole.save,
        creatures: whole.creatures.iter().map(creature).collect(),
        ..Status::new(whole.id, kind)
    }
}

/// A player knows the numbers of their own shape or companion, but not what the DM noted on them.
pub(super) fn creature(whole: &Character) -> Character {
    let mut known = Character { dm_notes: String::new(), ..whole.clone() };
    known.monster.iter_mut().for_each(|it| it.notes.clear());
    known
}

pub fn item(whole: &Item) -> Item {
    Item {
        id: whole.id,
        ware: whole.ware.clone(),
        split_from: whole.split_from,
        kind: whole.kind,
        value: whole.value,
        inside: whole.inside,
        holds: whole.holds,
        weightless_contents: whole.weightless_contents,
        dropped: whole.dropped,
        stashed: whole.stashed,
        dropped_from: whole.dropped_from,
        worn: whole.worn,
        uses_spent: whole.uses_spent,
        weapon: whole.weapon.clone(),
        magic: item_magic(whole),
        armor: whole.armor,
        tallies: whole.tallies.clone(),
        ..Item::new(&known_name(whole), whole.quantity, whole.weight)
    }
}

/// A curse is secret until its bearer has tried to be rid of the item. Any other item that passes
/// for something else does so once it has been renamed.
fn item_magic(item: &Item) -> ItemMagic {
    let whole = &item.magic;
    let is_found_out = whole.struggled_at.is_some();
    let is_hidden = |real: &MagicItem| match real.cursed {
        true => !is_found_out,
        false => !item.name.contains(&real.activity.name),
    };
    let seeming = disguise_of(&whole.key).filter(|(real, _)| is_hidden(real)).map(|(_, it)| it);
    ItemMagic {
        key: seeming.map_or(&whole.key, |it| &it.activity.key).clone(),
        rarity: seeming.map_or(whole.rarity, |it| Some(it.rarity)),
        consumable: whole.consumable,
        slot: whole.slot,
        attuned: whole.attuned,
        cursed: whole.cursed && is_found_out,
        struggled_at: whole.struggled_at,
        scroll: whole.scroll.as_ref().map(scroll),
        quality: whole.quality,
        resists_meltdown: whole.resists_meltdown,
        overcharge: whole.overcharge,
        boon: whole.boon,
        cleric: whole.cleric,
        charges_spent: whole.charges_spent,
        kind: whole.kind.clone(),
        power: whole.power.clone(),
    }
}

fn scroll(whole: &Scroll) -> Scroll {
    match whole.deciphered {
        true => whole.clone(),
        false => Scroll {
            spell: "an unknown spell".into(),
            key: String::new(),
            level: 0,
            deciphered: false,
            unique: false,
            baffled: whole.baffled.clone(),
        },
    }
}
