//! What is labeled as running does something, and most of what touches numbers is so labeled.

use crate::arena::*;
use crate::content::{EDITIONS, arena, carry_out};
use crate::table::*;
use houserules::campaign::character::{Class, Pick};
use houserules::engine::Play;
use houserules::game::language::{Activity, Coverage, Ongoing, Takes};
use houserules::rules::combat::attack::Strike;
use houserules::text::keyed::Keyed;
use std::rc::Rc;

/// Everyone's state, without the markers that only show that something lasts.
fn numbers(world: &World) -> impl PartialEq + use<> {
    let mut all = Vec::from_iter(world.creatures().cloned());
    for creature in &mut all {
        creature.statuses.retain(|it| {
            !it.effect().is_some_and(Ongoing::is_a_marker)
                && !matches!(it.kind, status::StatusKind::Concentration(_))
        });
    }
    (all, world.fight.as_ref().map(|it| it.spent.clone()))
}

/// A user who is hurt and has spent half of everything, with a target for each thing that they may do.
fn scene(preset: Preset, build: impl FnOnce(&mut Profile)) -> (Table, CreatureId, Vec<CreatureId>) {
    let mut others = Vec::new();
    let (mut table, user, victim) = arena(preset, |table| {
        others.extend([(); 3].map(|()| table.seat(|it| (it.max_hp, it.size) = (50, Size::Small))));
        let user = table.seat(|it| {
            (it.max_hp, it.scores) = (200, [16; 6]);
            build(it)
        });
        others.extend(
            ["Zombie", "Wolf", "Imp", "Bandit", "Water Elemental"].map(|it| table.conjure(it)),
        );
        user
    });
    table.gain(user, "Rapier", None);
    let [dying, dead, ailing] = [0, 1, 2].map(|at| others[at]);
    table.world =
        carry_out(&table.world, &table.casting(victim, "bless", 1, &[ailing]), 0).unwrap();
    for fallen in table.world.creatures_mut().filter(|it| [dying, dead].contains(&it.id)) {
        (fallen.hp, fallen.dead) = (0, fallen.id == dead);
    }
    let targets = [vec![victim, user], others].concat();
    table.world.fight.iter_mut().for_each(|it| it.spent.push((user, fight::Spent::Action)));
    for creature in table.world.creatures_mut().filter(|it| [user, ailing].contains(&it.id)) {
        creature.hp = creature.profile.max_hp / 4;
        creature.counters.iter_mut().for_each(|it| it.used = it.most / 2);
        creature.exhaustion = 1;
        use Condition::*;
        let held = [Grappled, Prone, Restrained].into_iter().filter(|_| creature.id == ailing);
        let conditions = [Poisoned, Frightened, Blinded, Charmed].into_iter().chain(held);
        for (id, it) in (9000..).zip(conditions) {
            creature.statuses.push(status::Status::new(
                StatusId::from_number(id + creature.id.number() * 10),
                status::StatusKind::Condition(it),
            ));
        }
    }
    (table, user, targets)
}

/// Whether using it does more than paying for it does, on some target and with some dice.
fn does_something(table: &Table, used: &Use, targets: &[CreatureId]) -> bool {
    let Ok(paid) = carry_out(&table.world, &Do(|play: &mut Play| used.pay(play)), 0) else {
        return false;
    };
    let aims =
        if used.what.activity.is_on_self() { std::slice::from_ref(&used.who) } else { targets };
    (0..12).any(|seed| {
        aims.iter().any(|&target| {
            let used = Use { targets: vec![target], ..used.clone() };
            carry_out(&table.world, &used, seed).is_ok_and(|it| numbers(&it) != numbers(&paid))
        })
    })
}

fn check(
    table: &Table,
    what: Usable,
    (user, targets): (CreatureId, &[CreatureId]),
    idle: &mut Vec<String>,
) -> usize {
    // These change a roll, a blow or a spell that is under way, and `mechanisms.rs` plays those.
    let needs_a_moment =
        [Takes::Trait, Takes::WhenDamaged, Takes::WhenCast, Takes::WithSpell].contains(&what.takes);
    if what.activity.coverage() != Coverage::Runs || needs_a_moment {
        return 0;
    }
    // Such a one decides something by a roll, or goes with a standing effect.
    let steps = &what.activity.options;
    if what.activity.makes.is_empty() && steps.iter().all(|it| it.only_says()) {
        let name = &what.activity.name;
        assert!(what.activity.passive.is_some() || steps.iter().any(|it| it.rolls()), "{name}");
        return 0;
    }
    let options = 0..what.activity.options.len().max(1);
    let first = Use::new(table.of(user), what, Vec::new());
    if !options
        .into_iter()
        .any(|option| does_something(table, &Use { option, ..first.clone() }, targets))
    {
        include(
            idle,
            format!("{} {}", table.world.rulebook.edition().key(), first.what.activity.name),
            true,
        );
    }
    1
}

#[test]
fn every_spell_that_runs_changes_more_than_its_slot() {
    let (mut idle, mut used) = (Vec::new(), 0);
    for (edition, preset) in EDITIONS {
        let (table, user, targets) =
            scene(preset, |it| it.classes = vec![Class::new("Wizard", 20)]);
        for spell in library().spells(edition) {
            used += check(
                &table,
                Usable::known(table.of(user), spell.clone()),
                (user, &targets),
                &mut idle,
            );
        }
    }
    assert_eq!(idle, [""; 0]);
    assert!(used > 300, "{used}");
}

