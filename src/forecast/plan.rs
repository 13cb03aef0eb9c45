//! What a forecast is asked to play, and getting that ready.

use super::cast::Cast;
use crate::campaign::Campaign;
use crate::campaign::fight::{Foes, Prepared};
use crate::engine::{Answers, Command, Halt, Step, World, apply};
use crate::game::bounds::{Verdict, at_most, between};
use crate::game::{ClassKind, PreparedId, Seconds, include};
use crate::keyed;
use crate::rulebook::Rulebook;
use crate::rules::combat::initiative::Begin;
use crate::rules::combat::peace_bonds::TieWeapons;
use crate::rules::combat::prepared::{DiscardFight, SetUpPrepared};
use crate::rules::party::prep::NextTable;
use crate::rules::party::ready::{self, AddReady, Wish};
use crate::rules::party::sample::AddSampleParty;
use crate::text::keyed::Keyed;
use crate::text::ordering::OrderBy;
use serde::{Deserialize, Serialize};
use std::rc::Rc;

pub const MOST_RUNS: i32 = 100_000;
/// In one fight.
pub const MOST_COMBATANTS: usize = 40;
pub const MOST_FIGHTS: usize = 8;
const SAMPLE_PARTY: usize = 4;
/// Comes before the name of something that the app runs only in part.
pub const PART_OF: &str = "part of ";

keyed! {
    pub enum Aiming {
        Spread = "spread" "Spread out",
        Focused = "focused" "On one at a time",
    }

    pub enum Wits {
        Sharp = "sharp" "Sharp",
        Plain = "plain" "Plain",
    }

    /// Of what the characters have as a fight begins. Monsters hold nothing back.
    pub enum Spending {
        Freely = "freely" "Freely",
        Half = "half" "Up to half",
        Never = "never" "Never",
    }

    /// The party takes the longest rest that fits in it.
    pub enum Pause {
        Hour = "hour" "An hour",
        None = "none" "No time",
        Minutes = "minutes" "Ten minutes",
        Night = "night" "A night",
        Week = "week" "A week",
    }
}

