//! A live table with no sockets: the test carries each message, and moves the clock.

mod acting;
mod guarding;
mod lossy;
mod wire;

use crate::table::*;
use houserules::engine::Command;
use houserules::engine::d20::Edge;
use houserules::game::ClassKind;
use houserules::live::guest::Guest;
use houserules::live::host::{Holder, Host, Surroundings};
use houserules::live::invitation::Relay;
use houserules::live::messages::{Asks, Update};
use houserules::live::prompts::Reply;
use houserules::live::wishes::{Picks, Wish};
use houserules::live::{Millis, Post};
use houserules::rules::combat::initiative::Begin;
use houserules::text::tree;
use houserules::view::offers::Act;
use rand::Rng;
use std::cell::RefCell;

fn entropy(bytes: &mut [u8]) {
    thread_local!(static RANDOM: RefCell<houserules::dice::Random> = RefCell::new(houserules::dice::seeded(1)));
    RANDOM.with_borrow_mut(|it| it.fill_bytes(bytes));
}

/// As a reload leaves it.
fn reloaded<T: serde::Serialize + serde::de::DeserializeOwned>(it: &T) -> T {
    tree::read(&tree::of(it)).unwrap()
}

const FIGHTER: usize = 0;
const WIZARD: usize = 1;

struct Live {
    table: Table,
    host: Host,
    phones: Vec<Guest>,
    players: Vec<CreatureId>,
    ogre: CreatureId,
    now: Millis,
}

impl Live {
    /// A fighter who is up, then a wizard, then an ogre. The app rolls the dice.
    fn new() -> Self {
        let mut table = Table::under(Preset::Standard2014);
        table.world.real_dice.clear();
        let players =
            vec![table.ready(ClassKind::Fighter, 3, &[]), table.ready(ClassKind::Wizard, 5, &[])];
        let ogre = table.summon("Ogre");
        table.play(Begin {
            counts: vec![(players[0], 20), (players[1], 15), (ogre, 5)],
            surprised: Vec::new(),
        });
        let mut host = Host::default();
        host.go_live(Relay { address: "ws://relay".into(), ..Relay::default() });
        let mut live = Self {
            table,
            host,
            phones: Vec::new(),
            players: players.clone(),
            ogre,
            now: 1_000_000,
        };
        players.into_iter().for_each(|who| live.join(Holder::Player(who)));
        live
    }

    fn join(&mut self, holder: Holder) {
        self.host.invite(holder, entropy);
        self.phones.push(Guest::new(self.host.invitation(holder).unwrap()));
        self.settle();
    }

    fn dm_hears(&mut self, post: &Post) {
        let (world, export) = (&self.table.world, || "é".repeat(120_000));
        let around = Surroundings { world, now: self.now, seed: self.now as u64, export: &export };
        self.host.hear(&post.topic, &post.bytes, &around);
    }

    /// Does what is due on the DM's device, and gives what that sends.
    fn step(&mut self) -> Vec<Post> {
        while let Some(applied) = self.host.step(&self.table.world, self.now) {
            self.table.journal.push(applied.entry);
            self.table.world = applied.world;
        }
        let (Table { world, journal, .. }, mut posts) = (&self.table, Vec::new());
        self.host.tell(world, journal, true, self.now, entropy, &mut |it| posts.push(it));
        posts
    }

    fn phones_hear(&mut self, post: &Post) {
        self.phones
            .iter_mut()
            .filter(|it| it.topic() == post.topic)
            .for_each(|it| it.hear(&post.bytes, self.now));
    }

    fn phones_say(&mut self) -> Vec<Post> {
        self.phones.iter_mut().flat_map(|it| it.posts(self.now, entropy)).collect()
    }

    /// A few seconds of a faultless relay.
    fn settle(&mut self) {
        for _ in 0..3 {
            self.now += 1000;
            self.phones_say().iter().for_each(|it| self.dm_hears(it));
            self.step().iter().for_each(|it| self.phones_hear(it));
        }
    }

    fn dm(&mut self, command: impl Command) {
        self.table.play(command);
        self.settle();
    }

    /// Gives what the player is told: "Done", why not, or nothing yet.
    fn ask(&mut self, phone: usize, asks: Asks) -> String {
        assert!(self.phones[phone].request(asks, "It", self.now));
        self.settle();
        self.news(phone)
    }

    fn news(&mut self, phone: usize) -> String {
        let news = self.phones[phone].news.drain(..);
        Vec::from_iter(news.map(|it| it.outcome.err().unwrap_or("Done".into()))).join(" ")
    }

    fn wish(&mut self, phone: usize, wish: Wish) -> String {
        self.ask(phone, self.phones[phone].wishing(wish).unwrap())
    }

    fn reply(&mut self, phone: usize, reply: Reply) -> String {
        self.ask(phone, answering(&self.phones[phone], reply).unwrap())
    }

    fn seen(&self, phone: usize) -> &Update {
        self.phones[phone].update.as_ref().unwrap()
    }

    /// What this phone offers under a name, at the lowest level.
    fn act(&self, phone: usize, name: &str, targets: &[CreatureId]) -> (CreatureId, Act, Picks) {
        let own = &self.seen(phone).view.own[0];
        let offer = own.offers.iter().find(|it| it.name.starts_with(name));
        let offer = offer.unwrap_or_else(|| {
            panic!("{:?}", Vec::from_iter(own.offers.iter().map(|it| &it.name)))
        });
        (
            own.id,
            offer.act.clone(),
            Picks { targets: targets.into(), level: offer.levels[0].0, ..Picks::default() },
        )
    }

    fn does(&mut self, phone: usize, name: &str, targets: &[CreatureId]) -> String {
        let (who, act, picks) = self.act(phone, name, targets);
        self.wish(phone, Wish::Act(who, act, picks))
    }

    fn a_check(&self, phone: usize) -> Wish {
        Wish::Roll(self.players[phone], Test::Skill(Skill::Stealth), Edge::Straight)
    }

    fn checks_rolled(&self) -> usize {
        self.table.journal.iter().filter(|it| it.title.contains("Stealth")).count()
    }
}

fn answering(phone: &Guest, reply: Reply) -> Option<Asks> {
    Some(Asks::Answer { prompt: phone.update.as_ref()?.prompt.as_ref()?.id, reply })
}
