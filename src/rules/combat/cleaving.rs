//! A melee blow that goes through one monster and into the next.

use super::attack::Strike;
use super::setup;
use crate::campaign::Character;
use crate::engine::hit_points::{self, Damage};
use crate::engine::{Chapter, Play, Rolled, Rule, Step, World, stats};
use crate::game::CreatureId;
use crate::passages;
use crate::rulebook::{Setting, switch};

static ON: Setting = switch("cleave", "Cleaving through monsters", &[]);

pub static RULE: Rule = Rule {
    id: "cleave",
    name: "Cleaving",
    chapter: Chapter::Combat,
    tool: Some("encounter"),
    switch: Some(&ON),
    passages: passages! {
        text "When a melee attack kills a monster that was unhurt, the damage left over may go on \
            to another in reach that the same roll would hit, and so on down the line.",
    },
    ..Rule::BASE
};

pub fn could_go_through(world: &World, target: &Character) -> bool {
    world.rulebook.is_on(&ON)
        && target.monster.is_some()
        && target.hp == stats::max_hp(world, target).value
}

/// `blow` has what is left over from the target of `strike`.
pub fn carry_over(play: &mut Play, strike: &Strike, rolled: Rolled, mut blow: Damage) -> Step {
    let is_foe = play.character(strike.target)?.is_foe();
    blow.critical = false;
    while blow.amount > 0 && !strike.attack.kind.is_ranged() {
        let world = &play.world;
        // Where only "hit" was called, the DM judges by the ACs.
        let would_hit = |it: &Character| {
            rolled.natural == Some(20)
                || rolled.total.is_none_or(|total| total >= stats::armor_class(world, it))
        };
        let mut others = setup::combatants(world);
        others.retain(|it| {
            it.monster.is_some() && it.is_foe() == is_foe && it.hp > 0 && would_hit(it)
        });
        let labels: Vec<String> = others
            .iter()
            .map(|it| format!("{}, AC {}", it.name(), stats::armor_class(world, it)))
            .collect();
        let others: Vec<(CreatureId, i32, bool)> = others
            .iter()
            .map(|it| (it.id, it.hp + it.temporary_hp, could_go_through(world, it)))
            .collect();
        if others.is_empty() {
            break;
        }
        let options: Vec<&str> =
            labels.iter().map(String::as_str).chain(["Nobody is in reach"]).collect();
        let question = format!("{} damage is left over. Whom does it cleave into?", blow.amount);
        let Some(&(next, had, was_unhurt)) = others.get(play.choose(&question, &options)?) else {
            break;
        };
        let taken = hit_points::mixed_damage(play, next, &[(blow.amount, blow.kind)], blow)?;
        blow.amount = if was_unhurt { taken - had } else { 0 };
    }
    Ok(())
}
