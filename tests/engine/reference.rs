use crate::table::*;
use houserules::game::language::OwnRule;
use houserules::rulebook::Kind;
use houserules::rulebook::Rounding;
use houserules::rules::handout::Handout;
use houserules::rules::own::editing::SaveOwnRule;
use houserules::rules::party::choices::Choose;
use houserules::rules::reference;
use houserules::rules::reference::Article;
use houserules::rules::{self, comparison, exploration::falling};
use houserules::text::keyed::Keyed;

fn handout(table: &Table) -> String {
    Handout::of(&table.world, false).markdown()
}

#[test]
fn the_standard_games_need_no_handout_and_one_change_brings_one_rule() {
    for preset in [Preset::Standard2014, Preset::Standard2024] {
        assert!(Handout::of(&Table::under(preset).world, true).articles.is_empty());
    }
    let mut table = Table::under(Preset::Standard2014);
    table.set("falling.die", 10);
    let expected = "# Our house rules: My campaign\n\nWe play the 2014 game, with these changes.\n\n## Exploration\n\n### Falling\n\nEvery 10 ft of a fall deals 1d10 bludgeoning damage, up to 20 dice.\n";
    assert_eq!(handout(&table), expected);
}

#[test]
fn a_users_text_stays_text_in_the_markdown() {
    let mut table = Table::under(Preset::Standard2014);
    let rule = OwnRule {
        name: "<img onerror=x>".into(),
        text: "1. *a* [b](c) | `d`\n# e".into(),
        ..OwnRule::default()
    };
    table.play(SaveOwnRule { rule });
    assert!(
        handout(&table)
            .ends_with("### \\<img onerror=x\\>\n\n1\\. \\*a\\* \\[b\\](c) \\| \\`d\\`\n\n\\# e\n"),
        "{}",
        handout(&table)
    );
}

#[test]
fn an_overturned_ruling_gives_way_to_the_switch_or_to_the_tables_words() {
    let mut table = Table::under(Preset::HardRoads);
    let rulings = |table: &Table| {
        Article::of(&table.world, &falling::RULE)
            .paragraphs
            .into_iter()
            .filter_map(|it| Some((it.ruling?.key, it.text)))
            .collect::<Vec<_>>()
    };
    let key = rulings(&table)[0].0.clone();
    table.play(Choose::Ruling(
        key,
        "Water is always kind.".into(),
        vec![(&falling::REDUCES_FIRST, "on".into())],
    ));
    assert_eq!(rulings(&table)[0].1, "Water is always kind.");
    assert!(
        handout(&table).contains("Water is always kind.")
            && handout(&table).contains("comes off before the check halves.")
    );
    assert!(!Article::of(&table.world, &falling::RULE).text().contains("comes off last"));
}

#[test]
fn rivals_have_worked_examples_that_tell_them_apart() {
    for rule in rules::ALL {
        let Some((setting, Kind::Choice(names))) =
            rule.topic().map(|setting| (setting, setting.kind))
        else {
            continue;
        };
        let example = |value| {
            let mut table = Table::under(Preset::Everything);
            table.world.rulebook.set(setting, value);
            (rule.example)(&table.world)
        };
        let examples: std::collections::BTreeSet<String> =
            (0..names.len() as i32).map(example).collect();
        assert!(
            examples.len() == names.len() && !examples.contains(""),
            "{}: {examples:?}",
            rule.id
        );
    }
}

#[test]
fn a_choice_says_what_it_disables() {
    let broken = rules::health::dying::Dying::Broken.index() as i32;
    let notes = comparison::consequences(
        &Rulebook::of(Preset::HardRoads),
        rules::setting("dying").unwrap(),
        broken,
    );
    assert_eq!(notes[..2], ["Switches off “Dying and death saves”.", "Switches on “Broken”."]);
    assert!(notes[2].contains("lingering injury"));
}

#[test]
fn a_number_of_a_variant_that_is_gone_is_no_longer_a_change() {
    let mut table = Table::under(Preset::HardRoads);
    let changes = |table: &Table| -> Vec<&str> {
        comparison::departures(&table.world.rulebook).iter().map(|it| it.1.key).collect()
    };
    table.set("falling.harsh.die", 10);
    assert_eq!(changes(&table), ["falling.harsh.die"]);
    table.set("falling", falling::Falling::Standard as i32);
    assert_eq!(changes(&table), ["falling"]);
}

#[test]
fn rounding_a_fall_up_is_said_once_and_not_contradicted() {
    let mut table = Table::under(Preset::HardRoads);
    table.set("falling.rounding", Rounding::Up as i32);
    let text = handout(&table);
    assert!(text.contains("steps of 10 ft, rounded up") && !text.contains("full 10 ft"), "{text}");
}

#[test]
fn a_handout_has_the_rulings_that_a_player_needs_without_our_reasons() {
    let table = Table::under(Preset::Everything);
    let (text, reference) = (handout(&table), reference::articles(&table.world));
    let reference: String = reference.iter().map(Article::text).collect();
    for needed in
        ["The dazed move or act", "resists with a Strength or Dexterity save", "The parts are head"]
    {
        assert!(text.contains(needed), "{needed}");
    }
    for reason in ["as no start was given", "left as written", "never defined", "not open content"]
    {
        assert!(reference.contains(reason) && !text.contains(reason), "{reason}");
    }
    assert!(!reference.contains(['[', ']']));
    assert!(!text.contains("the same penalty") && !text.contains("was not said"));
}

#[test]
fn every_change_to_a_standard_game_reaches_the_handout() {
    for preset in [Preset::Standard2014, Preset::Standard2024] {
        for setting in rules::settings().filter(|setting| setting.key != "edition") {
            let mut table = Table::under(preset);
            let (usual, before) = (setting.in_preset(preset), handout(&table));
            let other = match setting.kind {
                Kind::Number { most, .. } => usual + if usual < most { 1 } else { -1 },
                _ => i32::from(usual == 0),
            };
            table.world.rulebook.set(setting, other);
            let counts = !comparison::departures(&table.world.rulebook).is_empty();
            assert_eq!(handout(&table) != before, counts, "{preset:?} {}", setting.key);
        }
    }
}
