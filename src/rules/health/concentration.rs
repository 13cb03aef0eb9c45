//! Keeping a spell going through damage, and being dazed by losing it.

use crate::engine::durations::{self, Until};
use crate::engine::{Chapter, Command, Event, Play, Rule, Step, conditions, refuse, ruling, text};
use crate::game::{Ability, Condition, Id, RestLength, Test};
use crate::rulebook::{Preset, Rulebook, Setting};

static LEAST_DC: Setting = Setting::figure("concentration.dc", "Lowest DC", 10).between(1, 30);
static DAZES: Setting =
    Setting::switch("dazed", "Lost concentration dazes", &[Preset::Broken, Preset::Everything]);

pub static RULE: Rule = Rule {
    id: "concentration",
    name: "Concentration",
    chapter: Chapter::Health,
    tool: Some("party"),
    topic: Some(&DAZES),
    settings: &[&LEAST_DC],
    passages: &[
        text(
            "Damage, even to temporary HP, calls for a Constitution save at half the damage or DC \
             {concentration.dc}, whichever is higher. Sleep or being incapacitated ends \
             concentration.",
        ),
        text("The DC stops at 30.").when(Rulebook::is_2024),
        text(
            "Failing a concentration save dazes the caster until their next turn ends. Nobody \
             concentrates while dazed.",
        )
        .when(|book| book.is_on(&DAZES)),
        ruling(
            "[Dazed was never defined. ]The dazed move or act but not both, with no bonus action \
             or reaction. Outside a fight it lasts one round. Dropping a spell by choice does not \
             daze.",
        )
        .essential()
        .when(|book| book.is_on(&DAZES)),
    ],
    binds_monsters: true,
    react,
    ..Rule::BASE
};

fn is_able(play: &Play, who: Id) -> Step<bool> {
    let character = play.character(who)?;
    Ok(conditions::can_act(&play.world, character)
        && !character.conditions.contains(&Condition::Dazed))
}

fn react(play: &mut Play, who: Id, event: Event) -> Step {
    if !play.character(who)?.health.concentrating {
        return Ok(());
    }
    if !is_able(play, who)? || event == Event::Rested(RestLength::Long) {
        return end(play, who);
    }
    let Event::Hurt(hit) = event else { return Ok(()) };
    let dc = (hit.damage.amount / 2).max(play.figure(&LEAST_DC));
    let dc = if play.book().is_2024() { dc.min(30) } else { dc };
    if !play.test(who, &Test::Save(Ability::Constitution), dc, "to keep concentrating")? {
        end(play, who)?;
        if play.book().is_on(&DAZES) {
            durations::impose(play, who, Condition::Dazed, Until::EndOfNextTurn(None))?;
        }
    }
    Ok(())
}

pub fn end(play: &mut Play, who: Id) -> Step {
    if std::mem::take(&mut play.health(who)?.concentrating) {
        play.tell(who, "loses concentration");
        play.emit(who, Event::LostConcentration);
    }
    Ok(())
}

pub struct Concentrate(pub Id, pub bool);

impl Command for Concentrate {
    fn run(&self, play: &mut Play) -> Step<String> {
        let Self(who, starts) = *self;
        if starts && !is_able(play, who)? {
            return refuse(format!("{} is in no state to concentrate.", play.name(who)));
        }
        play.health(who)?.concentrating = starts;
        if !starts {
            play.emit(who, Event::LostConcentration);
        }
        Ok(format!("{} {} concentrating", play.name(who), if starts { "is" } else { "stopped" }))
    }
}
