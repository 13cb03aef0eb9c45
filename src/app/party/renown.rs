//! Factions, and a character's renown with them.

use crate::app::kit::{Page, Sheet, open, run, sheets};
use crate::app::widgets::{
    Icon, block, button, button_for, card, entry, entry_list, icon_button, row,
};
use houserules::campaign::Character;
use houserules::campaign::record::Record;
use houserules::game::{CreatureId, RecordId, find, limits};
use houserules::rules::party::records::{DeleteRecord, SaveRecord};
use houserules::rules::story::renown::{self, ChangeRenown, FACTIONS};
use houserules::text::words;
use leptos::prelude::AnyView;

sheets! {
    edit(id: RecordId) = "faction" => draw_edit;
    award(who: CreatureId, faction: RecordId) = "renown" => draw_award;
}

pub fn card_for(page: &Page, character: &Character) -> AnyView {
    let who = character.id;
    let line = |faction: &Record| {
        let (id, name, points) = (faction.id, &faction.name, renown::with(faction).of(character));
        let rank = renown::rank(faction, points).map_or(String::new(), |rank| format!(", {rank}"));
        let buttons = vec![
            button_for("Award", name, open(award(who, id))),
            icon_button(Icon::Settings, &format!("Edit {name}"), Some(open(edit(id)))),
        ];
        entry(name, &format!("Renown {points}{rank}"), buttons)
    };
    let factions = entry_list(FACTIONS.entries(&page.world).into_iter().map(line).collect());
    let add = row(vec![button("Add a faction", open(edit(RecordId::NONE)))]);
    card("Renown", vec![factions, add, page.rule_link(&renown::RULE)])
}

fn draw_edit(page: &mut Page, id: RecordId) -> Option<Sheet> {
    let old =
        find(&page.world.records, id).cloned().or((id == RecordId::NONE).then(Record::default))?;
    let (name, saved, mut ranks) =
        (page.name("name", "Name", &old.name), renown::ranks(&old), renown::Ranks::new());
    let mut body =
        vec![page.fields(if id == RecordId::NONE { "fields type-first" } else { "fields" })];
    let (count, add) = page.rows("ranks", "Add a rank", saved.len(), limits::LIST);
    for index in 0..count {
        let next = ranks.last().map_or(1, |(needed, _)| needed + 5);
        let (needed, title) = saved.get(index).cloned().unwrap_or((next, String::new()));
        let title = page.text(
            &format!("title-{index}"),
            "Title, and what comes with it",
            &title,
            limits::NAME_LENGTH,
        );
        let needed = page.hit_points(&format!("needed-{index}"), "Renown needed", needed);
        ranks.extend((!title.is_empty()).then_some((needed, title)));
        body.push(page.fields("fields divided"));
    }
    body.push(add);
    let sheet = Sheet::new("A faction", body)
        .action("Save", run(SaveRecord { record: renown::faction(id, &name, &ranks) }));
    Some(if id == RecordId::NONE { sheet } else { sheet.other("Delete", run(DeleteRecord { id })) })
}

fn draw_award(page: &mut Page, who: CreatureId, faction: RecordId) -> Option<Sheet> {
    let heading = format!("Renown with {}", find(&page.world.records, faction)?.name);
    let who = page.who("For", &[who]);
    let award = |(reason, by)| {
        button(
            &format!("{reason}: {}", words::signed(by)),
            run(ChangeRenown { who: who.clone(), faction, by }),
        )
    };
    let awards = block("stack", renown::awards(&page.world.rulebook).map(award).into());
    Some(Sheet::new(&heading, vec![page.fields("fields"), awards]))
}
