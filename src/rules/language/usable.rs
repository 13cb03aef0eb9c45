//! What a creature could use just now, with its details and its price.

use super::describing::Describer;
use crate::campaign::character::Class;
use crate::campaign::fight::Spent;
use crate::campaign::health::Counter;
use crate::campaign::status::StatusKind;
use crate::campaign::{Character, Profile};
use crate::content::{Feature, bestiary, classes};
use crate::engine::economy::{self, Economy, SpellCast};
use crate::engine::{Held, World, stats, statuses};
use crate::game::language::{Activity, Details, Given, Grant, ModifierKind, Takes, Targets, When};
use crate::game::{ActivityId, ClassId, CounterId, ItemId, StatusId, find, include};
use crate::rulebook::Edition;
use crate::rules::magic::casting::{self, Casting};
use crate::rules::magic::potions;
use crate::text::keyed::Keyed;
use crate::text::words::count;
use serde::{Deserialize, Serialize};
use std::rc::Rc;

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Price {
    Free,
    /// A spell slot of its level or higher.
    Slot,
    /// So many uses, or without a number as many as the user chooses.
    Counter(CounterId, Option<i32>),
    Charges(ItemId, i32),
    /// The item itself.
    Item(ItemId),
    /// As many as the user chooses of what a status supplies, such as berries, and how many it had.
    Supply(StatusId, i32),
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Usable {
    /// Tells it from the creature's others.
    pub key: String,
    pub activity: Rc<Activity>,
    pub takes: Takes,
    /// What grants it, unless that is plain.
    pub from: String,
    pub details: Details,
    pub price: Price,
    /// As many as its item holds.
    pub charges: i32,
    /// The legendary actions that it takes as well.
    pub legendary: i32,
    /// The lowest that it is cast at.
    pub level: i32,
    /// The highest that more charges raise it to, or 0.
    pub up_to: i32,
    /// The class whose spell it is.
    pub class: Option<ClassId>,
    /// The status that it is a button of.
    pub status: Option<StatusId>,
    /// The lot of the weapon whose hits alone it follows.
    pub weapon: Option<ItemId>,
}

/// Their classes that cast spells.
pub fn casting_classes(creature: &Character) -> impl DoubleEndedIterator<Item = &Class> + Clone {
    creature.profile.classes.iter().filter(|it| classes::casts_with(it.kind).is_some())
}

/// Whether the class alone would have slots of this level.
fn reaches_level(class: &Class, level: i32) -> bool {
    let alone = Profile { classes: vec![class.clone()], ..Profile::named("") };
    classes::counters(&alone, Edition::Of2024).iter().any(|it| it.slot_level() >= Some(level))
}

/// The class that a spell is cast as. Of several that list it, that is one that is high enough for
/// it, and then the one with the better ability. Without any, it is their first that casts.
fn class_for<'a>(creature: &'a Character, spell: Option<&Activity>) -> Option<&'a Class> {
    let list = spell.and_then(|it| it.spell.as_ref()).map_or(&[][..], |it| &it.classes);
    let is_listed =
        |it: &&Class| it.kind.is_some_and(|kind| list.iter().any(|key| key == kind.key()));
    let mut listing = casting_classes(creature).filter(is_listed);
    if listing.clone().count() < 2 {
        return listing.next().or(casting_classes(creature).next());
    }
    let level = spell.map_or(0, |it| it.level);
    listing.rev().max_by_key(|it| (reaches_level(it, level), class_numbers(creature, Some(it))[0]))
}

/// Their spellcasting modifier, save DC and spell attack bonus as one of their classes.
pub fn class_numbers(creature: &Character, class: Option<&Class>) -> [i32; 3] {
    let (profile, ability) = (&creature.profile, class.and_then(|it| classes::casts_with(it.kind)));
    let modifier = profile.modifier(ability.unwrap_or_else(|| profile.casting_ability()));
    let attack = modifier + creature.proficiency();
    [modifier, profile.spell_dc.unwrap_or(8 + attack), profile.spell_attack.unwrap_or(attack)]
}

