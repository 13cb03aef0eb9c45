//! Everything that the search screen can find, and the order in which it answers a question.

use crate::content::bestiary::StatBlock;
use crate::content::catalog::{WARES, Ware};
use crate::content::{Feature, MagicItem};
use crate::engine::{Rule, World};
use crate::game::include;
use crate::game::language::Activity;
use crate::rules;
use crate::rules::gallery::{self, Card};
use crate::rules::reference::{Article, articles, equipment};
use crate::rules::story::gods::{self, GODS, God};
use crate::text::keyed::Keyed;
use crate::text::search::lexicon::{Lexicon, Meaning};
use crate::text::search::ranking::{Passage, Question, SUBJECT, TITLE, Wording};
use crate::text::words::slug;
use std::rc::Rc;

/// Lines of "key: name, name": what players call the subjects of a rule, of `#/route` or of
/// `item/key`.
const SUBJECTS: &str = include_str!("../../data/search-subjects.txt");
const TOOLS: &str = include_str!("../../data/search-tools.tsv");

/// What any entry of a kind answers, whether or not its text has the word.
const ASKED_OF_ITEMS: &str = "buy cost weight stat";
const ASKED_OF_MONSTERS: &str = "stat block speed fast";
const ASKED_OF_SPELLS: &str = "spell level range duration damage";

