//! Downtime, magic and the story.

use super::RandomPlayer;
use crate::arena::*;
use crate::table::*;
use houserules::engine::Command;

impl RandomPlayer {
    pub(super) fn pursuit(
        &mut self,
        world: &World,
        who: CreatureId,
        other: CreatureId,
        item: ItemId,
    ) -> Box<dyn Command> {
        use houserules::rules::{downtime::*, magic::*, story::*};
        let casting = casting::Casting { who, class: None, slot: self.up_to(4) };
        match self.up_to(13) {
            0..=2 => {
                let subject = world
                    .character(who)
                    .and_then(|it| it.inventory.item(item))
                    .map_or("It".into(), |it| it.name.clone());
                let project = houserules::campaign::downtime::Project {
                    activity: self.any(),
                    subject,
                    money: Money::gold(self.up_to(20)),
                    grade: self.up_to(9),
                    checks: vec!["Stealth".into()],
                    days: self.up_to(6),
                    item: Some(item),
                    helps: Some(other),
                    rushed: self.flip(),
                    ..Default::default()
                };
                Box::new(stretch::Assign { who, choice: stretch::Choice::Start(project) })
            }
            3..=5 => Box::new(stretch::PassDays { days: self.up_to(6) }),
            6 => Box::new(rites::PerformRites {
                who,
                lavish: true,
                boon: self.any(),
                ..Default::default()
            }),
            7 => Box::new(boons::UseBoon { who, gift: item, targets: vec![other] }),
            8 => Box::new(overcharging::Overcharge {
                spell: None,
                casting,
                focus: item,
                level: self.up_to(9),
                ability: self.any(),
            }),
            9 => {
                let key = [spells::LAUGHTER, "bestow-curse"][self.up_to(1) as usize];
                Box::new(changed_spell(world, who, other, casting.slot, key, 15))
            }
            10 => Box::new(alignment::Declare { who, order: self.any(), morality: self.any() }),
            11 => Box::new(alignment::JudgeDeed { who, points: self.up_to(6) - 3 }),
            12 => Box::new(inspiration::Inspire { who, change: inspiration::Inspiring::Give }),
            _ => Box::new(games::PlayGame {
                who,
                game: self.any(),
                wager: Money::gold(1),
                limit: Money::gold(1),
                opponent: 2,
                cheats_against: self.flip().then_some(2),
            }),
        }
    }
}
