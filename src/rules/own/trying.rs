//! A trial of one trigger, for a copy of the campaign: its cue is taken to have come, to those
//! whom it comes to in play, and with an item only if it has one in play.

use super::editing::SaveOwnRule;
use super::state::{Mark, Track, Tracked};
use crate::campaign::fight::Foes;
use crate::campaign::inventory::Item;
use crate::campaign::monster::Monster;
use crate::campaign::{Character, Profile};
use crate::engine::{Command, Play, Step};
use crate::game::language::{Details, Given, Holder, OwnRule, Piece, Trigger, When};
use crate::game::{CreatureId, ItemId, Weight};
use crate::rulebook::Rulebook;
use crate::rules::combat::monsters;
use crate::rules::language::firing::{Cue, Firing};
use crate::rules::party::sample::AddSampleParty;
use crate::text::keyed::Keyed;
use crate::text::words::signed;
use serde::{Deserialize, Serialize};

/// What a trial supposes of the blow, the spell or the fall.
const SUPPOSED: [(Given, i32, &str); 9] = [
    (Given::Dealt, 10, "10 damage"),
    (Given::Healed, 10, "10 HP of healing"),
    (Given::SpellLevel, 2, "a level 2 spell"),
    (Given::Feet, 30, "a fall of 30 feet"),
    (Given::PassedBy, 5, "a success by 5"),
    (Given::FailedBy, 5, "a failure by 5"),
    (Given::WeaponDice, 2, "a weapon of 2d6"),
    (Given::WeaponDie, 6, "a weapon of 2d6"),
    (Given::WeaponMaximum, 12, "a weapon of 2d6"),
];

#[derive(Serialize, Deserialize)]
pub struct Try {
    pub rule: OwnRule,
    pub trigger: Trigger,
    /// Otherwise the first of the party, or for a rule of monsters a stand-in.
    pub who: Option<CreatureId>,
}

fn stand_in(play: &mut Play) -> Step<CreatureId> {
    let mut monster =
        Character::new(CreatureId::NONE, Profile { max_hp: 20, ..Profile::named("Stand-in") });
    monster.monster =
        Some(Monster { kind: monster.name().into(), ..Monster::default() }.identified().into());
    play.in_silence(&|play| monsters::add(play, &Foes::new(monster.clone(), 1, false), false))?;
    Ok(play.fight()?.monsters.last().map_or(CreatureId::NONE, |it| it.id))
}

/// Whether an item of their own is part of the cue: one that they use, or their weapon.
fn has_an_item(book: &Rulebook, trigger: &Trigger) -> bool {
    match trigger.when {
        When::UsesItem | When::WouldHit | When::Hits | When::Misses | When::Fells => true,
        When::Reaches => book.tracker(&trigger.subject).is_some_and(|it| it.on == Holder::Item),
        _ => false,
    }
}

/// Why it can never change a tracker that it names, if that is on items and its cue has none.
pub fn lacks_an_item(book: &Rulebook, trigger: &Trigger) -> Option<String> {
    let changed = trigger.actions.iter().filter_map(|it| it.does.counted()?.tracker());
    let mut trackers = changed.filter_map(|key| book.tracker(key));
    let tracker = trackers.find(|it| it.on == Holder::Item && !has_an_item(book, trigger))?;
    Some(format!(
        "{} is kept on items, and this cue has no item in it, so it stays as it is. Using an item, \
         a hit and a miss each have one, and a miss can be “only if” it is a natural 1.",
        tracker.name
    ))
}

impl Try {
    /// Makes it the rule's one trigger, and returns whom it is tried on and the other creature in it.
    fn set_the_scene(&self, play: &mut Play) -> Step<(CreatureId, CreatureId)> {
        let triggers = vec![self.trigger.clone()];
        SaveOwnRule { rule: OwnRule { off: false, triggers, ..self.rule.clone() } }.run(play)?;
        if play.world.party().next().is_none() {
            AddSampleParty.run(play)?;
            play.settle()?;
        }
        let character = self.who.unwrap_or(play.world.party_ids()[0]);
        let needs_two = self.trigger.reaches_another() || !self.rule.binds.reaches(false);
        let monster = if needs_two { stand_in(play)? } else { character };
        let (who, other) = if self.rule.binds.reaches(false) {
            (character, monster)
        } else {
            (monster, character)
        };
        if self.rule.binds.needs_choosing() {
            Mark { marked: vec![who], key: self.rule.key.clone(), is_on: true }.run(play)?;
        }
        Ok((who, other))
    }