impl Pause {
    pub fn span(self) -> Seconds {
        match self {
            Self::None => Seconds::ZERO,
            Self::Minutes => Seconds::MINUTE * 10,
            Self::Hour => Seconds::HOUR,
            Self::Night => Seconds::HOUR * 8,
            Self::Week => Seconds::DAY * 7,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Tactics {
    pub wits: Wits,
    pub foes_wits: Wits,
    pub party: Aiming,
    pub foes: Aiming,
    /// How many an area or an aura catches.
    pub catches: usize,
    pub spending: Spending,
    pub pause: Pause,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Plan {
    /// Without any characters, the sample party fights.
    pub campaign: Rc<Campaign>,
    /// A second rulebook, played on the same seeds.
    pub rival: Option<Rulebook>,
    /// Ready characters, by class and level, who fight in the party's place.
    pub party: Vec<(ClassKind, i32)>,
    /// Monsters that do.
    pub side: Vec<Foes>,
    pub fights: Vec<Prepared>,
    /// The party begins whole, and not as it is now.
    pub is_rested: bool,
    pub tactics: Tactics,
    pub runs: i32,
    pub seed: i32,
}

impl Plan {
    pub fn new(campaign: Rc<Campaign>, fights: Vec<Prepared>) -> Self {
        let (wits, foes_wits, foes, spending, pause) = Default::default();
        let tactics =
            Tactics { wits, foes_wits, party: Aiming::Focused, foes, catches: 2, spending, pause };
        Self {
            campaign,
            rival: None,
            party: Vec::new(),
            side: Vec::new(),
            fights,
            is_rested: true,
            tactics,
            runs: 1000,
            seed: 1,
        }
    }

    pub fn check(&self) -> Verdict {
        let number = |all: &[Foes]| all.iter().map(|it| it.count.max(0) as usize).sum::<usize>();
        let ours = match (number(&self.side), self.campaign.tracked().count()) {
            (0, _) if !self.party.is_empty() => self.party.len(),
            (0, 0) => SAMPLE_PARTY,
            (0, party) => party,
            (side, _) => side,
        };
        between("Runs", self.runs, 1, MOST_RUNS)?;
        at_most("fights in a forecast", self.fights.len(), MOST_FIGHTS)?;
        if self.fights.is_empty()
            || self.fights.iter().any(|it| !it.foes.iter().any(|it| it.monster.is_foe()))
        {
            return Err("Each fight needs a foe.".into());
        }
        if !self.side.is_empty() && !self.party.is_empty() {
            return Err("Put either ready characters or monsters in the party's place.".into());
        }
        if !self.side.is_empty() && self.fights.len() > 1 {
            return Err("Only the party can go through several fights.".into());
        }
        self.fights.iter().try_for_each(|it| {
            at_most("combatants in a forecast", ours + number(&it.foes), MOST_COMBATANTS)
        })
    }
}

fn no_ready_one(class: &str) -> String {
    format!("There is no ready character of the class “{class}”.")
}

/// From "Fighter 5, Cleric 5", in which a level may also come first.
pub fn read_party(typed: &str) -> Result<Vec<(ClassKind, i32)>, String> {
    let one = |item: &str| {
        let letters: String = item.chars().filter(|it| it.is_alphabetic()).collect();
        let name = letters.to_lowercase().replace("level", "");
        let class = ClassKind::read(&name)
            .filter(|&it| ready::has_one(it))
            .ok_or_else(|| no_ready_one(&letters))?;
        let mut numbers = item.split(|it: char| !it.is_ascii_digit()).filter(|it| !it.is_empty());
        match (numbers.next().and_then(|it| it.parse().ok()), numbers.next()) {
            (Some(level @ 1..=20), None) => Ok((class, level)),
            _ => Err(format!("Give {0} one level from 1 to 20, as in “{0} 5”.", class.label())),
        }
    };
    typed.split([',', ';', '+']).filter(|it| !it.trim().is_empty()).map(one).collect()
}

/// A plan under one rulebook.
pub struct Course {
    /// With the first fight on the table, and the others prepared.
    pub start: World,
    /// For each fight.
    pub casts: Vec<Rc<Cast>>,
    pub tactics: Tactics,
}

fn after(world: &World, command: &dyn Command) -> Step<World> {
    // New creatures draw their ids from the seed, so no two steps that add any may share one.
    let mut answers = Answers::new(!(world.creatures().count() as u64));
    answers.roll_the_rest();
    Ok(apply(world, command, &mut answers)?.world)
}

/// Those who fight, with nothing on the table.
fn mustered(plan: &Plan, book: &Rulebook) -> Step<World> {
    let mut world = crate::rules::world(plan.campaign.clone());
    (world.real_dice, world.is_player, world.rulebook) = (Vec::new(), false, book.clone());
    world.validate().map_err(Halt::Refused)?;
    if world.fight.is_some() {
        world = after(&world, &DiscardFight)?;
    }
    let party = Vec::from_iter(
        world.tracked().filter(|_| plan.side.is_empty() && plan.party.is_empty()).map(|it| it.id),
    );
    world.characters.retain(|it| party.contains(&it.id));
    world.timers.retain(|it| party.contains(&it.who));
    // Each run copies the campaign, and has no use for these.
    (world.handouts, world.challenges, world.dm_notes, world.parts) = Default::default();
    match party.is_empty() {
        true if plan.side.is_empty() && plan.party.is_empty() => after(&world, &AddSampleParty),
        true => plan.party.iter().try_fold(world, |world, &(class, level)| {
            let wish =
                Wish { class, level, name: class.label().into(), picks: Vec::new(), scores: None };
            let character = ready::build(&world, &wish)
                .ok_or_else(|| Halt::Refused(no_ready_one(class.label())))?;
            after(&world, &AddReady { character, edition: None })
        }),
        false if plan.is_rested => after(
            &after(&world, &TieWeapons { party, is_tied: false })?,
            &NextTable { keeps_characters: true },
        ),
        false => after(&world, &TieWeapons { party, is_tied: false }),
    }
}

impl Course {
    pub fn new(plan: &Plan, book: &Rulebook) -> Step<Self> {
        let (mut world, mut fights) = (mustered(plan, book)?, plan.fights.clone());
        for (fight, number) in fights.iter_mut().zip(1..) {
            (fight.id, fight.scene.loot) = (PreparedId::from_number(number), Rc::default());
            for mut allies in plan.side.iter().rev().cloned() {
                allies.monster.monster.iter_mut().for_each(|it| it.ally = true);
                fight.foes.insert(0, allies);
            }
        }
        world.prepared = fights.into();
        let mut casts: Vec<Rc<Cast>> = Vec::new();
        for fight in world.prepared.iter() {
            let begun = after(&after(&world, &SetUpPrepared { id: fight.id })?, &Begin::default())?;
            casts.push(Cast::of(&begun).into());
        }
        Ok(Self {
            start: after(&world, &SetUpPrepared { id: world.prepared[0].id })?,
            casts,
            tactics: plan.tactics,
        })
    }
}

/// What no run has used so far under any of the rulebooks, each with whose it is.
pub fn unused(courses: &[Course]) -> Vec<(String, String)> {
    let (mut used, mut unused) = (Vec::new(), Vec::new());
    for fighter in courses.iter().flat_map(|it| &it.casts).flat_map(|it| &it.starters) {
        for it in &fighter.abilities.all {
            let named = |name: String| (fighter.abilities.owner.clone(), name);
            include(
                if it.was_used.get() { &mut used } else { &mut unused },
                named(it.name.clone()),
                true,
            );
            if it.is_partial {
                include(&mut unused, named(format!("{PART_OF}{}", it.name)), true);
            }
        }
    }
    unused.retain(|it| !used.contains(it));
    let owners = Vec::from_iter(unused.iter().map(|it| it.0.clone()));
    unused.order_by(|it| owners.iter().position(|owner| *owner == it.0).map(|it| it as i32));
    let lairs = courses
        .iter()
        .take(1)
        .flat_map(|it| it.start.prepared.iter())
        .filter(|it| !it.scene.lair.is_empty());
    unused.extend(lairs.map(|it| (it.scene.name.clone(), "what you wrote of its lair".into())));
    unused
}
