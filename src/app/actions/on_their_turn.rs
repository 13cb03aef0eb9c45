//! What a character does on their turn: their attacks, spells and features.

use super::stat_block::REMINDS;
use super::{attack, spells, using};
use crate::app::kit::open;
use crate::app::widgets::{
    block, disclosure, fold, group, provided, quiet, rich_heading, rich_paragraph, section, span,
    styled_button, subheading, text, unless,
};
use houserules::campaign::Character;
use houserules::campaign::weapon::Attack;
use houserules::content::classes;
use houserules::dice::Dice;
use houserules::engine::{World, economy, stats};
use houserules::game::damage::read_damage;
use houserules::game::language::Takes;
use houserules::rules::combat::attack::Strike;
use houserules::rules::gear::weapons;
use houserules::rules::language::describing;
use houserules::rules::language::usable::{Usable, casting_classes, class_numbers, usables};
use houserules::rules::language::using::Use;
use houserules::text::words::{self, sentence};
use leptos::prelude::AnyView;

/// "+5, disadvantage" and "1d8+3 slashing", with any mastery.
pub fn attack_numbers(world: &World, character: &Character, attack: &Attack) -> (String, String) {
    Strike { attacker: character.id, attack: attack.clone(), ..Strike::default() }
        .numbers(world, character)
}

/// How many of their attacks and harmful cantrips the sheet leads with.
const MOST_SHOWN: usize = 2;
/// With more, each level is folded, so that the sheet stays within two screens.
const MOST_SPELLS_SHOWN: usize = 6;

/// Twice the mean of its damage, for each time that it is rolled.
fn worth<'a>(dice: impl Iterator<Item = &'a Dice>, times: i32) -> i64 {
    dice.map(|it| it.range().0 + it.range().1).sum::<i64>() * i64::from(times)
}

/// What they would hurt a foe with on a turn that costs nothing, the best first.
fn attacks(world: &World, character: &Character, all: &[Usable]) -> AnyView {
    let (who, per_action) = (character.id, economy::attacks_per_action(world, character));
    let weapon = |it: &Attack| {
        let (to_hit, damage) = attack_numbers(world, character, it);
        // Only the bonus fits in large type.
        let (bonus, rest) = to_hit.split_at(to_hit.find([' ', ',']).unwrap_or(to_hit.len()));
        let note = match rest.trim_start_matches([' ', ',']) {
            "" => damage,
            rest => format!("{} · {damage}", words::capitalized(rest)),
        };
        let line = attack::target_button(
            &it.name,
            &note,
            bonus,
            open(attack::sheet(who, Some(it.name.clone()))),
        );
        let dice = read_damage(&it.damage).unwrap_or_default();
        (
            if it.is_a_last_resort() { 0 } else { worth(dice.iter().map(|it| &it.0), per_action) },
            line,
        )
    };
    let cantrip = |it: &Usable| {
        let used = Use::new(character, it.clone(), Vec::new());
        let (step, details) = (used.step(), used.details());
        let numbers = world.numbers(character, &details);
        let harm = step.actions.iter().filter(|it| it.is_damage() && it.only_if.is_empty());
        let dice = Vec::from_iter(harm.filter_map(|it| it.does.formula()?.dice(&numbers).ok()));
        let note = describing::brief(world, character, it);
        let line = || attack::target_button(&it.label(), &note, "", using::opener(who, it));
        (!dice.is_empty())
            .then(|| (worth(dice.iter(), step.times.least(&numbers).unwrap_or(1).max(1)), line()))
    };
    let is_a_cantrip = |it: &&Usable| it.is_spell() && it.level == 0 && character.shape().is_none();
    let cantrips = all.iter().filter(is_a_cantrip).filter_map(cantrip);
    let mut lines: Vec<(i64, AnyView)> = Vec::new();
    for line in weapons::ready(world, character).iter().map(weapon).chain(cantrips) {
        lines.insert(lines.partition_point(|it| it.0 >= line.0), line);
    }
    let shown = lines.iter().take(MOST_SHOWN).filter(|it| it.0 > 0).count().max(1);
    let mut others = Vec::from_iter(lines.drain(shown.min(lines.len())..).map(|it| it.1));
    let caption = match per_action {
        ..=1 => "Attacks".into(),
        count => format!("Attacks, {count} in one action"),
    };
    let others = unless(others.is_empty(), || {
        fold(character.name(), "Other attacks", &mut || {
            vec![block("helpers", std::mem::take(&mut others))]
        })
    });
    block(
        "best",
        vec![group("helpers", &caption, lines.into_iter().map(|it| it.1).collect()), others],
    )
}

