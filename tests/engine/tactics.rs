//! What a forecast's players do, beside dealing damage.

use crate::arena::*;
use crate::forecast::{brute, fight, plan, standard_plan, times, titles, totals};
use crate::gallery::card;
use crate::importing::monsters::only;
use crate::table::*;
use houserules::campaign::fight::Foes;
use houserules::campaign::weapon::Attack;
use houserules::forecast::tuning::{Goal, Risk, suggest};
use houserules::forecast::*;
use houserules::game::ClassKind;

fn ready(preset: Preset, party: &str, foes: &[(&str, i32)]) -> Plan {
    Plan { party: read_party(party).unwrap(), ..plan(&Table::under(preset), foes) }
}

fn journals(plan: &Plan, runs: i32) -> Vec<String> {
    (0..runs).flat_map(|run| titles(plan, run)).collect()
}

fn plainly(plan: Plan) -> Plan {
    Plan { tactics: Tactics { wits: Wits::Plain, ..plan.tactics }, ..plan }
}

/// Three fighters, and a caster of this class and level who knows nothing else.
fn with_only(
    preset: Preset,
    (class, level): (&str, i32),
    spell: &str,
    foes: &[(&str, i32)],
) -> Plan {
    let mut table = Table::under(preset);
    for _ in 0..3 {
        let who = table.hero(&[("Fighter", 5)], [16; 6]);
        table.gain(who, "Greatsword", None);
    }
    table.hero(&[(class, level)], [8, 8, 14, 18, 18, 18]);
    table.world.characters.last_mut().unwrap().profile.spells = vec![spell.into()];
    plan(&table, foes)
}

#[test]
fn sharp_play_uses_buffs_control_shapes_and_summons() {
    use Preset::{Standard2014, Standard2024};
    let cases = [
        (Standard2014, ("Cleric", 1), "bless", ("Hill Giant", 2), "casts Bless on"),
        (
            Standard2024,
            ("Wizard", 3),
            "hold-person",
            ("Gladiator", 2),
            "casts Hold Person on Gladiator",
        ),
        (Standard2024, ("Wizard", 5), "haste", ("Hill Giant", 2), "casts Haste on"),
        (Standard2024, ("Wizard", 3), "web", ("Hill Giant", 2), "uses Web on Hill Giant"),
        (Standard2024, ("Wizard", 7), "polymorph", ("Hill Giant", 3), "casts Polymorph"),
        (
            Standard2014,
            ("Ranger", 9),
            "conjure-animals",
            ("Hill Giant", 3),
            "casts Conjure Animals",
        ),
    ];
    for (preset, caster, spell, foes, words) in cases {
        let plan = with_only(preset, caster, spell, &[foes]);
        let all = journals(&plan, 3);
        assert!(times(&all, words) > 0, "{words}: {all:?}");
        let forecast = Forecast::new(&plan).unwrap();
        assert_eq!(forecast.run(0, 0, None), forecast.run(0, 0, Some(&mut drop)), "{words}");
    }
}

#[test]
fn a_spell_is_not_wasted_on_whom_it_cannot_hold() {
    let plan = with_only(Preset::Standard2024, ("Wizard", 3), "hold-person", &[("Hill Giant", 2)]);
    assert_eq!(times(&journals(&plan, 2), "Hold Person"), 0);
}

#[test]
fn plain_play_prevents_no_damage() {
    let plan = with_only(Preset::Standard2024, ("Wizard", 7), "banishment", &[("Hill Giant", 3)]);
    assert!(times(&journals(&plan, 2), "casts Banishment") > 0);
    assert_eq!(times(&journals(&plainly(plan), 2), "casts Banishment"), 0);
}

#[test]
fn a_banished_foe_is_left_alone_and_brought_back_last() {
    let plan = with_only(Preset::Standard2024, ("Wizard", 7), "banishment", &[("Hill Giant", 2)]);
    let (forecast, mut let_go) = (Forecast::new(&plan).unwrap(), 0);
    for run in 0..10 {
        let mut away = Vec::new();
        let mut watch = |applied: houserules::engine::Applied| {
            let world = &applied.world;
            for &(who, hp) in &away {
                assert!(
                    world.character(who).is_none_or(|it| it.hp == hp),
                    "{}",
                    applied.entry.title
                );
            }
            let banished = world.creatures().filter(|it| it.is_foe() && it.is_under("banishment"));
            away = Vec::from_iter(banished.map(|it| (it.id, it.hp)));
            let_go += i32::from(applied.entry.title.ends_with("is no longer concentrating"));
        };
        assert!(forecast.run(0, run, Some(&mut watch)).unwrap().rounds < 10);
    }
    assert!(let_go > 0);
}

