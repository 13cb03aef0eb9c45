//! Other tools' files of monsters, spells and items. All of them are invented.

use crate::table::library;
use houserules::content::bestiary::StatBlock;
use houserules::content::compendium::{Body, Compendium};
use houserules::engine::d20::D20;
use houserules::engine::stats;
use houserules::exchange::import::batch::{Batch, Work};
use houserules::exchange::import::stat_block::{Field, Place};
use houserules::game::language::{Action, Activity, Does, Trigger};
use houserules::game::{Ability, Test};
use houserules::rules::blank;
use houserules::text::keyed::Keyed;

pub const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/monsters");

pub fn file(name: &str) -> String {
    std::fs::read_to_string(format!("{FOLDER}/{name}")).unwrap()
}

pub fn batch(files: &[(&str, &str)]) -> Result<Batch, String> {
    library();
    let (mut work, mut batch) = (Work::new(None), Batch::default());
    files.iter().try_for_each(|(name, text)| work.add(name, text))?;
    while work.step(&mut batch) {}
    Ok(batch)
}

pub fn bodies(batch: &Batch) -> Vec<Body> {
    batch.candidates.iter().filter_map(|it| it.listing.as_ref().ok()?.body()).collect()
}

/// Each with its doubts.
pub fn monsters(text: &str) -> Vec<(StatBlock, Vec<String>)> {
    let batch = batch(&[("", text)]).unwrap();
    let read = batch.candidates.iter().filter_map(|it| {
        let Body::Monster(block) = it.listing.as_ref().unwrap().body()? else { return None };
        Some((
            *block,
            it.doubts([&batch.found, &Compendium::default()])
                .into_iter()
                .map(|it| it.why)
                .collect(),
        ))
    });
    read.collect()
}

pub fn only(text: &str) -> (StatBlock, Vec<String>) {
    let [only] = monsters(text).try_into().unwrap();
    only
}

fn joined<T>(
    all: impl IntoIterator<Item = T>,
    between: &str,
    word: impl Fn(T) -> String,
) -> String {
    Vec::from_iter(all.into_iter().map(word).filter(|it| !it.is_empty())).join(between)
}

fn flag(is_so: bool, words: impl ToString) -> String {
    if is_so { words.to_string() } else { String::new() }
}

fn action(it: &Action) -> String {
    let does = match &it.does {
        Does::Damage { amount, kind } => format!("{} {}", amount.text(), kind.key()),
        Does::Heal { amount } => format!("heal {}", amount.text()),
        Does::Impose { rounds, until, repeats, .. } => {
            let effect = it.effect().cloned().unwrap_or_default();
            let parts = [
                joined(it.conditions(), "+", |it| it.key().into()),
                joined(&effect.modifiers, " ", |it| {
                    format!("{} {}", it.kind.key(), it.amount.text()).trim().into()
                }),
                flag(!effect.escape.is_empty(), format!("escape {}", effect.escape.text())),
                flag(!rounds.is_empty(), format!("{} rounds", rounds.text())),
                until.map(|it| format!("until {}", it.key())).unwrap_or_default(),
                flag(*repeats, "repeats"),
                joined(&effect.triggers, " ", |it| format!("[{}: {}]", it.when.key(), step(it))),
            ];
            joined(parts, " ", |it| it)
        }
        other => other.kind().key().into(),
    };
    joined([does, flag(!it.only_if.is_empty(), format!("if {}", it.only_if.text()))], " ", |it| it)
}

pub fn step(it: &Trigger) -> String {
    let parts = [
        it.asks.clone(),
        flag(!it.only_if.is_empty(), format!("if {}", it.only_if.text())),
        it.attack.iter().map(|it| format!("hit {}", it.bonus.text()).trim().to_string()).collect(),
        it.save
            .iter()
            .map(|it| {
                format!("DC {} {}{}", it.dc.text(), it.ability.key(), flag(it.halves, " half"))
            })
            .collect(),
        joined(&it.actions, ", ", action),
        joined(&it.then, " ", |it| format!("then {}", step(it))),
    ];
    joined(parts, " ", |it| it)
}

