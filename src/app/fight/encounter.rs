//! The fight: starting one, setting it up, and playing it.

use super::{bestiary, combatant, difficulty, sheets, sidebar, turn_order};
use crate::app::actions::own_state;
use crate::app::gear::loot;
use crate::app::health::member;
use crate::app::health::{afflict, area};
use crate::app::kit::{Page, Then, open, run, run_quietly, run_then};
use crate::app::party::own_sheets;
use crate::app::widgets::{
    Handler, Icon, announced, block, button, button_for, card, entry, entry_list, icon_button,
    labeled, link, link_button, link_for, more, nothing, paragraph, pips, primary, rich_button,
    rich_paragraph, row, shortcut, span, styled, styled_button, switch, text, title,
};
use crate::browser::focus;
use houserules::campaign::fight::{self, Fight, Prepared};
use houserules::campaign::inventory::Item;
use houserules::campaign::{Character, Roller};
use houserules::engine::World;
use houserules::game::PreparedId;
use houserules::game::Weight;
use houserules::rules::combat::features::{self, Resolve, Verdict};
use houserules::rules::combat::initiative::{self, Begin};
use houserules::rules::combat::milestones::{self, CountEncounter};
use houserules::rules::combat::pacing::{self, Conclusion, FightOn};
use houserules::rules::combat::peace_bonds::{self, TieWeapons};
use houserules::rules::combat::prepared::RunPrepared;
use houserules::rules::combat::prepared::{DeletePrepared, DiscardFight, SetUpPrepared};
use houserules::rules::combat::turns::{self, NextTurn};
use houserules::rules::exploration::suffocation::{Breathing, SetBreathing};
use houserules::rules::gear::stash::Hoard;
use houserules::rules::health::broken::is_in_danger;
use houserules::text::keyed::Keyed;
use houserules::text::words;
use leptos::prelude::AnyView;

pub fn screen(page: &mut Page) -> Vec<AnyView> {
    let world = &page.world;
    match &world.fight {
        None => idle(page),
        Some(fight) if fight.is_running() => running(page, fight),
        Some(fight) => setting_up(page, fight),
    }
}

fn add_button(class: &'static str, label: &str) -> AnyView {
    shortcut("m", class, vec![text(label)], open(bestiary::sheet()))
}

fn idle(page: &Page) -> Vec<AnyView> {
    let world = &page.world;
    let party = world.party_ids();
    let invitation = match party.len() {
        0 => "Name some monsters and some players, and go. Or search the monsters, and build one.",
        _ => {
            "Add monsters, and the party joins them. Then roll initiative, or save the fight for \
             later."
        }
    };
    let [quick, add] = if party.is_empty() {
        ["button primary", "button plain"]
    } else {
        ["button plain", "button primary"]
    };
    let mut ways = vec![
        add_button(add, "Add monsters"),
        link(quick, "#/fight", vec![text("Type a quick fight")]),
    ];
    ways.rotate_left(party.is_empty().into());
    let mut start = vec![paragraph(invitation), row(ways)];
    let in_danger = world.party().filter(|it| is_in_danger(world, it));
    let in_danger = block("stack", in_danger.map(|it| member::card_of(world, it)).collect());
    let mut parts =
        vec![title("Fight", vec![link("button plain", "#/prep", vec![text("Prep")])]), in_danger];
    if peace_bonds::RULE.is_on(&world.rulebook) && !party.is_empty() {
        let is_tied =
            world.party().flat_map(|it| &it.inventory.items).any(|item| item.weapon.peace_bonded);
        start.push(switch(
            "The party's weapons are peace-bonded",
            is_tied,
            run(TieWeapons { party, is_tied: !is_tied }),
        ));
    }
    parts.push(card("A new fight", start));
    if !world.prepared.is_empty() {
        parts.push(card(
            "Prepared",
            vec![entry_list(world.prepared.iter().map(prepared).collect())],
        ));
    }
    if milestones::RULE.is_on(&world.rulebook) {
        let (so_far, needed) =
            (world.milestones.encounters, world.rulebook.number(&milestones::ENCOUNTERS));
        let die = milestones::sides(world)
            .map_or("No bonus die yet".into(), |sides| format!("The party has a d{sides}"));
        parts.push(card(
            "Milestones",
            vec![
                paragraph(&format!(
                    "{die}, after {} without a long rest.",
                    words::count(so_far, "encounter")
                )),
                pips("pips good", "Next milestone", so_far % needed, needed),
                row(vec![button("Count another challenge", run(CountEncounter))]),
                page.rule_link(&milestones::RULE),
            ],
        ));
    }
    parts
}

