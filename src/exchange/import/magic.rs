//! Makes the magic items among a file's gear work, without counting twice what the file's totals
//! have in them already.

use super::Imported;
use super::features::Filed;
use super::powers::standard_key;
use crate::campaign::character::Total;
use crate::campaign::inventory::Item;
use crate::campaign::{Character, Profile};
use crate::content::{Form, MagicItem, catalog};
use crate::engine::{World, stats};
use crate::game::effect::BonusTarget;
use crate::game::language::{
    Activity, Formula, Grant, Harm, Modifier, ModifierKind, Ongoing, Takes,
};
use crate::game::{Change, DamageType, Scope, limits};
use crate::rules::gear::naming;
use crate::text::keyed::Keyed;
use crate::text::words::slug;
use std::rc::Rc;

/// What a file says that an item does.
#[derive(Default)]
pub struct Power {
    pub filed: Filed,
    /// The dice of charges that come back each day.
    pub regains: String,
    pub is_used_up: bool,
    /// Each spell's name or key, with its cost in charges and its level.
    pub spells: Vec<(String, i32, i32)>,
    pub dc: Option<i32>,
    /// What a weapon adds to each hit, as dice and a type.
    pub extra_damage: Vec<(String, String)>,
}

impl Power {
    fn activity(&self, item: &Item, draft: &mut Imported) -> Activity {
        let mut activity = Filed { name: item.name.clone(), ..self.filed.clone() }.activity();
        if self.is_used_up {
            (activity.uses, activity.spends) = Default::default();
        }
        for (name, cost, level) in self.spells.iter().take(limits::ACTIONS) {
            let (cost, level) = ((*cost).clamp(0, limits::MODIFIER), (*level).clamp(0, 9));
            match standard_key(name, Some(draft.edition())) {
                Some(key) => activity.casts.push(Grant {
                    spell: key.into(),
                    cost,
                    level,
                    ..Grant::default()
                }),
                None => draft.note(
                    &format!("A spell of {} that is not standard, left out", item.name),
                    [name.clone()],
                ),
            }
        }
        if activity.options.is_empty() && !activity.casts.is_empty() {
            activity.takes = Takes::Trait;
        }
        let added = |(dice, kind): &(String, String)| Modifier {
            kind: ModifierKind::Damage,
            amount: Formula::read(dice),
            subject: DamageType::read(kind).map(Harm::Damage).unwrap_or_default(),
            ..Modifier::default()
        };
        let modifiers = Vec::from_iter(self.extra_damage.iter().take(limits::ACTIONS).map(added));
        activity.passive =
            (!modifiers.is_empty()).then(|| Ongoing { modifiers, ..Ongoing::default() }.into());
        draft.checked(Activity { dc: self.dc, ..activity }.completed())
    }

    /// A standard item keeps its own workings, with the file's charges and DC.
    pub fn give_to(&self, item: &mut Item, draft: &mut Imported) {
        let mut recognized = item.clone();
        catalog::identify(&mut recognized);
        naming::recognize(&mut recognized);
        let power = match crate::rules::blank_of(draft.edition()).magic_item(&recognized) {
            Some(standard) => {
                let mut standard = standard.clone();
                let dc =
                    self.dc.filter(|&it| standard.activity.dc.is_some_and(|usual| usual != it));
                item.magic.charges_spent = self.filed.uses.1.clamp(0, standard.activity.uses);
                Rc::make_mut(&mut standard.activity).dc = dc;
                dc.map(|_| standard)
            }
            // Files give uses to torches and kits, which the app has its own rules for.
            None if recognized.magic.scroll.is_some() => None,
            None if !recognized.ware.is_empty()
                && recognized.weapon.damage.is_empty()
                && item.magic.rarity.is_none() =>
            {
                None
            }
            None => {
                let activity = self.activity(item, draft);
                item.magic.charges_spent = self.filed.uses.1.clamp(0, activity.uses);
                (!activity.is_only_text() || activity.uses > 0).then(|| MagicItem {
                    kind: if self.extra_damage.is_empty() { Form::Wondrous } else { Form::Weapon },
                    consumable: self.is_used_up,
                    regains: Some(self.regains.replace(' ', ""))
                        .filter(|it| Formula::read(it).sample().is_ok())
                        .unwrap_or_default(),
                    activity: activity.into(),
                    ..MagicItem::default()
                })
            }
        };
        item.magic.power = power.map(Rc::new);
    }
}

/// Also takes off the sheet the bonuses that their standard features now give.
pub fn recognize(draft: &mut Imported) {
    let (world, character) = (crate::rules::blank_of(draft.edition()), &mut draft.character);
    let mut as_filed = character.clone();
    (as_filed.profile.picks, as_filed.profile.activities) = Default::default();
    as_filed.inventory_mut().items.iter_mut().for_each(|it| it.magic.power = None);
    for item in &mut character.inventory_mut().items {
        naming::recognize(item);
        leave_out_its_magic(&world, item);
        if !item.magic.key.is_empty() {
            draft.running.push(slug(&item.name));
        }
    }
    let mut known = stats::effects(&world, &as_filed);
    for effect in stats::effects(&world, character) {
        if let Some(at) = known.iter().position(|it| *it == effect) {
            known.swap_remove(at);
        } else if let Change::Bonus(scope, amount) = effect.change {
            take_off_the_sheet(&mut character.profile, scope, amount, &effect.source);
        }
    }
    let gain = |of: &dyn Fn(&Character) -> i32| of(character) - of(&as_filed);
    let armor_class = gain(&|it| stats::armor_class(&world, it));
    let max_hp = gain(&|it| stats::max_hp(&world, it).value);
    let profile = &mut character.profile;
    if !profile.works_out(Total::ArmorClass) {
        profile.armor_class = (profile.armor_class - armor_class).max(0);
    }
    profile.max_hp = (profile.max_hp - max_hp).max(1);
}

/// A file gives a magic suit's AC with the magic in it.
fn leave_out_its_magic(world: &World, suit: &mut Item) {
    let usual = catalog::of(suit).and_then(|ware| ware.armor());
    let passive = world.magic_item(suit).and_then(|it| it.activity.passive.clone());
    let (Some(armor), Some(usual), Some(passive)) = (&mut suit.armor, usual, passive) else {
        return;
    };
    let bonuses = passive.modifiers.iter().filter(|it| it.kind == ModifierKind::ArmorClass);
    let magic: i32 = bonuses.filter_map(|it| it.amount.plain()).sum();
    armor.armor_class -= magic.min(armor.armor_class - usual.armor_class).max(0);
    suit.armor.take_if(|it| *it == usual);
}

/// From the bonus that is named for the item, or else from one that is large enough to include it.
fn take_off_the_sheet(profile: &mut Profile, scope: Scope, amount: i32, source: &str) {
    let alike = profile.bonuses.iter_mut().filter(|it| it.to == BonusTarget::Rolls(scope));
    let alike = alike.filter(|it| it.amount >= amount);
    if let Some(bonus) = alike.min_by_key(|it| !it.source.contains(source)) {
        bonus.amount -= amount;
    }
    profile.bonuses.retain(|it| it.amount != 0);
}
