//! Disarming, shoving aside and tumbling.

use super::attack::Strike;
use super::contest::{Contest, Side};
use crate::campaign::Character;
use crate::campaign::fight::Spent;
use crate::campaign::inventory::{Item, ItemKind};
use crate::engine::d20::{D20, Edge};
use crate::engine::{Chapter, Command, Play, Rule, Severity, Step, World, conditions, refuse};
use crate::game::{Ability, Change, CreatureId, Effect, ItemId, Scope, Skill, Test, include};
use crate::passages;
use crate::rulebook::Preset::{self, Consequences, Everything};
use crate::rulebook::{Rulebook, Setting, alternative, switch};
use crate::rules::gear::handling::{Handle, Handling};
use crate::rules::gear::weapons;
use crate::text::keyed::Keyed;
use serde::{Deserialize, Serialize};

const TABLES: &[Preset] = &[Consequences, Everything];
static DISARM: Setting = switch("disarm", "Disarming", TABLES);
static SHOVE_ASIDE: Setting = switch("shove-aside", "Shoving aside", TABLES);
static TUMBLE: Setting = switch("tumble", "Tumbling", TABLES);
static CHALLENGER_WINS_TIES: Setting =
    alternative("contests.ties", "In a contest, whoever tries something wins a tie");

pub static DISARM_RULE: Rule = Rule {
    id: "disarm",
    name: "Disarm",
    chapter: Chapter::Combat,
    tool: Some("encounter"),
    switch: Some(&DISARM),
    passages: passages! {
        text "Roll a weapon attack against the target's Athletics or Acrobatics. Beat it, and what \
            they hold falls to the ground, with no harm done. A two-handed grip puts the attack at \
            disadvantage. The larger creature of the two gives the defense advantage or \
            disadvantage, in its own favor.",
        ruling "It replaces one attack. A natural 20 is just a high roll.",
        ruling "As in any contest, a tie changes nothing.".unless(&CHALLENGER_WINS_TIES),
    },
    ..Rule::BASE
};

pub static SHOVE_RULE: Rule = Rule {
    id: "shove-aside",
    name: "Shove aside",
    chapter: Chapter::Combat,
    tool: Some("encounter"),
    switch: Some(&SHOVE_ASIDE),
    passages: passages! {
        text "A shove can move its target 5 feet sideways, to another square in reach. The target \
            can be one size larger at most. It takes the place of one attack.",
        text "The shover's Athletics is at disadvantage, and must beat the target's Athletics or \
            Acrobatics.".when(Rulebook::is_2014),
        ruling "The target resists with a Strength or Dexterity save, at advantage[, since the \
            2024 shove has no check to put at disadvantage]. The DC is 8 plus the shover's \
            Strength modifier and proficiency bonus.".essential().when(Rulebook::is_2024),
    },
    ..Rule::BASE
};

pub static TUMBLE_RULE: Rule = Rule {
    id: "tumble",
    name: "Tumble",
    chapter: Chapter::Combat,
    tool: Some("encounter"),
    switch: Some(&TUMBLE),
    passages: passages! {
        text "For an action or a bonus action, beat a foe's Acrobatics with your own to pass \
            through its space once this turn.",
        ruling "A loss costs the action but no movement. The space is difficult terrain, and \
            leaving the foe's reach provokes an opportunity attack as usual.",
    },
    ..Rule::BASE
};

/// Whichever of `tests` gives the creature the better odds. The helpless cannot resist.
fn best_of(world: &World, creature: &Character, tests: &[Test], edge: Option<Effect>) -> Side {
    let side = |test: &Test| {
        let mut roll = D20::of(world, creature, test);
        roll.terms.extend(edge.clone());
        if !conditions::can_act(world, creature) && !Scope::Saves.covers(test) {
            roll.terms.push(Effect::new("incapacitated", Change::Fails(Scope::Everything)));
        }
        Side { who: creature.id, test: test.name(), roll }
    };
    let strength = |side: &Side| (-10..40).map(|dc| side.roll.chance(dc)).sum::<f64>();
    let (first, last) = (side(&tests[0]), side(&tests[tests.len() - 1]));
    if strength(&last) > strength(&first) { last } else { first }
}

const ATHLETICS: Test = Test::Skill(Skill::Athletics);
const ACROBATICS: Test = Test::Skill(Skill::Acrobatics);

