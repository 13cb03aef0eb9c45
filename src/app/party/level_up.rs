//! Gaining a level, with the choices that it brings.

use super::choices::{Asking, fields};
use crate::app::kit::{Page, Sheet, content, run, sheets};
use crate::app::widgets::{block, bullets, nothing, quiet, styled, subheading, unless};
use houserules::campaign::Profile;
use houserules::content::choices::{self, BACKGROUND, Choice, FEAT, IMPROVEMENT, SPECIES};
use houserules::content::features::{self, at_level};
use houserules::content::{File, shared};
use houserules::game::{Ability, CreatureId, Skill, include};
use houserules::rules::party::advancement::{LevelUp, next_level_xp};
use houserules::rules::party::ready::{CAP, spell_counts};
use houserules::text::keyed::Keyed;
use houserules::text::words;
use leptos::prelude::AnyView;

sheets! {
    pub sheet(who: CreatureId) = "level-up" => draw;
}

fn class_field(page: &mut Page, before: &Profile) -> String {
    let mut options =
        Vec::from_iter(before.classes.iter().map(|it| (it.name.clone(), it.name.clone())));
    options.push(("+".into(), "A new class".into()));
    match before.classes.get(page.pick("class", "The level goes to", &options, 0)) {
        Some(class) => class.name.clone(),
        None => {
            let typed = page.name("name", "Class", "");
            page.class_meant("name", typed, "")
        }
    }
}

/// Those of the new level, and any of a class that were left open.
fn picks(page: &mut Page, before: &Profile, level: &mut LevelUp) {
    let edition = page.world.rulebook.edition();
    let feats_before = choices::open(before, edition).pop().map_or(0, |it| it.count);
    let count = |it: &Choice| match it.among.as_str() {
        SPECIES | BACKGROUND => 0,
        FEAT => (it.count - feats_before) as usize,
        among => (it.count as usize).saturating_sub(choices::picked(before, among).len()),
    };
    let usual = |_: &Profile, among: &str, _| (among == FEAT).then(|| IMPROVEMENT.to_string());
    let mut after = level.sheet(before, edition).0;
    fields(page, &mut after, &Asking { count: &count, usual: &usual, is_optional: true });
    level.picks = after.picks.split_off(before.picks.len());
}

fn scores(page: &mut Page, before: &Profile, level: &mut LevelUp) {
    let edition = page.world.rulebook.edition();
    let mut after = level.sheet(before, edition).0;
    let points: i32 =
        features::gained(before, &after, edition).iter().map(|it| it.gives.points).sum();
    // A feat from another book may raise a score, or may not.
    let may_raise = level
        .picks
        .iter()
        .any(|it| it.among == FEAT && shared().option(edition, &it.key).is_none());
    for point in 0..points + i32::from(may_raise) {
        let open = Ability::ALL.iter().rev().copied().filter(|it| after.scores[it.index()] < CAP);
        let best = open.max_by_key(|it| after.scores[it.index()]).filter(|_| point < points);
        let label = ["One point to", "Another to"][usize::from(point > 0)];
        let raised = page.optional_choice(&format!("point-{point}"), label, "No score", best);
        raised.inspect(|it| after.scores[it.index()] += 1);
        level.raised.extend(raised);
    }
}

fn skills(page: &mut Page, before: &Profile, level: &mut LevelUp) {
    let edition = page.world.rulebook.edition();
    let mut among = |key, what, due: i32, offered: Vec<Skill>| {
        let options = Vec::from_iter(
            offered.iter().filter(|_| due > 0).map(|it| (it.key().into(), it.label().into())),
        );
        let chosen = page.several(key, &format!("{what}: pick {due}"), &options, &|_| false);
        Vec::from_iter(chosen.into_iter().map(|at| offered[at]))
    };
    let after = level.sheet(before, edition).0;
    let due = features::gained(before, &after, edition).iter().map(|it| it.gives.more_skills).sum();
    level.skills = among(
        "skills",
        "New skills",
        due,
        Skill::ALL.iter().copied().filter(|it| !after.skills.contains(it)).collect(),
    );

    let expert = |profile: &Profile| -> i32 {
        features::held(profile, edition)
            .iter()
            .filter_map(|(it, level)| at_level(&it.gives.expertise, *level))
            .sum()
    };
    let trained = after
        .skills
        .iter()
        .chain(&level.skills)
        .copied()
        .filter(|it| !after.expertise.contains(it));
    level.expertise =
        among("expertise", "Expertise", expert(&after) - expert(before), trained.collect());
}

fn gains(page: &Page, before: &Profile, level: &LevelUp) -> AnyView {
    let edition = page.world.rulebook.edition();
    let ((after, index), mut lines) = (level.sheet(before, edition), Vec::new());
    let is_told = |it: &&features::Feature| it.asks.is_none() && it.among.is_empty();
    for feature in features::gained(before, &after, edition).into_iter().filter(is_told) {
        include(&mut lines, format!("{}. {}", feature.activity.name, feature.activity.text), true);
    }
    let counts = spell_counts(&after, &after.classes[index], edition);
    if counts != before.classes.get(index).map_or((0, 0), |it| spell_counts(before, it, edition)) {
        let [cantrips, spells] =
            [words::count(counts.0, "cantrip"), words::count(counts.1, "other spell")];
        lines.push(format!("{cantrips} and {spells} in all, to pick under Choose spells."));
    }
    let past_the_cap = level.raised.iter().find(|it| after.scores[it.index()] > CAP);
    let warning = past_the_cap
        .map_or_else(nothing, |it| styled("warning", &format!("{} would pass {CAP}.", it.label())));
    block(
        "stack",
        vec![
            warning,
            unless(lines.is_empty(), || subheading("They gain")),
            bullets("facts", &lines),
        ],
    )
}

fn draw(page: &mut Page, who: CreatureId) -> Option<Sheet> {
    let world = page.world.clone();
    let character = world.character(who)?;
    let before = &character.profile;
    let heading = format!("{} to level {}", character.name(), before.level() + 1);
    if let Some(awaited) = content::awaited(File::Options(world.rulebook.edition())) {
        return Some(Sheet::new(&heading, vec![awaited]));
    }
    let mut level = LevelUp { who, class: class_field(page, before), ..LevelUp::default() };
    [picks, scores, skills].iter().for_each(|ask| ask(page, before, &mut level));
    let progress = next_level_xp(character).map_or_else(nothing, |xp| {
        quiet(&format!("{} of {} XP.", words::whole(character.xp), words::whole(xp)))
    });
    let sheet =
        Sheet::new(&heading, vec![progress, page.fields("fields"), gains(page, before, &level)]);
    let rolled = LevelUp { rolls_hp: true, ..level.clone() };
    Some(sheet.action("Take average HP", run(level)).action("Roll HP", run(rolled)))
}
