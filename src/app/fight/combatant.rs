//! One creature in a fight: its stat block, and all that can be done with it out of turn.

use super::monster;
use crate::app::actions::{attack, maneuver, on_their_turn, own_state, roll, stat_block, using};
use crate::app::fight::monster::Kept;
use crate::app::health::{breathing, vitals};
use crate::app::kit::{
    Page, Sheet, Then, go, open, page, party_choices, run, run_then, sheets, store,
};
use crate::app::party::own_sheets;
use crate::app::party::wellbeing;
use crate::app::widgets::{
    Handler, act, block, button, disclosure, emblem, facts, group, nothing, paragraph, provided,
    rich_heading, span, styled_button, table, unless,
};
use houserules::campaign::Character;
use houserules::engine::World;
use houserules::engine::d20::D20;
use houserules::game::{Ability, CreatureId, Test};
use houserules::rules::combat::lore::{self, RecallLore};
use houserules::rules::combat::secrecy::Hide;
use houserules::rules::combat::setup::LeaveFight;
use houserules::rules::combat::{features, sundering};
use houserules::rules::gear::handling::{Handle, Handling};
use houserules::rules::gear::weapons;
use houserules::rules::language::usable::usables;
use houserules::text::keyed::Keyed;
use houserules::text::words;
use leptos::prelude::{AnyView, GetUntracked};

sheets! {
    sheet(who: CreatureId) = "combatant" => draw;
    lore_sheet(monster_id: CreatureId) = "lore" => draw_lore_sheet;
}

/// The input that names whoever is shown beside the fight, in place of whoever is up.
pub const CHOSEN: &str = "show";

/// Shows them beside the fight where there is room, and otherwise in a sheet.
pub fn chooser(who: CreatureId) -> Handler {
    act(move || {
        if store().is_wide.get_untracked() {
            page::change(store().query, &vec![(CHOSEN.into(), Some(who.to_string()))])
        } else {
            open(sheet(who))()
        }
    })
}

fn draw(page: &mut Page, who: CreatureId) -> Option<Sheet> {
    let creature = page.world.character(who)?;
    Some(Sheet::new(creature.name(), details(page.world.clone(), creature)))
}

pub fn beside(page: &Page) -> Option<Vec<AnyView>> {
    let (world, fight) = (&page.world, page.world.fight.as_ref()?);
    let members = fight.current().map(|it| it.members.clone()).unwrap_or_default().into_iter();
    let up = members
        .filter_map(|who| world.character(who))
        .chain(&fight.monsters)
        .find(|it| !it.dead && it.is_tracked());
    let creature = page
        .id(CHOSEN)
        .filter(|&who| fight.place_of(who).is_some())
        .and_then(|who| world.character(who))
        .or(up)?;
    let mut parts =
        vec![rich_heading("who", vec![emblem(world, creature), span("name", creature.name())])];
    parts.extend(details(world.clone(), creature));

    parts.insert(
        1,
        provided(creature.monster.is_none() && !creature.dead && creature.is_tracked(), || {
            on_their_turn::panel(world, creature)
        }),
    );
    Some(parts)
}

/// What the players are to know of a monster.
fn secrets(world: &World, monster: &Character) -> Vec<AnyView> {
    let (is_hidden, all) = (!monster.is_hidden(), super::sheets::with_their_like(world, monster));
    let verb = if is_hidden { "Hide" } else { "Reveal" };
    let mut buttons =
        vec![button(&format!("{verb} it"), run(Hide { who: vec![monster.id], is_hidden }))];
    if all.len() > 1 {
        buttons
            .push(button(&format!("{verb} all {}", all.len()), run(Hide { who: all, is_hidden })));
    }
    buttons.push(button("Another name", open(super::sheets::rename(monster.id))));
    buttons
}

