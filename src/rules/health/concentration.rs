//! Keeping a spell going through damage, and being dazed by losing it.

use crate::campaign::Character;
use crate::campaign::status::{Status, StatusKind};
use crate::engine::d20::D20;
use crate::engine::durations::Until;
use crate::engine::{
    Chapter, Command, Event, Play, Rule, Step, World, conditions, refuse, statuses,
};
use crate::game::{Ability, Condition, CreatureId, RestLength, Scope, StatusId};
use crate::passages;
use crate::rulebook::Preset::{Broken, Everything};
use crate::rulebook::{Rulebook, Setting, Takes as Written, number, switch};
use serde::{Deserialize, Serialize};

static LEAST_DC: Setting =
    number("concentration.dc", "Lowest DC", 10).between(1, 30).taking(Written::Dice);
static DAZES: Setting = switch("dazed", "Lost concentration dazes", &[Broken, Everything]);

pub static RULE: Rule = Rule {
    id: "concentration",
    name: "Concentration",
    chapter: Chapter::Health,
    tool: Some("party"),
    variant: Some(&DAZES),
    settings: &[&LEAST_DC],
    passages: passages! {
        text "Damage, even to temporary HP, calls for a Constitution save at half the damage or DC \
            {concentration.dc}, whichever is higher. Sleep or being incapacitated ends \
            concentration, and so does the death of all whom the spell is on.",
        text "The DC stops at 30.".when(Rulebook::is_2024),
        text "Failing a concentration save dazes the caster until their next turn ends. Nobody \
            concentrates while dazed.".when(|book| book.is_on(&DAZES)),
        ruling "[Dazed was never defined. ]The dazed move or act but not both, with no bonus \
            action or reaction. Outside a fight it lasts one round. Dropping a spell by choice \
            does not daze.".essential().when(|book| book.is_on(&DAZES)),
    },
    binds_monsters: true,
    react,
    // A death that is set by hand makes no event.
    follow: |play, _| end_with_the_dead(play),
    ..Rule::BASE
};

const ON_ANYTHING: StatusKind = StatusKind::Concentration(String::new());

pub fn is_concentrating(creature: &Character) -> bool {
    creature.status(&ON_ANYTHING).is_some()
}

pub fn can_concentrate(world: &World, creature: &Character) -> bool {
    conditions::can_act(world, creature) && !creature.conditions().contains(&Condition::Dazed)
}

/// Nobody concentrates while dead, or on a spell whose every target is.
fn end_with_the_dead(play: &mut Play) -> Step {
    let world = &play.world;
    let is_over = |caster: &&Character| {
        let Some(held) = caster.status(&ON_ANYTHING) else { return false };
        let bearers = statuses::all_where(world, &|it| it.hangs_on == Some(held.id));
        let is_dead =
            |&(who, _): &(CreatureId, StatusId)| world.character(who).is_some_and(|it| it.dead);
        caster.dead || (!bearers.is_empty() && bearers.iter().all(is_dead))
    };
    let casters: Vec<CreatureId> = world.creatures().filter(is_over).map(|it| it.id).collect();
    casters.into_iter().try_for_each(|who| end(play, who))
}

fn react(play: &mut Play, who: CreatureId, event: Event) -> Step {
    if event == Event::Died {
        return end_with_the_dead(play);
    }
    if !is_concentrating(play.character(who)?) {
        return Ok(());
    }
    if !can_concentrate(&play.world, play.character(who)?)
        || event == Event::Rested(RestLength::Long)
    {
        return end(play, who);
    }
    let Event::Hurt(hit) = event else { return Ok(()) };
    let dc = (hit.damage.amount / 2).max(play.roll_number(&LEAST_DC, who)?);
    let dc = if play.book().is_2024() { dc.min(30) } else { dc };
    let roll = D20::save(
        &play.world,
        play.character(who)?,
        Ability::Constitution,
        &[Scope::Concentration],
        false,
    );
    let title = format!("{}: Constitution save to keep concentrating", play.name(who));
    if !play.roll_for(who, &title, roll, Some(dc))?.passed {
        end(play, who)?;
        if play.book().is_on(&DAZES) {
            statuses::impose(
                play,
                who,
                Status::new(StatusId::NONE, Condition::Dazed.into()),
                Until::EndOfNextTurn(None),
            )?;
        }
    }
    Ok(())
}

pub fn end(play: &mut Play, who: CreatureId) -> Step {
    statuses::lift(play, who, &ON_ANYTHING)
}

#[derive(Serialize, Deserialize)]
pub struct Concentrate {
    pub who: CreatureId,
    pub starts: bool,
}

impl Command for Concentrate {
    fn run(&self, play: &mut Play) -> Step<String> {
        let Self { who, starts } = *self;
        if starts && !can_concentrate(&play.world, play.character(who)?) {
            return refuse(format!("{} is in no state to concentrate.", play.name(who)));
        }
        if !starts {
            end(play, who)?;
        } else if !is_concentrating(play.character(who)?) {
            statuses::lay(play, who, Status::new(StatusId::NONE, ON_ANYTHING))?;
        }
        let name = play.name(who);
        Ok(format!("{name} {} concentrating", if starts { "is" } else { "is no longer" }))
    }
}
