//! A word that is not known is refused where it is typed, and switched off where it is found.

use crate::arena::*;
use crate::table::*;
use houserules::exchange::{rulebook_file, save::Save};
use houserules::game::ClassKind;
use houserules::game::language::{Activity, OwnRule, Piece, Stat, When};
use houserules::rules::language::checking::{self, Context};
use houserules::rules::language::vocabulary;
use houserules::rules::own::editing::{DeleteOwnRule, SaveOwnRule};
use houserules::rules::{self, gallery};
use houserules::text::keyed::Keyed;
use serde_json::{Value, json};
use std::collections::BTreeSet;

fn with_trigger(trigger: Value) -> Value {
    json!({"key": "odd", "name": "Odd", "triggers": [trigger]})
}

fn healing(amount: &str, only_if: &str) -> Value {
    let actions = json!([{"do": "heal", "amount": amount}]);
    let only_if = if only_if.is_empty() { "1" } else { only_if };
    with_trigger(json!({"when": "hour", "if": only_if, "actions": actions}))
}

/// Each with what its alert has to say.
fn flawed_rules() -> Vec<(Value, &'static str)> {
    let resisting = json!({"name": "Odd", "modifiers": [{"kind": "resists", "subject": "fier"}]});
    let doing = |action| with_trigger(json!({"when": "hour", "actions": [action]}));
    vec![
        (
            healing("1", "{is.prnoe}"),
            "“is.prnoe” is not a name that a formula knows. Did you mean “is.prone”?",
        ),
        (
            healing("{levle}", ""),
            "“levle” is not a name that a formula knows. Did you mean “level”?",
        ),
        (healing("{own.nope}", ""), "“nope” is not a tracker"),
        (healing("6/(level-3)", ""), "it divides by “(level - 3)”, which can be zero"),
        (healing("1", "1d20 > 1"), "an “only if” cannot roll dice"),
        (healing("1", "((( banana"), "“banana” is not a name"),
        (
            json!({"key": "odd", "name": "Odd", "passive": resisting}),
            "“fier” is not a type of damage. Did you mean “fire”?",
        ),
        (
            doing(json!({"do": "damage", "subject": "cold0x", "amount": "1"})),
            "Did you mean “cold”?",
        ),
        (doing(json!({"do": "condition", "subject": "stuned"})), "Did you mean “stunned”?"),
        (
            with_trigger(json!({"when": "hour", "spends": "{hit-dise}"})),
            "Did you mean “{hit-dice}”?",
        ),
    ]
}

#[test]
fn a_rule_with_an_unknown_word_is_refused_with_the_nearest_known_one() {
    for (rule, words) in flawed_rules() {
        for off in [false, true] {
            let rule = OwnRule { off, ..serde_json::from_value(rule.clone()).unwrap() };
            let refusal = Table::under(Preset::Standard2024).refusal(SaveOwnRule { rule });
            assert!(refusal.contains(words), "{refusal}");
        }
    }
}

#[test]
fn a_stored_one_opens_whole_and_switched_off_and_an_alert_names_the_word() {
    let sound = json!({"key": "sound", "name": "Sound"});
    for (rule, words) in flawed_rules() {
        let mut save: Value =
            serde_json::from_str(include_str!("../fixtures/format-2.json")).unwrap();
        let book = json!({"preset": "everything", "overrides": {}, "own": [rule, sound]});
        save["campaign"]["rulebook"] = book.clone();
        let file = json!({"app": rulebook_file::KIND, "version": 2, "rulebook": book});
        let from_a_save = Save::read(&save.to_string()).unwrap().campaign.rulebook.clone();
        for rulebook in [from_a_save, rulebook_file::read(&file.to_string()).unwrap()] {
            let mut kept = rule.clone();
            kept["off"] = true.into();
            assert_eq!(serde_json::to_value(&rulebook.own).unwrap(), json!([kept, sound]));
            let mut table = Table::under(Preset::Everything);
            table.world.rulebook = rulebook;
            let [alert] = &checking::alerts(&table.world)[..] else { panic!("{words}") };
            assert!(alert.name == "Odd" && alert.flaw.contains(words), "{alert}");

            let odd = table.world.rulebook.own[0].clone();
            assert!(
                table.refusal(SaveOwnRule { rule: OwnRule { off: false, ..odd } }).contains(words)
            );
            table.play(SaveOwnRule { rule: serde_json::from_value(healing("level", "")).unwrap() });
            assert!(checking::alerts(&table.world).is_empty());
        }
    }
}

