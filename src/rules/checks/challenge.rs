//! Skill challenges: checks strung together toward one of four outcomes.

use super::three_strikes;
use crate::campaign::challenge::{Challenge, Outcome, Stakes};
use crate::campaign::character::proficiency_at;
use crate::campaign::removed::Removed;
use crate::campaign::{Character, Roller};
use crate::engine::d20::{D20, Edge};
use crate::engine::{Chapter, Command, Play, Rolled, Rule, Step, World, refuse};
use crate::game::{ChallengeId, CreatureId, Test};
use crate::rulebook::Preset::{self, Consequences, Everything};
use crate::rulebook::{Rulebook, Setting, alternative, number, switch};
use crate::rules::party::advancement::share_xp;
use crate::rules::party::adventure;
use crate::text::keyed::Keyed;
use crate::{keyed, passages};
use serde::{Deserialize, Serialize};

pub static ON: Setting = switch("challenge", "Skill challenges", &[Consequences, Everything]);
pub static NATURALS_DOUBLE: Setting =
    switch("challenge.naturals-double", "A natural 20 or 1 counts twice", Preset::ALL)
        .when(|book| !is_strict(book));
static ADD_PROFICIENCY: Setting =
    switch("challenge.add-proficiency", "Add the party's proficiency bonus to the DCs", &[]);
static EASY: Setting = number("challenge.easy", "Easy DC", 5).between(1, 40);
static MODERATE: Setting = number("challenge.moderate", "Moderate DC", 10).between(1, 40);
static HARD: Setting = number("challenge.hard", "Hard DC", 15).between(1, 40);
static RISE: Setting = number("challenge.rise", "A rising DC goes up by", 1).between(1, 10);
static XP_SHARES: [Setting; 4] = [
    number("challenge.xp-victory", "XP for a victory, %", 100).between(0, 100),
    number("challenge.xp-partial-victory", "XP for a partial victory, %", 75).between(0, 100),
    number("challenge.xp-partial-failure", "XP for a partial failure, %", 50).between(0, 100),
    number("challenge.xp-failure", "XP for a failure, %", 25).between(0, 100),
];
static NEEDS_MAJORITY: Setting =
    alternative("challenge.majority", "A party check needs more than half to pass");

pub static RULE: Rule = Rule {
    id: "skill-challenges",
    name: "Skill challenges",
    chapter: Chapter::Basics,
    tool: Some("challenge"),
    switch: Some(&ON),
    settings: &[
        &NATURALS_DOUBLE,
        &ADD_PROFICIENCY,
        &EASY,
        &MODERATE,
        &HARD,
        &RISE,
        &XP_SHARES[0],
        &XP_SHARES[1],
        &XP_SHARES[2],
        &XP_SHARES[3],
    ],
    passages: passages! {
        text "A chase, a negotiation or an escape is played as a string of checks and saves, \
            tallied in secret. The DM fixes a target, a difficulty and four outcomes first. Play \
            stops once either successes or failures reach the target.".when(|book| !is_strict(book)),
        text "A chase, a negotiation or an escape is played as a string of checks and saves, \
            tallied in secret. The party splits {challenge.xp-victory}% of the XP for a victory, and \
            {challenge.xp-failure}% for a failure.".when(is_strict),
        text "The DM calls for a check when the whole party faces something together (one mark for \
            all), when an effort is kept up (its DC rises by {challenge.rise} each time), when a \
            risk or an opening appears, or when a player has an idea. A friend's help cancels \
            disadvantage. Against an opponent, the opponent's roll is the DC.",
        text "Victory needs successes above twice the failures; any smaller lead is a partial \
            victory. Failure and partial failure mirror them. From victory down, the party splits \
            {challenge.xp-victory}%, {challenge.xp-partial-victory}%, \
            {challenge.xp-partial-failure}% or {challenge.xp-failure}% of the XP."
            .when(|book| !is_strict(book)),
        text "A natural 20 is two successes and a natural 1 two failures, even past the target."
            .when(doubles_naturals),
        ruling "Easy is DC {challenge.easy}, moderate {challenge.moderate} and hard \
            {challenge.hard}. A natural 20 always passes here and a 1 always fails.",
        text "The party's proficiency bonus is added to those DCs."
            .when(|book| book.is_on(&ADD_PROFICIENCY)),
        ruling "Anyone's natural 20 doubles a party check's success and anyone's natural 1 its \
            failure; with both, neither counts. If the challenge is stopped with the tally level, \
            the DM picks the outcome.",
        ruling "A party check passes when at least half pass, like any group check."
            .unless(&NEEDS_MAJORITY),
    },
    ..Rule::BASE
};

