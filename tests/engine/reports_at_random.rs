//! Whatever is played, a report's numbers are those of the campaign afterward, and a death leads it.

use crate::random_table::RandomTable;
use crate::table::*;
use houserules::engine::stats;
use houserules::rules::health::stress::STRESS;

/// The first whole number after `words`.
fn after(line: &str, words: &str) -> Option<i32> {
    let rest = line.split_once(words)?.1;
    rest.split(|it: char| !it.is_ascii_digit()).find(|it| !it.is_empty())?.parse().ok()
}

#[test]
fn every_number_in_a_report_is_the_final_one_and_a_death_comes_first() {
    let (mut numbers, mut deaths) = (0, 0);
    for seed in 0..40 {
        let mut table = RandomTable::new(seed);
        for (before, applied) in (0..120).filter_map(|_| table.step()) {
            let (world, report) = (&applied.world, applied.outcomes_and_rolls().0);
            let is_unique = |it: &&Character| {
                world.creatures().filter(|other| other.name().starts_with(it.name())).count() == 1
            };
            for it in world.creatures().filter(is_unique) {
                let most = stats::max_hp(world, it).value;
                for line in report.iter().filter_map(|line| line.strip_prefix(it.name())) {
                    let claims = [
                        (after(line, "(now "), it.hp),
                        (line.split_once("(now ").and_then(|(_, rest)| after(rest, " of ")), most),
                        (after(line, "'s exhaustion "), it.exhaustion),
                        (after(line, "'s maximum HP "), most),
                        (after(line, "'s Stress "), STRESS.of(it)),
                        (after(line, " has failed "), it.health.death_failures),
                    ];
                    for (claimed, actual) in claims.into_iter().filter(|it| it.0.is_some()) {
                        assert_eq!(claimed, Some(actual), "seed {seed}: {line} in {report:#?}");
                        numbers += 1;
                    }
                }
            }
            let has_died = |it: &&Character| world.character(it.id).is_some_and(|it| it.dead);
            if before.party().any(|it| has_died(&it)) {
                assert!(report[0].contains(" dies of "), "seed {seed}: {report:#?}");
                deaths += 1;
            }
        }
    }
    assert!(numbers > 1000 && deaths > 20, "{numbers} numbers and {deaths} deaths");
}