/// What could be in their hands.
pub fn held(creature: &Character) -> Vec<&Item> {
    let in_hand = |item: &&Item| {
        use ItemKind::*;
        !item.dropped && (weapons::is_weapon(item) || matches!(item.kind, Focus | HolySymbol))
    };
    creature.inventory.contents(None).filter(in_hand).collect()
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Disarm {
    pub strike: Strike,
    /// Without one, it is something that the app does not track.
    pub item: Option<ItemId>,
    pub two_handed: bool,
}

impl Disarm {
    pub fn contest(&self, world: &World, attacker: &Character, target: &Character) -> Contest {
        let mut roll = D20 {
            naturals_decide: false,
            to_hit: false,
            ..self.strike.d20(world, attacker, Some(target))
        };
        roll.terms
            .extend(Edge::Disadvantage.effect("a two-handed grip").filter(|_| self.two_handed));
        let edge = match target.profile.size.cmp(&attacker.profile.size) {
            std::cmp::Ordering::Greater => Edge::Advantage.effect("larger"),
            std::cmp::Ordering::Less => Edge::Disadvantage.effect("smaller"),
            std::cmp::Ordering::Equal => None,
        };
        Contest {
            ties_win: world.rulebook.is_on(&CHALLENGER_WINS_TIES),
            challenger: Side {
                who: attacker.id,
                test: format!("{} to disarm", self.strike.attack.name),
                roll,
            },
            defender: best_of(world, target, &[ATHLETICS, ACROBATICS], edge),
        }
    }
}

impl Command for Disarm {
    fn run(&self, play: &mut Play) -> Step<String> {
        play.acts(self.strike.attacker)?;
        play.spend(self.strike.attacker, Spent::Attack)?;
        let Strike { attacker, target, .. } = self.strike;
        self.strike.check_weapon(play)?;
        let contest = self.contest(&play.world, play.living(attacker)?, play.living(target)?);
        play.emit(attacker, crate::engine::Event::Attacked);
        let won = contest.play(play)?;
        if let Some(item) = self.item.filter(|_| won) {
            let lot = play.character(target)?.inventory.item(item).map(Item::lot);
            if let Some(fight) = &mut play.world.fight {
                lot.into_iter()
                    .for_each(|it| _ = include(&mut fight.knocked_away, (target, it), true));
            }
            let dropped = Handle { who: target, item, handling: Handling::Drop(1) }.run(play)?;
            play.say(dropped + ".");
        }
        Ok(format!(
            "{} {} {}",
            play.name(attacker),
            if won { "disarms" } else { "fails to disarm" },
            play.name(target)
        ))
    }
}

/// As a fight ends, the party picks up what was knocked away, unless it has left the field.
pub fn gather_weapons(play: &mut Play, holds_the_field: bool) -> Step {
    for (who, lot) in std::mem::take(&mut play.fight()?.knocked_away) {
        let owner = play.world.party().find(|character| character.id == who);
        let mut items = owner.into_iter().flat_map(|owner| &owner.inventory.items);
        let Some(Item { id: item, name, .. }) =
            items.find(|it| it.dropped && it.lot() == lot).cloned()
        else {
            continue;
        };
        if holds_the_field {
            let title = Handle { who, item, handling: Handling::PickUp }.run(play)?;
            play.say(title + ".");
        } else {
            play.tell_as(Severity::Harm, who, &format!("leaves their {name} behind"));
        }
    }
    Ok(())
}

/// How a shove is decided.
pub enum Shoving {
    Contest(Contest),
    Save(Side, i32),
}

impl Shoving {
    pub fn of(world: &World, shover: &Character, target: &Character) -> Self {
        if world.rulebook.is_2024() {
            let saves = [Ability::Strength, Ability::Dexterity].map(Test::Save);
            let dc = 8 + shover.profile.modifier(Ability::Strength) + shover.proficiency();
            return Self::Save(
                best_of(world, target, &saves, Edge::Advantage.effect("shoved sideways")),
                dc,
            );
        }
        Self::Contest(Contest {
            ties_win: world.rulebook.is_on(&CHALLENGER_WINS_TIES),
            challenger: best_of(
                world,
                shover,
                &[ATHLETICS],
                Edge::Disadvantage.effect("shoving sideways"),
            ),
            defender: best_of(world, target, &[ATHLETICS, ACROBATICS], None),
        })
    }

    pub fn chance(&self) -> f64 {
        match self {
            Self::Contest(contest) => contest.chance(),
            Self::Save(side, dc) => 1.0 - side.roll.chance(*dc),
        }
    }
}

pub fn is_too_big_to_shove(shover: &Character, target: &Character) -> bool {
    target.profile.size.index() > shover.profile.size.index() + 1
}

/// The shover, and the target.
#[derive(Serialize, Deserialize)]
pub struct ShoveAside {
    pub who: CreatureId,
    pub target: CreatureId,
}

impl Command for ShoveAside {
    fn run(&self, play: &mut Play) -> Step<String> {
        play.acts(self.who)?;
        let (shover, target) = (play.living(self.who)?, play.living(self.target)?);
        let (name, other) = (shover.name().to_string(), target.name().to_string());
        if is_too_big_to_shove(shover, target) {
            return refuse(format!("{other} is too big for {name} to shove."));
        }
        let shoving = Shoving::of(&play.world, shover, target);
        play.spend(self.who, Spent::Attack)?;
        let moved = match shoving {
            Shoving::Contest(contest) => contest.play(play)?,
            Shoving::Save(Side { who, test, roll }, dc) => {
                !play.roll_for(who, &format!("{other}: {test}"), roll, Some(dc))?.passed
            }
        };
        Ok(format!("{name} {} {other} aside", if moved { "shoves" } else { "fails to shove" }))
    }
}

pub fn tumbling(world: &World, tumbler: &Character, foe: &Character) -> Contest {
    let side = |creature| best_of(world, creature, &[ACROBATICS], None);
    Contest {
        ties_win: world.rulebook.is_on(&CHALLENGER_WINS_TIES),
        challenger: side(tumbler),
        defender: side(foe),
    }
}

/// The tumbler, and the foe in the way.
#[derive(Serialize, Deserialize)]
pub struct Tumble {
    pub who: CreatureId,
    pub target: CreatureId,
    pub is_bonus_action: bool,
}

impl Command for Tumble {
    fn run(&self, play: &mut Play) -> Step<String> {
        play.acts(self.who)?;
        let (spent, time) = match self.is_bonus_action {
            true => (Spent::BonusAction, "bonus action"),
            false => (Spent::Action, "action"),
        };
        play.spend(self.who, spent)?;
        let through =
            tumbling(&play.world, play.living(self.who)?, play.living(self.target)?).play(play)?;
        match through {
            true => {
                play.tell(self.target, "still gets an opportunity attack when they leave its reach")
            }
            false => play.tell(self.who, &format!("loses the {time}, but no movement")),
        }
        let verb = if through { "tumbles" } else { "fails to tumble" };
        Ok(format!("{} {verb} past {}", play.name(self.who), play.name(self.target)))
    }
}
