//! Everyone at a glance.

use super::hubs;
use crate::app::kit::*;
use crate::app::sheets::{health, profile, strangers};
use houserules::campaign::character::Movement;
use houserules::rules::exploration::suffocation::Lungs;
use houserules::rules::gear::encumbrance::{Load, Tier};
use houserules::rules::health::conditions;
use houserules::rules::party::sample::AddSampleParty;
use houserules::rules::stats;

pub fn screen(page: &mut Page) -> Vec<AnyView> {
    let campaign = &page.campaign;
    let add = button("Add a character", open(|page| profile::sheet(page, None)));
    let grid = button("Quick entry", open(strangers::sheet));
    if !campaign.characters.is_empty() {
        let rulebook = link(
            "rule-link",
            "#/rulebook",
            vec![icon(Icon::Rules), span("", &campaign.rulebook.name())],
        );
        return vec![
            title("Party", vec![rulebook]),
            block("party", cards(campaign)),
            row(vec![add, grid]),
        ];
    }
    let welcome = vec![
        paragraph(
            "Add your characters, and the app applies your table's rules to their loads, falls, breath and journeys.",
        ),
        row(vec![primary("Sample party", run(AddSampleParty)), add, grid]),
        quiet(
            "Quick entry takes a whole table of strangers in one grid. Everything stays on this device and works offline.",
        ),
    ];
    vec![
        title("Party", vec![]),
        card("House rules that run", welcome),
        element("h2", "", vec![text("Or use a tool right away")]),
        hubs::tool_tiles(campaign),
    ]
}

pub fn cards(campaign: &Campaign) -> Vec<AnyView> {
    let card = |character: &Character| {
        let heading = vec![
            span("name", character.name()),
            text(" "),
            span("quiet", &character.profile.class_line()),
        ];
        let heading = element(
            "h2",
            "",
            vec![link("who", &format!("#/character?id={}", character.id), heading)],
        );
        let class = if character.dead { "card member dead" } else { "card member" };
        element(
            "section",
            class,
            vec![heading, vitals(campaign, character), why_slowed(campaign, character)],
        )
    };
    campaign.characters.iter().map(card).collect()
}

/// HP, AC, speed and passive Perception, with whatever is wrong.
pub fn vitals(campaign: &Campaign, character: &Character) -> AnyView {
    let (who, units) = (character.id, campaign.units);
    let most = stats::max_hp(campaign, character).value;
    let temporary = if character.temporary_hp > 0 {
        format!("HP +{}", character.temporary_hp)
    } else {
        "HP".into()
    };
    let bar = if character.hp * 2 <= most { "meter poor" } else { "meter good" };
    let hp = vec![
        stat(&format!("{}/{most}", character.hp), &temporary),
        meter(bar, character.hp, most, "Change"),
    ];
    let speed = stats::speed(campaign, character, Movement::Walk);
    let figures = vec![
        rich_button("hp", hp, open(move |page| health::hit_points(page, who))),
        stat(&character.profile.armor_class.to_string(), "AC"),
        stat(&units.length(speed.value), "Speed"),
        stat(&words::whole(stats::passive_perception(campaign, character).value), "Passive"),
    ];
    block("vitals", vec![block("figures", figures), block("badges", badges(campaign, character))])
}

/// "Speed 30 ft, then −10 ft (Encumbered)".
fn why_slowed(campaign: &Campaign, character: &Character) -> AnyView {
    let because = stats::speed(campaign, character, Movement::Walk).because;
    if because.is_empty() || character.dead {
        return nothing();
    }
    let reason =
        |(source, change): (String, String)| format!("{} ({source})", change.replace("speed ", ""));
    let reasons: Vec<String> =
        stats::by_source(&because, campaign.units).into_iter().map(reason).collect();
    let usual = campaign.units.length(character.profile.speed(Movement::Walk));
    styled("quiet why", &format!("Speed {usual}, then {}", words::list(&reasons)))
}

fn badges(campaign: &Campaign, character: &Character) -> Vec<AnyView> {
    if character.dead {
        return vec![span("badge bad", "Dead")];
    }
    let mut badges = Vec::new();
    for condition in conditions::current(character) {
        badges.push(span(
            if condition == Condition::Unconscious { "badge bad" } else { "badge" },
            condition.label(),
        ));
    }
    if character.exhaustion > 0 {
        badges.push(span("badge poor", &format!("Exhaustion {}", character.exhaustion)));
    }
    let tier = Load::of(campaign, character).tier();
    if tier > Tier::Unencumbered {
        badges.push(span(
            if tier == Tier::Encumbered { "badge fair" } else { "badge poor" },
            tier.label(),
        ));
    }
    if character.breath.is_some() {
        badges.push(match Lungs::of(campaign, character).rounds_left {
            0 => span("badge bad", "Out of air"),
            rounds => span("badge", &format!("Air for {}", words::count(rounds, "round"))),
        });
    }
    badges
}
