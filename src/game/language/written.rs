//! An action as files and `data` write it: a word for what it does, a subject and an amount.

use super::{
    Action, Aim, ConditionKey, Count, Counted, Does, Formula, Imposed, Ongoing, OnlyIf, Outcome,
    TurnEdge,
};
use crate::game::{DamageType, is_default};
use crate::keyed;
use crate::text::keyed::Keyed;
use serde::{Deserialize, Serialize};
use std::rc::Rc;

keyed! {
    /// The editor offers these too.
    pub enum ActionKind {
        Remind = "remind" "Remind the DM",
        Damage = "damage" "Deal damage",
        Heal = "heal" "Heal",
        TemporaryHp = "temporary-hp" "Give temporary HP",
        Exhaustion = "exhaustion" "Change exhaustion",
        Tracker = "tracker" "Change a tracker",
        SetTracker = "set-tracker" "Set a tracker",
        Change = "change" "Give or take anything counted",
        Set = "set" "Set anything counted",
        Condition = "condition" "Add a condition",
        Cure = "cure" "Remove a condition",
        HitDice = "hit-dice" "Return Hit Dice",
        SpendHitDice = "spend-hit-dice" "Let them spend Hit Dice",
        Slot = "slot" "Return a spell slot",
        RecoverSlots = "recover-slots" "Return spell slots of their choice",
        CreateSlot = "create-slot" "Give a spell slot",
        Inspire = "inspire" "Give inspiration",
        Gold = "gold" "Give or take gold",
        Xp = "xp" "Give XP",
        NextBonus = "next-bonus" "Add to their next d20 roll",
        NextAdvantage = "next-advantage" "Give advantage on their next d20 roll",
        Table = "table" "Roll on a table",
        Injury = "injury" "Give a listed injury",
        Wound = "wound" "Give an injury of your own",
        Die = "die" "Kill them",
        Stabilize = "stabilize" "Stabilize them",
        Revive = "revive" "Bring them back to life",
        Dispel = "dispel" "End the spells on them",
        Lessen = "lessen" "Lessen the damage",
        SetAmount = "set-amount" "Change the amount",
        StayUp = "stay-up" "Leave them standing",
        AddToRoll = "add-to-roll" "Add to the roll",
        Reroll = "reroll" "Roll it again",
        Counter = "counter" "Stop the spell",
        Make = "make" "Change the outcome",
        UseUp = "use-up" "Use the item up",
    }
}

const ADVANTAGE: &str = "advantage";

/// The words that stand for changing one thing.
const SHORTHANDS: [(ActionKind, Count); 4] = [
    (ActionKind::Exhaustion, Count::Exhaustion),
    (ActionKind::HitDice, Count::HitDice),
    (ActionKind::Gold, Count::Gold),
    (ActionKind::Xp, Count::Xp),
];

impl ActionKind {
    /// What it changes, if the word itself says so.
    pub fn count(self) -> Option<Count> {
        SHORTHANDS.iter().find(|it| it.0 == self).map(|it| it.1)
    }
}

sparse! {
    pub struct Written {
        #[serde(rename = "do")]
        pub kind: ActionKind,
        pub subject: String,
        pub amount: Formula,
        pub until: Option<TurnEdge>,
        pub on: Outcome,
        pub to: Aim,
        #[serde(rename = "if")]
        pub only_if: OnlyIf,
        pub repeats: bool,
        pub instead: Option<(i32, String)>,
        pub effect: Option<Rc<Ongoing>>,
    }
}

impl Written {
    /// Unless its subject is not known.
    fn does(self) -> Option<Does> {
        use ActionKind as Kind;
        let Self { kind, subject, amount, until, repeats, instead, effect, .. } = self;
        Some(match kind {
            Kind::Remind => Does::Remind { text: subject },
            Kind::Damage if subject.is_empty() => {
                Does::Damage { amount, kind: DamageType::Untyped }
            }
            Kind::Damage => Does::Damage { amount, kind: DamageType::read(&subject)? },
            Kind::Heal => Does::Heal { amount },
            Kind::TemporaryHp => Does::TemporaryHp { amount },
            Kind::Exhaustion | Kind::HitDice | Kind::Gold | Kind::Xp => {
                Does::Change { what: Counted::Plain(kind.count()?), by: amount }
            }
            Kind::Inspire => {
                Does::Change { what: Counted::Plain(Count::Inspiration), by: 1.into() }
            }
            Kind::Tracker | Kind::Change => {
                Does::Change { what: Counted::from_written(&subject), by: amount }
            }
            Kind::SetTracker | Kind::Set => {
                Does::Set { what: Counted::from_written(&subject), to: amount }
            }
            Kind::Condition => {
                let named = || Imposed::Condition(ConditionKey::read(&subject));
                let what = effect.map_or_else(named, Imposed::Effect);
                Does::Impose { what, rounds: amount, until, repeats }
            }
            Kind::Cure => {
                Does::Cure { what: (!subject.is_empty()).then(|| ConditionKey::read(&subject)) }
            }
            Kind::SpendHitDice => Does::SpendHitDice { most: amount },
            Kind::Slot => Does::ReturnSlot { highest: amount },
            Kind::NextBonus => Does::NextBonus { amount },
            Kind::NextAdvantage => Does::NextAdvantage,
            Kind::Table => Does::RollOn { table: subject },
            Kind::Injury => Does::Injury { key: subject, instead },
            Kind::Wound => Does::Wound { name: subject, days: amount },
            Kind::Die => Does::Die,
            Kind::Stabilize => Does::Stabilize,
            Kind::Revive => Does::Revive,
            Kind::Dispel => Does::Dispel,
            Kind::UseUp => Does::UseUp,
            Kind::Lessen => Does::Lessen { amount },
            Kind::SetAmount => Does::SetAmount { to: amount },
            Kind::StayUp => Does::StayUp { hp: amount },
            Kind::AddToRoll => Does::AddToRoll { amount },
            Kind::Reroll => Does::Reroll { has_advantage: subject == ADVANTAGE },
            Kind::Counter => Does::Counter { up_to: amount },
            Kind::RecoverSlots => Does::RecoverSlots { levels: amount },
            Kind::CreateSlot => Does::CreateSlot { level: amount },
            Kind::Make => Does::Make { result: Keyed::read(&subject)? },
        })
    }
}

