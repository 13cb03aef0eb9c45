//! The choices within a Multiattack: what each part is made with, and whom else it reaches.

use crate::app::kit::{Choice, Page};
use houserules::campaign::Character;
use houserules::rules::combat::multiattack::{self, Part, Pick, Swing};
use houserules::rules::language::using::Use;
use houserules::text::ordering::OrderBy;

fn swing_field(page: &mut Page, part: &Part, key: &str, label: &str) -> Pick {
    let mut options: Vec<Choice> =
        part.options.iter().map(|it| (it.key().into(), it.name())).collect();
    match &options[..] {
        [(_, name)] if part.optional => {
            Pick { is_left_out: !page.switch(key, name, true), ..Pick::default() }
        }
        [] | [_] => Pick::default(),
        _ => {
            options.extend(part.optional.then(|| ("none".into(), "Nothing".into())));
            let at = page.pick(key, label, &options, 0);
            page.widen();
            Pick {
                key: options[at].0.clone(),
                is_left_out: at == part.options.len(),
                ..Pick::default()
            }
        }
    }
}

/// Which of an action's effects it has, and whom it reaches beside the target.
fn action_fields(page: &mut Page, user: &Character, part: &Part, action: Use, key: &str) -> Pick {
    let (world, activity, mut pick) = (page.world.clone(), &action.what.activity, Pick::default());
    if activity.options.len() > 1 {
        let effects = Vec::from_iter(activity.options.iter().map(|it| &*it.subject));
        pick.effect =
            Some(page.among(&format!("{key}-effect"), &activity.name, &effects, action.option));
        page.widen();
    }
    if Part::spreads(&world, user, &action) {
        let mut others: Vec<&Character> = world
            .creatures()
            .filter(|it| it.id != user.id && !it.dead && !it.sitting_out)
            .collect();
        others.order_by(|it| it.is_foe() == user.is_foe());
        let options: Vec<Choice> =
            others.iter().map(|it| (it.id.to_string(), it.name().into())).collect();
        let chosen = page.several(
            &format!("{key}-others"),
            &format!("{} reaches the target, and also", activity.name),
            &options,
            &|at| part.usually_reaches(user, others[at]),
        );
        pick.others = Some(chosen.into_iter().map(|at| others[at].id).collect());
    }
    pick
}

/// Fills in the picks of `used`, if it is a Multiattack.
pub fn fields(page: &mut Page, user: &Character, used: &mut Use) {
    let (world, mut attacks) = (page.world.clone(), 0);
    for (index, part) in multiattack::parts(&world, user, &used.what.activity).iter().enumerate() {
        attacks += i32::from(!part.optional);
        let label = if part.optional { "As well".into() } else { format!("Attack {attacks}") };
        let pick = swing_field(page, part, &format!("swing-{index}"), &label);
        used.picks.push(pick.clone());
        // An earlier part may have spent what was picked for this one.
        if let (_, _, Some(Swing::Action(what))) = &multiattack::plan(&world, user, used)[index] {
            let (action, key) = (Part::using(user, what, &pick), format!("{index}-{}", what.key));
            let Pick { effect, others, .. } = action_fields(page, user, part, action, &key);
            used.picks[index] = Pick { effect, others, ..pick };
        }
    }
}
