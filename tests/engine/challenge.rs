use crate::table::*;
use houserules::campaign::challenge::{Outcome, Stakes};
use houserules::engine::d20::Edge;
use houserules::rules::checks::challenge::{
    Against, Attempt, Close, Closing, Difficulty, Mark, Prepare, outcome_of, xp_for,
};
use houserules::rules::checks::challenge_odds::outcome_chances;
use houserules::text::words::percent;

fn stakes(target: i32, dc: i32, bonus: i32) -> Stakes {
    Stakes { name: "The chase".into(), target, dc, bonus, xp: 400, outcomes: Default::default() }
}

/// Four third-level characters, and a challenge of eight at DC 7.
fn chase() -> (Table, [CreatureId; 4], ChallengeId) {
    let mut table = Table::under(Preset::Consequences);
    let party = [(); 4].map(|()| table.seat(|hero| hero.classes[0].level = 3));
    table.play(Prepare { challenge: None, stakes: stakes(8, 7, 3) });
    let challenge = table.world.challenges[0].id;
    (table, party, challenge)
}

fn attempt(challenge: ChallengeId, who: &[CreatureId], test: Test, against: Against) -> Attempt {
    Attempt { challenge, who: who.to_vec(), test, against, edge: Edge::Straight, helped: false }
}

fn tally(table: &Table) -> (i32, i32) {
    (table.world.challenges[0].successes, table.world.challenges[0].failures)
}

#[test]
fn the_thief_chase_ends_eight_to_two_with_400_xp() {
    use {Against::*, Skill::*};
    let (mut table, party @ [rogue, barbarian, warlock, monk], id) = chase();
    table.set("challenge.add-proficiency", 1);
    assert_eq!(
        [Difficulty::Easy, Difficulty::Moderate].map(|level| level.dc(&table.world)),
        [7, 12]
    );
    let check = |who: &[CreatureId], skill, against| attempt(id, who, Test::Skill(skill), against);
    let shortcut = Attempt {
        edge: Edge::Disadvantage,
        helped: true,
        ..check(&[warlock], Investigation, Dc(12))
    };
    assert_eq!(shortcut.d20(&table.world, table.of(warlock)).edge(), Edge::Straight);
    let dodge = attempt(id, &[rogue, barbarian], Test::Save(Ability::Dexterity), Dc(10));
    let steps = [
        (
            check(&party, Athletics, Rising),
            vec![Total(8), Total(20), Total(6), Total(15)],
            "DC 7",
            (1, 0),
        ),
        (check(&[rogue], Acrobatics, Dc(7)), vec![Total(16)], "DC 7", (2, 0)),
        (check(&[monk], Acrobatics, Dc(12)), vec![Total(17)], "DC 12", (3, 0)),
        (shortcut, vec![Total(21)], "DC 12", (4, 0)),
        (
            check(&party[..3], Athletics, Rising),
            vec![Total(10), Total(18), Total(8)],
            "DC 8",
            (5, 0),
        ),
        (check(&[monk], Acrobatics, Dc(7)), vec![Natural(1)], "DC 7", (5, 2)),
        (dodge, vec![Total(10), Natural(20)], "DC 10", (7, 2)),
        (
            check(&[barbarian], Intimidation, Opponent(0)),
            vec![Total(13), Total(19)],
            "DC 13",
            (8, 2),
        ),
    ];
    for (step, calls, dc, expected) in steps {
        table.roll(step, &calls);
        assert_eq!((table.asked.last().unwrap().as_str(), tally(&table)), (dc, expected));
    }
    assert_eq!(table.world.challenges[0].outcome, Some(Outcome::Victory));
    table.play(Close { id, closing: Closing::AwardXp });
    assert_eq!(party.map(|who| table.of(who).xp), [900 + 100; 4]);
    assert!(table.refusal(Close { id, closing: Closing::AwardXp }).contains("once"));
}

