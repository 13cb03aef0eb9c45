//! Everything that a formula can name. Its key is what stands between braces: `{target.is.prone}`.

use super::{Detail, Given};
use crate::game::{Ability, ClassKind, Condition, CreatureType, DamageType, Skill, limits};
use crate::keyed;
use crate::text::keyed::{Keyed, exactly};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Name {
    Detail(Detail),
    /// Of the user, or the bearer.
    Own(Stat),
    /// Of the other creature.
    Other(Stat),
    Scene(Scene),
    /// Only the rules know whether there is one with this key.
    Setting(String),
}

/// What can be asked about a creature.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Stat {
    Number(Number),
    Counted(Counted),
    Modifier(Ability),
    Score(Ability),
    /// Their level in it.
    Class(ClassKind),
    State(State),
    Condition(Condition),
    Type(CreatureType),
    Proficient(Skill),
    Resists(DamageType),
    Vulnerable(DamageType),
    Immune(Harm),
    /// The effect, or the table's own condition, with this key.
    Under(String),
}

/// What can be tested, spent as a cost, and given back.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Counted {
    Plain(Count),
    /// Those left of this level.
    Slots(i32),
    /// One of the table's own, by its key.
    Tracker(String),
    /// Those left of the counter whose name has this slug.
    Uses(String),
    /// The items at hand whose name, standard ware or kind has this slug.
    Gear(String),
}

/// What a creature can be immune to, or a modifier be about.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Harm {
    /// All damage, or for extra damage the weapon's.
    #[default]
    Any,
    Damage(DamageType),
    Condition(Condition),
    Exhaustion,
    /// One of the table's own conditions, by its key.
    Own(String),
}

// Each label is what a DM types for it, or for a state what follows "they are".
keyed! {
    pub enum Number {
        Level = "level" "level",
        Proficiency = "prof" "prof",
        MaxHp = "max-hp" "max HP",
        ArmorClass = "ac" "AC",
        Speed = "walk-speed" "speed",
        Size = "size" "size",
        HitDie = "hit-die" "Hit Die size",
        Challenge = "cr" "challenge rating",
Eighths = "eighths" "challenge rating or level in eighths",
        PassivePerception = "passive-perception" "passive Perception",
        Initiative = "initiative-count" "initiative",
        Load = "pounds-carried" "pounds carried",
        Capacity = "carrying-capacity" "carrying capacity",
        Injuries = "injury-count" "injuries",
        Attuned = "items-attuned" "items attuned",
        Drops = "times-dropped" "times dropped",
        HoursAwake = "hours-since-rest" "hours since a long rest",
        Side = "side" "side size",
        Fallen = "fallen" "side down",
        Allies = "allies" "allies standing",
        Foes = "foes" "foes standing",
    }

    pub enum Count {
        Hp = "hp" "HP",
        TemporaryHp = "temporary-hp" "temporary HP",
        HitDice = "hit-dice" "Hit Dice left",
        Slots = "has.slots" "spell slots",
        PactSlots = "has.pact-slots" "pact slots",
        Exhaustion = "exhaustion" "exhaustion",
        Stress = "has.stress" "Stress",
        Inspiration = "has.inspiration" "inspiration",
        Gold = "has.gold" "gold",
        Xp = "has.xp" "XP",
        DeathFailures = "has.death-failures" "failed death saves",
        DeathSuccesses = "has.death-successes" "passed death saves",
        Charges = "has.charges" "charges",
Supply = "has.supply" "the effect's supply",
        Action = "has.action" "actions left",
        BonusAction = "has.bonus-action" "bonus actions left",
        Reaction = "has.reaction" "reactions left",
    }

    pub enum State {
        Hurt = "hurt" "hurt",
        Bloodied = "bloodied" "bloodied",
        Dying = "dying" "dying",
        Stable = "stable" "stable",
        Fighting = "fighting" "fighting",
        Up = "up" "taking their turn",
        Traveling = "traveling" "traveling",
        Underwater = "underwater" "underwater",
        Concentrating = "concentrating" "concentrating",
        Armored = "armored" "armored",
        LightlyArmored = "lightly-armored" "in light armor",
        MediumArmored = "medium-armored" "in medium armor",
        HeavilyArmored = "heavily-armored" "heavily armored",
        Shielded = "shielded" "holding a shield",
        Armed = "armed" "armed",
        Encumbered = "encumbered" "encumbered",
        Lit = "lit" "carrying a light",
        Monster = "monster" "a monster",
        Foe = "foe" "a foe",
    }

    pub enum Scene {
        Round = "round" "round",
        Hour = "hour" "hour of the day",
        Day = "day" "day number",
        Party = "party" "party size",
    }
}

