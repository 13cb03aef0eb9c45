//! The four ways in which rests heal.

use super::care::{Care, Resting};
use super::taking::TakeRest;
use crate::campaign::character::Class;
use crate::campaign::{Campaign, Character, Profile};
use crate::engine::{Chapter, Preview, Rule, World};
use crate::game::{CampaignId, CreatureId, RestLength};
use crate::rulebook::Preset::{Broken, Consequences, Everything, HardRoads};
use crate::rulebook::{Rounding, Rulebook, Setting, choice, number, switch};
use crate::{keyed, passages};

keyed! {
    pub enum Recovery {
        Standard = "standard" "Standard",
        Kit = "kit" "Hit Dice need a kit",
        Treatment = "treatment" "Only treated wounds heal",
        Natural = "natural" "Slow natural healing",
    }
}

pub static VARIANT: Setting = choice::<Recovery>("rests", "Rests")
    .set(&[Consequences], Recovery::Kit as i32)
    .set(&[HardRoads, Everything], Recovery::Treatment as i32)
    .set(&[Broken], Recovery::Natural as i32);

pub fn variant(book: &Rulebook) -> Recovery {
    book.variant(&VARIANT)
}

pub fn needs_treatment(book: &Rulebook) -> bool {
    variant(book) == Recovery::Treatment
}

pub fn is_natural(book: &Rulebook) -> bool {
    variant(book) == Recovery::Natural
}

pub fn heals_fully(book: &Rulebook) -> bool {
    is_usual(book) && !book.is_on(&SLOW)
}

fn is_usual(book: &Rulebook) -> bool {
    !needs_treatment(book) && !is_natural(book)
}

static SLOW: Setting =
    switch("slow-healing", "A long rest restores no HP by itself", &[]).when(is_usual);

pub fn is_slow(book: &Rulebook) -> bool {
    is_usual(book) && book.is_on(&SLOW)
}

pub static MEDICINE_DC: Setting =
    number("rests.medicine-dc", "Medicine DC to treat", 15).between(1, 40).when(needs_treatment);
pub static SCORE_DIE: Setting =
    number("rests.score-die", "Die that restores a score", 4).between(1, 20).when(needs_treatment);
pub static KIT_FACTOR: Setting =
    number("rests.natural.kit", "With a kit, Con modifier ×", 2).between(1, 10).when(is_natural);
pub static PHYSICIAN_FACTOR: Setting =
    number("rests.natural.physician", "With a physician, Con modifier ×", 3)
        .between(1, 10)
        .when(is_natural);

fn returns_half(book: &Rulebook) -> bool {
    needs_treatment(book) || (book.is_2014() && !is_natural(book))
}

pub static DICE_ROUNDING: Setting =
    choice::<Rounding>("rests.dice-rounding", "Half the Hit Dice rounds").when(returns_half);
pub static LEAST_DICE: Setting =
    number("rests.least-dice", "Fewest Hit Dice returned", 1).between(0, 20).when(returns_half);
pub static LEAST_HP: Setting =
    number("rests.natural.least", "Fewest HP from a night", 1).between(0, 20).when(is_natural);

pub static RULE: Rule = Rule {
    id: "rests",
    name: "Rests",
    chapter: Chapter::Rest,
    tool: Some("rest"),
    variant: Some(&VARIANT),
    settings: &[
        &SLOW,
        &MEDICINE_DC,
        &SCORE_DIE,
        &KIT_FACTOR,
        &PHYSICIAN_FACTOR,
        &LEAST_HP,
        &DICE_ROUNDING,
        &LEAST_DICE,
    ],
    passages: passages! {
        text "Resting, for a short rest or a long one, needs 1 HP to begin. A long rest removes a \
            level of exhaustion, and any temporary HP go away.",
        text "A long rest restores no HP by itself. Hit Dice may be spent as it ends, before it \
            returns any.".when(is_slow),
        text "Each Hit Die spent heals its roll plus the Constitution modifier."
            .when(|book| !is_natural(book)),
        text "That is never below 1.".when(|book| !is_natural(book) && book.is_2024()),
        text "A long rest restores all HP, and half the character's Hit Dice."
            .when(|book| heals_fully(book) && book.is_2014()),
        text "A long rest restores all HP, Hit Dice and ability scores."
            .when(|book| heals_fully(book) && book.is_2024()),
        text "Hit Dice can be spent only after one use of a healer's kit, which any ally may \
            supply.".when(|book| variant(book) == Recovery::Kit),
        text "No rest heals by itself. In a short rest or a long one, Hit Dice can be spent only \
            after treatment: a kit use, a healing spell or DC {rests.medicine-dc} Medicine. A long \
            rest returns half the character's level in Hit Dice, and 1d{rests.score-die} to each \
            reduced score.".when(needs_treatment),
        ruling "Dice are spent before any return[, and the minimum is there so that first level is \
            not left out]. One treatment covers the whole rest, and each patient gets one Medicine \
            try, by the best healer.".when(needs_treatment),
        text "Hit Dice are never spent. A long rest heals 1 + Constitution modifier, or the \
            modifier × {rests.natural.kit} with a kit use, or × {rests.natural.physician} in a \
            physician's care. A feature that would spend a Hit Die works for free, once between \
            long rests.".when(is_natural),
        ruling "Care never heals less than going without it, and a night always heals \
            {rests.natural.least} HP.".when(is_natural),
        text "A long rest returns no fewer Hit Dice than {rests.least-dice}, and half of an odd \
            level is rounded {rests.dice-rounding}.".when(returns_half),
        text "An interrupted short rest does no good. An interrupted long rest can be taken up \
            again within the hour, and otherwise starts over.",
        text "Each interruption adds an hour to a long rest, and what went before counts as a \
            short rest if it lasted as long as one.".when(Rulebook::is_2024),
        text "Sleepers are unconscious. Damage, an ally's action or a round of battle noise wakes \
            them.",
    },
    example,
    ..Rule::BASE
};

fn example(world: &World) -> String {
    let profile = Profile {
        classes: vec![Class::new("Fighter", 4)],
        scores: [14; 6],
        max_hp: 30,
        ..Profile::named("Patient")
    };
    let patient = Character { hp: 10, ..Character::new(CreatureId::NONE, profile) };
    let resting = Resting { care: Care::None, ..Resting::plainly(patient.id) };
    let alone = Campaign {
        rulebook: world.rulebook.clone(),
        characters: vec![patient],
        ..Campaign::new(CampaignId::NONE)
    };
    let [short, long] = [RestLength::Short, RestLength::Long].map(|length| {
        let preview =
            Preview::of(&world.with(alone.clone()), &TakeRest { length, party: vec![resting] });
        let (least, most) = preview.range(resting.who, &|it| it.hp - 10).unwrap_or_default();
        crate::text::words::range(least, most)
    });
    format!("At 10 of 30 HP, untended, a short rest heals {short} and a long one {long}.")
}
