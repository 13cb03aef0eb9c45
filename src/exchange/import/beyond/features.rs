//! A D&D Beyond character's species, subclasses, feats and other features.

use super::modifiers::{definitions, features};
use super::powers::{ability, damage_type, takes, uses};
use crate::campaign::Profile;
use crate::exchange::import::features::{Filed, Origin};
use crate::exchange::import::{Imported, members, name, optional, small, whole, words};
use crate::game::language::{Formula, Save};
use crate::text::keyed::Keyed;
use serde_json::Value;

fn action(action: &Value, origin: Origin, profile: &Profile) -> Filed {
    let (limit, dice) =
        (&action["limitedUse"], words(&action["dice"]["diceString"]).replace(' ', ""));
    let (most, used) = uses(limit, profile);
    let stat = ability(&action["abilityModifierStatId"]).unwrap_or(profile.casting_ability());
    let fixed = optional(&action["fixedSaveDc"]).map(Formula::from);
    let dc = fixed.unwrap_or_else(|| Formula::read(&format!("8+prof+{}", stat.key())));
    let halves = words(&action["saveSuccessDescription"]).to_ascii_lowercase().contains("half");
    let is_rolled = !dice.is_empty() && whole(&action["attackTypeRange"]) == 0;
    Filed {
        takes: takes(action),
        uses: (limit.is_object().then_some(most), used),
        short_rest: whole(&limit["resetType"]) == 1,
        save: ability(&action["saveStatId"]).map(|ability| Save {
            ability,
            dc,
            halves,
            ..Save::default()
        }),
        rolls: Vec::from_iter(is_rolled.then(|| (dice, damage_type(action).into()))),
        ..Filed::named(name(&action["name"], ""), origin)
    }
}

pub fn read(sheet: &Value, draft: &mut Imported) {
    draft.set_species(&name(&sheet["race"]["fullName"], ""));
    let background = &sheet["background"];
    let own = name(&background["customBackground"]["name"], "");
    draft.set_background(&name(&background["definition"]["name"], &own));
    let named = |origin| move |it: &Value| Filed::named(name(&it["name"], ""), origin);
    let mut all =
        Vec::from_iter(definitions(&sheet["race"]["racialTraits"]).map(named(Origin::Species)));
    all.extend(definitions(&sheet["feats"]).map(named(Origin::Feat)));
    for class in members(&sheet["classes"]) {
        let subclass = name(&class["subclassDefinition"]["name"], "");
        draft.set_subclass(words(&class["definition"]["name"]), &subclass);
        let is_reached = |it: &&Value| whole(&it["requiredLevel"]) <= small(&class["level"]);
        all.extend(features(class).filter(is_reached).map(named(Origin::Class)));
    }
    for group in ["race", "class", "background", "feat"] {
        let origin = if group == "race" { Origin::Species } else { Origin::Class };
        let chosen = definitions(&sheet["options"][group]).map(named(origin));
        all.extend(chosen.filter(|it| !it.name.starts_with("Increase")));
        // One with neither uses nor rolls repeats the feature that it is part of.
        let actions = members(&sheet["actions"][group]).into_iter();
        all.extend(
            actions
                .map(|it| action(it, origin, &draft.character.profile))
                .filter(Filed::does_something),
        );
    }
    draft.add_features(all);
}
