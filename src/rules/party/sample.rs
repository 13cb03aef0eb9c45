//! Four third-level characters to try things on.

use super::roster::join;
use crate::campaign::Profile;
use crate::campaign::character::Class;
use crate::campaign::{Campaign, Stage};
use crate::content::catalog;
use crate::engine::{Command, Play, Step};
use crate::game::{Money, Size, Skill};
use crate::rules::gear::handling::stock_ware;
use crate::rules::gear::money;
use crate::text::keyed::Keyed;
use crate::text::rows;
use serde::{Deserialize, Serialize};

pub const NAME: &str = "Demo";

/// A campaign that has nobody else in it becomes the demo.
#[derive(Serialize, Deserialize)]
pub struct AddSampleParty;

fn each<T>(cell: &'static str, read: fn(&'static str) -> Option<T>) -> Vec<T> {
    cell.split(", ").filter(|it| !it.is_empty()).filter_map(read).collect()
}

impl Command for AddSampleParty {
    fn run(&self, play: &mut Play) -> Step<String> {
        let campaign = &mut *play.world;
        if campaign.characters.is_empty() {
            campaign.stage = Stage::Demo;
            if campaign.name == Campaign::new(campaign.id).name {
                campaign.name = NAME.into();
            }
        }
        let number = |cell: &str| cell.parse().unwrap_or(0);
        for [name, class, size, scores, ac, hp, skills, expertise, tools, gear, gold, spells] in
            rows(include_str!("../../../data/sample-party.tsv"))
        {
            let profile = Profile {
                classes: vec![Class::new(class, 3)],
                size: Size::read(size).unwrap_or_default(),
                scores: each(scores, |it| it.parse().ok()).try_into().unwrap_or_default(),
                armor_class: number(ac),
                max_hp: number(hp),
                spells: each(spells, |it| Some(it.into())),
                skills: each(skills, Skill::read),
                expertise: each(expertise, Skill::read),
                tools: each(tools, |it| Some(it.into())),
                ..Profile::named(name)
            };
            let who = join(play, profile)?;
            let character = play.character_mut(who)?;

            let inventory = character.inventory_mut();
            for ware in each(gear, catalog::find) {
                stock_ware(inventory, ware, ware.bundle, None)?;
            }
            inventory.items.iter_mut().for_each(|item| item.worn = item.kind.is_armor());
            money::receive(inventory, Money::gold(number(gold)), None);
        }
        Ok("Added the sample party".into())
    }
}
