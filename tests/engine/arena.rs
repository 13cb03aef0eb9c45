//! Fights for tests: who is in them, and in what order.

use crate::table::*;
use houserules::campaign::character::Class;
use houserules::campaign::character::Pick;
use houserules::campaign::fight::{Fight, Foes, Scene};
use houserules::campaign::weapon::{Attack, AttackKind};
use houserules::engine::d20::{D20, Edge};
use houserules::engine::{Answers, Ask, Command, Halt, apply, conditions};
use houserules::game::language::Takes;
pub use houserules::rulebook::Edition;
use houserules::rules::combat::attack::Strike;
use houserules::rules::combat::initiative::{self, Begin};
use houserules::rules::combat::monsters::AddMonsters;
use houserules::rules::combat::pacing::{Conclusion, EndFight};
use houserules::rules::combat::setup::SetScene;
pub use houserules::rules::combat::turns::NextTurn;
use houserules::rules::gear::weapons;
pub use houserules::rules::language::usable::{Usable, usables};
pub use houserules::rules::language::using::Use;
use houserules::rules::party::ready;
use houserules::text::keyed::Keyed;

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

    pub fn summon(&mut self, name: &str) -> CreatureId {
        self.play(several(standard(name), 1));
        self.fight().monsters.last().unwrap().id
    }

    /// A monster with 10 in every score, AC 10 and 100 HP, as changed by `build`.
    pub fn dummy(&mut self, build: impl FnOnce(&mut Character)) -> CreatureId {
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
        self.play(Begin {
            surprised: Vec::new(),
            counts: leaders.into_iter().zip((0..=19).rev()).collect(),
        });
    }

    pub fn scene(&mut self, build: impl FnOnce(&mut Scene)) {
        let mut scene = self.fight().scene.clone();
        build(&mut scene);
        self.play(SetScene { scene });
    }

    /// One of the table's own edition.
    pub fn conjure(&mut self, name: &str) -> CreatureId {
        self.play(several(of_edition(self.world.rulebook.edition(), name), 1));
        self.fight().monsters.last().unwrap().id
    }

    /// As `conjure`, into a fight that has begun, where it acts last.
    pub fn reinforce(&mut self, name: &str) -> CreatureId {
        self.roll(several(of_edition(self.world.rulebook.edition(), name), 1), &[Total(1)]);
        self.fight().monsters.last().unwrap().id
    }

    /// Something of theirs, by its key or that of a spell that it grants, at the lowest level.
    pub fn using(&self, who: CreatureId, key: &str, targets: &[CreatureId]) -> Use {
        let all = usables(&self.world, self.of(who));
        let what = all.iter().find(|it| it.activity.key == key || it.from == key);
        Use::new(self.of(who), what.unwrap_or_else(|| panic!("no {key}")).clone(), targets.into())
    }

    /// Any spell, whether or not they know it.
    pub fn casting(&self, who: CreatureId, key: &str, level: i32, targets: &[CreatureId]) -> Use {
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

    pub fn has(&self, who: CreatureId, condition: Condition) -> bool {
        self.of(who).conditions().contains(&condition)
    }
}

/// A melee attack at +5.
pub fn strike(attacker: CreatureId, target: CreatureId, damage: &str) -> Strike {
    let attack =
        Attack { name: "Blade".into(), to_hit: 5, damage: damage.into(), ..Attack::default() };
    Strike { attacker, target, attack, ..Strike::default() }
}

pub fn shot(attacker: CreatureId, target: CreatureId, damage: &str) -> Strike {
    let mut shot = strike(attacker, target, damage);
    shot.attack.kind = AttackKind::Ranged;
    shot
}

/// One of the two spells that a table has changed, against this DC, at something that cannot laugh.
pub fn changed_spell(
    world: &World,
    who: CreatureId,
    target: CreatureId,
    slot: i32,
    key: &str,
    dc: i32,
) -> Use {
    let nobody = Character::new(who, Profile::named("Nobody"));
    let caster = world.character(who).unwrap_or(&nobody);
    library();
    let mut what = Usable::known(caster, world.spell(key).unwrap().clone());
    what.details.set(language::Given::Mirthless, 1);
    what.details.set(language::Given::Dc, dc);
    what.class = None;
    let option = if key == "bestow-curse" { Ability::Wisdom as usize } else { 0 };
    Use { level: slot.max(what.level), option, ..Use::new(caster, what, vec![target]) }
}

pub const BOTH: [Preset; 2] = [Preset::Standard2014, Preset::Standard2024];

