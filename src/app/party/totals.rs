//! AC, maximum HP and speed: worked out until they are typed over, and how each adds up.

use crate::app::kit::Page;
use crate::app::widgets::{button_for, entry, entry_list};
use houserules::campaign::Character;
use houserules::campaign::character::Total;
use houserules::engine::{World, totals};
use houserules::game::units::Feet;
use houserules::game::{include, limits};
use houserules::text::keyed::Keyed;
use leptos::prelude::AnyView;

fn shown(world: &World, total: Total, number: i32) -> String {
    if total == Total::Speed { world.units.length(Feet(number.into())) } else { number.to_string() }
}

/// "AC 18" and where that comes from.
pub fn explained(world: &World, character: &Character, total: Total) -> (String, String) {
    let terms = totals::terms(world, &totals::unshaped(world, character), total);
    let (number, sum, parts) =
        (totals::on_the_sheet(character, total), totals::sum(&terms), totals::explain(&terms));
    let detail = match character.profile.works_out(total) {
        true => parts,
        false => {
            format!("Typed or imported. Their sheet gives {}: {parts}", shown(world, total, sum))
        }
    };
    (format!("{} {}", total.label(), shown(world, total, number)), detail)
}

/// Reads the three fields, once the rest of the sheet has been read. Returns their explanations.
pub fn fields(page: &mut Page, character: &mut Character) -> AnyView {
    let (world, mut entries) = (page.world.clone(), Vec::new());
    for (total, key) in [(Total::ArmorClass, "ac"), (Total::MaxHp, "hp"), (Total::Speed, "walk")] {
        let (flag, twin, label) =
            (format!("{key}-worked-out"), Page::metric_twin(key), total.label());
        let follows =
            page.unseen(|page| page.switch(&flag, label, character.profile.works_out(total)));
        if follows {
            let terms = totals::terms(&world, &totals::unshaped(&world, character), total);
            totals::set(character, total, totals::sum(&terms));
        }
        let usual = totals::on_the_sheet(character, total);
        let is_typed = !follows || page.has(key) || page.has(&twin);
        let number = match total {
            Total::ArmorClass => page.whole(key, label, (0, limits::ARMOR_CLASS), usual),
            Total::MaxHp => page.whole(key, label, (1, limits::HIT_POINTS), usual),
            Total::Speed => page.length(key, label, limits::SPEED, Feet(usual.into())).0 as i32,
        };
        totals::set(character, total, number);
        include(&mut character.profile.worked_out, total, !is_typed);

        let work_out = page.setter(&[(&flag, Some("1")), (key, None), (&twin, None)]);
        let (name, detail) = explained(&world, character, total);
        entries.push(entry(
            &name,
            &detail,
            Vec::from_iter(is_typed.then(|| button_for("Work it out", label, work_out))),
        ));
    }
    entry_list(entries)
}
