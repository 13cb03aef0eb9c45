//! When a trigger goes off, and what is known at that moment.

use super::{Detail, Given, Name};
use crate::keyed;

keyed! {
    pub enum When {
        Button = "button" "A button is pressed",
        Reaches = "reaches" "A tracker reaches a number",
        FightStarts = "fight-starts" "Their fight starts",
        FightEnds = "fight-ends" "Their fight ends",
        RoundStarts = "round-starts" "A round starts",
        RoundEnds = "round-ends" "A round ends",
        TurnStarts = "turn-starts" "Their turn starts",
        TurnEnds = "turn-ends" "Their turn ends",
        OtherTurnStarts = "other-turn-starts" "Another's turn starts",
        OtherTurnEnds = "other-turn-ends" "Another's turn ends",
        Attacks = "attacks" "They make an attack",
        WouldHit = "would-hit" "Their attack would hit",
        Hits = "hits" "They hit someone",
        Misses = "misses" "They miss someone",
        Fells = "fells" "Their attack drops someone",
        BeforeDealing = "before-dealing" "They are about to deal damage",
        Harms = "harms" "They damage someone, by any means",
        Downs = "downs" "They drop someone, by any means",
        WouldBeHit = "would-be-hit" "An attack would hit them",
        IsAttacked = "is-attacked" "They have been attacked",
        IsHit = "is-hit" "Someone hits them",
        BeforeDamage = "before-damage" "They are about to take damage",
        Hurt = "hurt" "They take damage",
        Critical = "critical" "They take a critical hit",
        Bloodied = "bloodied" "They are bloodied",
        WouldDrop = "would-drop" "Damage would drop them to 0 HP",
        Drops = "drops" "They drop to 0 HP",
        Dies = "dies" "They die",
        OtherBeforeDamage = "other-before-damage" "Another is about to take damage",
        OtherDrops = "other-drops" "Another drops to 0 HP",
OtherGains = "other-gains" "Another gains a condition",
Heals = "heals" "Their spell heals another",
BeforeHealing = "before-healing" "They are about to be healed",
        Gains = "gains" "They gain a condition",
        Lands = "lands" "They land from a fall",
        AllyFalls = "ally-falls" "An ally falls",
        LeaderFalls = "leader-falls" "Their leader falls",
        WouldFail = "would-fail" "A d20 roll of theirs would fail",
        WouldPass = "would-pass" "A d20 roll of theirs would pass",
        OtherWouldFail = "other-would-fail" "Another's d20 roll would fail",
        OtherWouldPass = "other-would-pass" "Another's d20 roll would pass",
        Fumbles = "attack-1" "They roll a natural 1 to hit",
        Crits = "attack-20" "They roll a natural 20 to hit",
        Natural1 = "natural-1" "They roll any natural 1",
        Natural20 = "natural-20" "They roll any natural 20",
        Saves = "saves" "They have made a save",
        FailsSave = "fails-save" "They fail a save",
        FailsDeathSave = "fails-death-save" "They fail a death save",
        FailsCheck = "fails-check" "They fail a check",
        Casts = "casts" "They cast a spell",
        UsesItem = "uses-item" "They use an item",
        Levels = "levels" "They gain a level",
        ShortRest = "short-rest" "They finish a short rest",
        LongRest = "long-rest" "They finish a long rest",
        Hour = "hour" "An hour passes",
        Day = "day" "A day passes",
        TravelDay = "travel-day" "They finish a day's travel",
        Session = "session" "A session begins",
    }
}

impl When {
    /// Its actions reach the other creature, rather than the bearer.
    pub fn is_about_another(self) -> bool {
        use When::*;
        matches!(self, WouldHit | Hits | Misses | Fells | WouldBeHit | IsHit)
            || matches!(self, BeforeDealing | Harms | Downs | OtherTurnStarts | OtherTurnEnds)
            || matches!(self, OtherDrops | OtherGains)
            || self.steps_in()
    }

