//! Banners that stay for as long as they are true: trouble with saving, a waiting update, a backup due.

use crate::app::kit::areas::{Area, live_hooks};
use crate::app::kit::content;
use crate::app::kit::{ReportKind, campaigns, store};
use crate::app::widgets::{act, alert, block, button, primary, row};
use crate::browser::{self, device};
use houserules::exchange::session::Notice;
use leptos::prelude::AnyView;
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
    let store = store();
    let (session, (is_unsaved, trouble)) = (store.session.read(), store.trouble.get());
    let export = || button("Export", act(campaigns::export));

    let mut banners = Vec::new();
    if is_unsaved {
        banners.push(banner("banner danger", &trouble, vec![export()]));
    } else if !trouble.is_empty() {
        let dismiss = button("Dismiss", act(move || store.trouble.set(Default::default())));
        banners.push(banner("banner", &trouble, vec![export(), dismiss]));
    }
    if let Some(notice) = &session.notice {
        let dismiss = button("Dismiss", act(move || store.session.write().notice = None));
        let (class, actions) = match *notice {
            Notice::Unopenable(id, _) => {
                let download = button("Download it", act(move || campaigns::download_unread(id)));
                ("banner danger", vec![download, dismiss])
            }
            Notice::Outdated => {
                ("banner danger", vec![primary("Reload", act(browser::reload)), export()])
            }
            Notice::KeptAsCopy | Notice::Recovered => ("banner", vec![dismiss]),
        };
        banners.push(banner(class, &notice.to_string(), actions));
    }
    banners.extend(
        super::flaws::banner().map(|(message, actions)| banner("banner", &message, actions)),
    );
    if let Some((file, true)) = content::missing() {
        banners.push(block("banner danger", Vec::from_iter(content::awaited(file))));
    }
    if store.update_ready.get() && !is_unsaved {
        let later = button("Later", act(move || store.update_ready.set(false)));
        let actions = vec![primary("Update now", act(browser::reload)), later];
        banners.push(banner("banner", "A new version is ready. Your campaigns are kept.", actions));
    }
    // Not in the middle of a fight.
    if session.needs_backup() && trouble.is_empty() && session.campaign().fight.is_none() {
        let later = button("Later", act(move || store.session.write().put_off_backup()));
        let mut message = String::from(
            "Much has happened since your last backup. A file is safe from anything that the \
             browser does. ",
        );
        message.extend(device::is_an_ios_tab().then_some(INSTALL_ADVICE));
        let actions = vec![primary("Export", act(campaigns::export)), later];
        banners.push(banner("banner", &message, actions));
    }
    banners.extend(live_hooks().into_iter().flat_map(|it| (it.notices)()));
    banners.extend(last_time(session.played_at));
    block("notices", banners)
}

/// On the screens where play is taken up again.
fn last_time(played_at: i64) -> Option<AnyView> {
    const BREAK_MINUTES: i64 = 6 * 60;
    let is_due = device::minutes_since_1970() - played_at >= BREAK_MINUTES
        && ["", "party", "table", "prep", "encounter"].contains(&store().route.read().as_str());
    Some(is_due.then(|| Area::Characters.contents()?.last_time)??())
}
