//! The risk that the DM asks for, and the changes that would bring it about.

use super::forecasting::{Progress, State};
use crate::app::kit::{Page, run};
use crate::app::widgets::{
    Handler, announced, block, bullets, button, disclosure, nothing, paragraph, primary, quiet, row,
};
use houserules::campaign::fight::Prepared;
use houserules::forecast::tuning::{Goal, MOST_CHANGES, Risk, Suggestion};
use houserules::game::PreparedId;
use houserules::rules::combat::prepared::SetPreparedFoes;
use houserules::text::keyed::Keyed;
use leptos::prelude::AnyView;

pub struct Wish {
    /// Once it has been asked for.
    pub goal: Option<Goal>,
    fields: AnyView,
    asking: Handler,
}

fn suggested(it: &Suggestion, goal: Goal, fight: &Prepared) -> Vec<AnyView> {
    let (changes, risk) = (it.changes(&fight.foes), it.risk());
    let risk = format!(
        "{} in {:.0}% ±{:.0}",
        goal.risk.label().to_lowercase(),
        risk.mean * 100.0,
        risk.margin * 100.0
    );
    let verdict = match (it.is_near, changes.is_empty()) {
        (true, true) => format!("It needs no change: {risk}."),
        (true, false) => format!("With this, {risk}."),
        (false, true) => format!("No change that was tried comes nearer: {risk}."),
        (false, false) => format!("Up to {MOST_CHANGES} changes come no nearer than this: {risk}."),
    };
    let mut parts = vec![paragraph(&verdict), bullets("facts", &changes)];
    if fight.id != PreparedId::NONE && !changes.is_empty() {
        let command = SetPreparedFoes { id: fight.id, foes: it.applied_to(&fight.foes) };
        parts.push(row(vec![primary("Change the fight", run(command))]));
    }
    parts
}

impl Wish {
    pub fn read(page: &mut Page) -> Self {
        let risk = page.choice("risk-of", "The risk", Risk::Drop);
        let percent = page.whole("risk", "In percent of fights", (0, 100), 50);
        let is_asked = page.raw("tune") == Some("1");
        Self {
            goal: is_asked.then_some(Goal { risk, percent }),
            fields: page.fields("fields"),
            asking: page.setter(&[("tune", Some("1"))]),
        }
    }

    pub fn draw(self, fight: &Prepared, progress: Option<&Progress>) -> AnyView {
        let answer = match (self.goal, progress) {
            (None, _) => row(vec![button("Suggest changes", self.asking)]),
            (Some(goal), Some(Progress { suggestion: Some(it), .. })) => {
                block("stack", suggested(it, goal, fight))
            }
            (_, Some(Progress { state: State::Running | State::Tuning, .. })) => {
                quiet("Trying changes…")
            }
            _ => nothing(),
        };
        block("tactics", vec![disclosure("Tune it", vec![self.fields, announced(answer)])])
    }
}
