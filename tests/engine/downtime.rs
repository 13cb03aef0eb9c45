use crate::table::*;
use houserules::campaign::character::Class;
use houserules::campaign::downtime::{Activity, Lifestyle, Project};
use houserules::campaign::inventory::Item;
use houserules::rules::downtime::Pursuit;
use houserules::rules::downtime::ledger::SettleDebt;
use houserules::rules::downtime::lifestyle::{self, SetLifestyle};
use houserules::rules::downtime::stretch::{Assign, Choice, PassDays};
use houserules::rules::downtime::temple::BuyAtTemple;
use houserules::rules::gear::handling::AddItem;
use houserules::rules::health::doctoring::{Doctor, Doctoring};
use houserules::rules::health::injury_tables;
use houserules::rules::terms::Terms;
use houserules::text::keyed::Keyed;

/// A smith and wizard with 1,000 gp, who lives for free.
fn artisan(preset: Preset) -> (Table, CreatureId) {
    let mut table = Table::under(preset);
    let who = table.seat(|it| {
        (it.tools, it.skills) = (vec!["Smith's Tools".into()], vec![Skill::Arcana]);
        it.classes = vec![Class::new("Wizard", 4)];
    });
    table.gain(who, "Smith's Tools", None);
    table.fund(who, 1000);
    table.play(SetLifestyle { who, lifestyle: Lifestyle::Wretched });
    (table, who)
}

fn project(activity: Activity, subject: &str, gold: i32) -> Project {
    Project { activity, subject: subject.into(), money: Money::gold(gold), ..Project::default() }
}

fn smithing(subject: &str, gold: i32) -> Project {
    Project {
        checks: vec!["Smith's Tools".into()],
        dc: 15,
        ..project(Activity::Craft, subject, gold)
    }
}

fn terms(table: &Table, who: CreatureId, project: &Project) -> Terms {
    (Pursuit::of(project.activity).terms)(&table.world, table.of(who), project)
}

fn cost_and_time(preset: Preset, project: Project) -> String {
    let (table, who) = artisan(preset);
    let terms = terms(&table, who, &project);
    format!("{}, {}", terms.cost + terms.later_cost, terms.time)
}

/// The table after an artisan has spent `days` on a project under Hard Roads.
fn after(project: Project, days: i32, calls: &[Answer]) -> (Table, CreatureId) {
    let (mut table, who) = artisan(Preset::HardRoads);
    table.play(Assign { who, choice: Choice::Start(project) });
    table.roll(PassDays { days }, calls);
    (table, who)
}

fn purse_after(project: Project, days: i32, calls: &[Answer]) -> String {
    let (table, who) = after(project, days, calls);
    table.purse(who)
}

#[test]
fn lifestyle_is_paid_daily_until_the_money_runs_out() {
    let prices: Vec<i64> =
        Lifestyle::ALL.iter().map(|&it| lifestyle::daily(&Rulebook::default(), it).0).collect();
    assert_eq!(prices, [0, 10, 20, 100, 200, 400, 1000]);
    let mut table = Table::under(Preset::HardRoads);
    let who = table.anyone();
    table.fund(who, 3);
    table.play(SetLifestyle { who, lifestyle: Lifestyle::Poor });
    table.play(PassDays { days: 7 });
    assert_eq!((table.purse(who).as_str(), table.world.now.day()), ("1.6 gp", 8));
    table.play(SetLifestyle { who, lifestyle: Lifestyle::Modest });
    table.roll(PassDays { days: 5 }, &[NO]);
    assert_eq!(table.purse(who), "0.6 gp");
}

#[test]
fn crafting_costs_half_and_takes_a_day_for_every_10_gp_rounded_up() {
    assert_eq!(cost_and_time(Preset::HardRoads, smithing("Longsword", 15)), "7.5 gp, 2 days");
    assert_eq!(cost_and_time(Preset::Standard2014, smithing("Longsword", 15)), "7.5 gp, 3 days");
    let potion = |gold| Project { consumable: true, ..smithing("Potion", gold) };
    assert_eq!(cost_and_time(Preset::HardRoads, potion(50)), "25 gp, 1 day");
    assert_eq!(cost_and_time(Preset::HardRoads, potion(51)), "25.5 gp, 6 days");
    let (table, who) = after(smithing("longsword", 15), 2, &[]);
    assert_eq!(
        (table.gear(who), table.purse(who).as_str()),
        (vec!["Smith's Tools", "Longsword"], "992.5 gp")
    );
}

