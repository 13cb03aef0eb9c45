//! Changing a secret changes no byte that a player or the public gets, until play reveals it.

use crate::random_table::RandomTable;
use crate::table::*;
use houserules::engine::{Answers, Applied, Ask, Command, Halt, apply};
use houserules::exchange::share::{Parcel, Purpose};
use houserules::game::CreatureType;
use houserules::game::language::Does;
use houserules::rules::health::death_saves;
use houserules::rules::health::dying::DeathSave;
use houserules::rules::{self, party::choices::Choose};
use houserules::view::sheet;
use std::rc::Rc;

/// The display, and each character's hand-out.
fn seen(world: &World) -> impl PartialEq + std::fmt::Debug + use<> {
    let hand_out = |it| Parcel::of(world, it, Purpose::ToPlayer);
    (view_for(Seat::Public, world).table(), Vec::from_iter(world.characters.iter().map(hand_out)))
}

fn recap(applied: &Applied) -> Vec<journal::Entry> {
    let entry = std::slice::from_ref(&applied.entry);
    view_for(Seat::Public, &applied.world).journal(entry, entry)
}

#[track_caller]
fn assert_alike(one: &World, other: &World, seed: u64) {
    let (one, other) = (seen(one), seen(other));
    if one != other {
        let (one, other) = (format!("{one:#?}"), format!("{other:#?}"));
        panic!(
            "seed {seed}: {:?}",
            one.lines().zip(other.lines()).find(|(one, other)| one != other)
        );
    }
}

/// The same table with other secrets. No monster becomes bloodied by it, or stops being so.
fn with_other_secrets(world: &World) -> World {
    let mut twin = world.clone();
    twin.dm_notes += "The duke did it.";
    for rule in Rc::make_mut(&mut twin.rulebook.own) {
        let actions = rule.triggers.iter_mut().flat_map(|it| &mut it.actions);
        actions
            .filter(|it| it.is_a_reminder())
            .for_each(|it| it.does = Does::Remind { text: "Other words".into() });
    }
    for it in &mut twin.characters {
        it.dm_notes += "A changeling.";
        it.lore.push(("werewolf".into(), 0));
        for item in &mut it.inventory_mut().items {
            item.magic.cursed ^= item.magic.slot.is_some() && item.magic.struggled_at.is_none();
            item.magic.scroll.iter_mut().filter(|it| !it.deciphered).for_each(|it| it.spell += "!");
        }
    }
    if death_saves::SECRET_RULE.is_on(&world.rulebook) {
        twin.characters
            .iter_mut()
            .filter(|it| it.hp == 0)
            .for_each(|it| it.health.death_successes ^= 1);
    }
    let Some(fight) = &mut twin.fight else { return twin };
    fight.scene.notes += "They flee at half strength.";
    for it in &mut fight.monsters {
        it.profile.armor_class += 1;
        it.profile.scores[Ability::Wisdom as usize] += 2;
        it.profile.attacks.iter_mut().for_each(|attack| attack.to_hit += 1);
        if it.hp > 0 {
            (it.profile.max_hp, it.hp) = (it.profile.max_hp + 2, it.hp + 1);
        }
        let traits = it.monster.as_mut().unwrap();
        (traits.creature_type, traits.notes) = (CreatureType::Ooze, "Not what it seems.".into());
        traits.key += "-in-disguise";
    }
    twin
}

/// With rolls that are the same whatever is being rolled against: `d20`, and the middle of any dice.
fn called(world: &World, command: &dyn Command, d20: &Answer) -> Option<Applied> {
    let (mut world, mut answers) = (world.clone(), Answers::new(1));
    world.real_dice = <Roller as houserules::text::keyed::Keyed>::ALL.to_vec();
    for _ in 0..60 {
        let question = match apply(&world, command, &mut answers) {
            Ok(applied) => return Some(applied),
            Err(Halt::Refused(_)) => return None,
            Err(Halt::Question(question)) => question,
        };
        let answer = match &question.ask {
            Ask::D20 { .. } => d20.clone(),
            Ask::Dice(dice) => Total((dice.range().0 + dice.range().1) as i32 / 2),
            Ask::Choice(_) => NO,
        };
        answers.give(*question, answer);
    }
    None
}

#[test]
fn other_secrets_give_the_same_display_hand_outs_and_recap() {
    let (mut compared, mut attacks) = (0, 0);
    for seed in 0..12 {
        let mut table = RandomTable::new(seed);
        for step in 0..60 {
            let (world, command) = (table.world.clone(), table.command());
            let twin = with_other_secrets(&world);
            assert_alike(&world, &twin, seed);
            let d20 = Total(if step % 3 == 0 { -5 } else { 45 });
            let both = called(&world, &*command, &d20).zip(called(&twin, &*command, &d20));
            // Where the two tables now look different, play has revealed something. So it has where
            // a spell does nothing to one type of creature, and its dice are never rolled.
            let spared = |it: &Applied| {
                it.facts.iter().any(|it| it.sentence().contains("is not affected by"))
            };
            let both = both.filter(|(one, other)| spared(one) == spared(other));
            if let Some((one, other)) =
                both.filter(|(one, other)| seen(&one.world) == seen(&other.world))
            {
                assert_eq!(recap(&one), recap(&other), "seed {seed}");
                compared += 1;
                attacks += usize::from(one.entry.lines.iter().any(|it| it.text.contains(" AC ")));
            }
            table.play(&*command);
        }
    }
    assert!(compared > 300 && attacks > 30, "{compared} commands and {attacks} attacks");
}

#[test]
fn how_a_secret_death_save_went_shows_nowhere_while_they_are_down() {
    let mut marked = 0;
    for seed in 0..40 {
        let mut table = RandomTable::new(seed);
        let who = table.world.party_ids()[0];
        table.play(&Choose::Settings(vec![(rules::setting("secret-saves").unwrap(), 1)]));
        table.play(&hit(who, table.world.character(who).unwrap().hp));
        let runs = [Natural(1), Natural(3), Natural(15)]
            .map(|d20| called(&table.world, &DeathSave { who }, &d20));
        let still_down = runs.iter().flatten().filter(|it| !it.world.character(who).unwrap().dead);
        for run in still_down.filter(|_| death_saves::SECRET_RULE.is_on(&table.world.rulebook)) {
            assert_alike(&table.world, &run.world, seed);
            assert_eq!(recap(run), [], "seed {seed}");
            let [old, new] = [&table.world, &run.world].map(|it| it.character(who).unwrap());
            marked += usize::from(
                (old.exhaustion, &old.health.injuries) != (new.exhaustion, &new.health.injuries),
            );
        }
    }
    assert!(marked > 10, "{marked}");
}

#[test]
fn a_sheet_lacks_nothing_but_the_secrets() {
    for seed in 0..12 {
        let mut table = RandomTable::new(seed);
        for (_, Applied { world, .. }) in (0..100).filter_map(|_| table.step()) {
            for whole in &world.characters {
                let mut known = sheet::character(&world, whole);
                let items = known.inventory_mut().items.iter_mut().zip(&whole.inventory.items);
                items.for_each(|(item, original)| {
                    houserules::exchange::share::secrets::restore_item(item, original)
                });
                houserules::exchange::share::secrets::restore(&world, &mut known, whole);
                known.inventory_mut().last_id = whole.inventory.last_id;
                assert_eq!(&known, whole, "seed {seed}");
            }
        }
    }
}
