use crate::arena::*;
use crate::table::*;
use houserules::game::language::OwnRule;
use houserules::rules::index::{Index, Thing};
use houserules::rules::own::editing::SaveOwnRule;
use houserules::rules::reference::{self, Article, STANDARD};
use houserules::rules::{self, gallery};
use houserules::text::keyed::Keyed;
use std::collections::BTreeMap;

fn index(preset: Preset) -> Index {
    Index::new(&Table::under(preset).world)
}

fn key(article: &Article) -> String {
    article.rule.map_or(article.name.clone(), |rule| rule.id.into())
}

/// Everything shown, in order: rules by id, tools by address and the rest by name.
fn shown(index: &Index, typed: &str) -> Vec<String> {
    let name = |thing: &&Thing| match thing {
        Thing::Card(it) => format!("{} (gallery)", it.id),
        Thing::Rule(article) => key(article),
        Thing::SwitchedOff(rule) => format!("{} (off)", rule.id),

        Thing::Tool { route, .. } => format!("#/{route}"),
        Thing::Item(ware) => ware.name.into(),
        Thing::Monster(it) => it.name.clone(),
        Thing::Trait(it, _) => it.name.clone(),
        Thing::Spell(it) => it.name.clone(),
        Thing::Feature(it) => it.activity.name.clone(),
        Thing::MagicItem(it) => it.activity.name.clone(),
        Thing::God(god) => god.name.into(),
    };
    let groups = index.find(typed).groups;
    groups
        .iter()
        .flat_map(|it| it.in_full.iter().map(key).chain(it.listed.iter().map(name)))
        .collect()
}

fn first(index: &Index, typed: &str) -> String {
    shown(index, typed).into_iter().next().unwrap_or_default()
}

/// The first cell of each row that the first answer shows.
fn rows(index: &Index, typed: &str) -> Vec<String> {
    let found = index.find(typed);
    let tables =
        found.groups.iter().take(1).flat_map(|it| it.in_full.first()).flat_map(|it| &it.tables);
    tables.flat_map(|table| &table[1..]).map(|row| row[0].clone()).collect()
}

/// The questions that get a wrong first answer under any preset that has their rule. An answer is
/// a key, and then any rows that must be among the three at most that are shown.
fn misses(questions: &str) -> BTreeMap<&str, String> {
    let mut misses = BTreeMap::new();
    for &preset in Preset::ALL {
        let mut table = Table::under(preset);
        // No preset has it.
        table.set("provisions", 1);
        let (index, book) = (Index::new(&table.world), &table.world.rulebook);
        let own_answer = format!("{}: ", preset.key());
        for line in questions.lines().skip(1) {
            let cells: Vec<&str> = line.split(" | ").collect();
            let answer = cells.iter().find_map(|it| it.strip_prefix(&own_answer));
            let answer: Vec<&str> = answer.unwrap_or(cells[1]).split(", ").collect();
            let first = first(&index, cells[0]);
            // Some items have a comma in their name.
            let answer = if answer.join(", ") == first { vec![&*first] } else { answer };
            let has = |row: &&str| {
                let rows = rows(&index, cells[0]);
                rows.len() <= 3 && rows.iter().any(|it| it == row)
            };
            let is_off = rules::ALL.iter().any(|it| it.id == answer[0] && !it.is_on(book));
            if !is_off && (first != answer[0] || !answer[1..].iter().all(has)) {
                misses.insert(line, format!("{own_answer}{first}"));
            }
        }
    }
    misses
}

#[test]
fn players_questions_get_the_right_first_answer() {
    assert_eq!(misses(include_str!("../fixtures/questions.txt")), BTreeMap::new());
}

#[test]
fn so_do_most_questions_that_search_was_not_tuned_for() {
    let misses = misses(include_str!("../fixtures/questions-held-out.txt"));
    println!("{} missed: {misses:#?}", misses.len());
    // 36 of every 40.
    assert!(misses.len() <= 8);
}

#[test]
fn everything_is_first_for_its_own_name() {
    for &preset in Preset::ALL {
        let index = index(preset);
        for rule in
            rules::by_chapter().iter().chain(STANDARD).filter(|it| it.is_on(&Rulebook::of(preset)))
        {
            assert_eq!(first(&index, rule.name), rule.id, "{}", preset.key());
        }
        for condition in Condition::ALL {
            assert_eq!(rows(&index, condition.label()), [condition.label()], "{}", preset.key());
        }
    }
    let index = index(Preset::Everything);
    let monsters = stat_blocks(Edition::Of2024).iter().map(|it| it.name.as_str());
    let names = catalog::WARES.iter().map(|it| it.name).chain(monsters);
    let wrong: Vec<_> =
        names.map(|name| (name, first(&index, name))).filter(|(a, b)| a != b).collect();
    // The dice roller comes before a set of dice.
    assert_eq!(wrong, [("Dice", "#/dice".into())]);
}

