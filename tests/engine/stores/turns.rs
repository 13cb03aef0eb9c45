//! Tabs that write at once, freeze or crash.

use super::browser::Browser;
use super::tab::{Tab, names};
use crate::saving::{rename, titles};
use houserules::exchange::session::Notice;

#[test]
fn two_tabs_tapping_at_once_lose_nothing_though_writes_arrive_late() {
    for (is_full, can_broadcast) in [(false, true), (true, true), (false, false)] {
        let browser = Browser::new();
        browser.lacks_broadcasts.set(!can_broadcast);
        let one = Tab::open(&browser);
        one.name_it("1");
        let other = Tab::open(&browser);
        // Each turn is well within a tab's patience, and the whole backlog is not.
        browser.lag.set(300);
        if is_full {
            browser.leave_room(0);
        }
        browser.wait(1500);
        for tap in 0..10 {
            one.in_turn(move |session| rename(session, format!("One {tap}")));
            other.in_turn(move |session| rename(session, format!("Other {tap}")));
        }
        browser.wait(7000);
        for tab in [&one, &other] {
            let session = tab.session.borrow();
            assert_eq!((titles(&session).len(), &session.notice), (21, &None));
        }
        assert_eq!(names(&browser.mirror), ["Other 9"]);
    }
}

#[test]
fn a_tab_on_its_own_takes_no_locks_until_another_greets_it() {
    let browser = Browser::new();
    let tab = Tab::open(&browser);
    browser.wait(1000);
    let asked = browser.requested.borrow().len();
    tab.name_it("1");
    tab.name_it("2");
    assert_eq!(browser.requested.borrow().len(), asked);

    Tab::open(&browser);
    // Earlier releases go by these names.
    let wrote =
        |revision| format!("houserules:wrote:{}:{revision}", tab.session.borrow().campaign().id);
    assert_eq!(browser.held_locks(), [wrote(2)]);
    tab.name_it("3");
    assert!(browser.requested.borrow().ends_with(&["houserules:writer".into(), wrote(3)]));
    assert_eq!(browser.held_locks(), [wrote(3)]);
}

#[test]
fn a_tab_that_froze_in_its_turn_holds_the_others_up_for_two_seconds() {
    let (browser, frozen) = Tab::playing();
    let tab = Tab::open(&browser);
    browser.lag.set(100);
    tab.name_it("2");
    // It takes the lock, and is waiting for that write.
    frozen.name_it("Thawed");
    frozen.window.freeze(true);
    tab.name_it("3");
    browser.wait(1900);
    assert_eq!(tab.name(), "2");
    browser.wait(100);
    assert_eq!(tab.name(), "3");
    browser.wait(100);
    frozen.window.freeze(false);
    browser.wait(200);
    assert_eq!(
        (names(&browser.local), titles(&tab.session.borrow()).len()),
        (vec!["Thawed".into()], 4)
    );
}

#[test]
fn a_write_that_does_not_arrive_is_waited_for_once_and_the_conflict_is_a_copy() {
    let (browser, one) = Tab::playing();
    let other = Tab::open(&browser);
    browser.lag.set(4000);
    one.name_it("Lost");
    one.name_it("Lost again");
    other.name_it("2");
    browser.wait(1900);
    assert_eq!(other.name(), "1");
    browser.wait(150);
    assert_eq!(other.name(), "2");
    other.name_it("3");
    assert_eq!(other.name(), "3");
    browser.wait(9000);
    assert_eq!(one.session.borrow().notice, Some(Notice::KeptAsCopy));
    assert!(names(&browser.local).contains(&"Lost again (copy)".into()));
    assert!(names(&browser.local).contains(&"3".into()));
}

#[test]
fn nobody_waits_for_a_deleted_campaign() {
    let (browser, writer) = Tab::playing();
    let tab = Tab::open(&browser);
    writer.name_it("2");
    tab.in_turn(|session| session.delete(session.campaign().id, "2"));
    browser.wait(10);
    tab.name_it("Another");
    assert_eq!(names(&browser.local), ["Another"]);
}

#[test]
fn a_crash_in_a_turn_frees_the_lock_and_keeps_what_was_written() {
    let (browser, crashing) = Tab::playing();
    let tab = Tab::open(&browser);
    crashing.in_turn(|session| {
        rename(session, "2");
        panic!("in the middle of a turn");
    });
    browser.wait(10);
    assert_eq!((tab.name(), names(&browser.mirror)), ("2".into(), vec!["2".into()]));
    tab.name_it("3");
    assert_eq!(tab.name(), "3");
}

#[test]
fn without_locks_tabs_still_follow_each_other() {
    let browser = Browser::new();
    browser.lacks_locks.set(true);
    let (one, other) = (Tab::open(&browser), Tab::open(&browser));
    one.name_it("1");
    other.name_it("2");
    assert_eq!((one.name(), titles(&one.session.borrow()).len()), ("2".into(), 2));
}
