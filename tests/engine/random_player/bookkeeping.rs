//! What house rules keep, the table's own among them.

use super::{RandomPlayer, gear, gone};
use crate::table::*;
use houserules::engine::Command;
use houserules::engine::durations::Until;
use houserules::rules;
use houserules::rules::health::afflictions::{Afflict, EndStatus};

use houserules::rules::own::editing::{DeleteOwnRule, SaveOwnRule};

/// In place of the first of the table's own rules, which goes if there is no template.
pub(super) fn swap_first_rule(world: &World, rule: Option<language::OwnRule>) -> Box<dyn Command> {
    let key = world.rulebook.own.first().map(|it| it.key.clone()).unwrap_or_default();
    match rule {
        Some(rule) => Box::new(SaveOwnRule { rule: language::OwnRule { key, ..rule } }),
        None => Box::new(DeleteOwnRule { key }),
    }
}

impl RandomPlayer {
    pub(super) fn bookkeeping(&mut self, world: &World, who: CreatureId) -> Box<dyn Command> {
        use houserules::rules::own::Press;
        use houserules::rules::own::state::{ChangeTracker, Mark, Track, Tracked};
        use houserules::rules::story::{goals::*, renown::*};
        let counter =
            self.among(world.character(who).into_iter().flat_map(|it| &it.counters).map(Some));
        let guild = world.records.first().map_or(gone(), |it| it.id);
        let goal =
            world.character(who).and_then(|it| it.story.goals.first()).map_or(gone(), |it| it.id);
        let item = self.among(gear(world, who).iter().map(|item| item.id));
        let creature = self.among(world.creatures().map(|it| it.id));
        let own = self.among(world.rulebook.own.iter().map(|it| &*it.key));
        match self.up_to(21) {
            12..=15 => {
                let popular = rules::gallery::all().iter().filter(|it| it.table.is_empty());
                Box::new(rules::gallery::Pick {
                    card: self.among(popular.map(Some)).unwrap(),
                    is_in: self.up_to(5) > 0,
                })
            }
            16 => {
                Box::new(Mark { marked: vec![creature], key: own.into(), is_on: self.up_to(3) > 0 })
            }
            17 => Box::new(Track {
                tracked: Tracked { who, key: "usage".into(), item: Some(item) },
                is_on: true,
            }),
            18 => Box::new(rules::own::UseItem { who, item }),
            19 => Box::new(rules::gear::light::Light { who, id: item, lights: self.up_to(3) > 0 }),
            20 if self.flip() => Box::new(rules::rest::havens::SetHaven { is_in_one: self.flip() }),
            20 => Box::new(journal::Marker::Session),
            21 => Box::new(Press { creatures: vec![who], label: "Healing surge".into() }),
            0 => swap_first_rule(world, templates().into_iter().next()),
            1 | 2 => Box::new(Press { creatures: vec![who], label: "Witness a horror".into() }),
            3 => Box::new(ChangeTracker { tracked: tracked(who, "sanity"), by: self.up_to(8) - 6 }),
            4 => {
                let until = if self.flip() { Until::Passed(Seconds::HOUR) } else { Until::Removed };
                let kind = status::StatusKind::Own("unhinged".into());
                match world.character(who).and_then(|it| it.status(&kind)) {
                    Some(status) if world.rulebook.condition("unhinged").is_some() => {
                        Box::new(EndStatus { who, status: status.id })
                    }
                    _ => Box::new(Afflict {
                        who: vec![who],
                        conditions: vec![kind],
                        until,
                        save: None,
                    }),
                }
            }
            5 if self.up_to(3) > 0 => {
                let id = world.records.first().map_or(RecordId::NONE, |it| it.id);
                Box::new(rules::party::records::SaveRecord {
                    record: faction(id, "Guild", &vec![(2, "Agent".into())]),
                })
            }
            5 => Box::new(rules::party::records::DeleteRecord { id: guild }),
            6 | 7 => {
                Box::new(ChangeRenown { who: vec![who], faction: guild, by: self.up_to(3) - 1 })
            }
            8 => Box::new(SetGoal { who, text: "Go home".into(), long_term: self.flip() }),
            9 => Box::new(EndGoal { who, goal, achieved: self.flip() }),
            _ => Box::new(houserules::rules::party::advancement::UseCounter {
                who,
                counter: counter.map_or(gone(), |it| it.id),
                by: 1,
            }),
        }
    }
}
