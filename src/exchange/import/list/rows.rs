//! A pasted text as rows and cells, without what a spreadsheet or a note-taking app wraps them in.

use super::MOST_LINES;

const SEPARATORS: [char; 5] = [',', ';', '\t', '\n', '\r'];
const DASHES: [char; 3] = ['-', '−', '–'];

/// How far a quoted cell reaches, if the text begins with one.
fn quoted_length(text: &str) -> Option<usize> {
    let mut rest = text.strip_prefix('"')?;
    loop {
        rest = rest.split_once('"')?.1;
        match rest.strip_prefix('"') {
            Some(after_doubled) => rest = after_doubled,
            None => break,
        }
    }
    let after = rest.trim_start_matches(' ');
    (after.is_empty() || after.starts_with(SEPARATORS)).then_some(text.len() - rest.len())
}

/// Splits at each of `marks` that is not in a quoted cell. An inch mark opens none.
fn split<'a>(text: &'a str, marks: &[char]) -> Vec<&'a str> {
    let (mut pieces, mut start, mut at) = (Vec::new(), 0, 0);
    loop {
        at = text.len() - text[at..].trim_start_matches(' ').len();
        at += quoted_length(&text[at..]).unwrap_or(0);
        let ends_a_cell = |it| SEPARATORS.contains(&it) || marks.contains(&it);
        let Some(length) = text[at..].find(ends_a_cell) else { break };
        at += length + 1;
        if text[..at].ends_with(marks) {
            pieces.push(&text[start..at - 1]);
            start = at;
        }
    }
    pieces.push(&text[start..]);
    pieces
}

/// On one line, with single spaces.
pub fn unquoted(cell: &str) -> String {
    let cell = cell.split_whitespace().collect::<Vec<_>>().join(" ");
    match quoted_length(&cell) == Some(cell.len()) {
        true => cell[1..cell.len() - 1].trim().replace("\"\"", "\""),
        false => cell,
    }
}

pub fn cells(row: &str, separator: char) -> Vec<String> {
    split(row, &[separator]).into_iter().map(unquoted).collect()
}

/// Takes out each pair of `mark` that hugs some words, as Markdown has it. "2*3" has none.
fn without_pairs(row: &str, mark: &str) -> String {
    let (mut plain, mut rest) = (String::new(), row);
    while let Some((before, after)) = rest.split_once(mark) {
        plain += before;
        let hugs = |inner: &str| !inner.is_empty() && inner.trim() == inner;
        match after.split_once(mark) {
            Some((inner, outer)) if hugs(inner) && !plain.ends_with(char::is_alphanumeric) => {
                plain += inner;
                rest = outer;
            }
            _ => {
                plain += mark;
                rest = after;
            }
        }
    }
    plain + rest
}

fn without_links(row: &str) -> Option<String> {
    let (before, after) = row.split_once("](")?;
    let ((before, words), after) = (before.rsplit_once('[')?, after.split_once(')')?.1);
    let row = format!("{before}{words}{after}");
    without_links(&row).or(Some(row))
}

fn without_markdown(row: &str) -> String {
    let row = without_links(row).unwrap_or_else(|| row.into()).replace('\u{a0}', " ");
    let row = ["**", "__", "*", "_", "`"].iter().fold(row, |row, mark| without_pairs(&row, mark));
    let framed = row.trim().strip_prefix('|').and_then(|it| it.strip_suffix('|'));
    framed.map_or(row.clone(), String::from)
}

/// As in "-5 gp".
pub fn is_negative(text: &str) -> bool {
    text.strip_prefix(DASHES).is_some_and(|it| it.starts_with(|it: char| it.is_ascii_digit()))
}

/// Those that list something, up to one more than a list may have.
pub fn of(text: &str) -> Vec<String> {
    let is_a_heading = |row: &str| {
        row.ends_with(':') || (row.starts_with('#') && row.trim_start_matches('#').starts_with(' '))
    };
    let mut rows: Vec<String> = split(text.trim_start_matches('\u{feff}'), &['\n', '\r'])
        .into_iter()
        .filter(|row| row.contains(char::is_alphanumeric) && !row.starts_with("```"))
        .map(without_markdown)
        .filter(|row| !is_a_heading(row.trim()))
        .take(MOST_LINES + 1)
        .collect();
    // Beside "-Torch", the dash of "-5 gp" is a bullet too.
    let is_bullet = |row: &String| {
        row.trim_start().strip_prefix(DASHES).is_some_and(|it| it.starts_with(char::is_alphabetic))
    };
    if rows.iter().any(is_bullet) {
        for row in &mut rows {
            *row = row.trim_start().strip_prefix(DASHES).unwrap_or(row).into();
        }
    }
    rows
}
