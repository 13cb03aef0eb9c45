//! Holding breath, round by round on the campaign's clock, and what follows when the air is gone.

use crate::campaign::Character;
use crate::campaign::character::Breath;
use crate::engine::{
    Chapter, Command, Event, Play, Rule, Severity, Step, TimerKind, Tone, What, World, conditions,
    hit_points, refuse,
};
use crate::game::{Ability, Change, CreatureId, Effect, PartId, Seconds, ability};
use crate::rulebook::Preset::{self, Everything, HardRoads};
use crate::rulebook::{Rulebook, Setting, choice, number, switch};
use crate::rules::health::exhaustion;
use crate::text::keyed::Keyed;
use crate::text::words::count;
use crate::{keyed, passages};
use serde::{Deserialize, Serialize};

keyed! {
    pub enum Suffocation {
        Standard = "standard" "Standard",
        Strenuous = "strenuous" "Exertion burns air",
    }
}

pub static VARIANT: Setting = choice::<Suffocation>("suffocation", "Suffocation")
    .set(&[HardRoads, Everything], Suffocation::Strenuous as i32);

pub fn exertion_counts(book: &Rulebook) -> bool {
    book.variant::<Suffocation>(&VARIANT) == Suffocation::Strenuous
}

/// Otherwise lack of air drops a character to 0 HP.
fn exhausts(book: &Rulebook) -> bool {
    exertion_counts(book) || book.is_2024()
}

static MINUTES: Setting =
    number("suffocation.minutes", "Minutes of breath, before Constitution", 1).between(0, 60);
static LEAST_ROUNDS: Setting = number("suffocation.least-rounds", "Least breath, in rounds", 5);
static EXERTION: Setting = number("suffocation.exertion", "A round of exertion counts as", 2)
    .between(1, 10)
    .when(exertion_counts);
static CLEARS: Setting =
    switch("suffocation.clears", "Breathing removes the exhaustion it caused", Preset::ALL)
        .when(exhausts);

pub static RULE: Rule = Rule {
    id: "suffocation",
    name: "Suffocation",
    chapter: Chapter::Exploration,
    tool: Some("suffocation"),
    variant: Some(&VARIANT),
    settings: &[&MINUTES, &LEAST_ROUNDS, &EXERTION, &CLEARS],
    passages: passages! {
        text "A held breath lasts {suffocation.minutes} + Constitution modifier minutes, and never \
            under {suffocation.least-rounds} rounds. Someone who is choking has no breath to \
            hold.",
        text "A round of fighting, climbing or hard swimming uses {suffocation.exertion} rounds of \
            air.".when(exertion_counts),
        text "Each round without air ends with a level of exhaustion.".when(exhausts),
        text "Exhaustion from lack of air goes as soon as the character breathes again."
            .when(|book| exhausts(book) && book.is_on(&CLEARS)),
        text "Exhaustion from lack of air stays after the character breathes again."
            .when(|book| exhausts(book) && !book.is_on(&CLEARS)),
        text "Without air, a character lasts as many rounds as their Constitution modifier, one at \
            least. Then they drop to 0 HP, and cannot be healed until they breathe."
            .when(|book| !exhausts(book)),
        ruling "Exertion speeds the use of air, not the exhaustion afterward, and a round begun \
            with any air is a safe one.[ The least breath and the recovery follow the 2024 game, \
            which this rule amends.]".when(exertion_counts),
    },
    react: |play, who, event| {
        if event == Event::Died {
            play.character_mut(who)?.breath = None;
            play.cancel(&ROUND, who);
        }
        Ok(())
    },
    timers: &[ROUND],
    effects: |world, it| {
        Vec::from_iter(is_choking(world, it).then(|| Effect::new("No air", Change::NoHealing)))
    },
    example,
    badges: |world, it| match it.breath.map(|_| Lungs::of(world, it).rounds_left) {
        Some(rounds @ 1..) => vec![(Tone::Plain, format!("Air for {}", count(rounds, "round")))],
        none_left => Tone::Bad.when(none_left.is_some(), "Out of air"),
    },
    ..Rule::BASE
};

