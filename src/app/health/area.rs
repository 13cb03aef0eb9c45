//! Damage, healing or a saving throw for several creatures at once, in a fight or out of one.

use crate::app::health::vitals;
use crate::app::kit::{
    Choice, Page, Sheet, Then, choices, condition_choices, run, run_then, sheets,
};
use crate::app::widgets::{block, button, provided, quiet};
use houserules::campaign::adventure::{Affliction, Hazard};
use houserules::campaign::{Character, fight};
use houserules::engine::d20::D20;
use houserules::engine::{World, statuses};
use houserules::game::damage::read_damage;
use houserules::game::{Ability, CounterId, CreatureId, Scope, find, language};
use houserules::game::{DamageType, PlannedId, Seconds, limits};
use houserules::rules::combat::area::{Area, HealSeveral, Share};
use houserules::rules::combat::features::{Resolve, Verdict};
use houserules::rules::combat::monsters::{self, UseAreaAction};
use houserules::rules::combat::setup;
use houserules::rules::health::afflictions;
use houserules::rules::party::advancement::UseCounter;
use houserules::rules::party::adventure::PlayPart;
use houserules::text::keyed::Keyed;
use houserules::text::words;
use leptos::prelude::AnyView;

sheets! {
    pub sheet() = "area" => draw;
    pub for_prompt() = "prompt" => draw_for_prompt;
    pub use_action(who: CreatureId, counter: CounterId) = "area-action" => draw_use_action;
    pub trap(id: PlannedId) = "spring" => draw_trap;
}

/// Chips for everyone in the fight, and for each side at once. Outside one, it is the whole party.
pub fn caught<'a>(page: &mut Page, world: &'a World, label: &str) -> Vec<&'a Character> {
    let is_fighting = world.fight.as_ref().is_some_and(fight::Fight::is_running);
    let everyone = if is_fighting { setup::combatants(world) } else { world.party().collect() };
    let options: Vec<Choice> =
        everyone.iter().map(|it| (it.id.to_string(), it.name().into())).collect();
    let side = |label, foes: bool| {
        let ids = everyone.iter().filter(|it| it.is_foe() == foes).map(|it| it.id.to_string());
        button(label, page.setter(&[("caught", Some(&ids.collect::<Vec<_>>().join(",")))]))
    };
    let sides = vec![side("All monsters", true), side("The party", false)];
    let chosen = page.several("caught", label, &options, &|_| !is_fighting);
    page.place(provided(is_fighting, || block("row lesser wide", sides)));
    chosen.into_iter().map(|index| everyone[index]).collect()
}

/// The damage and the save. Enter goes from the one to the other's DC.
pub fn hazard_fields(page: &mut Page, usual: &Hazard) -> Hazard {
    let damage = page.damage("amount", "Amount, such as 12 or 8d6 fire", &usual.damage).0;
    let dc = page.optional_whole("dc", "DC, if there is a save", (1, limits::MODIFIER), usual.dc);
    let save = page.choice("save", "Save", usual.save);

    let halves = dc.is_none()
        || damage.is_empty()
        || page.switch("halves", "A success still takes half", usual.halves);
    Hazard { damage, save, dc, halves, affliction: None }
}

pub fn affliction_fields(page: &mut Page, usual: Option<&Affliction>) -> Option<Affliction> {
    let options =
        [vec![("none".into(), "Nothing more".into())], condition_choices(&page.world.rulebook)]
            .concat();
    let known = options.iter().position(|it| Some(&it.0) == usual.map(|it| &it.condition));
    let chosen = page.menu("leaves", "A failure also leaves them", &options, known.unwrap_or(0));
    page.widen();
    let minutes = usual.and_then(|it| it.minutes);
    (chosen > 0).then(|| Affliction {
        condition: options[chosen].0.clone(),
        minutes: page.optional_whole(
            "minutes",
            "For minutes, or until removed",
            (1, limits::MINUTES),
            minutes,
        ),
    })
}

/// "DC 14 Dexterity save: 4d6 fire, or half on a success."
pub fn in_words(world: &World, hazard: &Hazard) -> String {
    let mut parts = Vec::from_iter((!hazard.damage.is_empty()).then(|| hazard.damage.clone()));
    parts.extend(hazard.affliction.iter().filter_map(|it| {
        let state = statuses::state(world, &afflictions::called(&world.rulebook, &it.condition))?;
        Some(it.minutes.map_or(state.clone(), |it| format!("{state} for {}", Seconds::MINUTE * it)))
    }));
    let halves = hazard.dc.is_some() && hazard.halves && !hazard.damage.is_empty();
    let harm = words::list(&parts) + if halves { ", or half the damage on a success" } else { "" };
    let save = hazard.dc.map(|dc| format!("DC {dc} {} save", hazard.save.label()));
    words::sentence(
        &Vec::from_iter(save.into_iter().chain(Some(harm).filter(|it| !it.is_empty()))).join(": "),
    )
}

