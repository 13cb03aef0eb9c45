use super::{card, playing};
use crate::table::*;
use houserules::campaign::challenge::{Outcome, Stakes};
use houserules::campaign::inventory::Item;
use houserules::campaign::journey::{Pace, Plan, Terrain};
use houserules::rules::checks::challenge::{Mark, Prepare};
use houserules::rules::checks::challenge_odds::outcome_chances;
use houserules::rules::exploration::falling::{Cushion, Fall, Impact, Surface};
use houserules::rules::exploration::journey::{PlanJourney, TravelDay};
use houserules::rules::exploration::suffocation::{Breathing, Lungs, SetBreathing};
use houserules::rules::gallery::Pick;
use houserules::rules::gear::handling::{AddItem, AddWare};
use houserules::rules::gear::light::{self, Light};
use houserules::rules::own::UseItem;
use houserules::rules::own::state::{Track, Tracked};

fn arrows(table: &mut Table, who: CreatureId) -> ItemId {
    table.play(AddWare {
        who,
        ware: catalog::find("Arrows").unwrap(),
        quantity: 40,
        inside: None,
        paying: false,
    });
    table.item(who, "Arrows")
}

#[test]
fn slots_go_by_five_pounds_a_hundred_coins_or_a_stack() {
    let (mut table, who) = playing("slots");
    for (quantity, weight) in [(1, lb(6)), (2, lb(5)), (3, lb(1))] {
        table.play(AddItem { who, item: Item::new("Thing", quantity, weight) });
    }
    arrows(&mut table, who);
    table.fund(who, 200);
    let filled = |table: &Table| {
        (table.load(who).show(table.load(who).carried, Units::Metric), table.speed(who))
    };
    assert_eq!(filled(&table), ("10 slots".into(), 30));
    table.fund(who, 1);
    assert_eq!(filled(&table), ("11 slots".into(), 20));
    table.play(Pick { card: card("light-coins"), is_in: true });
    assert_eq!(filled(&table), ("7 slots".into(), 30));
}

#[test]
fn coins_and_ammunition_weigh_nothing() {
    let (mut table, who) = playing("light-coins");
    arrows(&mut table, who);
    table.fund(who, 2000);
    assert_eq!(table.load(who).carried, lb(0));
    table.play(Pick { card: card("light-coins"), is_in: false });
    assert_eq!(table.load(who).carried, lb(42));
}

#[test]
fn a_d8_steps_down_to_nothing_in_nine_uses_on_average() {
    let (mut table, who) = playing("usage-dice");
    let item = arrows(&mut table, who);
    table.play(UseItem { who, item });
    table.play(Track {
        tracked: Tracked { who, key: "usage".into(), item: Some(item) },
        is_on: true,
    });
    let (mut mean, mut dice) = (0.0, Vec::new());
    for sides in [8, 6, 4] {
        let steps_down = |&face: &i32| {
            let mut tried = table.clone();
            tried.roll(UseItem { who, item }, &[Total(face)]);
            tried.of(who).inventory != table.of(who).inventory
        };
        mean += f64::from(sides) / (1..=sides).filter(steps_down).count() as f64;
        assert_eq!(table.of(who).inventory.item(item).unwrap().quantity, 39);
        table.roll(UseItem { who, item }, &[Total(2)]);
        dice.push(table.asked[0].clone());
    }
    assert_eq!((mean, dice.join(" "), table.gear(who).len()), (9.0, "1d8 1d6 1d4".into(), 0));
}

#[test]
fn a_torch_burns_an_hour_and_a_lantern_keeps_the_rest_of_its_flask() {
    let (mut table, who) = playing("burning-light");
    let [torch, lantern, _] =
        ["Torch", "Lantern, Hooded", "Oil"].map(|name| table.gain(who, name, None));
    table.play(Light { who, id: torch, lights: true });
    table.play(Light { who, id: lantern, lights: true });
    assert_eq!(table.gear(who), ["Lantern, Hooded"]);
    let lit = [59, 1].map(|minutes| {
        table.play(skip(Seconds::MINUTE * minutes));
        table.of(who).statuses.len()
    });
    assert_eq!(lit, [2, 1]);
    table.play(Light { who, id: lantern, lights: false });
    table.play(skip(Seconds::HOUR * 9));
    table.play(Light { who, id: lantern, lights: true });
    let item = table.of(who).inventory.item(lantern).unwrap();
    assert_eq!(light::burning(&table.world, table.of(who), item).unwrap().1, Seconds::HOUR * 5);
    table.play(skip(Seconds::HOUR * 5));
    assert!(table.obstacle(Light { who, id: lantern, lights: true }).contains("no flask of oil"));
}