#[test]
fn a_long_project_keeps_its_progress_and_a_helper_doubles_it() {
    let (mut table, who) = after(smithing("Splint", 200), 6, &[]);
    table.play(Assign { who, choice: Choice::Relax });
    table.play(PassDays { days: 3 });
    table.play(Assign { who, choice: Choice::Resume(table.of(who).downtime.projects[0].id) });
    let helper = table.anyone();
    table.play(SetLifestyle { who: helper, lifestyle: Lifestyle::Wretched });
    table.play(Assign {
        who: helper,
        choice: Choice::Start(Project { helps: Some(who), ..project(Activity::Help, "", 0) }),
    });
    table.play(PassDays { days: 6 });
    assert_eq!(table.of(who).downtime.projects[0].days_done, 18);
    table.play(PassDays { days: 1 });
    assert_eq!((table.gear(who).len(), table.purse(who).as_str()), (2, "900 gp"));
}

#[test]
fn a_rush_halves_the_days_or_spoils_half_the_materials() {
    let rushed = || Project { rushed: true, ..smithing("Chain Shirt", 50) };
    let (table, who) = after(rushed(), 3, &[Total(15)]);
    assert_eq!((table.gear(who).len(), table.purse(who).as_str()), (2, "975 gp"));
    let (table, who) = after(rushed(), 4, &[Total(14)]);
    assert_eq!((table.gear(who).len(), table.purse(who).as_str()), (1, "962.5 gp"));
}

#[test]
fn missing_tools_and_money_are_named_and_the_dm_may_overrule() {
    let lacking = Project { checks: vec!["Mason's Tools".into()], ..smithing("Keep", 2002) };
    let (table, who) = after(lacking.clone(), 1, &[NO]);
    assert_eq!(
        table.asked[0],
        "Craft an item: Keep. Hero 1 lacks Mason's Tools, proficiency with them and 1 gp of the cost."
    );
    assert_eq!(table.purse(who), "1,000 gp");
    assert_eq!(purse_after(lacking, 1, &[YES]), "0 gp");
}

#[test]
fn a_magic_item_goes_by_rarity_and_waits_a_week_for_missing_materials() {
    let enchant = |grade, consumable| Project {
        activity: Activity::Enchant,
        grade,
        consumable,
        ..smithing("Charm", 0)
    };
    assert_eq!(cost_and_time(Preset::HardRoads, enchant(2, false)), "2,000 gp, 50 days");
    assert_eq!(cost_and_time(Preset::HardRoads, enchant(3, true)), "10,000 gp, 63 days");
    let (mut table, who) =
        after(Project { scarcity: Some(75), ..enchant(0, false) }, 11, &[Total(76), Total(75)]);
    assert_eq!(table.gear(who).len(), 1);
    table.play(PassDays { days: 1 });
    assert_eq!(table.gear(who)[1], "Charm");
}

#[test]
fn a_repair_is_in_proportion_to_the_hp_lost() {
    let (mut table, who) = artisan(Preset::Everything);
    let mut item = catalog::find("Greatsword").unwrap().item(1);
    item.weapon.hp_lost = 12;
    table.play(AddItem { who, item });
    let item = table.item(who, "Greatsword");
    table.play(Assign {
        who,
        choice: Choice::Start(Project {
            activity: Activity::Repair,
            item: Some(item),
            ..smithing("Greatsword", 50)
        }),
    });
    table.play(PassDays { days: 3 });
    assert_eq!(
        (table.of(who).inventory.item(item).unwrap().weapon.hp_lost, table.purse(who).as_str()),
        (0, "987.5 gp")
    );
}

#[test]
fn the_two_rules_for_scribing_have_their_own_prices() {
    let scroll = |grade| Project { grade, ..project(Activity::Scribe, "Wish", 0) };
    assert_eq!(cost_and_time(Preset::HardRoads, scroll(9)), "50,000 gp, 120 days");
    assert_eq!(cost_and_time(Preset::Rites, scroll(9)), "270 gp, 7 days");
    assert_eq!(cost_and_time(Preset::Rites, scroll(0)), "15 gp, 7 days");
}

#[test]
fn a_wizards_week_must_be_unbroken_and_pays_for_components_last() {
    let (mut table, who) = artisan(Preset::Rites);
    table.play(Assign {
        who,
        choice: Choice::Start(Project { grade: 2, ..project(Activity::Scribe, "Arcane Lock", 25) }),
    });
    table.play(PassDays { days: 6 });
    table.play(skip(Seconds::DAY));
    table.play(PassDays { days: 6 });
    assert_eq!(table.purse(who), "940 gp");
    table.play(PassDays { days: 1 });
    assert_eq!(
        (table.gear(who)[1], table.purse(who).as_str()),
        ("Scroll of Arcane Lock", "915 gp")
    );
}