pub fn casts_spells(character: &Character) -> bool {
    let classes = &character.profile.classes;
    !character.profile.spells.is_empty()
        || classes.iter().any(|it| classes::casts_with(it.kind).is_some())
}

fn chip(world: &World, character: &Character, it: &Usable, note: &str) -> AnyView {
    let uses = it.uses(character).map_or(String::new(), |(left, most)| format!(" {left}/{most}"));
    let class = if it.is_open(world, character) { "chip" } else { "chip spent" };
    styled_button(class, &format!("{}{note}{uses}", it.label()), using::opener(character.id, it))
}

pub fn spell_list(world: &World, character: &Character, all: &[Usable]) -> Vec<AnyView> {
    let (who, casters) = (character.id, Vec::from_iter(casting_classes(character)));
    let numbers = |class| {
        let [_, dc, to_hit] = class_numbers(character, class);
        let dc = dc + stats::save_dc_change(world, character);
        format!("DC {dc}, {} to hit", words::signed(to_hit))
    };
    let usual = numbers(casters.first().copied());
    let differs = casters.iter().any(|&it| numbers(Some(it)) != usual);
    let spells: Vec<Usable> = all.iter().filter(|it| it.is_spell()).cloned().collect();
    if spells.is_empty() && !casts_spells(character) {
        return Vec::new();
    }
    let spell = |it: &Usable| {
        let class = casters.iter().find(|class| differs && Some(class.id) == it.class);
        let class = class.map(|it| format!(" · {}", it.name)).unwrap_or_default();
        chip(world, character, it, &class)
    };
    let mut parts = match differs {
        true => casters
            .iter()
            .map(|&it| subheading(&format!("{} spells: {}", it.name, numbers(Some(it)))))
            .collect(),
        false => vec![subheading(&format!("Spells: {usual}"))],
    };
    let gather = |heading: &str, chips| match spells.len() > MOST_SPELLS_SHOWN {
        true => disclosure(heading, vec![block("chips", chips)]),
        false => group("chips", heading, chips),
    };
    parts.extend(using::spell_groups(world, character, &spells, &spell, &gather));
    let heading = block(
        "title spell-title",
        vec![
            parts.remove(0),
            styled_button("button plain", "Choose spells", open(spells::choose(who))),
        ],
    );
    parts.insert(0, heading);
    parts
}

pub fn panel(world: &World, character: &Character) -> AnyView {
    let all = usables(world, character);
    let (active, passive): (Vec<&Usable>, Vec<&Usable>) =
        all.iter().filter(|it| !it.is_spell()).partition(|it| it.is_offered());
    let line = |it: &&Usable| chip(world, character, it, "");
    let note = |it: &&Usable| {
        let gist = describing::brief(world, character, it);
        let gist = if gist.is_empty() { gist } else { sentence(&gist) };
        rich_paragraph(
            "",
            vec![
                span("name", &format!("{}. ", it.activity.name)),
                text(&format!("{} {gist}", it.activity.text)),
                provided(it.activity.partly, || span("quiet", &format!(" {REMINDS}"))),
            ],
        )
    };
    let offered = passive.iter().filter(|it| it.takes == Takes::OnHit);
    let offered = Vec::from_iter(offered.map(|it| it.activity.name.as_str()));
    let mut parts = vec![
        attacks(world, character, &all),
        unless(offered.is_empty(), || quiet(&format!("On a hit: {}.", offered.join(", ")))),
        block("stack tight spells", spell_list(world, character, &all)),
        unless(active.is_empty(), || {
            group("chips", "Features and items", active.iter().map(line).collect())
        }),
        unless(passive.is_empty(), || {
            fold(character.name(), "Other features", &mut || passive.iter().map(note).collect())
        }),
    ];
    let name = if world.is_player { "On your turn" } else { "On their turn" };
    parts.insert(0, rich_heading("unseen", vec![text(name)]));
    section("card on-their-turn", parts)
}
