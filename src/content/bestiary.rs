//! The standard monsters. `data/monsters.tsv` is not compiled in: the app fetches it when idle.

mod wanted;

pub use wanted::Wanted;

use crate::campaign::character::{Bonus, Class};
use crate::campaign::health::Counter;
use crate::campaign::monster::Monster;
use crate::campaign::weapon::Attack;
use crate::campaign::{Character, Profile};
use crate::game::effect::BonusTarget;
use crate::game::{Ability, Feet, Id, Scope, limits};
use crate::text::keyed::Keyed;

/// One row of the table.
#[derive(Clone, Copy)]
pub struct Listing<'a>(&'a str);

pub fn listings(table: &str) -> impl Iterator<Item = Listing<'_>> {
    table.lines().skip(1).map(Listing)
}

fn number(text: &str) -> i32 {
    text.parse().unwrap_or(0)
}

fn known<K: Keyed>(list: &str) -> Vec<K> {
    list.split(',').filter_map(K::read).collect()
}

/// The table has no recharge rolls or legendary uses, so these are the usual ones.
fn counters(monster: &Monster) -> Vec<Counter> {
    const RECHARGING: [&str; 7] = ["Acid", "Cold", "Fire", "Frost", "Lightning", "Poison", "Steam"];
    let is_breath = |action: &&str| {
        action.strip_suffix(" Breath").is_some_and(|element| RECHARGING.contains(&element))
    };
    let recharge = if monster.kind.ends_with("Mephit") { 6 } else { 5 };
    let breaths = monster.actions.split(", ").filter(is_breath);
    let mut counters: Vec<Counter> =
        breaths.map(|name| Counter { recharge, ..Counter::new(name, 1) }).collect();
    if monster.traits.contains("Legendary Resistance") {
        counters.push(Counter::new("Legendary Resistance", 3));
        counters.push(Counter { recharge: 1, ..Counter::new("Legendary actions", 3) });
    }
    counters
}

impl<'a> Listing<'a> {
    fn cell(self, column: usize) -> &'a str {
        self.0.split('\t').nth(column).unwrap_or_default()
    }

    fn figures<const COUNT: usize>(self, column: usize) -> [i32; COUNT] {
        let mut figures = self.cell(column).split([',', 'd']).map(number);
        [(); COUNT].map(|()| figures.next().unwrap_or(0))
    }

    pub fn name(self) -> &'a str {
        self.cell(0)
    }

    pub fn creature_type(self) -> &'a str {
        self.cell(2)
    }

    pub fn challenge(self) -> &'a str {
        self.cell(3)
    }

    /// "CR 1/4 fey, 10 HP".
    pub fn summary(self) -> String {
        let (challenge, kind) = (self.challenge(), self.creature_type());
        format!("CR {challenge} {kind}, AC {}, {} HP", self.cell(5), self.cell(7))
    }

    fn attacks(self) -> Vec<Attack> {
        let attack = |text: &str| {
            let mut parts = text.split('|');
            Some(Attack {
                name: parts.next()?.into(),
                to_hit: number(parts.next()?),
                damage: parts.next()?.into(),
                kind: Keyed::read(parts.next()?)?,
                held: parts.next().is_some(),
                weapon: None,
            })
        };
        self.cell(16).split(';').filter_map(attack).collect()
    }

    pub fn monster(self) -> Character {
        let [level, hit_die] = self.figures(8);
        let mut profile = Profile {
            classes: vec![Class { hit_die, ..Class::new("Monster", level) }],
            size: Keyed::read(self.cell(1)).unwrap_or_default(),
            armor_class: number(self.cell(5)),
            max_hp: number(self.cell(7)),
            scores: self.figures(9),
            speeds: self.figures(10).map(|feet| Feet(feet.into())),
            passive_perception: Some(number(self.cell(12))),
            resistances: known(self.cell(13)),
            immunities: known(self.cell(14)),
            vulnerabilities: known(self.cell(15)),
            attacks: self.attacks(),
            ..Profile::named(self.name())
        };
        let amount = number(self.cell(6)) - profile.modifier(Ability::Dexterity);
        if amount != 0 {
            let to = BonusTarget::Rolls(Scope::Initiative);
            profile.bonuses.push(Bonus { to, amount, source: "stat block".into() });
        }
        let monster = Monster {
            kind: self.name().into(),
            creature_type: Keyed::read(self.creature_type()).unwrap_or_default(),
            challenge: self.challenge().into(),
            xp: number(self.cell(4)),
            senses: self.cell(11).into(),
            condition_immunities: known(self.cell(14)),
            actions: self.cell(17).into(),
            traits: self.cell(18).into(),
            ..Monster::default()
        }
        .identified();
        Character {
            counters: counters(&monster),
            monster: Some(Box::new(monster)),
            ..Character::new(Id::default(), profile)
        }
    }
}

/// A monster of which only the name and the HP are known.
pub fn improvised(name: &str, max_hp: i32) -> Character {
    // A d8 with a point of Constitution averages 5.5, which is all that there is to go on.
    let hit_dice = (max_hp * 2 / 11).clamp(1, limits::LEVEL);
    let classes = vec![Class::new("Monster", hit_dice)];
    Character {
        monster: Some(Box::new(Monster { kind: name.into(), ..Monster::default() }.identified())),
        ..Character::new(Id::default(), Profile { max_hp, classes, ..Profile::named(name) })
    }
}
