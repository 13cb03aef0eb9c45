//! Random play that a DM and a player can both record. Things are picked by what they are and
//! rolls are called out, so one seed plays the same on two devices, though each draws its own ids.

use crate::arena::*;
use crate::random_player::RandomPlayer;
use crate::table::*;
use houserules::campaign::inventory::Item;
use houserules::dice::seeded;
use houserules::engine::durations::Until;
use houserules::engine::{Answers, Ask, Command, Halt, apply};
use houserules::rules::gear::handling::{AddItem, AddWare, Handle, Handling};
use houserules::rules::gear::light::Light;
use houserules::rules::gear::money::Transact;
use houserules::rules::health::afflictions::{Afflict, EndStatus};
use houserules::rules::health::doctoring::{Doctor, Doctoring};
use houserules::rules::health::exhaustion::ChangeExhaustion;
use houserules::rules::health::injury_tables::TABLES;
use houserules::rules::health::stress::Stress;
use houserules::rules::magic::attunement::{Attunement, Bond};
use houserules::rules::party::advancement::{AwardXp, Learn, LevelUp, UseCounter};
use houserules::rules::party::sample::AddSampleParty;
use houserules::rules::rest::care::Resting;
use houserules::rules::rest::taking::TakeRest;
use houserules::rules::story::goals::SetGoal;

const WARES: [&str; 8] = [
    "Torch",
    "Rations",
    "Backpack",
    "Explorer's Pack",
    "Healer's Kit",
    "Potion of Healing",
    "Dagger",
    "Chain Mail",
];

#[derive(Clone, Copy, PartialEq)]
pub enum Repertoire {
    Everything,
    /// Nothing that counts once when both sides do it.
    NoRestsOrLevels,
}

fn pick<'a, T>(luck: &mut RandomPlayer, options: &'a [T]) -> Option<&'a T> {
    luck.among(options.iter().map(Some))
}

/// One of the sample party, under gallery rules, with magic items and some play behind them.
pub fn adventurer(seed: u64) -> (Table, CreatureId) {
    let mut luck = RandomPlayer(seeded(seed));
    let mut dm = Table::under(Preset::Everything);
    dm.world.rulebook = luck.rulebook();
    dm.world = rolled(&dm.world, &AddSampleParty, seed).unwrap().world;
    let who = dm.world.characters[seed as usize % 4].id;
    dm.world.characters.retain(|it| it.id == who);
    dm.world.timers.retain(|it| it.who == who);
    dm.fund(who, 200);
    for _ in 0..3 {
        let mut item = magic_item(&mut luck);
        item.magic.attuned = item.magic.slot.is_some();
        dm.play(AddItem { who, item });
    }
    (0..6).for_each(|step| step_on(&mut dm, who, !seed - step * 1000, Repertoire::Everything));
    (dm, who)
}

/// Half of them have charges.
fn magic_item(luck: &mut RandomPlayer) -> Item {
    let needs_charges = luck.flip();
    let all = library().items().iter().filter(|it| !needs_charges || !it.regains.is_empty());
    luck.among(all.map(Some)).unwrap().item(None)
}

fn with_gear(luck: &mut RandomPlayer, character: &Character) -> Option<Box<dyn Command>> {
    let (who, inventory) = (character.id, &character.inventory);
    let mut items = Vec::from_iter(inventory.items.iter().filter(|it| !is_stashed(character, it)));
    // Of two that look alike the older comes first, and what this device numbered is newest.
    let age = |item: &Item| {
        ((0..10_000).contains(&(inventory.last_id.number() - item.id.number())), item.id)
    };
    items.sort_by_cached_key(|item| (crate::recorded::item(character, item), age(item)));
    let bags = Vec::from_iter(items.iter().filter(|it| it.is_container()).map(|it| it.id));
    let (item, bag) = (*pick(luck, &items)?, pick(luck, &bags).copied().filter(|_| luck.flip()));
    let some = if luck.flip() { item.quantity } else { 1 + luck.up_to(item.quantity - 1) };
    let handling = match luck.up_to(15) {
        0..=2 => {
            let (ware, quantity) = (catalog::find(pick(luck, &WARES)?)?, 1 + luck.up_to(1));
            return Some(Box::new(AddWare {
                who,
                ware,
                quantity,
                inside: bag,
                paying: luck.flip(),
            }));
        }
        3 => return Some(Box::new(AddItem { who, item: magic_item(luck) })),
        4 | 5 => {
            return Some(Box::new(Transact { who, amount: Money((luck.up_to(900) - 600).into()) }));
        }
        6 => {
            let magical = items.iter().find(|it| it.magic.slot.is_some() && !it.magic.attuned)?;
            return Some(Box::new(Attunement { who, id: magical.id, bond: Bond::Attune }));
        }
        7 => {
            return Some(Box::new(Light {
                who,
                id: items.iter().find(|it| it.ware == "torch")?.id,
                lights: true,
            }));
        }
        8 => {
            let suit = items.iter().find(|it| it.kind.is_armor() && !it.worn)?;
            return Some(Box::new(Handle { who, item: suit.id, handling: Handling::Wear }));
        }
        9 | 10 => Handling::Move(some, bag),
        11 | 12 => Handling::Stash(some),
        13 => Handling::Drop(some),
        _ => Handling::Remove(1),
    };
    Some(Box::new(Handle { who, item: item.id, handling }))
}

