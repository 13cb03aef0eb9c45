//! What the DM is shown before a command, and warned of before time passes.

use crate::table::*;
use houserules::campaign::character::Class;
use houserules::campaign::downtime::{Activity, Project};
use houserules::campaign::health::Ration;
use houserules::campaign::inventory::Item;
use houserules::campaign::journey::{Pace, Plan};
use houserules::engine::Preview;
use houserules::game::RestLength::*;
use houserules::game::RestLength::{self};
use houserules::rules::downtime::stretch::{Assign, Choice, PassDays};
use houserules::rules::exploration::journey::{PlanJourney, TravelDay};
use houserules::rules::exploration::suffocation::{Breathing, SetBreathing};
use houserules::rules::gear::handling::{AddItem, Handle, Handling};
use houserules::rules::health::doctoring::{Doctor, Doctoring};
use houserules::rules::health::exhaustion::ChangeExhaustion;
use houserules::rules::health::injury_tables;
use houserules::rules::party::sample::AddSampleParty;
use houserules::rules::rest::care::{Care, Resting};
use houserules::rules::rest::provisions::SetDiet;
use houserules::rules::rest::sleep::SleepInArmor;
use houserules::rules::rest::taking::TakeRest;
use houserules::text::keyed::Keyed;

fn rest(length: RestLength, party: &[CreatureId], care: Care) -> TakeRest {
    let party = party.iter().map(|&who| Resting { care, ..Resting::plainly(who) }).collect();
    TakeRest { length, party }
}

fn hp(preview: &Preview, who: CreatureId) -> (i32, i32) {
    preview.range(who, &|it| it.hp).unwrap()
}

fn submerged(preset: Preset) -> (Table, CreatureId) {
    let mut table = Table::under(preset);
    let who = table.anyone();
    table.play(SetBreathing { who: vec![who], breathing: Breathing::Hold });
    (table, who)
}

#[test]
fn two_kit_uses_promise_hit_dice_to_two_of_four_patients() {
    let mut table = Table::under(Preset::Consequences);
    let party = [(); 4].map(|()| table.seat(|it| it.max_hp = 20));
    party.into_iter().for_each(|who| table.play(hit(who, 9)));
    let item = Item { uses_spent: 8, ..catalog::find("Healer's Kit").unwrap().item(1) };
    table.play(AddItem { who: party[0], item });
    let preview = table.preview(rest(Short, &party, Care::Kit));
    assert_eq!(party.map(|who| hp(&preview, who)), [(12, 19), (12, 19), (11, 11), (11, 11)]);
    assert!(preview.outlook(party[2])[0].0.sentence().contains("no healer's kit has a use left"));
}

#[test]
fn a_rest_shows_the_hp_that_shedding_exhaustion_brings_back() {
    let mut table = Table::under(Preset::Standard2014);
    let who = table.seat(|it| it.max_hp = 24);
    table.play(ChangeExhaustion { who, by: 4 });
    let preview = table.preview(rest(Long, &[who], Care::None));
    assert_eq!((table.of(who).hp, hp(&preview, who), preview.runs.len()), (12, (24, 24), 1));
}

#[test]
fn a_treatment_that_may_fail_promises_nothing_and_a_refusal_has_no_preview() {
    let mut table = hard_roads();
    let who = table.seat(|it| (it.max_hp, it.classes) = (30, vec![Class::new("Fighter", 2)]));
    table.play(hit(who, 25));
    assert_eq!(hp(&table.preview(rest(Short, &[who], Care::Medicine)), who), (5, 25));
    assert_eq!(hp(&table.preview(rest(Short, &[who], Care::Spell)), who), (7, 25));
    assert!(table.preview(rest(Short, &[], Care::None)).runs.is_empty());
}

#[test]
fn every_way_of_passing_time_warns_of_a_held_breath() {
    let (mut table, who) = submerged(Preset::Standard2024);
    table.fund(who, 5);
    let (destination, distance) = ("the coast".into(), Feet::miles(50));
    let plan = Plan::on_foot(Pace::Normal);
    table.play(PlanJourney { destination, distance, travelers: vec![who], plan });
    // A minute of air, and then six levels of exhaustion.
    let expected = "Certain, in 1 minute 6 rounds: Hero 1's exhaustion rises to 6 (no air). \
                    Hero 1 dies of exhaustion.";
    assert_eq!(table.warnings(rest(Short, &[who], Care::None)), [expected]);
    assert_eq!(table.warnings(skip(Seconds::DAY)), [expected]);
    assert_eq!(table.warnings(TravelDay { after_resting: true }), [expected]);
    assert_eq!(table.warnings(PassDays { days: 5 }), [expected]);
    assert!(table.warnings(skip(Seconds::ROUND * 9)).is_empty());
}