pub fn activity(it: &Activity) -> String {
    let parts = [
        flag(it.recharge > 0, format!("recharge {}", it.recharge)),
        flag(it.uses > 0, format!("{} uses", it.uses)),
        flag(!it.spends.is_empty(), format!("of {}", it.spends)),
        flag(!it.cost.is_empty(), format!("costs {}", it.cost.text())),
        it.area.clone(),
        joined(&it.makes, " + ", |it| {
            format!("{} {}{}", it.count, it.of.join("|"), flag(it.optional, "?"))
        }),
        joined(&it.options, "; ", step),
        it.dc.map(|it| format!("DC {it}")).unwrap_or_default(),
        joined(&it.casts, ", ", |it| {
            format!("{}{}", it.spell, flag(it.uses > 0, format!(" {}", it.uses)))
        }),
        flag(it.partly, "(left to the DM)"),
    ];
    joined(parts, " ", |it| it)
}

/// One fact of a monster, by what a row calls it.
pub fn fact(it: &StatBlock, what: &str) -> String {
    let (world, monster) = (blank(), it.monster());
    let bonus = |test| format!("{:+}", D20::of(&world, &monster, &test).bonus());
    match what {
        "top" => format!("{} {}", it.size.key(), it.summary()),
        "hit dice" => format!("{}d{}", it.hit_dice.0, it.hit_dice.1),
        "scores" => joined(it.scores, " ", |it| it.to_string()),
        "speeds" => joined(it.speeds, " ", |it| it.0.to_string()),
        "saves" => joined(Ability::ALL, " ", |&it| bonus(Test::Save(it))),
        "skills" => joined(&it.skills, ", ", |(skill, _)| {
            format!("{} {}", skill.key(), bonus(Test::Skill(*skill)))
        }),
        "initiative" => bonus(Test::Initiative),
        "passive" => stats::passive_perception(&world, &monster).value.to_string(),
        "resists" => joined(&it.resists, ", ", |it| it.key().into()),
        "exhaustion" => flag(it.exhaustion_immune, "immune"),
        "entries" => joined(
            it.attacks.iter().map(|it| &it.name).chain(it.activities.iter().map(|it| &it.name)),
            ", ",
            String::clone,
        ),
        name => {
            let attack = it.attacks.iter().find(|it| it.name == name).map(|it| {
                let parts = [
                    format!("{:+} {}", it.to_hit, it.damage),
                    joined(&it.riders, "; ", step),
                    flag(it.partly, "(left to the DM)"),
                ];
                joined(parts, "; ", |it| it.trim().into())
            });
            attack
                .or_else(|| it.activities.iter().find(|it| it.name == name).map(activity))
                .expect(name)
        }
    }
}

/// Under a line that names a monster, each line is a fact of it and what that must be.
#[track_caller]
fn check(name: &str, rows: &str) {
    let (all, mut at) = (monsters(&file(name)), 0);
    for row in rows.lines().map(str::trim) {
        let Some((what, right)) = row.split_once(" = ") else {
            assert_eq!((&*all[at].0.name, &all[at].1[..]), (row, &[][..]));
            at += 1;
            continue;
        };
        assert_eq!(fact(&all[at - 1].0, what), right, "{what}");
    }
    assert_eq!(at, all.len());
}

#[test]
fn a_multiattack_makes_all_of_its_attacks() {
    check("text-multiattack-only-one.txt", "Kiln Hound\n Multiattack = 1 Bite|Claw + 2 Claw");
    check(
        "text-multiattack-other-name.txt",
        "Tollgate Bravo\n Multiattack = 2 Shortsword + 1 Dagger",
    );
    let (knot, doubts) = only(&file("text-multiattack-dice.txt"));
    assert_eq!(fact(&knot, "Multiattack"), "(left to the DM)");
    assert_eq!(doubts, ["Multiattack: “1d4+1” is not understood, so it is kept as text."]);
}

#[test]
fn limits_are_read_however_they_are_spaced_or_shared() {
    check(
        "text-spaced-uses.txt",
        "Mire Piper\n Splitting Note = 2 uses 15-ft cone DC 13 con half 3d6 thunder",
    );
    check(
        "text-two-breaths.txt",
        "Salt Drake
        entries = Bite, Brine Breath, Glare Breath
        Brine Breath = recharge 5 of Breath Weapons 30-ft line DC 14 dex half 6d8 acid
        Glare Breath = recharge 5 of Breath Weapons 15-ft cone DC 14 con blinded until end",
    );
}

#[test]
fn riders_are_read() {
    check(
        "text-staged-petrify.txt",
        "Chalk Heron
        Beak = +4 1d6+2 piercing; DC 12 con restrained [turn-ends: DC 12 con petrified 4800 rounds, cure]",
    );
    check(
        "text-common-riders.txt",
        "Barrow Swineherd
        exhaustion = immune
        Tusk = +6 2d6+4 slashing; Did it charge 20 ft? 2d8 slashing then DC 14 str prone
        Grave Spade = +6 1d8+4 bludgeoning
        Grave Spade (two hands) = +6 1d10+4 bludgeoning
        Withering Snort = +4 2d6 necrotic; DC 13 con max-hp -{dealt} [long-rest: cure]",
    );
}

