//! Fights for tests: who is in them, and in what order.

use crate::table::*;
use houserules::campaign::fight::{Fight, Foes, Scene};
use houserules::campaign::weapon::{Attack, AttackKind};
pub use houserules::rulebook::Edition;
use houserules::rules::combat::attack::Strike;
use houserules::rules::combat::initiative::{self, Begin};
use houserules::rules::combat::monsters::AddMonsters;
use houserules::rules::combat::pacing::{Conclusion, EndFight};
use houserules::rules::combat::setup::SetScene;
pub use houserules::rules::combat::turns::NextTurn;
pub use houserules::rules::language::usable::{Usable, usables};
pub use houserules::rules::language::using::Use;

pub fn stat_blocks(edition: Edition) -> &'static [bestiary::StatBlock] {
    library().monsters(edition)
}

pub fn of_edition(edition: Edition, name: &str) -> Character {
    stat_blocks(edition).iter().find(|it| it.name == name).unwrap().monster()
}

pub fn standard(name: &str) -> Character {
    of_edition(Edition::Of2024, name)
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

    /// One of the table's own edition.
    pub fn conjure(&mut self, name: &str) -> Id {
        self.play(several(of_edition(self.world.rulebook.edition(), name), 1));
        self.fight().monsters.last().unwrap().id
    }

    /// Something of theirs, by its key or that of a spell that it grants, at the lowest level.
    pub fn using(&self, who: Id, key: &str, targets: &[Id]) -> Use {
        let all = usables(&self.world, self.of(who));
        let what = all.iter().find(|it| it.activity.key == key || it.from == key);
        Use::new(self.of(who), what.unwrap_or_else(|| panic!("no {key}")).clone(), targets.into())
    }

    /// Any spell, whether or not they know it.
    pub fn casting(&self, who: Id, key: &str, level: i32, targets: &[Id]) -> Use {
        let what = Usable::known(self.of(who), self.world.spell(key).unwrap().clone());
        Use { level, ..Use::new(self.of(who), what, targets.into()) }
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
        strike.d20(&self.world, self.of(strike.attacker), Some(self.of(strike.target))).summary()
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

/// One of the two spells that a table has changed, against this DC, at something that cannot laugh.
pub fn changed_spell(world: &World, who: Id, target: Id, slot: i32, key: &str, dc: i32) -> Use {
    let nobody = Character::new(who, Profile::named("Nobody"));
    let caster = world.character(who).unwrap_or(&nobody);
    library();
    let mut what = Usable::known(caster, world.spell(key).unwrap().clone());
    what.figures.extend([("mirthless".into(), 1), ("dc".into(), dc)]);
    what.class = None;
    let option = if key == "bestow-curse" { Ability::Wisdom as usize } else { 0 };
    Use { level: slot.max(what.level), option, ..Use::new(caster, what, vec![target]) }
}
