//! Setting up a skill challenge, and calling for a check in one.

use crate::app::actions::roll;
use crate::app::kit::{Choice, Page, Sheet, Then, fields, run, run_then, sheets};
use crate::app::widgets::{Handler, bullets, chip, labeled};
use houserules::campaign::Character;
use houserules::campaign::challenge::{Outcome, Stakes};
use houserules::engine::World;
use houserules::engine::d20::Edge;
use houserules::game::{Ability, ChallengeId, Skill, Test, include, limits};
use houserules::rules::checks::challenge::{Against, Attempt, Difficulty, Prepare, rising_dc};
use houserules::text::keyed::Keyed;
use houserules::text::words;

sheets! {
    pub stakes(challenge: Option<ChallengeId>) = "challenge" => draw_stakes;
    pub check(id: ChallengeId, whole_party: bool) = "challenge-check" => draw_check;
}

const BONUSES: (i32, i32) = (-limits::MODIFIER, limits::MODIFIER);

pub fn default_stakes(world: &World) -> Stakes {
    let name = format!("Challenge {}", world.challenges.len() + 1);
    Stakes {
        name,
        target: 5,
        dc: Difficulty::Moderate.dc(world),
        bonus: 3,
        xp: 0,
        outcomes: Default::default(),
    }
}

/// A DC, with the three difficulties as shortcuts to it.
fn dc_field(page: &mut Page, default: i32) -> i32 {
    let dc = page.whole("dc", "DC", (1, limits::MODIFIER), default);
    let shortcut = |difficulty: &Difficulty| {
        let its_dc = difficulty.dc(&page.world);
        chip(
            &format!("{} {its_dc}", difficulty.label()),
            its_dc == dc,
            page.setter(&[("dc", Some(&its_dc.to_string()))]),
        )
    };
    page.place(labeled(
        "segments wide",
        "Difficulty",
        Difficulty::ALL.iter().map(shortcut).collect(),
    ));
    dc
}

/// The numbers that decide the odds.
pub fn number_fields(page: &mut Page, old: &Stakes) -> Stakes {
    let target = page.whole("target", "Score to win", (1, limits::CHALLENGE_TARGET), old.target);
    let bonus = page.whole("bonus", "Typical bonus", BONUSES, old.bonus);
    Stakes { target, bonus, dc: dc_field(page, old.dc), ..old.clone() }
}

/// Saves a new one, and shows it.
pub fn prepare(stakes: Stakes) -> Handler {
    run_then(Prepare { challenge: None, stakes }, vec![Then::HideReport, Then::ShowNewestChallenge])
}

/// A new one starts from the numbers on the screen.
fn draw_stakes(page: &mut Page, challenge: Option<ChallengeId>) -> Option<Sheet> {
    let old = &match challenge {
        Some(id) => page.world.challenge(id)?.stakes.clone(),
        None => number_fields(&mut Page::of_the_screen(), &default_stakes(&page.world)),
    };
    let name = page.name("name", "Name", &old.name);
    let mut stakes = Stakes { name, ..number_fields(page, old) };
    stakes.xp = page.whole("xp", "XP in all", (0, limits::XP), old.xp);
    for (outcome, written) in Outcome::ALL.iter().zip(&mut stakes.outcomes) {
        let is_partial = !matches!(outcome, Outcome::Victory | Outcome::Failure);
        if is_partial && houserules::rules::checks::challenge::is_strict(&page.world.rulebook) {
            continue;
        }
        *written = page.text(outcome.key(), outcome.label(), written, limits::TEXT_LENGTH);
    }
    let save =
        if challenge.is_some() { run(Prepare { challenge, stakes }) } else { prepare(stakes) };
    Some(page.sheet("Set up the challenge", "fields three").action("Save", save))
}

fn tests(world: &World) -> Vec<Test> {
    let mut tests: Vec<Test> = Skill::ALL.iter().map(|&skill| Test::Skill(skill)).collect();
    tests.extend(Ability::ALL.iter().map(|&ability| Test::Save(ability)));
    tests.extend(Ability::ALL.iter().map(|&ability| Test::Check(ability)));
    for tool in world.party().flat_map(|character| &character.profile.tools) {
        include(&mut tests, Test::tool(tool), true);
    }
    tests
}

houserules::keyed! {
    enum Opposition {
        Fixed = "fixed" "A DC",
        Rising = "rising" "Rising DC",
        Opponent = "opponent" "Opponent",
    }
}

fn draw_check(page: &mut Page, id: ChallengeId, whole_party: bool) -> Option<Sheet> {
    let world = page.world.clone();
    let challenge = world.challenge(id)?;
    let everyone = world.party_ids();
    let who = match whole_party {
        true => page.who("Who rolls", &everyone),
        false => vec![*everyone.get(page.pick(
            "roller",
            "Who rolls",
            &fields::party_choices(&world),
            0,
        ))?],
    };
    let tests = tests(&world);
    let options: Vec<Choice> = tests.iter().map(|test| (test.name(), test.name())).collect();
    let kept_up = tests.iter().position(|test| whole_party && test.name() == challenge.rising_test);
    let usual = kept_up.unwrap_or(Skill::Athletics.index());
    let mut test = tests[page.pick("test", "Skill, save or tool", &options, usual)].clone();
    if let Test::Tool(ability, tool) = &mut test {
        *ability = page.choice(&format!("ability-{tool}"), "Ability", *ability);
    }
    let usual = if kept_up.is_some() { Opposition::Rising } else { Opposition::Fixed };
    let (against, dc) = match page.choice("against", "Against", usual) {
        Opposition::Fixed => {
            let dc = dc_field(page, challenge.stakes.dc);
            (Against::Dc(dc), Some(dc))
        }
        Opposition::Rising => (Against::Rising, Some(rising_dc(&world, challenge))),
        Opposition::Opponent => {
            (Against::Opponent(page.whole("opponent", "Opponent's bonus", BONUSES, 0)), None)
        }
    };
    let what = page.fields("fields");
    let edge = page.choice("edge", "The situation gives", Edge::Straight);
    let attempt = Attempt {
        challenge: id,
        who,
        test,
        against,
        edge,
        helped: page.switch("helped", "A friend helps", false),
    };
    let line = |character: &Character| {
        let d20 = attempt.d20(&world, character);
        let chance = dc
            .filter(|_| !d20.lacks_its_bonus())
            .map_or(String::new(), |dc| format!(", {} at DC {dc}", words::percent(d20.chance(dc))));
        format!("{}: {}{chance}", character.name(), d20.summary())
    };
    let odds: Vec<String> =
        world.party().filter(|character| attempt.who.contains(&character.id)).map(line).collect();
    let body =
        vec![what, page.fields("fields"), bullets("facts", &odds), roll::real_dice_switch(&world)];
    let sheet = Sheet::new(if whole_party { "Party check" } else { "Roll a check" }, body);
    Some(sheet.action("Roll", run(attempt)))
}
