//! What happened, as data. The journal, reports and previews are all worded from this, last.

use crate::game::{Audience, CreatureId, DamageType, Time};
use crate::text::keyed::Keyed;
use crate::text::words::{self, list, whole};

/// The worst news comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    Death,
    Peril,
    Harm,
    /// What an undertaking came to.
    Outcome,
    Plain,
    Roll,
}

#[derive(Clone, Debug)]
pub struct Fact {
    pub subject: Option<Subject>,
    pub what: What,
    pub severity: Severity,
    /// Who may know of it at all. Anyone but the DM reads only its `public_sentence`.
    pub audience: Audience,
    pub at: Time,
    pub credit: Credit,
}

/// The table's own rules that brought a fact about.
#[derive(Clone, Debug, Default)]
pub struct Credit {
    pub rules: Vec<String>,
    /// It is a sum, some of which had another cause.
    pub is_partial: bool,
}

impl Credit {
    /// With those of the rules that they do not name already.
    fn after(&self, words: String) -> String {
        let unnamed = self.rules.iter().filter(|it| !words.contains(*it));
        let names = Vec::from_iter(unnamed.map(|it| format!("“{it}”")));
        match (names.is_empty(), self.is_partial) {
            (true, _) => words,
            (false, true) => format!("{words}, partly because of {}", list(&names)),
            (false, false) => format!("{words}, because of {}", list(&names)),
        }
    }
}

/// Whom a fact is about. A monster may be gone by the time that it is worded.
#[derive(Clone, Debug)]
pub struct Subject {
    pub id: CreatureId,
    pub name: String,
    pub is_monster: bool,
    pub is_hidden: bool,
}

#[derive(Clone, Debug)]
pub enum What {
    Hp(HpChange),
    TemporaryHp(i32),
    Level(LevelChange),
    /// Uses that have come back. In a preview, the least and the most may differ.
    Regained {
        least: i32,
        most: i32,
        one: String,
        many: String,
    },
    /// They have gained or lost the condition, effect or injury of this name.
    Status {
        name: String,
        predicate: String,
        /// Anyone who looks at a monster can tell.
        is_visible: bool,
    },
    /// How they stand at 0 HP, such as "is stable".
    Down(String),
    /// How they stand without air.
    Breathless(String),
    Death {
        cause: String,
        is_cause_secret: bool,
    },
    Test(TestRoll),
    Dice {
        title: String,
        total: i32,
        working: String,
    },
    /// Whatever no logic reads: what follows the subject's name, or a whole sentence.
    Predicate(String),
    Sentence(String),
    /// The DM has just said it, so it is for the journal and not for the report.
    ReadAloud(String),
    /// The DM has yet to say it, to players who then see to it themselves.
    Call(String),
}

impl What {
    pub const STABLE: &str = "is stable";
}

