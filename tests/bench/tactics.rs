//! How much better sharp play does than plain, with the same party against the same plain foes.

mod content;

use houserules::campaign::Profile;
use houserules::campaign::fight::{Foes, Prepared, Scene};
use houserules::content::shared;
use houserules::engine::{Answers, apply};
use houserules::forecast::{Forecast, Measure, Plan, Tactics, Wits, read_party};
use houserules::game::{ClassKind, PreparedId, include};
use houserules::rulebook::{Preset, Rulebook};
use houserules::rules::party::ready::{self, AddReady, Wish};
use houserules::text::rows;

const RUNS: i32 = 500;
const CLERICS_PARTY: &str = "Fighter, Cleric, Wizard, Rogue";
const CLERICS_OWN: [&str; 2] = ["bless", "spirit-guardians"];

/// Either way they have no subclass, since that of Life would prepare Bless.
fn cleric(profile: &mut Profile, has_them: bool) {
    if profile.classes[0].kind == Some(ClassKind::Cleric) {
        profile.picks.retain(|it| !it.key.contains("life"));
        CLERICS_OWN
            .iter()
            .for_each(|it| _ = include(&mut profile.spells, it.to_string(), has_them));
    }
}

fn plan(
    edition: &str,
    level: &str,
    classes: &str,
    foes: &str,
    edit: &dyn Fn(&mut Profile),
) -> Plan {
    let mut world = houserules::rules::blank();
    world.rulebook =
        Rulebook::of(if edition == "2014" { Preset::Standard2014 } else { Preset::Standard2024 });
    let party =
        read_party(&format!("{} {level}", classes.replace(',', &format!(" {level},")))).unwrap();
    for (seed, (class, level)) in (0..).zip(party) {
        let wish = Wish { class, level, name: String::new(), picks: Vec::new(), scores: None };
        let mut character = ready::build(&world, &wish).unwrap();
        edit(&mut character.profile);
        world = apply(&world, &AddReady { character, edition: None }, &mut Answers::new(seed))
            .ok()
            .unwrap()
            .world;
    }
    let kind = |typed: &str| {
        let (count, name) = typed.split_once(' ').unwrap();
        let block = shared().monsters(world.rulebook.edition()).iter().find(|it| it.name == name);
        Foes::new(block.unwrap().monster(), count.parse().unwrap(), true)
    };
    let scene = Scene { name: Scene::UNNAMED.into(), ..Scene::default() };
    let fight =
        Prepared { id: PreparedId::NONE, scene, foes: foes.split(", ").map(kind).collect() };
    Plan::new(world.campaign.clone(), vec![fight])
}

/// In percent.
fn wins(plan: Plan, wits: Wits) -> f64 {
    let tactics = Tactics { wits, foes_wits: Wits::Plain, ..plan.tactics };
    let totals = Forecast::new(&Plan { tactics, ..plan }).unwrap().play(0..RUNS);
    assert_eq!(totals.first_stop, None);
    totals.books[0].estimate(Measure::Win).mean * 100.0
}

fn mean(all: &[[f64; 3]], at: usize) -> f64 {
    all.iter().map(|it| it[at]).sum::<f64>() / all.len() as f64
}

fn main() {
    content::load();
    let (mut all, mut clerics) = (Vec::new(), Vec::new());
    println!("{:72} damage only, plain, sharp", "Percent of fights won");
    for [edition, level, classes, foes, damage_only] in rows(include_str!("fights.tsv")) {
        let [plain, sharp] = [Wits::Plain, Wits::Sharp]
            .map(|it| wins(plan(edition, level, classes, foes, &|_| ()), it));
        println!(
            "{:72} {damage_only:>3} {plain:3.0} {sharp:3.0}",
            format!("{edition}, level {level}: {classes}: {foes}").replace(", ", " ")
        );
        all.push([damage_only.parse().unwrap(), plain, sharp]);
        if level != "3" {
            let [with, without] = [true, false].map(|has_them| {
                wins(
                    plan(edition, level, CLERICS_PARTY, foes, &|it| cleric(it, has_them)),
                    Wits::Sharp,
                )
            });

            clerics.push((level, [with, without, 0.0]));
        }
    }
    let ahead = all.iter().filter(|it| it[2] > it[0]).count();
    println!("{:72} {:3.0} {:3.0} {:3.0}", "Mean", mean(&all, 0), mean(&all, 1), mean(&all, 2));
    println!("Sharp wins more often than damage only in {ahead} of {} fights", all.len());
    for level in ["5", "9"] {
        let all = Vec::from_iter(clerics.iter().filter(|it| it.0 == level).map(|it| it.1));
        let (with, without) = (mean(&all, 0), mean(&all, 1));
        println!(
            "A cleric of level {level} with Bless and Spirit Guardians: {with:.1}, and without: {without:.1}"
        );
    }
}
