//! What worn armor does to speed and stealth.

use super::encumbrance::has_tiers;
use crate::campaign::{Ability, Campaign, Change, Character, Effect, Feet, Scope, Skill, catalog};
use crate::rulebook::{Figure, Setting};
use crate::rules::reference::text;
use crate::rules::{Chapter, Rule};

static SLOWING: Setting =
    Setting::figure("armor.slowing", "Speed lost in armor too heavy for the wearer", 10)
        .of(Figure::Feet, 0, 60)
        .when(|book| !has_tiers(book));

pub static RULE: Rule = Rule {
    id: "armor",
    name: "Wearing armor",
    chapter: Chapter::Gear,
    tool: Some("encumbrance"),
    settings: &[&SLOWING],
    passages: &[
        text(
            "Padded armor, scale mail, half plate and all heavy armor put Stealth at disadvantage.",
        ),
        text(
            "Chain mail asks for Strength 13, and splint and plate for 15. A weaker wearer loses \
             {armor.slowing} of speed.",
        )
        .when(|book| !has_tiers(book)),
        text("The load tiers replace armor's Strength requirement.").when(has_tiers),
    ],
    effects,
    ..Rule::BASE
};

fn effects(campaign: &Campaign, character: &Character) -> Vec<Effect> {
    let book = &campaign.rulebook;
    let Some(armor) = character.inventory.worn_armor().and_then(|item| catalog::find(&item.name))
    else {
        return Vec::new();
    };
    let mut changes = Vec::new();
    if armor.noisy {
        changes.push(Change::Disadvantage(Scope::Skill(Skill::Stealth)));
    }
    if !has_tiers(book) && character.profile.score(Ability::Strength) < armor.strength {
        changes.push(Change::Speed(Feet(book.figure(&SLOWING).into()) * -1));
    }
    Effect::each(armor.name, &changes)
}
