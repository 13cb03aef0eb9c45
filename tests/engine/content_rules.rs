//! Spells, features and items do what their text says, limits and exceptions included.

use crate::arena::*;
use crate::table::*;
use houserules::rules::health::afflictions::SetCondition;

fn give(who: Id, condition: Condition) -> SetCondition {
    SetCondition { who, condition, present: true }
}

#[test]
fn a_paladins_aura_is_out_under_whatever_incapacitates_them() {
    use Condition::*;
    for (preset, conditions) in [
        (Preset::Standard2014, &[Unconscious, Asleep][..]),
        (Preset::Standard2024, &[Unconscious, Asleep, Paralyzed, Petrified, Stunned]),
    ] {
        for &condition in conditions {
            let mut table = Table::under(preset);
            let who = table.hero(&[("Paladin", 6)], [10, 10, 10, 10, 10, 16]);
            assert_eq!(table.d20(who, Test::DeathSave), "d20 +3");
            table.play(give(who, condition));
            assert_eq!(table.d20(who, Test::DeathSave), "d20 +0", "{condition:?}");
        }
    }
}

#[test]
fn what_a_cursed_item_passes_for_is_found_but_never_listed() {
    for item in library().items().iter().filter(|it| it.cursed) {
        let seeming = library().item(&item.seems).unwrap();
        assert!(seeming.unlisted && !seeming.cursed && seeming.slot == item.slot);
        assert!(library().items().iter().all(|it| it.activity.key != item.seems));
    }
}