/// Those of the class that they cast this spell as.
pub fn spell_numbers(creature: &Character, spell: Option<&Activity>) -> [i32; 3] {
    class_numbers(creature, class_for(creature, spell))
}

/// Those of its own class or ability, if it has either.
fn feature_numbers(user: &Character, feature: &Feature) -> Option<[i32; 3]> {
    let of_class =
        casting_classes(user).find(|class| feature.class.is_some() && class.kind == feature.class);
    let best = feature.casts_with.iter().map(|&it| user.profile.modifier(it)).max();
    let own = best.map(|it| [it, 8 + it + user.proficiency(), it + user.proficiency()]);
    own.or(of_class.map(|it| class_numbers(user, Some(it))))
}

fn named([casting, dc, to_hit]: [i32; 3]) -> Details {
    Details::of(&[(Given::Casting, casting), (Given::Dc, dc), (Given::ToHit, to_hit)])
}

impl Usable {
    /// At no price, with the user's own details.
    pub fn new(user: &Character, activity: Rc<Activity>) -> Self {
        let mut details = named(spell_numbers(user, Some(&activity)));
        let level = user.profile.level();
        if activity.spell.is_some() {
            details.add(&Details::of(&[(Given::Magical, 1), (Given::Tier, tier(level))]));
        }
        let (key, takes, level) = (activity.key.clone(), activity.takes, activity.level);
        Self {
            key,
            takes,
            level,
            activity,
            from: String::new(),
            details,
            price: Price::Free,
            legendary: 0,
            up_to: 0,
            charges: 0,
            class: None,
            status: None,
            weapon: None,
        }
    }

    /// One that they know, and cast with their own slots.
    pub fn known(user: &Character, spell: Rc<Activity>) -> Self {
        let price = if spell.level > 0 { Price::Slot } else { Price::Free };
        Self {
            price,
            class: class_for(user, Some(&spell)).map(|it| it.id),
            ..Self::new(user, spell)
        }
    }

    fn held(world: &World, user: &Character, held: &Held) -> Self {
        let activity = held.activity;
        let mut usable = Self::known(user, activity.clone());
        usable.class = usable.class.filter(|_| activity.spell.is_some());
        held.feature
            .and_then(|it| feature_numbers(user, it.0))
            .inspect(|&it| usable.details.add(&named(it)));
        usable.details.add(&held.details());
        usable.state(activity);
        let cost = match &activity.cost {
            cost if cost.is_empty() => Some(1),
            _ if activity.costs_a_choice() => None,
            cost => cost.least(&world.numbers(user, &usable.details)),
        };
        let is_legendary = activity.takes == Takes::Legendary;
        usable.legendary = if is_legendary { cost.unwrap_or(1) } else { 0 };
        usable.price = match (held.item, activity.counter()) {
            (Some((item, _)), _) if activity.uses > 0 => Price::Charges(item.id, cost.unwrap_or(1)),
            (Some((item, standard)), _) if standard.consumable => Price::Item(item.id),
            (None, Some(name)) => {
                Price::Counter(CounterId::of(name), if is_legendary { Some(1) } else { cost })
            }
            _ => usable.price,
        };
        if let Some((item, standard)) = held.item {
            usable.activity = potions::as_drunk(&world.rulebook, standard);
            (usable.takes, usable.charges) = (usable.activity.takes, activity.uses);
            (usable.key, usable.weapon) = (format!("{}-{}", item.id, activity.key), held.weapon());
        }
        usable
    }

    /// Takes the details that a stat block or an item states.
    fn state(&mut self, activity: &Activity) {
        let to_hit = activity.to_hit.or(activity.dc.map(|dc| dc - 8));
        let tier = activity.caster_level.map(tier);
        for (given, value) in
            [(Given::Dc, activity.dc), (Given::ToHit, to_hit), (Given::Tier, tier)]
        {
            value.into_iter().for_each(|it| self.details.set(given, it));
        }
    }