#[test]
fn every_feature_and_option_that_runs_changes_more_than_its_counter() {
    let (mut idle, mut used) = (Vec::new(), 0);
    for (edition, preset) in EDITIONS {
        let plain =
            ClassKind::ALL.iter().flat_map(|&class| [5, 10, 20].map(|level| (class, level, None)));
        let options = library()
            .options(edition)
            .iter()
            .map(|it| (it.class.unwrap_or(ClassKind::Fighter), 20, Some(it)));
        for (class, level, option) in plain.chain(options) {
            let picks = Vec::from_iter(option.map(|it| Pick::new(&it.among[0], &it.activity.key)));
            let (table, user, targets) = scene(preset, |it| {
                (it.classes, it.picks) = (vec![Class::new(class.label(), level)], picks)
            });
            let is_its = |it: &Usable| {
                option.is_none_or(|option| {
                    option.with_its_own().any(|own| own.activity.key == it.activity.key)
                })
            };
            for what in usables(&table.world, table.of(user)).into_iter().filter(is_its) {
                used += check(&table, what, (user, &targets), &mut idle);
            }
        }
    }
    assert_eq!(idle, [""; 0]);
    assert!(used > 250, "{used}");
}

#[test]
fn every_magic_item_that_runs_changes_more_than_its_charges() {
    let (mut idle, mut used) = (Vec::new(), 0);
    for (edition, preset) in EDITIONS {
        let (table, user, targets) = scene(preset, |it| it.classes = vec![Class::new("Wizard", 9)]);
        for standard in
            library().items().iter().map(|it| library().item_in(edition, &it.activity.key).unwrap())
        {
            let (mut table, mut item) =
                (table.clone(), standard.item(standard.bases().first().copied()));
            (item.magic.attuned, item.worn) = (item.magic.slot.is_some(), item.kind.is_armor());
            table.play(houserules::rules::gear::handling::AddItem { who: user, item });
            let start = format!("{}-", table.of(user).inventory.last_id);
            for what in usables(&table.world, table.of(user))
                .into_iter()
                .filter(|it| it.key.starts_with(&start))
            {
                used += check(&table, what, (user, &targets), &mut idle);
            }
        }
    }
    assert_eq!(idle, [""; 0]);
    assert!(used > 200, "{used}");
}

#[test]
fn every_monsters_action_that_runs_changes_something() {
    let (mut idle, mut used) = (Vec::new(), 0);
    for (edition, preset) in EDITIONS {
        let (table, _, mut targets) = scene(preset, |_| ());
        for block in stat_blocks(edition) {
            let mut table = table.clone();
            table.world = carry_out(&table.world, &several(block.monster(), 1), 0).unwrap();
            let user = table.fight().monsters.last().unwrap().id;
            table
                .world
                .creatures_mut()
                .filter(|it| it.id == user)
                .for_each(|it| it.hp = (it.hp / 2).max(1));
            targets[1] = user;
            // What follows a grapple needs a hit first.
            for attack in houserules::rules::gear::weapons::attacks(&table.world, table.of(user)) {
                let added = vec![houserules::engine::d20::bonus("aim", 30)];
                let strike = Strike {
                    attacker: user,
                    target: targets[0],
                    attack,
                    added,
                    ..Strike::default()
                };
                table.world = carry_out(&table.world, &strike, 3).unwrap_or(table.world);
            }
            for what in
                usables(&table.world, table.of(user)).into_iter().filter(|it| !it.is_spell())
            {
                used += check(&table, what, (user, &targets), &mut idle);
            }
        }
    }
    assert_eq!(idle, [""; 0]);
    assert!(used > 500, "{used}");
}

/// The share that runs, of those that touch numbers.
fn share(what: &str, edition: Edition, all: impl Iterator<Item = Coverage>) -> f64 {
    let all = Vec::from_iter(all);
    let [runs, reminds, numberless] =
        [0, 1, 2].map(|at| all.iter().filter(|it| it.index() == at).count());
    println!(
        "{what}, {}: {runs} run, {reminds} remind, {numberless} have no numbers",
        edition.key()
    );
    runs as f64 / (runs + reminds) as f64
}

/// `cargo test how_much -- --nocapture` prints the counts that `docs/content.md` gives.
#[test]
fn how_much_of_it_runs() {
    let mut shares = Vec::new();
    for (edition, _) in EDITIONS {
        let (content, own) = (library(), |it: &Rc<Activity>| it.coverage());
        let of_classes = content
            .features()
            .iter()
            .filter(|it| it.class.is_some() && it.edition.is_none_or(|it| it == edition));
        let features = Vec::from_iter(
            of_classes.chain(content.options(edition).iter().flat_map(Feature::with_its_own)),
        );
        let feature = |it: &&Feature| it.coverage();
        shares.push(share(
            "Features to level 10",
            edition,
            features.iter().filter(|it| it.from <= 10).map(feature),
        ));
        share("Higher features", edition, features.iter().filter(|it| it.from > 10).map(feature));
        shares.push(share(
            "Spells to level 5",
            edition,
            content.spells(edition).iter().filter(|it| it.level <= 5).map(own),
        ));
        share(
            "Higher spells",
            edition,
            content.spells(edition).iter().filter(|it| it.level > 5).map(own),
        );
        let items = content
            .items()
            .iter()
            .map(|it| own(&content.item_in(edition, &it.activity.key).unwrap().activity));
        share("Magic items", edition, items);
        let monsters = Vec::from_iter(
            stat_blocks(edition).iter().flat_map(|it| it.monster().profile.activities),
        );
        share("Monsters' traits and actions", edition, monsters.iter().map(own));
    }
    assert!(shares.iter().all(|&it| it >= 0.9), "{shares:?}");
}
