//! Being caught unawares as a fight begins.

use crate::campaign::Character;
use crate::campaign::status::{Status, StatusKind};
use crate::engine::economy::SURPRISED;
use crate::engine::{Chapter, Event, Play, Rule, Step, World, statuses};
use crate::game::language::Ongoing;
use crate::game::{Change, CreatureId, Effect, Feet, Scope, StatusId};
use crate::passages;
use crate::rulebook::Rulebook;

pub static RULE: Rule = Rule {
    id: "surprise",
    name: "Surprise",
    chapter: Chapter::Combat,
    tool: Some("encounter"),
    passages: passages! {
        text "Whoever noticed no threat before the fight is surprised: compare each one's passive \
            Perception with the hiders' Stealth. On their first turn they neither move nor act, and \
            they have no reaction or legendary action until it is over.".when(|book| !book.is_2024()),
        text "Whoever did not see the fight coming is surprised, and rolls initiative with \
            disadvantage. They lose no turn.".when(Rulebook::is_2024),
    },
    binds_monsters: true,
    effects,
    react: |play, who, event| match event {
        Event::TurnEnds | Event::LeftFight if play.character(who)?.is_under(SURPRISED) => {
            recover(play, who)
        }
        _ => Ok(()),
    },
    ..Rule::BASE
};

fn kind() -> StatusKind {
    let (key, name, told) = (SURPRISED.into(), "Surprised".into(), "is surprised".into());
    StatusKind::Written(Ongoing { key, name, told, ..Ongoing::default() }.into())
}

fn effects(world: &World, creature: &Character) -> Vec<Effect> {
    let change = match world.rulebook.is_2024() {
        _ if !creature.is_under(SURPRISED) => return Vec::new(),
        true => Change::Disadvantage(Scope::Initiative),
        false => Change::SpeedAtMost(Feet::ZERO),
    };
    Effect::each("Surprised", &[change])
}

fn recover(play: &mut Play, who: CreatureId) -> Step {
    play.in_silence(&|play| statuses::lift(play, who, &kind()))
}

/// Before initiative is rolled.
pub fn catch(play: &mut Play, surprised: &[CreatureId]) -> Step {
    let status = || Status::new(StatusId::NONE, kind());
    surprised.iter().try_for_each(|&who| statuses::lay(play, who, status()).map(drop))
}

/// In the 2024 game that is the end of it.
pub fn after_initiative(play: &mut Play, surprised: &[CreatureId]) -> Step {
    let is_over = play.book().is_2024();
    surprised.iter().filter(|_| is_over).try_for_each(|&who| recover(play, who))
}