#[test]
fn a_lost_stop_a_page_number_or_a_missing_label_changes_nothing() {
    check(
        "text-merged-actions.txt",
        "Cinder Friar\n Censer = +5 1d6+3 bludgeoning\n Hurl Ember = +4 3d6 fire",
    );
    let text = file("text-merged-actions.txt");
    assert_eq!(only(&text).0.attacks[1].reach, "range 60 ft");
    for between in [
        "damage.\n117\nHurl",
        "damage 117 Hurl",
        "damage. Hurl",
        "damage.\n117 Hurl",
        "damage\n117\nHurl",
    ] {
        assert_eq!(only(&text.replace("damage\nHurl", between)), only(&text), "{between}");
    }
    check(
        "text-2024-no-hit-label.txt",
        "Lantern Moth\n Multiattack = 2 Wing\n Wing = +5 1d6+3 slashing + 1d4 radiant",
    );
}

#[test]
fn five_tools() {
    let stalker = "initiative = +5
        Reed Whip = +5 1d8+3 slashing; prone
        Seed Burst = recharge 6 15-ft cone DC 12 dex half 2d8 piercing";
    let rows = format!(
        "Peat Witch
        top = medium CR 5 fey, AC 15, 71 HP
        speeds = 30 0 0 20 0
        saves = +3 +1 +2 +1 +5 +3
        resists = cold
        entries = Peat Hook, Resists nonmagical weapons, Multiattack, Marsh Gas, Innate Spellcasting
        Multiattack = 2 Peat Hook
        Peat Hook = +6 2d6+3 slashing
        Marsh Gas = recharge 5 20-ft cone DC 13 con half 5d6 poison
        Innate Spellcasting = DC 14 mage-hand, hold-person 2, fog-cloud 2, blight 1
        Reed Stalker
        top = small CR 1 plant, AC 13, 26 HP
        {stalker}
        Elder Reed Stalker
        top = small CR 2 plant, AC 13, 52 HP
        {stalker}"
    );
    check("5etools-bestiary.json", &rows);
}

#[test]
fn a_copy_finds_its_original_in_another_file_or_says_which_is_wanted() {
    let copy = r#"{"monster": [{"name": "Bare Stalker", "source": "X", "_copy": {"name": "Reed Stalker", "source": "FenFolk",
        "_mod": {"action": {"mode": "removeArr", "names": "Reed Whip"}, "*": {"mode": "replaceTxt", "replace": "2d8", "with": "1d8 + 4"}}}}]}"#;
    let both = batch(&[("a.json", copy), ("b.json", &file("5etools-bestiary.json"))]).unwrap();
    let Body::Monster(it) = &bodies(&both)[0] else { panic!() };
    assert_eq!(fact(it, "entries"), "Seed Burst");
    assert_eq!(fact(it, "Seed Burst"), "recharge 6 15-ft cone DC 12 dex half 1d8+4 piercing");
    let why = "It is a copy of “Reed Stalker” from FenFolk. Choose that file along with this one.";
    assert_eq!(batch(&[("a.json", copy)]).unwrap().left_out, [("Bare Stalker".into(), why.into())]);
}

#[test]
fn fight_club() {
    check(
        "fight-club-compendium.xml",
        "Slag Warden
        top = large CR 5 construct, AC 17, 76 HP
        saves = +7 -1 +7 -3 +0 -4
        Multiattack = 2 Tongs
        Tongs = +7 2d8+4 bludgeoning + 1d6 fire
        Pour Slag = recharge 5 15-ft cone DC 15 dex half 6d6 fire
        Glowing Seams = (left to the DM)",
    );
    let all = bodies(&batch(&[("", &file("fight-club-compendium.xml"))]).unwrap());
    let [_, Body::Spell(spell), Body::Item(item)] = &all[..] else { panic!() };
    assert_eq!(
        (spell.level, &*activity(spell)),
        (2, "10-ft sphere DC dc dex half (3+higher)d8 piercing")
    );
    assert_eq!(
        (item.weapon.bonus, &*item.weapon.damage, item.weight),
        (1, "1d8 bludgeoning", crate::table::lb(2))
    );
    assert_eq!(houserules::rules::gear::weapons::two_handed_die(item), Some(10));
    assert_eq!((item.magic.rarity.unwrap().key(), item.magic.slot.is_some()), ("rare", true));
}

