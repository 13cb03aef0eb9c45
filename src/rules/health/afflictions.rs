//! The rule of conditions, and the DM's hand on them.

use crate::campaign::Character;
use crate::campaign::status::{Status, StatusKind};
use crate::engine::conditions::{changes, current, set, state};
use crate::engine::durations::{self, Until, limit, remaining};
use crate::engine::{
    Badge, Chapter, Command, Event, Play, Rule, Step, Table, Tone, World, refuse, row, stats,
    statuses,
};
use crate::game::limits;
use crate::game::{Ability, Condition, CreatureId, Effect, StatusId};
use crate::passages;
use crate::rulebook::Rulebook;
use crate::text::keyed::Keyed;
use crate::text::keyed::same_word;
use crate::text::words::capitalized;
use serde::{Deserialize, Serialize};

pub static RULE: Rule = Rule {
    id: "conditions",
    name: "Conditions",
    chapter: Chapter::Health,
    tool: Some("party"),
    passages: passages! {
            text "The app applies what a condition does to the character's own rolls and speed. Where \
                that depends on the scene, switch it off for one roll on the roll's sheet.",
    text "Any other word can be put on a creature as a tag, for as long as a condition can. A \
                tag changes no number, and the players see it.",
        },
    table,
    binds_monsters: true,
    timers: &[durations::WEARS_OFF, durations::STRUGGLE],
    effects: |world, character| {
        let effects = |condition: Condition| {
            Effect::each(condition.label(), &changes(&world.rulebook, condition))
        };
        current(world, character).into_iter().flat_map(effects).collect()
    },
    react: |play, who, event| match event {
        // Nobody is still on the ground after a rest or a day's travel.
        Event::Rested(_) | Event::Traveled { .. } if play.character(who)?.hp > 0 => {
            set(play, who, Condition::Prone, false)?;
            set(play, who, Condition::Asleep, false)
        }
        Event::TurnStarts | Event::TurnEnds => durations::count_turn(play, who, event),
        _ => Ok(()),
    },
    badges,
    ..Rule::BASE
};

fn badges(world: &World, creature: &Character) -> Vec<Badge> {
    let (mut badges, direct) = (statuses::badges(world, creature), creature.conditions());
    let implied = current(world, creature).into_iter().filter(|it| !direct.contains(it));
    badges.extend(implied.map(|condition| (Tone::Plain, condition.label().into())));
    badges
}

/// What the table has to remember for itself.
fn reminder(book: &Rulebook, condition: Condition) -> &'static str {
    use Condition::*;
    match condition {
        Blinded => "Checks that need sight fail. Attackers have advantage.",
        Charmed => "Will not harm the charmer, who has advantage in social checks with them.",
        Deafened => "Checks that need hearing fail.",
        Frightened => "Only while the cause is in sight. Will not move toward it.",
        Grappled if book.is_2024() => {
            "Disadvantage on attacks at anyone but the grappler. To escape takes an action, and \
             Athletics or Acrobatics against the grapple's DC. It also ends if the grappler is \
             incapacitated or out of reach."
        }
        Grappled => {
            "To escape takes an action, and Athletics or Acrobatics against the grappler's \
             Athletics. It also ends if the grappler is incapacitated or out of reach."
        }
        Incapacitated => "No actions or reactions.",
        Invisible => "Attackers who cannot see them have disadvantage.",
        Paralyzed | Unconscious => {
            "Incapacitated. Attackers have advantage, and adjacent hits are critical."
        }
        Petrified => "Incapacitated. Attackers have advantage.",
        Asleep => "Unconscious until damage, an ally or lasting noise wakes them.",
        Dazed => "Moves or acts, not both. No bonus action, reaction or concentration.",
        Poisoned => "Lasts until the poison is cured or wears off.",
        Prone => {
            "Standing costs half their speed. Adjacent attackers have advantage, others \
             disadvantage."
        }
        Restrained => "Attackers have advantage.",
        Stunned => "Incapacitated. Attackers have advantage.",
    }
}

