//! Stat blocks in Markdown: Homebrewery's, Obsidian's, and any in the usual layout.

use super::plain::{self, joined, printed};
use super::{Found, Piece, monsters};
use crate::dice::Dice;
use crate::exchange::import::members;
use crate::exchange::import::stat_block::printing::RULE;
use crate::exchange::import::stat_block::scan::{after, before};
use crate::exchange::import::stat_block::{Entry, layout, tidy};
use crate::game::language::Takes;
use pulldown_cmark::{CodeBlockKind, Event, HeadingLevel, Options, Parser, Tag, TagEnd};
use serde_json::Value;
use yaml_rust2::{Yaml, YamlLoader};

/// Of one block of YAML. Real ones have under 20 kB.
const LONGEST_BLOCK: usize = 100_000;
const DEEPEST: u8 = 8;
const BREAKS: [&str; 6] = ["</p", "<br", "</li", "</tr", "</h", "</div"];

pub fn is_likely(text: &str) -> bool {
    ["**", "```", "{{", "](", "\n#", "\r#"].iter().any(|it| text.contains(it))
        || text.starts_with(['#', '-'])
}

/// The words of a field that may have Markdown or HTML in it, with a line for each paragraph.
pub fn inline(text: &str) -> String {
    let line = |line: &str| {
        let (mut words, line) = (String::new(), format!("\u{200b}{line}"));
        // With something before it, no line is taken for a list or for a block of HTML.
        for event in Parser::new_ext(&line, Options::ENABLE_WIKILINKS) {
            match event {
                Event::Text(it) => words += &it,
                Event::Code(it) => words += &shown(&it),
                Event::InlineHtml(tag) if BREAKS.iter().any(|it| tag.starts_with(it)) => {
                    words.push('\n')
                }
                _ => {}
            }
        }
        words
    };
    let is_marked = text.contains(['[', '<', '&', '`']);
    tidy::paragraphs(&if is_marked { joined(text.lines().map(line), "\n") } else { text.into() })
}

fn as_json(yaml: &Yaml, depth: u8) -> Value {
    let Some(below) = depth.checked_sub(1) else { return Value::Null };
    match yaml {
        Yaml::String(text) | Yaml::Real(text) => text.as_str().into(),
        Yaml::Integer(number) => (*number).into(),
        Yaml::Boolean(flag) => (*flag).into(),
        Yaml::Array(all) => all.iter().map(|it| as_json(it, below)).collect(),
        Yaml::Hash(all) => {
            let named = |(key, it): (&Yaml, _)| Some((key.as_str()?.into(), as_json(it, below)));
            Value::Object(all.iter().filter_map(named).collect())
        }
        _ => Value::Null,
    }
}

/// An alias can stand for far more than it takes to write, and no stat block has one.
fn load(text: &str) -> Result<Value, String> {
    let mut parser = yaml_rust2::parser::Parser::new_from_str(text);
    let mut depth = 0;
    loop {
        use yaml_rust2::Event::{
            Alias, MappingEnd, MappingStart, SequenceEnd, SequenceStart, StreamEnd,
        };
        match parser.next_token().map_err(|error| format!("Its YAML is not sound: {error}."))?.0 {
            StreamEnd => break,
            MappingStart(..) | SequenceStart(..) if depth < DEEPEST => depth += 1,
            MappingEnd | SequenceEnd => depth -= 1,
            Alias(_) | MappingStart(..) | SequenceStart(..) => {
                return Err("Its YAML has an alias, or is nested too deeply.".into());
            }
            _ => {}
        }
    }
    let all = YamlLoader::load_from_str(text)
        .map_err(|error| format!("Its YAML is not sound: {error}."))?;
    Ok(all.first().map(|it| as_json(it, DEEPEST)).unwrap_or_default())
}

/// Fantasy Statblocks takes `[[Poisoned]]` for a link, where YAML would see a list.
fn without_links(yaml: &str) -> String {
    let unlinked = |part: &str| match part.split_once("]]") {
        Some((link, rest)) if !link.contains([',', '"', '[', '\n']) => {
            format!("{}{rest}", link.rsplit('|').next().unwrap_or(link))
        }
        _ => format!("[[{part}"),
    };
    let yaml = yaml.replace("![[", "[[");
    let mut parts = yaml.split("[[");
    parts.next().map(String::from).into_iter().chain(parts.map(unlinked)).collect()
}

/// What Obsidian's dice roller shows for `dice: 2d4 + 2|avg`. An attack's bonus follows in words.
fn shown(code: &str) -> String {
    let Some(roll) = code.strip_prefix("dice:") else { return code.into() };
    match (after(roll, "text("), Dice::read(before(roll, "|"))) {
        (Some(text), _) => before(text, ")").into(),
        (_, Ok(dice)) if roll.contains("|avg") => (dice.average() as i64).to_string(),
        _ if roll.contains("d20") => String::new(),
        _ => before(roll, "|").into(),
    }
}

fn fantasy_statblock(yaml: &str) -> Found {
    let named =
        yaml.lines().find_map(|it| it.strip_prefix("name:")).unwrap_or_default().trim().to_string();
    let json = match Some(yaml)
        .filter(|it| it.len() <= LONGEST_BLOCK)
        .ok_or("It is longer than 100 kB.".into())
        .and_then(|it| load(&without_links(it)))
    {
        Ok(json) => json,
        Err(cause) => return Found::LeftOut(named, cause),
    };
    if let Some(other) = ["monster", "creature", "extends"].iter().find_map(|it| json.get(it)) {
        return Found::LeftOut(
            named,
            format!("It stands for “{}”, whose numbers are not in it.", printed(other)),
        );
    }
    let mut parts = plain::parts(&json);
    let line = |it: &Value| match it.as_object().and_then(|it| it.iter().next()) {
        Some((heading, spells)) => format!("{heading}: {}", printed(spells)),
        None => printed(it),
    };
    let spells = joined(members(&json["spells"]).into_iter().map(line), "\n");
    parts
        .entries
        .extend((!spells.is_empty()).then(|| Entry::new(Takes::Trait, "Spellcasting", &spells)));
    Found::Monster(parts.into())
}

