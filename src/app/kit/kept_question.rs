//! A question outlasts a reload by its command and the answers so far.

use super::address::Inputs;
use super::afterward::Then;
use super::areas::{self, Area};
use super::attempts::{self, Attempt, Pause};
use super::content;
use super::report::ReportKind;
use super::sheet_address::SheetAddress;
use super::store::store;
use crate::browser::memory::Memory;
use houserules::engine::Answers;
use houserules::engine::StoredCommand;
use houserules::exchange::commands;
use houserules::game::CampaignId;
use leptos::prelude::*;
use serde::{Deserialize, Serialize};
use std::cell::Cell;

const KEY: &str = "houserules:question";

thread_local! {
    static IS_COMING_BACK: Cell<bool> = const { Cell::new(false) };
}

#[derive(Serialize, Deserialize)]
struct Kept {
    /// The answers belong to the campaign as it stood.
    campaign: Option<CampaignId>,
    revision: i64,
    command: StoredCommand,
    answers: Answers,
    is_forewarned: bool,
    afterward: Vec<Then>,
    sheet: Option<SheetAddress>,
    typed: Inputs,
    is_set_aside: bool,
}

pub fn is_coming_back() -> bool {
    IS_COMING_BACK.get()
}

fn keep() {
    let store = store();
    let asking = store.asking.read();
    let Some(waiting) = asking.as_ref() else { return Memory::Tab.forget(KEY) };
    let Attempt { command, answers, afterward, campaign, sheet, .. } = waiting.attempt.clone();
    let kept = Kept {
        campaign,
        revision: store.session.read_untracked().revision,
        command: command.stored(),
        answers,
        is_forewarned: matches!(waiting.pause, Pause::Question(_)),
        afterward,
        sheet,
        typed: store.answer_inputs.get(),
        is_set_aside: waiting.is_set_aside,
    };
    Memory::Tab.remember(KEY, &kept);
}

/// Asks again what was being asked before a reload, and from then on keeps each question.
pub fn follow() {
    IS_COMING_BACK.set(Memory::Tab.text(KEY).is_some());
    if is_coming_back() {
        Area::Questions.load();
    }
    Effect::new(|| {
        if is_coming_back() {
            // The command may lead to spells and monsters.
            let ask = match Area::Questions.progress() {
                areas::Progress::Here(it) if !content::is_coming() => it.ask_again,
                areas::Progress::Failed => None,
                _ => return,
            };
            IS_COMING_BACK.set(false);
            if untrack(|| ask.and_then(|ask| ask())).is_none() {
                let why = if ask.is_some() {
                    "The campaign has changed"
                } else {
                    "Part of the app did not load"
                };
                let cause = format!("{why}, so the question that was waiting is canceled.");
                store().tell(ReportKind::Refused, cause, vec![]);
            }
        }
        keep();
    });
}

/// It leads to every command, so only the last area may lead to it.
pub fn ask_again() -> Option<()> {
    let (store, kept) = (store(), Memory::Tab.recall::<Kept>(KEY)?);
    let Kept { campaign, revision, answers, is_forewarned, afterward, sheet, .. } = kept;
    if (campaign, revision) != (store.saved_id(), store.session.read().revision) {
        return None;
    }
    let command = commands::read(&kept.command).ok()?;
    attempts::ask_again(Attempt { command, answers, is_forewarned, afterward, campaign, sheet })?;
    store.answer_inputs.set(kept.typed);
    if kept.is_set_aside {
        attempts::set_aside();
    }
    Some(())
}