/// What has become of each creature, such as "-12, prone".
fn changes(before: &World, after: &World) -> Vec<String> {
    let mut all = Vec::new();
    for new in after.creatures() {
        let Some(old) = before.character(new.id) else { continue };
        let (hp, temporary) = (new.hp - old.hp, new.temporary_hp - old.temporary_hp);
        all.extend((hp != 0).then(|| format!("{hp:+}")));
        all.extend((temporary != 0).then(|| format!("{temporary:+} temporary")));
        let (had, has) = (conditions::current(before, old), conditions::current(after, new));
        let mut gained: Vec<&str> =
            has.iter().filter(|it| !had.contains(it)).map(|it| it.key()).collect();
        gained.sort_unstable();
        all.extend(gained.into_iter().map(String::from));
        all.extend(had.iter().filter(|it| !has.contains(it)).map(|it| format!("not {}", it.key())));
    }
    all
}

/// "+7" for an attack and "Dex 15" for a save, with any advantage.
fn d20_in_short(title: &str, roll: &D20, dc: Option<i32>) -> String {
    let ability = Ability::ALL.iter().map(|it| it.label()).find(|it| title.contains(it));
    let test = match ability.filter(|_| roll.is_save) {
        _ if roll.to_hit => format!("{:+}", roll.bonus()),
        ability => format!("{:.3} {}", ability.unwrap_or("DC"), dc.unwrap_or(0)),
    };
    if roll.edge() == Edge::Straight { test } else { format!("{test} {}", roll.edge().key()) }
}

impl Table {
    /// Plays a command, and gives what was rolled and what came of it: "8d6, Dex 15 = -48".
    ///
    /// Dice come up highest, attacks hit, saves fail, and an offer is declined and shown as "?".
    /// The script's words say otherwise, in order: a d20's face, "pass", or part of an option.
    pub fn trace(&mut self, command: &dyn Command, script: &str) -> String {
        self.commands += 1;
        self.asked.clear();
        let (mut answers, mut seen) = (Answers::new(self.commands), Vec::<String>::new());
        let mut script = script.split(", ").filter(|it| !it.is_empty()).peekable();
        let applied = loop {
            let question = match apply(&self.world, command, &mut answers) {
                Ok(applied) => break applied,
                Err(Halt::Refused(cause)) => return cause,
                Err(Halt::Question(question)) => question,
            };
            self.asked.push(question.title.clone());
            let answer = match &question.ask {
                Ask::Dice(dice) => {
                    seen.push(dice.to_string().replace(' ', ""));
                    Total(dice.range().1 as i32)
                }
                Ask::D20 { roll, dc } => {
                    seen.push(d20_in_short(&question.title, roll, *dc));
                    match script.next_if(|it| *it == "pass" || it.parse::<i32>().is_ok()) {
                        Some(word) => word.parse().map_or(Passed(true), Natural),
                        None if roll.to_hit => Natural(19),
                        None => Passed(false),
                    }
                }
                Ask::Choice(options) => {
                    self.asked.push(format!("{options:?}"));
                    let word = script.peek();
                    let at = word.and_then(|word| options.iter().position(|it| it.contains(word)));
                    seen.push(at.and_then(|_| script.next()).unwrap_or("?").into());
                    Answer::Option(at.unwrap_or(0))
                }
            };
            assert!(question.takes(&answer), "{question:?}");
            answers.give(*question, answer);
        };
        seen.extend(script.map(|word| format!("never {word}")));
        let changes = changes(&self.world, &applied.world);
        self.report = applied.outcomes_and_rolls().0;
        self.world = applied.world;
        format!("{} = {}", seen.join(", "), changes.join(", ")).trim().into()
    }

    #[track_caller]
    pub fn expect(&mut self, command: impl Command, script: &str, expected: &str) {
        let (seen, edition) = (self.trace(&command, script), self.world.rulebook.edition());
        assert_eq!(seen, expected, "{}: {:?} {:?}", edition.key(), self.asked, self.report);
    }

    /// A trace, and then the types of damage that `victim` took: those that immunity would spare.
    pub fn probe(&mut self, command: &dyn Command, script: &str, victim: CreatureId) -> String {
        let before = self.clone();
        let seen = self.trace(command, script);
        let is_dealt = |kind: &&DamageType| {
            let mut table = before.clone();
            for it in table.world.creatures_mut().filter(|it| it.id == victim) {
                it.profile.immunities = vec![**kind];
            }
            table.trace(command, script);
            table.of(victim).hp > self.of(victim).hp
        };
        let mut kinds: Vec<&str> =
            DamageType::ALL.iter().filter(is_dealt).map(|it| it.key()).collect();
        kinds.sort_unstable();
        if kinds.is_empty() { seen } else { format!("{seen} ({})", kinds.join(", ")) }
    }

