//! Whatever state the table is in, what really happens lies within its preview.

use crate::random_table::RandomTable;
use crate::table::*;
use houserules::campaign::journey::Plan;
use houserules::engine::{Command, Preview, Severity};
use houserules::rules::combat::prepared::DiscardFight;
use houserules::rules::downtime::stretch::PassDays;
use houserules::rules::exploration::journey::{PlanJourney, TravelDay};
use houserules::rules::rest::care::Resting;
use houserules::rules::rest::taking::TakeRest;

fn passing_time(table: &mut RandomTable) -> Box<dyn Command> {
    let (party, player) = (table.world.party_ids(), &mut table.player);
    match player.up_to(5) {
        0..=2 => {
            let party = party
                .iter()
                .map(|&who| Resting { care: player.any(), ..Resting::plainly(who) })
                .collect();
            Box::new(TakeRest { length: player.any(), party })
        }
        3 => Box::new(Advance {
            span: Seconds::MINUTE * [1, 90, 4000][player.up_to(2) as usize],
            days: player.any(),
        }),
        4 => Box::new(PassDays { days: 1 + player.up_to(6) }),
        _ => {
            let plan = Plan { hours_a_day: 8 + player.up_to(8), ..Plan::on_foot(player.any()) };
            let (destination, distance) = ("there".into(), Feet::miles(5000));
            table.play(&PlanJourney { destination, distance, travelers: party, plan });
            Box::new(TravelDay { after_resting: true })
        }
    }
}

#[test]
fn every_real_outcome_lies_within_its_preview_and_everyone_who_dies_was_named() {
    type Number = fn(&Character) -> i32;
    let numbers: [(&str, Number); 3] = [
        ("HP", |it| it.hp),
        ("Hit Dice", |it| it.profile.hit_dice_left()),
        ("exhaustion", |it| it.exhaustion),
    ];
    let (mut varied, mut deaths) = (0, 0);
    for seed in 0..120 {
        let mut table = RandomTable::new(seed);
        (0..10 + seed % 40).for_each(|_| drop(table.step()));
        table.play(&DiscardFight);
        let command = passing_time(&mut table);
        let (before, preview) = (&table.world, Preview::of(&table.world, &*command));
        let warnings = preview.warnings();
        for applied in (0..8).filter_map(|dice| rolled(before, &*command, dice).ok()) {
            let report = applied.outcomes_and_rolls().0;
            for who in before.party_ids() {
                let it = applied.world.character(who).unwrap();
                for (name, number) in numbers {
                    let (least, most) = preview.range(who, &number).unwrap();
                    let is_within = (least..=most).contains(&number(it));
                    assert!(
                        is_within,
                        "seed {seed}: {}'s {name} is not {least} to {most}: {report:#?}",
                        it.name()
                    );
                    varied += usize::from(least < most);
                }
                let is_named =
                    warnings.iter().any(|it| it.who == who && it.severity == Severity::Death);
                assert!(
                    is_named || !it.dead,
                    "seed {seed}: {} dies unannounced: {report:#?}",
                    it.name()
                );
                deaths += usize::from(it.dead);
            }
        }
    }
    assert!(varied > 500 && deaths > 20, "{varied} ranges and {deaths} deaths");
}
