//! What a character does on their turn: their attacks, spells and features.

use super::stat_block::REMINDS;
use super::{attack, spells, using};
use crate::app::kit::open;
use crate::app::widgets::{
    block, button, card, disclosure, group, provided, rich_paragraph, row, span, styled_button,
    subheading, text, unless,
};
use houserules::campaign::Character;
use houserules::campaign::weapon::Attack;
use houserules::content::classes;
use houserules::engine::{World, economy, stats};
use houserules::rules::combat::attack::Strike;
use houserules::rules::gear::weapons;
use houserules::rules::language::describing;
use houserules::rules::language::usable::{Usable, casting_classes, class_numbers, usables};
use houserules::text::words::{self, sentence};
use leptos::prelude::AnyView;

/// "+5, disadvantage" and "1d8+3 slashing", with any mastery.
pub fn attack_numbers(world: &World, character: &Character, attack: &Attack) -> (String, String) {
    let mut strike = Strike { attacker: character.id, attack: attack.clone(), ..Strike::default() };
    strike.additions = strike.additions(world, character, None, &strike.details(character));
    let mut damage =
        houserules::game::damage::write_damage(&strike.damage(world, character, false));
    damage.extend(weapons::mastery(world, character, attack).map(|it| format!(", {}", it.name)));
    (strike.d20(world, character, None).summary().trim_start_matches("d20 ").into(), damage)
}

fn attacks(world: &World, character: &Character) -> AnyView {
    let who = character.id;
    let line = |it: &Attack| {
        let (to_hit, damage) = attack_numbers(world, character, it);
        // Only the bonus fits in large type.
        let (bonus, rest) = to_hit.split_at(to_hit.find([' ', ',']).unwrap_or(to_hit.len()));
        let note = match rest.trim_start_matches([' ', ',']) {
            "" => damage,
            rest => format!("{} · {damage}", words::capitalized(rest)),
        };
        attack::target_button(
            &it.name,
            &note,
            bonus,
            open(attack::sheet(who, Some(it.name.clone()))),
        )
    };
    let caption = match economy::attacks_per_action(world, character) {
        ..=1 => "Attacks".into(),
        count => format!("Attacks, {count} in one action"),
    };
    group("helpers", &caption, weapons::ready(world, character).iter().map(line).collect())
}

pub fn casts_spells(character: &Character) -> bool {
    let classes = &character.profile.classes;
    !character.profile.spells.is_empty()
        || classes.iter().any(|it| classes::casts_with(it.kind).is_some())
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
    let chip = |it: &Usable| {
        let class = casters.iter().find(|class| differs && Some(class.id) == it.class);
        let class = class.map(|it| format!(" · {}", it.name)).unwrap_or_default();
        styled_button(
            if it.is_open(world, character) { "chip" } else { "chip spent" },
            &format!(
                "{}{class}{}",
                it.label(),
                it.uses(character).map_or(String::new(), |(left, most)| format!(" {left}/{most}"))
            ),
            using::opener(who, it),
        )
    };
    let mut parts = match differs {
        true => casters
            .iter()
            .map(|&it| subheading(&format!("{} spells: {}", it.name, numbers(Some(it)))))
            .collect(),
        false => vec![subheading(&format!("Spells: {usual}"))],
    };
    parts.extend(using::spell_groups(world, character, &spells, &chip, "chips"));
    parts.push(row(vec![button("Choose spells", open(spells::choose(who)))]));
    parts
}

pub fn panel(world: &World, character: &Character) -> AnyView {
    let all = usables(world, character);
    let (active, passive): (Vec<&Usable>, Vec<&Usable>) =
        all.iter().filter(|it| !it.is_spell()).partition(|it| using::is_offered(it));
    let line = |it: &&Usable| using::line(world, character, it);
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
    let (offered, others): (Vec<&Usable>, Vec<&Usable>) =
        passive.into_iter().partition(|it| it.takes.is_part_of_another());
    let parts = vec![
        attacks(world, character),
        block("stack", offered.iter().map(note).collect()),
        block("stack", spell_list(world, character, &all)),
        unless(active.is_empty(), || {
            group("helpers", "Features and items", active.iter().map(line).collect())
        }),
        unless(others.is_empty(), || {
            disclosure("Other features", others.iter().map(note).collect())
        }),
    ];
    card(if world.is_player { "On your turn" } else { "On their turn" }, parts)
}
