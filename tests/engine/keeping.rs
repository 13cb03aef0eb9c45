//! Restore points, deleted campaigns, damaged chunks and the quota.

use crate::saving::{Browser, play, rename, titles};
use crate::table::*;
use houserules::content::catalog::WARES;
use houserules::exchange::archive::DAMAGED;
use houserules::exchange::library::{Part, QUOTA, Storage};
use houserules::exchange::recap;
use houserules::exchange::session::Session;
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
    assert!(tab.library.points(id).is_empty());
    (0..5).for_each(|_| play_on(&mut tab, 40));
    assert_eq!(tab.library.points(id), [239, 199, 159]);
    assert!(tab.needs_backup());
    tab.bring_back(id, Part::Point(159)).unwrap();
    assert_eq!(
        (&*tab.campaign().name, titles(&tab).len(), tab.library.ids().len()),
        ("159 (restored)", 159, 2)
    );
}

#[test]
fn a_deleted_campaign_comes_back_whole_and_another_tab_does_not_revive_it() {
    let (browser, mut tab) = Browser::with_party();
    play_on(&mut tab, 150);
    let (mut other, journal, party) =
        (browser.tab(), titles(&tab), tab.campaign().characters.clone());
    let id = tab.campaign().id;
    tab.delete(id, "Ours");
    other.refresh();
    assert!(tab.library.ids().is_empty() && other.campaign().characters.is_empty());
    tab.bring_back(id, Part::Deleted).unwrap();
    assert_eq!((titles(&browser.tab()), &tab.campaign().characters), (journal, &party));
    assert!(tab.library.owners(Part::Deleted).is_empty());
    assert_eq!(tab.library.points(tab.campaign().id), [151]);
}

#[test]
fn erasing_a_deleted_campaign_leaves_nothing_of_it() {
    let (browser, mut tab) = Browser::with_party();
    play_on(&mut tab, 150);
    tab.put_off_backup();
    let id = tab.campaign().id;
    tab.delete(id, "Ours");
    tab.library.erase(id, Part::Deleted);
    assert_eq!(browser.keys(), ["houserules:current"]);
}

/// A journal of 200 entries, and what should be left of it without the second of its three chunks.
fn without_the_second_chunk() -> (Browser, Session, Vec<String>) {
    let (browser, mut tab) = Browser::with_party();
    play_on(&mut tab, 199);
    let mut left = titles(&tab);
    left.splice(40..80, [DAMAGED.to_string()]);
    (browser, tab, left)
}

#[test]
fn a_damaged_or_missing_chunk_costs_only_its_own_entries_and_says_so() {
    for damage in [Some("a\"b"), Some("\\"), Some("AAAA"), Some(""), None] {
        let (browser, tab, left) = without_the_second_chunk();
        let id = tab.campaign().id;
        match damage {
            Some(text) => tab.library.put(id, Part::Chunk(1), text),
            None => browser.remove(&Part::Chunk(1).key(id)),
        }
        let mut tab = browser.tab();
        assert_eq!(titles(&tab), left);
        assert!(recap::write("Ours", &tab.whole_journal()).contains("damaged"));
        tab.delete(id, "Ours");
        tab.bring_back(id, Part::Deleted).unwrap();
        assert_eq!(titles(&browser.tab()), left);
        tab.bring_back(id, Part::Point(200)).unwrap();
        assert_eq!(titles(&browser.tab()), left);
        tab.restore(&tab.export()).unwrap();
        assert_eq!(titles(&browser.tab()), left);
    }
}

#[test]
fn damage_among_the_chunks_of_a_file_costs_only_those_chunks() {
    let (_, mut tab, left) = without_the_second_chunk();
    let (file, second) = (tab.export(), tab.archive[1].clone());
    tab.restore(&file.replace(&second, "a\"b")).unwrap();
    assert_eq!(titles(&tab), left);
    tab.restore(&file[..file.find(&second).unwrap() + 9]).unwrap();
    assert_eq!(titles(&tab), [&left[..41], &[DAMAGED.to_string()], &left[81..]].concat());
}

#[test]
fn a_trimmed_journal_keeps_its_newest_entries() {
    let (browser, mut tab) = Browser::with_party();
    play_on(&mut tab, 149);
    tab.trim_journal();
    let kept = titles(&browser.tab());
    assert_eq!((kept.len(), kept.last()), (70, titles(&tab).last()));
    let chunks = browser.keys().into_iter().filter(|key| key.contains(":journal:"));
    assert!(chunks.map(|key| browser.get(&key).unwrap().len()).sum::<usize>() < 20);
}

#[test]
fn a_restore_point_from_before_a_trim_takes_no_entry_from_after_it() {
    let (_, mut tab) = Browser::with_party();
    play_on(&mut tab, 149);

    tab.trim_journal();
    let kept = titles(&tab);
    play_on(&mut tab, 80);
    tab.bring_back(tab.campaign().id, Part::Point(150)).unwrap();
    assert_eq!(titles(&tab), kept);
}

#[test]
fn three_year_old_campaigns_with_three_restore_points_each_fit_the_quota() {
    let (_, mut tab) = Browser::with_party();
    play(&mut tab, AddSampleParty);
    for character in &mut Rc::make_mut(&mut tab.history.campaign).characters {
        let wares = WARES.iter().cycle().skip(character.hp as usize).take(150);
        character.inventory_mut().items = (1..)
            .map(ItemId::from_number)
            .zip(wares)
            .map(|(id, it)| inventory::Item { id, ..it.item(1) })
            .collect();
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
        assert_eq!(tab.library.points(tab.campaign().id).len(), 3);
    }
    assert!(tab.library.used() < QUOTA, "{}", tab.library.used());
}
