//! One roll of damage or healing for several creatures.

use crate::campaign::Roller;
use crate::campaign::adventure::Affliction;
use crate::dice::Dice;
use crate::engine::facts::HpChange;
use crate::engine::{Command, Play, Severity, Step, What, refuse};
use crate::game::language::{Action, Details, Does, Given, Save, Trigger};
use crate::game::language::{ConditionKey, Imposed};
use crate::game::{Ability, CreatureId, DamageDice, DamageType};
use crate::keyed;
use crate::rules::language::doing::Cause;
use crate::rules::language::{interrupting, running};
use crate::text::keyed::Keyed;
use crate::text::words::range;
use serde::{Deserialize, Serialize};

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
            if roller == Roller::Monsters {
                play.keep_secret();
            }
        }
        amounts.push((play.roll_dice(roller, &format!("{title}{of_kind}"), dice)?.max(0), *kind));
    }
    Ok(amounts)
}

/// "9 to 18 damage to Pim and Vesh", from what each of them got.
fn summary(play: &Play, what: &str, mut amounts: Vec<(CreatureId, i32)>) -> String {
    amounts.retain(|(_, amount)| *amount > 0);
    let (who, amounts): (Vec<CreatureId>, Vec<i32>) = amounts.into_iter().unzip();
    let Some((&least, &most)) = amounts.iter().min().zip(amounts.iter().max()) else {
        return format!("No {what} to anyone");
    };
    format!("{} {what} to {}", range(least, most), play.names_or_count(&who))
}

/// Runs a step that the DM has typed in, as any spell's is run. Returns the first change in HP that
/// it brought each of them.
fn improvise(
    play: &mut Play,
    name: &str,
    step: &Trigger,
    is_magical: bool,
    targets: &[(CreatureId, Share)],
) -> Step<Vec<(CreatureId, HpChange)>> {
    let Some(&(anyone, _)) = targets.first() else { return refuse("Choose who is caught in it.") };
    // The dice are those of whoever's turn it is.
    let victims = Vec::from_iter(targets.iter().map(|it| it.0));
    let is_harm = step.actions.iter().any(Action::is_damage);
    let dealer = if is_harm { interrupting::dealer(play, &victims)? } else { None };
    let acting = play.world.fight.as_ref().and_then(|fight| fight.current()?.members.first());
    let called = targets.iter().filter(|(_, share)| *share != Share::Save);
    let cause = Cause {
        roller: acting.map_or(Roller::Monsters, |&who| play.roller(who)),
        details: Details::of(if is_magical { &[(Given::Magical, 1)] } else { &[] }),
        dealers: Vec::from_iter(dealer),
        called: called.map(|&(who, share)| (who, share == Share::Half)).collect(),
        ..Cause::new(name, anyone)
    };
    let caught: Vec<CreatureId> =
        targets.iter().filter(|it| it.1 != Share::Nothing).map(|it| it.0).collect();
    let earlier = play.facts().len();
    running::follow(play, &cause, step, &caught)?;
    let change = |who: CreatureId| {
        play.facts()[earlier..].iter().find_map(|it| match &it.what {
            What::Hp(change) if it.is_about(who) => Some((who, change.clone())),
            _ => None,
        })
    };
    Ok(caught.into_iter().filter_map(change).collect())
}

#[derive(Default, Serialize, Deserialize)]
pub struct Area {
    pub damage: DamageDice,
    pub save: Option<(Ability, i32)>,
    /// What a successful save leaves.
    pub saved: Share,
    pub is_magical: bool,
    pub affliction: Option<Affliction>,
    pub targets: Vec<(CreatureId, Share)>,
}

const ROUNDS_A_MINUTE: i32 = 10;

impl Area {
    /// `name` is what its saves are against. Returns a summary.
    pub fn strike(&self, play: &mut Play, name: &str) -> Step<String> {
        if self.damage.is_empty() && self.save.is_none() && self.affliction.is_none() {
            return refuse("Type an amount or a DC first.");
        }
        let halves = self.saved == Share::Half;
        let action = |(dice, kind): &(Dice, DamageType)| {
            Does::Damage { amount: dice.to_string().as_str().into(), kind: *kind }.into()
        };
        let impose = |it: &Affliction| {
            let what = Imposed::Condition(ConditionKey::read(&it.condition));
            let rounds = it.minutes.map(|it| (it * ROUNDS_A_MINUTE).into()).unwrap_or_default();
            Does::Impose { what, rounds, until: None, repeats: false }.into()
        };

        let step = Trigger {
            save: self.save.map(|(ability, dc)| Save {
                ability,
                dc: dc.into(),
                halves,
                ..Save::default()
            }),
            actions: self
                .damage
                .iter()
                .map(action)
                .chain(self.affliction.iter().map(impose))
                .collect(),
            ..Trigger::default()
        };
        let earlier = play.facts().len();
        let changes = improvise(play, name, &step, self.is_magical, &self.targets)?;
        if let Some((ability, _)) = self.save.filter(|_| changes.is_empty()) {
            let who = Vec::from_iter(self.targets.iter().map(|it| it.0));
            let verdicts = play.facts()[earlier..].iter().filter_map(|it| match &it.what {
                What::Test(roll) => Some((it.subject.as_ref()?.id, roll.passed)),
                _ => None,
            });
            for (who, passed) in Vec::from_iter(verdicts) {
                play.tell_as(
                    if passed { Severity::Plain } else { Severity::Harm },
                    who,
                    if passed { "saves" } else { "fails" },
                );
            }
            play.is_a_record = true;
            return Ok(format!("{} save for {}", ability.label(), play.names_or_count(&who)));
        }
        if self.damage.is_empty() {
            return Ok(format!(
                "{} caught",
                play.names_or_count(&Vec::from_iter(self.targets.iter().map(|it| it.0)))
            ));
        }
        Ok(summary(play, "damage", changes.into_iter().map(|(who, it)| (who, it.taken)).collect()))
    }
}

impl Command for Area {
    fn run(&self, play: &mut Play) -> Step<String> {
        self.strike(play, "Area")
    }
}

#[derive(Serialize, Deserialize)]
pub struct HealSeveral {
    pub amount: DamageDice,
    pub targets: Vec<(CreatureId, Share)>,
}

impl Command for HealSeveral {
    fn run(&self, play: &mut Play) -> Step<String> {
        if self.amount.is_empty() {
            return refuse("Type an amount first.");
        }
        // How much a monster had lost is the DM's to know.
        play.is_dm_only = self.targets.iter().all(|it| play.world.is_monster(it.0));
        let dice: Vec<String> = self.amount.iter().map(|(dice, _)| format!("({dice})")).collect();
        let actions = vec![Does::Heal { amount: dice.join("+").as_str().into() }.into()];
        let changes = improvise(
            play,
            "Healing",
            &Trigger { actions, ..Trigger::default() },
            true,
            &self.targets,
        )?;
        let regained = changes.into_iter().map(|(who, it)| (who, it.regained.unwrap_or(0)));
        Ok(summary(play, "healing", regained.collect()))
    }
}
