use crate::arena::*;
use crate::table::*;
use houserules::campaign::character::Class;
use houserules::campaign::inventory::{Item, ItemKind};
use houserules::campaign::magic::{Boon, Scroll, Slot};
use houserules::engine::stats;
use houserules::rules::combat::lore::RecallLore;
use houserules::rules::gear::handling::{AddItem, Handle, Handling};
use houserules::rules::gear::healers_kit;
use houserules::rules::health::concentration::{Concentrate, is_concentrating};
use houserules::rules::health::exhaustion::ChangeExhaustion;
use houserules::rules::magic::attunement::{Attunement, Bond};
use houserules::rules::magic::boons::UseBoon;
use houserules::rules::magic::casting::{Casting, SetTraining};
use houserules::rules::magic::overcharging::Overcharge;
use houserules::rules::magic::rites::PerformRites;
use houserules::rules::magic::scrolls::{self, ReadScroll, Reading};
use houserules::rules::magic::spells;
use houserules::rules::party::advancement::LevelUp;
use houserules::rules::party::prep::NextTable;
use houserules::rules::rest::healing::UseHitDieFeature;

fn devout(class: &str) -> (Table, CreatureId) {
    let mut table = Table::under(Preset::Rites);
    let who = table
        .seat(|it| (it.classes, it.skills) = (vec![Class::new(class, 1)], vec![Skill::Religion]));
    table.gain(who, "Holy Water", None);
    table.gain(who, "Amulet", None);
    (table, who)
}

fn pray(who: CreatureId) -> PerformRites {
    PerformRites { who, ..PerformRites::default() }
}

/// A cleric with this boon, and the number of the item that came last.
fn blessed(boon: Boon) -> (Table, CreatureId, ItemId) {
    let (mut table, who) = devout("Cleric");
    table.roll(PerformRites { boon, ..pray(who) }, &[Total(15)]);
    let gift = table.of(who).inventory.items.last().unwrap().id;
    (table, who, gift)
}

#[test]
fn rites_name_what_is_lacking_and_the_dm_may_overrule() {
    let mut table = Table::under(Preset::Rites);
    let who = table.anyone();
    assert_eq!(
        table.obstacle(pray(who)),
        "Hero 1 lacks proficiency in Religion, Holy Water and a holy symbol."
    );
    table.roll(pray(who), &[YES, Total(15)]);
    assert!(table.of(who).story.inspired);
    assert_eq!(table.world.now.since(Time::FIRST_MORNING), Seconds::HOUR);
}

#[test]
fn a_total_of_5_curses_until_a_long_rest_and_the_next_day_is_harder() {
    let (mut table, who) = devout("Fighter");
    let wisdom = Test::Save(Ability::Wisdom);
    let mut spared = table.clone();
    spared.roll(pray(who), &[Total(6)]);
    assert_eq!(spared.d20(who, wisdom.clone()), "d20 +0");
    table.roll(pray(who), &[Total(5)]);
    assert_eq!(table.d20(who, wisdom.clone()), "d20 +0, disadvantage");
    assert!(table.obstacle(pray(who)).contains("a long rest"));
    table.play(skip(Seconds::DAY));
    assert_eq!(table.d20(who, wisdom), "d20 +0");
    let note = |rite: PerformRites| rite.terms(&table.world, table.of(who)).note;
    assert_eq!(note(pray(who)), "Religion d20 +2, disadvantage");
    assert_eq!(note(PerformRites { lavish: true, ..pray(who) }), "Religion d20 +2");
}

#[test]
fn a_blessed_paladin_deals_1_more_to_the_undead_until_a_long_rest() {
    let (mut table, who) = devout("Paladin");
    table.roll(pray(who), &[Total(15)]);
    let (mummy, ogre) = (table.summon("Mummy"), table.summon("Ogre"));
    table.roll(strike(who, mummy, "5"), &[Passed(true)]);
    table.roll(strike(who, ogre, "5"), &[Passed(true)]);
    table.play(skip(Seconds::DAY));
    table.roll(strike(who, mummy, "5"), &[Passed(true)]);
    assert_eq!((table.of(mummy).hp, table.of(ogre).hp), (58 - 11, 68 - 5));
}

