//! Breath meters by the round, with the underwater combat rules beside them.

use crate::app::actions::roll;
use crate::app::health::breathing;
use crate::app::kit::{Page, RuleLink, open, run};
use crate::app::widgets::{
    Icon, announced, block, bullets, button, card, chance_bar, chip, emblem, labeled, large, meter,
    nothing, paragraph, primary, provided, quiet, rich_heading, section, span, styled,
    styled_button, text, tool_title,
};
use houserules::campaign::Character;
use houserules::campaign::character::Breath;
use houserules::engine::d20::D20;
use houserules::engine::{Days, World};
use houserules::game::{Ability, Feet, Movement, Seconds, Test, ability, limits};
use houserules::rules::combat::turns;
use houserules::rules::exploration::suffocation::{self, Breathing, Lungs, SetBreathing};
use houserules::rules::exploration::underwater::{self, Reach};
use houserules::rules::exploration::winded;
use houserules::rules::health::exhaustion;
use houserules::rules::reference::Article;
use houserules::rules::time::clock::Advance;
use houserules::text::words::{self, sentence};
use leptos::prelude::AnyView;

const RULE: RuleLink = RuleLink::to(&suffocation::RULE);
const UNDERWATER: RuleLink = RuleLink::to(&underwater::RULE);
const TYPED_KEYS: [&str; 5] = ["con", "exertion", "choking", "used", "without"];

pub fn screen(page: &mut Page) -> Vec<AnyView> {
    let has_party = page.world.tracked().next().is_some();
    let is_typed = !has_party || page.is_preview || TYPED_KEYS.iter().any(|key| page.has(key));
    let modes = vec![
        chip("The party", !is_typed, page.setter(&TYPED_KEYS.map(|key| (key, None)))),
        chip("Typed numbers", is_typed, page.setter(&[("used", Some("0"))])),
    ];
    let modes =
        provided(has_party && !page.is_preview, || labeled("segments", "Whose breath", modes));
    let mut parts = vec![tool_title(Icon::Breath, "Suffocation"), modes];
    parts.extend(if is_typed { for_numbers(page) } else { for_party(page) });
    let rules = underwater_rules(&page.world);
    parts.push(underwater_combat(page, attack_buttons, rules));
    parts
}

pub fn calculator(page: &mut Page) -> Vec<AnyView> {
    let mut parts = vec![tool_title(Icon::Breath, "Suffocation"), nothing()];
    parts.extend(for_numbers(page));
    parts.push(underwater_combat(page, |_, _, _, _| Vec::new(), nothing()));
    parts
}

pub fn gauge(lungs: &Lungs) -> AnyView {
    let class = if lungs.rounds_left <= 3 { "meter tall poor" } else { "meter tall air" };
    meter(class, lungs.left, lungs.full, "Breath meter")
}

/// The chance that a blow empties their lungs.
fn windedness(world: &World, save: D20, damage: i32) -> AnyView {
    let dc = winded::dc(&world.rulebook, damage);
    chance_bar("meter bad", &format!("Winded by {damage} damage, DC {dc}"), 1.0 - save.chance(dc))
}

fn afterward(lungs: &Lungs, rounds_without_air: i32) -> String {
    match lungs.rounds_of_gasping.map(|rounds| rounds - rounds_without_air) {
        None => "a level of exhaustion at the end of each turn".into(),
        Some(left @ 1..) => format!("0 HP after {}", words::count(left, "more round")),
        Some(_) => "at 0 HP, and no healing until they breathe".into(),
    }
}

