//! A character from Fight Club 5. Its file leaves out every number that is 0.

use super::features::{Filed, Origin, SUBCLASS_HEADINGS};
use super::gear::{self, Listed};
use super::powers::Known;
use super::{Imported, SheetNumber};
use crate::campaign::character::{Class, Total};
use crate::campaign::inventory::{Coin, Item, ItemKind};
use crate::content::slots;
use crate::engine::totals;
use crate::game::language::Takes;
use crate::game::{Ability, ClassKind, Skill, include, limits};
use crate::rulebook::Edition;
use crate::text::keyed::Keyed;
use crate::text::words::slug;
use roxmltree::{Document, Node};

/// By their numbers, from 1.
const ITEM_KINDS: [ItemKind; 7] = [
    ItemKind::LightArmor,
    ItemKind::MediumArmor,
    ItemKind::HeavyArmor,
    ItemKind::Shield,
    ItemKind::MeleeWeapon,
    ItemKind::RangedWeapon,
    ItemKind::Ammunition,
];
const MONEY: i32 = 15;
/// The category of a `mod` that raises a score.
const SCORE: i32 = 1;

fn children<'a>(node: Node<'a, 'a>, tag: &'static str) -> impl Iterator<Item = Node<'a, 'a>> {
    node.children().filter(move |it| it.has_tag_name(tag)).take(limits::ITEMS + 1)
}

fn text(node: Node, tag: &str) -> String {
    let text = node.children().find(|it| it.has_tag_name(tag)).and_then(|it| it.text());
    super::name(&text.into(), "")
}

fn number(node: Node, tag: &str) -> i32 {
    super::whole(&text(node, tag).into())
}

/// A list such as "0,4,2,".
fn numbers(node: Node, tag: &str) -> Vec<i32> {
    text(node, tag).split(',').map(|it| super::small(&it.into())).collect()
}

/// The character, its race, background and classes, and their features. A class's `autolevel`s are
/// left out: what has been reached is listed again beside them.
fn parts<'a>(sheet: Node<'a, 'a>) -> Vec<Node<'a, 'a>> {
    let owners = ["race", "background", "class"]
        .into_iter()
        .flat_map(|it| children(sheet, it))
        .chain([sheet]);
    owners.flat_map(|it| children(it, "feat").chain([it])).collect()
}

fn scores_and_training(sheet: Node, draft: &mut Imported) {
    let base = numbers(sheet, "abilities");
    for (score, base) in draft.profile().scores.iter_mut().zip(base) {
        *score = base;
    }
    let mut others = Vec::new();
    for part in parts(sheet) {
        for change in children(part, "mod") {
            match draft.profile().scores.get_mut(number(change, "type") as usize) {
                Some(score) if number(change, "category") == SCORE => {
                    *score += number(change, "value").clamp(-99, 99)
                }
                _ => others.push(
                    [change, part]
                        .map(|it| text(it, "name"))
                        .into_iter()
                        .find(|it| !it.is_empty())
                        .unwrap_or_default(),
                ),
            }
        }
        let profile = draft.profile();
        for (tag, is_expert) in [("proficiency", false), ("expertise", true)] {
            for id in children(part, tag).map(|it| super::whole(&it.text().into()) as usize) {
                Ability::ALL.get(id).inspect(|&&it| _ = include(&mut profile.saves, it, true));
                if let Some(&skill) = Skill::ALL.get(id.wrapping_sub(100)) {
                    include(&mut profile.skills, skill, true);
                    if is_expert {
                        include(&mut profile.expertise, skill, true);
                    }
                }
            }
        }
    }
    for source in others {
        draft.unless_it_runs(
            &source,
            super::draft::Remark::Note("Modifiers not applied", source.clone()),
        );
    }
}

fn item(node: Node) -> Item {
    let (name, quantity) = (text(node, "name"), number(node, "quantity").max(1));
    let is_named = |coin: &&Coin| {
        slug(&name).split('-').any(|it| it == coin.key() || it == slug(coin.label()))
    };
    if let Some(&coin) = Coin::ALL.iter().find(is_named).filter(|_| number(node, "type") == MONEY) {
        return Item::coins(coin, quantity);
    }
    let weight = super::decimal(&text(node, "weight").into()).unwrap_or(0.0);
    let mut item = gear::item(&super::name(&name.into(), "Unnamed item"), quantity, weight);
    item.kind = ITEM_KINDS.get((number(node, "type") - 1) as usize).copied().unwrap_or(item.kind);
    // The slots from 2 are the hands and the body.
    item.worn = number(node, "slot") > 1;
    if item.kind.is_armor() {
        gear::describe_armor(
            &mut item,
            "",
            number(node, "ac").min(limits::ARMOR_CLASS),
            None,
            None,
        );
    }
    item
}

fn listed(sheet: Node) -> Vec<Listed> {
    let holders = children(sheet, "container").chain([sheet]);
    let listed = |it| Listed { key: String::new(), parent: String::new(), item: item(it) };
    holders.flat_map(|it| children(it, "item")).map(listed).collect()
}

