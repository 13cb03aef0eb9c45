//! The two tables of lingering injuries, and what sets each off.

use super::injury_tables::{Course, InjuryTable, Kind, Row};
use super::{broken, exhaustion};
use crate::campaign::Roller;
use crate::dice::Dice;
use crate::engine::hit_points::{self, Healing};
use crate::engine::{Chapter, Event, Play, Rule, Step, World};
use crate::game::{Ability, Change, CreatureId, Feet, Scope, Skill};
use crate::rulebook::Preset::{Consequences, Everything, HardRoads};
use crate::rulebook::{Rulebook, Setting, choice, number};
use crate::rules::tables::{FREQUENT_INJURY, RARE_INJURY};
use crate::{keyed, passages};

keyed! {
    pub enum Lingering {
        None = "none" "None",
        Rare = "rare" "Rare, but certain",
        Frequent = "frequent" "Often, at the DM's call",
    }
}

pub static VARIANT: Setting = choice::<Lingering>("lingering", "Lingering injuries")
    .set(&[Consequences], Lingering::Rare as i32)
    .set(&[HardRoads, Everything], Lingering::Frequent as i32);

pub fn is_rare(book: &Rulebook) -> bool {
    book.variant::<Lingering>(&VARIANT) == Lingering::Rare
}

pub fn is_frequent(book: &Rulebook) -> bool {
    book.variant::<Lingering>(&VARIANT) == Lingering::Frequent
}

static MARGIN: Setting = number("lingering.margin", "A death save failed by", 5).between(1, 20);
static CHANCE: Setting = number("lingering.chance", "Chance of an injury, %", 10).when(is_frequent);
static MASSIVE: Setting =
    number("lingering.massive", "A massive blow, % of maximum HP", 50).when(is_frequent);
const fn dc(
    key: &'static str,
    label: &'static str,
    dc: i32,
    applies: fn(&Rulebook) -> bool,
) -> Setting {
    number(key, label, dc).between(1, 40).when(applies)
}

static RARE_LIMP: Setting = dc("lingering.rare.limp", "A limp's DC", 12, is_rare);
static RARE_RIBS: Setting = dc("lingering.rare.ribs", "Broken ribs' DC", 12, is_rare);
static LIMP: Setting = dc("lingering.limp", "A limp's DC", 10, is_frequent);
static RIBS: Setting = dc("lingering.ribs", "Broken ribs' DC", 10, is_frequent);
static INTERNAL: Setting = dc("lingering.internal", "An internal injury's DC", 15, |_| true);
pub static REST_DAYS: Setting = number("lingering.rest-days", "Days of rest to mend", 10);
pub static DAYS_SAVED: Setting =
    number("lingering.days-saved", "Days that tending saves", 5).when(is_frequent);

pub static RULE: Rule = Rule {
    id: "lingering-injuries",
    name: "Lingering injuries",
    chapter: Chapter::Health,
    tool: Some("party"),
    active: |book| is_rare(book) || is_frequent(book),
    variant: Some(&VARIANT),
    settings: &[
        &MARGIN,
        &CHANCE,
        &MASSIVE,
        &RARE_LIMP,
        &RARE_RIBS,
        &LIMP,
        &RIBS,
        &INTERNAL,
        &REST_DAYS,
        &DAYS_SAVED,
    ],
    passages: passages! {
        text "Only two things leave an injury: missing a death save by {lingering.margin} or more, \
            and a natural 1 against a trap that deals damage. The DM adapts the result for other \
            kinds of body.".when(is_rare),
        text "After a critical hit, a drop to 0 HP, a massive blow or a death save missed by \
            {lingering.margin} or more, the DM may call for lingering damage: a level of \
            exhaustion, and a {lingering.chance}% chance of an injury.".when(is_frequent),
        ruling "A massive blow is {lingering.massive}% of maximum HP or more[, since the standard \
            kind kills]. One event brings one check and one level of exhaustion, however many \
            triggers it meets. Magic cures an internal injury or broken ribs only on a DC 10 \
            Constitution save.".when(is_frequent),
    },
    react,
    example,
    ..Rule::BASE
};

