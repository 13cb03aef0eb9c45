//! The attacks that one action of a monster makes.

use crate::app::kit::{Choice, Page};
use crate::app::widgets::{block, nothing, quiet};
use houserules::campaign::Character;
use houserules::game::language::{Activity, Swings, Takes};
use houserules::game::limits;
use houserules::text::words::slug;
use leptos::prelude::AnyView;

/// Its attacks and its other actions, and whatever else the activity names already.
fn options(monster: &Character, it: &Activity) -> Vec<Choice> {
    let attacks = monster.profile.attacks.iter().map(|it| {
        (if it.key.is_empty() { slug(&it.name) } else { it.key.clone() }, it.name.clone())
    });
    let actions = monster.profile.activities.iter().filter(|other| {
        other.key != it.key && other.makes.is_empty() && other.takes == Takes::Action
    });
    let mut all =
        Vec::from_iter(attacks.chain(actions.map(|it| (it.key.clone(), it.name.clone()))));
    for key in it.makes.iter().flat_map(|it| &it.of) {
        if all.iter().all(|it| it.0 != *key) {
            all.push((key.clone(), key.replace('-', " ").replace('/', ": ")));
        }
    }
    all
}

pub fn fields(page: &mut Page, monster: &Character, it: &mut Activity) -> AnyView {
    let (options, old) = (options(monster, it), it.makes.clone());
    if options.is_empty() || !it.casts.is_empty() {
        return nothing();
    }
    let is_one =
        page.switch("multiattack", "It makes attacks, as a Multiattack does", !old.is_empty());
    let mut parts = vec![page.fields("fields")];
    it.makes.clear();
    if is_one {
        let (count, add) =
            page.rows("parts", "Add another attack", old.len().max(1), limits::ACTIONS);
        for index in 0..count {
            let key = |field| format!("part-{index}-{field}");
            let old = old.get(index).cloned().unwrap_or(Swings {
                count: if index == 0 { 2 } else { 1 },
                of: vec![options[0].0.clone()],
                ..Swings::default()
            });
            let count = page.whole(&key("count"), "How many", (0, 20), old.count);
            let chosen = page.several(&key("of"), "With any of", &options, &|at| {
                old.of.contains(&options[at].0)
            });
            let mut of = Vec::from_iter(chosen.into_iter().map(|at| options[at].0.clone()));
            // The usual one stays first.
            let usual = of.iter().position(|it| Some(it) == old.of.first()).unwrap_or(0);
            of.rotate_left(usual);
            let optional = page.switch(&key("optional"), "It may be left out", old.optional);
            it.makes.extend((count > 0 && !of.is_empty()).then_some(Swings {
                count,
                of,
                optional,
                ..old
            }));
            parts.push(page.fields("fields divided"));
        }
        it.options.clear();
        parts.extend([quiet("Setting one to 0 removes it."), add]);
    }
    block("stack", parts)
}
