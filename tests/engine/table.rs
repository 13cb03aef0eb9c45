//! A table to play at. Everyone uses real dice, so a test calls out each roll as a player would.

use houserules::campaign::Stage;
use houserules::campaign::inventory::Item;
pub use houserules::campaign::*;
pub use houserules::content::*;
pub use houserules::engine::Answer::{self, Natural, Passed, Total};
use houserules::engine::d20::D20;
use houserules::engine::hit_points::{Damage, Healing};
use houserules::engine::{Answers, Applied, Ask, Command, Halt, Preview, apply, stats};
pub use houserules::engine::{Days, World};
use houserules::engine::{Play, Step, Storable, StoredCommand};
use houserules::exchange::recap;
pub use houserules::game::*;
pub use houserules::rulebook::{Preset, Rulebook};
use houserules::rules;
pub use houserules::rules::blank;
use houserules::rules::gear::encumbrance::Load;
use houserules::rules::gear::handling::{AddItem, AddWare};
use houserules::rules::gear::money::{self, Transact};
use houserules::rules::health::wounds::{ChangeHp, HpChange};
use houserules::rules::party::roster::SaveCharacter;
use houserules::rules::party::{choices::Choose, records::SaveRecord, restoring::BringBack};
pub use houserules::rules::time::clock::Advance;
use houserules::text::keyed::Keyed;
pub use houserules::view::{Seat, view_for};

pub const NO: Answer = Answer::Option(0);
pub const YES: Answer = Answer::Option(1);

/// The command's outcome when the app rolls every die.
pub fn rolled(world: &World, command: &dyn Command, seed: u64) -> Result<Applied, Halt> {
    let mut answers = Answers::new(seed);
    answers.roll_the_rest();
    apply(world, command, &mut answers)
}

/// One step of a rule, as a command.
pub struct Do<F>(pub F);

impl<F: Fn(&mut Play) -> Step> Command for Do<F> {
    fn run(&self, play: &mut Play) -> Step<String> {
        self.0(play).map(|()| "Done".into())
    }
}

impl<F> Storable for Do<F> {
    fn stored(&self) -> StoredCommand {
        panic!("a closure cannot be stored")
    }
}

#[derive(Clone)]
pub struct Table {
    pub world: World,
    /// What the last command asked for: "DC 15" for a test, or the dice.
    pub asked: Vec<String>,
    /// The name of the last command.
    pub title: String,
    /// What it reported, without the rolls.
    pub report: Vec<String>,
    /// What the players' recap has of it.
    pub recap: String,
    pub journal: Vec<journal::Entry>,
    /// Seeds the next command.
    pub commands: u64,
}

/// With every file that the app would fetch.
pub fn library() -> &'static Content {
    use houserules::rulebook::Edition::*;
    let content = shared();
    content.supply(File::Options(Of2014), include_str!("../../data/options-2014.jsonl"));
    content.supply(File::Options(Of2024), include_str!("../../data/options-2024.jsonl"));
    content.supply(File::Items, include_str!("../../data/magic-items.jsonl"));
    content.supply(File::ItemsOf2014, include_str!("../../data/magic-items-2014.jsonl"));
    content.supply(File::Spells(Of2014), include_str!("../../data/spells-2014.jsonl"));
    content.supply(File::Spells(Of2024), include_str!("../../data/spells-2024.jsonl"));
    content.supply(File::Monsters(Of2014), include_str!("../../data/monsters-2014.jsonl"));
    content.supply(File::Monsters(Of2024), include_str!("../../data/monsters-2024.jsonl"));
    content
}

impl Table {
    pub fn under(preset: Preset) -> Self {
        library();
        let (rulebook, real_dice) = (Rulebook::of(preset), Roller::ALL.to_vec());
        let world = rules::world(Campaign {
            rulebook,
            real_dice,
            stage: Stage::Playing,
            ..Campaign::new(CampaignId::NONE)
        });
        let (asked, title, report, recap, journal) = Default::default();
        Self { world, asked, title, report, recap, journal, commands: 0 }
    }