fn example(world: &World) -> String {
    let book = &world.rulebook;
    match book.variant(&VARIANT) {
        Lingering::None => "A critical hit leaves no mark.".into(),
        Lingering::Rare => format!(
            "A critical hit leaves no mark, but a death save missed by {} always \
                         injures.",
            book.number(&MARGIN)
        ),
        Lingering::Frequent => {
            format!("A critical hit may exhaust, and injure {}% of the time.", book.number(&CHANCE))
        }
    }
}

fn trigger(play: &mut Play, who: CreatureId, event: Event) -> Step<Option<&'static str>> {
    let margin = play.number(&MARGIN);
    let badly_failed = match event {
        Event::DeathSaveFailed { by: Some(by) } => by >= margin,
        Event::DeathSaveFailed { by: None } => {
            play.choose(&format!("Did it fail by {margin} or more?"), &["No", "Yes"])? == 1
        }
        _ => false,
    };
    let Event::Hurt(hit) = event else {
        return Ok(badly_failed.then_some("failed a death save badly"));
    };
    let massive = !play.world.is_untracked(who)
        && hit.damage.amount * 100 >= hit_points::maximum(play, who)? * play.number(&MASSIVE);
    Ok(match () {
        _ if is_rare(play.book()) => hit.damage.fumbled_trap.then_some("was caught by a trap"),
        _ if hit.dropped => Some("dropped to 0 HP"),
        _ if hit.damage.critical => Some("took a critical hit"),
        _ => massive.then_some("took a massive blow"),
    })
}

fn react(play: &mut Play, who: CreatureId, event: Event) -> Step {
    if play.character(who)?.dead {
        return Ok(());
    }
    let Some(cause) = trigger(play, who, event)? else { return Ok(()) };
    if is_rare(play.book()) {
        return RARE_INJURY.roll(play, who);
    }
    if play.choose(
        &format!("{} {cause}. Lingering damage?", play.name(who)),
        &["Yes, check for it", "Not this time"],
    )? == 1
    {
        return Ok(());
    }
    if !matches!(event, Event::Hurt(hit) if hit.dropped && play.book().is_on(&broken::DROP_EXHAUSTS))
    {
        exhaustion::change(play, who, 1, "lingering damage")?;
    }
    let chance = play.number(&CHANCE);
    let title = format!("{}: an injury on {chance} or less", play.name(who));
    if play.roll_dice(Roller::Tables, &title, &Dice::pool(1, 100))? <= chance {
        FREQUENT_INJURY.roll(play, who)?;
    } else {
        play.tell(who, "escapes injury");
    }
    Ok(())
}

const fn cured(by: Healing, kind: Kind) -> Kind {
    Kind { cured_by: Some(by), ..kind }
}

const fn one(to: i32, kind: Kind) -> Row {
    Row { to, kind, or: None }
}

const fn eyes(key: &'static str, name: &'static str, eyes_lost: i32) -> Kind {
    const SIGHT: &[Change] = &[
        Change::Disadvantage(Scope::Skill(Skill::Perception)),
        Change::Disadvantage(Scope::RangedAttacks),
    ];
    Kind {
        eyes_lost,
        ..cured(
            Healing::Regenerate,
            Kind::new(
                key,
                name,
                SIGHT,
                "Perception suffers only where it needs sight; blind with no eye left",
            ),
        )
    }
}

const fn limp(key: &'static str, dc: &'static Setting) -> Kind {
    Kind {
        strain: Some((Ability::Dexterity, dc)),
        ..cured(Healing::Magic, Kind::new(key, "Limp", SLOWED, ""))
    }
}

const fn inner(
    key: &'static str,
    name: &'static str,
    dc: &'static Setting,
    is_hastened: bool,
    cure_dc: Option<i32>,
) -> Kind {
    let course = Course::Rest(is_hastened);
    Kind {
        course,
        cure_dc,
        strain: Some((Ability::Constitution, dc)),
        ..cured(Healing::Magic, Kind::new(key, name, &[], ""))
    }
}

