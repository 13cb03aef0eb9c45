//! Takes out what a PDF, a web page or Markdown leaves in copied text.

use super::printing::RULE;
use super::scan::{before, is_digit};

pub struct Line {
    pub text: String,
    /// What it begins with in bold.
    pub bold: Option<String>,
    /// It begins with a bullet.
    pub is_listed: bool,
}

fn plain(line: &str) -> String {
    let (mut text, mut in_tag) = (String::new(), false);
    let line = line.replace("&nbsp;", " ").replace("::", " ");
    let has_tags = line.contains('<') && line.contains('>');
    for letter in line.chars() {
        match letter {
            '<' if has_tags => in_tag = true,
            '>' if in_tag => in_tag = false,
            _ if in_tag => {}
            'ﬀ'..='ﬄ' => {
                text += ["ff", "fi", "fl", "ffi", "ffl"][letter as usize - 'ﬀ' as usize]
            }
            '−' | '\u{2010}'..='\u{2013}' => text.push('-'),
            // In "1d4 — 1" it is a minus.
            '—' if text.trim_end().ends_with(is_digit) && text.rfind('(') > text.rfind(')') => {
                text.push('-')
            }
            '’' | '‘' => text.push('\''),
            '*' | '_' | '\u{ad}' | '\u{200b}' | '\u{feff}' => {}
            _ if letter == '|' || letter.is_control() => text.push(' '),
            _ => text.push(letter),
        }
    }
    if line.trim_end().ends_with('\u{ad}') {
        text = format!("{}-", text.trim_end());
    }
    let is_mark = |word: &&str| word.chars().all(|it| ">#-•:}".contains(it));
    let words: Vec<&str> = text.split_whitespace().skip_while(is_mark).collect();
    words.join(" ").trim_start_matches(['>', '#', ' ']).into()
}

/// Without empty ones, and with each word or bracket that a line break split made whole.
pub fn lines(text: &str) -> Vec<Line> {
    let (mut all, mut is_open) = (Vec::<Line>::new(), false);
    for raw in text.split(['\n', '\r', '\u{2028}']) {
        if raw.trim().strip_prefix(RULE).is_some_and(|it| it.starts_with('{')) {
            all.push(Line { text: raw.trim().into(), bold: None, is_listed: false });
            continue;
        }
        let text = plain(raw);
        if text.is_empty() || text.starts_with("{{") || text.starts_with(['\\', '`']) {
            continue;
        }
        let closes = is_open && text.contains(')');
        is_open = text.rfind('(') > text.rfind(')');
        let is_split = |last: &str| {
            last.strip_suffix('-').is_some_and(|it| it.ends_with(char::is_alphanumeric))
        };
        match all.last_mut() {
            Some(Line { text: last, .. }) if is_split(last) => {
                // "30-foot" keeps its hyphen.
                if text.starts_with(char::is_lowercase)
                    && !last[..last.len() - 1].ends_with(is_digit)
                {
                    last.pop();
                }
                *last += &text;
            }
            Some(last) if closes => last.text += &format!(" {text}"),
            _ => {
                let bold = raw.trim_start_matches(['>', ' ']).strip_prefix("**");
                let bold = bold.map(|it| plain(before(it.trim_start_matches('*'), "**")));
                let is_listed = ["•", "- ", "* "].iter().any(|it| raw.trim_start().starts_with(it));
                all.push(Line { text, bold, is_listed });
            }
        }
    }
    all
}

/// With a line for each paragraph.
pub fn paragraphs(text: &str) -> String {
    Vec::from_iter(text.lines().map(plain).filter(|it| !it.is_empty())).join("\n")
}
