//! A character's numbers, injuries and story, when both sides changed them.

use super::*;

#[test]
fn changes_on_both_sides_are_settled_field_by_field() {
    let mut dm = hard_roads();
    let who = dm.seat(|it| it.max_hp = 30);
    let mut player = player_of(&mut dm, who);
    dm.play(hit(who, 4));
    dm.gain(who, "Dagger", None);
    player.play(hit(who, 6));
    player.gain(who, "Torch", None);
    let parcel = sent_back(&player, who, 1);
    assert_eq!(rows(&dm, &parcel), ["differs HP: 24 | 26 | 20", "player Torch: 1 | none"]);
    assert_eq!(
        dm.refusal(TakeBack { parcel: parcel.clone(), choices: vec![] }),
        "Settle “HP” first."
    );
    for (side, hp) in [(Side::Mine, 26), (Side::Theirs, 24), (Side::Both, 20)] {
        let mut dm = dm.clone();
        dm.play(settled(parcel.clone(), side));
        assert_eq!((dm.of(who).hp, counted(&dm, who)), (hp, vec!["Dagger".into(), "Torch".into()]));
    }
}

#[test]
fn damage_from_both_sides_stops_at_0_hp() {
    let mut dm = Table::under(Preset::Standard2014);
    let who = dm.seat(|it| it.max_hp = 28);
    let mut player = player_of(&mut dm, who);
    dm.play(hit(who, 5));
    player.play(hit(who, 28));
    dm.play(settled(sent_back(&player, who, 1), Side::Both));
    assert_eq!(dm.of(who).hp, 0);
}

#[test]
fn the_same_change_on_both_sides_can_be_counted_twice() {
    let play = |table: &mut Table, who| {
        table.play(hit(who, 5));
        table.play(Stress { who, stressor: Stressor::Grief });
        table.play(ChangeRenown { who: vec![who], faction: GUILD, by: 2 });
        table.play(SetCondition { who, condition: Condition::Prone, present: true });
    };
    let found = |table: &mut Table, who| {
        table.play(guild("Guild", &[]));
        table.play(ChangeRenown { who: vec![who], faction: GUILD, by: 1 });
    };
    let (dm, who) = after(found, play, play);
    let (hero, guild) = (dm.of(who), renown::with(&dm.world.records[0]));
    assert_eq!(
        (hero.hp, STRESS.of(hero), guild.of(hero), hero.conditions()),
        (20, 2, 5, vec![Condition::Prone])
    );
}

#[test]
fn healing_a_spent_hit_die_a_level_and_two_scores_are_all_kept() {
    let (dm, who) = after(
        |table, who| table.play(hit(who, 5)),
        |table, who| {
            table.play(heal(who, 5));
            edit(table, who, |it| (it.classes[0].dice_spent, it.scores[0]) = (1, 12));
        },
        |table, who| {
            table.play(LevelUp {
                who,
                class: "Adventurer".into(),
                rolls_hp: false,
                ..Default::default()
            });
            edit(table, who, |it| it.scores[1] = 14);
        },
    );
    let Character { hp, profile, .. } = dm.of(who);
    assert_eq!((*hp, profile.max_hp, &profile.scores[..2]), (35, 35, &[12, 14][..]));
    assert_eq!((profile.level(), profile.classes[0].dice_spent), (2, 1));
}

#[test]
fn a_level_that_both_entered_is_gained_once() {
    let level = |table: &mut Table, who| {
        table.play(LevelUp {
            who,
            class: "Adventurer".into(),
            rolls_hp: false,
            ..Default::default()
        })
    };
    let (dm, who) = after(|_, _| (), level, level);
    assert_eq!((dm.of(who).profile.level(), dm.of(who).hp, dm.max_hp(who)), (2, 35, 35));
}

