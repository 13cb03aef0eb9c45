//! The sheets about a fight as a whole: its scene, its order and its end.

use crate::app::health::peril;
use crate::app::kit::areas::live_hooks;
use crate::app::kit::{
    Page, Sheet, Then, choices, keyed_subject, leaving, run, run_and_close_quietly, run_then,
    sheets,
};
use crate::app::widgets::{
    announced, block, button, disclosure, provided, quiet, row, styled, unless,
};
use houserules::campaign::fight::Scene;
use houserules::campaign::fight::Turn;
use houserules::campaign::{Character, Roller};
use houserules::engine::World;
use houserules::game::{CreatureId, find, include, limits};
use houserules::rules::checks::called;
use houserules::rules::combat::initiative::{self, Begin, Move, Reorder};
use houserules::rules::combat::order;
use houserules::rules::combat::pacing::{self, Conclusion, EndFight};
use houserules::rules::combat::prepared::SaveForLater;
use houserules::rules::combat::secrecy::{self, Rename};
use houserules::rules::combat::setup::SetScene;
use houserules::rules::combat::{monsters, surprise};
use houserules::text::keyed::Keyed;
use houserules::text::words;

sheets! {
    pub scene() = "scene" => draw_scene;
    pub save_for_later() = "save-fight" => draw_save_for_later;
    pub initiative() = "initiative" => draw_initiative;
    pub place(leader: CreatureId) = "place" => draw_place;
    pub rename(who: CreatureId) = "call-it" => draw_rename;
    pub end(likely: Conclusion) = "end-fight" => draw_end;
}

const COUNTS: (i32, i32) = (-limits::MODIFIER, limits::MODIFIER);

fn draw_scene(page: &mut Page) -> Option<Sheet> {
    let old = page.world.fight.as_ref()?.scene.clone();
    let scenery = "What is lying around, to swing from or tip over";
    let scene = Scene {
        name: page.name("name", "Name", &old.name),
        aloud: page.text("aloud", "To read aloud", &old.aloud, limits::PASSAGE_LENGTH),
        scenery: page.text("scenery", scenery, &old.scenery, limits::TEXT_LENGTH),
        notes: page.text("notes", "Your notes", &old.notes, limits::TEXT_LENGTH),
        lair: page.text(
            "lair",
            "What the lair does on its turn, if it has one",
            &old.lair,
            limits::TEXT_LENGTH,
        ),
        is_their_lair: page.switch(
            "their-lair",
            "The monsters have their lair actions",
            old.is_their_lair,
        ),
        underwater: page.switch("underwater", "Underwater", old.underwater),
        loot: old.loot,
    };
    Some(page.sheet("The scene", "fields").action("Save", run(SetScene { scene })))
}

