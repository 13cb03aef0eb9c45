//! All that a seat and the DM's device say to each other. A change here raises `sealing::PROTOCOL`.

use super::prompts::{Prompt, Reply};
use super::wishes::Wish;
use crate::view::live::LiveView;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum ToTheDm {
    /// With the counters of the newest pulse and the newest view that it has.
    Hello {
        pulse: i64,
        view: i64,
    },
    Request(Request),
    /// A device that is being sent the campaign asks for each part, and for one more once it is done.
    Fetch {
        part: usize,
    },
}

/// It is sent again until a view has its receipt.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Request {
    /// Higher than that of any receipt.
    pub number: i64,
    /// Tells it from one of the same number, by another device in the same seat.
    pub mark: i64,
    pub asks: Asks,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Asks {
    /// `moment` is the turn that the player was looking at.
    Wish {
        wish: Wish,
        moment: (i64, i32, i32),
        has_own_dice: bool,
    },
    Answer {
        prompt: i64,
        reply: Reply,
    },
    /// Takes back the wish that is waiting.
    Withdraw,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Receipt {
    pub number: i64,
    pub mark: i64,
    pub outcome: Outcome,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Outcome {
    Waiting,
    /// With what everyone may read of it. Only the newest receipt keeps that.
    Done(Vec<String>),
    NotDone(String),
}

/// Each counter is higher than any before it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum ToTheSeat {
    View(i64, Box<Update>),
    /// The answer to a hello.
    Pulse(i64),
    /// The table is over for today.
    Ended(i64),
    Revoked,
    /// Of a campaign's file. `copy` tells one file from another.
    Part {
        copy: i64,
        index: usize,
        count: usize,
        text: String,
    },
}

/// It is whole, so that one which is lost is made good by the next.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Update {
    pub view: LiveView,
    pub is_display: bool,
    pub prompt: Option<Prompt>,
    pub pending: Option<Pending>,
    /// Oldest first.
    pub receipts: Vec<Receipt>,
}

/// The seat's wish that is not done yet.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pending {
    pub label: String,
    /// Such as "the DM".
    pub waits_for: String,
    pub can_be_withdrawn: bool,
}
