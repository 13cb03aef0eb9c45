//! One connection to the relay, in MQTT 3.1.1. Nothing relies on the relay to deliver, so all of it
//! goes at QoS 0, in a clean session.

use super::invitation::Relay;
use super::sealing::Direction;
use super::{HEARTBEAT, Millis, Post, SILENCE};
use bytes::{Buf, BytesMut};
use mqttbytes::v4::{
    self, Connect, ConnectReturnCode, Disconnect, Packet, PingReq, Publish, Subscribe, Unsubscribe,
};
use mqttbytes::{Error, QoS};

/// More than this in a second, on one topic, is a flood.
pub const MOST_MESSAGES: usize = 100;
pub const MOST_BYTES: usize = 4_000_000;
const LARGEST_PACKET: usize = Direction::ToTheSeat.limits().0 + 100;

/// Why a connection has to be given up.
#[derive(Clone, Debug, PartialEq)]
pub enum Fault {
    Silent,
    Garbled,
    /// It did not take the name and the password.
    Refused,
    /// On this topic, where that is known.
    Flood(Option<String>),
}

pub struct Link {
    unread: BytesMut,
    unsent: BytesMut,
    /// What is left of a packet that is too large to keep.
    skipping: usize,
    topics: Vec<String>,
    is_open: bool,
    heard_at: Millis,
    pinged_at: Millis,
    /// When this second began, and the topic of each message and the bytes since.
    second: (Millis, Vec<String>, usize),
}

impl Link {
    pub fn new(relay: &Relay, client: &str, now: Millis) -> Self {
        let (mut connect, mut unsent) = (Connect::new(client), BytesMut::new());
        // A tab in the background may run only once a minute.
        connect.keep_alive = 120;
        if !relay.name.is_empty() {
            connect.set_login(&relay.name, &relay.password);
        }
        _ = connect.write(&mut unsent);
        let (unread, skipping, topics, is_open, second) = Default::default();
        Self { unread, unsent, skipping, topics, is_open, heard_at: now, pinged_at: now, second }
    }

    /// Whether the relay has let it in.
    pub fn is_open(&self) -> bool {
        self.is_open
    }

    /// What is to be written to the socket.
    pub fn take_output(&mut self) -> Vec<u8> {
        self.unsent.split().to_vec()
    }

    pub fn listen_to(&mut self, wanted: Vec<String>) {
        if !self.is_open {
            return;
        }
        for topic in wanted.iter().filter(|it| !self.topics.contains(it)) {
            _ = Subscribe { pkid: 1, ..Subscribe::new(topic, QoS::AtMostOnce) }
                .write(&mut self.unsent);
        }
        for topic in self.topics.iter().filter(|it| !wanted.contains(it)) {
            _ = Unsubscribe { pkid: 1, ..Unsubscribe::new(topic) }.write(&mut self.unsent);
        }
        self.topics = wanted;
    }

    pub fn send(&mut self, Post { topic, bytes, is_retained }: Post) {
        _ = Publish { retain: is_retained, ..Publish::new(topic, QoS::AtMostOnce, bytes) }
            .write(&mut self.unsent);
    }

    pub fn take_leave(&mut self) {
        _ = Disconnect.write(&mut self.unsent);
    }

    /// A socket can look open and be dead, so the relay has to answer now and then.
    pub fn keep_alive(&mut self, now: Millis) -> Result<(), Fault> {
        let is_waiting = !self.is_open || self.pinged_at > self.heard_at;
        if is_waiting && now - self.pinged_at > SILENCE / 2 {
            return Err(Fault::Silent);
        }
        if !is_waiting && now - self.heard_at > HEARTBEAT {
            self.pinged_at = now;
            _ = PingReq.write(&mut self.unsent);
        }
        Ok(())
    }

    fn count(&mut self, topic: &str) -> Result<(), Fault> {
        self.second.1.push(topic.into());
        match self.second.1.iter().filter(|it| *it == topic).count() > MOST_MESSAGES {
            true => Err(Fault::Flood(Some(topic.into()))),
            false => Ok(()),
        }
    }

    /// Takes what the socket has read, and gives each whole message with its topic.
    pub fn hear(&mut self, bytes: &[u8], now: Millis) -> Result<Vec<(String, Vec<u8>)>, Fault> {
        if !(0..1000).contains(&(now - self.second.0)) {
            self.second = (now, Vec::new(), 0);
        }
        (self.heard_at, self.second.2) = (now, self.second.2 + bytes.len());
        if self.second.2 > MOST_BYTES {
            return Err(Fault::Flood(None));
        }
        self.unread.extend_from_slice(bytes);
        let mut messages = Vec::new();
        loop {
            let skipped = self.skipping.min(self.unread.len());
            self.unread.advance(skipped);
            self.skipping -= skipped;
            match v4::read(&mut self.unread, LARGEST_PACKET) {
                Ok(Packet::ConnAck(it)) if it.code == ConnectReturnCode::Success => {
                    self.is_open = true
                }
                Ok(Packet::ConnAck(_)) => return Err(Fault::Refused),
                Ok(Packet::Publish(it)) if self.topics.contains(&it.topic) => {
                    self.count(&it.topic)?;
                    messages.push((it.topic, it.payload.to_vec()));
                }
                Ok(_) => {}
                Err(Error::InsufficientBytes(_)) => return Ok(messages),
                // A byte of type, and then its length at seven bits a byte.
                Err(Error::PayloadSizeLimitExceeded(length)) => {
                    self.skipping = 2 + length.ilog2() as usize / 7 + length
                }
                Err(_) => return Err(Fault::Garbled),
            }
        }
    }
}