fn for_numbers(page: &mut Page) -> Vec<AnyView> {
    let world = page.world.clone();
    let constitution = page.whole("con", "Constitution", (1, limits::SCORE), 10);
    let used = page.whole("used", "Rounds of air used", (0, 9999), 0);
    let exerting = page.switch("exertion", "Exertion (fighting, hard swimming)", false);
    let choking = page.switch("choking", "Choking", false);
    page.assume(&["con"], "Constitution 10");
    let breath = Breath { used, exerting, choking, ..Breath::default() };
    let lungs = Lungs::new(&world.rulebook, constitution, breath);
    let mut without = 0;
    if lungs.left == 0 {
        without = page.whole("without", "Rounds without air", (0, 9999), 0);
    }
    let state = match lungs.rounds_of_gasping {
        _ if lungs.left > 0 => words::count(lungs.rounds_left, "round"),
        _ if without == 0 => "Out of air".into(),
        None if without >= exhaustion::fatal(&world.rulebook) => "Dead".into(),
        None => format!("Exhaustion {without}"),
        Some(rounds) if without < rounds => {
            format!("{} to 0 HP", words::count(rounds - without, "round"))
        }
        Some(_) => "At 0 HP".into(),
    };
    let mut answer = vec![
        large(&state),
        gauge(&lungs),
        paragraph(&format!(
            "A full breath lasts {} at rest. Without air: {}.",
            Seconds::ROUND * lungs.full,
            afterward(&lungs, without)
        )),
    ];

    if world.rulebook.is_on(&winded::ON) && lungs.left > 0 {
        let damage = page.hit_points("damage", "Damage from a blow", 10);
        answer.push(windedness(&world, D20::flat(ability::modifier(constitution)), damage));
    }
    if exerting && !suffocation::exertion_counts(&world.rulebook) {
        answer.push(quiet("Exertion makes no difference in this rulebook."));
    }
    let (key, next) = match lungs.left {
        0 => ("without", (without + 1).min(9999)),
        _ => ("used", lungs.full.min(used + suffocation::air_per_round(&world.rulebook, breath))),
    };
    let next = page.setter(&[(key, Some(&next.to_string()))]);
    let buttons = vec![
        styled_button("button primary quick", "Next round", next),
        button(
            "Breathe",
            page.setter(&[("used", Some("0")), ("without", None), ("choking", None)]),
        ),
    ];
    vec![page.fields("fields"), page.result(Some(RULE), answer), block("actions", buttons)]
}

fn for_party(page: &mut Page) -> Vec<AnyView> {
    let world = page.world.clone();
    let everyone = Vec::from_iter(world.tracked().map(|it| it.id));
    let under: Vec<&Character> =
        world.tracked().filter(|character| character.breath.is_some()).collect();
    let shortest = under
        .iter()
        .map(|character| (Lungs::of(&world, character).rounds_left, character.name()))
        .min();
    let answer = match shortest {
        None => vec![
            large("All breathing"),
            paragraph("Say who is without air, then count the rounds."),
        ],
        Some((0, name)) => {
            vec![large("Out of air"), paragraph(&format!("{name} has no breath left."))]
        }
        Some((rounds, name)) => vec![
            large(&words::count(rounds, "round")),
            paragraph(&format!("{name} runs out first.")),
        ],
    };
    let set = |who, breathing| run(SetBreathing { who, breathing });
    let breathe = set(under.iter().map(|character| character.id).collect(), Breathing::Breathe);
    let wait = |class, label, time| {
        styled_button(class, label, run(Advance { span: time, days: Days::Rested }))
    };
    let buttons = match world.fight.as_ref().filter(|fight| fight.is_running()) {
        _ if under.is_empty() => {
            vec![primary("All hold their breath", set(everyone, Breathing::Hold))]
        }
        // A fight's time passes by its turns, and the clock would charge the round again.
        Some(fight) => {
            let label = turns::up_next(&world, fight)
                .map_or("Next turn".into(), |name| format!("Next turn: {name}"));
            vec![
                styled_button("button primary quick", &label, run(turns::NextTurn)),
                button("Breathe", breathe),
            ]
        }
        None => vec![
            wait("button primary quick", "Next round", Seconds::ROUND),
            wait("button quick", "+1 min", Seconds::MINUTE),
            button("Breathe", breathe),
        ],
    };
    let meters = world.tracked().map(|character| swimmer(&world, character)).collect();
    vec![
        page.result(Some(RULE), answer),
        block("party", meters),
        page.changing("actions pinned", buttons),
    ]
}

