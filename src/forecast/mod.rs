//! Plays a fight, or a day of them, many times through the engine. It knows no rule of its own: it
//! only picks the commands that people at a table would, and answers the engine's questions.

mod abilities;
mod answers;
mod cast;
mod moves;
mod outlook;
mod plan;
mod routine;
mod run;
mod tactics;
mod totals;
mod trial;
pub mod tuning;

pub use plan::{
    Aiming, MOST_COMBATANTS, MOST_FIGHTS, MOST_RUNS, Pause, Plan, Spending, Tactics, Wits,
    read_party,
};
pub use run::{LAST_ROUND, Outcome};
pub use totals::{Estimate, Findings, Measure, Totals};

use crate::campaign::journal::Entry;
use crate::engine::{Applied, Halt, Step};
use plan::Course;
use run::Run;
use serde::{Deserialize, Serialize};
use std::ops::Range;

/// A plan that is ready to be played, under each of its rulebooks.
pub struct Forecast {
    plan: Plan,
    courses: Vec<Course>,
}

/// What the page asks of a worker, which answers in JSON.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Job {
    /// The `Totals` of the runs from the first number up to the second.
    Play((i32, i32)),
    /// The journal of each of these runs, with the position of its rulebook.
    Tell(Vec<(usize, i32)>),
    /// The `Suggestion` for this goal.
    Tune(tuning::Goal),
}

fn cause(halt: Halt) -> String {
    match halt {
        Halt::Refused(cause) => cause,
        Halt::Question(question) => format!("Nobody could answer “{}”.", question.title),
    }
}

impl Forecast {
    pub fn new(plan: &Plan) -> Result<Self, String> {
        plan.check()?;
        let books = [&plan.campaign.rulebook].into_iter().chain(&plan.rival);
        let courses =
            books.map(|book| Course::new(plan, book)).collect::<Step<_>>().map_err(cause)?;
        Ok(Self { courses, plan: plan.clone() })
    }

    /// One run, under the rulebook at this position. With `keep`, each command goes through `apply`
    /// as a tap would, and is handed over.
    pub fn run(
        &self,
        book: usize,
        number: i32,
        keep: Option<&mut dyn FnMut(Applied)>,
    ) -> Result<Outcome, String> {
        let course = self.courses.get(book).ok_or("There is no such rulebook.")?;
        let seed = (self.plan.seed as u64) << 32 | number as u64;
        // A tie for initiative may come down to who was entered first, so that alternates.
        Run::new(course, seed, number % 2 == 1, keep).day().map_err(cause)
    }

    pub fn play(&self, numbers: Range<i32>) -> Totals {
        self.play_each(numbers, &|| ())
    }

    fn play_each(&self, numbers: Range<i32>, before_each: &dyn Fn()) -> Totals {
        let mut totals = Totals::default();
        for number in numbers {
            before_each();
            let outcomes: Result<Vec<Outcome>, String> =
                (0..self.courses.len()).map(|book| self.run(book, number, None)).collect();
            totals.add(
                outcomes.map_or_else(
                    |cause| Totals::stopped(number, cause),
                    |it| Totals::of(number, &it),
                ),
            );
        }
        totals.unused = Some(plan::unused(&self.courses));
        totals
    }

    pub fn journal(&self, book: usize, number: i32) -> Vec<Entry> {
        let mut entries = Vec::new();
        // One that stops short is still worth reading up to there.
        _ = self.run(
            book,
            number,
            Some(&mut |it| entries.extend((!it.changed_nothing).then_some(it.entry))),
        );
        entries
    }

    /// Calls `before_each` run, so that a worker can show that it is still alive.
    pub fn answer(&self, job: &Job, before_each: &dyn Fn()) -> String {
        let tell = |&(book, number): &(usize, i32)| {
            before_each();
            self.journal(book, number)
        };
        match job {
            Job::Play((from, to)) => {
                crate::text::tree::write(&self.play_each(*from..*to, before_each))
            }
            Job::Tune(goal) => {
                crate::text::tree::write(&tuning::suggest(&self.plan, *goal, before_each))
            }
            Job::Tell(runs) => crate::text::tree::write(&Vec::from_iter(runs.iter().map(tell))),
        }
    }
}