pub enum Thing {
    Rule(Article),
    /// Found by its names only, so that asking about it does not bring some other rule.
    SwitchedOff(&'static Rule),
    /// One from the gallery that is not in play.
    Card(&'static Card),
    Tool {
        route: &'static str,
        title: &'static str,
        about: &'static str,
    },
    Item(&'static Ware),
    Monster(&'static StatBlock),
    /// Or an action, with the first monster that has it.
    Trait(&'static Activity, &'static StatBlock),
    Spell(Rc<Activity>),
    Feature(&'static Feature),
    MagicItem(&'static MagicItem),
    God(&'static God),
}

impl Thing {
    pub fn heading(&self) -> &'static str {
        match self {
            Self::Rule(_) => "More rules",
            Self::SwitchedOff(_) => "Switched off at this table",
            Self::Card(_) => "In the gallery",

            Self::Tool { .. } => "Tools",
            Self::Item(_) => "Items",
            Self::Monster(_) => "Monsters",
            Self::Trait(..) => "Monsters' traits and actions",
            Self::Spell(_) => "Spells",
            Self::Feature(_) => "Class features",
            Self::MagicItem(_) => "Magic items",
            Self::God(_) => "Gods",
        }
    }

    /// A sentence that names a wolf or a sword is about what can be done with it, unless the entry
    /// has a large `share` of the other words too, as with "cost" or "AC". A name `is_distinct` if
    /// it has a word that no rule uses.
    fn likelihood(&self, is_sentence: bool, share: f32, typed: &str, is_distinct: bool) -> f32 {
        // Many are named with everyday words, such as Resistance and Sending, so the name must be meant.
        let by_name = |name: &str| {
            let name = slug(name);
            let is_meant = name.starts_with(typed) || (typed.contains(&name) && name.contains('-'));
            match is_meant {
                true if is_sentence => 0.6 * share,
                true => 0.6,
                false if is_distinct && typed.contains(&name) => 0.6 * share,
                false => 0.15 * share,
            }
        };
        match self {
            // The table's own rule comes before the one that it overrules.
            Self::Rule(it) if it.rule.is_none() => 1.0 + 1.5 * share,
            // Grappling is the same word as Grappled, and only its spelling tells them apart.
            Self::Rule(it) if has_row(it, typed) => 1.5,
            Self::Rule(_) => 1.0,
            Self::SwitchedOff(_) | Self::Tool { .. } => 0.8,
            Self::Trait(it, _) => 0.75 * by_name(&it.name),
            Self::Spell(it) => by_name(&it.name),
            Self::Card(_) => 0.5 * share * share,
            Self::Feature(Feature { activity, .. })
            | Self::MagicItem(MagicItem { activity, .. }) => by_name(&activity.name),
            _ if is_sentence => 0.75 * share,
            _ => 0.75,
        }
    }
}

/// Things of one kind, the best first.
pub struct Group<'a> {
    /// Rules to show in full, with only the rows of their tables that were asked for.
    pub in_full: Vec<Article>,
    pub listed: Vec<&'a Thing>,
}

pub struct Found<'a> {
    /// The first holds the best answer.
    pub groups: Vec<Group<'a>>,
    /// The words that matched nothing, and were passed over.
    pub unknown: Vec<String>,
}

pub struct Index {
    lexicon: Lexicon,
    things: Vec<Thing>,
    /// One for each thing.
    wordings: Vec<Wording>,
    /// No rule has this meaning, or any later one.
    beyond_rules: Meaning,
}

pub fn subjects(key: &str) -> &'static str {
    SUBJECTS.lines().find_map(|line| line.strip_prefix(key)?.strip_prefix(": ")).unwrap_or_default()
}

/// What a row is called: "Prone", or the "Lost eye" of "1 | Lost eye: disadvantage on…".
fn heading(row: &[String]) -> &str {
    let named = match row {
        [first, ..] if first.starts_with(char::is_alphabetic) => Some(first.as_str()),
        [_, second, ..] => second.split_once(':').map(|(name, _)| name),
        _ => None,
    };
    named.unwrap_or_default()
}

fn has_row(article: &Article, slugged: &str) -> bool {
    let mut names = article.tables.iter().flat_map(|it| &it[1..]).map(|row| heading(row));
    names.any(|name| name.len() == slugged.len() && slug(name) == slugged)
}

impl Index {
    /// Of as much content as has arrived.
    pub fn new(world: &World) -> Self {
        let mut index = Self {
            lexicon: Lexicon::new(),
            things: Vec::new(),
            wordings: Vec::new(),
            beyond_rules: 0,
        };
        for article in articles(world) {
            let passages = index.passages(&article);

            let (title, key) = (article.name.clone(), article.rule.map_or("", |rule| rule.id));
            let is_its = |it: &&Card| {
                it.table.is_empty()
                    && it.is_in_play(&world.rulebook)
                    && (it.rule == key && !key.is_empty() || it.name == title)
            };
            let names = gallery::all()
                .iter()
                .filter(is_its)
                .flat_map(|it| [&*it.id, &it.also])
                .chain([subjects(key)])
                .filter(|it| !it.is_empty());
            index.add(
                Thing::Rule(article),
                &title,
                &names.collect::<Vec<_>>().join(", "),
                passages,
            );
        }
        let is_on = |rule: &Rule| rule.is_on(&world.rulebook);

        let is_carded = |rule: &Rule| {
            gallery::all().iter().any(|it| it.rule == rule.id) && subjects(rule.id).is_empty()
        };
        for card in gallery::all()
            .iter()
            .filter(|it| it.table.is_empty() && !it.is_in_play(&world.rulebook))
        {
            index.add(Thing::Card(card), &card.name, &card.also, Vec::new());
        }
        for rule in rules::by_chapter().into_iter().filter(|rule| !is_on(rule) && !is_carded(rule))
        {
            index.add(Thing::SwitchedOff(rule), rule.name, subjects(rule.id), Vec::new());
        }

        index.beyond_rules = index.lexicon.next_meaning();
        let mut add = |thing, title: &str, subjects: &str, text: &str| {
            let passages = vec![index.passage("", text)];
            index.add(thing, title, subjects, passages);
        };
        for [route, title, about] in crate::text::rows(TOOLS) {
            add(Thing::Tool { route, title, about }, title, subjects(&format!("#/{route}")), about);
        }
        for ware in WARES.iter() {
            let damage = if ware.damage.is_empty() { "" } else { "damage property far" };
            let facts = equipment::facts(world, &ware.item(1));
            let text = format!("{} {ASKED_OF_ITEMS} {damage} {facts}", ware.kind.label());
            add(Thing::Item(ware), ware.name, subjects(&format!("item/{}", ware.key)), &text);
        }
        let (content, edition) = (crate::content::shared(), world.rulebook.edition());
        for it in content.monsters(edition) {
            add(Thing::Monster(it), &it.name, "", &format!("{} {ASKED_OF_MONSTERS}", it.summary()));
        }
        let mut traits: Vec<(&str, &'static StatBlock)> = Vec::new();
        for (it, owner) in content
            .monsters(edition)
            .iter()
            .flat_map(|owner| owner.activities.iter().map(move |it| (it, owner)))
        {
            if it.makes.is_empty()
                && it.casts.is_empty()
                && traits.iter().all(|(name, _)| *name != it.name)
            {
                traits.push((&it.name, owner));
                add(Thing::Trait(it, owner), &it.name, "", "");
            }
        }
        let mut keys = Vec::new();
        for it in world.spells().filter(|it| include(&mut keys, it.key.clone(), true)) {
            add(
                Thing::Spell(it.clone()),
                &it.name,
                "",
                &format!(
                    "{ASKED_OF_SPELLS} {}",
                    it.spell.as_ref().map_or("", |it| it.school.key())
                ),
            );
        }
        for it in content.features().iter().filter(|it| it.edition.is_none_or(|it| it == edition)) {
            add(Thing::Feature(it), &it.activity.name, "", it.class.map_or("mastery", Keyed::key));
        }
        for option in content.options(edition) {
            for it in option.with_its_own() {
                add(Thing::Feature(it), &it.activity.name, "", &option.activity.name);
            }
        }
        for it in content.items().iter().filter_map(|it| content.item_in(edition, &it.activity.key))
        {
            add(Thing::MagicItem(it), &it.activity.name, "", it.kind.key());
        }
        for god in GODS.iter().filter(|_| is_on(&gods::RULE)) {
            let text = format!("god {} {} {}", god.alignment(), god.concerns, god.domains);
            let subjects = format!("god of {}", god.concerns.replace(", ", ", god of "));
            add(Thing::God(god), god.name, &subjects, &text);
        }
        index
    }

    fn passage(&mut self, heading: &str, text: &str) -> Passage {
        let (heading, words) = (self.lexicon.learn(heading), self.lexicon.learn(text));
        Passage { heading: self.lexicon.gist(&heading), words: self.lexicon.gist(&words) }
    }

    /// The rows of its tables come first, in order.
    fn passages(&mut self, article: &Article) -> Vec<Passage> {
        let mut passages = Vec::new();
        for (number, row) in article.tables.iter().flat_map(|it| it.iter().enumerate()) {
            passages.push(self.passage(if number > 0 { heading(row) } else { "" }, &row.join(" ")));
        }
        passages.extend(article.paragraphs.iter().map(|it| self.passage("", &it.text)));
        passages
    }

    fn add(&mut self, thing: Thing, title: &str, subjects: &str, passages: Vec<Passage>) {
        let subjects = subjects.split_terminator(", ").map(|it| (SUBJECT, it));
        let mut names = Vec::new();
        for (worth, name) in [(TITLE, title)].into_iter().chain(subjects) {
            let words = self.lexicon.learn(name);
            names.push((worth, self.lexicon.gist(&words)));
            // Word by word as well, since "hit di" is not yet a phrase.
            names.push((worth, words));
        }
        names.dedup();
        self.things.push(thing);
        self.wordings.push(Wording { names, passages });
    }

    pub fn find(&self, typed: &str) -> Found<'_> {
        /// An entry that lacks one of the words must have this share of the best score.
        const NEAR_ENOUGH: f32 = 0.4;
        // A letter or two match far too much for the best match to mean anything.
        let most_in_full = if typed.trim().len() <= 2 { 0 } else { 2 };
        let (terms, is_sentence) = self.lexicon.terms(typed);
        let question = Question::new(terms, &self.wordings);
        let (mut scored, slugged) = (Vec::new(), slug(typed));
        for (thing, wording) in self.things.iter().zip(&self.wordings) {
            let (score, share) = question.score(wording);
            if score > 0.0 {
                let is_distinct = wording.names[0].1.iter().any(|&it| it >= self.beyond_rules);
                let score = score * thing.likelihood(is_sentence, share, &slugged, is_distinct);
                let place = scored.partition_point(|&(other, _, _, _)| other >= score);
                scored.insert(place, (score, share == 1.0, thing, wording));
            }
        }
        let least = scored.first().map_or(0.0, |best| best.0 * NEAR_ENOUGH);
        let (mut headings, mut groups) = (Vec::new(), Vec::new());
        for (_, _, thing, wording) in scored.into_iter().filter(|it| it.1 || it.0 >= least) {
            let place =
                headings.iter().position(|&it| it == thing.heading()).unwrap_or_else(|| {
                    headings.push(thing.heading());
                    groups.push(Group { in_full: Vec::new(), listed: Vec::new() });
                    groups.len() - 1
                });
            let group = &mut groups[place];
            match thing {
                Thing::Rule(article) if group.in_full.len() < most_in_full => {
                    group.in_full.push(narrowed(article, wording, &question))
                }
                _ => group.listed.push(thing),
            }
        }
        Found { groups, unknown: question.unknown }
    }
}

fn narrowed(article: &Article, wording: &Wording, question: &Question) -> Article {
    let (mut article, mut passages) = (article.clone(), &wording.passages[..]);
    for table in &mut article.tables {
        let rows;
        (rows, passages) = passages.split_at(table.len());
        let mut is_kept = [true].into_iter().chain(question.asks_for(wording, &rows[1..]));
        table.retain(|_| is_kept.next() == Some(true));
    }
    article
}
