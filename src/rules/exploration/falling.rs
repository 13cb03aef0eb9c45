//! Falling. The roll and the damage curve both come from one `Impact`.

use super::landing;
use crate::campaign::{Character, Roller};
use crate::dice::{Dice, Odds};
use crate::engine::d20::D20;
use crate::engine::hit_points::{self, Damage};
use crate::engine::{Chapter, Command, Play, Rule, Step, World, conditions, refuse};
use crate::game::language::{Details, Given, ModifierKind, When};
use crate::game::{Condition, CreatureId, DamageType, Feet, Skill, Test};
use crate::rulebook::Preset::{Everything, HardRoads};
use crate::rulebook::{Rounding, Rulebook, Setting, alternative, choice, number, switch};
use crate::{keyed, passages};
use serde::{Deserialize, Serialize};

keyed! {
    pub enum Falling {
        Standard = "standard" "Standard",
        Harsh = "harsh" "Harsh, with soft landings",
    }
}

pub static VARIANT: Setting =
    choice::<Falling>("falling", "Falling").set(&[HardRoads, Everything], Falling::Harsh as i32);

fn is_harsh(book: &Rulebook) -> bool {
    book.variant::<Falling>(&VARIANT) == Falling::Harsh
}

fn is_standard(book: &Rulebook) -> bool {
    !is_harsh(book)
}

static STEP: Setting = number("falling.step", "One die for each", 10).feet(1, 100);
static DIE: Setting = number("falling.die", "Sides of the die", 6).between(2, 20).when(is_standard);
static MOST_DICE: Setting =
    number("falling.most-dice", "Most dice", 20).between(1, 200).when(is_standard);
static HARSH_DIE: Setting =
    number("falling.harsh.die", "Sides of the die", 8).between(2, 20).when(is_harsh);
static HARSH_MOST_DICE: Setting =
    number("falling.harsh.most-dice", "Most dice", 50).between(1, 200).when(is_harsh);
static SOFT_DIE: Setting =
    number("falling.harsh.soft-die", "Sides of the die on a soft landing", 6)
        .between(2, 20)
        .when(is_harsh);
static SOFT_HEIGHT: Setting =
    number("falling.harsh.soft-height", "Highest soft landing", 50).feet(0, 2000).when(is_harsh);
static FLAT: Setting =
    switch("falling.harsh.flat", "The longest falls deal flat damage", &[]).when(is_harsh);
static FLAT_DAMAGE: Setting = number("falling.harsh.flat-damage", "Flat damage", 250)
    .between(1, 2000)
    .when(|book| is_harsh(book) && book.is_on(&FLAT));
static HALVING_DC: Setting = number("falling.dc", "DC to halve the damage", 15)
    .between(1, 40)
    .when(|book| is_harsh(book) || book.is_2024());
static RATE: Setting = number("falling.rate", "Fall in one round", 500).feet(10, 5000);

/// Feather Fall lasts ten rounds, at 60 ft each.
const FEATHER_RATE: i64 = 60;
const FEATHER_REACH: i64 = 10 * FEATHER_RATE;
pub static REDUCES_FIRST: Setting = alternative(
    "falling.reduces-first",
    "A flat reduction such as Slow Fall comes off before the check halves",
);
static STEEP: Setting = switch("steep-falls", "Each step adds more dice than the last", &[]);
static GROWTH: Setting = number("steep-falls.growth", "More dice for each further step", 1)
    .between(1, 5)
    .when(|book| book.is_on(&STEEP));
static ROUNDING: Setting = choice::<Rounding>("falling.rounding", "Part of a step rounds");
static LEAST_DICE: Setting =
    number("falling.least-dice", "Fewest dice for any fall", 0).between(0, 20);

pub static RULE: Rule = Rule {
    id: "falling",
    name: "Falling",
    chapter: Chapter::Exploration,
    tool: Some("falling"),
    variant: Some(&VARIANT),
    settings: &[
        &STEP,
        &STEEP,
        &GROWTH,
        &ROUNDING,
        &LEAST_DICE,
        &DIE,
        &MOST_DICE,
        &HARSH_DIE,
        &HARSH_MOST_DICE,
        &SOFT_DIE,
        &SOFT_HEIGHT,
        &FLAT,
        &FLAT_DAMAGE,
        &HALVING_DC,
        &RATE,
    ],
    passages: passages! {
        text "Every {falling.step} of a fall deals 1d{falling.die} bludgeoning damage, up to \
            {falling.most-dice} dice.".when(is_standard),
        text "Every {falling.step} of a fall deals 1d{falling.harsh.die} bludgeoning damage, up to \
            {falling.harsh.most-dice} dice.".when(is_harsh),
        text "The first {falling.step} add one die, and each further {falling.step} add \
            {steep-falls.growth} more than the last did.".when(|book| book.is_on(&STEEP)),
        text "A fall's height is counted in steps of {falling.step}, rounded {falling.rounding}.",
        text "Any fall rolls no fewer damage dice than {falling.least-dice}."
            .when(|book| book.number(&LEAST_DICE) > 0),
        text "Whoever is hurt lands prone. A faller drops {falling.rate} a round.",
        text "Someone falling into water can use a reaction to halve the damage, with DC \
            {falling.dc} Athletics or Acrobatics.".when(|book| is_standard(book) && book.is_2024()),
        text "From {falling.harsh.soft-height} or less, water or soft ground turns the dice into \
            d{falling.harsh.soft-die}s, and DC {falling.dc} Athletics or Acrobatics halves the \
            damage.".when(is_harsh),
        ruling "From any higher, water is as hard as stone: the full dice and no check.[ The \
            height limit is read as covering the whole soft landing.]".when(is_harsh),
        text "A fall that reaches the most dice deals {falling.harsh.flat-damage} damage without a \
            roll.".when(|book| is_harsh(book) && book.is_on(&FLAT)),
        ruling "Ignored feet come off the height first. Feather Fall is taken to be cast late \
            enough to last to the ground.",
        ruling "The check halves what was rolled, and a flat reduction such as Slow Fall comes off \
            last, since it lessens the damage taken.".unless(&REDUCES_FIRST),
    },
    example,
    ..Rule::BASE
};

