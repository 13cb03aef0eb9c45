//! Pushing more through a focus than it was made for.

use super::casting::Casting;
use crate::campaign::inventory::{Item, ItemKind};
use crate::campaign::{Character, Roller};
use crate::dice::Dice;
use crate::engine::d20::D20;
use crate::engine::{Chapter, Command, Event, Play, Rule, Step, World, refuse};
use crate::game::{Ability, ItemId, RestLength, Test};
use crate::passages;
use crate::rulebook::Preset::{Everything, Rites};
use crate::rulebook::{Setting, alternative, number, switch};
use crate::rules::language::using::Use;
use crate::rules::tables;
use crate::rules::terms::Terms;
use serde::{Deserialize, Serialize};

static ON: Setting = switch("overcharging", "Overcharging a focus", &[Rites, Everything]);
static DIE: Setting = number("overcharging.die", "Sides of the DC's die", 10).between(2, 20);
static RESETS: Setting = switch("overcharging.resets", "A long rest clears a focus", &[]);
static FIZZLES: Setting =
    alternative("overcharging.fizzles", "A failed check loses the spell as well");

pub static RULE: Rule = Rule {
    id: "overcharging",
    name: "Overcharging a focus",
    chapter: Chapter::Magic,
    tool: Some("magic"),
    switch: Some(&ON),
    settings: &[&DIE, &RESETS],
    passages: passages! {
        text "A caster can force a spell through a focus with no slot, or above the slot's level. \
            They then check their spellcasting ability against 1d{overcharging.die} plus the \
            levels forced so far. Failure destroys the focus, and brings a meltdown.",
        text "A fine focus lowers the DC by 1, 2 or 3, and a few withstand one failure.",
        ruling "The levels add up for each focus, this casting included. The check has no \
            proficiency.",
        ruling "The spell works either way, since the check is about the focus.".unless(&FIZZLES),
        ruling "A focus never recovers.".when(|book| !book.is_on(&RESETS)),
        text "A long rest clears the levels.".when(|book| book.is_on(&RESETS)),
        ruling "A meltdown is rolled on the table that comes with the app.",
    },

    react: |play, who, event| {
        let is_charged =
            play.character(who)?.inventory.items.iter().any(|item| item.magic.overcharge > 0);
        if event == Event::Rested(RestLength::Long) && is_charged && play.book().is_on(&RESETS) {
            play.character_mut(who)?
                .inventory_mut()
                .items
                .iter_mut()
                .for_each(|item| item.magic.overcharge = 0);
        }
        Ok(())
    },
    ..Rule::BASE
};

pub fn is_focus(item: &Item) -> bool {
    matches!(item.kind, ItemKind::Focus | ItemKind::HolySymbol)
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Overcharge {
    /// What is forced through, where the app has it.
    pub spell: Option<Use>,
    pub casting: Casting,
    pub focus: ItemId,
    /// The level at which the spell takes effect.
    pub level: i32,
    pub ability: Ability,
}

impl Overcharge {
    /// The DC before its die.
    fn strain(&self, focus: &Item) -> i32 {
        focus.magic.overcharge + self.level - self.casting.slot - focus.magic.quality
    }

    pub fn terms(&self, world: &World, character: &Character, focus: &Item) -> Terms {
        let (roll, sides) =
            (D20::of(world, character, &Test::Check(self.ability)), world.rulebook.number(&DIE));
        let holds = (1..=sides).map(|face| roll.chance(face + self.strain(focus))).sum::<f64>()
            / f64::from(sides);
        Terms {
            odds: vec![("The focus holds".into(), holds)],
            note: format!(
                "The check is {}, against DC 1d{sides} {}",
                roll.summary(),
                crate::text::words::signed(self.strain(focus))
            ),
            ..self.casting.terms(world, character)
        }
    }
}

impl Command for Overcharge {
    fn run(&self, play: &mut Play) -> Step<String> {
        play.acts(self.casting.who)?;
        let who = self.casting.who;
        if !(self.casting.slot + 1..=9).contains(&self.level) {
            return refuse("The spell's level must be above the slot's, and 9 at most.");
        }
        self.casting.begin(play)?;
        let Some(mut focus) =
            play.character(who)?.inventory.item(self.focus).cloned().filter(is_focus)
        else {
            return refuse("That focus is no longer there.");
        };
        let dc = play.roll_dice(
            Roller::Tables,
            "Strain, which sets the DC",
            &Dice::pool(1, play.number(&DIE)),
        )? + self.strain(&focus);

        let holds = play.test(who, &Test::Check(self.ability), dc, "to hold the focus together")?;
        if holds || !play.book().is_on(&FIZZLES) {
            play.say(format!("The spell takes effect at level {}.", self.level));
            match &self.spell {
                Some(spell) => _ = Use { level: self.level, ..spell.clone() }.take_effect(play)?,
                None => play.emit(who, Event::Cast(self.level, None)),
            }
        } else {
            play.say("The spell is lost.");
        }
        let named = format!("{}'s {}", play.name(who), focus.name);
        if !holds && !std::mem::take(&mut focus.magic.resists_meltdown) {
            play.character_mut(who)?.inventory_mut().take(self.focus, 1);
            play.say(format!("{named} is destroyed."));
            tables::MELTDOWN.roll(play, who)?;
            return Ok(format!("{named} melts down"));
        }
        focus.magic.overcharge += self.level - self.casting.slot;
        play.character_mut(who)?.inventory_mut().replace_one(focus);
        Ok(format!("{named} {}", if holds { "holds" } else { "survives, this once" }))
    }
}
