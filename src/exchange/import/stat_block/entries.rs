//! Makes an attack or an activity of each trait and action.

use super::attacks::{self, BLOODIED, ReadAttack};
use super::effects::{self, Effects};
use super::multiattack::{self, Names};
use super::scan::{before, clipped, has_any, number_after, number_before, words};
use super::sentence::{self, Sentence};
use super::splitting::{self, Single};
use super::{Doubt, Field, Parts, Place, Reading, numbers, printing, spells, traits};
use crate::campaign::weapon::Attack;
use crate::content::bestiary::StatBlock;
use crate::game::bounds::unused_name;
use crate::game::damage::read_damage;
use crate::game::language::{Activity, Does, Piece, Takes, Trigger, validity};
use crate::game::limits;

/// One entry as it is read.
struct Reader<'a> {
    single: &'a Single,
    /// With its name, its limits and its text, and nothing that runs.
    bare: Activity,
    /// What it does, without any note.
    text: String,
}

pub fn read(parts: &Parts, reading: &mut Reading) {
    let (titled, loose): (Vec<Single>, Vec<Single>) =
        splitting::singles(parts).into_iter().partition(|it| !it.entry.title.is_empty());
    for Single { at, entry, .. } in
        loose.iter().filter(|it| it.entry.text.contains(char::is_alphanumeric))
    {
        let uses = words(&entry.text).find_map(|it| multiattack::count(&it.to_ascii_lowercase()));
        match entry.takes {
            Takes::Legendary => {
                reading.block.legendary_uses =
                    uses.filter(|it| (1..=9).contains(it)).unwrap_or(reading.block.legendary_uses)
            }
            Takes::Lair => {}
            _ => reading.doubt(
                *at,
                format!("“{}…” has no title, and is left out.", clipped(&entry.text, 40)),
            ),
        }
    }
    if let Some(first) = titled.get(limits::LIST) {
        reading.doubt(
            first.at,
            format!("Only its first {} traits and actions are read.", limits::LIST),
        );
    }
    // Attacks come first and a Multiattack last, since each may name what comes after it.
    let mut readers = Vec::from_iter(titled.iter().take(limits::LIST).map(Reader::new));
    readers.retain(|it| !it.add_as_written(reading) && !it.add_attack(reading));
    let first = reading.block.activities.len();
    readers.iter().for_each(|it| it.add_activity(reading));
    let names =
        Names::of(&reading.block, parts[Field::Armor].to_ascii_lowercase().contains("shield"));
    for (index, reader) in (first..).zip(&readers) {
        reader.finish(index, &names, reading);
    }
    let block = &mut reading.block;
    if block.legendary_uses == 0 && block.activities.iter().any(|it| it.takes == Takes::Legendary) {
        block.legendary_uses = 3;
    }
}

impl Reading {
    fn doubt(&mut self, at: usize, why: String) {
        self.doubts.push(Doubt { at: Place::Entry(at), why });
    }
}

/// The uses, the recharge and the cost that are in brackets after a name. Gives what else is there.
fn take_limits(title: &str, it: &mut Activity) -> String {
    let brackets = title.find('(').map_or("", |at| &title[at..]);
    let note =
        brackets.to_ascii_lowercase().replace(" per ", "/").replace(" /", "/").replace("/ ", "/");
    let rests = has_any(&note, &[" rest", "/rest"]).then(|| number_before(&note, "/").unwrap_or(1));
    it.uses = number_before(&note, "/day").or(rests).unwrap_or(0).clamp(0, limits::MODIFIER);
    it.short_rest = note.contains("short");
    it.recharge = number_after(&note, "recharge")
        .or(number_after(&note, "recharges on"))
        .unwrap_or(0)
        .clamp(0, 6);
    let cost = number_before(&note, "action").or(number_after(&note, "costs"));
    it.cost = cost
        .filter(|&cost| cost > 1 && it.takes == Takes::Legendary)
        .map(|it| it.min(9).into())
        .unwrap_or_default();
    let is_all_read = (it.recharge + it.uses > 0 || cost.is_some()) && !note.contains([',', ';']);
    if is_all_read { String::new() } else { brackets.into() }
}

