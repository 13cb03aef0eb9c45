//! One of the table's own rules, part by part, and one roll table, row by row.

use super::part::{Part, PartOf};
use super::table::{self, Source};
use super::{activity_editor, parts, rule, trigger};
use crate::app::kit::{Page, SheetAddress, Then, go, open, routing, run, run_quietly, run_then};
use crate::app::widgets::{
    Handler, Icon, announced, block, button, card, chip, group, icon, item_list, link_button,
    list_item, nothing, primary, quiet, rich_button, row, span, styled, switch, text, title,
    unless,
};
use houserules::campaign::Character;
use houserules::engine::World;
use houserules::game::language::{self, OwnRule, Row, span as rolls};
use houserules::rules::language::checking;
use houserules::rules::language::describing::Describer;
use houserules::rules::own::copying::CopyOwnRule;
use houserules::rules::own::editing::SaveOwnRule;
use houserules::rules::own::state::Mark;
use houserules::rules::tables::{self, RollOn};
use houserules::text::keyed::Keyed;
use leptos::prelude::AnyView;

/// Addresses count from 1.
fn position(page: &Page, key: &str) -> Option<usize> {
    page.raw(key)?.trim().parse::<usize>().ok()?.checked_sub(1)
}

fn editable(lead: &str, words: &str, action: Handler) -> AnyView {
    list_item(vec![rich_button(
        "item part",
        vec![span("name", lead), text(" "), span("label", words), icon(Icon::Quill)],
        action,
    )])
}

/// `describe` words each of `parts`, and `edit` names its sheet, or that of a new one.
fn section<T: Part>(
    (heading, purpose): (&str, &str),
    parts: &[T],
    describe: &dyn Fn(&T) -> String,
    add: &str,
    edit: &dyn Fn(Option<String>) -> SheetAddress,
) -> AnyView {
    let lines = parts.iter().map(|it| editable("", &describe(it), open(edit(Some(it.id())))));
    let lines = if parts.is_empty() { quiet(purpose) } else { item_list(lines.collect()) };
    card(heading, vec![lines, row(vec![button(add, open(edit(None)))])])
}

fn chosen(world: &World, own: &OwnRule) -> AnyView {
    let pick = |it: &Character| {
        let is_on = it.is_chosen_for(&own.key);
        chip(
            it.name(),
            is_on,
            run_quietly(Mark { marked: vec![it.id], key: own.key.clone(), is_on: !is_on }),
        )
    };
    match own.binds {
        language::Binds::ChosenCharacters => {
            group("chips", "Whom it applies to", world.party().map(pick).collect())
        }
        language::Binds::ChosenMonsters => quiet("In a fight, tap a monster's name to choose it."),
        _ => nothing(),
    }
}

