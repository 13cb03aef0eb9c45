//! How much a character can carry, and what a load costs them.

use super::{slots, weighing};
use crate::campaign::Character;
use crate::engine::{Badge, Chapter, Rule, Tone, World};
use crate::game::{Ability, Change, Effect, Feet, Scope, Size, Units, Weight};
use crate::rulebook::Preset::{Broken, Consequences, Everything};
use crate::rulebook::{Rulebook, Setting, choice, number};
use crate::text::keyed::Keyed;
use crate::text::words::{count, list};
use crate::{keyed, passages};

keyed! {
    pub enum Encumbrance {
        Standard = "standard" "Standard: no tiers",
        Roomy = "roomy" "Roomy tiers",
        Tight = "tight" "Tight tiers",
        Slots = "slots" "Slots",
    }
}

pub static VARIANT: Setting = choice::<Encumbrance>("encumbrance", "Encumbrance")
    .set(&[Consequences, Everything], Encumbrance::Roomy as i32)
    .set(&[Broken], Encumbrance::Tight as i32);

pub fn has_tiers(book: &Rulebook) -> bool {
    book.variant::<Encumbrance>(&VARIANT) != Encumbrance::Standard
}

pub fn is_in_slots(book: &Rulebook) -> bool {
    book.variant::<Encumbrance>(&VARIANT) == Encumbrance::Slots
}

fn is_usual(book: &Rulebook) -> bool {
    !is_roomy(book) && !is_in_slots(book)
}

fn has_two_tiers(book: &Rulebook) -> bool {
    is_roomy(book) || is_tight(book)
}

fn is_roomy(book: &Rulebook) -> bool {
    book.variant::<Encumbrance>(&VARIANT) == Encumbrance::Roomy
}

fn is_tight(book: &Rulebook) -> bool {
    book.variant::<Encumbrance>(&VARIANT) == Encumbrance::Tight
}

const fn per_strength(key: &'static str, label: &'static str, pounds: i32) -> Setting {
    number(key, label, pounds).pounds(1, 200)
}

const ENCUMBERED: &str = "Encumbered above Strength ×";
const HEAVILY: &str = "Heavily encumbered above Strength ×";
const CARRIES: &str = "Carries up to Strength ×";
const DRAGS: &str = "Drags up to Strength ×";
static CAPACITY: Setting = per_strength("encumbrance.capacity", CARRIES, 15).when(is_usual);
static DRAG: Setting = per_strength("encumbrance.drag", DRAGS, 30).when(is_usual);
static TIGHT_LIGHT: Setting =
    per_strength("encumbrance.tight.encumbered", ENCUMBERED, 5).when(is_tight);
static TIGHT_HEAVY: Setting = per_strength("encumbrance.tight.heavily", HEAVILY, 10).when(is_tight);
static ROOMY_LIGHT: Setting =
    per_strength("encumbrance.roomy.encumbered", ENCUMBERED, 10).when(is_roomy);
static ROOMY_HEAVY: Setting = per_strength("encumbrance.roomy.heavily", HEAVILY, 20).when(is_roomy);
static ROOMY_CAPACITY: Setting =
    per_strength("encumbrance.roomy.capacity", CARRIES, 30).when(is_roomy);
static ROOMY_DRAG: Setting = per_strength("encumbrance.roomy.drag", DRAGS, 60).when(is_roomy);
static LIGHT_SLOWING: Setting =
    number("encumbrance.slowing", "Speed lost when encumbered", 10).feet(0, 60).when(has_tiers);
static HEAVY_SLOWING: Setting =
    number("encumbrance.heavy-slowing", "Speed lost when heavily encumbered", 20)
        .feet(0, 60)
        .when(has_two_tiers);
static DRAG_SPEED: Setting = number("encumbrance.drag-speed", "Top speed over capacity", 5)
    .feet(0, 60)
    .when(|book| !is_in_slots(book));

