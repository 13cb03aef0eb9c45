//! All of a character but their gear, merged field by field.

use super::{Difference, Merger, Side};
use crate::engine::statuses;
use crate::exchange::kit::*;
use crate::game::Money;
use crate::text::words;
use serde_json::Map;

#[derive(Clone, Copy, PartialEq)]
pub enum Way {
    Add,
    /// As `Add`, but the same figure on both sides is taken for one change.
    Sheet,
    /// One side or the other, for each of its fields.
    Pick,
    /// One side or the other, for all of it.
    Whole,
    /// The app's own bookkeeping.
    Quiet,
}

/// A field is merged as its holder is, unless it is named here. A tally says for itself.
const WAYS: [(Way, &str); 4] = [
    (Way::Add, "dice_spent drained used hp_lost overcharge charges_spent"),
    (Way::Sheet, "profile most"),
    (
        Way::Whole,
        "activities alignment attacks breath goals hit_die origin passive_perception place projects recharge role scroll spell_attack spell_dc statuses",
    ),
    (
        Way::Quiet,
        "animals armor_counted died_at died_on_count drops idle ledger marched rested_at rites_at tended_at tried tried_with_kit",
    ),
];

const LABELS: [(&str, &str); 8] = [
    ("hp", "HP"),
    ("max_hp", "maximum HP"),
    ("temporary_hp", "temporary HP"),
    ("xp", "XP"),
    ("armor_class", "AC"),
    ("dice_spent", "Hit Dice spent"),
    ("most", "uses"),
    ("unlisted", "unlisted gear"),
];

#[derive(Clone)]
pub struct Field<'a> {
    pub key: &'a str,
    /// The name of the class, counter or injury that it belongs to.
    pub owner: String,
    pub label: String,
    pub way: Way,
    /// What a sum stops at.
    pub least: i64,
    /// As it was handed out, if that is known.
    pub base: Option<&'a Value>,
    pub mine: &'a Value,
    pub theirs: &'a Value,
}

fn identity(member: &Value) -> Option<&Value> {
    member.get("id").or(member.get("name"))
}

