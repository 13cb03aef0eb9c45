//! The one test that every campaign passes, whether a command made it or a file brought it.

mod adventure;
mod combat;
mod pursuits;

use super::challenge::Challenge;
use super::health::Health;
use super::inventory::{Inventory, Item, ItemKind};
use super::journey::Journey;
use super::status::StatusKind;
use super::{Campaign, Character, Profile};
use crate::game::bounds::{Verdict, at_most, between, either_way, name, short, text};
use crate::game::{Seconds, Time, limits};

fn moment(time: Time) -> Verdict {
    // Timers may lie beyond the last day, and a clock set back leaves earlier moments before the first.
    let span = Time::at(2 * limits::LAST_DAY, 0, 0).0;
    between("A time", time.0, -span, span)
}

impl Campaign {
    /// Names the first thing that is out of bounds. What is just as it is in `sound` has passed already.
    pub fn validate_numbers(&self, sound: Option<&Self>) -> Verdict {
        name(&self.name)?;
        moment(self.now)?;
        between(
            "The day",
            if self.now < Time(0) { 0 } else { self.now.day() },
            1,
            limits::LAST_DAY,
        )?;
        at_most("characters in a campaign", self.characters.len(), limits::CHARACTERS)?;
        if self.characters.iter().any(|character| character.monster.is_some()) {
            return Err("A monster is among the characters.".into());
        }
        text(&self.dm_notes, limits::NOTES_LENGTH)?;
        combat::valid_combat(self, sound)?;
        if sound.is_none_or(|it| (&it.adventure, &it.parts) != (&self.adventure, &self.parts)) {
            adventure::valid_adventure(self)?;
        }
        at_most("recent tags", self.recent_tags.len(), limits::RECENT_TAGS)?;
        self.recent_tags.iter().try_for_each(|tag| name(tag))?;
        at_most("entries of rules", self.records.len(), limits::ITEMS)?;
        self.records.iter().try_for_each(|record| name(&record.name))?;
        for character in self.creatures() {
            if sound.and_then(|it| it.character(character.id)) != Some(character) {
                valid_creature(character)?;
            }
            if self.creatures().filter(|other| other.id == character.id).count() > 1 {
                return Err("Two characters have the same id.".into());
            }
        }
        for timer in &self.timers {
            moment(timer.at)?;
            between("A timer's number", timer.detail, 0, limits::LAST_DAY)?;
            if self.character(timer.who).is_none() {
                return Err("A timer belongs to no character.".into());
            }
        }
        if sound.is_none_or(|it| it.stash != self.stash) {
            valid_inventory(&self.stash)?;
        }
        at_most("trackers", self.tallies.len(), limits::TALLIES)?;
        at_most("removed things", self.removed.len(), limits::ITEMS)?;
        for unseen in &self.unseen {
            between(
                "Unseen exhaustion",
                unseen.exhaustion.saturating_abs(),
                0,
                limits::EXHAUSTION,
            )?;
        }
        if let Some(rest) = &self.broken_rest {
            moment(rest.at)?;
            between(
                "The rest of a rest",
                rest.left.0,
                1,
                (Seconds::DAY * limits::DAYS_PER_ADVANCE).0,
            )?;
        }
        self.markers
            .iter()
            .try_for_each(|&count| between("A marker", count, 0, limits::QUANTITY))?;
        at_most("skill challenges", self.challenges.len(), limits::CHALLENGES)?;
        self.challenges.iter().try_for_each(valid_challenge)?;
        self.journey.iter().try_for_each(valid_journey)
    }
}

pub fn valid_creature(creature: &Character) -> Verdict {
    valid_character(creature).map_err(|fault| format!("{}: {fault}", short(creature.name())))
}

