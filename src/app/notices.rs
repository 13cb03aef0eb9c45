//! Banners that stay for as long as they are true: trouble with saving, and a waiting update.

use super::campaigns;
use super::kit::*;
use crate::browser::{self, updates};
use houserules::exchange::session::Notice;
use leptos::prelude::*;

pub fn offer_update() {
    store().update_ready.set(true);
}

fn banner(class: &'static str, message: &str, actions: Vec<AnyView>) -> AnyView {
    block(class, vec![alert(message), row(actions)])
}

pub fn notices() -> AnyView {
    let store = store();
    let session = store.session.read();
    let mut banners = Vec::new();
    if let Some(cause) = session.unsaved {
        let message =
            format!("Not saved. {cause} Play goes on, but export before you close this page.");
        banners.push(banner(
            "banner danger",
            &message,
            vec![button("Export", act(campaigns::export))],
        ));
    }
    let dismiss = button("Dismiss", act(move || store.session.write().notice = None));
    banners.extend(session.notice.as_ref().map(|notice| match notice {
        Notice::Unopenable(id, cause) => {
            let id = *id;
            let message = format!(
                "A saved campaign could not be opened. {cause} It is kept untouched, and what you \
                 do now is saved separately."
            );
            banner(
                "banner danger",
                &message,
                vec![button("Download it", act(move || campaigns::download_unread(id))), dismiss],
            )
        }
        Notice::Outdated => {
            let message = "A newer version of Houserules has saved this campaign, so this tab has \
                           stopped saving.";
            banner("banner danger", message, vec![primary("Reload", act(browser::reload))])
        }
        Notice::KeptAsCopy => {
            let message = "Two tabs changed the campaign at once. This tab's version goes on as a \
                           copy, and Settings lists both.";
            banner("banner", message, vec![dismiss])
        }
    }));
    if store.update_ready.get() && !session.would_lose_changes() {
        let later = button("Later", act(move || store.update_ready.set(false)));
        let actions = vec![primary("Update now", act(updates::accept)), later];
        banners.push(banner("banner", "A new version is ready. Your campaigns are kept.", actions));
    }
    block("notices", banners)
}
