//! Traits and reactions that are known by their names or their wording, and take their numbers from the text.

use super::effects::Effects;
use super::entries::is_valid;
use super::scan::{has_any, named, number, words};
use super::sentence::Sentence;
use crate::campaign::weapon::Attack;
use crate::content::bestiary::{StatBlock, common_trait};
use crate::game::DamageType;
use crate::game::language::{Activity, Does, Imposed, Modifier, ModifierKind, Ongoing, Targets};
use crate::game::language::{Takes, Trigger, TurnEdge, When};
use crate::text::keyed::Keyed;

fn step(when: When, only_if: &str, does: Does) -> Trigger {
    Trigger { when, only_if: only_if.into(), ..Trigger::of(vec![does.into()]) }
}

fn lay_on(effect: Ongoing, until: TurnEdge) -> Does {
    let what = Imposed::Effect(effect.into());
    Does::Impose { what, rounds: Default::default(), until: Some(until), repeats: false }
}

fn regeneration(text: &str, it: &mut Activity) -> Option<()> {
    let heal = Does::Heal {
        amount: words(text).find_map(number).filter(|_| !Sentence::of(text, "").has_dice())?.into(),
    };
    let lingers = text.contains("dies only");
    let alive = if lingers { "" } else { " and {hp} > 0" };
    let mut passive = Ongoing::default();
    if lingers {
        passive.modifiers.push(Modifier { kind: ModifierKind::Lingers, ..Modifier::default() });
        passive.triggers.push(step(
            When::TurnStarts,
            "{hp} < 1 and {under.regeneration-stopped}",
            Does::Die,
        ));
    }
    let only_if = format!("not {{under.regeneration-stopped}} and {{is.hurt}}{alive}");
    passive.triggers.push(step(When::TurnStarts, &only_if, heal));
    let types = named::<DamageType>(text).into_iter().filter(|it| *it != DamageType::Untyped);
    let stoppers: Vec<String> = types.map(|it| format!("{{damage.{}}}", it.key())).collect();
    if !stoppers.is_empty() {
        let (key, name) = ("regeneration-stopped".into(), "Regeneration stopped".into());
        let stop = lay_on(Ongoing { key, name, ..Ongoing::default() }, TurnEdge::End);
        passive.triggers.push(step(When::Hurt, &stoppers.join(" or "), stop));
    }
    it.partly = has_any(text, &["sunlight", "water", "silver", "while"]);
    it.passive = Some(passive.into());
    Some(())
}

fn parry(text: &str, it: &mut Activity) -> Option<()> {
    let amount = words(text).find_map(number).filter(|_| words(text).any(|it| it == "ac"))?.into();
    let effect = Ongoing {
        modifiers: vec![Modifier { kind: ModifierKind::ArmorClass, amount, ..Modifier::default() }],
        triggers: vec![step(When::IsAttacked, "", Does::Cure { what: None })],
        ..Ongoing::default()
    };
    it.options.push(step(When::Button, "", lay_on(effect, TurnEdge::Start)));
    (it.takes, it.targets) = (Takes::WhenHit, Targets::User);
    it.only_if = if text.contains("melee") { "{melee}" } else { "" }.into();
    Some(())
}

/// What follows a hit at the end of a run goes to that attack, which asks about the run.
fn charge(sentences: &[Sentence], it: &mut Activity, attacks: &mut [Attack]) -> Option<()> {
    let mut sentences = sentences.to_vec();
    let mut run = sentences.first_mut()?.clause();
    let feet = run.take("^if * moves|runs|flies|swims|dives at least # ft")?;
    let is_named = |attack: &&mut Attack| {
        let name = attack.name.to_lowercase();
        let is_in = |word: &str| {
            run.words.iter().any(|it| it.trim_end_matches('s') == word.trim_end_matches('s'))
        };
        words(&name).all(is_in)
    };
    let attack = attacks.iter_mut().find(is_named).filter(|_| run.has("hits"))?;
    let effects = Effects::after_a_hit(sentences, None);
    let partly = effects.partly;
    let mut steps = Some(effects.into_steps(&it.name)).filter(|it| !it.is_empty())?;
    let plain = steps.extract_if(..1, |it| it.save.is_none() && it.asks.is_empty()).next();
    let step = Trigger {
        asks: format!("Did it charge {} ft?", feet[0]),
        then: steps,
        ..plain.unwrap_or_default()
    };
    let step = Some(step)
        .filter(|step| is_valid(&Activity { options: vec![step.clone()], ..it.clone() }))?;
    attack.riders.push(step);
    it.partly = partly;
    Some(())
}

/// Says whether it is one of them.
pub fn read(text: &str, sentences: &[Sentence], it: &mut Activity, block: &mut StatBlock) -> bool {
    let text = &text.to_lowercase();
    match (it.takes, it.name.to_ascii_lowercase().as_str()) {
        (Takes::Trait, "regeneration") => regeneration(text, it).is_some(),
        (Takes::Reaction, "parry") => parry(text, it).is_some(),
        (Takes::Trait, name) if !name.contains("spellcasting") => match common_trait(name) {
            Some(common) => {
                it.passive = common.passive.filter(|_| !it.text.is_empty());
                true
            }
            None => charge(sentences, it, &mut block.attacks).is_some(),
        },
        _ => false,
    }
}
