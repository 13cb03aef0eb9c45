//! A fight from nothing: monsters, some names, go.

use super::{entries, sheets};
use crate::app::kit::{Page, content, run_then};
use crate::app::party::{own_sheets, welcome};
use crate::app::widgets::{bullets, paragraph, primary, quiet, title};
use houserules::campaign::fight::Foes;
use houserules::content::File;
use houserules::content::budget::Budget;
use houserules::rulebook::{Edition, Preset};
use houserules::rules::combat::prepared::QuickFight;
use houserules::rules::party::keepers::Introduction;
use houserules::text::keyed::{Keyed, same_word};
use houserules::text::words;
use leptos::prelude::AnyView;

fn foes_line(it: &Foes) -> String {
    let profile = &it.monster.profile;
    format!("{} × {}: AC {}, {} HP", it.count, profile.name, profile.armor_class, profile.max_hp)
}

fn difficulty(foes: &[Foes], players: &[Introduction]) -> Option<String> {
    let levels: Vec<i32> = players.iter().map(|it| it.level).collect::<Option<_>>()?;
    let worth =
        |it: &Foes| it.monster.monster.iter().map(|block| block.xp.saturating_mul(it.count)).sum();
    let xp = foes.iter().map(worth).fold(0, i32::saturating_add);
    let label = Budget::of(levels).difficulty(xp).label();
    (xp > 0 && !players.is_empty()).then(|| format!("{} XP: {label}", words::whole(xp)))
}

pub fn screen(page: &mut Page) -> Vec<AnyView> {
    let is_undecided = welcome::is_undecided(page);
    let (edition, _) = entries::edition_field(page);
    let standard =
        if edition == Edition::Of2014 { Preset::Standard2014 } else { Preset::Standard2024 };
    let foes = page.foes("foes", "Monsters, such as 3 Wolf, Ogre", "");
    let players = own_sheets::players_field(page, "");

    let mut lines = Vec::from_iter(foes.iter().map(foes_line));
    let is_kept_here =
        |player: &Introduction| page.world.tracked().any(|it| same_word(it.name(), &player.name));
    lines.extend(players.iter().map(|it| match is_kept_here(it) {
        true => format!("{}, whose sheet is kept here", it.name),
        false => format!("{}, with their own sheet", own_sheets::as_read(it)),
    }));
    let party = Vec::from_iter(page.world.party().map(|it| it.name().to_string()));
    lines.extend(
        (players.is_empty() && !party.is_empty())
            .then(|| format!("The party: {}", words::list(&party))),
    );
    lines.extend(difficulty(&foes, &players));
    let mut answer = vec![match foes.is_empty() {
        true => paragraph("Name the monsters, and whoever is at the table."),
        false => bullets("facts", &lines),
    }];
    let note = format!(
        "The campaign will play by {}. House rules can be added under Rules.",
        standard.label()
    );
    answer.extend(is_undecided.then(|| quiet(&note)));

    let (awaited, is_ready) = (content::awaited(File::Monsters(edition)), !foes.is_empty());
    let start = QuickFight { rules: is_undecided.then_some(standard), players, foes };
    let start = primary("Start", run_then(start, sheets::to_initiative()));
    vec![
        title("Start a fight", vec![]),
        page.fields("fields"),
        awaited.unwrap_or_else(|| page.result(None, answer)),
        page.changing("actions pinned", Vec::from_iter(is_ready.then_some(start))),
    ]
}
