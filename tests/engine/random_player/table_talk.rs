//! Players with their own sheets, monsters' secrets, and playing through an adventure.

use super::RandomPlayer;
use crate::arena::{Edition, Use, standard, strike, usables};
use crate::table::{Character, World, hit};
use houserules::campaign::adventure::Part;
use houserules::campaign::fight::Foes;
use houserules::engine::Command;
use houserules::exchange::adventure_file;
use houserules::game::CreatureId;
use houserules::rules::combat::calling::CallOut;
use houserules::rules::combat::{prepared, secrecy, turns};
use houserules::rules::party::keepers::{self, Introduction, News};
use houserules::rules::party::{adventure, roster};

impl RandomPlayer {
    pub(super) fn at_the_table(
        &mut self,
        world: &World,
        hero: &Character,
        other: &Character,
    ) -> Vec<Box<dyn Command>> {
        let (who, id) = (hero.id, self.among(world.parts.iter().map(|it| it.id)));
        let said = || Introduction { name: hero.name().into(), armor_class: Some(14), level: None };
        let players = || Introduction::read_all("Ana 15, Bo", None).unwrap();
        let news = [News::Drops, News::GetsUp, News::IsHit { critical: true }, News::Dies];
        let multiattack =
            usables(world, other).into_iter().find(|it| !it.activity.makes.is_empty());
        let call = match multiattack {
            Some(what) => CallOut::Multiattack(Use::new(other, what, Vec::new()).into()),
            None => CallOut::Attack(strike(other.id, CreatureId::NONE, "1d6 slashing").into()),
        };
        let foes = vec![Foes::new(standard("Wolf"), 2, true)];
        vec![
            Box::new(keepers::SeatPlayers { players: players() }),
            Box::new(keepers::LeaveWithPlayer { who, said: said() }),
            Box::new(keepers::KeepHere { who, said: said(), max_hp: 30, hp: 12 }),
            Box::new(keepers::Announce { who, news: news[self.up_to(3) as usize] }),
            Box::new(roster::SetPortrait { who, portrait: self.flip().then(|| "AAAA".into()) }),
            Box::new(prepared::QuickFight { rules: None, players: players(), foes }),
            Box::new(call),
            Box::new(turns::LastHit { hit: hit(other.id, 3) }),
            Box::new(secrecy::Hide { who: vec![other.id], is_hidden: self.flip() }),
            Box::new(secrecy::Rename {
                who: vec![other.id],
                name: self.flip().then(|| "Shape".into()),
            }),
            Box::new(adventure::AddAdventure {
                adventure: adventure_file::sample(Edition::Of2024).unwrap(),
            }),
            Box::new(adventure::SavePart {
                part: Part { name: "An inn".into(), ..Part::default() },
            }),
            Box::new(adventure::PlayPart { id, sprung: None }),
            Box::new(adventure::DeletePart { id }),
            Box::new(adventure::NameAdventure { title: "Tonight".into() }),
        ]
    }
}