/// An area's fields, starting from these numbers.
fn fields(page: &mut Page, usual: &Hazard) -> (Area, Vec<AnyView>) {
    let world = page.world.clone();
    let Hazard { damage, save: ability, dc, halves, .. } = hazard_fields(page, usual);
    let numbers = page.fields(if usual.damage.is_empty() { "fields type-first" } else { "fields" });
    let creatures = caught(page, &world, "Who is caught");
    let mut damage = read_damage(&damage).unwrap_or_default();
    if damage.iter().any(|it| it.1 == DamageType::Untyped) {
        vitals::telling_types(page, &creatures);
        let kind = page.raw("type").and_then(DamageType::read).unwrap_or_default();
        damage.iter_mut().filter(|it| it.1 == DamageType::Untyped).for_each(|it| it.1 = kind);
    }
    let resists_magic =
        |it: &&Character| world.source_of(it, language::ModifierKind::MagicResistance).is_some();
    let is_magical = dc.is_some()
        && creatures.iter().any(resists_magic)
        && page.switch("magic", "It is a spell, or other magic", false);
    let affliction = affliction_fields(page, usual.affliction.as_ref());
    let causes = Vec::from_iter(damage.iter().map(|it| Scope::AgainstDamage(it.1)));
    let (first_share, mut targets) = (usize::from(dc.is_none()), Vec::new());
    for creature in creatures {
        let chance =
            |dc| D20::save(&world, creature, ability, &causes, is_magical).known_chance(dc);
        let label = match dc.and_then(chance) {
            None => creature.name().into(),
            chance => format!("{}, {} to save", creature.name(), words::odds(chance)),
        };
        let key = format!("share-{first_share}-{}", creature.id);
        let share = page.pick(&key, &label, &choices(&Share::NAMES[first_share..]), 0);
        targets.push((creature.id, Share::ALL[first_share + share]));
    }
    let (save, saved) =
        (dc.map(|dc| (ability, dc)), if halves { Share::Half } else { Share::Nothing });
    (
        Area { damage, save, saved, is_magical, affliction, targets },
        vec![numbers, page.fields("fields")],
    )
}

pub fn usual(save: Ability, dc: Option<i32>, damage: &str) -> Hazard {
    Hazard { damage: damage.into(), save, dc, halves: true, affliction: None }
}

fn draw(page: &mut Page) -> Option<Sheet> {
    let (area, body) = fields(page, &usual(Ability::Dexterity, None, ""));
    let heal = HealSeveral { amount: area.damage.clone(), targets: area.targets.clone() };
    let sheet = Sheet::new("Several at once", body);
    Some(match area.damage.is_empty() && area.save.is_some() {
        true => sheet.action("Call for the save", run(area)),
        false => sheet.action("Damage", run(area)).action("Heal", run(heal)),
    })
}

fn draw_trap(page: &mut Page, id: PlannedId) -> Option<Sheet> {
    let part = find(&page.world.parts, id)?.clone();
    let (area, body) = fields(page, &part.hazard);
    let afterward = vec![Then::CloseSheet, Then::SetOnScreen(vec![("at".into(), None)])];
    Some(
        Sheet::new(&part.name, body)
            .action("Spring it", run_then(PlayPart { id, sprung: Some(area) }, afterward)),
    )
}

/// Settles the feature that is waiting.
fn draw_for_prompt(page: &mut Page) -> Option<Sheet> {
    let fight::Prompt { id, feature, .. } = page.world.fight.as_ref()?.prompts.first()?.clone();
    let (area, body) = fields(page, &usual(feature.save, feature.dc, &feature.damage));
    Some(
        Sheet::new(&feature.name, body)
            .action("Damage", run(Resolve { prompt: id, verdict: Verdict::Strike(area) })),
    )
}

/// A breath, or another action that recharges.
fn draw_use_action(page: &mut Page, who: CreatureId, counter: CounterId) -> Option<Sheet> {
    let name = &find(&page.world.character(who)?.counters, counter)?.name.clone();
    let (save, dc) = monsters::usual_save(page.world.character(who)?, name);
    let (area, mut body) = fields(page, &usual(save, Some(dc), ""));
    body.insert(
        1,
        quiet(
            "Type the damage from its stat block. The save and DC are the usual ones for such a \
         monster.",
        ),
    );
    let spend = || UseCounter { who, counter, by: 1 };
    let sheet = Sheet::new(name, body);
    Some(
        sheet
            .action("Damage", run(UseAreaAction { counter: spend(), area }))
            .other("Just spend it", run(spend())),
    )
}
