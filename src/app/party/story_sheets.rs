//! Goals, alignment, home regions and patrons.

use crate::app::kit::{Choice, Page, Sheet, choices, run, sheets};
use crate::app::widgets::{quiet, styled};
use houserules::campaign::story::{Morality, Order, Origin, Region};
use houserules::game::{CreatureId, Skill, limits};
use houserules::rules::story::alignment::Declare;
use houserules::rules::story::goals::SetGoal;
use houserules::rules::story::gods::TakePatron;
use houserules::rules::story::regions::{self, SetOrigin};
use houserules::text::keyed::Keyed;
use houserules::text::words::sentence;

sheets! {
    pub goal(who: CreatureId) = "goal" => draw_goal;
    pub alignment(who: CreatureId) = "alignment" => draw_alignment;
    pub region(who: CreatureId) = "region" => draw_region;
    pub patron(who: CreatureId) = "patron" => draw_patron;
}

fn draw_goal(page: &mut Page, who: CreatureId) -> Option<Sheet> {
    let text = page.name("goal", "Goal", "");
    let long_term = page.among("term", "It is", &["Short-term", "Long-term"], 0) == 1;
    let sheet = page.sheet("Set a goal", "fields type-first");
    Some(sheet.action("Save", run(SetGoal { who, text, long_term })))
}

fn draw_alignment(page: &mut Page, who: CreatureId) -> Option<Sheet> {
    let (order, morality) =
        page.world.character(who)?.story.alignment.unwrap_or((Order::Neutral, Morality::Neutral));
    let declare = Declare {
        who,
        order: page.choice("order", "Law or chaos", order),
        morality: page.choice("morality", "Good or evil", morality),
    };
    let body = vec![page.fields("fields"), quiet("A new band puts the marker in its middle.")];
    Some(Sheet::new("Alignment", body).action("Save", run(declare)))
}

fn draw_region(page: &mut Page, who: CreatureId) -> Option<Sheet> {
    let character = page.world.character(who)?.clone();
    let (old, known) =
        (character.story.origin.clone().unwrap_or_default(), regions::unmarked(&character).skills);
    let region = page.choice("region", "Region", old.region);
    page.place(styled("wide", &sentence(regions::benefits(region))));
    let mut origin = Origin { region, skill: regions::skill(region), ..Origin::default() };
    if origin.skill.is_some_and(|skill| known.contains(&skill)) {
        let mut others: Vec<Choice> = choices(Skill::NAMES);
        others.retain(|(key, _)| !known.iter().any(|skill| skill.key() == key));
        let chosen = page.pick("skill", "Instead of a skill they have", &others, 0);
        page.widen();
        origin.skill = others.get(chosen).and_then(|(key, _)| Skill::read(key));
    }
    if region == Region::Vesperin {
        origin.tool = page.name("tool", "Tool", &old.tool);
    }
    if region != Region::Cormyr {
        let usual = if region == Region::Dalelands {
            "Sylvan"
        } else if region == old.region {
            &old.language
        } else {
            ""
        };
        origin.language = page.name(&format!("language-{}", region.key()), "Language", usual);
    }
    let sheet =
        Sheet::new("Home region", vec![page.fields("fields"), page.rule_link(&regions::RULE)])
            .action("Save", run(SetOrigin { who, origin: Some(origin) }));
    Some(if character.story.origin.is_some() {
        sheet.other("No region", run(SetOrigin { who, origin: None }))
    } else {
        sheet
    })
}

fn draw_patron(page: &mut Page, who: CreatureId) -> Option<Sheet> {
    let old = page.world.character(who)?.story.patron.clone();
    let name = page.text("name", "Name, or empty for none", &old, limits::NAME_LENGTH);
    Some(
        page.sheet("Patron god", "fields type-first")
            .action("Save", run(TakePatron { who, god: name })),
    )
}
