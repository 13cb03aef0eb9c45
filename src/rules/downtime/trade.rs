//! Earning a living: a profession, a business, or the sale of a magic item.

use super::{
    Pursuit, TABLES, a_week, bands, check, crafting, gold, ledger, lifestyle, named, price, total,
};
use crate::campaign::downtime::{Lifestyle, Project};
use crate::campaign::{Character, Roller};
use crate::dice::Dice;
use crate::engine::d20::D20;
use crate::engine::{Chapter, Play, Rule, Step, World};
use crate::game::{CreatureId, Money, Skill, Test, limits};
use crate::passages;
use crate::rulebook::{Rulebook, Setting, number, switch};
use crate::rules::magic::attunement;
use crate::rules::story::renown;
use crate::rules::terms::Terms;
use crate::text::keyed::Keyed;

static PROFESSION: Setting = switch("profession", "Practicing a profession", TABLES);
pub static MODEST_DC: Setting =
    number("profession.dc", "DC for a modest living", 10).between(1, 40);
static STAGE_DC: Setting =
    number("profession.stage-dc", "Performance DC for a comfortable one", 15).between(1, 40);
static BEST_DC: Setting =
    number("profession.best-dc", "DC for the best living, and a bonus", 20).between(1, 40);

pub static PROFESSION_RULE: Rule = Rule {
    id: "profession",
    name: "Practicing a profession",
    chapter: Chapter::Downtime,
    tool: Some("downtime"),
    switch: Some(&PROFESSION),
    settings: &[&MODEST_DC, &STAGE_DC, &BEST_DC],
    passages: passages! {
        text "A week's work pays for a modest life at DC {profession.dc}, which the DM may raise, \
            and a comfortable one at {profession.best-dc}. Performance pays for a comfortable life \
            at {profession.stage-dc}, and a wealthy one at {profession.best-dc}.",
        text "At {profession.best-dc} the DM may add renown, gold equal to the roll, or 2d8 + 10 \
            gp.",
        ruling "Whoever fails pays their own way, and whoever lives above their wage pays the \
            difference.",
    },
    ..Rule::BASE
};

/// Each total that pays for a better life, with that life.
fn livings(book: &Rulebook, project: &Project) -> Vec<(i32, Lifestyle)> {
    let (modest, best) = ((project.dc, Lifestyle::Modest), book.number(&BEST_DC));
    match check(project, Skill::Athletics) {
        Test::Skill(Skill::Performance) => vec![
            modest,
            (book.number(&STAGE_DC), Lifestyle::Comfortable),
            (best, Lifestyle::Wealthy),
        ],
        _ => vec![modest, (best, Lifestyle::Comfortable)],
    }
}

fn find_work(play: &mut Play, who: CreatureId, project: &mut Project) -> Step {
    let rolled = total(play, who, &check(project, Skill::Athletics), "to earn a living")?;
    let living =
        livings(play.book(), project).into_iter().take_while(|(dc, _)| rolled >= *dc).last();
    project.keep = living.map_or(Money::ZERO, |(_, living)| lifestyle::daily(play.book(), living));
    ledger::note(
        play,
        who,
        &living.map_or("finds no work this week".into(), |(_, it)| {
            format!("earns a {} living this week", it.key())
        }),
    )?;
    if rolled < play.number(&BEST_DC) {
        return Ok(());
    }
    let mut options = vec![format!("{rolled} gp"), "2d8 + 10 gp".into(), "Nothing more".into()];
    let world = play.world.clone();
    let mut factions = renown::FACTIONS.entries(&world);
    factions.retain(|_| renown::RULE.is_on(play.book()));
    options.extend(factions.iter().map(|faction| format!("Renown with {}", faction.name)));
    let question = format!("{} excels at their work. What else comes of it?", play.name(who));
    let gold = match play
        .choose(&question, &options.iter().map(String::as_str).collect::<Vec<_>>())?
    {
        0 => rolled,
        1 => 10 + play.roll_dice(Roller::Players, "The bonus, before 10", &Dice::pool(2, 8))?,
        2 => return Ok(()),
        option => {
            return renown::change(play, who, factions[option - 3], play.number(&renown::SERVICE))
                .map(drop);
        }
    };
    ledger::earn(play, who, Money::gold(gold), "fine work")
}

pub static WORK: Pursuit = Pursuit {
    rule: &PROFESSION_RULE,
    repeats: true,
    terms: |world, character, project| {
        let (dcs, livings): (Vec<i32>, Vec<Lifestyle>) =
            livings(&world.rulebook, project).into_iter().unzip();
        let outcomes: Vec<&str> =
            ["No work"].into_iter().chain(livings.iter().map(|living| living.label())).collect();
        let odds = named(
            &outcomes,
            bands(&D20::of(world, character, &check(project, Skill::Athletics)), &dcs),
        );
        Terms { odds, ..a_week(&world.rulebook, Money::ZERO) }
    },
    begin: find_work,
    ..Pursuit::BASE
};