    /// Someone with 10 in every score, AC 10, and 800 of 900 HP.
    pub fn victim(&mut self) -> CreatureId {
        let who = self.seat(|it| (it.max_hp, it.armor_class) = (900, 10));
        self.play(hit(who, 100));
        who
    }

    /// Someone with 200 HP, AC 10, and these scores.
    pub fn hero(&mut self, classes: &[(&str, i32)], scores: [i32; 6]) -> CreatureId {
        let classes = classes.iter().map(|&(name, level)| Class::new(name, level)).collect();
        self.seat(|it| {
            (it.classes, it.scores, it.max_hp, it.armor_class) = (classes, scores, 200, 10)
        })
    }

    /// As `hero`, with these options and the totals that follow from them.
    pub fn chooser(
        &mut self,
        (class, level): (&str, i32),
        scores: [i32; 6],
        keys: &str,
    ) -> CreatureId {
        let edition = self.world.rulebook.edition();
        let picks = keys
            .split_whitespace()
            .filter_map(|key| Some(Pick::new(&library().option(edition, key)?.among[0], key)))
            .collect();
        let (classes, worked_out) = (vec![Class::new(class, level)], character::Total::ALL.into());
        self.seat(|it| {
            (it.classes, it.scores, it.picks, it.worked_out) = (classes, scores, picks, worked_out)
        })
    }

    /// With the usual choices of their class, but for these.
    pub fn ready(&mut self, class: ClassKind, level: i32, picks: &[(&str, &str)]) -> CreatureId {
        let picks = picks.iter().map(|(among, key)| Pick::new(among, key)).collect();
        let character =
            ready::build(&self.world, &ready::Wish { class, level, picks, ..Default::default() })
                .unwrap();
        self.play(ready::AddReady { character, edition: None });
        self.world.characters.last().unwrap().id
    }

    /// Their AC, maximum HP and speed.
    pub fn totals(&self, who: CreatureId) -> (i32, i32, i64) {
        (
            houserules::engine::stats::armor_class(&self.world, self.of(who)),
            self.max_hp(who),
            self.speed(who),
        )
    }

    /// A standard magic item, attuned and worn.
    pub fn equip(&mut self, who: CreatureId, name: &str) -> ItemId {
        let mut item = houserules::rules::gear::naming::item(name);
        (item.magic.attuned, item.worn) = (item.magic.slot.is_some(), item.kind.is_armor());
        self.play(houserules::rules::gear::handling::AddItem { who, item });
        self.of(who).inventory.last_id
    }

    /// With an attack of theirs, or else an action or a spell, by its name or that of what grants it.
    pub fn act(&self, who: CreatureId, name: &str, target: CreatureId) -> Box<dyn Command> {
        let all = usables(&self.world, self.of(who));
        let named = all.iter().find(|it| it.activity.name == name && it.takes != Takes::Trait);
        match named.or(all.iter().find(|it| it.from == name)) {
            Some(what) => Box::new(Use::new(self.of(who), what.clone(), vec![target])),
            None => Box::new(self.swing(who, name, target)),
        }
    }

    pub fn swing(&self, attacker: CreatureId, name: &str, target: CreatureId) -> Strike {
        let attack =
            weapons::attacks(&self.world, self.of(attacker)).into_iter().find(|it| it.name == name);
        let attack = attack.unwrap_or_else(|| panic!("no {name}"));
        Strike { attacker, target, attack, ..Strike::default() }
    }

    /// What is left of one of their counters.
    pub fn left(&self, who: CreatureId, name: &str) -> i32 {
        self.of(who).counters.iter().find(|it| it.name == name).map_or(-1, |it| it.left())
    }

    pub fn is(&self, who: CreatureId, condition: Condition) -> bool {
        conditions::current(&self.world, self.of(who)).contains(&condition)
    }
}

/// Each row is an edition or "both", three cells for `run`, and what that should give.
#[track_caller]
pub fn check_rows(rows: &str, run: impl Fn(&mut Table, [&str; 3]) -> String) {
    let mut faults = Vec::new();
    for row in rows.trim().lines() {
        let cells: Vec<&str> = row.split('|').map(str::trim).collect();
        let [only, first, second, third, expected] = cells[..] else { panic!("{row}") };
        assert!(["2014", "2024", "both"].contains(&only), "{row}");
        for (preset, edition) in BOTH.into_iter().zip(["2014", "2024"]) {
            if [edition, "both"].contains(&only) {
                let mut table = Table::under(preset);
                let seen = run(&mut table, [first, second, third]);
                let fault = format!("{edition}: {} gave {seen}: {:?}", row.trim(), table.asked);
                faults.extend((seen != expected).then_some(fault));
            }
        }
    }
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}