    /// A spell that this grants.
    fn granting(
        &self,
        world: &World,
        user: &Character,
        held: &Held,
        grant: &Grant,
    ) -> Option<Self> {
        if held.feature.is_some_and(|(_, level)| level < grant.from) {
            return None;
        }
        let mut spell = Self::known(user, granted(world, grant)?.clone());
        held.feature
            .and_then(|it| feature_numbers(user, it.0))
            .inspect(|&it| spell.details.add(&named(it)));
        spell.state(&self.activity);
        spell.price = match self.price {
            _ if grant.slots => spell.price,
            _ if grant.uses > 0 => {
                Price::Counter(bestiary::counter_of(&self.activity, grant), Some(1))
            }
            Price::Charges(item, usual) => {
                Price::Charges(item, if grant.cost > 0 { grant.cost } else { usual })
            }
            price => price,
        };
        let keeps_its_time = matches!(self.takes, Takes::Action | Takes::Trait)
            || matches!(spell.takes, Takes::WhenHit | Takes::WhenCast);
        // It may be cast both with a slot and without one.
        let is_other_way = |it: &Grant| it.spell == grant.spell && it.slots;
        let way =
            if !grant.slots && self.activity.casts.iter().any(is_other_way) { "/free" } else { "" };
        Some(Self {
            key: format!("{}/{}{way}", self.key, grant.spell),
            up_to: grant.up_to,
            takes: if keeps_its_time { spell.takes } else { self.takes },
            from: held.item.map_or(&self.activity.name, |it| &it.0.name).clone(),
            legendary: self.legendary,
            charges: self.charges,
            level: spell.level.max(grant.level),
            class: spell.class.filter(|_| grant.slots),
            ..spell
        })
    }

    /// Whether it is chosen from a list, and not offered at its cue or always at work.
    pub fn is_offered(&self) -> bool {
        !matches!(self.takes, Takes::Trait | Takes::OnDeath | Takes::Lair)
            && !self.takes.is_part_of_another()
    }

    pub fn is_spell(&self) -> bool {
        self.activity.spell.is_some()
    }

    /// With what grants it, where that and not a slot pays for a spell: "Web (Wand of Web)".
    pub fn label(&self) -> String {
        let (name, from) = (&self.activity.name, &self.from);
        let is_granted = self.is_spell()
            && !from.is_empty()
            && !from.starts_with(name)
            && !from.contains("Spellcasting");
        match self.price {
            Price::Free if self.level == 0 => name.clone(),
            Price::Slot => name.clone(),
            _ if is_granted => format!("{name} ({from})"),
            _ => name.clone(),
        }
    }

    /// Whether the user chooses how much of its price to spend, which formulas call `value`.
    pub fn takes_points(&self) -> bool {
        match self.price {
            Price::Counter(_, cost) => cost.is_none(),
            Price::Charges(..) => self.activity.costs_a_choice(),
            Price::Supply(..) => true,
            _ => false,
        }
    }

    /// A spell that follows a hit is cast as a bonus action.
    pub fn time(&self) -> Takes {
        if self.takes == Takes::OnHit && self.is_spell() { Takes::BonusAction } else { self.takes }
    }

    pub fn as_cast(&self) -> Option<SpellCast> {
        let (is_cantrip, uses_a_slot) = (self.activity.level == 0, self.price == Price::Slot);
        self.is_spell().then_some(SpellCast { is_cantrip, uses_a_slot })
    }

    /// Whether what is left of their turn allows it.
    pub fn fits(&self, world: &World, economy: Economy) -> bool {
        economy.has_time_for(self.time())
            && self.as_cast().is_none_or(|it| economy.can_cast(&world.rulebook, self.time(), it))
    }

