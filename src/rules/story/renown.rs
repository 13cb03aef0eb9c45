//! Standing with factions.

use crate::campaign::Character;
use crate::campaign::removed::Removed;
use crate::campaign::story::Faction;
use crate::engine::{Chapter, Command, Play, Rule, Step, refuse, ruling, text};
use crate::game::{Audience, Id, limits};
use crate::rulebook::{Preset, Rulebook, Setting};
use crate::text::keyed::same_word;

static ON: Setting =
    Setting::switch("renown", "Faction renown", &[Preset::Consequences, Preset::Everything]);
pub static SERVICE: Setting =
    Setting::figure("renown.service", "For advancing its interests", 1).between(1, 20);
static MISSION: Setting = Setting::figure("renown.mission", "For a mission", 2).between(1, 20);

pub static RULE: Rule = Rule {
    id: "renown",
    name: "Renown",
    chapter: Chapter::Story,
    tool: Some("party"),
    active: |book| book.is_on(&ON),
    topic: Some(&ON),
    settings: &[&SERVICE, &MISSION],
    passages: &[
        text(
            "Each character's renown with each faction starts at 0. Furthering its aims earns \
             {renown.service}. A mission that it set, or that serves it directly, earns \
             {renown.mission} instead.",
        ),
        ruling("The DM writes each faction's ranks, and may take renown away down to 0."),
    ],
    ..Rule::BASE
};

/// Each reason for a change of renown, with its size.
pub fn awards(book: &Rulebook) -> [(&'static str, i32); 3] {
    [
        ("Advanced its interests", book.figure(&SERVICE)),
        ("Completed a mission", book.figure(&MISSION)),
        ("Lost face", -1),
    ]
}

pub fn with(character: &Character, faction: &Faction) -> i32 {
    character
        .story
        .renown
        .iter()
        .find(|(name, _)| *name == faction.name)
        .map_or(0, |(_, renown)| *renown)
}

pub fn rank(faction: &Faction, renown: i32) -> Option<&str> {
    let earned = faction.ranks.iter().filter(|(needed, _)| *needed <= renown);
    earned.max_by_key(|(needed, _)| *needed).map(|(_, title)| title.as_str())
}

/// Returns how far it moved.
pub fn change(play: &mut Play, who: Id, faction: &str, by: i32) -> Step<i32> {
    let Some(faction) = play.world.factions.iter().find(|it| it.name == faction).cloned() else {
        return refuse("That faction is no longer in the campaign.");
    };
    let before = with(play.character(who)?, &faction);
    let after = (before + by).clamp(0, limits::HIT_POINTS);
    if after == before {
        play.tell(who, &format!("stays at {after} renown with {}", faction.name));
        return Ok(0);
    }
    let renown = &mut play.character_mut(who)?.story.renown;
    renown.retain(|(name, _)| *name != faction.name);
    renown.push((faction.name.clone(), after));
    let new_rank = rank(&faction, after).filter(|&title| Some(title) != rank(&faction, before));
    let rank = new_rank.map_or(String::new(), |title| format!(", and the rank of {title}"));
    play.tell(who, &format!("has {after} renown with {}{rank}", faction.name));
    Ok(after - before)
}

pub struct ChangeRenown {
    pub who: Vec<Id>,
    pub faction: String,
    pub by: i32,
}

impl Command for ChangeRenown {
    fn run(&self, play: &mut Play) -> Step<String> {
        if self.who.is_empty() {
            return refuse("Choose whose renown changes.");
        }
        let moved = self.who.iter().map(|&who| change(play, who, &self.faction, self.by));
        let most = moved.collect::<Step<Vec<i32>>>()?.into_iter().max_by_key(|by| by.abs());
        Ok(format!(
            "Renown {} with {}",
            crate::text::words::signed(most.unwrap_or(0)),
            self.faction
        ))
    }
}

/// Adds a faction, changes the one called `named`, or without `faction` deletes it.
pub struct SaveFaction {
    pub named: String,
    pub faction: Option<Faction>,
}

impl Command for SaveFaction {
    fn audience(&self) -> Audience {
        Audience::Dm
    }

    fn run(&self, play: &mut Play) -> Step<String> {
        let campaign = &mut *play.world;
        let index = campaign
            .factions
            .iter()
            .position(|it| it.name == self.named)
            .unwrap_or(campaign.factions.len());
        if let Some(old) = campaign.factions.get(index).filter(|_| self.faction.is_none()) {
            let renown = campaign.characters.iter().map(|it| (it.id, with(it, old)));
            campaign.discard(Removed::Faction(old.clone(), renown.filter(|it| it.1 > 0).collect()));
        }
        campaign.factions.retain(|it| it.name != self.named);
        for renown in campaign.characters.iter_mut().map(|character| &mut character.story.renown) {
            renown.retain_mut(|(name, _)| {
                *name != self.named
                    || self.faction.as_ref().map(|faction| name.clone_from(&faction.name)).is_some()
            });
        }
        let Some(faction) = &self.faction else { return Ok(format!("Deleted {}", self.named)) };
        if campaign.factions.iter().any(|other| same_word(&other.name, &faction.name)) {
            return refuse(format!("There is already a faction called {}.", faction.name));
        }
        campaign.factions.insert(index, faction.clone());
        Ok(format!("Saved {}", faction.name))
    }
}