    fn attempt(&mut self, command: &dyn Command, calls: &[Answer]) -> Result<(), String> {
        self.commands += 1;
        self.asked.clear();
        let mut answers = Answers::new(self.commands);
        loop {
            match apply(&self.world, command, &mut answers) {
                Ok(applied) => {
                    assert_eq!(self.asked.len(), calls.len(), "only asked {:?}", self.asked);
                    self.report = applied.outcomes_and_rolls().0;
                    self.journal.push(applied.entry.clone());
                    self.recap = self.recap_from(self.journal.len() - 1);
                    (self.world, self.title) = (applied.world, applied.entry.title);
                    return Ok(());
                }
                Err(Halt::Refused(cause)) => return Err(cause),
                Err(Halt::Question(question)) => {
                    let call = calls.get(self.asked.len());
                    let call = call.unwrap_or_else(|| panic!("also asked “{}”", question.title));
                    self.asked.push(match &question.ask {
                        Ask::D20 { dc, .. } => dc.map_or("d20".into(), |dc| format!("DC {dc}")),
                        Ask::Dice(dice) => dice.to_string(),
                        Ask::Choice(_) => question.title.clone(),
                    });
                    answers.give(*question, call.clone());
                }
            }
        }
    }

    /// The players' recap of the journal, from this entry on.
    pub fn recap_from(&self, first: usize) -> String {
        let entries =
            view_for(Seat::Public, &self.world).journal(&self.journal[first..], &self.journal);
        recap::write("", &entries)
    }

    pub fn roll(&mut self, command: impl Command, calls: &[Answer]) {
        self.attempt(&command, calls).expect("the command was refused");
    }

    pub fn play(&mut self, command: impl Command) {
        self.roll(command, &[]);
    }

    pub fn refusal(&mut self, command: impl Command) -> String {
        self.attempt(&command, &[]).expect_err("the command went through")
    }

    /// The obstacle that the DM is asked about, and stops at.
    pub fn obstacle(&mut self, command: impl Command) -> String {
        self.attempt(&command, &[NO]).expect_err("the command went through")
    }

    pub fn preview(&self, command: impl Command) -> Preview {
        Preview::of(&self.world, &command)
    }

    /// What the DM is told before time passes.
    pub fn warnings(&self, command: impl Command) -> Vec<String> {
        assert!(command.passes_time());
        self.preview(command).warnings().into_iter().map(|it| it.text).collect()
    }

    pub fn has_said(&self, words: &str) -> bool {
        self.report.iter().any(|line| line.contains(words))
    }

    /// In the DM's journal, rolls and all.
    pub fn has_noted(&self, words: &str) -> bool {
        self.journal.last().is_some_and(|it| it.lines.iter().any(|line| line.text.contains(words)))
    }

    pub fn set(&mut self, key: &str, value: i32) {
        self.play(Choose::Settings(vec![(rules::setting(key).unwrap(), value)]));
    }

    /// Seats a character with 10 in every score and 10 HP, as changed by `build`.
    pub fn seat(&mut self, build: impl FnOnce(&mut Profile)) -> CreatureId {
        let mut profile = Profile::named(&format!("Hero {}", self.world.characters.len() + 1));
        build(&mut profile);
        self.play(SaveCharacter { who: None, profile });
        self.world.characters.last().unwrap().id
    }

    pub fn anyone(&mut self) -> CreatureId {
        self.seat(|_| ())
    }

    pub fn of(&self, who: CreatureId) -> &Character {
        self.world.character(who).unwrap()
    }

    /// Brings back the removed thing at this position.
    pub fn back(&self, index: usize) -> BringBack {
        BringBack { id: self.world.removed.get(index).map_or(DiscardedId::NONE, |it| it.id) }
    }

    pub fn prepared(&self, name: &str) -> PreparedId {
        self.world.prepared.iter().find(|it| it.scene.name == name).unwrap().id
    }

    pub fn injury(&self, who: CreatureId) -> InjuryId {
        self.of(who).health.injuries[0].id
    }

    pub fn marker(&self, who: CreatureId) -> i32 {
        rules::story::alignment::Chart::of(&self.world.rulebook).marker(self.of(who)).unwrap()
    }

