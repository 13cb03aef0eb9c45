//! What is typed into the dice tray: notation, and words that say what the roll is for.
//! Damage and formulas take no such words, since a misspelled "slashing" must not pass for one.

use super::notation::{EDGES, KEEPS};
use super::{Dice, Misread};

/// Notation, and words that ask for a different roll, which a comment would silently leave out.
const NO_COMMENT: &str = "d w x ro min max plus minus times half halved double doubled twice crit \
                          critical keep drop highest lowest best worst reroll explode exploding";
const OPERATORS: [char; 7] = ['+', '-', '−', '–', '*', '×', '/'];

/// The notation, with a space for each character of the comment, and the comment's words.
fn without_comment(typed: &str) -> (String, Vec<&str>) {
    let (mut notation, mut comment) = (String::new(), Vec::new());
    let (mut follows_hash, mut follows_target) = (false, false);
    for piece in typed.split_inclusive(char::is_whitespace) {
        let word = piece.trim_matches(|it: char| !it.is_alphanumeric()).to_ascii_lowercase();
        let letters = word.trim_end_matches(|it: char| it.is_ascii_digit());
        let is_target = matches!(letters, "dc" | "ac" | "vs");
        let is_word = !word.is_empty()
            && !piece.contains(|it: char| it.is_ascii_digit())
            && !NO_COMMENT.split(' ').chain(EDGES).chain(KEEPS).any(|it| it == word);
        let is_term = notation.trim_end().ends_with(OPERATORS)
            || piece.starts_with(OPERATORS)
            || piece.contains(['+', '[', ']'])
            || notation.rfind('[') > notation.rfind(']');
        follows_hash |= piece.starts_with('#');
        let is_number = is_target || (follows_target && letters.is_empty());
        if follows_hash || ((is_word || is_number) && !is_term) {
            comment.extend(Some(piece.trim().trim_matches(['#', ':'])).filter(|it| !it.is_empty()));
            notation.extend(piece.chars().map(|_| ' '));
        } else {
            notation += &piece.replace(", ", "  ");
        }
        follows_target = is_target;
    }
    (notation, comment)
}

/// "1d20+4 perception" as dice and a comment.
pub fn read(typed: &str) -> Result<(Dice, String), Misread> {
    let (notation, comment) = without_comment(typed);
    Ok((Dice::read(&notation)?, comment.join(" ")))
}

/// With one more die of this size, which goes before any "adv" or comment at the end.
pub fn with_one_more(typed: &str, sides: i32) -> String {
    let notation = without_comment(typed).0.to_ascii_lowercase();
    let notation = notation.trim_end();
    let sum = EDGES.iter().filter_map(|edge| notation.strip_suffix(edge)).min_by_key(|it| it.len());
    let length = sum.unwrap_or(notation).trim_end().chars().count();
    let end = typed.char_indices().nth(length).map_or(typed.len(), |(at, _)| at);
    let ((sum, rest), die) = (typed.split_at(end), format!("d{sides}"));
    if sum.is_empty() {
        return format!("1{die} {rest}").trim_end().into();
    }
    let (before, last) = sum.split_at(sum.rfind('+').map_or(0, |plus| plus + 1));
    let count = last.trim().strip_suffix(&die).and_then(|count| count.parse::<u16>().ok());
    let counted_up = count.map(|count| format!("{before}{}{die}{rest}", i32::from(count) + 1));
    let plus = if sum.ends_with(OPERATORS) { "" } else { "+" };
    counted_up.filter(|it| read(it).is_ok()).unwrap_or_else(|| format!("{sum}{plus}1{die}{rest}"))
}
