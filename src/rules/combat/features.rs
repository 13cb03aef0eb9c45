//! Bloodied traits and death throes.

use super::area::Area;
use crate::campaign::fight::Prompt;
use crate::campaign::monster::{Cue, Feature, Monster};
use crate::campaign::{Campaign, Character};
use crate::engine::hit_points::is_bloodied;
use crate::engine::{Chapter, Command, Event, Play, Rule, Step, Table, Tone, World, row, take};
use crate::game::bounds::short;
use crate::game::{Ability, CreatureId, PromptId};
use crate::passages;
use crate::rulebook::Preset::{Consequences, Everything};
use crate::rulebook::{Rulebook, Setting, switch};
use crate::rules::health::wounds::BLOODIED_RULE;
use crate::text::keyed::Keyed;
use serde::{Deserialize, Serialize};

pub static BLOODIED_TRAITS: Rule = Rule {
    id: "bloodied-traits",
    name: "Bloodied traits",
    chapter: Chapter::Combat,
    tool: Some("encounter"),
    active: |book| BLOODIED_RULE.is_on(book),
    passages: passages! {
        text "Some monsters change when wounded. One kind of trait lasts for as long as the \
            monster is bloodied. Another goes off the first time only, however often it is healed. \
            A third, common in lycanthropes, bites harder into bloodied prey.",
        ruling "Any monster can be given one of those below.",
    },
    table: |_| table(false),
    badges: |world, it| {
        lasting(world, it, None).iter().map(|it| (Tone::Fair, it.name.clone())).collect()
    },
    binds_monsters: true,
    react: |play, who, event| {
        let is_wounded =
            matches!(event, Event::Hurt(_)) && is_bloodied(&play.world, play.character(who)?);
        let monster = play.character_mut(who)?.monster.as_mut().filter(|_| is_wounded);
        if monster.is_some_and(|monster| !std::mem::replace(&mut monster.was_bloodied, true)) {
            set_off(play, who, Cue::FirstBloodied)?;
        }
        Ok(())
    },
    ..Rule::BASE
};

static THROES: Setting = switch("death-throes", "Death throes", &[Consequences, Everything]);

pub static DEATH_THROES: Rule = Rule {
    id: "death-throes",
    name: "Death throes",
    chapter: Chapter::Combat,
    tool: Some("encounter"),
    switch: Some(&THROES),
    passages: passages! {
        text "Some monsters lash out once more as they die. The DM may suppress this when the \
            death leaves no room for it, as with a long fall or disintegration.",
        ruling "Any monster can be given one of those below.",
    },
    table: |_| table(true),
    binds_monsters: true,
    react: |play, who, event| {
        if event == Event::Revived {
            drop_death_throes(&mut play.world, who);
        }
        if event == Event::Died { set_off(play, who, Cue::Death) } else { Ok(()) }
    },
    ..Rule::BASE
};

pub fn rule(cue: Cue) -> &'static Rule {
    if cue == Cue::Death { &DEATH_THROES } else { &BLOODIED_TRAITS }
}

pub fn is_in_play(book: &Rulebook, cue: Cue) -> bool {
    rule(cue).is_on(book)
}

