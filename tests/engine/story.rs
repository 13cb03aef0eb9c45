use crate::table::*;
use houserules::campaign::magic::Boon;
use houserules::campaign::story::{Morality, Order, Origin, Region};
use houserules::engine::stats;
use houserules::rules::checks::difficulty;
use houserules::rules::checks::free_roll::RollTest;
use houserules::rules::story::alignment::{Chart, Declare, JudgeDeed, unlucky_points};
use houserules::rules::story::goals::{EndGoal, SetGoal};
use houserules::rules::story::gods::{self, GODS, TakePatron};
use houserules::rules::story::inspiration::{self, Inspire, Inspiring};
use houserules::rules::story::regions::{self, SetOrigin};
use houserules::rules::story::renown::{self, ChangeRenown};
use houserules::text::keyed::Keyed;

fn check(who: CreatureId) -> RollTest {
    RollTest { dc: Some(15), ..RollTest::new(who, Test::Skill(Skill::Stealth)) }
}

fn saint() -> (Table, CreatureId) {
    let mut table = Table::under(Preset::Consequences);
    let who = table.anyone();
    table.play(Declare { who, order: Order::Lawful, morality: Morality::Good });
    (table, who)
}

#[test]
fn the_chart_has_three_bands_of_nine_with_gray_zones_of_four() {
    let chart = Chart::of(&Rulebook::of(Preset::Consequences));
    let drawn: String =
        (-17..=17).map(|marker| chart.band(marker).map_or("-", |band| &band.key()[..1])).collect();
    assert_eq!(drawn, "eeeeeeeee----nnnnnnnnn----ggggggggg");
}

#[test]
fn crossing_into_a_new_band_recenters_but_returning_does_not() {
    let (mut table, who) = saint();
    let mut markers = Vec::new();
    for points in [-3, -3, 2, -3, -2] {
        table.play(JudgeDeed { who, points });
        markers.push(table.marker(who));
    }
    assert_eq!(markers, [10, 7, 9, 6, 0]);
    assert_eq!(table.of(who).story.alignment, Some((Order::Lawful, Morality::Neutral)));
    assert!(table.refusal(JudgeDeed { who, points: 4 }).contains("1 to 3 points"));
}

#[test]
fn a_gray_zone_gives_the_dm_two_unlucky_points_until_a_long_rest() {
    let (mut table, who) = saint();
    table.roll(check(who), &[Total(18)]);
    (0..2).for_each(|_| table.play(JudgeDeed { who, points: -3 }));
    table.roll(check(who), &[Total(18), YES, Total(4), NO]);
    assert_eq!(table.title, "Hero 1: Stealth 4, failure");
    table.roll(check(who), &[Total(16), YES, Total(19), YES]);
    assert_eq!(table.title, "Hero 1: Stealth 19, success");
    table.play(JudgeDeed { who, points: 3 });
    table.play(JudgeDeed { who, points: -3 });
    table.roll(check(who), &[Total(18)]);
    table.play(skip(Seconds::DAY));
    assert_eq!(unlucky_points(&table.world.rulebook, table.of(who)), Some(2));
}

fn achieve(table: &mut Table, who: CreatureId, long_term: bool) {
    table.play(SetGoal { who, text: "Find her".into(), long_term });
    table.play(EndGoal { who, goal: table.of(who).story.goals[0].id, achieved: true });
}

#[test]
fn short_goals_never_stack_and_a_long_one_adds_a_reroll_that_keeps_the_better() {
    let mut table = Table::under(Preset::Consequences);
    let who = table.anyone();
    (0..2).for_each(|_| achieve(&mut table, who, false));
    assert_eq!(inspiration::held(&table.world, table.of(who)), 1);
    achieve(&mut table, who, true);
    table.play(Inspire { who, change: Inspiring::CallOn(true) });
    assert_eq!(table.d20(who, Test::Skill(Skill::Stealth)), "d20 +0, advantage");
    table.roll(check(who), &[Total(12), YES, Total(5)]);
    assert_eq!(table.title, "Hero 1: Stealth 12, failure");
    assert_eq!(inspiration::held(&table.world, table.of(who)), 0);
    assert_eq!(table.d20(who, Test::Skill(Skill::Stealth)), "d20 +0");
}

#[test]
fn inspiration_in_2024_rolls_again_afterward_and_the_new_roll_stands() {
    let mut table = Table::under(Preset::Standard2024);
    let who = table.anyone();
    table.play(Inspire { who, change: Inspiring::Give });
    table.roll(check(who), &[Total(15)]);
    table.roll(check(who), &[Total(12), YES, Total(5)]);
    assert_eq!(
        (table.title.as_str(), table.of(who).story.inspired),
        ("Hero 1: Stealth 5, failure", false)
    );
}

