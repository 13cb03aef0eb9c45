//! A code as links and QR codes, in several pieces if it is large, and back from what was pasted.

use qrcodegen::{QrCode, QrCodeEcc, QrSegment, Version};

/// The densest that still scans well off a phone's screen.
const DENSEST: u8 = 20;
const MOST_PIECES: usize = 12;

pub fn link(site: &str, code: &str) -> String {
    format!("{site}#/share?code={code}")
}

fn qr(site: &str, code: &str) -> Option<QrCode> {
    let segments =
        [QrSegment::make_bytes(link(site, "").as_bytes()), QrSegment::make_alphanumeric(code)];
    QrCode::encode_segments_advanced(
        &segments,
        QrCodeEcc::Low,
        Version::MIN,
        Version::new(DENSEST),
        None,
        true,
    )
    .ok()
}

/// One QR code, or else as few as it takes. None, if that would be too many to scan.
pub fn qr_codes(site: &str, code: &str) -> Vec<QrCode> {
    // The end of a code is its checksum, which tells its pieces from another code's.
    let tag = &code[code.len().saturating_sub(4)..];
    let in_pieces = |count: usize| {
        let chunks = (1..).zip(code.as_bytes().chunks(code.len().div_ceil(count)));
        let piece = |(number, chunk): (usize, &[u8])| {
            format!("{number}-{count}-{tag}-{}", String::from_utf8_lossy(chunk))
        };
        chunks
            .map(|chunk| qr(site, &if count == 1 { code.into() } else { piece(chunk) }))
            .collect::<Option<Vec<_>>>()
    };
    (1..=MOST_PIECES).find_map(in_pieces).unwrap_or_default()
}

/// The code or the piece in a link or a message, however a chat app has wrapped it.
pub fn extract(pasted: &str) -> String {
    let mut text = pasted.to_ascii_uppercase();
    for noise in ["%0D", "%0A", "%20", "=\r\n", "=\n"] {
        text = text.replace(noise, "");
    }
    text = text.replace("\n>", "").replace("%3D", "=");
    text.retain(|letter| {
        !letter.is_whitespace() && !matches!(letter, '\u{200b}' | '\u{feff}' | '\u{ad}')
    });
    let after = text
        .split_once("CODE=")
        .map_or(text.trim_start_matches(['"', '<', '`', '(']), |(_, after)| after);
    after.chars().take_while(|letter| letter.is_ascii_alphanumeric() || *letter == '-').collect()
}

/// Its number, how many there are, its tag and its share of the code.
fn piece(text: &str) -> Option<(usize, usize, &str, &str)> {
    let [number, count, tag, chunk] = text.split('-').collect::<Vec<_>>()[..] else { return None };
    let (number, count) = (number.parse().ok()?, count.parse().ok()?);
    ((1..=count).contains(&number) && count <= MOST_PIECES).then_some((number, count, tag, chunk))
}

#[derive(Debug, PartialEq)]
pub enum Gathered {
    Complete(String),
    /// The numbers of the pieces still to come.
    Missing(Vec<usize>),
}

/// Adds what was scanned to `kept`, the pieces so far. Pieces of any other code go.
pub fn gather(kept: &mut Vec<String>, scanned: &str) -> Gathered {
    let Some((number, count, tag, _)) = piece(scanned) else {
        return Gathered::Complete(scanned.into());
    };
    kept.retain(|other| {
        piece(other).is_some_and(|other| (other.1, other.2) == (count, tag) && other.0 != number)
    });
    kept.push(scanned.into());
    let chunk =
        |number| kept.iter().filter_map(|it| piece(it)).find(|it| it.0 == number).map(|it| it.3);
    match (1..=count).map(chunk).collect::<Option<String>>() {
        Some(code) => Gathered::Complete(code),
        None => Gathered::Missing((1..=count).filter(|&number| chunk(number).is_none()).collect()),
    }
}
