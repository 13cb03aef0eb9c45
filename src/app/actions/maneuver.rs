//! Disarming, sundering, shoving aside, tumbling and stunts, each with its odds.

use super::attack::{strike_fields, target_button, targets};
use super::roll;
use crate::app::kit::{Choice, Page, Sheet, run, sheets};
use crate::app::widgets::{Handler, paragraph, quiet};
use houserules::campaign::Character;
use houserules::campaign::inventory::Item;
use houserules::engine::d20::D20;
use houserules::engine::{Rule, World};
use houserules::game::{CreatureId, Skill, Test};
use houserules::rules::combat::attack::Strike;
use houserules::rules::combat::contest::{Contest, Side};
use houserules::rules::combat::maneuvers::{self, Disarm, ShoveAside, Shoving, Tumble};
use houserules::rules::combat::stunts::{self, Cost, TryStunt};
use houserules::rules::combat::sundering::{self, Sunder};
use houserules::rules::gear::weapons;
use houserules::text::words;
use leptos::prelude::AnyView;

sheets! {
    pub sheet(who: CreatureId) = "maneuver" => draw;
}

type Draw = fn(&mut Page, &Character) -> Option<Sheet>;

pub fn offered(world: &World) -> Vec<(&'static str, &'static Rule, Draw)> {
    let all: [(&str, &Rule, Draw); 5] = [
        ("Stunt", &stunts::RULE, stunt),
        ("Disarm", &maneuvers::DISARM_RULE, disarm),
        ("Shove aside", &maneuvers::SHOVE_RULE, shove),
        ("Tumble", &maneuvers::TUMBLE_RULE, tumble),
        ("Sunder", &sundering::RULE, sunder),
    ];
    all.into_iter().filter(|(_, rule, _)| rule.is_on(&world.rulebook)).collect()
}

fn draw(page: &mut Page, who: CreatureId) -> Option<Sheet> {
    let world = page.world.clone();
    let (creature, offered) = (world.character(who)?, offered(&world));
    let options: Vec<Choice> =
        offered.iter().map(|(name, rule, _)| (rule.id.into(), (*name).into())).collect();
    let (_, rule, draw) = *offered.get(page.pick("maneuver", "Maneuver", &options, 0))?;
    let choice = page.fields("fields");
    let mut sheet = draw(page, creature)?;
    sheet.body.insert(0, choice);
    sheet.body.push(page.rule_link(rule));
    Some(sheet)
}

fn defense(side: &Side) -> String {
    match side.roll.fails_because() {
        Some(cause) => format!("cannot resist ({cause})"),
        None => format!("{} {}", side.test, side.roll.summary()),
    }
}

fn contest_button(name: &str, contest: &Contest, action: Handler) -> AnyView {
    let roll = contest.challenger.roll.summary();
    let note = format!("Rolls {roll}. Defends with {}", defense(&contest.defender));
    let is_known = !contest.defender.roll.lacks_its_bonus();
    target_button(name, &note, &words::odds(is_known.then(|| contest.chance())), action)
}

fn disarm(page: &mut Page, attacker: &Character) -> Option<Sheet> {
    let world = page.world.clone();
    let two_handed = page.switch("two-handed", "It is held in both hands", false);
    let (strike, [choice, changes]) = strike_fields(page, attacker, true, None)?;
    let rows = |target: &Character| {
        let row = |item: Option<&Item>| {
            let strike = Strike { target: target.id, ..strike.clone() };
            let disarm = Disarm { strike, item: item.map(|item| item.id), two_handed };
            let name = item
                .map_or(target.name().into(), |item| format!("{}'s {}", target.name(), item.name));
            contest_button(
                &name,
                &disarm.contest(&world, attacker, target),
                page.guard(run(disarm.clone())),
            )
        };
        let held = maneuvers::held(target);
        if held.is_empty() {
            vec![row(None)]
        } else {
            held.into_iter().map(Some).map(row).collect()
        }
    };
    let body = vec![choice, targets(&world, attacker, "Tap what to knock away", &rows), changes];
    Some(Sheet::new(&format!("{} disarms", attacker.name()), body))
}

