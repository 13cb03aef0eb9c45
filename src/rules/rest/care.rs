//! How each character spends a rest, and which of those choices matter under the rulebook.

use super::recovery::{self, Recovery};
use crate::campaign::Character;
use crate::engine::{World, conditions};
use crate::game::{ActivityId, CreatureId, RestLength};
use crate::keyed;
use crate::rulebook::Rulebook;
use crate::rules::language::usable::{Usable, usables};
use crate::text::ordering::OrderBy;
use serde::{Deserialize, Serialize};

keyed! {
    pub enum Care {
        None = "none" "None",
        Kit = "kit" "Kit",
        Medicine = "medicine" "Medicine",
        Spell = "spell" "Spell",
        Physician = "physician" "Physician",
    }
}

/// The care that makes a difference to this rest.
pub fn useful_care(book: &Rulebook, length: RestLength) -> &'static [Care] {
    match (recovery::variant(book), length) {
        (Recovery::Kit, RestLength::Short) => &[Care::None, Care::Kit],
        (Recovery::Kit, RestLength::Long) if recovery::is_slow(book) => &[Care::None, Care::Kit],
        (Recovery::Treatment, _) => &[Care::None, Care::Kit, Care::Medicine, Care::Spell],
        (Recovery::Natural, RestLength::Long) => &[Care::None, Care::Kit, Care::Physician],
        _ => &[],
    }
}

pub fn allows_hit_dice(book: &Rulebook, length: RestLength) -> bool {
    recovery::needs_treatment(book)
        || recovery::is_slow(book)
        || (length == RestLength::Short && !recovery::is_natural(book))
}

pub struct HealingSpell<'a> {
    pub caster: &'a Character,
    pub usable: Usable,
}

impl HealingSpell<'_> {
    pub fn id(&self) -> ActivityId {
        ActivityId::of(&format!("{}/{}", self.caster.id, self.usable.key))
    }
}

/// Those for one patient that the party can cast just now, the lowest level first.
pub fn healing_spells(world: &World) -> Vec<HealingSpell<'_>> {
    let heals = |it: &Usable| {
        let actions = it.activity.options.iter().take(1).flat_map(|step| &step.actions);
        it.is_spell()
            && it.activity.targets.most().and_then(|it| it.plain()) == Some(1)
            && actions.take(1).any(|it| it.is_healing())
    };
    let mut all = Vec::new();
    for caster in world.party().filter(|it| conditions::can_act(world, it)) {
        let ready =
            usables(world, caster).into_iter().filter(|it| heals(it) && it.is_ready(world, caster));
        all.extend(ready.map(|usable| HealingSpell { caster, usable }));
    }
    all.order_by(|it| it.usable.level);
    all
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Resting {
    pub who: CreatureId,
    /// The most Hit Dice to spend. They stop at full HP.
    pub dice: i32,
    /// Their player is asked how many, in place of that.
    #[serde(default, skip_serializing_if = "crate::game::is_default")]
    pub picks_dice: bool,
    pub care: Care,
    /// The id of a `HealingSpell`, if that is the care. Without one, someone outside the party casts it.
    pub spell: Option<ActivityId>,
    pub in_armor: bool,
    pub calm_day: bool,
}

impl Resting {
    /// With nothing used up but Hit Dice.
    pub fn plainly(who: CreatureId) -> Self {
        Self {
            who,
            dice: i32::MAX,
            picks_dice: false,
            care: Care::Medicine,
            spell: None,
            in_armor: false,
            calm_day: false,
        }
    }
}