#[test]
fn renown_starts_at_0_earns_ranks_survives_a_renaming_and_stops_at_0() {
    let mut table = Table::under(Preset::Consequences);
    let who = table.anyone();
    let ranks = [(10, "Master"), (3, "Agent")];
    table.play(guild("Guild", &ranks));
    for by in [-1, 1, 2] {
        table.play(ChangeRenown { who: vec![who], faction: GUILD, by });
    }
    table.play(guild("League", &ranks));
    let league = &table.world.records[0];
    assert_eq!((renown::with(league).of(table.of(who)), league.name.as_str()), (3, "League"));
    assert_eq!(
        [2, 3, 10].map(|points| renown::rank(league, points)),
        [None, Some("Agent".into()), Some("Master".into())]
    );
}

#[test]
fn a_region_adds_to_rolls_and_takes_it_back() {
    let mut table = Table::under(Preset::Consequences);
    let who = table.seat(|it| it.skills = vec![Skill::Deception]);
    let origin = |region| Origin {
        region,
        skill: regions::skill(region),
        language: "Sylvan".into(),
        ..Origin::default()
    };
    table.play(SetOrigin { who, origin: Some(origin(Region::Dalelands)) });
    assert_eq!(table.d20(who, Test::Skill(Skill::Nature)), "d20 +2");
    assert_eq!(table.of(who).profile.languages, ["Sylvan"]);
    assert!(
        table
            .refusal(SetOrigin { who, origin: Some(origin(Region::Sembia)) })
            .contains("pick another")
    );
    table.play(SetOrigin { who, origin: Some(Origin::default()) });
    assert_eq!(table.d20(who, Test::Skill(Skill::Nature)), "d20 +0");
    assert_eq!(table.d20(who, Test::Skill(Skill::Insight)), "d20 +0, advantage");
    let effects = stats::effects(&table.world, table.of(who));
    let wards =
        effects.iter().filter_map(|it| it.change.scope()).filter(|it| it.goes_by_the_cause());
    assert_eq!(Vec::from_iter(wards.map(|it| it.label())), ["saves against being frightened"]);
}

#[test]
fn thirty_gods_have_33_domains_and_a_patron_suggests_boons() {
    assert_eq!((GODS.len(), gods::domains().len()), (30, 33));
    let mut table = Table::under(Preset::HardRoads);
    let who = table.anyone();
    table.play(TakePatron { who, god: "selune".into() });
    let patron = gods::find(&table.of(who).story.patron).unwrap();
    assert_eq!(
        (patron.alignment(), patron.boons()),
        ("Chaotic good".into(), vec![Boon::Life, Boon::Tempest])
    );
}

#[test]
fn the_ladder_runs_from_5_to_30() {
    let dcs: Vec<i32> =
        difficulty::ladder(&Rulebook::of(Preset::HardRoads)).iter().map(|rung| rung.1).collect();
    assert_eq!(dcs, [5, 10, 15, 20, 25, 30]);
}

#[test]
fn inspiration_in_2024_rolls_one_of_two_dice_again() {
    for (change, second, result) in [
        (Change::Disadvantage(Scope::Checks), 8, 4),
        (Change::Advantage(Scope::Checks), 2, 4),
        (Change::Advantage(Scope::Checks), 8, 8),
    ] {
        let mut table = Table::under(Preset::Standard2024);
        let who = table.anyone();
        table.play(Inspire { who, change: Inspiring::Give });
        let check = RollTest { added: vec![Effect::new("the DM", change)], ..check(who) };
        let mut faces = [3, 4].into_iter();
        let thrown =
            check.d20(&table.world, table.of(who)).dice().roll_with(&mut |_| faces.next().unwrap());
        table.roll(check, &[Answer::Thrown(thrown), YES, Natural(second)]);
        assert_eq!(table.title, format!("Hero 1: Stealth {result}, failure"));
    }
}

#[test]
fn inspiration_that_is_declared_leaves_passive_perception_alone() {
    let mut table = Table::under(Preset::Standard2014);
    let who = table.anyone();
    table.play(Inspire { who, change: Inspiring::Give });
    table.play(Inspire { who, change: Inspiring::CallOn(true) });
    assert_eq!(stats::passive_perception(&table.world, table.of(who)).value, 10);
}

#[test]
fn an_unlucky_point_is_offered_after_a_reroll_succeeds() {
    let mut table = Table::under(Preset::Everything);
    let who = table.anyone();
    table.play(Declare { who, order: Order::Lawful, morality: Morality::Good });
    (0..2).for_each(|_| table.play(JudgeDeed { who, points: -3 }));
    table.play(Inspire { who, change: Inspiring::Give });
    table.roll(check(who), &[Total(5), YES, Total(18), YES, Total(4), NO]);
    assert_eq!(table.title, "Hero 1: Stealth 4, failure");
}

#[test]
fn new_numbers_for_the_chart_move_nobody_into_or_out_of_a_band() {
    for (deeds, band) in [(0, Some(Morality::Good)), (1, Some(Morality::Good)), (2, None)] {
        let (mut table, who) = saint();
        (0..deeds).for_each(|_| table.play(JudgeDeed { who, points: -3 }));
        for (key, value) in [("alignment.reach", 10), ("alignment.gray", 1), ("alignment.reach", 1)]
        {
            table.set(key, value);
            assert_eq!(Chart::of(&table.world.rulebook).band(table.marker(who)), band);
        }
    }
}