fn sunder(page: &mut Page, attacker: &Character) -> Option<Sheet> {
    let world = page.world.clone();
    let (strike, [choice, changes]) = strike_fields(page, attacker, false, None)?;
    let rows = |target: &Character| {
        let row = |item: &Item| {
            let sunder = Sunder::new(Strike { target: target.id, ..strike.clone() }, item.id);
            let (book, armor_class) = (&world.rulebook, sunder.strike.armor_class(&world, target));
            let roll = sunder.strike.d20(&world, attacker, Some(target));
            let magic = if item.weapon.magical { ", magical" } else { "" };
            let note = format!(
                "{} of {} HP{magic}; {} against AC {armor_class}",
                sundering::hp(book, item),
                sundering::most_hp(book, item),
                roll.summary()
            );
            let name = format!("{}'s {}", target.name(), item.name);
            target_button(
                &name,
                &note,
                &words::percent(roll.chance(armor_class)),
                page.guard(run(sunder)),
            )
        };
        weapons::worn(target).into_iter().map(row).collect()
    };
    let body = vec![choice, targets(&world, attacker, "Tap the weapon to strike", &rows), changes];
    Some(Sheet::new(&format!("{} sunders", attacker.name()), body))
}

fn shove(page: &mut Page, shover: &Character) -> Option<Sheet> {
    let rows = |target: &Character| {
        let action = run(ShoveAside { who: shover.id, target: target.id });
        let shoving = Shoving::of(&page.world, shover, target);
        vec![match &shoving {
            _ if maneuvers::is_too_big_to_shove(shover, target) => {
                target_button(target.name(), "too big to shove", "0%", action)
            }
            Shoving::Contest(contest) => contest_button(target.name(), contest, action),
            Shoving::Save(side, dc) => target_button(
                target.name(),
                &format!("DC {dc} {}", defense(side)),
                &words::odds(target.is_tracked().then(|| shoving.chance())),
                action,
            ),
        }]
    };
    Some(Sheet::new(
        &format!("{} shoves aside", shover.name()),
        vec![targets(&page.world, shover, "Tap whom to shove", &rows)],
    ))
}

fn tumble(page: &mut Page, tumbler: &Character) -> Option<Sheet> {
    let is_bonus_action = page.among("takes", "It takes", &["An action", "A bonus action"], 0) == 1;
    let takes = page.fields("fields");
    let rows = |foe: &Character| {
        let contest = maneuvers::tumbling(&page.world, tumbler, foe);
        vec![contest_button(
            foe.name(),
            &contest,
            run(Tumble { who: tumbler.id, target: foe.id, is_bonus_action }),
        )]
    };
    Some(Sheet::new(
        &format!("{} tumbles", tumbler.name()),
        vec![takes, targets(&page.world, tumbler, "Tap who is in the way", &rows)],
    ))
}

fn stunt(page: &mut Page, creature: &Character) -> Option<Sheet> {
    let world = page.world.clone();
    let scenery = &world.fight.as_ref()?.scene.scenery;
    let (easiest, hardest) = stunts::dc_range(&world.rulebook);
    let skill = page.choice("skill", "Skill", Skill::Acrobatics);
    let dc = page.dc("dc", "DC", (easiest, hardest), (easiest + hardest) / 2);
    let cost = page.choice("cost", "Failing costs", Cost::Prone);
    let body = vec![
        quiet(&if scenery.is_empty() {
            "List what is lying around under Scene, and it will show here.".into()
        } else {
            format!("Lying around: {scenery}")
        }),
        page.fields("fields"),
        roll::odds_line(&D20::of(&world, creature, &Test::Skill(skill)), Some(dc)),
        paragraph("Tell the player the DC and the cost before they commit."),
    ];
    let sheet = Sheet::new(&format!("{}'s stunt", creature.name()), body);
    Some(sheet.action("Roll", run(TryStunt { who: creature.id, skill, dc, cost })))
}
