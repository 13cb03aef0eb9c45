//! Which attacks an action makes, and how many of each. What does not add up is not read at all.

use super::attacks::{BLOODIED, TWO_HANDS};
use super::scan::{before, is_digit, number};
use super::sentence::Sentence;
use crate::content::bestiary::StatBlock;
use crate::game::include;
use crate::game::language::{Swings, Takes};
use crate::text::words::slug;

const COUNTS: &str = "one two three four five six seven eight nine ten eleven twelve";
const VERBS: &str = "makes|make|attacks|uses|use|casts|cast|replace|replaces";
const FILLER: &str = "·|self|it|he|she|they|the|its|his|her|their|a|an|with|to|of|then|also|either|makes|make|attacks|attack|\
                      weapon|using|in|any|can|may|available|if|able|;|,|and|use|uses|casts|cast|b|c|level|version|those|these|which|other|each|be|has|drawn|times|is|additional|throws|total";

/// What the words of a Multiattack may name.
pub struct Names(Vec<Name>);

struct Name {
    words: Vec<String>,
    /// As `Swings` has them: itself, and then any other way to make it.
    keys: Vec<String>,
    /// Whether it can be made in melee, and at range. Neither, for what is no attack.
    reaches: [bool; 2],
}

#[derive(Clone, Copy, PartialEq)]
enum Word {
    Count(i32),
    /// "Twice", which follows what it counts.
    Times(i32),
    Name(usize),
    Melee,
    Ranged,
    Or,
    Colon,
}

type Routine = Vec<Swings>;

#[derive(Default)]
pub struct Routines {
    pub routines: Vec<Routine>,
    pub partly: bool,
    /// Its text says nothing that its routines do not.
    pub is_plain: bool,
}

pub fn count(word: &str) -> Option<i32> {
    let spelled = (1..).zip(COUNTS.split(' ')).find(|it| it.1 == word).map(|it| it.0);
    spelled.or_else(|| number(word).filter(|_| word.chars().all(is_digit)))
}

pub fn is_named(name: &str) -> bool {
    slug(name).replace('-', "").starts_with("multiattack")
}

fn stem(word: &str) -> String {
    let singular =
        word.strip_suffix("ves").map_or(word.trim_end_matches('s').into(), |it| format!("{it}f"));
    singular.trim_end_matches('e').into()
}

impl Names {
    pub fn of(block: &StatBlock, has_a_shield: bool) -> Self {
        let words = |name: &str| {
            Vec::from_iter(Sentence::of(before(name, "("), "").words.iter().map(|it| stem(it)))
        };
        let mut all: Vec<Name> = Vec::new();
        for it in &block.attacks {
            let reaches = [!it.kind.is_ranged(), it.kind.is_ranged() || it.reach.contains("range")];
            let is_open =
                it.name.contains(BLOODIED) || it.name.contains(TWO_HANDS) && !has_a_shield;
            match all.iter_mut().find(|other| other.words == words(&it.name)) {
                Some(first) => first.keys.extend(is_open.then(|| it.name.clone())),
                None => {
                    all.push(Name { words: words(&it.name), keys: vec![it.name.clone()], reaches })
                }
            }
        }
        let mut add = |name: &str, key: String| {
            all.push(Name { words: words(name), keys: vec![key], reaches: [false; 2] })
        };
        for it in block
            .activities
            .iter()
            .filter(|it| !matches!(it.takes, Takes::Trait | Takes::Legendary | Takes::Lair))
        {
            add(&it.name, it.name.clone());
            if !it.spends.is_empty() {
                add(&it.spends, it.name.clone());
            }
            for grant in &it.casts {
                add(&grant.spell, format!("{}/{}", it.name, grant.spell));
                add("spell", it.name.clone());
            }
        }
        all.retain(|it| !it.words.is_empty() && !is_named(&it.words.concat()));
        Self(all)
    }

