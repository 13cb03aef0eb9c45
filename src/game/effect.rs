//! d20 tests, and the effects that change them and a character's other derived numbers.

use super::{Ability, Audience, Condition, DamageType, Feet, Skill};
use crate::text::keyed::{Keyed, same_word};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Test {
    Check(Ability),
    Skill(Skill),
    Tool(Ability, String),
    Initiative,
    Save(Ability),
    DeathSave,
    Attack { ability: Ability, ranged: bool, proficient: bool },
}

impl Test {
    /// With the ability that goes with the tool, where it is a standard one.
    pub fn tool(name: &str) -> Self {
        use Ability::*;
        const USUAL: [(Ability, &str); 4] = [
            (Strength, "carpenter mason smith"),
            (Intelligence, "alchemist brewer glassblower herbalis jeweler poisoner potter"),
            (Wisdom, "card cartographer chess cook dice gaming navigator painter"),
            (
                Charisma,
                "bagpipes disguise drum dulcimer flute horn instrument lute lyre shawm viol",
            ),
        ];
        let lower = name.to_ascii_lowercase();
        let usual = USUAL.iter().find(|(_, tools)| tools.split(' ').any(|it| lower.contains(it)));
        Self::Tool(usual.map_or(Dexterity, |(ability, _)| *ability), name.into())
    }
    pub fn ability(&self) -> Option<Ability> {
        Some(match self {
            Self::DeathSave => return None,
            Self::Skill(skill) => skill.ability(),
            Self::Initiative => Ability::Dexterity,
            Self::Check(ability)
            | Self::Tool(ability, _)
            | Self::Save(ability)
            | Self::Attack { ability, .. } => *ability,
        })
    }

    /// Saves and initiative are rolled even for someone who cannot act.
    pub fn takes_effort(&self) -> bool {
        !matches!(self, Self::Save(_) | Self::DeathSave | Self::Initiative)
    }

    pub fn name(&self) -> String {
        match self {
            Self::Check(ability) => format!("{} check", ability.label()),
            Self::Skill(skill) => skill.label().into(),
            Self::Tool(_, tool) => tool.clone(),
            Self::Initiative => "Initiative".into(),
            Self::DeathSave => "Death save".into(),
            Self::Save(ability) => format!("{} save", ability.label()),
            Self::Attack { ranged: true, .. } => "Ranged attack".into(),
            Self::Attack { ranged: false, .. } => "Melee attack".into(),
        }
    }
}

/// Which tests an effect reaches.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Scope {
    Everything,
    Checks,
    Saves,
    Attacks,
    MeleeAttacks,
    RangedAttacks,
    Initiative,
    DeathSaves,
    /// Checks, saves and attacks alike.
    Using(Ability),
    Check(Ability),
    Save(Ability),
    Skill(Skill),
    /// Saves against being given this condition, or to shake it off.
    Against(Condition),
    /// Saves against something that deals this.
    AgainstDamage(DamageType),
    /// Saves to keep it up.
    Concentration,
    /// Checks with any skill.
    Skills,
}

impl Scope {
    /// "Strength, Dexterity and Constitution rolls".
    pub fn list(scopes: &[Self]) -> String {
        let label = |(index, scope): (usize, &Self)| match (scope, scopes.get(index + 1)) {
            (Self::Using(ability), Some(Self::Using(_))) => ability.label().into(),
            _ => scope.label(),
        };
        crate::text::words::list(&scopes.iter().enumerate().map(label).collect::<Vec<_>>())
    }

    /// Whether it reaches a save only because of what that is against.
    pub fn goes_by_the_cause(self) -> bool {
        matches!(self, Self::Against(_) | Self::AgainstDamage(_) | Self::Concentration)
    }

    pub fn covers(self, test: &Test) -> bool {
        match self {
            Self::Everything => true,
            Self::Against(_) | Self::AgainstDamage(_) | Self::Concentration => false,
            Self::Skills => matches!(test, Test::Skill(_)),
            Self::Checks => !Self::Saves.covers(test) && !Self::Attacks.covers(test),
            Self::Saves => matches!(test, Test::Save(_) | Test::DeathSave),
            Self::Attacks => matches!(test, Test::Attack { .. }),
            Self::MeleeAttacks => matches!(test, Test::Attack { ranged: false, .. }),
            Self::RangedAttacks => matches!(test, Test::Attack { ranged: true, .. }),
            Self::DeathSaves => *test == Test::DeathSave,
            Self::Initiative => *test == Test::Initiative,
            Self::Using(ability) => test.ability() == Some(ability),
            Self::Check(ability) => Self::Checks.covers(test) && test.ability() == Some(ability),
            Self::Save(ability) => *test == Test::Save(ability),
            Self::Skill(skill) => *test == Test::Skill(skill),
        }
    }

