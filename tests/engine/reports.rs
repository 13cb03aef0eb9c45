//! A report says what happened, the worst first, and nothing that did not.

use crate::arena::*;
use crate::table::*;
use houserules::engine::hit_points::Damage;
use houserules::engine::{Answers, Command, History, apply};
use houserules::game::DamageType::*;
use houserules::game::damage::read_damage;
use houserules::rules::combat::area::{Area, HealSeveral, Share};
use houserules::rules::combat::monsters::EditMonster;
use houserules::rules::combat::own_monsters::KeepMonster;
use houserules::rules::combat::setup::SetScene;
use houserules::rules::downtime::ledger::SettleDebt;
use houserules::rules::exploration::falling::{Cushion, Fall, Surface};
use houserules::rules::exploration::suffocation::{Breathing, SetBreathing};
use houserules::rules::gear::handling::{Handle, Handling};
use houserules::rules::gear::money::{self, SetCoins};
use houserules::rules::health::afflictions::SetCondition;
use houserules::rules::health::exhaustion::ChangeExhaustion;
use houserules::rules::health::wounds::{ChangeHp, HpChange};
use houserules::rules::party::basics::Basics;
use houserules::rules::party::basics::SaveBasics;
use houserules::rules::party::presets::SwitchPreset;
use houserules::rules::party::roster::{SaveCharacter, SetState};
use houserules::rules::party::sample::AddSampleParty;
use houserules::rules::story::renown::ChangeRenown;
use houserules::rules::time::clock::SetClock;

fn blast(damage: &str, targets: &[CreatureId]) -> Area {
    let targets = targets.iter().map(|&who| (who, Share::Full)).collect();
    Area {
        affliction: None,
        damage: read_damage(damage).unwrap(),
        save: None,
        saved: Share::Half,
        is_magical: false,
        targets,
    }
}

fn state(who: CreatureId, hp: i32, dead: bool) -> SetState {
    SetState { who, hp, temporary_hp: 0, exhaustion: 0, xp: 0, dead }
}

#[test]
fn a_title_gives_what_was_taken_and_not_what_was_asked() {
    let mut table = Table::under(Preset::Standard2024);
    let who = table.seat(|it| (it.max_hp, it.resistances) = (40, vec![Fire]));
    let dummy = table.dummy(|_| ());
    table.play(deal(who, Damage { kind: Fire, ..blow(18) }));
    assert_eq!(table.title, "9 damage to Hero 1");
    table.play(heal(who, 20));
    assert_eq!(table.title, "9 healing to Hero 1");
    table.play(blast("18 fire", &[who, dummy]));
    assert_eq!(table.title, "9 to 18 damage to Hero 1 and Dummy");
    table.roll(strike(dummy, who, "18 fire"), &[Passed(true)]);
    assert_eq!(table.title, "Dummy hits Hero 1 for 9");
    table.play(ChangeExhaustion { who, by: 1 });
    table.play(ChangeExhaustion { who, by: -3 });
    assert_eq!(table.title, "Exhaustion −1 for Hero 1");
    table.play(guild("Guild", &[]));
    for by in [1, -3] {
        table.play(ChangeRenown { who: vec![who], faction: GUILD, by });
    }
    assert_eq!(table.title, "Renown −1 with Guild");
    table.play(state(who, 99, false));
    assert_eq!(table.report, ["Hero 1 is at their maximum of 40 HP."]);
}

#[test]
fn dice_typed_for_hp_are_rolled() {
    let mut table = Table::under(Preset::Standard2024);
    let who = table.anyone();
    let temporary =
        || ChangeHp { who, amount: read_damage("2d4+4").unwrap(), change: HpChange::Temporary };
    table.roll(temporary(), &[Total(11)]);
    assert_eq!(table.title, "11 temporary HP to Hero 1");
    table.roll(temporary(), &[Total(6)]);
    assert_eq!(table.title, "Hero 1 keeps 11 temporary HP");
}

#[test]
fn healing_an_area_goes_by_each_share() {
    let mut table = Table::under(Preset::Standard2024);
    let ids = [(); 3].map(|()| table.dummy(|_| ()));
    table.play(blast("50", &ids));
    let targets = ids.into_iter().zip([Share::Full, Share::Half, Share::Nothing]).collect();
    table.play(HealSeveral { amount: flat(9), targets });
    assert_eq!(ids.map(|who| table.of(who).hp), [59, 54, 50]);
}

