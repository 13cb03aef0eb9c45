use crate::arena::*;
use crate::table::*;
use houserules::campaign::character::Class;
use houserules::rules::checks::free_roll::RollTest;
use houserules::rules::combat::milestones::{self, CountEncounter};
use houserules::rules::combat::pacing::{self, Conclusion, EndFight, FightOn};

fn fight_once(table: &mut Table, conclusion: Conclusion) {
    table.dummy(|_| ());
    table.begin();
    table.play(EndFight { conclusion, xp: 0 });
}

#[test]
fn every_second_encounter_grows_the_die_until_a_long_rest() {
    let mut table = Table::under(Preset::Consequences);
    table.anyone();
    let mut dice = Vec::new();
    for _ in 0..14 {
        table.play(CountEncounter);
        dice.push(milestones::sides(&table.world).unwrap_or(0));
    }
    assert_eq!(dice, [0, 4, 4, 6, 6, 8, 8, 10, 10, 12, 12, 20, 20, 20]);
    table.play(skip(Seconds::DAY));
    assert_eq!((milestones::sides(&table.world), table.world.milestones.encounters), (None, 0));
}

#[test]
fn a_shortened_fight_counts_and_a_narrated_one_does_not() {
    let mut table = Table::under(Preset::Everything);
    for conclusion in [Conclusion::Fought, Conclusion::Narrated, Conclusion::Routed] {
        fight_once(&mut table, conclusion);
    }
    assert_eq!(table.world.milestones.encounters, 2);
}

#[test]
fn the_die_is_offered_once_a_fight_on_a_characters_roll_that_it_could_save() {
    let mut table = Table::under(Preset::Consequences);
    let hero = table.anyone();
    (0..2).for_each(|_| table.play(CountEncounter));
    let check = RollTest { dc: Some(15), ..RollTest::new(hero, Test::Skill(Skill::Stealth)) };
    table.roll(check.clone(), &[Total(14)]);
    let dummy = table.dummy(|_| ());
    table.begin();
    table.roll(check.clone(), &[Total(10)]);
    table.roll(check.clone(), &[Total(11), NO]);
    table.roll(strike(dummy, hero, "5"), &[Total(9)]);
    table.roll(strike(hero, dummy, "5"), &[Total(7), YES, Total(3)]);
    assert_eq!((table.asked[2].as_str(), table.of(dummy).hp), ("1d4", 95));
    table.roll(check.clone(), &[Total(14)]);
    table.end();
    table.begin();
    table.roll(check, &[Total(14), YES, Total(1)]);
    assert_eq!(table.title, "Hero 1: Stealth 15, success");
}

#[test]
fn a_lead_of_8_hit_dice_either_way_may_be_narrated() {
    let lead = |levels: &[i32]| {
        let mut table = Table::under(Preset::Broken);
        levels.iter().for_each(|&level| {
            _ = table.seat(|it| it.classes = vec![Class::new("Fighter", level)])
        });
        table.summon("Troll");
        pacing::lopsided(&table.world, table.fight())
    };
    assert_eq!(
        [lead(&[8, 9]), lead(&[8, 8]), lead(&[2]), lead(&[1])],
        [Some(8), None, None, Some(-8)]
    );
}

#[test]
fn the_nudge_comes_after_three_rounds_and_can_be_turned_down() {
    let mut table = Table::under(Preset::Broken);
    let (hero, dummy) = (table.anyone(), table.dummy(|_| ()));
    table.begin();
    table.play(hit(hero, 2));
    table.play(hit(dummy, 75));
    table.turns(5);
    assert!(!pacing::is_dragging(&table.world, table.fight()));
    table.turns(1);
    assert!(pacing::is_dragging(&table.world, table.fight()));
    assert_eq!(pacing::losses(&table.world, table.fight()), [20, 75]);
    table.play(FightOn);
    assert!(!pacing::is_dragging(&table.world, table.fight()));
}

#[test]
fn the_xp_of_the_dead_is_split() {
    let mut table = Table::under(Preset::Standard2024);
    let heroes = [table.anyone(), table.anyone()];
    let (ogre, _) = (table.summon("Ogre"), table.summon("Wolf"));
    table.play(hit(ogre, 68));
    table.play(houserules::rules::combat::setup::LeaveFight { who: ogre });
    table.play(EndFight {
        conclusion: Conclusion::Fought,
        xp: pacing::xp(&table.world, table.fight(), false),
    });
    assert_eq!(heroes.map(|hero| table.of(hero).xp), [225, 225]);
}
