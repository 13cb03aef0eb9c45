//! For rules whose numbers no chapter's play meets, a stretch that does.

use super::sitting::Sitting;
use crate::arena::{several, standard, strike};
use crate::table::*;
use houserules::campaign::challenge::Stakes;
use houserules::campaign::inventory::Item;
use houserules::campaign::journey::{Pace, Plan};
use houserules::rules::checks::challenge_odds::outcome_chances;
use houserules::rules::combat::{initiative::Begin, turns::NextTurn};
use houserules::rules::exploration::{falling, journey, suffocation};
use houserules::rules::gear::{encumbrance::Load, handling::AddItem, light::Light};
use houserules::rules::health::resurrection::{Revival, Revive};
use houserules::rules::party::advancement::LevelUp;
use houserules::rules::rest::{care::Resting, taking::TakeRest};
use houserules::rules::story::inspiration::{Inspire, Inspiring};

pub fn meet(it: &mut Sitting, rule: &str) {
    let [who, other, ..] = it.party();
    let give = |it: &mut Sitting, item: Item| it.play(AddItem { who, item });
    let rest = |length| TakeRest { length, party: vec![Resting::plainly(who)] };
    match rule {
        "rest-length" => [0, 0, 0, 1]
            .into_iter()
            .for_each(|at| it.play(rest([RestLength::Short, RestLength::Long][at]))),
        "kind-hp" => {
            it.play(LevelUp { who, class: "Fighter".into(), rolls_hp: true, ..Default::default() })
        }
        "inspiration" => (0..4).for_each(|_| it.play(Inspire { who, change: Inspiring::Give })),
        "exhaustion" => {
            it.play(houserules::rules::health::exhaustion::ChangeExhaustion { who, by: 9 })
        }
        "encumbrance" | "coins" => {
            give(it, catalog::find("Arrows").unwrap().item(20));
            it.play(houserules::rules::gear::money::Transact { who, amount: Money::gold(500) });
            let load = Load::of(&it.world, &it.world.characters[0]);
            it.note((load.carried, load.capacity));
        }
        "burning-light" => {
            for name in ["Oil", "Lamp", "Torch"] {
                give(it, catalog::find(name).unwrap().item(1));
                let item = it.first().inventory.items.iter().find(|it| it.name == name).unwrap().id;
                it.play(Light { who, id: item, lights: true });
            }
        }
        "falling" | "landing-on-someone" => {
            let fallers = vec![(who, falling::Cushion::default())];
            it.play(falling::Fall {
                height: Feet(30),
                onto: falling::Surface::Ground,
                fallers,
                below: Some(other),
            });
        }
        "winded" => {
            it.play(suffocation::SetBreathing {
                who: vec![who],
                breathing: suffocation::Breathing::Hold,
            });
            it.play(hit(who, 1));
        }
        "wilderness" => {
            let (distance, plan) = (Feet::miles(99), Plan::on_foot(Pace::Normal));
            it.play(journey::PlanJourney {
                destination: "there".into(),
                distance,
                travelers: vec![who],
                plan,
            });
            it.play(journey::TravelDay { after_resting: true });
        }
        "three-strikes" => {
            let stakes = Stakes {
                name: "It".into(),
                target: 6,
                dc: 12,
                bonus: 3,
                xp: 0,
                outcomes: Default::default(),
            };
            it.note(outcome_chances(&it.world.rulebook, &stakes, 0, 0));
        }
        "harder-return" => {
            for _ in 0..2 {
                it.play(hit(who, 99));
                it.play(Revive { who, spell: Revival::Revivify });
            }
        }
        "turn-order" | "criticals" => {
            it.play(several(standard("Ogre"), 1));
            it.play(Begin::default());
            (0..5).for_each(|_| it.play(NextTurn));
            it.play(strike(who, other, "1d4 + 1"));
        }
        _ => {}
    }
}
