//! A character or a monster of format 1.

use super::{Migrated, each, id_of, set, take, text};
use crate::campaign::character::Class;
use crate::campaign::health::Counter;
use crate::campaign::inventory::{Inventory, Item};
use crate::campaign::status::{Status, StatusKind};
use crate::campaign::{Character, Timer};
use crate::content::{activities, catalog};
use crate::engine::durations::WEARS_OFF;
use crate::game::language::{Details, Given};
use crate::game::{Ability, Condition, CreatureId, InjuryId, ItemId, RecordId, StatusId};
use crate::rules::gear::weapons;
use crate::text::keyed::Keyed;
use crate::text::{tree, words};
use serde_json::Value;

/// The effect that a built-in activity lays on.
pub fn written(activity: &str, option: usize) -> Status {
    let mut step = activities::named(activity).options.into_iter().nth(option).unwrap_or_default();
    let effect =
        step.actions.iter_mut().find_map(|it| it.effect_mut().cloned()).unwrap_or_default();
    Status::new(StatusId::of(&effect.key), StatusKind::Written(effect))
}

fn concentration_of(caster: CreatureId) -> StatusId {
    StatusId::of(&format!("concentration {caster}"))
}

/// Each with the kind and the detail of the timer that ended it.
fn statuses(
    json: &mut Value,
    who: CreatureId,
    timers: &[Timer],
) -> Migrated<Vec<(Status, &'static str, i32)>> {
    let mut all = Vec::new();
    for it in take::<Vec<Condition>>(json, "conditions")? {
        all.push((Status::new(StatusId::of(it.key()), it.into()), "condition-ends", it as i32));
    }
    for (name, number) in take::<Vec<(String, i32)>>(json, "marks")? {
        let status = Status::new(StatusId::of(&format!("own {name}")), StatusKind::Own(name));
        all.push((status, "own-condition-ends", number));
    }
    for mut spell in take::<Vec<Value>>(json, "/magic/enchantments")? {
        let hindered = take::<Option<Ability>>(&mut spell, "ability")?.map_or(6, Keyed::index);
        let (mut status, number) = match text(&spell["spell"]) {
            "bestow-curse" => (written("bestow-curse", hindered), 1),
            "disguise-self" => (written("boon-trickery", 0), 2),
            _ => (written("hideous-laughter", 0), 0),
        };
        status.hangs_on = take::<Option<CreatureId>>(&mut spell, "held_by")?.map(concentration_of);
        let mirthless = (spell["cannot_laugh"] == true).into();
        status.details =
            Details::of(&[(Given::Dc, take(&mut spell, "dc")?), (Given::Mirthless, mirthless)]);
        all.push((status, "spell-ends", number));
    }
    let concentration =
        Status::new(concentration_of(who), StatusKind::Concentration(String::new()));
    all.extend(take::<bool>(json, "/health/concentrating")?.then_some((concentration, "", 0)));
    for (path, activity) in [("/magic/displeased", "offended-god"), ("/magic/radiant", "radiance")]
    {
        all.extend(take::<bool>(json, path)?.then(|| (written(activity, 0), "", 0)));
    }
    let is_calm = timers.iter().any(|timer| timer.who == who && timer.kind == "calm-emotions");
    all.extend(is_calm.then(|| (written("calm-emotions", 0), "calm-emotions", 0)));
    Ok(all)
}

fn tallies(json: &mut Value, campaign: Option<&Value>) -> Migrated<Vec<(String, i32)>> {
    let number = |key: &str| {
        let written = text(&campaign?["rulebook"]["overrides"][key]);
        written.trim().parse::<i16>().ok().map(i32::from)
    };
    let good =
        2 * number("alignment.reach").unwrap_or(4) + number("alignment.gray").unwrap_or(4) + 1;
    let middle = match text(&json["story"]["alignment"][1]) {
        "good" => good,
        "evil" => -good,
        _ => 0,
    };
    // Off the DM's device, or where a player declared it, a marker was blanked to 0.
    let marker = Some(take::<i32>(json, "/story/marker")?).filter(|&it| it != 0);
    let mut all =
        vec![("alignment.strayed".into(), marker.map_or(0, |it| it.saturating_sub(middle)))];
    for (key, path) in [
        ("alignment.unlucky", "/story/unlucky_spent"),
        ("stress", "/health/stress"),
        ("revival", "/health/revival_penalty"),
    ] {
        all.push((key.into(), take(json, path)?));
    }
    let renown = take::<Vec<(String, i32)>>(json, "/story/renown")?.into_iter();
    all.extend(
        renown.map(|(faction, points)| (format!("renown/{}", RecordId::of(&faction)), points)),
    );
    all.retain(|(_, value)| *value != 0);
    let trackers = take::<Vec<(String, i32)>>(json, "trackers")?.into_iter();
    all.extend(trackers.map(|(name, value)| (format!("own/{name}"), value)));
    Ok(all)
}