    /// Something of theirs with every tracker on it that an item can have.
    fn supplies(play: &mut Play, who: CreatureId) -> Step<ItemId> {
        let item = Item::new("Supplies", 1, Weight::ZERO);
        let item = play.character_mut(who)?.inventory_mut().add(item);
        let rules = play.book().own.clone();
        for tracker in rules.iter().flat_map(|it| &it.trackers).filter(|it| it.on == Holder::Item) {
            Track {
                tracked: Tracked { who, key: tracker.key.clone(), item: Some(item) },
                is_on: true,
            }
            .run(play)?;
        }
        Ok(item)
    }

    /// The trigger as it comes to each of those whom its cue reaches.
    fn firings(&self, play: &mut Play, who: CreatureId, other: CreatureId) -> Step<Vec<Firing>> {
        let mut details = Details::of(&SUPPOSED.map(|it| (it.0, it.1)));
        if has_an_item(play.book(), &self.trigger) {
            details.set(Given::ItemId, Self::supplies(play, who)?.number());
        }
        let (world, when) = (&play.world, self.trigger.when);
        let reached =
            world.rulebook.tracker(&self.trigger.subject).filter(|_| when == When::Reaches);
        let mut cued = vec![who];
        if when.is_shared() || reached.is_some_and(|it| it.on == Holder::Party) {
            cued.extend(world.party_ids().into_iter().filter(|&it| it != who));
        }
        let rule = world.rulebook.own.iter().find(|it| it.name == self.rule.name);
        let picks = |it: &Trigger| rule.is_some_and(|rule| std::ptr::eq(it, &rule.triggers[0]));
        let other = self.trigger.reaches_another().then_some(other);
        let cues = cued.into_iter().map(|who| Cue { who, other, details: &details, picks: &picks });
        let most = if self.trigger.once { 1 } else { usize::MAX };
        Ok(cues.flat_map(|cue| cue.firings(world)).take(most).collect())
    }
}

impl Command for Try {
    fn run(&self, play: &mut Play) -> Step<String> {
        play.is_a_record = true;
        let (who, other) = self.set_the_scene(play)?;
        let firings = self.firings(play, who, other)?;
        let tried: Vec<CreatureId> = firings.iter().map(|it| it.cause.source).collect();
        let mut title = format!("Tried on {}", play.names(&tried));
        for (key, _, words) in SUPPOSED {
            let is_used = Piece::Step(&self.trigger).names().contains(&&key.into());
            title.extend((is_used && !title.contains(words)).then(|| format!(", with {words}")));
        }
        for firing in &firings {
            match firing.obstacle(&play.world) {
                Some(obstacle) if firing.cause.source == who => {
                    play.say(format!("{obstacle} Supposing that it went off:"))
                }
                Some(_) => continue,
                None => {}
            }
            let adjustment = firing.carry_out(play)?;
            match (self.trigger.when, adjustment.result) {
                (When::BeforeHealing, _) => {
                    play.say(format!("10 HP would be {}.", adjustment.applied_to(10)))
                }
                (When::WouldDrop, _) => play.say(match adjustment.stays_at {
                    Some(hp) => format!("They would stay up with {hp} HP."),
                    None => "They would drop to 0 HP.".into(),
                }),
                (when, _) if when.holds_an_amount() => {
                    play.say(format!("10 damage would be {}.", adjustment.applied_to(10)))
                }
                (_, Some(result)) => {
                    play.say(format!("The outcome: {}.", result.label().to_lowercase()))
                }
                _ if adjustment.amount != 0 => {
                    play.say(format!("The roll gets {}.", signed(adjustment.amount)))
                }
                _ if adjustment.reroll.is_some() => play.say("The d20 is rolled again."),
                _ => {}
            }
        }
        lacks_an_item(play.book(), &self.trigger).into_iter().for_each(|it| play.say(it));
        Ok(title)
    }
}
