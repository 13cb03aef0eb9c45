//! The names that a DM can pick from, what is typed for each, and each in a sentence.

use crate::campaign::inventory::ItemKind;
use crate::content::{catalog, classes};
use crate::engine::World;
use crate::game::DamageType;
use crate::game::language::{
    Count, Counted, Detail, Formula, Given, Harm, Name, Number, Scene, School, Stat, State,
};
use crate::text::keyed::Keyed;
use crate::text::ordering::OrderBy;
use crate::text::words::{capitalized, slug};

fn each<K: Keyed, T>(wrap: impl Fn(K) -> T) -> impl Iterator<Item = T> {
    K::ALL.iter().copied().map(wrap)
}

fn damage_types<T>(wrap: impl Fn(DamageType) -> T) -> impl Iterator<Item = T> {
    each(wrap).skip(1)
}

/// Those of the standard classes, and any others that the party has.
fn counter_names(world: &World) -> impl Iterator<Item = &str> {
    let theirs = world.characters.iter().flat_map(|it| &it.counters);
    let theirs = theirs.filter(|it| it.slot_level().is_none()).map(|it| it.name.as_str());
    theirs.chain(classes::counter_names().map(|it| -> &str { it }))
}

/// The party's, and then the standard equipment.
fn gear_names(world: &World) -> impl Iterator<Item = &str> {
    let theirs = world.characters.iter().flat_map(|it| &it.inventory.items);
    let theirs = theirs.filter(|it| it.kind != ItemKind::Coins).map(|it| it.name.as_str());
    theirs.chain(catalog::WARES.iter().map(|it| -> &str { it.name }))
}

fn name_with<'a>(mut names: impl Iterator<Item = &'a str>, key: &str) -> String {
    names.find(|it| slug(it) == key).map_or_else(|| capitalized(&key.replace('-', " ")), Into::into)
}

pub fn gear_name(world: &World, key: &str) -> String {
    name_with(gear_names(world), key)
}

/// The table's trackers come first.
pub fn counted(world: &World) -> Vec<Counted> {
    let slugs = |names: &mut dyn Iterator<Item = &str>| {
        let mut seen = std::collections::BTreeSet::new();
        Vec::from_iter(names.map(slug).filter(|it| !it.is_empty() && seen.insert(it.clone())))
    };
    let trackers = world.rulebook.own.iter().flat_map(|rule| &rule.trackers);
    let mut all = Vec::from_iter(trackers.map(|it| Counted::Tracker(it.key.clone())));
    all.extend(each(Counted::Plain).chain((1..=9).map(Counted::Slots)));
    all.extend(slugs(&mut counter_names(world)).into_iter().map(Counted::Uses));
    all.extend(slugs(&mut gear_names(world)).into_iter().map(Counted::Gear));
    all
}

fn stats(world: &World) -> Vec<Stat> {
    let own = || world.rulebook.own.iter().flat_map(|it| &it.conditions).map(|it| it.key.clone());
    let mut all = Vec::from_iter(each(Stat::Number));
    all.extend(counted(world).into_iter().map(Stat::Counted));
    all.extend(each(Stat::Modifier).chain(each(Stat::Score)).chain(own().map(Stat::Under)));
    all.extend(each(Stat::State).chain(each(Stat::Condition)));
    all.extend(each(Stat::Class).chain(each(Stat::Type)).chain(each(Stat::Proficient)));
    all.extend(damage_types(Stat::Resists).chain(damage_types(Stat::Vulnerable)));
    let harms = damage_types(Harm::Damage).chain(each(Harm::Condition)).chain([Harm::Exhaustion]);
    all.extend(harms.chain(own().map(Harm::Own)).map(Stat::Immune));
    all
}

/// All but the settings.
pub fn names(world: &World) -> Vec<Name> {
    let details = each(Detail::Given).chain(damage_types(Detail::Damage));
    let details = details
        .chain(each(Detail::Ability))
        .chain(each(Detail::Skill))
        .chain(each(Detail::Against));
    let details = details.chain(each::<School, _>(Detail::School)).filter(|it| !it.is_internal());
    let (stats, mut all) = (stats(world), Vec::new());
    all.extend(stats.iter().cloned().map(Name::Own).chain(each(Name::Scene)));
    all.extend(details.map(Name::Detail).chain(stats.into_iter().map(Name::Other)));
    all
}

/// "Hit Dice left", or "Torch carried".
pub fn counted_name(world: &World, what: &Counted) -> String {
    match what {
        Counted::Plain(it) => it.label().into(),
        Counted::Slots(level) => format!("level {level} slots"),
        Counted::Tracker(key) => world.rulebook.tracker(key).map_or(key, |it| &it.name).clone(),
        Counted::Uses(key) => format!("uses of {}", name_with(counter_names(world), key)),
        Counted::Gear(key) => format!("{} carried", gear_name(world, key)),
    }
}

