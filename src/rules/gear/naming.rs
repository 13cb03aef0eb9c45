//! What a typed name stands for: standard equipment, a standard magic item or a scroll. Whatever
//! makes an item from a name asks here.

use crate::campaign::inventory::{Item, ItemKind};
use crate::campaign::magic::Scroll;
use crate::content::catalog::{self, Ware};
use crate::content::{MagicItem, shared};
use crate::game::{DamageType, Weight};
use crate::rulebook::Edition;
use crate::rules::magic::scrolls;
use crate::text::keyed::{Keyed, same_word};
use crate::text::memo::ByText;
use crate::text::words::slug;

/// What gear comes in, as in "2 flasks of oil".
pub const HOLDERS: &str =
    "flask flasks vial vials bottle bottles sheet sheets set sets bag bags coil coils";
/// What a magic item's name has in place of the equipment that it is made from.
const STAND_INS: &str = "weapon sword axe armor ammunition";
/// Those that come in several kinds, and the words that tell them apart beside a type of damage.
const VARIED: &str = "resistance vulnerability giant";
const GIANTS: &str = "hill frost stone cloud storm";

pub fn is_among(words: &str, word: &str) -> bool {
    words.split(' ').any(|it| same_word(it, word))
}

/// Also in the plural, with a length or a bonus, and with "Lantern, Hooded" turned around.
pub fn ware(name: &str) -> Option<&'static Ware> {
    let is_filler = |word: &str| {
        word.starts_with(|c: char| c.is_ascii_digit() || c == '+')
            || is_among("ft feet foot hempen", word)
    };
    let words =
        name.split('(').next().unwrap_or(name).split_whitespace().filter(|word| !is_filler(word));
    let bare = words.collect::<Vec<_>>().join(" ");
    let bare = bare.trim_start_matches("of ").trim_end_matches(',');
    let contents = bare.split_once(" of ").filter(|(holder, _)| is_among(HOLDERS, holder));
    let bolts = bare
        .split_once(' ')
        .filter(|it| same_word(it.0, "crossbow") && is_among("bolt bolts", it.1));
    let turned =
        bare.rsplit_once(' ').map(|(first, last)| format!("{last} {first}")).unwrap_or_default();
    let forms = [
        name,
        bare,
        bare.trim_end_matches(['s', 'S']),
        bare.strip_suffix("es").unwrap_or(bare),
        &format!("{bare}s"),
        &bare.replacen("s of ", " of ", 1),
        &turned,
        &format!("{bare} armor"),
        &format!("{bare} (1 day)"),
        contents.or(bolts).map_or(bare, |(_, contents)| contents),
    ];
    forms.into_iter().find_map(catalog::find)
}

/// The words that matter in a name, in the singular and in no particular order.
fn gist(name: &str) -> Vec<String> {
    let name = name.to_lowercase().replace(['\'', '’'], "").replace('+', " +");
    let words = name.split(|it: char| !it.is_alphanumeric() && it != '+');
    let words = words.filter(|it| !it.is_empty() && !is_among("of the", it));
    let mut words: Vec<String> = words.map(|it| it.trim_end_matches('s').into()).collect();
    words.sort();
    words
}

fn unbracketed(name: &str) -> &str {
    name.split('(').next().unwrap_or(name)
}

type Found = (&'static MagicItem, Option<&'static Ware>);

/// As in "Potion of Healing (Greater)", "Luckstone" or "Ring of Fire Resistance".
fn is_called(item: &MagicItem, typed: &[String]) -> bool {
    let name = &item.activity.name;
    let mut forms = name.split('(').chain([name.as_str()]).map(gist);
    forms.any(|words| {
        let is_varied = words.iter().any(|it| is_among(VARIED, it));
        let is_a_kind = |it: &str| is_among(GIANTS, it) || DamageType::read(it).is_some();
        typed.iter().filter(|it| !(is_varied && is_a_kind(it) && !words.contains(it))).eq(&words)
    })
}

