//! Undo and redo after a reload.

use crate::properties::config;
use crate::random_player::RandomPlayer;
use crate::saving::{Browser, play, rename};
use crate::table::*;
use houserules::campaign::journal::Entry;
use houserules::content::catalog::WARES;
use houserules::dice::seeded;
use houserules::engine::UNDO_STEPS;
use houserules::exchange::library::{Library, Part, Storage};
use houserules::exchange::session::{Session, UNDO_BUDGET};
use houserules::rules::party::sample::AddSampleParty;
use proptest::prelude::*;
use rand::RngExt;
use std::rc::Rc;

type State = (Rc<Campaign>, Vec<Entry>);

fn state(tab: &Session) -> State {
    (tab.campaign().clone(), tab.whole_journal())
}

/// Renames the campaign to each of these, as taps with a pause after each would.
fn name_it(tab: &mut Session, names: impl IntoIterator<Item = impl ToString>) {
    for name in names {
        rename(tab, name);
        tab.keep_undo();
    }
}

/// Each name that undo leads back through.
fn names_before(mut tab: Session) -> Vec<String> {
    std::iter::from_fn(|| tab.history.undo().map(|_| tab.campaign().name.clone())).collect()
}

fn steps(tab: &Session) -> String {
    tab.library.get(tab.campaign().id, Part::Undo).unwrap()
}

fn room_taken(browser: &Browser) -> usize {
    let keys = browser.keys().into_iter().filter(|key| key.starts_with("houserules:undo:"));
    keys.map(|key| browser.get(&key).unwrap().len()).sum()
}

/// A step that throws away notes which do not compress.
fn large_step(tab: &mut Session, seed: u64) {
    let mut random = seeded(seed);
    let mut applied = rolled(
        &houserules::rules::world(tab.campaign().clone()),
        &houserules::rules::party::choices::Choose::Name(seed.to_string()),
        0,
    )
    .unwrap();
    applied.world.dm_notes = (0..20_000).map(|_| random.random_range('a'..='z')).collect();
    tab.history.commit(applied);
    tab.store();
    tab.keep_undo();
}

proptest! {
    #![proptest_config(config(3))]

    #[test]
    fn through_any_play_and_reloads_each_undo_and_redo_gives_exactly_that_step(seed: u64) {
        let (mut player, (browser, mut tab)) = (RandomPlayer(seeded(seed)), Browser::with_party());
        // Every state on the line of play, where the tab is on it, and how far back it must reach.
        let (mut line, mut at, mut reach) = (vec![state(&tab)], 0, 0);
        for _ in 0..250 {
            match player.0.random_range(0..20) {
                0 | 1 => {
                    tab.keep_undo();
                    tab = browser.tab();
                }
                2 if reach > 0 => {
                    prop_assert!(tab.history.undo().is_some());
                    (at, reach) = (at - 1, reach - 1);
                    tab.store();
                }
                3..=5 if at + 1 < line.len() => {
                    prop_assert!(tab.history.redo().is_some());
                    (at, reach) = (at + 1, reach + 1);
                    tab.store();
                }
                6..=9 => tab.keep_undo(),
                _ => {
                    let world = houserules::rules::world(tab.campaign().clone());
                    let applied = rolled(&world, &*player.command(&world), player.0.random());
                    let Some(applied) = applied.ok().filter(|it| !it.changed_nothing) else { continue };
                    tab.history.commit(applied);
                    tab.store();
                    line.truncate(at + 1);
                    line.push(state(&tab));
                    (at, reach) = (at + 1, UNDO_STEPS.min(reach + 1));
                }
            }
            prop_assert_eq!(&state(&tab), &line[at]);
        }
        prop_assert!(reach >= 20, "most commands should go through");
        let walk = (at - reach..at).rev().map(|to| (true, to));
        for (back, to) in walk.chain((at - reach + 1..=at).map(|to| (false, to))) {
            tab.keep_undo();
            if to % 7 == 0 {
                tab = browser.tab();
            }
            let moved = if back { tab.history.undo() } else { tab.history.redo() };
            prop_assert!(moved.is_some());
            tab.store();
            prop_assert_eq!(&state(&tab), &line[to]);
        }
    }
}

#[test]
fn sixty_steps_come_back_whatever_has_been_sealed_and_no_more() {
    // The hundredth entry seals a chunk.
    for last in [98, 99, 100, 139] {
        let (browser, mut tab) = Browser::with_party();
        name_it(&mut tab, 1..=last);
        let expected = Vec::from_iter((last - 60..last).rev().map(|it: i32| it.to_string()));
        assert_eq!(names_before(browser.tab()), expected);
    }
}

#[test]
fn a_step_in_a_large_party_takes_room_for_what_changed_alone() {
    let (browser, mut tab) = Browser::with_party();
    play(&mut tab, AddSampleParty);
    for character in &mut Rc::make_mut(&mut tab.history.campaign).characters {
        let wares = WARES.iter().cycle().skip(character.hp as usize).take(300);
        character.inventory_mut().items = (1..)
            .map(ItemId::from_number)
            .zip(wares)
            .map(|(id, it)| inventory::Item { id, ..it.item(1) })
            .collect();
    }
    tab.store();
    let mut tab = browser.tab();
    let first = tab.campaign().clone();
    for step in 0..20 {
        let world = houserules::rules::world(first.clone());
        let mut applied =
            rolled(&world, &Advance { span: Seconds::MINUTE, days: Default::default() }, 0)
                .unwrap();
        applied.world.campaign = tab.campaign().clone();
        for character in &mut applied.world.characters {
            character.inventory_mut().items.retain(|it| it.id.number() != 7 * step + 5);
        }
        tab.history.commit(applied);
        tab.store();
        tab.keep_undo();
    }
    assert!(tab.export().len() > 150_000 && room_taken(&browser) < 30_000, "{}", steps(&tab).len());
    let mut tab = browser.tab();
    assert_eq!((std::iter::from_fn(|| tab.history.undo()).count(), tab.campaign()), (20, &first));
}