/// `timers` may hold others' as well.
pub fn migrate(
    json: &mut Value,
    campaign: Option<&Value>,
    timers: &mut Vec<Timer>,
) -> Migrated<Character> {
    let who = tree::read(&json["id"])?;
    let (statuses, tallies) = (statuses(json, who, timers)?, tallies(json, campaign)?);
    let mut injuries = Vec::new();
    for injury in each(json, "/health/injuries") {
        let number: i32 = take(injury, "number")?;
        let id = InjuryId::of(&format!("{number} {}", injury["name"]));
        set(injury, "id", id.number().into());
        injuries.push((number, id));
    }
    for (path, name) in [("/story/goals", "text"), ("/downtime/projects", "subject")] {
        for it in each(json, path) {
            set(it, "id", id_of(&format!("{}{}", it[name], it["activity"])));
        }
    }
    timers.retain_mut(|timer| {
        let about = match timer.kind.as_str() {
            _ if timer.who != who => return true,
            "injury-heals" | "festering" | "fatal-injury" => {
                injuries.iter().find(|it| it.0 == timer.detail).map(|it| it.1.as_part())
            }
            "condition-ends" | "own-condition-ends" | "spell-ends" | "calm-emotions" => {
                let old = std::mem::replace(&mut timer.kind, WEARS_OFF.key.into());
                statuses
                    .iter()
                    .find(|it| it.1 == old && it.2 == timer.detail)
                    .map(|it| it.0.id.as_part())
            }
            _ => return true,
        };
        about.inspect(|&about| (timer.about, timer.detail) = (about, 0)).is_some()
    });
    let mut creature: Character = tree::read(json)?;
    creature.statuses = statuses.into_iter().map(|it| it.0).collect();
    creature.tallies = tallies.into_iter().collect();
    identify(&mut creature, campaign);
    Ok(creature)
}

fn identify(creature: &mut Character, campaign: Option<&Value>) {
    for class in &mut creature.profile.classes {
        let Class { id, kind, .. } = Class::new(&class.name, 1);
        (class.id, class.kind) = (id, kind);
    }
    for counter in &mut creature.counters {
        let Counter { id, role, .. } = Counter::new(&counter.name, 1);
        (counter.id, counter.role) = (id, role);
    }
    crate::game::make_distinct(creature.story.goals.iter_mut().map(|it| &mut it.id).collect());
    crate::game::make_distinct(
        creature.downtime.projects.iter_mut().map(|it| &mut it.id).collect(),
    );
    creature.lore.iter_mut().for_each(|(kind, _)| *kind = words::slug(kind));
    creature.monster = creature.monster.take().map(|monster| monster.identified().into());

    let first = if creature.monster.is_some() {
        ItemId::NONE
    } else {
        Inventory::first_id(creature.id.number())
    };
    for project in &mut creature.downtime.projects {
        let item = project.item.and_then(|id| creature.inventory.item(id));
        project.item =
            item.filter(|it| it.name == project.subject).map(|it| it.id.counted_from(first));
    }
    let inventory = creature.inventory_mut();
    inventory.items.iter_mut().for_each(catalog::identify);
    inventory.renumber(first);
    // Both devices go on from here, each out of the other's way.
    if let Some(campaign) = campaign.filter(|_| first > ItemId::NONE) {
        let gap = if campaign["is_player"] == true { 400_000 } else { 200_000 };
        inventory.last_id = ItemId::from_number(gap).counted_from(first);
    }
    weapons::take_up_weapons(creature);
    // A weapon that a monster has lost must not grow back.
    let is_fighting = creature.monster.is_some() && creature.id != CreatureId::NONE;
    for attack in creature.profile.attacks.iter_mut().filter(|it| it.held && is_fighting) {
        attack.weapon.get_or_insert(ItemId::NONE);
    }
}

pub fn carry_stash(character: &mut Character, mut stash: Inventory) {
    let inventory = character.inventory_mut();
    stash.renumber(inventory.last_id);
    inventory.last_id = stash.last_id;
    let stashed =
        |it: Item| Item { dropped: it.inside.is_none(), stashed: it.inside.is_none(), ..it };
    inventory.items.extend(stash.items.into_iter().map(stashed));
}
