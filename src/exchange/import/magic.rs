//! Makes the standard magic items among a file's gear work, without counting twice what the file's
//! totals have in them already.

use crate::campaign::inventory::Item;
use crate::campaign::{Character, Profile};
use crate::content::catalog;
use crate::engine::{World, stats};
use crate::game::effect::BonusTarget;
use crate::game::language::ModifierKind;
use crate::game::{Change, Scope};
use crate::rules::gear::naming;

pub fn recognize(character: &mut Character) {
    let (world, as_filed) = (crate::rules::blank(), character.clone());
    for item in &mut character.inventory_mut().items {
        naming::recognize(item);
        leave_out_its_magic(&world, item);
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
    profile.armor_class = (profile.armor_class - armor_class).max(0);
    profile.max_hp = (profile.max_hp - max_hp).max(1);
}

/// A file gives a magic suit's AC with the magic in it.
fn leave_out_its_magic(world: &World, suit: &mut Item) {
    let usual = catalog::of(suit).and_then(|ware| ware.armor());
    let passive = world.magic_item(suit).and_then(|it| it.activity.passive.as_ref());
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
