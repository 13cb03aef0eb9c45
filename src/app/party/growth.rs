//! Awarding XP, and setting up slots and counters.

use crate::app::kit::{Page, Sheet, run, sheets};
use crate::app::widgets::{button, quiet, row, subheading};
use houserules::campaign::health::{Counter, Role};
use houserules::game::{CreatureId, limits};
use houserules::rules::party::advancement::{AwardXp, FillIn, SetCounters};
use houserules::text::words;

sheets! {
    pub award_xp() = "xp" => draw_award_xp;

    pub counters(who: CreatureId) = "counters" => draw_counters;
}

const SPELL_LEVELS: usize = 9;

fn draw_award_xp(page: &mut Page) -> Option<Sheet> {
    let xp = page.needed_whole("xp", "XP in all", (1, limits::XP));
    let characters = words::count(page.world.party().count() as i64, "character");
    let note = quiet(&format!("Split among {characters}."));
    let sheet = Sheet::new("Award XP", vec![page.fields("fields one type-first"), note]);
    Some(sheet.action("Award", run(AwardXp { total: xp })))
}

fn draw_counters(page: &mut Page, who: CreatureId) -> Option<Sheet> {
    let mut others = page.world.character(who)?.counters.clone();
    let mut counters = Vec::new();
    let mut keep = |old: Counter, most: i32| {
        counters.extend((most > 0).then(|| Counter { most, used: old.used.min(most), ..old }))
    };
    let blank = |name: &str| Counter::new(name, 0);
    for level in 1..=SPELL_LEVELS {
        let role = Role::Slots(level as i32);
        let old = others
            .iter()
            .position(|counter| counter.role == Some(role))
            .map_or(blank(&role.name()), |index| others.remove(index));
        let most =
            page.whole(&format!("slots-{level}"), &format!("Level {level}"), (0, 99), old.most);
        keep(old, most);
    }
    let mut body =
        vec![subheading("Spell slots"), page.fields("fields three"), subheading("Other counters")];
    body.push(quiet("Rages, ki, pact slots and the like. Setting the uses to 0 removes one."));
    let (count, add) =
        page.rows("more", "Add a counter", others.len(), limits::LIST - SPELL_LEVELS);
    for index in 0..count {
        let old = others.get(index).cloned().unwrap_or(Counter { most: 1, ..blank("") });
        let name = page.name(&format!("name-{index}"), "Name", &old.name);
        let most = page.hit_points(&format!("most-{index}"), "Uses", old.most);
        let short_rest =
            page.switch(&format!("short-{index}"), "A short rest refills it", old.short_rest);
        keep(Counter { short_rest, ..old.renamed(&name) }, most);
        body.push(page.fields("fields"));
    }
    body.extend([add, row(vec![button("Fill in from their classes", run(FillIn { who }))])]);
    Some(Sheet::new("Slots and counters", body).action("Save", run(SetCounters { who, counters })))
}
