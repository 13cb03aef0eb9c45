//! The connection to the relay, which is made again for as long as it is wanted.

use crate::browser::socket::{Heard, Socket};
use crate::browser::{self, device::millis_since_1970};
use houserules::live::invitation::Relay;
use houserules::live::link::{Fault, Link};
use houserules::live::{Millis, Post};

const LONGEST_WAIT: Millis = 4000;
/// How long a topic is left alone after a flood on it.
const MUTING: Millis = 10_000;

pub struct Line {
    pub relay: Relay,
    /// What ended the last connection, until another is open.
    pub fault: Option<Fault>,
    hear: fn(Heard),
    connection: Option<(Socket, Link)>,
    retry_at: Millis,
    wait: Millis,
    muted: Vec<(String, Millis)>,
    is_new: bool,
}

impl Line {
    pub fn new(relay: Relay, hear: fn(Heard)) -> Self {
        let (fault, connection, retry_at, wait, muted, is_new) = Default::default();
        Self { relay, fault, hear, connection, retry_at, wait, muted, is_new }
    }

    pub fn is_open(&self) -> bool {
        self.connection.as_ref().is_some_and(|it| it.1.is_open())
    }

    /// Once for each connection.
    pub fn has_just_opened(&mut self) -> bool {
        self.is_open() && std::mem::take(&mut self.is_new)
    }

    pub fn start_again(&mut self) {
        (self.connection, self.retry_at) = (None, 0);
    }

    fn give_up(&mut self, fault: Fault) {
        let now = millis_since_1970();
        if let Fault::Flood(Some(topic)) = &fault {
            self.muted.push((topic.clone(), now + MUTING));
        }
        self.wait = if fault == Fault::Flood(None) {
            LONGEST_WAIT
        } else {
            (self.wait * 2).clamp(500, LONGEST_WAIT)
        };
        (self.connection, self.retry_at, self.fault) = (None, now + self.wait, Some(fault));
    }

    /// Connects if it is time to, and listens to these.
    pub fn tend(&mut self, mut topics: Vec<String>) {
        let now = millis_since_1970();
        if self.connection.is_none() && !(1..=LONGEST_WAIT).contains(&(self.retry_at - now)) {
            let link = Link::new(&self.relay, &format!("hr{:x}", browser::random_seed()), now);
            (self.connection, self.is_new) =
                (Socket::open(&self.relay.address, self.hear).zip(Some(link)), true);
            if self.connection.is_none() {
                self.give_up(Fault::Silent);
            }
        }
        self.muted.retain(|it| it.1 > now);
        topics.retain(|topic| self.muted.iter().all(|it| it.0 != *topic));
        let Some((_, link)) = &mut self.connection else { return };
        link.listen_to(topics);
        match link.keep_alive(now) {
            Ok(()) => self.send(Vec::new()),
            Err(fault) => self.give_up(fault),
        }
    }

    /// Each message, with its topic.
    pub fn take(&mut self, heard: Heard) -> Vec<(String, Vec<u8>)> {
        let messages = match (heard, &mut self.connection) {
            (Heard::Bytes(bytes), Some((_, link))) => link.hear(&bytes, millis_since_1970()),
            (Heard::Closed, _) => Err(Fault::Silent),
            _ => Ok(Vec::new()),
        };
        if self.is_open() {
            (self.fault, self.wait) = (None, 0);
        }
        messages.unwrap_or_else(|fault| {
            self.give_up(fault);
            Vec::new()
        })
    }

    pub fn send(&mut self, posts: Vec<Post>) {
        let Some((socket, link)) = self.connection.as_mut().filter(|it| it.0.is_open()) else {
            return;
        };
        posts.into_iter().for_each(|it| link.send(it));
        Some(link.take_output()).filter(|it| !it.is_empty()).inspect(|it| socket.send(it));
    }
}

impl Drop for Line {
    fn drop(&mut self) {
        self.connection.iter_mut().for_each(|it| it.1.take_leave());
        self.send(Vec::new());
    }
}