#[test]
fn a_part_that_a_switched_off_rule_needs_cannot_be_deleted() {
    let mut table = Table::under(Preset::Standard2024);
    let luck = json!({"key": "a", "name": "A", "trackers": [{"key": "luck", "name": "Luck", "most": "3"}]});
    table.play(SaveOwnRule { rule: serde_json::from_value(luck).unwrap() });
    let needy = serde_json::from_value(healing("{own.luck}", "")).unwrap();
    table.play(SaveOwnRule { rule: OwnRule { off: true, ..needy } });
    assert_eq!(
        table.refusal(DeleteOwnRule { key: "a".into() }),
        "“Odd” still needs that. Change it first."
    );
}

#[test]
fn what_is_typed_has_to_have_a_meaning_where_it_stands() {
    let world = Table::under(Preset::Standard2024).world;
    let flaw = |text, cue| {
        checking::typing_flaw(
            &world,
            Piece::Formula(&vocabulary::read(&world, text)),
            Context::at(cue),
        )
    };
    assert_eq!(flaw("damage/2 + {under.bless}", When::Hurt), None);
    assert_eq!(flaw("damage/2", When::LongRest).unwrap(), "“damage” has no meaning here.");
    assert_eq!(
        flaw("the other's HP", When::Hour).unwrap(),
        "“the other's HP” has no meaning here."
    );
    assert!(flaw("1d6 + damge", When::Hurt).unwrap().ends_with("Did you mean “damage”?"));
    assert!(flaw("{under.blesss}", When::Hurt).unwrap().ends_with("Did you mean “bless”?"));
}

#[test]
fn every_word_in_the_data_is_known() {
    let mut checked = 0;
    for preset in BOTH {
        let mut world = Table::under(preset).world;
        let written = gallery::all().iter().filter_map(|it| it.written());
        written.for_each(|it| rules::own::copying::put_beside(&mut world.rulebook, it));
        let blocks = stat_blocks(world.rulebook.edition());
        let monsters = Vec::from_iter(blocks.iter().map(|it| it.monster()));
        let classes = ClassKind::ALL.iter().copied().map(Some).chain([None]);
        let features = classes.flat_map(|it| world.features(it)).map(|it| &it.activity);
        let items = library().items().iter().map(|it| &it.activity);
        let theirs = monsters.iter().flat_map(|it| &it.profile.activities);
        let built_in: Vec<Activity> =
            serde_json::from_str(include_str!("../../data/activities.json")).unwrap();
        let built_in = Vec::from_iter(built_in.into_iter().map(Activity::completed));
        let activities = world.spells().chain(features).chain(items).chain(theirs).map(|it| &**it);
        let activities = Vec::from_iter(activities.chain(&built_in));
        let tables = Vec::from_iter(rules::tables::BUILT_IN.iter().map(|it| (it.original)()));

        let attacks = monsters.iter().flat_map(|it| &it.profile.attacks);
        let mut pieces = Vec::from_iter(activities.iter().map(|it| Piece::Activity(it)));
        pieces.extend(attacks.clone().flat_map(|it| &it.riders).map(Piece::Step));
        pieces.extend(attacks.map(|it| Piece::OnlyIf(&it.only_if)));
        pieces.extend(
            world.rulebook.own.iter().map(Piece::Rule).chain(tables.iter().map(Piece::Table)),
        );
        let mut effects = BTreeSet::from_iter(activities.iter().map(|it| it.key.as_str()));
        for piece in pieces.iter().flat_map(|it| it.all()) {
            effects.extend(if let Piece::Effect(it) = piece { Some(&*it.key) } else { None });
        }
        let mut flaws = Vec::from_iter(pieces.iter().filter_map(|&it| checking::flaw(&world, it)));
        for name in pieces.iter().flat_map(|it| it.names()) {
            let is_unknown =
                matches!(name.stat(), Some(Stat::Under(key)) if !effects.contains(&**key));
            flaws.extend(is_unknown.then(|| name.key()));
        }
        assert_eq!(flaws, [""; 0], "{preset:?}");
        checked += pieces.len();
    }
    assert!(checked > 4000, "{checked}");
}
