//! The rules that the table wrote: their buttons, and the items that they keep track of.

pub mod copying;
pub mod editing;
pub mod state;
pub mod trying;

use super::language::firing::{Cue, Firing};
use super::language::{self, checking};
use super::tables;
use crate::campaign::Character;
use crate::campaign::inventory::ItemKind;
use crate::campaign::removed::Removed;
use crate::dice::Dice;
use crate::engine::{Command, Play, Step, World, overrule, refuse};
use crate::game::bounds::Verdict;
use crate::game::language::{Details, Given, Piece, Trigger, When};
use crate::game::{CreatureId, ItemId, include};
use crate::rules::gear::handling::watch_load;
use serde::{Deserialize, Serialize};

pub fn validate(world: &World) -> Verdict {
    let book = &world.rulebook;
    book.validate_numbers(&|key| world.setting(key))?;
    book.validate_writing()?;
    if let Some((key, _)) = book.tables.iter().find(|(key, _)| tables::built_in(key).is_none()) {
        return Err(format!("No rule has the table “{key}”."));
    }
    for rule in book.own.iter().filter(|it| !it.off) {
        let flaw = checking::flaw(world, Piece::Rule(rule));
        flaw.map_or(Ok(()), |it| Err(format!("{}: {it}", rule.name)))?;
    }
    Ok(())
}

/// The buttons that the table's rules give a creature, each label once.
pub fn buttons<'a>(world: &'a World, creature: &Character) -> Vec<&'a Trigger> {
    let mut labels = Vec::new();
    let all = world.own_rules(creature).flat_map(|rule| &rule.triggers);
    all.filter(|it| it.when == When::Button && include(&mut labels, &it.subject, true)).collect()
}

fn firings_of(world: &World, who: CreatureId, label: &str) -> Vec<Firing> {
    let picks = |it: &Trigger| it.when == When::Button && it.subject == label;
    Cue { who, other: None, details: Details::NONE, picks: &picks }.firings(world)
}

pub fn can_press(world: &World, creature: &Character, label: &str) -> bool {
    firings_of(world, creature.id, label).iter().any(|it| it.obstacle(world).is_none())
}

/// Presses the button with this label for each of them.
#[derive(Serialize, Deserialize)]
pub struct Press {
    pub creatures: Vec<CreatureId>,
    pub label: String,
}

impl Command for Press {
    fn run(&self, play: &mut Play) -> Step<String> {
        play.is_a_record = true;
        if self.creatures.is_empty() {
            return refuse("Choose whom it happens to.");
        }
        for &who in &self.creatures {
            let firings = firings_of(&play.world, who, &self.label);
            let obstacles = firings.iter().map(|it| it.obstacle(&play.world));
            match (firings.first(), obstacles.collect::<Option<Vec<String>>>()) {
                (Some(first), Some(obstacles)) if self.creatures.len() == 1 => {
                    overrule(play, obstacles.into_iter().next())?;
                    first.carry_out(play)?;
                }
                (_, Some(obstacles)) => obstacles.into_iter().take(1).for_each(|it| play.say(it)),
                _ => firings.iter().try_for_each(|it| it.offer(play, "").map(drop))?,
            }
        }
        Ok(format!("{}: {}", self.label, play.names(&self.creatures)))
    }
}

/// Whether a tracker that is in play is on it.
pub fn is_tracked(world: &World, owner: &Character, item: ItemId) -> bool {
    state::gauges(world, owner).iter().any(|it| it.1.is_some_and(|it| it.id == item))
}

/// Gives the cue, and then takes one if it is `used_up`. One with a tracker on it is left to that.
pub fn use_item(play: &mut Play, who: CreatureId, id: ItemId, used_up: bool) -> Step {
    let owner = play.character(who)?;
    let Some(item) = owner.inventory.item(id) else {
        return refuse("That item is no longer there.");
    };
    let standard = play.world.magic_item(item);
    let mut details = Details::of(&[(Given::ItemId, id.number())]);
    details.mark(&[
        (Given::Potion, standard.is_some_and(|it| it.kind == crate::content::Form::Potion)),
        (Given::MagicItem, standard.is_some() || item.magic.rarity.is_some()),
        (Given::Ammunition, item.kind == ItemKind::Ammunition),
    ]);
    let stays = !used_up || is_tracked(&play.world, owner, id);
    language::fire(play, who, When::UsesItem, None, &details)?;
    if !stays {
        play.character_mut(who)?.inventory_mut().take(id, 1);
    }
    Ok(())
}

/// After its last charge has been spent.
pub fn risk_breaking(play: &mut Play, who: CreatureId, id: ItemId) -> Step {
    let item = play.character(who)?.inventory.item(id);
    let Some(name) = item
        .filter(|it| play.world.magic_item(it).is_some_and(|it| it.breaks))
        .map(|it| it.name.clone())
    else {
        return Ok(());
    };
    let title = format!("{name}: its last charge, which destroys it on a 1");
    if play.roll_dice(play.roller(who), &title, &Dice::pool(1, 20))? == 1 {
        let taken = play.character_mut(who)?.inventory_mut().take(id, 1);
        play.discard(Removed::Items(who, taken));
        play.tell(who, &format!("has destroyed their {name}"));
    }
    Ok(())
}

#[derive(Serialize, Deserialize)]
pub struct UseItem {
    pub who: CreatureId,
    pub item: ItemId,
}

impl Command for UseItem {
    fn run(&self, play: &mut Play) -> Step<String> {
        play.is_a_record = true;
        let name = play
            .character(self.who)?
            .inventory
            .item(self.item)
            .map(|it| it.name.clone())
            .unwrap_or_default();
        watch_load(play, &[self.who], &mut |play| {
            use_item(play, self.who, self.item, true)
                .map(|()| format!("{} used {name}", play.name(self.who)))
        })
    }
}

/// It is for a character to use, where others stand for something that happens to them.
pub fn is_theirs_to_use(trigger: &Trigger) -> bool {
    trigger.uses > 0 || trigger.spends.is_some()
}
