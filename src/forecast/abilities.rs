//! Which of a creature's abilities the runs have used, so that the others can be named.

use crate::campaign::Character;
use crate::engine::World;
use crate::game::language::{Takes, Trigger};
use crate::rules::language::usable::{Price, Usable, usables};
use crate::rules::own;
use std::cell::Cell;

pub struct Ability {
    key: String,
    pub name: String,
    pub was_used: Cell<bool>,
    /// The app leaves some of what it does to the DM.
    pub is_partial: bool,
}

pub struct Abilities {
    /// Their name, without any number.
    pub owner: String,
    pub all: Vec<Ability>,
}

impl Abilities {
    pub fn of(world: &World, user: &Character, owner: &str) -> Self {
        let ability = |key: &str, name: &str, was_used: bool, is_partial| Ability {
            key: key.into(),
            name: name.into(),
            was_used: was_used.into(),
            is_partial,
        };
        let usables = usables(world, user);
        // A trait works by itself, unless it is only text. Most of a character's are of no use in a fight.
        let works = |it: &Usable| {
            it.activity.passive.is_some()
                || it.takes == Takes::Trait
                    && (user.monster.is_none()
                        || !it.activity.is_only_text()
                        || it.price != Price::Free)
        };
        // Such as Channel Divinity, which only stands for the uses that others spend.
        let is_a_heading = |it: &Usable| {
            it.price != Price::Free
                && it.activity.is_only_text()
                && usables
                    .iter()
                    .any(|other| other.price == it.price && !other.activity.is_only_text())
        };
        let listed = usables.iter().filter(|it| !is_a_heading(it));
        let mut all = Vec::from_iter(
            listed.map(|it| ability(&it.key, &it.activity.name, works(it), it.activity.partly)),
        );
        let leaves_a_reminder =
            |step: &Trigger| step.all_actions().iter().any(|it| it.is_a_reminder());
        all.extend(user.profile.attacks.iter().map(|it| {
            ability("", &it.name, true, it.partly || it.riders.iter().any(leaves_a_reminder))
        }));
        all.extend(
            own::buttons(world, user)
                .iter()
                .map(|it| ability(&it.subject, &it.subject, false, false)),
        );
        Self { owner: owner.into(), all }
    }

    pub fn note_use(&self, key: &str) {
        self.all.iter().filter(|it| it.key == key).for_each(|it| it.was_used.set(true));
    }
}
