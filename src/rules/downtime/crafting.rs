//! Making things, magical or not, and mending weapons.

use super::{Pursuit, TABLES, check, graded, ledger, stretch};
use crate::campaign::downtime::{Activity, Project};
use crate::campaign::inventory::Item;
use crate::campaign::magic::Rarity;
use crate::campaign::{Character, Roller};
use crate::content::catalog;
use crate::dice::Dice;
use crate::engine::{Chapter, Play, Rule, Step, World, row};
use crate::game::{CreatureId, Money, Seconds, Skill};
use crate::passages;
use crate::rulebook::Preset::{self, Broken, Consequences, Rites, Standard2014};
use crate::rulebook::{Rounding, Rulebook, Setting, choice, number, switch};
use crate::rules::combat::sundering;
use crate::rules::gear::handling::{stock, stock_ware};
use crate::rules::gear::naming;
use crate::rules::terms::Terms;
use crate::text::keyed::{Keyed, same_word};
use crate::text::words::{count, whole};

static DAILY: Setting = number("crafting.daily", "List price made in a day, gp", 10)
    .between(1, 1000)
    .set(&[Standard2014, Consequences, Broken, Rites], 5);
static MATERIALS: Setting =
    number("crafting.materials", "Materials, % of the price", 50).between(0, 100);
static SHORTCUTS: Setting = switch("crafting.shortcuts", "Rushed work and quick alchemy", TABLES);
pub static RUSH_DC: Setting =
    number("crafting.rush-dc", "Lowest DC to rush", 15).between(1, 40).when(has_shortcuts);
static ALCHEMY: Setting = number("crafting.alchemy", "Alchemy that takes one day, up to gp", 50)
    .between(1, 10_000)
    .when(has_shortcuts);

pub fn has_shortcuts(book: &Rulebook) -> bool {
    book.is_on(&SHORTCUTS)
}

/// Days, cost and value in gp, in the order of `Rarity`.
const MAGIC_ITEMS: [(i32, i32, i32); 5] = [
    (5, 50, 100),
    (10, 200, 400),
    (50, 2000, 4000),
    (125, 20_000, 40_000),
    (250, 100_000, 200_000),
];
const SEARCH_DAYS: i32 = 7;
static SPOILED: Setting = number("crafting.spoiled", "Materials spoiled by a failed rush, %", 50)
    .between(0, 100)
    .when(has_shortcuts);
static DAYS_ROUNDING: Setting =
    choice::<Rounding>("crafting.rounding", "Days round").set(Preset::ALL, Rounding::Up as i32);

/// The percent chance of finding materials: none needed if at hand, then in a city and elsewhere.
pub const SCARCITIES: [Option<i32>; 3] = [None, Some(75), Some(25)];

pub static RULE: Rule = Rule {
    id: "crafting",
    name: "Crafting",
    chapter: Chapter::Downtime,
    tool: Some("downtime"),
    variant: Some(&SHORTCUTS),
    settings: &[&DAILY, &MATERIALS, &DAYS_ROUNDING, &RUSH_DC, &SPOILED, &ALCHEMY],
    passages: passages! {
        text "With the right tools, and materials worth {crafting.materials}% of the price, a \
            crafter makes {crafting.daily} gp of it a day, with the days rounded \
            {crafting.rounding}. Each helper does as much again.",
        text "A crafter can rush the work: a check at DC {crafting.rush-dc} or more halves the \
            time. Alchemy worth up to {crafting.alchemy} gp takes one day.".when(has_shortcuts),
        ruling "A failed rush takes the usual time, and {crafting.spoiled}% of the materials must \
            be bought again.".when(has_shortcuts),
        ruling "Mending a weapon is crafting the share of it that matches the HP lost."
            .when(|book| sundering::RULE.is_on(book)),
        text "A magic item also takes Arcana, and goes by its rarity; one that is used up, by \
            half. Its materials turn up 75% of the time in a city and 25% elsewhere, with a new \
            try after 7 days.",
    },
    table: |_| {
        let line = |(rarity, (days, cost, value)): (&Rarity, (i32, i32, i32))| {
            row(&[rarity.label(), &whole(days), &whole(cost), &whole(value)])
        };
        [row(&["Rarity", "Days", "Cost, gp", "Value, gp"])]
            .into_iter()
            .chain(Rarity::ALL.iter().zip(MAGIC_ITEMS).map(line))
            .collect()
    },
    ..Rule::BASE
};

pub fn value(rarity: Rarity, consumable: bool) -> Money {
    Money::gold(MAGIC_ITEMS[rarity.index()].2) / (1 + i32::from(consumable))
}

/// The terms of `days` of one crafter's work.
fn work(world: &World, character: &Character, project: &Project, cost: Money, days: i32) -> Terms {
    let mut terms = Terms { cost, time: Seconds::DAY * days.max(1), ..Terms::default() };
    for tool in &project.checks {
        terms.need_item(character, tool);
        let training = if terms.lacks.is_empty() {
            format!("proficiency with {tool}")
        } else {
            "proficiency with them".into()
        };
        terms.need(character.profile.tools.iter().any(|known| same_word(known, tool)), &training);
    }
    if is_rushed(&world.rulebook, project) {
        terms.risk(world, character, &check(project, Skill::Arcana), project.dc);
        terms.note = format!(
            "Success halves the time, and failure costs {} more. ",
            cost * world.rulebook.number(&SPOILED) / 100
        );
    }
    let hands = 1 + stretch::helpers(world, character.id);
    if hands > 1 {
        terms.note += &format!("With help it takes {}", count((days + hands - 1) / hands, "day"));
    }
    terms
}