/// Whether one sentence has both a save and damage to the target, which ought to have been read.
fn is_a_plain_save(text: &str) -> bool {
    Sentence::all(text, "")
        .iter()
        .take(3)
        .any(|it| it.has("save * taking|take|takes * %damage damage"))
}

pub fn is_valid(it: &Activity) -> bool {
    let is_misread = |it| matches!(it, Piece::Formula(it) if it.mistake().is_some());
    validity::activity(&it.clone().completed()).is_ok()
        && !Piece::Activity(it).all().into_iter().any(is_misread)
}

fn is_valid_attack(it: &Attack) -> bool {
    let riders =
        Activity { name: it.name.clone(), options: it.riders.clone(), ..Activity::default() };
    it.damage.len() <= limits::NAME_LENGTH && read_damage(&it.damage).is_ok() && is_valid(&riders)
}

fn push_attack(block: &mut StatBlock, mut it: Attack) {
    it.name = unused_name(&it.name, &|name| block.attacks.iter().any(|it| it.name == name));
    block.attacks.push(it);
}

fn push_activity(block: &mut StatBlock, mut it: Activity) {
    it.name = unused_name(&it.name, &|name| block.activities.iter().any(|it| it.name == name));
    block.activities.push(it);
}

impl<'a> Reader<'a> {
    fn new(single: &'a Single) -> Self {
        let entry = &single.entry;
        let mut bare = Activity { takes: entry.takes, ..Activity::default() };
        let remark = take_limits(single.shares.as_ref().unwrap_or(&entry.title), &mut bare);
        if let Some(heading) = single.shares.as_ref().filter(|_| bare.uses + bare.recharge > 0) {
            bare.spends = numbers::name(before(heading, "("));
        }
        // Two of one name are told apart by what is in their brackets.
        let is_in_the_name = !remark.is_empty()
            && single.shares.is_none()
            && remark.len() < 24
            && !remark.contains(char::is_numeric)
            && !remark.contains("Only");
        let name = if is_in_the_name { &entry.title } else { before(&entry.title, "(") };
        bare.name =
            Some(numbers::name(name)).filter(|it| !it.is_empty()).unwrap_or("Unnamed".into());
        let whole = clipped(&entry.text, limits::PASSAGE_LENGTH * 2);
        let (text, note) =
            whole.split_once(printing::NOTE).map_or((&*whole, None), |it| (it.0, Some(it.1)));
        let once_a_round = ["again until the start of its next turn", "once per round"];
        if bare.takes == Takes::Legendary
            && bare.recharge + bare.uses == 0
            && has_any(text, &once_a_round)
        {
            bare.recharge = 1;
        }
        let remark = if is_in_the_name { "" } else { &remark };
        bare.text =
            clipped(&note.map_or(format!("{remark} {text}"), String::from), limits::PASSAGE_LENGTH);
        Self { single, bare, text: text.trim().into() }
    }

    fn has_a_note(&self) -> bool {
        self.single.entry.text.contains(printing::NOTE)
    }

    fn doubt(&self, reading: &mut Reading, why: &str) {
        reading.doubt(self.single.at, format!("{}: {why}.", self.bare.name));
    }

    /// One that comes with its rule runs by that.
    fn add_as_written(&self, reading: &mut Reading) -> bool {
        let text = if self.has_a_note() { self.bare.text.clone() } else { String::new() };
        match printing::Rule::read(&self.single.entry.rule) {
            _ if self.single.entry.rule.is_empty() => return false,
            Some(printing::Rule::Attack(it)) if is_valid_attack(&it) => {
                push_attack(&mut reading.block, Attack { text, ..it })
            }
            Some(printing::Rule::Activity(it)) if is_valid(&it) => {
                // Its slots are the monster's, and so are in its words alone.
                spells::read(&self.text, &mut Activity::default(), &mut reading.block);
                push_activity(&mut reading.block, Activity { text, ..*it })
            }
            _ => {
                self.doubt(reading, "its rule cannot be read, so it goes by its words");
                return false;
            }
        }
        true
    }

