//! Inspiration, in both editions, with the extra one that a long-term goal earns.

use crate::campaign::{Campaign, Change, Character, Effect, Id, Scope};
use crate::play::{Command, Play, Step, Trial, refuse};
use crate::rulebook::Rulebook;
use crate::rules::reference::text;
use crate::rules::{Chapter, Rule};

pub static RULE: Rule = Rule {
    id: "inspiration",
    name: "Inspiration",
    chapter: Chapter::Story,
    tool: Some("party"),
    passages: &[
        text(
            "A character has inspiration or does not. Spent before an attack, check or save, it \
             gives advantage.",
        )
        .when(Rulebook::is_2014),
        text(
            "A character has inspiration or does not. Spent after a d20 is rolled, it rolls the \
                          die again, and the new roll stands. Of two d20s, the lower is rolled again.",
        )
        .when(Rulebook::is_2024),
    ],
    effects: |campaign, character| {
        Vec::from_iter(is_called_on(campaign, character).then(advantage))
    },
    after_roll,
    ..Rule::BASE
};

fn advantage() -> Effect {
    Effect {
        is_for_one_roll: true,
        ..Effect::new("Inspiration", Change::Advantage(Scope::Everything))
    }
}

fn has_second(campaign: &Campaign, character: &Character) -> bool {
    character.story.doubly_inspired && (super::goals::RULE.active)(&campaign.rulebook)
}

pub fn held(campaign: &Campaign, character: &Character) -> i32 {
    i32::from(character.story.inspired) + i32::from(has_second(campaign, character))
}

/// In the 2014 game it is spent before the roll, so the player has to say so.
pub fn can_be_called_on(campaign: &Campaign, character: &Character) -> bool {
    campaign.rulebook.is_2014() && held(campaign, character) > 0
}

fn is_called_on(campaign: &Campaign, character: &Character) -> bool {
    character.story.calls_on_inspiration && can_be_called_on(campaign, character)
}

pub fn grant(play: &mut Play, who: Id) -> Step {
    let had = std::mem::replace(&mut play.character_mut(who)?.story.inspired, true);
    play.tell(who, if had { "already has inspiration" } else { "gains inspiration" });
    Ok(())
}

/// The ordinary one goes first.
fn spend(play: &mut Play, who: Id) -> Step {
    let story = &mut play.character_mut(who)?.story;
    story.calls_on_inspiration = false;
    if !std::mem::take(&mut story.inspired) {
        story.doubly_inspired = false;
    }
    play.tell(who, "spends inspiration");
    Ok(())
}

fn is_wanted(play: &mut Play, trial: &Trial, offer: &str) -> Step<bool> {
    let may = !trial.rolled.passed && held(&play.campaign, play.character(trial.who)?) > 0;
    Ok(may
        && play.choose(&format!("{}. {offer}", trial.standing()), &["Keep it", "Spend it"])? == 1)
}

fn after_roll(play: &mut Play, trial: &mut Trial) -> Step {
    if !trial.has_dice() {
        return Ok(());
    }
    if play.book().is_2024() && is_wanted(play, trial, "Spend inspiration to roll again?")? {
        spend(play, trial.who)?;
        let second = trial.reroll(play, "inspired")?;
        trial.replace(play, second);
    } else if trial.roll.terms.contains(&advantage())
        && is_called_on(&play.campaign, play.character(trial.who)?)
    {
        spend(play, trial.who)?;
    } else {
        return Ok(());
    }
    if is_wanted(play, trial, "Spend the bonus inspiration on one more d20?")? {
        spend(play, trial.who)?;
        let last = trial.roll_another(play, "bonus inspiration")?;
        if trial.is_bettered_by(last) {
            trial.replace(play, last);
        }
    }
    Ok(())
}

#[derive(Clone, Copy)]
pub enum Inspiring {
    Give,
    Spend,
    /// Says whether they spend it on their next roll.
    CallOn(bool),
}

pub struct Inspire(pub Id, pub Inspiring);

impl Command for Inspire {
    fn run(&self, play: &mut Play) -> Step<String> {
        let who = self.0;
        match self.1 {
            Inspiring::Give => grant(play, who)?,
            _ if held(&play.campaign, play.character(who)?) == 0 => {
                return refuse(format!("{} has no inspiration.", play.name(who)));
            }
            Inspiring::Spend => spend(play, who)?,
            Inspiring::CallOn(calls) => play.character_mut(who)?.story.calls_on_inspiration = calls,
        }
        Ok(format!("{}'s inspiration", play.name(who)))
    }
}
