//! A die that the party earns by pressing on without a long rest.

use crate::campaign::Roller;
use crate::campaign::fight::Milestones;
use crate::dice::Dice;
use crate::engine::{Chapter, Command, Event, PendingRoll, Play, Rule, Step, World};
use crate::game::RestLength;
use crate::passages;
use crate::rulebook::Preset::{Consequences, Everything};
use crate::rulebook::{Setting, alternative, number, switch};
use serde::{Deserialize, Serialize};

static ON: Setting = switch("milestones", "Milestones", &[Consequences, Everything]);
pub static ENCOUNTERS: Setting =
    number("milestones.encounters", "Encounters to a milestone", 2).between(1, 10);

const DICE: [i32; 6] = [4, 6, 8, 10, 12, 20];
pub static NARRATED_COUNTS: Setting =
    alternative("milestones.narrated", "Every fight counts, even a narrated one");

pub static RULE: Rule = Rule {
    id: "milestones",
    name: "Milestones",
    chapter: Chapter::Combat,
    tool: Some("encounter"),
    switch: Some(&ON),
    settings: &[&ENCOUNTERS],
    passages: passages! {
        text "Every {milestones.encounters} encounters without a long rest make a milestone. The \
            first earns a d4, and each further one a larger die. In a fight, a player may add it \
            to an attack, save or check. It comes back when initiative is next rolled.",
        ruling "The party shares one die, which stops growing at a d20. It is offered after a roll \
            that it could still save. A long rest starts the count again.",
        ruling "A fight cut short counts and a narrated one does not; any other challenge counts \
            if the DM says so.".unless(&NARRATED_COUNTS),
    },
    react: |play, _, event| {
        if event == Event::Rested(RestLength::Long) {
            if sides(&play.world).is_some() {
                play.say("The milestone die is gone.");
            }
            play.world.milestones = Milestones::default();
        }
        Ok(())
    },
    after_roll: offer,
    ..Rule::BASE
};

/// Of the die that the party has earned, spent or not.
pub fn sides(world: &World) -> Option<i32> {
    let reached = world.milestones.encounters / world.rulebook.number(&ENCOUNTERS);
    DICE.into_iter().take(reached as usize).next_back().filter(|_| world.rulebook.is_on(&ON))
}

pub fn refresh(play: &mut Play) {
    play.world.milestones.die_spent = false;
}

pub fn count_encounter(play: &mut Play) {
    let before = sides(&play.world);
    play.world.milestones.encounters += i32::from(play.book().is_on(&ON));
    if let Some(sides) = sides(&play.world).filter(|&sides| Some(sides) != before) {
        play.say(format!("A milestone: the party's die is a d{sides}."));
    }
}

fn offer(play: &mut Play, pending: &mut PendingRoll) -> Step {
    let world = &play.world;
    let is_ready = world.is_fighting(pending.who) && !world.milestones.die_spent;
    let Some(sides) = sides(world).filter(|&sides| is_ready && pending.could_gain_from(sides))
    else {
        return Ok(());
    };
    let question = format!("{}. Add the milestone d{sides}?", pending.standing());
    if play.offer(pending.who, &question, ["Keep the die", "Add it"])? {
        play.world.milestones.die_spent = true;
        let amount = play.roll_dice(Roller::Players, "Milestone die", &Dice::pool(1, sides))?;
        pending.add(play, amount)?;
    }
    Ok(())
}

/// For a challenge that was not a fight.
#[derive(Serialize, Deserialize)]
pub struct CountEncounter;

impl Command for CountEncounter {
    fn run(&self, play: &mut Play) -> Step<String> {
        count_encounter(play);
        Ok("Counted an encounter toward a milestone".into())
    }
}
