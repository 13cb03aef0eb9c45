//! The sample party under random gallery rules, with standard monsters and magic items, played at
//! random. It fights far more often than `RandomPlayer` alone would.

use crate::arena::*;
use crate::random_player::RandomPlayer;
use crate::table::*;
use houserules::dice::seeded;
use houserules::engine::{Applied, Command};
use houserules::game::damage::read_damage;
use houserules::rules::combat::area::{Area, Share};
use houserules::rules::combat::attack::Strike;
use houserules::rules::combat::{initiative, setup};
use houserules::rules::gear::handling::AddItem;
use houserules::rules::gear::weapons;
use houserules::rules::party::sample::AddSampleParty;
use rand::RngExt;

pub struct RandomTable {
    pub player: RandomPlayer,
    pub world: World,
    pub journal: Vec<journal::Entry>,
}

impl RandomTable {
    pub fn new(seed: u64) -> Self {
        let mut player = RandomPlayer(seeded(seed));
        let mut world = Table::under(Preset::Everything).world;
        (world.rulebook, world.real_dice) = (player.rulebook(), Vec::new());
        let mut table = Self { player, world, journal: Vec::new() };
        table.play(&AddSampleParty);
        for who in table.world.party_ids() {
            let mut item =
                table.player.among(library().items().iter().map(Some)).unwrap().item(None);
            item.magic.attuned = item.magic.slot.is_some();
            table.play(&AddItem { who, item });
        }
        table
    }

    /// With the app's dice. It returns nothing if the command is refused.
    pub fn play(&mut self, command: &dyn Command) -> Option<Applied> {
        let applied = rolled(&self.world, command, self.player.0.random()).ok()?;
        self.world = applied.world.clone();
        self.journal.push(applied.entry.clone());
        Some(applied)
    }

    /// Returns the campaign as it was before, and what the command did.
    pub fn step(&mut self) -> Option<(World, Applied)> {
        let (before, command) = (self.world.clone(), self.command());
        Some((before, self.play(&*command)?))
    }

    pub fn command(&mut self) -> Box<dyn Command> {
        let world = self.world.clone();
        let has_a_party = world.party().next().is_some();
        if has_a_party && self.player.flip() {
            self.skirmish(&world)
        } else {
            self.player.command(&world)
        }
    }

    fn skirmish(&mut self, world: &World) -> Box<dyn Command> {
        let (player, everyone) = (&mut self.player, setup::combatants(world));
        let Some(user) = player.among(everyone.iter().copied().map(Some)) else {
            return self.summon(world);
        };
        let enemies = everyone.iter().filter(|it| it.is_foe() != user.is_foe());
        let Some(target) = player.among(enemies.map(|it| Some(it.id))) else {
            return self.summon(world);
        };
        if !world.is_fighting(user.id) {
            return Box::new(initiative::Begin::default());
        }
        let (attacks, abilities) = (weapons::ready(world, user), usables(world, user));
        let (attack, ability) =
            (player.among(attacks.iter().map(Some)), player.among(abilities.iter().map(Some)));
        match (player.up_to(9), attack, ability) {
            (0..=3, Some(attack), _) => Box::new(Strike {
                attacker: user.id,
                target,
                attack: attack.clone(),
                ..Strike::default()
            }),
            (4..=6, _, Some(what)) => Box::new(Use::new(user, what.clone(), vec![target])),
            (7, ..) => Box::new(Area {
                affliction: None,
                damage: read_damage("2d6 fire + 1d4 cold").unwrap(),
                save: Some((Ability::Dexterity, 13)),
                saved: Share::Half,
                is_magical: player.flip(),
                targets: everyone.iter().map(|it| (it.id, player.any())).collect(),
            }),
            _ => Box::new(NextTurn),
        }
    }

    /// One that the party may outlive.
    fn summon(&mut self, world: &World) -> Box<dyn Command> {
        let fair = stat_blocks(world.rulebook.edition()).iter().filter(|it| it.xp <= 1800);
        Box::new(several(
            self.player.among(fair.map(Some)).unwrap().monster(),
            1 + self.player.up_to(1),
        ))
    }
}