#[test]
fn the_result_goes_through_the_rules() {
    let blow = |table: &mut Table, who| table.play(hit(who, 20));
    let (dm, who) = after(|_, _| (), blow, blow);
    assert!(dying::is_dying(&dm.world, dm.of(who)) && dying::SAVE.is_set(&dm.world, who));
    assert!(
        dm.has_said("is unconscious and dying") && dm.of(who).conditions() == [Condition::Prone]
    );

    let (dm, who) =
        after(blow, |table, who| table.play(hit(who, 99)), |table, who| table.play(heal(who, 15)));
    assert_eq!((dm.of(who).dead, dm.of(who).hp), (true, 0));

    let wear = |name| {
        move |table: &mut Table, who| {
            table.gain(who, name, None);
            handle(table, who, name, Handling::Wear);
        }
    };
    let (dm, who) = after(|_, _| (), wear("Chain Mail"), wear("Leather Armor"));
    let worn: Vec<_> =
        dm.of(who).inventory.items.iter().filter(|it| it.worn).map(|it| &it.name).collect();
    assert_eq!(worn, ["Chain Mail"]);
}

#[test]
fn two_injuries_suffered_apart_both_run_their_course() {
    let write = |name: &'static str, days| {
        move |table: &mut Table, who| {
            table.play(Doctor {
                who,
                treatment: Doctoring::Write {
                    name: name.into(),
                    note: String::new(),
                    days: Some(days),
                },
            })
        }
    };
    let (mut dm, who) = after(|_, _| (), write("Fever", 2), write("Gout", 4));
    dm.play(skip(Seconds::DAY * 3));
    assert_eq!(dm.injuries(who), ["Gout"]);
    dm.play(skip(Seconds::DAY));
    assert!(dm.injuries(who).is_empty());
}

#[test]
fn an_injury_that_the_dm_turns_down_takes_its_timers_along() {
    let mut dm = Table::under(Preset::Broken);
    let who = dm.anyone();
    let mut player = player_of(&mut dm, who);
    player.roll(
        Doctor {
            who,
            treatment: Doctoring::Impose(injury_tables::kind("critical-fouled-wound").unwrap()),
        },
        &[Total(9)],
    );
    let parcel = sent_back(&player, who, 1);
    for (command, timers) in
        [(turned_down(&dm, parcel.clone()), 0), (TakeBack { parcel, choices: vec![] }, 2)]
    {
        let mut dm = dm.clone();
        dm.play(command);
        assert_eq!(dm.world.timers.iter().filter(|it| it.about != PartId::NONE).count(), timers);
    }
}

#[test]
fn an_alignment_that_the_player_declared_starts_in_the_middle_of_its_band() {
    let (dm, who) = after(
        |_, _| (),
        |_, _| (),
        |table, who| table.play(Declare { who, order: Order::Lawful, morality: Morality::Good }),
    );
    assert_eq!(dm.marker(who), 13);
}

#[test]
fn differences_are_put_in_the_tables_own_words() {
    let mut dm = hard_roads();
    let who = dm.anyone();
    ["Backpack", "Dagger"].into_iter().for_each(|name| _ = dm.gain(who, name, None));
    let mut player = player_of(&mut dm, who);
    let pack = player.item(who, "Backpack");
    handle(&mut player, who, "Dagger", Handling::Move(1, Some(pack)));
    edit(&mut player, who, |it| it.scores[2] = 12);
    player.play(houserules::rules::gear::handling::SetUnlisted { who, weight: lb(3) });
    player.play(Learn { who, spell: "cure-wounds".into(), knows: true });
    player.play(SetGoal { who, text: "Go home".into(), long_term: true });
    assert_eq!(
        rows(&dm, &sent_back(&player, who, 1)),
        [
            "player Unlisted gear: 3 lb | 0 lb",
            "player Constitution: 12 | 10",
            "player Cure Wounds (spell): added | not added",
            "player Go home (goal): added | not added",
            "player Dagger: in Backpack | carried"
        ]
    );
}
