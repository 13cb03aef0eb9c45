//! Deciphering a scroll, casting from it, and copying it.

use crate::campaign::Character;
use crate::campaign::character::Class;
use crate::campaign::health::Counter;
use crate::campaign::inventory::Item;
use crate::campaign::magic::Scroll;
use crate::content::classes;
use crate::engine::economy::{SpellCast, spent_on};
use crate::engine::{Chapter, Command, Event, Play, Rule, Step, World, refuse};
use crate::game::language::{Details, Given, Takes};
use crate::game::{Ability, ClassKind, CreatureId, ItemId, Skill, Test, Weight, include, limits};
use crate::rulebook::Preset::{Everything, Rites};
use crate::rulebook::{Rulebook, Setting, alternative, number, switch};
use crate::rules::language::usable::Usable;
use crate::rules::language::using::Use;
use crate::rules::tables;
use crate::rules::terms::{self, Terms};
use crate::text::keyed::Keyed;
use crate::{keyed, passages};
use serde::{Deserialize, Serialize};

static OPEN: Setting = switch("scrolls", "Anyone may try any scroll", &[Rites, Everything]);

pub fn is_open(book: &Rulebook) -> bool {
    book.is_on(&OPEN)
}

static STUDY_DC: Setting =
    number("scrolls.study-dc", "DC to decipher or copy, before the level", 10).between(0, 30);
static HIGH_DC: Setting =
    number("scrolls.high-dc", "DC for too high a spell, before the level", 10)
        .between(0, 30)
        .set(&[Rites, Everything], 8);
static FOREIGN_DC: Setting =
    number("scrolls.foreign-dc", "DC off one's list, before the level", 12)
        .between(0, 30)
        .when(is_open);
static MISHAP_DC: Setting = number("scrolls.mishap-dc", "Intelligence DC against a mishap", 10)
    .between(1, 40)
    .when(is_open);
static SURVIVES: Setting =
    alternative("scrolls.survive", "A scroll survives a failed casting or copying").when(is_open);

pub static RULE: Rule = Rule {
    id: "scrolls",
    name: "Spell scrolls",
    chapter: Chapter::Magic,
    tool: Some("magic"),
    variant: Some(&OPEN),
    settings: &[&STUDY_DC, &HIGH_DC, &FOREIGN_DC, &MISHAP_DC],
    passages: passages! {
        text "A scroll may hold any spell, or singular magic that cannot be copied. A suitable \
            spell deciphers it, or Arcana at DC {scrolls.study-dc} plus its level.".when(is_open),
        text "Whoever fails to decipher a scroll gets no second try until they gain a level.",
        text "A spell on the reader's list is cast with no components, in its usual time. One too \
            high for them takes a check of their spellcasting ability, at DC {scrolls.high-dc} plus its level.",
        text "Nobody can cast a spell that is not on their list.".when(|book| !is_open(book)),
        text "A spell that is not on the reader's list takes Arcana at DC {scrolls.foreign-dc} \
            plus its level. After a failed casting, a DC {scrolls.mishap-dc} Intelligence save \
            wards off a mishap.".when(is_open),
        text "A wizard copies a scroll with Arcana at DC {scrolls.study-dc} plus its level, which \
            destroys it.",
        ruling "A mishap is rolled on the table that comes with the app[, since those in the books \
            are not open content].".when(is_open),
        ruling "A failed casting or copying loses the scroll too.".when(is_open).unless(&SURVIVES),
    },
    ..Rule::BASE
};

/// Its name gives the spell away only once it is deciphered.
pub fn item(scroll: Scroll) -> Item {
    let name = if scroll.deciphered {
        format!("Scroll of {}", scroll.spell)
    } else {
        "Unread scroll".into()
    };
    let scroll = Scroll {
        key: if scroll.key.is_empty() {
            crate::text::words::slug(&scroll.spell)
        } else {
            scroll.key
        },
        ..scroll
    };
    let mut item =
        Item::new(&name.chars().take(limits::NAME_LENGTH).collect::<String>(), 1, Weight::ZERO);
    item.magic.scroll = Some(scroll);
    item
}

/// What is on a scroll that nobody has deciphered, for the DM to tell it from another.
pub fn secret(world: &World, item: &Item) -> Option<String> {
    let scroll = item.magic.scroll.as_ref().filter(|it| !it.deciphered && !world.is_player)?;
    Some(format!("DM only: {}, level {}", scroll.spell, scroll.level))
}

