//! Every standard monster, printed and read back.

use super::monsters::only;
use crate::arena::stat_blocks;
use houserules::content::bestiary::StatBlock;
use houserules::exchange::import::stat_block::printing::{RULE, text};
use houserules::rulebook::Edition;
use houserules::text::keyed::Keyed;

fn all() -> impl Iterator<Item = &'static StatBlock> {
    Edition::ALL.iter().flat_map(|&it| stat_blocks(it))
}

/// A stat block lists its actions by their kind.
fn in_order(mut block: StatBlock) -> StatBlock {
    block.activities.sort_by(|one, other| one.name.cmp(&other.name));
    block
}

#[test]
fn each_is_the_same_monster() {
    let differs =
        |&it: &&StatBlock| in_order(only(&text(it)).0).monster() != in_order(it.clone()).monster();
    let wrong = Vec::from_iter(all().filter(differs));
    wrong
        .iter()
        .take(3)
        .for_each(|&it| println!("{:?}\n{:?}", in_order(it.clone()), in_order(only(&text(it)).0)));
    assert_eq!(Vec::from_iter(wrong.iter().map(|it| &it.name)), [""; 0]);
}

#[test]
fn its_words_alone_have_its_numbers() {
    // Swallowing rolls to hit and deals no damage, so words alone make it one more attack.
    let attacks = |it: &StatBlock| {
        let harmful = it.attacks.iter().filter(|it| !it.damage.is_empty());
        Vec::from_iter(harmful.map(|it| (it.to_hit, it.damage.clone(), it.kind)))
    };
    let numbers = |it: &StatBlock| {
        let multiattack = it
            .activities
            .iter()
            .find(|it| it.name == "Multiattack")
            .map(|it| it.makes.iter().map(|it| it.count).sum::<i32>());
        (it.ac, it.hp, it.scores, it.saves.clone(), attacks(it), multiattack)
    };
    let wrong = all().filter_map(|it| {
        let words =
            text(it).lines().filter(|it| !it.starts_with(RULE)).collect::<Vec<_>>().join("\n");
        let read = numbers(&only(&words).0);
        (read != numbers(it)).then(|| format!("{}: {read:?}, not {:?}", it.name, numbers(it)))
    });
    assert_eq!(Vec::from_iter(wrong).join("\n"), "");
}
