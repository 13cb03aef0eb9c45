//! Fights for tests: who is in them, and in what order.

use crate::table::*;
use houserules::campaign::fight::{Fight, Foes, Scene};
use houserules::campaign::weapon::{Attack, AttackKind};
use houserules::rules::combat::attack::Strike;
use houserules::rules::combat::initiative::{self, Begin};
use houserules::rules::combat::monsters::AddMonsters;
use houserules::rules::combat::pacing::{Conclusion, EndFight};
use houserules::rules::combat::setup::SetScene;
pub use houserules::rules::combat::turns::NextTurn;

pub const BESTIARY: &str = include_str!("../../data/monsters.tsv");

pub fn standard(name: &str) -> Character {
    bestiary::listings(BESTIARY).find(|listing| listing.name() == name).unwrap().monster()
}

pub fn several(monster: Character, count: i32) -> AddMonsters {
    AddMonsters::standard(Foes::new(monster, count, true), false)
}

impl Table {
    pub fn fight(&self) -> &Fight {
        self.world.fight.as_ref().unwrap()
    }

    pub fn summon(&mut self, name: &str) -> Id {
        self.play(several(standard(name), 1));
        self.fight().monsters.last().unwrap().id
    }

    /// A monster with 10 in every score, AC 10 and 100 HP, as changed by `build`.
    pub fn dummy(&mut self, build: impl FnOnce(&mut Character)) -> Id {
        let mut monster = bestiary::improvised("Dummy", 100);
        build(&mut monster);
        self.play(AddMonsters { foes: Foes::new(monster, 1, false), rolls_hp: false });
        self.fight().monsters.last().unwrap().id
    }

    /// Begins with everyone in the order in which they joined, on counts 19, 18 and so on.
    pub fn begin(&mut self) {
        let leaders = self.world.fight.as_ref().map_or(self.world.party_ids(), |fight| {
            fight.order.iter().map(|it| it.leader()).collect()
        });
        self.play(Begin(leaders.into_iter().zip((0..=19).rev()).collect()));
    }

    pub fn scene(&mut self, build: impl FnOnce(&mut Scene)) {
        let mut scene = self.fight().scene.clone();
        build(&mut scene);
        self.play(SetScene(scene));
    }

    pub fn order(&self) -> Vec<String> {
        self.fight().order.iter().map(|place| initiative::name(&self.world, place)).collect()
    }

    pub fn up(&self) -> String {
        self.order()[self.fight().turn].clone()
    }

    pub fn turns(&mut self, count: i32) {
        (0..count).for_each(|_| self.play(NextTurn));
    }

    pub fn to_hit(&self, strike: &Strike) -> String {
        strike.d20(&self.world, self.of(strike.attacker), self.of(strike.target)).summary()
    }

    pub fn end(&mut self) {
        self.play(EndFight { conclusion: Conclusion::Fought, xp: 0 });
    }

    pub fn has(&self, who: Id, condition: Condition) -> bool {
        self.of(who).conditions().contains(&condition)
    }
}

/// A melee attack at +5.
pub fn strike(attacker: Id, target: Id, damage: &str) -> Strike {
    let attack =
        Attack { name: "Blade".into(), to_hit: 5, damage: damage.into(), ..Attack::default() };
    Strike { attacker, target, attack, ..Strike::default() }
}

pub fn shot(attacker: Id, target: Id, damage: &str) -> Strike {
    let mut shot = strike(attacker, target, damage);
    shot.attack.kind = AttackKind::Ranged;
    shot
}