    fn check_its_numbers(&self, reading: &mut Reading) {
        if let Some(wrong) = sentence::wrong_averages(&self.text).first() {
            self.doubt(reading, &format!("in “{wrong}” the two disagree, and the dice are used"));
        }
        if self.single.entry.text.chars().count() > limits::PASSAGE_LENGTH {
            self.doubt(reading, "its text is cut short");
        }
    }

    /// One that has limited uses, or is no plain action, has to be an activity.
    fn add_attack(&self, reading: &mut Reading) -> bool {
        let Self { bare, text, .. } = self;
        let is_plain =
            matches!(bare.takes, Takes::Action | Takes::Trait) && bare.uses + bare.recharge == 0;
        let read =
            is_plain.then(|| ReadAttack::of(&bare.name, text, &reading.block.name)).flatten();
        let Some(mut read) = read.filter(|it| is_valid_attack(&it.attack)) else { return false };
        let it = &mut read.attack;
        let says_more = it.partly || !it.riders.is_empty() || bare.text.starts_with('(');
        if self.has_a_note() || says_more {
            it.text = bare.text.clone();
        }
        if read.lacks_damage(text) {
            self.doubt(reading, "its damage or the type of that is not understood");
        }
        self.check_its_numbers(reading);
        let mut variant = read.variant().filter(|it| is_valid_attack(&it.1));
        if let Some((BLOODIED, variant)) = &mut variant {
            (read.attack.only_if, variant.only_if) =
                ("not {is.bloodied}".into(), "{is.bloodied}".into());
        }
        push_attack(&mut reading.block, read.attack);
        variant.into_iter().for_each(|it| push_attack(&mut reading.block, it.1));
        true
    }

    fn with_a_save(&self, sentences: Vec<Sentence>, it: &mut Activity) {
        let ((area, range), is_for_one) =
            (effects::area_and_range(&sentences), effects::is_for_one(&sentences));
        let effects = Effects::of_an_action(sentences, None);
        let partly = effects.partly;
        let Some(step) = effects.into_steps(&it.name).into_iter().next() else { return };
        if area.is_empty() && is_for_one {
            it.targets = "1".into();
        }
        (it.options, it.partly, it.area, it.range) = (vec![step], partly, area, range);
    }

    fn with_healing(mut sentences: Vec<Sentence>, it: &mut Activity) -> Option<()> {
        let mut gain = |phrase| {
            sentences.iter_mut().take(2).find_map(|it| {
                it.clone().take(phrase).filter(|_| !it.has("if|when|whenever")).and(it.take(phrase))
            })
        };
        let (amount, targets) = match gain("target|creature ?magically regains @ hp") {
            Some(amount) => (amount, "1"),
            None => (gain("^self ?magically regains @ hp")?, "self"),
        };
        it.options.push(Trigger::of(vec![Does::Heal { amount: amount[0].as_str().into() }.into()]));
        (it.targets, it.partly) = (targets.into(), sentences.iter().any(Sentence::has_a_rule));
        Some(())
    }

