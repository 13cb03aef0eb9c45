//! A seat's secret, and the encryption of all that passes through the relay.

use super::{Entropy, Post};
use crate::text::tree;
use chacha20poly1305::aead::{Aead, Payload};
use chacha20poly1305::{ChaCha20Poly1305, KeyInit};
use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::decompress_to_vec_with_limit;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

/// Raise it whenever a message changes its shape. Its place, and the sealing around it, never change.
pub const PROTOCOL: u8 = 1;

const NONCE: usize = 12;
/// Lengths are rounded up to this, so that they tell little of what was said.
const PADDING: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Direction {
    ToTheDm,
    ToTheSeat,
}

impl Direction {
    /// In bytes: as it travels, and once it is unpacked.
    pub const fn limits(self) -> (usize, usize) {
        match self {
            Self::ToTheDm => (2000, 8000),
            Self::ToTheSeat => (256_000, 1_000_000),
        }
    }
}

#[derive(Debug, PartialEq)]
pub enum Unread {
    /// Forged, altered, too large, or sealed for another topic.
    Junk,
    /// It is from whoever has the secret, in this other protocol.
    Unlike(u8),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Secret {
    /// Names its topics, and so is known to the relay.
    pub channel: String,
    pub key: Vec<i32>,
}

impl Secret {
    pub const BYTES: usize = 42;

    pub fn drawn(entropy: Entropy) -> Self {
        let mut bytes = [0; Self::BYTES];
        entropy(&mut bytes);
        Self::from_bytes(&bytes)
    }

    pub fn from_bytes(bytes: &[u8; Self::BYTES]) -> Self {
        let (key, channel) = bytes.split_at(32);
        Self {
            channel: base32::encode(ALPHABET, channel),
            key: key.iter().map(|&it| it.into()).collect(),
        }
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        [self.key().to_vec(), base32::decode(ALPHABET, &self.channel).unwrap_or_default()].concat()
    }

    fn key(&self) -> [u8; 32] {
        std::array::from_fn(|at| self.key.get(at).map_or(0, |&it| it as u8))
    }

    pub fn topic(&self, direction: Direction) -> String {
        let end = if direction == Direction::ToTheDm { "dm" } else { "seat" };
        format!("houserules/{}/{end}", self.channel)
    }

    /// The topic is authenticated too, so nothing can be sent back to whoever said it.
    pub fn seal(&self, direction: Direction, message: &impl Serialize, entropy: Entropy) -> Post {
        self.seal_text(direction, PROTOCOL, &tree::write(message), entropy)
    }

    pub fn seal_text(
        &self,
        direction: Direction,
        protocol: u8,
        json: &str,
        entropy: Entropy,
    ) -> Post {
        let mut plain = [vec![protocol], compress_to_vec(json.as_bytes(), 1)].concat();
        plain.resize(plain.len().next_multiple_of(PADDING), 0);
        let (topic, mut nonce) = (self.topic(direction), [0; NONCE]);
        entropy(&mut nonce);
        let payload = Payload { msg: &plain, aad: topic.as_bytes() };
        let sealed = ChaCha20Poly1305::new(&self.key().into()).encrypt(&nonce.into(), payload);
        let bytes =
            [nonce.to_vec(), sealed.expect("no message is near the cipher's limit")].concat();
        Post { topic, bytes, is_retained: false }
    }

    fn unseal(&self, direction: Direction, bytes: &[u8]) -> Option<Vec<u8>> {
        let (nonce, msg) =
            bytes.split_first_chunk::<NONCE>().filter(|_| bytes.len() <= direction.limits().0)?;
        let topic = self.topic(direction);
        let payload = Payload { msg, aad: topic.as_bytes() };
        ChaCha20Poly1305::new(&self.key().into()).decrypt(&(*nonce).into(), payload).ok()
    }

    pub fn open<T: DeserializeOwned>(
        &self,
        direction: Direction,
        bytes: &[u8],
    ) -> Result<T, Unread> {
        let read = |packed| {
            let json = decompress_to_vec_with_limit(packed, direction.limits().1).ok()?;
            tree::read(&serde_json::from_str(str::from_utf8(&json).ok()?).ok()?).ok()
        };
        match self.unseal(direction, bytes).as_deref() {
            Some([PROTOCOL, packed @ ..]) => read(packed).ok_or(Unread::Junk),
            Some([other, ..]) => Err(Unread::Unlike(*other)),
            _ => Err(Unread::Junk),
        }
    }
}

pub(super) const ALPHABET: base32::Alphabet = base32::Alphabet::Rfc4648 { padding: false };
