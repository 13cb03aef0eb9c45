//! The content agrees with the SRDs where transcriptions of them are known to go wrong.
//! `Table::trace` explains the notation.

use crate::arena::*;
use crate::table::*;
use Edition::{Of2014, Of2024};
use houserules::campaign::health::Counter;
use houserules::game::Movement;
use houserules::game::language::{Activity, Coverage, School, Takes};
use houserules::rules;
use houserules::rules::combat::multiattack::{self, Pick};
use houserules::rules::gear::handling::AddItem;

fn block(edition: Edition, name: &str) -> &'static bestiary::StatBlock {
    stat_blocks(edition).iter().find(|it| it.name == name).unwrap()
}

#[test]
fn plain_numbers() {
    let old = |name| block(Of2014, name);
    let speed = |name, movement: Movement| old(name).speeds[movement as usize].0;
    assert_eq!(speed("Adult Brass Dragon", Movement::Burrow), 30);
    assert_eq!([speed("Crocodile", Movement::Swim), speed("Giant Wasp", Movement::Swim)], [30, 0]);
    assert_eq!([old("Blink Dog").passive, old("Spider").passive], [Some(13), Some(10)]);
    assert_eq!((old("Lizardfolk").ac, &*old("Doppelganger").alignment), (15, "neutral"));
    assert_eq!(
        [old("Gynosphinx").attacks[0].to_hit, old("Purple Worm").attacks[0].to_hit],
        [8, 14]
    );
    assert_eq!(old("Iron Golem").monster().counters[0].recharge, 6);
    for (name, skill, bonus) in [
        ("Black Bear", Skill::Perception, "d20 +3"),
        ("Half-Red Dragon Veteran", Skill::Athletics, "d20 +5"),
        ("Half-Red Dragon Veteran", Skill::Perception, "d20 +2"),
        ("Spy", Skill::SleightOfHand, "d20 +4"),
        ("Swarm of Ravens", Skill::Perception, "d20 +5"),
        ("Werewolf, Wolf Form", Skill::Stealth, "d20 +3"),
    ] {
        let mut table = Table::under(Preset::Standard2014);
        let monster = table.conjure(name);
        assert_eq!(table.d20(monster, Test::Skill(skill)), bonus, "{name}");
    }
    for name in ["Ochre Jelly", "Rug of Smothering", "Shambling Mound", "Shrieker", "Violet Fungus"]
    {
        assert!(old(name).condition_immune.contains(&Condition::Deafened), "{name}");
    }
    assert!(old("Swarm of Spiders").condition_immune.contains(&Condition::Grappled));
}

#[test]
fn every_monster_above_challenge_0_gives_the_xp_of_its_rating() {
    for it in stat_blocks(Of2014).iter().chain(stat_blocks(Of2024)).filter(|it| it.cr != "0") {
        assert_eq!(Some(it.xp), houserules::campaign::monster::xp_for(&it.cr), "{}", it.name);
    }
}

#[test]
fn schools() {
    let school = |key| library().spell(Of2014, key).unwrap().spell.as_ref().unwrap().school;
    assert_eq!(
        ["mass-cure-wounds", "mass-heal", "revivify"].map(school),
        [School::Evocation, School::Evocation, School::Necromancy]
    );
}

#[test]
fn immunity_to_exhaustion_and_hovering() {
    let counts = |edition| {
        let all = stat_blocks(edition).iter().map(|it| it.monster().monster.unwrap());
        (
            all.clone().filter(|it| it.immune_to_exhaustion).count(),
            all.filter(|it| it.hovers).count(),
        )
    };
    assert_eq!([counts(Of2014), counts(Of2024)], [(34, 7), (44, 16)]);
    for (preset, zombie_is_immune) in BOTH.into_iter().zip([false, true]) {
        let mut table = Table::under(preset);
        let is_immune = ["Skeleton", "Zombie", "Ogre"].map(|name| {
            let monster = table.conjure(name);
            table.world.is_warded(table.of(monster), &language::Harm::Exhaustion)
        });
        assert_eq!(is_immune, [true, zombie_is_immune, false]);
    }
}

