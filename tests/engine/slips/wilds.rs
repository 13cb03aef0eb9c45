//! Days in the wilderness, and the food that is found and eaten on them.

use crate::gallery::playing;
use crate::table::*;
use houserules::campaign::inventory::Item;
use houserules::campaign::journey::{Means, Pace, Plan, Terrain};
use houserules::rules::exploration::journey::{PlanJourney, TravelDay};
use houserules::rules::exploration::wilderness::Outlook;
use houserules::rules::gear::handling::{AddItem, SetUnlisted};
use houserules::rules::rest::provisions::rations;
use houserules::text::words::percent;

const NEXT_DAY: TravelDay = TravelDay { after_resting: true };

fn set_out(table: &mut Table, plan: &Plan) {
    let (travelers, distance) = (table.world.party_ids(), Feet::miles(500));
    table.play(PlanJourney { destination: "Far".into(), distance, travelers, plan: plan.clone() });
}

/// The guide has +3 to Survival.
fn wilds() -> Table {
    let mut table = Table::under(Preset::Standard2024);
    table.set("wilderness", 1);
    table.seat(|it| it.scores[Ability::Wisdom as usize] = 16);
    table.anyone();
    table
}

#[test]
fn the_odds_of_getting_lost_go_by_the_pace_that_can_be_kept() {
    // DC 15 at +3 fails 55% of the time: squared with advantage, and 1 - 45%² with disadvantage.
    let cases = [
        (Plan::on_foot(Pace::Slow), 0.3025),
        (Plan::on_foot(Pace::Normal), 0.55),
        (Plan::on_foot(Pace::Fast), 0.7975),
        (Plan { terrain: Some(Terrain::Mountain), ..Plan::on_foot(Pace::Fast) }, 0.3025),
    ];
    let mut table = wilds();
    // The journey that they are on has no part in the odds of another.
    set_out(&mut table, &Plan::on_foot(Pace::Fast));
    for (plan, chance) in cases {
        let day = Outlook::of(&table.world, &plan, &table.world.party_ids()).unwrap();
        assert!((day.lost.unwrap().1 - chance).abs() < 1e-9, "{plan:?}");
    }
    let nobody = Outlook::of(&table.world, &Plan::on_foot(Pace::Fast), &[]).unwrap();
    assert_eq!(percent(nobody.lost.unwrap().1), "91.0%");
}

#[test]
fn the_days_that_are_played_bear_the_odds_out() {
    const DAYS: u32 = 600;
    for pace in [Pace::Slow, Pace::Fast] {
        let (mut table, plan) = (wilds(), Plan::on_foot(pace));
        let day = Outlook::of(&table.world, &plan, &table.world.party_ids()).unwrap();
        set_out(&mut table, &plan);
        let played: Vec<_> =
            (0..DAYS).map(|seed| rolled(&table.world, &NEXT_DAY, seed.into()).unwrap()).collect();
        for (words, chance) in [
            ("loses the way", day.lost.unwrap().1),
            ("finds food", day.food.1),
            ("An encounter.", day.encounter),
        ] {
            let days =
                played.iter().filter(|it| it.entry.lines.iter().any(|it| it.text.contains(words)));
            let share = days.count() as f64 / f64::from(DAYS);
            assert!((share - chance).abs() < 0.06, "{words}: {share} for {chance}");
        }
        let covered: Feet =
            played.iter().map(|it| it.world.journey.as_ref().unwrap().covered()).sum();
        assert!((covered / DAYS as i32 - day.mean_distance).0.abs() < Feet::miles(1).0);
    }
}

#[test]
fn a_day_aboard_a_ship_is_no_day_in_the_wilds() {
    let (mut table, plan) = (wilds(), Plan { means: Means::Ship, ..Plan::on_foot(Pace::Normal) });
    set_out(&mut table, &plan);
    table.play(NEXT_DAY);
    assert!(Outlook::of(&table.world, &plan, &table.world.party_ids()).is_none());
}

#[test]
fn foraged_food_is_shared_and_slows_nobody() {
    let mut table = Table::under(Preset::Broken);
    ["wilderness", "provisions"].into_iter().for_each(|key| table.set(key, 1));
    let party = [(); 3].map(|()| table.anyone());
    // The second has room for one ration of 2 lb, and the third for none.
    let room = table.load(party[0]).to_spare().unwrap().0;
    table.play(SetUnlisted { who: party[1], weight: room - lb(3) });
    table.play(SetUnlisted { who: party[2], weight: room });
    set_out(&mut table, &Plan::on_foot(Pace::Normal));
    let calls = [Total(1), Passed(true), Passed(true), Total(6), Total(1)];
    let mut full = table.clone();
    table.roll(NEXT_DAY, &calls);
    assert_eq!(party.map(|who| rations(table.of(who))), [5, 1, 0]);

    full.play(SetUnlisted { who: party[0], weight: room });
    full.roll(NEXT_DAY, &calls);
    assert!(full.has_said("Food for 5 days is left behind"));
}

#[test]
fn each_ration_is_journaled_and_the_last_is_the_last_of_every_stack() {
    let (mut table, who) = playing("provisions");
    let pack = table.gain(who, "Backpack", None);
    for (quantity, inside) in [(1, None), (2, Some(pack))] {
        table.play(AddItem {
            who,
            item: Item { inside, ..catalog::find("Rations").unwrap().item(quantity) },
        });
    }
    set_out(&mut table, &Plan::on_foot(Pace::Normal));
    table.play(NEXT_DAY);
    for meal in ["a ration, and has 2 left", "a ration, and has 1 left", "their last ration"] {
        table.play(NEXT_DAY);
        assert!(table.recap.contains(&format!("eats {meal}")), "{}", table.recap);
    }
}
