//! The fields for an effect that changes its bearer's shape, or calls up creatures.

use super::provisos::{formula, optional_formula};
use crate::app::kit::{Page, choices};
use houserules::game::language::{Beings, Ongoing, Shape, Summons};
use houserules::game::{CreatureType, limits};
use houserules::rules::language::checking::Context;
use houserules::text::keyed::Keyed;
use houserules::text::words;

fn beings(page: &mut Page, key: &str, old: &Beings) -> Beings {
    let label = "Stat blocks, with commas between, or empty for any";
    let named = words::items(&page.text(
        &format!("{key}-named"),
        label,
        &old.named.join(", "),
        limits::TEXT_LENGTH,
    ));
    if !named.is_empty() {
        return Beings { named, ..old.clone() };
    }
    let is_old = |at: usize| old.types.contains(&CreatureType::ALL[at]);
    let types = page.several(
        &format!("{key}-types"),
        "Of these types",
        &choices(CreatureType::NAMES),
        &is_old,
    );
    let usual = if old.most_eighths.is_empty() { 8.into() } else { old.most_eighths.clone() };
    let field = (&*format!("{key}-most"), "Highest challenge rating, in eighths");
    let most_eighths = formula(page, field, &usual, Context::Activity);
    Beings {
        named,
        types: types.into_iter().map(|at| CreatureType::ALL[at]).collect(),
        most_eighths,
        ..old.clone()
    }
}

pub fn fields(page: &mut Page, index: usize, effect: &mut Ongoing) {
    let (key, shape, summons) =
        (format!("beings-{index}"), effect.shape.take(), effect.summons.take());
    let usual = if shape.is_some() { 1 } else { 2 * usize::from(summons.is_some()) };
    match page.among(&key, "It also", &["No more", "Changes shape", "Summons"], usual) {
        1 => {
            let old = shape.unwrap_or_default();
            effect.shape = Some(Shape {
                of: beings(page, &key, &old.of),
                hp: page.choice(&format!("{key}-hp"), "Their HP", old.hp),
                keeps_mind: page.switch(
                    &format!("{key}-mind"),
                    "They keep their mind and features",
                    old.keeps_mind,
                ),
            });
        }
        2 => {
            let old = summons.unwrap_or_default();
            effect.summons = Some(Summons {
                of: beings(page, &key, &old.of),
                count: optional_formula(
                    page,
                    (&format!("{key}-count"), "How many, if not one"),
                    &old.count,
                    Context::Activity,
                ),
                rolls_initiative: page.switch(
                    &format!("{key}-rolls"),
                    "They roll their own initiative",
                    old.rolls_initiative,
                ),
            });
        }
        _ => {}
    }
}