#[test]
fn markdown() {
    check(
        "homebrewery-v3.md",
        "Belfry Gaunt
        top = medium CR 2 undead, AC 14, 45 HP
        Multiattack = 2 Bell Rope
        Bell Rope = +5 1d8+3 bludgeoning
        Clapper Imp
        top = tiny CR 1/2 fiend, AC 13, 17 HP
        saves = -2 +5 +1 +0 +1 +2
        Tiny Mallet = +5 1d4+3 thunder",
    );
    check(
        "obsidian-statblocks.md",
        "Cider Wight
        top = medium CR 3 undead, AC 13, 58 HP
        scores = 16 12 15 9 12 14
        saves = +3 +1 +4 -1 +1 +2
        resists = necrotic
        Multiattack = 2 Pruning Hook
        Pruning Hook = +5 1d10+3 slashing
        Windfall Wasp
        top = small CR 1/2 beast, AC 14, 18 HP
        skills = stealth +6
        Tipsy Sting = +6 1d4+4 piercing; poisoned until end",
    );
    check(
        "obsidian-admonition.md",
        "Well Crawler\n top = medium CR 1 aberration, AC 15, 32 HP\n Bucket Claw = +5 2d6+3 bludgeoning; prone",
    );
}

#[test]
fn open5e() {
    check(
        "open5e-v1.json",
        "Glacier Eel
        top = large CR 5 monstrosity, AC 14, 93 HP
        speeds = 10 50 0 0 0
        saves = +4 +5 +3 -4 +1 -2
        Multiattack = 1 Bite + 1 Tail
        Bite = +7 2d8+4 piercing + 1d6 cold
        Tail = +7 2d6+4 bludgeoning",
    );
    check(
        "open5e-v2.json",
        "Gale Matriarch
        top = huge CR 9 monstrosity, AC 16, 147 HP
        speeds = 20 0 0 90 0
        Multiattack = 3 Talon
        Talon = +9 2d8+5 slashing
        Downdraft = recharge 5 30-ft cone DC 16 str half 8d8 bludgeoning
        Stoop = costs 2 1 Talon",
    );
}

#[test]
fn tetra_cube_and_foundry_have_their_numbers_worked_out() {
    check(
        "tetra-cube.monster",
        "Quarry Brute
        top = large CR 5 giant, AC 16, 76 HP
        hit dice = 9d10
        saves = +5 +1 +6 -2 +0 -2
        skills = athletics +8, perception +6
        passive = 16
        resists = thunder
        Multiattack = 2 Pick
        Pick = +8 2d8+5 piercing
        Gravel Spray = recharge 6 15-ft cone DC 14 dex half 4d6 bludgeoning",
    );
    // Its text has a DC that no sentence explains, so the cloud is marked.
    check(
        "foundry-5-npc.json",
        "Ashwing Skink
        top = medium CR 3 dragon, AC 15, 60 HP
        initiative = +4
        saves = +3 +4 +3 -2 +1 -1
        passive = 15
        Multiattack = 2 Snap
        Snap = +5 1d10+3 piercing + 1d4 fire
        Ash Cloud = recharge 5 20-ft cone DC 13 con half 5d6 fire (left to the DM)",
    );
}

#[test]
fn improved_initiative_has_characters_too() {
    check(
        "improved-initiative-backup.json",
        "Ditch Goblin\n top = small CR 1/2 humanoid, AC 14, 13 HP\n Trowel = +4 1d6+2 slashing",
    );
    let found = batch(&[("", &file("improved-initiative-backup.json"))]).unwrap();
    let [imported] = &found.characters[..] else { panic!() };
    let (it, world) = (&imported.character, blank());
    assert_eq!(
        (it.name(), it.profile.level(), stats::armor_class(&world, it)),
        ("Odrin Vale", 4, 18)
    );
    assert_eq!(
        (it.hp, it.profile.max_hp, it.profile.speeds[0].0, imported.passive_perception()),
        (29, 38, 25, 15)
    );
    assert_eq!(
        [Ability::Wisdom, Ability::Charisma]
            .map(|save| D20::of(&world, it, &Test::Save(save)).bonus()),
        [5, 3]
    );
}

#[test]
fn a_character_comes_through_the_same_door() {
    let paladin = super::character_file("fight-club-paladin.xml");
    let found = batch(&[("a", super::FOUNDRY), ("b", super::BEYOND), ("c", &paladin)]).unwrap();
    assert_eq!((found.characters.len(), found.left_out.len(), found.candidates.len()), (3, 0, 0));
}

