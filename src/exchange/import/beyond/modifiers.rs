//! The modifiers of a D&D Beyond character. The file lists them all, whether or not they apply.

use super::items::{has_its_magic, kind};
use crate::campaign::Profile;
use crate::campaign::inventory::ItemKind;
use crate::exchange::import::draft::Remark;
use crate::exchange::import::{Imported, SheetNumber, members, name, small, whole, words};
use crate::game::{Ability, include};
use crate::text::keyed::Keyed;
use serde_json::Value;

const MOST: usize = 3000;

pub struct Modifier<'a> {
    pub fields: &'a Value,
    /// "race", "class", "background", "feat" or "item".
    pub group: &'static str,
    /// The name of the trait, feature or item.
    pub source: String,
    /// That of the class, for a class's feature.
    pub class_level: Option<i32>,
}

impl Modifier<'_> {
    pub fn subject(&self) -> &str {
        words(&self.fields["subType"])
    }

    pub fn value(&self) -> i32 {
        small(&self.fields["value"])
    }

    pub fn ability(&self) -> Option<Ability> {
        Ability::ALL.get((whole(&self.fields["statId"]) - 1) as usize).copied()
    }

    /// Its value, with the ability modifier or the proficiency bonus that it names.
    pub fn amount(&self, profile: &Profile) -> i32 {
        let adds_proficiency = members(&self.fields["bonusTypes"]).iter().any(|it| whole(it) == 1);
        self.value()
            + self.ability().map_or(0, |ability| profile.modifier(ability))
            + if adds_proficiency { profile.proficiency() } else { 0 }
    }

    /// The number that it changes, if a restriction on it would matter.
    fn number(&self) -> Option<SheetNumber> {
        let subject = self.subject();
        Some(match words(&self.fields["type"]) {
            "resistance" | "immunity" | "vulnerability" => SheetNumber::Resistances,
            "bonus" | "advantage" | "disadvantage" if subject.ends_with("perception") => {
                SheetNumber::Passive
            }
            "bonus" | "set" if subject.ends_with("armor-class") => SheetNumber::ArmorClass,
            "bonus" | "set" if subject.contains("speed") || subject.ends_with("movement") => {
                SheetNumber::Speed
            }
            "bonus" if super::target(subject).is_some() => SheetNumber::Rolls,
            _ => return None,
        })
    }
}

pub struct Modifiers<'a> {
    list: Vec<Modifier<'a>>,
    /// The best of those that are equipped.
    pub armor: Option<&'a Value>,
    pub shield: Option<&'a Value>,
}

fn best_worn(sheet: &Value, is_it: fn(ItemKind) -> bool) -> Option<&Value> {
    let worn = members(&sheet["inventory"]).into_iter().rev();
    worn.filter(|item| item["equipped"] == true && kind(&item["definition"]).is_some_and(is_it))
        .max_by_key(|item| {
            (small(&item["definition"]["armorClass"]), item["definition"]["magic"] == true)
        })
}

/// The definitions in a list of features, which newer files wrap.
pub fn definitions(list: &Value) -> impl Iterator<Item = &Value> {
    members(list).into_iter().map(|it| it.get("definition").unwrap_or(it))
}

pub fn features(class: &Value) -> impl Iterator<Item = &Value> {
    [class, &class["definition"], &class["subclassDefinition"]]
        .into_iter()
        .flat_map(|it| definitions(&it["classFeatures"]))
}

fn is_score(modifier: &Value) -> bool {
    modifier["type"] == "bonus" && words(&modifier["subType"]).ends_with("-score")
}

/// Those of the race, classes, background and feats.
fn inborn<'a>(sheet: &'a Value, group: &'static str) -> Vec<Modifier<'a>> {
    let grants_scores = members(&sheet["background"]["definition"]["grantedFeats"])
        .iter()
        .any(|feat| words(&feat["name"]).contains("Ability Score"))
        || members(&sheet["modifiers"]["background"]).into_iter().any(is_score);
    // An optional trait or feature leaves the modifiers of the one that it replaces in the file.
    let (options, affected, owners): (_, _, Vec<(&Value, &Value)>) = match group {
        "class" => {
            let classes = members(&sheet["classes"]).into_iter();
            let owners = classes.flat_map(|class| features(class).map(move |it| (it, class)));
            ("optionalClassFeatures", "affectedClassFeatureId", owners.take(MOST).collect())
        }
        _ => {
            let list = if group == "race" {
                &sheet["race"]["racialTraits"]
            } else {
                &sheet[format!("{group}s")]
            };
            (
                "optionalOrigins",
                "affectedRacialTraitId",
                definitions(list).map(|it| (it, &Value::Null)).collect(),
            )
        }
    };
    let replaced: Vec<&Value> =
        members(&sheet[options]).into_iter().map(|it| &it[affected]).collect();
    let read = |fields: &'a Value| {
        let id = &fields["componentId"];
        let owner = owners.iter().find(|(feature, _)| !id.is_null() && feature["id"] == *id);
        let only_feat = owners.first().filter(|_| group == "feat" && owners.len() == 1);
        let (feature, class) = owner.or(only_feat).copied().unwrap_or((&Value::Null, &Value::Null));
        let (class_level, needed) =
            (class.get("level").map(small), whole(&feature["requiredLevel"]));
        let is_starting_save = needed <= 1 && words(&fields["subType"]).ends_with("-saving-throws");
        let is_for_first_class = fields["availableToMulticlass"] == false
            || (is_starting_save && fields["type"] == "proficiency");
        let is_void =
            (matches!(group, "race" | "class") && !id.is_null() && replaced.contains(&id))
                || (group == "race" && grants_scores && is_score(fields))
                || class_level.is_some_and(|level| level < needed)
                || (class["isStartingClass"] == false && is_for_first_class);
        let source = name(&feature["name"], &format!("their {group}"));
        (!is_void).then_some(Modifier { fields, group, source, class_level })
    };
    members(&sheet["modifiers"][group]).into_iter().filter_map(read).collect()
}