#[test]
fn a_pasted_stat_block_has_those_and_its_once_a_round_action() {
    let text = "Fog Bell\nMedium construct, unaligned\nArmor Class 12\nHit Points 22 (5d8)
Speed 0 ft., fly 30 ft. (hover)\nSTR DEX CON INT WIS CHA\n10 10 10 10 10 10
Condition Immunities exhaustion, prone\nChallenge 1 (200 XP)\nLegendary Actions
Toll. Constitution Saving Throw: DC 12, one creature. Failure: 3 (1d6) Thunder damage. The bell can't take this action again until the start of its next turn.";
    let bell = crate::importing::monsters::only(text).0.monster();
    let monster = bell.monster.as_ref().unwrap();
    assert!(monster.hovers && monster.immunity_keys() == ["exhaustion", "prone"]);
    assert_eq!(bell.profile.activities.iter().map(|it| it.recharge).collect::<Vec<_>>(), [1]);
}

#[test]
fn a_once_a_round_legendary_action_is_back_as_its_turn_starts() {
    let limited = stat_blocks(Of2024).iter().flat_map(|it| &it.activities);
    assert_eq!(limited.filter(|it| it.takes == Takes::Legendary && it.recharge == 1).count(), 41);
    for (name, action) in [
        ("Lich", "disrupt-life"),
        ("Adult Blue Dragon", "Sonic Boom"),
        ("Adult Gold Dragon", "banish"),
    ] {
        let mut table = Table::under(Preset::Standard2024);
        let (victim, boss) = (table.victim(), table.conjure(name));
        table.begin();
        let is_ready = |table: &Table| {
            table.using(boss, action, &[]).what.is_ready(&table.world, table.of(boss))
        };
        table.trace(&table.using(boss, action, &[victim]), "");
        assert!(!is_ready(&table), "{name}");
        assert_eq!(table.left(boss, Counter::LEGENDARY_ACTIONS), 2, "{name}");
        table.turns(1);
        assert!(is_ready(&table), "{name}");
    }
}

fn described(table: &Table, who: CreatureId) -> String {
    let monster = table.of(who);
    let all = monster.profile.activities.iter().filter(|it| it.name.starts_with("Multiattack"));
    all.map(|it| multiattack::describe(&table.world, monster, it)).collect::<Vec<_>>().join("; ")
}

#[test]
fn multiattacks_offer_all_that_their_text_does() {
    let rows = "2014 | Adult Red Dragon | | | Frightful Presence (optional), 1 × Bite, 2 × Claw
        2014 | Chimera | | | 1 × Bite or Fire Breath, 1 × Horns or Fire Breath, 1 × Claws
        2014 | Chuul | | | 2 × Pincer, Tentacles (optional)
        2014 | Gibbering Mouther | | | 1 × Bites, Blinding Spittle (optional)
        2014 | Glabrezu | | | 2 × Pincer, 2 × Fist; 2 × Pincer, 1 × a spell
        2014 | Nalfeshnee | | | Horror Nimbus (optional), 1 × Bite, 2 × Claw
        2014 | Roper | | | 4 × Tendril, Reel (optional), 1 × Bite
        2024 | Adult Black Dragon | | | 2 × Rend, 1 × Rend or Acid Arrow (level 3)
        2024 | Ancient Gold Dragon | | | 2 × Rend, 1 × Rend or Guiding Bolt (level 4) or Weakening Breath
        2024 | Chimera | | | 1 × Ram, 1 × Bite, 1 × Claw or Fire Breath
        2024 | Dryad | | | 1 × Vine Lash or Thorn Burst, Charm Monster (optional)
        2024 | Glabrezu | | | 2 × Pincer, 1 × Pummel or a spell
        2024 | Kraken | | | 2 × Tentacle, 1 × Lightning Strike or Swallow or Fling
        2024 | Planetar | | | 3 × Radiant Sword; 2 × Holy Burst
        2024 | Succubus | | | 1 × Fiendish Touch, 1 × Draining Kiss or Dominate Person (level 8)
        2024 | Young Brass Dragon | | | 3 × Rend; 1 × Rend, 1 × Sleep Breath";
    check_rows(rows, |table, [name, ..]| {
        let monster = table.conjure(name);
        described(table, monster)
    });
}