#[test]
fn a_file_is_the_same_however_its_lines_end() {
    for name in std::fs::read_dir(FOLDER).unwrap().map(|it| it.unwrap().file_name()) {
        let text = file(name.to_str().unwrap());
        let saved =
            format!("\u{feff}\r\n{}\r\n\r\n", text.replace('\n', " \r\n").replace("\\ \r", "\\\r"));
        assert_eq!(monsters(&saved), monsters(&text), "{name:?}");
        assert_eq!(monsters(&text.replace('\n', "\r")), monsters(&text), "{name:?}");
    }
}

#[test]
fn a_copy_of_a_standard_monster_is_in_doubt_where_it_differs() {
    let ogre = houserules::exchange::import::stat_block::printing::text(
        crate::arena::stat_blocks(houserules::rulebook::Edition::Of2014)
            .iter()
            .find(|it| it.name == "Ogre")
            .unwrap(),
    );
    assert_eq!(only(&ogre).1, [""; 0]);
    let misprinted = ogre.replace("Class 11", "Class 17");
    assert_eq!(only(&misprinted).1, ["AC: 17, where the standard one of 2014 has 11."]);
    let found = batch(&[("", &misprinted.replacen("+6 to hit", "+9 to hit", 1))]).unwrap();
    let parts = found.candidates[0].parts.as_ref().unwrap();
    let club = parts.entries.iter().position(|it| it.title == "Greatclub").unwrap();
    let places = Vec::from_iter(parts.read().unwrap().doubts.into_iter().map(|it| it.at));
    assert_eq!(places, [Place::Field(Field::Armor), Place::Entry(club)]);
}

/// The file is not ours to ship. `docs/importing.md` says how to run this.
#[test]
#[ignore = "needs OGL_CREATURES, the path of Improved Initiative's ogl_creatures.json"]
fn improved_initiatives_standard_creatures_are_mostly_beyond_doubt() {
    let all = monsters(&std::fs::read_to_string(std::env::var("OGL_CREATURES").unwrap()).unwrap());
    let doubted = Vec::from_iter(all.iter().filter(|it| !it.1.is_empty()));
    doubted.iter().for_each(|(it, doubts)| println!("{}: {}", it.name, doubts.join(" ")));
    let is_in_part = |it: &StatBlock| {
        it.attacks.iter().any(|it| it.partly)
            || it.activities.iter().any(|it| it.partly && !it.is_only_text())
    };
    println!(
        "{} in doubt; {} with an action that runs in part",
        doubted.len(),
        all.iter().filter(|it| is_in_part(&it.0)).count()
    );
    assert_eq!(all.len(), 317);
    assert!(doubted.len() < 30);
}

#[test]
fn notes_as_dms_really_keep_them() {
    let yaml = "```statblock\nname: Eel\nac: 12\nhp: 13d8 + 13\ncr: 2\nimage: ![[eel.png]]\n\
                damage_resistances: [[Cold]], [[Fire damage|fire]]\nactions:\n\
                - name: Nip\n  desc: +7 to hit, (1d8 + 4) piercing damage\n```";
    let eel = only(yaml).0;
    assert_eq!((eel.hp, eel.resists.len()), (71, 2));
    assert_eq!((eel.attacks[0].to_hit, &*eel.attacks[0].damage), (7, "1d8+4 piercing"));

    let quote = "> ## Eel\n> *Large beast, unaligned*\n> - **Armor Class** 12\n> - **Hit Points** 30\n\
        > - **Challenge** 2\n> ### Actions\n> **Multiattack:** The eel makes two Nip attacks.\n>\n\
        > ***Nip*** *Melee Weapon Attack:* `dice: d20+4` (+4 to hit), reach 5 ft., one target. \
        *Hit:* `dice: 2d4 + 2|avg` (`2d4 + 2`) piercing damage.\n\n\
        > ##### Variant: Old Eel\n> ***Gulp.*** It swallows a small thing.\n\n\
        > [!infobox]\n> # Stats\n> Large beast, unaligned\n> | AC | 12 |\n> | HP | 30 |";
    let eel = only(quote).0;
    let nip = &eel.attacks[0];
    assert_eq!((nip.to_hit, &*nip.damage, nip.partly), (4, "2d4+2 piercing", false));
    let actions = Vec::from_iter(eel.activities.iter().map(|it| (&*it.name, it.makes[0].count)));
    assert_eq!(actions, [("Multiattack", 2)]);
}
