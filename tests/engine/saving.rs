use crate::table::*;
use houserules::engine::{Answers, Command, apply};
use houserules::exchange::archive::unseal;
use houserules::exchange::library::{Library, Part, Storage};
use houserules::exchange::save::{Save, Unopenable};
use houserules::exchange::session::{Notice, Session};
use houserules::rules::party::{choices::Choose, restoring::BringBack, sample::AddSampleParty};
use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

const FORMAT_1: &str = include_str!("../fixtures/format-1.json");

const FORMAT_2: &str = include_str!("../fixtures/format-2.json");
const FORMAT_2_STORED: &str = include_str!("../fixtures/format-2-stored.json");

/// One browser's storage, which its tabs share.
#[derive(Clone, Default)]
pub struct Browser {
    items: Rc<RefCell<BTreeMap<String, String>>>,
    tabs: Rc<Cell<u64>>,
}

impl Storage for Browser {
    fn get(&self, key: &str) -> Option<String> {
        self.items.borrow().get(key).cloned()
    }

    fn set(&self, key: &str, text: &str) {
        self.items.borrow_mut().insert(key.into(), text.into());
    }

    fn remove(&self, key: &str) {
        self.items.borrow_mut().remove(key);
    }

    fn keys(&self) -> Vec<String> {
        self.items.borrow().keys().cloned().collect()
    }
}

impl Browser {
    pub fn tab(&self) -> Session {
        self.tabs.set(self.tabs.get() + 1);
        let mut session = Session::new(Library(Box::new(self.clone())), self.tabs.get());
        session.open_last_played();
        session
    }

    /// What it holds now, as a mirror would, or as a kill would leave it.
    pub fn snapshot(&self) -> Self {
        Self { items: Rc::new((*self.items).clone()), tabs: self.tabs.clone() }
    }

    pub fn with_party() -> (Self, Session) {
        let browser = Self::default();
        let mut tab = browser.tab();
        play(&mut tab, AddSampleParty);
        (browser, tab)
    }
}

/// Changes a tab's stored campaign behind its back, and returns the new text.
pub fn tamper(tab: &Session, from: &str, to: &str) -> String {
    let id = tab.campaign().id;
    let text = tab.library.text(id).unwrap().replacen(from, to, 1);
    tab.library.put(id, Part::Save, &text);
    text
}

pub fn play(tab: &mut Session, command: impl Command) {
    let applied = apply(
        &houserules::rules::world(tab.campaign().clone()),
        &command,
        &mut Answers::new(tab.revision as u64),
    )
    .unwrap();
    tab.history.commit(applied);
    tab.store();
}

pub fn rename(tab: &mut Session, name: impl ToString) {
    play(tab, Choose::Name(name.to_string()));
}

pub fn titles(tab: &Session) -> Vec<String> {
    tab.whole_journal().into_iter().map(|entry| entry.title).collect()
}

fn json(text: &str) -> serde_json::Value {
    serde_json::from_str(text).unwrap()
}

fn in_format_3(format_2: &str) -> serde_json::Value {
    json(&format_2.replacen("\"version\":2", "\"version\":3", 1))
}

#[test]
fn a_first_visit_writes_nothing() {
    let browser = Browser::default();
    browser.tab().refresh();
    assert!(browser.keys().is_empty());
}

#[test]
fn a_long_journal_survives_reload_and_export() {
    let (browser, mut tab) = Browser::with_party();
    (1..250).for_each(|step| rename(&mut tab, step));
    let all = titles(&tab);
    assert_eq!((all.len(), tab.history.entries.len() < 100), (250, true));
    assert_eq!(titles(&browser.tab()), all);
    let elsewhere = Browser::default();
    elsewhere.tab().restore(&tab.export()).unwrap();
    assert_eq!(titles(&elsewhere.tab()), all);
    assert_eq!(elsewhere.tab().campaign().characters, tab.campaign().characters);
    assert!(tab.needs_backup() && !elsewhere.tab().needs_backup());
}

#[test]
fn restoring_adds_a_copy() {
    let (_, mut tab) = Browser::with_party();
    let (file, original) = (tab.export(), tab.campaign().id);
    rename(&mut tab, "Later");
    tab.restore(&file).unwrap();
    assert_eq!(tab.campaign().name, "Demo (restored)");
    tab.open(original).unwrap();
    assert_eq!(tab.campaign().name, "Later");
}

#[test]
fn a_file_of_any_revision_can_be_played_on_and_reopened() {
    for revision in [(1 << 40) - 1, (1 << 50) - 1, i64::MAX] {
        let (browser, mut tab) = Browser::with_party();
        let file = tab.export().replace("\"revision\":1,", &format!("\"revision\":{revision},"));
        tab.restore(&file).unwrap();
        rename(&mut tab, "Played on");
        assert_eq!(browser.tab().campaign().name, "Played on");
    }
}

#[test]
fn a_campaign_whose_storage_was_cleared_is_stored_again_whole() {
    let (browser, mut tab) = Browser::with_party();
    (1..150).for_each(|step| rename(&mut tab, step));
    browser.items.borrow_mut().clear();
    tab.refresh();
    assert_eq!(titles(&browser.tab()), titles(&tab));
}

