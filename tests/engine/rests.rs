use crate::table::*;
use houserules::campaign::character::Class;
use houserules::campaign::health::Ration;
use houserules::game::RestLength::*;
use houserules::game::RestLength::{self};
use houserules::rules::gear::handling::{Handle, Handling};
use houserules::rules::gear::healers_kit::party_uses;
use houserules::rules::health::exhaustion::ChangeExhaustion;
use houserules::rules::health::stress::{self, Stress, Stressor};
use houserules::rules::party::sample::AddSampleParty;
use houserules::rules::rest::care::{Care, Resting};
use houserules::rules::rest::healing::UseHitDieFeature;
use houserules::rules::rest::provisions::SetDiet;
use houserules::rules::rest::taking::{InterruptRest, TakeRest};
use houserules::text::keyed::Keyed;

fn rest(length: RestLength, who: CreatureId, care: Care) -> TakeRest {
    TakeRest { length, party: vec![Resting { care, ..Resting::plainly(who) }] }
}

fn spent(table: &Table, who: CreatureId) -> i32 {
    table.of(who).profile.classes.iter().map(|class| class.dice_spent).sum()
}

/// A first-level character at 11 of 20 HP.
fn wounded(table: &mut Table, constitution: i32) -> CreatureId {
    let who = table.seat(|hero| (hero.max_hp, hero.scores[2]) = (20, constitution));
    table.play(hit(who, 9));
    who
}

#[test]
fn a_poor_hit_die_heals_0_in_2014_and_1_in_2024() {
    for (preset, hp) in [(Preset::Standard2014, 11), (Preset::Standard2024, 12)] {
        let mut table = Table::under(preset);
        let who = wounded(&mut table, 4);
        table.roll(rest(Short, who, Care::None), &[Total(1)]);
        assert_eq!(
            (table.of(who).hp, spent(&table, who), table.world.now),
            (hp, 1, Time::at(1, 9, 0))
        );
        table.play(rest(Long, who, Care::None));
        assert_eq!((table.of(who).hp, spent(&table, who)), (20, 0));
    }
}

#[test]
fn ten_dice_take_two_long_rests_in_2014_and_one_in_2024() {
    for (preset, left_spent) in [(Preset::Standard2014, [5, 0]), (Preset::Standard2024, [0, 0])] {
        let mut table = Table::under(preset);
        let who = table.seat(|hero| {
            hero.classes = ["Fighter", "Wizard"]
                .map(|name| Class { dice_spent: 5, ..Class::new(name, 5) })
                .into()
        });
        for expected in left_spent {
            table.play(rest(Long, who, Care::None));
            assert_eq!(spent(&table, who), expected);
        }
    }
}

#[test]
fn hit_dice_need_a_kit_which_an_ally_can_supply() {
    let mut table = Table::under(Preset::Consequences);
    let (who, ally) = (wounded(&mut table, 10), table.anyone());
    table.play(rest(Short, who, Care::Kit));
    table.gain(ally, "Healer's Kit", None);
    table.roll(rest(Short, who, Care::Kit), &[Total(5)]);
    assert_eq!((table.of(who).hp, party_uses(&table.world)), (16, 9));
}

#[test]
fn hard_roads_heals_only_after_treatment_and_spends_before_regaining() {
    let mut table = hard_roads();
    let who = wounded(&mut table, 10);
    table.play(rest(Long, who, Care::None));
    table.roll(rest(Long, who, Care::Medicine), &[Total(14)]);
    assert_eq!(table.of(who).hp, 11);
    table.roll(rest(Long, who, Care::Medicine), &[Total(15), Total(4)]);
    assert_eq!((table.of(who).hp, spent(&table, who)), (15, 0));
}

#[test]
fn a_reduced_score_returns_by_a_d4_and_never_past_its_own() {
    let mut table = hard_roads();
    let who = table.seat(|hero| hero.drained[0] = 5);
    for strength in [9, 10] {
        table.roll(rest(Long, who, Care::None), &[Total(4)]);
        assert_eq!(table.of(who).profile.score(Ability::Strength), strength);
    }
}

#[test]
fn armor_returns_a_quarter_of_the_dice_keeps_exhaustion_and_adds_to_it_on_the_third_night() {
    let mut table = hard_roads();
    let who =
        table.seat(|hero| hero.classes = vec![Class { dice_spent: 8, ..Class::new("Fighter", 8) }]);
    let item = table.gain(who, "Scale Mail", None);
    table.play(Handle { who, item, handling: Handling::Wear });
    table.play(ChangeExhaustion { who, by: 2 });
    for expected in [(6, 2), (5, 2), (4, 3), (3, 3)] {
        table.play(TakeRest {
            length: Long,
            party: vec![Resting { in_armor: true, ..Resting::plainly(who) }],
        });
        assert_eq!((spent(&table, who), table.of(who).exhaustion), expected);
    }
}

