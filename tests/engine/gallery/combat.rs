use super::{card, playing};
use crate::arena::*;
use crate::table::*;
use houserules::campaign::fight::Foes;
use houserules::engine::durations::Until;
use houserules::rules::checks::free_roll::RollTest;
use houserules::rules::combat::attack::Strike;
use houserules::rules::combat::initiative::Begin;
use houserules::rules::combat::monsters::AddMonsters;
use houserules::rules::combat::pacing;
use houserules::rules::combat::prepared::{SaveForLater, SetUpPrepared};
use houserules::rules::gallery::Pick;
use houserules::rules::health::afflictions::Afflict;
use houserules::rules::own::state::{LEADER, Mark};

/// So many of a standard monster, which share a turn.
fn band(table: &mut Table, name: &str, count: i32) -> Vec<CreatureId> {
    table.play(AddMonsters::standard(
        Foes::new(of_edition(Edition::Of2014, name), count, true),
        false,
    ));
    table.fight().monsters.iter().rev().take(count as usize).rev().map(|it| it.id).collect()
}

#[test]
fn a_potion_is_rolled_or_heals_in_full() {
    let (mut table, who) = playing("quick-potions");
    table.play(hit(who, 30));
    (0..2).for_each(|_| _ = table.gain(who, "Potion of Healing", None));
    table.roll(table.using(who, "potion-of-healing", &[who]), &[Total(5)]);
    assert_eq!(table.asked, ["2d4 + 2"]);
    table.play(Use { option: 1, ..table.using(who, "potion-of-healing", &[who]) });
    assert_eq!((table.of(who).hp, table.gear(who).len()), (10 + 5 + 10, 0));
}

#[test]
fn criticals_are_crunchy_or_doubled() {
    for ((mut table, who), dice) in
        [(playing("crunchy-crits"), "1d8+8+3 = -19"), (playing("doubled-crits"), "(1d8+3)×2 = -22")]
    {
        let dummy = table.dummy(|_| ());
        table.expect(strike(who, dummy, "1d8+3"), "20", &format!("+5, {dice}"));
    }
}

#[test]
fn flanking_adds_two() {
    let (mut table, who) = playing("flanking");
    let dummy = table.dummy(|_| ());
    assert_eq!(table.to_hit(&Strike { flanking: true, ..strike(who, dummy, "1") }), "d20 +7");
}

#[test]
fn a_fumble_follows_a_natural_1_to_hit_for_monsters_too_but_not_a_check() {
    let (mut table, who) = playing("fumbles");
    let dummy = table.dummy(|_| ());
    table.roll(RollTest::new(who, Test::Initiative), &[Natural(1)]);
    table.roll(strike(who, dummy, "1"), &[Natural(1), Total(8), Total(7)]);
    assert_eq!((table.asked[2].as_str(), table.of(who).hp), ("1d4 + 3", 33));
    table.roll(strike(dummy, who, "1"), &[Natural(1), Total(6)]);
    assert!(table.has(dummy, Condition::Prone));
}

#[test]
fn the_critical_table_is_rolled_for_whoever_was_hit() {
    let (mut table, who) = playing("crit-table");
    let dummy = table.dummy(|_| ());
    table.roll(strike(who, dummy, "1"), &[Natural(19)]);
    table.roll(strike(who, dummy, "1"), &[Natural(20), Total(5)]);
    assert_eq!([who, dummy].map(|it| table.has(it, Condition::Prone)), [false, true]);
}

#[test]
fn each_side_rolls_once_and_acts_together_in_any_order() {
    let (mut table, _) = playing("side-initiative");
    table.seat(|it| it.scores = [20; 6]);
    band(&mut table, "Ogre", 1);
    table.roll(Begin::default(), &[Total(9), Total(9), Answer::Option(1)]);
    assert_eq!(table.asked, ["d20", "d20", "Who goes next?"]);
    assert_eq!(table.order(), ["Hero 2", "Hero 1", "Ogre"]);
    band(&mut table, "Wolf", 1);
    table.play(NextTurn);
    table.roll(NextTurn, &[Answer::Option(1)]);
    assert_eq!((table.up(), table.fight().order[2].initiative), ("Wolf".into(), Some(9)));
    table.play(NextTurn);
    table.roll(NextTurn, &[Answer::Option(1)]);
    assert_eq!((table.up(), table.fight().round), ("Hero 1".into(), 2));
}

#[test]
fn in_popcorn_whoever_has_acted_picks_from_those_who_have_not() {
    let (mut table, _) = playing("popcorn");
    table.anyone();
    band(&mut table, "Ogre", 1);
    table.begin();
    let turns = [&[Answer::Option(1)][..], &[], &[Answer::Option(2)]].map(|calls| {
        table.roll(NextTurn, calls);
        (table.fight().round, table.up())
    });
    assert_eq!(turns, [(1, "Ogre".into()), (1, "Hero 2".into()), (2, "Hero 2".into())]);
}

