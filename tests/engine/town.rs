use crate::table::*;
use houserules::rules::downtime::animals::HandleAnimal;
use houserules::rules::downtime::games::{Game, PlayGame};

/// The purse, from 100 gp, after an hour at 50 gp.
fn hour(game: Game, cheats: bool, totals: &[i32]) -> String {
    let mut table = Table::under(Preset::Rites);
    let who = table.anyone();
    table.fund(who, 100);
    let (wager, calls): (_, Vec<Answer>) =
        (Money::gold(50), totals.iter().map(|&total| Total(total)).collect());
    table.roll(
        PlayGame {
            who,
            game,
            wager,
            limit: wager,
            opponent: 0,
            cheats_against: cheats.then_some(0),
        },
        &calls,
    );
    assert_eq!(table.world.now.since(Time::FIRST_MORNING), Seconds::HOUR);
    table.purse(who)
}

#[test]
fn skill_moves_a_tenth_of_the_wager_for_each_point_up_to_all_of_it() {
    let purses =
        [[10, 13], [13, 10], [10, 10], [20, 1]].map(|totals| hour(Game::Chess, false, &totals));
    assert_eq!(purses, ["115 gp", "85 gp", "100 gp", "50 gp"]);
}

#[test]
fn chance_moves_1d10_tenths() {
    assert_eq!(
        [[3, 4, 7], [4, 3, 7]].map(|totals| hour(Game::Dice, false, &totals)),
        ["135 gp", "65 gp"]
    );
}

#[test]
fn a_cheat_who_loses_is_caught_and_one_who_wins_has_advantage() {
    assert_eq!(hour(Game::Cards, true, &[10, 9]), "100 gp");
    assert_eq!(hour(Game::Cards, true, &[10, 11, 5, 7]), "110 gp");
    let mut table = Table::under(Preset::Rites);
    let who = table.anyone();
    let terms = PlayGame { who, cheats_against: Some(0), ..PlayGame::default() }
        .terms(&table.world, table.of(who));
    // Unseen 190 times in 400, then the better of two d20 beats a third 5,130 times in 8,000.
    let wins = 0.475 * 5130.0 / 8000.0 + 0.05 * 0.475;
    assert!((terms.odds[0].1 - wins).abs() < 1e-9 && (terms.odds[2].1 - 0.475).abs() < 1e-9);
}

#[test]
fn an_animals_dc_goes_by_hit_dice_owner_and_allies() {
    let wolf = HandleAnimal { hit_dice: 2, ..HandleAnimal::default() };
    let cases = [
        (wolf.clone(), 4),
        (HandleAnimal { owner: Some(10), ..wolf.clone() }, 7),
        (HandleAnimal { allies: 3, ..wolf.clone() }, 7),
        (HandleAnimal { allies: 3, pack_tactics: true, ..wolf }, 10),
    ];
    cases
        .iter()
        .for_each(|(attempt, dc)| assert_eq!(attempt.dc(&Rulebook::of(Preset::Rites)), *dc));
}

#[test]
fn food_helps_and_a_second_try_waits_a_day() {
    let mut table = Table::under(Preset::Rites);
    let who = table.anyone();
    let attempt = HandleAnimal {
        who,
        animal: "the wolf".into(),
        hit_dice: 2,
        fed: true,
        ..HandleAnimal::default()
    };
    assert_eq!(
        attempt.terms(&table.world, table.of(who)).note,
        "Animal Handling d20 +0, advantage"
    );
    table.roll(attempt.clone(), &[Total(3)]);
    table.play(skip(Seconds::HOUR * 23));
    assert!(table.obstacle(attempt.clone()).contains("within the last day"));
    table.play(skip(Seconds::HOUR));
    table.roll(attempt, &[Total(4)]);
    assert_eq!(table.title, "Hero 1 wins over the wolf");
}
