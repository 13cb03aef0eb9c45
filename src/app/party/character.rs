//! One character: their state, what is affecting them, and every roll they can make.

use super::{own_sheets, portrait, profile, totals, wellbeing};
use crate::app::actions::abilities::Rolls;
use crate::app::actions::{on_their_turn, own_state, roll};
use crate::app::health::{self, injury, member, vitals};
use crate::app::homebrew::features;
use crate::app::journal::notes;
use crate::app::kit::{Page, Then, open, routing, run, run_then};
use crate::app::sharing::share;
use crate::app::widgets::{
    Icon, block, bullets, button, button_for, card, emblem, entry, entry_list, fold, labeled, link,
    link_button, main_heading, nothing, provided, quiet, row, span, step_button, styled_button,
    subheading, text, unless,
};
use houserules::campaign::Character;
use houserules::campaign::character::Class;
use houserules::campaign::character::Total;
use houserules::campaign::inventory::ItemKind;
use houserules::content::choices;
use houserules::engine::{World, stats};
use houserules::game::language::Activity;
use houserules::game::{Ability, Effect, Feet, Movement, Skill, Test};
use houserules::rules::gear::encumbrance::Load;
use houserules::rules::gear::money;
use houserules::rules::health::exhaustion::ChangeExhaustion;
use houserules::rules::health::{injuries, stress};
use houserules::rules::language::describing::Describer;
use houserules::rules::party::profile::over_cap;
use houserules::rules::party::roster::{RemoveCharacter, SitOut};
use houserules::rules::rest::healing::UseHitDieFeature;
use houserules::rules::rest::recovery;
use houserules::text::keyed::Keyed;
use houserules::text::words;
use leptos::prelude::*;
use std::rc::Rc;

pub fn screen(page: &mut Page) -> Vec<AnyView> {
    let world = &page.world;
    let Some(character) =
        page.id("id").and_then(|id| world.characters.iter().find(|it| it.id == id))
    else {
        return routing::missing("That character is not in this campaign.");
    };
    let (who, is_tracked) = (character.id, character.is_tracked());
    let effects = stats::effects(world, character);
    let is_injured = injuries::live(world, character).next().is_some();
    let edit = if is_tracked { profile::sheet(Some(who)) } else { own_sheets::leave(who) };
    let edit = styled_button("button plain", "Edit", open(edit));
    let mut parts = vec![
        block("title", vec![emblem(world, character), main_heading(character.name()), edit]),
        quiet(&summary(world, character)),
        block("card", vec![member::vitals(world, character), state(world, character)]),
        provided(is_injured, || wellbeing::injuries(world, character)),
    ];
    if is_tracked {
        let roll = |test, _| open(roll::test(who, test));
        let rolls = Rolls { creature: character, effects: &effects, roll: &roll };
        parts.push(unless(character.dead, || on_their_turn::panel(world, character)));
        let skills =
            fold(character.name(), "Skills, tools and initiative", &mut || skills(world, &rolls));
        parts.push(block(
            "far",
            vec![labeled("card", "Abilities", vec![rolls.abilities(), skills])],
        ));
    }
    parts.extend([
        own_state::controls(world, character)
            .map_or_else(nothing, |controls| card("Your own rules", controls)),
        block("row lesser ways", ways_on(world, character)),
        block(
            "folds",
            vec![
                provided(is_tracked, || wellbeing::counters(character)),
                provided(is_tracked, || {
                    fold(character.name(), "Choices, features and effects", &mut || {
                        make_up(world, character, &effects)
                    })
                }),
                unless(world.is_player, || {
                    fold(character.name(), "DM's notes", &mut || notes::parts(world, Some(who)))
                }),
                fold(character.name(), "More", &mut || vec![row(rare(world, character))]),
            ],
        ),
    ]);
    parts
}

fn summary(world: &World, character: &Character) -> String {
    let profile = &character.profile;
    if !character.is_tracked() {
        let gear = Vec::from_iter(character.inventory.contents(None).map(|it| it.counted()));
        let handed = profile.classes[0].kind.is_none() && !gear.is_empty();
        let gear =
            if handed { format!(" · Handed to them: {}", gear.join(", ")) } else { String::new() };
        return member::class_line(character) + &gear;
    }
    let who_they_are = choices::who_they_are(profile, world.rulebook.edition());
    format!("{who_they_are} · {} · {} XP", profile.size.label(), words::whole(character.xp))
}

/// The screens that have the rest of them.
fn ways_on(world: &World, character: &Character) -> Vec<AnyView> {
    let who = character.id;
    let injure = || button("Injury", open(injury::add(who)));
    let story = link_button("Story", &format!("#/story?who={who}"));
    if !character.is_tracked() {
        return vec![
            story,
            injure(),
            button("Keep their sheet here", open(own_sheets::keep_here(who))),
        ];
    }
    let mut ways =
        vec![gear(world, character), story, link_button("Magic", &format!("#/magic?who={who}"))];
    ways.extend((!character.dead).then(|| button("Level up", open(super::level_up::sheet(who)))));
    match world.is_player {
        true => ways.extend([
            link_button("Rest", "#/rest"),
            link_button("Table's rules", "#/handout"),
            button("Hand to the DM", share::hand_over(who)),
        ]),
        false => ways.extend([injure(), button("Hand to a player", share::hand_over(who))]),
    }
    ways
}

