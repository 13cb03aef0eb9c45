//! The journal as the players read it.

use crate::campaign::journal::{Entry, Line, Mention};
use crate::game::Audience;
use std::collections::BTreeMap;

/// An attack roll that was stored before format 3 has its target's AC, and no public form.
fn is_an_old_attack(line: &Line) -> bool {
    line.public.is_none()
        && line.text.ends_with(").")
        && [" hits AC ", " misses AC "].iter().any(|it| line.text.contains(it))
}

pub(super) fn public(part: &[Entry], whole: &[Entry]) -> Vec<Entry> {
    let mentions = part.iter().chain(whole).flat_map(|entry| &entry.mentions);
    let last_names: BTreeMap<u64, &str> =
        mentions.map(|it| (it.item.number(), &*it.name)).collect();
    let shown = |entry: &Entry| {
        let renamed = |text: &str| {
            let mut text = text.to_string();
            for Mention { item, called, .. } in &entry.mentions {
                let name = last_names[&item.number()];
                for words in called.iter().filter(|words| !name.contains(*words)) {
                    text = text.replace(words, name);
                }
            }
            text
        };
        let is_public = |it: &&Line| it.audience == Audience::Everyone && !is_an_old_attack(it);
        let line = |it: &Line| Line {
            text: renamed(it.public.as_ref().unwrap_or(&it.text)),
            audience: Audience::Everyone,
            public: None,
        };
        Entry {
            lines: entry.lines.iter().filter(is_public).map(line).collect(),
            begins: entry.begins,
            highlight: renamed(&entry.highlight),
            ..Entry::new(entry.at, &renamed(&entry.title))
        }
    };
    part.iter().filter(|it| it.audience == Audience::Everyone).map(shown).collect()
}