const fn festering(key: &'static str, by_level: bool, tendings: i32) -> Kind {
    Kind {
        course: Course::Festers { by_level, tendings },
        ..cured(Healing::Magic, Kind::new(key, "Festering wound", &[], ""))
    }
}

const fn lost(
    key: &'static str,
    name: &'static str,
    changes: &'static [Change],
    note: &'static str,
) -> Kind {
    cured(Healing::Regenerate, Kind::new(key, name, changes, note))
}

const fn bone(
    key: &'static str,
    name: &'static str,
    changes: &'static [Change],
    note: &'static str,
) -> Kind {
    Kind {
        course: Course::Rest(true),
        ..cured(Healing::Magic, Kind::new(key, name, changes, note))
    }
}

const SLOWED: &[Change] = &[Change::Speed(Feet(-5))];
const LAMED: &[Change] = &[Change::SpeedHalved];
const ONE_ARM: &str =
    "nothing two-handed; disadvantage on Strength and Dexterity checks that take both";
const ONE_LEG: &str = "needs a crutch or peg; prone after a Dash; disadvantage on balance";
const HORRIBLE_SCAR: Kind = cured(
    Healing::Greater,
    Kind::new(
        "horrible-scar",
        "Horrible scar",
        &[
            Change::Disadvantage(Scope::Skill(Skill::Persuasion)),
            Change::Advantage(Scope::Skill(Skill::Intimidation)),
        ],
        "",
    ),
);
const MINOR_SCAR: Kind =
    cured(Healing::Greater, Kind::new("minor-scar", "Minor scar", &[], "no effect"));

pub static RARE_TABLE: InjuryTable = InjuryTable {
    name: "Lingering injury",
    in_play: is_rare,
    rolled_on: &RARE_INJURY,
    rows: &[
        one(1, eyes("lost-eye", "Lost eye", 1)),
        one(
            2,
            lost(
                "lost-arm-or-hand",
                "Lost arm or hand",
                &[],
                "holds one thing at a time, and nothing two-handed",
            ),
        ),
        one(3, lost("lost-foot-or-leg", "Lost foot or leg", LAMED, ONE_LEG)),
        one(4, limp("rare-limp", &RARE_LIMP)),
        one(7, inner("rare-internal", "Internal injury", &INTERNAL, false, None)),
        one(10, inner("rare-ribs", "Broken ribs", &RARE_RIBS, false, None)),
        one(13, HORRIBLE_SCAR),
        one(16, festering("rare-festering", false, 10)),
        one(20, MINOR_SCAR),
    ],
};

pub static FREQUENT_TABLE: InjuryTable = InjuryTable {
    name: "Lingering injury",
    in_play: is_frequent,
    rolled_on: &FREQUENT_INJURY,
    rows: &[
        Row {
            to: 1,
            kind: eyes("lost-eye", "Lost eye", 1),
            or: Some((10, eyes("lost-eyes", "Both eyes lost", 2))),
        },
        Row {
            to: 2,
            kind: lost("lost-hand", "Lost hand", &[], ONE_ARM),
            or: Some((50, lost("lost-arm", "Lost arm", &[], ONE_ARM))),
        },
        Row {
            to: 3,
            kind: lost("lost-foot", "Lost foot", SLOWED, "disadvantage on balance"),
            or: Some((50, lost("lost-leg", "Lost leg", LAMED, ONE_LEG))),
        },
        one(4, limp("limp", &LIMP)),
        one(7, inner("internal", "Internal injury", &INTERNAL, true, Some(10))),
        one(10, inner("ribs", "Broken ribs", &RIBS, true, Some(10))),
        one(12, HORRIBLE_SCAR),
        one(14, festering("festering", true, 3)),
        Row {
            to: 16,
            kind: bone("broken-arm", "Broken arm", &[], ONE_ARM),
            or: Some((50, bone("broken-leg", "Broken leg", LAMED, ONE_LEG))),
        },
        one(20, MINOR_SCAR),
    ],
};
