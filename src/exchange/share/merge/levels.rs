//! A level that both sides entered is one level, even if they entered it differently.

use super::rows::{Kind, Row, Side, Sum};
use super::{Merger, Versions};
use crate::campaign::Character;
use crate::content::classes::fill_in;
use crate::game::find;

impl Merger<'_> {
    /// Gives both versions the classes of the one that is chosen, with the slots and uses of those.
    pub(super) fn agree_on_levels(&mut self, all: &mut Versions<Character>) {
        let Versions { base, mine, theirs } = all.as_ref().map(|it| it.profile.level());
        self.both_leveled = base.is_some_and(|base| base < mine.min(theirs));
        let levels = all.as_ref().map(|it| {
            Vec::from_iter(it.profile.classes.iter().map(|class| (class.id, class.level)))
        });
        if levels.mine == levels.theirs || !(self.both_leveled || base.is_none()) {
            return;
        }
        let lines = all.as_ref().map(|it| it.profile.class_line());
        let row = Row::new("levels", Kind::Differs, "Level".into(), [lines.theirs, lines.mine]);
        let sum = Sum::Like(if theirs > mine { Side::Theirs } else { Side::Mine });
        let (chosen, other) = match self.decide(Row { was: lines.base, sum, ..row }) {
            Side::Theirs => (&all.theirs, &mut all.mine),
            _ => (&all.mine, &mut all.theirs),
        };
        let before = other.profile.clone();
        other.profile.classes = chosen.profile.classes.clone();
        for class in &mut other.profile.classes {
            let own = find(&before.classes, class.id);
            class.dice_spent = own.map_or(class.dice_spent, |it| it.dice_spent.min(class.level));
        }
        fill_in(other, Some(&before), self.world.rulebook.edition());
    }
}
