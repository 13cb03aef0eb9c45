//! What must hold whatever is played or typed.

use crate::random_player::RandomPlayer;
use crate::table::*;
use houserules::dice::{Dice, seeded};
use houserules::engine::{Answers, Ask, Command, Halt, History, Preview, apply, stats};
use houserules::exchange::save::Save;
use houserules::game::units::WEIGHT;
use houserules::rules;
use houserules::text::keyed::Keyed;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rand::RngExt;
use std::rc::Rc;

pub fn config(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(5),
        failure_persistence: None,
        max_shrink_iters: 50,
        ..ProptestConfig::default()
    }
}

/// Plays a command with dice that depend on the question alone.
fn middling(world: &World, command: &dyn Command) -> World {
    let mut answers = Answers::new(0);
    loop {
        let question = match apply(world, command, &mut answers) {
            Ok(applied) => return applied.world,
            Err(Halt::Question(question)) => question,
            Err(Halt::Refused(cause)) => panic!("{cause}"),
        };
        let answer = match &question.ask {
            Ask::D20 { .. } => Natural(9),
            Ask::Dice(dice) => Total((dice.range().0 + dice.range().1) as i32 / 2),
            Ask::Choice(_) => Answer::Option(0),
        };
        answers.give(*question, answer);
    }
}

proptest! {
    #![proptest_config(config(20))]

    #[test]
    fn any_evening_stays_in_bounds_saves_whole_and_undoes_exactly(seed: u64) {
        let mut player = RandomPlayer(seeded(seed));
        let mut history = History::new(Rc::new(Campaign { rulebook: player.rulebook(), ..Campaign::new(CampaignId::NONE) }), Vec::new());
        for _ in 0..150 {
            // A copy of its own, so that a command which changed shared data would show.
            let copy = Save::new(history.campaign.clone()).write();
            let (before, dice) = (rules::world(history.campaign.clone()), player.0.random());
            let command = player.command(&before);
            let Ok(applied) = rolled(&before, &*command, dice) else { continue };
            let after = applied.world.clone();
            prop_assert_eq!(&rolled(&before, &*command, dice).unwrap().world, &after);
            for character in &after.characters {
                prop_assert!((0..=stats::max_hp(&after, character).value).contains(&character.hp));
            }
            if applied.changed_nothing {
                prop_assert_eq!(&after, &before);
                continue;
            }
            history.commit(applied);
            history.undo();
            prop_assert_eq!(&history.campaign, &Save::read(&copy).unwrap().campaign);
            history.redo();
            let loaded = Save::read(&Save::new(history.campaign.clone()).write()).unwrap();
            prop_assert_eq!(&loaded.campaign, &after.campaign);
        }
        prop_assert!(history.entries.len() > 40, "most commands should go through");
    }

    #[test]
    fn the_preview_of_a_command_without_dice_is_what_then_happens(seed: u64) {
        let mut player = RandomPlayer(seeded(seed));
        let (mut world, mut compared) = (blank(), 0);
        for _ in 0..150 {
            let command = player.command(&world);
            let preview = Preview::of(&world, &*command);
            // A preview numbers new things as seed 0 does, and takes the first of any choice.
            let applied = rolled(&world, &*command, 0).ok();
            if let Some(applied) = applied.filter(|it| it.outcomes_and_rolls().1.is_empty()) {
                prop_assert_eq!(preview.runs.len(), 1);
                prop_assert_eq!(&preview.runs[0].world, &applied.world);
                prop_assert_eq!(&preview.runs[0].entry, &applied.entry);
                compared += 1;
            }
            world = rolled(&world, &*command, player.0.random()).map_or(world, |it| it.world);
        }
        prop_assert!(compared > 30, "many commands roll nothing");
    }

    #[test]
    fn one_long_advance_brings_what_many_short_ones_do(seed: u64) {
        let mut player = RandomPlayer(seeded(seed));
        let mut world = blank();
        world.rulebook = player.rulebook();
        for _ in 0..60 {
            let command = player.command(&world);
            world = rolled(&world, &*command, player.0.random()).map_or(world, |applied| applied.world);
        }
        world.real_dice = Roller::ALL.to_vec();
        let days = player.any();
        let at_once = middling(&world, &Advance { span: Seconds::DAY * 5, days });
        let mut in_steps = world;
        while in_steps.now < at_once.now {
            let step = (Seconds::MINUTE * (1 + player.up_to(900))).min(at_once.now.since(in_steps.now));
            in_steps = middling(&in_steps, &Advance { span: step, days });
        }
        prop_assert_eq!(in_steps, at_once);
    }
}

proptest! {
    #![proptest_config(config(2000))]

    #[test]
    fn any_readable_dice_roll_within_their_range(text in "([0-9]{0,2}d[0-9%]{1,2}(kh|dl2|!|ro<3|min2)?|[0-9]{1,9}|[-+*/()x ]|adv|.){1,6}") {
        match Dice::read(&text) {
            Ok(dice) => {
                let (least, most) = dice.range();
                prop_assert!((least..=most).contains(&dice.roll(&mut seeded(1)).total));
            }
            Err(misread) => prop_assert!(misread.at <= text.chars().count()),
        }
    }

    #[test]
    fn any_weight_reads_back_as_it_is_shown(thousandths in 0..limits::WEIGHT.0, metric: bool) {
        let units = if metric { Units::Metric } else { Units::Imperial };
        let field = WEIGHT.unit(units).number(thousandths);
        prop_assert_eq!(WEIGHT.read(&field, units, 0, limits::WEIGHT.0), Ok(thousandths));
    }
}
