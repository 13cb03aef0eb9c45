//! Older journal entries, sealed into compressed chunks that are written once and never again.

use crate::campaign::journal::Entry;
use crate::text::tree;
use base64::Engine;
use base64::engine::general_purpose::STANDARD;

pub const ENTRIES_PER_CHUNK: usize = 40;
/// A chunk of no entries. It takes a trimmed one's place, so that the others keep their numbers.
pub const TRIMMED: &str = "i44FAA==";
pub const DAMAGED: &str = "Some entries here are damaged and cannot be shown.";
const MOST_INFLATED_BYTES: usize = 16 << 20;

/// As base64.
pub(super) fn deflated(text: &str) -> String {
    deflated_at(6, text)
}

/// From 1, the quickest, to 10.
pub(super) fn deflated_at(level: u8, text: &str) -> String {
    STANDARD.encode(miniz_oxide::deflate::compress_to_vec(text.as_bytes(), level))
}

pub(super) fn inflated(packed: &str) -> Option<String> {
    let packed = STANDARD.decode(packed).ok()?;
    String::from_utf8(
        miniz_oxide::inflate::decompress_to_vec_with_limit(&packed, MOST_INFLATED_BYTES).ok()?,
    )
    .ok()
}

pub fn seal(entries: &[Entry]) -> String {
    deflated(&format!("{{\"journal\":{}}}", tree::write(&entries)))
}

/// `None` if the chunk is damaged.
pub fn unseal(chunk: &str) -> Option<Vec<Entry>> {
    let json: serde_json::Value = serde_json::from_str(&inflated(chunk)?).ok()?;
    match json.is_array() {
        true => super::format_1::entries(&json).ok(),
        false => tree::read(&json["journal"]).ok(),
    }
}
