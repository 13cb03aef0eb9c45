//! A localStorage that is full or blocked.

use super::browser::{Browser, Disk};
use super::tab::{Tab, names};
use houserules::exchange::library::{Part, Storage};
use houserules::exchange::stores::host::Message;
use houserules::exchange::stores::{Refusal, Trouble};
use std::rc::Rc;

const FULL: Option<Trouble> = Some(Trouble::OnlyMirrored(Refusal::Full));
const RULEBOOK: &str = "houserules:rulebook:Ours";

#[test]
fn what_does_not_fit_waits_outlasts_a_reload_and_moves_in() {
    let (browser, tab) = Tab::playing();
    browser.leave_room(0);
    tab.name_it("2");
    assert_eq!((tab.name(), tab.trouble.get()), ("2".into(), FULL));
    assert_eq!([names(&browser.local), names(&browser.mirror)], [["1"], ["2"]]);

    browser.kill();
    let tab = Tab::open(&browser);
    assert_eq!((tab.name(), tab.trouble.get()), ("2".into(), FULL));
    browser.quota.set(None);
    browser.wait(5000);
    assert_eq!((names(&browser.local), tab.trouble.get()), (vec!["2".into()], None));
}

#[test]
fn with_storage_blocked_play_lives_in_the_mirror() {
    let browser = Browser::new();
    browser.blocks_storage.set(true);
    Tab::open(&browser).name_it("1");
    browser.kill();
    let tab = Tab::open(&browser);
    assert_eq!(tab.name(), "1");
    assert_eq!(tab.trouble.get(), Some(Trouble::OnlyMirrored(Refusal::Blocked)));
    assert!(browser.local.keys().is_empty());
}

#[test]
fn with_both_stores_failing_play_goes_on_and_is_saved_when_one_recovers() {
    let (browser, tab) = Tab::playing();
    browser.leave_room(0);
    browser.disk.set(Disk::Refusing);
    tab.name_it("2");
    assert_eq!(
        (tab.name(), tab.trouble.get()),
        ("2".into(), Some(Trouble::Unsaved(Refusal::Full)))
    );
    assert!(
        tab.trouble.get().unwrap().to_string().starts_with("Not saved. This browser's storage")
    );
    browser.disk.set(Disk::Working);
    browser.wait(5000);
    assert_eq!((names(&browser.mirror), tab.trouble.get()), (vec!["2".into()], FULL));
}

/// A full browser with undo steps and a restore point, of 1,000 characters each.
fn full_with_spares() -> (Rc<Browser>, Tab, [String; 2]) {
    let (browser, tab) = Tab::playing();
    let spares = [tab.key(Part::Undo), tab.key(Part::Point(1))];
    spares.iter().for_each(|key| tab.set(key, &"x".repeat(1000)));
    browser.leave_room(0);
    (browser, tab, spares)
}

#[test]
fn undo_steps_make_way_and_then_restore_points_but_neither_in_vain() {
    for (length, staying, trouble) in
        [(500, [false, true], None), (1500, [false, false], None), (2500, [true, true], FULL)]
    {
        let (browser, tab, spares) = full_with_spares();
        tab.set(RULEBOOK, &"x".repeat(length));
        assert_eq!(spares.each_ref().map(|key| browser.local.get(key).is_some()), staying);
        assert_eq!(browser.local.get(RULEBOOK).is_some(), trouble.is_none());
        assert_eq!(tab.trouble.get(), trouble);
        for key in &spares {
            assert_eq!(
                [tab.get(key), browser.mirror.get(key)],
                [0; 2].map(|_| Some("x".repeat(1000)))
            );
        }
        assert_eq!(browser.local.get("houserules-probe"), None);
    }
}

