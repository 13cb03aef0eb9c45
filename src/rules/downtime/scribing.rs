//! Writing a spell scroll, under either of two rules.

use super::{Pursuit, graded, ledger, price};
use crate::campaign::Character;
use crate::campaign::downtime::Project;
use crate::campaign::magic::Scroll;
use crate::engine::{Chapter, Play, Rule, Step, Table, World, row};
use crate::game::{ClassKind, CreatureId, Money, Seconds, Skill};
use crate::rulebook::Preset::{Everything, Rites};
use crate::rulebook::{Rulebook, Setting, alternative, choice, number};
use crate::rules::magic::casting::Casting;
use crate::rules::magic::scrolls;
use crate::rules::terms::Terms;
use crate::text::keyed::same_word;
use crate::text::words::whole;
use crate::{keyed, passages};

keyed! {
    pub enum Scribing {
        ByLevel = "standard" "Standard, by level",
        WizardsWeek = "week" "A wizard's week",
    }
}

pub static VARIANT: Setting = choice::<Scribing>("scribing", "Scribing scrolls")
    .set(&[Rites, Everything], Scribing::WizardsWeek as i32);

fn takes_a_week(book: &Rulebook) -> bool {
    book.variant::<Scribing>(&VARIANT) == Scribing::WizardsWeek
}

static DAYS: Setting = number("scribing.days", "Days", 7).when(takes_a_week);
static PER_LEVEL: Setting =
    price("scribing.price", "gp for each spell level", 30).when(takes_a_week);
static CANTRIP: Setting = price("scribing.cantrip", "gp for a cantrip", 15).when(takes_a_week);
static WIZARD: Setting =
    number("scribing.level", "Lowest wizard level", 4).between(1, 20).when(takes_a_week);

/// Days and gp, by spell level.
const BY_LEVEL: [(i32, i32); 10] = [
    (1, 15),
    (1, 25),
    (3, 100),
    (5, 150),
    (10, 1000),
    (25, 1500),
    (40, 10_000),
    (50, 12_500),
    (60, 15_000),
    (120, 50_000),
];
static PAUSES: Setting =
    alternative("scribing.pauses", "The days need not follow each other").when(takes_a_week);

pub static RULE: Rule = Rule {
    id: "scribing",
    name: "Scribing scrolls",
    chapter: Chapter::Downtime,
    tool: Some("downtime"),
    variant: Some(&VARIANT),
    settings: &[&DAYS, &PER_LEVEL, &CANTRIP, &WIZARD],
    passages: passages! {
        text "A caster trained in Arcana or calligraphy can scribe a spell that they prepare each \
            day.".when(|book| !takes_a_week(book)),
        text "A wizard of level {scribing.level} can scribe any spell that they know in \
            {scribing.days} days, spending its slot on each. It costs {scribing.price} gp a spell \
            level, and the components on the last day. Rare inks may take a quest."
            .when(takes_a_week),
        ruling "A cantrip[, which would be free,] costs {scribing.cantrip} gp and no slot."
            .when(takes_a_week),
        ruling "The days must follow each other.".when(takes_a_week).unless(&PAUSES),
    },
    table,
    example,
    ..Rule::BASE
};

fn example(world: &World) -> String {
    let anyone = Character::new(CreatureId::NONE, crate::campaign::Profile::named(""));
    let terms = terms(world, &anyone, &Project { grade: 5, ..Project::default() });
    format!("A level 5 scroll takes {} and {}.", terms.time, terms.cost)
}

fn table(world: &World) -> Table {
    if takes_a_week(&world.rulebook) {
        return Vec::new();
    }
    let rows = (0..)
        .zip(BY_LEVEL)
        .map(|(level, (days, cost)): (i32, _)| row(&[&whole(level), &whole(days), &whole(cost)]));
    [row(&["Level", "Days", "Cost, gp"])].into_iter().chain(rows).collect()
}

fn terms(world: &World, character: &Character, project: &Project) -> Terms {
    let (book, profile) = (&world.rulebook, &character.profile);
    let (mut days, mut gold) = *graded(&BY_LEVEL, project);
    let mut terms = Terms::default();
    if takes_a_week(book) {
        days = book.number(&DAYS);
        gold = if project.grade == 0 {
            book.number(&CANTRIP)
        } else {
            project.grade.min(9) * book.number(&PER_LEVEL)
        };
        terms =
            Casting { who: character.id, class: None, slot: project.grade }.terms(world, character);
        terms.bar(
            profile.level_in(ClassKind::Wizard) < book.number(&WIZARD),
            &format!("It takes a wizard of level {}.", book.number(&WIZARD)),
        );
    } else if !profile.tools.iter().any(|tool| same_word(tool, "Calligrapher's Supplies")) {
        terms.need_skill(character, Skill::Arcana);
    }
    Terms { cost: Money::gold(gold), later_cost: project.money, time: Seconds::DAY * days, ..terms }
}

fn each_day(play: &mut Play, who: CreatureId, project: &mut Project) -> Step<bool> {
    if takes_a_week(play.book()) {
        if !play.book().is_on(&PAUSES)
            && project
                .last_worked
                .is_some_and(|last| play.world.now.since(last) >= Seconds::DAY * 2)
        {
            project.days_done = 0;
            play.tell(who, "missed a day, and starts the scroll over");
        }
        Casting { who, class: None, slot: project.grade }.spend_slot(play)?;
    }
    Ok(true)
}

pub static SCRIBE: Pursuit = Pursuit {
    rule: &RULE,
    terms,
    each_day,
    finish: |play, who, project| {
        ledger::charge(play, who, project.money, "the spell's components")?;
        let scroll = Scroll {
            spell: project.subject.clone(),
            level: project.grade.min(9),
            deciphered: true,
            ..Scroll::default()
        };
        play.character_mut(who)?.inventory_mut().add(scrolls::item(scroll));
        ledger::note(play, who, &format!("finishes a scroll of {}", project.subject))
    },
    ..Pursuit::BASE
};