#[test]
fn an_unreadable_or_newer_save_is_never_overwritten() {
    for (from, to) in [("\"version\":3", "\"version\":4"), ("\"hp\":", "\"hp\":-"), ("{", "[")] {
        let (browser, tab) = Browser::with_party();
        let (id, text) = (tab.campaign().id, tamper(&tab, from, to));
        let mut later = browser.tab();
        assert!(matches!(later.notice, Some(Notice::Unopenable(which, _)) if which == id));
        later.refresh();
        rename(&mut later, "Meanwhile");
        assert_eq!(later.library.text(id), Some(text));
        assert_eq!(browser.tab().campaign().name, "Meanwhile");
    }
}

#[test]
fn an_open_tab_that_meets_a_newer_format_stops() {
    let (_, mut tab) = Browser::with_party();
    tamper(&tab, "\"version\":3", "\"version\":4");
    assert!(tab.refresh() && tab.is_outdated());
}

#[test]
fn a_tab_follows_another_and_gives_up_its_undo() {
    let browser = Browser::default();
    let (mut first, mut second) = (browser.tab(), browser.tab());
    rename(&mut first, "One");
    assert!(second.refresh());
    rename(&mut second, "Two");
    assert!(first.refresh() && !first.refresh());
    assert_eq!(
        (titles(&first).len(), first.history.next_undo(), first.library.ids().len()),
        (2, None, 1)
    );
}

#[test]
fn a_display_follows_play_into_another_campaign_and_back_and_writes_nothing() {
    let (browser, mut dm) = Browser::with_party();
    let (mut display, first) = (browser.tab(), dm.campaign().id);
    assert!(!display.follow_play());
    dm.start_another();
    rename(&mut dm, "Second");
    let stored = browser.snapshot();
    assert!(display.follow_play() && !display.follow_play());
    assert_eq!((display.campaign(), &browser.items), (dm.campaign(), &stored.items));
    dm.open(first).unwrap();
    assert!(display.follow_play() && display.campaign().id == first);
}

#[test]
fn a_tab_whose_write_was_overwritten_keeps_it_as_a_copy() {
    let (browser, mut first) = Browser::with_party();
    let mut second = browser.tab();
    rename(&mut first, "First");
    rename(&mut second, "Second");
    rename(&mut second, "Second again");
    first.refresh();
    assert!(!second.refresh());
    assert_eq!(
        (first.campaign().name.as_str(), &first.notice),
        ("First (copy)", &Some(Notice::KeptAsCopy))
    );
    assert_eq!(first.library.ids().len(), 2);
    assert_eq!(browser.tab().campaign().name, "Second again");
}

#[test]
fn a_stored_campaign_of_an_older_format_keeps_its_original_as_a_restore_point_that_opens() {
    let format_1 =
        crate::migrating::SAVES[0].trim().replacen("\"revision\":0", "\"revision\":7", 1);
    for stored in [&format_1, FORMAT_2_STORED] {
        let (browser, original) = (Browser::default(), Save::read(stored).unwrap());
        let (mut tab, id) = (browser.tab(), original.campaign.id);
        tab.library.put(id, Part::Save, stored);
        tab.open(id).unwrap();
        rename(&mut tab, "Played on");
        rename(&mut tab, "And on");
        assert_eq!(tab.library.points(id), [original.revision]);
        let kept = tab.library.open(id, Part::Point(original.revision)).unwrap();
        assert_eq!((kept.campaign, kept.journal), (original.campaign, original.journal));
        assert_eq!(browser.tab().campaign().name, "And on");
    }
}

#[test]
fn format_3_opens_whole() {
    let frozen = include_str!("../fixtures/format-3.json");
    let save = Save::read(frozen).unwrap();
    assert_eq!(json(&save.write()), json(frozen));
    assert!(save.archive.iter().all(|chunk| unseal(chunk).is_some()));
}

#[test]
fn format_2_opens_whole_and_all_that_was_removed_from_it_comes_back() {
    let save = Save::read(FORMAT_2).unwrap();
    // A standard condition is now written by its key.
    let keyed = ["Prone", "Blinded"].iter().fold(FORMAT_2.to_string(), |text, it| {
        text.replace(
            &format!("\"subject\":\"{it}\""),
            &format!("\"subject\":\"{}\"", it.to_lowercase()),
        )
    });
    assert_eq!(json(&save.write()), in_format_3(&keyed));
    assert_eq!(unseal(&save.archive[0]).unwrap()[0].begins, Some((journal::Marker::Session, 1)));
    let kinds: BTreeSet<&str> = save.campaign.removed.iter().map(|it| it.thing.label().1).collect();
    assert_eq!(kinds.len(), 10);
    for removed in save.campaign.removed.iter() {
        let back = BringBack { id: removed.id };
        assert_eq!(rolled(&houserules::rules::world(save.campaign.clone()), &back, 0).err(), None);
    }
}