    /// The one that these words start with, and how many of them it takes.
    fn at(&self, words: &[String]) -> Option<(usize, usize)> {
        let stems = Vec::from_iter(words.iter().take(6).map(|it| stem(it)));
        let whole = self.0.iter().enumerate().rev().filter(|it| stems.starts_with(&it.1.words));
        whole.map(|(index, it)| (index, it.words.len())).max_by_key(|it| it.1)
    }

    /// "Sword" for the one Shortsword, or "breath" for the one Fire Breath.
    fn loosely(&self, word: &str) -> Option<usize> {
        let word = Some(stem(word)).filter(|it| it.len() > 2)?;
        let fits = |it: &Name| it.words.iter().any(|own| own.ends_with(&word));
        let mut fitting = self.0.iter().enumerate().filter(|it| fits(it.1));
        fitting.next().filter(|first| fitting.all(|it| it.1.keys == first.1.keys)).map(|it| it.0)
    }

    /// Fails with the first word that is not known.
    fn words(&self, sentence: &Sentence) -> Result<Vec<Word>, String> {
        let (mut all, mut rest) = (Vec::new(), &sentence.words[..]);
        while let Some(word) = rest.first() {
            let name = self.at(rest);
            rest = &rest[name.map_or(1, |it| it.1)..];
            let next = match word.as_str() {
                _ if name.is_some() => name.map(|it| Word::Name(it.0)),
                "or" => Some(Word::Or),
                ":" => Some(Word::Colon),
                "melee" => Some(Word::Melee),
                "ranged" => Some(Word::Ranged),
                "once" => Some(Word::Times(1)),
                "twice" => Some(Word::Times(2)),
                "thrice" => Some(Word::Times(3)),
                _ if rest.first().is_some_and(|it| it == "times") => count(word).map(Word::Times),
                _ if count(word).is_some() => count(word).map(Word::Count),
                _ if word.ends_with("'s") && self.at(rest).is_some() => None,
                _ if FILLER.split('|').any(|it| it.trim() == word) => None,
                _ => Some(Word::Name(
                    self.loosely(word).ok_or(format!("“{word}” is not understood"))?,
                )),
            };
            // "Spellcasting to cast Shatter" names one thing.
            if let (Some(&Word::Name(last)), Some(Word::Name(next))) = (all.last(), next)
                && (last == next
                    || self.0[next].keys[0].starts_with(&format!("{}/", self.0[last].keys[0])))
            {
                all.pop();
            }
            all.extend(next);
        }
        Ok(all)
    }

    fn keys(&self, words: &[Word]) -> Vec<String> {
        let mut keys = Vec::new();
        for word in words {
            let Word::Name(index) = *word else { continue };
            self.0[index].keys.iter().for_each(|it| _ = include(&mut keys, it.clone(), true));
        }
        keys
    }

    /// Every attack of the kind that the words ask for.
    fn any(&self, words: &[Word]) -> Vec<String> {
        let wanted = [Word::Melee, Word::Ranged].map(|it| {
            words.contains(&it) || !(words.contains(&Word::Melee) || words.contains(&Word::Ranged))
        });
        let fitting = self
            .0
            .iter()
            .filter(|it| it.reaches.iter().zip(wanted).any(|(&has, is_wanted)| has && is_wanted));
        fitting.flat_map(|it| it.keys.clone()).collect()
    }

