//! Taking another creature's shape, and leaving it. The status holds that creature's stat block,
//! with their own HP as its `hp` while those are put aside.

use super::{Play, Step, hit_points, statuses, totals};
use crate::campaign::status::Status;
use crate::engine::Severity;
use crate::game::language::{Shape, ShapeHp};
use crate::game::{CreatureId, StatusId};

fn terms(status: &Status) -> Option<&Shape> {
    status.effect()?.shape.as_ref()
}

/// Nobody has two shapes, so this comes before they take another.
pub fn end_any(play: &mut Play, who: CreatureId) -> Step {
    let shaped = play.character(who)?.statuses.iter().find(|it| terms(it).is_some());
    shaped.map(|it| it.id).map_or(Ok(()), |id| statuses::end(play, who, id))
}

/// Once its status is on them.
pub fn take(play: &mut Play, who: CreatureId, id: StatusId) -> Step {
    let creature = play.character_mut(who)?;
    let Some(status) = creature.statuses.iter_mut().find(|it| it.id == id) else { return Ok(()) };
    match (terms(status).map(|it| it.hp), status.creatures.first_mut()) {
        (Some(ShapeHp::Shapes), Some(shape)) => std::mem::swap(&mut shape.hp, &mut creature.hp),
        (Some(ShapeHp::Temporary), Some(shape)) => {
            let hp = shape.hp;
            hit_points::grant_temporary(play, who, hp)?
        }
        _ => {}
    }
    totals::refresh(play, who)
}

/// Once its status has gone. Whoever was brought to 0 HP by other means than damage stays there.
pub(super) fn leave(play: &mut Play, who: CreatureId, gone: &Status) -> Step {
    let Some((terms, shape)) = terms(gone).zip(gone.creatures.first()) else { return Ok(()) };
    let creature = play.character_mut(who)?;
    match terms.hp {
        ShapeHp::Shapes if creature.hp > 0 => creature.hp = shape.hp,
        ShapeHp::Temporary => creature.temporary_hp = 0,
        _ => {}
    }
    totals::refresh(play, who)
}

/// Ends a shape whose own HP this much would use up. Returns how much of it is left for them.
pub(super) fn absorb(play: &mut Play, who: CreatureId, lost: i32) -> Step<i32> {
    let creature = play.character(who)?;
    let left = lost - creature.hp;
    if left < 0 || creature.shape().is_none_or(|it| it.1.hp != ShapeHp::Shapes) {
        return Ok(lost);
    }
    let taken = format!("is knocked out of their shape, which takes {} of the damage", creature.hp);
    play.tell_as(Severity::Peril, who, &taken);
    end_any(play, who).map(|()| left)
}
