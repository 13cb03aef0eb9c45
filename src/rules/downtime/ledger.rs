//! Each character's account of what came in and went out.

use crate::campaign::downtime::Posting;
use crate::campaign::inventory::ItemKind;
use crate::engine::{Command, Play, Severity, Step};
use crate::game::{CreatureId, Money, limits};
use crate::rules::gear::money;
use crate::rules::terms::{self, Terms};
use serde::{Deserialize, Serialize};

pub fn post(play: &mut Play, who: CreatureId, what: &str, amount: Money) -> Step {
    let day = play.world.now.day();
    let ledger = &mut play.character_mut(who)?.downtime.ledger;
    if ledger.len() >= limits::LEDGER {
        ledger.remove(0);
    }
    ledger.push(Posting { day, what: what.into(), amount });
    Ok(())
}

pub fn purse(play: &Play, who: CreatureId) -> Step<Money> {
    Ok(money::worth(&play.character(who)?.inventory, ItemKind::Coins))
}

/// Pays the price, or as much of it as they have.
pub fn spend(play: &mut Play, who: CreatureId, price: Money, what: &str) -> Step {
    let paid = price.min(purse(play, who)?);
    if paid > Money::ZERO {
        money::part_with(play.character_mut(who)?.inventory_mut(), paid);
        let short = if paid < price {
            format!(", which is all that they have of the {price}")
        } else {
            String::new()
        };
        play.tell(who, &format!("pays {paid} for {what}{short}"));
        post(play, who, what, paid * -1)?;
    }
    Ok(())
}

/// As `spend`, and what they cannot pay stays owed.
pub fn owe(play: &mut Play, who: CreatureId, price: Money, what: &str) -> Step {
    let short = price - purse(play, who)?;
    spend(play, who, price, what)?;
    if short <= Money::ZERO {
        return Ok(());
    }
    let debt = &mut play.character_mut(who)?.downtime.debt;
    *debt = (*debt + short).min(limits::VALUE);
    let predicate = format!("still owes {debt}");
    play.tell_as(Severity::Harm, who, &predicate);
    Ok(())
}

#[derive(Serialize, Deserialize)]
pub struct SettleDebt {
    pub who: CreatureId,
    pub forgiven: bool,
}

impl Command for SettleDebt {
    fn run(&self, play: &mut Play) -> Step<String> {
        let debt = std::mem::take(&mut play.character_mut(self.who)?.downtime.debt);
        if self.forgiven {
            return Ok(format!("Forgave {}'s debt of {debt}", play.name(self.who)));
        }
        owe(play, self.who, debt, "their debt")?;
        Ok(format!("{} pays toward their debt", play.name(self.who)))
    }
}

/// As `spend`, once the DM has had their say about any shortfall.
pub fn charge(play: &mut Play, who: CreatureId, cost: Money, what: &str) -> Step {
    terms::accept(play, who, &Terms { cost, ..Terms::default() }, what)
}

pub fn earn(play: &mut Play, who: CreatureId, amount: Money, what: &str) -> Step {
    money::receive(play.character_mut(who)?.inventory_mut(), amount, None);
    play.tell_as(Severity::Outcome, who, &format!("gets {amount} from {what}"));
    post(play, who, what, amount)
}

/// A gain, or below zero a loss.
pub fn settle(play: &mut Play, who: CreatureId, amount: Money, what: &str) -> Step {
    if amount < Money::ZERO {
        charge(play, who, amount * -1, what)
    } else {
        earn(play, who, amount, what)
    }
}

/// An outcome that moves no money.
pub fn note(play: &mut Play, who: CreatureId, predicate: &str) -> Step {
    note_as(play, Severity::Outcome, who, predicate)
}

pub fn note_as(play: &mut Play, severity: Severity, who: CreatureId, predicate: &str) -> Step {
    play.tell_as(severity, who, predicate);
    post(play, who, predicate, Money::ZERO)
}

/// A line in the DM's own words.
#[derive(Serialize, Deserialize)]
pub struct Post {
    pub who: CreatureId,
    pub note: String,
    pub sum: Money,
}

impl Command for Post {
    fn run(&self, play: &mut Play) -> Step<String> {
        match self.sum {
            Money::ZERO => post(play, self.who, &self.note, Money::ZERO)?,
            amount => settle(play, self.who, amount, &self.note)?,
        }
        Ok(format!("Wrote in {}'s ledger", play.name(self.who)))
    }
}
