//! What is prepared, in one order: scenes, people, fights, challenges, traps and loot.

use crate::campaign::Campaign;
use crate::campaign::adventure::{Part, PartKind};
use crate::campaign::challenge::{Challenge, Stakes};
use crate::campaign::fight::Prepared;
use crate::campaign::removed::Removed;
use crate::engine::{Command, Play, Step, overrule, refuse, take};
use crate::game::{PlannedId, find, put};
use crate::rules::combat::area::Area;
use crate::rules::gear::stash;
use crate::text::keyed::Keyed;
use serde::{Deserialize, Serialize};
use std::rc::Rc;

/// One thing in the running order, as it was prepared.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Piece {
    Part(Part),
    Fight(Prepared),
    Challenge(PlannedId, Stakes),
}

impl Piece {
    pub fn id(&self) -> PlannedId {
        match self {
            Self::Part(part) => part.id,
            Self::Fight(fight) => fight.id.as_planned(),
            Self::Challenge(id, _) => *id,
        }
    }

    pub fn name(&self) -> &str {
        match self {
            Self::Part(part) => &part.name,
            Self::Fight(fight) => &fight.scene.name,
            Self::Challenge(_, stakes) => &stakes.name,
        }
    }

    pub fn kind(&self) -> &'static str {
        match self {
            Self::Part(part) => part.kind.label(),
            Self::Fight(_) => "Fight",
            Self::Challenge(..) => "Skill challenge",
        }
    }

    pub fn find(campaign: &Campaign, id: PlannedId) -> Option<Self> {
        let part = find(&campaign.parts, id).cloned().map(Self::Part);
        let fight = || find(&campaign.prepared, id.as_prepared()).cloned().map(Self::Fight);
        let challenge = || campaign.challenge(id.as_challenge()).map(|it| it.stakes.clone());
        part.or_else(fight).or_else(|| Some(Self::Challenge(id, challenge()?)))
    }
}

/// With whether each has been played. Whatever the DM has not placed comes last.
pub fn running_order(campaign: &Campaign) -> Vec<(PlannedId, bool)> {
    let mut unplaced = Vec::from_iter(campaign.parts.iter().map(|it| it.id));
    unplaced.extend(campaign.prepared.iter().map(|it| it.id.as_planned()));
    unplaced.extend(campaign.challenges.iter().map(|it| it.id.as_planned()));
    let mut order = campaign.running_order.clone();
    order.retain(|(id, _)| unplaced.extract_if(.., |it| it == id).count() > 0);
    order.extend(unplaced.into_iter().map(|id| (id, false)));
    order
}

/// The first that is still to play after the last that was played, or else any that was passed over.
pub fn up_next(campaign: &Campaign) -> Option<Piece> {
    let order = running_order(campaign);
    let after = order.iter().rposition(|it| it.1).map_or(0, |at| at + 1);
    Piece::find(campaign, order.get(after).or(order.iter().find(|it| !it.1))?.0)
}

pub fn is_played(campaign: &Campaign, id: PlannedId) -> bool {
    campaign.running_order.contains(&(id, true))
}

pub fn tick(play: &mut Play, id: PlannedId, is_played: bool) {
    let mut order = running_order(&play.world);
    order.iter_mut().filter(|it| it.0 == id).for_each(|it| it.1 = is_played);
    play.world.running_order = order;
}

const GONE: &str = "That is no longer in the running order.";

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum OrderChange {
    Earlier,
    Later,
    Tick,
}

#[derive(Serialize, Deserialize)]
pub struct ChangeRunningOrder {
    pub id: PlannedId,
    pub change: OrderChange,
}

impl Command for ChangeRunningOrder {
    fn run(&self, play: &mut Play) -> Step<String> {
        play.is_dm_only = true;
        let mut order = running_order(&play.world);
        let Some(index) = order.iter().position(|it| it.0 == self.id) else { return refuse(GONE) };
        let last = order.len() - 1;
        match self.change {
            OrderChange::Earlier => order.swap(index, index.saturating_sub(1)),
            OrderChange::Later => order.swap(index, last.min(index + 1)),
            OrderChange::Tick => order[index].1 ^= true,
        }
        play.world.running_order = order;
        Ok("Changed the running order".into())
    }
}

/// Changes the one with its id, or else adds it at the end. Its loot is changed by `AddLoot`.
#[derive(Serialize, Deserialize)]
pub struct SavePart {
    pub part: Part,
}

impl Command for SavePart {
    fn run(&self, play: &mut Play) -> Step<String> {
        play.is_dm_only = true;
        let id = play.id_or_new(self.part.id);
        play.world.running_order = running_order(&play.world);
        put(Rc::make_mut(&mut play.world.parts), Part { id, ..self.part.clone() });
        play.world.running_order = running_order(&play.world);
        Ok(format!("Prepared “{}”", self.part.name))
    }
}

