//! Players who keep their own sheets: the app tracks only what it keeps.

use crate::arena::{BOTH, NextTurn, strike};
use crate::table::*;
use houserules::campaign::Stage;
use houserules::campaign::fight::Foes;
use houserules::engine::{Answers, Halt, Play, apply};
use houserules::game::damage::read_damage;
use houserules::rules::combat::area::{Area, Share};
use houserules::rules::combat::initiative::Begin;
use houserules::rules::combat::pacing;
use houserules::rules::combat::prepared::QuickFight;
use houserules::rules::party::advancement::AwardXp;
use houserules::rules::party::keepers::{
    Announce, Introduction, KeepHere, LeaveWithPlayer, News, SeatPlayers,
};
use houserules::rules::party::prep::NextTable;
use houserules::rules::rest::care::Resting;
use houserules::rules::rest::taking::TakeRest;

impl Table {
    pub fn named(&mut self, typed: &str) -> CreatureId {
        self.play(SeatPlayers { players: Introduction::read_all(typed, None).unwrap() });
        self.world.characters.last().unwrap().id
    }

    fn shows(&self, who: CreatureId) -> Vec<String> {
        self.world.badges(self.of(who)).into_iter().map(|it| it.1).collect()
    }
}

#[test]
fn names_are_read_as_people_type_them() {
    let read = |typed| {
        let all = Introduction::read_all(typed, None)?.into_iter();
        Ok::<_, String>(
            Vec::from_iter(all.map(|it| format!("{}/{}", it.name, it.armor_class.unwrap_or(0))))
                .join(" "),
        )
    };
    assert_eq!(
        read(" Ana 16,Bo (AC 12) , Cy ac9 and Di Vane (18);").unwrap(),
        "Ana/16 Bo/12 Cy/9 Di Vane/18"
    );
    assert_eq!(read("Player 2, Ace, 16").unwrap(), "Player 2/0 Ace/0 16/0");
    assert_eq!(read("Ana, ANA 14").unwrap_err(), "has ANA twice");
}

#[test]
fn a_quick_fight_chooses_the_rules_and_seats_each_name_once() {
    let mut table = Table::under(Preset::Everything);
    table.world.stage = Stage::Undecided;
    let fight = |table: &Table| QuickFight {
        rules: Some(Preset::Standard2014).filter(|_| table.world.stage == Stage::Undecided),
        players: Introduction::read_all("Ana, Bo 14", None).unwrap(),
        foes: vec![Foes::new(
            crate::arena::of_edition(crate::arena::Edition::Of2014, "Orc"),
            3,
            true,
        )],
    };
    table.play(fight(&table));
    assert_eq!(table.order(), ["Ana", "Bo", "Orc ×3"]);
    assert!(
        table.world.rulebook.is_just(Preset::Standard2014) && table.world.stage == Stage::Playing
    );
    assert!(pacing::budget(&table.world).is_none(), "nobody has given a level");
    table.roll(fight(&table), &[Answer::Option(1)]);
    assert_eq!(
        (table.order().len(), table.world.characters.len(), table.fight().monsters.len()),
        (3, 2, 3)
    );
}

#[test]
fn damage_is_told_and_never_drops_them() {
    let mut table = Table::under(Preset::HardRoads);
    let ana = table.named("Ana 16");
    let ogre = table.dummy(|_| ());
    table.begin();
    // More than any stand-in for her maximum, and so no massive blow or outright death either.
    table.roll(strike(ogre, ana, "500 bludgeoning"), &[Total(16)]);
    assert_eq!(table.asked, ["DC 16"]);
    assert_eq!(table.report, ["Ana takes 500 bludgeoning damage."]);
    assert_eq!(table.shows(ana), [""; 0]);
}

#[test]
fn without_an_ac_the_dm_is_asked_whether_it_hits() {
    let mut table = Table::under(Preset::Standard2024);
    let (bo, ogre) = (table.named("Bo"), table.dummy(|_| ()));
    table.roll(strike(ogre, bo, "7"), &[Total(12), Answer::Option(1)]);
    assert_eq!((&*table.asked[1], &*table.title), ("12 to hit. Does it?", "Dummy misses Bo"));
}

#[test]
fn one_tap_drops_them_and_sets_off_the_house_rules() {
    let mut table = hard_roads();
    let ana = table.named("Ana");
    let says = |news| Announce { who: ana, news };
    table.play(says(News::Drops));
    assert!(
        table.has_said("3 failures would kill") && !table.has_said("HP)"),
        "{:?}",
        table.report
    );
    assert_eq!(table.refusal(says(News::Drops)), "They are down already.");
    table.play(says(News::IsHit { critical: true }));
    assert_eq!(table.of(ana).health.death_failures, 2);
    table.play(says(News::GetsUp));
    assert_eq!((table.shows(ana), table.of(ana).health.death_failures), (vec!["Prone".into()], 0));
    table.play(says(News::Drops));
    assert!(table.has_said("2 failures would kill"), "a second drop is deadlier at this table");
}

