//! HP, temporary HP and death, which hang together and on the merged maximum.

use super::amounts::Amount;
use super::rows::{Kind, Row, Side, Sum};
use super::{Merger, Versions};
use crate::campaign::Character;
use crate::engine::stats;
use crate::rules::party::away::in_common;
use crate::text::words::whole;

impl Merger<'_> {
    pub(super) fn vitals(&mut self, all: Versions<&Character>, merged: &mut Character) {
        let others = std::mem::take(&mut self.differences);
        let maximum = |it: &Character| i64::from(stats::max_hp(self.world, it).value);
        let (maxima, mut most) = (all.map(maximum), maximum(merged));
        if others.iter().any(|it| it.chosen.is_none()) {
            most = most.max(maxima.theirs).max(maxima.mine);
        }
        // A level raises HP with the maximum, so what is compared then is how much is missing.
        let is_up = all.base.is_some_and(|it| it.hp > 0) && all.mine.hp > 0 && all.theirs.hp > 0;
        let by_wounds = self.both_leveled && is_up;
        let mut hp = match by_wounds {
            true => self.rests.compare(&["wounds"], all.map(|it| maximum(it) - i64::from(it.hp))),
            false => self.rests.compare(&["hp"], all.map(|it| it.hp.into())),
        };
        if let Some(was) = maxima.base.filter(|_| self.both_leveled && !by_wounds) {
            hp.sum = hp.sum.map(|sum| sum - in_common(maxima.mine - was, maxima.theirs - was));
        }

        // Two blows that temporary HP took, one on each side, may together get through.
        let mut temporary =
            self.rests.compare(&["temporary_hp"], all.map(|it| it.temporary_hp.into()));
        let mut least = i64::MIN;
        if hp.by_dm && hp.by_player {
            let through = -temporary.sum.unwrap_or(0).min(0);
            hp.sum = hp.sum.map(|sum| if by_wounds { sum + through } else { sum - through });
            least = 0;
        }
        temporary = temporary.within(least, temporary.mine.max(temporary.theirs));

        let (dead, left) = match hp.within(0, most) {
            hp if all.mine.dead || all.theirs.dead => self.life_or_death(all, hp),
            hp if by_wounds => {
                let in_words = |lost| if lost == 0 { "none".into() } else { whole(lost) };
                (false, (most - self.amount("wounds", "HP lost".into(), hp, &in_words)).max(0))
            }
            hp => (false, self.amount("hp", "HP".into(), hp, &|hp| whole(hp))),
        };
        let in_words = |amount: i64| match amount {
            0.. => whole(amount),
            _ => format!("0, and {} more HP lost", whole(-amount)),
        };
        let temporary = self.amount("temporary_hp", "Temporary HP".into(), temporary, &in_words);
        merged.dead = dead;
        merged.hp = (left + temporary.min(0)).max(0) as i32;
        merged.temporary_hp = temporary.max(0) as i32;
        self.differences.extend(others);
    }

    /// Whether they are dead, and their HP.
    fn life_or_death(&mut self, all: Versions<&Character>, hp: Amount) -> (bool, i64) {
        let states = all.map(|it| (it.dead, i64::from(it.hp)));
        let is_changed = |it: &Character| all.base.is_none_or(|base| base.dead != it.dead);
        if states.mine == states.theirs || !(hp.by_player || is_changed(all.theirs)) {
            return states.mine;
        }
        let kind = if hp.by_dm || is_changed(all.mine) { Kind::Differs } else { Kind::Player };
        let words = states.map(|(dead, hp)| if dead { "dead".into() } else { whole(hp) });
        let row = Row::new("dead", kind, "HP".into(), [words.theirs, words.mine]);
        let sum = Sum::Like(if all.theirs.dead { Side::Theirs } else { Side::Mine });
        match self.decide(Row { was: words.base, sum, ..row }) {
            Side::Theirs => states.theirs,
            _ => states.mine,
        }
    }
}
