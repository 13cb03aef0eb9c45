//! Who helps a fallen character, and their odds.

use crate::app::kit::{Page, Sheet, keyed_subject, run, sheets};
use crate::app::widgets::{block, group, rich_button, span, text};
use houserules::campaign::Character;
use houserules::game::CreatureId;
use houserules::rules::gear::healers_kit;
use houserules::rules::health::first_aid::{Aid, FirstAid};
use houserules::text::keyed::Keyed;
use houserules::text::words;

sheets! {
    pub sheet(patient: CreatureId, aid: Aid) = "first-aid" => draw;
}

keyed_subject!(Aid);

fn draw(page: &mut Page, patient: CreatureId, aid: Aid) -> Option<Sheet> {
    let world = page.world.clone();
    let character = world.character(patient)?;
    let dc = aid.dc(&world, character)?;
    let uses = healers_kit::party_uses(&world);
    let label = format!("With a healer's kit ({} left)", words::count(uses, "use"));
    let with_kit = uses > 0 && aid != Aid::GetUp && page.switch("kit", &label, false);
    let helper = |helper: &Character| {
        let first_aid = FirstAid { patient, helper: helper.id, aid, with_kit };
        let parts =
            |detail: &str| vec![span("label", helper.name()), text(" "), span("bonus", detail)];
        match first_aid.d20(&world, character, helper) {
            Err(cause) => block("roll idle", parts(cause)),
            Ok(_) if first_aid.needs_no_roll() => {
                rich_button("roll proficient", parts("no roll"), run(first_aid))
            }
            Ok(roll) if roll.lacks_its_bonus() => {
                rich_button("roll proficient", parts("their own roll"), run(first_aid))
            }
            Ok(roll) => {
                let odds =
                    format!("{}, {}", words::signed(roll.bonus()), words::percent(roll.chance(dc)));
                rich_button("roll proficient", parts(&odds), run(first_aid))
            }
        }
    };
    let helpers = group(
        "helpers",
        &format!("Who tries? DC {dc} Medicine"),
        world.party().map(helper).collect(),
    );
    Some(Sheet::new(
        &format!("{}: {}", character.name(), aid.label().to_ascii_lowercase()),
        vec![page.fields("fields"), helpers],
    ))
}