pub static RULE: Rule = Rule {
    id: "encumbrance",
    name: "Encumbrance",
    chapter: Chapter::Gear,
    tool: Some("encumbrance"),
    variant: Some(&VARIANT),
    settings: &[
        &TIGHT_LIGHT,
        &TIGHT_HEAVY,
        &ROOMY_LIGHT,
        &ROOMY_HEAVY,
        &CAPACITY,
        &DRAG,
        &ROOMY_CAPACITY,
        &ROOMY_DRAG,
        &LIGHT_SLOWING,
        &HEAVY_SLOWING,
        &DRAG_SPEED,
        &slots::PER_STRENGTH,
        &slots::POUNDS,
        &slots::COINS,
        &slots::SMALL,
    ],
    passages: passages! {
        text "Each point of Strength carries {encumbrance.capacity}, or drags, lifts or pushes \
            {encumbrance.drag}.".when(is_usual),
        text "More than {encumbrance.tight.encumbered} for each point of Strength encumbers; more \
            than {encumbrance.tight.heavily} encumbers heavily.".when(is_tight),
        text "More than {encumbrance.roomy.encumbered} for each point of Strength encumbers; more \
            than {encumbrance.roomy.heavily} encumbers heavily.".when(is_roomy),
        text "The encumbered lose {encumbrance.slowing} of speed. The heavily encumbered lose \
            {encumbrance.heavy-slowing}, and make every Strength, Dexterity and Constitution roll \
            at disadvantage.".when(has_two_tiers),
        text "Each point of Strength gives {slots.per-strength} slot. An item fills one for each \
            {slots.pounds} or part of it. So do {slots.coins} coins, or a stack of things that weigh \
            under {slots.small} each. With too few slots a character is encumbered, and loses \
            {encumbrance.slowing} of speed.".when(is_in_slots),
        text "Over capacity, speed is {encumbrance.drag-speed} at most, and past the drag limit it \
            is 0. All limits halve for a Tiny creature and double for each size above Medium. \
            Powerful build counts as one size larger.".when(|book| !is_in_slots(book)),
        text "A dropped pack, a mount's load and the contents of a bag of holding are no part of \
            the character's load.",
        ruling "Each point of Strength carries {encumbrance.roomy.capacity} and drags \
            {encumbrance.roomy.drag}.[ The tiers are double the usual ones, and the heavy tier \
            would lie beyond an undoubled capacity.]".when(is_roomy),
    },
    effects: |world, character| Load::of(world, character).effects(&world.rulebook),
    example,
    badges,
    ..Rule::BASE
};

fn badges(world: &World, creature: &Character) -> Vec<Badge> {
    let tier = Load::of(world, creature).tier();
    let tone = if tier == Tier::Encumbered { Tone::Fair } else { Tone::Poor };
    let load = tone.when(tier > Tier::Unencumbered && creature.monster.is_none(), tier.label());
    let dropped = creature.inventory.contents(None).filter(|item| item.dropped && !item.stashed);
    let names = list(&dropped.map(|item| item.name.clone()).collect::<Vec<_>>());
    [load, Tone::Fair.when(!names.is_empty(), &format!("Dropped: {names}"))].concat()
}

fn example(world: &World) -> String {
    let book = &world.rulebook;
    let load = Load::new(book, 10, Size::Medium, false, Weight::pounds(120));
    let effects = crate::engine::stats::describe(&load.changes(book), world.units);
    format!(
        "Strength 10 with {}: {}.",
        load.show(load.carried, world.units),
        if effects.is_empty() { "no effect" } else { &effects }
    )
}

keyed! {
    pub enum Tier {
        Unencumbered = "unencumbered" "Unencumbered",
        Encumbered = "encumbered" "Encumbered",
        Heavy = "heavy" "Heavily encumbered",
        OverCapacity = "over-capacity" "Over capacity",
    }
}

/// Where it is counted in slots, each of its pounds stands for one.
pub struct Load {
    pub is_in_slots: bool,
    pub carried: Weight,
    /// Each tier above the first, with the weight that it begins above, in rising order.
    pub tiers: Vec<(Tier, Weight)>,
    pub capacity: Weight,
    pub drag_limit: Weight,
}

