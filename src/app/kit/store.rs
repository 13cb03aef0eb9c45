//! The app's state.

use super::address::{self, Inputs};
use super::areas::{self, Progress};
use super::attempts::Waiting;
use super::content::Fetch;
use super::offline::Readiness;
use super::open_sheet::{self, OpenSheet};
use super::report::Report;
use super::routing::{self, Site};
use super::sheet_address::{self, SheetAddress};
use crate::app::widgets::{Handler, act};
use crate::browser::{self, address_bar};
use houserules::campaign::Campaign;
use houserules::content::{Content, File};
use houserules::dice::Roll;
use houserules::engine::{Rule, World};
use houserules::exchange::import::Imported;
use houserules::exchange::session::Session;
use houserules::game::CampaignId;
use leptos::prelude::*;
use std::cell::OnceCell;
use std::rc::Rc;

#[derive(Clone, Copy)]
pub struct Store {
    pub site: &'static Site,
    pub session: RwSignal<Session, LocalStorage>,
    pub route: RwSignal<String>,
    pub query: RwSignal<Inputs>,
    pub sheet: RwSignal<Option<OpenSheet>, LocalStorage>,
    pub sheet_inputs: RwSignal<Inputs>,
    pub asking: RwSignal<Option<Waiting>, LocalStorage>,
    pub answer_inputs: RwSignal<Inputs>,
    pub report: RwSignal<Option<Report>, LocalStorage>,
    /// The last command has led to another screen, and its report goes along.
    pub report_travels: RwSignal<bool>,
    pub areas: [RwSignal<Progress>; areas::ALL.len()],
    /// None until a campaign is open.
    pub rules: RwSignal<&'static [&'static Rule]>,
    pub update_ready: RwSignal<bool>,
    pub offline: RwSignal<Readiness>,
    /// Whether play goes unsaved, and what is wrong with storage.
    pub trouble: RwSignal<(bool, String)>,
    pub is_wide: RwSignal<bool>,
    /// The dice tray's rolls, newest first.
    pub tray: RwSignal<Vec<Roll>>,
    /// Set once play has loaded, and again as each of its files arrives.
    pub content: RwSignal<Option<&'static Content>, LocalStorage>,
    pub fetches: RwSignal<Vec<(File, Fetch)>>,
    /// Characters that have been read, and wait to be accepted.
    pub imports: RwSignal<Vec<Imported>, LocalStorage>,
    pub is_awake: RwSignal<bool>,
    /// The browser has promised not to clear storage by itself.
    pub is_persistent: RwSignal<bool>,
}

thread_local! {
    static STORE: OnceCell<Store> = const { OnceCell::new() };
}

pub fn store() -> Store {
    STORE.with(|store| *store.get().expect("the store is created first"))
}

pub fn create(site: &'static Site) {
    let session = Session::new(browser::storage::library(), browser::random_seed());
    let (route, query, _) = read_address();
    let created = Store {
        site,
        session: RwSignal::new_local(session),
        route: RwSignal::new(route),
        query: RwSignal::new(query),
        sheet: RwSignal::new_local(None),
        sheet_inputs: RwSignal::default(),
        asking: RwSignal::new_local(None),
        answer_inputs: RwSignal::default(),
        report: RwSignal::new_local(None),
        report_travels: RwSignal::new(false),
        areas: areas::ALL.map(|area| {
            let is_first = area == areas::Area::Tools;
            RwSignal::new(if is_first { Progress::Here(site.first) } else { Progress::Unasked })
        }),
        rules: RwSignal::default(),
        update_ready: RwSignal::new(false),
        offline: RwSignal::default(),
        trouble: RwSignal::default(),
        is_wide: RwSignal::new(browser::is_wide()),
        tray: RwSignal::default(),
        content: RwSignal::new_local(None),
        fetches: RwSignal::default(),
        imports: RwSignal::new_local(Vec::new()),
        is_awake: RwSignal::new(false),
        is_persistent: RwSignal::new(false),
    };
    STORE.with(|store| _ = store.set(created));
}

impl Store {
    pub fn world(self) -> World {
        self.world_of(self.session.read().campaign().clone())
    }

    pub fn world_of(self, campaign: Rc<Campaign>) -> World {
        World { content: self.content.get(), ..World::new(campaign, self.rules.get()) }
    }

    /// For event handlers, which must not subscribe to anything.
    pub fn world_now(self) -> World {
        untrack(|| self.world())
    }

    /// A campaign that has never been saved has no lasting id, and gives way to another tab's.
    pub fn saved_id(self) -> Option<CampaignId> {
        let session = self.session.read_untracked();
        (session.revision > 0).then(|| session.campaign().id)
    }

    /// For a sheet whose work is done.
    pub fn close_sheet(self) {
        open_sheet::finish();
    }
}

fn read_address() -> (String, Inputs, Option<SheetAddress>) {
    let (route, mut query) = address::read(&address_bar::hash());
    let sheet = query.remove(sheet_address::PARAMETER).map(SheetAddress);
    (route, query, sheet)
}

/// Notes a changed input, or another sheet, without adding to the browser's history.
pub fn write_address() {
    let (route, query) = (store().route.read_untracked(), store().query.read_untracked());
    address_bar::amend(&address::write(&route, &query, open_sheet::address()));
}

pub fn follow_address() {
    let (store, (route, query, sheet)) = (store(), read_address());
    areas::forget_waiting_tap();
    store.query.set(query);
    store.route.set(route);
    leave_dialog();
    if !std::mem::take(&mut *store.report_travels.write()) {
        store.dismiss_report();
    }
    load_for_the_address();
    sheet.into_iter().for_each(resume_sheet);
}

/// The one that the page was opened on.
pub fn resume_first_sheet() {
    read_address().2.into_iter().for_each(resume_sheet);
}

fn resume_sheet(address: SheetAddress) {
    areas::with_a_campaign(move |it| (it.resume_sheet)(address.clone()))()
}

pub fn load_for_the_address() {
    untrack(|| {
        let (route, query) = (store().route.get(), store().query.get());
        [routing::find(&route).area, routing::area_for(&route, &query)]
            .into_iter()
            .for_each(areas::Area::load);
    })
}

fn leave_dialog() {
    untrack(areas::campaign_hooks).inspect(|it| (it.leave_dialog)());
}

pub fn follow_width() {
    store().is_wide.set(browser::is_wide());
}

pub fn go(hash: String) -> Handler {
    act(move || {
        leave_dialog();
        address_bar::visit(&hash);
    })
}

/// Closes the sheet, and the report with it.
pub fn leaving() -> Handler {
    act(|| {
        store().close_sheet();
        store().dismiss_report();
    })
}
