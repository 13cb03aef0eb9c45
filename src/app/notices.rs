//! Banners that stay for as long as they are true: trouble with saving, a waiting update, a backup due.

use super::campaigns;
use super::download::SecondPart;
use super::kit::*;
use super::report::ReportKind;
use crate::browser::{self, device, updates};
use houserules::exchange::session::Notice;
use leptos::prelude::*;

pub const INSTALL_ADVICE: &str = "Safari may clear this page's storage after a week without a \
                                  visit. To prevent that, tap Share, then Add to Home Screen. The \
                                  installed app starts empty, so export here and restore there.";

pub fn offer_update() {
    store().update_ready.set(true);
}

pub fn report_copy(outcome: String) {
    match outcome.is_empty() {
        true => store().tell(
            ReportKind::Refused,
            "This browser would not copy it. Select it under “The link”.".into(),
            vec![],
        ),
        false => store().tell(ReportKind::Note, "Copied".into(), vec![]),
    }
}

pub fn report_wake_lock(state: String) {
    store().is_awake.set(state == "on");
    if state == "refused" {
        store().tell(
            ReportKind::Refused,
            "This browser will not keep the screen awake.".into(),
            vec![],
        );
    }
}

fn banner(class: &'static str, message: &str, actions: Vec<AnyView>) -> AnyView {
    block(class, vec![alert(message), row(actions)])
}

pub fn notices() -> AnyView {
    if store().second_part.get() != SecondPart::Failed {
        return about_the_campaign();
    }
    let message = "Only the tools have loaded. Anything that was saved is untouched. Check the \
                   connection, then reload.";
    block(
        "notices",
        vec![banner("banner danger", message, vec![primary("Reload", act(browser::reload))])],
    )
}

#[apply(later!)]
fn about_the_campaign() -> AnyView {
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
    // Not in the middle of a fight.
    if session.needs_backup() && session.unsaved.is_none() && session.campaign().fight.is_none() {
        let later = button("Later", act(move || store.session.write().put_off_backup()));
        let mut message = String::from(
            "Much has happened since your last backup. A file is safe from anything that the \
             browser does.",
        );
        message.extend(device::is_an_ios_tab().then_some(INSTALL_ADVICE));
        banners.push(banner(
            "banner",
            &message,
            vec![primary("Export", act(campaigns::export)), later],
        ));
    }
    block("notices", banners)
}
