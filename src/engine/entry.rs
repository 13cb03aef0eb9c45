//! A command's facts as a journal entry.

use super::What;
use super::facts::Fact;
use crate::campaign::inventory::{Inventory, Item};
use crate::campaign::journal::{Entry, Line, Mention};
use crate::content::disguises::known_name;
use crate::engine::World;
use crate::game::{Audience, CreatureId, TextId, include};
use std::rc::Rc;

pub(super) const MOST_LINES: usize = 300;

fn line(fact: &Fact) -> Line {
    let public = fact.public_sentence().filter(|_| fact.audience == Audience::Everyone);
    Line { text: fact.sentence(), audience: fact.audience, public }
}

/// In the order in which things happened.
pub(super) fn lines(facts: &[Fact]) -> Vec<Line> {
    if facts.len() <= MOST_LINES {
        return facts.iter().map(line).collect();
    }
    // The end of a long chain is what decides things, so the middle goes.
    let (start, end) = (&facts[..MOST_LINES / 2], &facts[facts.len() - MOST_LINES / 2..]);
    let text = format!("… {} more lines …", facts.len() - MOST_LINES);
    let gap = Line { text, audience: Audience::Everyone, public: Some("…".into()) };
    start.iter().map(line).chain([gap]).chain(end.iter().map(line)).collect()
}

/// The magic items that `entry` names, among the gear of those `involved` and any that has changed.
pub(super) fn mentions(
    entry: &Entry,
    before: &World,
    after: &World,
    involved: &dyn Fn(CreatureId) -> bool,
) -> Vec<Mention> {
    let mut inventories: Vec<&Rc<Inventory>> = Vec::new();
    for creature in after.creatures() {
        let old = before.character(creature.id).map(|it| &it.inventory);
        if involved(creature.id) || old != Some(&creature.inventory) {
            inventories.extend(old.into_iter().chain([&creature.inventory]));
        }
    }
    if before.stash != after.stash {
        inventories.extend([&before.stash, &after.stash]);
    }
    let is_named = |words: &&String| {
        entry.title.contains(*words) || entry.lines.iter().any(|it| it.text.contains(*words))
    };
    let is_magic = |it: &&Item| !it.magic.key.is_empty() || it.is_individual();
    let mut mentions: Vec<Mention> = Vec::new();
    for item in inventories.into_iter().flat_map(|it| &it.items).filter(is_magic) {
        let id = TextId::of(&format!("{}/{}", item.lot(), item.magic.key));
        let place = mentions.iter().position(|it| it.item == id).unwrap_or_else(|| {
            mentions.push(Mention { item: id, name: known_name(item), called: Vec::new() });
            mentions.len() - 1
        });
        let mention = &mut mentions[place];
        let old_name = std::mem::replace(&mut mention.name, known_name(item));
        let standard = after.magic_item(item).map(|it| &it.activity.name);
        let named = [&item.name].into_iter().chain(standard).filter(is_named);
        for words in named.chain(Some(&old_name).filter(|it| **it != known_name(item))) {
            include(&mut mention.called, words.clone(), true);
        }
    }
    mentions.retain(|it| !it.called.is_empty());
    mentions
}

/// What the command marked, and any character's death.
pub(super) fn highlight(mut sentences: Vec<String>, facts: &[Fact]) -> String {
    for fact in facts.iter().filter(|it| matches!(it.what, What::Death { .. })) {
        let character = fact.subject.iter().filter(|it| !it.is_monster);
        sentences.extend(character.map(|it| format!("{} died.", it.name)));
    }
    sentences.join(" ")
}

/// The players read no hidden monster's name, and nothing of an entry that is only about those.
pub(super) fn veil_the_hidden(entry: &mut Entry, before: &World, after: &World, facts: &[Fact]) {
    // As a whole name, since "Wolf 1" is no part of "Wolf 12".
    let names = |text: &str, name: &str| {
        let goes_on = |at: usize| text[at + name.len()..].starts_with(char::is_alphanumeric);
        text.match_indices(name).any(|(at, _)| !goes_on(at))
    };
    let gone = before.creatures().filter(|it| it.is_hidden() && after.character(it.id).is_none());
    let is_seen = |it: &Fact| it.audience == Audience::Everyone && it.subject.is_some();
    for monster in after.creatures().filter(|it| it.is_hidden()).chain(gone) {
        let is_in_title = names(&entry.title, monster.name());
        if is_in_title && !facts.iter().any(is_seen) {
            entry.audience = Audience::Dm;
        } else if is_in_title || entry.lines.iter().any(|it| names(&it.text, monster.name())) {
            let in_lists =
                ["{} and ", " and {}", "{}, "].map(|it| it.replace("{}", monster.name()));
            entry.mentions.push(Mention {
                item: TextId::of("unlisted"),
                name: String::new(),
                called: in_lists.into(),
            });
            entry.mentions.push(Mention {
                item: TextId::of("unseen"),
                name: "Something unseen".into(),
                called: vec![monster.name().into()],
            });
        }
    }
}