    fn add_activity(&self, reading: &mut Reading) {
        let (mut it, text) = (self.bare.clone(), &self.text);
        let sentences = Sentence::all(text, &reading.block.name);
        let is_known = traits::read(text, &sentences, &mut it, &mut reading.block)
            || spells::read(text, &mut it, &mut reading.block);
        let is_a_multiattack = multiattack::is_named(&it.name);
        if let Some(read) = ReadAttack::of(&it.name, text, &reading.block.name) {
            it.partly = read.attack.partly || read.variant().is_some();
            (it.options, it.range, it.targets) = (vec![read.step()], read.attack.reach, "1".into());
        } else if it.takes == Takes::Trait && !is_known {
            if sentences.first().is_some_and(|it| it.has("when self|it dies")) {
                self.with_a_save(
                    sentences
                        .into_iter()
                        .map(|mut it| {
                            it.take("when self|it dies");
                            it
                        })
                        .collect(),
                    &mut it,
                );
                it.takes = if it.options.is_empty() { Takes::Trait } else { Takes::OnDeath };
            }
        } else if !is_known
            && !is_a_multiattack
            && Self::with_healing(sentences.clone(), &mut it).is_none()
        {
            self.with_a_save(sentences, &mut it);
        }
        if !it.options.is_empty() {
            self.check_its_numbers(reading);
        }
        if !is_valid(&it) {
            self.doubt(reading, "its numbers are out of bounds, so it is kept as text");
            it = self.bare.clone();
        } else if attacks::opening(text).is_some() && it.options.is_empty() {
            self.doubt(reading, "its attack is not understood, so it is kept as text");
        }
        let says_only = it.options.iter().all(|it| it.only_says() && it.attack.is_none());
        if !is_known && it.takes != Takes::Trait && says_only && is_a_plain_save(text) {
            self.doubt(
                reading,
                "its save and its damage are not understood, so they are left to you",
            );
        }
        // A bare note only describes.
        it.partly |= it.is_only_text() && !is_known && !text.is_empty();
        push_activity(&mut reading.block, it);
    }

    /// Reads the attacks that it makes, now that all of them are known.
    fn finish(&self, index: usize, names: &Names, reading: &mut Reading) {
        let block = &mut reading.block;
        let usual = block
            .activities
            .iter()
            .find(|it| it.dc.is_some() && !it.casts.is_empty())
            .map(|it| (it.dc, it.to_hit));
        let it = &mut block.activities[index];
        if !it.casts.is_empty() && it.dc.is_none() && self.text.contains("same spellcasting") {
            (it.dc, it.to_hit) = usual.unwrap_or_default();
        }
        let is_a_multiattack = multiattack::is_named(&it.name);
        let has_a_limit = it.takes != Takes::Trait
            && self.single.entry.title.to_ascii_lowercase().contains("recharge");
        let is_unlimited = has_a_limit && it.recharge + it.uses == 0;
        let is_open = it.is_only_text()
            && (is_a_multiattack || !matches!(it.takes, Takes::Trait | Takes::Reaction));
        match is_open.then(|| multiattack::read(&self.text, &block.name, names)) {
            Some(Ok(read))
                if read.routines.iter().flatten().all(|it| (1..=20).contains(&it.count)) =>
            {
                (it.partly, it.takes) =
                    (read.partly, if it.takes == Takes::Trait { Takes::Action } else { it.takes });
                if !read.partly && !self.has_a_note() && read.is_plain {
                    it.text.clear();
                }
                let (first, mut routines) = (it.clone(), read.routines.into_iter());
                it.makes = routines.next().unwrap_or_default();
                for makes in routines.take(limits::ACTIONS) {
                    let last = makes
                        .iter()
                        .rev()
                        .find_map(|it| it.of.first())
                        .cloned()
                        .unwrap_or_default();
                    let name = clipped(
                        &format!("{} ({})", first.name, before(&last, " (")),
                        limits::NAME_LENGTH - 4,
                    );
                    let spends = if first.uses + first.recharge > 0 {
                        first.name.clone()
                    } else {
                        String::new()
                    };
                    push_activity(block, Activity { name, makes, spends, ..first.clone() });
                }
            }
            Some(read) if is_a_multiattack => {
                let why = read.err().unwrap_or("it has too many attacks".into());
                self.doubt(reading, &format!("{why}, so it is kept as text"));
            }
            _ => {}
        }
        if is_unlimited {
            self.doubt(reading, "its recharge is not understood, so it has no limit");
        }
    }
}
