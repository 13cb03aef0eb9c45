//! A relay that drops, repeats and delays, while devices reload and the DM plays and undoes.

use super::{Live, reloaded};
use crate::arena::NextTurn;
use crate::table::*;
use houserules::live::host::Holder;
use houserules::live::prompts::{Reply, Wants};
use houserules::live::wishes::Wish;
use houserules::live::{Millis, Post};
use rand::RngExt;

fn play(seed: u64) {
    let (mut live, mut random) = (Live::new(), houserules::dice::seeded(seed));
    live.join(Holder::Display);
    let mut in_flight: Vec<(Millis, Post)> = Vec::new();
    let (mut asked, mut done, mut refused) = (0, 0, 0);
    for tick in 0..500 {
        let is_calm = tick >= 400;
        live.now += 300;
        for phone in 0..2 {
            let prompt = live.seen(phone).prompt.clone();
            let (asks, label) = match (prompt, random.random_range(0..12)) {
                (Some(it), _) => {
                    let reply = if matches!(it.wants, Wants::Choice(_)) {
                        Reply::Number(0)
                    } else {
                        Reply::Roll
                    };
                    (super::answering(&live.phones[phone], reply), "answer")
                }
                _ if is_calm => continue,
                (_, 0..=1) => (live.phones[phone].wishing(live.a_check(phone)), "check"),
                (_, 2) => (live.phones[phone].wishing(Wish::EndTurn), "end"),
                (_, 3) => {
                    let (who, act, picks) = live.act(phone, "Unarmed", &[live.ogre]);
                    (live.phones[phone].wishing(Wish::Act(who, act, picks)), "punch")
                }
                _ => continue,
            };
            live.phones[phone].has_own_dice = random.random_bool(0.5);
            let is_taken =
                live.phones[phone].request(asks.unwrap(), label, random.random_range(0..1 << 50));
            asked += usize::from(is_taken && label == "check");
        }
        match random.random_range(0..40) {
            _ if is_calm => {}
            0 => live.host = reloaded(&live.host),
            1 => live.phones = live.phones.iter().map(reloaded).collect(),
            2 => live.table.play(NextTurn),
            3 if !live.table.of(live.ogre).dead => live.table.play(heal(live.ogre, 20)),
            4 => {
                // Seen by the phones, and then undone.
                let before = live.table.clone();
                live.table.play(hit(live.players[0], 1));
                let (world, journal, now) = (&live.table.world, &live.table.journal, live.now);
                live.host.tell(world, journal, true, now, super::entropy, &mut |it| {
                    in_flight.push((now, it))
                });
                live.table = before;
            }
            _ => {}
        }
        for post in [live.phones_say(), live.step()].concat() {
            let copies = if is_calm { 1 } else { [0, 0, 1, 1, 1, 2, 3][random.random_range(0..7)] };
            let mut delay = || if is_calm { 0 } else { random.random_range(0..3000) };
            in_flight.extend((0..copies).map(|_| (live.now + delay(), post.clone())));
        }
        for (_, post) in Vec::from_iter(in_flight.extract_if(.., |it| it.0 <= live.now)) {
            live.dm_hears(&post);
            live.phones_hear(&post);
        }
        for news in
            live.phones.iter_mut().flat_map(|it| it.news.drain(..)).filter(|it| it.label == "check")
        {
            *if news.outcome.is_ok() { &mut done } else { &mut refused } += 1;
        }
    }
    assert!(done >= 3, "seed {seed}: only {done}");
    assert_eq!((live.checks_rolled(), done + refused), (done, asked), "seed {seed}");
    let seats = live.players.iter().map(|&it| Seat::Player(it)).chain([Seat::Public]);
    for (phone, seat) in seats.enumerate() {
        assert_eq!(
            live.seen(phone).view,
            view_for(seat, &live.table.world).live(&live.table.journal),
            "seed {seed}"
        );
    }
}

#[test]
fn each_request_is_done_once_or_refused_and_every_view_ends_right() {
    (0..8).for_each(play);
}
