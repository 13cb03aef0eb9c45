//! Ending a fight: by playing it out, by cutting it short, or by narrating one that is lopsided.

use super::{features, maneuvers, milestones, setup, turns};
use crate::campaign::Character;
use crate::campaign::fight::Fight;
use crate::campaign::inventory::Item;
use crate::campaign::status::Status;
use crate::engine::{
    Chapter, Command, Play, Rule, Severity, Step, World, conditions, durations, overrule, stats,
    statuses,
};
use crate::game::language::ModifierKind;
use crate::game::{Condition, CreatureId, Weight};
use crate::rulebook::Preset::{self, Broken, Everything};
use crate::rulebook::{Setting, number, switch};
use crate::rules::health::dying;
use crate::rules::party::advancement::share_xp;
use crate::rules::party::adventure;
use crate::text::keyed::Keyed;
use crate::{keyed, passages};
use serde::{Deserialize, Serialize};
use std::rc::Rc;

const TABLES: &[Preset] = &[Broken, Everything];
static SHORT: Setting = switch("short-fights", "Short fights", TABLES);
static ROUNDS: Setting = number("short-fights.rounds", "Rounds before the nudge", 3).between(1, 20);
static LOPSIDED: Setting = switch("lopsided-fights", "Narrating lopsided fights", TABLES);
static LEAD: Setting = number("lopsided-fights.lead", "Lead in Hit Dice", 8);

pub static SHORT_RULE: Rule = Rule {
    id: "short-fights",
    name: "Short fights",
    chapter: Chapter::Combat,
    tool: Some("encounter"),
    switch: Some(&SHORT),
    settings: &[&ROUNDS],
    passages: passages! {
        text "After about {short-fights.rounds} rounds, wrap the fight up unless the whole table \
            wants more. The party may withdraw, often on a roll; the foes may have lost more; one \
            side may be plainly ahead; or something new may happen.",
        ruling "It is rounds that are counted[: the rule says turns, but then most of the table \
            would never act].",
    },
    ..Rule::BASE
};

pub static LOPSIDED_RULE: Rule = Rule {
    id: "lopsided-fights",
    name: "Lopsided fights",
    chapter: Chapter::Combat,
    tool: Some("encounter"),
    switch: Some(&LOPSIDED),
    settings: &[&LEAD],
    passages: passages! {
        text "A side that leads by {lopsided-fights.lead} Hit Dice in all may skip the fight and \
            tell how it goes. The monsters may too.",
        ruling "It is only ever an offer, since Hit Dice measure danger poorly: four fifth-level \
            characters could wave away a troll.",
    },
    ..Rule::BASE
};

/// The party with its allies, or their foes, the dead included.
fn side<'a>(world: &'a World, fight: &Fight, foes: bool) -> Vec<&'a Character> {
    let members = fight.members().into_iter().filter_map(|who| world.character(who));
    members.filter(|creature| creature.is_foe() == foes && !creature.sitting_out).collect()
}

/// By how many Hit Dice the party leads, or below zero trails, if that is enough to narrate.
pub fn lopsided(world: &World, fight: &Fight) -> Option<i32> {
    let [party, foes] = [false, true].map(|foes| {
        side(world, fight, foes)
            .iter()
            .filter(|it| !it.dead)
            .map(|it| it.profile.level())
            .sum::<i32>()
    });
    let book = &world.rulebook;
    let is_offered = book.is_on(&LOPSIDED)
        && world.party().all(Character::has_a_known_level)
        && !fight.is_running()
        && party > 0
        && foes > 0;
    Some(party - foes).filter(|lead| is_offered && lead.abs() >= book.number(&LEAD))
}

pub fn is_dragging(world: &World, fight: &Fight) -> bool {
    let book = &world.rulebook;
    book.is_on(&SHORT) && fight.round > book.number(&ROUNDS) && !fight.fights_on
}

pub fn is_won(world: &World, fight: &Fight) -> bool {
    let foes = side(world, fight, true);
    !foes.is_empty() && foes.iter().all(|foe| is_beaten(world, foe))
}

/// Dead, fled, or like a troll at 0 HP down without being dead.
pub fn is_beaten(world: &World, monster: &Character) -> bool {
    monster.dead || monster.hp == 0 || flees(world, monster)
}

pub fn flees(world: &World, creature: &Character) -> bool {
    world.source_of(creature, ModifierKind::Flees).is_some()
}

/// The percentage of its HP that the party is missing, and then its foes.
pub fn losses(world: &World, fight: &Fight) -> [i32; 2] {
    [false, true].map(|foes| {
        let mut side = side(world, fight, foes);
        side.retain(|it| it.is_tracked());
        let most: i32 = side.iter().map(|it| stats::max_hp(world, it).value).sum();
        (most - side.iter().map(|it| it.hp).sum::<i32>()) * 100 / most.max(1)
    })
}

/// The party's budget, if all their levels are known. Those who sit out or are dead do not count.
pub fn budget(world: &World) -> Option<crate::content::budget::Budget> {
    world.party().next().filter(|_| world.party().all(Character::has_a_known_level))?;
    Some(crate::content::budget::Budget::of(world.party().map(|it| it.profile.level())))
}

