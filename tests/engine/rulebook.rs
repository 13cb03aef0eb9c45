use crate::table::*;
use houserules::engine::Rule;
use houserules::rules;
use houserules::rules::exploration::falling;
use houserules::text::keyed::Keyed;

fn reference(table: &Table, rule: &'static Rule) -> String {
    rules::reference::Article::of(&table.world, rule).text()
}

#[test]
fn the_seven_presets_keep_their_ids() {
    let ids: Vec<&str> = Preset::ALL.iter().map(|preset| preset.key()).collect();
    assert_eq!(
        ids,
        [
            "everything",
            "standard-2014",
            "standard-2024",
            "consequences",
            "hard-roads",
            "broken",
            "rites"
        ]
    );
    let of_2024: Vec<_> =
        Preset::ALL.iter().filter(|&&preset| Rulebook::of(preset).is_2024()).collect();
    assert_eq!(of_2024, [&Preset::Everything, &Preset::Standard2024, &Preset::HardRoads]);
}

#[test]
fn no_two_settings_share_a_key() {
    for setting in rules::settings() {
        assert!(std::ptr::eq(rules::setting(setting.key).unwrap(), setting), "{}", setting.key);
    }
}

#[test]
fn every_rule_is_explained_with_real_numbers_under_every_preset() {
    for &preset in Preset::ALL {
        for rule in rules::by_chapter().into_iter().filter(|rule| rule.is_on(&Rulebook::of(preset)))
        {
            let text = reference(&Table::under(preset), rule);
            assert!(!text.is_empty() && !text.contains('{'), "{}: {text}", rule.id);
        }
    }
}

#[test]
fn a_variant_from_another_table_brings_its_numbers_and_text() {
    let mut table = Table::under(Preset::Broken);
    table.set("falling", falling::Falling::Harsh as i32);
    table.set("falling.harsh.die", 10);
    table.world.units = Units::Metric;
    assert!(
        reference(&table, &falling::RULE)
            .starts_with("Every 3 m of a fall deals 1d10 bludgeoning damage, up to 50 dice.")
    );
    table.set("falling.harsh.die", 8);
    table.set("falling", falling::Falling::Standard as i32);
    assert_eq!(table.world.rulebook, Rulebook::of(Preset::Broken));
}