#[test]
fn a_command_that_changes_nothing_says_so_and_leaves_nothing_to_undo() {
    let mut table = Table::under(Preset::Consequences);
    let (who, skeleton) = (table.anyone(), table.summon("Skeleton"));
    table.play(guild("Guild", &[]));
    let idle: [&dyn Command; 10] = [
        &heal(who, 5),
        &deal(skeleton, Damage { kind: Poison, ..blow(5) }),
        &SetCondition { who: skeleton, condition: Condition::Poisoned, present: true },
        &SetCondition { who, condition: Condition::Prone, present: false },
        &ChangeExhaustion { who, by: -1 },
        &ChangeRenown { who: vec![who], faction: GUILD, by: -1 },
        &SetBreathing { who: vec![who], breathing: Breathing::Breathe },
        &SettleDebt { who, forgiven: true },
        &state(who, 10, false),
        &SwitchPreset { preset: Preset::Consequences },
    ];
    let mut history = History::new(table.world.campaign.clone(), Vec::new());
    for (index, command) in idle.into_iter().enumerate() {
        let applied = apply(&table.world, command, &mut Answers::new(0)).unwrap();
        assert_eq!(applied.entry.title, "Nothing changed", "{index}");
        history.commit(applied);
    }
    assert_eq!((history.next_undo(), history.entries.len()), (None, 0));
}

#[test]
fn a_miss_and_a_harmless_fall_still_happened() {
    let mut table = Table::under(Preset::Standard2024);
    let (who, dummy) = (table.anyone(), table.dummy(|_| ()));
    table.roll(strike(who, dummy, "1"), &[Passed(false)]);
    assert_eq!(table.title, "Hero 1 misses Dummy");
    let fallers = vec![(who, Cushion { feather_fall: true, ..Cushion::default() })];
    table.play(Fall { below: None, height: Feet(90), onto: Surface::Ground, fallers });
    assert_eq!(table.title, "Hero 1 fell 90 ft");
}

#[test]
fn a_characters_death_leads_the_report_though_it_came_last() {
    let mut table = Table::under(Preset::Standard2024);
    let mut caught =
        vec![table.seat(|it| it.max_hp = 50), table.summon("Rat"), table.summon("Rat")];
    caught.extend([table.seat(|it| it.max_hp = 20), table.anyone()]);
    table.play(blast("25", &caught));
    assert_eq!(table.report[0], "Hero 3 dies of massive damage.");
    let place = |words| table.report.iter().position(|line| line.starts_with(words)).unwrap();
    assert!(
        ["Hero 2 is unconscious and dying", "Hero 1 takes 25", "Hero 2 is prone"]
            .map(place)
            .is_sorted()
    );
}

#[test]
fn hp_for_the_dead_or_dead_switched_off_brings_them_back_with_a_clean_slate() {
    let mut table = Table::under(Preset::Standard2024);
    let (who, wolf) = (table.anyone(), table.summon("Wolf"));
    for (typed, dead, hp) in [(5, true, 5), (0, false, 1), (99, true, 11)] {
        table.play(hit(wolf, 20));
        table.play(state(wolf, typed, dead));
        assert_eq!((table.of(wolf).dead, table.of(wolf).hp), (false, hp));
        assert_eq!(table.report, [format!("Wolf is alive, at {hp} HP.")]);
    }
    table.play(hit(who, 10));
    (0..3).for_each(|_| table.play(hit(who, 1)));
    assert!(table.of(who).dead);
    table.play(state(who, 0, false));
    table.roll(skip(Seconds::ROUND), &[Total(9)]);
    assert_eq!((table.of(who).dead, table.of(who).health.death_failures), (false, 1));
}

#[test]
fn saving_a_form_as_it_stands_or_moving_gear_to_where_it_is_changes_nothing() {
    let mut table = Table::under(Preset::Everything);
    table.play(AddSampleParty);
    let (who, ogre) = (table.world.party_ids()[0], table.summon("Ogre"));
    table.play(KeepMonster { monster: bestiary::improvised("Grue", 30) });
    let (world, character) = (&table.world, table.of(who));
    let handle = |name, handling| Handle { who, item: table.item(who, name), handling };
    let torches = character.inventory.item(table.item(who, "Torch")).unwrap();
    let idle: [&dyn Command; 12] = [
        &SaveCharacter { who: Some(who), profile: character.profile.clone() },
        &SaveBasics { rows: world.party().map(|it| Basics::of(world, it)).collect() },
        &SetCoins { who, places: vec![(None, money::coins_in(&character.inventory, None))] },
        &EditMonster { edited: table.of(ogre).clone(), whole_kind: true },
        &KeepMonster { monster: world.own_monsters[0].clone() },
        &SetScene { scene: table.fight().scene.clone() },
        &SetClock { time: world.now },
        &handle("Torch", Handling::Edit(torches.clone().into())),
        &handle("Torch", Handling::Move(torches.quantity, torches.inside)),
        &handle("Longsword", Handling::Move(1, None)),
        &handle("Longsword", Handling::PickUp),
        &handle("Chain Mail", Handling::Wear),
    ];
    let titles = idle.map(|it| apply(world, it, &mut Answers::new(0)).unwrap().entry.title);
    assert_eq!(titles, ["Nothing changed"; 12]);
}