/// For the foes that are beaten, or for all of them.
pub fn xp(world: &World, fight: &Fight, all: bool) -> i32 {
    let beaten = fight.monsters.iter().filter(|it| it.is_foe() && (all || is_beaten(world, it)));
    beaten
        .flat_map(|it| &it.monster)
        .fold(fight.banked_xp, |xp, monster| monster.xp.saturating_add(xp))
}

#[derive(Serialize, Deserialize)]
pub struct FightOn;

impl Command for FightOn {
    fn run(&self, play: &mut Play) -> Step<String> {
        play.fight()?.fights_on = true;
        Ok("The table fights on".into())
    }
}

keyed! {
    pub enum Conclusion {
        Fought = "fought" "Fought out",
        Withdrew = "withdrew" "The party withdraws",
        Routed = "routed" "The foes have lost more",
        Foregone = "foregone" "One side is plainly ahead",
        Interrupted = "interrupted" "Something new happens",
        Narrated = "narrated" "Narrated",
    }
}

impl Conclusion {
    /// A win earns the XP of every foe, and not only of the dead.
    pub fn is_a_win(self, world: &World, fight: &Fight) -> bool {
        match self {
            Self::Narrated => lopsided(world, fight) > Some(0),
            Self::Foregone => matches!(losses(world, fight), [party, foes] if foes > party),
            _ => self == Self::Routed,
        }
    }
}

/// No grapple outlasts the fight. Whatever else would go on unnoticed is named.
fn walk_away(play: &mut Play, who: CreatureId) -> Step {
    conditions::set(play, who, Condition::Grappled, false)?;
    let character = play.character(who)?;
    let is_endless = |it: &&Status| durations::remaining(&play.world, who, it).is_empty();
    let endless = character.statuses.iter().filter(is_endless);
    let mut states: Vec<String> =
        endless.filter_map(|it| statuses::state(&play.world, &it.kind)).collect();
    if dying::is_dying(&play.world, character) {
        states.insert(0, "dying".into());
    }
    states.extend(character.breath.map(|_| "without air".into()));
    if !states.is_empty() {
        play.tell_as(
            Severity::Harm,
            who,
            &format!("is still {}", crate::text::words::list(&states)),
        );
    }
    Ok(())
}

/// "The party fought Skeleton ×3 and Ghoul."
fn gist(fight: &Fight, conclusion: Conclusion) -> String {
    let mut kinds: Vec<(&str, i32)> = Vec::new();
    let seen = fight.monsters.iter().filter(|it| it.is_foe() && !it.is_hidden());
    for name in seen.map(super::monsters::unnumbered) {
        match kinds.iter_mut().find(|it| it.0 == name) {
            Some(kind) => kind.1 += 1,
            None => kinds.push((name, 1)),
        }
    }
    let counted = |&(name, count): &(&str, i32)| Item::new(name, count, Weight::ZERO).counted();
    let foes = crate::text::words::list(&Vec::from_iter(kinds.iter().map(counted)));
    let verb = if conclusion == Conclusion::Withdrew { "withdrew from" } else { "fought" };
    if foes.is_empty() {
        format!("The party {verb} its foes.")
    } else {
        format!("The party {verb} {foes}.")
    }
}

#[derive(Serialize, Deserialize)]
pub struct EndFight {
    pub conclusion: Conclusion,
    pub xp: i32,
}

impl Command for EndFight {
    fn run(&self, play: &mut Play) -> Step<String> {
        let was_running = play.fight()?.is_running();
        let waiting = play.fight()?.prompts.first().cloned();
        let waiting = waiting.map(|prompt| features::prompt_title(&play.world, &prompt));
        overrule(play, waiting.map(|title| format!("“{title}” has not been settled.")))?;
        maneuvers::gather_weapons(play, self.conclusion != Conclusion::Withdrew)?;
        if was_running {
            turns::pass_round(play)?;
        }
        let (fighters, loot) = (play.fight()?.members(), play.fight()?.scene.loot.clone());
        if !loot.items.is_empty() && self.conclusion != Conclusion::Withdrew {
            let found = crate::rules::gear::stash::add(Rc::make_mut(&mut play.world.stash), &loot);
            play.say(format!("Into the stash: {found}."));
        }
        let fight = play.fight()?.clone();
        fight.from.iter().for_each(|id| adventure::tick(play, id.as_planned(), true));
        play.highlight(gist(&fight, self.conclusion));
        let name = setup::clear(play)?;
        for who in play.world.party_ids().into_iter().filter(|who| fighters.contains(who)) {
            walk_away(play, who)?;
        }
        if self.xp > 0 {
            share_xp(play, self.xp)?;
        }
        let is_narrated = self.conclusion == Conclusion::Narrated;
        let counts =
            if is_narrated { play.book().is_on(&milestones::NARRATED_COUNTS) } else { was_running };
        if counts {
            milestones::count_encounter(play);
        }
        Ok(match self.conclusion {
            Conclusion::Fought => format!("“{name}” ends"),
            other => format!("“{name}” ends: {}", other.label().to_ascii_lowercase()),
        })
    }
}
