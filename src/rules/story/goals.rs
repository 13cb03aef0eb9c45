//! Personal goals, which earn inspiration.

use super::inspiration;
use crate::campaign::journal::Marker;
use crate::campaign::removed::Removed;
use crate::campaign::story::Goal;
use crate::engine::{Chapter, Command, Play, Rule, Step, World, take};
use crate::game::{CreatureId, GoalId};
use crate::passages;
use crate::rulebook::Preset::{Consequences, Everything};
use crate::rulebook::{Setting, number, switch};
use crate::text::keyed::Keyed;
use serde::{Deserialize, Serialize};

static ON: Setting = switch("goals", "Personal goals", &[Consequences, Everything]);
static SESSIONS: Setting =
    number("goals.sessions", "Sessions for a short-term goal", 2).between(1, 20);

pub static RULE: Rule = Rule {
    id: "goals",
    name: "Personal goals",
    chapter: Chapter::Story,
    tool: Some("party"),
    switch: Some(&ON),
    settings: &[&SESSIONS],
    passages: passages! {
        text "Players agree side quests of their own with the DM, away from the main plot. A \
            short-term goal takes about {goals.sessions} sessions, and earns inspiration.",
        text "A long-term goal, met once or twice in a campaign, earns inspiration and a bonus \
            one. The bonus can add one more d20 to an inspired roll, and the best counts.",
        ruling "The time is guidance, so no goal expires. The bonus is kept until used, and can \
            also be spent as an ordinary one.",
    },
    ..Rule::BASE
};

fn session(world: &World) -> i32 {
    world.markers[Marker::Session.index()]
}

pub fn is_overdue(world: &World, goal: &Goal) -> bool {
    !goal.long_term && session(world) - goal.session > world.rulebook.number(&SESSIONS)
}

#[derive(Serialize, Deserialize)]
pub struct SetGoal {
    pub who: CreatureId,
    pub text: String,
    pub long_term: bool,
}

impl Command for SetGoal {
    fn run(&self, play: &mut Play) -> Step<String> {
        let goal = Goal {
            id: play.new_id(),
            text: self.text.clone(),
            long_term: self.long_term,
            session: session(&play.world),
        };
        play.character_mut(self.who)?.story.goals.push(goal);
        Ok(format!("{} set a goal", play.name(self.who)))
    }
}

#[derive(Serialize, Deserialize)]
pub struct EndGoal {
    pub who: CreatureId,
    pub goal: GoalId,
    pub achieved: bool,
}

impl Command for EndGoal {
    fn run(&self, play: &mut Play) -> Step<String> {
        let story = &mut play.character_mut(self.who)?.story;
        let goal = take(&mut story.goals, self.goal)?;
        story.doubly_inspired |= self.achieved && goal.long_term;
        play.say(&goal.text);
        if !self.achieved {
            play.discard(Removed::Goal(self.who, goal.clone()));
        }
        if self.achieved {
            inspiration::grant(play, self.who)?;
            if goal.long_term {
                play.tell(self.who, "has the bonus inspiration too");
            }
        }
        let name = play.name(self.who);
        Ok(format!("{name} {} a goal", if self.achieved { "achieved" } else { "gave up" }))
    }
}
