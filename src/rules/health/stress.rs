//! Stress: a score that weighs on every roll until calm or magic lifts it.

use crate::campaign::Character;
use crate::engine::{Chapter, Command, Event, Play, Rule, Severity, Step, Tally, Tone, World};
use crate::game::{ActivityId, Change, CreatureId, Effect, Scope, limits};
use crate::rulebook::Preset::{self, Consequences, Everything};
use crate::rulebook::{Setting, alternative, switch};
use crate::text::keyed::Keyed;
use crate::{keyed, passages};
use serde::{Deserialize, Serialize};

pub static ON: Setting = switch("stress", "Stress", &[Consequences, Everything]);
static SLEEPLESS: Setting =
    switch("stress.sleepless", "A day without a long rest adds Stress", Preset::ALL);
static SPARES: Setting = alternative("stress.spares", "Stress spares initiative and death saves");

pub const STRESS: Tally = {
    let mut tally = Tally::new("stress", "Stress");
    (tally.most, tally.badge) = (limits::MODIFIER, Some(Tone::Fair));
    tally
};

pub static RULE: Rule = Rule {
    id: "stress",
    name: "Stress",
    chapter: Chapter::Health,
    tool: Some("party"),
    switch: Some(&ON),
    settings: &[&SLEEPLESS],
    passages: passages! {
        text "The DM may add 1 Stress for a harrowing moment: a loved one's death, a fear come \
            true, a shattered belief, a monstrous transformation. Stress comes off every check, \
            save and attack.",
        text "Each 24 hours without a long rest adds 1 Stress.".when(|book| book.is_on(&SLEEPLESS)),
        text "A long rest after a wholly calm day removes 1, and so does Lesser Restoration. \
            Greater Restoration removes it all, and Calm Emotions suspends it for a minute.",
        ruling "It reaches initiative and death saves, which are a check and a save, but not \
            damage or DCs.".unless(&SPARES),
    },
    effects,
    react: |play, who, event| match event {
        Event::Sleepless if play.book().is_on(&SLEEPLESS) => {
            change(play, who, 1, "a day without rest")
        }
        Event::SleptCalmly => change(play, who, -1, "a calm day"),
        Event::Enchanted(spell) => {
            let mut eases = Stressor::ALL[Stressor::LesserRestoration.index()..].iter();
            eases
                .find(|it| ActivityId::of(it.key()) == spell)
                .map_or(Ok(()), |&it| Stress { who, stressor: it }.run(play).map(drop))
        }
        _ => Ok(()),
    },

    tallies: |_| vec![STRESS],
    ..Rule::BASE
};

const CALM: &str = "calm-emotions";

fn effects(world: &World, character: &Character) -> Vec<Effect> {
    let is_calmed = character.is_under(CALM);
    let stress = STRESS.of(character);
    let mut changes = vec![Change::Bonus(Scope::Everything, -stress)];
    if world.rulebook.is_on(&SPARES) {
        changes.extend(
            [Scope::Initiative, Scope::DeathSaves].map(|scope| Change::Bonus(scope, stress)),
        );
    }
    if stress > 0 && !is_calmed { Effect::each("Stress", &changes) } else { Vec::new() }
}

pub fn change(play: &mut Play, who: CreatureId, by: i32, cause: &str) -> Step {
    let (before, stress) = STRESS.add(play, who, by)?;
    if stress != before {
        let severity = if by > 0 { Severity::Harm } else { Severity::Plain };
        play.note_level(who, severity, STRESS.measure(), (before, stress), cause);
    }
    Ok(())
}

keyed! {
    pub enum Stressor {
        Drama = "drama" "A dramatic moment",
        Grief = "grief" "A loved one's death",
        Fear = "fear" "A fear made real",
        Revelation = "revelation" "Reality shattered",
        Horror = "horror" "A horrid transformation",
        LesserRestoration = "lesser-restoration" "Lesser Restoration",
        GreaterRestoration = "greater-restoration" "Greater Restoration",
        CalmEmotions = "calm-emotions" "Calm Emotions",
    }
}

#[derive(Serialize, Deserialize)]
pub struct Stress {
    pub who: CreatureId,
    pub stressor: Stressor,
}

impl Command for Stress {
    fn run(&self, play: &mut Play) -> Step<String> {
        let Self { who, stressor } = *self;
        play.living(who)?;
        let by = match stressor {
            Stressor::LesserRestoration => -1,
            Stressor::GreaterRestoration => -limits::MODIFIER,
            Stressor::CalmEmotions => {
                crate::rules::language::using::Use::built_in(play, CALM, who, &[who])?;
                0
            }
            _ => 1,
        };
        change(play, who, by, stressor.label())?;
        Ok(format!("{}: {}", play.name(who), stressor.label()))
    }
}
