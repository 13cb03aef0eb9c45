//! localStorage against its mirror, when either is behind or damaged.

use crate::saving::{Browser, rename, tamper, titles};
use houserules::exchange::library::{Library, Part, Storage};
use houserules::exchange::session::{Notice, Session};

fn recover(tab: &mut Session, mirror: &Browser) {
    tab.recover(&Library(Box::new(mirror.clone())));
    tab.refresh();
}

/// A new tab on `local`, once it has seen `mirror`.
fn start(local: &Browser, mirror: &Browser) -> Session {
    let mut tab = local.tab();
    recover(&mut tab, mirror);
    tab
}

/// Each change names the campaign after its revision.
fn play_to(tab: &mut Session, stem: &str, revision: i64) {
    (tab.revision + 1..=revision).for_each(|step| rename(tab, format!("{stem} {step}")));
}

/// A browser at revision 150, and what it held at revision 10.
fn ahead_and_behind() -> (Browser, Browser) {
    let (ahead, mut tab) = Browser::with_party();
    play_to(&mut tab, "Ours", 10);
    let behind = ahead.snapshot();
    play_to(&mut tab, "Ours", 150);
    (ahead, behind)
}

/// The name and the length of the journal of each campaign, in order of name.
fn campaigns(browser: &Browser) -> Vec<(String, usize)> {
    let mut tab = browser.snapshot().tab();
    let mut open =
        |id| tab.open(id).ok().map(|()| (tab.campaign().name.clone(), titles(&tab).len()));
    let ids = browser.tab().library.ids();
    let mut all: Vec<_> = ids.into_iter().map(|id| open(id).unwrap_or_default()).collect();
    all.sort();
    all
}

fn named(all: &[(&str, usize)]) -> Vec<(String, usize)> {
    all.iter().map(|&(name, entries)| (name.into(), entries)).collect()
}

/// Runs `check` with each of the two as the mirror.
fn either_way(one: &Browser, other: &Browser, check: impl Fn(Browser, Session)) {
    for (local, mirror) in [(one.snapshot(), other), (other.snapshot(), one)] {
        let tab = start(&local, mirror);
        check(local, tab);
    }
}

#[test]
fn the_newer_save_wins_and_the_older_is_a_restore_point() {
    let (ahead, behind) = ahead_and_behind();
    either_way(&ahead, &behind, |local, mut tab| {
        assert_eq!((titles(&tab), &tab.notice), (titles(&ahead.tab()), &None));
        let id = tab.campaign().id;
        tab.bring_back(id, Part::Point(tab.library.points(id)[0])).unwrap();
        assert_eq!(campaigns(&local), named(&[("Ours 10 (restored)", 10), ("Ours 150", 150)]));
    });
}

#[test]
fn either_one_alone_brings_everything_back() {
    let (full, _) = ahead_and_behind();
    let mut tab = full.tab();
    tab.keep_restore_point("Today");
    tab.library.put_rulebook(&tab.campaign().rulebook);
    tab.delete(tab.campaign().id, "Ours");
    rename(&mut tab, "Another");
    either_way(&full, &Browser::default(), |local, tab| {
        assert_eq!((local.keys(), &*tab.campaign().name), (full.keys(), "Another"));
    });
}

#[test]
fn play_on_an_old_save_before_the_mirror_answers_loses_neither() {
    for (played_to, expected) in [
        (12, [("Late 12 (copy)", 12), ("Ours 150", 150)]),
        (150, [("Late 150", 150), ("Ours 150 (copy)", 150)]),
        (200, [("Late 200", 200), ("Ours 150 (copy)", 150)]),
    ] {
        let (mirror, local) = ahead_and_behind();
        let mut tab = local.tab();
        play_to(&mut tab, "Late", played_to);
        recover(&mut tab, &mirror);
        assert_eq!((campaigns(&local), &tab.notice), (named(&expected), &Some(Notice::Recovered)));
        assert!(!tab.campaign().name.ends_with("(copy)"));
        // Each keeps its own chunks.
        for id in tab.library.ids() {
            tab.open(id).unwrap();
            assert!(titles(&tab)[11].contains(&tab.campaign().name[..4]));
        }
    }
}

