//! What a creature has: the activities on its sheet, of its classes and of its magic items, and the
//! effects that those and its statuses keep on it.

use super::statuses;
use crate::campaign::Character;
use crate::campaign::Profile;
use crate::campaign::inventory::{Item, ItemKind};
use crate::campaign::status::Status;
use crate::content::File;
use crate::content::bestiary;
use crate::content::features::{self, Asks};
use crate::content::{Feature, MagicItem};
use crate::engine::World;
use crate::game::language::{
    Activity, Details, Given, Harm, Modifier, ModifierKind, Ongoing, OwnRule,
};
use crate::game::{Change, ClassKind, Condition, ItemId, Scope};
use std::borrow::Cow;
use std::rc::Rc;

pub struct Held<'a> {
    pub activity: &'a Rc<Activity>,
    /// With their level in its class.
    pub feature: Option<(&'a Feature, i32)>,
    pub item: Option<(&'a Item, &'a MagicItem)>,
}

impl Held<'_> {
    /// The lot of its item, if that is a weapon.
    pub fn weapon(&self) -> Option<ItemId> {
        let is_weapon =
            |item: &Item| matches!(item.kind, ItemKind::MeleeWeapon | ItemKind::RangedWeapon);
        self.item.filter(|(item, it)| it.is_weapon() && is_weapon(item)).map(|(item, _)| item.lot())
    }

    pub fn details(&self) -> Details {
        let mut details =
            self.feature.map_or_else(Details::default, |(it, level)| it.details(level));
        details.mark(&[(Given::Magical, self.item.is_some())]);
        details
    }
}

/// An effect that is on a creature just now.
pub struct ActiveEffect<'a> {
    pub ongoing: &'a Ongoing,
    pub details: Cow<'a, Details>,
    pub status: Option<&'a Status>,
    /// What it does to attacks, it does only to those with the weapon of this lot.
    pub weapon: Option<ItemId>,
}

impl ActiveEffect<'_> {
    /// Whether one of its modifiers holds whatever the attack at hand.
    pub fn stands(&self, modifier: &Modifier) -> bool {
        let scope = modifier.change(0).and_then(Change::scope);
        let is_for_attacks =
            matches!(scope, Some(Scope::Attacks | Scope::MeleeAttacks | Scope::RangedAttacks));
        !(modifier.is_situational() || is_for_attacks && self.weapon.is_some())
    }
}

