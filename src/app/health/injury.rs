//! Imposing an injury, and tending one.

use crate::app::kit::{Choice, Page, Sheet, run, sheets};
use crate::app::widgets::{bullets, button, group, rich_button, row, span, text};
use houserules::campaign::Character;
use houserules::engine::conditions::can_act;
use houserules::engine::d20::D20;
use houserules::game::{CreatureId, InjuryId, Skill, Test, limits};
use houserules::rules::health::doctoring::{Doctor, Doctoring};
use houserules::rules::health::injury_tables::{Kind, TABLES};

sheets! {
    pub add(who: CreatureId) = "injury" => draw_add;
    pub tend(who: CreatureId, id: InjuryId) = "tend" => draw_tend;
}

fn draw_add(page: &mut Page, who: CreatureId) -> Option<Sheet> {
    let world = page.world.clone();
    let tables = || TABLES.into_iter().filter(|table| (table.in_play)(&world.rulebook));
    let rolls = tables().map(|table| {
        button(
            &format!("Roll a {}", table.name),
            run(Doctor { who, treatment: Doctoring::Roll(table) }),
        )
    });
    let kinds: Vec<&'static Kind> = tables().flat_map(|table| table.kinds()).collect();
    let mut options: Vec<Choice> = vec![("own".into(), "Your own, or an infection".into())];
    options.extend(kinds.iter().map(|kind| (kind.key.into(), kind.name.into())));
    let chosen = page.pick("kind", "Injury", &options, 0).checked_sub(1).map(|index| kinds[index]);
    let menu = page.fields("fields one");
    let (doctoring, details) = match chosen {
        Some(kind) => (Doctoring::Impose(kind), bullets("facts", &kind.describe(&world))),
        None => {
            let name = page.name("name", "Name", "");
            let note =
                page.text("note", "What it does, and the care it needs", "", limits::TEXT_LENGTH);
            let days = page.optional_whole(
                "days",
                "Days to heal, if it does",
                (1, limits::DAYS_PER_ADVANCE),
                None,
            );
            (Doctoring::Write { name, note, days }, page.fields("fields"))
        }
    };
    let sheet = Sheet::new("Add an injury", vec![row(rolls.collect()), menu, details]);
    Some(sheet.action("Impose it", run(Doctor { who, treatment: doctoring })))
}

fn draw_tend(page: &mut Page, who: CreatureId, id: InjuryId) -> Option<Sheet> {
    let world = &page.world;
    let helper = |helper: &Character| {
        let medicine = D20::of(world, helper, &Test::Skill(Skill::Medicine)).summary();
        let parts = vec![span("label", helper.name()), text(" "), span("bonus", &medicine)];
        rich_button(
            "roll proficient",
            parts,
            run(Doctor { who, treatment: Doctoring::Tend(id, helper.id) }),
        )
    };
    let helpers = world.party().filter(|helper| can_act(world, helper)).map(helper).collect();
    Some(Sheet::new("Tend the wound", vec![group("helpers", "Whose Medicine?", helpers)]))
}
