//! The DM's notes, and making ready for the next table.

use crate::campaign::Character;
use crate::campaign::challenge::Challenge;
use crate::engine::{Command, Event, Play, Step, Tally, refuse};
use crate::game::{Audience, CreatureId, Time, limits};
use crate::rules::gear::handling;
use crate::rules::magic::boons;
use serde::{Deserialize, Serialize};

/// As much of a text as a short recap has room for.
fn opening(text: &str) -> String {
    const MOST: usize = 160;
    let line = text.trim().lines().next().unwrap_or_default();
    line.char_indices().nth(MOST).map_or(line.into(), |(end, _)| format!("{}…", &line[..end]))
}

#[derive(Serialize, Deserialize)]
pub enum Note {
    Campaign(String),
    Character(CreatureId, String),
    Journal(String, Audience),
}

impl Command for Note {
    fn run(&self, play: &mut Play) -> Step<String> {
        play.is_dm_only = !matches!(self, Self::Journal(_, Audience::Everyone));
        play.is_a_record = matches!(self, Self::Journal(..));
        match self {
            Self::Campaign(text) => play.world.dm_notes = text.clone(),
            Self::Character(who, text) => play.character_mut(*who)?.dm_notes = text.clone(),
            Self::Journal(text, _)
                if text.trim().is_empty() || text.chars().count() > limits::NOTES_LENGTH =>
            {
                return refuse("An entry takes 1 to 20,000 characters.");
            }
            Self::Journal(text, Audience::Dm) => play.whisper(text.clone()),
            Self::Journal(text, Audience::Everyone) => {
                play.highlight(opening(text));
                play.say(text)
            }
        }
        Ok("Wrote a note".into())
    }
}

/// Whole and rested, with their sheet, gear and story as they stand.
fn refreshed(old: &Character, lasting: &[Tally]) -> Character {
    let mut fresh = Character {
        xp: old.xp,
        inventory: old.inventory.clone(),
        counters: old.counters.clone(),
        story: old.story.clone(),
        dm_notes: old.dm_notes.clone(),
        keeper: old.keeper,
        portrait: old.portrait.clone(),
        ..Character::new(old.id, old.profile.clone())
    };
    fresh.magic.copied_spells = old.magic.copied_spells.clone();
    fresh.story.goals.iter_mut().for_each(|goal| goal.session = 0);
    fresh.counters.iter_mut().for_each(|counter| counter.used = 0);
    fresh.profile.classes.iter_mut().for_each(|class| class.dice_spent = 0);
    fresh.profile.drained = Default::default();
    lasting.iter().for_each(|tally| tally.set(&mut fresh, tally.of(old)));
    fresh.story.calls_on_inspiration = false;
    fresh.hp = limits::HIT_POINTS;
    boons::take_gifts(&mut fresh.inventory);
    for magic in fresh.inventory_mut().items.iter_mut().map(|item| &mut item.magic) {
        magic.struggled_at = None;
        magic.scroll.iter_mut().for_each(|scroll| scroll.baffled.clear());
    }
    for item in old.inventory.items.iter().filter(|item| item.dropped && item.magic.boon.is_none())
    {
        handling::pick_up(fresh.inventory_mut(), item);
    }
    fresh
}

/// Keeps the rules, the notes and all that is prepared, and clears what was played.
#[derive(Serialize, Deserialize)]
pub struct NextTable {
    pub keeps_characters: bool,
}

impl Command for NextTable {
    fn run(&self, play: &mut Play) -> Step<String> {
        let leaving = play.world.characters.iter().filter(|_| !self.keeps_characters);
        for who in leaving.map(|character| character.id).collect::<Vec<_>>() {
            super::roster::remove(play, who)?;
        }
        let mut lasting = play.world.tallies();
        lasting.retain(|tally| tally.outlasts_the_table);
        let campaign = &mut *play.world;
        campaign.characters =
            campaign.characters.iter().map(|it| refreshed(it, &lasting)).collect();
        campaign.broken_rest = None;
        (campaign.timers, campaign.journey, campaign.fight, campaign.markers) = Default::default();
        campaign.handouts.clear();
        campaign.tallies.clear();
        (campaign.stash, campaign.milestones, campaign.now) =
            (Default::default(), Default::default(), Time::FIRST_MORNING);
        campaign
            .challenges
            .iter_mut()
            .for_each(|it| *it = Challenge::new(it.id, it.stakes.clone()));
        campaign.running_order.iter_mut().for_each(|(_, is_done)| *is_done = false);
        play.world.party_ids().into_iter().for_each(|who| play.emit(who, Event::Joined));
        Ok("Reset for the next table".into())
    }
}
