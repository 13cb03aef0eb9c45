//! The rule of conditions, and the DM's hand on them.

use crate::engine::conditions::{self, changes, current, set, state};
use crate::engine::durations::{self, Until, limit, remaining};
use crate::engine::{
    Chapter, Command, Event, Play, Rule, Step, Table, World, refuse, row, stats, text,
};
use crate::game::{Ability, Condition, Effect, Id};
use crate::rulebook::Rulebook;
use crate::text::keyed::Keyed;

pub static RULE: Rule = Rule {
    id: "conditions",
    name: "Conditions",
    chapter: Chapter::Health,
    tool: Some("party"),
    passages: &[text(
        "The app applies what a condition does to the character's own rolls and speed. Where that \
         depends on the scene, switch it off for one roll on the roll's sheet.",
    )],
    table,
    binds_monsters: true,
    timers: &[&durations::WEARS_OFF, &durations::STRUGGLE],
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
    ..Rule::BASE
};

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

pub struct SetCondition {
    pub who: Id,
    pub condition: Condition,
    pub present: bool,
}

impl Command for SetCondition {
    fn run(&self, play: &mut Play) -> Step<String> {
        set(play, self.who, self.condition, self.present)?;
        Ok(format!("{} {}", play.name(self.who), state(self.condition, self.present)))
    }
}

/// The DM's word, which also corrects how long a condition that they already have lasts.
pub struct Afflict {
    pub who: Vec<Id>,
    pub condition: Condition,
    pub until: Until,
    pub save: Option<(Ability, i32)>,
}

impl Command for Afflict {
    fn run(&self, play: &mut Play) -> Step<String> {
        let Self { condition, until, save, .. } = *self;
        let mut afflicted = Vec::new();
        for &who in &self.who {
            conditions::set(play, who, condition, true)?;
            if play.character(who)?.conditions.contains(&condition) {
                limit(play, who, condition, until, save);
                afflicted.push(who);
            }
        }
        let verb = match afflicted.len() {
            0 if self.who.is_empty() => return refuse("Choose who is affected."),
            0 => {
                return refuse(format!("{} cannot be {}.", play.names(&self.who), condition.key()));
            }
            1 => "is",
            _ => "are",
        };
        let state = format!("{} {verb} {}", play.names(&afflicted), condition.key());
        let ends = |&who: &Id| remaining(&play.world, who, condition);
        let shared =
            Some(ends(&afflicted[0])).filter(|it| afflicted.iter().all(|who| ends(who) == *it));
        Ok([vec![state], shared.unwrap_or_default()].concat().join(", "))
    }
}

/// Changes how long conditions that someone has last, the table's own included.
pub struct Prolong {
    pub who: Id,
    pub names: Vec<String>,
    pub until: Until,
    pub save: Option<(Ability, i32)>,
}

impl Command for Prolong {
    fn run(&self, play: &mut Play) -> Step<String> {
        let Self { who, until, save, .. } = *self;
        for name in &self.names {
            match Condition::read(name) {
                Some(condition) => {
                    let title = Afflict { who: vec![who], condition, until, save }.run(play)?;
                    play.say(title + ".");
                }
                None => crate::rules::own::state::mark(play, who, name, until.span())?,
            }
        }
        Ok(format!("Set how long {}'s conditions last", play.name(who)))
    }
}
