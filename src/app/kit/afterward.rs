//! What follows once a command has gone through. It is data, so it can wait through a reload.

use super::page::{self, Changes};
use super::sheet_address::{SheetAddress, open};
use super::store::store;
use super::{campaigns, open_sheet};
use crate::browser::{address_bar, focus};
use leptos::prelude::ReadUntracked;
use leptos::prelude::{Set, Write};
use serde::{Deserialize, Serialize};

#[derive(Clone, Serialize, Deserialize)]
pub enum Then {
    CloseSheet,
    HideReport,
    /// Unless it has news.
    HideBareReport,
    /// Unless it has more to tell than its rolls.
    HideRolls,
    /// Another screen, to which the report goes along.
    Visit(String),
    Open(SheetAddress),
    /// The address lacks its last subject, which is the id of the monster that has just been kept.
    OpenForNewestMonster(SheetAddress),
    /// That of another sheet, which the command has saved as well.
    ForgetDraft(SheetAddress),
    SetOnScreen(Changes),
    SetInSheet(Changes),
    /// Scrolls to what this selector finds.
    Reveal(String),
    ShowNewestChallenge,
    ShowNewestPart,
    KeepRulebook,
    ForgetImports,
}

impl Then {
    pub fn happen(&self) {
        let store = store();
        match self {
            Self::CloseSheet => store.close_sheet(),
            Self::HideReport => store.dismiss_report(),
            Self::HideBareReport => store.dismiss_bare_report(),
            Self::HideRolls => {
                if store.report.read_untracked().as_ref().is_some_and(|it| it.lines.is_empty()) {
                    store.dismiss_report();
                }
            }
            Self::Visit(hash) => {
                open_sheet::leave();
                store.report_travels.set(*hash != address_bar::hash());
                address_bar::visit(hash);
            }
            Self::Open(address) => open(address.clone())(),
            Self::OpenForNewestMonster(SheetAddress(start)) => {
                if let Some(newest) = store.world_now().own_monsters.last() {
                    open(SheetAddress(format!("{start}{}", newest.id)))();
                }
            }
            Self::ForgetDraft(address) => super::drafts::forget(address),
            Self::SetOnScreen(changes) => page::change(store.query, changes),
            Self::SetInSheet(changes) => page::change(store.sheet_inputs, changes),
            Self::Reveal(selector) => focus::reveal(selector),
            Self::ShowNewestChallenge => {
                if let Some(newest) = store.world_now().challenges.last() {
                    Self::Visit(format!("#/challenge?id={}", newest.id)).happen();
                }
            }
            Self::ShowNewestPart => {
                if let Some(newest) = store.world_now().parts.last() {
                    Self::Visit(format!("#/prep?at={}", newest.id)).happen();
                }
            }
            Self::KeepRulebook => campaigns::keep_rulebook(&store.world_now().rulebook),
            Self::ForgetImports => store.imports.write().clear(),
        }
    }
}