#[test]
fn a_spell_that_needs_the_dms_word_is_named_as_unused() {
    let plan = with_only(Preset::Standard2024, ("Druid", 3), "heat-metal", &[("Owlbear", 2)]);
    assert_eq!(times(&journals(&plan, 2), "Heat Metal"), 0);
    assert!(totals(&plan, 2).unused().iter().any(|it| it.1 == "Heat Metal"));
}

#[test]
fn a_hunter_goes_at_their_quarry_and_marks_another_as_it_falls() {
    let plan =
        ready(Preset::Standard2024, "Fighter 5, Paladin 5, Barbarian 5, Ranger 5", &[("Ogre", 4)]);
    let (forecast, mut moved, mut shots) = (Forecast::new(&plan).unwrap(), 0, 0);
    for run in 0..10 {
        let mut quarry = None;
        let mut watch = |applied: houserules::engine::Applied| {
            let (title, hunter) = (&applied.entry.title, applied.world.characters[3].name());
            if let Some(name) = quarry.as_ref().filter(|_| {
                ["hits", "misses"].iter().any(|it| title.starts_with(&format!("{hunter} {it}")))
            }) {
                assert!(title.contains(name), "{title}, with {name} marked");
                shots += 1;
            }
            moved += i32::from(title.contains("uses Hunting"));
            let marked = Vec::from_iter(
                applied.world.creatures().filter(|it| it.hp > 0 && it.is_under("hunters-mark")),
            );
            assert!(marked.len() <= 1);
            quarry = marked.first().map(|it| it.name().to_string());
        };
        forecast.run(0, run, Some(&mut watch)).unwrap();
    }
    assert!(moved > 0 && shots > 0, "{moved} moved, {shots} shots");
}

#[test]
fn sharp_play_lets_sleepers_lie_while_another_foe_is_up() {
    let plan =
        with_only(Preset::Standard2024, ("Wizard", 5), "hypnotic-pattern", &[("Hill Giant", 3)]);
    let (forecast, mut chances) = (Forecast::new(&plan).unwrap(), 0);
    for run in 0..10 {
        let mut held: Vec<String> = Vec::new();
        let mut watch = |applied: houserules::engine::Applied| {
            let title = &applied.entry.title;
            assert!(held.iter().all(|it| !title.contains(&format!("hits {it}"))), "{title}");
            let giants = applied.world.creatures().filter(|it| it.is_foe() && it.hp > 0);
            let (lulled, up): (Vec<_>, Vec<_>) =
                giants.partition(|it| it.is_under("hypnotic-pattern"));
            held = lulled.iter().filter(|_| !up.is_empty()).map(|it| it.name().into()).collect();
            chances += held.len();
        };
        forecast.run(0, run, Some(&mut watch)).unwrap();
    }
    assert!(chances > 0);
}

#[test]
fn spirit_guardians_shorten_a_fight_with_a_crowd() {
    for preset in [Preset::Standard2014, Preset::Standard2024] {
        let rounds = |spell| {
            let plan = with_only(preset, ("Cleric", 5), spell, &[("Zombie", 12)]);
            let forecast = Forecast::new(&plan).unwrap();
            (0..30).map(|run| forecast.run(0, run, None).unwrap().rounds).sum::<i32>()
        };
        assert!(rounds("spirit-guardians") * 10 < rounds("sacred-flame") * 9);
    }
}

#[test]
fn summoned_creatures_fight() {
    let plan =
        with_only(Preset::Standard2014, ("Ranger", 9), "conjure-animals", &[("Hill Giant", 3)]);
    let all = journals(&plan, 2);
    let is_a_beast = |it: &&String| {
        stat_blocks(houserules::rulebook::Edition::Of2014)
            .iter()
            .any(|block| block.name != "Hill Giant" && it.starts_with(&block.name))
    };
    assert!(all.iter().filter(is_a_beast).any(|it| it.contains("Hill Giant")), "{all:?}");
}