#[test]
fn steep_falls_add_a_die_more_each_step_up_to_twenty() {
    let book = playing("steep-falls").0.world.rulebook.clone();
    let dice = [10, 20, 30, 40, 60].map(|feet| {
        Impact::of(&book, Feet(feet), Surface::Ground, Cushion::default()).dice.to_string()
    });
    assert_eq!(dice, ["1d6", "3d6", "6d6", "10d6", "20d6"]);
}

#[test]
fn whoever_is_below_saves_or_shares_the_damage() {
    for (save, hp, is_prone) in [(15, [26, 100], false), (14, [33, 93], true)] {
        let (mut table, who) = playing("landing-on-someone");
        let below = table.dummy(|_| ());
        let fall = Fall {
            height: Feet(40),
            onto: Surface::Ground,
            fallers: vec![(who, Cushion::default())],
            below: Some(below),
        };
        table.roll(fall, &[Total(14), Total(save)]);
        assert_eq!(
            ([who, below].map(|it| table.of(it).hp), table.has(below, Condition::Prone)),
            (hp, is_prone)
        );
    }
}

#[test]
fn a_blow_can_knock_the_air_out() {
    let (mut table, who) = playing("winded");
    table.play(hit(who, 1));
    table.play(SetBreathing { who: vec![who], breathing: Breathing::Hold });
    let air = [(1, 10), (24, 11)].map(|(damage, save)| {
        table.roll(hit(who, damage), &[Total(save)]);
        (table.asked[0].clone(), Lungs::of(&table.world, table.of(who)).left)
    });
    assert_eq!(air, [("DC 10".into(), 10), ("DC 12".into(), 0)]);
    table.play(hit(who, 1));
}

#[test]
fn a_day_in_the_forest_rolls_weather_the_way_food_and_company() {
    let (mut table, who) = playing("wilderness");
    let plan = Plan { terrain: Some(Terrain::Forest), ..Plan::on_foot(Pace::Normal) };
    table.play(PlanJourney {
        destination: "there".into(),
        distance: Feet::miles(100),
        travelers: vec![who],
        plan,
    });
    let day = || TravelDay { after_resting: true };
    table.roll(day(), &[1, 14, 3, 10, 4, 18, 9, 9].map(Total));
    assert_eq!(table.asked, ["1d20", "DC 15", "1d6", "DC 10", "1d6", "1d20", "2d8", "1d12"]);
    assert!(
        table.has_said("finds food for 4 days")
            && table.has_said("90 ft away")
            && !table.recap.contains("away")
    );
    table.roll(day(), &[1, 15, 9, 17].map(Total));
    assert_eq!(table.world.journey.as_ref().unwrap().days, [15, 24].map(Feet::miles));
}

#[test]
fn three_strikes_lose_and_naturals_count_once() {
    let (mut table, _) = playing("three-strikes");
    let stakes = Stakes {
        name: "It".into(),
        target: 6,
        dc: 12,
        bonus: 3,
        xp: 0,
        outcomes: Default::default(),
    };
    let chances =
        outcome_chances(&table.world.rulebook, &stakes, 0, 0).map(houserules::text::words::percent);
    assert_eq!([&*chances[0], &*chances[3]], ["31.5%", "68.5%"]);
    table.play(Prepare { challenge: None, stakes });
    let challenge = table.world.challenges[0].id;
    for success in [true, true, true, true, true, false, false, false] {
        assert_eq!(table.world.challenges[0].outcome, None);
        table.play(Mark { challenge, success, natural: true });
    }
    assert_eq!(table.world.challenges[0].outcome, Some(Outcome::Failure));
}