#[test]
fn carousing_costs_by_class_and_makes_enemies_or_contacts_up_to_charisma() {
    let costs = [0, 1, 2].map(|grade| {
        cost_and_time(Preset::HardRoads, Project { grade, ..project(Activity::Carouse, "", 0) })
    });
    assert_eq!(costs, ["10 gp, 5 days", "50 gp, 5 days", "250 gp, 5 days"]);
    let mut table = Table::under(Preset::HardRoads);
    let who = table.seat(|it| it.scores[5] = 18);
    table.fund(who, 100);
    table.play(Assign { who, choice: Choice::Start(project(Activity::Carouse, "", 0)) });
    let mut ties = Vec::new();
    for total in [5, 10, 11, 16, 21] {
        table.roll(PassDays { days: 5 }, &[Total(total)]);
        ties.push((table.of(who).downtime.enemies, table.of(who).downtime.contacts));
    }
    assert_eq!(ties, [(1, 0), (1, 0), (1, 1), (1, 3), (1, 5)]);
}

#[test]
fn a_crime_pays_all_half_or_nothing_or_ends_in_prison() {
    let job = || Project {
        grade: 1,
        checks: ["Stealth", "Perception", "Deception"].map(String::from).into(),
        ..project(Activity::Crime, "", 25)
    };
    let purses = [[15, 15, 15], [15, 14, 15], [14, 14, 15]]
        .map(|totals| purse_after(job(), 5, &totals.map(Total)));
    assert_eq!(purses, ["1,075 gp", "1,025 gp", "975 gp"]);
    let (mut table, who) = after(job(), 24, &[14, 14, 14].map(Total));
    assert_eq!(table.purse(who), "875 gp");
    assert_eq!(table.obstacle(Assign { who, choice: Choice::Relax }), "Hero 1 is in prison.");
    table.play(PassDays { days: 1 });
    assert!(table.of(who).downtime.projects.is_empty());
}

#[test]
fn temple_service_earns_half_off_one_purchase() {
    let (mut table, who) = after(
        Project { grade: 1, ..project(Activity::Temple, "", 0) },
        10,
        &[Total(14), Total(15)],
    );
    let buy = || BuyAtTemple { who, what: "a cure".into(), price: Money::gold(200), item: None };
    table.play(buy());
    assert_eq!(
        (table.purse(who), table.refusal(buy())),
        ("900 gp".into(), "Hero 1 has no discount left.".into())
    );
}

#[test]
fn a_weeks_gambling_has_a_dc_for_each_check_and_four_results() {
    let week = |totals: [i32; 3]| {
        let calls: Vec<Answer> =
            totals.into_iter().flat_map(|total| [Total(11), Total(total)]).collect();
        purse_after(project(Activity::Gamble, "", 100), 5, &calls)
    };
    assert_eq!(
        [[15, 15, 15], [16, 15, 15], [16, 16, 15], [16, 16, 16]].map(week),
        ["900 gp", "950 gp", "1,050 gp", "1,100 gp"]
    );
}

#[test]
fn gambling_breaks_even_at_plus_5_and_a_gaming_set_replaces_two_checks() {
    let note = |score: i32, tools: &[&str]| {
        let mut table = Table::under(Preset::HardRoads);
        let who = table.seat(|it| {
            (it.scores, it.tools) = ([score; 6], tools.iter().map(|&tool| tool.into()).collect())
        });
        terms(&table, who, &project(Activity::Gamble, "", 10)).note
    };
    for (score, expected) in [(10, "−53%"), (16, "−22%"), (20, "+0%"), (26, "+33%")] {
        assert!(note(score, &[]).contains(expected), "{}", note(score, &[]));
    }
    assert_eq!(note(10, &["Playing cards"]).matches("Playing cards").count(), 2);
}

#[test]
fn work_pays_toward_the_lifestyle_and_excelling_may_earn_a_bonus() {
    let week = |skill: &str, calls: &[Answer]| {
        let (mut table, who) = artisan(Preset::HardRoads);
        table.play(SetLifestyle { who, lifestyle: Lifestyle::Wealthy });
        table.play(Assign {
            who,
            choice: Choice::Start(Project {
                checks: vec![skill.into()],
                dc: 10,
                ..project(Activity::Work, "", 0)
            }),
        });
        table.roll(PassDays { days: 5 }, calls);
        table.purse(who)
    };
    assert_eq!(week("Athletics", &[Total(9)]), "980 gp");
    assert_eq!(week("Athletics", &[Total(19)]), "985 gp");
    assert_eq!(week("Athletics", &[Total(22), Answer::Option(0)]), "1,012 gp");
    assert_eq!(week("Performance", &[Total(15)]), "990 gp");
    assert_eq!(week("Performance", &[Total(20), Answer::Option(1), Total(9)]), "1,019 gp");
}

