//! A fall: its dice, each faller's odds, and one tap to make it happen.

use crate::app::kit::areas::Area;
use crate::app::kit::{Choice, Page, RuleLink, run, run_then};
use crate::app::widgets::{
    Handler, Icon, block, card, curve, headline, labeled, large, nothing, paragraph, primary,
    provided, span, stat, subheading, text, tool_title,
};
use houserules::campaign::Character;
use houserules::dice::Odds;
use houserules::engine::d20::D20;
use houserules::engine::hit_points;
use houserules::game::{CreatureId, DamageType, Feet, limits};
use houserules::rules::exploration::falling::{self, Cushion, Fall, Impact, RollFall, Surface};
use houserules::rules::exploration::landing;
use houserules::rules::health::dying::{self, has_death_saves};
use houserules::text::words;
use leptos::prelude::AnyView;

const RULE: RuleLink = RuleLink::to(&falling::RULE);

pub fn screen(page: &mut Page) -> Vec<AnyView> {
    let (height, hp, onto) = main_fields(page);
    let fallers = page.who_is_tracked("Who falls");
    let below = below(page, &fallers);
    let mut parts = vec![tool_title(Icon::Fall, "Falling"), page.fields("fields")];
    parts.extend(if fallers.is_empty() {
        for_numbers(page, height, onto, hp, below, |roll| Some(run(roll)))
    } else {
        for_characters(page, height, onto, &fallers, below)
    });
    parts
}

pub fn calculator(page: &mut Page) -> Vec<AnyView> {
    let (height, hp, onto) = main_fields(page);
    let mut parts = vec![tool_title(Icon::Fall, "Falling"), page.fields("fields")];
    parts.extend(for_numbers(page, height, onto, hp, None, |_| None));
    parts
}

/// The height, any hit points that were typed, and the surface.
fn main_fields(page: &mut Page) -> (Feet, Option<i32>, Surface) {
    let world = page.world.clone();
    let height = page.length("ft", "Height", limits::HEIGHT, Feet(30));
    page.assume(&["ft", "m"], &format!("a height of {}", world.units.length(height)));
    let hp = match page
        .raw("who")
        .is_none_or(|who| !world.tracked().any(|character| who.contains(&character.id.to_string())))
    {
        true => page.optional_whole("hp", "Hit points", (1, limits::HIT_POINTS), None),
        false => None,
    };
    (height, hp, page.choice("onto", "Onto", Surface::Ground))
}

/// Whoever is underneath, if anyone, and their save to get away with its DC.
type Below = Option<(Option<CreatureId>, (D20, i32))>;

fn below(page: &mut Page, fallers: &[CreatureId]) -> Below {
    let world = page.world.clone();
    let dc = world.rulebook.is_on(&landing::ON).then(|| world.rulebook.number(&landing::DC))?;
    if fallers.is_empty() {
        let bonus = page.optional_whole(
            "below",
            "Dex save of anyone below",
            (-limits::MODIFIER, limits::MODIFIER),
            page.is_preview.then_some(0),
        )?;
        return Some((None, (D20::flat(bonus), dc)));
    }
    let others: Vec<&Character> = world
        .creatures()
        .filter(|it| !it.dead && !it.sitting_out && !fallers.contains(&it.id))
        .collect();
    let mut options: Vec<Choice> = vec![("nobody".into(), "Nobody".into())];
    options.extend(others.iter().map(|it| (it.id.to_string(), it.name().into())));
    let victim = others[page.pick("under", "Lands on", &options, 0).checked_sub(1)?];
    Some((Some(victim.id), (D20::of(&world, victim, &landing::SAVE), dc)))
}

/// `suffix` tells one faller's fields from another's.
fn cushion(page: &mut Page, suffix: &str, usual: Cushion) -> Cushion {
    Cushion {
        ignored: page.length(
            &format!("ignore{suffix}"),
            "Height ignored",
            limits::HEIGHT,
            usual.ignored,
        ),
        reduction: page.hit_points(
            &format!("reduce{suffix}"),
            "Damage reduced by",
            usual.reduction,
        ),
        feather_fall: page.switch(&format!("feather{suffix}"), "Feather Fall", usual.feather_fall),
    }
}

/// `taken` is the damage after any check and reduction, where one faller is meant.
fn summary(impact: &Impact, taken: Option<&Odds>) -> Vec<AnyView> {
    let landing = format!("Lands in round {}", impact.lands_in_round);
    if impact.is_harmless() {
        return vec![large("No damage"), paragraph(&format!("{landing}, and stays upright."))];
    }
    let mut halving = impact
        .halving_dc
        .map_or(String::new(), |dc| format!(" DC {dc} Athletics or Acrobatics halves it."));
    halving.extend((impact.shared() > 0.0).then(|| {
        format!(
            " Whoever is below takes half, and falls prone, {} of the time.",
            words::percent(impact.shared())
        )
    }));
    let reduction =
        if impact.reduction > 0 { format!(" − {}", impact.reduction) } else { String::new() };
    let mut mean = format!("mean {}", words::average(impact.dice.mean().unwrap_or_default()));
    if let Some(odds) = taken
        .filter(|_| impact.halving_dc.is_some() || impact.reduction > 0 || impact.shared() > 0.0)
    {
        mean += &format!(" rolled, {} taken", words::average(odds.mean()));
    }
    vec![
        headline(&format!("{}{reduction}", impact.dice), &mean),
        paragraph(&format!("{landing}, prone if hurt.{halving}")),
    ]
}

