//! The list of who acts when. Dead monsters and characters fold away below it.

use super::{calls, combatant, sheets, turn_actions};
use crate::app::health::{member, peril, vitals};
use crate::app::kit::{open, store};
use crate::app::widgets::{
    block, emblem, hp_meter, island, nothing, provided, rich_button, rich_span, rows, shortcut,
    span, styled_item, text,
};
use houserules::campaign::Character;
use houserules::campaign::fight::Fight;
use houserules::engine::{Badge, Tone};
use houserules::engine::{World, conditions, stats};
use houserules::game::CreatureId;
use houserules::rules::combat::initiative;
use houserules::rules::combat::secrecy;
use houserules::rules::health::first_aid::Aid;
use houserules::rules::language::usable::usables;
use houserules::text::keyed::Keyed;
use houserules::text::words;
use leptos::prelude::*;
use std::cell::OnceCell;
use std::rc::Rc;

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

/// What the rules make of a creature.
#[derive(PartialEq)]
struct Looks {
    most_hp: i32,
    armor: String,
    badges: Vec<Badge>,
}

struct Member {
    world: World,
    who: CreatureId,
    role: Role,
    looks: OnceCell<Looks>,
}

/// A row stays as it is while the fight moves on around someone who waits with nothing on them.
impl PartialEq for Member {
    fn eq(&self, old: &Self) -> bool {
        let (world, Some(creature)) = (&self.world, self.world.character(self.who)) else {
            return false;
        };
        let is_running = |it: &World| it.fight.as_ref().is_some_and(Fight::is_running);
        let is_at_ease = || match creature.monster {
            Some(_) => !creature.dead || self.role == Role::Folded,
            None => creature.hp > 0 && Aid::ALL.iter().all(|it| it.dc(world, creature).is_none()),
        };
        let is_beyond_the_rules =
            || creature.monster.is_some() && world.own_rules(creature).next().is_none();
        matches!(self.role, Role::Waiting | Role::Folded)
            && self.role == old.role
            && creature.statuses.is_empty()
            && world.rulebook.is_copy_of(&old.world.rulebook)
            && is_running(world) == is_running(&old.world)
            && Some(creature) == old.world.character(old.who)
            && is_at_ease()
            && (is_beyond_the_rules() || self.looks(creature) == old.looks(creature))
    }
}

impl Member {
    fn new(world: &World, who: CreatureId, role: Role) -> Self {
        Self { world: world.clone(), who, role, looks: OnceCell::new() }
    }

    fn looks(&self, creature: &Character) -> &Looks {
        let world = &self.world;
        self.looks.get_or_init(|| Looks {
            most_hp: stats::max_hp(world, creature).value,
            armor: member::armor(world, creature),
            badges: [Tone::Magic.when(creature.is_hidden(), "Hidden"), world.badges(creature)]
                .concat(),
        })
    }

    fn draw(&self) -> AnyView {
        let row = |it| member(&self.world, it, self.role, self.looks(it));
        self.world.character(self.who).map_or_else(nothing, row)
    }
}

/// One turn of the round, as it is listed.
#[derive(Clone, PartialEq)]
struct Place {
    leader: CreatureId,
    name: String,
    initiative: Option<i32>,
    is_current: bool,
    role: Role,
    /// Without those who are folded away.
    members: Vec<CreatureId>,
    /// What the lair does, on its turn.
    lair: Option<String>,
}

#[derive(Default, PartialEq)]
struct Order {
    places: Vec<Place>,
    folded: Vec<CreatureId>,
    is_long: bool,
}

