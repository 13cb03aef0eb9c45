//! Steps whose targets share one roll: a pool of HP that is spent on them, or healing.

use super::doing::Cause;
use super::running::{self, Struck};
use crate::campaign::Character;
use crate::engine::{Play, Step, conditions, hit_points};
use crate::game::language::{Does, Trigger};
use crate::game::{Condition, CreatureId};
use crate::text::ordering::OrderBy;

/// As `running::run`, for any step.
pub fn run(play: &mut Play, cause: &Cause, step: &Trigger, targets: &[CreatureId]) -> Step<Struck> {
    if step.shared && !targets.is_empty() {
        return share_healing(play, cause, step, targets).map(|()| Struck::default());
    } else if step.pool.is_empty() {
        return running::run(play, cause, step, targets);
    }
    let mut left = cause.roll(play, &step.pool, "HP in the pool")?;
    let creatures = targets.iter().filter_map(|&it| play.world.character(it));
    let is_awake =
        |it: &&_| !conditions::current(&play.world, it).contains(&Condition::Unconscious);
    let (tracked, untracked): (Vec<&Character>, Vec<_>) =
        creatures.filter(is_awake).partition(|it| it.is_tracked());
    let (mut awake, untracked) = (
        Vec::from_iter(tracked.iter().map(|it| (it.hp, it.id))),
        Vec::from_iter(untracked.iter().map(|it| it.id)),
    );
    awake.order_by(|it| it.0);
    let mut covered = Vec::new();
    for (hp, who) in awake {
        left -= hp;
        if left >= 0 {
            covered.push(who)
        } else {
            play.tell(who, &format!("is too strong for {}", cause.name))
        }
    }
    for who in untracked {
        let question = format!(
            "{} has {} HP of its pool left. Does that cover {}?",
            cause.name,
            left.max(0),
            play.name(who)
        );
        covered.extend((play.choose(&question, &["No", "Yes"])? == 1).then_some(who));
    }
    if covered.is_empty() {
        Ok(Struck::default())
    } else {
        running::run(play, cause, step, &covered)
    }
}

/// Each point goes to whoever then has the fewest HP, and is below half their maximum.
fn share_healing(play: &mut Play, cause: &Cause, step: &Trigger, targets: &[CreatureId]) -> Step {
    let Some(Does::Heal { amount }) = step.actions.first().map(|it| &it.does) else {
        return Ok(());
    };
    let mut shares = Vec::new();
    for &who in targets {
        let (hp, half) = (play.living(who)?.hp, hit_points::maximum(play, who)? / 2);
        shares.push((who, hp, half, 0));
    }
    for _ in 0..cause.roll(play, amount, "HP to share")? {
        let needy = shares.iter_mut().filter(|(_, hp, half, share)| hp + share < *half);
        let Some(neediest) = needy.min_by_key(|(_, hp, _, share)| hp + share) else { break };
        neediest.3 += 1;
    }
    let is_wasted = shares.iter().all(|it| it.3 == 0);
    for (who, _, _, share) in shares {
        match share {
            0 if is_wasted => play
                .tell(who, &format!("has half their HP or more, so {} does nothing", cause.name)),
            0 => {}
            _ => _ = hit_points::try_to_heal(play, who, share, cause.healing())?,
        }
    }
    Ok(())
}