    pub fn label(self) -> String {
        match self {
            Self::Everything => "all d20 tests".into(),
            Self::Against(condition) => format!("saves against being {}", condition.key()),
            Self::AgainstDamage(kind) => format!("saves against {} damage", kind.key()),
            Self::Checks => "ability checks".into(),
            Self::Concentration => "concentration saves".into(),
            Self::Skills => "skills".into(),
            Self::Saves => "saving throws".into(),
            Self::Attacks => "attacks".into(),
            Self::MeleeAttacks => "melee attacks".into(),
            Self::RangedAttacks => "ranged attacks".into(),
            Self::Initiative => "initiative".into(),
            Self::DeathSaves => "death saves".into(),
            Self::Using(ability) => format!("{} rolls", ability.label()),
            Self::Check(ability) => format!("{} checks", ability.label()),
            Self::Save(ability) => format!("{} saves", ability.label()),
            Self::Skill(skill) => skill.label().into(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Change {
    Bonus(Scope, i32),
    /// So many dice of so many sides are added, or below zero taken away.
    Dice(Scope, i32, i32),
    Advantage(Scope),
    Disadvantage(Scope),
    Fails(Scope),
    /// A bonus to tests that add no proficiency. Only the best counts.
    Untrained(Scope, i32),
    /// A bonus, or below zero a penalty.
    Speed(Feet),
    SpeedHalved,
    SpeedDoubled,
    SpeedAtMost(Feet),
    MaxHp(i32),
    MaxHpHalved,
    ArmorClass(i32),
    /// Before any shield or bonus.
    LeastArmorClass(i32),
    PassivePerception(i32),
    SaveDc(i32),
    /// With no type, all damage.
    Resists(DamageType),
    Immune(DamageType),
    NoHealing,
}

impl Change {
    pub fn scope(self) -> Option<Scope> {
        match self {
            Self::Bonus(scope, _)
            | Self::Dice(scope, ..)
            | Self::Advantage(scope)
            | Self::Disadvantage(scope)
            | Self::Fails(scope) => Some(scope),
            _ => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Effect {
    pub source: String,
    pub change: Change,
    pub audience: Audience,
    /// The next roll uses it up, so passive scores leave it out.
    pub is_for_one_roll: bool,
}

impl Effect {
    pub fn new(source: &str, change: Change) -> Self {
        Self { source: source.into(), change, audience: Audience::Everyone, is_for_one_roll: false }
    }

    pub fn each(source: &str, changes: &[Change]) -> Vec<Self> {
        changes.iter().map(|&change| Self::new(source, change)).collect()
    }
}

/// What a character's flat bonus adds to. Saved as its key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub enum BonusTarget {
    Rolls(Scope),
    Speed,
    MaxHp,
    PassivePerception,
}

impl BonusTarget {
    pub fn all() -> Vec<Self> {
        use Scope::*;
        let general = [Everything, Checks, Saves, Attacks, MeleeAttacks, RangedAttacks, Initiative];
        let mut all = general.map(Self::Rolls).to_vec();
        all.extend([Self::Speed, Self::MaxHp, Self::PassivePerception]);
        all.extend(Ability::ALL.iter().map(|&ability| Self::Rolls(Save(ability))));
        all.extend(Ability::ALL.iter().map(|&ability| Self::Rolls(Check(ability))));
        all.extend([DeathSaves, Concentration, Skills].map(Self::Rolls));
        all.extend(Ability::ALL.iter().map(|&ability| Self::Rolls(Using(ability))));
        all.extend(super::Skill::ALL.iter().map(|&skill| Self::Rolls(Skill(skill))));
        all.extend(Condition::ALL.iter().map(|&condition| Self::Rolls(Against(condition))));
        all.extend(DamageType::ALL[1..].iter().map(|&kind| Self::Rolls(AgainstDamage(kind))));
        all
    }

    pub fn key(self) -> String {
        match self {
            Self::Rolls(Scope::Everything) => "d20-tests".into(),
            Self::Rolls(Scope::Checks) => "checks".into(),
            Self::Rolls(Scope::Saves) => "saves".into(),
            Self::Rolls(Scope::Concentration) => "concentration".into(),
            Self::Rolls(Scope::Skills) => "skills".into(),
            Self::Rolls(Scope::Attacks) => "attacks".into(),
            Self::Rolls(Scope::MeleeAttacks) => "melee-attacks".into(),
            Self::Rolls(Scope::RangedAttacks) => "ranged-attacks".into(),
            Self::Rolls(Scope::DeathSaves) => "death-saves".into(),
            Self::Rolls(Scope::Initiative) => "initiative".into(),
            Self::Rolls(Scope::Using(ability)) => format!("{}-rolls", ability.key()),
            Self::Rolls(Scope::Check(ability)) => format!("{}-checks", ability.key()),
            Self::Rolls(Scope::Save(ability)) => format!("{}-saves", ability.key()),
            Self::Rolls(Scope::Skill(skill)) => skill.key().into(),
            Self::Rolls(Scope::Against(condition)) => format!("against-{}", condition.key()),
            Self::Rolls(Scope::AgainstDamage(kind)) => format!("against-{}", kind.key()),
            Self::Speed => "speed".into(),
            Self::MaxHp => "max-hp".into(),
            Self::PassivePerception => "passive-perception".into(),
        }
    }

    pub fn label(self) -> String {
        match self {
            Self::Rolls(scope) => scope.label(),
            Self::Speed => "speed".into(),
            Self::MaxHp => "maximum HP".into(),
            Self::PassivePerception => "passive Perception".into(),
        }
    }

    pub fn by(self, amount: i32) -> Change {
        match self {
            Self::Rolls(scope) => Change::Bonus(scope, amount),
            Self::Speed => Change::Speed(Feet(amount.into())),
            Self::MaxHp => Change::MaxHp(amount),
            Self::PassivePerception => Change::PassivePerception(amount),
        }
    }
}

impl From<BonusTarget> for String {
    fn from(target: BonusTarget) -> Self {
        target.key()
    }
}

impl TryFrom<String> for BonusTarget {
    type Error = String;

    fn try_from(key: String) -> Result<Self, String> {
        let known = Self::all().into_iter().find(|target| same_word(&target.key(), &key));
        known.ok_or_else(|| format!("unknown word “{key}”"))
    }
}