pub fn is_stashed(owner: &Character, item: &Item) -> bool {
    item.stashed || owner.inventory.around(item).any(|it| it.stashed)
}

fn command(
    seed: u64,
    table: &Table,
    who: CreatureId,
    repertoire: Repertoire,
) -> Option<Box<dyn Command>> {
    let (luck, world, character) = (&mut RandomPlayer(seeded(seed)), &table.world, table.of(who));
    Some(match luck.up_to(if repertoire == Repertoire::Everything { 33 } else { 28 }) {
        0..=9 => return with_gear(luck, character),
        10..=14 => {
            let mut all = usables(world, character);
            all.sort_by_cached_key(|it| (it.activity.key.clone(), it.from.clone()));
            Box::new(Use::new(character, pick(luck, &all)?.clone(), vec![who]))
        }
        15 | 16 => {
            let lasting = world
                .spells()
                .filter(|it| it.level <= 2 && it.lasts.iter().any(|it| it.concentration));
            Box::new(table.casting(who, luck.among(lasting.map(|it| &*it.key)), 2, &[who]))
        }
        17 | 18 => Box::new(hit(who, 1 + luck.up_to(11))),
        19 => Box::new(heal(who, 1 + luck.up_to(7))),
        20 => Box::new(Afflict {
            who: vec![who],
            conditions: vec![
                [Condition::Poisoned, Condition::Prone][luck.up_to(1) as usize].into(),
            ],
            until: if luck.flip() { Until::Removed } else { Until::Passed(Seconds::HOUR) },
            save: None,
        }),
        21 => Box::new(EndStatus { who, status: pick(luck, &character.statuses)?.id }),
        22 => Box::new(Doctor { who, treatment: Doctoring::Roll(TABLES[luck.up_to(2) as usize]) }),
        23 => Box::new(AwardXp { total: 50 * (1 + luck.up_to(3)) }),
        24 => Box::new(UseCounter { who, counter: pick(luck, &character.counters)?.id, by: 1 }),
        25 => Box::new(ChangeExhaustion { who, by: 1 }),
        26 => Box::new(Stress { who, stressor: luck.any() }),
        27 => Box::new(SetGoal { who, text: "Go home".into(), long_term: luck.flip() }),
        28 => {
            let spell = luck.among(world.spells().filter(|it| it.level <= 2).map(|it| &*it.key));
            Box::new(Learn { who, spell: spell.into(), knows: true })
        }
        29 => {
            let class = if luck.flip() { &character.profile.classes[0].name } else { "Warlock" };
            Box::new(LevelUp { who, class: class.into(), rolls_hp: true, ..Default::default() })
        }
        30 => Box::new(skip(Seconds::HOUR * (1 + luck.up_to(40)))),
        _ => {
            let resting = Resting { care: luck.any(), ..Resting::plainly(who) };
            Box::new(TakeRest { length: luck.any(), party: vec![resting] })
        }
    })
}

/// Plays the command that this seed stands for, unless it is refused.
pub fn step_on(table: &mut Table, who: CreatureId, seed: u64, repertoire: Repertoire) {
    let Some(command) = command(seed, table, who, repertoire) else { return };
    table.commands += 1;
    let (mut answers, mut dice) = (Answers::new(table.commands), RandomPlayer(seeded(!seed)));
    loop {
        let question = match apply(&table.world, &*command, &mut answers) {
            Ok(applied) => return table.world = applied.world,
            Err(Halt::Refused(_)) => return,
            Err(Halt::Question(question)) => question,
        };
        let answer = match &question.ask {
            Ask::D20 { .. } => Natural(1 + dice.up_to(19)),
            Ask::Dice(roll) => Total(roll.roll(&mut dice.0).total as i32),
            Ask::Choice(options) => Answer::Option(dice.among(0..options.len())),
        };
        answers.give(*question, answer);
    }
}
