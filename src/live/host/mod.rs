//! The DM's device: the only authority. It hears the seats, does what they may ask, and tells each
//! what it may see. All of this is kept apart from the campaign, so undo rewinds no counter and no
//! export has a secret.

mod hearing;
mod telling;
mod waiting;

pub use hearing::Surroundings;
pub use waiting::Waiting;

use super::invitation::{Invitation, Relay};
use super::messages::{Outcome, Receipt, ToTheSeat, Update};
use super::prompts::Reply;
use super::sealing::{Direction, Secret};
use super::{Entropy, Millis, Post, SILENCE};
use crate::engine::Question;
use crate::game::CreatureId;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Holder {
    Player(CreatureId),
    Display,
    /// Another of the DM's own, which is sent the whole campaign once.
    Device,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Seat {
    pub holder: Holder,
    secret: Secret,
    /// 0 until someone has joined.
    pub heard_at: Millis,
    /// The protocol of its app, if that is not ours.
    pub unlike: Option<i32>,
    counter: i64,
    /// The newest pulse that it has answered. A hello that was recorded and sent again has no newer.
    pulse: i64,
    receipts: Vec<Receipt>,
    #[serde(skip)]
    sent: Option<(i64, Update)>,
    /// When this second began, and the messages of each kind that were taken in it.
    #[serde(skip)]
    pace: (Millis, [i32; 2]),
}

impl Seat {
    pub fn is_here(&self, now: Millis) -> bool {
        self.heard_at > 0 && now - self.heard_at < SILENCE
    }

    /// It goes by the clock too, so it rises even if the last one was never stored.
    fn count(&mut self, now: Millis) -> i64 {
        self.counter = now.max(self.counter.saturating_add(1));
        self.counter
    }

    fn settle(&mut self, number: i64, outcome: Outcome) {
        self.receipts
            .iter_mut()
            .filter(|it| it.number == number)
            .for_each(|it| it.outcome = outcome.clone());
    }
}

/// A question that has been put to a phone.
#[derive(Clone, Serialize, Deserialize)]
struct Asked {
    id: i64,
    question: Question,
    /// The player whose wish it is part of, or nobody for the DM's own command.
    of: CreatureId,
    reply: Option<Reply>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Host {
    pub relay: Relay,
    pub is_live: bool,
    /// The players' actions wait for the DM's word.
    pub waits_for_a_tap: bool,
    pub seats: Vec<Seat>,
    /// At most one for each seat, oldest first.
    pub waiting: Vec<Waiting>,
    asked: Vec<Asked>,
    last_prompt: i64,
    /// Seats that have yet to be told that the table has ended, or with none that they are revoked.
    /// What the relay retains of each is cleared then.
    farewells: Vec<(Secret, Option<i64>)>,
    #[serde(skip)]
    replies: Vec<(Secret, ToTheSeat)>,
    /// The file that a device is being sent, in parts.
    #[serde(skip)]
    copy: Option<(i64, Vec<String>)>,
}

impl Host {
    pub fn seat(&self, holder: Holder) -> Option<&Seat> {
        self.seats.iter().find(|it| it.holder == holder)
    }

    fn seat_mut(&mut self, holder: Holder) -> Option<&mut Seat> {
        self.seats.iter_mut().find(|it| it.holder == holder)
    }

    /// A seat that is there already keeps its secret.
    pub fn invite(&mut self, holder: Holder, entropy: Entropy) {
        if self.seat(holder).is_none() {
            let (heard_at, unlike, counter, pulse, receipts, sent, pace) = Default::default();
            let secret = Secret::drawn(entropy);
            self.seats.push(Seat {
                holder,
                secret,
                heard_at,
                unlike,
                counter,
                pulse,
                receipts,
                sent,
                pace,
            });
        }
    }

    pub fn invitation(&self, holder: Holder) -> Option<Invitation> {
        Some(Invitation { relay: self.relay.clone(), secret: self.seat(holder)?.secret.clone() })
    }

    pub fn revoke(&mut self, holder: Holder) {
        if let Holder::Player(who) = holder {
            self.settle(who, Outcome::NotDone(String::new()));
        }
        self.copy.take_if(|_| holder == Holder::Device);
        let gone = self.seats.extract_if(.., |it| it.holder == holder);
        self.farewells.extend(gone.map(|it| (it.secret, None)));
    }

    /// The seats are kept for next time, unless the relay is another, where no phone would look.
    pub fn go_live(&mut self, relay: Relay) {
        if relay != self.relay {
            *self = Self { relay, waits_for_a_tap: self.waits_for_a_tap, ..Self::default() };
        }
        self.farewells.retain(|it| it.1.is_none());
        self.is_live = true;
        self.forget_what_was_sent();
    }

    pub fn end(&mut self, now: Millis) {
        self.revoke(Holder::Device);
        for who in Vec::from_iter(self.waiting.iter().map(|it| it.who)) {
            self.settle(who, Outcome::NotDone("The DM ended the table.".into()));
        }
        let farewell = |it: &mut Seat| (it.secret.clone(), Some(it.count(now)));
        self.farewells.extend(self.seats.iter_mut().map(farewell));
        (self.is_live, self.asked) = (false, Vec::new());
    }

    /// Whether it is live, or has yet to clear the relay.
    pub fn needs_the_relay(&self) -> bool {
        self.is_live || !self.farewells.is_empty()
    }

    /// For a relay that is gone for good.
    pub fn stop_clearing(&mut self) {
        self.farewells.clear();
    }

    pub fn topics(&self) -> Vec<String> {
        self.seats
            .iter()
            .filter(|_| self.is_live)
            .map(|it| it.secret.topic(Direction::ToTheDm))
            .collect()
    }

    /// For a new connection, since the relay may have lost what it retained.
    pub fn forget_what_was_sent(&mut self) {
        self.seats.iter_mut().for_each(|it| it.sent = None);
    }

    /// The characters whose players' phones are at hand.
    pub fn seated(&self, now: Millis) -> Vec<CreatureId> {
        let here = self.seats.iter().filter(|it| self.is_live && it.is_here(now));
        here.filter_map(|it| if let Holder::Player(who) = it.holder { Some(who) } else { None })
            .collect()
    }
}

fn clearing(secret: &Secret) -> Post {
    Post { topic: secret.topic(Direction::ToTheSeat), bytes: Vec::new(), is_retained: true }
}