/// "1 Hit Die", or "2 × Torch". `amount` is a number or dice.
pub fn so_much(world: &World, amount: &str, what: &Counted) -> String {
    let noun =
        |one: &str, many: &str| format!("{amount} {}", if amount == "1" { one } else { many });
    match what {
        Counted::Plain(Count::HitDice) => noun("Hit Die", "Hit Dice"),
        Counted::Plain(Count::Slots) => noun("spell slot", "spell slots"),
        Counted::Plain(Count::PactSlots) => noun("pact slot", "pact slots"),
        Counted::Plain(Count::Exhaustion) => noun("level", "levels") + " of exhaustion",
        Counted::Plain(Count::Gold) => noun("gp", "gp"),
        Counted::Plain(Count::DeathFailures) => noun("failed death save", "failed death saves"),
        Counted::Plain(Count::DeathSuccesses) => noun("passed death save", "passed death saves"),
        Counted::Plain(Count::Charges) => noun("charge", "charges"),
        Counted::Plain(Count::Action) => noun("action", "actions"),
        Counted::Plain(Count::BonusAction) => noun("bonus action", "bonus actions"),
        Counted::Plain(Count::Reaction) => noun("reaction", "reactions"),
        Counted::Plain(it) => noun(it.label(), it.label()),
        Counted::Slots(level) => noun("slot", "slots") + &format!(" of level {level}"),
        Counted::Tracker(_) => format!("{amount} from {}", counted_name(world, what)),
        Counted::Uses(key) => noun("use", "uses") + " of " + &name_with(counter_names(world), key),
        Counted::Gear(key) => format!("{amount} × {}", gear_name(world, key)),
    }
}

/// What a DM types for an amount. A fact has only its key.
pub fn typed(world: &World, name: &Name) -> Option<String> {
    let of = |stat: &Stat| match stat {
        Stat::Number(it) => Some(it.label().into()),
        Stat::Counted(it) => Some(counted_name(world, it)),
        Stat::Modifier(it) => Some(it.key().into()),
        Stat::Score(it) => Some(format!("{} score", it.label())),
        _ => None,
    };
    match name {
        Name::Own(stat) => of(stat),
        Name::Other(stat) => Some(format!("the other's {}", of(stat)?)),
        Name::Scene(it) => Some(it.label().into()),
        Name::Detail(it @ Detail::Given(given)) if !it.is_a_fact() => Some(given.label().into()),
        Name::Detail(_) | Name::Setting(_) => None,
    }
}

/// Reads a formula as a DM types it.
pub fn read(world: &World, text: &str) -> Formula {
    if !text.contains(|it: char| it.is_alphabetic() && it != 'd') {
        return Formula::read(text.trim());
    }
    let mut names = names(world);
    // A tracker's name comes before any word of ours.
    names.order_by(|it| !matches!(it.stat(), Some(Stat::Counted(Counted::Tracker(_)))));
    let phrases = names.into_iter().filter_map(|it| Some((typed(world, &it)?, it)));
    Formula::typed(text, &Vec::from_iter(phrases))
}

/// The other way, unless a tracker's name would then read as something else.
pub fn for_typing(world: &World, formula: &Formula) -> String {
    if !formula.text().contains('{') {
        return formula.text().into();
    }
    let words = formula.write(&|it| typed(world, it).unwrap_or_else(|| it.written()));
    if read(world, &words).tree() == formula.tree() { words } else { formula.text().into() }
}

/// An amount in a sentence: "their level", or "the damage".
pub fn in_words(world: &World, name: &Name) -> String {
    let whose = if matches!(name, Name::Other(_)) { "the other's" } else { "their" };
    match (name, name.stat()) {
        (_, Some(Stat::Number(Number::Proficiency))) => format!("{whose} proficiency bonus"),
        (_, Some(Stat::Number(Number::Side))) => format!("the size of {whose} side"),
        (_, Some(Stat::Number(Number::Fallen))) => {
            format!("the number of {whose} side who are down")
        }
        (_, Some(Stat::Number(it @ (Number::Allies | Number::Foes | Number::Injuries)))) => {
            format!("the number of {whose} {}", it.label())
        }
        (_, Some(Stat::Number(it))) => format!("{whose} {}", it.label()),
        (Name::Own(Stat::Counted(it @ Counted::Tracker(_))), _) => counted_name(world, it),
        (_, Some(Stat::Counted(it))) => format!("{whose} {}", counted_name(world, it)),
        (_, Some(Stat::Modifier(it))) => format!("{whose} {} modifier", it.label()),
        (_, Some(Stat::Score(it))) => format!("{whose} {} score", it.label()),
        (_, Some(Stat::Class(it))) => format!("{whose} {} level", it.key()),
        (Name::Scene(Scene::Party), _) => "the size of the party".into(),
        (Name::Scene(it), _) => format!("the {}", it.label()),
        (Name::Detail(Detail::Damage(it)), _) => format!("the {} damage", it.key()),
        (Name::Detail(it @ Detail::Given(given)), _) if !it.is_a_fact() => match given {
            Given::Slot => "the slot's level".into(),
            Given::Higher => "the levels above the spell's own".into(),
            Given::Casting => "their spellcasting modifier".into(),
            Given::Dc => "their spell save DC".into(),
            Given::Wielding => "the modifier that they attack with".into(),
            Given::WeaponDice => "the number of the weapon's dice".into(),
            Given::WeaponDie => "the weapon's die".into(),
            Given::WeaponMaximum => "the most that the weapon's dice can show".into(),
            Given::PassedBy => "the margin of success".into(),
            Given::FailedBy => "the margin of failure".into(),
            _ => format!("the {}", given.label()),
        },
        (Name::Setting(key), _) => {
            format!("“{}”", world.setting(key).map_or(key.as_str(), |it| it.label))
        }
        _ => format!("1 if {}", Fact::of(world, name).map_or(name.key(), |it| it.in_words(true))),
    }
}