keyed! {
    pub enum Reading {
        Decipher = "decipher" "By Arcana",
        Divine = "divine" "By a spell",
        OwnList = "own" "On their list",
        TooHigh = "high" "On it, but too high",
        OffList = "other" "Not on it",
        Copy = "copy" "Copy",
    }
}

/// Whether a class has the spell on its list, if the app knows that spell's lists.
fn is_listed(world: &World, scroll: &Scroll, class: ClassKind) -> Option<bool> {
    let lists = &world.spell(&scroll.key)?.spell.as_ref()?.classes;
    (!lists.is_empty()).then(|| lists.iter().any(|it| it == class.key()))
}

/// How the scroll stands to this reader, as far as their sheet tells.
pub fn reading(world: &World, reader: &Character, scroll: &Scroll) -> Reading {
    if !scroll.deciphered {
        return Reading::Decipher;
    }
    let profile = &reader.profile;
    let by_slots = reader.counters.iter().filter_map(Counter::slot_level).max();
    let has_a_list = |class: &&Class| {
        classes::casts_with(class.kind).is_some() && class.kind != Some(ClassKind::Artificer)
    };
    let casters: Vec<&Class> = profile.classes.iter().filter(has_a_list).collect();
    let highest = match is_listed(world, scroll, ClassKind::Wizard) {
        _ if profile.spells.contains(&scroll.key) => Some(scroll.level),
        Some(_) if !casters.is_empty() => casters
            .into_iter()
            .filter(|it| it.kind.and_then(|kind| is_listed(world, scroll, kind)) == Some(true))
            .map(|class| classes::highest_spell(class, world.rulebook.edition()))
            .max(),
        // With a spell or a caster of the table's own, there are only their slots to go by.
        _ => by_slots,
    };
    match highest {
        Some(highest) if scroll.level <= highest => Reading::OwnList,
        Some(_) => Reading::TooHigh,
        None => Reading::OffList,
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct ReadScroll {
    pub who: CreatureId,
    pub scroll: ItemId,
    pub reading: Reading,
    pub ability: Ability,
    pub targets: Vec<CreatureId>,
    pub option: usize,
}

/// The spell on it, with the DC and attack bonus that a scroll of its level has.
pub fn spell(world: &World, reader: &Character, scroll: &Scroll) -> Option<Usable> {
    let mut spell = Usable::new(reader, world.spell(&scroll.key)?.clone());
    let dc = [13, 13, 13, 15, 15, 17, 17, 18, 18, 19][scroll.level.clamp(0, 9) as usize];
    spell.details.add(&Details::of(&[(Given::Dc, dc), (Given::ToHit, dc - 8)]));
    Some(Usable { level: scroll.level.max(spell.level), ..spell })
}

impl ReadScroll {
    fn check(&self, book: &Rulebook, scroll: &Scroll) -> Option<(Test, i32)> {
        let (test, base) = match self.reading {
            Reading::Divine | Reading::OwnList => return None,
            Reading::Decipher | Reading::Copy => (Test::Skill(Skill::Arcana), &STUDY_DC),
            Reading::TooHigh => (Test::Check(self.ability), &HIGH_DC),
            Reading::OffList => (Test::Skill(Skill::Arcana), &FOREIGN_DC),
        };
        Some((test, book.number(base) + scroll.level))
    }

    pub fn terms(&self, world: &World, character: &Character, scroll: &Scroll) -> Terms {
        let (mut terms, book) = (Terms::default(), &world.rulebook);
        match self.check(book, scroll) {
            Some((test, dc)) => terms.risk(world, character, &test, dc),
            None => terms.note = "No roll is needed".into(),
        }
        if matches!(self.reading, Reading::TooHigh | Reading::OffList) && is_open(book) {
            terms.risk(
                world,
                character,
                &Test::Save(Ability::Intelligence),
                book.number(&MISHAP_DC),
            );
            terms.odds[1] = ("A mishap".into(), (1.0 - terms.odds[0].1) * (1.0 - terms.odds[1].1));
        }
        terms.need(self.reading != Reading::OffList || is_open(book), "the spell on their list");
        terms.bar(
            self.reading == Reading::Decipher && scroll.baffled.contains(&reader(character)),
            "They have already failed to decipher it, and have gained no level since.",
        );
        if self.reading == Reading::Copy {
            terms.need(character.profile.level_in(ClassKind::Wizard) > 0, "a wizard's spellbook");
            terms.bar(
                is_listed(world, scroll, ClassKind::Wizard) == Some(false),
                "It is not a wizard's spell.",
            );
            terms.bar(scroll.unique, "This magic cannot be copied.");
        }
        terms
    }
}

fn reader(character: &Character) -> (CreatureId, i32) {
    (character.id, character.profile.level())
}

/// The spell's own, or else an action. A reading that fails takes as long, but casts nothing.
fn take_casting_time(play: &mut Play, who: CreatureId, scroll: &Scroll, casts: bool) -> Step {
    let time =
        spell(&play.world, play.character(who)?, scroll).map_or(Takes::Action, |it| it.time());
    let cast = SpellCast { is_cantrip: scroll.level == 0, uses_a_slot: false };
    spent_on(time, casts.then_some(cast)).into_iter().try_for_each(|it| play.spend(who, it))
}

impl Command for ReadScroll {
    fn run(&self, play: &mut Play) -> Step<String> {
        play.acts(self.who)?;
        let (who, character) = (self.who, play.living(self.who)?);
        let deciphers = matches!(self.reading, Reading::Decipher | Reading::Divine);
        let Some(scroll) =
            character.inventory.item(self.scroll).and_then(|it| it.magic.scroll.clone())
        else {
            return refuse("That scroll is no longer there.");
        };
        if deciphers && play.world.is_player {
            return refuse("Only the DM knows what is on it, so it is deciphered on their side.");
        }
        if !deciphers && !scroll.deciphered {
            return refuse("The scroll has to be deciphered first.");
        }
        terms::accept(play, who, &self.terms(&play.world, character, &scroll), "a scroll")?;
        let check = self.check(play.book(), &scroll);
        let passed =
            check.map_or(Ok(true), |(test, dc)| play.test(who, &test, dc, "for the scroll"))?;
        let (name, spell) = (play.name(who), scroll.spell.clone());
        if deciphers && !passed {
            let character = play.character_mut(who)?;
            let reader = reader(character);
            let item = character.inventory_mut().items.iter_mut().find(|it| it.id == self.scroll);
            if let Some(scroll) = item.and_then(|item| item.magic.scroll.as_mut()) {
                include(&mut scroll.baffled, reader, true);
            }
            return Ok(format!("{name} cannot make the scroll out"));
        }
        if !deciphers && self.reading != Reading::Copy {
            take_casting_time(play, who, &scroll, passed)?;
        }
        let is_standard = play.world.spell(&scroll.key).is_some();
        let is_spent = passed || !(is_open(play.book()) && play.book().is_on(&SURVIVES));
        let character = play.character_mut(who)?;
        let spent = character.inventory_mut().take(self.scroll, is_spent.into()).pop();
        let verb = match (self.reading, passed) {
            _ if deciphers => {
                let Item { id, split_from, inside, .. } = spent.unwrap_or_default();
                character.inventory_mut().add(Item {
                    id,
                    split_from,
                    inside,
                    ..item(Scroll { deciphered: true, baffled: Vec::new(), ..scroll })
                });
                "deciphers"
            }
            (Reading::Copy, true) => {
                include(&mut character.magic.copied_spells, spell.clone(), true);
                include(&mut character.profile.spells, scroll.key.clone(), is_standard);
                "copies"
            }
            (Reading::Copy, false) => "fails to copy",
            (_, true) => {
                let reader = play.character(who)?;
                match self::spell(&play.world, reader, &scroll)
                    .map(|it| Use::new(reader, it, self.targets.clone()))
                {
                    Some(cast) => _ = Use { option: self.option, ..cast }.take_effect(play)?,
                    None => play.emit(who, Event::Cast(scroll.level, None)),
                }
                "casts"
            }
            (_, false) => {
                let (save, dc) = (Test::Save(Ability::Intelligence), play.number(&MISHAP_DC));
                if is_open(play.book()) && !play.test(who, &save, dc, "against a mishap")? {
                    tables::SCROLL_MISHAP.roll(play, who)?;
                }
                "fails to cast"
            }
        };
        Ok(format!("{name} {verb} the scroll of {spell}"))
    }
}