#[test]
fn the_lasting_boons_take_effect_and_fade_with_a_long_rest() {
    let state = |table: &Table, who| {
        let cleric = table.of(who);
        let has_magic_weapon = cleric.inventory.items.iter().any(|item| item.weapon.magical);
        (
            stats::armor_class(&table.world, cleric),
            cleric.temporary_hp,
            healers_kit::party_uses(&table.world),
            has_magic_weapon,
            !cleric.magic.question.is_empty(),
        )
    };
    let cases = [
        (Boon::Creation, (12, 0, 0, false, false)),
        (Boon::Life, (10, 5, 0, false, false)),
        (Boon::Nature, (10, 0, 5, false, false)),
        (Boon::War, (10, 0, 0, true, false)),
        (Boon::Knowledge, (10, 0, 0, false, true)),
    ];
    for (boon, expected) in cases {
        let (mut table, who, _) = blessed(boon);
        assert_eq!(state(&table, who), expected, "{boon:?}");
        table.play(skip(Seconds::DAY));
        assert_eq!(state(&table, who), (10, 0, 0, false, false), "{boon:?}");
    }
}

#[test]
fn herbs_heal_5_water_lifts_exhaustion_and_the_mask_lasts_an_hour() {
    let used = |boon| {
        let (mut table, who, gift) = blessed(boon);
        table.play(hit(who, 8));
        table.play(ChangeExhaustion { who, by: 2 });
        table.play(UseBoon { who, gift, targets: vec![who] });
        assert_eq!(table.gear(who), ["Holy Water", "Amulet"]);
        let masked = table.of(who).statuses.len();
        table.play(skip(Seconds::HOUR));
        assert!(table.of(who).statuses.is_empty());
        (table.of(who).hp, table.of(who).exhaustion, masked)
    };
    assert_eq!(
        [Boon::Nature, Boon::Tempest, Boon::Trickery].map(used),
        [(7, 2, 0), (2, 1, 0), (2, 2, 1)]
    );
}

#[test]
fn the_orb_blinds_on_dc_10_and_the_bone_withers_and_stuns_on_dc_9() {
    let (mut table, who, gift) = blessed(Boon::Light);
    let targets = vec![table.dummy(|_| ()), table.dummy(|_| ())];
    table.roll(UseBoon { who, gift, targets: targets.clone() }, &[Total(9), Total(10)]);
    assert_eq!([targets[0], targets[1]].map(|it| table.has(it, Condition::Blinded)), [true, false]);
    for (save, hp, is_stunned) in [(8, 89, true), (9, 95, false)] {
        let (mut table, who, gift) = blessed(Boon::Death);
        let dummy = table.dummy(|_| ());
        table.roll(UseBoon { who, gift, targets: vec![dummy] }, &[Total(11), Total(save)]);
        assert_eq!(
            (table.asked[0].as_str(), table.of(dummy).hp, table.has(dummy, Condition::Stunned)),
            ("2d8", hp, is_stunned)
        );
    }
}

#[test]
fn overcharged_levels_add_up_in_the_focus_until_it_melts_down() {
    let mut table = Table::under(Preset::Rites);
    let who = table.anyone();
    let mut wand = Item { kind: ItemKind::Focus, ..Item::new("Wand", 1, Weight::ZERO) };
    (wand.magic.quality, wand.magic.resists_meltdown) = (1, true);
    table.play(AddItem { who, item: wand });
    let force = |slot, level| Overcharge {
        spell: None,
        casting: Casting { who, class: None, slot },
        focus: first_item(who),
        level,
        ability: Ability::Intelligence,
    };
    table.roll(force(0, 3), &[Total(5), Passed(true)]);
    assert_eq!(table.asked, ["1d10", "DC 7"]);
    table.play(skip(Seconds::DAY));
    table.roll(force(2, 4), &[Total(5), Passed(false)]);
    assert_eq!((table.asked[1].as_str(), table.gear(who)), ("DC 9", vec!["Wand"]));
    table.roll(force(0, 1), &[Total(5), Passed(false), Total(16)]);
    assert_eq!(
        (table.asked[1].as_str(), table.gear(who).len(), table.of(who).exhaustion),
        ("DC 10", 0, 1)
    );
}

