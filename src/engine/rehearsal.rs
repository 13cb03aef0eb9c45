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
    own_rules_move_maxima: bool,
}

impl Rehearsal {
    pub fn new(world: World) -> Self {
        Self {
            followed: world.clone(),
            own_rules_move_maxima: hit_points::own_rules_move_maxima(&world),
            world,
        }
    }

    /// For a command that adds, removes and edits no creature. A refusal leaves it half done.
    pub fn play(
        &mut self,
        command: &dyn Command,
        answers: Answers,
    ) -> Step<Vec<(CreatureId, Event)>> {
        self.run(&|play| command.run(play).map(drop), answers, false)
    }

    /// For anything at all, at the cost of a copy.
    pub fn arrange(
        &mut self,
        work: &dyn Fn(&mut Play) -> Step,
        answers: Answers,
    ) -> Step<Vec<(CreatureId, Event)>> {
        self.followed = self.world.clone();
        self.run(work, answers, true)
    }

    fn run(
        &mut self,
        work: &dyn Fn(&mut Play) -> Step,
        answers: Answers,
        edits: bool,
    ) -> Step<Vec<(CreatureId, Event)>> {
        let mut answers = answers.unread();
        let mut play =
            Play::new(std::mem::replace(&mut self.world, self.followed.clone()), &mut answers);
        work(&mut play)?;
        play.settle()?;
        let mut pairs = play.world.characters.iter().zip(&self.followed.characters);
        let edited = edits || pairs.any(|(new, old)| !Rc::ptr_eq(&new.inventory, &old.inventory));
        if edited {
            super::statuses::follow(&mut play, &self.followed)?;
            play.follow(&self.followed)?;
        }

        let may_be_anyone = edited || self.own_rules_move_maxima;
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