#[test]
fn no_run_of_death_saves_outlasts_a_night_without_air() {
    let (table, who) = submerged(Preset::Standard2014);
    for warnings in
        [table.warnings(rest(Long, &[who], Care::None)), table.warnings(skip(Seconds::DAY * 1000))]
    {
        assert!(warnings[0].starts_with("Certain") && warnings[0].contains("dies"), "{warnings:?}");
    }
}

#[test]
fn a_habit_of_sleeping_in_armor_is_named_as_what_kills_on_day_18() {
    let mut table = hard_roads();
    let who = table.anyone();
    let item = table.gain(who, "Scale Mail", None);
    table.play(Handle { who, item, handling: Handling::Wear });
    table.play(TakeRest {
        length: Long,
        party: vec![Resting { in_armor: true, ..Resting::plainly(who) }],
    });
    assert!(table.warnings(skip(Seconds::DAY * 30)).is_empty());
    table.play(skip(Seconds::DAY));
    table.play(SleepInArmor { who, wears_it: true });
    assert_eq!(
        table.warnings(skip(Seconds::DAY * 30)),
        [
            "Certain, in 18 days: Hero 1's exhaustion rises to 6 (nights in armor). Hero 1 dies of exhaustion."
        ]
    );
}

#[test]
fn the_worst_fate_comes_first_and_one_that_hangs_on_dice_says_so() {
    let mut table = Table::under(Preset::Consequences);
    let (thirsty, _, infected) = (table.anyone(), table.anyone(), table.seat(|it| it.max_hp = 2));
    table.set("provisions", 1);
    table.play(SetDiet { who: thirsty, food: Ration::Full, water: Ration::Half });
    table.play(Doctor {
        who: infected,
        treatment: Doctoring::Impose(injury_tables::kind("rare-festering").unwrap()),
    });
    let warnings = table.warnings(skip(Seconds::DAY * 2));
    assert_eq!(warnings.len(), 2);
    assert!(
        warnings[0].starts_with("Certain, in 2 days")
            && warnings[0].ends_with("Hero 3 dies of a festering wound.")
    );
    assert!(warnings[1].starts_with("With bad rolls") && warnings[1].contains("thirst"));
}

#[test]
fn a_healthy_party_is_warned_of_nothing() {
    for &preset in Preset::ALL {
        let mut table = Table::under(preset);
        table.play(AddSampleParty);
        let party = table.world.party_ids();
        assert!(table.warnings(rest(Long, &party, Care::None)).is_empty());
        assert!(table.warnings(skip(Seconds::DAY * 30)).is_empty());
        assert!(table.warnings(PassDays { days: 5 }).is_empty());
    }
}

#[test]
fn an_empty_purse_is_certain_for_the_idle_a_risk_for_a_worker_and_nothing_to_a_prisoner() {
    let mut table = hard_roads();
    let who = table.anyone();
    let broke =
        |odds| [format!("{odds}, at once: Hero 1 runs out of money, and lives wretchedly.")];
    assert_eq!(table.warnings(PassDays { days: 5 }), broke("Certain"));
    let work = Project { activity: Activity::Work, dc: 10, ..Project::default() };
    table.play(Assign { who, choice: Choice::Start(work) });
    assert_eq!(table.warnings(PassDays { days: 5 }), broke("With bad rolls"));
    table.fund(who, 30);
    let (money, checks) = (Money::gold(25), vec!["Stealth".into(); 3]);
    table.play(Assign {
        who,
        choice: Choice::Start(Project {
            activity: Activity::Crime,
            money,
            checks,
            ..Project::default()
        }),
    });
    table.roll(PassDays { days: 5 }, &[1, 1, 1].map(Total));
    assert!(table.of(who).downtime.is_jailed() && table.warnings(PassDays { days: 5 }).is_empty());
}

