//! Commands played for their outcome alone: by the same rules as `apply`, but in place, and with
//! nothing said, validated or kept for undo.

use super::{Command, hit_points};
use crate::engine::{Answers, Event, Play, Step, World};
use crate::game::CreatureId;
use std::rc::Rc;

pub struct Rehearsal {
    pub world: World,
    /// As it stood when the rules last had an edit to follow.
    followed: World,
}

impl Rehearsal {
    pub fn new(world: World) -> Self {
        Self { followed: world.clone(), world }
    }

    /// For a command that adds, removes and edits no creature. A refusal leaves it half done.
    pub fn play(
        &mut self,
        command: &dyn Command,
        answers: Answers,
    ) -> Step<Vec<(CreatureId, Event)>> {
        self.run(command, answers, false)
    }

    /// For any command, at the cost of a copy.
    pub fn arrange(
        &mut self,
        command: &dyn Command,
        answers: Answers,
    ) -> Step<Vec<(CreatureId, Event)>> {
        self.followed = self.world.clone();
        self.run(command, answers, true)
    }

    fn run(
        &mut self,
        command: &dyn Command,
        answers: Answers,
        edits: bool,
    ) -> Step<Vec<(CreatureId, Event)>> {
        let mut answers = answers.unread();
        let mut play =
            Play::new(std::mem::replace(&mut self.world, self.followed.clone()), &mut answers);
        command.run(&mut play)?;
        play.settle()?;
        let mut pairs = play.world.characters.iter().zip(&self.followed.characters);
        let edited = edits || pairs.any(|(new, old)| !Rc::ptr_eq(&new.inventory, &old.inventory));
        if edited {
            super::statuses::follow(&mut play, &self.followed)?;
            play.follow(&self.followed)?;
        }

        let may_be_anyone = edited || !play.book().own.is_empty();
        hit_points::keep_within_maximum(&mut play.world, &|who| {
            may_be_anyone || play.touched.contains(&who)
        });
        self.world = play.world;
        if edited {
            self.followed = self.world.clone();
        }
        Ok(play.happened)
    }
}
