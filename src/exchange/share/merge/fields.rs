//! A character's sheet, or an item, merged field by field.

use super::amounts::Amount;
use super::rows::{Kind, Row, Side};
use super::wording::{self, Way};
use super::{Merger, Versions};
use crate::campaign::Character;
use crate::campaign::character::Total;
use crate::campaign::inventory::Inventory;
use crate::engine::Tally;
use crate::engine::totals;
use crate::game::{Ability, Movement, include, limits};
use crate::text::keyed::Keyed;
use crate::text::{tree, words};
use serde_json::{Map, Value};

#[derive(Clone)]
pub(super) struct Field<'a> {
    pub key: &'a str,
    /// The keys and ids that lead to it, with slashes between.
    pub path: String,
    /// The name of the class, counter, injury or item that it belongs to.
    pub owner: String,
    pub label: String,
    pub way: Way,
    /// What a sum stops at.
    pub bounds: (i64, i64),
    /// It is part of a cursed item that is attuned.
    pub clings: bool,
    pub values: Versions<&'a Value>,
}

impl<'a> Field<'a> {
    pub fn root(path: String, owner: String, values: Versions<&'a Value>) -> Self {
        let (label, bounds) = (String::new(), (0, limits::XP.into()));
        Self { key: "", path, owner, label, way: Way::Pick, bounds, clings: false, values }
    }

    fn part(&self, name: &str, values: Versions<&'a Value>) -> Self {
        let slash = if self.path.is_empty() { "" } else { "/" };
        Self { path: format!("{}{slash}{name}", self.path), values, ..self.clone() }
    }

    fn title(&self) -> String {
        let comma = if self.owner.is_empty() || self.label.is_empty() { "" } else { ", " };
        words::capitalized(&format!("{}{comma}{}", self.owner, self.label))
    }

    fn any(&self, is: fn(&Value) -> bool) -> bool {
        is(self.values.mine) || is(self.values.theirs) || self.values.base.is_some_and(is)
    }
}

/// Each member of a list under what tells it from the others, on any side.
fn members(list: &Value) -> Vec<(String, &Value)> {
    let mut all: Vec<(String, &Value)> = Vec::new();
    for member in list.as_array().into_iter().flatten() {
        let mut identity = match (member.get("id").or(member.get("name")), member.get("source")) {
            (Some(id), _) => id.to_string(),
            (None, Some(source)) => format!("{source} {}", member["to"]),
            (None, None) => member.to_string(),
        };
        while all.iter().any(|(other, _)| *other == identity) {
            identity.push('+');
        }
        all.push((identity, member));
    }
    all
}

fn number(value: &Value) -> i64 {
    value.as_i64().or(value.as_bool().map(i64::from)).unwrap_or(0)
}

