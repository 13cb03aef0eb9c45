//! Cinematic advantage: a risky stunt with the scenery, for advantage on the next attack.

use super::flanking::{Positioning, VARIANT};
use crate::engine::{Chapter, Command, Play, Rule, Step, conditions, refuse};
use crate::game::{Condition, CreatureId, Skill, Test};
use crate::rulebook::{Rulebook, Setting, alternative, number};
use crate::rules::language::using::Use;
use crate::{keyed, passages};
use serde::{Deserialize, Serialize};

static EASIEST: Setting = number("stunts.least-dc", "Lowest DC of a stunt", 10).between(1, 40);
static HARDEST: Setting = number("stunts.most-dc", "Highest DC of a stunt", 20).between(1, 40);

pub fn is_on(book: &Rulebook) -> bool {
    book.variant::<Positioning>(&VARIANT) == Positioning::Cinematic
}
static MANY: Setting = alternative("stunts.many", "A turn has room for any number of stunts");

pub static RULE: Rule = Rule {
    id: "cinematic-advantage",
    name: "Cinematic advantage",
    chapter: Chapter::Combat,
    tool: Some("encounter"),
    active: is_on,
    settings: &[&EASIEST, &HARDEST],
    passages: passages! {
        text "There is no flanking. The DM names things in the scene, and a player proposes a \
            stunt with one. Before the roll they hear the skill, a DC from {stunts.least-dc} to \
            {stunts.most-dc}, and what failing costs. The check rides on their move or action, and \
            success earns advantage on their next attack. The idea is Sly Flourish's.",
        ruling "What a stunt leaves lapses when their next turn ends, so that none is saved up.",
        ruling "A turn has room for one stunt.".unless(&MANY),
    },

    ..Rule::BASE
};

pub fn dc_range(book: &Rulebook) -> (i32, i32) {
    let (easiest, hardest) = (book.number(&EASIEST), book.number(&HARDEST));
    (easiest.min(hardest), easiest.max(hardest))
}

keyed! {
    pub enum Cost {
        Prone = "prone" "Prone",
        Disadvantage = "disadvantage" "Disadvantage",
        Narrated = "narrated" "Something else",
    }
}

#[derive(Serialize, Deserialize)]
pub struct TryStunt {
    pub who: CreatureId,
    pub skill: Skill,
    pub dc: i32,
    pub cost: Cost,
}

impl Command for TryStunt {
    fn run(&self, play: &mut Play) -> Step<String> {
        play.acts(self.who)?;
        let (who, name) = (self.who, play.living(self.who)?.name().to_string());
        let (easiest, hardest) = dc_range(play.book());
        if !(easiest..=hardest).contains(&self.dc) {
            return refuse(format!("A stunt's DC is from {easiest} to {hardest}."));
        }
        if play.fight()?.stunted.contains(&who) && !play.book().is_on(&MANY) {
            return refuse(format!("{name} has already tried a stunt this turn."));
        }
        play.fight()?.stunted.push(who);
        let helps = play.test(who, &Test::Skill(self.skill), self.dc, "for a stunt")?;
        if helps || self.cost == Cost::Disadvantage {
            Use::built_in(play, if helps { "stunt" } else { "failed-stunt" }, who, &[who])?;
        } else if self.cost == Cost::Prone {
            conditions::set(play, who, Condition::Prone, true)?;
        }
        Ok(format!("{name}'s stunt {}", if helps { "works" } else { "fails" }))
    }
}
