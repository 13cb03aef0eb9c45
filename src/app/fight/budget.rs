//! How hard a list of monsters is for a party of these levels.

use super::difficulty;
use super::entries::edition_field;
use crate::app::kit::{Page, content};
use crate::app::widgets::{Keyboard, bullets, card, headline, paragraph, quiet, title, unless};
use houserules::campaign::fight::Foes;
use houserules::content::File;
use houserules::content::budget::Budget;
use houserules::game::limits;
use houserules::text::keyed::Keyed;
use houserules::text::{typed, words};
use leptos::prelude::AnyView;

fn levels(text: &str) -> Option<Vec<i32>> {
    let all = text
        .split([',', ' ', ';'])
        .filter(|it| !it.is_empty())
        .map(|it| typed::whole_between(it, 1, 20).ok());
    all.collect::<Option<Vec<i32>>>().filter(|it| (1..=limits::CHARACTERS).contains(&it.len()))
}

pub fn screen(page: &mut Page) -> Vec<AnyView> {
    let own: Vec<String> =
        page.world.party().map(|it| it.profile.level().min(20).to_string()).collect();
    let usual = if own.is_empty() { "1,1,1,1".into() } else { own.join(",") };
    let party =
        page.checked_text("levels", "The party's levels", &usual, Keyboard::Search, &|text| {
            levels(text)
                .is_none()
                .then(|| "must be 1 to 40 levels from 1 to 20, such as 5,5,4".into())
        });
    if own.is_empty() {
        page.assume(&["levels"], "four characters of level 1");
    }
    let (edition, _) = edition_field(page);
    let (awaited, foes) = (
        content::awaited(File::Monsters(edition)),
        page.foes("foes", "Foes, such as 2 Ogre, Troll", ""),
    );
    let each = |it: &Foes| it.monster.monster.as_ref().map_or(0, |it| it.xp);
    let xp =
        foes.iter().fold(0i32, |sum, it| sum.saturating_add(each(it).saturating_mul(it.count)));
    let budget = Budget::of(levels(&party).unwrap_or_default());
    let lines: Vec<String> = foes
        .iter()
        .map(|it| format!("{} × {}, {} each", it.count, it.monster.name(), words::whole(each(it))))
        .collect();
    let answer = match foes.is_empty() {
        true => vec![paragraph("Name the foes to see how hard they are.")],
        false => vec![
            headline(&format!("{} XP", words::whole(xp)), budget.difficulty(xp).label()),
            bullets("facts", &lines),
        ],
    };
    vec![
        title("Encounter budget", vec![]),
        page.fields("fields"),
        awaited.unwrap_or_else(|| page.result(None, answer)),
        unless(page.is_faulty(), || {
            card(
                "This party's budget",
                vec![
                    difficulty::scale(&budget, xp),
                    quiet("The 2024 budget is used in both editions."),
                ],
            )
        }),
    ]
}
