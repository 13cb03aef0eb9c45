use crate::arena::*;
use crate::table::*;
use houserules::campaign::monster::Feature;
use houserules::engine::durations::Until;
use houserules::game::DamageType::*;
use houserules::game::damage::read_damage;
use houserules::rules::combat::area::{Area, HealSeveral, Share};
use houserules::rules::combat::features::{self, Resolve, Verdict};
use houserules::rules::combat::lore::{self, RecallLore};
use houserules::rules::combat::monsters::{AddMonsters, EditMonster, UseAreaAction};
use houserules::rules::combat::own_monsters::KeepMonster;
use houserules::rules::combat::pacing::{Conclusion, EndFight};
use houserules::rules::combat::setup::LeaveFight;
use houserules::rules::health::afflictions::Afflict;
use houserules::rules::party::advancement::UseCounter;
use houserules::rules::party::roster::SetState;

fn sample(name: &str) -> Feature {
    features::samples().into_iter().find(|sample| sample.name == name).unwrap()
}

fn with(feature: Feature) -> impl FnOnce(&mut Character) {
    |creature| creature.monster.as_mut().unwrap().features.push(feature)
}

#[test]
fn a_standard_monster_keeps_its_numbers() {
    let mut table = Table::under(Preset::Standard2024);
    let dragon = table.summon("Adult Black Dragon");
    let profile = &table.of(dragon).profile;
    assert_eq!((profile.armor_class, profile.max_hp, profile.level()), (19, 195, 17));
    assert_eq!(profile.immunities, [Acid]);
    assert_eq!(table.d20(dragon, Test::Initiative), "d20 +12");
}

#[test]
fn a_monster_dies_at_0_hp_without_exhaustion_or_injury() {
    let mut table = Table::under(Preset::Broken);
    let wolf = table.summon("Wolf");
    table.play(hit(wolf, 11));
    assert!(table.of(wolf).dead);
    assert_eq!((table.of(wolf).exhaustion, table.injuries(wolf).len()), (0, 0));
}

#[test]
fn rolled_hp_are_the_hit_dice_plus_constitution_for_each() {
    let mut table = Table::under(Preset::Standard2024);
    table.roll(AddMonsters { rolls_hp: true, ..several(standard("Ogre"), 1) }, &[Total(30)]);
    assert_eq!((table.asked[0].as_str(), table.fight().monsters[0].hp), ("8d10", 54));
    assert_eq!(
        table.refusal(several(standard("Rat"), 200)),
        "A fight takes from 1 to 200 monsters."
    );
}

#[test]
fn a_breath_recharges_on_5_and_legendary_actions_return_every_turn() {
    let mut table = Table::under(Preset::Standard2024);
    let who = table.summon("Adult Red Dragon");
    table.begin();
    for name in ["Fire Breath", "Legendary Resistance", "Legendary actions"] {
        table.play(UseCounter { who, counter: CounterId::of(name), by: 1 });
    }
    let used = |table: &Table| table.of(who).counters.iter().map(|it| it.used).collect::<Vec<_>>();
    table.roll(NextTurn, &[Total(4)]);
    assert_eq!(used(&table), [1, 1, 0, 0, 0, 0]);
    table.roll(NextTurn, &[Total(5)]);
    assert_eq!(used(&table), [1, 0, 0, 0, 0, 0]);
}

#[test]
fn a_condition_immunity_holds() {
    let mut table = Table::under(Preset::Standard2024);
    let who = vec![table.summon("Skeleton")];
    let poison = Afflict {
        who,
        conditions: vec![Condition::Poisoned.into()],
        until: Until::Removed,
        save: None,
    };
    assert_eq!(table.refusal(poison), "Skeleton cannot be poisoned.");
}

#[test]
fn an_edit_reaches_the_whole_kind_and_keeps_names_and_wounds() {
    let mut table = Table::under(Preset::Standard2024);
    table.play(several(standard("Wolf"), 2));
    let mut edited = table.fight().monsters[0].clone();
    table.play(hit(table.fight().monsters[1].id, 4));
    edited.profile.max_hp = 20;
    table.play(EditMonster { edited: edited.clone(), whole_kind: true });
    let second = &table.fight().monsters[1];
    assert_eq!((second.name(), second.hp), ("Wolf 2", 16));
    table.play(KeepMonster { monster: edited });
    assert_eq!((table.world.own_monsters[0].name(), table.world.own_monsters[0].hp), ("Wolf", 20));
}