    /// "One with its bite and two with its claws", with no alternative in it.
    fn parts(&self, words: &[Word]) -> Result<Routine, String> {
        let (mut parts, mut pending, mut is_a_choice) = (Routine::new(), None, false);
        for (at, &word) in words.iter().enumerate() {
            // "A, B, or C".
            let is_listed = at > 0
                && matches!(
                    words[at - 1..],
                    [Word::Name(_), Word::Name(_), Word::Or, Word::Name(_), ..]
                );
            is_a_choice |= is_listed;
            match (word, parts.last_mut()) {
                (Word::Count(count), _) if pending.replace(count).is_some() => {
                    return Err("its numbers are not understood".into());
                }
                (Word::Times(count), Some(last)) if pending.is_none() && last.optional => {
                    (last.count, last.optional) = (count, false)
                }
                (Word::Times(count), _) => pending = Some(count),
                (Word::Or, _) => is_a_choice = true,
                (Word::Name(_), Some(last)) if is_a_choice && pending.is_none() => {
                    last.of.extend(self.keys(&[word]))
                }
                (Word::Name(_), _) => {
                    let count = pending.take();
                    // Without a count it is "can use its Presence", until a "twice" says otherwise.
                    parts.push(Swings {
                        count: count.unwrap_or(1),
                        of: self.keys(&[word]),
                        optional: count.is_none(),
                        everyone: false,
                    });
                }
                _ => {}
            }
            is_a_choice &= !matches!(word, Word::Name(_) | Word::Count(_));
        }
        match pending {
            Some(count) if parts.iter().all(|it| it.optional) => {
                parts.push(Swings { count, of: self.any(words), ..Swings::default() })
            }
            Some(_) => return Err("one of its attacks is not named".into()),
            None => {}
        }
        Ok(parts)
    }

    fn is_an_attack(&self, part: &Swings) -> bool {
        self.0.iter().any(|it| it.reaches != [false; 2] && it.keys.first() == part.of.first())
    }

    /// Each alternative of one sentence.
    fn routines(&self, words: &[Word], is_any_mix: bool) -> Result<Vec<Routine>, String> {
        if is_any_mix {
            let at = words
                .iter()
                .rposition(|it| matches!(it, Word::Count(_)))
                .ok_or("it has no number of attacks")?;
            let (before, mix) = words.split_at(at);
            let of =
                Some(self.keys(mix)).filter(|it| !it.is_empty()).unwrap_or_else(|| self.any(mix));
            return Ok(vec![
                [
                    self.parts(before)?,
                    vec![Swings { count: first_count(mix).unwrap_or(1), of, ..Swings::default() }],
                ]
                .concat(),
            ]);
        }
        let begins_anew = |at: usize| {
            let next = &words[at + 1..];
            words[at] == Word::Or
                && matches!(
                    next,
                    [Word::Count(_) | Word::Times(_), ..] | [Word::Name(_), Word::Times(_), ..]
                )
        };
        let ends = (0..words.len()).filter(|&at| begins_anew(at)).chain([words.len()]);
        let (mut all, mut start, mut whole) = (Vec::<Routine>::new(), 0, None);
        for end in ends {
            let one = &words[std::mem::replace(&mut start, end + 1)..end];
            let is_a_kind = |it: &&Word| matches!(it, Word::Melee | Word::Ranged | Word::Colon);
            let lead = one.iter().position(|it| matches!(it, Word::Count(_))).unwrap_or(0);
            let listed = lead + 1 + one.iter().skip(lead + 1).take_while(is_a_kind).count();
            let is_listed = matches!(one.get(listed), Some(Word::Count(_)))
                || one.get(..listed).is_some_and(|it| it.contains(&Word::Colon));
            let (total, mut parts) = match one.get(lead) {
                Some(&Word::Count(total)) if is_listed => {
                    (Some(total), self.parts(&[&one[..lead], &one[listed..]].concat())?)
                }
                _ => (None, self.parts(one)?),
            };
            parts.iter_mut().for_each(|it| it.optional &= !self.is_an_attack(it));
            let sum: i32 = parts.iter().filter(|it| !it.optional).map(|it| it.count).sum();
            if total.is_some_and(|it| it != sum) {
                return Err("its attacks do not add up".into());
            }
            // "One with its bite, and one with its claws or one with its spear".
            let last = all
                .last_mut()
                .filter(|it| it.len() > 1 && total.is_none() && whole > Some(sum))
                .and_then(|it| it.last_mut());
            match (last, &parts[..]) {
                (Some(last), [only]) if last.count == 1 && only.count == 1 => {
                    last.of.extend(only.of.clone())
                }
                _ => all.push(parts),
            }
            whole = whole.or(total);
        }
        Ok(all)
    }
}

