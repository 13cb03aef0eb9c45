//! An item's description, with the numbers of its activities in place of each `[[…]]`.

use super::actor::Actor;
use super::{body, powers};
use crate::dice::Dice;
use crate::exchange::import::formats::{inline, joined};
use crate::exchange::import::powers::key_beginning;
use crate::exchange::import::stat_block::scan::{after, before, clipped};
use crate::exchange::import::{decimal, members, small, words};
use crate::game::{Ability, ability};
use crate::text::keyed::Keyed;
use serde_json::Value;

/// Of a description, with its markup.
const LONGEST: usize = 30_000;

pub struct Described<'a> {
    pub actor: &'a Actor<'a>,
    pub item: &'a Value,
}

fn shown(value: &Value) -> String {
    value
        .as_str()
        .map(String::from)
        .or(decimal(value).map(|it| (it as i32).to_string()))
        .unwrap_or_default()
}

/// "2d6+3 fire" as "10 (2d6+3) fire".
fn with_average(part: &str) -> String {
    let (dice, kind) = part.split_once(' ').unwrap_or((part, ""));
    match Dice::read(dice) {
        Ok(it) if dice.contains('d') => format!("{} ({dice}) {kind}", it.average() as i64),
        _ => part.into(),
    }
}

impl Described<'_> {
    /// By its id or its type, or else the first. An older item is its own.
    pub fn activity(&self, wanted: &str) -> &Value {
        let all = members(&body(self.item)["activities"]);
        // The main one has no name of its own.
        let rank = |it: &&Value| {
            (
                it["_id"] != wanted,
                it["type"] != wanted,
                it["type"] != "attack",
                !words(&it["name"]).is_empty(),
                small(&it["sort"]),
            )
        };
        all.into_iter().min_by_key(rank).unwrap_or(body(self.item))
    }

    fn modifier(&self, key: &str) -> Option<i32> {
        let key = if key.starts_with("spell") {
            words(self.actor.stored("attributes.spellcasting"))
        } else {
            key
        };
        Ability::read(key).map(|it| self.actor.draft.character.profile.modifier(it))
    }

    fn proficiency(&self) -> i32 {
        self.actor.lookup("prof").unwrap_or(0.0) as i32
    }

    fn has(&self, property: &str) -> bool {
        let properties = &body(self.item)["properties"];
        properties[property] == true || members(properties).iter().any(|it| *it == property)
    }

    /// Whether it is ranged, and whether it is a spell attack.
    fn kind(&self, activity: &Value) -> (bool, bool) {
        let (kind, older) = (&activity["attack"]["type"], words(&activity["actionType"]));
        let is_shot = words(&body(self.item)["type"]["value"]).ends_with('R')
            && words(&kind["value"]).is_empty();
        (
            kind["value"] == "ranged" || older.starts_with('r') || is_shot,
            kind["classification"] == "spell" || older.ends_with("sak"),
        )
    }

    fn ability(&self, activity: &Value) -> i32 {
        let named = words(activity["attack"].get("ability").unwrap_or(&activity["ability"]));
        let [strength, dexterity] = ["str", "dex"].map(|it| self.modifier(it).unwrap_or(0));
        self.modifier(named).unwrap_or(match self.kind(activity) {
            _ if named == "none" => 0,
            (_, true) => self.modifier("spell").unwrap_or(0),
            _ if self.has("fin") => strength.max(dexterity),
            (true, _) => dexterity,
            _ => strength,
        })
    }

    fn magic(&self) -> i32 {
        powers::number(self.actor, &body(self.item)["magicalBonus"]).unwrap_or(0)
    }

    fn to_hit(&self, activity: &Value) -> i32 {
        let extra = powers::number(
            self.actor,
            activity["attack"].get("bonus").unwrap_or(&activity["attackBonus"]),
        )
        .unwrap_or(0);
        let proficient = &body(self.item)["proficient"];
        let proficiency =
            if *proficient == 0 || *proficient == false { 0 } else { self.proficiency() };
        if activity["attack"]["flat"] == true {
            extra
        } else {
            extra + self.ability(activity) + proficiency + self.magic()
        }
    }

    fn attack(&self, activity: &Value) -> String {
        let ((is_ranged, is_a_spell), range) = (self.kind(activity), &body(self.item)["range"]);
        let far = [&activity["range"]["value"], &range["value"]]
            .map(small)
            .into_iter()
            .find(|&it| it > 0);
        let shot = joined(
            [far.unwrap_or(0), small(&range["long"])]
                .map(|it| if it > 0 { it.to_string() } else { String::new() }),
            "/",
        );
        let reach =
            Some(small(&range["reach"])).filter(|&it| it > 0).or(far.filter(|_| !self.has("thr")));
        let reach = format!("reach {} ft.", reach.unwrap_or(if self.has("rch") { 10 } else { 5 }));
        let (way, reach) = match () {
            _ if is_ranged => ("Ranged", format!("range {shot} ft.")),
            _ if self.has("thr") => ("Melee or Ranged", format!("{reach} or range {shot} ft.")),
            _ => ("Melee", reach),
        };
        format!(
            "{way} {} Attack: {:+} to hit, {}",
            if is_a_spell { "Spell" } else { "Weapon" },
            self.to_hit(activity),
            reach.trim_end_matches('.')
        )
    }

    /// Base damage adds the ability modifier, and further parts do not.
    fn damage(&self, activity: &Value, in_two_hands: bool) -> String {
        let (damage, ability) = (&body(self.item)["damage"], self.ability(activity));
        let mut base = damage["base"].clone();
        if in_two_hands && base.is_object() {
            let sides = Some(small(&damage["versatile"]["denomination"])).filter(|&it| it > 0);
            base["denomination"] = sides.unwrap_or(small(&base["denomination"]) + 2).into();
        }
        let has_a_base = activity["type"] == "attack" && activity["damage"]["includeBase"] != false;
        let parts = members(&activity["damage"]["parts"])
            .into_iter()
            .chain(activity.get("healing"))
            .map(|it| (it, 0));
        let part = |(part, implied): (&Value, i32)| {
            let custom = words(&part["custom"]["formula"]).replace("@mod", &ability.to_string());
            let amounts = [
                &if part["custom"]["enabled"] == true { custom.into() } else { Value::Null },
                &part["bonus"],
                &part["number"],
            ];
            let flat = amounts.into_iter().find_map(|it| powers::number(self.actor, it));
            let flat = flat.map(|it| format!("{it} {}", words(&part["types"][0])));
            powers::part(self.actor, part, ability, implied)
                .or(flat)
                .map(|it| with_average(&it))
                .unwrap_or_default()
        };
        joined(
            has_a_base
                .then_some((&base, ability + self.magic()))
                .into_iter()
                .chain(parts)
                .map(part),
            " damage plus ",
        )
    }

    /// A formula counts only when there is no calculation.
    fn dc(&self, roll: &Value) -> Option<i32> {
        let by = self.modifier(words(roll["dc"].get("calculation").unwrap_or(&roll["scaling"])));
        by.map(|it| 8 + self.proficiency() + it).or_else(|| {
            powers::number(self.actor, roll["dc"].get("formula").unwrap_or(&roll["dc"]))
        })
    }

    fn roll(&self, roll: &Value) -> Option<String> {
        let ability = [&roll["ability"], &roll["ability"][0]]
            .into_iter()
            .find_map(|it| Ability::read(words(it)))?;
        Some(format!("DC {} {}", self.dc(roll)?, ability.label()))
    }

    fn lookup(&self, key: &str, activity: &Value) -> Option<String> {
        let trained = |modifier: i32| self.proficiency() + modifier;
        let number = match key.split('.').collect::<Vec<_>>()[..] {
            ["name"] => return Some(self.actor.draft.character.name().into()),
            ["save", "dc", "value"] => self.dc(&activity["save"])?,
            ["attributes", "spell", "dc"] | ["attributes", "spelldc"] => {
                8 + trained(self.modifier("spell")?)
            }
            ["attributes", "spell", "attack"] => trained(self.modifier("spell")?),
            ["abilities", which, "dc"] => 8 + trained(self.modifier(which)?),
            ["skills", "ath", "passive"] => {
                let times =
                    decimal(self.actor.stored("skills.ath.value")).unwrap_or(0.0).clamp(0.0, 2.0);
                10 + ability::modifier(self.actor.draft.character.profile.scores[0])
                    + (times * f64::from(self.proficiency())) as i32
            }
            _ => {
                let places = [activity, body(self.item)].map(|it| shown(super::actor::at(it, key)));
                let own = places.into_iter().find(|it| !it.is_empty());
                return Some(
                    own.or_else(|| Some((self.actor.lookup(key)? as i32).to_string()))
                        .unwrap_or_default(),
                );
            }
        };
        Some(number.to_string())
    }

    /// `so_far` is the text before it.
    fn enriched(&self, code: &str, so_far: &str) -> Option<String> {
        let (command, rest) = code.split_once(' ').unwrap_or((code, ""));
        let activity =
            |kind| self.activity(after(rest, "activity=").map_or(kind, |it| before(it, " ")));
        let written = joined(
            rest.split(' ').filter(|it| !matches!(*it, "average" | "extended" | "twoHanded")).map(
                |it| {
                    if it.contains('=') { after(it, "type=").unwrap_or_default() } else { it }
                        .into()
                },
            ),
            " ",
        );
        Some(match command {
            "lookup" => self.lookup(before(rest, " ").trim_start_matches('@'), activity(""))?,
            "/attack" if rest.contains("extended") => self.attack(activity("attack")),
            "/attack" if written.is_empty() => format!("{:+}", self.to_hit(activity("attack"))),
            "/damage" | "/heal" | "/healing" if written.is_empty() => {
                let has_damage = |it: &&Value| {
                    it["type"] == "attack"
                        || it["damage"]["parts"].get(0).is_some()
                        || it["type"] == "heal"
                };
                let others = members(&body(self.item)["activities"]);
                // After a hit that has its own, it is that of the save.
                let usual = if rest.contains("extended")
                    || rest.contains("twoHanded")
                    || !so_far.contains("damage")
                {
                    "attack"
                } else {
                    "save"
                };
                let source = [activity(usual)].into_iter().chain(others).find(has_damage)?;
                let damage =
                    self.damage(source, rest.contains("twoHanded")).replace(" healing", "");
                if rest.contains("extended") { format!("Hit: {damage} damage") } else { damage }
            }
            "/save" if written.is_empty() => {
                self.roll(&activity("save")["save"])?
                    + if rest.contains("long") { " saving throw" } else { "" }
            }
            "/save" => {
                let dc =
                    rest.split([' ', '=']).find_map(|it| powers::number(self.actor, &it.into()))?;
                format!("DC {dc} {}", rest.split([' ', '=']).find_map(Ability::read)?.label())
            }
            "/check" if written.is_empty() => self.roll(&activity("check")["check"])?,
            "/item" => {
                let id = before(rest.trim_start_matches('.'), ".");
                let Some(item) = self.actor.items.iter().find(|it| it["_id"] == id) else {
                    return Some(rest.into());
                };
                let cast = &body(item)["activities"][after(rest, ".Activity.").unwrap_or_default()];
                let spell = after(words(&cast["spell"]["uuid"]), "phbspl").and_then(key_beginning);
                spell.map_or(words(&item["name"]).into(), |it| it.replace('-', " "))
            }
            _ => written,
        })
    }

    /// What its activities do, for an item whose description does not say.
    fn mechanics(&self, text: &str) -> String {
        let (attack, save) = (self.activity("attack"), self.activity("save"));
        let is_an_attack =
            attack["type"] == "attack" || words(&attack["actionType"]).ends_with("ak");
        if is_an_attack && !text.contains("Hit:") {
            return format!(
                "{}. Hit: {} damage.\n",
                self.attack(attack),
                self.damage(attack, false)
            );
        }
        let Some(roll) = self
            .roll(&save["save"])
            .filter(|_| !text.to_lowercase().contains("saving throw") && !is_an_attack)
        else {
            return String::new();
        };
        let (shape, damage) = (&save["target"]["template"], self.damage(save, false));
        let area = if small(&shape["size"]) > 0 {
            format!(" in a {}-foot {}", small(&shape["size"]), words(&shape["type"]))
        } else {
            String::new()
        };
        let failure =
            if damage.is_empty() { String::new() } else { format!(" Failure: {damage} damage.") };
        let half = if save["damage"]["onSave"] == "half" && !damage.is_empty() {
            " Success: Half damage."
        } else {
            ""
        };
        format!("Each creature{area} makes a {roll} saving throw.{failure}{half}\n")
    }

    fn expanded(&self, html: &str) -> String {
        let html =
            html.replace("&amp;Reference[", "@Reference[").replace("&Reference[", "@Reference[");
        let (mut text, mut rest) = (String::new(), &html[..]);
        while let Some(at) = rest.find(['[', '@']) {
            text += &rest[..at];
            let is_code = rest[at..].starts_with("[[");
            let marks = if is_code { ("[[", "]]") } else { ("[", "]") };
            let opening = rest[at..].get(..200).unwrap_or(&rest[at..]);
            let found = opening.split_once(marks.0).filter(|it| {
                is_code || it.0.len() > 1 && it.0[1..].chars().all(char::is_alphabetic)
            });
            let Some((lead, inner)) =
                found.and_then(|it| Some((it.0, it.1.split_once(marks.1)?.0)))
            else {
                (text, rest) = (text + &rest[at..=at], &rest[at + 1..]);
                continue;
            };
            rest = &rest[at + lead.len() + inner.len() + 2 * marks.0.len()..];
            let label = rest
                .strip_prefix('{')
                .and_then(|it| it.split_once('}'))
                .inspect(|it| rest = it.1)
                .map(|it| it.0.to_string());
            let plain = if is_code {
                self.enriched(inner, &text)
            } else {
                Some(before(inner, " ").trim_start_matches("condition=").into())
            };
            // The label of a look-up only stands in for it.
            text += &if inner.starts_with("lookup") { plain.or(label) } else { label.or(plain) }
                .unwrap_or("…".into());
        }
        text + rest
    }

    pub fn text(&self) -> String {
        let html = clipped(words(&body(self.item)["description"]["value"]), LONGEST);
        // What is looked up may have a reference in it.
        let text = inline(&self.expanded(&self.expanded(&html)).replace('\n', " "));
        self.mechanics(&text) + &text
    }
}
