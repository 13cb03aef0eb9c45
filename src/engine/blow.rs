//! One blow: all the damage that a hit or a step deals one creature lands at once, and whatever
//! else it does waits for that.

use super::hit_points::{self, Damage, Parts};
use crate::engine::{Play, Step};
use crate::game::{CreatureId, DamageType};

/// What a blow, or one step's share of it, did.
#[derive(Clone, Copy, Default)]
pub struct Wound {
    pub taken: i32,
    /// From above 0 HP to 0.
    pub dropped: bool,
}

type Sequel = Box<dyn FnOnce(&mut Play, Option<Wound>) -> Step>;

pub struct Blow {
    pub who: CreatureId,
    manner: Damage,
    parts: Vec<(i32, DamageType)>,
    /// Each with the share of the damage that it follows from, if that is not all of it.
    sequels: Vec<(Option<i32>, Sequel)>,
    wound: Wound,
}

impl Blow {
    /// Damage without a type takes that of `manner`.
    pub fn new(who: CreatureId, manner: Damage) -> Self {
        Self { who, manner, parts: Vec::new(), sequels: Vec::new(), wound: Wound::default() }
    }

    pub fn is_critical(&self) -> bool {
        self.manner.critical
    }

    /// Before resistance.
    pub fn total(&self) -> i32 {
        self.parts.iter().map(|it| it.0).fold(0, i32::saturating_add)
    }

    fn after_defenses(&self, play: &Play, parts: &Parts) -> Step<Option<i32>> {
        let creature = play.character(self.who)?;
        let taken = |(amount, kind): (i32, DamageType)| {
            hit_points::after_defenses(
                &play.world,
                creature,
                Damage { kind, ..self.manner },
                amount.into(),
            ) as i32
        };
        Ok(hit_points::by_type(parts).into_iter().map(taken).reduce(i32::saturating_add))
    }

    /// Returns what these would take off by themselves, if there are any.
    pub fn add(&mut self, play: &Play, parts: &Parts) -> Step<Option<i32>> {
        let (first, usual) = (self.parts.len(), self.manner.kind);
        let typed =
            |&(amount, kind)| (amount, if kind == DamageType::Untyped { usual } else { kind });
        self.parts.extend(parts.iter().map(typed));
        self.after_defenses(play, &self.parts[first..])
    }

    /// What it would take off if it landed now, once it has any damage.
    pub fn so_far(&self, play: &Play) -> Step<Option<Wound>> {
        Ok(self.after_defenses(play, &self.parts)?.map(|taken| Wound { taken, dropped: false }))
    }

    /// What comes before any damage is done at once, and the rest once the blow has landed.
    pub fn then(
        &mut self,
        play: &mut Play,
        share: Option<i32>,
        sequel: impl FnOnce(&mut Play, Option<Wound>) -> Step + 'static,
    ) -> Step {
        if self.parts.is_empty() {
            return sequel(play, None);
        }
        self.sequels.push((share, Box::new(sequel)));
        Ok(())
    }

    /// Returns the damage taken.
    pub fn land(&mut self, play: &mut Play) -> Step<i32> {
        if !self.parts.is_empty() {
            let was_up = play.character(self.who)?.hp > 0;
            let taken = hit_points::mixed_damage(play, self.who, &self.parts, self.manner)?;
            self.wound = Wound { taken, dropped: was_up && play.character(self.who)?.hp == 0 };
        }
        Ok(self.wound.taken)
    }

    /// The rules hear of the wound first, so that what follows finds them dying or dead if they are.
    pub fn finish(self, play: &mut Play) -> Step {
        if !self.sequels.is_empty() {
            play.settle()?;
        }
        self.sequels.into_iter().try_for_each(|(share, sequel)| {
            let taken = share.map_or(self.wound.taken, |it| it.min(self.wound.taken));
            sequel(play, Some(Wound { taken, ..self.wound }))
        })
    }
}
