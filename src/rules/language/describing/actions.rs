//! One action, or the modifiers of an effect, in a few words.

use super::formulas::Amount;
use super::{Describer, lowered};
use crate::engine::stats;
use crate::game::language::{
    Action, ConditionKey, Count, Counted, Does, Formula, Imposed, Modifier, ModifierKind, Ongoing,
    RollResult, Trigger,
};
use crate::game::{Change, DamageType, Feet, Scope, Seconds, Test};
use crate::rules::health::injury_tables;
use crate::rules::language::vocabulary::{counted_name, so_much};
use crate::text::keyed::Keyed;
use crate::text::words::count;

impl Describer<'_> {
    fn condition(self, key: &ConditionKey) -> String {
        match key {
            ConditionKey::Standard(it) => it.label().into(),
            ConditionKey::Own(key) => {
                self.world.rulebook.condition(key).map_or("affected", |it| &it.name).into()
            }
        }
    }

    fn injury(self, key: &str) -> String {
        injury_tables::kind(key).map_or(String::new(), |kind| kind.summary(self.world))
    }

    /// "1 Hit Die", or "Hit Dice equal to half their level". Any minus is left out.
    pub(in crate::rules::language) fn quantity(self, amount: &Formula, what: &Counted) -> String {
        let Amount { words, is_plain, .. } = self.amount(amount);
        let noun = so_much(self.world, "", what);
        match what {
            Counted::Tracker(_) => so_much(self.world, &words, what),
            _ if is_plain => so_much(self.world, &words, what),
            _ => format!("{} equal to {words}", noun.trim_start_matches([' ', '×'])),
        }
    }

    fn change(self, what: &Counted, by: &Formula) -> String {
        let amount = self.amount(by);
        match what {
            Counted::Tracker(_) | Counted::Plain(Count::Exhaustion | Count::Stress) => {
                amount.moves(&counted_name(self.world, what))
            }
            _ if amount.is_negative => format!("lose {}", self.quantity(by, what)),
            Counted::Plain(Count::Inspiration) if amount.words == "1" => "gain inspiration".into(),
            Counted::Plain(
                Count::Hp | Count::HitDice | Count::Slots | Count::PactSlots | Count::Charges,
            )
            | Counted::Slots(_)
            | Counted::Uses(_) => format!("regain {}", self.quantity(by, what)),
            _ => format!("gain {}", self.quantity(by, what)),
        }
    }

    fn imposing(self, action: &Action, what: &Imposed, rounds: &Formula) -> String {
        let name = match what {
            Imposed::Condition(key) => self.condition(key),
            Imposed::Effect(effect) => self.gist(effect),
        };
        match action.plain_rounds() {
            _ if rounds.is_empty() => name,
            Some(rounds @ 10..) if action.effect().is_some() => {
                format!("{name} for {}", Seconds::ROUND * rounds)
            }
            Some(rounds) => format!("{name} for {}", count(rounds, "round")),
            None => format!("{name} for {}", self.amount(rounds).of("rounds")),
        }
    }

    /// Without whom it is done to, or when.
    pub fn action(self, action: &Action) -> String {
        let amount = self.amount(action.does.formula().unwrap_or(&Formula::default()));
        match &action.does {
            Does::Remind { text } => text.clone(),
            Does::Damage { .. } if amount.is_negative && amount.is_plain => "no damage".into(),
            Does::Damage { kind: DamageType::Untyped, .. } => amount.of("damage"),
            Does::Damage { kind, .. } => amount.of(&format!("{} damage", kind.key())),
            Does::Heal { .. } => format!("regain {}", amount.of("HP")),
            Does::TemporaryHp { .. } => amount.of("temporary HP"),
            Does::Change { what, by } => self.change(what, by),
            Does::Set { what, .. } => {
                format!("{} is set to {amount}", counted_name(self.world, what))
            }
            Does::Impose { what, rounds, until, repeats } => {
                let none = Formula::default();
                let mut words = self.imposing(action, what, until.map_or(rounds, |_| &none));
                words.extend(until.map(|it| format!(" {}", it.label())));
                words + if *repeats { ", with a save as each turn ends" } else { "" }
            }
            Does::Cure { what: None } => "it ends".into(),
            Does::Cure { what: Some(key) } => format!("no longer {}", self.condition(key)),
            Does::SpendHitDice { most } => {
                format!("spend up to {}", self.quantity(most, &Counted::Plain(Count::HitDice)))
            }
            Does::ReturnSlot { .. } if amount.is_plain => {
                format!("regain a slot of up to level {amount}")
            }
            Does::ReturnSlot { .. } => format!("regain a slot of a level up to {amount}"),
            Does::NextBonus { .. } => bonus(&amount, "their next d20 roll"),
            Does::NextAdvantage => "advantage on their next d20 roll".into(),
            Does::RollOn { table } => {
                format!(
                    "roll on {}",
                    self.world.rulebook.own_table(table).map_or("", |it| &it.name)
                )
            }
            Does::Injury { key, instead: None } => self.injury(key),
            Does::Injury { key, instead: Some((chance, other)) } => {
                format!("{}. Or, {chance}% of the time, {}", self.injury(key), self.injury(other))
            }
            Does::Wound { name, days } if days.is_empty() => name.clone(),
            Does::Wound { name, .. } => format!("{name} for {}", amount.of("days")),
            Does::Die => "death".into(),
            Does::Stabilize => "stable".into(),
            Does::Revive => "back to life".into(),
            Does::Dispel => "the spells on them end".into(),
            Does::UseUp => "the item is used up".into(),
            Does::Lessen { .. } => match amount.words.as_str() {
                "the damage" => "no damage".into(),
                half if half.starts_with("half the damage") => "half the damage comes off".into(),
                healing if healing.contains("the healing") => format!("{amount} comes off"),
                _ if amount.is_plain => format!("{amount} less damage"),
                _ => format!("the damage is less by {amount}"),
            },
            Does::SetAmount { .. } => format!("the amount becomes {amount}"),
            Does::StayUp { hp } if hp.is_empty() => "stay up with 1 HP".into(),
            Does::StayUp { .. } => format!("stay up with {}", amount.of("HP")),
            Does::AddToRoll { .. } if amount.is_negative => {
                format!("take {} off the roll", amount.words)
            }
            Does::AddToRoll { .. } => format!("add {amount} to the roll"),
            Does::Reroll { has_advantage: false } => "roll the d20 again".into(),
            Does::Reroll { has_advantage: true } => "roll again, with advantage".into(),
            Does::Counter { up_to } if up_to.is_empty() => "the spell fails".into(),
            Does::Counter { .. } => {
                format!("the spell fails, with a check if it is above level {amount}")
            }
            Does::RecoverSlots { .. } => format!("regain slots whose levels add up to {amount}"),
            Does::CreateSlot { .. } => format!("gain a slot of level {amount}"),
            Does::Make { result: RollResult::Failure } => "it fails, or misses".into(),
            Does::Make { result: RollResult::Success } => "it is a plain success, or hit".into(),
            Does::Make { result: RollResult::Critical } => "it is a critical hit".into(),
            Does::Misread(written) => format!("“{}”, which is not known", written.subject),
        }
    }

    /// What an effect does in a few words, or else its name.
    pub fn gist(self, effect: &Ongoing) -> String {
        if effect.shape.is_some() {
            return "another shape".into();
        } else if let Some(summons) = &effect.summons {
            return if summons.count.is_empty() || self.amount(&summons.count).words == "1" {
                "a creature".into()
            } else {
                self.amount(&summons.count).of("creatures")
            };
        }
        let mut parts = Vec::from_iter(effect.conditions.iter().map(|it| it.key().to_string()));
        parts.extend(Some(self.modifiers(&effect.modifiers)).filter(|it| !it.is_empty()));
        if !effect.escape.is_empty() {
            let tests: Vec<String> = effect.escape_tests().iter().map(Test::name).collect();
            let with = Some(tests.join(" or ")).filter(|_| !effect.escape_with.is_empty());
            let with = with.map(|it| format!(" ({it})")).unwrap_or_default();
            let dc = self.amount(&effect.escape);
            let against = if dc.is_plain { "DC" } else { "against" };
            parts.push(format!("escape {against} {dc}{with}"));
        }
        let harms = |it: &&Trigger| it.all_actions().iter().any(|it| it.is_damage());
        let goes_on = effect.triggers.iter().find(|it| it.save.is_some() || harms(it));
        parts.extend(goes_on.filter(|_| parts.is_empty()).map(|it| self.step(it)));
        if parts.is_empty() { effect.name.clone() } else { parts.join(", ") }
    }

    /// Without their conditions.
    pub(super) fn modifiers(self, modifiers: &[Modifier]) -> String {
        let (mut changes, mut phrases) = (Vec::new(), Vec::new());
        for modifier in modifiers {
            let amount = self.amount(&modifier.amount);
            let number = amount.to_string().replace('−', "-").parse().ok();
            match modifier.change(number.unwrap_or(0)) {
                Some(change) if number.is_some() || !modifier.kind.has_amount() => {
                    changes.push(change)
                }
                Some(change) => phrases.push(by_formula(change, &amount)),
                None if modifier.kind == ModifierKind::Moves => {
                    let speed = number
                        .filter(|&it| it > 0)
                        .map(|it| self.world.units.length(Feet(it.into())));
                    let kind = modifier.movement.unwrap_or_default().key();
                    phrases
                        .push(format!("{kind} {}", speed.unwrap_or("at their full speed".into())));
                }
                None if modifier.kind == ModifierKind::Suspends => {
                    phrases.push(format!("being {} does nothing", modifier.subject.key()));
                }
                None if modifier.kind == ModifierKind::SpareDie && modifier.rolls.is_some() => {
                    phrases.push(format!(
                        "{amount} to add once, on {}",
                        Scope::list(&[modifier.scope()])
                    ));
                }
                None => {
                    let key = modifier.subject.key();
                    let subject = self.world.rulebook.condition(key).map_or(key, |it| &it.name);
                    let detail = match amount.is_plain || subject.is_empty() {
                        true => format!("{amount} {subject}"),
                        false => amount.of(subject),
                    };
                    let on =
                        modifier.rolls.filter(|_| modifier.kind == ModifierKind::MagicResistance);
                    let detail = on.map_or(detail, |it| it.label());
                    let which =
                        modifier.ability.map(Keyed::label).or(modifier.movement.map(Keyed::key));
                    let detail = which.map_or(detail.clone(), |it| format!("{it} {detail}"));
                    let detail = Some(detail.trim()).filter(|it| !it.is_empty());
                    let detail = detail.map(|it| format!(" ({it})")).unwrap_or_default();
                    phrases.push(lowered(modifier.kind.label()) + &detail)
                }
            }
        }
        phrases.insert(0, stats::describe(&changes, self.world.units));
        phrases.join("; ").trim_start_matches("; ").into()
    }
}

/// "+1d4 on attacks", or "a bonus on attacks equal to their level".
fn bonus(amount: &Amount, rolls: &str) -> String {
    match amount.is_plain {
        true => format!("{} on {rolls}", amount.signed()),
        false if amount.is_negative => format!("a penalty on {rolls} equal to {}", amount.words),
        false => format!("a bonus on {rolls} equal to {amount}"),
    }
}

/// A change whose amount is not just a number.
fn by_formula(change: Change, amount: &Amount) -> String {
    match change {
        Change::Speed(_) => amount.moves("speed") + " ft",
        Change::MaxHp(_) => amount.moves("maximum HP"),
        Change::ArmorClass(_) => amount.moves("AC"),
        Change::SaveDc(_) => amount.moves("each save DC"),
        Change::LeastArmorClass(_) => format!("AC at least {amount}"),
        _ => bonus(amount, &Scope::list(change.scope().as_slice())),
    }
}