    /// How many uses of its price are left, and of how many, where those are counted.
    pub fn uses(&self, user: &Character) -> Option<(i32, i32)> {
        match self.price {
            Price::Counter(id, _) => find(&user.counters, id).map(|it| (it.left(), it.most)),
            Price::Charges(item, _) => {
                let item = user.inventory.item(item)?;
                Some(((self.charges - item.magic.charges_spent).max(0), self.charges))
            }
            Price::Supply(status, most) => Some((
                most - find(&user.statuses, status)?.details.get(Given::SupplySpent).unwrap_or(0),
                most,
            )),
            _ => None,
        }
    }

    /// The levels of slot that they could cast it with. Without any slots entered, every one.
    pub fn slots(&self, user: &Character) -> Vec<i32> {
        if let (Price::Charges(_, cost), Some((left, _))) = (self.price, self.uses(user))
            && self.up_to > 0
        {
            return (self.level..=self.up_to.min(self.level + left - cost)).collect();
        }
        let has_one = |&slot: &i32| Casting { who: user.id, class: None, slot }.has_slot(user);
        (self.level.max(1)..=9).filter(|_| self.price == Price::Slot).filter(has_one).collect()
    }

    /// What they lack for it, such as "a use of Rage".
    pub fn lack(&self, world: &World, user: &Character) -> Option<String> {
        let legendary = find(&user.counters, CounterId::of(Counter::LEGENDARY_ACTIONS));
        let has_spent =
            |what| world.fight.iter().any(|fight| fight.spent.contains(&(user.id, what)));
        let left = self.uses(user).map_or(i32::MAX, |(left, _)| left);
        Some(match self.price {
            Price::Counter(id, cost) if left < cost.unwrap_or(1) => {
                format!("a use of {}", find(&user.counters, id)?.name)
            }
            Price::Charges(_, cost) if left < cost => count(cost, "charge"),
            _ if legendary.is_some_and(|it| it.left() < self.legendary) => {
                count(self.legendary, "legendary action")
            }
            _ if self.takes.is_reaction()
                && (has_spent(Spent::Reaction)
                    || user.is_under(economy::SURPRISED)
                    || economy::is_under(world, user, ModifierKind::NoReactions)) =>
            {
                "a reaction".into()
            }
            // The app offers these unasked. Any other bonus action is the table's to count.
            _ if self.takes == Takes::OnHit && self.is_spell() && has_spent(Spent::BonusAction) => {
                "a bonus action".into()
            }
            _ if (self.activity.once || self.takes == Takes::OnHit)
                && has_spent(Spent::Once(ActivityId::of(&self.key))) =>
            {
                "another use this turn".into()
            }
            _ if self.takes == Takes::OnDeath && has_spent(Spent::LastAct) => {
                "another death".into()
            }
            _ => return None,
        })
    }

    /// What else is in its way, as a sentence. An `if` about an attack or a target waits for one.
    pub fn obstacle(&self, world: &World, user: &Character) -> Option<String> {
        let Activity { name, only_if, .. } = &*self.activity;
        let is_unmet = !only_if.is_empty()
            && matches!(
                self.takes,
                Takes::Action | Takes::BonusAction | Takes::Legendary | Takes::Lair | Takes::Free
            )
            && !only_if.asks_about_the_other()
            && !only_if.holds(&world.numbers(user, &self.details));
        if is_unmet {
            let words = Describer::new(world).only_if(only_if);
            return Some(format!("{} can use {name} only if {words}.", user.name()));
        }
        self.is_spell().then(|| casting::obstacle(world, user)).flatten()
    }

    /// They can pay for it, and have the time.
    pub fn is_open(&self, world: &World, user: &Character) -> bool {
        self.is_ready(world, user) && self.fits(world, Economy::of(world, user))
    }

    pub fn is_ready(&self, world: &World, user: &Character) -> bool {
        self.lack(world, user).is_none()
            && self.obstacle(world, user).is_none()
            && (self.price != Price::Slot || !self.slots(user).is_empty())
    }
}

