//! Tells of what a file or an older release brought that is switched off for a word that is not known.

use crate::app::kit::{go, store};
use crate::app::widgets::{act, button};
use houserules::campaign::Campaign;
use houserules::game::CampaignId;
use houserules::rulebook::Rulebook;
use houserules::rules::language::checking::{self, Alert};
use leptos::prelude::AnyView;
use leptos::prelude::*;
use std::cell::RefCell;

thread_local! {
    /// The campaign and the rulebook that were last checked, and what is still to be told of them.
    static CHECKED: RefCell<Option<(CampaignId, Rulebook, Vec<Alert>)>> = const { RefCell::new(None) };
    static DISMISSED: ArcRwSignal<Vec<Alert>> = ArcRwSignal::default();
}

fn alerts(campaign: &Campaign) -> Vec<Alert> {
    CHECKED.with_borrow_mut(|checked| {
        checked.take_if(|(id, book, _)| *id != campaign.id || !book.is_copy_of(&campaign.rulebook));
        let check = || {
            let alerts = checking::alerts(&houserules::rules::world(campaign.clone()));
            (campaign.id, campaign.rulebook.clone(), alerts)
        };
        checked.get_or_insert_with(check).2.clone()
    })
}

/// The message and the buttons for the first that has not been dismissed.
pub fn banner() -> Option<(String, Vec<AnyView>)> {
    let (session, dismissed) = (store().session.read(), DISMISSED.with(Clone::clone));
    let campaign: &Campaign = session.campaign();
    let alert = alerts(campaign).into_iter().find(|it| !dismissed.read().contains(it))?;
    let place = campaign.rulebook.own.iter().position(|it| it.name == alert.name);
    let mend = place.map(|at| button("Mend it", go(format!("#/own-rule?number={}", at + 1))));
    let message = alert.to_string();
    let dismiss = button("Dismiss", act(move || dismissed.write().push(alert.clone())));
    Some((message, mend.into_iter().chain([dismiss]).collect()))
}
