//! Writing or changing a spell, a feature, or a monster's trait or action.

use super::parts::{self, Within};
use super::provisos::{formula, optional_formula};
use super::{actions, multiattack, trigger};
use crate::app::kit::{Page, Sheet, run, sheets};
use crate::app::widgets::{Handler, quiet, subheading};
use houserules::campaign::Character;
use houserules::content::bestiary;
use houserules::game::language::{
    Activity, AttackKind, Counted, Does, Duration, Save, Spell, Takes, Targets, ToHit, Trigger,
};
use houserules::game::{Ability, Seconds, limits};
use houserules::rules::language::checking::Context;
use houserules::rules::own::editing::SaveSpell;
use houserules::text::keyed::Keyed;
use houserules::text::words;
use leptos::prelude::AnyView;

sheets! {
    pub spell(key: Option<String>) = "own-spell" => draw_spell;
}

fn step(page: &mut Page, old: &Trigger, is_spell: bool, body: &mut Vec<AnyView>) -> Trigger {
    let roll = page.among(
        "roll",
        "It calls for",
        &["No roll", "A save", "An attack"],
        usize::from(old.save.is_some()) + 2 * usize::from(old.attack.is_some()),
    );
    page.widen();
    let save = (roll == 1).then(|| {
        let old = old.save.clone().unwrap_or(Save {
            dc: if is_spell { "dc" } else { "12" }.into(),
            ability: Ability::Dexterity,
            ..Save::default()
        });
        Save {
            ability: page.choice("save", "Save", old.ability),
            dc: {
                let label = if is_spell { "DC, or dc for the caster's" } else { "DC" };
                formula(page, ("dc", label), &old.dc, Context::Activity)
            },
            halves: page.switch("halves", "A success still takes half", old.halves),
            ..old
        }
    });
    let attack = (roll == 2).then(|| {
        let old = old
            .attack
            .clone()
            .unwrap_or(ToHit { kind: AttackKind::RangedSpell, ..ToHit::default() });
        ToHit {
            kind: page.choice("kind", "Kind", old.kind),
            bonus: optional_formula(
                page,
                ("bonus", "To hit, if not the caster's"),
                &old.bonus,
                Context::Activity,
            ),
        }
    });
    body.push(page.fields("fields divided"));
    let mut actions = actions::fields(page, &old.actions, actions::Setting::Activity, body);
    for action in &mut actions {
        if let Does::Impose { repeats, .. } = &mut action.does {
            *repeats &= save.is_some();
        }
    }
    let mut then = old.then.clone();
    if let Some(save) = then.first_mut().and_then(|it| it.save.as_mut()) {
        save.ability = page.choice("then-save", "The save that follows", save.ability);
        save.dc = formula(page, ("then-dc", "Its DC"), &save.dc, Context::Activity);
        body.push(page.fields("fields divided"));
    }
    Trigger { save, attack, actions, then, ..old.clone() }
}

fn lasts(page: &mut Page, old: &[Duration]) -> Vec<Duration> {
    let first = old.first().cloned().unwrap_or_default();
    let minutes =
        page.optional_whole("minutes", "Lasts, in minutes", (1, limits::QUANTITY), first.minutes);
    let concentration = page.switch("concentration", "Concentration", first.concentration);
    match (minutes, concentration) {
        _ if (minutes, concentration) == (first.minutes, first.concentration) => old.into(),
        (None, false) => Vec::new(),
        _ => vec![Duration { minutes, concentration, only_if: Default::default() }],
    }
}

/// What it does for as long as they have it. It edits the first of its triggers.
fn standing(page: &mut Page, it: &mut Activity, body: &mut Vec<AnyView>) {
    let mut passive = it.passive.as_deref().cloned().unwrap_or_default();
    passive.modifiers = parts::modifiers(page, "standing-", &passive.modifiers, 0, Within::Rule);
    body.extend([subheading("Bonuses and penalties"), page.fields("fields")]);
    if it.takes == Takes::Trait {
        let first = passive.triggers.first().cloned();
        let goes_off = page.switch("goes-off", "It goes off by itself", first.is_some());
        let edited = goes_off.then(|| {
            let mut edited =
                trigger::cue_and_actions(page, &first.clone().unwrap_or_default(), body);
            let own = Counted::Uses(words::slug(if it.spends.is_empty() {
                &it.name
            } else {
                &it.spends
            }));
            edited.spends =
                edited.spends.filter(|old| *old != own).or((it.uses > 0).then_some(own));
            edited
        });
        passive.triggers.splice(..usize::from(first.is_some()), edited);
        body.push(page.fields("fields"));
    }
    let is_needed = !passive.modifiers.is_empty()
        || !passive.triggers.is_empty()
        || !passive.conditions.is_empty();
    it.passive = is_needed.then(|| passive.into());
}