/// Homebrewery's blocks nest, and a monster ends with its own. Obsidian's infobox only repeats.
fn without_braces(text: &str) -> String {
    let (mut open, mut lines, mut in_an_infobox) = (Vec::new(), Vec::new(), false);
    for line in text.lines() {
        let bare = line.trim();
        in_an_infobox = bare.starts_with('>') && (in_an_infobox || bare.contains("[!infobox"));
        lines.push(match bare {
            _ if in_an_infobox => String::new(),
            "}}" if open.pop() == Some(true) => format!("\n# {}\n", layout::END),
            "}}" | ":" | "::" => String::new(),
            _ if bare.starts_with("{{") && !bare.contains("}}") => {
                open.push(bare.contains("monster"));
                String::new()
            }
            _ if bare.starts_with(RULE) => format!("\n```rule\n{bare}\n```"),
            _ => bare
                .strip_prefix("{{")
                .map_or(line, |it| it.split_once(' ').map_or("", |it| it.1))
                .replace("}}", ""),
        });
    }
    lines.join("\n")
}

/// A document's text, and the YAML of its stat blocks.
#[derive(Default)]
struct Document {
    /// What is outside quotes, and what is inside: an older Homebrewery monster is a quote.
    streams: [String; 2],
    yaml: Vec<String>,
}

impl Document {
    fn read(&mut self, markdown: &str, depth: u8) {
        let (mut quotes, mut fence, mut is_hidden) = (0, None, false);
        let mut last_quote = 0;
        let options = Options::ENABLE_WIKILINKS | Options::ENABLE_YAML_STYLE_METADATA_BLOCKS;
        for (event, place) in Parser::new_ext(markdown, options).into_offset_iter() {
            let text = &mut self.streams[usize::from(quotes > 0)];
            match (event, &mut fence) {
                (Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(kind))), _) => {
                    fence = Some((kind.to_string(), String::new()))
                }
                (Event::Start(Tag::MetadataBlock(_)), _) if place.start == 0 => {
                    fence = Some(("properties".into(), String::new()))
                }
                (Event::Text(it), Some((_, inner))) => *inner += &it,
                (Event::End(TagEnd::CodeBlock | TagEnd::MetadataBlock(_)), Some(_)) => {
                    match fence.take().unwrap_or_default() {
                        (kind, inner)
                            if kind == "statblock"
                                || kind == "properties" && inner.contains("stats:") =>
                        {
                            self.yaml.push(inner)
                        }
                        (kind, inner) if kind == "rule" => *text += &inner,
                        (kind, inner) if kind != "properties" && depth > 0 => {
                            self.read(&inner.replacen("title: ", "# ", 1), depth - 1);
                            self.streams[0] += &format!("{}\n", layout::END);
                        }
                        _ => {}
                    }
                }
                (Event::Start(Tag::BlockQuote(_)), _) => {
                    // A stat block goes on in the next column, but not in a sidebar or after prose.
                    let is_headed =
                        markdown[place].trim_start_matches(['>', ' ', '\n']).starts_with('#');
                    if quotes == 0 && (is_headed || self.streams[0][last_quote..].contains(". ")) {
                        self.streams[1] += &format!("{}\n", layout::END);
                    }
                    quotes += 1
                }
                (Event::End(TagEnd::BlockQuote(_)), _) => {
                    (quotes, last_quote) = (quotes - 1, self.streams[0].len())
                }
                (Event::Start(Tag::Image { .. }), _) => is_hidden = true,
                (Event::End(TagEnd::Image), _) => is_hidden = false,
                (Event::Start(Tag::Heading { level, .. }), _)
                    if level <= HeadingLevel::H2 && markdown[place].starts_with('#') =>
                {
                    *text += &format!("{}\n", layout::END)
                }
                (Event::Start(Tag::Item), _) => *text += "• ",
                (Event::Start(Tag::Strong) | Event::End(TagEnd::Strong), _) => *text += "**",
                (Event::Code(it), _) => *text += &shown(&it),
                (Event::Text(it) | Event::Html(it), _) if !is_hidden => *text += &it,
                (Event::InlineHtml(tag), _) if BREAKS.iter().any(|it| tag.starts_with(it)) => {
                    text.push('\n')
                }
                (
                    Event::SoftBreak
                    | Event::HardBreak
                    | Event::End(TagEnd::Paragraph | TagEnd::Heading(_) | TagEnd::Item),
                    _,
                ) => text.push('\n'),
                _ => {}
            }
        }
    }
}

pub fn pieces<'a>(text: &str) -> Vec<Piece<'a>> {
    let mut document = Document::default();
    document.read(&without_braces(&text.replace("\r\n", "\n").replace('\r', "\n")), 2);
    let mut all = monsters(document.streams.iter().flat_map(|it| layout::cut(it)).collect());
    all.extend(
        document
            .yaml
            .into_iter()
            .map(|it| Box::new(move || (String::new(), vec![fantasy_statblock(&it)])) as Piece),
    );
    all
}