keyed! {
    pub enum Difficulty {
        Easy = "easy" "Easy",
        Moderate = "moderate" "Moderate",
        Hard = "hard" "Hard",
    }
}

impl Difficulty {
    pub fn dc(self, world: &World) -> i32 {
        let book = &world.rulebook;
        let levels: i32 = world.party().map(|character| character.profile.level()).sum();
        let average_level = levels / world.party().count().max(1) as i32;
        let added = if book.is_on(&ADD_PROFICIENCY) { proficiency_at(average_level) } else { 0 };
        book.number([&EASY, &MODERATE, &HARD][self as usize]) + added
    }
}

/// It is won or lost, with nothing between.
pub fn is_strict(book: &Rulebook) -> bool {
    book.is_on(&three_strikes::ON)
}

pub fn doubles_naturals(book: &Rulebook) -> bool {
    book.is_on(&NATURALS_DOUBLE) && !is_strict(book)
}

pub fn failures_to_lose(book: &Rulebook, stakes: &Stakes) -> i32 {
    if is_strict(book) { book.number(&three_strikes::STRIKES) } else { stakes.target }
}

/// `None` while it goes on.
pub fn ending(book: &Rulebook, stakes: &Stakes, successes: i32, failures: i32) -> Option<Outcome> {
    match (successes >= stakes.target, failures >= failures_to_lose(book, stakes)) {
        (false, false) => None,
        (is_won, _) if is_strict(book) => {
            Some(if is_won { Outcome::Victory } else { Outcome::Failure })
        }
        _ => outcome_of(successes, failures),
    }
}

/// `None` while the tally is level.
pub fn outcome_of(successes: i32, failures: i32) -> Option<Outcome> {
    match () {
        _ if successes > 2 * failures => Some(Outcome::Victory),
        _ if successes > failures => Some(Outcome::PartialVictory),
        _ if failures > 2 * successes => Some(Outcome::Failure),
        _ if failures > successes => Some(Outcome::PartialFailure),
        _ => None,
    }
}

pub fn xp_for(world: &World, stakes: &Stakes, outcome: Outcome) -> i32 {
    let percent = world.rulebook.number(&XP_SHARES[outcome as usize]);
    (i64::from(stakes.xp) * i64::from(percent) / 100) as i32
}

pub fn rising_dc(world: &World, challenge: &Challenge) -> i32 {
    challenge.stakes.dc + challenge.rises * world.rulebook.number(&RISE)
}

fn find<'a>(play: &'a mut Play, id: ChallengeId) -> Step<&'a mut Challenge> {
    let found = play.world.challenges.iter_mut().find(|challenge| challenge.id == id);
    found.map_or_else(|| refuse("That challenge is no longer in the campaign."), Ok)
}

fn running<'a>(play: &'a mut Play, id: ChallengeId) -> Step<&'a mut Challenge> {
    let challenge = find(play, id)?;
    if challenge.outcome.is_some() { refuse("That challenge has ended.") } else { Ok(challenge) }
}