#[test]
fn one_roll_of_area_damage_is_taken_in_full_by_half_or_not_at_all() {
    let mut table = Table::under(Preset::Standard2024);
    let ids = [(); 5].map(|()| table.dummy(|_| ()));
    let resistant = table.dummy(|it| it.profile.resistances.push(Fire));
    let shares = [Share::Save, Share::Save, Share::Full, Share::Half, Share::Nothing];
    let targets = ids.into_iter().zip(shares).chain([(resistant, Share::Half)]).collect();
    let damage = read_damage("8d6 fire").unwrap();
    let fireball = Area {
        affliction: None,
        damage,
        save: Some((Ability::Dexterity, 15)),
        saved: Share::Half,
        is_magical: false,
        targets,
    };
    table.roll(fireball, &[Total(27), Total(14), Total(15)]);
    assert_eq!(table.asked, ["8d6", "DC 15", "DC 15"]);
    table.play(HealSeveral {
        amount: read_damage("3").unwrap(),
        targets: vec![(ids[0], Share::Full), (ids[4], Share::Full)],
    });
    let hp: Vec<i32> = table.fight().monsters.iter().map(|monster| monster.hp).collect();
    assert_eq!(hp, [76, 87, 73, 87, 100, 94]);
}

#[test]
fn a_first_bloodied_trait_goes_off_at_half_and_only_once() {
    let mut table = Table::under(Preset::Consequences);
    let hero = table.anyone();
    let beast = table.dummy(with(sample("Shed plates")));
    table.play(hit(beast, 49));
    assert!(table.fight().prompts.is_empty());
    table.play(hit(beast, 1));
    let area = Area {
        affliction: None,
        damage: read_damage("4").unwrap(),
        save: None,
        saved: Share::Half,
        is_magical: false,
        targets: vec![(hero, Share::Full)],
    };
    table.play(Resolve { prompt: table.fight().prompts[0].id, verdict: Verdict::Strike(area) });
    assert_eq!(table.of(hero).hp, 6);
    table.play(heal(beast, 50));
    table.play(hit(beast, 60));
    assert!(table.fight().prompts.is_empty());
}

#[test]
fn a_while_bloodied_trait_lasts_as_long_as_the_state() {
    let mut table = Table::under(Preset::Consequences);
    let attack = strike(table.dummy(with(sample("Cornered"))), table.dummy(|_| ()), "1");
    table.play(hit(attack.attacker, 50));
    assert_eq!(table.to_hit(&attack), "d20 +5, advantage");
    table.play(heal(attack.attacker, 1));
    assert_eq!(table.to_hit(&attack), "d20 +5");
}

#[test]
fn a_lycanthrope_bites_harder_into_the_bloodied() {
    let mut table = Table::under(Preset::Consequences);
    let bite = strike(table.summon("Werewolf"), table.dummy(|_| ()), "50");
    table.roll(bite.clone(), &[Passed(true)]);
    table.roll(strike(bite.attacker, bite.target, "10"), &[Passed(true), Total(6)]);
    assert_eq!(table.of(bite.target).hp, 34);
    assert!(table.has_said("Scent of blood adds 1d6"));
}

#[test]
fn death_throes_wait_for_the_dm_unless_suppressed_or_out_of_the_rulebook() {
    for (preset, suppressed, prompts) in [
        (Preset::Consequences, false, 1),
        (Preset::Consequences, true, 0),
        (Preset::Broken, false, 0),
    ] {
        let mut table = Table::under(preset);
        let monster = table.dummy(with(Feature { suppressed, ..sample("Spore cloud") }));
        table.play(hit(monster, 100));
        assert_eq!(table.fight().prompts.len(), prompts);
    }
}