/// A name that is so or not, in words.
pub struct Fact {
    /// "they are", which "not" may follow.
    pub subject: String,
    /// What the members of a family share, such as "resistant to". It is empty for the rest.
    pub family: &'static str,
    pub state: String,
}

impl Fact {
    pub fn of(world: &World, name: &Name) -> Option<Self> {
        let is_other = matches!(name, Name::Other(_));
        let (they, their) =
            if is_other { ("the other is", "the other's") } else { ("they are", "their") };
        let own = |key: &str| world.rulebook.condition(key).map(|it| it.name.clone());
        let (subject, family, state): (String, _, String) = match (name, name.stat()) {
            (Name::Detail(detail), _) => {
                let (subject, family, state) = Self::of_detail(*detail)?;
                (subject.into(), family, state.into())
            }
            (Name::Own(Stat::State(State::Foe)), _) => {
                (they.into(), "", "a foe of the party".into())
            }
            (_, Some(Stat::State(it))) => (they.into(), "", it.label().into()),
            (_, Some(Stat::Condition(it))) => (they.into(), "", it.key().into()),
            (_, Some(Stat::Under(key))) => {
                (they.into(), "", own(key).unwrap_or(format!("under {}", key.replace('-', " "))))
            }
            (_, Some(Stat::Class(it))) => (they.into(), "of the class", it.key().into()),
            (_, Some(Stat::Type(it))) => (format!("{their} type is"), " ", it.key().into()),
            (_, Some(Stat::Proficient(it))) => (they.into(), "proficient in", it.label().into()),
            (_, Some(Stat::Resists(it))) => (they.into(), "resistant to", it.key().into()),
            (_, Some(Stat::Vulnerable(it))) => (they.into(), "vulnerable to", it.key().into()),
            (_, Some(Stat::Immune(harm))) => (
                they.into(),
                "immune to",
                match harm {
                    Harm::Condition(it) => format!("being {}", it.key()),
                    _ => own(harm.key()).unwrap_or(harm.key().into()),
                },
            ),
            _ => return None,
        };
        Some(Self { subject, family, state })
    }

    fn of_detail(detail: Detail) -> Option<(&'static str, &'static str, &'static str)> {
        use Given::*;
        let given = match detail {
            Detail::Given(given) => given,
            Detail::Damage(it) => return Some(("the damage is", " ", it.key())),
            Detail::Ability(it) => return Some(("the roll is", "made with", it.label())),
            Detail::Skill(it) => return Some(("the roll is", "for the skill", it.label())),
            Detail::School(it) => return Some(("the spell is", "of the school", it.key())),
            Detail::Against(it) => return Some(("the save is", "against being", it.key())),
            Detail::Rolled(_) => return None,
        };
        let (subject, state) = match given {
            Dropped => ("the blow is", "one that drops them"),
            Melee | Ranged => ("the attack is", given.label()),
            Weapon => ("the attack is", "with a weapon"),
            Finesse => ("the attack is", "with a finesse weapon"),
            ByUser => ("the attack is", "by whoever laid this on"),
            Advantage => ("the roll is", "at advantage"),
            Disadvantage => ("the roll is", "at disadvantage"),
            Critical => ("the hit is", "critical"),
            Resisted => ("the damage is", "resisted"),
            Nonmagical => ("the attack is", "nonmagical"),
            Fumble => ("the miss is", "a natural 1"),
            Attack => ("it is", "an attack"),
            Save => ("it is", "a save"),
            Check => ("it is", "a check"),
            DeathSave => ("it is", "a death save"),
            Potion => ("the item is", "a potion"),
            MagicItem => ("the item is", "magical"),
            Ammunition => ("the item is", "ammunition"),
            Magical => ("the effect is", "magical"),
            Mirthless => ("they are", "unable to laugh"),
            _ => return None,
        };
        Some((subject, "", state))
    }

    pub fn in_words(&self, is_so: bool) -> String {
        let words =
            [&*self.subject, if is_so { "" } else { "not" }, self.family.trim(), &self.state];
        Vec::from_iter(words.into_iter().filter(|it| !it.is_empty())).join(" ")
    }
}
