//! Running the open campaign's `Host`: its line, its storage, and its turn among the DM's tabs.

use super::line::Line;
use crate::app::kit::attempts::{self, Pause};
use crate::app::kit::saving::in_turn;
use crate::app::kit::{content, kept_question, store};
use crate::app::widgets::{Handler, act};
use crate::browser::device::millis_since_1970 as now;
use crate::browser::socket::Heard;
use crate::browser::{self, memory::Memory};
use houserules::engine::Question;
use houserules::game::{CampaignId, CreatureId};
use houserules::live::host::{Host, Surroundings};
use houserules::live::link::Fault;
use houserules::live::{Millis, prompts};
use leptos::prelude::{ArcTrigger, Notify, ReadUntracked, Track, untrack};
use std::cell::RefCell;

/// A tab that has not renewed its claim for so long has been closed or frozen.
const CLAIM_LASTS: Millis = 6000;

#[derive(Clone, Debug, Default, PartialEq)]
pub enum State {
    #[default]
    Off,
    Live,
    /// With what went wrong, after the first try.
    Connecting(Option<Fault>),
    InAnotherTab,
}

#[derive(Default)]
pub struct Hosting {
    pub host: Host,
    pub state: State,
    /// The browser will not store it, so a reload would lose the seats.
    pub is_unstored: bool,
    /// What has been typed for the relay.
    pub login: Option<(String, String)>,
    campaign: Option<CampaignId>,
    tab: i64,
    /// The stored text that `host` was read from.
    loaded: Option<String>,
    line: Option<Line>,
    /// The revision that the views were last made from.
    told: Option<i64>,
    /// The DM's own question that is out on the phones.
    put: Option<Question>,
    is_stepping: bool,
    /// All that the screens show of it, so that a heartbeat draws nothing again.
    shown: String,
}

thread_local! {
    static HOSTING: RefCell<Hosting> = RefCell::new(Hosting { tab: browser::random_seed().cast_signed(), ..Hosting::default() });
    static CHANGES: ArcTrigger = ArcTrigger::new();
}

pub fn read<T>(look: impl FnOnce(&Hosting) -> T) -> T {
    CHANGES.with(Track::track);
    HOSTING.with_borrow(look)
}

fn with<T>(work: impl FnOnce(&mut Hosting) -> T) -> T {
    untrack(|| HOSTING.with_borrow_mut(work))
}

/// A tap of the DM's, which also makes this the tab that runs the table.
pub fn change(work: impl FnOnce(&mut Hosting)) {
    with(|it| {
        it.take_over();
        work(it);
        it.store();
    });
    CHANGES.with(Notify::notify);
    pump();
}

pub fn changing(work: impl Fn(&mut Host) + 'static) -> Handler {
    act(move || change(|it| work(&mut it.host)))
}

pub fn seated() -> Vec<CreatureId> {
    with(|it| {
        if it.state == State::InAnotherTab {
            it.take_over();
        }
        it.host.seated(now())
    })
}

pub fn reconnect() {
    with(|it| it.line.iter_mut().for_each(Line::start_again));
}

pub fn step_down() {
    with(|it| {
        it.claim()
            .filter(|claim| claim.0 == it.tab)
            .inspect(|_| Memory::Device.forget(&it.key("tab")))
    });
}

impl Hosting {
    fn key(&self, part: &str) -> String {
        format!("houserules-live:{part}:{}", self.campaign.unwrap_or(CampaignId::NONE))
    }

    fn load(&mut self) {
        self.loaded = Memory::Device.text(&self.key("host"));
        self.host = Memory::Device.recall(&self.key("host")).unwrap_or_default();
        (self.line, self.told, self.put) = (None, None, None);
    }

    fn store(&mut self) {
        self.is_unstored = !Memory::Device.remember(&self.key("host"), &self.host);
    }

    fn claim(&self) -> Option<(i64, Millis)> {
        Memory::Device
            .recall(&self.key("tab"))
            .filter(|claim: &(i64, Millis)| (now() - claim.1).abs() < CLAIM_LASTS)
    }

    fn take_over(&mut self) {
        self.follow_the_campaign();
        if matches!(self.state, State::InAnotherTab | State::Off) && !self.is_unstored {
            self.load();
            self.state = State::Connecting(None);
        }
        Memory::Device.remember(&self.key("tab"), &(self.tab, now()));
    }

    fn follow_the_campaign(&mut self) {
        let id = store().session.read_untracked().campaign().id;
        if self.campaign.replace(id) != Some(id) {
            (self.state, self.login, self.is_unstored) = (State::Off, None, false);
            self.load();
        }
    }

    /// One tab runs the table: the one that the DM last played in, or failing that any but a display.
    fn is_in_charge(&mut self) -> bool {
        self.follow_the_campaign();
        let (claim, is_asking) = (self.claim(), store().asking.read_untracked().is_some());
        let was_in_charge = matches!(self.state, State::Live | State::Connecting(_));
        let is_theirs = match claim {
            Some((tab, _)) => tab != self.tab && (was_in_charge || !is_asking),
            None => !was_in_charge && *store().route.read_untracked() == "display",
        };
        let is_stale = || was_in_charge || self.loaded != Memory::Device.text(&self.key("host"));
        if (is_theirs || !(was_in_charge || self.is_unstored)) && is_stale() {
            self.load();
        }
        if is_theirs || !self.host.needs_the_relay() {
            (self.line, self.state) =
                (None, if self.host.is_live { State::InAnotherTab } else { State::Off });
            return false;
        }
        if claim.is_none_or(|(tab, at)| tab != self.tab || now() - at > CLAIM_LASTS / 4) {
            Memory::Device.remember(&self.key("tab"), &(self.tab, now()));
        }
        self.state = self.line.as_ref().map_or(State::Connecting(None), state_of);
        true
    }