fn by_price(world: &World, character: &Character, project: &Project, price: Money) -> Terms {
    let book = &world.rulebook;
    let daily = Money::gold(book.number(&DAILY)).0;
    let is_quick =
        project.consumable && has_shortcuts(book) && price <= Money::gold(book.number(&ALCHEMY));
    let days = if is_quick { 1 } else { book.divide(&DAYS_ROUNDING, price.0, daily) as i32 };
    work(world, character, project, (price * book.number(&MATERIALS) + Money(99)) / 100, days)
}

fn is_rushed(book: &Rulebook, project: &Project) -> bool {
    project.rushed && has_shortcuts(book)
}

fn rush(play: &mut Play, who: CreatureId, project: &mut Project) -> Step {
    if !is_rushed(play.book(), project) {
        return Ok(());
    }
    if play.test(who, &check(project, Skill::Arcana), project.dc, "to rush the work")? {
        project.days_needed = (project.days_needed + 1) / 2;
        return Ok(());
    }
    let materials =
        (Pursuit::of(project.activity).terms)(&play.world, play.character(who)?, project).cost;
    ledger::charge(play, who, materials * play.number(&SPOILED) / 100, "spoiled materials")
}

fn with_helpers(play: &mut Play, who: CreatureId, project: &mut Project) -> Step<bool> {
    project.days_done += stretch::helpers(&play.world, who);
    Ok(true)
}

const WORKSHOP: Pursuit =
    Pursuit { rule: &RULE, begin: rush, each_day: with_helpers, ..Pursuit::BASE };

pub static CRAFT: Pursuit = Pursuit {
    terms: |world, character, project| by_price(world, character, project, project.money),
    finish: |play, who, project| {
        let inventory = play.character_mut(who)?.inventory_mut();
        match catalog::find(&project.subject) {
            Some(ware) => stock_ware(inventory, ware, ware.bundle, None)?,
            None => stock(inventory, &naming::item(&project.subject))?,
        }
        ledger::note(play, who, &format!("finishes making {}", project.subject))
    },
    ..WORKSHOP
};

pub static ENCHANT: Pursuit = Pursuit {
    terms: |world, character, project| {
        let ((days, cost, _), divisor) =
            (*graded(&MAGIC_ITEMS, project), 1 + i32::from(project.consumable));
        let mut terms = work(
            world,
            character,
            project,
            Money::gold(cost) / divisor,
            (days + divisor - 1) / divisor,
        );
        terms.need_skill(character, Skill::Arcana);
        terms.odds.extend(
            project.scarcity.map(|chance| ("Materials at once".into(), f64::from(chance) / 100.0)),
        );
        terms
    },
    each_day: |play, who, project| {
        if let Some(chance) = project.scarcity {
            // Until the materials are found, `days` counts the wait.
            let title = format!("{}: materials turn up on {chance} or less", play.name(who));
            if project.days % SEARCH_DAYS > 0
                || play.roll_dice(Roller::Tables, &title, &Dice::pool(1, 100))? > chance
            {
                project.days += 1;
                return Ok(false);
            }
            project.scarcity = None;
        }
        with_helpers(play, who, project)
    },
    finish: |play, who, project| {
        let mut item = Item { name: project.subject.clone(), ..naming::item(&project.subject) };
        item.magic.rarity = Some(*graded(Rarity::ALL, project));
        item.magic.consumable |= project.consumable;
        play.character_mut(who)?.inventory_mut().add(item);
        ledger::note(play, who, &format!("finishes making {}", project.subject))
    },
    ..WORKSHOP
};

/// The item that a project is about.
pub fn subject<'a>(character: &'a Character, project: &Project) -> Option<&'a Item> {
    character.inventory.item(project.item?)
}

pub static REPAIR: Pursuit = Pursuit {
    terms: |world, character, project| {
        let (weapon, book) = (subject(character, project), &world.rulebook);
        let lost_share = weapon.map_or(Money::ZERO, |it| {
            project.money * (sundering::most_hp(book, it) - sundering::hp(book, it))
                / sundering::most_hp(book, it)
        });
        let mut terms = by_price(world, character, project, lost_share);
        terms.need(weapon.is_some(), "the weapon");
        terms
    },
    finish: |play, who, project| {
        let Some(mut weapon) = subject(play.character(who)?, project).cloned() else {
            return ledger::note(
                play,
                who,
                &format!("no longer has the {} to mend", project.subject),
            );
        };
        weapon.weapon.hp_lost = 0;
        play.character_mut(who)?.inventory_mut().replace_one(weapon);
        ledger::note(play, who, &format!("mends their {}", project.subject))
    },
    ..WORKSHOP
};

fn crafter<'a>(world: &'a World, helping: &Project) -> Option<&'a Project> {
    let project = stretch::in_hand(world, world.character(helping.helps?)?)?;
    matches!(project.activity, Activity::Craft | Activity::Enchant | Activity::Repair)
        .then_some(project)
}

pub static HELP: Pursuit = Pursuit {
    rule: &RULE,
    repeats: true,
    terms: |world, _, project| {
        let note = if crafter(world, project).is_some() {
            "Each day adds a day's work to theirs"
        } else {
            "They are not crafting just now"
        };
        Terms { note: note.into(), ..Terms::default() }
    },
    ..Pursuit::BASE
};
