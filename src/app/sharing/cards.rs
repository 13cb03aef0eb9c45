//! A card for each character, to print and hand across the table.

use crate::app::actions::{on_their_turn, using};
use crate::app::kit::{Page, routing};
use crate::app::widgets::{
    act, block, bullets, card, primary, quiet, rich_paragraph, span, stat, text, title,
};
use crate::browser;
use houserules::campaign::weapon::Attack;
use houserules::campaign::{Character, inventory};
use houserules::content::choices;
use houserules::engine::d20::D20;
use houserules::engine::{World, stats};
use houserules::game::{Ability, Movement, Skill, Test};
use houserules::rules::gear::weapons;
use houserules::rules::language::describing;
use houserules::rules::language::usable::{Usable, casting_classes, class_numbers, usables};
use houserules::text::keyed::Keyed;
use houserules::text::words;
use leptos::prelude::AnyView;

const LONGEST_RUN_IN: usize = 60;

pub fn screen(page: &mut Page) -> Vec<AnyView> {
    let world = &page.world;
    let kept = Vec::from_iter(world.characters.iter().filter(|it| it.is_tracked()));
    if kept.is_empty() {
        return routing::nobody("Character cards");
    }
    vec![
        block(
            "unprinted",
            vec![title("Character cards", vec![primary("Print", act(browser::print))])],
        ),
        block("cards", kept.iter().map(|it| character_card(world, it)).collect()),
    ]
}

pub fn character_card(world: &World, character: &Character) -> AnyView {
    let (profile, effects) = (&character.profile, stats::effects(world, character));
    let bonus = |test| words::signed(D20::under(&effects, profile, &test).bonus());
    let numbers = vec![
        stat(&stats::max_hp(world, character).value.to_string(), "HP"),
        stat(&stats::armor_class(world, character).to_string(), "AC"),
        stat(&world.units.length(stats::speed(world, character, Movement::Walk).value), "Speed"),
        stat(&bonus(Test::Initiative), "Initiative"),
    ];
    let score = |&it: &Ability| {
        stat(&bonus(Test::Check(it)), &format!("{} {}", it.short(), profile.score(it)))
    };
    let save = |&it: &Ability| format!("{} {}", it.short(), bonus(Test::Save(it)));
    let skill = |&it: &Skill| format!("{} {}", it.label(), bonus(Test::Skill(it)));
    let attack = |it: &Attack| {
        let (to_hit, damage) = on_their_turn::attack_numbers(world, character, it);
        format!("{} {to_hit} ({damage})", it.name)
    };
    let (spells, features): (Vec<_>, Vec<_>) =
        usables(world, character).into_iter().partition(Usable::is_spell);
    let with_numbers = |it: &Usable| match describing::brief(world, character, it) {
        gist if gist.is_empty() || gist == it.activity.name => it.label(),
        gist => format!("{} ({gist})", it.label()),
    };
    let of_level = |level| spells.iter().filter(|it| it.level == level).map(with_numbers).collect();
    let levels: Vec<String> = (0..=9).map(using::level_name).collect();
    let casting = |class| {
        let [_, dc, to_hit] = class_numbers(character, Some(class));
        format!("DC {dc}, {} to hit", words::signed(to_hit))
    };
    let mut lists: Vec<(&str, Vec<String>)> =
        vec![("Attacks", weapons::ready(world, character).iter().map(attack).collect())];
    lists.push((
        "Spells",
        casting_classes(character).filter(|_| !spells.is_empty()).map(casting).collect(),
    ));
    lists.extend((0..).zip(&levels).map(|(level, name)| (name.as_str(), of_level(level))));
    lists.extend([
        ("Features", features.iter().filter(|it| it.status.is_none()).map(with_numbers).collect()),
        ("Saves", Ability::ALL.iter().map(save).collect()),
        ("Skills", profile.skills.iter().map(skill).collect()),
        (
            "Counted in",
            stats::by_source(&effects, world.units)
                .into_iter()
                .map(|(source, change)| format!("{source} ({change})"))
                .collect(),
        ),
        ("Uses", character.counters.iter().map(|it| format!("{} {}", it.name, it.most)).collect()),
        ("Gear", character.inventory.items.iter().map(inventory::Item::counted).collect()),
        ("Goals", character.story.goals.iter().map(|goal| goal.text.clone()).collect()),
    ]);
    let mut parts = vec![
        quiet(&choices::who_they_are(profile, world.rulebook.edition())),
        block("scores", numbers),
        block("scores", Ability::ALL.iter().map(score).collect()),
    ];
    for (name, list) in lists.iter().filter(|(_, list)| !list.is_empty()) {
        let name = span("name", &format!("{name}: "));
        // Entries that have numbers of their own are too long to run together.
        if list.iter().any(|it| it.len() > LONGEST_RUN_IN) {
            parts.extend([rich_paragraph("", vec![name]), bullets("facts", list)]);
        } else {
            parts.push(rich_paragraph("", vec![name, text(&list.join(", "))]));
        }
    }
    card(character.name(), parts)
}
