//! One roll of damage or healing for several creatures.

use crate::campaign::health::DamageType;
use crate::campaign::weapon::DamageDice;
use crate::campaign::{Ability, Id, Roller, Test};
use crate::keyed;
use crate::keyed::Keyed;
use crate::play::{Command, Play, Step, refuse};
use crate::rules::health::hit_points::{self, Damage, Healing};
use crate::words::{count, whole};

keyed! {
    pub enum Share {
        Save = "save" "Roll save",
        Full = "full" "Full",
        Half = "half" "Half",
        Nothing = "none" "None",
    }
}

pub fn roll_damage(
    play: &mut Play,
    roller: Roller,
    title: &str,
    dice: &DamageDice,
) -> Step<Vec<(i32, DamageType)>> {
    let mut amounts = Vec::new();
    for (dice, kind) in dice {
        let of_kind =
            if *kind == DamageType::Untyped { String::new() } else { format!(" ({})", kind.key()) };
        if dice.range().0 == dice.range().1 && !amounts.is_empty() {
            play.say(format!("{title}{of_kind}: {dice}."));
        }
        amounts.push((play.roll_dice(roller, &format!("{title}{of_kind}"), dice)?.max(0), *kind));
    }
    Ok(amounts)
}

fn recipients(play: &Play, targets: &[Id]) -> Step<String> {
    match targets.len() {
        0 => refuse("Choose who is caught in it."),
        1..=3 => Ok(play.names(targets)),
        many => Ok(count(many as i64, "creature")),
    }
}

/// The dice are those of whoever's turn it is.
fn roller(play: &Play) -> Roller {
    let acting = play.campaign.fight.as_ref().and_then(|fight| fight.current()?.members.first());
    acting.map_or(Roller::Monsters, |&who| play.roller(who))
}

pub struct Area {
    pub damage: DamageDice,
    pub save: Option<(Ability, i32)>,
    /// What a successful save leaves.
    pub saved: Share,
    pub targets: Vec<(Id, Share)>,
}

impl Command for Area {
    fn run(&self, play: &mut Play) -> Step<String> {
        let names =
            recipients(play, &self.targets.iter().map(|(who, _)| *who).collect::<Vec<_>>())?;
        let amounts = roll_damage(play, roller(play), "Damage", &self.damage)?;
        for &(who, share) in &self.targets {
            let share = match (share, self.save) {
                (Share::Save, Some((ability, dc)))
                    if play.test(who, &Test::Save(ability), dc, "against the area")? =>
                {
                    self.saved
                }
                _ => share,
            };
            let divisor = match share {
                Share::Nothing => continue,
                Share::Half => 2,
                Share::Save | Share::Full => 1,
            };
            let parts: Vec<_> =
                amounts.iter().map(|&(amount, kind)| (amount / divisor, kind)).collect();
            hit_points::mixed_damage(play, who, &parts, Damage::default())?;
        }
        Ok(format!(
            "{} damage to {names}",
            whole(amounts.iter().map(|(amount, _)| amount).sum::<i32>())
        ))
    }
}

pub struct HealSeveral {
    pub amount: DamageDice,
    pub targets: Vec<Id>,
}

impl Command for HealSeveral {
    fn run(&self, play: &mut Play) -> Step<String> {
        let names = recipients(play, &self.targets)?;
        let rolled = roll_damage(play, roller(play), "Healing", &self.amount)?;
        let amount = rolled.iter().map(|(amount, _)| amount).sum();
        for &who in &self.targets {
            match hit_points::can_heal(play, who)? {
                true => hit_points::heal(play, who, amount, Healing::Magic)?,
                false => play.tell(who, "cannot regain HP without air"),
            }
        }
        Ok(format!("{} healing to {names}", whole(amount)))
    }
}