impl Does {
    pub fn kind(&self) -> ActionKind {
        use ActionKind as Kind;
        match self {
            Self::Remind { .. } => Kind::Remind,
            Self::Damage { .. } => Kind::Damage,
            Self::Heal { .. } => Kind::Heal,
            Self::TemporaryHp { .. } => Kind::TemporaryHp,
            Self::Change { what: Counted::Tracker(_), .. } => Kind::Tracker,
            Self::Change { what: Counted::Plain(Count::Inspiration), by } if by.text() == "1" => {
                Kind::Inspire
            }
            Self::Change { what, .. } => {
                let shorthand = SHORTHANDS.iter().find(|it| *what == Counted::Plain(it.1));
                shorthand.map_or(Kind::Change, |it| it.0)
            }
            Self::Set { what: Counted::Tracker(_), .. } => Kind::SetTracker,
            Self::Set { .. } => Kind::Set,
            Self::Impose { .. } => Kind::Condition,
            Self::Cure { .. } => Kind::Cure,
            Self::SpendHitDice { .. } => Kind::SpendHitDice,
            Self::ReturnSlot { .. } => Kind::Slot,
            Self::NextBonus { .. } => Kind::NextBonus,
            Self::NextAdvantage => Kind::NextAdvantage,
            Self::RollOn { .. } => Kind::Table,
            Self::Injury { .. } => Kind::Injury,
            Self::Wound { .. } => Kind::Wound,
            Self::Die => Kind::Die,
            Self::Stabilize => Kind::Stabilize,
            Self::Revive => Kind::Revive,
            Self::Dispel => Kind::Dispel,
            Self::UseUp => Kind::UseUp,
            Self::Lessen { .. } => Kind::Lessen,
            Self::SetAmount { .. } => Kind::SetAmount,
            Self::StayUp { .. } => Kind::StayUp,
            Self::AddToRoll { .. } => Kind::AddToRoll,
            Self::Reroll { .. } => Kind::Reroll,
            Self::Counter { .. } => Kind::Counter,
            Self::RecoverSlots { .. } => Kind::RecoverSlots,
            Self::CreateSlot { .. } => Kind::CreateSlot,
            Self::Make { .. } => Kind::Make,
            Self::Misread(written) => written.kind,
        }
    }
}

impl From<Written> for Action {
    fn from(written: Written) -> Self {
        let (on, to, only_if) = (written.on, written.to, written.only_if.clone());
        let does = written.clone().does().unwrap_or_else(|| Does::Misread(written.into()));
        Self { does, on, to, only_if }
    }
}

impl From<Action> for Written {
    fn from(Action { does, on, to, only_if }: Action) -> Self {
        let (kind, amount) = (does.kind(), does.formula().cloned().unwrap_or_default());
        let mut it = Self { kind, amount, on, to, only_if, ..Self::default() };
        match does {
            _ if kind == ActionKind::Inspire => it.amount = Formula::default(),
            _ if kind.count().is_some() => {}
            Does::Remind { text } | Does::RollOn { table: text } => it.subject = text,
            Does::Wound { name, .. } => it.subject = name,
            Does::Damage { kind, .. } if kind != DamageType::Untyped => {
                it.subject = kind.key().into()
            }
            Does::Change { what, .. } | Does::Set { what, .. } => it.subject = what.written(),
            Does::Impose { what, until, repeats, .. } => {
                (it.until, it.repeats) = (until, repeats);
                match what {
                    Imposed::Condition(condition) => it.subject = condition.key().into(),
                    Imposed::Effect(effect) => it.effect = Some(effect),
                }
            }
            Does::Cure { what: Some(condition) } => it.subject = condition.key().into(),
            Does::Injury { key, instead } => (it.subject, it.instead) = (key, instead),
            Does::Make { result } => it.subject = result.key().into(),
            Does::Reroll { has_advantage: true } => it.subject = ADVANTAGE.into(),
            Does::Misread(written) => return Rc::unwrap_or_clone(written),
            _ => {}
        }
        it
    }
}