#[test]
fn an_older_campaign_is_saved_again_in_format_3_which_stops_a_tab_of_an_older_release() {
    for file in [FORMAT_1, FORMAT_2] {
        let mut tab = Browser::default().tab();
        tab.restore(file).unwrap();
        let stored = tab.library.text(tab.campaign().id).unwrap();
        for text in [stored, tab.export(), Save::read(file).unwrap().write()] {
            assert!(text.starts_with(r#"{"app":"houserules","version":3,"#));
        }
    }
}

#[test]
fn a_bad_file_is_refused_by_cause() {
    let cause = |text: &str| Save::read(text).unwrap_err();
    for foreign in ["", "name,hp", "{}", r#"{"app":"other","version":1}"#, &"[".repeat(100_000)] {
        assert_eq!(cause(foreign), Unopenable::Foreign);
    }
    assert_eq!(cause(r#"{"app":"houserules","version":7,"anything":[]}"#), Unopenable::Newer(7));
    assert_eq!(cause(&FORMAT_1[..300]), Unopenable::Damaged("it is cut short.".into()));
    assert_eq!(cause(&" ".repeat(21 << 20)), Unopenable::TooLarge);

    let (_, tab) = Browser::with_party();
    let mut looped = Save::read(&tab.export()).unwrap();
    let items = &mut Rc::make_mut(&mut looped.campaign).characters[0].inventory_mut().items;
    let pack = items.iter_mut().find(|item| item.is_container()).unwrap();
    pack.inside = Some(pack.id);
    assert!(cause(&looped.write()).to_string().contains("containers inside each other"));
}

#[test]
fn a_long_inventory_is_packed_in_storage_and_written_out_in_an_export() {
    let mut table = Table::under(Preset::Standard2024);
    table.anyone();
    let gear = table.world.characters[0].inventory_mut();
    (0..200).for_each(|it| _ = gear.add(inventory::Item::new(&format!("Trinket {it}"), 1, lb(1))));
    let save = Save::new(table.world.campaign.clone());
    let (stored, exported) = (save.write_packed(), save.write());
    assert!(!stored.contains("Trinket") && exported.contains("Trinket 199"));
    assert!(stored.len() * 2 < exported.len());
    assert_eq!(Save::read(&stored).as_ref(), Ok(&save));

    let spoiled = Save::read(&stored.replace("\"inventory\":\"", "\"inventory\":\"A"));
    assert_eq!(spoiled.unwrap_err().to_string(), "It is damaged: an inventory cannot be read.");
}

#[test]
fn format_2_opens_whole_as_it_was_stored_in_the_middle_of_a_fight() {
    let save = Save::read(FORMAT_2_STORED).unwrap();
    let (mut ours, frozen) = (json(&save.write()), in_format_3(FORMAT_2_STORED));
    let packed = "/campaign/characters/0/inventory";
    *ours.pointer_mut(packed).unwrap() = frozen.pointer(packed).unwrap().clone();
    assert_eq!(ours, frozen);
    let gear = &save.campaign.characters[0].inventory.items;
    assert_eq!(gear.iter().filter(|it| it.name.starts_with("Trinket")).count(), 150);

    let world = houserules::rules::world(save.campaign);
    assert!(rolled(&world, &houserules::rules::combat::turns::NextTurn, 0).is_ok());
}

#[test]
fn the_frozen_rulebook_file_and_code_of_format_2_hold_that_campaigns_rules() {
    use houserules::exchange::{rulebook_file, share::Parcel};
    let book = Save::read(FORMAT_2_STORED).unwrap().campaign.rulebook.clone();
    assert_eq!(
        rulebook_file::read(include_str!("../fixtures/format-2.rulebook.json")).as_ref(),
        Ok(&book)
    );
    let parcel = Parcel::read(include_str!("../fixtures/share-code-2-rules.txt").trim()).unwrap();
    assert_eq!(parcel.rulebook, book.for_players());
}

#[test]
fn a_save_that_waits_for_the_frame_is_written_before_anything_else_is_done() {
    let (browser, mut tab) = Browser::with_party();
    let soon = |tab: &mut Session, name: String| {
        let world = houserules::rules::world(tab.campaign().clone());
        let note = houserules::rules::time::clock::Advance {
            span: Seconds::ROUND,
            days: Default::default(),
        };
        let mut applied = apply(&world, &note, &mut Answers::new(0)).ok().unwrap();
        applied.world.name = name;
        tab.history.commit(applied);
        tab.store_soon();
    };
    // So many that some of the journal is sealed on the way.
    (0..150).for_each(|step| soon(&mut tab, step.to_string()));
    assert_eq!(browser.tab().campaign().name, "Demo");
    tab.catch_up();
    assert_eq!(titles(&browser.tab()), titles(&tab));
    let others: [fn(&mut Session); 2] = [|it| _ = it.refresh(), Session::keep_undo];
    for (name, other) in ["Refreshed", "Kept"].into_iter().zip(others) {
        soon(&mut tab, name.into());
        other(&mut tab);
        assert_eq!(browser.tab().campaign().name, name);
    }
}
