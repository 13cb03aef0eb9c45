//! Ready characters, and a fight of six of them at level 5.

use crate::arena::*;
use crate::own_features::{give, maneuver};
use crate::table::*;
use houserules::rules::party::own_features::Pattern;
use houserules::rules::party::ready::{self, Wish};
use houserules::text::keyed::Keyed;

#[test]
fn every_class_at_every_level_has_its_choices_spells_and_a_weapon() {
    for preset in BOTH {
        let table = Table::under(preset);
        let edition = table.world.rulebook.edition();
        for (&class, level) in ClassKind::ALL
            .iter()
            .filter(|&&it| ready::has_one(it))
            .flat_map(|it| (1..=20).map(move |level| (it, level)))
        {
            let character =
                ready::build(&table.world, &Wish { class, level, ..Wish::default() }).unwrap();
            let (profile, who) =
                (&character.profile, format!("{} {level}, {}", class.key(), edition.key()));
            assert_eq!(valid_creature(&character), Ok(()), "{who}");
            for choice in choices::open(profile, edition) {
                assert_eq!(
                    choices::picked(profile, &choice.among).len(),
                    choice.count as usize,
                    "{who}: {}",
                    choice.among
                );
            }
            let (cantrips, others) = ready::spell_counts(profile, &profile.classes[0], edition);
            let granted: usize = features::held(profile, edition)
                .iter()
                .flat_map(|it| &it.0.gives.spells)
                .map(|it| it.2)
                .sum();
            assert_eq!(profile.spells.len(), (cantrips + others) as usize + granted, "{who}");
            assert!(profile.scores.iter().all(|&it| it <= 20 || level == 20), "{who}");
            assert!(
                houserules::rules::gear::weapons::attacks(&table.world, &character).len() > 1,
                "{who}"
            );
        }
    }
}

#[test]
fn given_scores_are_final() {
    let table = Table::under(Preset::Standard2014);
    let (scores, picks) =
        (Some([10, 18, 14, 10, 14, 8]), vec![character::Pick::new("species", "human")]);
    let monk = ready::build(
        &table.world,
        &Wish { class: ClassKind::Monk, level: 5, scores, picks, ..Wish::default() },
    )
    .unwrap();
    let profile = &monk.profile;
    assert_eq!(
        (Some(profile.scores), profile.armor_class, monk.hp, profile.speeds[0].0),
        (scores, 16, 38, 40)
    );
    assert_eq!(
        choices::who_they_are(profile, Edition::Of2014),
        "Human Monk 5 (Way of the Open Hand)"
    );
}

/// Each has 18 in their best score, so +7 to hit and a DC of 15.
fn party(table: &mut Table) -> [CreatureId; 6] {
    use ClassKind::*;
    let all =
        [Druid, Fighter, Rogue, Cleric, Warlock, Monk].map(|class| table.ready(class, 5, &[]));
    let scores = [
        [10, 14, 14, 10, 18, 8],
        [18, 12, 14, 10, 10, 8],
        [8, 18, 14, 12, 10, 10],
        [12, 10, 14, 10, 18, 10],
        [8, 14, 14, 10, 10, 18],
        [10, 18, 14, 10, 18, 8],
    ];
    for (who, scores) in all.into_iter().zip(scores) {
        let profile = Profile { scores, ..table.of(who).profile.clone() };
        table.play(houserules::rules::party::roster::SaveCharacter { who: Some(who), profile });
    }
    give(table, all[1], Pattern::Pool, maneuver("Sweep", Ability::Strength, Condition::Prone));
    all
}

#[test]
fn six_characters_play_a_round_of_the_2014_rules() {
    let mut table = Table::under(Preset::Standard2014);
    let [druid, fighter, thief, cleric, warlock, monk] = party(&mut table);
    let (ogre, rat) = (
        table.dummy(|it| (it.hp, it.profile.max_hp) = (500, 500)),
        table.dummy(|it| it.profile.max_hp = 5),
    );
    table.begin();

    table.trace(&table.using(druid, "wild-shape", &[]), "Black Bear");
    assert_eq!(table.of(druid).hp, 19);
    table.turns(1);
    // A Champion's 19 is critical, and Dueling adds 2.
    table.expect(
        table.swing(fighter, "Longsword", ogre),
        "19, Sweep",
        "+7, Sweep, 2d8+6, 2d8, Str 15 = -38, prone",
    );
    table.turns(1);
    table.expect(
        table.swing(thief, "Shortsword", ogre),
        "1, 15, Sneak",
        "+7 advantage, +7 advantage, Sneak, 1d6+4, 3d6 = -28",
    );
    table.play(hit(fighter, 40));
    table.turns(1);
    // Disciple of Life adds 2 and the spell's level.
    assert!(table.trace(&table.using(cleric, "healing-word", &[fighter]), "").ends_with("= +11"));
    // Preserve Life stops at half of the fighter's 44 HP.
    table.expect(table.using(cleric, "preserve-life", &[fighter]), "", "= +7");
    table.turns(1);
    // Two beams with Agonizing Blast, and Dark One's Blessing for the kill.
    let seen =
        table.trace(&table.using(warlock, "eldritch-blast", &[rat, ogre]), "").replace(", ?", "");
    assert_eq!(seen, "+7, 1d10+4, +7 disadvantage, 1d10+4 = +9 temporary, -14, -5");
    table.turns(1);
    let seen =
        table.trace(&table.using(monk, "flurry-of-blows", &[ogre]), "Push").replace(", ?", "");
    assert_eq!(seen, "+7 advantage, Push, 1d6+4, Str 15, +7 advantage, 1d6+4 = -20");
    assert_eq!(table.left(monk, "Ki"), 4);
}

#[test]
fn six_characters_play_a_round_of_the_2024_rules() {
    let mut table = Table::under(Preset::Standard2024);
    let [druid, fighter, thief, cleric, warlock, monk] = party(&mut table);
    let (ogre, rat) = (
        table.dummy(|it| (it.hp, it.profile.max_hp) = (500, 500)),
        table.dummy(|it| it.profile.max_hp = 5),
    );
    table.begin();
    let mut lost = 0;
    let mut takes = |table: &Table| {
        500 - table.of(ogre).hp - std::mem::replace(&mut lost, 500 - table.of(ogre).hp)
    };

    table.play(hit(fighter, 40));
    table.trace(&table.using(druid, "lands-aid", &[ogre]), "Hadric");
    assert_eq!((takes(&table), table.of(fighter).hp), (12, 4 + 12));
    table.turns(1);
    table.trace(&table.swing(fighter, "Longsword", ogre), "19, Sweep");
    assert_eq!((takes(&table), table.is(ogre, Condition::Prone)), (16 + 4 + 16, true));
    table.turns(1);
    table.trace(&table.swing(thief, "Shortsword", ogre), "1, 15, Sneak");
    assert_eq!(takes(&table), 10 + 18);
    table.turns(1);
    assert!(table.trace(&table.using(cleric, "healing-word", &[fighter]), "").ends_with("= +15"));
    table.turns(1);
    table.trace(&table.using(warlock, "eldritch-blast", &[rat, ogre]), "");
    assert_eq!((takes(&table), table.of(warlock).temporary_hp), (14, 9));
    table.turns(1);
    table.trace(&table.using(monk, "flurry-of-blows", &[ogre]), "");
    assert_eq!((takes(&table), table.left(monk, "Focus Points")), (2 * 12, 4));
}
