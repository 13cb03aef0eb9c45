//! One character: their state, what is affecting them, and every roll they can make.

use super::{profile, totals, wellbeing};
use crate::app::actions::{on_their_turn, own_state, roll};
use crate::app::health::{self, injury, member, vitals};
use crate::app::homebrew::features;
use crate::app::journal::notes;
use crate::app::kit::{Page, Then, open, routing, run, run_then};
use crate::app::sharing::share;
use crate::app::widgets::{
    Icon, block, bullets, button, button_for, card, emblem, entry, entry_list, labeled,
    link_button, main_heading, more, nothing, provided, quiet, rich_button, row, span, stat,
    step_button, styled_button, subheading, tile, unless,
};
use houserules::campaign::Character;
use houserules::campaign::character::Total;
use houserules::campaign::inventory::ItemKind;
use houserules::content::choices;
use houserules::engine::d20::{D20, Edge};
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
    let (who, profile) = (character.id, &character.profile);
    let effects = stats::effects(world, character);
    let is_injured = injuries::live(world, character).next().is_some();
    let class_line = choices::who_they_are(profile, world.rulebook.edition());
    let size = profile.size.label();
    let xp = words::whole(character.xp);
    let summary = format!("{class_line} · {size} · {xp} XP");
    vec![
        block(
            "title",
            vec![
                emblem(world, character),
                main_heading(character.name()),
                styled_button("button plain", "Edit", open(profile::sheet(Some(who)))),
            ],
        ),
        quiet(&summary),
        block("card", vec![member::vitals(world, character)]),
        unless(character.dead, || on_their_turn::panel(world, character)),
        state(world, character, &effects),
        provided(world.is_player, || {
            let parts = vec![
                link_button("Rest", "#/rest"),
                link_button("Table's rules", "#/handout"),
                button("Hand to the DM", share::hand_over(who)),
            ];
            block("actions", parts)
        }),
        block(
            "tiles",
            vec![
                gear(world, character),
                tile(
                    Icon::Quill,
                    "Story",
                    "Inspiration, goals, alignment and faith",
                    &format!("#/story?who={who}"),
                ),
                tile(
                    Icon::Magic,
                    "Magic",
                    "Spells, scrolls and magic items",
                    &format!("#/magic?who={who}"),
                ),
            ],
        ),
        provided(is_injured, || wellbeing::injuries(world, character)),
        own_state::controls(world, character)
            .map_or_else(nothing, |controls| card("Your own rules", controls)),
        wellbeing::counters(character),
        abilities(world, character, &effects),
        skills(character, &effects),
        make_up(world, character),
        unless(world.is_player, || notes::card_for(world, Some(who))),
        row(vec![
            unless(world.is_player, || button("Hand to a player", share::hand_over(who))),
            unless(character.dead, || button("Level up", open(super::level_up::sheet(who)))),
        ]),
        more(vec![
            button("Set directly", open(vitals::set_directly(who))),
            button(
                if character.sitting_out { "Rejoin the party" } else { "Sit out" },
                run(SitOut { who, sits_out: !character.sitting_out }),
            ),
            button(
                &format!("Remove {}", character.name()),
                run_then(RemoveCharacter { who }, vec![Then::Visit("#/party".into())]),
            ),
        ]),
    ]
}

fn state(world: &World, character: &Character, effects: &[Effect]) -> AnyView {
    let (who, units, profile) = (character.id, world.units, &character.profile);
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
    buttons.insert(2, button("Injury", open(injury::add(who))));
    if world.rulebook.is_on(&stress::ON) {
        buttons.insert(2, button("Stress", open(health::stress::sheet(who))));
    }
    if recovery::is_natural(&world.rulebook) && !character.dead {
        buttons.push(button("Heal by a Hit Die feature", run(UseHitDieFeature { who })));
    }
    let dice = profile
        .classes
        .iter()
        .map(|class| format!("{} of {}d{}", class.dice_left(), class.level, class.hit_die));
    let mut facts = vec![format!("Hit Dice: {}", dice.collect::<Vec<_>>().join(", "))];
    for &movement in Movement::ALL[1..]
        .iter()
        .filter(|&&movement| stats::base_speed(world, character, movement) > Feet::ZERO)
    {
        facts.push(format!(
            "{}: {}",
            movement.label(),
            units.length(stats::speed(world, character, movement).value)
        ));
    }
    facts.extend(
        stats::by_source(effects, units)
            .into_iter()
            .map(|(source, change)| format!("{source}: {change}")),
    );
    card("Condition", vec![row(buttons), bullets("facts", &facts)])
}