#[test]
fn lore_goes_by_type_and_shows_only_what_the_roll_earned() {
    let skills = ["Aboleth", "Ogre", "Wolf", "Mummy"]
        .map(|name| lore::skill(&standard(name).monster.unwrap()));
    assert_eq!(skills, [Skill::Arcana, Skill::History, Skill::Nature, Skill::Religion]);
    let card = |total, adjustment| {
        let mut table = Table::under(Preset::Consequences);
        let (who, monster) = (table.anyone(), table.summon("Skeleton"));
        table.roll(RecallLore { who, monster, adjustment }, &[Total(total)]);
        let twin = table.summon("Skeleton");
        assert!(table.refusal(RecallLore { who, monster: twin, adjustment }).contains("already"));
        let traits = table.of(monster).monster.as_ref().unwrap();
        let card = lore::card(
            &table.world,
            table.of(monster),
            traits,
            lore::known(table.of(who), traits).unwrap(),
        );
        card.into_iter().map(|(_, answer)| answer).collect::<Vec<_>>()
    };
    assert!(card(4, 0).is_empty());
    assert_eq!(card(19, 0), ["2", "darkvision", "Shortsword, Shortbow"]);
    assert_eq!(card(19, 5), ["2", "darkvision"]);
    assert_eq!(card(29, 0)[3..], ["immune to poison and poisoned", "bludgeoning"]);
    assert!(card(30, 0).contains(&"AC 14, 13 HP at most".to_string()));
}

#[test]
fn legendary_resistance_is_offered_on_a_failed_save_and_a_zombie_may_stay_up() {
    let mut table = Table::under(Preset::Standard2024);
    let (dragon, zombie) = (table.summon("Adult Red Dragon"), table.summon("Zombie"));
    let targets = vec![(dragon, Share::Save), (zombie, Share::Full)];
    let blast = Area {
        affliction: None,
        damage: read_damage("20 cold").unwrap(),
        save: Some((Ability::Dexterity, 15)),
        saved: Share::Half,
        is_magical: false,
        targets,
    };
    table.roll(blast, &[Passed(false), YES, Passed(true)]);
    assert_eq!((table.of(dragon).hp, table.of(dragon).counters[0].used), (246, 1));
    assert_eq!((table.asked[2].as_str(), table.of(zombie).hp), ("DC 25", 1));
}

#[test]
fn death_throes_outlast_the_corpse_but_not_a_revival() {
    let mut table = Table::under(Preset::Consequences);
    let who = table.dummy(with(sample("Spore cloud")));
    table.play(hit(who, 100));
    let mut revived = table.clone();
    revived.play(SetState { who, hp: 5, temporary_hp: 0, exhaustion: 0, xp: 0, dead: false });
    assert!(revived.fight().prompts.is_empty());
    table.play(LeaveFight { who });
    let end = EndFight { conclusion: Conclusion::Fought, xp: 0 };
    assert_eq!(table.obstacle(end), "“Dummy: Spore cloud” has not been settled.");
    table.play(Resolve { prompt: table.fight().prompts[0].id, verdict: Verdict::Narrate });
    assert_eq!(table.title, "Dummy: Spore cloud");
}

#[test]
fn a_stunned_boss_cannot_act_but_can_resist_an_automatic_failure() {
    let mut table = Table::under(Preset::Standard2024);
    let who = table.summon("Adult Red Dragon");
    table.play(Afflict {
        who: vec![who],
        conditions: vec![Condition::Stunned.into()],
        until: Until::Removed,
        save: None,
    });
    let blast = || Area {
        affliction: None,
        damage: flat(20),
        save: Some((Ability::Dexterity, 15)),
        saved: Share::Half,
        is_magical: false,
        targets: vec![(who, Share::Save)],
    };
    table.roll(blast(), &[YES]);
    assert_eq!(table.of(who).hp, 256 - 10);
    let breath = UseAreaAction {
        counter: UseCounter { who, counter: CounterId::of("Fire Breath"), by: 1 },
        area: blast(),
    };
    assert_eq!(table.obstacle(breath), "Adult Red Dragon is stunned, and cannot act.");
}

#[test]
fn a_challenge_rating_has_its_xp() {
    let ratings = ["1/8", " ½", "0,25", "2", "10", "24", "30"];
    assert_eq!(ratings.map(monster::xp_for), [25, 100, 50, 450, 5900, 62_000, 155_000].map(Some));
    assert_eq!(["", "31", "boss"].map(monster::xp_for), [None; 3]);
}

#[test]
fn a_monster_that_comes_back_bloodied_is_not_bloodied_for_the_first_time_again() {
    let mut table = Table::under(Preset::Consequences);
    let who = table.dummy(with(sample("Call the pack")));
    table.play(hit(who, 60));
    table.play(Resolve { prompt: table.fight().prompts[0].id, verdict: Verdict::Narrate });
    table.play(LeaveFight { who });
    table.play(table.back(0));
    table.play(hit(table.fight().monsters[0].id, 1));
    assert!(table.fight().prompts.is_empty());
}
