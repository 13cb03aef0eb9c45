//! Numbers as people type them: with spaces, a decimal comma, thousands separators or a plus sign.

use crate::text::words;

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum Unreadable {
    #[error("needs a number")]
    Empty,
    #[error("must be a number")]
    NotANumber,
    #[error("has a space between its digits: type one number")]
    Spaced,
    #[error("must be a whole number")]
    NotWhole,
    #[error("takes {0} decimals at most")]
    TooPrecise(u32),
    #[error("is too large")]
    TooLarge,
    #[error("could mean {whole} or {fraction}: type one of those")]
    Ambiguous { whole: String, fraction: String },
    #[error("must be from {least} to {most}")]
    OutOfRange { least: String, most: String },
}

const MOST_DIGITS: usize = 12;

/// Reads `text` as a count of `10^-places`.
///
/// ```
/// assert_eq!(houserules::text::typed::number(" 1,5 ", 3), Ok(1500));
/// assert_eq!(houserules::text::typed::number("1,200", 0), Ok(1200));
/// ```
pub fn number(text: &str, places: u32) -> Result<i64, Unreadable> {
    let text = without_spaces(text)?;
    if text.is_empty() {
        return Err(Unreadable::Empty);
    }
    let (sign, unsigned) = match text.strip_prefix(['-', '−', '–']) {
        Some(rest) => (-1, rest),
        None => (1, text.strip_prefix('+').unwrap_or(&text)),
    };
    let (whole, fraction) = split_at_decimal_mark(unsigned, places)?;
    let all_digits = whole.bytes().chain(fraction.bytes()).all(|byte| byte.is_ascii_digit());
    if !all_digits || whole.len() + fraction.len() == 0 {
        return Err(Unreadable::NotANumber);
    }
    if whole.trim_start_matches('0').len() > MOST_DIGITS {
        return Err(Unreadable::TooLarge);
    }
    let fraction = fraction.trim_end_matches('0');
    let Some(missing_places) = places.checked_sub(fraction.len() as u32) else {
        return Err(if places == 0 {
            Unreadable::NotWhole
        } else {
            Unreadable::TooPrecise(places)
        });
    };
    let digits = whole.bytes().chain(fraction.bytes());
    let value = digits.fold(0, |value, digit| value * 10 + i64::from(digit - b'0'));
    Ok(sign * value * 10_i64.pow(missing_places))
}

/// Between digits, a space can only set off thousands: "1 2" is a slip, and not 12.
fn without_spaces(text: &str) -> Result<String, Unreadable> {
    let mut joined = String::new();
    for piece in text.split(|c: char| c.is_whitespace() || c == '\u{feff}') {
        let digits = piece.bytes().take_while(u8::is_ascii_digit).count();
        if joined.ends_with(|c: char| c.is_ascii_digit()) && !matches!(digits, 0 | 3) {
            let has_words = text.contains(char::is_alphabetic);
            return Err(if has_words { Unreadable::NotANumber } else { Unreadable::Spaced });
        }
        joined += piece;
    }
    Ok(joined)
}

pub fn whole_between(text: &str, least: i32, most: i32) -> Result<i32, Unreadable> {
    between(text, 0, least, most).map(|value| value as i32)
}

/// As `number`, within bounds that are whole numbers.
pub fn between(text: &str, places: u32, least: i32, most: i32) -> Result<i64, Unreadable> {
    let scaled = |bound: i32| i64::from(bound) * 10_i64.pow(places);
    match number(text, places) {
        Ok(value) if (scaled(least)..=scaled(most)).contains(&value) => Ok(value),
        Ok(_) | Err(Unreadable::TooLarge) => {
            Err(Unreadable::OutOfRange { least: words::whole(least), most: words::whole(most) })
        }
        Err(other) => Err(other),
    }
}

/// The whole part, without its thousands separators, and the fraction.
fn split_at_decimal_mark(text: &str, places: u32) -> Result<(String, &str), Unreadable> {
    let Some(last_mark) = text.rfind(['.', ',']) else {
        return Ok((text.into(), ""));
    };
    let (before, after) = (&text[..last_mark], &text[last_mark + 1..]);
    let (mark, other_mark) =
        if text[last_mark..].starts_with('.') { ('.', ',') } else { (',', '.') };
    if before.contains(mark) {
        return ungrouped(text, mark).map(|whole| (whole, "")).ok_or(Unreadable::NotANumber);
    }
    if before.contains(other_mark) {
        let whole = ungrouped(before, other_mark).ok_or(Unreadable::NotANumber)?;
        return Ok((whole, after));
    }
    // One mark with three digits after it may be either kind. What the field can hold decides.
    match (ungrouped(text, mark), mark, places) {
        (None, ..) | (_, '.', 3..) => Ok((before.into(), after)),
        (Some(whole), _, 0) | (Some(whole), ',', 1..=2) => Ok((whole, "")),
        (Some(whole), ..) => {
            let fraction = format!("{before}.{}", after.trim_end_matches('0'));
            Err(Unreadable::Ambiguous { whole, fraction: fraction.trim_end_matches('.').into() })
        }
    }
}

/// `text` without `mark`, if the mark stands between groups of three digits.
fn ungrouped(text: &str, mark: char) -> Option<String> {
    let mut groups = text.split(mark);
    let first = groups.next()?;
    let digits = |group: &str| group.bytes().all(|byte| byte.is_ascii_digit());
    let leads = (1..=3).contains(&first.len()) && digits(first) && !first.starts_with('0');
    (leads && groups.all(|group| group.len() == 3 && digits(group))).then(|| text.replace(mark, ""))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_of_writing_a_number_reads_the_same() {
        for text in ["1234.5", "1234,5", " +1 234,50 ", "1,234.5", "1.234,5", "\u{feff}1234.5\r\n"]
        {
            assert_eq!(number(text, 3), Ok(1_234_500), "{text}");
        }
        assert_eq!(number("0,075", 3), Ok(75));
        assert_eq!(number(".5", 1), Ok(5));
        assert_eq!(number("−3", 0), Ok(-3));
        assert_eq!(number("1.000.000", 0), Ok(1_000_000));
    }

    #[test]
    fn three_digits_after_a_mark_are_read_by_what_the_field_can_hold() {
        assert_eq!(number("1,200", 2), Ok(120_000));
        assert_eq!(number("1.200", 0), Ok(1200));
        assert_eq!(number("1.125", 3), Ok(1125));
        let unsure = number("1,250", 3).unwrap_err().to_string();
        assert_eq!(unsure, "could mean 1250 or 1.25: type one of those");
    }

    #[test]
    fn what_is_no_number_is_named() {
        for text in ["abc", "1e9", "NaN", "1,2,3", "--1", ".", "-", "1.2.3,4", "½", "１２"] {
            assert_eq!(number(text, 2), Err(Unreadable::NotANumber), "{text}");
        }
        assert_eq!(number("  ", 0), Err(Unreadable::Empty));
        assert_eq!(number("1,5", 0), Err(Unreadable::NotWhole));
        assert_eq!(number("0.0001", 3), Err(Unreadable::TooPrecise(3)));
        assert_eq!(number(&"9".repeat(40), 4), Err(Unreadable::TooLarge));
    }
}