fn risks(name: &str, odds: &Odds, (drops, dies): (i32, Option<i32>), is_alone: bool) -> AnyView {
    let chance = |damage: i32| words::percent(odds.at_least(damage.into()));
    let mut numbers =
        vec![span("name", name), text(" "), stat(&chance(drops), "drops to 0"), text(" ")];
    numbers.extend(dies.map(|dies| stat(&chance(dies), "dies outright")));
    let mut lines = vec![(drops, format!("{drops}: drops"))];
    lines.extend(dies.map(|dies| (dies, format!("{dies}: dies"))));
    // Among several, a curve that shows no risk would only push the others out of sight.
    let is_telling = is_alone || odds.at_least(drops.into()) > 0.0;
    let curve = provided(is_telling, || curve(odds, &lines));
    block("risk", vec![block("stats", numbers), curve])
}

fn for_numbers(
    page: &mut Page,
    height: Feet,
    onto: Surface,
    hp: Option<i32>,
    below: Below,
    roll: fn(RollFall) -> Option<Handler>,
) -> Vec<AnyView> {
    let max_hp =
        page.optional_whole("max", "Maximum HP", (hp.unwrap_or(1), limits::HIT_POINTS), None);
    let bonus = page.modifier("bonus", "Bonus to the check", 0);
    let cushion = cushion(page, "", Cushion::default());
    let impact =
        Impact::of(&page.world.rulebook, height, onto, cushion).over(below.clone().map(|it| it.1));
    let odds = impact.odds(Some(&D20::flat(bonus)));
    let mut answer = summary(&impact, Some(&odds));
    if impact.halving_dc.is_some() {
        page.assume(&["bonus"], "+0 to the check");
    }
    match hp {
        _ if impact.is_harmless() => {}
        None => answer.push(curve(&odds, &[])),
        Some(hp) => {
            page.assume(&["max"], &format!("a maximum of {hp} HP"));
            let most = max_hp.unwrap_or(hp);
            answer.push(risks(
                &format!("{hp} of {most} HP"),
                &odds,
                (hp, has_death_saves(&page.world.rulebook).then_some(hp + most)),
                true,
            ));
        }
    }
    let roll = match impact.is_harmless() || page.is_faulty() {
        true => nothing(),
        false => {
            let roll = Area::Characters.shared_button("fall", roll(RollFall { impact, bonus }));
            block("actions", vec![primary("Roll the damage", roll)])
        }
    };
    vec![
        page.result(Some(RULE), answer),
        roll,
        card("Softening the fall", vec![page.fields("fields")]),
    ]
}

fn for_characters(
    page: &mut Page,
    height: Feet,
    onto: Surface,
    chosen: &[CreatureId],
    below: Below,
) -> Vec<AnyView> {
    let world = page.world.clone();
    let impact_with = |cushion| {
        Impact::of(&world.rulebook, height, onto, cushion).over(below.clone().map(|it| it.1))
    };
    let bare = impact_with(Cushion::default());
    let mut answer = if chosen.len() > 1 { summary(&bare, None) } else { Vec::new() };
    let (mut fallers, mut adjustments) = (Vec::new(), Vec::new());
    // What was set before anyone was chosen holds for them all.
    let usual = page.unseen(|page| cushion(page, "", Cushion::default()));
    for character in world.party().filter(|character| chosen.contains(&character.id)) {
        let cushion = cushion(page, &format!("-{}", character.id), usual.helped(&world, character));
        adjustments.push(labeled(
            "stack",
            character.name(),
            vec![subheading(character.name()), page.fields("fields")],
        ));
        fallers.push((character.id, cushion));

        let impact = impact_with(cushion);
        let check = impact.check(&world, character).map(|test| D20::of(&world, character, &test));
        let resisted = |damage| {
            hit_points::after_defenses(
                &page.world,
                character,
                hit_points::Damage { kind: DamageType::Bludgeoning, ..Default::default() },
                damage,
            )
        };
        let odds = impact.odds(check.as_ref()).map(&resisted);
        if chosen.len() == 1 {
            answer = summary(&impact, Some(&odds));
        }
        if !impact.is_harmless() {
            let differs = chosen.len() > 1 && impact.dice != bare.dice;
            let dice = if differs { format!(" ({})", impact.dice) } else { String::new() };
            let name = format!("{}{dice}", character.name());
            answer.push(risks(
                &name,
                &odds,
                dying::thresholds(&world, character),
                chosen.len() == 1,
            ));
        } else if chosen.len() > 1 {
            let landing = format!("lands unhurt, in round {}", impact.lands_in_round);
            answer.push(paragraph(&format!("{} {landing}.", character.name())));
        }
    }
    let apply = primary(
        &format!("Apply the fall to {}", words::count(fallers.len() as i64, "character")),
        run_then(
            Fall { height, onto, fallers, below: below.and_then(|it| it.0) },
            vec![page.then_keep_only(&["ft", "m", "onto"])],
        ),
    );
    vec![
        page.result(Some(RULE), answer),
        page.changing("actions pinned", vec![apply]),
        card("Softening the fall", adjustments),
    ]
}