#[test]
fn every_part_of_every_multiattack_names_something_that_the_monster_has() {
    for (edition, preset) in [Of2014, Of2024].into_iter().zip(BOTH) {
        let table = Table::under(preset);
        for monster in stat_blocks(edition).iter().map(|it| it.monster()) {
            let mut keys: Vec<String> =
                usables(&table.world, &monster).into_iter().map(|it| it.key).collect();
            keys.extend(monster.profile.attacks.iter().map(|it| it.key.clone()));
            keys.extend(monster.profile.activities.iter().map(|it| it.key.clone()));
            let parts = monster.profile.activities.iter().flat_map(|it| &it.makes);
            for key in parts.flat_map(|it| &it.of) {
                assert!(keys.contains(key), "{}: {key}", monster.name());
            }
        }
    }
}

/// "-" leaves a part out, and "" takes its first option.
fn multiattack(table: &Table, who: CreatureId, target: CreatureId, picks: &str) -> Use {
    let pick = |key: &str| Pick { key: key.into(), is_left_out: key == "-", ..Pick::default() };
    Use {
        picks: picks.split(',').map(pick).collect(),
        ..table.using(who, "multiattack", &[target])
    }
}

#[test]
fn multiattacks_run_as_picked() {
    let rows = "2014 | Adult Red Dragon | | 1, 1, 1, 1 | Wis 19, +14, +14, +14 = frightened
        2014 | Adult Red Dragon | - | 1, 1, 1 | +14, +14, +14 =
        2014 | Chimera | fire-breath,fire-breath | 1, 1, 1 | 7d8, Dex 15, +7, +7 = -56
        2014 | Chuul | | 1, 1 | +6, +6 =
        2014 | Chuul | | 1, 19 | +6, +6, 2d6+4, Con 13 = -16, grappled, paralyzed, poisoned
        2024 | Adult Blue Dragon | ,,spellcasting/shatter | 1, 1 | +12, +12, 3d8, Con 18 = -24
        2024 | Ancient Blue Dragon | ,,spellcasting/shatter | 1, 1 | +16, +16, 4d8, Con 22 = -32
        2024 | Glabrezu | ,,spellcasting/power-word-stun | 1, 1 | +9, +9 =
        2024 | Roper | | 1, 1, 1, 1 | +7, +7, +7, +7 =";
    check_rows(rows, |table, [name, picks, script]| {
        let (victim, monster) = (table.victim(), table.conjure(name));
        table.begin();
        table.trace(&multiattack(table, monster, victim, picks), script)
    });
}

#[test]
fn frightful_presence_reaches_every_foe_once_and_a_spent_part_drops_out() {
    let mut table = Table::under(Preset::Standard2014);
    let (first, _, dragon) = (table.victim(), table.victim(), table.conjure("Adult Red Dragon"));
    table.begin();
    let used = multiattack(&table, dragon, first, "");
    table.expect(used.clone(), "pass, pass, 1, 1, 1", "Wis 19, Wis 19, +14, +14, +14 =");
    table.expect(used, "1, 1, 1", "+14, +14, +14 =");
    let mouther = table.reinforce("Gibbering Mouther");
    table.expect(multiattack(&table, mouther, first, ""), "1, pass", "+2, Dex 13 =");
    assert_eq!(described(&table, mouther), "1 × Bites");
    table.expect(multiattack(&table, mouther, first, ""), "1", "+2 =");
}

