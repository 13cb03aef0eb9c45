//! An adventure on its own, as a file for another DM, and the one that comes with the app.

use super::import::list;
use super::save::{self, Unopenable};
use crate::campaign::adventure::{Hazard, Part, PartKind};
use crate::campaign::challenge::Stakes;
use crate::campaign::fight::{Foes, Prepared, Scene};
use crate::content::shared;
use crate::game::{PlannedId, Units};
use crate::rulebook::Edition;
use crate::rules::combat::monsters::AddMonsters;
use crate::rules::party::adventure::{Adventure, Piece};
use crate::text::tree;
use serde::Deserialize;

pub const KIND: &str = "houserules-adventure";

pub fn write(adventure: &Adventure) -> String {
    let adventure = tree::write(adventure);
    format!("{{\"app\":\"{KIND}\",\"version\":{},\"adventure\":{adventure}}}", save::VERSION)
}

/// Its numbers are checked as it is added, like those of any command.
pub fn read(text: &str) -> Result<Adventure, Unopenable> {
    tree::read(&save::parse(text, KIND)?["adventure"]).map_err(|error| save::damaged(&error))
}

/// A line of the sample. It names its monsters and its loot, and so suits either edition.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Outline {
    kind: PartKind,
    name: String,
    aloud: String,
    notes: String,
    hazard: Hazard,
    loot: String,
    foes: Vec<Named>,
    stakes: Option<Stakes>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Named {
    count: i32,
    monster: String,
    called: Option<String>,
    is_hidden: bool,
}

impl Named {
    fn foes(&self, edition: Edition) -> Option<Foes> {
        let mut monster =
            shared().monsters(edition).iter().find(|it| it.name == self.monster)?.monster();
        monster.monster.as_mut()?.is_hidden = self.is_hidden;
        monster.profile.name = self.called.clone().unwrap_or(monster.profile.name);
        Some(AddMonsters::standard(Foes::new(monster, self.count, true), false).foes)
    }
}

impl Outline {
    fn piece(self, edition: Edition) -> Option<Piece> {
        let Self { kind, name, aloud, notes, hazard, .. } = self;
        let id = PlannedId::of(&format!("sample/{name}"));
        let loot = list::gathered(&list::read(&self.loot, Units::Imperial).ok()?).ok()?.into();
        let foes: Vec<Foes> = self.foes.iter().map(|it| it.foes(edition)).collect::<Option<_>>()?;
        Some(match self.stakes {
            Some(stakes) => Piece::Challenge(id, stakes),
            None if foes.is_empty() => {
                Piece::Part(Part { id, kind, name, aloud, notes, hazard, loot })
            }
            None => {
                let scene = Scene { name, aloud, notes, loot, ..Scene::default() };
                Piece::Fight(Prepared { id: id.as_prepared(), scene, foes })
            }
        })
    }
}

/// None until the edition's monsters have arrived.
pub fn sample(edition: Edition) -> Option<Adventure> {
    let outlines =
        crate::content::lines::<Outline>(include_str!("../../data/sample-adventure.jsonl"));
    let pieces = outlines.into_iter().map(|it| it.piece(edition)).collect::<Option<_>>()?;
    Some(Adventure { title: "The Bell at Low Water".into(), pieces })
}