/// One blow or one healing, or in a report the sum of them.
#[derive(Clone, Debug, Default)]
pub struct HpChange {
    pub before: i32,
    pub now: i32,
    pub most: i32,
    pub blows: i32,
    /// After resistance, and before it.
    pub taken: i32,
    pub dealt: i32,
    pub types: Vec<DamageType>,
    /// By temporary HP.
    pub absorbed: i32,
    pub regained: Option<i32>,
    /// What dropped them without damage, such as "blacks out".
    pub collapse: Option<String>,
    pub became_bloodied: bool,
    /// Their player keeps their HP, so `now` only says whether they are down.
    pub is_untracked: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Measure {
    Exhaustion,
    MaxHp,
    /// A number that a rule keeps. It may be the size of a die.
    Tally {
        name: String,
        is_die: bool,
    },
}

#[derive(Clone, Debug)]
pub struct LevelChange {
    pub measure: Measure,
    pub from: i32,
    pub to: i32,
    pub causes: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct TestRoll {
    pub title: String,
    pub total: Option<i32>,
    pub dc: Option<i32>,
    pub passed: bool,
    pub to_hit: bool,
    /// The dice and the modifiers, or without a die the reason that it failed.
    pub working: String,
    pub has_dice: bool,
}

impl HpChange {
    fn predicate(&self) -> String {
        let mut parts = Vec::new();
        if self.blows > 0 {
            let types: Vec<String> = self.types.iter().map(|it| it.key().into()).collect();
            let types = if types.is_empty() { String::new() } else { list(&types) + " " };
            let mut text = format!("takes {} {types}damage", whole(self.taken));
            text.extend(
                (self.taken != self.dealt).then(|| format!(" instead of {}", whole(self.dealt))),
            );
            text.extend((self.blows > 1).then(|| format!(" in {} blows", whole(self.blows))));
            text.extend(
                (self.absorbed > 0).then(|| format!(", {} of it to temporary HP", self.absorbed)),
            );
            parts.push(text);
        }
        parts.extend(self.collapse.clone());
        parts.extend((self.before == 0 && self.now > 0).then(|| "comes round".into()));
        parts.extend(self.regained.map(|it| format!("regains {} HP", whole(it))));
        if self.is_untracked {
            return list(&parts);
        }
        let state = if self.became_bloodied { ", bloodied" } else { "" };
        format!("{} (now {} of {} HP{state})", list(&parts), self.now, self.most)
    }
}

impl LevelChange {
    /// "exhaustion rises to 2 (thirst)".
    fn clause(&self) -> String {
        let (name, die) = match &self.measure {
            Measure::Exhaustion => ("exhaustion", ""),
            Measure::MaxHp => ("maximum HP", ""),
            Measure::Tally { name, is_die } => (name.as_str(), if *is_die { "d" } else { "" }),
        };
        let verb =
            ["falls to", "ends at", "rises to"][(self.to.cmp(&self.from) as i32 + 1) as usize];
        let causes = if self.causes.is_empty() {
            String::new()
        } else {
            format!(" ({})", list(&self.causes))
        };
        format!("{name} {verb} {die}{}{causes}", whole(self.to))
    }
}

impl TestRoll {
    /// "17 hits", and with the number to beat "17 hits AC 15".
    fn result(&self, shows_dc: bool) -> String {
        if !self.has_dice {
            return "fails without a roll".into();
        }
        let (verdicts, against) =
            if self.to_hit { (["misses", "hits"], "AC") } else { (["fails", "passes"], "DC") };
        let mut words = Vec::from_iter(self.total.map(whole));
        words.extend(self.dc.map(|_| verdicts[usize::from(self.passed)].into()));
        words.extend(self.dc.filter(|_| shows_dc).map(|dc| format!("{against} {dc}")));
        words.join(" ")
    }
}

/// How a fact's words join its subject's name.
enum Wording {
    AfterName(String),
    Possessed(String),
    Alone(String),
}

impl Fact {
    pub fn is_about(&self, who: CreatureId) -> bool {
        self.subject.as_ref().is_some_and(|it| it.id == who)
    }

    fn wording(&self) -> Wording {
        match self.bare_wording() {
            Wording::AfterName(words) => Wording::AfterName(self.credit.after(words)),
            Wording::Possessed(words) => Wording::Possessed(self.credit.after(words)),
            alone => alone,
        }
    }

    fn bare_wording(&self) -> Wording {
        use Wording::*;
        match &self.what {
            What::Hp(change) => AfterName(change.predicate()),
            What::TemporaryHp(amount) => AfterName(format!("has {amount} temporary HP")),
            What::Level(change) => Possessed(change.clause()),
            What::Regained { least, most, one, many } => {
                let noun = if *most == 1 { one } else { many };
                AfterName(format!("regains {} {noun}", words::range(*least, *most)))
            }
            What::Death { cause, .. } if cause.is_empty() => AfterName("dies".into()),
            What::Death { cause, .. } => AfterName(format!("dies of {cause}")),
            What::Status { predicate, .. }
            | What::Down(predicate)
            | What::Breathless(predicate)
            | What::Predicate(predicate) => AfterName(predicate.clone()),
            What::Test(it) => Alone(format!("{}: {} ({}).", it.title, it.result(true), it.working)),
            What::Dice { title, total, working } => {
                Alone(format!("{title}: {} ({working}).", whole(*total)))
            }
            What::Sentence(text) | What::ReadAloud(text) | What::Call(text) => Alone(text.clone()),
        }
    }

    fn name(&self) -> &str {
        self.subject.as_ref().map_or("The party", |it| &it.name)
    }

    /// All of it, for the DM.
    pub fn sentence(&self) -> String {
        match self.wording() {
            Wording::AfterName(words) => format!("{} {words}.", self.name()),
            Wording::Possessed(words) => format!("{}'s {words}.", self.name()),
            Wording::Alone(sentence) => sentence,
        }
    }

    /// For a place that already names its subject.
    pub fn without_name(&self) -> String {
        match self.wording() {
            Wording::AfterName(words) | Wording::Possessed(words) => words::sentence(&words),
            Wording::Alone(sentence) => sentence,
        }
    }

    /// What anyone else reads, where that is less: no AC, DC or modifier, and no hidden cause.
    pub fn public_sentence(&self) -> Option<String> {
        match &self.what {
            What::Test(it) => Some(format!("{}: {}.", it.title, it.result(false))),
            What::Death { is_cause_secret: true, .. } => Some(format!("{} dies.", self.name())),
            _ => None,
        }
    }
}
