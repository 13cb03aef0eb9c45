//! Cinematic advantage: a risky stunt with the scenery, for advantage on the next attack.

use super::flanking::{Positioning, VARIANT};
use crate::campaign::Character;
use crate::campaign::fight::Stunt;
use crate::engine::{
    Chapter, Command, Event, Play, Rule, Step, World, conditions, refuse, ruling, text,
};
use crate::game::{Change, Condition, Effect, Id, Scope, Skill, Test};
use crate::keyed;
use crate::rulebook::{Rulebook, Setting};

static EASIEST: Setting =
    Setting::figure("stunts.least-dc", "Lowest DC of a stunt", 10).between(1, 40);
static HARDEST: Setting =
    Setting::figure("stunts.most-dc", "Highest DC of a stunt", 20).between(1, 40);

pub fn is_on(book: &Rulebook) -> bool {
    book.variant::<Positioning>(&VARIANT) == Positioning::Cinematic
}
static MANY: Setting =
    Setting::alternative("stunts.many", "A turn has room for any number of stunts");

pub static RULE: Rule = Rule {
    id: "cinematic-advantage",
    name: "Cinematic advantage",
    chapter: Chapter::Combat,
    tool: Some("encounter"),
    active: is_on,
    settings: &[&EASIEST, &HARDEST],
    passages: &[
        text(
            "There is no flanking. The DM names things in the scene, and a player proposes a \
             stunt with one. Before the roll they hear the skill, a DC from {stunts.least-dc} to \
             {stunts.most-dc}, and what failing costs. The check rides on their move or action, \
             and success earns advantage on their next attack. The idea is Sly Flourish's.",
        ),
        ruling("What a stunt leaves lapses when their next turn ends, so that none is saved up."),
        ruling("A turn has room for one stunt.").unless(&MANY),
    ],
    binds_monsters: true,
    effects,
    react: |play, who, event| {
        if event == Event::TurnEnds {
            play.fight()?.stunts.retain_mut(|stunt| {
                stunt.turns_left -= i32::from(stunt.who == who);
                stunt.turns_left > 0
            });
        }
        Ok(())
    },
    ..Rule::BASE
};

pub fn dc_range(book: &Rulebook) -> (i32, i32) {
    let (easiest, hardest) = (book.figure(&EASIEST), book.figure(&HARDEST));
    (easiest.min(hardest), easiest.max(hardest))
}

pub fn effects(world: &World, character: &Character) -> Vec<Effect> {
    let stunts = world.fight.iter().flat_map(|fight| &fight.stunts);
    let effect = |stunt: &Stunt| match stunt.helps {
        true => Effect::new("Stunt", Change::Advantage(Scope::Attacks)),
        false => Effect::new("Failed stunt", Change::Disadvantage(Scope::Attacks)),
    };
    stunts.filter(|stunt| stunt.who == character.id).map(effect).collect()
}

/// An attack uses up what a stunt left.
pub fn spend(play: &mut Play, who: Id) {
    if let Some(fight) = &mut play.world.fight {
        fight.stunts.retain(|stunt| stunt.who != who);
    }
}

keyed! {
    pub enum Cost {
        Prone = "prone" "Prone",
        Disadvantage = "disadvantage" "Disadvantage",
        Narrated = "narrated" "Something else",
    }
}

pub struct TryStunt {
    pub who: Id,
    pub skill: Skill,
    pub dc: i32,
    pub cost: Cost,
}

impl Command for TryStunt {
    fn actor(&self) -> Option<Id> {
        Some(self.who)
    }
    fn run(&self, play: &mut Play) -> Step<String> {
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
            spend(play, who);
            let fight = play.fight()?;
            fight.stunts.push(Stunt { who, helps, turns_left: fight.ends_until_next(who) });
            play.tell(
                who,
                &format!("has {}advantage on their next attack", if helps { "" } else { "dis" }),
            );
        } else if self.cost == Cost::Prone {
            conditions::set(play, who, Condition::Prone, true)?;
        }
        Ok(format!("{name}'s stunt {}", if helps { "works" } else { "fails" }))
    }
}
