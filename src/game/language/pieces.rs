//! Every piece of something that is written in the language, however deep it lies.

use super::{
    Action, Activity, Formula, Modifier, Name, Ongoing, OnlyIf, OwnRule, RollTable, Targets,
    Tracker, Trigger,
};

#[derive(Clone, Copy)]
pub enum Piece<'a> {
    Rule(&'a OwnRule),
    Activity(&'a Activity),
    Tracker(&'a Tracker),
    Table(&'a RollTable),
    Effect(&'a Ongoing),
    Step(&'a Trigger),
    Action(&'a Action),
    Modifier(&'a Modifier),
    Formula(&'a Formula),
    OnlyIf(&'a OnlyIf),
}

impl<'a> Piece<'a> {
    fn children(self) -> Vec<Self> {
        let (mut all, mut formulas, mut conditions) = (Vec::new(), Vec::new(), Vec::new());
        match self {
            Self::Rule(it) => {
                all.extend(it.trackers.iter().map(Self::Tracker));
                all.extend(it.ongoings().map(Self::Effect));
                all.extend(it.tables.iter().map(Self::Table));
                all.extend(it.triggers.iter().map(Self::Step));
                all.extend(it.spells.iter().map(|it| Self::Activity(it)));
            }
            Self::Activity(it) => {
                formulas.push(&it.cost);
                if let Targets::AtMost(most) = &it.targets {
                    formulas.push(most);
                }
                conditions.extend(it.lasts.iter().map(|it| &it.only_if).chain([&it.only_if]));
                all.extend(it.options.iter().map(Self::Step));
                all.extend(it.passive.as_deref().map(Self::Effect));
            }
            Self::Tracker(it) => {
                formulas.extend([&it.most, &it.start]);
                all.extend(it.thresholds.iter().map(|it| Self::Modifier(&it.1)));
            }
            Self::Table(it) => all.extend(it.actions().map(Self::Action)),
            Self::Effect(it) => {
                formulas.push(&it.escape);
                all.extend(it.leaves.as_deref().map(Self::Effect));
                formulas.extend(it.summons.iter().map(|it| &it.count));
                for beings in
                    it.shape.iter().map(|it| &it.of).chain(it.summons.iter().map(|it| &it.of))
                {
                    formulas.push(&beings.most_eighths);
                    conditions.extend(beings.without.iter().map(|it| &it.1));
                }
                conditions.push(&it.ends_if);
                all.extend(it.modifiers.iter().map(Self::Modifier));
                all.extend(it.triggers.iter().map(Self::Step));
            }
            Self::Step(it) => {
                formulas.extend([&it.cost, &it.times, &it.pool]);
                formulas.extend(it.attack.iter().map(|it| &it.bonus));
                formulas.extend(it.save.iter().map(|it| &it.dc));
                formulas.extend(it.chance.iter().flat_map(|it| [&it.dice, &it.at_most]));
                conditions.push(&it.only_if);
                let edges =
                    it.save.iter().flat_map(|it| it.advantage.iter().chain(&it.disadvantage));
                conditions.extend(edges.map(|it| &it.1));
                all.extend(it.actions.iter().map(Self::Action));
                all.extend(it.then.iter().map(Self::Step));
            }
            Self::Action(it) => {
                formulas.extend(it.does.formula());
                conditions.push(&it.only_if);
                all.extend(it.effect().map(Self::Effect));
            }
            Self::Modifier(it) => {
                formulas.push(&it.amount);
                conditions.push(&it.only_if);
            }
            Self::Formula(_) | Self::OnlyIf(_) => {}
        }
        all.extend(formulas.into_iter().filter(|it| !it.is_empty()).map(Self::Formula));
        all.extend(conditions.into_iter().filter(|it| !it.is_empty()).map(Self::OnlyIf));
        all
    }

    /// Itself, and all that is in it.
    pub fn all(self) -> Vec<Self> {
        [self].into_iter().chain(self.children().into_iter().flat_map(Self::all)).collect()
    }

    /// Those of every formula and condition in it.
    pub fn names(self) -> Vec<&'a Name> {
        let own = |piece| match piece {
            Self::Formula(it) => it.names(),
            Self::OnlyIf(it) => it.names(),
            _ => Vec::new(),
        };
        self.all().into_iter().flat_map(own).collect()
    }
}