impl Merger<'_> {
    /// All but their gear and what `vitals` sees to.
    pub(super) fn sheet(&mut self, all: Versions<&Character>) -> Value {
        let tallies = self.world.tallies();
        let written = all.map(|it| {
            let inventory =
                Inventory { unlisted: it.inventory.unlisted, ..Inventory::default() }.into();
            let mut it = Character { inventory, hp: 0, temporary_hp: 0, dead: false, ..it.clone() };
            it.health.rests = Default::default();
            // They are worked out again once the merge is in.
            (it.profile.altered, it.profile.hp_rolled) = Default::default();
            for total in [Total::ArmorClass, Total::Speed] {
                if all.mine.profile.works_out(total) && all.theirs.profile.works_out(total) {
                    totals::set(&mut it, total, totals::on_the_sheet(all.mine, total));
                }
            }
            let mut json = tree::of(&it);
            // A save leaves these out while they have their defaults.
            (json["health"], json["story"]) = (tree::of(&it.health), tree::of(&it.story));
            (json["magic"], json["downtime"]) = (tree::of(&it.magic), tree::of(&it.downtime));
            json["profile"]["drained"] = tree::of(&it.profile.drained);
            json["tallies"] =
                tallies.iter().map(|tally| (tally.key.clone(), tally.of(&it))).collect();
            json
        });
        self.field(Field::root(String::new(), String::new(), written.as_ref()))
    }

    pub(super) fn field(&mut self, it: Field) -> Value {
        let Versions { mine, theirs, .. } = it.values;
        let is_list = it.any(Value::is_array) && !["alignment", "armor"].contains(&it.key);
        match it.way {
            _ if ["scores", "drained", "speeds"].contains(&it.key) => self.numbers(&it),
            _ if is_list => self.list(&it),
            Way::AllOrNothing | Way::Quiet => self.pick(&it),
            _ if mine.is_object() && theirs.is_object() => self.object(&it),
            _ if it.any(Value::is_number) || it.any(Value::is_boolean) => self.number(&it),
            _ => self.pick(&it),
        }
    }

    fn numbers(&mut self, it: &Field) -> Value {
        let each = |index: usize| {
            let (name, bounds) = match it.key {
                "speeds" => (Movement::ALL[index].label(), (0, limits::SPEED.0)),
                key => {
                    (Ability::ALL[index].label(), ((key == "scores").into(), limits::SCORE.into()))
                }
            };
            let label = format!("{name} {}", it.label).trim_end().into();
            let part = it.part(&index.to_string(), it.values.map(|list| &list[index]));
            self.number(&Field { label, bounds, ..part })
        };
        (0..it.values.mine.as_array().map_or(0, Vec::len)).map(each).collect()
    }

    fn object(&mut self, it: &Field) -> Value {
        let Versions { mine, theirs, .. } = it.values;
        let tallies = if it.key == "tallies" { self.world.tallies() } else { Vec::new() };
        let keys = [mine, theirs].into_iter().filter_map(Value::as_object).flat_map(Map::keys);
        let mut merged = Map::new();
        for key in std::collections::BTreeSet::from_iter(keys) {
            let part = it.part(key, it.values.map(|fields| &fields[key]));
            let ((way, label), bounds) = match it.key {
                "tallies" => self.tally(&tallies, key, part.values),
                _ => (wording::field(key), self.bounds(key, it, &merged)),
            };
            let value = self.field(Field { key, way, label, bounds, ..part });
            merged.extend((!value.is_null()).then(|| (key.clone(), value)));
        }
        merged.into()
    }

    /// One of a character's, or a tracker on an item.
    fn tally(
        &self,
        tallies: &[Tally],
        key: &str,
        values: Versions<&Value>,
    ) -> ((Way, String), (i64, i64)) {
        let mut trackers = self.world.rulebook.own.iter().flat_map(|rule| &rule.trackers);
        let tracker = trackers.find(|it| it.tally_key() == key);
        let (way, name, least, most) = match (tallies.iter().find(|it| it.key == key), tracker) {
            (Some(it), _) => {
                (if it.adds_up { Way::Add } else { Way::Pick }, &*it.name, it.least, it.most)
            }
            // An item that is not tracked has no number at all.
            (_, Some(it)) if values.mine.is_null() || values.theirs.is_null() => {
                (Way::AllOrNothing, &*it.name, 0, 0)
            }
            (_, Some(it)) if it.plain_start().is_some() => {
                (Way::Add, &*it.name, it.least, it.plain_most())
            }
            (_, Some(it)) => (Way::Add, &*it.name, -limits::HIT_POINTS, limits::HIT_POINTS),
            (None, None) => (Way::Quiet, "", 0, 0),
        };
        let is_relative = tracker.is_some_and(|it| it.plain_start().is_none());
        let label = if is_relative { format!("{name}, from where it starts") } else { name.into() };
        ((way, label), (least.into(), most.into()))
    }

    /// `merged` has the holder's fields that come earlier in the alphabet.
    fn bounds(&self, key: &str, holder: &Field, merged: &Map<String, Value>) -> (i64, i64) {
        let Versions { mine, theirs, .. } = holder.values;
        let beside =
            |key| merged.get(key).map_or(number(&mine[key]).max(number(&theirs[key])), number);
        match key {
            "used" => (0, beside("most")),
            "dice_spent" => (0, beside("level")),
            "exhaustion" => {
                (0, crate::rules::health::exhaustion::fatal(&self.world.rulebook).into())
            }
            // An item starts with its own charges as its bounds.
            "magic" | "charges_spent" => holder.bounds,
            "most" | "max_hp" => (1, limits::HIT_POINTS.into()),
            "armor_class" => (0, limits::ARMOR_CLASS.into()),
            "unlisted" => (0, limits::WEIGHT.0),

            _ => (0, limits::XP.into()),
        }
    }

    fn list(&mut self, it: &Field) -> Value {
        let lists = it.values.map(members);
        let first = lists.as_ref().map(|list| list.first().map(|it| &it.0));
        let mut order = [&lists.mine, &lists.theirs];
        // The first project is the one in hand.
        let has_moved = first.base.is_some_and(|base| base != first.theirs && base == first.mine);
        order.rotate_left(has_moved.into());
        let (mut seen, mut merged) = (Vec::new(), Vec::new());
        for (identity, member) in order.into_iter().flatten() {
            if include(&mut seen, identity, true) {
                let values = lists.as_ref().map(|list| {
                    list.iter().find(|it| it.0 == *identity).map_or(&Value::Null, |it| it.1)
                });
                let owner = wording::member(self.world, it.key, member);
                merged.push(self.member(Field { owner, ..it.part(identity, values) }));
            }
        }
        merged.retain(|member| !member.is_null());
        // A save may leave an empty list out, or may need it.
        if merged.is_empty() && !it.values.mine.is_array() { Value::Null } else { merged.into() }
    }

    fn member(&mut self, it: Field) -> Value {
        let Versions { mine, theirs, .. } = it.values;
        if it.way == Way::Pick && mine.is_object() && theirs.is_object() {
            return self.object(&Field { key: "", ..it });
        }
        let label = match &*it.label {
            "" => it.owner.clone(),
            noun => format!("{} ({noun})", it.owner),
        };
        let is_old = it.values.base.is_some_and(|base| !base.is_null());
        let options = match (theirs.is_null(), mine.is_null()) {
            (true, _) => ["removed".into(), "kept".into()],
            (_, true) if is_old => ["kept".into(), "removed".into()],
            (_, true) => ["added".into(), "not added".into()],
            _ => self.in_words(&it),
        };
        self.one_or_the_other(&it, label, options)
    }

    fn number(&mut self, it: &Field) -> Value {
        let Versions { mine, theirs, .. } = it.values;
        let amount = self.rests.compare(&[&it.path], it.values.map(number));
        let amount = match it.way {
            Way::Add => amount.within(it.bounds.0, it.bounds.1),
            Way::Sheet if !self.both_leveled => amount.within(it.bounds.0, it.bounds.1),
            _ => amount.once(),
        };
        let (world, is_truth) =
            (self.world, it.any(Value::is_boolean) || (it.way == Way::Pick && it.bounds == (0, 1)));
        let in_words = |number: i64| match is_truth {
            true => wording::value(world, it.key, &(number != 0).into()),
            false => wording::number(world, it.key, number),
        };
        if it.clings && it.key == "attuned" {
            return self.one_or_the_other(it, it.title(), [theirs, mine].map(number).map(in_words));
        }
        let amount = Amount { was: amount.was.filter(|_| !is_truth), ..amount };
        match self.amount(&it.path, it.title(), amount, &in_words) {
            result if result == number(mine) => mine.clone(),
            result if result == number(theirs) => theirs.clone(),
            sum => sum.into(),
        }
    }

    fn pick(&mut self, it: &Field) -> Value {
        self.one_or_the_other(it, it.title(), self.in_words(it))
    }

    fn in_words(&self, it: &Field) -> [String; 2] {
        let Versions { base, mine, theirs } = it.values;
        match [theirs, mine].map(|value| wording::value(self.world, it.key, value)) {
            [one, other] if one != other => [one, other],
            _ if base == Some(mine) => ["changed".into(), "as it was".into()],
            _ => wording::versions(),
        }
    }

    fn one_or_the_other(&mut self, it: &Field, label: String, options: [String; 2]) -> Value {
        let Versions { base, mine, theirs } = it.values;
        let kind = if base == Some(mine) { Kind::Player } else { Kind::Differs };
        let is_theirs = match it.way {
            _ if mine == theirs || base == Some(theirs) => false,
            Way::Quiet => kind == Kind::Player,
            _ => {
                let clings = it.clings && it.key == "attuned";
                self.decide(Row { clings, ..Row::new(&it.path, kind, label, options) })
                    == Side::Theirs
            }
        };
        if is_theirs { theirs } else { mine }.clone()
    }
}
