//! Where the relay is, and the link that gives a device its seat.

use super::sealing::{ALPHABET, Secret};
use crate::exchange::share::link;
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::decompress_to_vec_zlib_with_limit;
use qrcodegen::{QrCode, QrCodeEcc, QrSegment};
use serde::{Deserialize, Serialize};

/// Of an address, a name or a password, in characters.
pub const LONGEST: usize = 200;
const FORMAT: u8 = 1;

/// An MQTT broker that takes WebSockets.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Relay {
    pub address: String,
    pub name: String,
    pub password: String,
}

impl Relay {
    /// As a browser takes it, or else what is wrong. Without a scheme it gets the page's own kind.
    pub fn address(typed: &str, is_page_secure: bool) -> Result<String, String> {
        let typed: String = typed.split_whitespace().collect();
        let usual = if is_page_secure { "wss" } else { "ws" };
        let (scheme, rest) = typed.split_once("://").unwrap_or((usual, &typed));
        let scheme = match &*scheme.to_ascii_lowercase() {
            "ws" | "http" => "ws",
            "wss" | "https" => "wss",
            _ => {
                return Err(
                    "must be the broker's WebSocket address, which begins with ws:// or wss://"
                        .into(),
                );
            }
        };
        let address = format!("{scheme}://{rest}");
        match () {
            _ if rest.is_empty() => Err("cannot be empty".into()),
            _ if address.len() > LONGEST => Err(format!("takes {LONGEST} characters at most")),
            _ if rest.contains(['#', '@']) => {
                Err("cannot have # or @: a name and a password have their own boxes".into())
            }
            _ if scheme == "ws" && is_page_secure && !is_local(&address) => {
                Err("must begin with wss://, since this page came by https".into())
            }
            _ => Ok(address),
        }
    }
}

/// Whether an address leads only to the device that it is opened on.
pub fn is_local(address: &str) -> bool {
    let rest = address.split_once("://").map_or("", |it| it.1);
    let host = rest.split([':', '/']).next().unwrap_or_default();
    host.eq_ignore_ascii_case("localhost") || host.starts_with("127.") || rest.starts_with("[::1]")
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Invitation {
    pub relay: Relay,
    pub secret: Secret,
}

impl Invitation {
    /// By zlib for its checksum, which finds a link that was cut short.
    fn code(&self) -> String {
        let Relay { address, name, password } = &self.relay;
        let relay = format!("{address}\n{name}\n{password}").into_bytes();
        base32::encode(
            ALPHABET,
            &compress_to_vec_zlib(&[vec![FORMAT], self.secret.to_bytes(), relay].concat(), 9),
        )
    }

    /// The secret is in the fragment, which a browser sends to no server.
    pub fn link(&self, site: &str) -> String {
        format!("{site}#/join?code={}", self.code())
    }

    pub fn qr_code(&self, site: &str) -> Option<QrCode> {
        let start = QrSegment::make_bytes(format!("{site}#/join?code=").as_bytes());
        QrCode::encode_segments(
            &[start, QrSegment::make_alphanumeric(&self.code())],
            QrCodeEcc::Low,
        )
        .ok()
    }

    /// A link or its code, however a chat app has wrapped it.
    pub fn read(pasted: &str) -> Result<Self, &'static str> {
        const DAMAGED: &str =
            "That invitation is cut short or altered. Ask your DM to show it again.";
        let packed = base32::decode(ALPHABET, &link::extract(pasted)).ok_or(DAMAGED)?;
        let bytes =
            decompress_to_vec_zlib_with_limit(&packed, 16 * LONGEST).map_err(|_| DAMAGED)?;
        let [FORMAT, bytes @ ..] = &bytes[..] else {
            return Err("That invitation is from a newer Houserules. Reload to update this one.");
        };
        let (secret, relay) = bytes.split_first_chunk().ok_or(DAMAGED)?;
        let mut lines =
            str::from_utf8(relay).map_err(|_| DAMAGED)?.splitn(3, '\n').map(String::from);
        let [address, name, password] = std::array::from_fn(|_| lines.next().unwrap_or_default());
        Ok(Self { relay: Relay { address, name, password }, secret: Secret::from_bytes(secret) })
    }
}
