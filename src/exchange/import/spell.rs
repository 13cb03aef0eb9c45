//! A spell from another tool's fields. Its text goes through the same reader as a monster's action.

use super::stat_block::effects::{self, Effects};
use super::stat_block::scan::{before, clipped, named, number_before};
use super::stat_block::sentence::Sentence;
use super::stat_block::{effect_of, is_valid};
use crate::game::language::{
    Activity, AttackKind, Does, Duration, School, Spell, Takes, ToHit, Trigger,
};
use crate::game::{ClassKind, Condition, bounds, limits};
use crate::text::keyed::Keyed;
use crate::text::words::slug;

pub struct SpellParts {
    pub name: String,
    pub level: i32,
    pub school: String,
    pub time: String,
    pub range: String,
    pub components: String,
    /// With "concentration", if it takes that.
    pub duration: String,
    pub is_ritual: bool,
    pub classes: String,
    pub text: String,
}

/// How its damage or healing grows: by so many dice for each higher slot, or with the caster's level.
enum Growth {
    BySlot(String),
    ByTier(String),
}

/// Takes the sentences that say so, and their headings.
fn take_growth(sentences: &mut Vec<Sentence>) -> Option<Growth> {
    sentences.retain(|it| {
        !it.has_any(&[
            "^at higher levels",
            "^using a higher level spell slot",
            "^cantrip upgrade",
            "^source :",
        ]) || it.has_dice()
    });
    let at = sentences.iter().position(|it| it.has("damage|healing increases by @"))?;
    let mut words = sentences[at].clone();
    let dice = words.take("increases by @")?.remove(0);
    let growth = match () {
        _ if words.has("for each ?spell slot level above") => Growth::BySlot(dice),
        _ if words.has("when you reach ?level|levels 5|5th") => Growth::ByTier(dice),
        _ => return None,
    };
    sentences.remove(at);
    Some(growth)
}

/// Says whether there was just one amount that it could be about.
fn grow(step: &mut Trigger, growth: &Growth) -> bool {
    let mut amounts = step.actions.iter_mut().filter_map(|it| match &mut it.does {
        Does::Damage { amount, .. } | Does::Heal { amount } => Some(amount),
        _ => None,
    });
    let (Some(amount), None) = (amounts.next(), amounts.next()) else { return false };
    let (dice, times) = match growth {
        Growth::BySlot(dice) => (dice, "higher"),
        Growth::ByTier(dice) => (dice, "(tier-1)"),
    };
    let Some((more, sides)) = dice.split_once('d') else { return false };
    let times = if more == "1" { times.into() } else { format!("{more}*{times}") };
    let grown = match amount.text().split_once('d').filter(|it| before(it.1, "+") == sides) {
        Some((count, rest)) => format!("({count}+{times})d{rest}"),
        None => format!("{}+({times})d{sides}", amount.text()),
    };
    *amount = grown.as_str().into();
    true
}

fn healing(sentences: &mut [Sentence]) -> Option<Trigger> {
    let words = sentences
        .iter_mut()
        .take(2)
        .find(|it| it.has("regain|regains") && !it.has("if|when|whenever|each|start"))?;
    let dice = words
        .take_any(&["regain|regains ?a ?number ?of hp equal to @", "regain|regains @ hp"])?
        .remove(0);
    let casting =
        words.take("+|plus your spellcasting ?ability modifier").map_or("", |_| "+casting");
    Some(Trigger::of(vec![
        Does::Heal { amount: format!("{dice}{casting}").as_str().into() }.into(),
    ]))
}