#[test]
fn the_oldest_steps_and_those_of_other_campaigns_give_way_to_the_budget() {
    let (browser, mut tab) = Browser::with_party();
    let first = tab.campaign().id;
    (0..8).for_each(|seed| large_step(&mut tab, seed));
    tab.start_another();
    large_step(&mut tab, 0);
    assert!(tab.library.get(first, Part::Undo).is_some());
    for seed in 1..20 {
        large_step(&mut tab, seed);
        assert!(room_taken(&browser) <= UNDO_BUDGET);
    }
    assert_eq!(tab.library.get(first, Part::Undo), None);
    // A random letter takes 4.7 bits, so a step is a little over 15,600 characters of base64.
    let names = names_before(browser.tab());
    assert!((11..=12).contains(&names.len()) && names[0] == "18", "{names:?}");
    assert_eq!(names_before(tab).len(), 20, "the open tab still has them all");
}

#[test]
fn damaged_steps_are_not_offered_and_the_campaign_opens_whole() {
    let (browser, mut tab) = Browser::with_party();
    name_it(&mut tab, ["One", "Two", "Three"]);
    tab.history.undo();
    tab.store();
    tab.keep_undo();
    let whole = steps(&tab);
    let mut damaged = vec![String::new(), "é".into(), whole.replace("Three", "Tree")];
    for at in (0..whole.len()).step_by(7).filter(|&at| whole.is_char_boundary(at)) {
        damaged.extend([whole[..at].into(), format!("{}A{}", &whole[..at], &whole[at..])]);
    }
    damaged.extend(whole.match_indices('\n').map(|(at, _)| whole[..at].into()));
    for text in damaged {
        tab.library.put(tab.campaign().id, Part::Undo, &text);
        let reloaded = browser.tab();
        assert_eq!((reloaded.history.next_undo(), reloaded.history.next_redo()), (None, None));
        assert_eq!((state(&reloaded), reloaded.notice), (state(&tab), None));
    }
}

#[test]
fn steps_that_lead_from_an_earlier_save_are_not_offered() {
    let (browser, mut tab) = Browser::with_party();
    name_it(&mut tab, ["One", "Two"]);
    // The campaign is as it was when the steps were kept, but its journal is not.
    rename(&mut tab, "Three");
    rename(&mut tab, "Two");
    assert_eq!(browser.tab().history.next_undo(), None);
}

#[test]
fn a_tab_that_only_watches_or_has_been_overtaken_leaves_the_steps_alone() {
    let (browser, mut first) = Browser::with_party();
    name_it(&mut first, ["One"]);
    let mut watcher = browser.tab();
    name_it(&mut first, ["Two"]);
    watcher.refresh();
    watcher.keep_undo();
    assert_eq!(names_before(browser.tab())[..2], ["One", "Demo"]);

    rename(&mut first, "Three");
    watcher.refresh();
    name_it(&mut watcher, ["Four"]);
    first.keep_undo();
    assert_eq!(names_before(browser.tab()), ["Three"]);
}

#[test]
fn each_campaign_has_its_own_steps_and_a_copy_or_a_file_has_none() {
    let (browser, mut tab) = Browser::with_party();
    rename(&mut tab, "One");
    let (id, file) = (tab.campaign().id, tab.export());
    tab.keep_undo();
    assert_eq!(tab.export(), file);
    tab.restore(&file).unwrap();
    tab.keep_undo();
    assert_eq!(browser.tab().history.next_undo(), None);
    name_it(&mut tab, ["Other"]);
    assert_eq!(names_before(browser.tab()), ["One (restored)"]);
    tab.open(id).unwrap();
    assert_eq!(names_before(tab), ["Demo", "My campaign"]);
}

#[test]
fn trimming_the_journal_keeps_the_steps_and_deleting_the_campaign_does_not() {
    let (browser, mut tab) = Browser::with_party();
    name_it(&mut tab, 1..120);
    tab.trim_journal();
    tab.keep_undo();
    assert_eq!(names_before(browser.tab()).len(), 60);
    let id = tab.campaign().id;
    tab.delete(id, "Ours");
    tab.keep_undo();
    assert_eq!(room_taken(&browser), 0);
    tab.bring_back(id, Part::Deleted).unwrap();
    assert_eq!(browser.tab().history.next_undo(), None);
}

#[test]
fn the_mirror_brings_back_steps_that_gave_way_or_were_never_written_to_disk() {
    let (browser, mut tab) = Browser::with_party();
    name_it(&mut tab, ["One"]);
    let killed = browser.snapshot();
    rename(&mut tab, "Two");
    let killed_later = browser.snapshot();
    tab.keep_undo();
    let short_of_room = browser.snapshot();
    short_of_room.remove(&Part::Undo.key(tab.campaign().id));
    for local in [killed, killed_later, short_of_room] {
        let mut starting = Session::new(Library(Box::new(local)), 99);
        starting.recover(&Library(Box::new(browser.snapshot())));
        starting.open_last_played();
        assert_eq!(names_before(starting)[..2], ["One", "Demo"]);
    }
}