#[test]
fn natural_healing_goes_by_constitution_and_care_never_heals_less() {
    for (constitution, healed) in [(16, [4, 6, 9]), (10, [1, 1, 1]), (6, [1, 1, 1])] {
        for (care, healed) in [Care::None, Care::Kit, Care::Physician].into_iter().zip(healed) {
            let mut table = Table::under(Preset::Broken);
            let who = wounded(&mut table, constitution);
            table.gain(who, "Healer's Kit", None);
            table.play(rest(Short, who, care));
            table.play(rest(Long, who, care));
            assert_eq!(table.of(who).hp, 11 + healed, "{constitution} {care:?}");
        }
    }
}

#[test]
fn one_hit_die_feature_works_between_long_rests_and_spends_no_die() {
    let mut table = Table::under(Preset::Broken);
    let who = wounded(&mut table, 10);
    table.roll(UseHitDieFeature { who }, &[Total(3)]);
    assert!(table.refusal(UseHitDieFeature { who }).contains("Only one"));
    table.play(rest(Long, who, Care::None));
    table.roll(UseHitDieFeature { who }, &[Total(3)]);
    assert_eq!((table.of(who).hp, spent(&table, who)), (18, 0));
}

#[test]
fn two_days_awake_bring_three_saves_and_two_stress() {
    let mut table = Table::under(Preset::Everything);
    let who = table.anyone();
    table.roll(
        Advance { span: Seconds::HOUR * 48, days: Days::Awake },
        &[Passed(true), Passed(false), Passed(true)],
    );
    assert_eq!(table.asked, ["DC 10", "DC 15", "DC 20"]);
    assert_eq!((table.of(who).exhaustion, stress::STRESS.of(table.of(who))), (1, 2));
}

#[test]
fn twenty_one_skipped_days_harm_no_healthy_character() {
    for &preset in Preset::ALL {
        let mut table = Table::under(preset);
        table.play(AddSampleParty);
        table.set("provisions", 1);
        table.play(skip(Seconds::DAY * 21));
        for hero in &table.world.characters {
            assert_eq!(
                (hero.hp, hero.exhaustion, stress::STRESS.of(hero)),
                (hero.profile.max_hp, 0, 0)
            );
        }
    }
}

#[test]
fn stress_eases_with_calm_days_and_three_spells() {
    let mut table = Table::under(Preset::Consequences);
    let who = table.anyone();
    let check = |table: &Table| table.d20(who, Test::Check(Ability::Wisdom));
    (0..5).for_each(|_| table.play(Stress { who, stressor: Stressor::Grief }));
    table.play(skip(Seconds::DAY));
    table.play(Advance { span: Seconds::DAY, days: Days::Calm });
    table.play(Stress { who, stressor: Stressor::LesserRestoration });
    table.play(Stress { who, stressor: Stressor::CalmEmotions });
    assert_eq!(check(&table), "d20 +0");
    table.play(skip(Seconds::MINUTE));
    assert_eq!(check(&table), "d20 −3");
    table.play(Stress { who, stressor: Stressor::GreaterRestoration });
    assert_eq!(stress::STRESS.of(table.of(who)), 0);
}

#[test]
fn hunger_and_thirst_by_edition() {
    use {Preset::*, Ration::*};
    let cases: [(_, _, _, _, &[Answer], _); 7] = [
        (Standard2014, Nothing, Full, 5, &[], 2),
        (Standard2014, Half, Full, 7, &[], 1),
        (Standard2014, Full, Half, 2, &[Total(14), Total(15)], 1),
        (Standard2014, Full, Nothing, 2, &[], 3),
        (Standard2024, Nothing, Half, 6, &[], 2),
        (Standard2024, Scraps, Full, 2, &[Total(9), Total(10)], 1),
        (Standard2024, Half, Scraps, 2, &[], 2),
    ];
    for (preset, food, water, days, calls, exhaustion) in cases {
        let mut table = Table::under(preset);
        let who = table.anyone();
        table.set("provisions", 1);
        table.play(SetDiet { who, food, water });
        table.roll(skip(Seconds::DAY * days), calls);
        assert_eq!(table.of(who).exhaustion, exhaustion, "{preset:?} {food:?} {water:?}");
    }
}

#[test]
fn a_night_is_assumed_only_for_hours_that_could_have_been_slept() {
    let mut table = Table::under(Preset::Everything);
    let who = table.anyone();
    table.play(ChangeExhaustion { who, by: 2 });
    // The day's end falls inside a short rest, after plenty of idle time.
    table.play(skip(Seconds::MINUTE * (23 * 60 + 30)));
    table.play(rest(Short, who, Care::None));
    assert_eq!((table.of(who).exhaustion, stress::STRESS.of(table.of(who))), (2, 0));
    table.play(skip(Seconds::HOUR * 8));
    assert_eq!(table.of(who).exhaustion, 1);
    table.play(Advance { span: Seconds::HOUR * 22, days: Days::Awake });
    table.play(skip(Seconds::HOUR * 7));
    assert_eq!(table.of(who).exhaustion, 1);
    table.play(skip(Seconds::HOUR * 2));
    assert_eq!(table.of(who).exhaustion, 0);
}

#[test]
fn a_long_rest_fills_the_maximum_that_it_restores() {
    let mut table = Table::under(Preset::Standard2014);
    let who = table.anyone();
    table.play(ChangeExhaustion { who, by: 4 });
    table.play(rest(Long, who, Care::None));
    assert_eq!(table.of(who).hp, 10);
}