fn tally(play: &mut Play, id: ChallengeId, step: &str, success: bool, natural: bool) -> Step {
    let double = natural && doubles_naturals(play.book());
    let challenge = running(play, id)?;
    let (marks, names) = match success {
        true => (&mut challenge.successes, ["success", "two successes"]),
        false => (&mut challenge.failures, ["failure", "two failures"]),
    };
    *marks += 1 + i32::from(double);
    challenge.steps.push(format!("{step}: {}", names[usize::from(double)]));
    let standing = format!("Successes {}, failures {}.", challenge.successes, challenge.failures);
    play.whisper(standing);
    end_at_target(play, id)
}

fn end_at_target(play: &mut Play, id: ChallengeId) -> Step {
    let Challenge { successes, failures, stakes, .. } = find(play, id)?.clone();
    ending(play.book(), &stakes, successes, failures)
        .map_or(Ok(()), |outcome| end(play, id, outcome))
}

fn end(play: &mut Play, id: ChallengeId, outcome: Outcome) -> Step {
    let challenge = find(play, id)?;
    challenge.outcome = Some(outcome);
    let prepared = &challenge.stakes.outcomes[outcome as usize];
    let line = format!("{}! {prepared}", outcome.label());
    let highlight =
        format!("“{}” ended in {}.", challenge.stakes.name, outcome.label().to_ascii_lowercase());
    play.say(line.trim_end());
    play.highlight(highlight);
    adventure::tick(play, id.as_planned(), true);
    Ok(())
}

/// Saves a new challenge, or changes the stakes of one.
#[derive(Serialize, Deserialize)]
pub struct Prepare {
    pub challenge: Option<ChallengeId>,
    pub stakes: Stakes,
}

impl Command for Prepare {
    fn run(&self, play: &mut Play) -> Step<String> {
        play.is_dm_only = true;
        if let Some(id) = self.challenge {
            let challenge = find(play, id)?;
            challenge.stakes = self.stakes.clone();
            if challenge.outcome.is_none() {
                end_at_target(play, id)?;
            }
        } else {
            let challenge = Challenge::new(play.new_id(), self.stakes.clone());
            play.world.challenges.push(challenge);
        }
        Ok(format!("Set up “{}”", self.stakes.name))
    }
}

/// A success or failure that was rolled away from the app.
#[derive(Serialize, Deserialize)]
pub struct Mark {
    pub challenge: ChallengeId,
    pub success: bool,
    pub natural: bool,
}

