//! Damage, healing or a condition for several creatures at once.

use crate::app::health::vitals;
use crate::app::homebrew::actions;
use crate::app::kit::{Choice, Page, Sheet, choices, condition_choices, run, sheets};
use crate::app::widgets::{block, button, quiet};
use houserules::campaign::monster::Feature;
use houserules::campaign::{Character, fight};
use houserules::engine::World;
use houserules::engine::d20::D20;
use houserules::game::{Ability, Condition, CounterId, CreatureId, Scope, find, language};
use houserules::rules::combat::area::{Area, HealSeveral, Share};
use houserules::rules::combat::features::{Resolve, Verdict};
use houserules::rules::combat::monsters::{self, UseAreaAction};
use houserules::rules::combat::setup;
use houserules::rules::health::afflictions::Afflict;
use houserules::rules::party::advancement::UseCounter;
use houserules::text::keyed::Keyed;
use houserules::text::words;
use leptos::prelude::AnyView;

sheets! {
    pub sheet() = "area" => draw;
    pub for_prompt() = "prompt" => draw_for_prompt;
    pub use_action(who: CreatureId, counter: CounterId) = "area-action" => draw_use_action;
    pub afflict() = "afflict" => draw_afflict;
}

/// Chips for everyone in the fight, and for each side at once.
fn caught<'a>(page: &mut Page, world: &'a World, label: &str) -> Vec<&'a Character> {
    let everyone = setup::combatants(world);
    let options: Vec<Choice> =
        everyone.iter().map(|it| (it.id.to_string(), it.name().into())).collect();
    let side = |label, foes: bool| {
        let ids = everyone.iter().filter(|it| it.is_foe() == foes).map(|it| it.id.to_string());
        button(label, page.setter(&[("caught", Some(&ids.collect::<Vec<_>>().join(",")))]))
    };
    let sides = block("actions wide", vec![side("All monsters", true), side("The party", false)]);
    let chosen = page.several("caught", label, &options, &|_| false);
    page.place(sides);
    chosen.into_iter().map(|index| everyone[index]).collect()
}

/// An area's fields, starting from the numbers of `feature`.
fn fields(page: &mut Page, feature: &Feature) -> (Area, Vec<AnyView>) {
    let world = page.world.clone();
    let damage = page.needed_damage("amount", "Amount, such as 12 or 8d6 fire", &feature.damage);
    let amount =
        page.fields(if feature.damage.is_empty() { "fields type-first" } else { "fields" });
    let ability = page.choice("save", "Save", feature.save);
    let dc = page.optional_dc("dc", "DC, if there is a save", feature.dc);
    let halves = dc.is_none() || page.switch("halves", "A success still takes half", true);
    let saved = if halves { Share::Half } else { Share::Nothing };
    let creatures = caught(page, &world, "Who is caught");
    let resists_magic =
        |it: &&Character| world.source_of(it, language::ModifierKind::MagicResistance).is_some();
    let is_magical = dc.is_some()
        && creatures.iter().any(resists_magic)
        && page.switch("magic", "It is a spell, or other magic", false);
    let causes = Vec::from_iter(damage.iter().map(|it| Scope::AgainstDamage(it.1)));
    let first_share = usize::from(dc.is_none());
    let mut targets = Vec::new();
    for creature in creatures {
        let chance = |dc| {
            words::percent(D20::save(&world, creature, ability, &causes, is_magical).chance(dc))
        };
        let label = dc.map_or(creature.name().into(), |dc| {
            format!("{}, {} to save", creature.name(), chance(dc))
        });
        let key = format!("share-{first_share}-{}", creature.id);
        let share = page.pick(&key, &label, &choices(&Share::NAMES[first_share..]), 0);
        targets.push((creature.id, Share::ALL[first_share + share]));
    }
    (
        Area { damage, save: dc.map(|dc| (ability, dc)), saved, is_magical, targets },
        vec![amount, page.fields("fields")],
    )
}

fn draw(page: &mut Page) -> Option<Sheet> {
    let (area, body) = fields(page, &Feature { save: Ability::Dexterity, ..Feature::default() });
    let heal = HealSeveral { amount: area.damage.clone(), targets: area.targets.clone() };
    let sheet = Sheet::new("Damage or heal several", body);
    Some(sheet.action("Damage", run(area)).action("Heal", run(heal)))
}

/// Settles the feature that is waiting.
fn draw_for_prompt(page: &mut Page) -> Option<Sheet> {
    let fight::Prompt { id, feature, .. } = page.world.fight.as_ref()?.prompts.first()?.clone();
    let (area, body) = fields(page, &feature);
    Some(
        Sheet::new(&feature.name, body)
            .action("Damage", run(Resolve { prompt: id, verdict: Verdict::Strike(area) })),
    )
}

/// A breath, or another action that recharges.
fn draw_use_action(page: &mut Page, who: CreatureId, counter: CounterId) -> Option<Sheet> {
    let name = &find(&page.world.character(who)?.counters, counter)?.name.clone();
    let (save, dc) = monsters::usual_save(page.world.character(who)?, name);
    let (area, mut body) = fields(page, &Feature { save, dc: Some(dc), ..Feature::default() });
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

fn draw_afflict(page: &mut Page) -> Option<Sheet> {
    let world = page.world.clone();
    let condition = actions::named_part(
        page,
        "condition",
        "Condition",
        &condition_choices(&world.rulebook),
        Condition::Prone.key(),
    );
    let who: Vec<CreatureId> =
        caught(page, &world, "On whom").iter().map(|creature| creature.id).collect();
    let (until, save) = vitals::duration_fields(page);
    let sheet = page.sheet("A condition", "fields");
    Some(sheet.action(
        "Apply",
        run(Afflict {
            who,
            conditions: vec![(&language::ConditionKey::read(&condition)).into()],
            until,
            save,
        }),
    ))
}
