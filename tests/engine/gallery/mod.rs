//! The gallery as a whole here, and a scenario for each of its rules in the files beside.

mod characters;
mod combat;
mod dying;
mod rests;
mod tools;

use crate::table::*;
use houserules::exchange::share::Parcel;
use houserules::rules::gallery::{self, Card, Pick};
use houserules::rules::handout::Handout;
use houserules::rules::own::editing::SaveOwnRule;
use houserules::rules::{self, valid_rulebook};
use houserules::text::keyed::Keyed;

pub fn card(id: &str) -> &'static Card {
    gallery::card(id).unwrap_or_else(|| panic!("no card {id}"))
}

/// The 2014 game with this one rule, and a level 5 fighter of 40 HP with 10 in every score.
pub fn playing(id: &str) -> (Table, CreatureId) {
    let mut table = Table::under(Preset::Standard2014);
    table.play(Pick { card: card(id), is_in: true });
    let who =
        table.seat(|it| (it.max_hp, it.classes) = (40, vec![character::Class::new("Fighter", 5)]));
    (table, who)
}

#[test]
fn every_line_is_a_card_with_its_words_and_an_id_of_its_own() {
    assert_eq!(gallery::all().len(), include_str!("../../../data/gallery.jsonl").lines().count());
    for it in gallery::all() {
        assert!(std::ptr::eq(card(&it.id), it), "{}", it.id);
        assert!(it.line.ends_with('.') && it.example.ends_with('.'), "{}", it.id);
        assert_eq!(
            it.written().is_none(),
            rules::ALL.iter().any(|rule| rule.id == it.rule),
            "{}",
            it.id
        );
    }
}

#[test]
fn each_rule_that_many_tables_play_has_a_scenario() {
    let files = [
        include_str!("characters.rs"),
        include_str!("combat.rs"),
        include_str!("dying.rs"),
        include_str!("rests.rs"),
        include_str!("tools.rs"),
    ]
    .concat();
    for it in gallery::all().iter().filter(|it| it.table.is_empty()) {
        assert!(files.contains(&format!("playing(\"{}\")", it.id)), "{}", it.id);
    }
}

#[test]
fn each_goes_into_any_rulebook_and_out_again() {
    for (&preset, it) in
        Preset::ALL.iter().flat_map(|preset| gallery::all().iter().map(move |it| (preset, it)))
    {
        let (before, mut book) = (Rulebook::of(preset), Rulebook::of(preset));
        it.add_to(&mut book);
        assert!(it.is_in_play(&book) && it.clashes(&book).is_empty(), "{} under {preset:?}", it.id);
        assert!(!it.is_changed(&book), "{}", it.id);
        assert_eq!(valid_rulebook(&book), Ok(()), "{}", it.id);
        it.take_from(&mut book);
        assert!(!it.is_in_play(&book), "{} under {preset:?}", it.id);
        let is_a_plain_addition =
            it.clashes(&before).is_empty() && !it.is_in_play(&before) && it.id != "three-strikes";
        assert!(!is_a_plain_addition || book == before, "{} under {preset:?}", it.id);
    }
}

#[test]
fn each_is_in_the_handout_and_the_share_code() {
    for it in gallery::all() {
        let lacking =
            Preset::ALL[1..].iter().find(|&&preset| !it.is_in_play(&Rulebook::of(preset)));
        let mut table = Table::under(*lacking.unwrap());
        table.play(Pick { card: it, is_in: true });
        let handout = Handout::of(&table.world, false);
        assert!(!handout.articles.is_empty() && !handout.markdown().contains('{'), "{}", it.id);
        let shared = Parcel::read(&Parcel::of_rules(&table.world).code()).unwrap();
        assert!(it.is_in_play(&shared.rulebook), "{}", it.id);
    }
}

#[test]
fn the_cards_have_every_switch_and_variant_of_the_four_tables() {
    for &preset in &Preset::ALL[3..] {
        let table = Rulebook::of(preset);
        let mut book =
            Rulebook::of(if table.is_2024() { Preset::Standard2024 } else { Preset::Standard2014 });
        gallery::all()
            .iter()
            .filter(|it| it.is_in_play(&table))
            .for_each(|it| it.add_to(&mut book));
        let differs = rules::settings().filter(|it| {
            book.number(it) != table.number(it) && (it.is_choice() || it.range() == (0, 1))
        });
        assert_eq!(differs.map(|it| it.key).collect::<Vec<_>>(), [""; 0], "{preset:?}");
    }
}

#[test]
fn a_clash_is_named_and_the_newcomer_takes_its_place() {
    for (first, second) in [
        ("gritty", "heroic"),
        ("crunchy-crits", "doubled-crits"),
        ("reroll-initiative", "popcorn"),
        ("broken", "draining-failures"),
    ] {
        for (old, new) in [(first, second), (second, first)] {
            let mut table = playing(old).0;
            assert_eq!(
                Vec::from_iter(card(new).clashes(&table.world.rulebook).iter().map(|it| &*it.id)),
                [old]
            );
            table.play(Pick { card: card(new), is_in: true });
            assert!(
                table.has_said(&format!("“{}” is no longer in play", card(old).name)),
                "{:?}",
                table.report
            );
            assert!(card(new).is_in_play(&table.world.rulebook));
        }
    }
}

#[test]
fn a_changed_rule_is_only_switched_off_and_comes_back_as_it_was() {
    let mut table = playing("hero-points").0;
    let mut rule = table.world.rulebook.own[0].clone();
    rule.triggers[0].actions[0].does = language::Does::AddToRoll { amount: "1d8".into() };
    table.play(SaveOwnRule { rule: rule.clone() });
    [false, true, true]
        .into_iter()
        .for_each(|adds| table.play(Pick { card: card("hero-points"), is_in: adds }));
    assert_eq!(*table.world.rulebook.own, [rule]);
    assert!(card("hero-points").is_changed(&table.world.rulebook));
}

#[test]
fn a_card_makes_way_for_a_rule_of_the_same_name() {
    let mut table = Table::under(Preset::Standard2014);
    table.play(SaveOwnRule {
        rule: language::OwnRule { name: "morale".into(), ..Default::default() },
    });
    table.play(Pick { card: card("morale"), is_in: true });
    assert_eq!(table.world.rulebook.own[1].name, "Morale (2)");
}

#[test]
fn cards_are_found_by_what_players_call_them() {
    for (typed, id) in [
        ("potion", "quick-potions"),
        ("MAX CRITS", "crunchy-crits"),
        ("yo-yo", "drop-exhausts"),
        ("hexcrawl", "wilderness"),
    ] {
        assert_eq!(gallery::search(typed)[0].id, id);
    }
    assert_eq!(gallery::cards(" Gritty ,three strikes,").unwrap().len(), 2);
    assert_eq!(gallery::cards("gritty,nope").err().unwrap(), "The gallery has no rule “nope”.");
}
