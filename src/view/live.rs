//! What a phone or a display shows at a live table. It is all finished text and numbers, so the
//! device that shows it works nothing out.

use super::offers::{self, Offer};
use super::table::{self, Table};
use super::{Seat, journal, sheet};
use crate::campaign::Character;
use crate::campaign::inventory::{Inventory, Item};
use crate::campaign::journal::Entry;
use crate::engine::d20::D20;
use crate::engine::economy::Economy;
use crate::engine::{Badge, Tone, World, stats};
use crate::game::language::Holder;
use crate::game::{Ability, Audience, CreatureId, Movement, Skill, Test, find};
use crate::rules::combat::{companions, initiative};
use crate::rules::health::dying;
use crate::rules::own::state;
use crate::text::keyed::Keyed;
use serde::{Deserialize, Serialize};

const MOST_ENTRIES: usize = 8;
const MOST_LINES: usize = 12;
/// Of a list of gear.
const MOST_ITEMS: usize = 200;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LiveView {
    pub table: Table,
    /// The seat's character, and then their companions.
    pub own: Vec<Controlled>,
    pub is_next: bool,
    /// Those of the party whom a spell might bring back.
    pub dead: Vec<(CreatureId, String)>,
    /// Oldest first.
    pub log: Vec<Entry>,
    pub trackers: Vec<String>,
    pub loot: Vec<String>,
}

/// A creature that the seat acts for.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Controlled {
    pub id: CreatureId,
    pub name: String,
    pub is_up: bool,
    pub badges: Vec<Badge>,
    /// None if their player keeps the sheet.
    pub numbers: Option<Numbers>,
    pub offers: Vec<Offer>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Numbers {
    pub classes: String,
    pub hp: i32,
    pub max_hp: i32,
    pub temporary_hp: i32,
    pub armor_class: i32,
    pub speed: String,
    pub hit_dice: i32,
    /// What they have used of this turn.
    pub used: String,
    /// Each with its bonus.
    pub tests: Vec<(Test, i32)>,
    /// Slots, uses and trackers.
    pub counters: Vec<String>,
    pub effects: Vec<String>,
    pub gear: Vec<String>,
}

/// The checks and saves that a player can ask to roll.
pub fn tests(creature: &Character) -> Vec<Test> {
    let of_abilities = Ability::ALL.iter().flat_map(|&it| [Test::Check(it), Test::Save(it)]);
    let tools = creature.mind().tools.iter().map(|it| Test::tool(it));
    of_abilities.chain(Skill::ALL.iter().map(|&it| Test::Skill(it))).chain(tools).collect()
}

fn gear(inventory: &Inventory) -> Vec<String> {
    inventory.items.iter().take(MOST_ITEMS).map(sheet::item).map(|it| Item::counted(&it)).collect()
}

fn trackers(known: &World, creature: &Character, on: Holder) -> Vec<String> {
    let gauges = state::gauges(known, creature).into_iter().filter(|it| it.0.on == on);
    let line = gauges.map(|(tracker, _, gauge)| match tracker.is_die {
        true => format!("{}: {}", tracker.name, tracker.show(gauge.value)),
        false => format!("{}: {} of {}", tracker.name, gauge.value, gauge.most),
    });
    line.collect()
}

fn death_saves(known: &World, creature: &Character) -> Vec<Badge> {
    let (passed, failed) = (creature.health.death_successes, creature.health.death_failures);
    let is_shown = dying::is_dying(known, creature) && !sheet::hides_death_saves(known);
    Tone::Bad.when(is_shown, &format!("Death saves: {passed} passed, {failed} failed"))
}

impl Numbers {
    fn of(known: &World, creature: &Character) -> Self {
        let (effects, units) = (stats::effects(known, creature), known.units);
        let bonus = |test| (D20::under(&effects, creature.mind(), &test).bonus(), test);
        let counters =
            creature.counters.iter().map(|it| format!("{}: {} of {}", it.name, it.left(), it.most));
        let (left, level) = (creature.profile.hit_dice_left(), creature.profile.level());
        let hit_dice = creature.monster.is_none().then(|| format!("Hit Dice: {left} of {level}"));
        let sources = stats::by_source(&effects, units).into_iter();
        Self {
            classes: if creature.monster.is_some() {
                String::new()
            } else {
                creature.profile.class_line()
            },
            hp: creature.hp,
            max_hp: stats::max_hp(known, creature).value,
            temporary_hp: creature.temporary_hp,
            armor_class: stats::armor_class(known, creature),
            speed: units.length(stats::speed(known, creature, Movement::Walk).value),
            hit_dice: creature.profile.hit_dice_left(),
            used: Economy::of(known, creature).summary(),
            tests: tests(creature)
                .into_iter()
                .map(bonus)
                .map(|(bonus, test)| (test, bonus))
                .collect(),
            counters: hit_dice
                .into_iter()
                .chain(counters)
                .chain(trackers(known, creature, Holder::Creature))
                .collect(),
            effects: sources.map(|(source, change)| format!("{source}: {change}")).collect(),
            gear: gear(&creature.inventory),
        }
    }
}

