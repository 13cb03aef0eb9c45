//! The same fights and commands by three paths: a forecast's, `apply`'s, and a tap's, which also saves.

mod content;

use houserules::campaign::fight::{Foes, Prepared, Scene};
use houserules::content::shared;
use houserules::engine::Applied;
use houserules::exchange::library::{Library, Storage};
use houserules::exchange::session::Session;
use houserules::forecast::{Forecast, Plan};
use houserules::game::PreparedId;
use houserules::rulebook::Edition;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::time::Instant;

#[derive(Default)]
struct Memory(RefCell<BTreeMap<String, String>>);

impl Storage for Memory {
    fn get(&self, key: &str) -> Option<String> {
        self.0.borrow().get(key).cloned()
    }

    fn set(&self, key: &str, text: &str) {
        self.0.borrow_mut().insert(key.into(), text.into());
    }

    fn remove(&self, key: &str) {
        self.0.borrow_mut().remove(key);
    }

    fn keys(&self) -> Vec<String> {
        self.0.borrow().keys().cloned().collect()
    }
}

/// Fights a second.
fn rate(runs: i32, play: &mut dyn FnMut(i32)) -> f64 {
    let start = Instant::now();
    (0..runs).for_each(play);
    f64::from(runs) / start.elapsed().as_secs_f64()
}

fn main() {
    let edition = Edition::Of2024;
    content::load();
    let goblin = shared().monsters(edition).iter().find(|it| it.name == "Goblin Warrior").unwrap();
    let scene = Scene { name: Scene::UNNAMED.into(), ..Scene::default() };
    let fight =
        Prepared { id: PreparedId::NONE, scene, foes: vec![Foes::new(goblin.monster(), 6, true)] };
    let forecast =
        Forecast::new(&Plan::new(houserules::rules::blank().campaign, vec![fight])).unwrap();

    let quiet = rate(2000, &mut |run| drop(forecast.run(0, run, None).unwrap()));
    let applied = rate(100, &mut |run| drop(forecast.run(0, run, Some(&mut drop)).unwrap()));
    let mut session = Session::new(Library(Box::new(Memory::default())), 1);
    let mut save = |applied: Applied| {
        session.history.commit(applied);
        session.store();
    };
    let saved = rate(100, &mut |run| drop(forecast.run(0, run, Some(&mut save)).unwrap()));
    println!("{:60} {quiet:.0} fights a second", "Forecast, native, one core");
    for (path, rate) in
        [("against the journaled path", saved), ("against that without saving", applied)]
    {
        println!("{:60} {:.1} times {rate:.0}", format!("Forecast, {path}"), quiet / rate);
    }
}
