//! Choosing the creature that an effect turns someone into or calls up.

use super::doing::Cause;
use crate::campaign::Character;
use crate::campaign::monster::eighths;
use crate::campaign::status::{Status, StatusKind};
use crate::engine::{Chapter, Decision, Play, Rule, Step, refuse, shapes};
use crate::game::language::{Beings, Ongoing};
use crate::game::{CreatureId, CreatureType, Effect, Feet, limits};
use crate::passages;
use crate::rules::combat::monsters::pattern;
use crate::text::keyed::Keyed;
use crate::text::ordering::OrderBy;

pub static RULE: Rule = Rule {
    id: "shapes",
    name: "Changing shape",
    chapter: Chapter::Magic,
    passages: passages! {
        text "Someone in another shape has its AC, speeds, attacks and physical scores, and their \
            gear does nothing. A druid keeps their mind, training and features. Polymorph leaves none \
            of those.",
        text "They have the shape's HP. At 0 they change back, and take the rest of the damage \
            themselves.".when(|book| book.is_2014()),
        text "They keep their own HP. Wild Shape adds the druid's level as temporary HP. Polymorph \
            adds the shape's HP, and ends once those are gone.".when(|book| book.is_2024()),
    },
    binds_monsters: true,
    effects: |_, creature| shapes_training(creature),
    ..Rule::BASE
};

/// What the shape's stat block adds to its saves and skills, past what their own training does.
fn shapes_training(creature: &Character) -> Vec<Effect> {
    use crate::game::{Scope, effect::BonusTarget::Rolls};
    let Some((shape, _)) = creature.shape() else { return Vec::new() };
    let mind = creature.mind();
    let effect = |it: &crate::campaign::character::Bonus| {
        let is_trained = match it.to {
            Rolls(Scope::Skill(skill)) => mind.skills.contains(&skill),
            Rolls(Scope::Save(ability)) => mind.saves.contains(&ability),
            _ => false,
        };
        let more = it.amount - if is_trained { mind.proficiency() } else { 0 };
        (more > 0).then(|| Effect::new(shape.name(), it.to.by(more)))
    };
    shape.profile.bonuses.iter().filter_map(effect).collect()
}

/// The strongest come first. The DM's own monsters are among them.
fn candidates(play: &Play, cause: &Cause, of: &Beings, who: CreatureId) -> Step<Vec<Character>> {
    let world = &play.world;
    let most = match of.most_eighths.is_empty() {
        true => i64::MAX,
        false => cause.dice_against(play, &of.most_eighths, who)?.range().0,
    };
    let barred = Vec::from_iter(of.without.iter().filter(|it| cause.holds(world, &it.1, who)));
    let fits = |name: &str, kind: CreatureType, challenge: &str, speeds: &[Feet; 5]| {
        let is_listed = of.named.iter().any(|it| it == name)
            || of.types.contains(&kind) && !name.starts_with("Swarm");
        is_listed
            && i64::from(eighths(challenge)) <= most
            && barred.iter().all(|it| speeds[it.0.index()] == Feet::ZERO)
    };
    let is_fit = |it: &&Character| {
        let monster = it.monster.as_deref();
        monster.is_some_and(|own| {
            fits(it.name(), own.creature_type, &own.challenge, &it.profile.speeds)
        })
    };
    let blocks = world.content.map_or(&[][..], |it| it.monsters(world.rulebook.edition())).iter();
    let standard = blocks.filter(|it| fits(&it.name, it.creature_type, &it.cr, &it.speeds));
    let mut all = Vec::from_iter(world.own_monsters.iter().filter(is_fit).map(pattern));
    all.extend(standard.map(|it| it.monster()));
    all.order_by(|it| it.monster.as_ref().map(|it| -eighths(&it.challenge)));
    Ok(all)
}

fn choose(play: &mut Play, cause: &Cause, of: &Beings, who: CreatureId) -> Step<Character> {
    let mut all = candidates(play, cause, of, who)?;
    let label = |it: &Character| {
        let challenge = it.monster.as_ref().map_or("", |it| &it.challenge);
        format!("{}: CR {challenge}, AC {}, {} HP", it.name(), it.profile.armor_class, it.hp)
    };
    let advice =
        play.advice(Decision::Being { who: cause.source, bearer: who, options: all.len() });
    let index = match (all.len(), advice) {
        (0, _) => {
            return refuse(format!(
                "{}: no creature fits, or the monsters have not loaded.",
                cause.name
            ));
        }
        (1, _) => 0,
        (_, Some(advice)) => advice,
        _ => {
            let labels: Vec<String> = all.iter().map(label).collect();
            let question = format!("{}, for {}: which creature?", cause.name, play.name(who));
            play.choose_for(
                cause.source,
                &question,
                &Vec::from_iter(labels.iter().map(String::as_str)),
            )?
        }
    };
    Ok(all.swap_remove(index))
}

/// Gives a status that is about to be laid on its creatures, if its effect has any.
pub(super) fn fill(play: &mut Play, cause: &Cause, who: CreatureId, status: &mut Status) -> Step {
    let Some(effect) = status.effect() else { return Ok(()) };
    let (of, count) = match (&effect.shape, &effect.summons) {
        (Some(shape), _) => (&shape.of, 1),
        (_, Some(it)) if it.count.is_empty() => (&it.of, 1),
        (_, Some(it)) => (&it.of, cause.roll(play, &it.count, "how many")?),
        _ => return Ok(()),
    };
    let creature = choose(play, cause, of, who)?;
    if effect.shape.is_some() {
        shapes::end_any(play, who)?;
    }
    let name = format!("{} ({})", effect.name, creature.name());
    let name = name.chars().take(limits::NAME_LENGTH);
    status.kind = StatusKind::Written(Ongoing { name: name.collect(), ..effect.clone() }.into());
    status.creatures = vec![creature; count.clamp(1, limits::MONSTERS as i32) as usize];
    Ok(())
}