/// What all the seats' views are made from, so that it is worked out once.
pub struct Common<'a> {
    whole: &'a World,
    /// The campaign as the players know it, with the numbers of their companions.
    pub known: World,
    public: LiveView,
}

impl<'a> Common<'a> {
    pub fn of(whole: &'a World, entries: &[Entry]) -> Self {
        let mut known = table::as_known(whole);
        let table = Table::of(whole, &known);
        let theirs =
            Vec::from_iter(whole.party().flat_map(|it| companions::with_theirs(whole, it)));
        known.tallies = whole.tallies.clone();
        if let Some((known, whole)) = known.fight.as_mut().zip(whole.fight.as_ref()) {
            let own = |who| theirs.iter().find(|it| it.id == who);
            known.spent = whole.spent.iter().filter(|it| own(it.0).is_some()).copied().collect();
            for monster in &mut known.monsters {
                own(monster.id).into_iter().for_each(|it| *monster = sheet::creature(it));
            }
        }
        let newest = entries.iter().rev().filter(|it| it.audience == Audience::Everyone);
        let newest = Vec::from_iter(newest.take(MOST_ENTRIES).cloned());
        let mut log = journal::public(&newest, entries);
        log.reverse();
        log.iter_mut().for_each(|it| it.lines.truncate(MOST_LINES));
        let public = LiveView {
            table,
            own: Vec::new(),
            is_next: false,
            dead: known
                .characters
                .iter()
                .filter(|it| it.dead)
                .map(|it| (it.id, it.name().into()))
                .collect(),
            log,
            trackers: known
                .party()
                .next()
                .map(|it| trackers(&known, it, Holder::Party))
                .unwrap_or_default(),
            loot: gear(&whole.stash),
        };
        Self { whole, known, public }
    }

    pub fn table(&self) -> &Table {
        &self.public.table
    }

    /// The character and their companions, as their player knows them.
    pub fn controlled_by(&self, who: CreatureId) -> Vec<&Character> {
        let all =
            find(&self.whole.characters, who).map(|it| companions::with_theirs(self.whole, it));
        all.iter().flatten().filter_map(|it| self.known.character(it.id)).collect()
    }

    pub fn for_seat(&self, seat: Seat) -> LiveView {
        let Seat::Player(who) = seat else { return self.public.clone() };
        let (known, fight) = (&self.known, self.known.fight.as_ref());
        let controlled = |it: &Character| Controlled {
            id: it.id,
            name: it.name().into(),
            is_up: self.whole.fight.as_ref().is_some_and(|fight| fight.is_turn_of(it.id)),
            badges: [known.badges(it), death_saves(known, it)].concat(),
            numbers: it.is_tracked().then(|| Numbers::of(known, it)),
            offers: offers::all(known, it),
        };
        let place = fight.and_then(|it| it.order.get(it.place_of(who)?));
        let next = self.table().fight.as_ref().and_then(|it| it.next.as_ref());
        LiveView {
            own: self.controlled_by(who).into_iter().map(controlled).collect(),
            is_next: place.is_some_and(|it| Some(&initiative::name(known, it)) == next),
            ..self.public.clone()
        }
    }
}

impl Table {
    /// Tells one turn from another.
    pub fn moment(&self) -> (i64, i32, i32) {
        let up = self.fight.iter().find_map(|it| it.order.iter().position(|it| it.is_up));
        (self.now.0, self.fight.as_ref().map_or(0, |it| it.round), up.unwrap_or(0) as i32)
    }
}

/// A question or a refusal as a player may read it: with no hidden monster's name, AC or DC.
pub fn veiled(world: &World, text: &str) -> String {
    let mut text = text.to_string();
    for monster in world.creatures().filter(|it| it.is_hidden()) {
        text = text.replace(monster.name(), "something unseen");
    }
    for target in ["AC", "DC"] {
        while let Some((at, lead)) = text.match_indices(&format!("against {target} ")).next() {
            let rest = text[at + lead.len()..].trim_start_matches(|it: char| it.is_ascii_digit());
            text = format!("{}{rest}", text[..at].trim_end());
        }
    }
    text
}

/// What everyone may read of a command: its name and then its lines.
pub fn told(applied: &crate::engine::Applied) -> Vec<String> {
    let entry = std::slice::from_ref(&applied.entry);
    let lines = |it: Entry| [it.title].into_iter().chain(it.lines.into_iter().map(|it| it.text));
    journal::public(entry, entry).into_iter().flat_map(lines).take(MOST_LINES).collect()
}