#[derive(Serialize, Deserialize)]
pub struct DeletePart {
    pub id: PlannedId,
}

impl Command for DeletePart {
    fn run(&self, play: &mut Play) -> Step<String> {
        play.is_dm_only = true;
        let part = take(Rc::make_mut(&mut play.world.parts), self.id)?;
        let title = format!("Deleted “{}”", part.name);
        play.discard(Removed::Part(part));
        Ok(title)
    }
}

/// Puts a part in the journal as the players met it, and ticks it off.
#[derive(Serialize, Deserialize)]
pub struct PlayPart {
    pub id: PlannedId,
    /// For a trap that goes off.
    pub sprung: Option<Area>,
}

impl Command for PlayPart {
    fn run(&self, play: &mut Play) -> Step<String> {
        let Some(part) = find(&play.world.parts, self.id).cloned() else { return refuse(GONE) };
        let (name, has_loot) = (&part.name, !part.loot.items.is_empty());
        let is_again = has_loot && is_played(&play.world, part.id);
        overrule(play, is_again.then(|| format!("“{name}” has been handed out already.")))?;

        play.is_a_record = true;
        tick(play, part.id, true);
        if !part.aloud.is_empty() && (part.kind != PartKind::Trap || self.sprung.is_some()) {
            play.read_aloud(part.aloud.clone());
        }
        let (title, highlight) = match (&self.sprung, part.kind) {
            (Some(area), _) => {
                let outcome = area.strike(play, name)?;
                (format!("{name}: {outcome}"), format!("The party was caught by “{name}”."))
            }
            (None, PartKind::Trap) => {
                (format!("Got past “{name}”"), format!("The party got past “{name}”."))
            }
            (None, PartKind::Person) => (format!("Met {name}"), format!("The party met {name}.")),
            (None, PartKind::Loot) if has_loot => {
                let found = stash::add(Rc::make_mut(&mut play.world.stash), &part.loot);
                play.say(format!("Into the stash: {found}."));
                (name.clone(), format!("The party found {found}."))
            }
            (None, PartKind::Scene | PartKind::Loot) => {
                (name.clone(), crate::text::words::sentence(name))
            }
        };
        play.highlight(highlight);
        Ok(title)
    }
}

#[derive(Serialize, Deserialize)]
pub struct NameAdventure {
    pub title: String,
}

impl Command for NameAdventure {
    fn run(&self, play: &mut Play) -> Step<String> {
        play.is_dm_only = true;
        play.world.adventure = self.title.clone();
        Ok("Named the adventure".into())
    }
}

/// All that is prepared, with nothing of how it was played.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Adventure {
    pub title: String,
    pub pieces: Vec<Piece>,
}

impl Adventure {
    pub fn of(campaign: &Campaign) -> Self {
        let pieces =
            running_order(campaign).into_iter().filter_map(|it| Piece::find(campaign, it.0));
        Self { title: campaign.adventure.clone(), pieces: pieces.collect() }
    }
}

/// It goes after whatever is prepared. A piece that is there already is updated where it stands.
#[derive(Serialize, Deserialize)]
pub struct AddAdventure {
    pub adventure: Adventure,
}

impl Command for AddAdventure {
    fn run(&self, play: &mut Play) -> Step<String> {
        play.is_dm_only = true;
        let Adventure { title, pieces } = &self.adventure;
        for piece in pieces.iter().cloned() {
            let campaign = &mut *play.world;
            campaign.running_order = running_order(campaign);
            if Piece::find(campaign, piece.id()).as_ref() == Some(&piece) {
                continue;
            }
            let replaced = match piece {
                Piece::Part(part) => {
                    put(Rc::make_mut(&mut campaign.parts), part).map(Removed::Part)
                }
                Piece::Fight(fight) => {
                    put(Rc::make_mut(&mut campaign.prepared), fight).map(Removed::Fight)
                }
                Piece::Challenge(id, stakes) => {
                    let challenge = Challenge::new(id.as_challenge(), stakes);
                    put(&mut campaign.challenges, challenge).map(Removed::Challenge)
                }
            };
            if let Some(old) = replaced {
                play.say(format!("Your “{}” is now among the removed things.", old.label().0));
                play.discard(old);
            }
        }
        play.world.running_order = running_order(&play.world);
        if !title.is_empty() {
            play.world.adventure = title.clone();
        }
        Ok(if title.is_empty() {
            "Added an adventure".into()
        } else {
            format!("Added “{title}”")
        })
    }
}