/// Their choices, how their totals add up, and the features that are theirs alone.
fn make_up(world: &World, character: &Character) -> AnyView {
    let (who, profile) = (character.id, &character.profile);
    let mut lines = choices::listed(profile, world.rulebook.edition());
    lines.extend(Total::ALL.iter().map(|&it| totals::explained(world, character, it)));
    let lines = Vec::from_iter(lines.iter().map(|(name, detail)| format!("{name}: {detail}")));
    let own = |it: &Rc<Activity>| {
        entry(
            &it.name,
            &Describer::new(world).used_by(character).activity(it),
            vec![button_for("Edit", &it.name, open(features::edit(who, Some(it.key.clone()))))],
        )
    };
    let parts = vec![
        bullets("facts", &lines),
        subheading("Their own features"),
        entry_list(profile.activities.iter().map(own).collect()),
        row(vec![button("Add a feature", open(features::patterns(who)))]),
    ];
    block("far", vec![card("Choices and features", parts)])
}

fn gear(world: &World, character: &Character) -> AnyView {
    let load = Load::of(world, character);
    let purse = money::worth(&character.inventory, ItemKind::Coins);
    let carried = load.show(load.carried, world.units);
    let detail = format!("{carried}, {} · {purse}", load.tier().label().to_ascii_lowercase());
    tile(Icon::Load, "Gear and coins", &detail, &format!("#/encumbrance?who={}", character.id))
}

fn roll_button(
    character: &Character,
    effects: &[Effect],
    class: &'static str,
    label: &str,
    test: Test,
) -> AnyView {
    let d20 = D20::under(effects, &character.profile, &test);
    let edge = match (d20.fails_because(), d20.edge()) {
        (Some(_), _) => "fails",
        (_, Edge::Advantage) => "adv",
        (_, Edge::Disadvantage) => "dis",
        (_, Edge::Straight) => "",
    };
    let parts = view! {
        <span class="label">{label.to_string()}</span>
        " "
        <span class="edge">{Some(edge).filter(|it| !it.is_empty())}</span>
        " "
        <span class="bonus">{words::signed(d20.bonus())}</span>
    };
    rich_button(class, vec![parts.into_any()], open(roll::test(character.id, test)))
}

fn abilities(world: &World, character: &Character, effects: &[Effect]) -> AnyView {
    let profile = &character.profile;
    let ability = |&ability: &Ability| {
        let save_class = if profile.saves.contains(&ability) { "roll proficient" } else { "roll" };
        let parts = vec![
            stat(&profile.score(ability).to_string(), ability.label()),
            roll_button(character, effects, "roll", "Check", Test::Check(ability)),
            roll_button(character, effects, save_class, "Save", Test::Save(ability)),
        ];
        labeled("ability", ability.label(), parts)
    };
    let attack = |ability, ranged| Test::Attack { ability, ranged, proficient: true };
    let combat = [
        attack(profile.melee_ability(), false),
        attack(Ability::Dexterity, true),
        Test::Initiative,
    ];
    let combat = combat.map(|test| roll_button(character, effects, "roll", &test.name(), test));
    let note = over_cap(&world.rulebook, profile).map_or_else(nothing, |note| quiet(&note));
    let content = vec![
        block("abilities", Ability::ALL.iter().map(ability).collect()),
        note,
        block("rolls", combat.into()),
    ];
    block("far", vec![card("Abilities and attacks", content)])
}

fn skills(character: &Character, effects: &[Effect]) -> AnyView {
    let profile = &character.profile;
    let class = |proficient, expert| match (proficient, expert) {
        (_, true) => "roll expert",
        (true, _) => "roll proficient",
        _ => "roll",
    };
    let mut buttons = Vec::new();
    for skill in Skill::ALL {
        let class = class(profile.skills.contains(skill), profile.expertise.contains(skill));
        buttons.push(roll_button(character, effects, class, skill.label(), Test::Skill(*skill)));
    }
    for tool in &profile.tools {
        let class = class(true, profile.tool_expertise.contains(tool));
        buttons.push(roll_button(character, effects, class, tool, Test::tool(tool)));
    }
    let parts =
        vec![block("rolls", buttons), quiet("One dot marks proficiency, and two mark expertise.")];
    block("far", vec![card("Skills and tools", parts)])
}