const OTHER: &str = "target.";

impl Name {
    /// Whatever is nothing else is taken for a setting.
    pub fn read(key: &str) -> Self {
        let known = match key.strip_prefix(OTHER) {
            Some(key) => Stat::read(key).map(Self::Other),
            None => (Detail::read(key).filter(|it| !it.is_internal()).map(Self::Detail))
                .or_else(|| Stat::read(key).map(Self::Own))
                .or_else(|| exactly(key).map(Self::Scene)),
        };
        known.unwrap_or_else(|| Self::Setting(key.into()))
    }

    pub fn key(&self) -> String {
        match self {
            Self::Detail(it) => it.key(),
            Self::Own(it) => it.key(),
            Self::Other(it) => format!("{OTHER}{}", it.key()),
            Self::Scene(it) => it.key().into(),
            Self::Setting(key) => key.clone(),
        }
    }

    pub fn stat(&self) -> Option<&Stat> {
        if let Self::Own(stat) | Self::Other(stat) = self { Some(stat) } else { None }
    }

    /// The words that need no braces, the longer before its own beginning.
    pub fn bare_words() -> impl Iterator<Item = (&'static str, Self)> {
        let number = |(word, it)| (word, Self::Own(Stat::Number(it)));
        let proficiency = ["proficiency", "prof", "pb"].map(|it| (it, Number::Proficiency));
        let given = Given::ALL[..=Given::Value.index()].iter().map(|&it| (it.key(), it.into()));
        let abilities = Ability::ALL.iter().flat_map(|&it| {
            [it.label(), it.key()].map(|word| (word, Self::Own(Stat::Modifier(it))))
        });
        let numbers = [("level", Number::Level)].into_iter().chain(proficiency);
        numbers.map(number).chain(given).chain(abilities)
    }

    /// As a formula stores it: `level`, or `{hp}`.
    pub fn written(&self) -> String {
        let key = self.key();
        if Self::bare_words().any(|it| it.0 == key) { key } else { format!("{{{key}}}") }
    }

    /// The least that it can be, wherever it has a meaning.
    pub fn least(&self) -> i32 {
        use {Given::*, Number::*};
        match (self, self.stat()) {
            (Self::Detail(Detail::Given(Casting | ToHit | Wielding | Total)), _)
            | (Self::Detail(Detail::Given(PassedBy | FailedBy)), _)
            | (_, Some(Stat::Modifier(_) | Stat::Number(Initiative))) => -limits::MODIFIER,
            (_, Some(Stat::Number(Proficiency))) => 2,
            (Self::Detail(Detail::Given(Slot | Tier | Dc | Class | Scale | Natural)), _)
            | (Self::Scene(Scene::Round | Scene::Day | Scene::Party) | Self::Setting(_), _)
            | (_, Some(Stat::Score(_) | Stat::Number(Level | MaxHp | ArmorClass | HitDie)))
            | (_, Some(Stat::Number(Side | Capacity))) => 1,
            _ => 0,
        }
    }
}

impl From<Given> for Name {
    fn from(given: Given) -> Self {
        Self::Detail(given.into())
    }
}