/// As in "+1 longsword", "Vicious Mace" or "Flame Tongue (Greatsword)".
fn base_in(item: &MagicItem, typed: &[String]) -> Option<&'static Ware> {
    let telling = |mut words: Vec<String>| {
        words.retain(|it| !is_among(STAND_INS, it));
        words
    };
    let name = &item.activity.name;
    if !telling(gist(name)).iter().all(|it| typed.contains(it)) {
        return None;
    }
    let typed = telling(typed.to_vec());
    let is_it = |ware: &&Ware| {
        let mut words = telling(gist(&format!("{name} {}", ware.name)));
        words.dedup();
        words == typed
    };
    item.bases().into_iter().find(is_it)
}

fn look_up(name: &str) -> Option<Found> {
    let all = shared().items();
    let by = |name: &str| {
        let typed = gist(name);
        // Most names share no word with most items, and this is far quicker to tell.
        let may_be = |it: &&MagicItem| {
            typed.iter().any(|word| it.activity.key.contains(word.trim_start_matches('+')))
        };
        let mut likely = all.iter().filter(may_be);
        let whole = likely.clone().find(|it| is_called(it, &typed)).map(|it| {
            let fits = |ware: &Ware| it.bases().iter().any(|base| base.key == ware.key);
            (it, catalog::resembling(name, &fits))
        });
        whole.or_else(|| likely.find_map(|it| Some((it, Some(base_in(it, &typed)?)))))
    };
    by(name).or_else(|| by(unbracketed(name)))
}

/// "Scroll of Fireball" or "Spell Scroll (Fireball)", among the spells that have been fetched.
fn scroll(name: &str) -> Option<Item> {
    let slug = slug(name);
    let rest = slug.trim_start_matches("spell-").strip_prefix("scroll")?;
    let key = rest.trim_start_matches('s').strip_prefix('-')?.trim_start_matches("of-");
    let spell = Edition::ALL.iter().find_map(|&edition| shared().spell(edition, key))?;
    let (spell, key, level) = (spell.name.clone(), key.into(), spell.level);
    Some(scrolls::item(Scroll { spell, key, level, deciphered: true, ..Scroll::default() }))
}

/// One of the standard magic item or the scroll of this name. The few that are sold as equipment
/// are that instead.
pub fn magic(name: &str) -> Option<Item> {
    thread_local!(static FOUND: ByText<Option<Found>> = ByText::default());
    let Some((standard, base)) = FOUND.with(|found| found.of(name, look_up)) else {
        return scroll(name);
    };
    let mut item = standard.item(base);
    let typed = gist(name);
    let kind = standard.kinds.iter().find(|it| gist(&it.key).iter().all(|it| typed.contains(it)));
    item.magic.kind = kind.map(|it| it.key.clone()).unwrap_or_default();
    // Whatever else the name says, such as a kind or an owner, is worth keeping.
    if typed == gist(&standard.activity.name) {
        item.name = standard.activity.name.clone();
    } else if typed != gist(&item.name) {
        item.name = name.into();
    }
    catalog::find(&standard.activity.name).is_none().then_some(item)
}

/// One of whatever has this name, which failing all else is plain gear that weighs nothing.
pub fn item(name: &str) -> Item {
    let equipment = || ware(name).filter(|it| it.pack_contents().is_empty()).map(|it| it.item(1));
    magic(name).or_else(equipment).unwrap_or_else(|| Item::new(name, 1, Weight::ZERO))
}

/// Gives a new item the magic that its name stands for. What has been said of it already stays.
pub fn recognize(item: &mut Item) {
    let is_known = !item.magic.key.is_empty() || item.magic.scroll.is_some();
    let Some(standard) = (!is_known).then(|| magic(&item.name)).flatten() else { return };
    if item.ware.is_empty() || item.ware.starts_with("potion") {
        item.ware = standard.ware;
    }
    if item.kind == ItemKind::Gear {
        item.kind = standard.kind;
    }
    if item.weapon.bonus == 0 {
        item.weapon.bonus = standard.weapon.bonus;
    }
    item.weapon.magical |= standard.weapon.magical;
    let (own, usual) = (&mut item.magic, standard.magic);
    (own.key, own.scroll, own.rarity) = (usual.key, usual.scroll, own.rarity.or(usual.rarity));
    own.slot = usual.slot.or(own.slot);
    if own.kind.is_empty() {
        own.kind = usual.kind;
    }
    own.consumable |= usual.consumable;
    own.cursed |= usual.cursed;
}
