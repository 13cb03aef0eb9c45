//! A week of revels, for contacts.

use super::{Pursuit, TABLES, a_week, bands, gold, graded, ledger, named, price, total};
use crate::campaign::Character;
use crate::campaign::downtime::Project;
use crate::engine::d20::D20;
use crate::engine::{Chapter, Play, Rule, Severity, Step};
use crate::game::{Ability, CreatureId, Skill, Test};
use crate::passages;
use crate::rulebook::{Rulebook, Setting, number, switch};
use crate::rules::terms::Terms;
use crate::text::words::count;

static ON: Setting = switch("carousing", "Carousing", TABLES);

pub const CLASSES: [&str; 3] = ["Lower class", "Middle class", "Upper class"];
static PRICES: [Setting; 3] = [
    price("carousing.lower", "Lower class, gp a week", 10),
    price("carousing.middle", "Middle class, gp a week", 50),
    price("carousing.upper", "Upper class, gp a week", 250),
];
static STEPS: [Setting; 4] = [
    number("carousing.harmless", "Total that makes no enemy", 6).between(1, 50),
    number("carousing.one", "Total for one contact", 11).between(1, 50),
    number("carousing.two", "Total for two contacts", 16).between(1, 50),
    number("carousing.three", "Total for three contacts", 21).between(1, 50),
];

pub static RULE: Rule = Rule {
    id: "carousing",
    name: "Carousing",
    chapter: Chapter::Downtime,
    tool: Some("downtime"),
    switch: Some(&ON),
    settings: &[&PRICES[0], &PRICES[1], &PRICES[2], &STEPS[0], &STEPS[1], &STEPS[2], &STEPS[3]],
    passages: passages! {
        text "A week of revels costs {carousing.lower} gp among the lower class, \
            {carousing.middle} among the middle and {carousing.upper} among the upper. Persuasion \
            decides whom it wins over.",
        ruling "A result under {carousing.harmless} makes an enemy; {carousing.one} makes one \
            contact, {carousing.two} two and {carousing.three} three. A character keeps up with 1 \
            plus their Charisma modifier, one at least.",
    },
    ..Rule::BASE
};

const PERSUASION: Test = Test::Skill(Skill::Persuasion);

fn steps(book: &Rulebook) -> [i32; 4] {
    STEPS.each_ref().map(|step| book.number(step))
}

/// How many more contacts they can keep up with.
fn room(character: &Character) -> i32 {
    ((1 + character.profile.modifier(Ability::Charisma)).max(1) - character.downtime.contacts)
        .clamp(0, 3)
}

fn finish(play: &mut Play, who: CreatureId, project: &Project) -> Step {
    let rolled = total(play, who, &PERSUASION, "to make friends")?;
    let reached = steps(play.book()).into_iter().take_while(|&step| rolled >= step).count() as i32;
    let character = play.character_mut(who)?;
    let made = (reached - 1).min(room(character)).max(0);
    character.downtime.contacts += made;
    character.downtime.enemies += i32::from(reached == 0);
    let outcome = match reached {
        0 => "makes an enemy".into(),
        2.. if made == 0 => "has no room for more contacts".into(),
        _ => format!("makes {}", count(made, "contact")),
    };
    ledger::note_as(
        play,
        if reached == 0 { Severity::Harm } else { Severity::Outcome },
        who,
        &format!("{outcome} among the {}", graded(&CLASSES, project).to_ascii_lowercase()),
    )
}

pub static CAROUSE: Pursuit = Pursuit {
    rule: &RULE,
    repeats: true,
    terms: |world, character, project| {
        let book = &world.rulebook;
        let chances = bands(
            &D20::of(world, character, &PERSUASION),
            &steps(book)[..=room(character) as usize],
        );
        let odds = named(
            &["An enemy", "Nothing", "One contact", "Two contacts", "Three contacts"],
            chances,
        );
        Terms {
            odds,
            note: format!("Their Charisma leaves room for {}", count(room(character), "contact")),
            ..a_week(book, gold(book, graded(&PRICES, project)))
        }
    },
    finish,
    ..Pursuit::BASE
};