/// The table's own version comes before the one that a monster has brought along.
fn granted<'a>(world: &'a World, grant: &'a Grant) -> Option<&'a Rc<Activity>> {
    world.spell(&grant.spell).or(grant.written.as_ref())
}

fn tier(level: i32) -> i32 {
    1 + [5, 11, 17].iter().filter(|&&from| from <= level).count() as i32
}

/// The further actions that the effects on them allow.
fn buttons(world: &World, user: &Character) -> Vec<Usable> {
    let mut all = Vec::new();
    for (status, ongoing) in statuses::defined(world, user) {
        for step in ongoing.triggers.iter().filter(|it| it.when == When::Button) {
            let is_a_supply = step.uses > 0 && matches!(status.kind, StatusKind::Written(_));
            let is_for_one = step.attack.is_some() || is_a_supply;
            let activity = Activity {
                key: format!("{}/{}", status.id, step.subject),
                name: ongoing.name.clone(),
                text: ongoing.text.clone(),
                takes: step.takes.unwrap_or(Takes::Free),
                targets: if is_for_one { Targets::AtMost(1.into()) } else { Targets::Any },
                options: vec![step.clone()],
                ..Activity::default()
            };
            let mut usable = Usable {
                from: step.subject.clone(),
                status: Some(status.id),
                price: if is_a_supply { Price::Supply(status.id, step.uses) } else { Price::Free },
                ..Usable::new(user, activity.into())
            };
            usable.details.add(&status.details);
            all.push(usable);
        }
    }
    all
}

/// With their traits, which are never used.
pub fn usables(world: &World, user: &Character) -> Vec<Usable> {
    usables_where(world, user, &|_| true)
}

/// Those that take so long, which is quicker than sifting them all.
pub fn usables_where(
    world: &World,
    user: &Character,
    is_wanted: &dyn Fn(Takes) -> bool,
) -> Vec<Usable> {
    let mut all = buttons(world, user);
    all.retain(|it| is_wanted(it.takes));
    if !user.is_tracked() {
        return all;
    }
    let grants = |it: &Activity| {
        it.casts.iter().any(|grant| granted(world, grant).is_some_and(|it| is_wanted(it.takes)))
    };
    // A potion may be quicker or slower than its entry says.
    let may_be = |it: &Activity| {
        is_wanted(it.takes)
            || (it.takes == Takes::Action && is_wanted(Takes::BonusAction))
            || (it.takes == Takes::BonusAction && is_wanted(Takes::Action))
            || grants(it)
    };
    for held in world.held(user, &may_be) {
        let usable = Usable::held(world, user, &held);
        all.extend(
            held.activity
                .casts
                .iter()
                .filter_map(|grant| usable.granting(world, user, &held, grant)),
        );
        if held.activity.casts.is_empty() || !held.activity.options.is_empty() {
            all.push(usable);
        }
    }
    let known = user.mind().spells.iter().filter_map(|key| world.spell(key));
    for spell in known.filter(|it| is_wanted(it.takes)) {
        // A feature may have them always prepare it as well.
        all.retain(|it| it.price != Price::Slot || !Rc::ptr_eq(&it.activity, spell));
        all.push(Usable::known(user, spell.clone()));
    }
    all.retain(|it| is_wanted(it.takes));
    if all.is_empty() {
        return all;
    }
    super::spell_bonuses::add(world, user, &mut all);
    let change = stats::save_dc_change(world, user);
    for usable in all.iter_mut().filter(|it| change != 0 && it.status.is_none()) {
        let dc = usable.details.get(Given::Dc).unwrap_or(0);
        usable.details.set(Given::Dc, dc + change);
    }
    // Two classes may give the same feature.
    let mut keys = Vec::new();
    all.retain(|it| include(&mut keys, it.key.clone(), true));
    all
}
