//! What a character does between adventures, and what has come of it.

use crate::game::{CreatureId, ItemId, Money, ProjectId, Time};
use crate::keyed;
use serde::{Deserialize, Serialize};

keyed! {
    pub enum Lifestyle {
        Wretched = "wretched" "Wretched",
        Squalid = "squalid" "Squalid",
        Poor = "poor" "Poor",
        Modest = "modest" "Modest",
        Comfortable = "comfortable" "Comfortable",
        Wealthy = "wealthy" "Wealthy",
        Aristocratic = "aristocratic" "Aristocratic",
    }

    pub enum Activity {
        Craft = "craft" "Craft an item",
        Enchant = "enchant" "Craft a magic item",
        Scribe = "scribe" "Scribe a scroll",
        Repair = "repair" "Repair a weapon",
        Help = "help" "Help a crafter",
        Carouse = "carouse" "Carouse",
        Crime = "crime" "Commit a crime",
        Temple = "temple" "Serve a temple",
        Gamble = "gamble" "Gamble",
        Work = "work" "Practice a profession",
        Research = "research" "Research",
        Business = "business" "Run a business",
        Sell = "sell" "Sell a magic item",
        Train = "train" "Train",
        Prison = "prison" "Prison",
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Downtime {
    pub lifestyle: Option<Lifestyle>,
    /// The first is the one in hand, unless they are taking their ease.
    pub projects: Vec<Project>,
    pub is_busy: bool,
    pub ledger: Vec<Posting>,
    pub contacts: i32,
    pub enemies: i32,
    pub favors: i32,
    pub discounts: i32,
    /// Fines that they could not pay.
    #[serde(skip_serializing_if = "crate::game::is_default")]
    pub debt: Money,
    /// Each animal that they have tried to handle in the last day, and when.
    pub animals: Vec<(String, Time)>,
}

impl Downtime {
    pub fn lifestyle(&self) -> Lifestyle {
        self.lifestyle.unwrap_or(Lifestyle::Modest)
    }

    pub fn is_jailed(&self) -> bool {
        self.in_hand().is_some_and(|project| project.activity == Activity::Prison)
    }

    pub fn in_hand(&self) -> Option<&Project> {
        self.projects.first().filter(|_| self.is_busy)
    }
}

/// One line of a ledger. Money spent is below zero.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Posting {
    pub day: i32,
    pub what: String,
    pub amount: Money,
}

/// An activity with its particulars. Each activity reads only the fields that it needs.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Project {
    pub id: ProjectId,
    pub activity: Activity,
    /// The item, spell, question, skill or faction.
    pub subject: String,
    /// A list price, a stake, or what is spent on it.
    pub money: Money,
    /// A spell level, or a position in the activity's own list: of rarities, classes or hauls.
    pub grade: i32,
    /// Skills and tools, by name.
    pub checks: Vec<String>,
    pub dc: i32,
    pub days: i32,
    /// A business's weekly result in gp, as dice.
    pub takings: String,
    pub item: Option<ItemId>,
    pub helps: Option<CreatureId>,
    pub rushed: bool,
    /// Alchemical, or a magic item that is used up.
    pub consumable: bool,
    /// The percent chance that the materials can be found in any one week, until they are.
    pub scarcity: Option<i32>,
    /// 0 until work has begun.
    pub days_needed: i32,
    pub days_done: i32,
    pub last_worked: Option<Time>,
    /// How much of a day's lifestyle the work pays for.
    pub keep: Money,
}
