//! Tetra-cube's `.monster` files, which keep choices and leave the numbers to be worked out.

use super::plain::{self, joined, printed};
use crate::campaign::character::proficiency_at;
use crate::campaign::inventory::ItemKind;
use crate::exchange::import::stat_block::{Doubt, Entry, Field, Parts, scan};
use crate::exchange::import::{members, small, words};
use crate::game::language::Takes;
use crate::game::{Ability, Size, ability};
use crate::rules::gear::naming;
use crate::text::keyed::Keyed;
use serde_json::Value;

const SECTIONS: [(&str, Takes); 7] = [
    ("abilities", Takes::Trait),
    ("actions", Takes::Action),
    ("bonusActions", Takes::BonusAction),
    ("reactions", Takes::Reaction),
    ("legendaries", Takes::Legendary),
    ("mythics", Takes::Legendary),
    ("lairs", Takes::Lair),
];
/// In the order of `Size`.
const HIT_DICE: [i32; 6] = [4, 6, 8, 10, 12, 20];

struct Sheet<'a>(&'a Value);

fn with_average(count: i32, sides: i32, extra: i32) -> String {
    format!("{} ({count}d{sides}{extra:+})", (count * (sides + 1) / 2 + extra).max(1))
        .replace("+0)", ")")
}

impl Sheet<'_> {
    fn score(&self, it: Ability) -> i32 {
        small(&self.0[format!("{}Points", it.key())])
    }

    fn modifier(&self, key: &str) -> Option<i32> {
        Ability::read(key).map(|it| ability::modifier(self.score(it)))
    }

    fn proficiency(&self) -> i32 {
        if self.0["cr"] == "*" {
            small(&self.0["customProf"])
        } else {
            proficiency_at(small(&self.0["cr"]))
        }
    }

    fn armor_class(&self) -> Option<String> {
        let (dexterity, shield) = (self.modifier("dex")?, small(&self.0["shieldBonus"]));
        let worn = match words(&self.0["armorName"]) {
            "other" => return Some(printed(&self.0["otherArmorDesc"])),
            "none" | "mage armor" => 10 + dexterity,
            "natural armor" => 10 + dexterity + small(&self.0["natArmorBonus"]),
            name => naming::ware(name).filter(|it| it.kind.is_armor()).map(|it| match it.kind {
                ItemKind::LightArmor => it.armor_class + dexterity,
                ItemKind::MediumArmor => it.armor_class + dexterity.min(2),
                _ => it.armor_class,
            })?,
        };
        Some(format!("{} {}", worn + shield, if shield > 0 { "(shield)" } else { "" }))
    }

    /// What stands for "STR ATK", "CON SAVE + 1", "STR 2D8" or "MON".
    fn worked_out(&self, tag: &str) -> Option<String> {
        let tag = tag.to_ascii_lowercase();
        let (tag, extra) = tag
            .find(['+', '-'])
            .map_or((&*tag, Some(0)), |at| (&tag[..at], scan::number(&tag[at..])));
        let mut words = Vec::from_iter(tag.split_whitespace());
        let modifier =
            words.first().and_then(|it| self.modifier(it)).inspect(|_| _ = words.remove(0));
        let (sum, name) = (extra? + modifier.unwrap_or(0), |key| {
            Some(printed(&self.0[key])).filter(|it| !it.is_empty())
        });
        Some(match words[..] {
            ["mon"] => name("shortName").or(name("name"))?,
            ["mons"] => name("pluralName").or(name("name"))?,
            [] => format!("{sum:+}"),
            ["atk"] => format!("{:+}", sum + self.proficiency()),
            ["save"] => (8 + sum + self.proficiency()).to_string(),
            [dice] => {
                let (count, sides) = dice.split_once('d')?;
                with_average(
                    scan::number(count).unwrap_or(1).min(999),
                    scan::number(sides)?.min(999),
                    sum,
                )
            }
            _ => return None,
        })
    }

    fn text(&self, written: &Value) -> String {
        let mut pieces = words(written).split('[');
        let first = pieces.next().unwrap_or_default().to_string();
        let piece = |it: &str| {
            it.split_once(']')
                .and_then(|(tag, rest)| Some(self.worked_out(tag)? + rest))
                .unwrap_or(format!("[{it}"))
        };
        super::inline(&(first + &pieces.map(piece).collect::<String>()))
    }

    fn bonuses(&self, key: &str) -> String {
        let bonus = |it: &Value| {
            let times = if words(&it["note"]).contains("ex") { 2 } else { 1 };
            let modifier = self.modifier(words(it.get("stat").unwrap_or(&it["name"]))).unwrap_or(0);
            format!("{} {:+}", words(&it["name"]), modifier + times * self.proficiency())
        };
        joined(members(&self.0[key]).into_iter().map(bonus), ", ")
    }
}

