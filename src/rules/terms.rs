//! What an undertaking costs and risks, for the DM to see before agreeing to it.

use super::gear::money;
use crate::campaign::Character;
use crate::campaign::inventory::{Item, ItemKind};
use crate::engine::d20::D20;
use crate::engine::{Play, Step, World, overrule};
use crate::game::{CreatureId, Money, Seconds, Skill, Test};
use crate::text::keyed::{Keyed, same_word};
use crate::text::words::list;

#[derive(Default)]
pub struct Terms {
    /// Paid at the start.
    pub cost: Money,
    /// Paid along the way.
    pub later_cost: Money,
    pub time: Seconds,
    /// Each outcome with its chance.
    pub odds: Vec<(String, f64)>,
    /// What they would need and do not have. The DM may overrule any of it.
    pub lacks: Vec<String>,
    /// Whole sentences about anything else that is in the way.
    pub bars: Vec<String>,
    pub note: String,
}

impl Terms {
    pub fn need(&mut self, has_it: bool, what: &str) {
        if !has_it {
            self.lacks.push(what.into());
        }
    }

    pub fn bar(&mut self, is_barred: bool, sentence: &str) {
        if is_barred {
            self.bars.push(sentence.into());
        }
    }

    pub fn need_skill(&mut self, character: &Character, skill: Skill) {
        self.need(
            character.profile.skills.contains(&skill),
            &format!("proficiency in {}", skill.label()),
        );
    }

    pub fn need_item(&mut self, character: &Character, name: &str) {
        let (inventory, ware) = (&character.inventory, crate::text::words::slug(name));
        // Nothing but its name tells of a tool that is not in the catalog.
        let is_it = |item: &&Item| item.ware == ware || same_word(&item.name, name);
        self.need(inventory.items.iter().filter(is_it).any(|it| inventory.is_at_hand(it)), name);
    }

    /// Adds the chance of passing one test.
    pub fn risk(&mut self, world: &World, character: &Character, test: &Test, dc: i32) {
        let chance = D20::of(world, character, test).chance(dc);
        self.odds.push((format!("DC {dc} {}", test.name()), chance));
    }

    /// "Pim lacks Holy Water and 3 gp.", if anything is missing.
    pub fn shortfall(&self, character: &Character) -> Option<String> {
        let mut lacks = self.lacks.clone();
        let short = self.cost - money::worth(&character.inventory, ItemKind::Coins);
        let due = if self.later_cost > Money::ZERO { "the first payment" } else { "the cost" };
        lacks.extend((short > Money::ZERO).then(|| format!("{short} of {due}")));
        let mut sentences = self.bars.clone();
        sentences.extend(
            (!lacks.is_empty()).then(|| format!("{} lacks {}.", character.name(), list(&lacks))),
        );
        (!sentences.is_empty()).then(|| sentences.join(" "))
    }
}

/// Has the DM overrule whatever is lacking, and takes the cost, or as much of it as there is.
pub fn accept(play: &mut Play, who: CreatureId, terms: &Terms, what: &str) -> Step {
    money::draw_on_stash(play, who, terms.cost)?;
    overrule(play, terms.shortfall(play.living(who)?))?;
    super::downtime::ledger::spend(play, who, terms.cost, what)
}