fn valid_character(character: &Character) -> Verdict {
    character.monster.iter().try_for_each(|monster| combat::valid_monster(monster))?;
    at_most("kinds of monster known", character.lore.len(), limits::LORE)?;
    character.lore.iter().try_for_each(|(_, facts)| between("Facts known", *facts, 0, 6))?;
    valid_profile(&character.profile)?;
    between("HP", character.hp, 0, limits::HIT_POINTS)?;
    between("Temporary HP", character.temporary_hp, 0, limits::HIT_POINTS)?;
    between("Exhaustion", character.exhaustion, 0, limits::EXHAUSTION)?;
    between("XP", character.xp, 0, limits::XP)?;
    if let Some(breath) = character.breath {
        for rounds in [breath.used, breath.rounds_without_air, breath.exhaustion] {
            between("Rounds of breath", rounds, 0, limits::QUANTITY)?;
        }
    }
    at_most("counters", character.counters.len(), limits::LIST)?;
    for counter in &character.counters {
        name(&counter.name)?;
        if character.counters.iter().filter(|other| other.name == counter.name).count() > 1 {
            return Err(format!("Two counters are named {}.", counter.name));
        }
        between("A counter", counter.most, 1, limits::HIT_POINTS)?;
        between("Uses spent", counter.used, 0, counter.most)?;
        between("A recharge", counter.recharge, 0, 6)?;
    }
    text(&character.dm_notes, limits::TEXT_LENGTH)?;
    character.portrait.iter().try_for_each(|it| text(it, limits::PORTRAIT_LENGTH))?;
    pursuits::valid_story(&character.story)?;
    pursuits::valid_magic(&character.magic)?;
    pursuits::valid_downtime(&character.downtime)?;
    at_most("trackers", character.tallies.len(), limits::TALLIES)?;
    at_most("conditions and effects", character.statuses.len(), limits::ITEMS)?;
    for status in &character.statuses {
        at_most("summoned creatures", status.creatures.len(), limits::MONSTERS)?;
        for creature in &status.creatures {
            combat::is_monster(creature).and_then(|()| valid_creature(creature))?;
        }
        between("A duration", status.countdown.map_or(1, |it| it.turns_left), 1, limits::QUANTITY)?;
        for number in status.details.values().chain(status.save.map(|(_, dc)| dc)) {
            either_way("An effect's number", number, limits::HIT_POINTS)?;
        }
        match &status.kind {
            StatusKind::Written(ongoing) => crate::game::language::validity::ongoing(ongoing)?,
            StatusKind::Tag(tag) => name(tag)?,
            _ => {}
        }
    }
    valid_health(&character.health)?;
    valid_inventory(&character.inventory)
}

fn valid_health(health: &Health) -> Verdict {
    let Health { death_successes, death_failures, drops, .. } = *health;
    let mut counts = vec![death_successes, death_failures, drops];
    counts.extend([health.nights_in_armor, health.half_days_hungry]);
    between("A march", health.marched.0, 0, Seconds::DAY.0)?;
    at_most("injuries", health.injuries.len(), limits::LIST)?;
    for injury in &health.injuries {
        name(&injury.name)?;
        text(&injury.note, limits::TEXT_LENGTH)?;
        counts.extend([injury.times_tended, injury.max_hp_lost]);
    }
    counts.into_iter().try_for_each(|count| between("A count", count, 0, limits::LAST_DAY))
}

pub fn valid_profile(profile: &Profile) -> Verdict {
    name(&profile.name)?;
    between("The number of classes", profile.classes.len() as i64, 1, limits::CLASSES as i64)?;
    for class in &profile.classes {
        name(&class.name)?;
        between("A class level", class.level, 1, limits::LEVEL)?;
        between("A Hit Die", class.hit_die, 2, 20)?;
        between("Hit Dice spent", class.dice_spent, 0, class.level)?;
    }
    profile.scores.iter().try_for_each(|&score| between("A score", score, 1, limits::SCORE))?;
    profile.speeds.iter().try_for_each(|speed| between("A speed", speed.0, 0, limits::SPEED.0))?;
    profile.drained.iter().try_for_each(|&lost| between("Points lost", lost, 0, limits::SCORE))?;
    profile.altered.iter().try_for_each(|&score| between("A score", score, 0, limits::SCORE))?;
    either_way("Rolled HP", profile.hp_rolled, limits::HIT_POINTS)?;
    at_most("choices", profile.picks.len(), 2 * limits::LIST)?;
    profile.picks.iter().try_for_each(|it| name(&it.among).and(name(&it.key)))?;
    between("AC", profile.armor_class, 0, limits::ARMOR_CLASS)?;
    between("AC from armor", profile.armor_counted.unwrap_or(0), -999, 999)?;
    between("Maximum HP", profile.max_hp, 1, limits::HIT_POINTS)?;
    between("Passive Perception", profile.passive_perception.unwrap_or(0), 0, limits::MODIFIER)?;
    for tools in [&profile.tools, &profile.tool_expertise, &profile.languages] {
        at_most("tools or languages", tools.len(), limits::LIST)?;
        tools.iter().try_for_each(|tool| name(tool))?;
    }
    at_most("spells", profile.spells.len() + profile.activities.len(), limits::SPELLS)?;
    profile.spells.iter().try_for_each(|key| name(key))?;
    profile.activities.iter().try_for_each(|it| crate::game::language::validity::activity(it))?;
    [profile.spell_dc, profile.spell_attack]
        .into_iter()
        .flatten()
        .try_for_each(|it| either_way("A spell DC or bonus", it, limits::MODIFIER))?;
    at_most("attacks", profile.attacks.len(), limits::LIST)?;
    profile.attacks.iter().try_for_each(combat::valid_attack)?;
    at_most("bonuses", profile.bonuses.len(), limits::LIST)?;
    profile.bonuses.iter().try_for_each(|bonus| {
        name(&bonus.source)?;
        either_way("A bonus", bonus.amount, limits::MODIFIER)
    })
}

