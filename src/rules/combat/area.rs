//! One roll of damage or healing for several creatures.

use crate::rules::kit::*;
use crate::text::words::range;

keyed! {
    pub enum Share {
        Save = "save" "Roll save",
        Full = "full" "Full",
        Half = "half" "Half",
        Nothing = "none" "None",
    }
}

impl Share {
    fn of(self, amount: i32) -> Option<i32> {
        match self {
            Self::Nothing => None,
            Self::Half => Some(amount / 2),
            Self::Save | Self::Full => Some(amount),
        }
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

const NOBODY: &str = "Choose who is caught in it.";

/// "9 to 18 damage to Pim and Vesh", from what each of them got.
fn summary(play: &Play, what: &str, mut amounts: Vec<(Id, i32)>) -> String {
    amounts.retain(|(_, amount)| *amount > 0);
    let (who, amounts): (Vec<Id>, Vec<i32>) = amounts.into_iter().unzip();
    let Some((&least, &most)) = amounts.iter().min().zip(amounts.iter().max()) else {
        return format!("No {what} to anyone");
    };
    let names = if who.len() > 3 { count(who.len() as i64, "creature") } else { play.names(&who) };
    format!("{} {what} to {names}", range(least, most))
}

/// The dice are those of whoever's turn it is.
fn roller(play: &Play) -> Roller {
    let acting = play.world.fight.as_ref().and_then(|fight| fight.current()?.members.first());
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
        if self.targets.is_empty() {
            return refuse(NOBODY);
        }
        let mut taken = Vec::new();
        let amounts = roll_damage(play, roller(play), "Damage", &self.damage)?;
        for &(who, share) in &self.targets {
            let share = match (share, self.save) {
                (Share::Save, Some((ability, dc)))
                    if play.test(who, &Test::Save(ability), dc, "against the area")? =>
                {
                    if play.world.source_of(play.character(who)?, ModifierKind::Unscathed).is_some()
                    {
                        Share::Nothing
                    } else {
                        self.saved
                    }
                }
                _ => share,
            };
            let its_share = |&(amount, kind): &(i32, DamageType)| Some((share.of(amount)?, kind));
            if let Some(parts) = amounts.iter().map(its_share).collect::<Option<Vec<_>>>() {
                taken.push((who, hit_points::mixed_damage(play, who, &parts, Damage::default())?));
            }
        }
        Ok(summary(play, "damage", taken))
    }
}

pub struct HealSeveral {
    pub amount: DamageDice,
    pub targets: Vec<(Id, Share)>,
}

impl Command for HealSeveral {
    fn run(&self, play: &mut Play) -> Step<String> {
        if self.targets.is_empty() {
            return refuse(NOBODY);
        }
        let mut regained = Vec::new();
        let rolled = roll_damage(play, roller(play), "Healing", &self.amount)?;
        let amount = rolled.iter().map(|(amount, _)| amount).sum();
        for &(who, share) in &self.targets {
            if let Some(hp) = share.of(amount) {
                regained.push((who, hit_points::try_to_heal(play, who, hp, Healing::Magic)?));
            }
        }
        Ok(summary(play, "healing", regained))
    }
}
