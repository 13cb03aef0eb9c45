//! One monster or one spell, by its name.

use crate::app::actions::stat_block;
use crate::app::homebrew::activity_editor;
use crate::app::kit::{Page, content, library, open, run};
use crate::app::library::entries::standard_text;
use crate::app::widgets::{alert, button, primary, provided, quiet, result, row, styled, title};
use houserules::campaign::fight::Foes;
use houserules::campaign::{Character, Profile};
use houserules::content::bestiary::Wanted;
use houserules::content::compendium::Kind;
use houserules::content::{File, shared};
use houserules::game::language::{self, Given};
use houserules::game::{CreatureId, limits};
use houserules::rulebook::{EDITION, Edition};
use houserules::rules::combat::monsters::{self, AddMonsters};
use houserules::rules::language::describing::Describer;
use houserules::rules::language::usable::Usable;
use houserules::rules::language::using::Use;
use houserules::text::keyed::Keyed;
use houserules::text::keyed::same_word;
use houserules::text::search::matches;
use houserules::text::words::{self, sentence};
use leptos::prelude::AnyView;

const MOST_SHOWN: usize = 12;

/// Has the page follow `edition=`. Says whether that is the campaign's own.
pub fn edition_field(page: &mut Page) -> (Edition, bool) {
    let own = page.world.rulebook.edition();
    let edition = page.choice("edition", "Edition", own);
    if edition != own {
        page.world.rulebook.set(&EDITION, edition as i32);
    }
    (edition, edition == own)
}

fn others(page: &Page, names: Vec<&str>, typed: &str, what: &str) -> AnyView {
    let pick = |name: &&str| button(name, page.setter(&[("name", Some(name)), ("slot", None)]));
    match names.len() {
        0 => alert(&format!("No {what} of this edition is called “{typed}”.")),
        _ => row(names.iter().take(MOST_SHOWN).map(pick).collect()),
    }
}

pub fn monster(page: &mut Page) -> Vec<AnyView> {
    let typed = page.search("name", "Name");
    let (edition, _) = edition_field(page);
    let (fields, world) = (page.fields("fields"), &page.world);
    let found = Wanted::read(&typed).among(shared().monsters(edition));
    let own = world.own_monsters.iter().find(|it| same_word(it.name(), &typed)).cloned();
    let standard = found
        .iter()
        .find(|it| same_word(&it.name, &typed))
        .or(found.first().filter(|_| found.len() == 1));
    let library = library::get();
    let kept = library.named(Kind::Monster, &typed).find_map(|it| library.monster(it));
    let standard = standard.filter(|it| kept.is_none() || same_word(&it.name, &typed));
    let Some(monster) =
        standard.map(|it| it.monster()).or(own).or(kept).filter(|_| !page.is_faulty())
    else {
        let kept = library.monsters(&Wanted::read(&typed));
        let names = found
            .iter()
            .map(|it| it.name.as_str())
            .chain(kept.iter().map(|it| it.name.as_str()))
            .collect();
        let list = content::awaited(File::Monsters(edition))
            .unwrap_or_else(|| others(page, names, &typed, "monster"));
        return vec![title("Monster", vec![]), fields, list];
    };
    let add = run(AddMonsters::standard(Foes::new(monsters::pattern(&monster), 1, true), false));
    let add = Vec::from_iter((!world.is_player).then(|| button("Add to the fight", add)));
    let as_text =
        standard.map(|it| button("As text", open(standard_text(edition.index(), it.name.clone()))));
    vec![
        title(monster.name(), add),
        fields,
        result(vec![stat_block::draw(world, &monster, false)]),
        row(Vec::from_iter(as_text)),
    ]
}

pub fn spell(page: &mut Page) -> Vec<AnyView> {
    let typed = page.search("name", "Name");
    let (edition, is_own_edition) = edition_field(page);
    let world = page.world.clone();
    let mut found: Vec<_> = world.spells().filter(|it| matches(&typed, &it.name)).collect();
    found.dedup_by_key(|it| &it.key);
    let Some(spell) = found
        .iter()
        .find(|it| same_word(&it.name, &typed))
        .or(found.first().filter(|_| found.len() == 1))
        .copied()
    else {
        let names = found.iter().map(|it| it.name.as_str()).collect();
        let list = content::awaited(File::Spells(edition))
            .unwrap_or_else(|| others(page, names, &typed, "spell"));
        let write = button("Write a spell", open(activity_editor::spell(None)));
        return vec![title("Spell", vec![write]), page.fields("fields"), list];
    };
    let (slot, level) = match spell.level {
        0 => (0, page.whole("level", "Caster's level", (1, limits::LEVEL), 1)),
        lowest => (page.whole("slot", "Slot", (lowest, 9), lowest), 1),
    };
    let mut anyone = Character::new(CreatureId::NONE, Profile::named(""));
    anyone.profile.classes[0].level = level;
    let used =
        Use { level: slot, ..Use::new(&anyone, Usable::new(&anyone, spell.clone()), Vec::new()) };
    // The caster's own numbers are not known here.
    let mut details = used.details();
    details.retain(|it| ![Given::Casting, Given::Dc, Given::ToHit].map(Into::into).contains(&it));
    let (value, describer) =
        (world.numbers(&anyone, &details), Describer::new(&world).with(&details));
    let option = |step: &language::Trigger| {
        let gist = describer.step(step);
        let label =
            if spell.options.len() > 1 { format!("{}. ", step.subject) } else { String::new() };
        styled("verdict", &format!("{label}{}", words::capitalized(&gist)))
    };
    let dice = stat_block::dice_of(
        &language::Trigger { attack: None, ..used.step().into_owned() },
        &value,
    );
    let mut answer: Vec<AnyView> = spell.options.iter().map(option).collect();
    answer.push(stat_block::about(spell, None));
    answer.extend(
        spell
            .targets
            .most()
            .and_then(|it| it.dice(&value).ok())
            .map(|it| quiet(&format!("Up to {}.", words::count(it.range().1, "target")))),
    );
    answer.push(provided(spell.spell.as_ref().is_some_and(|it| !it.classes.is_empty()), || {
        quiet(&sentence(&words::list(&spell.spell.clone().unwrap_or_default().classes)))
    }));
    let mut buttons = Vec::from_iter(
        (!dice.is_empty())
            .then(|| primary("Roll the dice", stat_block::loose_roll(spell.name.clone(), dice))),
    );
    buttons.extend((is_own_edition && !world.is_player).then(|| {
        button("Change it for your table", open(activity_editor::spell(Some(spell.key.clone()))))
    }));
    vec![title(&spell.name, vec![]), page.fields("fields"), page.result(None, answer), row(buttons)]
}
