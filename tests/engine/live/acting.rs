//! What players do from their phones.

use super::{FIGHTER, Live, WIZARD, entropy, reloaded};
use crate::arena::{NextTurn, strike};
use crate::table::*;
use houserules::engine::d20::Edge;
use houserules::engine::{Answers, Halt, apply};
use houserules::game::RestLength;
use houserules::live::guest::{Guest, Standing};
use houserules::live::host::Holder;
use houserules::live::messages::Asks;
use houserules::live::prompts::{self, Reply, Wants};
use houserules::live::wishes::Wish;
use houserules::rules::combat::area::{Area, Share};

#[test]
fn an_attack_with_real_dice_asks_for_the_face_and_then_the_damage() {
    let mut live = Live::new();
    let (ogre, before) = (live.ogre, live.table.of(live.ogre).hp);
    live.phones[FIGHTER].has_own_dice = true;
    assert_eq!(live.does(FIGHTER, "Unarmed", &[ogre]), "");
    assert_eq!(live.seen(FIGHTER).prompt.as_ref().unwrap().wants, Wants::Face(Edge::Straight));
    assert_eq!(live.seen(WIZARD).prompt, None);
    assert_eq!(live.reply(FIGHTER, Reply::Number(21)), "The dice cannot give that.");

    live.dm(hit(ogre, 10));
    live.host = reloaded(&live.host);
    assert_eq!(live.reply(FIGHTER, Reply::Number(15)), "Done");
    // A fist deals 1 and the Strength modifier.
    let fist = 1 + live.table.of(live.players[FIGHTER]).profile.modifier(Ability::Strength);
    assert_eq!(live.table.of(ogre).hp, before - 10 - fist);
    assert!(
        live.does(FIGHTER, "Unarmed", &[ogre])
            .ends_with("has used up what that takes on this turn.")
    );
}

#[test]
fn a_turn_is_ended_by_whoever_has_it_and_the_next_is_told() {
    let mut live = Live::new();
    assert!(live.seen(WIZARD).view.is_next && !live.seen(FIGHTER).view.is_next);
    assert_eq!(live.wish(WIZARD, Wish::EndTurn), "It is not your turn.");
    assert_eq!(live.wish(FIGHTER, Wish::EndTurn), "Done");
    assert!(live.seen(WIZARD).view.own[0].is_up);
}

#[test]
fn a_spell_spends_its_slot_and_a_melee_attack_off_turn_the_reaction() {
    let mut live = Live::new();
    let (ogre, wizard) = (live.ogre, live.players[WIZARD]);
    live.dm(NextTurn);
    assert_eq!(live.does(WIZARD, "Magic Missile", &[ogre]), "Done");
    // Three darts of 1d4 + 1.
    assert!((6..=15).contains(&(live.table.max_hp(ogre) - live.table.of(ogre).hp)));
    assert_eq!(live.table.left(wizard, "Level 1 slots"), 3);
    assert_eq!(live.does(FIGHTER, "Unarmed", &[ogre]), "Done");
    assert!(live.does(FIGHTER, "Unarmed", &[ogre]).starts_with("It is not"));
}

#[test]
fn the_dm_may_have_actions_wait_and_allow_or_refuse_each() {
    let mut live = Live::new();
    let fighter = live.players[FIGHTER];
    live.host.waits_for_a_tap = true;
    assert_eq!(live.wish(FIGHTER, live.a_check(FIGHTER)), "");
    assert_eq!(live.seen(FIGHTER).pending.as_ref().unwrap().waits_for, "the DM");
    live.host.refuse(fighter);
    live.settle();
    assert_eq!((live.news(FIGHTER), live.checks_rolled()), ("The DM said no.".into(), 0));

    live.wish(FIGHTER, live.a_check(FIGHTER));
    assert_eq!(live.ask(FIGHTER, Asks::Withdraw), "You took it back.");
    live.wish(FIGHTER, live.a_check(FIGHTER));
    live.host.allow(fighter);
    live.settle();
    assert_eq!((live.news(FIGHTER), live.checks_rolled()), ("Done".into(), 1));

    live.does(FIGHTER, "Unarmed", &[live.ogre]);
    live.dm(NextTurn);
    assert_eq!(live.news(FIGHTER), "The game has moved on since you asked.");
}

