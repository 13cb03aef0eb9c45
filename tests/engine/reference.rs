use crate::table::*;
use houserules::game::language::OwnRule;
use houserules::rulebook::Kind;
use houserules::rulebook::Rounding;
use houserules::rules::handout::Handout;
use houserules::rules::own::editing::SaveOwnRule;
use houserules::rules::party::choices::Choose;
use houserules::rules::reference;
use houserules::rules::reference::{Article, STANDARD, equipment};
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

const EDITIONS: [Preset; 2] = [Preset::Standard2014, Preset::Standard2024];

fn article(table: &Table, id: &str) -> String {
    Article::of(&table.world, reference::rule(id).unwrap()).text()
}

fn item(table: &Table, name: &str) -> String {
    equipment::facts(&table.world, &catalog::find(name).unwrap().item(1))
}

/// Each line is a key, then what both editions say, what only 2014 says and what only 2024 does.
fn assert_says(lines: &str, read: fn(&Table, &str) -> String) {
    for (edition, preset) in EDITIONS.into_iter().enumerate() {
        let table = Table::under(preset);
        for line in lines.trim().lines() {
            let cells: Vec<&str> = line.split('|').map(str::trim).collect();
            let text = read(&table, cells[0]);
            for (column, cell) in cells[1..].iter().enumerate() {
                let is_wanted = column == 0 || column == edition + 1;
                for words in cell.split_terminator("; ") {
                    assert_eq!(text.contains(words), is_wanted, "{preset:?}, {words}: {text}");
                }
            }
        }
    }
}

#[test]
fn the_standard_articles_have_the_numbers_of_the_campaigns_edition() {
    let lines = "
        actions | 60 feet in all; within 5 feet | Use an object | Utilize; DC is 15; 24 hours; Study
        movement | half your speed; 3 in difficult terrain | attackers have advantage | DC 15
        opportunity-attacks | one melee attack; Disengage | When a foe | When any creature
        cover | +2 to AC and Dexterity saves; +5 to AC and Dexterity saves
        grappling | one size larger; 5 feet away | against your Athletics | 8 + your Strength
        nonlethal | melee attack | at 0 HP, unconscious and stable | at 1 HP; DC 10 Medicine
        unarmed-strikes | 1 + your Strength modifier | not a weapon | grapple or shove
        improvised-weapons | 1d4; 20/60
        ranged-attacks | within 5 feet of you; incapacitated
        two-weapons | bonus action; unless that is negative | light melee weapon | Nick
        weapon-properties | recovers half; 5 feet farther | Small creatures | Strength 13
        armor-training | Heavy armor 10 minutes 5 minutes | Help halves | adds nothing to AC
        objects | wood 15; steel 19; barrel 4 18
        hiding | disadvantage at one that you cannot see | passive Perception | DC 15 Stealth
        vision | 20 feet of bright light; counts as blinded | without sight | not behind total cover
        jumping | run-up of 10 feet; 3 feet + your Strength; 1½ times; DC 10 | jump higher
        mounts | half your speed; DC 10 Dexterity | spend your reaction | that save as well
        spellcasting | DC is 8 + your proficiency | cantrip of one action | only one spell slot
        spell-slots | A long rest brings back every slot; A short rest brings back a warlock's
        components | has a cost or is consumed | spoken words | normal speaking voice
        preparing-spells | Cantrips do not count | half their level | a paladin or ranger one
        rituals | 10 minutes; cannot be upcast | ritual casting feature | Anyone who has
        areas | total cover; As wide at any point | | Emanation
        magic-items | lowest level | Fast Hands | Magic action; short rest
        potions | 2d4 + 2 | takes an action | takes a bonus action
        multiclassing | need 13 | rounded down | rounded up
        feats | level 4 | If the DM allows | Origin feat";
    assert_says(lines, article);
    assert_eq!(lines.trim().lines().count(), STANDARD.len());
}