fn swimmer(world: &World, character: &Character) -> AnyView {
    let lungs = Lungs::of(world, character);
    let status = match character.breath {
        None => format!("can hold for {}", words::count(lungs.full, "round")),
        Some(_) if lungs.left > 0 => format!("{} left", words::count(lungs.rounds_left, "round")),
        Some(_) => "out of air".into(),
    };
    let consequence = match character.breath.filter(|_| lungs.left == 0) {
        Some(breath) => styled(
            "warning",
            &format!(
                "Exhaustion {}, {} HP. {}",
                character.exhaustion,
                character.hp,
                sentence(&afterward(&lungs, breath.rounds_without_air))
            ),
        ),
        None if character.breath.is_some() && world.rulebook.is_on(&winded::ON) => {
            windedness(world, D20::of(world, character, &Test::Save(Ability::Constitution)), 10)
        }
        None => nothing(),
    };

    let heading = rich_heading(
        "who",
        vec![
            emblem(world, character),
            span("name", character.name()),
            text(" "),
            span("", &status),
        ],
    );
    let states = labeled("segments", character.name(), breathing::segments(world, character));
    section("card", vec![heading, gauge(&lungs), consequence, states])
}

fn underwater_combat(
    page: &mut Page,
    attack_buttons: fn(&World, Reach, bool, bool) -> Vec<AnyView>,
    rules: AnyView,
) -> AnyView {
    let world = page.world.clone();
    let book = &world.rulebook;
    let reach = page.choice("attack", "Weapon attack", Reach::Melee);
    let suited = underwater::suited_weapons(book, reach)
        .is_some_and(|weapons| page.switch("suited", weapons, false));
    let swims = reach == Reach::Melee && page.switch("swims", "Has a swim speed", false);
    let hindrance = underwater::hindrance(book, reach, suited, swims);
    let verdict = match (hindrance.misses, hindrance.disadvantage, hindrance.half_damage) {
        (true, ..) => "Always misses",
        (_, true, true) => "Disadvantage, and half damage",
        (_, true, false) => "Disadvantage",
        (_, false, true) => "Half damage",
        (_, false, false) => "No penalty",
    };
    let attacks =
        if !hindrance.misses { attack_buttons(&world, reach, suited, swims) } else { Vec::new() };
    let parts = vec![
        page.fields("fields"),
        announced(styled("verdict", verdict)),
        page.changing("row", attacks),
        rules,
        page.link_to(UNDERWATER),
    ];
    card("Underwater combat", parts)
}

fn attack_buttons(world: &World, reach: Reach, suited: bool, swims: bool) -> Vec<AnyView> {
    let book = &world.rulebook;
    let attack = |character: &Character| {
        let swims = swims || character.profile.speed(Movement::Swim) > Feet::ZERO;
        let ranged = reach != Reach::Melee;
        let ability = if ranged { Ability::Dexterity } else { character.profile.melee_ability() };
        let is_hindered = underwater::hindrance(book, reach, suited, swims).disadvantage;
        let sheet = if is_hindered { roll::hindered_by_water } else { roll::test };
        let test = Test::Attack { ability, ranged, proficient: true };
        button(&format!("{} attacks", character.name()), open(sheet(character.id, test)))
    };
    world.tracked().map(attack).collect()
}

fn underwater_rules(world: &World) -> AnyView {
    let paragraphs = Article::of(world, &underwater::RULE).paragraphs.into_iter();
    let rules: Vec<String> =
        paragraphs.filter(|it| it.ruling.is_none()).map(|it| it.text).collect();
    bullets("facts", &rules)
}