pub fn fields(page: &mut Page, old: &Activity, of_a_monster: bool) -> (Activity, Vec<AnyView>) {
    let mut it = old.clone();
    let name = page.name("name", "Name", &old.name);
    it.text = page.text("text", "What it does", &old.text, limits::PASSAGE_LENGTH);
    let suits = |&it: &Takes| {
        of_a_monster
            || it == old.takes
            || ![Takes::Legendary, Takes::OnDeath, Takes::Lair].contains(&it)
    };
    let offered = Vec::from_iter(Takes::ALL.iter().copied().filter(suits));
    let options = Vec::from_iter(offered.iter().map(|it| (it.key().into(), it.label().into())));
    it.takes = offered[page.pick(
        "takes",
        "It takes",
        &options,
        offered.iter().position(|&it| it == old.takes).unwrap_or(0),
    )];
    match &mut it.spell {
        Some(spell) => {
            (it.level, spell.school) = (
                page.whole("level", "Level", (0, 9), old.level),
                page.choice("school", "School", spell.school),
            )
        }
        None => {
            let label = match old.counter().filter(|&it| it != old.name) {
                _ if of_a_monster => "Uses a day, or 0".into(),
                Some(pool) => format!("Uses of {pool}"),
                None => "Uses, or 0 for any".to_string(),
            };
            it.uses = page.whole("uses", &label, (0, limits::MODIFIER), old.uses);
            if of_a_monster {
                it.recharge = page.whole("recharge", "Recharges on, or 0", (0, 6), old.recharge);
            }
            it.short_rest = it.uses > 0
                && page.switch("short-rest", "A short rest refills them", old.short_rest);
        }
    }
    if it.takes == Takes::Legendary {
        let cost = page.whole(
            "cost",
            "Legendary actions that it costs",
            (1, 9),
            old.cost.plain().unwrap_or(1),
        );
        it.cost = if cost == 1 { Default::default() } else { cost.into() };
    }
    if old.partly {
        it.partly = page.switch("partly", "Some of it is left to you", true);
    }
    it.range = page.text("range", "Range", &old.range, limits::NAME_LENGTH);
    it.area = page.text("area", "Area", &old.area, limits::NAME_LENGTH);
    it.targets = match page.switch("self", "On its user alone", old.is_on_self()) {
        true => Targets::User,
        false => {
            let field = ("targets", "Most targets, or empty for any");
            let old = old.targets.most().cloned().unwrap_or_default();
            let most = optional_formula(page, field, &old, Context::Activity);
            if most.is_empty() { Targets::Any } else { Targets::AtMost(most) }
        }
    };
    it.lasts = lasts(page, &old.lasts);
    it.spell.iter_mut().filter(|_| it.lasts != old.lasts).for_each(|spell| {
        spell.duration = it
            .lasts
            .iter()
            .flat_map(|it| it.minutes)
            .map(|it| (Seconds::MINUTE * it).to_string())
            .collect()
    });
    let labels: Vec<&str> = old.options.iter().map(|it| &*it.subject).collect();
    let index =
        if labels.len() > 1 { page.among("option", "The effect to change", &labels, 0) } else { 0 };
    let mut body = vec![page.fields("fields")];
    if it.takes != Takes::Trait && old.makes.is_empty() && old.casts.is_empty() {
        let edited = step(
            page,
            &old.options.get(index).cloned().unwrap_or_default(),
            it.spell.is_some(),
            &mut body,
        );
        let is_needed = edited != Trigger::default();
        it.options.splice(index..old.options.len().min(index + 1), is_needed.then_some(edited));
        body.push(quiet(
            "Amounts may use slot, higher, tier and casting, as in (8+higher)d6 or 2d4+casting.",
        ));
    }
    it.rename(&name);
    if it.spell.is_none() {
        standing(page, &mut it, &mut body);
    }
    (it, body)
}

fn draw_spell(page: &mut Page, key: Option<String>) -> Option<Sheet> {
    let blank = Activity { level: 1, spell: Some(Spell::default()), ..Activity::default() };
    let old =
        key.as_ref().map_or(Some(blank), |key| Some(Activity::clone(page.world.spell(key)?)))?;
    let (edited, body) = fields(page, &old, false);
    Some(
        Sheet::new(if key.is_some() { &old.name } else { "Your own spell" }, body)
            .action("Save", run(SaveSpell { spell: edited })),
    )
}

/// `save` is given the monster with the change made. A position past the last adds one.
pub fn of_monster(
    page: &mut Page,
    monster: &Character,
    index: usize,
    save: &dyn Fn(Character) -> Handler,
) -> Option<Sheet> {
    let old = monster.profile.activities.get(index).cloned();
    let mut start = Activity::clone(&old.clone().unwrap_or_default());
    let routine = multiattack::fields(page, monster, &mut start);
    if start.name.is_empty() && !start.makes.is_empty() {
        start.name = "Multiattack".into();
    }
    let (edited, mut body) = fields(page, &start, true);
    body.insert(0, routine);
    let with = |new: Option<Activity>| {
        let mut monster = monster.clone();
        bestiary::replace_activity(&mut monster, index, new);
        save(monster)
    };
    let sheet = Sheet::new(old.as_ref().map_or("A trait or an action", |it| &it.name), body)
        .action("Save", with(Some(edited)));
    Some(if old.is_some() { sheet.other("Remove", with(None)) } else { sheet })
}
