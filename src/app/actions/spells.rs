//! Casting spells, and the armor that each class may cast in.

use super::using;
use crate::app::homebrew::activity_editor;
use crate::app::kit::library;
use crate::app::kit::{Choice, Page, Sheet, content, leaving, open, run, run_quietly, sheets};
use crate::app::widgets::{button, chip, group, provided, quiet, row, terms_box, unless};
use houserules::campaign::Character;
use houserules::campaign::character::Class;
use houserules::campaign::health::Counter;
use houserules::content::classes;
use houserules::content::compendium::Kind;
use houserules::engine::World;
use houserules::game::language::Activity;
use houserules::game::{ClassId, CreatureId, find, include};
use houserules::rules::magic::casting::{self, ARMORS, Casting, SetTraining};
use houserules::rules::party::advancement::{Learn, LearnWritten};
use houserules::rules::party::ready::spell_counts;
use houserules::text::keyed::Keyed;
use houserules::text::search::matches;
use leptos::prelude::AnyView;
use std::rc::Rc;

sheets! {
    pub cast(who: CreatureId) = "cast" => draw_cast;
    pub choose(who: CreatureId) = "choose-spells" => draw_choose;
    pub training(who: CreatureId, id: ClassId) = "training" => draw_training;
}

/// Anyone living: `default`, or else a foe if there is one.
pub fn target_field<'a>(
    page: &mut Page,
    world: &'a World,
    default: Option<CreatureId>,
) -> Option<&'a Character> {
    let living: Vec<&Character> =
        world.creatures().filter(|it| !it.dead && !it.sitting_out).collect();
    let options: Vec<Choice> =
        living.iter().map(|it| (it.id.to_string(), it.name().into())).collect();
    let first =
        living.iter().position(|it| default.map_or(it.is_foe(), |who| it.id == who)).unwrap_or(0);
    living.get(page.pick("target", "Target", &options, first)).copied()
}

pub fn casting_fields(page: &mut Page, character: &Character, lowest_slot: i32) -> Casting {
    let mut sources: Vec<&str> =
        character.profile.classes.iter().map(|class| class.name.as_str()).collect();

    sources.push("Another source");
    let source = if casting::RULE.is_on(&page.world.rulebook) {
        page.among("class", "The spell comes from", &sources, 0)
    } else {
        0
    };
    let slot = page.whole(
        "slot",
        if lowest_slot == 0 { "Slot (0 for none)" } else { "Slot level" },
        (lowest_slot, 9),
        lowest_slot,
    );
    Casting {
        who: character.id,
        class: character.profile.classes.get(source).map(|class| class.id),
        slot,
    }
}

fn draw_cast(page: &mut Page, who: CreatureId) -> Option<Sheet> {
    let world = page.world.clone();
    let character = world.character(who)?;
    let casting = casting_fields(page, character, 0);
    let body = vec![page.fields("fields"), terms_box(&casting.terms(&world, character), character)];
    let sheet = Sheet::new(&format!("{} casts a spell", character.name()), body);
    Some(sheet.action("Cast", run(casting)))
}

/// Those of their classes that they have the slots for, until a search widens it to every spell.
fn draw_choose(page: &mut Page, who: CreatureId) -> Option<Sheet> {
    const MOST_FOUND: usize = 60;
    /// Of the library, each of which has to be read.
    const MOST_KEPT: usize = 12;
    let world = page.world.clone();
    let character = world.character(who)?;
    let (profile, query) = (&character.profile, page.search("q", "Search all spells"));
    let knows = |it: &Activity| {
        profile.spells.contains(&it.key) || profile.activities.iter().any(|own| own.key == it.key)
    };
    let edition = world.rulebook.edition();
    // A caster of several classes has higher slots than any of them can prepare for.
    let best_slot = character.counters.iter().filter_map(Counter::slot_level).max().unwrap_or(1);
    let highest = |class: &Class| {
        if profile.classes.len() > 1 { classes::highest_spell(class, edition) } else { best_slot }
    };
    let is_listed = |it: &Activity| {
        let lists = it.spell.as_ref().map_or(&[][..], |it| &it.classes);
        let has_it = |class: &Class| {
            lists.is_empty()
                || class.kind.is_some_and(|kind| lists.iter().any(|it| it == kind.key()))
        };
        profile.classes.iter().any(|class| it.level <= highest(class) && has_it(class))
    };
    let is_shown = |it: &Activity| match query.trim() {
        "" => knows(it) || (is_listed(it)),
        query => matches(query, &it.name),
    };
    let (own, mut keys) = (profile.activities.iter().filter(|it| it.spell.is_some()), Vec::new());
    let library = library::get();
    let kept = if query.trim().is_empty() {
        Vec::new()
    } else {
        library.find(&query, &|it| it.kind == Kind::Spell)
    };
    let kept = Vec::from_iter(kept.iter().take(MOST_KEPT).filter_map(|it| it.spell()));
    let all = own
        .chain(world.spells())
        .chain(&kept)
        .filter(|it| is_shown(it) && include(&mut keys, it.key.clone(), true));
    let all: Vec<_> = all.take(if query.is_empty() { usize::MAX } else { MOST_FOUND }).collect();
    let offer = |it: &Rc<Activity>| {
        let learn = match knows(it) || world.spell(&it.key).is_some() {
            true => run_quietly(Learn { who, spell: it.key.clone(), knows: !knows(it) }),
            false => run_quietly(LearnWritten { who, spell: it.clone() }),
        };
        chip(&it.name, knows(it), learn)
    };
    let of_level = |level| {
        let chips: Vec<AnyView> =
            all.iter().filter(|it| it.level == level).map(|it| offer(it)).collect();
        unless(chips.is_empty(), || group("chips", &using::level_name(level), chips))
    };
    let known = |is_cantrip| {
        profile
            .spells
            .iter()
            .filter_map(|key| world.spell(key))
            .filter(|it| (it.level == 0) == is_cantrip)
            .count()
    };
    let due = profile
        .classes
        .iter()
        .map(|it| spell_counts(profile, it, edition))
        .fold((0, 0), |sum, it| (sum.0 + it.0, sum.1 + it.1));
    let counts = provided(due != (0, 0), || {
        quiet(&format!(
            "Cantrips: {} of {}. Other spells: {} of {}. Features may add more.",
            known(true),
            due.0,
            known(false),
            due.1
        ))
    });
    let mut body = vec![page.fields("fields"), counts, content::awaited_spells(&world)];
    body.extend((0..=9).map(of_level));
    body.push(unless(world.is_player, || {
        row(vec![button("Write a spell", open(activity_editor::spell(None)))])
    }));
    Some(Sheet::new(&format!("{}'s spells", character.name()), body).action("Done", leaving()))
}

fn draw_training(page: &mut Page, who: CreatureId, id: ClassId) -> Option<Sheet> {
    let world = page.world.clone();
    let class = find(&world.character(who)?.profile.classes, id)?;
    let (trained, options) = (
        casting::training(&world.rulebook, class),
        ARMORS.map(|it| (it.key().into(), it.label().into())),
    );
    let chosen = page.several("armor", "What the class or its subclass trains", &options, &|at| {
        trained.contains(&ARMORS[at])
    });
    let save =
        SetTraining { who, class: id, armor: chosen.into_iter().map(|at| ARMORS[at]).collect() };
    let sheet = Sheet::new(
        &format!("{} training", class.name),
        vec![page.fields("fields"), page.rule_link(&casting::RULE)],
    );
    Some(sheet.action("Save", run(save)))
}