fn first_item(owner: CreatureId) -> ItemId {
    inventory::Inventory::first_id(owner.number()).following()
}

fn reader(preset: Preset, deciphered: bool) -> (Table, CreatureId) {
    let mut table = Table::under(preset);
    let who = table.seat(|it| it.classes = vec![Class::new("Wizard", 1)]);
    table.play(AddItem {
        who,
        item: scrolls::item(Scroll {
            spell: "Fly".into(),
            level: 3,
            deciphered,
            ..Scroll::default()
        }),
    });
    (table, who)
}

fn read(who: CreatureId, reading: Reading) -> ReadScroll {
    ReadScroll {
        targets: vec![],
        option: 0,
        who,
        scroll: first_item(who),
        reading,
        ability: Ability::Intelligence,
    }
}

#[test]
fn each_use_of_a_level_3_scroll_has_its_dc() {
    let cases = [
        (Preset::Rites, Reading::Copy, "DC 13"),
        (Preset::Rites, Reading::TooHigh, "DC 11"),
        (Preset::Rites, Reading::OffList, "DC 15"),
        (Preset::Standard2014, Reading::TooHigh, "DC 13"),
    ];
    for (preset, reading, dc) in cases {
        let (mut table, who) = reader(preset, true);
        table.roll(read(who, reading), &[Passed(true)]);
        assert_eq!((table.asked[0].as_str(), table.gear(who).len()), (dc, 0));
        assert_eq!(table.of(who).magic.copied_spells.len(), usize::from(reading == Reading::Copy));
    }
    let (mut table, who) = reader(Preset::Standard2014, true);
    assert_eq!(
        table.obstacle(read(who, Reading::OffList)),
        "Hero 1 lacks the spell on their list."
    );
}

#[test]
fn a_scroll_keeps_its_secret_until_deciphered_and_a_failed_casting_risks_a_mishap() {
    let (mut table, who) = reader(Preset::Rites, false);
    assert!(table.refusal(read(who, Reading::OwnList)).contains("deciphered"));
    table.roll(read(who, Reading::Decipher), &[Total(12)]);
    assert_eq!(table.gear(who), ["Unread scroll"]);
    assert!(table.obstacle(read(who, Reading::Decipher)).contains("already failed"));
    table.roll(read(who, Reading::Decipher), &[YES, Total(13)]);
    assert_eq!(table.gear(who), ["Scroll of Fly"]);
    table.clone().roll(read(who, Reading::OffList), &[Passed(false), Total(10)]);
    table.roll(read(who, Reading::OffList), &[Passed(false), Total(9), Total(3), Total(6)]);
    assert_eq!((table.gear(who).len(), table.of(who).hp), (0, 4));
}

fn trinket(table: &mut Table, who: CreatureId, name: &str, slot: Slot) -> Attunement {
    let mut item = Item::new(name, 1, Weight::ZERO);
    (item.magic.slot, item.magic.cursed) = (Some(slot), name == "Crown");
    table.play(AddItem { who, item });
    Attunement { who, id: table.item(who, name), bond: Bond::Attune }
}

#[test]
fn four_items_attune_one_to_a_slot_with_two_rings_and_three_under_the_standard_rule() {
    for (preset, expected) in [
        (Preset::Rites, ["", "", "a free ring slot", "", "", "room"]),
        (Preset::Standard2014, ["", "", "", "room", "room", "room"]),
    ] {
        let mut table = Table::under(preset);
        let who = table.anyone();
        for (index, slot) in
            [Slot::Ring, Slot::Ring, Slot::Ring, Slot::Held, Slot::Held, Slot::Belt]
                .into_iter()
                .enumerate()
        {
            let attune = trinket(&mut table, who, &format!("Item {index}"), slot);
            match expected[index] {
                "" => table.play(attune),
                lack => assert!(table.obstacle(attune).contains(lack), "{index}"),
            }
        }
    }
}