pub fn roster(prepared: &Prepared) -> String {
    let foes = prepared
        .foes
        .iter()
        .map(|foes| Item::new(foes.monster.name(), foes.count, Weight::ZERO).counted());
    foes.collect::<Vec<_>>().join(", ")
}

/// Sets it up, and asks for initiative.
pub fn start(id: PreparedId) -> Handler {
    run_then(RunPrepared { id }, sheets::to_initiative())
}

fn prepared(prepared: &Prepared) -> AnyView {
    let name = &prepared.scene.name;
    let buttons = vec![
        button_for("Start", name, start(prepared.id)),
        rich_button(
            "button plain",
            vec![text("Set up"), span("unseen", &format!(" {name}"))],
            run_quietly(SetUpPrepared { id: prepared.id }),
        ),
        link_for("button plain", "Forecast", name, &format!("#/forecast?fights={}", prepared.id)),
        icon_button(
            Icon::Close,
            &format!("Delete {name}"),
            Some(run(DeletePrepared { id: prepared.id })),
        ),
    ];
    entry(name, &roster(prepared), buttons)
}

fn badges(world: &World, fight: &Fight) -> AnyView {
    let scene = &fight.scene;
    let mut parts = Vec::new();
    if scene.underwater {
        parts.push(span("badge air", "Underwater"));
        parts.extend(
            houserules::rules::exploration::underwater::sight(world)
                .map(|sight| span("quiet", &sight)),
        );
    }
    let fighters = world.tracked().filter(|it| fight.place_of(it.id).is_some());
    let (holding, breathing): (Vec<_>, Vec<_>) = fighters.partition(|it| it.breath.is_some());
    let (label, who, breathing) = match holding.is_empty() {
        true => ("Have them hold their breath", breathing, Breathing::Hold),
        false => ("Let them breathe", holding, Breathing::Breathe),
    };
    if !who.is_empty() && (scene.underwater || breathing == Breathing::Breathe) {
        let who = who.iter().map(|character| character.id).collect();
        parts.push(button(label, run(SetBreathing { who, breathing })));
    }
    parts.extend(milestones::sides(world).map(|sides| {
        match world.milestones.die_spent && fight.is_running() {
            true => span("badge", &format!("Milestone d{sides} spent")),
            false => span("badge good", &format!("Milestone d{sides}")),
        }
    }));
    block("badges", parts)
}

fn setting_up(page: &Page, fight: &Fight) -> Vec<AnyView> {
    let world = &page.world;
    let is_called =
        world.real_dice.contains(&Roller::Players) || world.party().any(|it| !it.is_tracked());
    let [typing, rolling] =
        if is_called { ["button primary", "button"] } else { ["button", "button primary"] };
    let offer = pacing::lopsided(world, fight).map_or_else(nothing, |lead| {
        let side = if lead > 0 { "The party leads" } else { "The monsters lead" };
        let words = format!("{side} by {} Hit Dice, and may narrate this fight.", lead.abs());
        let parts =
            vec![paragraph(&words), button("Narrate it", open(sheets::end(Conclusion::Narrated)))];
        block("banner", parts)
    });
    vec![
        title(
            &fight.scene.name,
            vec![styled_button("button plain", "Scene", open(sheets::scene()))],
        ),
        badges(world, fight),
        block("stack", sidebar::scene(&fight.scene, true)),
        offer,
        super::lair::offer(fight),
        turn_order::list(),
        difficulty::panel(world),
        block(
            "row lesser",
            vec![
                add_button("button", "Add monsters"),
                button("Add players", open(own_sheets::names())),
                link_button("Forecast", "#/forecast?fights=table"),
                button("Save for later", open(sheets::save_for_later())),
                button("Loot", open(loot::sheet(Hoard::Fight))),
            ],
        ),
        more(vec![button("Discard", run(DiscardFight))]),
        block(
            "actions pinned",
            vec![
                styled_button(typing, "Type initiative", open(sheets::initiative())),
                shortcut(
                    "n",
                    rolling,
                    vec![text("Roll initiative")],
                    run_quietly(Begin::default()),
                ),
            ],
        ),
    ]
}

