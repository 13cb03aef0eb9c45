//! Judging a condition about someone whose player keeps their sheet.

use super::World;
use crate::campaign::Character;
use crate::game::language::{Count, Counted, Details, Name, Number, OnlyIf, Stat, State};

/// The least and the most that this could be, if only their sheet has it.
fn bounds(creature: &Character, stat: &Stat) -> Option<[i32; 2]> {
    const MUCH: i32 = 999;
    match stat {
        _ if creature.is_tracked() => None,
        Stat::Counted(Counted::Plain(Count::Hp)) | Stat::State(State::Hurt | State::Bloodied)
            if creature.hp == 0 =>
        {
            None
        }
        Stat::Number(Number::Level | Number::Proficiency) if creature.has_a_known_level() => None,
        Stat::Number(Number::ArmorClass) if creature.has_a_known_ac() => None,
        Stat::Counted(Counted::Plain(Count::Hp))
        | Stat::Score(_)
        | Stat::Number(Number::MaxHp | Number::Level | Number::Proficiency | Number::ArmorClass) => {
            Some([1, MUCH])
        }
        Stat::Modifier(_) => Some([-5, MUCH]),
        Stat::Counted(Counted::Plain(Count::TemporaryHp | Count::HitDice | Count::Gold))
        | Stat::Counted(Counted::Plain(Count::Slots) | Counted::Slots(_) | Counted::Gear(_))
        | Stat::Class(_) => Some([0, MUCH]),
        Stat::State(State::Hurt | State::Bloodied | State::Armored | State::Shielded)
        | Stat::State(State::LightlyArmored | State::MediumArmored | State::HeavilyArmored)
        | Stat::Proficient(_) => Some([0, 1]),
        _ => None,
    }
}

impl World {
    /// Whether it holds, unless that goes by a number that only a player has.
    pub fn judge(
        &self,
        only_if: &OnlyIf,
        creature: &Character,
        other: Option<&Character>,
        details: &Details,
    ) -> Option<bool> {
        let numbers = self.numbers_with(creature, other, details);
        let at = |end: usize| {
            only_if.holds(&|name| {
                let bounds = match name {
                    Name::Own(stat) => bounds(creature, stat),
                    Name::Other(stat) => other.and_then(|it| bounds(it, stat)),
                    _ => None,
                };
                bounds.map_or_else(|| numbers(name), |it| it[end])
            })
        };
        let is_all_known = creature.is_tracked() && other.is_none_or(Character::is_tracked);
        Some(at(0)).filter(|&verdict| is_all_known || verdict == at(1))
    }
}
