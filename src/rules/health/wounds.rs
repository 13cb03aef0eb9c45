//! The rules of hit points and of being bloodied, and the DM's hand on both.

use crate::campaign::Roller;
use crate::engine::hit_points::{
    BLOODIED, BLOODIED_AT, BLOODIED_ROUNDING, Damage, Healing, RESISTED_ROUNDING, TEMPORARY_COUNTS,
    grant_temporary, heal, is_bloodied, mixed_damage,
};
use crate::engine::{Chapter, Command, Play, Rule, Step, Tone, refuse};
use crate::game::{CreatureId, DamageDice, DamageType, limits};
use crate::passages;
use crate::rules::combat::area;
use crate::text::words::whole;
use serde::{Deserialize, Serialize};

pub static RULE: Rule = Rule {
    id: "hit-points",
    name: "Hit points",
    settings: &[&RESISTED_ROUNDING],
    chapter: Chapter::Health,
    tool: Some("party"),
    passages: passages! {
        text "Resistance halves damage of its type, rounded {resistance.rounding}; vulnerability \
            doubles it and immunity stops it.",
        text "Damage comes off temporary HP first, and HP stop at 0. Temporary HP do not add up: \
            the larger amount stays. Healing stops at the maximum.",
    },
    ..Rule::BASE
};

pub static BLOODIED_RULE: Rule = Rule {
    id: "bloodied",
    name: "Bloodied",
    chapter: Chapter::Health,
    tool: Some("party"),
    switch: Some(&BLOODIED),
    badges: |world, it| Tone::Poor.when(is_bloodied(world, it), "Bloodied"),
    settings: &[&BLOODIED_AT, &BLOODIED_ROUNDING],
    passages: passages! {
        text "At {bloodied.percent}% of maximum HP or less, rounded {bloodied.rounding}, a \
            creature is bloodied. Friend and foe can see it.",
        ruling "Temporary HP do not count, since they are not the creature's own."
            .unless(&TEMPORARY_COUNTS),
    },
    ..Rule::BASE
};

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum HpChange {
    /// In the manner of this blow, whose type is that of any dice without one.
    Damage(Damage),
    Healing(Healing),
    Temporary,
}

#[derive(Serialize, Deserialize)]
pub struct ChangeHp {
    pub who: CreatureId,
    pub amount: DamageDice,
    pub change: HpChange,
}

impl Command for ChangeHp {
    fn run(&self, play: &mut Play) -> Step<String> {
        let (who, change) = (play.living(self.who)?.id, self.change);
        let most: i64 = self.amount.iter().map(|(dice, _)| dice.range().1).sum();
        if !(1..=limits::HIT_POINTS.into()).contains(&most) {
            return refuse(format!("The amount must be from 1 to {}.", whole(limits::HIT_POINTS)));
        }
        let (roller, what) = match change {
            HpChange::Damage(_) => (Roller::Monsters, "damage"),
            HpChange::Healing(_) => (play.roller(who), "healing"),
            HpChange::Temporary => (play.roller(who), "temporary HP"),
        };
        // How much a monster had lost, or has to spare, is the DM's to know.
        play.is_dm_only = play.world.is_monster(who) && !matches!(change, HpChange::Damage(_));
        let title = format!("{}: {what}", play.name(who));
        let mut parts = area::roll_damage(play, roller, &title, &self.amount)?;
        let rolled = parts.iter().map(|(amount, _)| amount).sum();
        let amount = match change {
            HpChange::Damage(blow) => {
                let untyped = parts.iter_mut().filter(|(_, kind)| *kind == DamageType::Untyped);
                untyped.for_each(|(_, kind)| *kind = blow.kind);
                let by = crate::rules::language::interrupting::dealer(play, &[who])?;
                mixed_damage(play, who, &parts, Damage { by, ..blow })?
            }
            HpChange::Healing(healing) => heal(play, who, rolled, healing)?,
            HpChange::Temporary => {
                let had = play.character(who)?.temporary_hp;
                grant_temporary(play, who, rolled)?;
                if had >= rolled {
                    return Ok(format!("{} keeps {} temporary HP", play.name(who), whole(had)));
                }
                rolled
            }
        };
        Ok(format!("{} {what} to {}", whole(amount), play.name(who)))
    }
}