type Sample = (Cue, &'static str, &'static str, &'static str, Option<(Ability, i32)>);

#[rustfmt::skip]
const SAMPLES: [Sample; 10] = [
    (Cue::WhileBloodied, "Cornered", "With nowhere left to run, it stops guarding itself.", "", None),
    (Cue::WhileBloodied, "Boiling blood", "Its wounds steam, and its blows scald.", "1d4 fire", None),
    (Cue::AgainstBloodied, "Scent of blood", "It goes for whoever is already bleeding.", "1d6", None),
    (Cue::FirstBloodied, "Shed plates", "Shards of its hide fly at everyone within 10 feet.", "2d6 piercing", Some((Ability::Dexterity, 12))),
    (Cue::FirstBloodied, "Wounded bellow", "Everyone within 15 feet is battered by the noise.", "2d4 thunder", Some((Ability::Constitution, 12))),
    (Cue::FirstBloodied, "Call the pack", "It cries out, and help arrives next round.", "", None),
    (Cue::Death, "Toppling bulk", "It falls across everyone within 5 feet.", "2d8 bludgeoning", Some((Ability::Dexterity, 13))),
    (Cue::Death, "Spore cloud", "The body splits, and spores fill the air for 10 feet.", "2d6 poison", Some((Ability::Constitution, 12))),
    (Cue::Death, "Parting curse", "Its killer hears its last words for days.", "2d6 psychic", Some((Ability::Wisdom, 13))),
    (Cue::Death, "Last swing", "It makes one attack as it falls.", "", None),
];

pub fn samples() -> Vec<Feature> {
    let feature = |&(cue, name, text, damage, save): &Sample| Feature {
        name: name.into(),
        cue,
        text: text.into(),
        advantage: !cue.is_sudden() && damage.is_empty(),
        damage: damage.into(),
        save: save.map_or(Ability::Dexterity, |(ability, _)| ability),
        dc: save.map(|(_, dc)| dc),
        suppressed: false,
    };
    SAMPLES.iter().map(feature).collect()
}

/// What a standard monster starts with.
pub fn inborn(monster: &Monster) -> Vec<Feature> {
    let mut features = samples();
    features
        .retain(|sample| sample.cue == Cue::AgainstBloodied && monster.kind.starts_with("Were"));
    features
}

/// Its text, and then its numbers.
pub fn describe(feature: &Feature) -> String {
    let Feature { text, damage, save, .. } = feature;
    let mut parts = vec![text.clone()];
    if feature.advantage && !feature.cue.is_sudden() {
        parts.push("Advantage on attacks.".into());
    }
    parts.push(match (feature.cue.is_sudden(), feature.dc) {
        _ if damage.is_empty() => String::new(),
        (false, _) => format!("Hits deal an extra {damage}."),
        (true, None) => format!("{damage} damage."),
        (true, Some(dc)) => format!("{damage} damage, halved by a DC {dc} {} save.", save.label()),
    });
    parts.join(" ").trim().into()
}

fn table(of_deaths: bool) -> Table {
    let mut table = vec![row(&["Name", "When", "Effect"])];
    for sample in samples().iter().filter(|sample| (sample.cue == Cue::Death) == of_deaths) {
        table.push(row(&[&sample.name, sample.cue.label(), &describe(sample)]));
    }
    table
}

fn with_cue<'a>(book: &Rulebook, creature: &'a Character, cue: Cue) -> Vec<&'a Feature> {
    let all = creature.monster.iter().flat_map(|monster| &monster.features);
    all.filter(|it| it.cue == cue && !it.suppressed && is_in_play(book, cue)).collect()
}

/// The features that hold just now, with those that count only against `target`.
pub fn lasting<'a>(
    world: &World,
    creature: &'a Character,
    target: Option<&Character>,
) -> Vec<&'a Feature> {
    let mut lasting = Vec::new();
    for (cue, wounded) in [(Cue::WhileBloodied, Some(creature)), (Cue::AgainstBloodied, target)] {
        let features = with_cue(&world.rulebook, creature, cue);
        if !features.is_empty() && wounded.is_some_and(|wounded| is_bloodied(world, wounded)) {
            lasting.extend(features);
        }
    }
    lasting
}

fn set_off(play: &mut Play, who: CreatureId, cue: Cue) -> Step {
    let features = with_cue(play.book(), play.character(who)?, cue);
    for feature in features.into_iter().cloned().collect::<Vec<_>>() {
        play.whisper(format!("{}: {} is set off.", play.name(who), feature.name));
        let id = play.new_id();
        play.fight()?.prompts.push(Prompt { id, owner: who, feature });
    }
    Ok(())
}

/// "Magmin: Death Burst". That of a monster that has been cleared away already has its name.
pub fn prompt_title(world: &World, Prompt { owner, feature, .. }: &Prompt) -> String {
    let owner = world.character(*owner).map(|monster| format!("{}: ", monster.name()));
    owner.unwrap_or_default() + &feature.name
}

/// For a monster that is about to be cleared away. Its death throes still wait for the DM.
pub fn leave_prompts(campaign: &mut World, who: CreatureId) {
    let mut prompts =
        campaign.fight.iter().flat_map(|fight| fight.prompts.clone()).collect::<Vec<_>>();
    prompts.retain(|it| it.owner != who || it.feature.cue == Cue::Death);
    for prompt in prompts.iter_mut().filter(|it| it.owner == who) {
        prompt.feature.name = short(&prompt_title(campaign, prompt));
    }
    if let Some(fight) = &mut campaign.fight {
        fight.prompts = prompts;
    }
}

pub fn drop_death_throes(campaign: &mut Campaign, who: CreatureId) {
    if let Some(fight) = &mut campaign.fight {
        fight.prompts.retain(|it| it.owner != who || it.feature.cue != Cue::Death);
    }
}

#[derive(Serialize, Deserialize)]
pub enum Verdict {
    Suppress,
    Narrate,
    Strike(Area),
}

/// Settles a prompt.
#[derive(Serialize, Deserialize)]
pub struct Resolve {
    pub prompt: PromptId,
    pub verdict: Verdict,
}

impl Command for Resolve {
    fn run(&self, play: &mut Play) -> Step<String> {
        let prompt = take(&mut play.fight()?.prompts, self.prompt)?;
        let name = prompt_title(&play.world, &prompt);
        match &self.verdict {
            Verdict::Suppress => return Ok("Suppressed a monster's trait".into()),
            Verdict::Narrate => {}
            Verdict::Strike(area) => drop(area.strike(play, &prompt.feature.name)?),
        }
        Ok(name)
    }
}