impl Order {
    fn of(world: &World) -> Self {
        let Some(fight) = &world.fight else { return Self::default() };
        let mut order = Self { is_long: fight.monsters.len() > 16, ..Self::default() };
        for (index, turn) in fight.order.iter().enumerate() {
            let is_current = fight.is_running() && index == fight.turn;
            let all = Vec::from_iter(turn.members.iter().filter_map(|&who| world.character(who)));
            let folds = |it: &&Character| it.dead && turn_actions::last_acts(world, it).is_empty();
            let (mut folded, mut members): (Vec<_>, Vec<_>) = all.iter().copied().partition(folds);
            // Whoever dies on their own turn stays in sight until it ends.
            members.extend(folded.pop_if(|_| is_current && members.is_empty()));
            order.folded.extend(folded.iter().map(|it| it.id));
            let is_listed = order.places.iter().any(|it| it.leader == turn.leader());
            if is_listed || members.is_empty() && !all.is_empty() {
                continue;
            }
            order.places.push(Place {
                leader: turn.leader(),
                name: initiative::name(world, turn),
                initiative: turn.initiative,
                is_current,
                role: match members.iter().filter(|it| !it.dead).count() {
                    _ if !is_current => Role::Waiting,
                    ..=1 => Role::Up,
                    _ => Role::UpTogether,
                },
                members: members.iter().map(|it| it.id).collect(),
                lair: all.is_empty().then(|| fight.scene.lair.clone()),
            });
        }
        order
    }
}

pub fn list() -> AnyView {
    island("order".into(), Rc::new(|| view! { <TurnOrder /> }.into_any()))
}

#[component]
fn TurnOrder() -> impl IntoView {
    let order = Memo::new(|_| Order::of(&store().world()));
    let dead = Memo::new(move |_| order.read().folded.len());
    let turns = move || {
        let world = store().world();
        let turn = |place: &Place| {
            let members = place.members.iter().map(|&who| Member::new(&world, who, place.role));
            (place.leader, Turn { place: place.clone(), members: members.collect() })
        };
        order.read().places.iter().map(turn).collect()
    };
    let fallen = move || {
        let world = store().world();
        order
            .read()
            .folded
            .iter()
            .map(|&who| (who, Member::new(&world, who, Role::Folded)))
            .collect()
    };
    view! {
        <div class="stack">
            <ol class="order" class:long=move || order.read().is_long>
                {rows(turns, Turn::draw)}
            </ol>
            <Show when=move || dead.get() != 0>
                <details>
                    <summary>{move || format!("{} dead", dead.get())}</summary>
                    <div class="stack">
                        <div class="members fallen">{rows(fallen, Member::draw)}</div>
                    </div>
                </details>
            </Show>
        </div>
    }
}

#[derive(PartialEq)]
struct Turn {
    place: Place,
    members: Vec<Member>,
}

impl Turn {
    fn draw(&self) -> AnyView {
        let Place { name, initiative, leader, role, members, lair, is_current } = &self.place;
        let count = initiative.map_or("–".into(), words::whole);
        let count = vec![span("unseen", &format!("Initiative of {name}: ")), text(&count)];
        let mut parts = Vec::from_iter(self.members.iter().map(Member::draw));
        // One that is up by itself has these in its own row.
        parts.extend((*role == Role::UpTogether).then(|| calls::panel(&store().world(), members)));
        parts.extend(lair.iter().map(|does| super::lair::row(&store().world(), does)));
        styled_item(
            if *is_current { "place current" } else { "place" },
            vec![
                rich_button("count", count, open(sheets::place(*leader))),
                block("members", parts),
            ],
        )
    }
}

fn member(world: &World, creature: &Character, role: Role, looks: &Looks) -> AnyView {
    let (who, most, badges) = (creature.id, looks.most_hp, &looks.badges);
    let about = [looks.armor.clone(), secrecy::true_kind(creature).unwrap_or_default().into()];
    let about = Vec::from_iter(about.into_iter().filter(|it| !it.is_empty())).join(" · ");
    let fits_beside = role != Role::UpTogether
        && badges.len() <= 1
        && badges.iter().all(|it| it.1.len() <= SHORT_BADGE);
    let badges = |is_here| provided(is_here && !badges.is_empty(), || member::badge_list(badges));
    let name = vec![
        emblem(world, creature),
        span("name", creature.name()),
        text(" "),
        rich_span("about-them", vec![span("quiet", &about), text(" "), badges(fits_beside)]),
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
        provided(
            acts && role == Role::UpTogether && turn_actions::has_targets(world, creature),
            || turn_actions::main(world, creature),
        ),
        match creature.is_tracked() {
            true => shortcut(if is_up { "h" } else { "" }, "hp", hp, open(vitals::hit_points(who))),
            false => vitals::down_button(creature),
        },
        badges(!fits_beside),
        provided(creature.monster.is_none(), || peril::panel(world, creature)),
        provided(role == Role::Up && creature.monster.is_some(), || calls::panel(world, &[who])),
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