#[test]
fn a_cursed_item_takes_dc_22_once_a_day_and_cannot_be_dropped() {
    let mut table = Table::under(Preset::Rites);
    let who = table.anyone();
    let attune = trinket(&mut table, who, "Crown", Slot::Head);
    table.play(attune);
    table.roll(
        Handle { who, item: first_item(who), handling: Handling::Drop(1) },
        &[NO, Natural(20)],
    );
    assert!(table.asked[0].contains("cursed") && !table.of(who).inventory.items[0].dropped);
    assert!(
        table
            .obstacle(Attunement { who, id: first_item(who), bond: Bond::Shed })
            .contains("already")
    );
    table.clone().play(Attunement { who, id: first_item(who), bond: Bond::RemoveCurse });
    table.play(skip(Seconds::DAY));
    table.roll(Attunement { who, id: first_item(who), bond: Bond::Shed }, &[Total(22)]);
    table.play(Handle { who, item: first_item(who), handling: Handling::Drop(1) });
}

#[test]
fn a_fighters_armor_stops_their_wizard_spells_unless_a_subclass_trains_it() {
    let mut table = Table::under(Preset::Broken);
    let who = table.seat(|it| it.classes = vec![Class::new("Fighter", 3), Class::new("Wizard", 2)]);
    let item = table.gain(who, "Leather Armor", None);
    table.play(Handle { who, item, handling: Handling::Wear });
    let cast = |class| Casting { who, class, slot: 1 };
    assert_eq!(
        table.obstacle(cast(Some(ClassId::of("Wizard")))),
        "Hero 1 lacks a wizard's training to cast with Leather Armor."
    );
    table.play(cast(Some(ClassId::of("Fighter"))));
    table.play(cast(None));
    table.play(SetTraining {
        who,
        class: ClassId::of("Wizard"),
        armor: vec![ItemKind::LightArmor],
    });
    table.play(cast(Some(ClassId::of("Wizard"))));
}

fn cast_at(table: &Table, who: CreatureId, target: CreatureId, slot: i32, key: &str) -> Use {
    changed_spell(&table.world, who, target, slot, key, 11)
}

#[test]
fn what_cannot_laugh_saves_with_advantage_and_the_spell_ends_with_the_concentration() {
    for (preset, takes_hold) in [(Preset::Standard2024, 0.5), (Preset::HardRoads, 0.25)] {
        let mut table = Table::under(preset);
        let (who, dummy) = (table.anyone(), table.dummy(|_| ()));
        table.begin();
        let laughter = cast_at(&table, who, dummy, 1, spells::LAUGHTER);
        assert!(
            (laughter.chance(&table.world, table.of(who), table.of(dummy)).unwrap() - takes_hold)
                .abs()
                < 1e-9
        );
        table.roll(laughter, &[Passed(false)]);
        table.turns(1);
        table.roll(NextTurn, &[Passed(false)]);
        assert!(table.of(dummy).is_under(spells::LAUGHTER) && table.has(dummy, Condition::Prone));
        table.play(Concentrate { who, starts: false });
        assert!(!table.of(dummy).is_under(spells::LAUGHTER));
    }
}

#[test]
fn a_curse_lasts_ten_minutes_a_day_or_for_good() {
    let durations = |preset| {
        [3, 4, 5].map(|slot| {
            let mut table = Table::under(preset);
            let (who, victim) = (table.anyone(), table.anyone());
            table.roll(cast_at(&table, who, victim, slot, "bestow-curse"), &[Passed(false)]);
            let ends = table.world.timers.iter().find(|it| it.about != PartId::NONE);
            (ends.map(|it| it.at.since(table.world.now)), is_concentrating(table.of(who)))
        })
    };
    assert_eq!(
        durations(Preset::HardRoads),
        [(Some(Seconds(600)), true), (Some(Seconds::DAY), false), (None, false)]
    );
    assert_eq!(
        durations(Preset::Standard2024),
        [(Some(Seconds(60)), true), (Some(Seconds(600)), true), (Some(Seconds::HOUR * 8), false)]
    );
    let mut table = Table::under(Preset::HardRoads);
    let (who, victim) = (table.anyone(), table.anyone());
    table.roll(cast_at(&table, who, victim, 4, "bestow-curse"), &[Passed(false)]);
    table.play(skip(Seconds::HOUR * 23));
    assert_eq!(table.d20(victim, Test::Skill(Skill::Insight)), "d20 +0, disadvantage");
    table.play(skip(Seconds::HOUR));
    assert_eq!(table.d20(victim, Test::Skill(Skill::Insight)), "d20 +0");
}