#[test]
fn a_duration_counts_its_turns_through_new_initiative() {
    let (mut table, who) = playing("reroll-initiative");
    let dummy = table.dummy(|_| ());
    table.begin();
    let until = Until::Passed(Seconds::ROUND * 2);
    table.play(Afflict {
        who: vec![dummy],
        conditions: vec![Condition::Blinded.into()],
        until,
        save: None,
    });
    let mut seen = Vec::new();
    for calls in [&[][..], &[Total(1), Total(20)], &[], &[Total(20), Total(1)], &[]] {
        table.roll(NextTurn, calls);
        seen.push((
            table.fight().current().unwrap().leader() == who,
            table.has(dummy, Condition::Blinded),
        ));
    }
    // It ends as the second of the hero's further turns starts, though the dummy has had three.
    assert_eq!(seen, [(false, true), (false, true), (true, true), (false, true), (true, false)]);
}

#[test]
fn morale_is_tested_when_bloodied_leaderless_and_at_half_strength() {
    let (mut table, who) = playing("morale");
    let (bandits, captain) =
        (band(&mut table, "Bandit", 3), band(&mut table, "Bandit Captain", 1)[0]);
    table.begin();
    table.play(hit(who, 30));
    table.roll(hit(bandits[0], 6), &[Total(10)]);
    assert_eq!(table.asked, ["DC 10"]);
    table.play(heal(bandits[0], 6));
    table.play(hit(bandits[0], 6));
    table.roll(hit(captain, 65), &[Total(10), Total(10), Total(9)]);
    assert!(table.of(bandits[2]).is_under("fleeing"));
    table.roll(hit(bandits[0], 5), &[Total(9)]);
    assert!(pacing::is_won(&table.world, table.fight()));
    assert_eq!(pacing::xp(&table.world, table.fight(), false), 450 + 3 * 25);
}

#[test]
fn a_marked_leader_counts_in_place_of_the_strongest() {
    let (mut table, _) = playing("morale");
    let (bandits, ogre) = (band(&mut table, "Bandit", 4), band(&mut table, "Ogre", 1)[0]);
    table.play(Mark { marked: vec![bandits[0]], key: LEADER.into(), is_on: true });
    table.play(hit(ogre, 59));
    table.roll(hit(bandits[0], 11), &[Total(10), Total(10), Total(10)]);
}

#[test]
fn a_minion_has_one_hp_survives_a_save_and_stays_one_in_a_prepared_fight() {
    let (mut table, who) = playing("minions");
    let orcs = band(&mut table, "Orc", 3);
    table.play(Mark { marked: orcs[..2].into(), key: "minions".into(), is_on: true });
    let mut kept = table.clone();
    table.roll(
        table.casting(who, "fireball", 3, &orcs),
        &[Total(20), Passed(false), Passed(true), Passed(true)],
    );
    assert_eq!(Vec::from_iter(orcs.iter().map(|&it| table.of(it).hp)), [0, 1, 15 - 10]);
    table.play(Mark { marked: vec![orcs[1]], key: "minions".into(), is_on: false });
    assert_eq!(table.of(orcs[1]).hp, 15);
    kept.play(SaveForLater { name: "Orcs".into() });
    kept.play(SetUpPrepared { id: kept.prepared("Orcs") });
    assert_eq!(Vec::from_iter(kept.fight().monsters.iter().map(|it| it.hp)), [1, 1, 15]);
}

#[test]
fn a_blow_cleaves_through_the_unhurt_whom_it_would_hit() {
    let (mut table, who) = playing("cleave");
    let (goblins, knight) = (band(&mut table, "Goblin", 4), band(&mut table, "Knight", 1)[0]);
    table.roll(strike(who, goblins[0], "16"), &[Total(15), Answer::Option(0), Answer::Option(0)]);
    assert_eq!(
        Vec::from_iter(goblins.iter().chain([&knight]).map(|&it| table.of(it).hp)),
        [0, 0, 5, 7, 52]
    );
    table.roll(strike(who, goblins[2], "16"), &[Total(15)]);
    // The knight's AC of 18 is out of this roll's reach.
    table.roll(strike(who, goblins[3], "16"), &[Total(17)]);
}

#[test]
fn monsters_deal_their_average_and_characters_still_roll() {
    let (mut table, who) = playing("average-damage");
    let (ogre, hound) = (band(&mut table, "Ogre", 1)[0], band(&mut table, "Hell Hound", 1)[0]);
    table.expect(table.swing(ogre, "Greatclub", who), "", "+6 = -13");
    table.expect(table.using(hound, "fire-breath", &[who]), "", "Dex 12 = -21");
    table.expect(strike(who, ogre, "1d8"), "", "+5, 1d8 = -8");
}

#[test]
fn escalation_grows_with_the_rounds_to_six_for_the_party_alone() {
    let (mut table, who) = playing("escalation");
    let dummy = table.dummy(|_| ());
    table.begin();
    let bonuses = [0, 3, 3, 2].map(|rounds| {
        table.turns(2 * rounds);
        table.to_hit(&strike(who, dummy, "1"))
    });
    assert_eq!(bonuses, ["d20 +5", "d20 +8", "d20 +11", "d20 +11"]);
    assert_eq!(table.to_hit(&strike(dummy, who, "1")), "d20 +5");
    table.play(Pick { card: card("escalation"), is_in: false });
    assert_eq!(table.to_hit(&strike(who, dummy, "1")), "d20 +5");
}
