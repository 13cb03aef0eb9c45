//! Weapons tied into their sheaths.

use super::attack::Strike;
use crate::campaign::inventory::Item;
use crate::engine::{Chapter, Command, Play, Rule, Step, Tone, refuse};
use crate::game::{CreatureId, ItemId};
use crate::passages;
use crate::rulebook::Preset::{Consequences, Everything};
use crate::rulebook::{Rulebook, Setting, switch};
use crate::rules::gear::weapons;
use serde::{Deserialize, Serialize};

static ON: Setting = switch("peace-bonds", "Peace bonds", &[Consequences, Everything]);

pub static RULE: Rule = Rule {
    id: "peace-bonds",
    name: "Peace bonds",
    chapter: Chapter::Combat,
    tool: Some("encounter"),
    switch: Some(&ON),
    passages: passages! {
        text "Where the law asks it, weapons are knotted in place with a colored cord. Freeing one \
            takes an action, and provokes an opportunity attack.",
        ruling "Any weapon can be tied, not swords alone, and a freed one stays free until it is \
            tied again.",
    },
    badges: |world, it| {
        let is_tied = weapons::worn(it).iter().any(|item| item.weapon.peace_bonded);
        Tone::Plain.when(is_tied && world.fight.is_some(), "Peace-bonded")
    },
    ..Rule::BASE
};

pub fn is_tied(book: &Rulebook, item: &Item) -> bool {
    item.weapon.peace_bonded && book.is_on(&ON)
}

/// Ties every weapon of these creatures, or unties them at leisure.
#[derive(Serialize, Deserialize)]
pub struct TieWeapons {
    pub party: Vec<CreatureId>,
    pub is_tied: bool,
}

impl Command for TieWeapons {
    fn run(&self, play: &mut Play) -> Step<String> {
        for &who in &self.party {
            let items = play.character_mut(who)?.inventory_mut().items.iter_mut();
            items
                .filter(|item| weapons::is_weapon(item))
                .for_each(|item| item.weapon.peace_bonded = self.is_tied);
        }
        let names = play.names(&self.party);
        Ok(format!("{} the weapons of {names}", if self.is_tied { "Tied" } else { "Untied" }))
    }
}

/// Frees a weapon in a fight.
#[derive(Serialize, Deserialize)]
pub struct Draw {
    pub who: CreatureId,
    pub weapon: ItemId,
    /// That of a foe in reach, if there is one.
    pub opportunity_attack: Option<Strike>,
}

impl Command for Draw {
    fn run(&self, play: &mut Play) -> Step<String> {
        play.acts(self.who)?;
        play.living(self.who)?;
        let inventory = play.character_mut(self.who)?.inventory_mut();
        let Some(mut weapon) =
            inventory.item(self.weapon).cloned().filter(|item| item.weapon.peace_bonded)
        else {
            return refuse("That weapon is not tied.");
        };
        let name = weapon.name.clone();
        weapon.weapon.peace_bonded = false;
        inventory.replace_one(weapon);
        play.tell(self.who, "spends their action on the knot");
        if let Some(strike) = &self.opportunity_attack {
            let outcome = strike.run(play)?;
            play.say(outcome + ".");
        }
        Ok(format!("{} draws their {name}", play.name(self.who)))
    }
}