#[test]
fn their_rolls_are_asked_for_even_where_the_app_rolls() {
    let mut table = Table::under(Preset::Standard2014);
    let (ana, wolf) = (table.named("Ana 10"), table.conjure("Wolf"));
    table.begin();
    table.world.real_dice = vec![Roller::Monsters];
    table.roll(table.swing(wolf, "Bite", ana), &[Total(15), Total(7), Passed(false)]);
    assert_eq!(table.asked[2], "DC 11");
    assert!(table.has(ana, Condition::Prone));

    let mut answers = Answers::new(1);
    answers.roll_the_rest();
    let trip = Area {
        save: Some((Ability::Dexterity, 12)),
        targets: vec![(ana, Share::Save)],
        ..Area::default()
    };
    assert!(matches!(apply(&table.world, &trip, &mut answers), Err(Halt::Question(_))));
}

#[test]
fn a_save_for_half_is_left_to_the_players() {
    let mut table = Table::under(Preset::Standard2024);
    let (ana, bo, kept) = (table.named("Ana"), table.named("Bo"), table.victim());
    let flames = Area {
        damage: read_damage("4d6 fire").unwrap(),
        save: Some((Ability::Dexterity, 14)),
        saved: Share::Half,
        targets: [ana, bo, kept].map(|it| (it, Share::Save)).into(),
        ..Area::default()
    };
    table.roll(flames, &[Total(15), Passed(true)]);
    assert_eq!(
        table.report[0],
        "Ana and Bo: DC 14 Dexterity save. 15 fire damage, or 7 on a success."
    );
    assert_eq!(table.of(kept).hp, 793);
    assert!(!table.recap.contains("14"), "{}", table.recap);
}

#[test]
fn a_spell_that_goes_by_their_hp_asks() {
    let mut table = Table::under(Preset::Standard2014);
    let (ana, lich) = (table.named("Ana"), table.dummy(|_| ()));
    table.roll(table.casting(lich, "sleep", 1, &[ana]), &[YES, Total(22), NO]);
    assert_eq!(table.asked[2], "Sleep has 22 HP of its pool left. Does that cover Ana?");
    table.trace(&table.casting(lich, "power-word-kill", 9, &[ana]), "");
    assert!(
        !table.of(ana).dead && table.asked.iter().any(|it| it.contains("works on Ana only if"))
    );
    table.trace(&table.casting(lich, "power-word-kill", 9, &[ana]), "Yes");
    assert!(table.of(ana).dead);
}

#[test]
fn an_empty_initiative_box_is_rolled_and_death_saves_are_theirs() {
    let mut table = Table::under(Preset::Standard2024);
    let (ana, ogre) = (table.named("Ana"), table.dummy(|_| ()));
    table.world.real_dice.clear();
    table.play(Begin { counts: vec![(ogre, 30)], surprised: Vec::new() });
    assert!(table.has_noted("Ana: initiative, without their bonus"));
    table.play(Announce { who: ana, news: News::Drops });
    table.roll(NextTurn, &[Passed(true)]);
    assert_eq!(table.of(ana).health.death_successes, 1);
}

#[test]
fn a_change_of_keeper_loses_nothing_and_offers_no_feature_meanwhile() {
    for preset in BOTH {
        let mut table = Table::under(preset);
        let rogue = table.ready(houserules::game::ClassKind::Rogue, 5, &[]);
        table.play(hit(rogue, 30));
        let before = table.of(rogue).clone();
        let said = Introduction {
            name: before.name().into(),
            armor_class: Some(before.profile.armor_class),
            level: Some(5),
        };
        table.play(LeaveWithPlayer { who: rogue, said: said.clone() });
        let mut fight = table.clone();
        let ogre = fight.dummy(|_| ());
        fight.roll(strike(ogre, rogue, "9"), &[Total(25)]);
        fight.play(TakeRest { length: RestLength::Short, party: vec![Resting::plainly(rogue)] });
        fight.play(AwardXp { total: 90_000 });
        assert!(!fight.has_said("earned a level"));
        fight.play(NextTable { keeps_characters: true });
        assert!(!fight.of(rogue).is_tracked());

        table.play(KeepHere { who: rogue, said, max_hp: before.profile.max_hp, hp: before.hp });
        assert_eq!(*table.of(rogue), before);
    }
}

#[test]
fn someone_who_is_paralyzed_is_offered_no_dexterity_save() {
    let mut table = Table::under(Preset::Standard2014);
    let ana = table.named("Ana");
    table.play(Do(|play: &mut Play| {
        houserules::engine::conditions::set(play, ana, Condition::Paralyzed, true).map(drop)
    }));
    let (save, targets) = (Some((Ability::Dexterity, 14)), vec![(ana, Share::Save)]);
    table.play(Area { damage: flat(18), save, saved: Share::Half, targets, ..Area::default() });
    assert_eq!(table.title, "18 damage to Ana");
}
