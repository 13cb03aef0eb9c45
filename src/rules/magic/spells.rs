//! The two spells that a table has changed. `data/activities.json` has what they do.

use super::casting::Casting;
use crate::rules::kit::*;
use crate::rules::language::running::{Use, save_roll};

pub const LAUGHTER: &str = "hideous-laughter";
pub const CURSE: &str = "bestow-curse";

const TABLES: &[Preset] = &[HardRoads, Everything];
pub static MIRTHLESS: Setting =
    switch("spells.laughter", "What cannot laugh resists Hideous Laughter", TABLES);
static LONG_CURSES: Setting = switch("spells.curse", "Bestow Curse lasts longer", TABLES);

pub static RULE: Rule = Rule {
    id: "changed-spells",
    name: "Hideous Laughter and Bestow Curse",
    chapter: Chapter::Magic,
    tool: Some("magic"),
    settings: &[&MIRTHLESS, &LONG_CURSES],
    passages: passages! {
        text "Hideous Laughter leaves its target prone and incapacitated for up to a minute. It \
            saves again as each turn ends, and with advantage when hurt.",
        text "A creature with no way to laugh, such as an ooze or a construct, saves against \
            Hideous Laughter with advantage.".when(|book| book.is_on(&MIRTHLESS)),
        ruling "That goes for its later saves too, and low Intelligence gives no immunity[, or the \
            change would do nothing].".when(|book| book.is_on(&MIRTHLESS)),
        text "Bestow Curse takes concentration for 1 minute, or 10 at level 4. Without it, it \
            lasts 8 hours from level 5, a day from level 7, and until dispelled at level 9."
            .when(|book| !book.is_on(&LONG_CURSES)),
        text "Bestow Curse takes concentration for 10 minutes. From a higher slot it needs none: \
            it lasts a day at level 4, and until dispelled from level 5."
            .when(|book| book.is_on(&LONG_CURSES)),
    },
    ..Rule::BASE
};

pub fn save_dc(caster: &Character) -> i32 {
    8 + caster.proficiency() + caster.profile.modifier(caster.profile.casting_ability())
}

pub fn seems_unable_to_laugh(creature: &Character) -> bool {
    use CreatureType::*;
    creature
        .monster
        .as_ref()
        .is_some_and(|monster| matches!(monster.creature_type, Ooze | Construct | Plant))
}

pub struct CastAt {
    pub casting: Casting,
    pub target: Id,
    spell: Use,
}

impl CastAt {
    pub fn new(casting: Casting, target: Id, mut spell: Use, dc: i32) -> Self {
        spell.figures.extend([("slot".into(), casting.slot), ("dc".into(), dc)]);
        Self { casting, target, spell }
    }

    pub fn terms(&self, world: &World, caster: &Character, target: &Character) -> Terms {
        let (save, duration) =
            (self.spell.step().save.unwrap_or_default(), self.spell.duration(world, caster));
        let roll = save_roll(world, target, &save, &self.spell.figures);
        let lasts = duration
            .minutes
            .map_or("until dispelled".into(), |it| (Seconds::MINUTE * it).to_string());
        let held = if duration.concentration { "with" } else { "without" };
        Terms {
            odds: vec![("It takes hold".into(), 1.0 - roll.chance(self.spell.figures["dc"]))],
            note: format!(
                "{} {}. It lasts {lasts}, {held} concentration",
                crate::game::Test::Save(save.ability).name(),
                roll.summary()
            ),
            ..self.casting.terms(world, caster)
        }
    }
}

impl Command for CastAt {
    fn run(&self, play: &mut Play) -> Step<String> {
        play.acts(self.casting.who)?;
        let (caster, spell) = (self.casting.who, &self.spell.activity.name);
        self.casting.run(play)?;
        let target = play.living(self.target)?.name().to_string();
        Ok(match self.spell.on(play, caster, &[self.target])? {
            true => format!("{} casts {spell} on {target}", play.name(caster)),
            false => format!("{target} resists {spell}"),
        })
    }
}