fn draw_save_for_later(page: &mut Page) -> Option<Sheet> {
    let world = page.world.clone();
    let fight = world.fight.as_ref()?;
    // The players' recap has its name, so that gives no monster away.
    let first =
        fight.monsters.iter().find(|it| !it.is_hidden() && fight.scene.name == Scene::UNNAMED);
    let suggested = first.map_or(fight.scene.name.as_str(), monsters::unnumbered);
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

/// For a command that sets a fight up.
pub fn to_initiative() -> Vec<Then> {
    vec![Then::HideReport, Then::Visit(format!("#/encounter?sheet={}", initiative().0))]
}

fn surprise_field(page: &mut Page, world: &World, order: &[Turn]) -> Vec<CreatureId> {
    let places = Vec::from_iter(order.iter().filter(|it| !it.members.is_empty()));
    let options = Vec::from_iter(
        places.iter().map(|it| (it.leader().to_string(), initiative::name(world, it))),
    );
    let side = |label, is_foe| {
        let leaders = places.iter().filter(|it| order::side(world, it) == Some(is_foe));
        let leaders = Vec::from_iter(leaders.map(|it| it.leader().to_string())).join(",");
        button(label, page.setter(&[("surprised", Some(&leaders))]))
    };
    let sides =
        block("row lesser wide", vec![side("The party", false), side("All monsters", true)]);
    let chosen = page.several("surprised", "Surprised", &options, &|_| false);
    page.place(sides);
    chosen.into_iter().flat_map(|at| places[at].members.clone()).collect()
}

fn draw_initiative(page: &mut Page) -> Option<Sheet> {
    let world = page.world.clone();
    let fight = world.fight.as_ref()?;
    if fight.is_running() {
        return Some(
            Sheet::new("The fight is under way", Vec::new()).action("Back to it", leaving()),
        );
    }
    let is_by_sides = order::is_by_sides(&world.rulebook);
    let (mut counts, mut sides, mut doubts) = (Vec::new(), Vec::new(), Vec::new());
    let surprised = surprise_field(page, &world, &fight.order);
    let surprise = vec![page.fields("fields"), page.rule_link(&surprise::RULE)];
    let [of_players, of_monsters] = [true, false].map(|of_players| {
        let is_wanted =
            |it: &(usize, &Turn)| find(&world.characters, it.1.leader()).is_some() == of_players;
        for (index, place) in fight.order.iter().enumerate().filter(is_wanted) {
            let roll = initiative::d20(&world, place).filter(|_| !is_by_sides);
            let bonus =
                roll.iter().filter(|it| !it.lacks_its_bonus()).map(|it| words::signed(it.bonus()));
            let is_slow = world.rulebook.is_2024() && surprised.contains(&place.leader());
            let hints = Vec::from_iter(bonus.chain(is_slow.then(|| "disadvantage".into())));
            let label = match order::side(&world, place).filter(|_| is_by_sides) {
                Some(side) if !include(&mut sides, side, true) => continue,
                Some(side) => order::side_name(side).into(),
                None if hints.is_empty() => initiative::name(&world, place),
                None => format!("{} ({})", initiative::name(&world, place), hints.join(", ")),
            };
            let count =
                page.optional_total(&format!("count-{index}"), &label, COUNTS, place.initiative);
            counts.extend(count.map(|count| (place.leader(), count)));
            let doubt = roll.zip(count).and_then(|(roll, count)| called::doubt(&roll, count));
            doubts.extend(doubt.map(|it| styled("warning", &format!("{label} {it}."))));
        }
        page.fields(if of_players { "fields type-first" } else { "fields" })
    });
    // Folded away, their boxes let Enter in the last player's begin the fight.
    let of_monsters = match world.real_dice.contains(&Roller::Monsters) {
        true => of_monsters,
        false => disclosure("Type the monsters' too", vec![of_monsters]),
    };
    let body = vec![
        unless(fight.scene.aloud.is_empty(), || styled("aloud prose", &fight.scene.aloud)),
        quiet(match live_hooks().is_some_and(|it| (it.has_phones)()) {
            true => {
                "Tap Begin, and each phone is asked for its roll. Type any total that is called out."
            }
            false => "Type the totals as they are called out. The app rolls the rest.",
        }),
        of_players,
        announced(block("stack tight", doubts)),
        of_monsters,
        disclosure("Is anyone surprised?", surprise),
    ];
    Some(
        Sheet::new("Initiative", body)
            .action("Begin", run_and_close_quietly(Begin { counts, surprised })),
    )
}

/// Them, and those that share their turn and their name.
pub fn with_their_like(world: &World, creature: &Character) -> Vec<CreatureId> {
    let place = world.fight.as_ref().and_then(|it| it.order.get(it.place_of(creature.id)?));
    let members = place.iter().flat_map(|it| &it.members).filter_map(|&who| world.character(who));
    members
        .filter(|it| monsters::unnumbered(it) == monsters::unnumbered(creature))
        .map(|it| it.id)
        .collect()
}

fn draw_rename(page: &mut Page, who: CreatureId) -> Option<Sheet> {
    let world = page.world.clone();
    let creature = world.character(who)?;
    let name = page.name("name", "What the players know it as", monsters::unnumbered(creature));
    let mut who = with_their_like(&world, creature);
    if who.len() > 1 && !page.switch("all", &format!("All {}", who.len()), true) {
        who = vec![creature.id];
    }
    let sheet = page.sheet(&format!("Another name for {}", creature.name()), "fields type-first");
    let reveal = secrecy::true_kind(creature).map(|it| (format!("Reveal it as {it}"), who.clone()));
    let sheet = sheet.action("Save", run(Rename { who, name: Some(name) }));
    Some(
        reveal.into_iter().fold(sheet, |sheet, (label, who)| {
            sheet.other(&label, run(Rename { who, name: None }))
        }),
    )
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
    let mut afterward = vec![Then::CloseSheet];
    afterward.extend(
        (!fight.from.is_empty() && !world.parts.is_empty()).then(|| Then::Visit("#/prep".into())),
    );
    Some(sheet.action("End it", run_then(EndFight { conclusion, xp }, afterward)))
}