static BUSINESSES: Setting = switch("business", "Running a business", TABLES);

pub static BUSINESS_RULE: Rule = Rule {
    id: "business",
    name: "Running a business",
    chapter: Chapter::Downtime,
    tool: Some("downtime"),
    switch: Some(&BUSINESSES),
    passages: passages! {
        text "A character can spend their weeks running a business.",
        ruling "[The rule points to a book that is not open content. ]The DM sets the week's \
            upkeep and the dice for its takings, and the ledger keeps the account.".essential(),
    },
    ..Rule::BASE
};

pub static BUSINESS: Pursuit = Pursuit {
    rule: &BUSINESS_RULE,
    repeats: true,
    terms: |world, _, project| {
        let mean = Dice::read(&project.takings).ok().and_then(|dice| dice.mean()).unwrap_or(0.0);
        let note =
            format!("On average it clears {} a week", Money((mean * 100.0) as i64) - project.money);
        Terms { note, ..a_week(&world.rulebook, project.money) }
    },
    finish: |play, who, project| {
        let dice = Dice::read(&project.takings).unwrap_or(Dice::flat(0));
        let takings =
            Money::gold(play.roll_dice(Roller::Tables, "The week's takings in gp", &dice)?);
        ledger::settle(play, who, takings.min(limits::VALUE / 10), &project.subject)
    },
    ..Pursuit::BASE
};

static SELLING: Setting = switch("selling", "Selling magic items", TABLES);
static FEE: Setting = price("selling.fee", "gp to spread the word", 25);
static OFFERS: [Setting; 3] = [
    number("selling.usual", "The usual offer, % of its value", 50).between(1, 500),
    number("selling.good", "A good offer, %", 75).between(1, 500),
    number("selling.best", "The best offer, %", 100).between(1, 500),
];
static HAGGLING: [Setting; 2] = [
    number("selling.good-dc", "Persuasion for a good offer", 20).between(1, 40),
    number("selling.best-dc", "Persuasion for the best offer", 25).between(1, 40),
];

pub static SELLING_RULE: Rule = Rule {
    id: "selling",
    name: "Selling magic items",
    chapter: Chapter::Downtime,
    tool: Some("downtime"),
    switch: Some(&SELLING),
    settings: &[&FEE, &OFFERS[0], &OFFERS[1], &OFFERS[2], &HAGGLING[0], &HAGGLING[1]],
    passages: passages! {
        text "Finding a buyer takes a week and {selling.fee} gp. The offer is {selling.usual}% of \
            the item's value, and Persuasion can raise it.",
        ruling "Persuasion raises a buyer's offer to {selling.good}% at DC {selling.good-dc}, and \
            to {selling.best}% at {selling.best-dc}. An item's value goes by its rarity.",
    },
    ..Rule::BASE
};

const PERSUASION: Test = Test::Skill(Skill::Persuasion);

fn offers(book: &Rulebook, project: &Project) -> ([i32; 2], [Money; 3]) {
    (
        HAGGLING.each_ref().map(|dc| book.number(dc)),
        OFFERS.each_ref().map(|percent| project.money * book.number(percent) / 100),
    )
}

fn sale_terms(world: &World, character: &Character, project: &Project) -> Terms {
    let book = &world.rulebook;
    let (dcs, offers) = offers(book, project);
    let odds = offers
        .iter()
        .map(Money::to_string)
        .zip(bands(&D20::of(world, character, &PERSUASION), &dcs))
        .collect();
    let mut terms = Terms { odds, ..a_week(book, gold(book, &FEE)) };
    terms.need(crafting::subject(character, project).is_some(), "the item");
    terms
}

fn sell(play: &mut Play, who: CreatureId, project: &Project) -> Step {
    let item = crafting::subject(play.character(who)?, project)
        .filter(|item| !attunement::clings(item) && !item.is_container());
    let Some(id) = item.map(|item| item.id) else {
        return ledger::note(
            play,
            who,
            &format!("finds a buyer, but cannot hand over {}", project.subject),
        );
    };
    let (dcs, offers) = offers(play.book(), project);
    let rolled = total(play, who, &PERSUASION, "to haggle")?;
    let offer = offers[dcs.into_iter().take_while(|&dc| rolled >= dc).count()];
    if play.choose(
        &format!("{} is offered {offer} for {}.", play.name(who), project.subject),
        &["Sell it", "Keep it"],
    )? == 1
    {
        return ledger::note(play, who, &format!("turns down {offer}"));
    }
    play.character_mut(who)?.inventory_mut().take(id, 1);
    ledger::earn(play, who, offer, &format!("selling {}", project.subject))
}

pub static SELL: Pursuit =
    Pursuit { rule: &SELLING_RULE, terms: sale_terms, finish: sell, ..Pursuit::BASE };