#[test]
fn a_sphinx_roars_in_order_and_a_helpful_spell_goes_on_its_caster() {
    let mut table = Table::under(Preset::Standard2024);
    let (victim, sphinx) = (table.victim(), table.conjure("Sphinx of Valor"));
    let glabrezu = table.conjure("Glabrezu");
    table.begin();
    for roar in [", Wis 20 =", ", Wis 20 =", ", 8d10, Con 20 = -40"] {
        let used = multiattack(&table, sphinx, victim, "");
        table.expect(used, "1, 1, pass", &format!("+12, +12{roar}"));
    }
    assert_eq!(described(&table, sphinx), "2 × Claw");
    table.trace(&multiattack(&table, glabrezu, victim, ",,spellcasting/fly"), "1, 1");
    assert!(table.of(victim).statuses.is_empty() && !table.of(glabrezu).statuses.is_empty());
    assert_eq!(table.left(glabrezu, "Fly"), 0);
}

#[test]
fn a_disarmed_veteran_promises_only_what_is_left() {
    let mut table = Table::under(Preset::Standard2014);
    let (victim, veteran) = (table.victim(), table.conjure("Veteran"));
    assert_eq!(described(&table, veteran), "2 × Longsword, 1 × Shortsword");
    let armed = table.world.creatures_mut().find(|it| it.id == veteran).unwrap();
    armed.inventory_mut().items.iter_mut().for_each(|it| it.dropped = it.name == "Longsword");
    assert_eq!(described(&table, veteran), "1 × Shortsword");
    let used = multiattack(&table, veteran, victim, "");
    assert_eq!(
        multiattack::describe_picks(&table.world, table.of(veteran), &used),
        "1 × Shortsword"
    );
}

#[test]
fn a_forecast_takes_the_parts_that_add_to_a_multiattack() {
    use houserules::campaign::fight::{Foes, Prepared};
    use houserules::forecast::{Forecast, Plan};
    for (edition, name, part) in [
        (Of2014, "Adult White Dragon", "uses Frightful Presence"),
        (Of2014, "Chimera", "uses Fire Breath"),
        (Of2024, "Adult Red Dragon", "casts Scorching Ray"),
    ] {
        let mut table = Table::under(BOTH[edition as usize]);
        (0..3).for_each(|_| _ = table.victim());
        let foes = vec![Foes::new(of_edition(edition, name), 1, true)];
        let mut fight = Prepared { id: PreparedId::NONE, scene: Default::default(), foes };
        fight.scene.name = name.into();
        let plan = Plan::new(table.world.campaign.clone(), vec![fight]);
        let mut journal = Forecast::new(&plan).unwrap().journal(0, 0);
        journal.retain(|it| it.title.contains("uses Multiattack"));
        assert!(format!("{journal:?}").contains(part), "{name}");
    }
}

fn names(monster: &Character) -> Vec<(&str, i32, i32)> {
    monster.counters.iter().map(|it| (&*it.name, it.most, it.recharge)).collect()
}

#[test]
fn a_typed_counter_is_the_pool_of_legendary_actions_whichever_comes_first() {
    let stomp = Activity { name: "Stomp".into(), takes: Takes::Legendary, ..Activity::default() };
    let typed = Counter { recharge: 5, ..Counter::new("Breath", 2) }.renamed("Legendary Actions");
    let mut boss = bestiary::improvised("Boss", 100);
    let mut other = boss.clone();
    boss.counters.push(typed.clone());
    bestiary::replace_activity(&mut boss, 0, Some(stomp.clone()));
    bestiary::replace_activity(&mut other, 0, Some(stomp));
    other.counters.push(typed);
    bestiary::tie_counters(&mut other);
    assert_eq!(names(&boss), [("Legendary Actions", 2, 1)]);
    assert_eq!(boss.counters, other.counters);
    assert_eq!(boss.counters[0].id, CounterId::of(Counter::LEGENDARY_ACTIONS));
}