    /// Keeps the DM's own question out on the phones, and gives what to do with an answer from one.
    fn relay_the_question(&mut self) -> Option<Handler> {
        let asking = store().asking.read_untracked();
        let Some((Pause::Question(question), waiting)) = asking.as_ref().map(|it| (&it.pause, it))
        else {
            if !kept_question::is_coming_back() {
                self.host.ask(CreatureId::NONE, Vec::new(), now());
                self.put = None;
            }
            return None;
        };
        if waiting.is_answered {
            self.put = None;
        } else if let Some(reply) = self.host.take_reply(CreatureId::NONE, question) {
            let question = question.clone();
            return Some(act(move || {
                attempts::answer(&|answers| reply.give(answers, question.clone()))
            }));
        } else if self.put.replace(question.clone()).as_ref() != Some(question) {
            let attempt = &waiting.attempt;
            let all = prompts::with_its_like(
                &store().world_now(),
                &*attempt.command,
                &attempt.answers,
                question,
            );
            self.host.ask(CreatureId::NONE, all, now());
        }
        None
    }

    fn tell(&mut self) {
        if self.line.as_ref().is_none_or(|it| it.relay != self.host.relay) {
            self.line = Some(Line::new(self.host.relay.clone(), hear));
        }
        let Some(line) = &mut self.line else { return };
        line.tend(self.host.topics());
        self.state = state_of(line);
        if !line.is_open() || (self.host.is_live && content::is_coming()) {
            return;
        }
        if line.has_just_opened() {
            self.host.forget_what_was_sent();
        }
        let (session, world) = (store().session.read_untracked(), store().world_now());
        let has_changed = self.told.replace(session.revision) != Some(session.revision);
        let (entries, mut has_sent) = (&session.history.entries, false);
        self.host.tell(&world, entries, has_changed, now(), browser::fill_at_random, &mut |post| {
            line.send(vec![post]);
            has_sent = true;
        });
        if has_sent {
            self.store();
        }
    }

    fn summary(&self) -> String {
        let seats = Vec::from_iter(
            self.host.seats.iter().map(|it| (it.holder, it.is_here(now()), it.unlike)),
        );
        let waiting = self.host.waiting.iter();
        let waiting = Vec::from_iter(
            waiting.map(|it| (&it.label, it.is_allowed, it.question.as_ref().map(|it| &it.title))),
        );
        let (state, host) = (&self.state, &self.host);
        format!(
            "{state:?} {seats:?} {waiting:?} {} {} {}",
            host.is_live, host.waits_for_a_tap, self.is_unstored
        )
    }
}

fn state_of(line: &Line) -> State {
    if line.is_open() { State::Live } else { State::Connecting(line.fault.clone()) }
}

fn hear(heard: Heard) {
    let is_news = with(|it| {
        let was_open = it.line.as_ref().is_some_and(Line::is_open);
        let messages = it.line.as_mut().map(|line| line.take(heard)).unwrap_or_default();
        if messages.is_empty() {
            return !was_open || !it.line.as_ref().is_some_and(Line::is_open);
        }
        // A request is judged by spells that may be yet to come. It will be sent again.
        if content::is_coming() || !it.is_in_charge() {
            return false;
        }
        let (world, export) = (store().world_now(), || store().session.read_untracked().export());
        for (topic, bytes) in messages {
            let around = Surroundings {
                world: &world,
                now: now(),
                seed: browser::random_seed(),
                export: &export,
            };
            if it.host.hear(&topic, &bytes, &around) {
                it.store();
            }
        }
        true
    });
    if is_news {
        pump();
    }
}

/// Carries out the next wish, in this tab's turn to write.
fn step() {
    in_turn(Box::new(|session| {
        let world = untrack(|| store().world_of(session.campaign().clone()));
        let applied = with(|it| {
            it.is_stepping = false;
            let is_ours =
                it.campaign == Some(world.id) && it.claim().is_none_or(|claim| claim.0 == it.tab);
            let is_free = is_ours && store().asking.read_untracked().is_none();
            let applied = is_free.then(|| it.host.step(&world, now()))?;
            // Before the campaign, so that no reload can do it twice.
            it.store();
            applied
        });
        let report = applied.map(|it| attempts::record(session, it));
        Some(act(move || {
            report.iter().for_each(|it| store().show(it.clone()));
            pump();
        }))
    }));
}

/// Does whatever is due. It is cheap when nothing is.
pub fn pump() {
    let next = with(|it| {
        let answering = it.is_in_charge().then(|| it.relay_the_question())?;
        // The answers to the DM's question belong to the campaign as it stands.
        let is_held_up =
            store().asking.read_untracked().is_some() || kept_question::is_coming_back();
        let is_ready =
            !(is_held_up || it.is_stepping || content::is_coming() || content::missing().is_some());
        let is_due = is_ready && it.host.has_work(&store().world_now());
        it.is_stepping |= is_due;
        let next = answering.or(is_due.then(|| act(step)));
        if next.is_none() {
            it.tell();
        }
        next
    });
    let summary = with(|it| it.summary());
    if with(|it| std::mem::replace(&mut it.shown, summary.clone())) != summary {
        CHANGES.with(Notify::notify);
    }
    next.inspect(|action| action());
}