#[test]
fn outcomes_and_their_xp() {
    use Outcome::*;
    let tallies = [(8, 3), (9, 4), (8, 4), (8, 7), (7, 8), (4, 8), (3, 8)];
    let expected =
        [Victory, Victory, PartialVictory, PartialVictory, PartialFailure, PartialFailure, Failure];
    assert_eq!(tallies.map(|(won, lost)| outcome_of(won, lost)), expected.map(Some));
    let world = Table::under(Preset::Consequences).world;
    let xp = [Victory, PartialVictory, PartialFailure, Failure]
        .map(|outcome| xp_for(&world, &stakes(8, 7, 3), outcome));
    assert_eq!(xp, [400, 300, 200, 100]);
}

#[test]
fn exact_odds_from_the_start_and_from_one_mark_short() {
    let book = Rulebook::of(Preset::Consequences);
    let odds = |stakes, won, lost| outcome_chances(&book, &stakes, won, lost).map(percent);
    assert_eq!(odds(stakes(8, 12, 3), 0, 0), ["30.6%", "44.1%", "20.2%", "5.1%"]);
    assert_eq!(odds(stakes(5, 10, 0), 0, 0), ["32.5%", "27.8%", "21.7%", "17.9%"]);
    assert_eq!(odds(stakes(8, 10, 0), 7, 7), ["0%", "55.0%", "45.0%", "0%"]);
}

#[test]
fn party_checks_pass_on_half_and_opposite_naturals_cancel() {
    let cases = [
        ([Passed(true), Passed(true), Passed(false), Passed(false)], (1, 0)),
        ([Natural(20), Natural(1), Passed(true), Passed(true)], (1, 0)),
        ([Natural(20), Passed(false), Passed(false), Passed(false)], (0, 1)),
        ([Natural(1), Passed(true), Passed(false), Passed(false)], (0, 2)),
    ];
    for (calls, expected) in cases {
        let (mut table, party, id) = chase();
        table.roll(attempt(id, &party, Test::Skill(Skill::Stealth), Against::Dc(10)), &calls);
        assert_eq!(tally(&table), expected, "{calls:?}");
    }
}

#[test]
fn a_natural_20_passes_any_dc_and_counts_once_if_the_table_says_so() {
    let (mut table, party, id) = chase();
    table.set("challenge.naturals-double", 0);
    table.roll(
        attempt(id, &party[..1], Test::Skill(Skill::Arcana), Against::Dc(30)),
        &[Natural(20)],
    );
    assert_eq!(tally(&table), (1, 0));
}

#[test]
fn a_level_tally_is_the_dms_to_decide_and_then_it_is_over() {
    let (mut table, _, challenge) = chase();
    table.play(Mark { challenge, success: true, natural: false });
    table.play(Mark { challenge, success: false, natural: false });
    table.roll(Close { id: challenge, closing: Closing::EndNow }, &[Answer::Option(2)]);
    assert_eq!(table.world.challenges[0].outcome, Some(Outcome::PartialFailure));
    assert_eq!(
        table.refusal(Mark { challenge, success: true, natural: false }),
        "That challenge has ended."
    );
}

#[test]
fn the_xp_that_was_awarded_is_remembered_through_an_edit_and_a_deletion_is_private() {
    let (mut table, _, challenge) = chase();
    table.play(Mark { challenge, success: true, natural: false });
    table.play(Close { id: challenge, closing: Closing::EndNow });
    table.play(Close { id: challenge, closing: Closing::AwardXp });
    table.play(Prepare {
        challenge: Some(challenge),
        stakes: Stakes { xp: 1000, ..stakes(8, 7, 3) },
    });
    assert_eq!(table.world.challenges[0].xp_given, Some(400));
    table.play(Close { id: challenge, closing: Closing::Delete });
    assert!(!table.recap.contains("The chase"));
}

#[test]
fn a_tool_check_uses_the_tools_own_ability() {
    use Ability::*;
    let tools = ["Smith's Tools", "Thieves’ Tools", "herbalism kit", "Navigator's Tools", "Lute"];
    assert_eq!(
        tools.map(|tool| Test::tool(tool).ability()),
        [Strength, Dexterity, Intelligence, Wisdom, Charisma].map(Some)
    );
}
