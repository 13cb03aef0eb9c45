//! One character's check, save or attack, with every modifier laid out and open to the DM's veto.

use super::own_state;
use crate::app::kit::{Page, Sheet, Subject, party_choices, run, run_quietly, sheets};
use crate::app::widgets::{block, chip, group, headline, switch};
use houserules::campaign::{Character, Roller};
use houserules::engine::d20::{self, D20, Edge};
use houserules::engine::{World, stats};
use houserules::game::effect::BonusTarget;
use houserules::game::{Ability, CreatureId, Skill, Test, limits};
use houserules::rules::checks::free_roll::RollTest;
use houserules::rules::party::choices::Choose;
use houserules::rules::story::inspiration::{self, Inspire, Inspiring};
use houserules::text::keyed::Keyed;
use houserules::text::words;
use leptos::prelude::AnyView;

sheets! {
    pub test(who: CreatureId, test: Test) = "roll" => draw_test;
    pub hindered_by_water(who: CreatureId, test: Test) = "roll-underwater" => draw_hindered_by_water;
    pub by_anyone(usual: CreatureId, test: Test, dc: i32) = "roll-anyone" => draw_by_anyone;
    pub any_skill(who: CreatureId) = "roll-skill" => draw_any_skill;
}

/// As in "save-dex", "skill-stealth" or "melee-str".
impl Subject for Test {
    fn write(&self) -> String {
        match self {
            Self::Check(ability) => format!("check-{}", ability.key()),
            Self::Save(ability) => format!("save-{}", ability.key()),
            Self::Skill(skill) => format!("skill-{}", skill.key()),
            Self::Tool(_, tool) => format!("tool-{tool}"),
            Self::Initiative => "initiative-".into(),
            Self::DeathSave => "death-".into(),
            Self::Attack { ability, ranged: true, .. } => format!("ranged-{}", ability.key()),
            Self::Attack { ability, .. } => format!("melee-{}", ability.key()),
        }
    }

    fn read(text: &str) -> Option<Self> {
        let (kind, which) = text.split_once('-')?;
        let attack = |ranged| {
            Some(Self::Attack { ability: Ability::read(which)?, ranged, proficient: true })
        };
        match kind {
            "check" => Ability::read(which).map(Self::Check),
            "save" => Ability::read(which).map(Self::Save),
            "skill" => Skill::read(which).map(Self::Skill),
            "tool" => Some(Self::tool(which)),
            "initiative" => Some(Self::Initiative),
            "death" => Some(Self::DeathSave),
            "ranged" => attack(true),
            "melee" => attack(false),
            _ => None,
        }
    }
}

fn draw_test(page: &mut Page, who: CreatureId, test: Test) -> Option<Sheet> {
    sheet(page, RollTest::new(who, test))
}

fn draw_hindered_by_water(page: &mut Page, who: CreatureId, test: Test) -> Option<Sheet> {
    let added = Vec::from_iter(Edge::Disadvantage.effect("underwater"));
    sheet(page, RollTest { added, ..RollTest::new(who, test) })
}

/// Lets the DM pick who makes the roll.
fn draw_by_anyone(page: &mut Page, usual: CreatureId, test: Test, dc: i32) -> Option<Sheet> {
    let party = page.world.party_ids();
    let default = party.iter().position(|&id| id == usual).unwrap_or(0);
    let chosen = page.pick("roller", "Who rolls", &party_choices(&page.world), default);
    sheet(page, RollTest { dc: Some(dc), ..RollTest::new(*party.get(chosen)?, test) })
}

fn draw_any_skill(page: &mut Page, who: CreatureId) -> Option<Sheet> {
    let skill = page.choice("skill", "Skill", Skill::Athletics);
    sheet(page, RollTest::new(who, Test::Skill(skill)))
}

fn sheet(page: &mut Page, mut roll: RollTest) -> Option<Sheet> {
    let world = page.world.clone();
    let character = world.character(roll.who)?;
    match &mut roll.test {
        Test::Tool(ability, _) => *ability = page.choice("ability", "Ability", *ability),
        Test::Attack { ability, proficient, .. } => {
            *ability = page.choice("ability", "Ability", *ability);
            *proficient = page.switch("proficient", "Proficient", *proficient);
        }
        _ => {}
    }
    if matches!(roll.test, Test::Save(_)) {
        let effects = stats::effects(&world, character);
        for target in BonusTarget::all() {
            let BonusTarget::Rolls(cause) = target else { continue };
            let mut wards = effects.iter().filter(|it| it.change.scope() == Some(cause)).peekable();
            let label = || words::capitalized(cause.label().trim_start_matches("saves "));
            if cause.goes_by_the_cause()
                && wards.peek().is_some()
                && page.switch(&target.key(), &label(), false)
            {
                roll.added.extend(wards.cloned());
            }
        }
    }
    inspiration_switch(page, character);
    page.place(own_state::before_a_roll(&world, character));
    let what = page.fields("fields");

    let terms = roll.d20(&world, character).terms;
    let waived = page.raw("waived").unwrap_or_default().to_string();
    let mut chips = Vec::new();
    for term in &terms {
        let label = &d20::term(term);
        let entry = format!("[{label}]");
        let counts = !waived.contains(&entry);
        let flipped = if counts { waived.clone() + &entry } else { waived.replace(&entry, "") };
        chips.push(chip(label, counts, page.setter(&[("waived", Some(&flipped))])));
        roll.waived.extend(Some(term.clone()).filter(|_| !counts));
    }

    let edge: Edge = page.choice("edge", "The situation gives", Edge::Straight);
    let range = (-limits::MODIFIER, limits::MODIFIER);
    let extra = page.whole("extra", "Extra bonus", range, 0);
    roll.added.extend(edge.effect("the DM's call"));
    roll.added.extend((extra != 0).then(|| d20::bonus("extra", extra)));
    let d20 = roll.d20(&world, character);
    page.widen();
    roll.dc = if d20.to_hit {
        page.optional_whole("dc", "AC", (1, limits::MODIFIER), roll.dc)
    } else {
        page.optional_dc("dc", "DC", roll.dc)
    };

    let body = vec![
        what,
        odds_line(&d20, roll.dc),
        group("chips", "Modifiers (tap one to leave it out)", chips),
        page.fields("fields"),
        real_dice_switch(&world),
    ];
    let sheet = Sheet::new(&format!("{}: {}", character.name(), roll.test.name()), body);
    Some(sheet.action("Roll", run(roll)))
}

pub fn odds_line(d20: &D20, dc: Option<i32>) -> AnyView {
    let summary = if d20.fails_because().is_some() { "Fails".into() } else { d20.summary() };
    let chance = dc
        .and_then(|dc| d20.known_chance(dc))
        .map_or(String::new(), |it| format!("{} to succeed", words::percent(it)));
    headline(&summary, &chance)
}

pub fn real_dice_switch(world: &World) -> AnyView {
    let real = world.real_dice.contains(&Roller::Players);
    switch("Players roll real dice", real, run_quietly(Choose::RealDice(Roller::Players, !real)))
}

pub fn inspiration_switch(page: &mut Page, character: &Character) {
    if inspiration::can_be_called_on(&page.world, character) {
        let calls = character.story.calls_on_inspiration;
        let flip = run_quietly(Inspire { who: character.id, change: Inspiring::CallOn(!calls) });
        page.place(block(
            "field wide",
            vec![switch("Spend inspiration on the next roll", calls, flip)],
        ));
    }
}