#[test]
fn a_second_prayer_says_when_the_first_was() {
    let (mut table, who) = devout("Fighter");
    table.roll(pray(who), &[Total(10)]);
    table.roll(pray(who), &[YES, Total(10)]);
    assert!(table.has_noted("prayed today"));
    table.play(skip(Seconds::DAY));
    table.roll(pray(who), &[Total(10)]);
    assert!(table.has_noted("prayed yesterday"));
}

#[test]
fn a_boon_fades_in_the_stash_too() {
    let (mut table, who, item) = blessed(Boon::War);
    table.play(Handle { who, item, handling: Handling::Stash(1) });
    table.play(skip(Seconds::DAY));
    assert!(table.world.stash.items.is_empty());
}

#[test]
fn the_dm_is_asked_before_the_unconscious_do_anything() {
    let (mut table, who) = reader(Preset::Rites, true);
    let monster = table.dummy(|_| ());
    table.play(hit(who, 10));
    let obstacles = [
        table.obstacle(Casting { who, class: None, slot: 1 }),
        table.obstacle(cast_at(&table, who, monster, 1, spells::LAUGHTER)),
        table.obstacle(read(who, Reading::OwnList)),
        table.obstacle(pray(who)),
        table.obstacle(RecallLore { who, monster, adjustment: 0 }),
        table.obstacle(strike(who, monster, "1")),
        table.obstacle(UseHitDieFeature { who }),
    ];
    assert_eq!(obstacles, ["Hero 1 is unconscious, and cannot act."; 7]);
}

#[test]
fn remove_curse_is_offered_on_parting_and_the_next_bearer_starts_afresh() {
    let mut table = Table::under(Preset::Rites);
    let (who, next) = (table.anyone(), table.anyone());
    let attune = trinket(&mut table, who, "Crown", Slot::Head);
    table.play(attune);
    table.roll(Attunement { who, id: first_item(who), bond: Bond::Shed }, &[Total(21)]);
    let mut reset = table.clone();
    reset.play(NextTable { keeps_characters: true });
    reset.roll(Attunement { who, id: first_item(who), bond: Bond::Shed }, &[Total(22)]);
    table.roll(
        Handle { who, item: first_item(who), handling: Handling::Give(1, next) },
        &[Answer::Option(1)],
    );
    let magic = &table.of(next).inventory.items[0].magic;
    assert_eq!((magic.cursed, magic.attuned, magic.struggled_at), (true, false, None));
}

#[test]
fn only_the_dm_can_tell_unread_scrolls_apart() {
    let (mut table, who) = reader(Preset::Rites, false);
    let secret = |table: &Table| scrolls::secret(&table.world, &table.of(who).inventory.items[0]);
    assert_eq!(secret(&table).as_deref(), Some("DM only: Fly, level 3"));
    table.world.is_player = true;
    assert_eq!(secret(&table), None);
}

#[test]
fn a_new_level_earns_another_try_at_a_scroll() {
    let (mut table, who) = reader(Preset::Rites, false);
    table.roll(read(who, Reading::Decipher), &[Total(12)]);
    table.play(LevelUp { who, class: "Wizard".into(), rolls_hp: false, ..Default::default() });
    table.roll(read(who, Reading::Decipher), &[Total(13)]);
    assert_eq!(table.gear(who), ["Scroll of Fly"]);
}

#[test]
fn nobody_goes_on_concentrating_on_a_monster_that_was_cleared_away() {
    let mut table = Table::under(Preset::Standard2024);
    let (who, monster) = (table.anyone(), table.dummy(|_| ()));
    table.roll(cast_at(&table, who, monster, 3, "bestow-curse"), &[Passed(false)]);
    assert!(is_concentrating(table.of(who)));
    table.end();
    assert!(!is_concentrating(table.of(who)));
}