impl Load {
    pub fn new(
        book: &Rulebook,
        strength: i32,
        size: Size,
        powerful_build: bool,
        carried: Weight,
    ) -> Self {
        let halves = [1, 2, 2, 4, 8, 16, 16][size as usize + usize::from(powerful_build)];
        let limit = |setting| Weight::pounds(book.number(setting)) * strength * halves / 2;
        let (lower_tiers, capacity, drag): (&[&Setting], _, _) = match book.variant(&VARIANT) {
            Encumbrance::Slots => {
                let capacity = Weight::pounds(strength * book.number(&slots::PER_STRENGTH));
                let carried = Weight::pounds(1) * slots::of_weight(book, carried) as i32;
                return Self {
                    is_in_slots: true,
                    carried,
                    tiers: vec![(Tier::Encumbered, capacity)],
                    capacity,
                    drag_limit: capacity,
                };
            }
            Encumbrance::Standard => (&[], &CAPACITY, &DRAG),
            Encumbrance::Roomy => (&[&ROOMY_LIGHT, &ROOMY_HEAVY], &ROOMY_CAPACITY, &ROOMY_DRAG),
            Encumbrance::Tight => (&[&TIGHT_LIGHT, &TIGHT_HEAVY], &CAPACITY, &DRAG),
        };
        let capacity = limit(capacity);
        let mut tiers = vec![(Tier::OverCapacity, capacity)];
        for (&tier, &setting) in [Tier::Encumbered, Tier::Heavy].iter().zip(lower_tiers).rev() {
            // A table's own numbers may leave a tier no room.
            if limit(setting) < tiers[0].1 {
                tiers.insert(0, (tier, limit(setting)));
            }
        }
        Self { is_in_slots: false, carried, tiers, capacity, drag_limit: limit(drag).max(capacity) }
    }

    pub fn of(world: &World, character: &Character) -> Self {
        let (book, profile) = (&world.rulebook, &character.profile);

        let load = Self::new(
            book,
            profile.score(Ability::Strength),
            profile.size,
            profile.powerful_build,
            Weight::ZERO,
        );
        let carried = match load.is_in_slots {
            true => Weight(Weight::pounds(1).0 * slots::filled(book, &character.inventory)),
            false => weighing::load(book, &character.inventory),
        };
        Self { carried, ..load }
    }

    pub fn show(&self, amount: Weight, units: Units) -> String {
        if self.is_in_slots {
            count(amount.0 / Weight::pounds(1).0, "slot")
        } else {
            units.weight(amount)
        }
    }

    pub fn tier(&self) -> Tier {
        let passed = self.tiers.iter().rev().find(|(_, above)| self.carried > *above);
        passed.map_or(Tier::Unencumbered, |(tier, _)| *tier)
    }

    /// How much to shed to reach each lighter tier, the nearest first.
    pub fn to_shed(&self) -> Vec<(Weight, Tier)> {
        let mut lighter = Tier::Unencumbered;
        let mut steps = Vec::new();
        for &(tier, above) in self.tiers.iter().filter(|(_, above)| self.carried > *above) {
            steps.insert(0, (self.carried - above, lighter));
            lighter = tier;
        }
        steps
    }

    /// How much more fits before the next tier, and which that is.
    pub fn to_spare(&self) -> Option<(Weight, Tier)> {
        let next = self.tiers.iter().find(|(_, above)| self.carried <= *above);
        next.map(|&(tier, above)| (above - self.carried, tier))
    }

    pub fn changes(&self, book: &Rulebook) -> Vec<Change> {
        let feet = |setting| Feet(book.number(setting).into());
        let tier = self.tier();
        let mut changes = Vec::new();
        if tier == Tier::OverCapacity {
            let can_drag = self.carried <= self.drag_limit;
            changes.push(Change::SpeedAtMost(if can_drag {
                feet(&DRAG_SPEED)
            } else {
                Feet::ZERO
            }));
        }
        if tier == Tier::Encumbered {
            changes.push(Change::Speed(feet(&LIGHT_SLOWING) * -1));
        } else if tier >= Tier::Heavy && has_tiers(book) {
            changes.push(Change::Speed(feet(&HEAVY_SLOWING) * -1));
            let physical = [Ability::Strength, Ability::Dexterity, Ability::Constitution];
            changes.extend(physical.map(|ability| Change::Disadvantage(Scope::Using(ability))));
        }
        changes
    }

    pub fn effects(&self, book: &Rulebook) -> Vec<Effect> {
        Effect::each(self.tier().label(), &self.changes(book))
    }
}
