//! A Foundry actor's species, subclasses, feats and other features, and the powers of its items.

use super::actor::Actor;
use super::powers::{is_cast_by, number, part, takes, uses};
use super::{body, subclass};
use crate::exchange::import::features::{Filed, Origin};
use crate::exchange::import::magic::Power;
use crate::exchange::import::powers::key_beginning;
use crate::exchange::import::{members, name, small, words};
use crate::game::language::{Formula, Save};
use crate::game::{Ability, limits};
use crate::text::keyed::Keyed;
use serde_json::Value;

/// Older files have one, in the item itself.
fn activities(item: &Value) -> Vec<&Value> {
    let listed = members(&body(item)["activities"]);
    if listed.is_empty() { vec![body(item)] } else { listed }
}

fn is_an_attack(activity: &Value) -> bool {
    activity["type"] == "attack" || words(&activity["actionType"]).ends_with("ak")
}

fn save(actor: &Actor, activity: &Value) -> Option<Save> {
    let save = &activity["save"];
    let ability = [&save["ability"], &save["ability"][0]]
        .into_iter()
        .find_map(|it| Ability::read(words(it)))?;
    let by = match words(save["dc"].get("calculation").unwrap_or(&save["scaling"])) {
        "spell" | "spellcasting" => Some(actor.draft.character.profile.casting_ability()),
        other => Ability::read(other),
    };
    let fixed =
        || number(actor, save["dc"].get("formula").unwrap_or(&save["dc"])).map(Formula::from);
    let dc = by.map(|it| Formula::read(&format!("8+prof+{}", it.key()))).or_else(fixed)?;
    Some(Save { ability, dc, halves: activity["damage"]["onSave"] == "half", ..Save::default() })
}

fn rolls(actor: &Actor, parts: &[&Value]) -> Vec<(String, String)> {
    let profile = &actor.draft.character.profile;
    let written = parts
        .iter()
        .filter_map(|it| part(actor, it, profile.modifier(profile.casting_ability()), 0));
    written
        .map(|it| {
            it.split_once(' ')
                .map_or((it.clone(), String::new()), |(dice, kind)| (dice.into(), kind.into()))
        })
        .collect()
}

/// Of several activities, the first that rolls something.
fn filed(actor: &Actor, item: &Value) -> Filed {
    let (all, limit) = (activities(item), &body(item)["uses"]);
    let read = |activity: &&Value| {
        let parts = [members(&activity["damage"]["parts"]), vec![&activity["healing"]]].concat();
        let (save, rolls) = (save(actor, activity), rolls(actor, &parts));
        (!is_an_attack(activity) && (save.is_some() || !rolls.is_empty()))
            .then(|| (takes(activity), save, rolls))
    };
    let (takes, save, rolls) =
        all.iter().find_map(read).unwrap_or((takes(all[0]), None, Vec::new()));
    let origin = match words(&body(item)["type"]["value"]) {
        "race" => Origin::Species,
        "feat" => Origin::Feat,
        _ => Origin::Class,
    };
    let short_rest =
        limit["per"] == "sr" || members(&limit["recovery"]).iter().any(|it| it["period"] == "sr");
    Filed {
        name: name(&item["name"], ""),
        origin,
        takes,
        uses: uses(actor, limit),
        short_rest,
        save,
        rolls,
    }
}

pub fn power(actor: &Actor, item: &Value) -> Power {
    let (all, limit) = (activities(item), &body(item)["uses"]);
    let cached = Vec::from_iter(actor.of_type("spell").filter(|it| is_cast_by(it, item)));
    let casts = Vec::from_iter(all.iter().filter(|it| it["type"] == "cast"));
    let spell = |cast: &&&Value| {
        let is_its = |it: &&&Value| {
            words(&it["flags"]["dnd5e"]["cachedFor"]).ends_with(&name(&cast["_id"], "?"))
        };
        // The id of a standard spell holds the start of its name.
        let by_id =
            words(&cast["spell"]["uuid"]).rsplit_once("phbspl").and_then(|it| key_beginning(it.1));
        let title = name(
            cached.iter().find(is_its).map_or(&Value::Null, |it| &it["name"]),
            by_id.unwrap_or("an unnamed one"),
        );
        (title, small(&cast["consumption"]["targets"][0]["value"]), small(&cast["spell"]["level"]))
    };
    let older = |it: &&Value| (name(&it["name"], ""), small(&body(it)["consume"]["amount"]), 0);
    // An older weapon's first part is its own damage.
    let added = |it: &&'_ Value| {
        rolls(
            actor,
            members(&it["damage"]["parts"])
                .get(usize::from(it["type"] != "attack")..)
                .unwrap_or_default(),
        )
    };
    let dc = casts.iter().map(|it| &it["spell"]["challenge"]).find(|it| it["override"] == true);
    Power {
        filed: filed(actor, item),
        regains: name(limit["recovery"][0].get("formula").unwrap_or(&limit["recovery"]), ""),
        is_used_up: item["type"] == "consumable"
            && (limit["autoDestroy"] == true || body(item)["type"]["value"] == "potion"),
        spells: if casts.is_empty() {
            cached.iter().map(older).collect()
        } else {
            casts.iter().map(spell).collect()
        },
        dc: dc.and_then(|it| number(actor, &it["save"])).map(|it| it.clamp(1, limits::MODIFIER)),
        extra_damage: all
            .iter()
            .find(|it| is_an_attack(it))
            .filter(|_| item["type"] == "weapon")
            .map(added)
            .unwrap_or_default(),
    }
}

pub fn read(actor: &mut Actor) {
    // Older files have these as words, where newer ones have items.
    let [species, background] = ["race", "background"].map(|kind| {
        name(
            actor
                .of_type(kind)
                .next()
                .map_or(actor.stored(&format!("details.{kind}")), |it| &it["name"]),
            "",
        )
    });
    actor.draft.set_species(&species);
    actor.draft.set_background(&background);
    for class in actor.of_type("class") {
        let title = subclass(actor, class).map_or(&body(class)["subclass"], |it| &it["name"]);
        actor.draft.set_subclass(words(&class["name"]), &name(title, ""));
    }
    let resource = |it: &Value| Filed {
        uses: uses(actor, it),
        short_rest: it["sr"] == true,
        ..Filed::named(name(&it["label"], ""), Origin::Class)
    };
    let mut all = Vec::from_iter(
        members(actor.stored("resources")).into_iter().map(resource).filter(Filed::does_something),
    );
    // Modules add entries of no type for what anyone can do, such as Dash.
    let is_general = |it: &&Value| {
        body(it)["type"]["value"] == ""
            && body(it)["activities"].is_object()
            && uses(actor, &body(it)["uses"]).0 < Some(1)
    };
    let (general, features): (Vec<_>, Vec<_>) = actor.of_type("feat").partition(is_general);
    all.extend(features.into_iter().map(|it| filed(actor, it)));
    actor.draft.add_features(all);
    if let Some(first) = general.first() {
        let (count, example) =
            (crate::text::words::count(general.len() as i64, "action"), name(&first["name"], "?"));
        actor
            .draft
            .notes
            .push(format!("Left out: {count} of no class, species or feat, such as {example}."));
    }
}
