//! Inspiration, in both editions, with the extra one that a long-term goal earns.

use crate::campaign::Character;
use crate::engine::{Chapter, Command, PendingRoll, Play, Rule, Step, Tally, Tone, World, refuse};
use crate::game::{Change, CreatureId, Effect, Scope};
use crate::passages;
use crate::rulebook::{Rulebook, Setting, Takes as Written, number, switch};
use serde::{Deserialize, Serialize};

static REROLLS: Setting = switch("reroll-inspiration", "Inspiration is a reroll, and adds up", &[]);
static MOST: Setting = number("reroll-inspiration.most", "Most inspiration at once", 3)
    .between(1, 10)
    .taking(Written::Formula)
    .when(|book| book.is_on(&REROLLS));

/// Beyond the first.
const SPARE: Tally = Tally::new("inspiration", "Spare inspiration");

pub static RULE: Rule = Rule {
    id: "inspiration",
    name: "Inspiration",
    chapter: Chapter::Story,
    tool: Some("party"),
    variant: Some(&REROLLS),
    settings: &[&MOST],
    passages: passages! {
        text "A character has inspiration or does not.".when(|book| !book.is_on(&REROLLS)),
        text "A character can save up inspiration, to {reroll-inspiration.most} at once."
            .when(|book| book.is_on(&REROLLS)),
        text "Spent before an attack, check or save, it gives advantage.".when(|book| !is_a_reroll(book)),
        text "Spent after a d20 is rolled, it rolls the die again, and the new roll stands. Of two \
            d20s, the lower is rolled again.".when(is_a_reroll),
    },
    tallies: |_| vec![SPARE],
    effects: |world, character| Vec::from_iter(is_called_on(world, character).then(advantage)),
    after_roll,
    badges: |world, it| match held(world, it) {
        held @ 2.. => vec![(Tone::Good, format!("Inspired ×{held}"))],
        held => Tone::Good.when(held > 0, "Inspired"),
    },
    ..Rule::BASE
};

fn is_a_reroll(book: &Rulebook) -> bool {
    book.is_2024() || book.is_on(&REROLLS)
}

fn spare(world: &World, character: &Character) -> i32 {
    if world.rulebook.is_on(&REROLLS) { SPARE.of(character) } else { 0 }
}

pub fn has_room(world: &World, character: &Character) -> bool {
    let most = if world.rulebook.is_on(&REROLLS) { world.number_for(&MOST, character) } else { 1 };
    i32::from(character.story.inspired) + spare(world, character) < most
}

fn advantage() -> Effect {
    Effect {
        is_for_one_roll: true,
        ..Effect::new("Inspiration", Change::Advantage(Scope::Everything))
    }
}

fn has_second(world: &World, character: &Character) -> bool {
    character.story.doubly_inspired && super::goals::RULE.is_on(&world.rulebook)
}

pub fn held(world: &World, character: &Character) -> i32 {
    i32::from(character.story.inspired)
        + spare(world, character)
        + i32::from(has_second(world, character))
}

/// In the 2014 game it is spent before the roll, so the player has to say so.
pub fn can_be_called_on(world: &World, character: &Character) -> bool {
    !is_a_reroll(&world.rulebook) && held(world, character) > 0
}

fn is_called_on(world: &World, character: &Character) -> bool {
    character.story.calls_on_inspiration && can_be_called_on(world, character)
}

pub fn grant(play: &mut Play, who: CreatureId) -> Step {
    let has_room = has_room(&play.world, play.character(who)?);
    let had = std::mem::replace(&mut play.character_mut(who)?.story.inspired, true);
    SPARE.add(play, who, (had && has_room).into())?;
    play.tell(who, if has_room { "gains inspiration" } else { "already has inspiration" });
    Ok(())
}

/// The ordinary one goes first.
pub fn spend(play: &mut Play, who: CreatureId) -> Step {
    let had_spare = spare(&play.world, play.character(who)?) > 0;
    SPARE.add(play, who, -i32::from(had_spare))?;
    let story = &mut play.character_mut(who)?.story;
    story.calls_on_inspiration = false;
    if !had_spare && !std::mem::take(&mut story.inspired) {
        story.doubly_inspired = false;
    }
    play.tell(who, "spends inspiration");
    Ok(())
}

fn is_wanted(play: &mut Play, pending: &PendingRoll, offer: &str) -> Step<bool> {
    let may = !pending.rolled.passed && held(&play.world, play.character(pending.who)?) > 0;
    Ok(may
        && play.offer(
            pending.who,
            &format!("{}. {offer}", pending.standing()),
            ["Keep it", "Spend it"],
        )?)
}

fn after_roll(play: &mut Play, pending: &mut PendingRoll) -> Step {
    if !pending.has_dice() {
        return Ok(());
    }
    if is_a_reroll(play.book()) && is_wanted(play, pending, "Spend inspiration to roll again?")? {
        spend(play, pending.who)?;
        let second = pending.reroll(play, "inspired")?;
        pending.replace(play, second);
    } else if pending.roll.terms.contains(&advantage())
        && is_called_on(&play.world, play.character(pending.who)?)
    {
        spend(play, pending.who)?;
    } else {
        return Ok(());
    }
    if has_second(&play.world, play.character(pending.who)?)
        && is_wanted(play, pending, "Spend the bonus inspiration on one more d20?")?
    {
        spend(play, pending.who)?;
        let last = pending.roll_another(play, "bonus inspiration")?;
        if pending.is_bettered_by(last) {
            pending.replace(play, last);
        }
    }
    Ok(())
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Inspiring {
    Give,
    Spend,
    /// Says whether they spend it on their next roll.
    CallOn(bool),
}

#[derive(Serialize, Deserialize)]
pub struct Inspire {
    pub who: CreatureId,
    pub change: Inspiring,
}

impl Command for Inspire {
    fn run(&self, play: &mut Play) -> Step<String> {
        let who = self.who;
        match self.change {
            Inspiring::Give => grant(play, who)?,
            _ if held(&play.world, play.character(who)?) == 0 => {
                return refuse(format!("{} has no inspiration.", play.name(who)));
            }
            Inspiring::Spend => spend(play, who)?,
            Inspiring::CallOn(calls) => play.character_mut(who)?.story.calls_on_inspiration = calls,
        }
        Ok(format!("{}'s inspiration", play.name(who)))
    }
}