#[test]
fn skipped_days_can_be_spent_with_a_physician() {
    let mut table = Table::under(Preset::Broken);
    let who = wounded(&mut table, 12);
    table.play(Advance { span: Seconds::DAY * 2, days: Days::Nursed });
    assert_eq!(table.of(who).hp, 11 + 2 * 3);
}

#[test]
fn a_rest_cut_short_by_a_death_does_not_put_off_the_next_night() {
    let mut table = Table::under(Preset::Standard2014);
    let (sleeper, doomed) = (wounded(&mut table, 10), table.anyone());
    table.play(hit(doomed, 10));
    table.roll(rest(Long, sleeper, Care::None), &[Total(2), Total(2), Total(2)]);
    assert_eq!((table.title.as_str(), table.of(sleeper).hp), ("Long rest cut short", 11));
    table.play(skip(Seconds::DAY));
    assert_eq!(table.of(sleeper).hp, 20);
}

#[test]
fn a_healer_treats_everyone_before_shedding_their_own_exhaustion() {
    let mut table = hard_roads();
    let (healer, patient) = (table.seat(|it| it.scores[4] = 20), wounded(&mut table, 10));
    table.play(ChangeExhaustion { who: healer, by: 1 });
    // 11, +5 for Wisdom and −2 for exhaustion, is one short of DC 15.
    let party = [healer, patient].map(Resting::plainly).into();
    table.roll(TakeRest { length: Long, party }, &[Natural(11)]);
    assert_eq!((table.of(healer).exhaustion, table.of(patient).hp), (0, 11));
}

#[test]
fn no_night_is_assumed_inside_a_short_rest_or_a_watch() {
    for (length, idle_hours) in [(Short, 23), (Long, 16)] {
        let mut table = hard_roads();
        let (who, sleeper) = (table.seat(|it| it.max_hp = 28), table.anyone());
        table.set("weariness", 0);
        table.play(skip(Seconds::HOUR * idle_hours));
        table.play(hit(who, 13));
        table.play(rest(length, if length == Short { who } else { sleeper }, Care::None));
        assert_eq!((table.of(who).hp, spent(&table, who)), (15, 0));
    }
}

#[test]
fn a_kit_is_opened_only_where_it_adds_something() {
    for (preset, constitution, hurt, uses) in [
        (Preset::Broken, 16, 9, 9),
        (Preset::Broken, 12, 9, 10),
        (Preset::Broken, 16, 4, 10),
        (Preset::HardRoads, 16, 0, 10),
    ] {
        let mut table = Table::under(preset);
        let who = table.seat(|it| (it.max_hp, it.scores[2]) = (20, constitution));
        table.world.characters[0].hp -= hurt;
        table.gain(who, "Healer's Kit", None);
        table.play(rest(Long, who, Care::Kit));
        assert_eq!(party_uses(&table.world), uses, "{constitution} {hurt}");
    }
}

#[test]
fn an_interrupted_short_rest_takes_its_time_and_does_no_good() {
    let mut table = Table::under(Preset::Standard2024);
    let who = wounded(&mut table, 10);
    let broken_after = |minutes| InterruptRest {
        rest: rest(Short, who, Care::None),
        after: Seconds::MINUTE * minutes,
    };
    table.play(broken_after(40));
    assert_eq!((table.of(who).hp, table.world.now), (11, Time::at(1, 8, 40)));
    assert!(table.refusal(broken_after(60)).contains("within the rest's 1 hour"));
}

#[test]
fn an_interrupted_long_rest_goes_on_and_in_2024_takes_an_hour_more_and_counts_as_a_short_one() {
    for (preset, calls, hp, ends) in
        [(Preset::Standard2014, &[][..], 11, 16), (Preset::Standard2024, &[Total(4)], 15, 17)]
    {
        let mut table = Table::under(preset);
        let who = wounded(&mut table, 10);
        table.roll(
            InterruptRest { rest: rest(Long, who, Care::None), after: Seconds::HOUR * 3 },
            calls,
        );
        assert_eq!(table.of(who).hp, hp);
        let mut late = table.clone();
        table.play(rest(Long, who, Care::None));
        assert_eq!((table.of(who).hp, table.world.now), (20, Time::at(1, ends, 0)));
        late.play(skip(Seconds::HOUR));
        late.play(rest(Long, who, Care::None));
        assert_eq!(late.world.now, Time::at(1, 20, 0));
    }
}

#[test]
fn an_interrupted_night_is_not_also_assumed() {
    let mut table = Table::under(Preset::Standard2014);
    let who = table.anyone();
    table.play(ChangeExhaustion { who, by: 3 });
    table.play(skip(Seconds::HOUR * 22));
    table.play(InterruptRest { rest: rest(Long, who, Care::None), after: Seconds::HOUR * 4 });
    table.play(skip(Seconds::MINUTE * 10));
    assert_eq!(table.of(who).exhaustion, 3);
    table.play(rest(Long, who, Care::None));
    assert_eq!(table.of(who).exhaustion, 2);
}
