//! Older journal entries, sealed into compressed chunks that are written once and never again.

use crate::campaign::journal::Entry;
use base64::{Engine, engine::general_purpose::STANDARD};

pub const ENTRIES_PER_CHUNK: usize = 40;
const MOST_INFLATED_BYTES: usize = 16 << 20;

pub fn seal(entries: &[Entry]) -> String {
    let json = serde_json::to_string(entries).unwrap_or_default();
    STANDARD.encode(miniz_oxide::deflate::compress_to_vec(json.as_bytes(), 6))
}

/// `None` if the chunk is damaged.
pub fn unseal(chunk: &str) -> Option<Vec<Entry>> {
    let packed = STANDARD.decode(chunk).ok()?;
    let json =
        miniz_oxide::inflate::decompress_to_vec_with_limit(&packed, MOST_INFLATED_BYTES).ok()?;
    super::tree::read(&serde_json::from_str(str::from_utf8(&json).ok()?).ok()?).ok()
}