fn details(world: World, creature: &Character) -> Vec<AnyView> {
    let (who, mut buttons) = (creature.id, Vec::new());
    let has_a_sheet = creature.monster.is_none() && creature.is_tracked();
    if !creature.is_tracked() {
        buttons.push(button("Conditions", open(vitals::conditions(who))));
        buttons.extend(vitals::news(creature));
        buttons.push(button("Edit", open(own_sheets::leave(who))));
        buttons.push(button("Keep their sheet here", open(own_sheets::keep_here(who))));
    } else if !creature.dead {
        buttons.push(button("Attack", open(attack::sheet(who, None))));
        buttons.extend(using::lists(&world, creature, &usables(&world, creature)));
        if !maneuver::offered(&world).is_empty() {
            buttons.push(button("Maneuver", open(maneuver::sheet(who))));
        }
        buttons.push(button("Skill check", open(roll::any_skill(who))));
        buttons.push(button("Conditions", open(vitals::conditions(who))));
    }
    let mut details = Vec::new();
    if let Some(monster) = &creature.monster {
        if lore::RULE.is_on(&world.rulebook) && world.party().next().is_some() {
            buttons.push(button("Lore", open(lore_sheet(who))));
        }
        buttons.push(button("Edit", open(monster::editor(Kept::InTheFight, Some(who)))));
        buttons.extend(secrets(&world, creature));
        details.extend((!monster.notes.is_empty()).then(|| ("Your notes", monster.notes.clone())));

        for feature in
            monster.features.iter().filter(|it| features::is_in_play(&world.rulebook, it.cue))
        {
            let state = if feature.suppressed { " (suppressed)" } else { "" };
            details.push((
                feature.cue.label(),
                format!("{}{state}. {}", feature.name, features::describe(feature)),
            ));
        }
    } else if has_a_sheet {
        buttons.push(button("Their player keeps the sheet", open(own_sheets::leave(who))));
        buttons.push(button("Magic", go(format!("#/magic?who={who}"))));
        buttons.push(button("Full sheet", go(format!("#/character?id={who}"))));
    }
    buttons.push(styled_button("button plain", "Remove", run(LeaveFight { who })));
    for item in weapons::worn(creature).into_iter().filter(|item| item.weapon.hp_lost > 0) {
        let book = &world.rulebook;
        details.insert(
            0,
            (
                "Damaged",
                format!(
                    "{}, {} of {} HP",
                    item.name,
                    sundering::hp(book, item),
                    sundering::most_hp(book, item)
                ),
            ),
        );
    }
    for item in creature.inventory.contents(None).filter(|item| item.dropped) {
        buttons.push(button(
            &format!("Pick up {}", item.name),
            run(Handle { who, item: item.id, handling: Handling::PickUp }),
        ));
    }
    let save = |&ability: &Ability| {
        let test = Test::Save(ability);
        let label = format!(
            "{} {}",
            ability.short(),
            words::signed(D20::of(&world, creature, &test).bonus())
        );
        button(&label, open(roll::test(who, test)))
    };
    vec![
        unless(details.is_empty(), || facts(&details)),
        stat_block::draw(&world, creature, true),
        block(if creature.monster.is_some() { "row lesser" } else { "row" }, buttons),
        own_state::controls(&world, creature)
            .map_or_else(nothing, |controls| block("stack", controls)),
        provided(creature.is_tracked(), || wellbeing::counter_list(creature, &|_| true)),
        provided(has_a_sheet && !creature.dead, || {
            group("segments", "Breath", breathing::segments(&world, creature))
        }),
        provided(has_a_sheet, || {
            group("grid three", "Saves", Ability::ALL.iter().map(save).collect())
        }),
    ]
}

fn draw_lore_sheet(page: &mut Page, monster_id: CreatureId) -> Option<Sheet> {
    let world = page.world.clone();
    let monster = world.character(monster_id)?.monster.as_ref()?;
    let test = Test::Skill(lore::skill(monster));
    let rolls: Vec<D20> =
        world.party().map(|character| D20::of(&world, character, &test)).collect();
    let best = (0..rolls.len()).max_by_key(|&index| rolls[index].bonus())?;
    let chosen = page.pick("who", "Who thinks back", &party_choices(&world), best);
    let character = world.party().nth(chosen)?;
    let asker = page.fields("fields");
    let card = format!("#/lore?who={}&monster={monster_id}", character.id);
    let heading = format!("{} lore: {}", monster.kind, test.name());
    if lore::known(character, monster).is_some() && !world.rulebook.is_on(&lore::RETRIES) {
        let name = character.name();
        let note = paragraph(&format!("{name} has already rolled for this kind of monster."));
        return Some(Sheet::new(&heading, vec![asker, note]).action("Show the card", go(card)));
    }
    let reasons = ["Rarity", "Challenge rating", "Background", "Class"];
    let adjustment = reasons.iter().map(|reason| page.whole(reason, reason, (-20, 20), 0)).sum();
    let odds = lore::dcs(&world.rulebook, adjustment).into_iter().zip(lore::FACTS);
    let mut rows = vec![["DC", "Recalls", "Chance"].map(String::from).to_vec()];
    rows.extend(odds.map(|(dc, fact)| {
        vec![
            words::whole(dc),
            fact.into(),
            rolls[chosen].known_chance(dc).map_or("–".into(), words::percent),
        ]
    }));
    let body = vec![
        asker,
        table(&format!("Odds at {}", rolls[chosen].summary()), &rows),
        disclosure("Raise or lower the DCs", vec![page.fields("fields")]),
        page.rule_link(&lore::RULE),
    ];
    let recall = RecallLore { who: character.id, monster: monster_id, adjustment };
    let sheet = Sheet::new(&heading, body);
    Some(sheet.action(
        &format!("Roll {}", rolls[chosen].summary()),
        run_then(recall, vec![Then::HideReport, Then::Visit(card)]),
    ))
}