#[test]
fn the_dms_saves_go_to_every_phone_at_once_without_their_dc() {
    let mut live = Live::new();
    let targets = live.players.iter().map(|&it| (it, Share::Save)).collect();
    let area = Area {
        damage: flat(8),
        save: Some((Ability::Dexterity, 17)),
        saved: Share::Half,
        targets,
        ..Area::default()
    };
    let (mut answers, world) = (Answers::new(1), live.table.world.clone());
    answers.seated = live.host.seated(live.now);
    let Err(Halt::Question(first)) = apply(&world, &area, &mut answers) else { panic!() };
    live.host.ask(
        CreatureId::NONE,
        prompts::with_its_like(&world, &area, &answers, &first),
        live.now,
    );
    live.settle();
    assert!(!format!("{:?}", live.seen(WIZARD).prompt.as_ref().unwrap().title).contains("17"));
    live.reply(WIZARD, Reply::Number(20));
    live.reply(FIGHTER, Reply::Number(1));
    let after = loop {
        match apply(&world, &area, &mut answers) {
            Err(Halt::Question(it)) => {
                live.host.take_reply(CreatureId::NONE, &it).unwrap().give(&mut answers, *it)
            }
            done => break done.unwrap().world,
        }
    };
    let lost =
        |&who: &CreatureId| world.character(who).unwrap().hp - after.character(who).unwrap().hp;
    assert_eq!(Vec::from_iter(live.players.iter().map(lost)), [8, 4]);
}

#[test]
fn a_reaction_is_its_own_players_to_take() {
    let mut live = Live::new();
    let wizard = live.players[WIZARD];
    live.table.world.real_dice.push(Roller::Monsters);
    let (mut answers, world) = (Answers::new(1), live.table.world.clone());
    let blow = strike(live.ogre, wizard, "5");
    let Err(Halt::Question(roll)) = apply(&world, &blow, &mut answers) else { panic!() };
    assert_eq!(prompts::addressee(&world, &roll), None);
    answers.give(*roll, Total(live.table.totals(wizard).0));
    let Err(Halt::Question(shield)) = apply(&world, &blow, &mut answers) else { panic!() };
    assert_eq!(prompts::addressee(&world, &shield), Some(wizard));
    assert!(format!("{:?}", shield.ask).contains("Shield"));
}

#[test]
fn rests_wait_for_the_dm_and_are_taken_together_once() {
    let mut live = Live::new();
    let players = live.players.clone();
    assert_eq!(live.wish(FIGHTER, Wish::Rest(RestLength::Short, 1)), "Nobody can rest in a fight.");
    live.table.end();
    players.iter().for_each(|&who| live.dm(hit(who, 15)));
    let before = live.table.world.now;
    live.wish(FIGHTER, Wish::Rest(RestLength::Short, 1));
    live.wish(WIZARD, Wish::Rest(RestLength::Short, 0));
    assert_eq!(live.table.world.now, before);
    live.host.allow(players[WIZARD]);
    live.settle();
    assert_eq!([live.reply(FIGHTER, Reply::Roll), live.news(WIZARD)], ["Done", "Done"]);
    assert_eq!(live.table.world.now.since(before), Seconds::HOUR);
    assert_eq!(
        Vec::from_iter(players.iter().map(|&it| live.table.of(it).profile.hit_dice_left())),
        [2, 5]
    );
}