#[test]
fn undo_steps_make_way_for_a_restore_point_and_never_the_reverse() {
    let (browser, tab, [undo, point]) = full_with_spares();
    tab.set(&undo, &"x".repeat(1100));
    assert_eq!([&undo, &point].map(|key| browser.local.get(key).unwrap().len()), [1000, 1000]);
    tab.set(&point, &"x".repeat(1100));
    assert_eq!(browser.local.get(&point).unwrap().len(), 1100);
    assert_eq!((browser.local.get(&undo), tab.get(&undo).unwrap().len()), (None, 1100));
    assert_eq!(tab.trouble.get(), None);
}

#[test]
fn room_is_counted_as_a_browser_counts_it() {
    let (browser, tab, _) = full_with_spares();
    // 1,500 units of UTF-16 fit once both spares have gone. As 4,500 bytes they would not.
    tab.set(RULEBOOK, &"龍".repeat(1500));
    assert!(browser.local.get(RULEBOOK).is_some());
}

#[test]
fn a_save_moves_in_only_with_all_of_its_chunks() {
    let (browser, tab) = Tab::playing();
    let keys = [Part::Chunk(0), Part::Chunk(1), Part::Save].map(|part| tab.key(part));
    let before = keys.each_ref().map(|key| browser.local.get(key));
    let texts = ["x".repeat(1000), "y".repeat(1000), before[2].clone().unwrap() + " "];
    browser.leave_room(1500);
    keys.iter().zip(&texts).for_each(|(key, text)| tab.window.local().set(key, text));
    browser.wait(10);
    assert_eq!(keys.each_ref().map(|key| browser.local.get(key)), before);
    browser.leave_room(2500);
    browser.wait(5000);
    assert_eq!(keys.each_ref().map(|key| browser.local.get(key)), texts.map(Some));
}

#[test]
fn keys_are_listed_once_and_in_order_wherever_they_lie() {
    let browser = Browser::new();
    let tab = Tab::open(&browser);
    ["b", "d"].iter().for_each(|key| tab.set(key, "1"));
    browser.leave_room(0);
    ["c", "a", "d"].iter().for_each(|key| tab.set(key, "22"));
    assert_eq!(tab.window.local().keys(), ["a", "b", "c", "d"]);
    assert_eq!((tab.get("d"), browser.local.get("d")), (Some("22".into()), Some("1".into())));
}

#[test]
fn what_waits_reaches_open_tabs_and_new_ones_without_the_mirror() {
    let (browser, tab) = Tab::playing();
    let open = Tab::open(&browser);
    browser.leave_room(0);
    browser.disk.set(Disk::Refusing);
    tab.name_it("2");
    let new = Tab::open(&browser);
    assert_eq!([open.name(), new.name()], ["2", "2"]);
    new.name_it("3");
    assert_eq!([tab.name(), open.name()], ["3", "3"]);
}

#[test]
fn a_removal_reaches_a_tab_where_the_key_was_waiting() {
    let (browser, tab) = Tab::playing();
    let other = Tab::open(&browser);
    browser.leave_room(0);
    tab.set(RULEBOOK, "text");
    assert_eq!(other.get(RULEBOOK).as_deref(), Some("text"));
    tab.window.local().remove(RULEBOOK);
    browser.wait(10);
    assert_eq!((other.get(RULEBOOK), browser.mirror.get(RULEBOOK)), (None, None));
    assert_eq!(
        browser.broadcasts.borrow().last(),
        Some(&Message::News(vec![(RULEBOOK.into(), None)]))
    );
}

#[test]
fn late_news_by_either_road_never_replaces_a_later_revision() {
    let local = Browser::new().window().local().clone();
    let key = "houserules:campaign:7";
    let save = |revision: i32| Some(format!("{{\"revision\":{revision},\"writers\":[]}}"));
    local.hear(Message::News(vec![(key.into(), save(10))]));
    local.hear(Message::News(vec![(key.into(), save(9))]));
    local.hear_write(Some((key.into(), save(9))));
    assert_eq!(local.get(key), save(10));
    // localStorage has caught up, so the waiting copy is let go.
    local.hear_write(Some((key.into(), save(10))));
    assert_eq!(local.get(key), None);
}
