//! The sheets about a fight as a whole: its scene, its order and its end.

use crate::app::health::peril;
use crate::app::kit::{Page, Sheet, choices, keyed_subject, run, run_and_close_quietly, sheets};
use crate::app::widgets::{announced, block, button, provided, quiet, row, styled};
use houserules::campaign::fight::Scene;
use houserules::game::{CreatureId, include, limits};
use houserules::rules::checks::called;
use houserules::rules::combat::initiative::{self, Begin, Move, Reorder};
use houserules::rules::combat::pacing::{self, Conclusion, EndFight};
use houserules::rules::combat::prepared::SaveForLater;
use houserules::rules::combat::setup::SetScene;
use houserules::rules::combat::{order, stunts};
use houserules::text::keyed::Keyed;
use houserules::text::words;

sheets! {
    pub scene() = "scene" => draw_scene;
    pub save_for_later() = "save-fight" => draw_save_for_later;
    pub initiative() = "initiative" => draw_initiative;
    pub place(leader: CreatureId) = "place" => draw_place;
    pub end(likely: Conclusion) = "end-fight" => draw_end;
}

const COUNTS: (i32, i32) = (-limits::MODIFIER, limits::MODIFIER);

fn draw_scene(page: &mut Page) -> Option<Sheet> {
    let old = page.world.fight.as_ref()?.scene.clone();
    let scenery =
        if stunts::is_on(&page.world.rulebook) { "Scenery for stunts" } else { "Scenery" };
    let scene = Scene {
        name: page.name("name", "Name", &old.name),
        scenery: page.text("scenery", scenery, &old.scenery, limits::TEXT_LENGTH),
        notes: page.text("notes", "Your notes", &old.notes, limits::TEXT_LENGTH),
        lair: page.text(
            "lair",
            "What the lair does on its turn, if it has one",
            &old.lair,
            limits::TEXT_LENGTH,
        ),
        underwater: page.switch("underwater", "Underwater", old.underwater),
        loot: old.loot,
    };
    Some(page.sheet("The scene", "fields").action("Save", run(SetScene { scene })))
}

fn draw_save_for_later(page: &mut Page) -> Option<Sheet> {
    let world = page.world.clone();
    let fight = world.fight.as_ref()?;
    let first = fight.monsters.first().and_then(|creature| creature.monster.as_ref());
    let suggested = first
        .filter(|_| fight.scene.name == Scene::UNNAMED)
        .map_or(&fight.scene.name, |monster| &monster.kind);
    let name = page.name("name", "Name", suggested);
    let replaces = world
        .prepared
        .iter()
        .any(|other| houserules::text::keyed::same_word(&other.scene.name, &name));
    let warning =
        provided(replaces, || styled("warning", "This replaces the prepared fight of that name."));
    let sheet = Sheet::new("Save for later", vec![page.fields("fields type-first"), warning]);
    Some(sheet.action("Save", run(SaveForLater { name })))
}

fn draw_initiative(page: &mut Page) -> Option<Sheet> {
    let world = page.world.clone();
    let (mut counts, mut sides, mut doubts) = (Vec::new(), Vec::new(), Vec::new());
    for (index, place) in world.fight.as_ref()?.order.iter().enumerate() {
        let roll = initiative::d20(&world, place);
        let bonus = roll
            .as_ref()
            .map_or(String::new(), |roll| format!(" ({})", words::signed(roll.bonus())));

        let label = match order::side(&world, place).filter(|_| order::is_by_sides(&world.rulebook))
        {
            Some(side) if !include(&mut sides, side, true) => continue,
            Some(side) => order::side_name(side).into(),
            None => initiative::name(&world, place) + &bonus,
        };
        let count =
            page.optional_total(&format!("count-{index}"), &label, COUNTS, place.initiative);
        counts.extend(count.map(|count| (place.leader(), count)));
        let doubt = roll.zip(count).and_then(|(roll, count)| called::doubt(&roll, count));
        let doubt = doubt.filter(|_| !order::is_by_sides(&world.rulebook));
        doubts.extend(doubt.map(|it| styled("warning", &format!("{label} {it}."))));
    }
    let body = vec![
        quiet("Type the totals that were called out. Any left empty are rolled."),
        page.fields("fields type-first"),
        announced(block("stack tight", doubts)),
    ];
    Some(Sheet::new("Initiative", body).action("Begin", run_and_close_quietly(Begin { counts })))
}

fn draw_place(page: &mut Page, leader: CreatureId) -> Option<Sheet> {
    let world = page.world.clone();
    let fight = world.fight.as_ref()?;
    let (index, place) = fight.order.iter().enumerate().find(|(_, it)| it.leader() == leader)?;
    let count = page.needed_whole("count", "New initiative", COUNTS);
    let neighbor = |index: Option<usize>| Some(initiative::name(&world, fight.order.get(index?)?));
    let mut moves = Vec::new();
    if fight.is_running() {
        moves.extend(
            neighbor(index.checked_sub(1)).map(|name| (format!("Before {name}"), Move::Earlier)),
        );
        moves.extend(neighbor(Some(index + 1)).map(|name| (format!("After {name}"), Move::Later)));
    }
    moves.extend(
        (place.members.len() > 1).then(|| ("Give each its own turn".into(), Move::Ungroup)),
    );
    let moves = moves
        .into_iter()
        .map(|(label, change)| button(&label, run(Reorder { who: leader, change })));
    let body = vec![page.fields("fields one"), row(moves.collect())];
    let sheet = Sheet::new(&format!("{} in the order", initiative::name(&world, place)), body);
    Some(sheet.action("Set", run(Reorder { who: leader, change: Move::To(count) })))
}

keyed_subject!(Conclusion);

fn draw_end(page: &mut Page, likely: Conclusion) -> Option<Sheet> {
    let world = page.world.clone();
    let fight = world.fight.as_ref()?;
    let mut conclusion = likely;
    if likely != Conclusion::Narrated && pacing::SHORT_RULE.is_on(&world.rulebook) {
        let options = choices(&Conclusion::NAMES[..Conclusion::Narrated.index()]);
        conclusion = Conclusion::ALL[page.pick("how", "How it ends", &options, likely.index())];
    }
    let party_wins = conclusion.is_a_win(&world, fight);
    let earned = if world.party().next().is_some() {
        pacing::xp(&world, fight, party_wins).min(limits::XP)
    } else {
        0
    };
    let xp = page.whole("xp", "XP to split", (0, limits::XP), earned);
    let note = match conclusion {
        Conclusion::Withdrew => {
            "Getting away often takes a check. Roll it first, from a character's name in the \
             order."
        }
        _ if party_wins => "The XP is that of every foe.",
        _ => "The XP is that of the foes who died or fled.",
    };
    let heading =
        if likely == Conclusion::Narrated { "Narrate the fight" } else { "End the fight" };
    let sheet =
        Sheet::new(heading, vec![peril::summary(&world), page.fields("fields one"), quiet(note)]);
    Some(sheet.action("End it", run(EndFight { conclusion, xp })))
}
