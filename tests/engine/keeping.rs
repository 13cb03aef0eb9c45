//! Restore points, deleted campaigns and the quota.

use crate::saving::{Browser, play, rename, titles};
use crate::table::*;
use houserules::campaign::catalog::WARES;
use houserules::exchange::session::Session;
use houserules::exchange::shelf::{QUOTA, Storage};
use houserules::rules::party::prep::Note;
use houserules::rules::party::sample::AddSampleParty;
use std::rc::Rc;

fn play_on(tab: &mut Session, changes: usize) {
    (0..changes).for_each(|_| rename(tab, tab.revision + 1));
    tab.keep_restore_point("Today");
}

#[test]
fn the_last_three_restore_points_are_kept_and_open_as_copies() {
    let (_, mut tab) = Browser::with_party();
    let id = tab.campaign().id;
    play_on(&mut tab, 38);
    assert!(tab.shelf.points(id).is_empty());
    (0..5).for_each(|_| play_on(&mut tab, 40));
    assert_eq!(tab.shelf.point_revisions(id), [239, 199, 159]);
    assert!(tab.needs_backup());
    tab.bring_back(&tab.shelf.points(id)[2].key).unwrap();
    assert_eq!(
        (&*tab.campaign().name, titles(&tab).len(), tab.shelf.ids().len()),
        ("159 (restored)", 159, 2)
    );
}

#[test]
fn restore_points_go_before_a_save_would_fail() {
    let (browser, mut tab) = Browser::with_party();
    (0..2).for_each(|_| play_on(&mut tab, 40));
    browser.quota.set(Some(tab.shelf.used() + 10));
    rename(&mut tab, "One more");
    assert_eq!((tab.unsaved, tab.shelf.point_revisions(tab.campaign().id)), (None, vec![81]));
}

#[test]
fn a_deleted_campaign_comes_back_whole_and_another_tab_does_not_revive_it() {
    let (browser, mut tab) = Browser::with_party();
    play_on(&mut tab, 150);
    let (mut other, journal, party) =
        (browser.tab(), titles(&tab), tab.campaign().characters.clone());
    let key = tab.delete(tab.campaign().id, "Ours").unwrap();
    other.refresh();
    assert!(tab.shelf.ids().is_empty() && other.campaign().characters.is_empty());
    tab.bring_back(&key).unwrap();
    assert_eq!((titles(&browser.tab()), &tab.campaign().characters), (journal, &party));
    assert!(tab.shelf.deleted().is_empty());
}

#[test]
fn a_trimmed_journal_keeps_its_newest_entries() {
    let (browser, mut tab) = Browser::with_party();
    play_on(&mut tab, 149);
    tab.trim_journal();
    let kept = titles(&browser.tab());
    assert_eq!((kept.len(), kept.last()), (70, titles(&tab).last()));
    assert!(!browser.keys().iter().any(|key| key.contains(":journal:")));
}

#[test]
fn a_restore_point_from_before_a_trim_takes_no_entry_from_after_it() {
    let (_, mut tab) = Browser::with_party();
    play_on(&mut tab, 149);
    let point = tab.shelf.points(tab.campaign().id).remove(0);
    tab.trim_journal();
    let kept = titles(&tab);
    play_on(&mut tab, 80);
    tab.bring_back(&point.key).unwrap();
    assert_eq!(titles(&tab), kept);
}

#[test]
fn three_year_old_campaigns_with_three_restore_points_each_fit_the_quota() {
    let (_, mut tab) = Browser::with_party();
    play(&mut tab, AddSampleParty);
    for character in &mut Rc::make_mut(&mut tab.history.campaign).characters {
        let wares = WARES.iter().cycle().skip(character.hp as usize).take(150);
        character.inventory_mut().items =
            (1..).zip(wares).map(|(id, it)| inventory::Item { id, ..it.item(1) }).collect();
    }
    assert_eq!(tab.campaign().characters.len(), 8);
    let note = |step: u64| {
        format!(
            "Roll {} at {:x}: {}",
            step % 20,
            step.wrapping_mul(0x9e37_79b9_7f4a_7c15),
            WARES[step as usize % WARES.len()].name
        )
    };
    play(&mut tab, Note::Journal(note(0), Audience::Everyone));
    let entry = tab.history.entries.last().unwrap().clone();
    for step in 0..2000 {
        let mut entry = journal::Entry { lines: vec![entry.lines[0].clone(); 3], ..entry.clone() };
        (0..).zip(&mut entry.lines).for_each(|(line, it)| it.text = note(step * 3 + line));
        tab.history.entries.push(entry);
    }
    tab.store();
    for copy in 0..3 {
        if copy > 0 {
            tab.duplicate();
        }
        for _ in 0..3 {
            tab.revision += 40;
            play_on(&mut tab, 1);
        }
        assert_eq!(tab.shelf.points(tab.campaign().id).len(), 3);
    }
    assert!(tab.shelf.used() < QUOTA, "{}", tab.shelf.used());
}
