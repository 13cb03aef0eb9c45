//! Serving a temple, and what it does in return.

use super::{Pursuit, TABLES, a_week, check, ledger};
use crate::campaign::inventory::Item;
use crate::engine::{Chapter, Command, Play, Rule, Step, refuse, row};
use crate::game::{CreatureId, Money, Skill};
use crate::passages;
use crate::rulebook::{Rulebook, Setting, number, switch};
use serde::{Deserialize, Serialize};

static ON: Setting = switch("temple", "Temple service", TABLES);
static DC: Setting = number("temple.dc", "DC", 15).between(1, 40);
static DISCOUNT: Setting = number("temple.discount", "Discount, %", 50);

/// What a temple asks for a spell, in gp, by level.
pub const SPELL_PRICES: [i32; 10] = [30, 50, 200, 300, 2000, 2000, 20_000, 20_000, 20_000, 100_000];
/// For a Potion of Healing, in gp.
pub const POTION_PRICE: i32 = 50;
pub const REWARDS: [&str; 2] = ["A favor", "A discount"];

pub static RULE: Rule = Rule {
    id: "temple",
    name: "Temple service",
    chapter: Chapter::Downtime,
    tool: Some("downtime"),
    switch: Some(&ON),
    settings: &[&DC, &DISCOUNT],
    passages: passages! {
        text "Serving a temple with Religion or Persuasion earns its favor, or {temple.discount}% \
            off a spell, a scroll or a potion.",
        ruling "It takes a week and DC {temple.dc}, and earns one favor or one discount.",
    },
    table: |_| {
        let rows = (0..).zip(SPELL_PRICES).map(|(level, gold): (i32, _)| {
            row(&[&level.to_string(), &Money::gold(gold).to_string()])
        });
        [row(&["Spell level", "Usual price"])].into_iter().chain(rows).collect()
    },
    ..Rule::BASE
};

pub static SERVE: Pursuit = Pursuit {
    rule: &RULE,
    repeats: true,
    terms: |world, character, project| {
        let mut terms = a_week(&world.rulebook, Money::ZERO);
        terms.risk(world, character, &check(project, Skill::Religion), world.rulebook.number(&DC));
        terms
    },
    finish: |play, who, project| {
        if !play.test(who, &check(project, Skill::Religion), play.number(&DC), "in the temple")? {
            return ledger::note(play, who, "serves the temple unnoticed");
        }
        let downtime = &mut play.character_mut(who)?.downtime;
        *if project.grade == 0 { &mut downtime.favors } else { &mut downtime.discounts } += 1;
        ledger::note(
            play,
            who,
            if project.grade == 0 {
                "earns the temple's favor"
            } else {
                "earns a discount at the temple"
            },
        )
    },
    ..Pursuit::BASE
};

pub fn discounted(book: &Rulebook, price: Money) -> Money {
    price - price * book.number(&DISCOUNT) / 100
}

/// Spends a discount.
#[derive(Serialize, Deserialize)]
pub struct BuyAtTemple {
    pub who: CreatureId,
    pub what: String,
    pub price: Money,
    /// A scroll or potion to take away.
    pub item: Option<Item>,
}

impl Command for BuyAtTemple {
    fn run(&self, play: &mut Play) -> Step<String> {
        let character = play.character_mut(self.who)?;
        if character.downtime.discounts == 0 {
            return refuse(format!("{} has no discount left.", character.name()));
        }
        character.downtime.discounts -= 1;
        self.item.iter().for_each(|item| _ = character.inventory_mut().add(item.clone()));
        ledger::charge(play, self.who, discounted(play.book(), self.price), &self.what)?;
        Ok(format!("{} buys {} at the temple", play.name(self.who), self.what))
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Tie {
    Favor,
    Contact,
    Enemy,
}

/// Calls in a favor or a contact, or is done with an enemy.
#[derive(Serialize, Deserialize)]
pub struct CallIn {
    pub who: CreatureId,
    pub tie: Tie,
}

impl Command for CallIn {
    fn run(&self, play: &mut Play) -> Step<String> {
        let downtime = &mut play.character_mut(self.who)?.downtime;
        let (held, predicate) = match self.tie {
            Tie::Favor => (&mut downtime.favors, "calls in the temple's favor"),
            Tie::Contact => (&mut downtime.contacts, "calls on a contact"),
            Tie::Enemy => (&mut downtime.enemies, "settles things with an enemy"),
        };
        if *held == 0 {
            return refuse("There is none left.");
        }
        *held -= 1;
        ledger::post(play, self.who, predicate, Money::ZERO)?;
        Ok(format!("{} {predicate}", play.name(self.who)))
    }
}