/// With whether any of the text is left to the DM.
fn step(mut sentences: Vec<Sentence>, name: &str) -> Option<(Trigger, bool)> {
    const ATTACK: &str = "make a|one =melee|ranged spell attack";
    sentences
        .iter_mut()
        .for_each(|it| _ = it.drop_all(&["for the ?spell's duration", "until the spell ends"]));
    if let Some(at) = sentences.iter().position(|it| it.has(ATTACK)) {
        let is_ranged = sentences[at].take(ATTACK)?[0] == "ranged";
        let is_repeated = sentences[..=at]
            .iter()
            .any(|it| it.has("each|if|when|whenever|action") || it.has_dice());
        let effects = Effects::after_a_hit(sentences.split_off(at + 1), Some("dc".into()));
        let (partly, mut then) = (effects.partly || is_repeated, effects.into_steps(name));
        let actions = then
            .extract_if(.., |it| it.save.is_none() && it.asks.is_empty())
            .flat_map(|it| it.actions)
            .collect();
        let kind = if is_ranged { AttackKind::RangedSpell } else { AttackKind::MeleeSpell };
        return Some((
            Trigger {
                attack: Some(ToHit { kind, ..ToHit::default() }),
                actions,
                then,
                ..Trigger::default()
            },
            partly,
        ));
    }
    if let Some(step) = healing(&mut sentences) {
        return Some((step, sentences.iter().any(Sentence::has_a_rule)));
    }
    let effects = Effects::of_an_action(sentences, Some("dc".into()));
    let partly = effects.partly;
    Some((effects.into_steps(name).into_iter().next()?, partly))
}

impl SpellParts {
    /// With nothing that runs.
    fn bare(&self) -> Activity {
        let [time, duration] = [&self.time, &self.duration].map(|it| it.to_lowercase());
        let units = [("minute", 1), ("hour", 60), ("day", 1440), ("round", 0)];
        let minutes = units.iter().find_map(|it| {
            Some((number_before(&duration, it.0)? * it.1).clamp(1, limits::QUANTITY))
        });
        let concentration = duration.contains("concentration");
        let span = duration.replace("concentration", "").replace("up to", "");
        let range = before(&self.range, "(").trim().to_lowercase().replace("feet", "ft");
        Activity {
            key: bounds::short(&slug(&self.name)),
            name: bounds::short(&self.name),
            text: clipped(&self.text, limits::PASSAGE_LENGTH),
            takes: match () {
                _ if time.contains("bonus") => Takes::BonusAction,
                _ if time.contains("reaction") => Takes::Reaction,
                _ => Takes::Action,
            },
            level: self.level,
            spell: Some(Spell {
                school: named::<School>(&self.school.to_lowercase())
                    .first()
                    .copied()
                    .unwrap_or_default(),
                classes: named::<ClassKind>(&self.classes)
                    .iter()
                    .map(|it| it.key().into())
                    .collect(),
                time: if time.contains("action") || time.contains("bonus") {
                    String::new()
                } else {
                    bounds::short(time.trim())
                },
                components: before(&self.components, "(")
                    .chars()
                    .filter(|it| "VSM".contains(*it))
                    .take(3)
                    .collect(),
                ritual: self.is_ritual,
                duration: if span.contains("inst") {
                    "instantaneous".into()
                } else {
                    bounds::short(span.trim_matches([' ', ',']))
                },
            }),
            range: bounds::short(&range),
            lasts: Vec::from_iter(
                (concentration || minutes.is_some() && !duration.contains("1 round"))
                    .then(|| Duration { minutes, concentration, ..Duration::default() }),
            ),
            partly: true,
            ..Activity::default()
        }
    }

    pub fn read(&self) -> Result<Activity, String> {
        let bare = self.bare();
        crate::game::language::validity::activity(&bare)?;
        let mut sentences = Sentence::all(&bare.text, "");
        let (growth, area, is_for_one) = (
            take_growth(&mut sentences),
            effects::area_and_range(&sentences).0,
            effects::is_for_one(&sentences),
        );
        let Some((mut step, partly)) = step(sentences, &bare.name) else { return Ok(bare) };
        let is_grown = growth.is_none_or(|it| grow(&mut step, &it));
        // What it imposes then ends with the spell.
        let lasting = step
            .actions
            .iter_mut()
            .filter(|it| !bare.lasts.is_empty() && it.conditions() != [Condition::Prone]);
        lasting.for_each(|it| _ = effect_of(it));
        let targets = if area.is_empty() && (is_for_one || step.attack.is_some()) && !partly {
            "1"
        } else {
            ""
        }
        .into();
        let it = Activity {
            options: vec![step],
            partly: partly || !is_grown,
            area,
            targets,
            ..bare.clone()
        };
        Ok(if is_valid(&it) { it.completed() } else { bare })
    }
}