fn members(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

/// What either side added, without what either removed.
fn both_lists(base: &[Value], mine: &[Value], theirs: &[Value]) -> Value {
    let kept = mine.iter().filter(|it| theirs.contains(it) || !base.contains(it));
    kept.chain(theirs.iter().filter(|it| !base.contains(it) && !mine.contains(it)))
        .cloned()
        .collect()
}

impl Merger<'_> {
    pub(super) fn sheet(
        &mut self,
        base: Option<&Character>,
        mine: &Character,
        theirs: &Character,
    ) -> Value {
        let tallies = self.world.tallies();
        let written = |it: &Character| {
            let inventory =
                Inventory { unlisted: it.inventory.unlisted, ..Inventory::default() }.into();
            let mut json = tree::of(&Character { inventory, ..it.clone() });
            // A save leaves these out while they have their defaults.
            (json["health"], json["story"]) = (tree::of(&it.health), tree::of(&it.story));
            (json["magic"], json["downtime"]) = (tree::of(&it.magic), tree::of(&it.downtime));
            json["profile"]["drained"] = tree::of(&it.profile.drained);
            json["tallies"] =
                tallies.iter().map(|tally| (tally.key.clone(), tally.of(it))).collect();
            json
        };
        let (base, mine, theirs) = (base.map(written), &written(mine), &written(theirs));
        let (owner, label) = Default::default();
        self.field(Field {
            key: "",
            owner,
            label,
            way: Way::Add,
            least: 0,
            base: base.as_ref(),
            mine,
            theirs,
        })
    }

    pub(super) fn field(&mut self, it: Field) -> Value {
        let is_a_list = it.mine.is_array() || it.theirs.is_array();
        let has_members =
            members(it.mine).iter().chain(members(it.theirs)).any(|it| identity(it).is_some());
        match (it.mine, it.theirs) {
            _ if it.base.unwrap_or(it.mine) == it.theirs => it.mine.clone(),
            _ if has_members => self.list(it),
            (Value::Object(mine), Value::Object(theirs)) if it.way != Way::Whole => {
                self.object(&it, mine, theirs)
            }
            _ if is_a_list && ["scores", "drained", "speeds"].contains(&it.key) => {
                let figure = |(index, mine): (usize, &Value)| {
                    let label = match it.key {
                        "speeds" => format!("{} speed", Movement::ALL[index].label()),
                        "scores" => Ability::ALL[index].label().into(),
                        _ => format!("{} lost", Ability::ALL[index].label()),
                    };
                    let (base, theirs) = (it.base.map(|base| &base[index]), &it.theirs[index]);
                    self.field(Field { label, base, mine, theirs, ..it.clone() })
                };
                members(it.mine).iter().enumerate().map(figure).collect()
            }
            _ => self.leaf(it),
        }
    }

    fn object(
        &mut self,
        it: &Field,
        mine: &Map<String, Value>,
        theirs: &Map<String, Value>,
    ) -> Value {
        let tallies = if it.key == "tallies" { self.world.tallies() } else { Vec::new() };
        let mut merged = Map::new();
        for key in mine.keys().chain(theirs.keys().filter(|key| !mine.contains_key(*key))) {
            let way = WAYS.iter().find(|(_, keys)| keys.split(' ').any(|it| it == key));
            let label = LABELS
                .iter()
                .find(|it| it.0 == key)
                .map_or(key.replace('_', " "), |it| it.1.into());
            let (label, way, least) = match tallies.iter().find(|tally| tally.key == *key) {
                Some(it) => (
                    it.name.to_string(),
                    if it.adds_up { Way::Add } else { Way::Whole },
                    it.least.into(),
                ),
                None => (label, way.map_or(it.way, |(way, _)| *way), 0),
            };
            let (base, mine, theirs) =
                (it.base.map(|base| &base[key]), &it.mine[key], &it.theirs[key]);
            let value = self.field(Field {
                key,
                owner: it.owner.clone(),
                label,
                way,
                least,
                base,
                mine,
                theirs,
            });
            merged.extend((!value.is_null()).then(|| (key.clone(), value)));
        }
        merged.into()
    }

    fn list(&mut self, it: Field) -> Value {
        let first = |list| members(list).first().and_then(identity);
        let mut lists = [it.mine, it.theirs];
        // The first project is the one in hand.
        lists.rotate_left(it.base.is_some_and(|base| first(base) != first(it.theirs)).into());
        let (mut seen, mut merged) = (Vec::new(), Vec::new());
        for member in lists.into_iter().flat_map(members) {
            if crate::game::include(&mut seen, identity(member), true) {
                let same = |list| {
                    members(list)
                        .iter()
                        .find(|it| identity(it) == identity(member))
                        .unwrap_or(&Value::Null)
                };
                let (base, mine, theirs) = (it.base.map(same), same(it.mine), same(it.theirs));
                let (owner, label) = (self.name_of(member), String::new());
                merged.push(self.field(Field { key: "", owner, label, base, mine, theirs, ..it }));
            }
        }
        merged.into_iter().filter(|member| !member.is_null()).collect()
    }

    fn leaf(&mut self, it: Field) -> Value {
        let Field { mine, theirs, way, .. } = it;
        let is_conflict = it.base != Some(mine);
        let adds = matches!(way, Way::Add | Way::Sheet) || it.key == "drops";
        let figure = |value: &Value| value.as_i64().unwrap_or(0);
        let both = it.base.filter(|_| is_conflict && way != Way::Whole).and_then(|base| match () {
            _ if adds && (mine.is_number() || theirs.is_number() || base.is_number()) => {
                Some((figure(mine) + figure(theirs) - figure(base)).max(it.least).into())
            }
            _ if mine.is_array() || theirs.is_array() => {
                Some(both_lists(members(base), members(mine), members(theirs)))
            }
            _ => None,
        });
        if mine == theirs && both.as_ref().is_none_or(|both| both == mine) {
            return mine.clone();
        }
        let values: Vec<&Value> = [theirs, mine].into_iter().chain(&both).collect();
        let colon = if it.owner.is_empty() || it.label.is_empty() { "" } else { ": " };
        let mut outcomes: Vec<String> =
            values.iter().map(|value| self.in_words(&it, value)).collect();
        if outcomes[0] == outcomes[1] && mine != theirs {
            outcomes[..2]
                .clone_from_slice(&["as the player has it".into(), "as you have it".into()]);
        }
        let side = self.decide(Difference {
            label: words::capitalized(&format!("{}{colon}{}", it.owner, it.label)),
            was: it.base.filter(|base| base.is_number()).map(|base| self.in_words(&it, base)),
            outcomes,
            is_conflict,
            is_bookkeeping: way == Way::Quiet,
            is_echo: way == Way::Sheet && mine == theirs,
            ..Difference::default()
        });
        values[if side == Side::Both { 2 } else { side.index() }].clone()
    }

    fn name_of(&self, thing: &Value) -> String {
        let status = tree::read(&thing["kind"]).ok().and_then(|it| statuses::name(self.world, &it));
        let names = ["name", "text", "subject", "activity", "source", "region"];
        let named = names.iter().find_map(|key| thing[key].as_str().filter(|it| !it.is_empty()));
        named.map(String::from).or(status).unwrap_or("something of a rule that is off".into())
    }

    fn in_words(&self, it: &Field, value: &Value) -> String {
        let (units, figure) = (self.world.units, value.as_i64().unwrap_or(0));
        let is_an_amount = it.mine.is_number() || it.theirs.is_number();
        match value {
            Value::Null | Value::Number(_) if is_an_amount => match it.key {
                "unlisted" => units.weight(Weight(figure)),
                "speeds" => units.length(Feet(figure)),
                "debt" => Money(figure).to_string(),
                _ => words::whole(figure),
            },
            Value::Bool(true) => "yes".into(),
            Value::Bool(false) => "no".into(),
            Value::Null
                if it.label.is_empty() || it.mine.is_boolean() || it.theirs.is_boolean() =>
            {
                "no".into()
            }
            Value::Object(_) if it.label.is_empty() || it.key == "breath" => "yes".into(),
            Value::Object(_) => self.name_of(value),
            Value::String(text) if !text.is_empty() => text.clone(),
            Value::Array(list) if !list.is_empty() => {
                list.iter().map(|member| self.in_words(it, member)).collect::<Vec<_>>().join(", ")
            }
            _ => "none".into(),
        }
    }
}