#[test]
fn a_report_features_the_test_that_mattered_or_else_the_first_dice() {
    use crate::arena::*;
    use houserules::engine::{Answers, Command, apply};
    let mut table = Table::under(Preset::Standard2024);
    table.world.real_dice.clear();
    let all = [(); 4].map(|()| table.seat(|it| it.max_hp = 200));
    let throws =
        |command: &dyn Command| apply(&table.world, command, &mut Answers::new(3)).unwrap().throws;

    let [attack] = &throws(&strike(all[0], all[1], "2d6"))[..] else { panic!() };
    let face = attack.faces[0].value;
    assert_eq!(
        (attack.total, attack.natural, attack.passed),
        (face + 5, Some(face as i32), Some(face >= 5))
    );

    let [fireball] = &throws(&table.casting(all[0], "fireball", 3, &all))[..] else { panic!() };
    assert_eq!((fireball.faces.len(), fireball.passed), (8, None));
    assert_eq!(fireball.total, fireball.faces.iter().map(|it| it.value).sum::<i64>());
    assert_eq!(throws(&houserules::rules::combat::initiative::Begin::default()), []);
}

#[test]
fn a_long_march_leads_with_the_highest_exhaustion_as_it_ended_up() {
    use houserules::rules::exploration::journey::{PlanJourney, TravelDay};
    let mut table = Table::under(Preset::Standard2024);
    let travelers = vec![table.anyone(), table.anyone()];
    let plan = journey::Plan { hours_a_day: 11, ..journey::Plan::on_foot(journey::Pace::Normal) };
    table.play(PlanJourney {
        destination: "there".into(),
        distance: Feet::miles(99),
        travelers,
        plan,
    });
    table.roll(
        TravelDay { after_resting: true },
        &[false, false, true, false, true, false].map(Passed),
    );
    let expected = [
        "Hero 2's exhaustion rises to 3 (a long march).",
        "Hero 1's exhaustion rises to 1 (a long march).",
    ];
    assert_eq!(table.report[..2], expected);
}

#[test]
fn weeks_of_festering_are_one_line_with_the_last_maximum() {
    use houserules::rules::health::doctoring::{Doctor, Doctoring};
    let mut table = Table::under(Preset::Consequences);
    let who = table.seat(|it| it.max_hp = 28);
    let wound = houserules::rules::health::injury_tables::kind("rare-festering").unwrap();
    table.play(Doctor { who, treatment: Doctoring::Impose(wound) });
    table.play(skip(Seconds::DAY * 21));
    assert_eq!(table.report[0], "Hero 1's maximum HP falls to 7 (a festering wound).");
    assert_eq!(table.report.iter().filter(|it| it.contains("maximum")).count(), 1);
}

#[test]
fn an_enemy_made_in_downtime_leads_the_report() {
    use houserules::rules::downtime::stretch::{Assign, Choice, PassDays};
    let mut table = hard_roads();
    for activity in [downtime::Activity::Work, downtime::Activity::Carouse] {
        let who = table.anyone();
        table.fund(who, 100);
        table.play(Assign {
            who,
            choice: Choice::Start(downtime::Project { activity, dc: 10, ..Default::default() }),
        });
    }
    table.roll(PassDays { days: 5 }, &[Total(12), Total(1)]);
    assert!(table.report[0].starts_with("Hero 2 makes an enemy"), "{:?}", table.report);
}

#[test]
fn a_hit_that_shield_turns_is_recorded_as_a_miss_against_the_new_ac() {
    let mut table = Table::under(Preset::Standard2024);
    table.play(AddSampleParty);
    let (vesh, dummy) = (table.world.party_ids()[3], table.dummy(|_| ()));
    table.roll(strike(dummy, vesh, "5"), &[Total(16), YES]);
    let line = &table.journal.last().unwrap().lines[0].text;
    assert!(line.contains("16 misses AC 17"), "{line}");
}

#[test]
fn whoever_is_next_is_named_without_their_dead() {
    let mut table = Table::under(Preset::Standard2024);
    table.anyone();
    table.play(several(standard("Wolf"), 3));
    table.begin();
    for (dead, next) in [(0, "Wolf ×2"), (1, "Wolf 3")] {
        table.play(hit(table.fight().monsters[dead].id, 50));
        assert_eq!(
            houserules::rules::combat::turns::up_next(&table.world, table.fight()).unwrap(),
            next
        );
    }
}

#[test]
fn concentration_ends_with_the_last_of_a_spells_targets() {
    use houserules::rules::health::concentration::is_concentrating;
    let mut table = Table::under(Preset::Standard2024);
    let (cleric, held) =
        (table.hero(&[("Cleric", 5)], [10; 6]), [(); 2].map(|()| table.dummy(|_| ())));
    table.trace(&table.casting(cleric, "hold-person", 3, &held), "");
    for (who, goes_on) in held.into_iter().zip([true, false]) {
        table.play(hit(who, 100));
        assert_eq!(is_concentrating(table.of(cleric)), goes_on);
    }
}

#[test]
fn a_troll_at_0_hp_is_down_and_earns_its_xp() {
    use houserules::rules::combat::pacing;
    let mut table = Table::under(Preset::Standard2024);
    let (_, troll) = (table.anyone(), table.summon("Troll"));
    table.play(deal(troll, Damage { kind: Fire, ..blow(200) }));
    assert!(!table.of(troll).dead && pacing::is_won(&table.world, table.fight()));
    assert_eq!(pacing::xp(&table.world, table.fight(), false), 1800);
}
