//! The list of who acts when. Dead monsters and characters fold away below it.

use super::{combatant, sheets, turn_actions};
use crate::app::health::{member, peril, vitals};
use crate::app::kit::open;
use crate::app::widgets::{
    Keeps, block, disclosure, element, emblem, hp_meter, kept, nothing, provided, quiet,
    rich_button, shortcut, span, styled, text, unless,
};
use houserules::campaign::Character;
use houserules::campaign::fight::{Fight, Turn};
use houserules::engine::{World, conditions, stats};
use houserules::game::Id;
use houserules::rules::combat::initiative;
use houserules::rules::language::usable::usables;
use houserules::text::words;
use leptos::prelude::AnyView;

/// One badge of so many letters fits under a name. More get a row of their own.
const SHORT_BADGE: usize = 11;

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Waiting,
    Up,
    /// One of a group that is up.
    UpTogether,
    Folded,
}

struct Member {
    world: World,
    who: Id,
    role: Role,
}

/// Only a monster with nothing on it is sure to look the same while the fight moves on around it.
impl PartialEq for Member {
    fn eq(&self, old: &Self) -> bool {
        let (world, creature) = (&self.world, self.world.character(self.who));
        let is_plain = creature.is_some_and(|it| {
            it.monster.is_some()
                && it.statuses.is_empty()
                && (!it.dead || self.role == Role::Folded)
        });
        let is_running = |it: &World| it.fight.as_ref().is_some_and(Fight::is_running);
        is_plain
            && self.role != Role::Up
            && self.role == old.role
            && world.rulebook.own.is_empty()
            && world.rulebook.is_copy_of(&old.world.rulebook)
            && is_running(world) == is_running(&old.world)
            && creature == old.world.character(old.who)
    }
}

impl Keeps for Member {
    fn draw(&self) -> AnyView {
        self.world.character(self.who).map_or_else(nothing, |it| member(&self.world, it, self.role))
    }
}

pub fn list(world: &World, fight: &Fight) -> AnyView {
    let mut folded = Vec::new();
    let row = |who, role| kept(Member { world: world.clone(), who, role });
    let entry = |(index, place): (usize, &Turn)| {
        let is_current = fight.is_running() && index == fight.turn;
        let members: Vec<&Character> =
            place.members.iter().filter_map(|&who| world.character(who)).collect();
        let folds = |it: &Character| it.dead && turn_actions::last_acts(world, it).is_empty();
        let role = match members.iter().filter(|it| !it.dead).count() {
            _ if !is_current => Role::Waiting,
            ..=1 => Role::Up,
            _ => Role::UpTogether,
        };
        let earlier = folded.len();
        folded.extend(members.iter().filter(|it| folds(it)).map(|it| row(it.id, Role::Folded)));
        if !is_current && !members.is_empty() && folded.len() - earlier == members.len() {
            return nothing();
        }
        // The dead hold their places, or each later row would be patched into its neighbor.
        let mut rows: Vec<AnyView> =
            members.iter().map(|it| unless(folds(it), || row(it.id, role))).collect();
        if rows.is_empty() {
            rows.push(block("lair", vec![styled("name", "Lair"), quiet(&fight.scene.lair)]));
        }
        let count = vec![
            span("unseen", &format!("Initiative of {}: ", initiative::name(world, place))),
            text(&place.initiative.map_or("–".into(), words::whole)),
        ];
        let leader = place.leader();
        let count = rich_button("count", count, open(move |page| sheets::place(page, leader)));
        element(
            "li",
            if is_current { "place current" } else { "place" },
            vec![count, block("members", rows)],
        )
    };
    let class = if fight.monsters.len() > 16 { "order long" } else { "order" };
    let order = element("ol", class, fight.order.iter().enumerate().map(entry).collect());
    let summary = format!("{} dead", folded.len());
    block(
        "stack",
        vec![
            order,
            unless(folded.is_empty(), || {
                disclosure(&summary, vec![block("members fallen", folded)])
            }),
        ],
    )
}

fn member(world: &World, creature: &Character, role: Role) -> AnyView {
    let (who, most) = (creature.id, stats::max_hp(world, creature).value);
    let armor = format!("AC {}", stats::armor_class(world, creature));
    let badges = world.badges(creature);
    let fits_beside = role != Role::UpTogether
        && badges.len() <= 1
        && badges.iter().all(|it| it.1.len() <= SHORT_BADGE);
    let badges = |is_here| provided(is_here && !badges.is_empty(), || member::badge_list(&badges));
    let name = vec![
        emblem(world, creature),
        span("name", creature.name()),
        text(" "),
        element("span", "about-them", vec![span("quiet", &armor), text(" "), badges(fits_beside)]),
    ];
    let temporary = if creature.temporary_hp > 0 {
        format!(" +{}", creature.temporary_hp)
    } else {
        String::new()
    };
    let hp = vec![
        span("unseen", &format!("HP of {}: ", creature.name())),
        span("value", &format!("{}/{most}{temporary}", creature.hp)),
        hp_meter(creature.hp, most),
    ];
    let is_up = matches!(role, Role::Up | Role::UpTogether) && !creature.dead;
    let acts = is_up && conditions::can_act(world, creature);
    let parts = vec![
        rich_button("called", name, combatant::chooser(who)),
        provided(acts && role == Role::UpTogether, || turn_actions::main(world, creature)),
        shortcut(
            if is_up { "h" } else { "" },
            "hp",
            hp,
            open(move |page| vitals::hit_points(page, who)),
        ),
        badges(!fits_beside),
        provided(creature.monster.is_none(), || peril::panel(world, creature)),
        match role {
            Role::Up if acts => turn_actions::all(world, creature),
            Role::UpTogether if acts => {
                block("actions", turn_actions::pressing(world, creature, &usables(world, creature)))
            }
            _ => turn_actions::between_turns(world, creature),
        },
    ];
    let class = match role {
        _ if creature.dead => "combatant dead",
        Role::UpTogether => "combatant together",
        _ => "combatant",
    };
    block(class, parts)
}