impl World {
    /// The table's rules that bind this creature.
    pub fn own_rules<'a>(&'a self, creature: &Character) -> impl Iterator<Item = &'a OwnRule> {
        self.rulebook.own.iter().filter(|rule| {
            !rule.off
                && rule.binds.reaches(creature.monster.is_some())
                && (!rule.binds.needs_choosing() || creature.is_chosen_for(&rule.key))
        })
    }

    /// The table's own, or else the standard one of its edition.
    pub fn spell(&self, key: &str) -> Option<&Rc<Activity>> {
        let mut own =
            self.rulebook.own.iter().filter(|rule| !rule.off).flat_map(|rule| &rule.spells);
        own.find(|it| it.key == key).or_else(|| self.content?.spell(self.rulebook.edition(), key))
    }

    /// One that the table has changed comes twice, with theirs first.
    pub fn spells(&self) -> impl Iterator<Item = &Rc<Activity>> {
        let own = self.rulebook.own.iter().filter(|rule| !rule.off).flat_map(|rule| &rule.spells);
        own.chain(self.content.into_iter().flat_map(|it| it.spells(self.rulebook.edition())))
    }

    pub fn features(
        &self,
        class: Option<ClassKind>,
    ) -> impl Iterator<Item = &'static Feature> + use<> {
        let edition = self.rulebook.edition();
        let all = self.content.map_or(&[][..], |it| it.features_of(class)).iter();
        all.filter(move |it| it.edition.is_none_or(|it| it == edition))
    }

    /// Each with the level that it goes by. One that asks for a choice gives way once that is made.
    pub fn features_of(&self, profile: &Profile) -> Vec<(&'static Feature, i32)> {
        let edition = self.rulebook.edition();
        let mut all = self.content.map(|_| features::held(profile, edition)).unwrap_or_default();
        let is_answered = |asks: &Asks| profile.picks.iter().any(|it| it.among == asks.among);
        all.retain(|it| !it.0.asks.as_ref().is_some_and(is_answered));
        all
    }

    /// A file that someone's numbers depend on, and that has yet to arrive.
    pub fn missing_file(&self) -> Option<File> {
        let (content, edition) = (self.content?, self.rulebook.edition());
        let needs = |file: File, it: &Character| match file {
            File::Options(_) => !it.profile.picks.is_empty(),
            File::Items | File::ItemsOf2014 => {
                it.inventory.items.iter().any(|it| !it.magic.key.is_empty())
            }
            File::Spells(_) | File::Monsters(_) => false,
        };
        let mut missing = File::of(edition).into_iter().filter(|&it| content.text(it).is_none());
        missing.find(|&file| self.characters.iter().any(|it| needs(file, it)))
    }

    pub fn magic_item<'a>(&self, item: &'a Item) -> Option<&'a MagicItem> {
        let is_potion = item.ware.starts_with("potion");
        let key = if item.magic.key.is_empty() && is_potion { &item.ware } else { &item.magic.key };
        let standard =
            || self.content.filter(|_| !key.is_empty())?.item_in(self.rulebook.edition(), key);
        item.magic.power.as_deref().or_else(standard)
    }

    /// Those whose activity is wanted. A player who keeps their own sheet runs their own features.
    pub fn held<'a>(
        &'a self,
        creature: &'a Character,
        is_wanted: &dyn Fn(&Activity) -> bool,
    ) -> Vec<Held<'a>> {
        if !creature.is_tracked() {
            return Vec::new();
        }
        let (plain, mut held) =
            (|activity| Held { activity, feature: None, item: None }, Vec::new());
        let (mind, shape) = (creature.mind(), creature.shape());
        let of_the_shape = shape.filter(|it| it.1.keeps_mind).map(|it| &it.0.profile.activities);
        let own = mind.activities.iter().chain(of_the_shape.into_iter().flatten());
        held.extend(own.filter(|it| is_wanted(it)).map(plain));
        for (feature, level) in
            self.features_of(mind).into_iter().filter(|it| is_wanted(&it.0.activity))
        {
            held.push(Held { feature: Some((feature, level)), ..plain(&feature.activity) });
        }
        // Their gear is part of the shape, and does nothing.
        for item in creature.inventory.items.iter().filter(|_| shape.is_none()) {
            let Some(standard) = self.magic_item(item).filter(|it| is_wanted(&it.activity)) else {
                continue;
            };
            let is_ready = (item.magic.attuned || item.magic.slot.is_none())
                && (item.worn || !item.kind.is_armor());
            if is_ready && creature.inventory.is_at_hand(item) {
                held.push(Held { item: Some((item, standard)), ..plain(&standard.activity) });
            }
        }
        held
    }

    pub fn active_effects<'a>(&'a self, creature: &'a Character) -> Vec<ActiveEffect<'a>> {
        let mut all: Vec<ActiveEffect> = Vec::new();
        for (status, ongoing) in statuses::defined(self, creature) {
            all.push(ActiveEffect {
                ongoing,
                details: Cow::Borrowed(&status.details),
                status: Some(status),
                weapon: None,
            });
        }

        for ongoing in self.own_rules(creature).flat_map(|rule| &rule.passive) {
            all.push(ActiveEffect { ongoing, details: Cow::default(), status: None, weapon: None });
        }
        for held in self.held(creature, &|it| it.passive.is_some()) {
            let kind = held
                .item
                .and_then(|(item, it)| it.kinds.iter().find(|it| it.key == item.magic.kind));
            let Some(ongoing) = kind.or(held.activity.passive.as_deref()) else { continue };
            let weapon = held.weapon();
            // A second ring of the same kind adds nothing.
            if !all.iter().any(|it| std::ptr::eq(it.ongoing, ongoing) && it.weapon == weapon) {
                all.push(ActiveEffect {
                    ongoing,
                    details: Cow::Owned(held.details()),
                    status: None,
                    weapon,
                });
            }
        }
        for &known in creature.monster.iter().flat_map(|it| &it.known_traits) {
            let Some(ongoing) = &bestiary::known_trait(known).passive else { continue };
            if all.iter().all(|it| it.ongoing.key != ongoing.key) {
                all.push(ActiveEffect {
                    ongoing,
                    details: Cow::default(),
                    status: None,
                    weapon: None,
                });
            }
        }
        all
    }

    /// Each of their modifiers of this kind, whatever its condition.
    pub fn modifiers<'a>(
        &'a self,
        creature: &'a Character,
        kind: ModifierKind,
    ) -> Vec<(ActiveEffect<'a>, &'a Modifier)> {
        let first = |it: ActiveEffect<'a>| {
            Some((it.ongoing.modifiers.iter().find(|it| it.kind == kind)?, it))
        };
        self.active_effects(creature)
            .into_iter()
            .filter_map(first)
            .map(|(modifier, it)| (it, modifier))
            .collect()
    }

    /// What each of their modifiers of this kind comes to, where its condition holds.
    pub fn amounts<'a>(
        &'a self,
        creature: &'a Character,
        kind: ModifierKind,
    ) -> Vec<(i32, &'a Modifier)> {
        let mut all = Vec::new();
        for on in self.active_effects(creature) {
            let numbers = self.numbers(creature, &on.details);
            let holds = |it: &&Modifier| it.kind == kind && it.only_if.holds(&numbers);
            let modifiers = on.ongoing.modifiers.iter().filter(holds);
            all.extend(modifiers.filter_map(|it| Some((it.amount.least(&numbers)?, it))));
        }
        all
    }

    /// The name of what gives them a modifier of this kind, if anything does.
    pub fn source_of<'a>(&'a self, creature: &'a Character, kind: ModifierKind) -> Option<&'a str> {
        self.modifiers(creature, kind).first().map(|(it, _)| it.ongoing.name.as_str())
    }

    pub fn is_immune_to(&self, creature: &Character, condition: Condition) -> bool {
        self.is_warded(creature, &Harm::Condition(condition))
    }

    /// Whether an effect or their stat block keeps off exhaustion, or a condition.
    pub fn is_warded(&self, creature: &Character, harm: &Harm) -> bool {
        let wards = |lasting: &ActiveEffect| {
            let all = lasting.ongoing.modifiers.iter();
            let mut immunities =
                all.filter(|it| it.kind == ModifierKind::Immune && it.subject == *harm);
            // One that goes by who lays it on is judged then. One about an attack cannot be.
            immunities.any(|it| {
                !it.only_if.asks_about_the_other()
                    && (it.is_situational()
                        || it.only_if.holds(&self.numbers(creature, &lasting.details)))
            })
        };
        creature.monster.as_ref().is_some_and(|it| it.is_immune_to(harm))
            || self.active_effects(creature).iter().any(wards)
    }
}
