//! Players who keep their own sheets: taking their names, and changing who keeps one.

use crate::app::kit::{Page, Sheet, run, sheets};
use crate::app::widgets::{Keyboard, quiet};
use houserules::campaign::{Character, Profile};
use houserules::game::{CreatureId, limits};
use houserules::rules::party::keepers::{
    self, Introduction, KeepHere, LeaveWithPlayer, SeatPlayers,
};

sheets! {
    pub names() = "names" => draw_names;
    pub leave(who: CreatureId) = "own-sheet" => draw_leave;
    pub keep_here(who: CreatureId) = "keep-here" => draw_keep_here;
}

const ARMOR: (i32, i32) = (0, limits::ARMOR_CLASS);
const LEVELS: (i32, i32) = (1, 20);
const BARGAIN: &str =
    "They count their own HP and roll their own dice. You tap “Down?” when they drop.";

pub fn players_field(page: &mut Page, default: &str) -> Vec<Introduction> {
    let label = "Players, with any AC, such as Ana 16, Bo";
    let check = |text: &str| Introduction::read_all(text, None).err();
    let typed = page.checked_text("players", label, default, Keyboard::Words, &check);
    let level = page.optional_whole("level", "Their level, if you like", LEVELS, None);
    Introduction::read_all(&typed, level).unwrap_or_default()
}

/// "Ana (AC 16)".
pub fn as_read(player: &Introduction) -> String {
    player.armor_class.map_or(player.name.clone(), |it| format!("{} (AC {it})", player.name))
}

fn draw_names(page: &mut Page) -> Option<Sheet> {
    let players = players_field(page, "");
    let read = Vec::from_iter(players.iter().map(as_read)).join(" · ");
    let body = vec![
        quiet(BARGAIN),
        page.fields("fields type-first"),
        quiet(&read),
        page.rule_link(&keepers::RULE),
    ];
    Some(
        Sheet::new("Players with their own sheets", body)
            .action("Add", run(SeatPlayers { players })),
    )
}

/// What they have given so far. A level is asked for only where no class on the sheet says it.
fn said(page: &mut Page, character: &Character, needs_all: bool) -> Introduction {
    let profile = &character.profile;
    let name = page.name("name", "Name", character.name());
    let mut number = |key, label, range, known: Option<i32>| match known {
        None if needs_all => Some(page.needed_whole(key, label, range)),
        Some(known) if needs_all => Some(page.whole(key, label, range, known)),
        _ => page.optional_whole(key, label, range, known),
    };
    let armor_class =
        number("ac", "AC", ARMOR, character.has_a_known_ac().then_some(profile.armor_class));
    let level = character.has_a_known_level().then(|| profile.level());
    let has_a_class = profile.classes.len() > 1 || profile.classes[0].kind.is_some();
    let level =
        if has_a_class { level } else { number("level", "Level", (1, limits::LEVEL), level) };
    Introduction { name, armor_class, level }
}

fn draw_leave(page: &mut Page, who: CreatureId) -> Option<Sheet> {
    let character = page.world.character(who)?.clone();
    let said = said(page, &character, false);
    let kept = if character.is_tracked() {
        " All that is on the sheet here stays, in case you change back."
    } else {
        ""
    };
    let body = vec![quiet(&format!("{BARGAIN}{kept}")), page.fields("fields")];
    let sheet = Sheet::new(&format!("{}'s own sheet", character.name()), body);
    Some(sheet.action("Save", run(LeaveWithPlayer { who, said })))
}

fn draw_keep_here(page: &mut Page, who: CreatureId) -> Option<Sheet> {
    let character = page.world.character(who)?.clone();
    let (said, range) = (said(page, &character, true), (1, limits::HIT_POINTS));
    let was_kept_here = character.profile.classes[0].kind.is_some()
        || character.profile.max_hp != Profile::named("").max_hp;
    let max_hp = match was_kept_here {
        true => page.whole("max", "Maximum HP", range, character.profile.max_hp),
        false => page.needed_whole("max", "Maximum HP", range),
    };
    let known = was_kept_here.then_some(character.hp);
    let hp = (character.hp > 0)
        .then(|| page.optional_whole("hp", "HP now, if they are hurt", range, known));
    let note =
        quiet("The app then counts their HP. Their class, scores and gear can follow under Edit.");
    let sheet = Sheet::new(
        &format!("Keep {}'s sheet here", character.name()),
        vec![page.fields("fields"), note],
    );
    Some(
        sheet.action(
            "Save",
            run(KeepHere { who, said, max_hp, hp: hp.flatten().unwrap_or(max_hp) }),
        ),
    )
}
