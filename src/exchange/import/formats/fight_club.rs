//! The compendiums of Fight Club 5 and Game Master 5.

use super::plain::{self, joined, printed};
use super::{Found, Piece, character};
use crate::exchange::import::item::ItemParts;
use crate::exchange::import::stat_block::{Doubt, Field, Parts, Place, scan};
use crate::exchange::import::{members, optional};
use crate::game::language::Takes;
use crate::rulebook::Edition;
use roxmltree::{Document, Node};
use serde_json::{Map, Value};

/// The one-letter and two-letter words that it shares with 5etools.
pub const SIZES: &str = "T tiny S small M medium L large H huge G gargantuan";
pub const DAMAGE: &str = "B bludgeoning P piercing S slashing A acid C cold F fire O force L lightning N necrotic I poison Y psychic R radiant T thunder";
pub const ITEMS: &str = "M melee R ranged A ammunition LA light-armor MA medium-armor HA heavy-armor S shield P potion RG ring RD rod SC scroll ST staff WD wand";
const SCHOOLS: &str = "A abjuration C conjuration D divination EN enchantment EV evocation I illusion N necromancy T transmutation";

/// A word that is not in the list stands for itself.
pub fn spelled_out(list: &str, short: &str) -> String {
    let words = Vec::from_iter(list.split(' '));
    words.chunks(2).find(|it| it[0] == short).map_or(short, |it| it[1]).into()
}

/// With a list wherever a tag repeats. No real file nests deeper than `depth` allows.
fn as_json(node: Node, depth: u8) -> Value {
    let mut fields = Map::new();
    for it in node.attributes() {
        fields.insert(it.name().into(), it.value().into());
    }
    for child in node.children().filter(|it| it.is_element() && depth > 0) {
        let value = if child.first_element_child().is_some() {
            as_json(child, depth - 1)
        } else {
            child.text().unwrap_or_default().into()
        };
        match fields.entry(child.tag_name().name()).or_insert(Value::Null) {
            Value::Array(all) => all.push(value),
            first @ Value::Null => *first = value,
            first => *first = Value::Array(vec![first.take(), value]),
        }
    }
    fields.into()
}

/// Some files list a caster's spells and slots apart, and say nothing of which takes what.
fn add_spells(json: &Value, parts: &mut Parts) {
    let (spells, slots) = (printed(&json["spells"]), printed(&json["slots"]));
    let is_listed = parts.entries.iter().any(|it| {
        scan::has_any(&it.text.to_ascii_lowercase(), &["at will", "slot", "/day", "cast "])
    });
    let caster = parts.entries.iter().position(|it| it.title.contains("pellcasting"));
    let Some(at) = caster.filter(|_| !spells.is_empty() && !is_listed) else { return };
    let counts = slots.split(',').map(|it| scan::number(it).unwrap_or(0));
    // It may begin with the number of cantrips.
    let has_cantrips = slots.split(',').filter(|it| !it.trim().is_empty()).count() == 10
        && !slots.trim().ends_with(',');
    let levels = (1..10).zip(counts.skip(has_cantrips.into())).filter(|it| it.1 > 0);
    let levels =
        joined(levels.map(|(level, count)| format!("{level}-level ({count} slots):")), " ");
    let heading = if levels.is_empty() { "At will:" } else { &levels };
    parts.entries[at].text += &format!("\n{heading} {spells}");
    let why = "The file does not say how often it can cast each spell, so they are at will.";
    parts.doubts.extend(levels.is_empty().then(|| Doubt { at: Place::Entry(at), why: why.into() }));
}

fn monster(mut json: Value) -> Parts {
    json["size"] = spelled_out(SIZES, &printed(&json["size"])).into();
    let mut parts = plain::parts(&json);
    let mut is_regional = false;
    // What follows these headings among the legendary actions is none.
    let mut is_lair = false;
    parts.entries.retain_mut(|it| {
        is_regional |= it.title.contains("Regional Effects");
        is_lair = it.takes == Takes::Lair || is_lair && it.takes == Takes::Legendary;
        it.takes = if is_lair { Takes::Lair } else { it.takes };
        it.title != "Source" && !(is_regional && is_lair) && !it.title.contains("Regional Effects")
    });
    add_spells(&json, &mut parts);
    parts[Field::Hp] = parts[Field::Hp].replace(',', "");
    parts
}

fn item(json: &Value) -> ItemParts {
    let modifiers = if json["modifier"].is_array() {
        members(&json["modifier"])
    } else {
        vec![&json["modifier"]]
    };
    let bonus = |to: &str| {
        modifiers.iter().find_map(|it| scan::number_after(&printed(it).to_ascii_lowercase(), to))
    };
    let it = plain::item(json);
    let magic = if optional(&json["magic"]) == Some(1) { "magic" } else { "" };
    ItemParts {
        kind: format!("{} {} {magic}", spelled_out(ITEMS, &printed(&json["type"])), it.kind),
        damage: joined(
            [printed(&json["dmg1"]), spelled_out(DAMAGE, &printed(&json["dmgType"]))],
            " ",
        ),
        two_handed: printed(&json["dmg2"]),
        weapon_bonus: bonus("attacks").unwrap_or(0),
        armor_bonus: bonus("ac").unwrap_or(0),
        armor_class: optional(&json["ac"]).unwrap_or(0),
        ..it
    }
}

fn read(xml: &str) -> Option<Found> {
    let document = Document::parse(xml).ok()?;
    let mut json = as_json(document.root_element(), 3);
    Some(match document.root_element().tag_name().name() {
        "spell" => {
            json["school"] = spelled_out(SCHOOLS, &printed(&json["school"])).into();
            Found::Spell(plain::spell(&json))
        }
        "item" => Found::Item(item(&json)),
        _ => Found::Monster(monster(json).into()),
    })
}

pub fn pieces<'a>(xml: &'a str, edition: Option<Edition>) -> Result<Vec<Piece<'a>>, String> {
    let document =
        Document::parse(xml).map_err(|error| format!("It is not sound XML: {error}."))?;
    let root = document.root_element();
    if root.children().any(|it| it.has_tag_name("character")) {
        return Ok(vec![Box::new(move || (String::new(), vec![character(xml, edition)]))]);
    }
    let is_one = |it: &Node| matches!(it.tag_name().name(), "monster" | "npc" | "spell" | "item");
    let is_outermost = |it: &Node| {
        is_one(it) && !it.ancestors().skip(1).take(8).any(|it| is_one(&it) || it.has_tag_name("pc"))
    };
    let piece = |it: Node| {
        let text = &xml[it.range()];
        Box::new(|| (String::new(), Vec::from_iter(read(text)))) as Piece
    };
    Ok(root.descendants().filter(is_outermost).map(piece).collect())
}