#[test]
fn the_same_loser_is_kept_only_once() {
    let (ahead, behind) = ahead_and_behind();
    play_to(&mut behind.tab(), "Late", 12);
    start(&ahead, &behind);
    assert_eq!((start(&ahead, &behind).notice, campaigns(&ahead).len()), (None, 2));
}

#[test]
fn a_sound_save_beats_a_damaged_one_of_any_revision_which_is_kept() {
    for (from, to) in [("\"hp\":", "\"hp\":-"), ("{", "["), ("\"revision\"", "\"")] {
        let (damaged, sound) = ahead_and_behind();
        let text = tamper(&damaged.tab(), from, to);
        either_way(&damaged, &sound, |local, tab| {
            assert_eq!((tab.revision, &tab.notice), (10, &Some(Notice::Recovered)));
            let kept = tab.library.ids().into_iter().find(|&id| id != tab.campaign().id).unwrap();
            assert_eq!(tab.library.text(kept).as_ref(), Some(&text));
            assert!(local.get(&Part::Chunk(1).key(kept)).is_some());
        });
    }
}

#[test]
fn a_newer_format_is_never_replaced() {
    let (sound, newer) = ahead_and_behind();
    let id = newer.tab().campaign().id;
    let text = tamper(&newer.tab(), "\"version\":3", "\"version\":4");
    either_way(&newer, &sound, |local, tab| {
        assert_eq!(tab.library.text(id).as_ref(), Some(&text));
        assert_eq!(campaigns(&local), named(&[("", 0), ("Ours 150 (copy)", 150)]));
    });
}

#[test]
fn each_mends_the_chunks_of_the_other() {
    let (one, _) = ahead_and_behind();
    let (other, tab) = (one.snapshot(), one.tab());
    one.set(&Part::Chunk(0).key(tab.campaign().id), "\"");
    other.remove(&Part::Chunk(1).key(tab.campaign().id));
    either_way(&one, &other, |local, _| assert_eq!(titles(&local.tab()), titles(&tab)));
}

#[test]
fn a_trim_a_deletion_and_its_undoing_each_hold_if_only_one_saw_it() {
    let (browser, _) = ahead_and_behind();
    let mut tab = browser.tab();
    let id = tab.campaign().id;
    type Step<'a> = &'a dyn Fn(&mut Session);
    let steps: [(Step, _, _); 3] = [
        (&|tab| tab.trim_journal(), named(&[("Ours 150", 70)]), 0),
        (&|tab| tab.delete(id, "Ours"), named(&[]), 1),
        (&|tab| tab.bring_back(id, Part::Deleted).unwrap(), named(&[("Ours 150", 70)]), 0),
    ];
    for (step, expected, deleted) in steps {
        let before = browser.snapshot();
        step(&mut tab);
        either_way(&before, &browser, |local, tab| {
            assert_eq!(
                (&campaigns(&local), tab.library.owners(Part::Deleted).len()),
                (&expected, deleted)
            );
        });
    }
}

#[test]
fn deleting_an_old_save_does_not_delete_what_the_mirror_adds_to_it() {
    let (mirror, local) = ahead_and_behind();
    let mut tab = local.tab();
    tab.delete(tab.campaign().id, "Ours");
    recover(&mut tab, &mirror);
    assert_eq!(campaigns(&local), named(&[("Ours 150", 150)]));
}

#[test]
fn two_versions_of_a_rulebook_are_both_kept() {
    let (local, mirror) = (Browser::default(), Browser::default());
    local.set("houserules:rulebook:Ours", "older");
    mirror.set("houserules:rulebook:Ours", "newer");
    start(&local, &mirror);
    let texts: Vec<_> = local.keys().iter().filter_map(|key| local.get(key)).collect();
    assert_eq!(texts, ["newer", "older"]);
}