impl Stat {
    fn read(key: &str) -> Option<Self> {
        let plain = (exactly(key).map(Self::Number))
            .or_else(|| exactly(key).map(Self::Modifier))
            .or_else(|| Counted::read(key).map(Self::Counted));
        plain.or_else(|| match key.split_once('.')? {
            ("score", ability) => Keyed::read(ability).map(Self::Score),
            ("class", class) => Keyed::read(class).map(Self::Class),
            ("is", it) => exactly(it).map(Self::State).or(Keyed::read(it).map(Self::Condition)),
            ("type", kind) => exactly(kind).map(Self::Type),
            ("proficient", skill) => exactly(skill).map(Self::Proficient),
            ("resists", kind) => exactly(kind).map(Self::Resists),
            ("vulnerable", kind) => exactly(kind).map(Self::Vulnerable),
            ("immune", harm) => Some(Self::Immune(Harm::read(harm))),
            ("under", effect) => Some(Self::Under(effect.into())),
            _ => None,
        })
    }

    pub fn key(&self) -> String {
        let (family, member) = match self {
            Self::Number(it) => return it.key().into(),
            Self::Modifier(it) => return it.key().into(),
            Self::Counted(it) => return it.key(),
            Self::Score(it) => ("score", it.key()),
            Self::Class(it) => ("class", it.key()),
            Self::State(it) => ("is", it.key()),
            Self::Condition(it) => ("is", it.key()),
            Self::Type(it) => ("type", it.key()),
            Self::Proficient(it) => ("proficient", it.key()),
            Self::Resists(it) => ("resists", it.key()),
            Self::Vulnerable(it) => ("vulnerable", it.key()),
            Self::Immune(it) => ("immune", it.key()),
            Self::Under(key) => ("under", key.as_str()),
        };
        format!("{family}.{member}")
    }
}

impl Counted {
    pub fn read(key: &str) -> Option<Self> {
        exactly(key).map(Self::Plain).or_else(|| match key.split_once('.')? {
            ("slots-of", level) => {
                level.parse().ok().filter(|it| (1..=9).contains(it)).map(Self::Slots)
            }
            ("own", key) => Some(Self::Tracker(key.into())),
            ("uses", slug) => Some(Self::Uses(slug.into())),
            ("gear", slug) => Some(Self::Gear(slug.into())),
            _ => None,
        })
    }

    pub fn key(&self) -> String {
        match self {
            Self::Plain(it) => it.key().into(),
            Self::Slots(level) => format!("slots-of.{level}"),
            Self::Tracker(key) => format!("own.{key}"),
            Self::Uses(slug) => format!("uses.{slug}"),
            Self::Gear(slug) => format!("gear.{slug}"),
        }
    }

    /// Its key in braces, or else a tracker's bare key.
    pub fn from_written(text: &str) -> Self {
        let key = text.strip_prefix('{').and_then(|it| it.strip_suffix('}'));
        key.and_then(Self::read).unwrap_or_else(|| Self::Tracker(text.into()))
    }

    pub fn written(&self) -> String {
        self.tracker().map_or_else(|| format!("{{{}}}", self.key()), String::from)
    }

    pub fn tracker(&self) -> Option<&str> {
        if let Self::Tracker(key) = self { Some(key) } else { None }
    }

    /// More of it is worse, so a cost is paid by gaining some.
    pub fn is_a_burden(&self) -> bool {
        matches!(self, Self::Plain(Count::Exhaustion | Count::Stress | Count::DeathFailures))
    }
}

impl Harm {
    pub fn read(text: &str) -> Self {
        match (DamageType::read(text), Condition::read(text)) {
            _ if text.is_empty() => Self::Any,
            _ if text == Self::Exhaustion.key() => Self::Exhaustion,
            (Some(kind), _) => Self::Damage(kind),
            (_, Some(condition)) => Self::Condition(condition),
            _ => Self::Own(text.into()),
        }
    }

    pub fn key(&self) -> &str {
        match self {
            Self::Any => "",
            Self::Damage(it) => it.key(),
            Self::Condition(it) => it.key(),
            Self::Exhaustion => "exhaustion",
            Self::Own(key) => key,
        }
    }

    /// Untyped stands for all, or for the weapon's.
    pub fn damage_type(&self) -> Option<DamageType> {
        match self {
            Self::Any => Some(DamageType::Untyped),
            Self::Damage(kind) => Some(*kind),
            _ => None,
        }
    }
}

as_text!(Counted, Counted::from_written, Counted::written);
as_text!(Harm, Harm::read, Harm::key);