fn table(world: &World) -> Table {
    let book = &world.rulebook;
    let mut table = vec![row(&["Condition", "Applied by the app", "Also"])];
    for &condition in Condition::ALL {
        let applied = stats::describe(&changes(book, condition), world.units);
        table.push(row(&[condition.label(), &applied, reminder(book, condition)]));
    }
    table
}

#[derive(Serialize, Deserialize)]
pub struct SetCondition {
    pub who: CreatureId,
    pub condition: Condition,
    pub present: bool,
}

impl Command for SetCondition {
    fn run(&self, play: &mut Play) -> Step<String> {
        set(play, self.who, self.condition, self.present)?;
        Ok(format!("{} {}", play.name(self.who), state(self.condition, self.present)))
    }
}

/// The condition of this name or key, or else a tag.
pub fn called(book: &Rulebook, typed: &str) -> StatusKind {
    let own = book.own_conditions().find(|it| it.key == typed || same_word(&it.name, typed));
    let standard = || Condition::read(typed).map(StatusKind::Condition);
    let tag = || StatusKind::Tag(capitalized(&Vec::from_iter(typed.split_whitespace()).join(" ")));
    own.map(|it| StatusKind::Own(it.key.clone())).or_else(standard).unwrap_or_else(tag)
}

/// The DM's word, which also corrects how long a condition that they already have lasts.
#[derive(Serialize, Deserialize)]
pub struct Afflict {
    pub who: Vec<CreatureId>,
    /// Standard ones, the table's own, or tags.
    pub conditions: Vec<StatusKind>,
    pub until: Until,
    pub save: Option<(Ability, i32)>,
}

impl Afflict {
    fn give(&self, play: &mut Play, kind: &StatusKind) -> Step<String> {
        let Some(state) = statuses::state(&play.world, kind) else {
            return refuse("That condition is no longer in the rulebook.");
        };
        if let StatusKind::Tag(tag) = kind {
            let recent = &mut play.world.recent_tags;
            recent.retain(|it| !same_word(it, tag));
            recent.insert(0, tag.clone());
            recent.truncate(limits::RECENT_TAGS);
        }
        let (mut afflicted, mut endings) = (Vec::new(), Vec::new());
        for &who in &self.who {
            let Some(id) = statuses::lay(play, who, Status::new(StatusId::NONE, kind.clone()))?
            else {
                continue;
            };
            limit(play, who, id, self.until, self.save)?;
            afflicted.push(who);
            endings.extend(
                play.character(who)?.status(kind).map(|it| remaining(&play.world, who, it)),
            );
        }
        let verb = match afflicted.len() {
            0 if self.who.is_empty() => return refuse("Choose who is affected."),
            0 => return refuse(format!("{} cannot be {state}.", play.names(&self.who))),
            1 => "is",
            _ => "are",
        };
        endings.dedup();
        let state = format!("{} {verb} {state}", play.names(&afflicted));
        Ok([vec![state], if endings.len() == 1 { endings.concat() } else { vec![] }]
            .concat()
            .join(", "))
    }
}

impl Command for Afflict {
    fn run(&self, play: &mut Play) -> Step<String> {
        if self.conditions.is_empty() {
            return refuse("Choose a condition, or type a tag.");
        }
        let titles: Step<Vec<String>> =
            self.conditions.iter().map(|it| self.give(play, it)).collect();
        Ok(titles?.join("; "))
    }
}

/// Ends a creature's status, with all that hangs on it.
#[derive(Serialize, Deserialize)]
pub struct EndStatus {
    pub who: CreatureId,
    pub status: StatusId,
}

impl Command for EndStatus {
    fn run(&self, play: &mut Play) -> Step<String> {
        let status = crate::game::find(&play.character(self.who)?.statuses, self.status);
        let state =
            status.and_then(|it| statuses::state(&play.world, &it.kind)).unwrap_or_default();
        statuses::end(play, self.who, self.status)?;
        Ok(format!("{} is no longer {state}", play.name(self.who)))
    }
}
