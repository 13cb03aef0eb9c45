//! Questions, undo and limits: what every command gets from the one door.

use crate::table::*;
use houserules::engine::{Answers, Command, Halt, History, Question, apply};
use houserules::rules::exploration::falling::{Cushion, Fall, Surface};
use houserules::rules::party::{choices::Choose, roster::SaveCharacter};
use std::rc::Rc;

fn splash(feet: i64, who: CreatureId) -> Fall {
    Fall {
        below: None,
        height: Feet(feet),
        onto: Surface::Water,
        fallers: vec![(who, Cushion::default())],
    }
}

fn question(table: &Table, command: &dyn Command, answers: &mut Answers) -> Question {
    match apply(&table.world, command, answers) {
        Err(Halt::Question(question)) => *question,
        _ => panic!("nothing was asked"),
    }
}

#[test]
fn only_those_with_real_dice_are_asked() {
    let mut table = hard_roads();
    let who = table.seat(|hero| hero.max_hp = 100);
    table.play(Choose::RealDice(Roller::Monsters, false));
    table.roll(splash(50, who), &[Passed(false)]);
    assert!((70..=95).contains(&table.of(who).hp));
}

#[test]
fn an_impossible_total_is_asked_for_again() {
    let mut table = hard_roads();
    let who = table.anyone();
    table.roll(splash(10, who), &[Passed(false), Total(7), Total(6)]);
    assert_eq!(table.asked, ["DC 15", "1d6", "1d6"]);
}

#[test]
fn an_answer_to_another_question_is_discarded() {
    let mut table = hard_roads();
    let who = table.anyone();
    let mut answers = Answers::new(1);
    let check = question(&table, &splash(10, who), &mut answers);
    answers.give(check.clone(), Passed(true));
    table.set("falling.dc", 20);
    let asked = question(&table, &splash(10, who), &mut answers);
    assert!(asked.title == check.title && asked != check);
}

#[test]
fn the_rest_can_be_left_to_the_app() {
    let mut table = hard_roads();
    let who = table.seat(|hero| hero.max_hp = 100);
    let mut answers = Answers::new(1);
    let check = question(&table, &splash(50, who), &mut answers);
    answers.give(check, Passed(true));
    answers.roll_the_rest();
    let applied = apply(&table.world, &splash(50, who), &mut answers).unwrap();
    assert!((85..=98).contains(&applied.world.characters[0].hp));
}

#[test]
fn fifty_steps_can_be_undone_and_redone_by_name() {
    let mut history = History::new(Rc::new(Campaign::new(CampaignId::NONE)), Vec::new());
    for step in 1..=70 {
        let rename = Choose::Name(step.to_string());
        history.commit(
            apply(
                &houserules::rules::world(history.campaign.clone()),
                &rename,
                &mut Answers::new(0),
            )
            .unwrap(),
        );
    }
    for step in (21..=70).rev() {
        assert_eq!(history.undo(), Some(format!("Named the campaign “{step}”")));
    }
    assert_eq!((history.campaign.name.as_str(), history.entries.len()), ("20", 20));
    assert_eq!(history.redo().as_deref(), Some("Named the campaign “21”"));
    history.commit(
        apply(
            &houserules::rules::world(history.campaign.clone()),
            &skip(Seconds::HOUR),
            &mut Answers::new(0),
        )
        .unwrap(),
    );
    assert_eq!(history.next_redo(), None);
}

#[test]
fn what_is_past_a_limit_is_refused_by_name() {
    let mut table = Table::under(Preset::Everything);
    let named = |name: &str| SaveCharacter { who: None, profile: Profile::named(name) };
    assert_eq!(table.refusal(named(&"a".repeat(81))), "The limit is 80 characters of text.");
    assert_eq!(table.refusal(named("  ")), "A name is missing.");
    assert!(table.refusal(skip(Seconds::DAY * 1001)).contains("1,000 days"));
    (0..40).for_each(|_| table.play(named("Extra")));
    assert_eq!(table.refusal(named("Extra")), "The limit is 40 characters in a campaign.");
}