#[test]
fn a_renamed_action_renames_its_counter_and_its_effect_and_frees_its_old_name() {
    let mut mephit = of_edition(Of2014, "Dust Mephit");
    let at = mephit.profile.activities.iter().position(|it| it.name == "Blinding Breath").unwrap();
    let mut breath = Activity::clone(&mephit.profile.activities[at]);
    mephit.counters.retain(|it| it.name == "Blinding Breath");
    mephit.profile.activities = vec![breath.clone().into()];
    mephit.counters[0].used = 1;
    for name in ["Grit", "Ash"] {
        breath.rename(name);
        bestiary::replace_activity(&mut mephit, 0, Some(breath.clone()));
        assert_eq!((names(&mephit), mephit.counters[0].used), (vec![(name, 1, 6)], 1));
        let effect = mephit.profile.activities[0].options[0].actions[0].effect();
        assert_eq!(effect.unwrap().name, name);
    }
    let again = Activity { name: "Blinding Breath".into(), recharge: 5, ..Activity::default() };
    bestiary::replace_activity(&mut mephit, 1, Some(again));
    assert_eq!(names(&mephit), [("Ash", 1, 6), ("Blinding Breath", 1, 5)]);
    assert_eq!(usables(&Table::under(Preset::Standard2014).world, &mephit).len(), 2);
}

fn bearer(table: &mut Table, key: &str) -> CreatureId {
    let who = table.hero(&[("Fighter", 1)], [16, 14, 10, 10, 10, 10]);
    let standard = library().item(key).unwrap();
    let bow = standard.bases().into_iter().find(|it| it.name == "Longbow");
    let mut item = standard.item(bow);
    (item.magic.attuned, item.worn) = (item.magic.slot.is_some(), item.kind.is_armor());
    table.play(AddItem { who, item });
    who
}

#[test]
fn the_items_of_srd_5_2_1_do_what_they_say() {
    let rows = "2024 | cloak-of-invisibility | | | = invisible
        2024 | energy-bow | | | +5, Str 15 = restrained
        2024 | shield-of-the-cavalier | | Yes | +5, 2d6+5, Yes = -17, prone
        2024 | thunderous-greatclub | | | Str 15 = prone
        2024 | rod-of-resurrection | heal | | = +70";
    check_rows(rows, |table, [key, spell, script]| {
        let (who, victim) = (bearer(table, key), table.victim());
        table
            .trace(&table.using(who, if spell.is_empty() { key } else { spell }, &[victim]), script)
    });
    let mut table = Table::under(Preset::Standard2024);
    let thief = bearer(&mut table, "gloves-of-thievery");
    assert_eq!(table.d20(thief, Test::Skill(Skill::SleightOfHand)), "d20 +7");
    let sentinel = bearer(&mut table, "sentinel-shield");
    assert_eq!(table.d20(sentinel, Test::Initiative), "d20 +2, advantage");
    let drinker = bearer(&mut table, "potion-of-invulnerability");
    table.play(table.using(drinker, "potion-of-invulnerability", &[drinker]));
    table.expect(hit(drinker, 10), "", "= -5");
    let weary = bearer(&mut table, "potion-of-vitality");
    table.play(rules::health::exhaustion::ChangeExhaustion { who: weary, by: 5 });
    table.play(table.using(weary, "potion-of-vitality", &[weary]));
    assert_eq!(table.of(weary).exhaustion, 0);
    let acrobat = bearer(&mut table, "quarterstaff-of-the-acrobat");
    table.expect(strike(thief, acrobat, "3"), "7, Acrobat", "+5, Acrobat =");
    table.expect(strike(thief, acrobat, "3"), "7", "+5 = -3");
    for key in ["bead-of-nourishment", "hat-of-many-spells", "potion-of-longevity"] {
        assert_eq!(library().item(key).unwrap().activity.coverage(), Coverage::Numberless);
    }
    assert!(["elixir-of-health", "sending-stones"].iter().all(|key| library().item(key).is_some()));
}
