use crate::arena::*;
use crate::table::*;
use houserules::campaign::inventory::Item;
use houserules::rules::combat::attack::Strike;
use houserules::rules::combat::maneuvers::{Disarm, ShoveAside, Shoving, Tumble, tumbling};
use houserules::rules::combat::pacing::{Conclusion, EndFight};
use houserules::rules::combat::peace_bonds::{Draw, TieWeapons};
use houserules::rules::combat::prepared::SaveForLater;
use houserules::rules::combat::sundering::{self, Sunder};
use houserules::rules::gear::handling::{Handle, Handling};
use houserules::rules::gear::weapons;
use houserules::rules::party::prep::NextTable;
use houserules::text::words::percent;

fn attack_names(table: &Table, who: CreatureId) -> Vec<String> {
    weapons::attacks(&table.world, table.of(who)).into_iter().map(|attack| attack.name).collect()
}

#[test]
fn a_disarm_must_beat_the_defense_and_then_costs_the_weapon_but_no_hp() {
    let mut table = Table::under(Preset::Consequences);
    let (hero, goblin) = (table.anyone(), table.summon("Goblin Warrior"));
    let disarm = Disarm {
        strike: strike(hero, goblin, "9"),
        item: Some(table.item(goblin, "Scimitar")),
        two_handed: false,
    };
    table.roll(disarm.clone(), &[Total(14), Total(14)]);
    table.roll(disarm.clone(), &[Total(25), Natural(20)]);
    assert_eq!(attack_names(&table, goblin), ["Scimitar", "Shortbow"]);
    table.roll(disarm, &[Total(14), Total(15)]);
    assert_eq!((attack_names(&table, goblin), table.of(goblin).hp), (vec!["Shortbow".into()], 10));
}

#[test]
fn grip_and_size_bear_on_a_disarm_and_the_target_uses_its_better_skill() {
    let mut table = Table::under(Preset::Consequences);
    let hero = table.anyone();
    let mut rolls = |name, two_handed| {
        let target = table.summon(name);
        let disarm = Disarm { strike: strike(hero, target, "1"), item: None, two_handed };
        let contest = disarm.contest(&table.world, table.of(hero), table.of(target));
        format!(
            "{}; {} {}",
            contest.challenger.roll.summary(),
            contest.defender.test,
            contest.defender.roll.summary()
        )
    };
    assert_eq!(rolls("Ogre", true), "d20 +5, disadvantage; Athletics d20 +4, advantage");
    assert_eq!(rolls("Goblin Warrior", false), "d20 +5; Acrobatics d20 +2, disadvantage");
}

#[test]
fn an_even_contest_is_won_190_times_in_400_and_a_tie_goes_to_the_defender() {
    let mut table = Table::under(Preset::Consequences);
    let (hero, dummy) = (table.anyone(), table.dummy(|_| ()));
    assert_eq!(percent(tumbling(&table.world, table.of(hero), table.of(dummy)).chance()), "47.5%");
    table
        .roll(Tumble { who: hero, target: dummy, is_bonus_action: false }, &[Total(12), Total(12)]);
    assert_eq!(table.title, "Hero 1 fails to tumble past Dummy");
    table
        .roll(Tumble { who: dummy, target: hero, is_bonus_action: false }, &[Total(12), Total(12)]);
    assert_eq!(table.title, "Dummy fails to tumble past Hero 1");
    table
        .roll(Tumble { who: dummy, target: hero, is_bonus_action: false }, &[Total(12), Total(11)]);
    assert_eq!(table.title, "Dummy tumbles past Hero 1");
}

#[test]
fn shoving_aside_is_at_disadvantage_in_2014_and_saved_against_with_advantage_in_2024() {
    // The lower of two d20 beats a third 2,470 times in 8,000; two d20 both miss 10 in 81 of 400.
    for (preset, chance, calls) in [
        (Preset::Consequences, "30.9%", &[Total(5), Total(6)][..]),
        (Preset::Everything, "20.3%", &[Total(9)]),
    ] {
        let mut table = Table::under(preset);
        let (hero, dummy) = (table.anyone(), table.dummy(|_| ()));
        assert_eq!(
            percent(Shoving::of(&table.world, table.of(hero), table.of(dummy)).chance()),
            chance
        );
        table.roll(ShoveAside { who: hero, target: dummy }, calls);
        assert_eq!(table.title, "Hero 1 shoves Dummy aside");
        let giant = table.summon("Hill Giant");
        assert!(table.refusal(ShoveAside { who: hero, target: giant }).contains("too big"));
    }
}