fn first_count(words: &[Word]) -> Option<i32> {
    words.iter().find_map(|it| if let Word::Count(count) = it { Some(*count) } else { None })
}

/// Lets so many of the attacks that are called `old`, or of any, be one of `new`.
fn allow(routine: &mut Routine, old: &[String], most: Option<i32>, new: &[String]) {
    let mut left = most.unwrap_or(i32::MAX);
    for index in (0..routine.len()).rev() {
        let part = &mut routine[index];
        if left == 0
            || part.optional
            || !old.is_empty() && !part.of.iter().any(|it| old.contains(it))
        {
            continue;
        }
        let mut changed = Swings { count: part.count.min(left), ..part.clone() };
        new.iter().for_each(|it| _ = include(&mut changed.of, it.clone(), true));
        (part.count, left) = (part.count - changed.count, left - changed.count);
        routine.insert(index + 1, changed);
    }
    routine.retain(|it| it.count > 0);
}

impl Routines {
    /// "It can use its Life Drain in place of one longsword attack", either way around.
    fn replace(&mut self, mut words: Sentence, names: &Names) -> Result<(), String> {
        words.take("^when|while|if * ,").inspect(|_| self.is_plain = false);
        let (old, new) =
            match words.split_at("in place of").or_else(|| words.split_at("instead of")) {
                Some(mut old) => {
                    old.take_any(&["in place of", "instead of"]);
                    (old, words)
                }
                None => {
                    words.take("replace|replaces");
                    let new =
                        words.split_at("with a|an|one|its ?use").or_else(|| words.split_at("with"));
                    (words, new.unwrap_or_default())
                }
            };
        let is_each = old.has("any|each|all|both");
        let (old, new) = (names.words(&old)?, names.words(&new)?);
        let (old_keys, new_keys) = (names.keys(&old), names.keys(&new));
        let most = first_count(&old).or((!is_each && old_keys.len() <= 1).then_some(1));
        if new_keys.is_empty() {
            return Err("what it may swap in is not named".into());
        }
        let Some(fewer) = first_count(&new).or(Some(1)).filter(|&it| most > Some(it)) else {
            // Only the last of unlike attacks is offered the swap.
            let is_mixed = |it: &Routine| it.iter().filter(|it| !it.optional).count() > 1;
            self.partly |=
                old_keys.is_empty() && most.is_some() && self.routines.iter().any(is_mixed);
            self.routines.iter_mut().for_each(|it| allow(it, &old_keys, most, &new_keys));
            return Ok(());
        };
        let mut other = self.routines.first().cloned().unwrap_or_default();
        let part = other
            .iter_mut()
            .find(|it| Some(it.count) >= most)
            .ok_or("its attacks do not add up")?;
        part.count -= most.unwrap_or(0);
        other.retain(|it| it.count > 0);
        other.push(Swings { count: fewer, of: new_keys, ..Swings::default() });
        self.routines.push(other);
        Ok(())
    }

    /// "Three attacks, only one of which can be with its bite".
    fn limited(words: &Sentence, mut limit: Sentence, names: &Names) -> Result<Routine, String> {
        limit.take("^only|no ?more ?than");
        let (words, limit) = (names.words(words)?, names.words(&limit)?);
        let (rare, mut usual) = (names.keys(&limit), names.any(&words));
        usual.retain(|it| !rare.contains(it));
        let counts = first_count(&words)
            .zip(first_count(&limit))
            .filter(|it| it.0 > it.1 && !rare.is_empty());
        let (total, most) = counts.ok_or("its attacks do not add up")?;
        let part = |count, of| Swings { count, of, ..Swings::default() };
        Ok(vec![part(most, [rare, usual.clone()].concat()), part(total - most, usual)])
    }

