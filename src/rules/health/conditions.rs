//! The standard conditions, and what each does to a character's own rolls and speed.

use super::{broken, durations, injuries};
use crate::campaign::{
    Ability, Campaign, Change, Character, Condition, Effect, Feet, Id, Scope, include,
};
use crate::keyed::Keyed;
use crate::play::{Command, Event, Play, Step};
use crate::rulebook::Rulebook;
use crate::rules::reference::{Table, row, text};
use crate::rules::{Chapter, Rule, stats, terms};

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
    effects: |campaign, character| {
        let effects = |condition: Condition| {
            Effect::each(condition.label(), &changes(&campaign.rulebook, condition))
        };
        current(campaign, character).into_iter().flat_map(effects).collect()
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

/// The conditions that were put on them, and those that follow from their state.
pub fn current(campaign: &Campaign, character: &Character) -> Vec<Condition> {
    let mut conditions = character.conditions.clone();
    if character.hp == 0 && !character.dead {
        let is_awake = broken::is_broken(campaign, character);
        include(
            &mut conditions,
            if is_awake { Condition::Incapacitated } else { Condition::Unconscious },
            true,
        );
    }
    if crate::rules::magic::spells::is_laughing(character) {
        include(&mut conditions, Condition::Incapacitated, true);
    }
    if injuries::is_blind(campaign, character) {
        include(&mut conditions, Condition::Blinded, true);
    }
    conditions
}

fn incapacitates(condition: Condition) -> bool {
    use Condition::*;
    matches!(condition, Incapacitated | Paralyzed | Petrified | Stunned | Unconscious | Asleep)
}

pub fn can_act(campaign: &Campaign, character: &Character) -> bool {
    !character.dead && !current(campaign, character).into_iter().any(incapacitates)
}

/// Has the DM overrule it, if they cannot act.
pub fn must_act(play: &mut Play, who: Id) -> Step {
    let actor = play.living(who)?;
    let cause = current(&play.campaign, actor).into_iter().find(|&it| incapacitates(it));
    terms::overrule(
        play,
        cause.map(|it| format!("{} is {}, and cannot act.", actor.name(), it.key())),
    )
}

fn changes(book: &Rulebook, condition: Condition) -> Vec<Change> {
    use Condition::*;
    const HELD: Change = Change::SpeedAtMost(Feet::ZERO);
    const OFF_BALANCE: Change = Change::Disadvantage(Scope::Attacks);
    let helpless =
        [Ability::Strength, Ability::Dexterity].map(|ability| Change::Fails(Scope::Save(ability)));
    let mut changes = match condition {
        Charmed | Deafened | Incapacitated | Dazed => vec![],
        Blinded | Prone => vec![OFF_BALANCE],
        Frightened | Poisoned => vec![OFF_BALANCE, Change::Disadvantage(Scope::Checks)],
        Grappled => vec![HELD],
        Restrained => {
            vec![HELD, OFF_BALANCE, Change::Disadvantage(Scope::Save(Ability::Dexterity))]
        }
        Invisible if book.is_2024() => {
            vec![Change::Advantage(Scope::Attacks), Change::Advantage(Scope::Initiative)]
        }
        Invisible => vec![Change::Advantage(Scope::Attacks)],
        Stunned if book.is_2024() => helpless.to_vec(),
        Paralyzed | Petrified | Stunned | Unconscious | Asleep => {
            vec![HELD, helpless[0], helpless[1]]
        }
    };
    if book.is_2024() && incapacitates(condition) {
        changes.push(Change::Disadvantage(Scope::Initiative));
    }
    changes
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
        Petrified => "Incapacitated, and resistant to all damage. Attackers have advantage.",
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

fn table(campaign: &Campaign) -> Table {
    let book = &campaign.rulebook;
    let mut table = vec![row(&["Condition", "Applied by the app", "Also"])];
    for &condition in Condition::ALL {
        let applied = stats::describe(&changes(book, condition), campaign.units);
        table.push(row(&[condition.label(), &applied, reminder(book, condition)]));
    }
    table
}

/// The one place where play changes conditions.
pub fn set(play: &mut Play, who: Id, condition: Condition, present: bool) -> Step {
    let monster = play.character(who)?.monster.as_ref();
    if present && monster.is_some_and(|monster| monster.condition_immunities.contains(&condition)) {
        play.tell(who, &format!("cannot be {}", condition.key()));
        return Ok(());
    }
    if !present {
        durations::forget(&mut play.campaign, who, condition);
    }
    if include(&mut play.character_mut(who)?.conditions, condition, present) {
        play.tell(who, &state(condition, present));
        if present {
            play.emit(who, Event::Gained(condition));
        }
    }
    Ok(())
}

fn state(condition: Condition, present: bool) -> String {
    format!("is {}{}", if present { "" } else { "no longer " }, condition.key())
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