fn example(world: &World) -> String {
    let book = &world.rulebook;
    let lungs = Lungs::new(book, 14, Breath { exerting: true, ..Breath::default() });
    let then = lungs
        .rounds_of_gasping
        .map_or("exhaustion each round".into(), |rounds| format!("0 HP after {rounds} more"));
    format!(
        "Fighting with Constitution 14: {} of air, then {then}.",
        count(lungs.rounds_left, "round")
    )
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Lungs {
    /// Rounds of air at rest.
    pub full: i32,
    pub left: i32,
    /// How long what is left lasts at the present effort.
    pub rounds_left: i32,
    /// Rounds without air before dropping to 0 HP, where that is what follows.
    pub rounds_of_gasping: Option<i32>,
}

impl Lungs {
    pub fn new(book: &Rulebook, constitution: i32, breath: Breath) -> Self {
        let modifier = ability::modifier(constitution);
        let full = (10 * (book.number(&MINUTES) + modifier)).max(book.number(&LEAST_ROUNDS));
        let left = if breath.choking { 0 } else { (full - breath.used).max(0) };
        let rate = air_per_round(book, breath);
        let rounds_of_gasping = (!exhausts(book)).then_some(modifier.max(1));
        Self { full, left, rounds_left: (left + rate - 1) / rate, rounds_of_gasping }
    }

    pub fn of(world: &World, character: &Character) -> Self {
        let constitution = character.profile.score(Ability::Constitution);
        Self::new(&world.rulebook, constitution, breath_of(world, character).unwrap_or_default())
    }
}

/// Whoever takes part in a fight is exerting themselves, whatever was said before it began.
pub fn breath_of(world: &World, character: &Character) -> Option<Breath> {
    let breath = character.breath?;
    let fights = world.is_fighting(character.id) && conditions::can_act(world, character);
    Some(Breath { exerting: breath.exerting || fights, ..breath })
}

pub fn air_per_round(book: &Rulebook, breath: Breath) -> i32 {
    if breath.exerting && exertion_counts(book) { book.number(&EXERTION) } else { 1 }
}

fn prevents_healing(world: &World, character: &Character) -> bool {
    let gasping = Lungs::of(world, character).rounds_of_gasping;
    gasping.zip(character.breath).is_some_and(|(most, breath)| breath.rounds_without_air >= most)
}

pub static ROUND: TimerKind = TimerKind {
    key: "breath",
    label: |_, _, _| Some("a round without air".into()),
    fire: |play, timer| end_of_round(play, timer.who),
};

fn end_of_round(play: &mut Play, who: CreatureId) -> Step {
    let character = play.character(who)?;
    let Some(mut breath) = character.breath else { return Ok(()) };
    let (lungs, conscious) = (Lungs::of(&play.world, character), character.hp > 0);
    if lungs.left > 0 {
        breath.used +=
            air_per_round(play.book(), breath_of(&play.world, character).unwrap_or(breath));
        if lungs.rounds_left == 1 {
            play.note_fact(who, Severity::Harm, What::Breathless("is out of air".into()));
        }
    } else {
        breath.rounds_without_air += 1;
        match lungs.rounds_of_gasping.map(|most| most - breath.rounds_without_air) {
            None => {
                breath.exhaustion += 1;
                exhaustion::change(play, who, 1, "no air")?;
            }
            Some(left @ 1..) => {
                let predicate = format!("can last {}", count(left, "more round"));
                play.note_fact(who, Severity::Peril, What::Breathless(predicate));
            }
            Some(_) => {
                // Nothing more follows, so the rounds need no more counting.
                play.character_mut(who)?.breath = Some(breath);
                return if conscious {
                    hit_points::drop_to_zero(play, who, "blacks out for lack of air")
                } else {
                    Ok(())
                };
            }
        }
    }
    play.character_mut(who)?.breath = Some(breath);
    play.schedule(&ROUND, who, Seconds::ROUND, PartId::NONE);
    Ok(())
}

keyed! {
    pub enum Breathing {
        Hold = "hold" "Holding breath",
        Exert = "exert" "Exertion",
        Choke = "choke" "Choking",
        Breathe = "breathe" "Breathing again",
    }
}

/// Starts, changes or ends a time without air.
#[derive(Serialize, Deserialize)]
pub struct SetBreathing {
    pub who: Vec<CreatureId>,
    pub breathing: Breathing,
}

impl Command for SetBreathing {
    fn run(&self, play: &mut Play) -> Step<String> {
        if self.who.is_empty() {
            return refuse("Choose who is without air.");
        }
        for &who in &self.who {
            let before = play.living(who)?.breath;
            play.cancel(&ROUND, who);
            if self.breathing == Breathing::Breathe {
                play.character_mut(who)?.breath = None;
                let levels = before
                    .filter(|_| play.book().is_on(&CLEARS))
                    .map_or(0, |breath| breath.exhaustion);
                exhaustion::change(play, who, -levels, "breathing again")?;
            } else {
                let (exerting, choking) =
                    (self.breathing == Breathing::Exert, self.breathing == Breathing::Choke);
                let mut breath = Breath { exerting, choking, ..before.unwrap_or_default() };
                if choking {
                    // The air is gone for good, even if they go back to holding their breath.
                    breath.used = Lungs::of(&play.world, play.character(who)?).full;
                }
                play.character_mut(who)?.breath = Some(breath);
                play.schedule(&ROUND, who, Seconds::ROUND, PartId::NONE);
            }
        }
        Ok(format!("{}: {}", self.breathing.label(), play.names(&self.who)))
    }
}

/// Out of air for so long that they can neither heal nor become stable.
pub fn is_choking(world: &World, character: &Character) -> bool {
    character.breath.is_some() && prevents_healing(world, character)
}