#[test]
fn items_have_the_numbers_of_the_campaigns_edition() {
    let lines = "
        Plate Armor | AC 18.; Strength 15; 10 ft; Disadvantage on Stealth
        Breastplate | AC 14 + Dex modifier, +2 at most
        Studded Leather Armor | AC 12 + Dex modifier.
        Shield | +2 AC
        Longsword | 1d8 slashing; Versatile (1d10) | | Mastery: Sap
        Dagger | Finesse, light, thrown; 20/60 | | Mastery: Nick
        Heavy Crossbow | heavy, loading, two-handed; 100/400 | | Mastery: Push
        Trident | 20/60 | 1d6 piercing; versatile (1d8) | 1d8 piercing; versatile (1d10)
        Lance | (10 ft) | 1d12 piercing | Heavy
        Backpack | Holds 30 lb; 1 cubic ft
        Warhorse | Carries 540 lb; Speed 60 ft
        Camel | Speed 50 ft | Carries 480 lb | Carries 450 lb
        Torch | 20 ft, and dim for 20 more; 1 hour
        Lantern, Bullseye | 60 ft cone; 6 hours
        Rope | | DC 17 Strength | DC 20 Athletics
        Caltrops | DC 15 Dexterity | 10 ft off speed | speed 0
        Holy Water | 20 ft | 2d6 radiant | 2d8 radiant
        Manacles | DC 15 | DC 20 Strength | DC 25 Athletics
        Poison, Basic | 1d4; 1 minute | DC 10 Constitution | no save
        Potion of Healing | 2d4 + 2 | An action | A bonus action";
    assert_says(lines, item);
}

#[test]
fn every_weapon_is_described_as_the_app_plays_it() {
    let table = Table::under(Preset::Standard2024);
    for ware in catalog::WARES.iter().filter(|it| !it.damage.is_empty()) {
        let (text, one) = (item(&table, ware.name).to_lowercase(), ware.item(1));
        assert!(text.contains("mastery: ") && text.contains("finesse") == ware.finesse, "{text}");
        for name in ["light", "versatile"] {
            assert_eq!(text.contains(name), rules::gear::weapons::has_trait(&one, name), "{text}");
        }
    }
    for [wares, when] in houserules::text::rows(include_str!("../../data/equipment-facts.tsv")) {
        let is_a_ware = |key| catalog::WARES.iter().any(|it| it.key == key);
        let is_known = |word: &str| {
            ["-", "2014", "2024"].contains(&word)
                || reference::rule(word.trim_start_matches('!')).is_some()
        };
        assert!(wares.split(' ').all(is_a_ware) && when.split(' ').all(is_known), "{wares}");
    }
}

#[test]
fn an_edited_item_gives_its_own_numbers() {
    let table = Table::under(Preset::Standard2014);
    let mut trident = catalog::find("Trident").unwrap().item(1);
    trident.weapon.damage = "2d6 cold".into();
    assert!(equipment::facts(&table.world, &trident).starts_with("2d6 cold. Martial."));
    assert_eq!(item(&table, "Robe"), "");
}

#[test]
fn articles_and_items_follow_the_house_rules_that_touch_them() {
    let mut table = Table::under(Preset::Standard2014);
    for (key, value) in [("quick-potions", 1), ("burning-light", 1), ("burning-light.torch", 30)] {
        table.set(key, value);
    }
    let potions = article(&table, "potions");
    assert!(potions.contains("healing potion takes a bonus action") && !potions.contains("not a"));
    assert!(item(&table, "Potion of Healing").contains("an action for the full 10"));
    assert!(item(&table, "Torch").ends_with("fire damage. Burns for 30 minutes."));
    assert!(!article(&table, "grappling").contains("Shove aside"));
    assert!(!Handout::of(&table.world, true).articles.iter().any(|it| it.name == "Potions"));

    let table = Table::under(Preset::Consequences);
    assert!(article(&table, "grappling").contains("Shove aside"));
    assert!(!item(&table, "Plate Armor").contains("Strength"));
}

#[test]
fn the_standard_articles_join_their_chapters_and_take_no_other_rules_id() {
    let articles = reference::articles(&Table::under(Preset::Everything).world);
    assert!(articles.is_sorted_by_key(|it| it.chapter().index()));
    for rule in STANDARD {
        assert_eq!(articles.iter().filter(|it| it.name == rule.name).count(), 1, "{}", rule.id);
        assert!(rules::ALL.iter().all(|it| it.id != rule.id), "{}", rule.id);
        assert!(rules::gallery::all().iter().all(|it| it.id != rule.id), "{}", rule.id);
    }
}