impl<'a> Modifiers<'a> {
    pub fn of(sheet: &'a Value, draft: &mut Imported) -> Self {
        let mut all = Self {
            list: Vec::new(),
            armor: best_worn(sheet, ItemKind::is_armor),
            shield: best_worn(sheet, |kind| kind == ItemKind::Shield),
        };
        let mut list: Vec<Modifier> = ["race", "class", "background", "feat"]
            .iter()
            .flat_map(|it| inborn(sheet, it))
            .collect();
        let mut counted = Vec::new();
        for item in members(&sheet["inventory"]).into_iter().filter(|item| all.is_working(item)) {
            let (definition, source) =
                (&item["definition"], name(&item["definition"]["name"], "an item"));
            let mut granted = members(&definition["grantedModifiers"]);
            if granted.is_empty() {
                granted = members(&sheet["modifiers"]["item"]);
                granted.retain(|it| {
                    let kinds = it.get("componentTypeId").zip(definition.get("entityTypeId"));
                    it["componentId"] == definition["id"]
                        && kinds.is_none_or(|(its, own)| its == own)
                });
            }
            // Two of the same item do not add up.
            if list.len() < MOST && include(&mut counted, (&definition["id"], source.clone()), true)
            {
                let modifier = |fields| Modifier {
                    fields,
                    group: "item",
                    source: source.clone(),
                    class_level: None,
                };
                list.extend(granted.into_iter().map(modifier));
            }
        }
        list.retain(|modifier| all.holds(modifier, draft));
        all.list = list;
        all
    }

    fn is_working(&self, item: &Value) -> bool {
        let definition = &item["definition"];
        let is_on = match kind(definition) {
            Some(kind) if kind.is_armor() || kind == ItemKind::Shield => {
                [self.armor, self.shield].into_iter().flatten().any(|it| std::ptr::eq(it, item))
            }
            _ if definition["filterType"] == "Potion" => false,
            _ => {
                item["equipped"] == true
                    || (definition["canEquip"] == false && definition["isConsumable"] != true)
            }
        };
        is_on && has_its_magic(item)
    }

    pub fn armor_kind(&self) -> Option<ItemKind> {
        kind(&self.armor?["definition"])
    }

    /// A restriction is free text. One about armor is checked, one that names an occasion is taken
    /// not to hold, and any other is taken for a remark.
    fn holds(&self, modifier: &Modifier, draft: &mut Imported) -> bool {
        let Some(number) = modifier.number() else { return true };
        let restriction =
            match (name(&modifier.fields["restriction"], ""), modifier.source.as_str()) {
                (text, "Rage") if text.is_empty() => "while raging".into(),
                (text, "Bracers of Defense") if text.is_empty() => "no armor or shield".into(),
                (text, _) => text,
            };
        let lower = restriction.to_ascii_lowercase().replace(['\'', '’'], "");
        let has = |any: &str| {
            lower
                .split(|it: char| !it.is_ascii_alphabetic())
                .any(|word| any.split(' ').any(|it| it == word))
        };
        if lower.is_empty() || has("already") {
            return true;
        }
        if has("armor shield") && has("no not arent isnt cant without") && !has("raging") {
            let weight = self.armor_kind().and_then(|kind| kind.key().split('-').next());
            let is_barred =
                weight.is_some_and(|it| has(it) || (has("armor") && !has("light medium heavy")));
            return !(is_barred || has("shield") && self.shield.is_some());
        }
        let is_occasional = has(
            "while whilst when if against vs until during only from raging rage bladesong nonmagical \
             rely relies involving minute minutes hour hours once reaction action",
        ) || words(&modifier.fields["type"]).ends_with("advantage");
        let verdict = if is_occasional { "is left out" } else { "is counted" };
        let subject = name(&modifier.fields["subType"], "").replace('-', " ");
        let doubt = format!(
            "{}, on {subject}, {verdict}: “{restriction}”.",
            crate::text::words::capitalized(&modifier.source)
        );
        draft.unless_it_runs(&modifier.source, Remark::Doubt(number, doubt));
        !is_occasional
    }

    /// An empty subject stands for any.
    pub fn all(&self, kind: &str, subject: &str) -> Vec<&Modifier<'a>> {
        let fits = |it: &&Modifier| {
            it.fields["type"] == kind && (subject.is_empty() || it.subject() == subject)
        };
        self.list.iter().filter(fits).collect()
    }

    pub fn bonus(&self, subject: &str, profile: &Profile) -> i32 {
        self.all("bonus", subject).iter().map(|it| it.amount(profile)).sum()
    }

    pub fn highest_set(&self, subject: &str) -> i32 {
        self.all("set", subject).iter().map(|it| it.value()).max().unwrap_or(0)
    }

    pub fn subjects<K: Keyed + PartialEq>(&self, kind: &str, suffix: &str) -> Vec<K> {
        let mut subjects = Vec::new();
        for modifier in self.all(kind, "") {
            if let Some(subject) = modifier.subject().strip_suffix(suffix).and_then(K::read) {
                include(&mut subjects, subject, true);
            }
        }
        subjects
    }
}