    /// `ahead` is what an earlier sentence lets it do first.
    fn read(
        &mut self,
        mut words: Sentence,
        names: &Names,
        ahead: &mut Routine,
    ) -> Result<(), String> {
        words.drop_all(&[
            "if it can",
            "if available|able",
            "each one with a different weapon",
            "level # version",
        ]);
        self.partly |= words.take("against the same target").is_some();
        words.take("^in * form ,").inspect(|_| self.is_plain = false);
        let is_another = words.take("^alternatively|or").is_some() || !words.has("also|then");
        if !self.routines.is_empty()
            && words.has_any(&["replace|replaces", "in place of", "instead of"])
        {
            return self.replace(words, names);
        }
        let is_conditional = words.has("^if|when|while");
        if is_conditional {
            words.clause();
            self.partly = true;
        }
        let swap = words.split_at("each|one|any of which * replace|replaced");
        let is_any_mix = words.take("in any combination").is_some();
        let mut doing = words
            .split_at(&format!("{VERBS}|{}", COUNTS.replace(' ', "|")))
            .ok_or("it names no attack")?;
        self.partly |= words.has_a_rule();
        let mut routines =
            match doing.split_at("only one|two").or_else(|| doing.split_at("no more than")) {
                Some(limit) => vec![Self::limited(&doing, limit, names)?],
                None => names.routines(&names.words(&doing)?, is_any_mix)?,
            };
        // All of them are made with the one or with the other.
        if let (true, [only]) = (doing.has("either with"), &routines[..])
            && let [part] = &only[..]
        {
            let each = part.of.chunk_by(|one, next| next.starts_with(one));
            routines = each.map(|of| vec![Swings { of: of.into(), ..part.clone() }]).collect();
        }
        if routines.iter().any(|it| it.is_empty() || it.iter().any(|it| it.of.is_empty())) {
            return Err("it names no attack".into());
        }
        if !self.routines.is_empty()
            && (is_conditional || !is_another || routines[0].iter().all(|it| it.optional))
        {
            routines[0].iter_mut().for_each(|it| {
                it.optional = !names.is_an_attack(it) || is_conditional || doing.has("can")
            });
            self.routines.iter_mut().for_each(|it| it.extend(routines[0].clone()));
        } else if routines[0].iter().all(|it| it.optional) {
            ahead.extend(routines.remove(0));
        } else {
            self.routines.extend(routines.into_iter().map(|it| [ahead.clone(), it].concat()));
        }
        swap.map_or(Ok(()), |it| self.replace(it, names))
    }
}

/// A sentence with a number of attacks in it must be understood. Any other may be left to the DM.
pub fn read(text: &str, monster: &str, names: &Names) -> Result<Routines, String> {
    let sentences = Sentence::all(text, monster);
    let (mut read, mut ahead) =
        (Routines { is_plain: sentences.len() == 1, ..Routines::default() }, Routine::new());
    for words in sentences.into_iter().take(crate::game::limits::ACTIONS) {
        let is_an_aside = !read.routines.is_empty()
            && !words.has_any(&["makes|make one|two|three|four|five|six", "alternatively"]);
        let is_about_its_limit = words.has("again until the start of its next turn");
        match read.read(words, names, &mut ahead) {
            Err(why) if !is_an_aside => return Err(why),
            result => read.partly |= result.is_err() && !is_about_its_limit,
        }
    }
    if read.routines.is_empty() {
        ahead.iter_mut().for_each(|it| it.optional = false);
        read.routines.push(Some(ahead).filter(|it| !it.is_empty()).ok_or("it names no attack")?);
    }
    for part in read.routines.iter_mut().flatten().filter(|it| it.optional) {
        part.everyone = part.of.iter().any(|it| slug(it).ends_with("-presence"));
    }
    Ok(read)
}