fn example(world: &World) -> String {
    let book = &world.rulebook;
    let [stone, water] = [Surface::Ground, Surface::Water]
        .map(|onto| Impact::of(book, Feet(40), onto, Cushion::default()));
    let check = water.halving_dc.map_or(String::new(), |dc| format!(", halved on DC {dc}"));
    format!(
        "A fall of {}: {} onto stone, and {} into water{check}.",
        world.units.length(Feet(40)),
        stone.dice,
        water.dice
    )
}

keyed! {
    pub enum Surface {
        Ground = "ground" "Ground",
        Water = "water" "Water",
        Soft = "soft" "Soft ground",
    }
}

/// What one faller has going for them.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Cushion {
    pub ignored: Feet,
    pub reduction: i32,
    pub feather_fall: bool,
}

impl Cushion {
    /// With what a feature of theirs takes off, such as Slow Fall.
    pub fn helped(self, world: &World, faller: &Character) -> Self {
        let all = world.amounts(faller, ModifierKind::SoftensFalls).into_iter();
        let feather_fall =
            self.feather_fall || world.source_of(faller, ModifierKind::Floats).is_some();
        Self {
            reduction: all.fold(self.reduction, |most, it| most.max(it.0)),
            feather_fall,
            ..self
        }
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Impact {
    pub dice: Dice,
    pub halving_dc: Option<i32>,
    pub reduction: i32,
    reduces_first: bool,
    /// The save of whoever is below, and its DC. On a failure they take half of it.
    below: Option<(D20, i32)>,
    /// The round of the fall in which they land.
    pub lands_in_round: i64,
}

impl Impact {
    pub fn of(book: &Rulebook, height: Feet, onto: Surface, cushion: Cushion) -> Self {
        let number = |setting| book.number(setting);
        let felt = if cushion.feather_fall {
            Feet::ZERO
        } else {
            (height - cushion.ignored).max(Feet::ZERO)
        };
        let (sides, most_dice, can_halve) = match book.variant(&VARIANT) {
            Falling::Standard => (&DIE, &MOST_DICE, book.is_2024() && onto == Surface::Water),
            Falling::Harsh if onto != Surface::Ground && felt.0 <= number(&SOFT_HEIGHT).into() => {
                (&SOFT_DIE, &HARSH_MOST_DICE, true)
            }
            Falling::Harsh => (&HARSH_DIE, &HARSH_MOST_DICE, false),
        };
        let least = if felt > Feet::ZERO { number(&LEAST_DICE) } else { 0 };

        let steps = book.divide(&ROUNDING, felt.0, number(&STEP).into());
        let growth = if book.is_on(&STEEP) { number(&GROWTH).into() } else { 0 };
        let count = (steps + growth * steps * (steps - 1) / 2)
            .max(least.into())
            .min(number(most_dice).into()) as i32;
        let flat = is_harsh(book) && book.is_on(&FLAT) && count == number(most_dice);
        let drifted = if cushion.feather_fall { height.0.min(FEATHER_REACH) } else { 0 };
        let rounds = |feet: i64, rate: i64| (feet + rate - 1) / rate;
        Self {
            dice: if flat {
                Dice::flat(number(&FLAT_DAMAGE))
            } else {
                Dice::pool(count, number(sides))
            },
            halving_dc: (can_halve && count > 0).then(|| number(&HALVING_DC)),
            reduction: cushion.reduction,
            below: None,
            reduces_first: book.is_on(&REDUCES_FIRST),
            lands_in_round: (rounds(height.0 - drifted, number(&RATE).into())
                + rounds(drifted, FEATHER_RATE))
            .max(1),
        }
    }

    pub fn over(self, below: Option<(D20, i32)>) -> Self {
        Self { below, ..self }
    }

    /// The chance that someone below takes half of it.
    pub fn shared(&self) -> f64 {
        self.below.as_ref().map_or(0.0, |(save, dc)| 1.0 - save.chance(*dc))
    }

    pub fn is_harmless(&self) -> bool {
        self.dice.range().1 == 0
    }

    fn damage(&self, rolled: i64, halved: bool) -> i64 {
        let (divisor, reduction) = (1 + i64::from(halved), i64::from(self.reduction));
        if self.reduces_first {
            (rolled - reduction) / divisor
        } else {
            rolled / divisor - reduction
        }
        .max(0)
    }

    /// The damage taken, given the check that the faller would make to halve it.
    pub fn odds(&self, check: Option<&D20>) -> Odds {
        let mut rolled = self.dice.odds().unwrap_or(Odds::certain(0));
        if self.below.is_some() {
            rolled = rolled.map(&|total| total / 2).or(self.shared(), &rolled);
        }
        let halving = check.zip(self.halving_dc).map_or(0.0, |(check, dc)| check.chance(dc));
        let taken = |halved| rolled.map(&|total| self.damage(total, halved));
        taken(true).or(halving, &taken(false))
    }

    /// The better of a character's two skills for the landing, if they can try at all.
    pub fn check(&self, world: &World, character: &Character) -> Option<Test> {
        let dc = self.halving_dc.filter(|_| conditions::can_act(world, character))?;
        let chance = |skill| D20::of(world, character, &Test::Skill(skill)).chance(dc);
        let nimbler = chance(Skill::Acrobatics) > chance(Skill::Athletics);
        Some(Test::Skill(if nimbler { Skill::Acrobatics } else { Skill::Athletics }))
    }
}

#[derive(Serialize, Deserialize)]
pub struct Fall {
    pub height: Feet,
    pub onto: Surface,
    pub fallers: Vec<(CreatureId, Cushion)>,
    /// Whoever they might land on.
    pub below: Option<CreatureId>,
}

impl Command for Fall {
    fn run(&self, play: &mut Play) -> Step<String> {
        play.is_a_record = true;
        if self.fallers.is_empty() {
            return refuse("Choose who falls.");
        }
        for &(who, cushion) in &self.fallers {
            land(
                play,
                who,
                &Impact::of(play.book(), self.height, self.onto, cushion),
                self.below.filter(|&it| it != who),
            )?;
            play.settle()?;
            let feet = if cushion.feather_fall { 0 } else { self.height.0 as i32 };
            crate::rules::language::fire(
                play,
                who,
                When::Lands,
                None,
                &Details::of(&[(Given::Feet, feet)]),
            )?;
            play.settle()?;
        }
        let fallers: Vec<CreatureId> = self.fallers.iter().map(|(who, _)| *who).collect();
        Ok(format!("{} fell {}", play.names(&fallers), play.world.units.length(self.height)))
    }
}

fn land(play: &mut Play, who: CreatureId, impact: &Impact, below: Option<CreatureId>) -> Step {
    let halved = match impact.check(&play.world, play.living(who)?).zip(impact.halving_dc) {
        Some((test, dc)) => play.test(who, &test, dc, "to halve the damage")?,
        None => false,
    };
    let title = format!("{}: falling damage", play.name(who));

    let mut rolled = play.roll_dice(Roller::Monsters, &title, &impact.dice)?;
    if let Some(below) = below
        && rolled > 0
        && landing::is_hit(play, below)?
    {
        rolled /= 2;
        knock_down(play, below, rolled)?;
    }
    let damage = impact.damage(rolled.into(), halved) as i32;
    if damage == 0 {
        play.tell(who, "lands unhurt");
        return Ok(());
    }
    if impact.reduction > 0 {
        play.tell(who, &format!("takes {} off the damage", impact.reduction));
    }
    knock_down(play, who, damage)
}

fn knock_down(play: &mut Play, who: CreatureId, damage: i32) -> Step {
    let blow = Damage { amount: damage, kind: DamageType::Bludgeoning, ..Damage::default() };
    hit_points::damage(play, who, blow)?;
    if hit_points::after_defenses(&play.world, play.character(who)?, blow, damage.into()) == 0 {
        return Ok(());
    }
    conditions::set(play, who, Condition::Prone, true)
}

/// The fall of someone who is not in the party, which changes nothing but the journal.
#[derive(Serialize, Deserialize)]
pub struct RollFall {
    pub impact: Impact,
    /// To the check that halves the damage.
    pub bonus: i32,
}

impl Command for RollFall {
    fn run(&self, play: &mut Play) -> Step<String> {
        play.is_a_record = true;
        let (impact, check) = (&self.impact, D20::flat(self.bonus));
        let halved = impact.halving_dc.is_some()
            && play.roll_d20(Roller::Monsters, "Check to halve", &check, impact.halving_dc)?.passed;
        let mut rolled = play.roll_dice(Roller::Monsters, "Falling damage", &impact.dice)?;
        if let Some((save, dc)) = impact.below.as_ref().filter(|_| rolled > 0)
            && !play
                .roll_d20(Roller::Monsters, "Save to get out from under", save, Some(*dc))?
                .passed
        {
            rolled /= 2;
            play.say(format!("Whoever is below takes {rolled} damage, and falls prone."));
        }
        Ok(format!("A fall deals {} damage", impact.damage(rolled.into(), halved)))
    }
}