#[test]
fn a_sale_costs_25_gp_and_brings_half_three_quarters_or_all() {
    let sale = |total| {
        let (mut table, who) = artisan(Preset::HardRoads);
        table.play(AddItem { who, item: Item::new("Wand", 1, Weight::ZERO) });
        table.play(Assign {
            who,
            choice: Choice::Start(Project {
                item: Some(table.item(who, "Wand")),
                ..project(Activity::Sell, "Wand", 400)
            }),
        });
        table.roll(PassDays { days: 10 }, &[Total(total), Answer::Option(0)]);
        assert_eq!(table.gear(who).len(), 1);
        table.purse(who)
    };
    assert_eq!([19, 20, 25].map(sale), ["1,175 gp", "1,275 gp", "1,375 gp"]);
}

#[test]
fn training_takes_50_days_and_250_gp_and_research_and_business_keep_a_ledger() {
    let (table, who) =
        after(Project { grade: 1, days: 50, ..project(Activity::Train, "Elvish", 0) }, 50, &[]);
    assert_eq!(
        (table.of(who).profile.languages.clone(), table.purse(who).as_str()),
        (vec!["Elvish".into()], "750 gp")
    );
    let ledger = |(table, who): (Table, CreatureId)| {
        table
            .of(who)
            .downtime
            .ledger
            .iter()
            .map(|it| (it.day, it.amount.0 / 100))
            .collect::<Vec<_>>()
    };
    let inn = Project { takings: "4d6".into(), ..project(Activity::Business, "the inn", 10) };
    assert_eq!(
        ledger(after(inn, 10, &[Total(14), Total(5)])),
        [(1, -10), (6, 14), (6, -10), (11, 5)]
    );
    let study = Project { days: 3, dc: 15, ..project(Activity::Research, "liches", 7) };
    assert_eq!(ledger(after(study, 5, &[Total(15)])), [(1, -7), (4, 0)]);
}

#[test]
fn a_wound_festers_meanwhile_and_a_death_stops_the_days() {
    let (mut table, who) = artisan(Preset::Consequences);
    table.play(SetLifestyle { who, lifestyle: Lifestyle::Modest });
    table.play(Doctor {
        who,
        treatment: Doctoring::Impose(injury_tables::kind("rare-festering").unwrap()),
    });
    table.play(PassDays { days: 30 });
    assert_eq!(
        (table.of(who).dead, table.world.now.day(), table.purse(who).as_str()),
        (true, 11, "990 gp")
    );
}

#[test]
fn living_costs_can_be_waived_for_everyone_at_once() {
    let mut table = Table::under(Preset::Standard2014);
    let party = [table.anyone(), table.anyone(), table.anyone()];
    table.fund(party[2], 5);
    table.roll(PassDays { days: 2 }, &[Answer::Option(2)]);
    assert_eq!(party.map(|who| table.purse(who)), ["0 gp", "0 gp", "3 gp"]);
}

#[test]
fn a_stretch_reports_the_days_that_were_paid_for_and_only_its_own_outcomes() {
    let mut table = Table::under(Preset::HardRoads);
    let who = table.anyone();
    table.fund(who, 17);
    table.play(Assign { who, choice: Choice::Start(project(Activity::Carouse, "", 0)) });
    table.roll(PassDays { days: 5 }, &[Total(1)]);
    assert!(table.has_said("enemy"));
    table.play(Assign { who, choice: Choice::Relax });
    table.roll(PassDays { days: 10 }, &[NO]);
    assert_eq!(
        table.report,
        [
            "Hero 1 runs out of money, and lives wretchedly.",
            "Hero 1 pays 2 gp for 2 days of living, and now has 0 gp."
        ]
    );
}

#[test]
fn a_fine_beyond_the_purse_stays_owed_until_it_is_paid_or_forgiven() {
    let job = Project {
        grade: 3,
        checks: vec!["Stealth".into(); 3],
        ..project(Activity::Crime, "", 125)
    };
    let (mut table, who) = after(job, 5, &[1, 1, 1].map(Total));
    let account = |table: &Table| (table.purse(who), table.of(who).downtime.debt);
    assert_eq!(account(&table), ("0 gp".into(), Money::gold(125)));
    let mut forgiven = table.clone();
    forgiven.fund(who, 10);
    forgiven.play(SettleDebt { who, forgiven: true });
    assert_eq!(account(&forgiven), ("10 gp".into(), Money::ZERO));
    for (purse, debt) in [("0 gp", 25), ("75 gp", 0)] {
        table.fund(who, 100);
        table.play(SettleDebt { who, forgiven: false });
        assert_eq!(account(&table), (purse.into(), Money::gold(debt)));
    }
}