impl Command for Mark {
    fn run(&self, play: &mut Play) -> Step<String> {
        let step = match (self.natural, self.success) {
            (false, true) => "Success",
            (false, false) => "Failure",
            (true, true) => "Natural 20",
            (true, false) => "Natural 1",
        };
        tally(
            play,
            self.challenge,
            if self.natural { step } else { "Marked" },
            self.success,
            self.natural,
        )?;
        Ok(format!("{step} in “{}”", find(play, self.challenge)?.stakes.name))
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Against {
    Dc(i32),
    Rising,
    /// An opponent with this bonus, whose roll sets the DC.
    Opponent(i32),
}

/// One character's check, or with several a party check.
#[derive(Serialize, Deserialize)]
pub struct Attempt {
    pub challenge: ChallengeId,
    pub who: Vec<CreatureId>,
    pub test: Test,
    pub against: Against,
    pub edge: Edge,
    pub helped: bool,
}

impl Attempt {
    pub fn d20(&self, world: &World, character: &Character) -> D20 {
        let mut roll = D20::of(world, character, &self.test);
        roll.terms.extend(self.edge.effect("the DM's call"));
        roll.terms.extend(Edge::Advantage.effect("help").filter(|_| self.helped));
        D20 { naturals_decide: true, ..roll }
    }

    fn dc(&self, play: &mut Play) -> Step<i32> {
        let challenge = running(play, self.challenge)?.clone();
        Ok(match self.against {
            Against::Dc(dc) => dc,
            Against::Rising => {
                let running = running(play, self.challenge)?;
                running.rises += 1;
                running.rising_test = self.test.name();
                rising_dc(&play.world, &challenge)
            }
            Against::Opponent(bonus) => {
                let rolled =
                    play.roll_d20(Roller::Monsters, "The opponent", &D20::flat(bonus), None)?;
                rolled.total.unwrap_or_default()
            }
        })
    }
}

impl Command for Attempt {
    fn run(&self, play: &mut Play) -> Step<String> {
        if let [who] = self.who[..]
            && self.test.takes_effort()
        {
            play.acts(who)?;
        }
        if self.who.is_empty() {
            return refuse("Choose who makes the check.");
        }
        let dc = self.dc(play)?;
        let mut rolls: Vec<Rolled> = Vec::new();
        for &who in &self.who {
            let roll = self.d20(&play.world, play.living(who)?);
            let title = format!("{}: {}", play.name(who), self.test.name());
            rolls.push(play.roll_for(who, &title, roll, Some(dc))?);
        }
        let success = 2 * rolls.iter().filter(|roll| roll.passed).count()
            >= rolls.len() + usize::from(play.book().is_on(&NEEDS_MAJORITY));
        let anyone_rolled = |face| rolls.iter().any(|roll| roll.natural == Some(face));
        let (doubling, canceling) = if success { (20, 1) } else { (1, 20) };
        let roller = if let [only] = self.who[..] { play.name(only) } else { "Party".into() };
        let title = format!("{roller}: {}", self.test.name());
        let natural = anyone_rolled(doubling) && !anyone_rolled(canceling);
        tally(play, self.challenge, &format!("{title}, DC {dc}"), success, natural)?;
        Ok(title)
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Closing {
    EndNow,
    AwardXp,
    Reset,
    Delete,
}

#[derive(Serialize, Deserialize)]
pub struct Close {
    pub id: ChallengeId,
    pub closing: Closing,
}

impl Command for Close {
    fn run(&self, play: &mut Play) -> Step<String> {
        play.is_dm_only = matches!(self.closing, Closing::Reset | Closing::Delete);
        let Self { id, closing } = *self;
        let challenge = find(play, id)?.clone();
        let verb = match closing {
            Closing::EndNow => {
                running(play, id)?;
                let outcome = early_ending(play, &challenge)?;
                end(play, id, outcome)?;
                "Ended"
            }
            Closing::AwardXp => {
                award_xp(play, &challenge)?;
                "Awarded XP for"
            }
            Closing::Reset => {
                *find(play, id)? = Challenge::new(id, challenge.stakes.clone());
                adventure::tick(play, id.as_planned(), false);
                "Reset"
            }
            Closing::Delete => {
                play.world.challenges.retain(|other| other.id != id);
                play.discard(Removed::Challenge(challenge.clone()));
                "Deleted"
            }
        };
        Ok(format!("{verb} “{}”", challenge.stakes.name))
    }
}

/// The DM picks where the tally does not decide: when it is level, and wherever only reaching a
/// target counts.
fn early_ending(play: &mut Play, challenge: &Challenge) -> Step<Outcome> {
    let Challenge { successes, failures, ref stakes, .. } = *challenge;
    let (decided, question, outcomes) = match is_strict(play.book()) {
        true => (
            ending(play.book(), stakes, successes, failures),
            "It is neither won nor lost yet. How does it end?",
            &[Outcome::Victory, Outcome::Failure][..],
        ),
        false => {
            (outcome_of(successes, failures), "The tally is level. How does it end?", Outcome::ALL)
        }
    };
    let labels: Vec<&str> = outcomes.iter().map(|outcome| outcome.label()).collect();
    decided.map_or_else(|| Ok(outcomes[play.choose(question, &labels)?]), Ok)
}

fn award_xp(play: &mut Play, challenge: &Challenge) -> Step {
    let Some(outcome) = challenge.outcome.filter(|_| !challenge.xp_awarded) else {
        return refuse("XP is awarded once, after the challenge ends.");
    };
    let xp = xp_for(&play.world, &challenge.stakes, outcome);
    let challenge = find(play, challenge.id)?;
    (challenge.xp_awarded, challenge.xp_given) = (true, Some(xp));
    share_xp(play, xp)
}