pub fn screen(page: &mut Page) -> Vec<AnyView> {
    let world = &page.world;
    let Some((index, own)) =
        position(page, "number").and_then(|index| Some((index, world.rulebook.own.get(index)?)))
    else {
        return routing::missing("That rule is not in this rulebook.");
    };
    let (at, describer) = (|id| PartOf { rule: own.key.clone(), id }, Describer::new(world));
    let tables = own.tables.iter().map(|table| {
        editable(
            "",
            &format!("{}, on a d{}. {}", table.name, table.die, table.flaws().join(" ")),
            go(Source::Own(at(Some(table.id()))).address(&world.rulebook)),
        )
    });
    let spell = |it: &std::rc::Rc<language::Activity>| {
        editable(&it.name, &it.text, open(activity_editor::spell(Some(it.key.clone()))))
    };
    let new_table = Source::Own(at(None));
    vec![
        title(&own.name, vec![button("Edit", open(rule::about(Some(own.key.clone()))))]),
        quiet(&format!("It applies to {}.", own.binds.label().to_ascii_lowercase())),
        unless(own.text.is_empty(), || styled("prose", &own.text)),
        checking::flaw(world, language::Piece::Rule(own)).map_or_else(nothing, |it| {
            styled("warning", &format!("Mend this to switch it on. {it}"))
        }),
        switch(
            "In play",
            !own.off,
            run_quietly(SaveOwnRule { rule: OwnRule { off: !own.off, ..own.clone() } }),
        ),
        chosen(world, own),
        section(
            ("Triggers", "When something happens, do something."),
            &own.triggers,
            &|it| describer.trigger(it),
            "Add a trigger",
            &|id| trigger::sheet(at(id)),
        ),
        section(
            ("Bonuses and penalties", "They always count, for all whom it applies to."),
            own.passive.as_deref().cloned().as_slice(),
            &|it| describer.passive(it),
            if own.passive.is_some() { "Change them" } else { "Add a bonus or a penalty" },
            &|_| parts::passive(own.key.clone()),
        ),
        unless(own.spells.is_empty(), || {
            card("Spells", vec![item_list(own.spells.iter().map(spell).collect())])
        }),
        section(
            ("Trackers", "A number to keep, such as luck or corruption."),
            &own.trackers,
            &|it| describer.tracker(it),
            "Add a tracker",
            &|id| parts::tracker(at(id)),
        ),
        section(
            ("Conditions", "A state of your own, offered beside the standard ones."),
            &own.conditions,
            &|it| describer.ongoing(it),
            "Add a condition",
            &|id| parts::condition(at(id)),
        ),
        card(
            "Roll tables",
            vec![
                item_list(tables.collect()),
                row(vec![button("Add a table", open(table::heading(new_table)))]),
            ],
        ),
        row(vec![
            link_button("Share", &format!("#/share?rule={}", index + 1)),
            button(
                "Make a copy",
                run_then(
                    CopyOwnRule { key: own.key.clone() },
                    vec![Then::Visit(format!(
                        "#/own-rule?number={}",
                        world.rulebook.own.len() + 1
                    ))],
                ),
            ),
            link_button("All your rules", "#/rulebook?part=own"),
        ]),
    ]
}

pub fn table_screen(page: &mut Page) -> Vec<AnyView> {
    let rule = position(page, "rule").and_then(|at| page.world.rulebook.own.get(at));
    let own = rule.and_then(|rule| {
        let id = Some(rule.tables.get(position(page, "number")?)?.id());
        Some(Source::Own(PartOf { rule: rule.key.clone(), id }))
    });
    let source = own.or(page.raw("key").and_then(tables::built_in).map(Source::BuiltIn));
    let (world, book) = (&page.world, &page.world.rulebook);
    let Some((source, table)) =
        source.and_then(|source| Some((source.clone(), source.table(book)?)))
    else {
        return routing::missing("That table is not in this rulebook.");
    };
    let edit = |id| open(table::row(source.clone(), id));
    let line = |row: &Row| {
        editable(&rolls(row.from, row.to), &tables::describe(world, row), edit(Some(row.id())))
    };
    let (removal, back) = match &source {
        Source::BuiltIn(built_in) => {
            (built_in.edited(book).map(|_| "Reset the table"), source.address(book))
        }
        Source::Own(_) => {
            let number = page.raw("rule").unwrap_or_default().trim();
            (Some("Delete the table"), format!("#/own-rule?number={number}"))
        }
    };
    let mut buttons = vec![primary("Add a row", edit(None))];
    buttons
        .extend(matches!(source, Source::Own(_)).then(|| link_button("Back to the rule", &back)));
    buttons.extend(
        removal.and_then(|label| {
            Some(button(label, source.save(book, None, vec![Then::Visit(back)])?))
        }),
    );
    let rollers: Vec<AnyView> = world
        .party()
        .map(|it| button(it.name(), run(RollOn { who: it.id, table: table.clone() })))
        .collect();
    vec![
        title(
            &table.name,
            vec![button(&format!("Edit d{}", table.die), open(table::heading(source.clone())))],
        ),
        announced(block(
            "stack",
            table.flaws().iter().map(|flaw| styled("warning", flaw)).collect(),
        )),
        block("card", vec![item_list(table.rows.iter().map(line).collect()), row(buttons)]),
        unless(rollers.is_empty(), || group("row", "Roll on it for", rollers)),
    ]
}