fn rare(world: &World, character: &Character) -> Vec<AnyView> {
    let who = character.id;
    let mut buttons = portrait::buttons(character);
    buttons.push(button("Set directly", open(vitals::set_directly(who))));
    if !world.is_player {
        let label = if character.sitting_out { "Rejoin the party" } else { "Sit out" };
        buttons.push(button(label, run(SitOut { who, sits_out: !character.sitting_out })));
        match character.is_tracked() {
            true => {
                buttons.push(button("Their player keeps the sheet", open(own_sheets::leave(who))))
            }
            false => buttons.extend(vitals::news(character)),
        }
    }
    let remove = run_then(RemoveCharacter { who }, vec![Then::Visit("#/party".into())]);
    buttons.push(button(&format!("Remove {}", character.name()), remove));
    buttons
}

fn state(world: &World, character: &Character) -> AnyView {
    let who = character.id;
    let step = |picture, label, by: i32| {
        let possible = !character.dead && character.exhaustion + by >= 0;
        step_button(picture, label, possible.then(|| run(ChangeExhaustion { who, by })))
    };
    let exhaustion = vec![
        step(Icon::Minus, "Remove a level of exhaustion", -1),
        span("", &format!("Exhaustion {}", character.exhaustion)),
        step(Icon::Plus, "Add a level of exhaustion", 1),
    ];
    let mut buttons =
        vec![block("stepper", exhaustion), button("Conditions", open(vitals::conditions(who)))];
    if world.rulebook.is_on(&stress::ON) {
        buttons.push(button("Stress", open(health::stress::sheet(who))));
    }

    if recovery::is_natural(&world.rulebook) && !character.dead && character.is_tracked() {
        buttons.push(button("Heal by a Hit Die feature", run(UseHitDieFeature { who })));
    }
    block("row lesser", buttons)
}

/// Their Hit Dice, their other speeds, and all that changes their rolls.
fn standing(world: &World, character: &Character, effects: &[Effect]) -> Vec<String> {
    let left =
        |class: &Class| format!("{} of {}d{}", class.dice_left(), class.level, class.hit_die);
    let dice = Vec::from_iter(character.profile.classes.iter().map(left));
    let mut facts = vec![format!("Hit Dice: {}", dice.join(", "))];
    for &movement in &Movement::ALL[1..] {
        if stats::base_speed(world, character, movement) > Feet::ZERO {
            let speed = stats::speed(world, character, movement).value;
            facts.push(format!("{}: {}", movement.label(), world.units.length(speed)));
        }
    }
    let sources = stats::by_source(effects, world.units).into_iter();
    facts.extend(sources.map(|(source, change)| format!("{source}: {change}")));
    facts
}

/// Their choices, how their totals add up, and the features that are theirs alone.
fn make_up(world: &World, character: &Character, effects: &[Effect]) -> Vec<AnyView> {
    let (who, profile) = (character.id, &character.profile);
    let mut lines = choices::listed(profile, world.rulebook.edition());
    lines.extend(Total::ALL.iter().map(|&it| totals::explained(world, character, it)));
    let mut lines = Vec::from_iter(lines.iter().map(|(name, detail)| format!("{name}: {detail}")));
    lines.extend(standing(world, character, effects));
    let own = |it: &Rc<Activity>| {
        entry(
            &it.name,
            &Describer::new(world).used_by(character).activity(it),
            vec![button_for("Edit", &it.name, open(features::edit(who, Some(it.key.clone()))))],
        )
    };
    vec![
        bullets("facts", &lines),
        subheading("Their own features"),
        entry_list(profile.activities.iter().map(own).collect()),
        row(vec![button("Add a feature", open(features::patterns(who)))]),
    ]
}

fn gear(world: &World, character: &Character) -> AnyView {
    let load = Load::of(world, character);
    let purse = money::worth(&character.inventory, ItemKind::Coins);
    let carried = load.show(load.carried, world.units);
    let detail = format!("{carried}, {} · {purse}", load.tier().label().to_ascii_lowercase());
    let parts = vec![text("Gear and coins "), span("quiet", &detail)];
    link("button two-lines", &format!("#/encumbrance?who={}", character.id), parts)
}

fn skills(world: &World, rolls: &Rolls) -> Vec<AnyView> {
    let profile = &rolls.creature.profile;
    let class = |proficient, expert| match (proficient, expert) {
        (_, true) => "roll expert",
        (true, _) => "roll proficient",
        _ => "roll",
    };
    let attack = |ability, ranged| Test::Attack { ability, ranged, proficient: true };
    let combat = [
        Test::Initiative,
        attack(profile.melee_ability(), false),
        attack(Ability::Dexterity, true),
    ];
    let mut buttons = Vec::from(combat.map(|test| rolls.button("roll", &test.name(), test)));
    for skill in Skill::ALL {
        let class = class(profile.skills.contains(skill), profile.expertise.contains(skill));
        buttons.push(rolls.button(class, skill.label(), Test::Skill(*skill)));
    }
    for tool in &profile.tools {
        buttons.push(rolls.button(
            class(true, profile.tool_expertise.contains(tool)),
            tool,
            Test::tool(tool),
        ));
    }
    let note = over_cap(&world.rulebook, profile).map_or_else(nothing, |note| quiet(&note));
    vec![block("rolls", buttons), quiet("One dot marks proficiency, and two mark expertise."), note]
}