#[test]
fn half_typed_and_misspelled_words_find_it() {
    let index = index(Preset::Everything);
    let searches = [
        ("exh", "exhaustion"),
        ("exhuastion", "exhaustion"),
        ("faling", "falling"),
        ("encumberance", "encumbrance"),
        ("hit di", "rests"),
        ("death saving thr", "dying"),
        ("how long can I hold my brea", "suffocation"),
        ("how do I escape a graple", "conditions"),
        ("oportunity atack", "opportunity-attacks"),
        ("anc red drag", "Ancient Red Dragon"),
        ("  PLATE armour ", "Plate Armor"),
        ("thieves’ tools", "Thieves' Tools"),
        ("grey ooze", "Gray Ooze"),
        ("owl bear", "Owlbear"),
        ("wolves", "Wolf"),
        ("tarasque", "Tarrasque"),
        ("selune", "Selûne"),
        ("god of war", "Tempus"),
    ];
    let wrong: Vec<_> = searches
        .iter()
        .map(|it| (it, first(&index, it.0)))
        .filter(|(it, got)| it.1 != got)
        .collect();
    assert!(wrong.is_empty(), "{wrong:?}");
    for (typed, among) in [
        ("can", "Candle"),
        ("will", "Will-o'-Wisp"),
        ("sword", "Longsword"),
        ("falling", "#/falling"),
    ] {
        assert!(shown(&index, typed).contains(&among.into()), "{typed}");
    }
}

#[test]
fn a_word_that_matches_nothing_is_named_and_passed_over() {
    let index = index(Preset::Standard2014);
    assert_eq!(first(&index, "how much can Zyxxo carry"), "encumbrance");
    assert_eq!(index.find("how much can Zyxxo carry").unknown, ["zyxxo"]);
    for typed in ["zyxxo", "?!", "", "ééé 龍 🐉"] {
        assert!(shown(&index, typed).is_empty(), "{typed}");
    }
}

#[test]
fn a_rule_that_is_switched_off_is_said_to_be() {
    assert_eq!(first(&index(Preset::Standard2014), "can I disarm him"), "disarm (off)");
    assert_eq!(first(&index(Preset::Consequences), "can I disarm him"), "disarm");
}

#[test]
fn a_table_is_whole_unless_a_row_was_asked_for() {
    let index = index(Preset::Standard2014);
    assert_eq!(rows(&index, "conditions").len(), Condition::ALL.len());
    assert_eq!(rows(&index, "how do levels of exhaustion work"), rows(&index, "exhaustion"));
    assert_eq!(rows(&index, "prone and restrained"), ["Prone", "Restrained"]);
}

#[test]
fn the_grappled_are_told_how_to_escape() {
    for preset in [Preset::Standard2014, Preset::Standard2024] {
        let index = index(preset);
        let row = index.find("grappled").groups[0].in_full[0].tables[0][1].join(" ");
        assert!(row.contains("escape takes an action, and Athletics or Acrobatics"), "{row}");
    }
}

#[test]
fn the_tables_own_rules_are_asked_about_like_any_other() {
    let mut table = Table::under(Preset::Standard2014);
    let (name, text) = ("Drinking potions".into(), "Guzzling one is a bonus action.".into());
    table.play(SaveOwnRule { rule: OwnRule { name, text, ..OwnRule::default() } });
    let index = Index::new(&table.world);
    for typed in ["can I drink a potion as a bonus action", "guzzled"] {
        assert_eq!(first(&index, typed), "Drinking potions");
    }
}

#[test]
fn every_line_of_subjects_belongs_to_a_rule_a_tool_or_an_item() {
    let tools = include_str!("../../data/search-tools.tsv");
    for line in include_str!("../../data/search-subjects.txt").lines() {
        let key = line.split_once(": ").unwrap().0;
        let is_known = match key.strip_prefix("#/") {
            Some(route) => tools.contains(&format!("\n{route}\t")),
            None => match key.strip_prefix("item/") {
                Some(ware) => catalog::WARES.iter().any(|it| it.key == ware),
                None => reference::rule(key).is_some(),
            },
        };
        assert!(is_known, "{key}");
    }
}

#[test]
fn the_gallery_puts_what_was_spelled_before_what_a_typo_reaches() {
    let ids = |typed| gallery::search(typed).iter().map(|it| &*it.id).collect::<Vec<_>>();
    assert_eq!(ids("crit")[0], "crunchy-crits");
    assert_eq!(ids("grit")[0], "gritty");
    assert_eq!(ids("flankng")[0], "flanking");
}
