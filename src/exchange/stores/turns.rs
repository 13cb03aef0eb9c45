//! Lets one tab write at a time.
//!
//! A lock alone is not enough: a browser hands writes to other tabs late, so the next holder could
//! build on an old revision. Each tab therefore keeps a second lock, named after the last revision
//! that it wrote, and a writer waits until it has seen every revision so named.

use super::host::{Later, Lock, LockMode, Message};
use super::local::{Event, Local, revision};
use crate::exchange::library::Part;
use crate::game::CampaignId;
use futures_channel::oneshot;
use std::cell::{Cell, RefCell};
use std::rc::Rc;

// Tabs of earlier releases take the same locks.
const WRITER: &str = "houserules:writer";
/// Followed by a campaign's id, a colon and a revision.
const WROTE: &str = "houserules:wrote:";

/// After this long, a silent tab is taken to be frozen. A conflict is then kept as a copy.
const PATIENCE_MS: u32 = 2000;
/// How long the other tabs have to answer a greeting.
const ANSWER_MS: f64 = 1000.0;
const POLL_MS: u32 = 5;

pub struct Turns {
    local: Rc<Local>,
    greeted_at: f64,
    has_company: Cell<bool>,
    /// The campaign that this tab last saved with nobody to tell.
    untold: Cell<Option<CampaignId>>,
    last_write: RefCell<Option<Advertised>>,
    /// The locks whose revisions never came.
    given_up: RefCell<Vec<String>>,
    /// Ends with the last turn that this tab has asked for.
    last_turn: Cell<Option<oneshot::Receiver<()>>>,
}

struct Advertised {
    campaign: CampaignId,
    lock: Box<dyn Lock>,
}

impl Turns {
    /// Greets the other tabs.
    pub fn new(local: &Rc<Local>) -> Rc<Self> {
        let can_tell = local.tab.broadcast(Message::Hello);
        let turns = Rc::new(Self {
            local: local.clone(),
            greeted_at: local.tab.now(),
            has_company: Cell::new(!can_tell),
            untold: Cell::default(),
            last_write: RefCell::default(),
            given_up: RefCell::default(),
            last_turn: Cell::default(),
        });
        let this = turns.clone();
        local.listen(move |event| this.follow(event));
        turns
    }

    /// Runs `write` alone among the tabs, once what the others wrote has arrived.
    pub fn take(self: &Rc<Self>, write: Box<dyn FnOnce()>) {
        let turn = self.queue(write);
        self.local.tab.spawn(Box::pin(async { _ = turn.await }));
    }

    /// As `take`, for a caller that awaits the turn. Says whether `write` ran to its end.
    pub(super) fn queue(self: &Rc<Self>, write: Box<dyn FnOnce()>) -> Later<bool> {
        let (this, (done, ended)) = (self.clone(), oneshot::channel());
        let previous = self.last_turn.replace(Some(ended));
        Box::pin(async move {
            // One turn at a time, so that this tab's own backlog cannot use up its patience.
            if let Some(previous) = previous {
                _ = previous.await;
            }
            let writer = if this.is_alone() { None } else { this.become_writer().await };
            // A tab that crashes must not keep the lock.
            let is_complete = this.local.tab.attempt(write);
            this.local.commit();
            let advertised = this.last_write.borrow().as_ref().map(|it| it.lock.is_granted());
            if let Some(advertised) = advertised {
                advertised.await;
            }
            drop((writer, done));
            is_complete
        })
    }

    /// A tab on its own needs no locks, which take a fifth of a tap's time.
    pub fn is_alone(&self) -> bool {
        !self.has_company.get() && self.local.tab.now() > self.greeted_at + ANSWER_MS
    }

    /// `None` where there are no locks.
    async fn become_writer(&self) -> Option<Box<dyn Lock>> {
        for mode in [LockMode::Exclusive(PATIENCE_MS), LockMode::Steal] {
            let lock = self.local.tab.lock(WRITER, mode);
            if lock.is_granted().await {
                self.see_others_writes().await;
                return Some(lock);
            }
        }
        None
    }

    async fn see_others_writes(&self) {
        let tab = &self.local.tab;
        let deadline = tab.now() + f64::from(PATIENCE_MS);
        while let Some(name) = tab.held_locks().await.into_iter().find(|it| self.is_unseen(it)) {
            if tab.now() >= deadline {
                self.given_up.borrow_mut().push(name);
            }
            tab.sleep(POLL_MS).await;
        }
    }

    fn is_unseen(&self, lock: &String) -> bool {
        let named = lock.strip_prefix(WROTE).and_then(|rest| rest.split_once(':'));
        let named =
            named.and_then(|(id, written)| Some((CampaignId::read(id)?, written.parse().ok()?)));
        let Some((id, written)) = named else { return false };
        // No wait would mend a damaged save.
        !self.given_up.borrow().contains(lock)
            && self.save(id).is_none_or(|save| revision(&save).is_some_and(|seen| seen < written))
    }

    fn follow(&self, event: Event) {
        let exists = |id: &CampaignId| self.save(*id).is_some();
        let written = match event {
            Event::Stored(keys) => {
                let parts = keys.iter().filter_map(|key| Part::read(key));
                parts.filter_map(|(id, part)| (part == Part::Save).then_some(id)).rfind(exists)
            }
            Event::Company => {
                self.has_company.set(true);
                self.untold.take().filter(exists)
            }
            Event::Changed => None,
        };
        match written {
            Some(id) if self.is_alone() => self.untold.set(Some(id)),
            Some(id) => self.advertise(id),
            // Nobody is to wait for a save that is gone.
            None => drop(self.last_write.borrow_mut().take_if(|last| !exists(&last.campaign))),
        }
    }

    fn advertise(&self, campaign: CampaignId) {
        let written = self.save(campaign).and_then(|save| revision(&save)).unwrap_or(0);
        let lock = self.local.tab.lock(&format!("{WROTE}{campaign}:{written}"), LockMode::Shared);
        self.last_write.replace(Some(Advertised { campaign, lock }));
    }

    fn save(&self, campaign: CampaignId) -> Option<String> {
        self.local.read(&Part::Save.key(campaign))
    }
}