#[test]
fn an_imported_monster_acts_in_its_lair_alone() {
    let text = "Eel\nLarge beast, unaligned\nArmor Class 12\nHit Points 300\nChallenge 2\nLair Actions\n\
        Bog Gas. Each creature within 20 feet must make a DC 30 Constitution saving throw, taking 3 poison damage on a failed save.";
    let mut plan =
        Plan { fights: vec![fight(&[(only(text).0.monster(), 1)])], ..standard_plan(&[]) };
    assert!(totals(&plan, 1).unused().contains(&("Eel".into(), "Bog Gas".into())));
    plan.fights[0].scene.is_their_lair = true;
    let (all, rounds) =
        (titles(&plan, 0), Forecast::new(&plan).unwrap().run(0, 0, None).unwrap().rounds as usize);
    assert!((rounds - 1..=rounds).contains(&times(&all, "uses Bog Gas")), "{all:?}");
}

#[test]
fn a_tables_own_choices_are_tried() {
    for id in ["surge", "popcorn"] {
        let mut plan = standard_plan(&[("Ogre", 2), ("Wolf", 2)]);
        let mut rival = plan.campaign.rulebook.clone();
        card(id).add_to(&mut rival);
        plan.rival = Some(rival);
        let totals = totals(&plan, 10);
        assert!(!totals.are_alike(), "{id}");
        assert!(totals.unused().iter().all(|it| it.1 != "Healing surge"));
    }
}

#[test]
fn a_rogue_needs_an_ally_or_advantage() {
    let sneaks = |party| {
        !totals(&ready(Preset::Standard2014, party, &[("Zombie", 1)]), 10)
            .unused()
            .contains(&("Rogue".into(), "Sneak Attack".into()))
    };
    assert_eq!([sneaks("Rogue 1"), sneaks("Rogue 1, Fighter 1")], [false, true]);
}

#[test]
fn a_turn_has_no_more_in_it_than_the_rules_allow() {
    // The blows of a goblin, which has a light weapon, and of a level 5 fighter with one Action Surge.
    let mut plan = ready(Preset::Standard2014, "Fighter 5", &[]);
    plan.fights = vec![fight(&[(brute("0"), 1)])];
    assert_eq!(
        times(&titles(&plan, 0), " Brute") - times(&titles(&plan, 0), ": Brute"),
        2 * LAST_ROUND as usize + 2
    );
    let mut wall = brute("0");
    wall.profile.attacks = Vec::<Attack>::new();
    let plan = Plan {
        side: vec![Foes::new(standard("Goblin Warrior"), 1, true)],
        fights: vec![fight(&[(wall, 1)])],
        ..standard_plan(&[])
    };
    assert_eq!(
        titles(&plan, 0).iter().filter(|it| it.starts_with("Goblin Warrior")).count(),
        LAST_ROUND as usize
    );
}

#[test]
fn a_party_is_read_as_people_type_it() {
    let both = Ok(vec![(ClassKind::Fighter, 5), (ClassKind::Cleric, 12)]);
    for typed in ["Fighter 5,Cleric 12", " fighter5 , level 12 CLERIC, ", "5 Fighter; Cleric (12)"]
    {
        assert_eq!(read_party(typed), both, "{typed}");
    }
    for (typed, cause) in [
        ("Fighter", "one level"),
        ("Fighter 21", "one level"),
        ("2 Fighter 5", "one level"),
        ("Troll 3", "“Troll”"),
    ] {
        assert!(read_party(typed).unwrap_err().contains(cause), "{typed}");
    }
}

#[test]
fn tuning_makes_the_fewest_changes() {
    let mut table = Table::under(Preset::Standard2024);
    table.anyone();
    let (mut harmless, mut deadly) = (brute("0"), brute("100"));
    (harmless.profile.name, harmless.profile.max_hp, harmless.hp) = ("Moth".into(), 1, 1);
    deadly.profile.name = "Doom".into();
    let plan = Plan::new(table.world.campaign.clone(), vec![fight(&[(harmless, 2), (deadly, 1)])]);
    let changes = |percent| {
        let found = suggest(&plan, Goal { risk: Risk::Drop, percent }, &|| ()).unwrap();
        assert!(found.is_near);
        found.changes(&plan.fights[0].foes)
    };
    assert_eq!(changes(100), [""; 0]);
    assert_eq!(changes(0), ["Doom: 0 in place of 1."]);
}