    /// They are a bystander to the other creature's roll or damage.
    pub fn steps_in(self) -> bool {
        matches!(self, Self::OtherWouldFail | Self::OtherWouldPass | Self::OtherBeforeDamage)
    }

    pub fn holds_a_failure(self) -> bool {
        matches!(self, Self::WouldFail | Self::OtherWouldFail)
    }

    /// There may be another creature in it, such as whoever dealt the damage.
    pub fn has_another(self) -> bool {
        use When::*;
        self.is_about_another()
            || self.is_about_damage()
            || matches!(self, IsAttacked | AllyFalls | LeaderFalls)
    }

    pub fn is_their_attack(self) -> bool {
        use When::*;
        matches!(self, Attacks | WouldHit | Hits | Misses | Fells | Fumbles | Crits)
    }

    /// It comes to the whole party at one moment.
    pub fn is_shared(self) -> bool {
        (Self::FightStarts..=Self::RoundEnds).contains(&self) || self >= Self::ShortRest
    }

    /// A d20 roll waits on it, and may yet be changed.
    pub fn holds_a_roll(self) -> bool {
        self.holds_any_d20() || matches!(self, Self::WouldHit | Self::WouldBeHit)
    }

    /// Damage or healing waits on it.
    pub fn holds_an_amount(self) -> bool {
        matches!(self, Self::BeforeDamage | Self::BeforeDealing | Self::BeforeHealing)
            || self == Self::OtherBeforeDamage
    }

    fn holds_any_d20(self) -> bool {
        self.holds_a_failure() || matches!(self, Self::WouldPass | Self::OtherWouldPass)
    }

    fn is_about_an_attack(self) -> bool {
        use When::*;
        matches!(self, WouldHit | Hits | Misses | Fells | WouldBeHit | IsHit | IsAttacked)
    }

    fn is_about_damage(self) -> bool {
        use When::*;
        matches!(self, BeforeDamage | OtherBeforeDamage | Hurt | Critical | WouldDrop | Drops)
            || matches!(self, BeforeDealing | Harms | Downs)
    }

    /// Whether a name has a meaning at this cue.
    pub fn knows(self, name: &Name) -> bool {
        use Given::*;
        let (is_attack, is_damage) = (self.is_about_an_attack(), self.is_about_damage());
        let is_pending = self.holds_any_d20();
        let is_test =
            is_pending || matches!(self, Self::Saves | Self::FailsSave | Self::FailsCheck);
        match name {
            Name::Own(_) | Name::Scene(_) | Name::Setting(_) => true,
            Name::Other(_) => self.has_another(),
            Name::Detail(Detail::Damage(_)) => is_damage,
            Name::Detail(Detail::Ability(_) | Detail::Skill(_) | Detail::Against(_)) => is_test,
            Name::Detail(Detail::School(_)) => self == Self::Casts,
            Name::Detail(Detail::Rolled(_)) => false,
            Name::Detail(Detail::Given(given)) => match given {
                Melee | Ranged | Weapon | Critical => is_attack || is_damage,
                Unarmed | TwoHanded | OffHand | Finesse | Wielding | WeaponDice | WeaponDie
                | WeaponMaximum => is_attack,
                Advantage | Disadvantage => is_attack || is_pending,
                Natural | Total => is_attack || is_test,
                PassedBy | FailedBy => is_attack || is_test || is_damage,
                Dealt => is_damage || matches!(self, Self::Hits | Self::Fells | Self::IsHit),
                Resisted | Nonmagical => is_damage,
                Excess => matches!(
                    self,
                    Self::Hurt | Self::WouldDrop | Self::Drops | Self::Harms | Self::Downs
                ),
                Dropped => self == Self::Hits,
                Healed => self == Self::BeforeHealing,
                Attack => is_pending || is_damage,
                Save | Check | DeathSave | Proficient => is_test,
                Potion | MagicItem | Ammunition => self == Self::UsesItem,
                Fumble => self == Self::Misses,
                SpellLevel => matches!(self, Self::Casts | Self::Heals),
                Feet => self == Self::Lands,
                _ => false,
            },
        }
    }
}
