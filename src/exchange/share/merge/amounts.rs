//! Numbers that both sides may have changed. A rest that both took counts once.

use super::rows::{Kind, Row, Side, Sum};
use super::{Merger, Versions};
use crate::campaign::handout::{Amounts, Rest, RestCount, Rests};
use crate::rules::party::away::{GEAR, in_common};

/// One side's rests since the hand-out.
#[derive(Default)]
struct Taken {
    /// Up to the last that the other side took as well.
    shared: Vec<Rest>,
    later: Vec<Rest>,
}

impl Taken {
    fn change(&self, path: &str) -> i64 {
        self.shared.iter().fold(0, |sum, rest| sum + number(&rest.changed, path))
    }

    fn after(&self) -> Option<&Amounts> {
        self.shared.last()?.after.as_ref()
    }

    fn mentions(&self, path: &str) -> bool {
        self.change(path) != 0 || self.after().is_some_and(|it| it.contains_key(path))
    }

    fn changed_later(&self, path: &str) -> bool {
        self.later.iter().any(|rest| rest.changed.contains_key(path))
    }
}

/// A record of rests is not validated, so this keeps sums of its numbers from overflowing.
fn number(amounts: &Amounts, path: &str) -> i64 {
    amounts.get(path).map_or(0, |it| (*it).clamp(-1 << 40, 1 << 40))
}

#[derive(Default)]
pub(super) struct SharedRests {
    mine: Taken,
    theirs: Taken,
}

impl SharedRests {
    pub fn of(all: Versions<&Rests>) -> Self {
        let Some(base) = all.base else { return Self::default() };
        let since = |it: &Rests| {
            Vec::from_iter(it.recent.iter().filter(|it| it.count > base.count).cloned())
        };
        let [mine, theirs] = [all.mine, all.theirs].map(since);
        let last = |rests: &[Rest]| rests.last().map(|it| it.count);
        let common: Option<RestCount> = last(&mine).min(last(&theirs));
        let taken = |mut shared: Vec<Rest>| {
            let last = common.and_then(|common| shared.iter().position(|it| it.count >= common));
            let later = shared.split_off(last.map_or(0, |index| index + 1));
            Taken { shared, later }
        };
        Self { mine: taken(mine), theirs: taken(theirs) }
    }

    pub fn are_any(&self) -> bool {
        !self.mine.shared.is_empty()
    }

    /// What a rest that both took left on both sides, if it left the same.
    fn agreed(&self, path: &str) -> Option<i64> {
        let [mine, theirs] = [self.mine.after()?, self.theirs.after()?].map(|it| number(it, path));
        let is_recorded = self.mine.mentions(path) || self.theirs.mentions(path);
        (is_recorded && mine == theirs && !path.starts_with(GEAR)).then_some(mine)
    }

    /// The number may be recorded in parts, under several paths.
    pub fn compare(&self, paths: &[&str], values: Versions<i64>) -> Amount {
        let Versions { base, mine, theirs } = values;
        let Some(base) = base else {
            return Amount { was: None, mine, theirs, by_dm: true, by_player: true, sum: None };
        };
        let sides = [&self.mine, &self.theirs];
        let rested = sides.map(|side| paths.iter().map(|path| side.change(path)).sum::<i64>());
        // Where the rest did nothing, a change that both made before it may still be counted twice.
        let agreed = paths.first().and_then(|path| self.agreed(path));
        let agreed = agreed.filter(|_| rested != [0, 0] || mine != theirs);
        let start = agreed.unwrap_or(base + in_common(rested[0], rested[1]));
        // A number that a rest moved was changed, even if it is now back where it began.
        let is_changed = |side: usize, value: i64| {
            let rested_otherwise = agreed.is_none() && rested[0] != rested[1] && rested[side] != 0;
            value != start
                || rested_otherwise
                || paths.iter().any(|path| sides[side].changed_later(path))
        };
        Amount {
            was: Some(start),
            mine,
            theirs,
            by_dm: is_changed(0, mine),
            by_player: is_changed(1, theirs),
            sum: Some(mine + theirs - start),
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Amount {
    /// What both last had: as handed out, or after a rest that both took.
    pub was: Option<i64>,
    pub mine: i64,
    pub theirs: i64,
    pub by_dm: bool,
    pub by_player: bool,
    /// With both sides' changes.
    pub sum: Option<i64>,
}

impl Amount {
    /// `None` if the player has left it alone.
    pub fn kind(&self) -> Option<Kind> {
        self.by_player.then_some(match self.by_dm {
            _ if self.mine == self.theirs => Kind::Same,
            true => Kind::Differs,
            false => Kind::Player,
        })
    }

    pub fn within(self, least: i64, most: i64) -> Self {
        Self { sum: self.sum.map(|sum| sum.min(most).max(least)), ..self }
    }

    /// For what never adds up: of two changes, the larger stands for both.
    pub fn once(self) -> Self {
        let is_theirs = |was: i64| (self.theirs - was).abs() > (self.mine - was).abs();
        Self { sum: self.was.filter(|&was| is_theirs(was)).map(|_| self.theirs), ..self }
    }
}

impl Merger<'_> {
    pub(super) fn amount(
        &mut self,
        path: &str,
        label: String,
        it: Amount,
        in_words: &dyn Fn(i64) -> String,
    ) -> i64 {
        let Some(kind) = it.kind() else { return it.mine };
        let total = it.sum.filter(|_| it.by_dm).unwrap_or(it.mine);
        let sum = match total {
            _ if total == it.mine => Sum::Like(Side::Mine),
            _ if total == it.theirs => Sum::Like(Side::Theirs),
            _ => Sum::Own(in_words(total)),
        };
        let row = Row::new(path, kind, label, [it.theirs, it.mine].map(in_words));
        // After a rest that both took, what the changes count from may be a number that nobody saw.
        let was = it.was.filter(|_| !self.rests.are_any()).map(in_words);
        match self.decide(Row { was, sum, ..row }) {
            Side::Theirs => it.theirs,
            Side::Mine => it.mine,
            Side::Both => total,
        }
    }
}