/// What waits for the DM's word: features that went off, and the end of the fight.
fn prompts(world: &World, fight: &Fight) -> AnyView {
    let mut banners = Vec::new();
    if let Some(prompt @ fight::Prompt { id, feature, .. }) = fight.prompts.first() {
        let more = if fight.prompts.len() > 1 {
            format!(" ({} more to come)", fight.prompts.len() - 1)
        } else {
            String::new()
        };
        let words = vec![
            span("name", &format!("{}. ", features::prompt_title(world, prompt))),
            text(&(features::describe(feature) + &more)),
        ];
        let go_off = button("Damage", open(area::for_prompt()));
        let buttons = vec![
            go_off,
            button("Done", run(Resolve { prompt: *id, verdict: Verdict::Narrate })),
            button("Suppress", run(Resolve { prompt: *id, verdict: Verdict::Suppress })),
        ];
        banners.push(labeled(
            "banner danger",
            feature.cue.label(),
            vec![rich_paragraph("whole", words), block("actions whole", buttons)],
        ));
    }
    let end = |label, conclusion| button(label, open(sheets::end(conclusion)));
    if pacing::is_won(world, fight) {
        banners.push(block(
            "banner",
            vec![
                paragraph("Every foe is down or has fled."),
                primary("End the fight", open(sheets::end(Conclusion::Fought))),
            ],
        ));
    } else if pacing::is_dragging(world, fight) {
        let [party, foes] = pacing::losses(world, fight);
        let losses = match world.party().all(Character::is_tracked) {
            true => format!("The party is down {party}% of its HP, and the foes {foes}%."),
            false => format!("The foes are down {foes}% of their HP."),
        };
        let words =
            format!("{} played. {losses} Time to wrap up?", words::count(fight.round - 1, "round"));
        let likely = if foes > party { Conclusion::Routed } else { Conclusion::Withdrew };
        banners.push(block(
            "banner",
            vec![
                styled("whole", &words),
                end("Wrap it up", likely),
                button("Fight on", run_quietly(FightOn)),
            ],
        ));
    }
    announced(block("notices prompts", banners))
}

/// The order already shows whose turn it is, so the report stays only if something happened.
fn next_turn(page: &Page) -> Handler {
    run_then(NextTurn, vec![Then::HideBareReport, page.then_set(&[(combatant::CHOSEN, None)])])
}

/// However the turn has moved: by Next, by an undo, or in another tab.
fn keep_in_view(fight: &Fight) {
    thread_local!(static SHOWN: std::cell::Cell<(i32, usize)> = const { std::cell::Cell::new((0, 0)) });
    if SHOWN.replace((fight.round, fight.turn)) != (fight.round, fight.turn) || focus::is_entering()
    {
        focus::reveal(".place.current");
    }
}

fn running(page: &Page, fight: &Fight) -> Vec<AnyView> {
    let world = &page.world;
    keep_in_view(fight);
    let next = vec![span(
        "label",
        &turns::up_next(world, fight).map_or("Next turn".into(), |name| format!("Next: {name}")),
    )];
    let acting = fight.current().map_or(String::new(), |place| initiative::name(world, place));
    vec![
        title(
            &format!("Round {}", fight.round),
            vec![row(vec![
                styled_button("button plain", "Scene", open(sheets::scene())),
                styled_button("button plain", "End", open(sheets::end(Conclusion::Fought))),
            ])],
        ),
        badges(world, fight),
        prompts(world, fight),
        block(
            "battle",
            vec![
                block("stack", vec![turn_order::list(), own_state::shared(world)]),
                sidebar::draw(world),
            ],
        ),
        page.rule_link(&turns::RULE),
        styled(
            "quiet keys",
            "Keys: N next turn, A attack, D area, C condition, M add monsters, H the HP \
             of whoever is up.",
        ),
        announced(span("unseen", &format!("{acting} to act"))),
        block(
            "actions pinned turn-bar",
            vec![
                add_button("button", "Add"),
                shortcut("d", "button", vec![text("Area")], open(area::sheet())),
                shortcut("c", "button", vec![text("Condition")], open(afflict::sheet())),
                shortcut("n", "button primary quick", next, next_turn(page)),
            ],
        ),
    ]
}