    pub fn max_hp(&self, who: CreatureId) -> i32 {
        stats::max_hp(&self.world, self.of(who)).value
    }

    pub fn fund(&mut self, who: CreatureId, gold: i32) {
        self.play(Transact { who, amount: Money::gold(gold) });
    }

    /// Such as "12.5 gp".
    pub fn purse(&self, who: CreatureId) -> String {
        money::worth(&self.of(who).inventory, inventory::ItemKind::Coins).to_string()
    }

    pub fn gear(&self, who: CreatureId) -> Vec<&str> {
        let items = self
            .of(who)
            .inventory
            .items
            .iter()
            .filter(|item| item.kind != inventory::ItemKind::Coins);
        items.map(|item| item.name.as_str()).collect()
    }

    pub fn injuries(&self, who: CreatureId) -> Vec<&str> {
        self.of(who).health.injuries.iter().map(|injury| injury.name.as_str()).collect()
    }

    pub fn speed(&self, who: CreatureId) -> i64 {
        stats::speed(&self.world, self.of(who), Movement::Walk).value.0
    }

    pub fn d20(&self, who: CreatureId, test: Test) -> String {
        D20::of(&self.world, self.of(who), &test).summary()
    }

    pub fn load(&self, who: CreatureId) -> Load {
        Load::of(&self.world, self.of(who))
    }

    pub fn item(&self, who: CreatureId, name: &str) -> ItemId {
        self.of(who).inventory.items.iter().rfind(|item| item.name == name).unwrap().id
    }

    pub fn gain(&mut self, who: CreatureId, name: &str, inside: Option<ItemId>) -> ItemId {
        let ware = catalog::find(name).unwrap();
        self.play(AddWare { who, ware, quantity: 1, inside, paying: false });
        self.of(who).inventory.last_id
    }

    pub fn carry(&mut self, who: CreatureId, weight: Weight, inside: Option<ItemId>) {
        self.play(AddItem { who, item: Item { inside, ..Item::new("Stone", 1, weight) } });
    }
}

pub const GUILD: RecordId = RecordId::from_number(77);

pub fn guild(name: &str, ranks: &[(i32, &str)]) -> SaveRecord {
    let ranks = ranks.iter().map(|&(needed, title)| (needed, title.into())).collect();
    SaveRecord { record: rules::story::renown::faction(GUILD, name, &ranks) }
}

pub fn lb(pounds: i32) -> Weight {
    Weight::pounds(pounds)
}

pub fn skip(time: Seconds) -> Advance {
    Advance { span: time, days: Days::Rested }
}

pub fn blow(amount: i32) -> Damage {
    Damage { amount, from_attack: true, ..Damage::default() }
}

pub fn deal(who: CreatureId, damage: Damage) -> ChangeHp {
    ChangeHp { who, amount: flat(damage.amount), change: HpChange::Damage(damage) }
}

pub fn hit(who: CreatureId, amount: i32) -> ChangeHp {
    deal(who, blow(amount))
}

pub fn heal(who: CreatureId, amount: i32) -> ChangeHp {
    ChangeHp { who, amount: flat(amount), change: HpChange::Healing(Healing::Magic) }
}

/// Hard Roads, without its question about lingering damage after every heavy blow.
pub fn hard_roads() -> Table {
    let mut table = Table::under(Preset::HardRoads);
    table.set("lingering", 0);
    table
}

pub fn flat(amount: i32) -> DamageDice {
    vec![(houserules::dice::Dice::flat(amount), DamageType::Untyped)]
}

/// The three written rules that the first release came with.
pub fn templates() -> Vec<language::OwnRule> {
    ["sanity", "fumbles", "second-breath"]
        .map(|id| crate::gallery::card(id).written().unwrap())
        .into()
}

pub fn tracked(who: CreatureId, key: &str) -> rules::own::state::Tracked {
    rules::own::state::Tracked { who, key: key.into(), item: None }
}

/// As a file would have it.
pub fn action(kind: language::ActionKind, subject: &str, amount: &str) -> language::Action {
    language::Written { kind, subject: subject.into(), amount: amount.into(), ..Default::default() }
        .into()
}