#[test]
fn a_player_who_has_not_asked_for_the_rest_picks_their_hit_dice() {
    let mut live = Live::new();
    let players = live.players.clone();
    live.table.end();
    live.dm(hit(players[WIZARD], 25));
    live.wish(FIGHTER, Wish::Rest(RestLength::Short, 1));
    live.host.allow(players[FIGHTER]);
    live.settle();
    let Wants::Choice(options) = &live.seen(WIZARD).prompt.as_ref().unwrap().wants else {
        panic!()
    };
    assert_eq!(options, &["5", "4", "3", "2", "1", "0"]);
    live.reply(WIZARD, Reply::Number(4));
    live.reply(WIZARD, Reply::Number(3));
    assert_eq!(
        (live.news(FIGHTER), live.table.of(players[WIZARD]).profile.hit_dice_left()),
        ("Done".into(), 4)
    );
}

#[test]
fn a_death_save_is_asked_for_once_when_a_player_and_the_dm_both_end_the_turn() {
    let mut live = Live::new();
    let wizard = live.players[WIZARD];
    live.dm(hit(wizard, live.table.of(wizard).hp));
    live.wish(FIGHTER, Wish::EndTurn);
    let mut answers = Answers::new(1);
    answers.seated = live.host.seated(live.now);
    let Err(Halt::Question(save)) = apply(&live.table.world, &NextTurn, &mut answers) else {
        panic!()
    };
    live.host.ask(CreatureId::NONE, vec![(*save).clone()], live.now);
    live.reply(WIZARD, Reply::Number(5));
    assert_eq!(live.host.take_reply(CreatureId::NONE, &save), Some(Reply::Number(5)));
    assert!(
        live.seen(WIZARD).view.own[0]
            .badges
            .iter()
            .any(|it| it.1 == "Death saves: 0 passed, 1 failed")
    );
}

#[test]
fn a_player_with_their_own_sheet_and_a_phone_is_asked_for_their_save() {
    let mut live = Live::new();
    live.table.end();
    let ana = live.table.named("Ana");
    let (save, targets) = (Some((Ability::Dexterity, 14)), vec![(ana, Share::Save)]);
    let area = Area { damage: flat(8), save, saved: Share::Half, targets, ..Area::default() };
    let mut answers = Answers::new(1);
    answers.seated = vec![ana];
    assert!(
        matches!(apply(&live.table.world, &area, &mut answers), Err(Halt::Question(it)) if it.of == ana)
    );
}

#[test]
fn ending_clears_the_relay_and_the_phones_come_back_next_time() {
    let mut live = Live::new();
    live.host.end(live.now);
    let posts = live.step();
    let cleared =
        posts.iter().filter(|it| it.is_retained).map(|it| (it.topic.clone(), it.bytes.len()));
    assert_eq!(
        Vec::from_iter(cleared),
        Vec::from_iter(live.phones.iter().map(|it| (it.topic(), 0)))
    );
    posts.iter().for_each(|it| live.phones_hear(it));
    assert_eq!(live.phones[FIGHTER].standing(live.now), Standing::Ended);
    assert!(!live.host.needs_the_relay());

    (live.host, live.phones) = (reloaded(&live.host), live.phones.iter().map(reloaded).collect());
    live.host.go_live(live.host.relay.clone());
    live.settle();
    posts.iter().for_each(|it| live.phones_hear(it));
    assert_eq!(live.phones[FIGHTER].standing(live.now), Standing::Live);
    assert_eq!(
        live.phones[FIGHTER].standing(live.now + 60_000),
        Standing::Away(live.phones[FIGHTER].heard_at)
    );
}

#[test]
fn another_device_is_sent_the_whole_file_once() {
    let mut live = Live::new();
    live.join(Holder::Device);
    live.settle();
    assert_eq!(live.phones[2].whole_file(), Some("é".repeat(120_000)));
    let mut late = Guest::new(live.phones[2].invitation.clone());
    late.posts(live.now, entropy).iter().for_each(|it| live.dm_hears(it));
    assert!(live.step().iter().all(|it| it.topic != late.topic()));
}