fn valid_inventory(inventory: &Inventory) -> Verdict {
    at_most("items", inventory.items.len(), limits::ITEMS)?;
    between("Unlisted weight", inventory.unlisted.0, 0, limits::WEIGHT.0)?;
    if inventory.items.windows(2).any(|pair| pair[0].id >= pair[1].id) {
        return Err("The items are out of order.".into());
    }
    inventory.items.iter().try_for_each(|item| {
        valid_item(inventory, item).map_err(|fault| format!("{}: {fault}", short(&item.name)))
    })
}

fn valid_item(inventory: &Inventory, item: &Item) -> Verdict {
    name(&item.name)?;
    let most = if item.is_container() { 1 } else { limits::QUANTITY };
    between("The quantity", item.quantity, 1, most)?;
    between("Uses spent", item.uses_spent, 0, limits::KIT_USES - 1)?;
    between("The AC", item.armor.unwrap_or_default().armor_class, 0, limits::ARMOR_CLASS)?;
    combat::valid_weapon(&item.weapon)?;
    at_most("trackers", item.tallies.len(), limits::TALLIES)?;
    pursuits::valid_item_magic(&item.magic)?;
    item.magic
        .power
        .iter()
        .try_for_each(|it| crate::game::language::validity::activity(&it.activity))?;
    between("The weight", item.weight.0, 0, limits::WEIGHT.0)?;
    between("The capacity", item.holds.0, 0, limits::WEIGHT.0)?;
    between("The value", item.value.0, (item.kind == ItemKind::Coins).into(), limits::VALUE.0)?;
    match item.inside.map(|id| inventory.item(id)) {
        None => Ok(()),
        Some(_) if item.kind == ItemKind::Mount => Err("A mount cannot go in a container.".into()),
        Some(Some(holder)) if holder.is_container() => {
            at_most("containers inside each other", inventory.around(item).count(), limits::NESTING)
        }
        Some(_) => Err("It is inside something that is not a container.".into()),
    }
}

fn valid_challenge(challenge: &Challenge) -> Verdict {
    let stakes = &challenge.stakes;
    name(&stakes.name)?;
    between("The target", stakes.target, 1, limits::CHALLENGE_TARGET)?;
    between("The DC", stakes.dc, 1, limits::MODIFIER)?;
    either_way("The bonus", stakes.bonus, limits::MODIFIER)?;
    between("XP", stakes.xp, 0, limits::XP)?;
    between("XP", challenge.xp_given.unwrap_or(0), 0, limits::XP)?;
    stakes.outcomes.iter().try_for_each(|outcome| text(outcome, limits::TEXT_LENGTH))?;
    [challenge.successes, challenge.failures, challenge.rises]
        .into_iter()
        .try_for_each(|marks| between("The tally", marks, 0, 2 * limits::CHALLENGE_TARGET))
}

fn valid_journey(journey: &Journey) -> Verdict {
    name(&journey.destination)?;
    between("The distance", journey.distance.0, 1, limits::DISTANCE.0)?;
    between("Hours a day", journey.plan.hours_a_day, 1, 24)?;
    between("The speed", journey.plan.special_speed.0, 1, limits::SPEED.0)?;
    at_most("days in a journey", journey.days.len(), limits::JOURNEY_DAYS)?;
    journey
        .days
        .iter()
        .try_for_each(|day| between("A day's distance", day.0, 0, limits::DISTANCE.0))?;
    journey.set_out.into_iter().try_for_each(moment)
}