#[test]
fn a_treatment_that_works_and_dice_that_roll_low_spend_the_most_hit_dice() {
    let mut table = hard_roads();
    let who = table.seat(|it| (it.max_hp, it.classes) = (68, vec![Class::new("Fighter", 8)]));
    table.play(hit(who, 30));
    let preview = table.preview(rest(Long, &[who], Care::Medicine));
    // Eight 1s spend them all, and a long rest returns four.
    assert_eq!(preview.range(who, &|it| it.profile.hit_dice_left()), Some((4, 8)));
}

#[test]
fn a_long_rest_tells_of_the_charges_that_a_wand_will_regain() {
    let mut table = Table::under(Preset::Standard2024);
    let (who, mut item) =
        (table.anyone(), library().item("wand-of-magic-missiles").unwrap().item(None));
    item.magic.charges_spent = 5;
    table.play(AddItem { who, item });
    let [(fact, true)] = &table.preview(rest(Long, &[who], Care::None)).outlook(who)[..] else {
        panic!()
    };
    // 1d6 + 1, and no more than were spent.
    assert_eq!(fact.without_name(), "Regains 2 to 5 charges of Wand of Magic Missiles.");
}

#[test]
fn a_long_march_under_a_load_is_warned_of_at_its_worst_and_at_its_best() {
    let mut table = Table::under(Preset::Broken);
    let who = table.anyone();
    table.carry(who, lb(60), None);
    let plan = Plan { hours_a_day: 12, ..Plan::on_foot(Pace::Normal) };
    table.play(PlanJourney {
        destination: "there".into(),
        distance: Feet::miles(99),
        travelers: vec![who],
        plan,
    });
    let expected = "With bad rolls, in 12 hours: Hero 1's exhaustion rises to 5 (traveling encumbered). \
                    At best, in 12 hours: Hero 1's exhaustion rises to 1 (traveling encumbered).";
    assert_eq!(table.warnings(TravelDay { after_resting: true }), [expected]);
}

#[test]
fn everyone_who_would_drown_is_named_though_the_first_death_stops_the_clock() {
    let mut table = Table::under(Preset::Standard2024);
    table.play(AddSampleParty);
    let party = table.world.party_ids();
    table.play(SetBreathing { who: party.clone(), breathing: Breathing::Hold });
    let warnings = table.warnings(rest(Short, &party, Care::None)).concat();
    for name in ["Brakka", "Ilsabet", "Pim", "Vesh"] {
        assert!(warnings.contains(&format!("{name} dies of exhaustion")), "{warnings}");
    }
}

#[test]
fn a_deadly_row_in_the_middle_of_a_table_is_warned_of() {
    use houserules::game::language::{ActionKind, OwnRule, RollTable, Trigger, When};
    let mut table = Table::under(Preset::Standard2024);
    let who = table.anyone();
    let mut dreams =
        RollTable { key: "dreams".into(), name: "Dreams".into(), ..RollTable::default() };
    dreams.extend_to(3, "Quiet", Vec::new());
    dreams.extend_to(4, "The hag", vec![action(ActionKind::Die, "", "")]);
    dreams.extend_to(6, "Quiet", Vec::new());
    let actions = vec![action(ActionKind::Table, "dreams", "")];
    let triggers = vec![Trigger { when: When::LongRest, actions, ..Trigger::default() }];
    let rule =
        OwnRule { name: "Hags".into(), triggers, tables: vec![dreams], ..OwnRule::default() };
    table.play(houserules::rules::own::editing::SaveOwnRule { rule });
    let warnings = table.warnings(rest(Long, &[who], Care::None));
    assert_eq!(warnings, ["With bad rolls, in 8 hours: Hero 1 dies of Dreams."]);
}

#[test]
fn a_speeds_reasons_come_in_the_order_in_which_they_count() {
    let mut table = Table::under(Preset::Broken);
    let who = table.anyone();
    table.carry(who, lb(60), None);
    table.play(ChangeExhaustion { who, by: 2 });
    let speed = houserules::engine::stats::speed(&table.world, table.of(who), Movement::Walk);
    let changes: Vec<Change> = speed.because.iter().map(|it| it.change).collect();
    assert_eq!(
        (speed.value, changes),
        (Feet(5), vec![Change::SpeedHalved, Change::Speed(Feet(-10))])
    );
}