fn features(sheet: Node, draft: &mut Imported) {
    children(sheet, "race").for_each(|it| draft.set_species(&text(it, "name")));
    children(sheet, "background").for_each(|it| draft.set_background(&text(it, "name")));
    let mut all = Vec::new();
    for part in parts(sheet) {
        let (name, owner) = (text(part, "name"), part.parent().unwrap_or(part));
        let heading = name.split_once(": ").map(|(heading, subclass)| (slug(heading), subclass));
        let is_a_subclass = |it: &(String, &str)| {
            it.0.ends_with("subclass") || SUBCLASS_HEADINGS.split(' ').any(|known| known == it.0)
        };
        match (part.tag_name().name(), owner.tag_name().name(), heading.filter(is_a_subclass)) {
            ("feat", _, Some((_, subclass))) => draft.set_subclass(&text(owner, "name"), subclass),
            ("feat", "race", _) => all.push(Filed::named(name, Origin::Species)),
            ("feat", "character", _) => all.push(Filed::named(name, Origin::Feat)),
            ("feat", ..) => all.push(Filed::named(name, Origin::Class)),
            _ => {}
        }
        for tracker in children(part, "tracker") {
            let most = super::optional(&text(tracker, "formula").into());
            let used = most.map_or(0, |most| most - number(tracker, "value"));
            let short_rest = number(tracker, "resetType") == 1;
            all.push(Filed {
                uses: (most, used),
                short_rest,
                ..Filed::named(text(tracker, "label"), Origin::Class)
            });
        }
    }
    draft.add_features(all);
}

fn spells(sheet: Node, draft: &mut Imported) {
    // With several classes, the character has the slots that they share.
    for holder in [sheet].into_iter().chain(children(sheet, "class")) {
        let (is_pact, left) = (
            ClassKind::read(&text(holder, "name")) == Some(ClassKind::Warlock),
            numbers(holder, "slotsCurrent"),
        );
        let has_some = draft.character.counters.iter().any(|it| it.slot_level().is_some());
        for (level, most) in
            (0..10).zip(numbers(holder, "slots")).skip(1).filter(|_| is_pact || !has_some)
        {
            slots::add(
                &mut draft.character,
                level,
                is_pact,
                most,
                most - left.get(level as usize).unwrap_or(&0),
            );
        }
    }
    let known = |spell: Node| Known {
        name: super::name(&text(spell, "name").into(), "Unnamed spell"),
        level: number(spell, "level"),
        school: String::new(),
        takes: Takes::Action,
        concentration: text(spell, "duration").starts_with("Concentration"),
        ritual: number(spell, "ritual") == 1,
        lasts: Default::default(),
        prepared: number(spell, "prepared") > 0,
        free: None,
    };
    draft.add_spells(
        parts(sheet).into_iter().flat_map(|it| children(it, "spell")).map(known).collect(),
    );
}

pub fn read(xml: &str, edition: Option<Edition>) -> Result<Imported, String> {
    let document =
        Document::parse(xml).map_err(|error| format!("It is not sound XML: {error}."))?;
    let sheet = children(document.root_element(), "character").next();
    let sheet = sheet.ok_or("It is XML, but no Fight Club 5 character.")?;
    let mut draft = Imported::named(&super::name(&text(sheet, "name").into(), "Unnamed"), edition);
    let class = |it: Node| {
        let (level, die) =
            (number(it, "level").clamp(1, 1000), 4 + 2 * number(it, "hd").clamp(0, 4));
        let class = Class::new(&super::name(&text(it, "name").into(), "Adventurer"), level);
        Class {
            hit_die: die,
            dice_spent: (level - number(it, "hdCurrent")).clamp(0, level),
            ..class
        }
    };
    draft.profile().classes =
        children(sheet, "class").take(limits::CLASSES + 1).map(class).collect();
    scores_and_training(sheet, &mut draft);
    features(sheet, &mut draft);
    spells(sheet, &mut draft);
    draft.character.inventory = gear::inventory(listed(sheet), &mut draft).into();

    // The file has neither total.
    draft.profile().worked_out = vec![Total::ArmorClass, Total::Speed];
    totals::work_out(&crate::rules::blank_of(draft.edition()), &mut draft.character);
    let (speed, usual) = (
        children(sheet, "race").map(|it| number(it, "speed")).sum::<i32>(),
        totals::inborn_speed(&crate::rules::blank_of(draft.edition()), &draft.character).1,
    );
    if speed > 0 && speed != usual {
        draft.profile().worked_out.pop();
        draft.profile().speeds[0].0 += i64::from(speed - usual);
    }
    if number(sheet, "hpMax") == 0 {
        draft.doubt(SheetNumber::HitPoints, "The file has no maximum.".into());
    }
    let character = &mut draft.character;
    (character.profile.max_hp, character.hp) =
        (number(sheet, "hpMax").max(1), number(sheet, "hpCurrent"));
    (character.temporary_hp, character.xp) = (number(sheet, "hpTemp").max(0), number(sheet, "xp"));
    Ok(draft)
}
