use crate::arena::*;
use houserules::content::bestiary::Wanted;

fn names(query: &str) -> Vec<&'static str> {
    Wanted::read(query)
        .among(stat_blocks(Edition::Of2024))
        .iter()
        .map(|it| it.name.as_str())
        .collect()
}

#[test]
fn a_number_of_monsters_is_read_however_it_is_put() {
    let cases = [
        ("2 liches", 2, "Lich"),
        ("3 sphinxes", 3, "Sphinx of Lore"),
        ("sphinx 3", 3, "Sphinx of Lore"),
        ("4 goblins", 4, "Goblin Warrior"),
        ("4x Ogre", 4, "Ogre"),
        ("4 x ogres", 4, "Ogre"),
        ("x4 ogre", 4, "Ogre"),
        ("ogre x2", 2, "Ogre"),
        ("Ogre × 2", 2, "Ogre"),
        ("ogre (2)", 2, "Ogre"),
        ("Three wolves", 3, "Wolf"),
        ("an owlbear", 1, "Owlbear"),
        ("2 xorns", 2, "Xorn"),
        ("2 mummies", 2, "Mummy"),
        ("2 succubi", 2, "Succubus"),
        ("2 giant octopuses", 2, "Giant Octopus"),
        ("2 violet fungi", 2, "Violet Fungus"),
        ("2 rhinoceroses", 2, "Rhinoceros"),
        ("2 remorhazes", 2, "Remorhaz"),
        ("2 medusae", 2, "Medusa"),
        ("2 swarms of rats", 2, "Swarm of Rats"),
        ("2 will-o-wisps", 2, "Will-o'-Wisp"),
        ("2 skeltons", 2, "Skeleton"),
        ("5 undead cr 21", 5, "Lich"),
    ];
    for (query, count, name) in cases {
        assert_eq!(
            (Wanted::read(query).count, names(query).first()),
            (Some(count), Some(&name)),
            "{query}"
        );
    }
}

#[test]
fn a_challenge_rating_narrows_the_search_wherever_it_stands() {
    for query in
        ["giant crab cr 1/8", "CR1/8 giant crabs", "crab, CR: 0.125", "crab cr ⅛", "crab 1/8"]
    {
        assert_eq!(
            (names(query), Wanted::read(query).count),
            (vec!["Giant Crab"], None),
            "{query}"
        );
    }
    assert_eq!(names("CR 30"), ["Tarrasque"]);
    assert_eq!(names("crab cr 0"), ["Crab"]);
    assert_eq!(names("cr 1/2 oozes"), ["Gray Ooze"]);
    assert_eq!(names("crab"), ["Crab", "Giant Crab"]);
    assert!(names("wolves").contains(&"Dire Wolf") && names("lich cr 1").is_empty());
}

#[test]
fn every_monster_comes_first_under_its_own_name() {
    for name in stat_blocks(Edition::Of2024).iter().map(|it| it.name.as_str()) {
        assert_eq!(names(&format!("2 {name}"))[0], name);
    }
}
