//! A step of a spell or an action, briefly enough for a button.

use super::Describer;
use crate::campaign::Character;
use crate::engine::World;
use crate::game::language::{Action, Aim, Given, Name, Outcome, Save, Term, ToHit, Trigger};
use crate::rules::combat::multiattack;
use crate::rules::language::usable::Usable;
use crate::rules::language::using::Use;

impl Describer<'_> {
    /// "DC 15 Dexterity save". That it is against the caster's DC goes without saying.
    pub(super) fn save(self, save: &Save) -> String {
        let (dc, test) = (self.amount(&save.dc), save.test().name());
        let test = test + if save.skill.is_some() { " check" } else { "" };
        match dc.is_plain {
            true => format!("DC {dc} {test}"),
            false if save.dc.tree() == Some(&Term::Name(Name::from(Given::Dc))) => test,
            false => format!("{test} against a DC of {dc}"),
        }
    }

    fn attack(self, attack: &ToHit) -> String {
        match self.amount(&attack.formula()) {
            bonus if bonus.is_plain => format!("{} to hit", bonus.signed()),
            _ if attack.bonus.is_empty() => "spell attack".into(),
            bonus => format!("an attack with {bonus}"),
        }
    }

    fn aimed(self, action: &Action) -> String {
        let is_for_the_user = action.to == Aim::User && action.effect().is_none();
        let whom = match action.to {
            Aim::Ally => "for an ally, ",
            _ if is_for_the_user => "for the user, ",
            _ => "",
        };
        let when = if action.on == Outcome::Success { "on a success, " } else { "" };
        format!("{when}{whom}{}", self.action(action))
    }

    /// "DC 15 Dexterity save: 8d6 fire damage; half on a success". What happens only sometimes is
    /// left to the text.
    pub fn step(self, step: &Trigger) -> String {
        let is_usual = |it: &&Action| it.only_if.is_empty() && it.on != Outcome::Success;
        let mut usual: Vec<&Action> = step.actions.iter().filter(is_usual).collect();
        if usual.is_empty() && step.then.is_empty() {
            usual.extend(step.actions.iter().take(1));
        }
        // An effect that lets the user burn or strike again says nothing new.
        if usual.iter().any(|it| it.is_damage()) {
            usual.retain(|it| {
                it.to != Aim::User || it.effect().is_none_or(|it| !it.modifiers.is_empty())
            });
        }
        let mut parts: Vec<String> = usual.into_iter().map(|it| self.aimed(it)).collect();
        parts.extend(step.save.iter().filter(|it| it.halves).map(|_| "half on a success".into()));
        parts.extend(step.shared.then(|| "shared out".into()));
        let certain = step.then.iter().filter(|it| it.only_if.is_empty() && it.asks.is_empty());
        parts.extend(certain.map(|it| self.step(it)));
        let mut head = Vec::new();
        head.extend((!step.pool.is_empty()).then(|| self.amount(&step.pool).of("HP of creatures")));
        head.extend((!step.times.is_empty()).then(|| self.amount(&step.times).of("times")));
        head.extend(step.attack.iter().map(|it| self.attack(it)));
        head.extend(step.save.iter().map(|it| self.save(it)));
        let head = head.join(", ");
        // An effect that lets the user do the same again.
        parts.retain(|it| head.is_empty() || !it.starts_with(&head));
        let all = [head, parts.join("; ")];
        all.into_iter().filter(|it| !it.is_empty()).collect::<Vec<_>>().join(": ")
    }
}

/// The step that a use has picked, in its user's numbers.
pub fn of_use(world: &World, used: &Use) -> String {
    let Some(user) = world.character(used.who) else { return String::new() };
    Describer::new(world).used_by(user).with(&used.details()).step(&used.step())
}

/// For a list: what it does, or what its first choice does.
pub fn brief(world: &World, user: &Character, what: &Usable) -> String {
    match &what.activity.options[..] {
        _ if !what.activity.makes.is_empty() => multiattack::describe(world, user, &what.activity),
        [] | [_] => of_use(world, &Use::new(user, what.clone(), Vec::new())),
        [first, others @ ..] => {
            let numbers = of_use(world, &Use::new(user, what.clone(), Vec::new()));
            let others = match others {
                [_] | [_, _] => Vec::from_iter(others.iter().map(|it| &*it.subject)).join(", or "),
                _ => "another".into(),
            };
            match numbers.is_empty() {
                true => format!("{}, or {others}", first.subject),
                false => format!("{}: {numbers}; or {others}", first.subject),
            }
        }
    }
}

/// "Divine Smite, level 2: 3d8 radiant damage".
pub fn offer(world: &World, used: &Use) -> String {
    let mut names = vec![used.what.activity.name.clone()];
    names
        .extend(Some(used.step().subject.clone()).filter(|_| used.what.activity.options.len() > 1));
    names.extend((used.level > 0).then(|| format!("level {}", used.level)));
    let left = world.character(used.who).and_then(|it| used.what.uses(it));
    let left = left.map(|(left, most)| format!(" ({left} of {most} left)")).unwrap_or_default();
    format!("{}: {}{left}", names.join(", "), of_use(world, used))
}
