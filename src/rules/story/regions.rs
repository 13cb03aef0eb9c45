//! What a character gains from where they grew up.

use crate::campaign::story::{Origin, Region};
use crate::campaign::{Character, Profile};
use crate::engine::{Chapter, Command, Play, Rule, Step, refuse, row};
use crate::game::{Change, Condition, CreatureId, Effect, Scope, Skill, include};
use crate::passages;
use crate::rulebook::Preset::{Consequences, Everything};
use crate::rulebook::{Setting, switch};
use crate::text::keyed::{Keyed, same_word};
use serde::{Deserialize, Serialize};

static ON: Setting = switch("regions", "Regional benefits", &[Consequences, Everything]);

pub static RULE: Rule = Rule {
    id: "regions",
    name: "Home regions",
    chapter: Chapter::Story,
    tool: Some("party"),
    switch: Some(&ON),
    passages: passages! {
        text "A character's homeland leaves its mark. In Cormyr, adventurers who go armed must \
            also carry a charter.",
        ruling "Each character has one region. A proficiency that they already have is swapped for \
            another, and fear means being frightened.",
    },
    table: |_| {
        let rows = Region::ALL.iter().map(|&region| row(&[region.label(), benefits(region)]));
        [row(&["Region", "Benefits"])].into_iter().chain(rows).collect()
    },
    effects: |_, character| {
        let edges = [
            ("Cormyr, reading intentions", Scope::Skill(Skill::Insight)),
            ("Cormyr, against fear", Scope::Against(Condition::Frightened)),
        ];
        let edges = edges.into_iter().filter(|_| is_from_cormyr(character));
        edges.map(|(source, scope)| Effect::new(source, Change::Advantage(scope))).collect()
    },
    ..Rule::BASE
};

pub fn benefits(region: Region) -> &'static str {
    match region {
        Region::Cormyr => "Advantage on Insight to read intentions, and on saves against fear",
        Region::Dalelands => "Nature, and the Sylvan language",
        Region::Sembia => "Deception, and one language",
        Region::Vesperin => "One tool and one language",
    }
}

pub fn skill(region: Region) -> Option<Skill> {
    match region {
        Region::Dalelands => Some(Skill::Nature),
        Region::Sembia => Some(Skill::Deception),
        Region::Cormyr | Region::Vesperin => None,
    }
}

fn is_from_cormyr(character: &Character) -> bool {
    character.story.origin.as_ref().is_some_and(|origin| origin.region == Region::Cormyr)
}

/// Their sheet as it would be with no region.
pub fn unmarked(character: &Character) -> Profile {
    let mut profile = character.profile.clone();
    if let Some(origin) = &character.story.origin {
        profile.skills.retain(|&skill| Some(skill) != origin.skill);
        profile.expertise.retain(|&skill| Some(skill) != origin.skill);
        profile.tools.retain(|tool| *tool != origin.tool);
        profile.languages.retain(|language| *language != origin.language);
    }
    profile
}

#[derive(Serialize, Deserialize)]
pub struct SetOrigin {
    pub who: CreatureId,
    pub origin: Option<Origin>,
}

impl Command for SetOrigin {
    fn run(&self, play: &mut Play) -> Step<String> {
        let character = play.character_mut(self.who)?;
        let (mut profile, name) = (unmarked(character), character.name().to_string());
        if let Some(origin) = &self.origin {
            if origin.skill.is_some_and(|skill| !include(&mut profile.skills, skill, true)) {
                return refuse(format!("{name} already has that skill, so pick another."));
            }
            for (known, gained) in
                [(&mut profile.tools, &origin.tool), (&mut profile.languages, &origin.language)]
            {
                if known.iter().any(|it| same_word(it, gained)) {
                    return refuse(format!("{name} already knows {gained}, so pick another."));
                }
                known.extend((!gained.is_empty()).then(|| gained.clone()));
            }
        }
        (character.profile, character.story.origin) = (profile, self.origin.clone());
        Ok(format!(
            "{name} is from {}",
            self.origin.as_ref().map_or("nowhere special", |origin| origin.region.label())
        ))
    }
}