pub fn parts(json: &Value) -> Parts {
    let (sheet, mut parts) = (Sheet(json), plain::parts(json));
    let custom = |flag: &str, key: &str| (json[flag] == true).then(|| printed(&json[key]));
    let (dice, size) =
        (small(&json["hitDice"]), Size::read(words(&json["size"])).unwrap_or(Size::Medium));
    let feet = |word: &str, key: &str| {
        Some(small(&json[key]))
            .filter(|&it| it > 0)
            .map(|it| format!("{word} {it} ft."))
            .unwrap_or_default()
    };
    let speeds = ["burrow", "climb", "fly", "swim"].map(|it| feet(it, &format!("{it}Speed")));
    let speeds = format!(
        "{} ft., {}{}",
        small(&json["speed"]),
        joined(speeds, ", "),
        if json["hover"] == true { ", hover" } else { "" }
    );
    let names =
        |all: Vec<&Value>, between| joined(all.into_iter().map(|it| printed(&it["name"])), between);
    parts[Field::Armor] = sheet.armor_class().unwrap_or_else(|| {
        parts.doubts.push(Doubt::of(Field::Armor, "Its armor is not known, so its AC is 10."));
        "10".into()
    });
    let extra = dice * sheet.modifier("con").unwrap_or(0);
    parts[Field::Hp] =
        custom("customHP", "hpText").unwrap_or(with_average(dice, HIT_DICE[size.index()], extra));
    parts[Field::Speed] = custom("customSpeed", "speedDesc").unwrap_or(speeds);
    parts[Field::Scores] = joined(Ability::ALL.iter().map(|&it| sheet.score(it).to_string()), " ");
    (parts[Field::Saves], parts[Field::Skills]) =
        (sheet.bonuses("sthrows"), sheet.bonuses("skills"));
    for (field, mark) in [(Field::Vulnerable, "v"), (Field::Resists, "r"), (Field::Immune, "i")] {
        let marked = |key: &str| {
            Vec::from_iter(members(&json[key]).into_iter().filter(|it| it["type"] == mark))
        };
        parts[field] = joined(
            [names(marked("damagetypes"), ", "), names(marked("specialdamage"), "; ")],
            "; ",
        );
    }
    parts[Field::ConditionImmune] = names(members(&json["conditions"]), ", ");
    parts[Field::Senses] = joined(
        ["blindsight", "darkvision", "tremorsense", "truesight"].map(|it| feet(it, it)),
        ", ",
    );
    parts[Field::Languages] =
        joined([names(members(&json["languages"]), ", "), feet("telepathy", "telepathy")], ", ");
    parts[Field::Challenge] = printed(&json[if json["cr"] == "*" { "customCr" } else { "cr" }]);
    parts.entries = vec![Entry::new(
        Takes::Legendary,
        "",
        &custom("isLegendary", "legendariesDescription").unwrap_or_default(),
    )];
    for (key, takes) in SECTIONS {
        let switch = [("legendaries", "isLegendary"), ("mythics", "isMythic"), ("lairs", "isLair")]
            .into_iter()
            .find(|it| it.0 == key);
        for it in
            members(&json[key]).into_iter().filter(|_| switch.is_none_or(|it| json[it.1] == true))
        {
            // The names of a lair's actions are never shown, and so are often stand-ins.
            let title = if takes == Takes::Lair { String::new() } else { sheet.text(&it["name"]) };
            parts.entries.push(Entry::new(takes, &title, &sheet.text(&it["desc"])));
        }
    }
    parts
}
