//! A mirror that is late, lost or failing.

use super::browser::{Browser, Disk};
use super::tab::{Tab, names};
use houserules::exchange::library::{Part, Storage};
use houserules::exchange::session::Notice;
use houserules::exchange::stores::Trouble;
use houserules::exchange::stores::host::LocalStore;
use std::rc::Rc;

/// A browser that was killed with "3" in the mirror, and only "1" in localStorage.
fn killed() -> Rc<Browser> {
    let (browser, tab) = Tab::playing();
    let key = tab.key(Part::Save);
    let on_disk = browser.local.get(&key).unwrap();
    tab.name_it("2");
    tab.name_it("3");
    browser.kill();
    browser.local.set(&key, &on_disk);
    browser
}

#[test]
fn the_mirror_is_compared_before_the_campaign_opens() {
    let browser = killed();
    let tab = Tab::open(&browser);
    assert_eq!((tab.name(), tab.trouble.get()), ("3".into(), None));
    assert_eq!([names(&browser.local), names(&browser.mirror)], [["3"], ["3"]]);
}

#[test]
fn start_up_waits_three_seconds_and_a_late_answer_still_counts() {
    let browser = killed();
    browser.disk.set(Disk::Silent);
    let tab = Tab::open(&browser);
    browser.wait(2900);
    assert!(!tab.is_ready.get());
    browser.wait(100);
    assert_eq!((tab.name(), tab.trouble.get()), ("1".into(), Some(Trouble::NotMirrored)));

    tab.name_it("Meanwhile");
    // Long enough for more attempts to connect, which are all answered at once.
    browser.wait(12_000);
    browser.disk.set(Disk::Working);
    browser.wait(10);
    assert_eq!((tab.name(), tab.trouble.get()), ("3".into(), None));
    assert_eq!(tab.session.borrow().notice, Some(Notice::Recovered));
    assert_eq!([names(&browser.local), names(&browser.mirror)], [["3", "Meanwhile (copy)"]; 2]);
}

#[test]
fn a_lost_mirror_is_filled_again_with_this_apps_keys_alone() {
    let (browser, _) = Tab::playing();
    browser.kill();
    let ours = browser.local.keys();
    ours.iter().for_each(|key| browser.mirror.remove(key));
    browser.local.set("another app", "text");
    Tab::open(&browser);
    assert_eq!((browser.mirror.keys(), names(&browser.mirror)), (ours, vec!["1".into()]));
}

#[test]
fn a_closed_connection_is_opened_again_at_once() {
    let (browser, tab) = Tab::playing();
    browser.closures.set(1);
    tab.name_it("2");
    assert_eq!((names(&browser.mirror), tab.trouble.get()), (vec!["2".into()], None));
    browser.wait(3500);
    assert_eq!(tab.trouble.get(), None);
}

#[test]
fn a_mirror_that_refuses_or_hangs_is_reported_and_catches_up() {
    for fault in [Disk::Refusing, Disk::Silent] {
        let (browser, tab) = Tab::playing();
        browser.disk.set(fault);
        tab.name_it("2");
        browser.wait(3000);
        assert_eq!(tab.trouble.get(), Some(Trouble::NotMirrored));
        assert_eq!([names(&browser.local), names(&browser.mirror)], [["2"], ["1"]]);
        browser.disk.set(Disk::Working);
        browser.wait(5000);
        assert_eq!((names(&browser.mirror), tab.trouble.get()), (vec!["2".into()], None));
    }
}

#[test]
fn what_changed_while_the_mirror_failed_is_not_undone_by_it() {
    let (browser, tab) = Tab::playing();
    let [edited, removed] = ["houserules:rulebook:A", "houserules:rulebook:B"];
    [edited, removed].iter().for_each(|key| tab.set(key, "old"));
    browser.disk.set(Disk::Refusing);
    tab.set(edited, "new");
    tab.window.local().remove(removed);
    browser.wait(10);
    browser.disk.set(Disk::Working);
    browser.wait(5000);
    for store in [&browser.local, &browser.mirror] {
        assert_eq!([store.get(edited), store.get(removed)], [Some("new".into()), None]);
    }
}

#[test]
fn a_recheck_mends_damage_since_start_up() {
    let (browser, tab) = Tab::playing();
    let key = tab.key(Part::Save);
    tab.in_turn(|session| session.start_another());
    browser.wait(10);
    let sound = browser.local.get(&key);
    LocalStore::set(&tab.window, &key, "{");
    tab.mirror.reconnect();
    browser.wait(10);
    assert_eq!(browser.local.get(&key), sound);
}

#[test]
fn a_comparison_that_crashes_leaves_the_mirror_untouched() {
    let browser = killed();
    browser.disk.set(Disk::Silent);
    let tab = Tab::open(&browser);
    browser.wait(3000);
    tab.name_it("Meanwhile");
    // The comparison needs the session, and panics without it.
    let _taken = tab.session.borrow_mut();
    browser.disk.set(Disk::Working);
    browser.wait(10);
    assert_eq!(names(&browser.mirror), ["3"]);
    assert_eq!(tab.trouble.get(), Some(Trouble::NotMirrored));
}
