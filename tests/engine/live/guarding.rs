//! What a seat may not do, and what the relay may not learn.

use super::{FIGHTER, Live, WIZARD, entropy, reloaded};
use crate::arena::NextTurn;
use crate::table::*;
use houserules::engine::Play;
use houserules::engine::d20::Edge;
use houserules::live::Post;
use houserules::live::guest::{Guest, Standing};
use houserules::live::host::Holder;
use houserules::live::messages::{Asks, Request, ToTheDm};
use houserules::live::prompts::Reply;
use houserules::live::sealing::Direction::{self, ToTheSeat};
use houserules::live::sealing::PROTOCOL;
use houserules::live::wishes::{Picks, Wish};
use houserules::rules::combat::secrecy::Hide;
use houserules::text::tree;
use houserules::view::live::veiled;

impl Live {
    /// A request for a check, as the phone's own secret would seal it.
    fn sealed(&self, phone: usize, number: i64) -> Post {
        let asks = self.phones[phone].wishing(self.a_check(phone)).unwrap();
        let request = ToTheDm::Request(Request { number, mark: 0, asks });
        self.phones[phone].invitation.secret.seal(Direction::ToTheDm, &request, entropy)
    }

    fn state_after(&mut self, posts: &[Post]) -> (String, usize) {
        posts.iter().for_each(|it| self.dm_hears(it));
        self.step();
        (tree::write(&self.host), self.checks_rolled())
    }
}

#[test]
fn a_forged_replayed_reordered_or_oversized_message_changes_nothing() {
    let mut live = Live::new();
    let (first, second) = (live.sealed(FIGHTER, 1), live.sealed(FIGHTER, 2));
    let state = live.state_after(std::slice::from_ref(&second));
    assert_eq!(state.1, 1);
    live.host = reloaded(&live.host);
    let state = live.state_after(&[]);

    let (secret, third) = (live.phones[FIGHTER].invitation.secret.clone(), live.sealed(FIGHTER, 3));
    let mut junk = vec![first, second];
    for at in 0..third.bytes.len() {
        let (mut flipped, mut cut) = (third.clone(), third.clone());
        flipped.bytes[at] ^= 1;
        cut.bytes.truncate(at);
        junk.extend([flipped, cut]);
    }
    junk.push(Post { topic: third.topic.clone(), ..live.sealed(WIZARD, 3) });
    junk.push(Post {
        topic: third.topic.clone(),
        ..secret.seal(ToTheSeat, &ToTheDm::Hello { pulse: 0, view: 0 }, entropy)
    });
    let json: ToTheDm = secret.open(Direction::ToTheDm, &third.bytes).unwrap();
    for text in [tree::write(&json) + &" ".repeat(8000), "[".repeat(5000)] {
        junk.push(secret.seal_text(Direction::ToTheDm, PROTOCOL, &text, entropy));
    }
    assert_eq!(live.state_after(&junk), state);
    assert_eq!(live.state_after(&[third]).1, 2);
}

#[test]
fn a_recorded_hello_does_not_pass_for_a_phone_that_has_gone() {
    let mut live = Live::new();
    live.now += 5000;
    let hellos = live.phones_say();
    live.state_after(&hellos);
    assert_eq!(live.host.seated(live.now), live.players);
    live.now += 60_000;
    live.state_after(&hellos);
    assert_eq!(live.host.seated(live.now), []);
}

#[test]
fn one_seat_gets_five_requests_a_second_and_crowds_out_no_other() {
    let mut live = Live::new();
    for post in Vec::from_iter((1..=200).map(|number| live.sealed(FIGHTER, number))) {
        live.state_after(&[post]);
    }
    assert_eq!(live.state_after(&[live.sealed(WIZARD, 1)]).1, 6);
}

#[test]
fn a_seat_acts_only_for_its_own_and_only_as_it_may() {
    let mut live = Live::new();
    live.table.world.real_dice.push(Roller::Monsters);
    let (ogre, fighter, hidden) = (live.ogre, live.players[FIGHTER], live.table.reinforce("Ghoul"));
    live.dm(Hide { who: vec![hidden], is_hidden: true });
    while !live.seen(WIZARD).view.own[0].is_up {
        live.dm(NextTurn);
    }
    let before = live.table.world.clone();
    let (wizard, bolt, picks) = live.act(WIZARD, "Fire Bolt", &[ogre]);
    let (_, missile, darts) = live.act(WIZARD, "Magic Missile", &[ogre]);
    let with = |change: &dyn Fn(&mut Picks)| {
        let mut picks = darts.clone();
        change(&mut picks);
        Wish::Act(wizard, missile.clone(), picks)
    };
    let not_yours = "You can act only for your own character.";
    for (wish, refusal) in [
        (Wish::Act(fighter, bolt.clone(), picks.clone()), not_yours),
        (Wish::Roll(ogre, Test::Skill(Skill::Stealth), Edge::Straight), not_yours),
        (Wish::Roll(wizard, Test::DeathSave, Edge::Straight), "That is not on their sheet."),
        (
            Wish::Act(wizard, bolt, Picks { targets: vec![ogre, fighter], ..picks }),
            "It takes 1 target at most.",
        ),
        (with(&|it| it.level = 9), "They have no slot of that level."),
        (with(&|it| it.way = 7), "That is not on their sheet."),
        (with(&|it| it.as_a_ritual = true), "That cannot be cast as a ritual now."),
        (with(&|it| it.twists = vec!["quickened-spell".into()]), "It cannot be cast in that way."),
        (with(&|it| it.targets = vec![hidden]), "That target is no longer there."),
    ] {
        assert_eq!(live.wish(WIZARD, wish), refusal);
    }
    live.join(Holder::Display);
    assert_eq!(live.wish(2, Wish::EndTurn), "This seat only watches.");
    assert!(live.table.world == before);
}

