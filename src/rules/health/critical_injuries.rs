//! The d100 table that a Broken character rolls on: 25 results in 100 are fatal, and 4 kill at once.

use super::dying;
use super::injury_tables::Course::*;
use super::injury_tables::{Course, InjuryTable, Kind, Row};
use crate::game::Change::*;
use crate::game::{Ability, Change, Feet, Scope, Seconds, Skill};

const fn hurts(
    to: i32,
    key: &'static str,
    name: &'static str,
    changes: &'static [Change],
    note: &'static str,
    course: Course,
) -> Row {
    Row { to, kind: Kind { course, ..Kind::new(key, name, changes, note) }, or: None }
}

const fn fatal(seconds: i64, mut row: Row) -> Row {
    row.kind.fatal_in = Some(Seconds(seconds));
    row
}

const fn costs_an_eye(mut row: Row) -> Row {
    row.kind.eyes_lost = 1;
    row
}

pub static TABLE: InjuryTable = InjuryTable {
    name: "Critical injury",
    in_play: |book| !dying::has_death_saves(book),
    rows: ROWS,
    rolled_on: &crate::rules::tables::CRITICAL_INJURY,
};

#[rustfmt::skip]
static ROWS: &[Row] = &[
    hurts(6, "critical-wind-knocked-out", "Wind knocked out", &[Speed(Feet(-5))], "", Mends(1, 2)),
    hurts(11, "critical-ringing-ears", "Ringing ears", &[Disadvantage(Scope::Skill(Skill::Perception))], "", Mends(1, 4)),
    hurts(16, "critical-split-lip-and-loose-teeth", "Split lip and loose teeth", &[Disadvantage(Scope::Skill(Skill::Persuasion)), Disadvantage(Scope::Skill(Skill::Performance))], "", Mends(1, 4)),
    hurts(21, "critical-wrenched-ankle", "Wrenched ankle", &[Speed(Feet(-10))], "", Mends(1, 4)),
    hurts(26, "critical-jammed-fingers", "Jammed fingers", &[Disadvantage(Scope::Skill(Skill::SleightOfHand))], "disadvantage with tools as well", Mends(1, 6)),
    hurts(30, "critical-eye-swollen-shut", "Eye swollen shut", &[Disadvantage(Scope::RangedAttacks)], "", Mends(1, 4)),
    hurts(34, "critical-flattened-nose", "Flattened nose", &[Disadvantage(Scope::Skill(Skill::Stealth))], "breathes noisily, and smells nothing", Mends(1, 6)),
    hurts(38, "critical-rattled-wits", "Rattled wits", &[Disadvantage(Scope::Using(Ability::Intelligence)), Disadvantage(Scope::Initiative)], "", Mends(1, 6)),
    hurts(42, "critical-torn-shoulder", "Torn shoulder", &[Disadvantage(Scope::Skill(Skill::Athletics))], "cannot use a shield", Mends(1, 8)),
    hurts(46, "critical-shaken-nerve", "Shaken nerve", &[Disadvantage(Scope::Save(Ability::Wisdom))], "", Mends(2, 4)),
    hurts(50, "critical-gashed-thigh", "Gashed thigh", &[Speed(Feet(-10)), Disadvantage(Scope::Skill(Skill::Acrobatics))], "", Mends(2, 4)),
    hurts(54, "critical-cracked-ribs", "Cracked ribs", &[Disadvantage(Scope::Save(Ability::Constitution)), Disadvantage(Scope::Skill(Skill::Athletics))], "", Mends(2, 6)),
    hurts(57, "critical-cut-sword-arm", "Cut sword arm", &[Disadvantage(Scope::MeleeAttacks)], "", Mends(2, 4)),
    hurts(60, "critical-cracked-jaw", "Cracked jaw", &[Disadvantage(Scope::Using(Ability::Charisma))], "speaks only in a mumble", Mends(2, 6)),
    hurts(63, "critical-snapped-forearm", "Snapped forearm", &[], "one arm is useless", Mends(3, 6)),
    hurts(66, "critical-shattered-knee", "Shattered knee", &[SpeedHalved, Disadvantage(Scope::Save(Ability::Dexterity))], "", Mends(3, 6)),
    hurts(68, "critical-wrenched-spine", "Wrenched spine", &[SpeedHalved, Disadvantage(Scope::Using(Ability::Strength))], "", Mends(3, 6)),
    hurts(70, "critical-notched-ear", "Notched ear", &[Advantage(Scope::Skill(Skill::Intimidation)), Disadvantage(Scope::Skill(Skill::Deception))], "easy to recognize; permanent", Lasts),
    costs_an_eye(hurts(71, "critical-ruined-eye", "Ruined eye", &[Disadvantage(Scope::Skill(Skill::Perception)), Disadvantage(Scope::RangedAttacks)], "permanent", Lasts)),
    fatal(Seconds::DAY.0, hurts(75, "critical-fouled-wound", "Fouled wound", &[MaxHp(-5)], "feverish", Mends(2, 6))),
    fatal(6 * Seconds::HOUR.0, hurts(79, "critical-pierced-gut", "Pierced gut", &[Disadvantage(Scope::Using(Ability::Constitution))], "can keep down only broth", Mends(3, 6))),
    fatal(Seconds::HOUR.0, hurts(82, "critical-bleeding-in-the-skull", "Bleeding in the skull", &[Disadvantage(Scope::Using(Ability::Intelligence)), Disadvantage(Scope::Using(Ability::Wisdom))], "", Mends(3, 6))),
    fatal(Seconds::HOUR.0, hurts(85, "critical-crushed-hip", "Crushed hip", &[SpeedAtMost(Feet(5))], "", Mends(4, 6))),
    fatal(10 * Seconds::MINUTE.0, hurts(88, "critical-collapsed-lung", "Collapsed lung", &[SpeedHalved, Disadvantage(Scope::Save(Ability::Constitution))], "", Mends(2, 8))),
    fatal(Seconds::MINUTE.0, hurts(91, "critical-opened-artery", "Opened artery", &[MaxHpHalved], "", Mends(2, 4))),
    fatal(Seconds::MINUTE.0, hurts(93, "critical-severed-hand", "Severed hand", &[], "nothing two-handed; permanent", Lasts)),
    fatal(3 * Seconds::ROUND.0, hurts(95, "critical-crushed-windpipe", "Crushed windpipe", &[Disadvantage(Scope::Save(Ability::Constitution))], "cannot speak", Mends(2, 6))),
    fatal(Seconds::ROUND.0, hurts(96, "critical-nicked-heart", "Nicked heart", &[MaxHpHalved, Disadvantage(Scope::Everything)], "", Mends(4, 6))),
    hurts(97, "critical-broken-neck", "Broken neck", &[], "", Kills),
    hurts(98, "critical-caved-in-chest", "Caved-in chest", &[], "", Kills),
    hurts(99, "critical-split-skull", "Split skull", &[], "", Kills),
    hurts(100, "critical-stopped-heart", "Stopped heart", &[], "", Kills),
];