#[test]
fn a_weapon_has_twice_the_most_that_its_dice_show() {
    let book = Rulebook::of(Preset::Broken);
    let hp = ["Longsword", "Greatsword", "Dagger", "Blowgun"]
        .map(|name| sundering::most_hp(&book, &catalog::find(name).unwrap().item(1)));
    assert_eq!(hp, [16, 24, 8, 2]);
}

#[test]
fn sundering_is_at_disadvantage_spares_the_wielder_and_outlasts_the_fight() {
    let mut table = Table::under(Preset::Broken);
    let (hero, dummy) = (table.anyone(), table.dummy(|_| ()));
    let sunder = |table: &Table, damage| {
        Sunder::new(strike(dummy, hero, damage), table.item(hero, "Longsword"))
    };
    table.gain(hero, "Longsword", None);
    assert_eq!(table.to_hit(&sunder(&table, "1").strike), "d20 +5, disadvantage");
    table.roll(sunder(&table, "15 slashing + 9 poison + 9 necrotic + 9 psychic"), &[Total(10)]);
    let mut after = table.clone();
    after.end();
    assert_eq!(
        (
            sundering::hp(&after.world.rulebook, &after.of(hero).inventory.items[0]),
            after.of(hero).hp
        ),
        (1, 10)
    );
    table.roll(sunder(&table, "1"), &[Total(10)]);
    assert!(table.of(hero).inventory.items.is_empty());
}

#[test]
fn a_magic_weapon_takes_half_and_only_one_of_a_stack_is_struck() {
    let mut table = Table::under(Preset::Broken);
    let (who, dummy) = (table.anyone(), table.dummy(|_| ()));
    let item = table.gain(who, "Dagger", None);
    let mut daggers = Item { quantity: 3, ..table.of(who).inventory.items[0].clone() };
    daggers.weapon.magical = true;
    table.play(Handle { who, item, handling: Handling::Edit(daggers.into()) });
    table.roll(Sunder::new(strike(dummy, who, "9"), item), &[Total(10)]);
    let stacks: Vec<_> =
        table.of(who).inventory.items.iter().map(|it| (it.quantity, it.weapon.hp_lost)).collect();
    assert_eq!(stacks, [(2, 0), (1, 4)]);
}

#[test]
fn a_peace_bonded_weapon_must_be_drawn_which_provokes_an_attack() {
    let mut table = Table::under(Preset::Consequences);
    let (who, dummy) = (table.anyone(), table.dummy(|_| ()));
    let weapon = table.gain(who, "Mace", None);
    table.play(TieWeapons { party: vec![who], is_tied: true });
    let swing = Strike {
        attack: weapons::attacks(&table.world, table.of(who)).remove(0),
        ..strike(who, dummy, "")
    };
    assert_eq!(
        table.refusal(swing.clone()),
        "Hero 1 must draw the peace-bonded Mace first, under Attack."
    );
    table.roll(
        Draw { who, weapon, opportunity_attack: Some(strike(dummy, who, "3")) },
        &[Total(10)],
    );
    table.roll(swing, &[Total(10), Total(6)]);
    assert_eq!((table.of(who).hp, table.of(dummy).hp), (7, 94));
}

#[test]
fn a_weapon_that_was_knocked_away_is_picked_up_afterward_unless_the_party_fled() {
    let mut table = Table::under(Preset::Consequences);
    let (hero, dummy) = (table.anyone(), table.dummy(|_| ()));
    let item = Some(table.gain(hero, "Mace", None));
    table.roll(
        Disarm { strike: strike(dummy, hero, "1"), item, two_handed: false },
        &[Total(15), Total(5)],
    );
    let is_armed = |table: &Table| attack_names(table, hero).contains(&"Mace".into());
    let (mut won, mut shelved) = (table.clone(), table.clone());
    won.end();
    shelved.play(SaveForLater { name: "Later".into() });
    table.play(EndFight { conclusion: Conclusion::Withdrew, xp: 0 });
    assert_eq!([&won, &shelved, &table].map(is_armed), [true, true, false]);
    assert_eq!(table.report, ["Hero 1 leaves their Mace behind."]);
    table.play(NextTable { keeps_characters: true });
    assert!(is_armed(&table));
}