#[test]
fn a_summons_is_its_summoners_to_move_and_nobody_elses() {
    let mut live = Live::new();
    let (wizard, ogre) = (live.players[WIZARD], live.ogre);
    live.table.trace(&live.table.casting(wizard, "conjure-animals", 3, &[]), "");
    live.settle();
    let beast = live.seen(WIZARD).view.own[1].id;
    assert_eq!(live.seen(FIGHTER).view.own.len(), 1);
    while !live.table.fight().is_turn_of(beast) {
        live.dm(NextTurn);
    }
    let act = live.seen(WIZARD).view.own[1].offers[0].act.clone();
    let attack = Wish::Act(beast, act, Picks { targets: vec![ogre], ..Picks::default() });
    assert_eq!(live.wish(FIGHTER, attack.clone()), "You can act only for your own character.");
    assert_eq!(live.wish(WIZARD, attack), "");
    // Whether the boar charged is the DM's to say.
    let question = live.host.waiting[0].question.clone().unwrap();
    assert_eq!(live.seen(WIZARD).pending.as_ref().unwrap().waits_for, "the DM");
    live.host.answer(wizard, &question, &|it| it.roll_the_rest());
    live.settle();
    assert_eq!(live.news(WIZARD), "Done");
}

#[test]
fn a_seat_cannot_answer_for_another() {
    let mut live = Live::new();
    live.phones[FIGHTER].has_own_dice = true;
    live.wish(FIGHTER, live.a_check(FIGHTER));
    let prompt = live.seen(FIGHTER).prompt.as_ref().unwrap().id;
    live.ask(WIZARD, Asks::Answer { prompt, reply: Reply::Number(1) });
    assert_eq!((live.checks_rolled(), live.seen(FIGHTER).prompt.is_some()), (0, true));
}

#[test]
fn of_two_devices_in_one_seat_the_slower_is_told() {
    let mut live = Live::new();
    live.join(Holder::Player(live.players[FIGHTER]));
    let asks = live.phones[FIGHTER].wishing(live.a_check(FIGHTER)).unwrap();
    live.phones[FIGHTER].request(asks.clone(), "It", 1);
    assert_eq!(live.ask(2, asks), "Another device in this seat was first.");
    assert_eq!((live.news(FIGHTER), live.checks_rolled()), ("Done".into(), 1));
}

#[test]
fn a_revoked_seat_is_told_and_is_heard_no_more() {
    let mut live = Live::new();
    let (holder, request) = (Holder::Player(live.players[FIGHTER]), live.sealed(FIGHTER, 1));
    live.host.revoke(holder);
    live.settle();
    assert_eq!(
        (live.phones[FIGHTER].standing(live.now), &live.phones[FIGHTER].update),
        (Standing::Revoked, &None)
    );
    live.host.invite(holder, entropy);
    let topic = live.host.invitation(holder).unwrap().secret.topic(Direction::ToTheDm);
    assert_eq!(live.state_after(&[request.clone(), Post { topic, ..request }]).1, 0);
}

#[test]
fn each_end_learns_that_the_other_speaks_another_protocol() {
    let mut live = Live::new();
    let (invitation, holder) =
        (live.phones[FIGHTER].invitation.clone(), Holder::Player(live.players[FIGHTER]));
    live.now += 60_000;
    live.dm_hears(&invitation.secret.seal_text(Direction::ToTheDm, PROTOCOL + 1, "?", entropy));
    assert_eq!(live.host.seat(holder).unwrap().unlike, Some(i32::from(PROTOCOL) + 1));
    let mut phone = Guest::new(invitation.clone());
    phone.hear(&invitation.secret.seal_text(ToTheSeat, PROTOCOL + 1, "?", entropy).bytes, live.now);
    assert_eq!(phone.standing(live.now), Standing::Unlike { is_newer: true });
}

#[test]
fn a_secret_of_the_dms_changes_no_byte_of_a_seats_view() {
    let mut live = Live::new();
    let before = live.seen(WIZARD).clone();
    let (ogre, fighter) = (live.ogre, live.players[FIGHTER]);
    live.dm(Do(|play: &mut Play| {
        play.is_dm_only = true;
        play.world.dm_notes = "The butler".into();
        play.character_mut(fighter)?.dm_notes = "A changeling".into();
        play.character_mut(fighter)?.xp += 1;
        let ogre = play.character_mut(ogre)?;
        (ogre.hp, ogre.profile.armor_class, ogre.profile.scores) = (58, 30, [20; 6]);
        Ok(())
    }));
    assert_eq!(*live.seen(WIZARD), before);
    live.dm(Hide { who: vec![ogre], is_hidden: true });
    assert!(!tree::write(&live.seen(WIZARD).view.table).contains("Ogre"));
    assert_eq!(
        veiled(&live.table.world, "Ogre: Bo's save, 12 against DC 15. Spend it?"),
        "something unseen: Bo's save, 12. Spend it?"
    );
}

#[test]
fn a_wizards_view_in_a_fight_is_under_10_kb() {
    let mut live = Live::new();
    (0..8).for_each(|_| {
        live.table.play(crate::arena::strike(live.players[FIGHTER], live.ogre, "1d2"))
    });
    let largest = live.step().iter().map(|it| it.bytes.len()).max().unwrap();
    assert!((1000..10_000).contains(&largest), "{largest}");
}
