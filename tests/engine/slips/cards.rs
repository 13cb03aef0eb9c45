//! The gallery's cards going in and out, and what the handout says of a rule.

use crate::gallery::card;
use crate::table::*;
use houserules::rules::gallery::{self, Pick};
use houserules::rules::handout::Handout;
use houserules::rules::own::editing::SaveOwnRule;
use houserules::rules::party::presets::SwitchPreset;
use houserules::rules::valid_rulebook;
use houserules::text::keyed::Keyed;
use rand::RngExt;
use serde_json::json;

fn in_play(book: &Rulebook) -> Vec<&'static str> {
    gallery::all().iter().filter(|it| it.is_in_play(book)).map(|it| &*it.id).collect()
}

#[test]
fn adding_a_card_and_removing_it_gives_back_every_preset() {
    for before in Preset::ALL.iter().map(|&it| Rulebook::of(it)) {
        for it in gallery::all() {
            let mut book = before.clone();
            if it.is_in_play(&before) {
                it.take_from(&mut book);
                it.add_to(&mut book);
            } else {
                it.add_to(&mut book);
                it.take_from(&mut book);
            }
            assert_eq!(book, before, "{}", it.id);
        }
    }
}

#[test]
fn after_any_picks_a_card_goes_out_as_it_came_and_nothing_clashes() {
    let mut random = houserules::dice::seeded(7);
    let mut cards: Vec<_> = gallery::all().iter().collect();
    // Only these can get in each other's way.
    cards.retain(|it| {
        let mut book = Rulebook::of(Preset::Standard2014);
        it.add_to(&mut book);
        it.rule.contains("challenge")
            || it.id == "three-strikes"
            || gallery::all().iter().any(|other| !other.clashes(&book).is_empty())
    });
    for &preset in Preset::ALL {
        let mut book = Rulebook::of(preset);
        for _ in 0..60 {
            let (it, before) = (cards[random.random_range(0..cards.len())], in_play(&book));
            if it.is_in_play(&book) {
                it.take_from(&mut book);
            } else {
                it.add_to(&mut book);
                let mut undone = book.clone();
                it.take_from(&mut undone);
                assert_eq!(in_play(&undone), before, "{} under {preset:?}", it.id);
            }
            assert_eq!(valid_rulebook(&book), Ok(()));
            assert!(
                in_play(&book).iter().all(|id| card(id).clashes(&book).is_empty()),
                "{}",
                it.id
            );
        }
    }
}

#[test]
fn three_strikes_leaves_challenges_on_only_if_they_were() {
    for were_on in [false, true] {
        let mut table = Table::under(Preset::Standard2014);
        table.set("challenge", were_on.into());
        [true, false]
            .into_iter()
            .for_each(|adds| table.play(Pick { card: card("three-strikes"), is_in: adds }));
        assert_eq!(card("skill-challenges").is_in_play(&table.world.rulebook), were_on);
    }
}

#[test]
fn the_standard_games_have_no_house_rule() {
    for book in [Preset::Standard2014, Preset::Standard2024].map(Rulebook::of) {
        assert!(gallery::all().iter().all(|it| !it.is_a_house_rule(&book)));
    }
    assert!(card("broken").is_a_house_rule(&Rulebook::of(Preset::Broken)));
}

#[test]
fn a_new_preset_keeps_the_picks_that_fit_and_names_all_that_goes() {
    let mut table = Table::under(Preset::Standard2014);
    for id in ["gritty", "fumbles", "slots", "surge"] {
        table.play(Pick { card: card(id), is_in: true });
    }
    table.set("falling.die", 8);
    table.play(SwitchPreset { preset: Preset::Broken });
    let picks = gallery::picks(&table.world.rulebook);
    assert_eq!(Vec::from_iter(picks.iter().map(|it| &*it.id)), ["gritty", "fumbles"]);
    assert!(
        ["tight-loads", "natural-healing"]
            .iter()
            .all(|id| card(id).is_in_play(&table.world.rulebook))
    );
    let [slots, surge, gritty] = ["slots", "surge", "gritty"].map(|id| &card(id).name);
    assert!(
        table.has_said(&format!("No longer in play: “{surge}” and “{slots}”.")),
        "{:?}",
        table.report
    );
    assert!(table.has_said("Now as in Broken: “Sides of the die”."));

    table.play(SwitchPreset { preset: Preset::Broken });
    assert!(table.has_said(&format!("No longer in play: “{gritty}”.")));
}

#[test]
fn the_handout_says_when_the_dm_has_a_say_but_not_what() {
    let mut table = Table::under(Preset::Standard2014);
    let remind = json!({"do": "remind", "subject": "The hag comes"});
    let mend = json!({"do": "heal", "amount": "2", "on": "success"});
    let triggers = [
        ("Omens", json!({"when": "drops", "actions": [remind]})),
        (
            "Dreams",
            json!({"when": "long-rest", "save": {"ability": "wis", "dc": "12"}, "actions": [remind, mend]}),
        ),
    ];
    for (name, trigger) in triggers {
        table.play(SaveOwnRule {
            rule: serde_json::from_value(json!({"name": name, "triggers": [trigger]})).unwrap(),
        });
    }
    let text = Handout::of(&table.world, false).markdown();
    assert!(
        text.contains("### Omens\n\nWhen they drop to 0 HP: the DM says what happens."),
        "{text}"
    );
    assert!(text.contains("Wisdom save: the DM says what happens. Otherwise:"), "{text}");
    assert!(!text.contains("hag") && !text.contains("nothing"));
}
